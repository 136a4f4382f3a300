// One browser with several keys: links add to them, and each tab keeps its own seat.

import { expect, type Page } from "@playwright/test";
import { news } from "./detective";
import { endTurn, expectSeat, notices, rivals, storedKeys, test } from "./evening";
import { key, press } from "./table";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const BAD_KEY = "0123456789abcdef0123456789abcdef";

async function newTab(page: Page, link: string) {
  const tab = await page.context().newPage();
  await tab.goto(link);
  return tab;
}

test("Bob's link on Ann's phone leaves Ann her seat", async ({ evening }) => {
  const { ann, bob, link, code } = await rivals(evening);
  const [[annsKey], [bobsKey]] = [await storedKeys(ann), await storedKeys(bob)];
  const bobsTab = await newTab(ann, `${link}&key=${bobsKey}`);
  await expectSeat(bobsTab, "Bob");
  await ann.reload();
  await expectSeat(ann, "Ann");
  await bobsTab.reload();
  await expectSeat(bobsTab, "Bob");

  const third = await newTab(ann, link);
  await press(third, "I am Ann");
  await expectSeat(third, "Ann");
  expect(evening.requests.join()).not.toContain("/requests");
  for (const name of ["Bob", "Ann"]) {
    await press(third, "Menu", "Earlier games");
    await third.locator(".choice", { hasText: `You are ${name}` }).click();
    await expect(third.getByRole("dialog")).toHaveCount(0);
    await expectSeat(third, name);
  }

  await evening.api(`tables/${code}/seats/1`, undefined, evening.key, "DELETE");
  await expect(key(bobsTab, "I am Bob")).toBeVisible();
  await bobsTab.reload();
  await expect(key(bobsTab, "I am Bob"), "Bob's tab became Ann's").toBeVisible();
  expect(await storedKeys(ann)).toEqual([annsKey]);
});

test("a move that waits for its answer belongs to one seat", async ({ evening }) => {
  const { ann, bob, link } = await rivals(evening);
  evening.fate = (_device, _method, path) => (path.includes("/commands") ? "lose" : undefined);
  await endTurn(ann);
  await expect(notices(ann)).toContainText("has not confirmed your move");
  const bobsTab = await newTab(ann, `${link}&key=${(await storedKeys(bob))[0]}`);
  await expectSeat(bobsTab, "Bob");
  await expect(notices(bobsTab)).toBeEmpty();
  await ann.reload();
  await expect(notices(ann)).toContainText("has not confirmed your move");
  evening.fate = () => undefined;
  await expect(news(bobsTab)).toContainText("Your turn: ");
});

test("an outdated link locks nobody out", async ({ evening }) => {
  const { ann, link } = await rivals(evening);
  const keys = await storedKeys(ann);
  const outdated = `${link}&key=${BAD_KEY}`;
  await ann.goto(outdated);
  for (const tab of [ann, await newTab(ann, outdated)]) {
    await expect(notices(tab)).toContainText("no longer opens a seat");
    await expectSeat(tab, "Ann");
  }
  expect(await storedKeys(ann)).toEqual(keys);
});

for (const order of ["before", "after"])
  test(`an outdated host's link ${order} the right one does no harm`, async ({ evening }) => {
    const keys = order === "before" ? [BAD_KEY, evening.key] : [evening.key, BAD_KEY];
    let page = await evening.device("Ann");
    for (const hostKey of keys) {
      page = await newTab(page, `${evening.url}#host=${hostKey}`);
      await expect(page.getByLabel("Devices")).toHaveValue("each");
    }
    await press(page, "Start");
    await expect(page.locator("h1")).toHaveText("Who are you?");
    expect(await storedKeys(page)).toContain(evening.key);
  });

test("what release 1.3 stored opens whole, with its pending move", async ({ evening }) => {
  const { ann, bob, link, code, version } = await rivals(evening);
  const [[annsKey], before] = [await storedKeys(ann), await version()];
  await ann.close();
  const stored = {
    "stop-thief:host:/games/thief/": evening.key,
    [`stop-thief:table:/games/thief/${code}`]: `{"code":"${code}","key":"${annsKey}","title":"Hosted: Ann, Bob. You are Ann: 0 caught","played":1798524000000,"seen":${before},"pending":{"command":"end","version":${before},"id":"5f1c0e7a9b3d4c2e8a6f0b1d3c5e7a90"}}`,
  };
  const phone = await evening.device("old phone");
  await phone.goto(evening.url);
  await phone.evaluate((all) => Object.assign(localStorage, all), stored);
  await phone.goto(link);
  await expect(notices(phone)).toContainText("got through, and counts once");
  await expect(news(bob)).toContainText("Your turn: ");
  expect(evening.requests.find((request) => /^old phone.*start=1/.test(request))).toContain(
    `after=${before}&`,
  );
  await expectSeat(phone, "Ann");
  await press(phone, "The table");
  await expect(key(phone, "Close the table")).toBeVisible();
});
