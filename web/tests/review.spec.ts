// Why, the review, the notebook and the record.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { take } from "./alone";
import { action, news, nextTurn, tapOn } from "./detective";
import {
  arrest,
  choose,
  clues,
  key,
  more,
  passesAxe,
  press,
  program,
  ROOT,
  shows,
  test,
} from "./table";

test.use({ reducedMotion: "reduce" });

const sheet = (page: Page) => page.getByRole("dialog").first();
const ring = (page: Page, kind: string, space: number) =>
  page.locator(`.ring.${kind}[data-space="${space}"] circle`).first();

async function pickByKeys(page: Page, space: number) {
  await page.locator(".board > svg").focus();
  await page.keyboard.type(String(space));
}

test("the scanner explains a wrong arrest after one question, and reviews the case", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?seed=7&escape=0&wanted=lou`);
  await clues(page, "3Cr", "3dr");
  await arrest(page, 375);
  await press(page, "Why not 375?", "Yes");
  await expect(sheet(page)).toContainText("The clues had ruled it out before the arrest there");
  await press(page, "Close");
  await arrest(page, 386);
  await press(page, "Review this case", "Yes", "Next");
  await expect(sheet(page)).toContainText(
    /Clue 2, 3dr: the thief was on 386.*arrest at 375 was wrong/,
  );
  await expect(page.locator(".plot b")).toHaveText(["×", "✓"]);
  await passesAxe(page);
  await press(page, "Close");
  await expect(key(page, "Undo")).toHaveAttribute("aria-disabled", "true");
  await more(page, "Your record");
  await expect(page.getByAltText(/, caught$/)).toHaveAttribute("alt", "Latchkey Lou, caught");
});

test("marks on the scanner's map step through an escape, and outlast a reload", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?seed=7&escape=100`);
  await clues(page, "3Cr", "3dr");
  await arrest(page, 386);
  await press(page, "Map");
  await pickByKeys(page, 386);
  await press(page, "Clue 2: 3dr", "Mark at clue 2", "Close");
  await page.reload();
  await press(page, "Map");
  await expect(page.locator(".ring.faded")).toHaveText("2");
  await press(page, "Move marks on");
  await tapOn(page, ring(page, "onward", 797));
  await press(page, "Keep this space", "Move marks back");
  await expect(page.locator(".ring.faded")).toHaveText("2");
  for (const space of [795, 384, 375, 376, 367, 357]) {
    await tapOn(page, ring(page, "onward", space));
    await press(page, "Keep this space");
    await expect(page.locator(`.ring:is(.mark, .faded)[data-space="${space}"]`)).toHaveCount(1);
  }
  await expect(page.locator(".ring")).toHaveClass(["ring mark"]);
  await press(page, "Move marks back");
  await expect(ring(page, "faded", 367)).toBeAttached();
});

test("in a game, old marks lead nowhere until they are stepped on", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&seed=7&stay=0&players=Ann&coop=easy`);
  await nextTurn(page);
  await expect(page.locator(".actions b")).toHaveText(["Go to Antiques", "Go to the subway"]);
  await page.keyboard.type("386");
  await press(page, "Mark", "Cancel");
  await expect(action(page, /^Go to marked 386/)).toBeVisible();
  await press(page, "End turn");
  await action(page, /^End the turn/).click();
  await expect(action(page, /^Move marks on/)).toBeVisible();
  await expect(action(page, /^Go to marked 386/)).toHaveCount(0);
  await action(page, /^Move marks on/).click();
  await expect(news(page)).toContainText("Clue 3, 7St: Footsteps");
  for (const space of [795, 797]) await tapOn(page, ring(page, "onward", space));
  await action(page, /^Keep these 2/).click();
  await expect(action(page, /^Go to marked 79/)).toHaveCount(2);
});

test("a lost game's moments are one tap away", async ({ page, host }) => {
  const file = join(ROOT, "tests/samples/format-1-notes/lost.save");
  const moments = program(["review", file]).flatMap((review) => review.moments);
  await page.goto(host.url);
  await press(page, "Menu");
  await choose(page, "Open a saved game", "lost.save", readFileSync(file));
  await sheet(page).getByRole("button", { name: "Review" }).click();
  const buttons = page.locator(".moments button");
  await expect(buttons).toHaveCount(moments.length);
  expect(new Set(moments.map(({ kind }) => kind)).size).toBeGreaterThanOrEqual(4);
  for (const [index, { text, square }] of moments.entries()) {
    await buttons.nth(index).click();
    const caption = page.locator(".review .caption");
    await expect(caption).toContainText(text);
    expect(await caption.evaluate((it) => it.scrollHeight - it.clientHeight)).toBeLessThan(2);
    if (square)
      await expect(page.locator(`.review .pawn[data-square="${square}"]`)).toBeInViewport();
  }
  await passesAxe(page);
});

test("a solved daily puzzle adds to the stored streak, and its line spoils nothing", async ({
  page,
  host,
}) => {
  const stored = readFileSync(join(ROOT, "tests/samples/page-1/record.json"), "utf8");
  await page.clock.setFixedTime(new Date(2027, 0, 31, 12));
  await page.goto(host.url);
  await shows(page, "On");
  await page.evaluate((text) => localStorage.setItem("stop-thief:record", text), stored);
  await press(page, "Solo", "Today's puzzle");
  const { space } = program(["puzzle", "--seed", "20270131"], "solve")[1];
  await expect(page.locator(".clues li")).toHaveCount(7);
  await page.keyboard.type(String(space));
  await action(page, /^Guess/).click();
  await expect(news(page)).toContainText("Caught on");
  await page.keyboard.type("709");
  await expect(news(page)).toContainText("cannot be on 709");
  await press(page, "Share");
  const line = await page.getByLabel("Link").inputValue();
  expect(line).toMatch(/^Stop Thief 2027-01-31: ✓ solved in 1 guess, 3 days in a row\. http/);
  await press(page, "Close");
  await more(page, "Your record");
  await expect(sheet(page)).toContainText(
    /Puzzles solved: 3\. At the first guess: 2\..*solved: 3\..*Caught: 1 of/,
  );
});

test("in private, a rival's Why counts her tip", async ({ page, host }) => {
  const flags = ["play", "--players", "Ann,Bob", "--seed", "16", "--assist"];
  const after = (line: string) => program(flags, `end\n${line}`);
  const { hand } = after("").at(-1);
  const card = hand.findIndex((id: string) => id.startsWith("tip"));
  const tip = after(`card ${card + 1}`).find(({ event }) => event === "tip").space;
  const { spaces } = after("where").find(({ event }) => event === "where");
  const other = spaces.find(({ space }: { space: number }) => space !== tip).space;
  await page.goto(`${host.url}?mode=play&players=Ann,Bob&seed=16&assist`);
  const first = await nextTurn(page);
  await press(page, "End turn");
  await action(page, /^End the turn/).click();
  await expect.poll(() => nextTurn(page)).not.toBe(first);
  await press(page, "Cards", "Yes");
  await page.locator(".card").nth(card).click();
  await action(page, /^Play the card/).click();
  await expect(news(page)).toContainText(`thief is on ${tip} now`);
  await page.keyboard.type(String(other));
  await press(page, "Why?");
  await expect(news(page)).toContainText(`cannot be on ${other}`);
  await press(page, "Cancel", "Hide");
  await page.keyboard.type(String(other));
  await press(page, "Why?");
  await expect(news(page)).toContainText(`can be on ${other}`);
});

test("one Why not shows no chances afterwards, and numbers its route by the clues", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?seed=7&stay=0`);
  for (let count = 0; count < 10; count++) await press(page, "Clue");
  const { space } = program(["--seed", "7", "--stay", "0", "--reveal"], "clue 10")[9];
  await arrest(page, 148);
  await press(page, "Why not 148?", "Yes", "Back");
  await expect(page.locator(".heat > g")).toHaveCount(0);
  await pickByKeys(page, space);
  await press(page, "Why?", "Yes");
  await expect(page.locator(".trail .last + text")).toHaveText("10");
});

