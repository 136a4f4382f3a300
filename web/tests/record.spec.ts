// A person's record, and the puzzle of the day around midnight.

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { action, news } from "./detective";
import { arrest, choose, clues, key, more, press, program, test } from "./table";

test.use({ reducedMotion: "reduce" });

const at = (page: Page, time: string) => page.clock.setFixedTime(new Date(time));

async function solve(page: Page, seed: string, ...flags: string[]) {
  await expect(page.locator(".clues li")).toHaveCount(7);
  await page.keyboard.type(String(program(["puzzle", "--seed", seed, ...flags], "solve")[1].space));
  await action(page, /^Guess/).click();
  await expect(news(page)).toContainText("Caught on");
}

async function record(page: Page, words: RegExp) {
  await more(page, "Your record");
  await expect(page.getByRole("dialog")).toContainText(words);
  await press(page, "Close");
}

test("a daily puzzle counts for its own day, finished late or opened early", async ({
  page,
  host,
}) => {
  await at(page, "2027-01-31T23:50");
  await page.goto(`${host.url}?mode=puzzle`);
  await expect(page.locator(".clues li")).toHaveCount(7);
  await at(page, "2027-02-01T00:10");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await page.reload();
  await solve(page, "20270131");
  await record(page, /day solved: 1\./);
  for (const seed of ["20270201", "20270202"]) {
    await page.goto(`${host.url}?mode=puzzle&seed=${seed}&clues=7`);
    await solve(page, seed);
  }
  await at(page, "2027-02-02T09:00");
  await record(page, /day solved: 3\./);
});

test("the next day opens on the plain puzzle, and a stamped poster counts", async ({
  page,
  host,
}) => {
  await at(page, "2027-01-31T20:00");
  await page.goto(`${host.url}?mode=puzzle`);
  await action(page, /^With a trick/).click();
  await expect(page).toHaveURL(/wanted=gang&clues=7&day=20270131$/);
  await solve(page, "20270131001", "--wanted", "gang");
  await record(page, /day solved: 1\..*Caught: 1 of/);
  await at(page, "2027-02-01T08:00");
  await page.reload();
  await expect(page).toHaveURL(/seed=20270201&clues=7$/);
});

test("a day's second puzzle has its own answer, and its old link still counts", async ({
  page,
  host,
}) => {
  await at(page, "2027-01-02T12:00");
  await page.goto(`${host.url}?mode=puzzle&seed=20270102&clues=7&wanted=gang`);
  await solve(page, "20270102", "--wanted", "gang");
  await record(page, /day solved: 1\./);

  await page.goto(`${host.url}?mode=puzzle&wanted=gang`);
  await expect(page).toHaveURL(/day=20270102$/);
  await expect(page.locator(".clues li")).toHaveCount(7);
  await page.keyboard.type(String(program(["puzzle", "--seed", "20270102"], "solve")[1].space));
  await action(page, /^Guess/).click();
  await expect(news(page)).toContainText("Wrong");
});

test("an undone capture does not count, and the record moves to another phone", async ({
  page,
  host,
  browser,
}) => {
  await page.goto(`${host.url}?seed=7&escape=0&wanted=lou`);
  await clues(page, "3Cr");
  await expect(page.locator(".wanted")).toContainText("$800 reward");
  await arrest(page, 376);
  await record(page, /Caught: 1 of/);
  await press(page, "Undo");
  await record(page, /Caught: 0 of/);
  await arrest(page, 376);
  await more(page, "Your record");
  const downloading = page.waitForEvent("download");
  await key(page, "Save the record").click();
  const file = readFileSync(await (await downloading).path());
  const other = await browser.newPage();
  await other.goto(host.url);
  await more(other, "Your record");
  await choose(other, "Add a saved record", "notes.json", '{"days":7}');
  await expect(other.getByRole("dialog")).toContainText("not a record");
  await choose(other, "Add a saved record", "record.json", file);
  await expect(other.getByAltText(/, caught$/)).toHaveAttribute("alt", "Latchkey Lou, caught");
  await other.close();
});
