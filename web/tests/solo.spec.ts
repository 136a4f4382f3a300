// Lessons, the campaign and the daily case.

import { expect, type Page } from "@playwright/test";
import { answer, dialog, inDialog, play, settle, solution } from "./alone";
import { action, finish, news, nextTurn, position, tapOn } from "./detective";
import { lookAt } from "./sizes";
import { clues, key, passesAxe, press, program, test } from "./table";

test.use({ reducedMotion: "reduce" });

const status = (page: Page) => page.locator(".status");
const stars = (page: Page) => page.locator(".result > .stars");
const nextUp = (page: Page) => page.getByRole("button", { name: /^Play next/ });
const SIZES = [
  [320, 568],
  [360, 640],
  [1366, 768],
] as const;

async function look(page: Page, screen: string) {
  expect.soft(await lookAt(page, `solo ${screen}`, SIZES)).toEqual([]);
  await passesAxe(page);
}

/** Whether a space can be tapped without moving the board. Typing its number shows where it is. */
async function isInSight(page: Page, space: string) {
  const view = await page
    .locator(".board image")
    .evaluateHandle((image: SVGImageElement) => image.getScreenCTM());
  await page.keyboard.type(space);
  const isFree = await page.locator(".cursor .halo").evaluate((halo: SVGPathElement, matrix) => {
    const { x, y, width, height } = halo.getBBox();
    const point = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(matrix ?? undefined);
    return Boolean(document.elementFromPoint(point.x, point.y)?.closest(".board > svg"));
  }, view);
  await press(page, "Cancel");
  return isFree;
}

async function start(page: Page, url: string) {
  await page.goto(url);
  await press(page, "Start the case");
  await settle(page);
}

test("a newcomer goes from the first screen through a lesson, with a wrong answer", async ({
  page,
  host,
}) => {
  test.slow();
  await page.goto(host.url);
  const welcome = page.getByRole("button", { name: /goes with the 1979 board game/ });
  await expect(welcome).toBeVisible();
  await look(page, "first screen");
  await welcome.click();
  await expect(page).toHaveURL(/\?mode=solo$/);
  await expect(nextUp(page)).toContainText("Lesson 1");
  await expect(key(page, "The classic thief, case 2: locked")).toBeDisabled();
  await look(page, "menu");
  await nextUp(page).click();
  await settle(page);
  await expect(page.locator(".pawn, .purses, .dice, .reach-picker")).toHaveCount(0);
  await look(page, "lesson");

  await answer(page, 651);
  await expect(status(page)).toContainText("Question 2 of 4");
  await expect(page.locator(".trail .number")).toHaveText(["1"]);
  await answer(page, 124);
  await expect(news(page)).toContainText("Not 124.");
  await expect(page.locator(".ring.miss")).toHaveAttribute("data-space", "124");
  await look(page, "correction");
  await play(page, solution("lesson-1").slice(1));
  await expect(stars(page)).toHaveAccessibleName("1 of 3 stars");
  await expect(dialog(page)).toContainText("You gave 1 wrong answer");
  await look(page, "lesson result");

  await inDialog(page, "Try again").click();
  await expect(status(page)).toContainText("Question 1 of 4");
  await play(page, solution("lesson-1"));
  await expect(stars(page)).toHaveAccessibleName("3 of 3 stars");
  await inDialog(page, "Next").click();
  await expect(status(page)).toContainText("Lesson 2");
});

for (const number of [2, 3, 4, 5, 6, 7, 8]) {
  test(`lesson ${number} fits the smallest phone, with its answer in sight`, async ({
    page,
    host,
  }) => {
    await page.setViewportSize({ width: 320, height: 568 });
    await page.goto(`${host.url}?mode=solo&case=lesson-${number}`);
    for (const [index, command] of solution(`lesson-${number}`).entries()) {
      await settle(page);
      const faults = await lookAt(page, `solo lesson ${number}.${index + 1}`, [[320, 568]]);
      expect.soft(faults).toEqual([]);
      const [, space] = command.match(/arrest (\d+)/) ?? [];
      if (space) expect(await isInSight(page, space), space).toBe(true);
      await play(page, [command]);
    }
    await expect(stars(page)).toHaveAccessibleName("3 of 3 stars");
  });
}

