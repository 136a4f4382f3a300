// The modern rules: a square and a card for each turn, and the thief's three cards.

import { expect, type Page } from "@playwright/test";
import { action, news, nextTurn, playOut, tapOn } from "./detective";
import { key, passesAxe, press, program, saved, test } from "./table";

test.use({ reducedMotion: "reduce" });

const hand = (page: Page, seat: number) => page.locator(`.purses .seat-${seat} .movements`);
const EVERY_CARD = ["cab", "run", "stroll", "climb", "regroup", "ask"];

async function holds(page: Page, seat: number) {
  return (await hand(page, seat).getAttribute("aria-label"))?.slice(6).split(", ").sort();
}

/** Obeys every hint, and gives the verdict. */
async function obey(page: Page) {
  while (await nextTurn(page)) {
    await press(page, "Hint");
    await expect(news(page)).toContainText("The hard bot would do this");
    await page.locator(".actions .action").first().click();
  }
  await expect(key(page, "Watch it")).toBeVisible();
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

  await tapOn(page, page.locator(".ranges text", { hasText: /^11$/ }).first());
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
  await page.locator(".ways .action").first().click();
  await press(page, "Muffle");
  await expect(page.locator(".terms")).toContainText("Cards: dash, slip");
  await page.locator(".ways .action").first().click();
  await expect(page.locator(".status ol")).toContainText(/\d--/);
  await expect(key(page, "Dash")).toBeVisible();
  await expect(key(page, "Muffle")).toHaveCount(0);
  expect(await playOut(page)).toMatch(/won/);
});
