// A person's record: what counts for it, how it is stored, and how it moves between devices.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { play, settle, solution } from "./alone";
import { action, news } from "./detective";
import { arrest, choose, clues, key, more, press, program, ROOT, test, typeOnBoard } from "./table";

test.use({ reducedMotion: "reduce" });

const at = (page: Page, time: string) => page.clock.setFixedTime(new Date(time));

async function solve(page: Page, seed: string, ...flags: string[]) {
  await expect(page.locator(".clues li")).toHaveCount(7);
  await typeOnBoard(page, String(program(["puzzle", "--seed", seed, ...flags], "solve")[1].space));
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
  await record(page, /puzzle solved: 1\./);
  for (const seed of ["20270201", "20270202"]) {
    await page.goto(`${host.url}?mode=puzzle&seed=${seed}&clues=7`);
    await solve(page, seed);
  }
  await at(page, "2027-02-02T09:00");
  await record(page, /puzzle solved: 3\./);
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
  await record(page, /puzzle solved: 1\..*Caught: 1 of/);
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
  await record(page, /puzzle solved: 1\./);

  await page.goto(`${host.url}?mode=puzzle&wanted=gang`);
  await expect(page).toHaveURL(/day=20270102$/);
  await expect(page.locator(".clues li")).toHaveCount(7);
  await typeOnBoard(page, String(program(["puzzle", "--seed", "20270102"], "solve")[1].space));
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
  await choose(other, "Add a saved record", "record.txt", file);
  await expect(other.getByAltText(/, caught$/)).toHaveAttribute("alt", "Latchkey Lou, caught");
  await other.close();
});

const sample = (name: string) => readFileSync(join(ROOT, "tests/samples", name), "utf8");
const stored = (page: Page, name: string) =>
  page.evaluate((key) => localStorage.getItem(key), `stop-thief:${name}`);

/** Opens the Solo tab with these entries in `localStorage`. */
async function openWith(page: Page, url: string, entries: Record<string, string>) {
  await page.goto(url);
  await page.evaluate((all) => Object.assign(localStorage, all), entries);
  await press(page, "Solo");
}

async function passLesson(page: Page, url: string, name: string) {
  await page.goto(`${url}?mode=solo&case=${name}`);
  await play(page, solution(name));
  await expect(page.locator(".result")).toBeVisible();
}

test("the record of release 1.3 opens whole, and is carried into the new format", async ({
  page,
  host,
}) => {
  await at(page, "2027-01-31T12:00");
  await openWith(page, host.url, { "stop-thief:record": sample("page-1/record.json") });
  await press(page, "I know the game: skip the lessons");
  await expect.poll(() => stored(page, "record")).toBeNull();
  await page.reload();
  await press(page, "Your record");
  await expect(page.getByRole("dialog")).toContainText(
    /Puzzles solved: 2\. At the first guess: 1\..*solved: 2\..*Caught: 1 of/,
  );
});

test("the stored record of format 2 opens, and a route in it cannot change the stars", async ({
  page,
  host,
}) => {
  await at(page, "2027-01-31T12:00");
  await openWith(page, host.url, JSON.parse(sample("page-2/local-storage.json")));
  await expect(page.getByRole("button", { name: /^Play next/ })).toContainText("thief, case 2");
  await expect(key(page, "The classic thief, case 1: 3 of 3 stars")).toBeVisible();
  await expect(page.getByRole("heading", { name: /^Today/ })).toContainText("2 days");
  await page.goto(`${host.url}?mode=solo&case=classic-1&try=1`);
  await expect(page.getByRole("dialog")).toContainText("cannot change your stars");
});

test("a damaged record is reported and left alone, until it is set aside", async ({
  page,
  host,
}) => {
  const damaged = "stop-thief record 2\ncase lou-1 try 1 stars 9\nend\n";
  await openWith(page, host.url, { "stop-thief:progress": damaged });
  await expect(page.getByRole("alert")).toContainText("damaged at line 2");
  await passLesson(page, host.url, "lesson-8");
  expect(await stored(page, "progress")).toBe(damaged);
  await press(page, "Close", "Solo", "Your record", "Set it aside");
  await expect.poll(() => stored(page, "progress")).toContain("case lesson-8 try 1 stars 3");
  expect(await page.evaluate(() => Object.values(localStorage))).toContain(damaged);
});

test("two tabs keep each other's results", async ({ page, host, context }) => {
  await page.goto(`${host.url}?mode=solo&case=lesson-8`);
  await settle(page);
  const other = await context.newPage();
  await passLesson(other, host.url, "lesson-4");
  await page.bringToFront();
  await play(page, solution("lesson-8"));
  await expect.poll(() => stored(other, "progress")).toMatch(/lesson-4 .*\n.*lesson-8 /);
});

test("the record goes to a terminal and back", async ({ page, host }, info) => {
  const folder = info.outputPath("state");
  const terminal = (...flags: string[]) =>
    execFileSync(process.env.STOP_THIEF ?? "", ["solo", ...flags], {
      env: { ...process.env, XDG_STATE_HOME: folder },
    }).toString();
  await passLesson(page, host.url, "lesson-8");
  await press(page, "Close", "Solo", "Your record");
  const downloading = page.waitForEvent("download");
  await press(page, "Save the record");
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("stop-thief-record.txt");
  terminal("--import", await download.path());
  expect(terminal("--list", "--json")).toMatch(/"name":"lesson-8".*"stars":3/);

  terminal("--import", join(ROOT, "tests/samples/page-1/record.json"));
  const file = info.outputPath("from-terminal.txt");
  terminal("--export", file);
  await choose(page, "Add a saved record", "record.txt", readFileSync(file));
  await expect(page.getByRole("dialog")).toContainText(/Puzzles solved: 2\..*Caught: 1 of/);
  expect(await stored(page, "progress")).toBe(readFileSync(file, "utf8"));
});

test("today's date as a seed is today's puzzle, and tomorrow it can still be shared", async ({
  page,
  host,
}) => {
  await at(page, "2027-01-31T12:00");
  await page.goto(`${host.url}?mode=puzzle&seed=20270131`);
  await solve(page, "20270131");
  await press(page, "Solo", "Today's puzzle");
  await expect(page.locator(".task")).toContainText("Solved in 1 guess");
  await record(page, /Puzzles solved: 1\..*puzzle solved: 1\./);

  await at(page, "2027-02-01T12:00");
  await press(page, "Another puzzle", "Yesterday's puzzle", "Share");
  await expect(page.getByLabel("Link")).toHaveValue(/^Stop Thief 2027-01-31: ✓ solved in 1 guess/);
});
