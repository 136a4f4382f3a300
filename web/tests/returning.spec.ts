// Phones that are pocketed or offline, and what their owners are told when they come back.

import { expect, type Page } from "@playwright/test";
import { news } from "./detective";
import { banner, type Evening, endTurn, notices, rivals, setHidden, test } from "./evening";
import { lookAt } from "./sizes";
import { press } from "./table";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const recap = (page: Page) => page.locator(".note:not(.lesson)");

async function bobsSeat(evening: Evening, code: string) {
  return (await evening.api(`tables/${code}`)).table.seats[1];
}

test("a pocketed phone that regains its network leaves the bot playing", async ({ evening }) => {
  const { ann, bob, code } = await rivals(evening);
  await setHidden(bob, true);
  await expect(banner(ann)).toContainText("Bob is away", { timeout: 30_000 });
  await bob.context().setOffline(true);
  await evening.api(`tables/${code}/seats/1/bot`, {});
  await endTurn(ann);
  await expect(notices(bob)).toContainText("offline");
  await bob.context().setOffline(false);
  await expect(notices(bob)).toContainText("A bot is playing for you");
  await endTurn(ann);
  await expect(news(ann)).toContainText("Your turn: ");
  expect(await bobsSeat(evening, code)).toMatchObject({ has_stand_in: true, is_away: true });

  await setHidden(bob, false);
  await expect(recap(bob)).toContainText("Meanwhile: A bot played 2 turns in your seat.");
  expect(await bobsSeat(evening, code)).toMatchObject({ has_stand_in: false, is_away: false });
  expect(await lookAt(bob, "back meanwhile", [[320, 568]])).toEqual([]);
});

test("I am back tells what the bot did while the screen was on", async ({ evening }) => {
  const { ann, bob, code } = await rivals(evening);
  await evening.api(`tables/${code}/seats/1/bot`, {});
  await endTurn(ann);
  await expect(news(ann)).toContainText("Your turn: ");
  await press(bob, "I am back");
  await expect(recap(bob)).toContainText("A bot played 1 turn in your seat.");
});

for (const how of ["reloaded", "unlocked"])
  test(`a phone that is ${how} in the next game says who won the last`, async ({ evening }) => {
    const { link, code } = await evening.open({ players: "Ann,Bob", town: "7-small", seed: 3 });
    const [ann, bob] = [await evening.seat(link, "Ann"), await evening.seat(link, "Bob")];
    evening.fate = (device, _, path) =>
      device === "Bob" && path.includes("/api/") ? "hang" : undefined;
    await setHidden(bob, true);
    await setHidden(ann, true);
    await evening.letBotWin(code, ann);
    await setHidden(ann, false);
    await ann.getByRole("dialog").getByRole("button", { name: "Another game" }).click();
    await expect(ann.getByRole("dialog")).toHaveCount(0);
    evening.fate = () => undefined;
    await (how === "reloaded" ? bob.reload() : setHidden(bob, false));
    await expect(recap(bob)).toContainText(/A bot played .* won, .*Game 2 has begun/);
  });

test("a tab that has been hidden for ten minutes asks seldom, and catches up when shown", async ({
  evening,
}) => {
  const { ann, bob } = await rivals(evening);
  await bob.clock.install();
  await setHidden(bob, true);
  await bob.clock.fastForward("10:00");
  const requests: string[] = [];
  bob.on("request", (request) => requests.push(request.url()));
  for (let seconds = 0; seconds < 600; seconds += 4) await bob.clock.runFor(4000);
  expect(requests.length).toBeGreaterThan(2);
  expect(requests.length, "60 an hour").toBeLessThanOrEqual(10);
  expect(requests.filter((url) => !url.includes("hidden=1"))).toEqual([]);
  await endTurn(ann);
  await setHidden(bob, false);
  await expect(news(bob)).toContainText("Your turn: ", { timeout: 5000 });
  await expect(recap(bob)).toContainText("Meanwhile: The thief gave");
});

test("a phone that is offline says so, and does not blame the host", async ({ evening }) => {
  const { ann } = await rivals(evening);
  await ann.context().setOffline(true);
  await expect(notices(ann)).toContainText("This device is offline. Your seat is kept.");
  await press(ann, "End turn");
  await expect(news(ann)).toHaveText("This device is offline.");
  await ann.context().setOffline(false);
  await expect(notices(ann)).toBeEmpty();
  await expect(news(ann)).toContainText("Your turn: ");
});