test("the notebook's lesson can be followed with the notebook", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=solo&case=lesson-8`);
  await settle(page);
  const outlined = () => page.locator(".light .border").getAttribute("d");
  const lastArea = await outlined();
  await press(page, "Notebook");
  await expect(dialog(page).locator(".choice").first()).toHaveAttribute("aria-current", "true");
  await look(page, "notebook sheet");
  await press(page, "Close");
  await expect(news(page)).toContainText("Clue 1, 1Cr: An alarm rings in Bank.");
  const bank = await outlined();
  expect(bank).not.toBe(lastArea);
  await press(page, "5 2GL");
  await expect.poll(outlined).toBe(lastArea);
  await press(page, "1 1Cr");
  await expect.poll(outlined).toBe(bank);
  for (const space of ["123", "135"]) {
    await page.keyboard.type(space);
    await press(page, "Mark");
  }
  await expect(page.locator(".ring.mark")).toHaveText(["1", "1"]);
  await look(page, "marked");
  await action(page, /^Move marks on/).click();
  await expect(news(page)).toContainText("Clue 2, 1FL: A floorboard squeaks");
  expect(await outlined()).toBe(bank);
  await expect(page.locator(".actions button")).toHaveCount(0);
  await look(page, "notebook");
});

test("a thief is introduced, caught for three stars, and stamped", async ({ page, host }) => {
  test.slow();
  await page.goto(`${host.url}?mode=solo&case=Lou-1`);
  await expect(dialog(page)).toContainText(/never breaks glass.*One star: .* 9 turns/);
  await expect(page).toHaveURL(/case=lou-1&try=1$/);
  await look(page, "briefing");
  await press(page, "See an example", "Next step");
  await expect(page.locator(".ring.possible").first()).toBeVisible();
  await look(page, "example");
  await press(page, "Start the case");
  await settle(page);
  await expect(status(page)).toContainText("Turn 1 of 9, par 6");
  await expect(page.locator(".pawn path")).toBeVisible();
  await expect(page.locator(".pawn text")).toHaveCount(0);
  await look(page, "case");
  await play(page, solution("lou-1"));
  await expect(stars(page)).toHaveAccessibleName("3 of 3 stars");
  await expect(dialog(page)).toContainText(/Proved.*poster is stamped/);
  await look(page, "result");

  await inDialog(page, "Solution").click();
  await expect(status(page)).toContainText("Step 1 of 7");
  while (await key(page, "Next step").count()) await press(page, "Next step");
  await expect(news(page)).toContainText("arrest at 253");
  await expect(page.locator(".ring.possible")).toHaveAttribute("data-space", "253");
  await look(page, "solution");
  await press(page, "Done");
  await inDialog(page, "Review").click();
  await expect(dialog(page)).toContainText("Clue 1, 2Cr");
  await press(page, "Close");
  await look(page, "ended");
  await press(page, "Solo");
  await expect(key(page, "Latchkey Lou, case 1: 3 of 3 stars")).toBeEnabled();
  await expect(key(page, "Latchkey Lou, case 2: 0 of 3 stars")).toBeEnabled();
  await expect(page.locator(".campaign li", { hasText: "Caught" })).toContainText("Latchkey Lou");
  await page.locator(".campaign .stamp").scrollIntoViewIfNeeded();
  await look(page, "campaign");
});

test("the last case ends the campaign", async ({ page, host }) => {
  test.slow();
  const cases = program(["solo", "--list"]).filter(({ name }) => /^(?!lesson).*-\d$/.test(name));
  const solved = cases.slice(0, -1).map(({ name }) => `case ${name} try 1 stars 1\n`);
  await page.goto(host.url);
  await page.evaluate(
    (record) => localStorage.setItem("stop-thief:progress", record),
    `stop-thief record 2\n${solved.join("")}end\n`,
  );
  const last = cases.at(-1).name;
  await start(page, `${host.url}?mode=solo&case=${last}`);
  await play(page, solution(last));
  await expect(dialog(page)).toContainText("You have finished the campaign!");
  await look(page, "ending");
  await press(page, "Close", "Solo");
  await expect(page.getByText("You have finished the campaign!")).toBeVisible();
});

test("a lucky arrest earns one star, and another try has another route", async ({ page, host }) => {
  await start(page, `${host.url}?mode=solo&case=classic-1`);
  await play(page, ["cab arrest 321"]);
  await expect(stars(page)).toHaveAccessibleName("1 of 3 stars");
  await expect(dialog(page)).toContainText(/Lucky: he could also have been on \d+/);
  await inDialog(page, "Try again").click();
  await expect(page).toHaveURL(/case=classic-1&try=2$/);
  await expect(status(page)).toContainText("Turn 1 of 7");
});

test("help warns first, and giving up shows the solution", async ({ page, host }) => {
  await start(page, `${host.url}?mode=solo&case=classic-2`);
  await press(page, "Help");
  await look(page, "help");
  await press(page, "Get a hint");
  await expect(page.getByRole("dialog", { name: /limits this try to one star/ })).toBeVisible();
  await press(page, "No");
  await expect(status(page)).not.toContainText("At most");
  await press(page, "Get a hint", "Yes");
  await expect(news(page)).toContainText("A careful detective would do this.");
  await expect(status(page)).toContainText("At most 1 star now");
  await press(page, "Cancel", "Help", "Show the chances");
  await tapOn(page, page.locator(".heat circle").first());
  await press(page, "Why?");
  await expect(page.locator(".trail .last")).toBeVisible();
  await press(page, "Cancel", "Help", "Show the solution", "Yes");
  await expect(status(page)).toContainText("Step 1 of");
  await press(page, "Done");
  await expect(stars(page)).toHaveAccessibleName("0 of 3 stars");
  await expect(inDialog(page, "Next")).toHaveCount(0);
});

test("a try that was left half-way is resumed, and works offline", async ({ page, host }) => {
  await start(page, `${host.url}?mode=solo&case=classic-1&try=3`);
  await play(page, solution("classic-1", "--try", "3").slice(0, 1));
  const before = await position(page);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  host.down = true;
  await page.reload();
  await expect.poll(() => position(page)).toEqual(before);
  await press(page, "Scanner");
  await page.goto(`${host.url}?mode=solo`);
  await press(page, "I know the game: skip the lessons");
  await expect(nextUp(page)).toContainText("The classic thief, case 1");
  await nextUp(page).click();
  await expect(page).toHaveURL(/case=classic-1&try=3$/);
  await expect.poll(() => position(page)).toEqual(before);
});

test("the daily case is the date's, and its result is shared with its link", async ({
  page,
  host,
}) => {
  await page.clock.setFixedTime(new Date("2027-02-01T12:00"));
  await start(page, `${host.url}?mode=solo&case=daily`);
  await play(page, solution("daily", "--date", "2027-02-01"));
  await expect(dialog(page)).toContainText("Your streak is now 1 day.");
  await press(page, "Share");
  await expect(page.getByLabel("Link")).toHaveValue(
    /^Stop Thief, daily case 2027-02-01: 3 of 3 stars in .* http.*case=daily&date=2027-02-01&try=1$/,
  );
  const hidden = await page.getByLabel("Link").evaluate((it) => it.scrollHeight - it.clientHeight);
  expect(hidden).toBe(0);
  await look(page, "share");
  await press(page, "Close", "Solo");
  await expect(page.getByRole("heading", { name: /^Today/ })).toContainText("Streak: 1 day");
});

test("a link that names no case says why, and leads to the list", async ({ page, host }) => {
  for (const [query, message] of [
    ["case=luo-3", /no lesson or case called .luo-3.\. Did you mean lou-3\?/],
    ["case=<b>x</b>", /called .<b>x<\/b>./],
    ["case=lou-3&try=0", /Try is a whole number from 1/],
    ["case=daily&date=2027-02-30", /The calendar has no date/],
    ["case=lou-3&date=2027-01-31", /Only the case daily has a date/],
  ] as const) {
    await page.goto(`${host.url}?mode=solo&${query}`);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(nextUp(page)).toBeVisible();
  }
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
});

test("the first full game offers the lessons, and a win suggests a harder game", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?mode=play&seed=3`);
  await nextTurn(page);
  await expect(key(page, "New here? Take the lessons")).toBeVisible();
  await look(page, "offer");
  await key(page, "New here? Take the lessons").click();
  await expect(nextUp(page)).toContainText("Lesson 1");

  await page.goto(`${host.url}?mode=play&players=You&coop=easy&escape=0&seed=3&assist`);
  await nextTurn(page);
  await finish(page, () => expect(key(page, "New here? Take the lessons")).toHaveCount(0));
  await expect(dialog(page)).toContainText("Next, try a harder level.");
  await press(page, "Start that game");
  await nextTurn(page);
  await press(page, "Menu", "New game");
  await expect(dialog(page)).toContainText("alone, normal");
});

