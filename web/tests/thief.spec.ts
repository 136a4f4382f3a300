// The thief's seat, in the scanner and in the game.

import { expect, type Page } from "@playwright/test";
import { action, news, nextTurn, playOut, takeWay, tapOn } from "./detective";
import { lookAt } from "./sizes";
import { arrest, passesAxe, press, program, saved, shows, test, unfold } from "./table";

test.use({ reducedMotion: "reduce" });

const SECRET = /You are on|ring (thief|way)|suspect[s]?,/;

async function choose(page: Page, space: number) {
  await takeWay(page, action(page, new RegExp(`^(Rob|Move to) ${space} `)));
}

test("with the box, the phone goes to the thief and back", async ({ page, host }) => {
  await page.goto(host.url);
  await page.getByRole("button", { name: /^Wanted/ }).click();
  await unfold(page);
  await page.getByLabel("Who moves the thief").selectOption("person");
  await page.getByLabel("The thief's name").fill("Ann");
  await page.getByLabel("staying put").fill("0");
  await page.getByLabel("escaping").fill("100");
  await press(page, "Start", "Clue");
  await expect(news(page)).toContainText("Pass the phone to Ann");
  await action(page, /^I am Ann/).click();
  await passesAxe(page);
  await tapOn(page, page.locator('.ring.way[data-space="376"] circle').first());
  await expect(page.locator(".ways .action")).toHaveCount(1);
  await choose(page, 376);
  await shows(page, "3Cr");
  await expect(page.locator(".score")).toHaveText(
    /14 crimes, and has 1\..* 3 captures, and have 0/,
  );

  await press(page, "Undo");
  await expect(page.getByRole("dialog")).toContainText("takes back the thief's choice");
  await press(page, "No");
  await arrest(page, 376);
  await page.reload();
  await expect(action(page, /^I am Ann/)).toBeVisible();
  expect(await page.content()).not.toMatch(SECRET);
  await action(page, /^I am Ann/).click();
  // One handover covers the whole escape.
  const count = Number(
    (
      await news(page)
        .getByText(/escaping/)
        .textContent()
    )?.match(/\d/)?.[0],
  );
  for (let left = count; left > 0; left--) {
    await expect(news(page)).toContainText(`escaping, with ${left} move`);
    await takeWay(page);
  }
  await expect(page.locator(".recent li")).toHaveCount(count + 1);
  expect(await page.content()).not.toMatch(SECRET);
  await press(page, "Menu");
  expect(program(["--save", await saved(page)], "history")[0].clues).toHaveLength(count + 1);
});

test("the scanner's bot answers at once", async ({ page, host }) => {
  await page.goto(`${host.url}?thief=hard&seed=7`);
  for (const { display } of program(["--thief", "hard", "--seed", "7"], "clue\nclue\nclue")) {
    await press(page, "Clue");
    await shows(page, display);
  }
});

test("a heist has no ceremony, and ends with its story", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&thief=You&seed=2&coop=hard&escape=0`);
  const verdict = await playOut(page, () => Promise.reject(new Error("nobody is to be asked")));
  expect(verdict).toMatch(/won/);
  await expect(page.getByRole("dialog")).toContainText(/Thief 1: \d{3} /);
});

test("a detective at the same phone never sees the thief", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&thief=Ann&players=Bob&seed=2&coop=hard&escape=0&assist`);
  let checks = 0;
  await playOut(page, async () => {
    checks++;
    expect(await page.content()).not.toMatch(SECRET);
  });
  expect(checks).toBeGreaterThan(6);
});

test("a phone that is put away hides him", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&thief=Ann&players=Bob&seed=2`);
  await action(page, /^I am Ann/).click();
  await choose(page, 123);
  await expect(news(page)).toContainText("You are on 123");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(action(page, /^I am Ann/)).toBeVisible();
  expect(await page.content()).not.toMatch(SECRET);
});

test("a team hunts the hard bot to the end", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&thief=hard&players=Ann&seed=2&coop=hard&escape=0&assist`);
  expect(await playOut(page, async () => expect(await page.content()).not.toMatch(SECRET))).toMatch(
    /won/,
  );
});

