// Finding a table, a seat, the invitation and the next game, and finding the way back.

import { expect } from "@playwright/test";
import { news } from "./detective";
import { banner, expectSeat, inTurnOrder, notices, rivals, test } from "./evening";
import { lookAt } from "./sizes";
import { key, passesAxe, press, shows } from "./table";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const SMALLEST = [[320, 568]] as const;

test("a link that a chat has mangled opens its table", async ({ evening }) => {
  const { code } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const dashed = code.toLowerCase().replace(/(....)(?=.)/g, "$1-");
  const page = await evening.device("Ann");
  for (const end of [
    `%23table=${code}`,
    `${dashed}.`,
    `#table=${dashed}).Come`,
    `#table%3D${code}%E2%80%A6`,
  ]) {
    await page.goto("about:blank");
    await page.goto(evening.url + end);
    await expect(key(page, "I am Ann"), end).toBeVisible();
  }
});

test("an empty or wrong code can be typed again", async ({ evening }) => {
  const { code, link } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const page = await evening.device("Ann");
  const field = page.getByLabel("Table code");
  await page.goto(`${evening.url}7KQ2-M9XW-4TBD`);
  await expect(page.locator(".problems")).toContainText("No table has this code");
  await expect(field).toHaveValue("7KQ2-M9XW-4TBD");
  expect(await lookAt(page, "wrong code")).toEqual([]);
  await passesAxe(page);

  for (const typed of [
    code.toLowerCase().replace(/(....)/g, "$1 - "),
    `Come: ${link}.`,
    `${evening.url}${code}/`,
  ]) {
    await page.goto("about:blank");
    await page.goto(`${evening.url}#table=`);
    await field.fill("wrong");
    await expect(page.locator(".problems")).toHaveCount(0);
    await field.press("Enter");
    await expect(page.locator(".problems")).toContainText("No table has this code");
    await field.fill(typed);
    await press(page, "Join");
    await expect(key(page, "I am Ann"), typed).toBeVisible();
    await expect(page).toHaveURL(link);
  }
});

test("the page leaves Authorization to a proxy's own password", async ({ evening }) => {
  const { link } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const ann = await evening.device("Ann");
  await ann.route("**/api/**", (route) =>
    route.continue({
      headers: { ...route.request().headers(), authorization: "Basic YW5uOnNlY3JldA==" },
    }),
  );
  await ann.goto(link);
  await press(ann, "I am Ann");
  await expectSeat(ann, "Ann");
});

test("a watcher can take a seat", async ({ evening }) => {
  const { link } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const page = await evening.device("Ann");
  await page.goto(link);
  await press(page, "Watch");
  await expect(key(page, "Take a seat")).toBeVisible();
  expect(await lookAt(page, "watcher", SMALLEST)).toEqual([]);
  await press(page, "Take a seat", "Watch", "Menu", "Seats and invitation");
  await page.getByRole("dialog").getByRole("button", { name: "Take a seat" }).click();
  await press(page, "I am Ann");
  await expectSeat(page, "Ann");
  await expect(key(page, "Take a seat")).toHaveCount(0);
});

test("whoever opened the table gets the QR code back after sitting down", async ({ evening }) => {
  const { link } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const ann = await evening.seat(`${link}&host=${evening.key}`, "Ann");
  const qrCode = ann.locator(".invite path[d]");
  expect(await lookAt(ann, "opener seated", SMALLEST)).toEqual([]);
  await press(ann, "Show the QR code");
  await expect(qrCode).toBeVisible();
  await press(ann, "Close");
  await expect(notices(ann)).toBeEmpty();
  await press(ann, "The table", "Invite players");
  await expect(qrCode).toBeVisible();
});

