// The page inside the program is a kept copy, and may be older than the program. It must still play.
// That copy may lack anything recent, so this uses only accessible names that do not change.

import { expect, type Page } from "@playwright/test";
import { test } from "./evening";

const ADVICE =
  "The page that is kept in page/ cannot play a hosted game with this program. " +
  "Run scripts/refresh-page, and commit what it changes.";
const GAME_TIMEOUT_MS = 180_000;

test.use({
  usesKeptPage: true,
  contextOptions: { reducedMotion: "reduce" },
  actionTimeout: 15_000,
});
test.describe.configure({ timeout: GAME_TIMEOUT_MS + 60_000 });

const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });
const news = (page: Page) => page.getByRole("status", { name: "News" });

/** Takes the hint, if it is this phone's turn, and otherwise skips ahead. */
async function playHint(page: Page) {
  const words = (await news(page).textContent()) ?? "";
  if (!words.startsWith("Your turn")) {
    // The button may go at any moment, and an ordinary click would wait for it to return.
    await button(page, /^(Skip ahead|Go on)/).evaluateAll((found: HTMLElement[]) =>
      found[0]?.click(),
    );
    return;
  }
  await button(page, "Hint").click();
  await button(page, /^(Arrest|Walk|Ride|Play|End the turn|Stay)\b./)
    .first()
    .click();
  await expect(news(page)).not.toContainText("Sending");
}

test("the page inside the program plays a whole hosted game", async ({ evening }) => {
  const flags = { players: "Ann,Bob", town: "7-small", assist: true, escape: 0, seed: 3 };
  const { link, code } = await evening.open(flags);
  try {
    const phones = [await evening.device("Ann"), await evening.device("Bob")] as const;
    for (const [seat, page] of phones.entries()) {
      await page.goto(link);
      await button(page, seat === 0 ? "I am Ann" : "I am Bob").click();
    }
    const deadline = Date.now() + GAME_TIMEOUT_MS;
    for (const waiting of phones)
      while (!(await button(waiting, "Another game").count())) {
        expect(Date.now(), "the game has not ended").toBeLessThan(deadline);
        for (const page of phones) await playHint(page);
        await waiting.waitForTimeout(50);
      }
    for (const page of phones) await expect(news(page)).toContainText(" won");
    expect((await evening.api(`tables/${code}`)).table.is_over).toBe(true);
  } catch (error) {
    throw new Error(ADVICE, { cause: error });
  }
});
