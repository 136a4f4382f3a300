import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  arrest,
  choose,
  clues,
  display,
  key,
  press,
  program,
  ROOT,
  shows,
  test,
  unfold,
} from "./table";

test("a whole case has a wrong arrest, an escape and a capture", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7&escape=100&max-escapes=1`);
  await clues(page, "3Cr An alarm rings in Antiques", "3dr");
  await arrest(page, 148);
  await shows(page, "no Wrong");
  await arrest(page, 386);
  await shows(page, "3FL Escaped.*7St 3GL 3FL 3Cr 3dr 3FL");
  await press(page, "1");
  await shows(page, "3dr.*replay");
  await arrest(page, 357);
  await shows(page, "Got Caught on 357.*\\s.*\\$100");
  await press(page, "Map", "Last thief's route");
  await expect(page.getByRole("dialog").last()).toContainText("Undo cannot bring that thief back");
  await press(page, "Yes");
  await expect(page.getByRole("dialog")).toContainText("(1) 376 (2) 386 (3) 795 (4) 384");
  await press(page, "Close");
  await expect(key(page, "Undo")).toBeDisabled();
  await press(page, "Menu", "Roll the dice");
  await clues(page, "1Cr");
  await press(page, "History");
  await expect(page.getByRole("dialog")).toContainText(
    /You rolled.*Caught on 357.*2 crimes.\sAdd \$100.*Escaped! He was on 386.*Nobody is on 148/s,
  );
});

for (const seed of ["0", "7", "18446744073709551615"]) {
  test(`seed ${seed} gives the program's clues`, async ({ page, host }) => {
    const flags = ["--seed", seed, "--stay", "20", "--grab", "never"];
    await page.goto(`${host.url}?seed=${seed}&stay=20&grab=never`);
    const expected = program(flags, "clue 15").map((clue) => clue.display);
    await clues(page, ...expected);
    await press(page, "History");
    await expect(page.locator(".code")).toHaveText(expected.reverse());
  });
}

test("an arrest can be corrected or cancelled, and gives nothing away before its sirens end", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?seed=7&escape=0`);
  await clues(page, "3Cr");
  await press(page, "Arrest", "1", "4", "Arrest", "Arrest", "1", "4", "8", "Cancel");
  await shows(page, "3Cr");
  await press(page, "Arrest", "9", "9", "9", "Confirm");
  await shows(page, "Err There is no space 999");
  await press(page, "Arrest", "3", "7", "7", "Delete", "6");
  await shows(page, "376 Sirens");
  await shows(page, "376 .*Shots");
  await shows(page, "Got");
  await press(page, "Undo", "History");
  await expect(page.getByRole("dialog")).not.toContainText("Caught on");
});

test("a tip shows only while it is held, and leaves no trace", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  const endings = [
    () => page.mouse.up(),
    () => key(page, "Tip").dispatchEvent("pointercancel"),
    () =>
      page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true }))),
    () => page.evaluate(() => dispatchEvent(new Event("blur"))),
  ];
  for (const end of endings) {
    await key(page, "Tip").hover();
    await page.mouse.down();
    await shows(page, "376 The thief is on 376");
    await end();
    await shows(page, "3Cr");
    expect(await page.locator("body").innerHTML()).not.toContain("376");
    await page.mouse.up();
  }
  await press(page, "History");
  await expect(page.getByRole("dialog")).toContainText("An alarm rings");
  await expect(page.locator("body")).not.toContainText("376");
});

test("a tip can be had without holding a key", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await press(page, "Menu");
  await page.getByLabel("Show a tip until the next press").check();
  await press(page, "Close", "Tip");
  await shows(page, "376");
  await press(page, "Tip");
  await shows(page, "3Cr");
  await press(page, "Tip");
  await shows(page, "376");
  await press(page, "Mute");
  await shows(page, "3Cr");
});

test("a keyboard alone can play, and a held key gives one clue", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7&escape=0`);
  await shows(page, "On");
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("c");
  await page.keyboard.up("c");
  await page.keyboard.down("t");
  await shows(page, "376");
  await page.keyboard.up("t");
  await shows(page, "3Cr");
  await page.keyboard.type("a376\n");
  await shows(page, "376 Sirens");
  await page.keyboard.press("x");
  await shows(page, "Got");
});

test("a key counts from the moment that the display asks for it", async ({ page, host }) => {
  await page.addInitScript(() => {
    const watch = new MutationObserver(() => {
      if (!document.querySelector("output")?.textContent?.includes("Press Clue")) return;
      watch.disconnect();
      queueMicrotask(() => dispatchEvent(new KeyboardEvent("keydown", { key: "c", code: "KeyC" })));
    });
    watch.observe(document, { subtree: true, childList: true, characterData: true });
  });
  await page.goto(`${host.url}?seed=7`);
  await shows(page, "3Cr");
});