test("a game ends with the tally and the next thief, and two can ask for another", async ({
  evening,
}) => {
  const flags = { players: "Ann", thief: "Cy", town: "7-small", seed: 3 };
  const { link, code } = await evening.open(flags);
  const phones = [await evening.seat(link, "Ann"), await evening.seat(link, "Cy")] as const;
  await evening.letBotWin(code, phones[0]);
  const watcher = await evening.device("watcher");
  await watcher.goto(`${link}&view=game`);
  for (const page of phones) await page.reload();
  for (const page of [...phones, watcher])
    await expect(page.getByRole("dialog")).toContainText(
      "Wins: Ann 0, Cy 1. Ann plays the thief in the next game.",
    );
  await expect(key(watcher, "Another game")).toHaveCount(0);
  await expect(watcher.getByRole("dialog")).toContainText("Take a seat");
  expect(await lookAt(phones[0], "tally", SMALLEST)).toEqual([]);

  // Neither phone hears of the other's tap before its own.
  evening.delay = 1500;
  const sent = phones.map((page) =>
    page.waitForRequest((request) => request.postDataJSON()?.command === "new"),
  );
  await Promise.all(
    phones.map((page) =>
      page.getByRole("dialog").getByRole("button", { name: "Another game" }).click(),
    ),
  );
  for (const page of phones) await expect(page.getByRole("dialog")).toHaveCount(0);
  for (const request of sent) expect((await (await request).response())?.status()).toBe(200);
  expect((await evening.api(`tables/${code}`)).table.game).toBe(2);
  for (const page of phones) await expect(notices(page)).toBeEmpty();
});

test("New game invites the others to its table, and Back returns to the old one", async ({
  evening,
}) => {
  const { link } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const ann = await evening.seat(`${link}&host=${evening.key}`, "Ann");
  const bob = await evening.seat(link, "Bob");
  await press(ann, "Menu", "New game", "Start");
  await expect(key(ann, "I am Ann")).toBeVisible();
  await expect(notices(bob)).toContainText("a new game at another table");
  expect(await lookAt(bob, "next table", SMALLEST)).toEqual([]);
  await press(bob, "Go to the new table", "I am Bob");
  await expect(banner(bob)).toBeVisible();
  expect(ann.url()).not.toBe(link);
  await expect(bob).toHaveURL(ann.url());

  await ann.goBack();
  await expectSeat(ann, "Ann");
  await expect(ann).toHaveURL(link);
});

test("Back returns from Play alone to the table", async ({ evening }) => {
  const { ann, link } = await rivals(evening);
  await press(ann, "The table", "Play alone");
  await shows(ann, "On");
  await press(ann, "Menu");
  await ann.goBack();
  await expect(ann.getByRole("dialog")).toHaveCount(0);
  await shows(ann, "On");
  await ann.goBack();
  await expect(news(ann)).toContainText("Your turn: ");
  await expect(ann).toHaveURL(link);
});

test("a closed table has nobody's turn, and leads to another table", async ({ evening }) => {
  const { ann, code } = await rivals(evening);
  await evening.api(`tables/${code}`, undefined, evening.key, "DELETE");
  await expect(banner(ann)).toContainText("The table is closed");
  await expect(ann.locator("body")).not.toContainText("Your turn");
  await expect(ann).not.toHaveTitle(/^Your turn/);
  expect(await lookAt(ann, "closed table", SMALLEST)).toEqual([]);
  await press(ann, "Join another table");
  await expect(ann.getByLabel("Table code")).toBeEmpty();
});

test("four detectives under the modern rules leave the smallest phone its board", async ({
  evening,
}) => {
  const players = "Annabelle,Bartholomew,Christopher,Dominique";
  const { link } = await evening.open({ players, rules: "modern", wanted: "abe", seed: 7 });
  const [actor] = await inTurnOrder([
    await evening.seat(link, "Annabelle"),
    await evening.seat(link, "Bartholomew"),
    await evening.seat(link, "Christopher"),
    await evening.seat(link, "Dominique"),
  ]);
  await expect(news(actor)).toContainText("Your turn: ");
  await press(actor, "Put the poster away", "Dismiss", "Dismiss");
  expect(await lookAt(actor, "four modern", SMALLEST)).toEqual([]);
  const [board, panel] = [
    await actor.locator(".board > svg").boundingBox(),
    await actor.locator(".panel").boundingBox(),
  ];
  expect((panel?.y ?? 0) - (board?.y ?? Infinity)).toBeGreaterThanOrEqual(230);
});
