// Plays the full game as a person would: by looking at the board, and tapping it.

import { expect, type Locator, type Page } from "@playwright/test";
import { press } from "./table";

export const news = (page: Page) => page.getByRole("status", { name: "News" });
export const action = (page: Page, name: RegExp) =>
  page.locator(".actions").getByRole("button", { name });

/** The Playback button of the summary that opens when a game ends. */
export const summaryPlayback = (page: Page) =>
  page.getByRole("dialog").getByRole("button", { name: "Playback" });

/** Presses Escape to skip ahead. If the summary opens at that moment, the press does not close it. */
export async function skip(page: Page) {
  await page.evaluate(() => {
    const spare = (press: Event) =>
      document.querySelector("dialog[open]") && press.preventDefault();
    addEventListener("keydown", spare, { once: true, capture: true });
  });
  await page.keyboard.press("Escape");
}

/** Skips ahead until a person is to act. Gives who that is, or nothing once the game is over. */
export async function nextTurn(page: Page, onCapture = async () => {}) {
  for (;;) {
    const words = (await news(page).textContent()) ?? "";
    const [, name] = words.match(/^(.+?)(?:'s|r) turn: /) ?? [];
    if (name) return name;
    if (await action(page, /^Another game/).count()) return undefined;
    if (await action(page, /^Go on/).count()) {
      await onCapture();
      await action(page, /^Go on/).click();
    }
    await skip(page);
    await page.waitForTimeout(20);
  }
}

/** Taps the middle of something that is drawn on the board. */
export async function tapOn(page: Page, drawn: Locator) {
  const point = () =>
    drawn.evaluate((part) => {
      const { x, y, width, height } = part.getBoundingClientRect();
      const [left, top] = [x + width / 2, y + height / 2];
      return {
        left,
        top,
        free: Boolean(document.elementFromPoint(left, top)?.closest(".board > svg")),
      };
    });
  // The view glides to a new turn, and to the whole board.
  const atRest = async () => {
    for (let last = await point(); ; ) {
      await page.evaluate(
        () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
      );
      const now = await point();
      if (now.left === last.left && now.top === last.top) return now;
      last = now;
    }
  };
  if (!(await atRest()).free) await press(page, "Whole board");
  const { left, top, free } = await atRest();
  expect(free, "the whole board leaves nothing out of sight").toBe(true);
  await page.touchscreen.tap(left, top);
}

/** Taps a square by its row and column, counted from 0. */
export async function tapCell(page: Page, row: number, column: number) {
  const { x, y } = await page
    .locator(".board image")
    .evaluate(
      (image: SVGImageElement, cell) =>
        new DOMPoint(cell.x * 30 + 15, cell.y * 30 + 15)
          .matrixTransform(image.getScreenCTM() ?? undefined)
          .toJSON(),
      { x: column, y: row },
    );
  await page.touchscreen.tap(x, y);
}

/** Makes one of the thief's moves. A move that forces his next ones takes a second press. */
export async function takeWay(page: Page, way = page.locator(".ways .action").first()) {
  const isConfirming = () => news(page).getByText("Tap the button to go to").count();
  const button = await way.elementHandle();
  const wasConfirming = await isConfirming();
  await button?.click();
  if (!wasConfirming && (await isConfirming())) await button?.click();
  return button;
}

/** Two taps: the likeliest space, and then its arrest or the way to it. It needs the chances. */
export async function takeTurn(page: Page) {
  const likeliest = page.locator(".heat > g").first();
  const space = await likeliest.getAttribute("data-space");
  const [chance = ""] = await page.locator(`.chances [data-space="${space}"]`).allTextContents();
  const sure = Number.parseFloat(chance) >= 33;
  await tapOn(page, likeliest.locator("circle"));
  await expect(news(page)).toHaveText(new RegExp(`^${space}, `));
  for (const name of [...(sure ? [/^Arrest/] : []), /^Ride/, /^Walk to/]) {
    if (await action(page, name).count()) return action(page, name).first().click();
  }
  await press(page, "Cancel", "End turn");
  await action(page, /^End the turn/).click();
}

/** Plays to the end, and gives the verdict. */
export async function finish(page: Page, atEachTurn = async (_name: string) => {}) {
  let captures = 0;
  const looked = async () => {
    await expect(page.locator(".trail .last")).toBeInViewport();
    captures++;
  };
  for (let name = await nextTurn(page, looked); name; name = await nextTurn(page, looked)) {
    await atEachTurn(name);
    await takeTurn(page);
  }
  await expect(summaryPlayback(page)).toBeVisible();
  return { captures, verdict: (await page.getByRole("dialog").getAttribute("aria-label")) ?? "" };
}

/** Every square, purse and clue that is shown. */
export async function position(page: Page) {
  const pawns = await page
    .locator(".pawn")
    .evaluateAll((all) => all.map((pawn) => pawn.getAttribute("data-square")));
  return {
    pawns,
    status: await page.locator(".status").textContent(),
    news: await news(page).textContent(),
  };
}

/** Makes the thief's first choice each time, and plays any detective's turn. Gives the verdict. */
export async function playOut(page: Page, atHandover = async () => {}) {
  for (;;) {
    const words = (await news(page).textContent()) ?? "";
    if (await summaryPlayback(page).count()) break;
    if (await action(page, /^I am /).count()) {
      await atHandover();
      await action(page, /^I am /).click();
      await expect(page.locator(".ways")).toBeVisible();
    } else if (await page.locator(".ways").count()) {
      const robs = page.locator(".ways .action", { hasText: /^Rob/ });
      const way = await takeWay(page, robs.or(page.locator(".ways .action")).first());
      await way?.waitForElementState("hidden");
    } else if (/ turn: /.test(words)) {
      await atHandover();
      await takeTurn(page);
    } else if (await action(page, /^Go on/).count()) await action(page, /^Go on/).click();
    else await skip(page);
    await page.waitForTimeout(20);
  }
  return page.getByRole("dialog").getAttribute("aria-label");
}
