// No pawn, mark or chance covers a number or another chance.

import { expect, type Page } from "@playwright/test";
import { action, news, nextTurn, takeTurn } from "./detective";
import { boardFaults, lookAt } from "./sizes";
import { press, test } from "./table";

test.use({ reducedMotion: "reduce" });

const SQUARE_OF_709 = "35.18";
const TURNS_TO_SURROUND_709 = 14;
const PHONES = [
  [320, 568],
  [390, 844],
] as const;

async function mark(page: Page, space: string) {
  await page.keyboard.type(space);
  await expect(news(page)).toContainText(`${space}, `);
  await press(page, "Mark");
  await expect(page.locator(`.ring.mark[data-space="${space}"]`)).toBeAttached();
  await press(page, "Cancel");
}

test("a number and its 100% stay clear with a pawn on it, three beside it and a mark", async ({
  page,
  host,
}) => {
  // This thief robs 709, the only crime space in the streets, and stays there.
  await page.goto(`${host.url}?mode=play&players=Ann,Bob,Cy,Di&coop=easy&seed=12&stay=99&assist`);
  await nextTurn(page);
  expect(await lookAt(page, "four pawns at the start", PHONES)).toEqual([]);
  for (let turn = 0; turn < TURNS_TO_SURROUND_709; turn++) {
    await page.keyboard.type("709");
    await expect(news(page)).toContainText("709, ");
    if (!(await action(page, /^Walk/).count())) await press(page, "Cancel", "End turn");
    await action(page, /^(Walk|End the turn)/)
      .first()
      .click();
    await nextTurn(page);
    expect(await boardFaults(page)).toEqual([]);
  }
  await expect(page.locator(`.pawn[data-square="${SQUARE_OF_709}"]`)).toHaveCount(1);
  await mark(page, "709");
  await expect(page.locator(".chances")).toHaveText("100%");
  expect(await lookAt(page, "four pawns round one space", PHONES)).toEqual([]);
});

for (const [name, town] of [
  ["the board of 1979", ""],
  ["a new town", "&town=7-small"],
]) {
  test(`on ${name}, every turn leaves the numbers and chances clear`, async ({ page, host }) => {
    await page.goto(`${host.url}?mode=play&players=Ann,hard,hard,medium&seed=7&assist${town}`);
    for (let turn = 0; turn < 6 && (await nextTurn(page)); turn++) {
      await expect(page.locator(".chances rect").first()).toBeAttached();
      expect(await lookAt(page, `${name} turn ${turn}`, PHONES)).toEqual([]);
      await takeTurn(page);
    }
  });
}
