// Thieves with tricks, and their posters.

import { expect } from "@playwright/test";
import { action, news, nextTurn } from "./detective";
import {
  arrest,
  clues,
  key,
  passesAxe,
  press,
  program,
  shows,
  test,
  typeOnBoard,
  unfold,
} from "./table";

test.use({ reducedMotion: "reduce" });

test("a chosen thief's poster is turned up, kept in sight and stamped", async ({ page, host }) => {
  await page.goto(host.url);
  await page.getByRole("button", { name: /^Wanted: the classic thief/ }).click();
  await page.getByLabel("Midnight Moss").check();
  await unfold(page);
  await page.getByLabel("Seed").fill("7");
  await page.getByLabel("escaping").fill("0");
  await passesAxe(page);
  await press(page, "Start");
  const [first, second] = program(["--seed", "7", "--wanted", "moss", "--reveal"], "clue 2");
  await clues(page, first.display);
  await expect(page.locator(".wanted")).toContainText("Every other move of his is silent");
  await passesAxe(page);
  await clues(page, "3-- Not a sound");
  await expect(page.locator(".wanted")).toHaveCount(0);
  await page.getByRole("button", { name: /^Poster: Midnight Moss/ }).click();
  await page.getByText("An example").click();
  await expect(page.getByRole("dialog")).toContainText("he crept to");
  await passesAxe(page);
  await press(page, "Close");
  await arrest(page, second.space);
  await shows(page, "Got");
  await expect(page.locator(".stamp")).toBeVisible();
  await press(page, "Map", "Last thief's route", "Yes");
  await expect(page.locator(".trail .trick")).toHaveCount(1);
  await expect(page.locator(".caption")).toContainText(`at clue 2, he crept to ${second.space}`);
});

test("a game against the gang shows the poster, and a number shows the trick's moves", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?mode=play&seed=7&players=Ann,Bob&wanted=dunn`);
  await nextTurn(page);
  await expect(page.locator(".floating .wanted")).toContainText("Drainpipe Dunn");
  await passesAxe(page);
  await typeOnBoard(page, "148");
  await expect(news(page)).toContainText(
    "By the trick, one clue can also take Drainpipe Dunn to 128",
  );
  await expect(page.locator(".wanted")).toHaveCount(0);
  await expect(page.locator(".status")).toContainText("may climb");
});

test("beside the puzzle of the day is one with that day's thief", async ({ page, host }) => {
  await page.clock.setFixedTime(new Date("2027-01-31T12:00"));
  await page.goto(`${host.url}?mode=puzzle`);
  await action(page, /^With a trick/).click();
  await expect(page.getByRole("button", { name: /^Poster: / })).toBeVisible();
  // Its seed is the date and three more digits.
  await press(page, "Menu");
  const menu = await page.getByRole("dialog").innerText();
  const [, seed = "none"] = /Seed (20270131\d{3})\./.exec(menu) ?? [];
  await press(page, "Close");
  const [{ clues: expected }] = program(["puzzle", "--seed", seed, "--wanted", "gang"]);
  await expect(page.locator(".clues button")).toHaveText(
    expected.map((clue: string, index: number) => `${index + 1}${clue}`),
  );
  await expect(page.getByRole("heading", { name: /Puzzle of the day/ })).toBeVisible();
  await expect(key(page, "Show the answer")).toBeInViewport();
});

test("a game without tricks has a plain poster, and never mentions tricks", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?mode=play&seed=5&players=Ann,Bob`);
  await nextTurn(page);
  await key(page, "Wanted $800").click();
  await expect(page.locator(".wanted")).toHaveText("Wanted$800 reward");
  await passesAxe(page);
  await press(page, "Close", "Log");
  await expect(page.locator(".log")).toContainText("A new thief is wanted, for $800.");
  await expect(page.locator("body")).not.toContainText(/Latchkey|trick/i);
});
