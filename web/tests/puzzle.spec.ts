import { expect, type Page } from "@playwright/test";
import { action, news, tapOn } from "./detective";
import { passesAxe, press, program, shows, test, typeOnBoard } from "./table";

// Late in the evening there, it is already the next day in Greenwich.
test.use({ reducedMotion: "reduce", timezoneId: "America/Chicago" });

const solved = (seed: string, clues: string) =>
  program(["puzzle", "--seed", seed, "--clues", clues], "solve");
const showsClues = (page: Page, clues: string[]) =>
  expect(page.locator(".clues button")).toHaveText(
    clues.map((clue, index) => `${index + 1}${clue}`),
  );

test("the puzzle of the day is the date's, and is solved on the board", async ({ page, host }) => {
  await page.clock.setFixedTime(new Date("2027-01-31T23:30-06:00"));
  await page.goto(host.url);
  await shows(page, "On");
  await press(page, "Solo", "Today's puzzle");
  const [{ clues }, { space, steps }] = solved("20270131", "7");
  await showsClues(page, clues);
  await passesAxe(page);

  await page.getByRole("button", { name: /^Clue 7/ }).click();
  await typeOnBoard(page, "148");
  await press(page, "Guess 148");
  await expect(news(page)).toContainText("Wrong");
  await typeOnBoard(page, String(space));
  await action(page, /^Mark /).click();
  await expect(page.locator(".ring.mark")).toHaveCount(1);
  await page.reload();
  await expect(page.locator(".ring.miss")).toHaveAttribute("data-space", "148");
  await page.getByRole("button", { name: /^Clue 7/ }).click();
  await tapOn(page, page.locator(".ring.mark circle").first());
  await press(page, `Guess ${space}`);
  await expect(news(page)).toContainText(`Caught on ${space}`);

  for (const { spaces } of steps) {
    await action(page, /^(First|Next) clue/).click();
    const ringed = () =>
      page
        .locator(".ring.possible")
        .evaluateAll((all) => all.map((ring) => Number(ring.dataset.space)));
    await expect.poll(ringed).toEqual(spaces);
  }
  await passesAxe(page);
});

test("a link shares a puzzle of any length, and not its answer", async ({
  page,
  host,
  browser,
}) => {
  await page.goto(`${host.url}?mode=puzzle`);
  await press(page, "Another puzzle");
  await page.getByRole("slider").fill("12");
  await passesAxe(page);
  await press(page, "New puzzle");
  await expect(page.locator(".clues button")).toHaveCount(12);
  await press(page, "Show the answer", "Yes");
  await expect(page.locator(".ring.possible").first()).toBeAttached();
  await press(page, "Share");
  await passesAxe(page);
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const [, seed = ""] = link.match(/\?mode=puzzle&seed=(\d+)&clues=12$/) ?? [];

  const friend = await browser.newPage();
  await friend.goto(link);
  await showsClues(friend, solved(seed, "12")[0].clues);
  await expect(friend.locator(".ring")).toHaveCount(0);
  await friend.close();
});