test("a right answer's verdict is gone when the next question shows", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=solo&case=lesson-1`);
  await settle(page);
  await page.keyboard.type("651");
  await action(page, /^He is on 651/).click();
  await action(page, /^Go on/).waitFor();
  const firstWords = page.evaluate(async () => {
    while (!document.querySelector(".status")?.textContent?.includes("Question 2"))
      await new Promise(requestAnimationFrame);
    return document.querySelector(".words")?.textContent;
  });
  await action(page, /^Go on/).click();
  expect(await firstWords).not.toContain("651");
});

test("a daily case opens on the whole area, and numbers each clue once", async ({ page, host }) => {
  await page.clock.setFixedTime(new Date("2026-12-31T12:00"));
  await page.goto(`${host.url}?mode=solo&case=daily`);
  const date = dialog(page).getByText("2026-12-31", { exact: true });
  expect(await date.evaluate((it) => it.getClientRects().length)).toBe(1);
  await press(page, "Start the case");
  await settle(page);
  const area = await page.locator(".light .border").boundingBox();
  const buttons = await page.locator(".zoom").boundingBox();
  expect((area?.y ?? Infinity) + (area?.height ?? 0)).toBeLessThan((buttons?.y ?? 0) + 44);
  await look(page, "daily");
  await play(page, solution("daily", "--date", "2026-12-31"));
  const numbers = await page.locator(".trail .number").allTextContents();
  expect(numbers.length).toBeGreaterThan(2);
  expect(numbers).toEqual([...new Set(numbers)]);
});
