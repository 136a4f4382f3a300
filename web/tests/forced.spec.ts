// The thief sees the moves that a choice forces on him, before he confirms it.

import { expect, type Page } from "@playwright/test";
import { action, news, takeWay } from "./detective";
import { test as hostedTest } from "./evening";
import { lookAt } from "./sizes";
import { key, passesAxe, press, test } from "./table";

test.use({ reducedMotion: "reduce" });

/** The thief has robbed 467, and the door 477 leads nowhere but to 487. */
async function considerAndConfirm(page: Page, screen: string) {
  await expect(news(page)).toContainText("You are on 467");
  await action(page, /^(Rob|Move to) 477 /).click();
  await expect(news(page)).toContainText("Then you must go on to 487");
  const named = (await news(page).locator("b").textContent())?.match(/\d{3}/g) ?? [];
  const rings = page.locator(".ring.forced");
  await expect(rings).toHaveCount(named.length);
  for (const [index, space] of named.entries()) {
    await expect(rings.nth(index)).toHaveAttribute("data-space", space);
    await expect(rings.nth(index)).toBeInViewport();
  }
  await expect(page.locator(".ways-on .ring.thief")).toHaveAttribute("data-space", "467");
  expect(await lookAt(page, screen)).toEqual([]);
  await passesAxe(page);

  await press(page, "All moves");
  await expect(rings).toHaveCount(0);
  await takeWay(page, action(page, /^(Rob|Move to) 477 /));
  await expect(key(page, "All moves")).toHaveCount(0);
}

test("in the full game", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&thief=You&seed=2&stay=0`);
  await takeWay(page, action(page, /^(Rob|Move to) 467 /));
  await considerAndConfirm(page, "forced game");
  await expect(page.locator(".ways-on .ring.thief")).toHaveAttribute("data-space", "477");
});

test("in the scanner", async ({ page, host }) => {
  await page.goto(`${host.url}?thief=Ann&seed=7&stay=0`);
  await press(page, "Clue");
  await action(page, /^I am Ann/).click();
  await takeWay(page, action(page, /^(Rob|Move to) 467 /));
  await press(page, "Clue");
  await action(page, /^I am Ann/).click();
  await considerAndConfirm(page, "forced scanner");
  await expect(key(page, "Clue")).toBeVisible();
});

hostedTest("at a hosted table", async ({ evening }) => {
  const { link } = await evening.open({ players: "Ann", thief: "Cy", stay: 0, seed: 3 });
  const [ann, cy] = [await evening.seat(link, "Ann"), await evening.seat(link, "Cy")];
  await takeWay(cy, action(cy, /^(Rob|Move to) 467 /));
  await considerAndConfirm(cy, "forced hosted");
  await expect(news(ann)).toContainText("Your turn");
  expect(evening.sent.get("Ann")?.join()).not.toContain("Then you must");
});