test("she is told to keep the phone or to pass it, and no secret comes back by itself", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?mode=play&thief=Ann&players=Bob,Cy&seed=11`);
  await action(page, /^I am Ann/).click();
  await choose(page, 123);
  await expect(news(page)).toContainText("Keep the phone: you move again. You are on 123");
  await takeWay(page);
  await expect(news(page)).toContainText(/Pass the phone to (Bob|Cy)/);
  await page.waitForTimeout(3000);
  expect(await page.content()).not.toMatch(SECRET);
});

test("no stray tap or resting thumb uncovers the thief", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&thief=Ann&players=Bob,Cy&seed=11&stay=0`);
  const uncover = action(page, /^I am Ann/);
  await uncover.click({ trial: true });
  const { x = 0, y = 0, width = 0, height = 0 } = (await uncover.boundingBox()) ?? {};
  const point = { x: x + width / 2, y: y + height / 2 };
  await uncover.click({ delay: 1300 });
  expect(await page.content()).not.toMatch(SECRET);
  await uncover.click();
  await choose(page, 123);
  await choose(page, 113);
  await nextTurn(page);
  await press(page, "End turn");
  await action(page, /^End the turn/).click();
  for (let taps = 0; taps < 12; taps++) {
    await page.touchscreen.tap(point.x, point.y);
    await page.waitForTimeout(150);
    expect(await page.content()).not.toMatch(SECRET);
  }
  await uncover.click();
  await expect(news(page)).toContainText("You are on 113");
});

test("a team shares its cards, and the page has none until they are uncovered", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?mode=play&thief=Ann&players=Bob,Cy&seed=11&stay=0`);
  await action(page, /^I am Ann/).click();
  await choose(page, 123);
  await choose(page, 113);
  await nextTurn(page);
  expect(await page.content()).not.toContain(" holds: ");
  await press(page, "Cards", "Yes");
  await expect(page.locator(".card")).toHaveCount(3);
  await expect(page.getByRole("dialog")).toContainText(/(Bob|Cy) holds: /);
});

test("the table never sees where the thief's own view was", async ({ page, host }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const firstViews = [];
  for (const [seed, crime] of [
    [11, 425],
    [12, 467],
  ] as const) {
    await page.goto(`${host.url}?mode=play&thief=Ann&players=Bob&seed=${seed}&stay=0`);
    await action(page, /^I am Ann/).click();
    await choose(page, crime);
    await expect(news(page)).toContainText(`You are on ${crime}`);
    await page.waitForTimeout(500);
    const view = page.evaluate(async () => {
      while (document.querySelector(".ways-on")) await new Promise(requestAnimationFrame);
      return document.querySelector(".board > svg > g")?.getAttribute("transform");
    });
    await press(page, "Hide");
    firstViews.push(await view);
  }
  expect(firstViews[0]).toEqual(firstViews[1]);
});

test("a long press on a secret's button says why nothing happened", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&thief=Ann&players=Bob,Cy&seed=11&stay=0`);
  await action(page, /^I am Ann/).click({ delay: 1300 });
  await expect(action(page, /^I am Ann/)).toContainText("A long press does nothing");
  await action(page, /^I am Ann/).click();
  await expect(page.locator(".ways")).toBeVisible();
});

test("a hand-over is not squeezed, goes at a touch, and covers no news", async ({ page, host }) => {
  await page.setViewportSize({ width: 412, height: 915 });
  await page.goto(`${host.url}?mode=play&thief=Tom&players=Ann,Bob&seed=11&stay=0&wanted=lou`);
  await action(page, /^I am Tom/).waitFor();
  await expect(page.locator(".floating")).toBeEmpty();
  expect(await lookAt(page, "hand-over", [[412, 915]])).toEqual([]);
  await action(page, /^I am Tom/).click();
  await choose(page, 123);
  await expect(news(page)).toContainText("You are on 123");
  expect(await lookAt(page, "tall thief", [[412, 915]])).toEqual([]);
  await takeWay(page);
  await nextTurn(page);
  const handOver = news(page).getByText(/^Pass the phone to/);
  expect(await handOver.evaluate((it) => it.getClientRects().length)).toBeLessThan(3);
  await page.locator(".board > svg").click({ position: { x: 200, y: 300 }, button: "middle" });
  await expect(handOver).toHaveCount(0);
});

test("the thief's buttons leave the smallest phone its board", async ({ page, host }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await page.goto(`${host.url}?mode=play&rules=modern&thief=You&seed=2`);
  await takeWay(page);
  await expect(news(page)).toContainText("You are on 123");
  const board = await page.locator(".board > svg").boundingBox();
  const panel = await page.locator(".panel").boundingBox();
  expect((panel?.y ?? 0) - (board?.y ?? Infinity)).toBeGreaterThanOrEqual(220);
});