test("chances and a new thief each come after a question", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await press(page, "New thief", "No", "Map", "Show chances", "No");
  await expect(page.locator(".heat circle")).toHaveCount(0);
  await press(page, "Show chances", "Yes");
  await expect(page.getByRole("dialog")).toContainText("337: 25%, 352: 25%, 355: 25%, 376: 25%");
  await press(page, "Close", "Clue", "Map");
  await expect(page.getByRole("dialog")).toContainText("386:");
  await press(page, "Hide chances");
  await expect(page.locator(".heat circle")).toHaveCount(0);
  await press(page, "Close", "New thief", "Yes");
  await clues(page, "1Cr");
});

test("sounds play in sequence, wake at every tap, and can be muted", async ({ page, host }) => {
  await page.addInitScript(() => {
    const log: (string | number)[] = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      log.push(Number(this.buffer?.duration.toFixed(1)));
      start.call(this, when);
    };
    Object.defineProperty(AudioContext.prototype, "state", { get: () => "interrupted" });
    AudioContext.prototype.resume = async () => void log.push("resume");
    Object.defineProperty(navigator, "wakeLock", {
      value: { request: async () => void log.push("awake") },
    });
    Object.assign(navigator, { audioSession: {}, log });
  });
  const log = () => page.evaluate(() => Reflect.get(navigator, "log") as (string | number)[]);
  const heard = async () => (await log()).filter((entry) => typeof entry === "number");
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await expect.poll(heard).toEqual([1.3]);
  await press(page, "Arrest", "1", "4", "8", "Confirm");
  await expect.poll(heard).toEqual([1.3, 3.2, 0.3]);
  expect((await log()).slice((await log()).indexOf(1.3))).toEqual(
    expect.arrayContaining(["resume", "awake"]),
  );
  expect(await page.evaluate(() => navigator.audioSession?.type)).toBe("playback");
  await press(page, "Mute");
  expect(await page.evaluate(() => navigator.audioSession?.type)).toBe("auto");
  await clues(page, "3dr");
  await press(page, "Mute", "Menu", "The sounds", "GL: glass breaks");
  await expect.poll(heard).toEqual([1.3, 3.2, 0.3, 0.5]);
});

test("a board of one's own is played, its faults are listed, and its names stay text", async ({
  page,
  host,
}) => {
  const harbor = readFileSync(`${ROOT}/boards/harbor.txt`, "utf8");
  await page.goto(host.url);
  await press(page, "Menu", "New game");
  await choose(
    page,
    "Load a board file",
    "bad.txt",
    harbor.replace("130 door   120 131", "130 dor 120"),
  );
  await expect(page.getByRole("dialog")).toContainText(
    /line 19: unknown kind.*line 20: one-way link/,
  );
  await choose(page, "Load a board file", "mine.txt", harbor.replace("Mint", "<b>Mint</b>"));
  await expect(page.getByLabel("Where").locator(":checked")).toHaveText("Harbor");
  await unfold(page);
  await page.getByLabel("staying put").fill("100");
  await press(page, "Start");
  await expect(page.getByRole("dialog")).toContainText("His chance of staying put is 0 to 99");
  await page.getByLabel("staying put").fill("0");
  await page.getByLabel("Seed").fill("7");
  await press(page, "Start");
  await clues(page, "2Cr An alarm rings in <b>Mint</b>");
  await expect(display(page).locator("b")).toHaveCount(0);
});

for (const link of [
  "seed=18446744073709551616",
  "seed=<img src=x>",
  "stay=100",
  "mode=chess",
  "mode=play&players=Ann",
  "mode=puzzle&clues=99",
]) {
  test(`the link ${link} is explained, and the game in progress goes on`, async ({
    page,
    host,
  }) => {
    await page.goto(`${host.url}?seed=7`);
    await clues(page, "3Cr");
    await page.goto(`${host.url}?${link}`);
    await expect(page.getByRole("alert")).toContainText("This link could not be opened");
    await expect(page.locator("img")).toHaveCount(0);
    await clues(page, "3dr");
  });
}

test("neither a double tap nor a reload loses a verdict", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7&escape=0`);
  await clues(page, "3Cr");
  const { x = 0, y = 0 } = (await key(page, "Clue").boundingBox()) ?? {};
  await press(page, "Arrest", "3", "7");
  await page.touchscreen.tap(x + 40, y + 20);
  await press(page, "6", "Confirm");
  await shows(page, "376 Sirens");
  await key(page, "Tap to skip ahead").click({ trial: true });
  await page.mouse.dblclick(x + 40, y + 20);
  await shows(page, "Got Caught on 376");
  await page.reload();
  await shows(page, "Got Caught on 376");
});

test("a click leaves Space to the clue, and the menu rolls the program's dice", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr", "3dr");
  await press(page, "Undo");
  await shows(page, "3Cr");
  await page.keyboard.press(" ");
  await shows(page, "3dr");
  await press(page, "Menu", "Roll the dice");
  await shows(page, program(["--seed", "7"], "roll")[0].dice.join(" "));
});
