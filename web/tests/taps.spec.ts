// No stray tap changes a game.

import { expect, type Page } from "@playwright/test";
import { action, news, nextTurn, position } from "./detective";
import { clues, display, key, press, shows, test } from "./table";

async function middleOf(page: Page, name: string) {
  const { x = 0, y = 0, width = 0, height = 0 } = (await key(page, name).boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

/** Says which button a tap at a point would press, at the moment that `selector` stops matching. */
function pressedAfter(page: Page, selector: string, point: { x: number; y: number }) {
  return page.evaluate(
    async ([gone, { x, y }]) => {
      while (document.querySelector(gone)) await new Promise((next) => setTimeout(next, 5));
      return document.elementFromPoint(x, y)?.closest("button")?.textContent ?? null;
    },
    [selector, point] as const,
  );
}

test("a tap that comes just after the countdown or the sirens presses nothing", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?seed=7&escape=0`);
  await clues(page, "3Cr");
  const clue = await middleOf(page, "Clue");
  await press(page, "Arrest", "3", "7", "6");
  expect(await pressedAfter(page, ".confirm", await middleOf(page, "Delete"))).toBeNull();
  await shows(page, "376 Sirens");
  expect(await pressedAfter(page, ".skip", clue)).toBeNull();
  await shows(page, "Got Caught on 376");
  await clues(page, "1Cr");
});

test("a double tap counts once on Clue, Undo and Start", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr", "3dr");
  for (const [name, after] of [
    ["Clue", "7St"],
    ["Undo", "3dr"],
  ] as const) {
    await key(page, name).dblclick({ delay: 50 });
    await page.waitForTimeout(500);
    await shows(page, after);
  }
  await press(page, "Menu", "New game");
  await key(page, "Start").dblclick({ delay: 20 });
  await shows(page, "On");
  await press(page, "Menu", "Earlier games");
  await expect(page.locator(".choices li")).toHaveCount(2);
});

test("undo asks before it takes back a tip, and the log keeps that", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&seed=23&players=Ann,easy`);
  await nextTurn(page);
  await press(page, "Cards");
  await page.locator(".card").first().click();
  await action(page, /^Play the card/).click();
  await expect(news(page)).toContainText("thief is on 444 now");
  await expect(page.locator(".ring.tip")).toBeInViewport({ ratio: 0.9 });
  await press(page, "Undo");
  await expect(page.getByRole("dialog")).toContainText(/Ann played.*Nobody can forget a tip/);
  await press(page, "No");
  await expect(page.locator(".ring.tip")).toHaveCount(1);
  await press(page, "Undo", "Yes");
  await expect(page.getByText(/was taken back/).first()).toBeVisible();
  await expect(page.locator(".ring.tip")).toHaveCount(0);
  await page.reload();
  await nextTurn(page);
  await press(page, "Log");
  await expect(page.locator(".log li").first()).toContainText(/taken back.*Ann played/);
});

test("a tap may slide a little, and a drag picks nothing", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&seed=7&players=Ann,Bob`);
  await nextTurn(page);
  const devtools = await page.context().newCDPSession(page);
  const slide = async (...offsets: number[]) => {
    for (const [index, offset] of [0, ...offsets].entries()) {
      await devtools.send("Input.dispatchTouchEvent", {
        type: index === 0 ? "touchStart" : "touchMove",
        touchPoints: [{ x: 180 + offset, y: 330 }],
      });
    }
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.waitForTimeout(300);
  };
  const before = await position(page);
  await slide(30, 60, 30, 0);
  expect(await position(page)).toEqual(before);
  await slide(4, 9);
  await expect(page.locator(".cursor")).toBeAttached();
});

test("Back closes a sheet, and without one it leaves", async ({ page, host }) => {
  await page.goto(`${host.url}icon.svg`);
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await press(page, "Map", "Show chances");
  await expect(page.locator("dialog[open]")).toHaveCount(2);
  for (const left of [1, 0]) {
    await page.evaluate(() => history.back());
    await expect(page.locator("dialog[open]")).toHaveCount(left);
  }
  await expect(display(page)).toContainText("3Cr");
  await press(page, "Menu", "Close");
  await expect(page.locator("dialog")).toHaveCount(0);
  await page.evaluate(() => history.back());
  await expect(page).toHaveURL(/icon\.svg$/);
});

test("going back past several sheets closes them all", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await press(page, "Map", "Show chances");
  await expect(page.locator("dialog[open]")).toHaveCount(2);
  await page.evaluate(() => history.go(-2));
  await expect(page.locator("dialog")).toHaveCount(0);
  await shows(page, "3Cr");
});

test("a sheet that opens while Back is under way leaves none behind", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await press(page, "Map");
  // Back sets off from the map's entry, just before the question adds its own.
  await page.evaluate(() => {
    const push = history.pushState.bind(history);
    history.pushState = (state, title) => {
      history.pushState = push;
      history.back();
      push(state, title);
    };
  });
  await press(page, "Show chances");
  await expect(page.locator("dialog")).toHaveCount(0);
  await shows(page, "3Cr");
});
