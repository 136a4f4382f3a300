// The screen says only what is so.

import { readFileSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { action, news, nextTurn, summaryPlayback } from "./detective";
import { choose, clues, display, key, press, program, shows, test, typeOnBoard } from "./table";

test.use({ reducedMotion: "reduce" });

test("a stay is told as a stay, in a turn and on reopening", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&players=Ann,hard&seed=6`);
  await nextTurn(page);
  await expect(news(page)).toContainText("The thief has not moved");
  await page.goto(`${host.url}?seed=7&stay=99`);
  await clues(page, "3Cr", "---");
  await page.reload();
  await shows(page, "--- All is quiet.*The last move: 3Cr");
});

test("each step of a playback has its arrest's outcome", async ({ page, host }, info) => {
  const file = info.outputPath("bots.save");
  const events = program([
    "play",
    "--players",
    "hard,hard",
    "--seed",
    "1",
    "--escape",
    "0",
    "--save",
    file,
  ]);
  await page.goto(host.url);
  await press(page, "Menu");
  await choose(page, "Open a saved game", "bots.save", readFileSync(file));
  await expect(page.getByRole("dialog")).toContainText(
    /\$300 \+ .* in rewards - .* through cards = /,
  );
  await summaryPlayback(page).click();
  await action(page, /^Pause/).click();
  while (!(await news(page).textContent())?.includes("tried an arrest")) await press(page, "Next");
  const { outcome } = events.find(({ event }) => event === "arrest");
  await expect(news(page)).toContainText(outcome === "wrong" ? "Wrong!" : "Caught");
  await expect(page.locator(".ring.arrest")).toBeAttached();
});

test("an arrest that was skipped is told whole", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&players=Ann,hard&seed=1&escape=100&max-escapes=9`);
  const note = page.locator(".note:not(.lesson)");
  const isTold = async () => (await note.allTextContents()).join().includes("with a jeer");
  for (await nextTurn(page); !(await isTold()); await nextTurn(page)) {
    await press(page, "End turn");
    await action(page, /^End the turn/).click();
  }
  await expect(note).toContainText(/tried an arrest at \d+\. Right.*jeer:( \d\w\w){5,6}/);
});

test("the next morning has today's puzzle, and yesterday's stays within reach", async ({
  page,
  host,
}) => {
  await page.clock.setFixedTime(new Date("2027-01-31T20:00"));
  await page.goto(`${host.url}?mode=puzzle`);
  await expect(page.locator(".clues button")).toHaveCount(7);
  await typeOnBoard(page, "148");
  await action(page, /^Mark /).click();
  await expect(page.locator(".ring.mark")).toHaveCount(1);
  for (const [day, wake] of [
    ["01", () => press(page, "Solo", "Today's puzzle")],
    ["02", () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")))],
    ["03", () => page.reload()],
  ] as const) {
    await page.clock.setFixedTime(new Date(`2027-02-${day}T08:00`));
    await wake();
    await expect(page).toHaveURL(new RegExp(`seed=202702${day}`));
  }
  await press(page, "Menu", "Earlier games");
  await page.getByRole("button", { name: /^(?!Delete).*20270131.*not solved/ }).click();
  await expect(page.locator(".ring.mark")).toHaveCount(1);
});

test("all of 12 clues are in sight, and a solved puzzle says so when reopened", async ({
  page,
  host,
}) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await page.goto(`${host.url}?mode=puzzle&seed=7&clues=12`);
  await expect(page.locator(".clues button").nth(11)).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator(".clues button").first()).toBeInViewport({ ratio: 0.99 });
  const { space } = program(["puzzle", "--seed", "7", "--clues", "12"], "solve")[1];
  for (const guess of [space === 148 ? 113 : 148, space]) {
    await typeOnBoard(page, String(guess));
    await press(page, `Guess ${guess}`);
    await expect(news(page)).toContainText(/Wrong|Caught/);
  }
  await page.goto(host.url);
  await expect(page.locator(".task")).toHaveText("Solved in 2 guesses.");
});

test("unusual rules are in sight, a seed is not, and errors name no flag", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?seed=4242&escape=90`);
  await expect(page.getByText("House rules: escapes 90%")).toBeVisible();
  await press(page, "Menu");
  await expect(page.getByRole("dialog")).not.toContainText("4242");
  await press(page, "Show the seed", "Yes");
  await expect(page.getByRole("dialog")).toContainText("Seed 4242");
  await press(page, "Close", "Game");
  await expect(page.getByLabel("escaping")).toBeVisible();
  await page.getByLabel("escaping").fill("100");
  await press(page, "Start");
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText(
    /most escapes by one thief\.$/,
  );
});

test("Delete names its game", async ({ page, host }, info) => {
  const file = info.outputPath("two.save");
  writeFileSync(file, "");
  program(["--seed", "7", "--save", file], "clue 2");
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await press(page, "Menu");
  await choose(page, "Open a saved game", "two.save", readFileSync(file));
  await shows(page, "3dr");
  await press(page, "Menu", "Earlier games");
  await page.getByRole("button", { name: /^Delete.*1 clue, the latest 3Cr$/ }).click();
  await expect(page.getByRole("dialog").last()).toContainText("1 clue, the latest 3Cr");
  await press(page, "Yes");
  await expect(page.locator(".choices li")).toHaveCount(1);
});

/** Does what a browser's translator does, to all text that allows it, now and later. */
function translate(page: Page) {
  return page.evaluate(() => {
    const swap = () => {
      const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const found = [];
      while (texts.nextNode()) found.push(texts.currentNode as Text);
      for (const text of found) {
        const parent = text.parentElement;
        if (!parent?.translate || parent.matches("font") || !text.data.trim()) continue;
        const font = document.createElement("font");
        font.textContent = `«${text.data}»`;
        text.replaceWith(font);
      }
    };
    swap();
    new MutationObserver(swap).observe(document.body, { subtree: true, childList: true });
  });
}

test("a translated page goes on showing the true clues", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await translate(page);
  await clues(page, "3dr «A door creaks in Antiques.»$", "7St «Footsteps hurry on 7th Street.»$");
  await expect(page.locator(".recent li").first()).toHaveText("7Stkey 0");
  await key(page, "«Undo»").click();
  await expect(display(page)).toHaveText(/^3dr «Took back/);
});
