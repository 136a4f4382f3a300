// The modern rules: a square and a card for each turn, and the thief's three cards.

import { expect, type Page } from "@playwright/test";
import { take } from "./alone";
import { action, news, nextTurn, playOut, summaryPlayback, takeWay, tapCell } from "./detective";
import { key, passesAxe, press, program, saved, test } from "./table";

test.use({ reducedMotion: "reduce" });

const hand = (page: Page, seat: number) => page.locator(`.purses .seat-${seat} .movements`);
const EVERY_CARD = ["cab", "run", "stroll", "climb", "regroup", "ask"];

async function holds(page: Page, seat: number) {
  return (await hand(page, seat).getAttribute("aria-label"))?.slice(6).split(", ").sort();
}

const card = (page: Page, name: RegExp) =>
  page.getByRole("group", { name: "Show how far a card goes" }).getByRole("button", { name });

/** The dots of the squares in reach, each as "x y" on the board's picture. */
async function dots(page: Page) {
  const path = (await page.locator(".reach .dots").getAttribute("d")) ?? "";
  return Array.from(path.matchAll(/M(.+?)h0/g), ([, dot]) => dot ?? "");
}

async function reachOf(page: Page, name: RegExp) {
  await card(page, name).click();
  await expect(card(page, name)).toHaveAttribute("aria-pressed", "true");
  return dots(page);
}

async function tapDot(page: Page, dot = "") {
  const [column = 0, row = 0] = dot.split(" ").map((units) => Math.floor(Number(units) / 30));
  await press(page, "Dismiss", "Whole board");
  await tapCell(page, row, column);
}

/** Obeys every hint, and gives the verdict. */
async function obey(page: Page) {
  while (await nextTurn(page)) {
    await press(page, "Hint");
    await expect(news(page)).toContainText("The hard bot would do this");
    await page.locator(".actions .action").first().click();
  }
  await expect(summaryPlayback(page)).toBeVisible();
  return page.getByRole("dialog").getAttribute("aria-label");
}

test("a turn is a tap on a square and a tap on a card", async ({ page, host }) => {
  await page.goto(host.url);
  await press(page, "Game");
  await page.getByLabel("Rules", { exact: true }).selectOption("modern");
  await press(page, "Start");
  await nextTurn(page);
  await expect(page.getByText("There are no dice")).toBeVisible();
  await expect(page.locator(".dice")).toHaveCount(0);
  expect(await holds(page, 0)).toEqual(EVERY_CARD.toSorted());
  await passesAxe(page);

  const byRun = await reachOf(page, /^Run/);
  const byStroll = await reachOf(page, /^Stroll/);
  await tapDot(
    page,
    byRun.find((dot) => !byStroll.includes(dot)),
  );
  await expect(action(page, /^Run/)).toHaveClass(/main/);
  await expect(action(page, /^Stroll/).and(page.locator(".main"))).toHaveCount(0);
  await action(page, /^Run/).click();
  await expect(hand(page, 0)).not.toHaveAttribute("aria-label", /run/);
  await nextTurn(page);
  await press(page, "Menu");
  const [status] = program(["play", "--save", await saved(page)], "status").slice(-1);
  for (const seat of [0, 1])
    expect(await holds(page, seat)).toEqual(status.detectives[seat].cards.toSorted());
});

test("the reach is one card's: the longest, the chosen one or the previewed offer's", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?mode=play&rules=modern&players=Ann,Bob&seed=5`);
  await nextTurn(page);
  await expect(card(page, /./).and(page.locator("[aria-pressed=true]"))).toHaveText("Cab 15 steps");
  await expect(page.locator(".reach text")).toHaveCount(0);
  const byCab = await dots(page);
  const byAsk = await reachOf(page, /^Ask/);
  const byStroll = await reachOf(page, /^Stroll/);
  expect(byAsk.length).toBeLessThan(byStroll.length);
  expect(byStroll.length).toBeLessThan(byCab.length);

  await tapDot(page, byAsk.at(-1));
  await expect(action(page, /^Stroll/)).toHaveAttribute("aria-current", "true");
  expect(await dots(page)).toEqual(byStroll);
  await action(page, /^Ask/).focus();
  await expect(action(page, /^Ask/)).toHaveAttribute("aria-current", "true");
  expect(await dots(page)).toEqual(byAsk);
  await action(page, /^Ask/).click();
  await expect(card(page, /^Cab/)).toHaveAttribute("aria-pressed", "true");
});

test("the lesson promises no card that gets to a square out of reach", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&rules=modern&players=Ann,Bob&seed=5`);
  await nextTurn(page);
  await page.keyboard.type("376");
  await expect(page.locator(".lesson")).toContainText("No card gets there");
  await expect(page.locator(".actions .main")).toHaveCount(0);
});

for (const [name, link] of [
  ["rivals", "players=Ann,medium"],
  ["a team", "players=Ann,hard&coop=easy&thief=hard"],
]) {
  test(`${name} can play to the end`, async ({ page, host }) => {
    await page.goto(`${host.url}?mode=play&rules=modern&seed=3&town=7-small&assist&${link}`);
    expect(await obey(page)).toMatch(/won/);
  });
}

test("the thief plays each card once, and the table sees which", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&rules=modern&thief=You&seed=2&stay=0&coop=hard`);
  await takeWay(page);
  await press(page, "Muffle", "Yes");
  await expect(page.locator(".terms")).toContainText("Thief's cards: dash, slip");
  await takeWay(page);
  await expect(page.locator(".status ol")).toContainText(/\d--/);
  await expect(key(page, "Dash")).toBeVisible();
  await expect(key(page, "Muffle")).toHaveCount(0);
  expect(await playOut(page)).toMatch(/won/);
});

test("a card's button says whether the turn ends", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&rules=modern&players=Ann,Bob&seed=5`);
  await nextTurn(page);
  await page.keyboard.type("376");
  await expect(action(page, /^Run/)).toContainText(", ends turn");
  await action(page, /^Run/).click();
  await expect(news(page)).toContainText("Bob's turn");
});

test("on a shared phone, a tip waits behind a button until its owner has seen it", async ({
  page,
  host,
}) => {
  const stay = async (name: RegExp) => {
    await press(page, "End turn");
    await take(page, name);
    await nextTurn(page);
  };
  await page.goto(`${host.url}?mode=play&rules=modern&players=Ann,Bob&seed=5`);
  await nextTurn(page);
  await stay(/^Run/);
  await stay(/^Ask/);
  await expect(key(page, "See your tip")).toHaveCount(0);
  await stay(/^Cab/);
  await expect(key(page, "See your tip")).toBeVisible();
  expect(await page.content()).not.toMatch(/The tip|ring tip/);
  await press(page, "See your tip", "Yes");
  await expect(news(page)).toContainText("The tip: the thief was on");
  await expect(page.locator(".ring.tip")).toBeInViewport();
  await stay(/^Run/);
  await stay(/^Stroll/);
  await expect(news(page)).toContainText("Bob's turn");
  await expect(key(page, "See your tip")).toHaveCount(0);
});

test("the thief reads what a card does before he spends it", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&rules=modern&thief=You&seed=2&stay=0`);
  await takeWay(page);
  await press(page, "Muffle");
  await expect(page.getByRole("dialog")).toContainText(/Play Muffle\? .*area.* only once/);
  await press(page, "No");
  await expect(page.locator(".terms")).toContainText("muffle, dash, slip");
  await expect(async () => {
    await press(page, "Dismiss");
    await expect(page.locator(".lesson")).toContainText("Slip plays itself", { timeout: 500 });
  }).toPass();
});
