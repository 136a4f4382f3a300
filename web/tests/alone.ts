// Plays lessons and cases as a person would, with the program's solution to go by.

import { type ElementHandle, expect, type Page } from "@playwright/test";
import { action, news, skip } from "./detective";
import { key, press, program } from "./table";

export const dialog = (page: Page) => page.getByRole("dialog");
export const inDialog = (page: Page, name: string) =>
  dialog(page).getByRole("button", { name, exact: true });

/** The commands with which the program earns three stars. */
export function solution(...args: string[]): string[] {
  return program(["solo", ...args], "solve\n").find(({ event }) => event === "solve").commands;
}

/** Skips ahead until the player is to act, or the result shows. */
export async function settle(page: Page) {
  await expect(async () => {
    if (await action(page, /^Go on/).count()) await action(page, /^Go on/).click();
    else if (await action(page, /^Skip ahead/).count()) await skip(page);
    // A card that ends beside a suspect leaves its square picked.
    else if (await key(page, "Cancel").count()) await press(page, "Cancel");
    const isIdle = page.locator('.tool[aria-disabled="false"]', { hasText: "Notebook" });
    expect(await isIdle.or(page.locator(".result")).count()).toBeGreaterThan(0);
  }).toPass({ intervals: [30] });
}

/** Picks a space by its number, or a square such as `2.15` by tapping it. */
async function pick(page: Page, place: string) {
  if (!place.includes(".")) return page.keyboard.type(place);
  const [row = 0, column = 0] = place.split(".").map(Number);
  const find = (image: SVGImageElement, cell: { x: number; y: number }) => {
    const middle = new DOMPoint(cell.x * 30 + 15, cell.y * 30 + 15);
    const { x, y } = middle.matrixTransform(image.getScreenCTM() ?? undefined);
    return { x, y, isInSight: Boolean(document.elementFromPoint(x, y)?.closest(".board > svg")) };
  };
  const locate = () => page.locator(".board image").evaluate(find, { x: column, y: row });
  if (!(await locate()).isInSight) await page.getByLabel("Whole board").click();
  const { x, y } = await locate();
  await page.touchscreen.tap(x, y);
}

/** Presses one of the dock's offers, and waits for what follows from it. */
export async function take(page: Page, name: RegExp) {
  let button: ElementHandle | null | undefined;
  // A button that is replaced before the click must be found again.
  await expect(async () => {
    button = await action(page, name).first().elementHandle();
    await button?.click();
  }).toPass({ timeout: 30_000 });
  await button?.waitForElementState("hidden");
}

/** Names the thief's space, in a lesson without a pawn. */
export async function answer(page: Page, space: number | string) {
  await page.keyboard.type(String(space));
  await take(page, new RegExp(`^He is on ${space}`));
  await settle(page);
}

/** Makes the moves of typed commands such as `run 2.15`, `regroup end` and `cab arrest 253`. */
export async function play(page: Page, commands: string[]) {
  for (const command of commands) {
    await settle(page);
    const [card = "", target = "", space = ""] = command.split(" ");
    if (card === "arrest") await answer(page, target);
    else if (card === "end") {
      // The square is picked again a moment after the walk, and its offers then replace the tools.
      await expect(async () => {
        if (await action(page, /^End the turn/).count()) return;
        await page.getByRole("button", { name: "End turn", exact: true }).click({ timeout: 1000 });
      }).toPass({ timeout: 30_000 });
      await take(page, /^End the turn/);
    } else if (target === "arrest") {
      await pick(page, space);
      await expect(news(page)).toContainText(`${space}, `);
      if (!(await action(page, /^Arrest/).count())) await take(page, new RegExp(`^${card}`, "i"));
      await take(page, /^(Arrest|He is on)/);
    } else {
      if (target === "end")
        await page.getByRole("button", { name: "End turn", exact: true }).click();
      else await pick(page, target);
      await take(page, new RegExp(`^${card}`, "i"));
    }
  }
  await settle(page);
}