test("a mark goes to the clue that was tapped, in a game and in a puzzle", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?mode=play&seed=7&stay=0&players=Ann&coop=easy`);
  await nextTurn(page);
  await press(page, "Notebook");
  await page.getByRole("button", { name: /^1 3Cr/ }).click();
  await page.keyboard.type("376");
  await press(page, "Mark");
  await expect(news(page)).toContainText("Marked at clue 1");
  await press(page, "Cancel");
  await expect(action(page, /^Move marks on/)).toBeVisible();
  await page.goto(`${host.url}?mode=puzzle&seed=7`);
  await page.getByRole("button", { name: /^Clue 5/ }).click();
  await page.keyboard.type("245");
  await action(page, /^Mark 245 at clue 5/).click();
  await expect(page.locator(".ring.mark")).toHaveText("5");
});

test("a late escape can be followed", async ({ page, host }) => {
  await page.goto(host.url);
  await press(page, "Menu");
  const file = join(ROOT, "tests/samples/format-1-seats/late-escape.save");
  await choose(page, "Open a saved game", "late.save", readFileSync(file));
  await nextTurn(page);
  await page.keyboard.type("123");
  await action(page, /^Arrest/).click();
  await expect(action(page, /^Skip/)).toBeVisible();
  await nextTurn(page);
  await action(page, /^Follow/).click();
  await expect(ring(page, "onward", 113)).toBeAttached();
});

test("a mark moves to an earlier clue only after a question", async ({ page, host }) => {
  const markAt = async (clue: number) => {
    await page.getByRole("button", { name: new RegExp(`^Clue ${clue}`) }).click();
    await page.keyboard.type("157");
    await action(page, /^Mark 157/).click();
  };
  await page.goto(`${host.url}?mode=puzzle&seed=7`);
  await markAt(5);
  await expect(page.locator(".ring")).toHaveText("5");
  await markAt(2);
  await expect(sheet(page)).toContainText("157 is marked at clue 5");
  await press(page, "No");
  await expect(page.locator(".ring")).toHaveText("5");
  await markAt(2);
  await press(page, "Yes");
  await expect(page.locator(".ring")).toHaveText("2");
});

test("on a shared phone, an escape can be followed from the dock", async ({ page, host }) => {
  const flags = "mode=play&players=Ann,Bob&seed=12&stay=99&escape=100&max-escapes=1";
  await page.goto(`${host.url}?${flags}`);
  // This thief robs 709, and stays there.
  while ((await nextTurn(page)) && !(await key(page, "Follow the escape").count())) {
    await page.keyboard.type("709");
    await expect(news(page)).toContainText("709, ");
    await take(page, (await action(page, /^Arrest/).count()) ? /^Arrest/ : /^Walk/);
  }
  await press(page, "Follow the escape", "Yes");
  await expect(ring(page, "faded", 709)).toBeAttached();
  await expect(page.locator(".ring.onward").first()).toBeAttached();
});
