// New game, Earlier games, the board's key and the browser's own keys.

import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { nextTurn } from "./detective";
import { choose, clues, DIST, key, passesAxe, press, ROOT, shows, test, unfold } from "./table";

test.use({ reducedMotion: "reduce" });

test("the scanner's New game asks a newcomer for nothing but Start", async ({ page, host }) => {
  await page.goto(host.url);
  await press(page, "Menu", "New game");
  await expect(page.locator("form :is(input, select, button):visible")).toHaveText(["Start"]);
  await unfold(page);
  await choose(page, "Load a board file", "harbor.txt", readFileSync(`${ROOT}/boards/harbor.txt`));
  await expect(page.getByLabel("Where").locator("option")).toContainText([
    "The 1979 board",
    "Harbor",
  ]);
  await page.getByLabel("Where").selectOption({ label: "The 1979 board" });
  await press(page, "Start", "Menu");
  await expect(page.getByText("Board: Stop Thief")).toBeVisible();
});

test("going back from a person as the thief leaves a person in the game", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?mode=play&thief=You&players=hard,easy&seed=2`);
  await press(page, "Menu", "New game");
  await expect(page.getByLabel("Difficulty")).toContainText("Hard for the detectives");
  await unfold(page);
  await page.getByLabel("Who moves the thief").selectOption("nobody");
  await expect(page.getByLabel("Seat 1")).toHaveValue("person");
  await press(page, "Start");
  expect(await nextTurn(page)).toBe("You");
});

test("rows of Earlier games differ", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7`);
  for (const _ of [1, 2]) await press(page, "Menu", "New game", "Start");
  await press(page, "Menu", "Earlier games");
  await expect(page.locator(".choices li")).toHaveCount(3);
  expect(new Set(await page.locator(".choices [translate]").allTextContents()).size).toBe(3);
});

test("the board has a key to what is drawn on it", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&seed=7&assist`);
  await nextTurn(page);
  await press(page, "Key to the board");
  const legend = page.getByRole("region", { name: "The key to the board" });
  await expect(legend).toContainText(
    /area of the clue.*Where you can go.*is likelier.*crime space/,
  );
  await expect(legend).not.toContainText("Your mark");
  await passesAxe(page);
});

test("plus and minus zoom where they are on the digits' row", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=puzzle&seed=7`);
  await key(page, "Another puzzle").waitFor();
  const scale = async () =>
    Number(
      (await page.locator(".board > svg > g").getAttribute("transform"))?.match(
        /scale\((.*)\)/,
      )?.[1],
    );
  const type = (key: string, code: string) =>
    page.evaluate((init) => dispatchEvent(new KeyboardEvent("keydown", init)), { key, code });
  await expect.poll(scale).toBeGreaterThan(0);
  const before = await scale();
  await type("+", "Digit1");
  expect(await scale()).toBeCloseTo(before * 1.4);
  await type("-", "Digit6");
  expect(await scale()).toBeCloseTo(before);
});

test("Back adds nothing to the history, which would have it skip the page", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await press(page, "Menu", "Show the seed");
  await expect(page.locator("dialog[open]")).toHaveCount(2);
  await page.evaluate(() => {
    history.pushState = () => {
      throw new Error("an entry was added without a tap");
    };
  });
  for (const left of [1, 0]) {
    await page.evaluate(() => history.back());
    await expect(page.locator("dialog[open]")).toHaveCount(left);
  }
  await shows(page, "3Cr");
});

test("the oldest browsers lack nothing but the placing of a table's notices", () => {
  const sheets = readdirSync(`${DIST}/assets`).filter((name) => name.endsWith(".css"));
  const styles = sheets.map((name) => readFileSync(`${DIST}/assets/${name}`, "utf8")).join("");
  expect(styles).toContain(".board");
  // Firefox before 121 drops each rule that has `:has`, and the notice then takes its usual place.
  const selectors = styles.match(/[^{}]*:has\([^{}]*/g) ?? [];
  expect(selectors.filter((selector) => !/^(body:has\()?\.notices/.test(selector))).toEqual([]);
});

test("New game refuses names that look the same, and takes names that do not", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?mode=play&players=Ann,Bob&seed=7`);
  await press(page, "Menu", "New game");
  await page.getByLabel("Name 1").fill("Mary Jo");
  for (const twin of ["Mary\u00a0Jo", "Mary  Jo", "M\u0430ry Jo"]) {
    await page.getByLabel("Name 2").fill(twin);
    await press(page, "Start");
    await expect(page.getByRole("dialog")).toContainText(`The name '${twin}' is repeated`);
  }
  // These need the browser's tables: full-width letters, two encodings of an accent, and a lone accent.
  for (const [one, other, refusal] of [
    ["Ann", "Ａｎｎ", "The name 'Ａｎｎ' is repeated"],
    ["Zo\u00eb", "ZOE\u0308", "The name 'ZOE\u0308' is repeated"],
    ["Ann", "\u0301", "name is invisible"],
  ] as const) {
    await page.getByLabel("Name 1").fill(one);
    await page.getByLabel("Name 2").fill(other);
    await press(page, "Start");
    await expect(page.getByRole("dialog")).toContainText(refusal);
  }
  await page.getByLabel("Name 2").fill("Zoë");
  await press(page, "Start");
  await expect(page.locator("main")).toContainText("Zoë");
});
