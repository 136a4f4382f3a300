// Getting back into a seat that is taken or guarded.

import { expect, type Page } from "@playwright/test";
import { type Evening, expectSeat, notices, rivals, storedKeys, test } from "./evening";
import { key, press } from "./table";

test.use({ contextOptions: { reducedMotion: "reduce" } });

/** Gives a new phone that waits for a seat, and the number on its screen. */
async function askFor(evening: Evening, link: string, name: string) {
  const phone = await evening.device("new phone");
  await phone.goto(link);
  await press(phone, `I am ${name}`);
  return { phone, number: await phone.locator(".number").innerText() };
}

async function seatChanges(evening: Evening, code: string): Promise<string[]> {
  const { table } = await evening.api(`tables/${code}`);
  return table.seat_changes.map(({ text }: { text: string }) => text);
}

const letIn = (page: Page) => key(page, "Let in");

test("all the other people let a new phone in, and are told", async ({ evening }) => {
  const { link, code } = await evening.open({ players: "Ann,Bob,Cy", seed: 7 });
  const ann = await evening.seat(link, "Ann");
  const bob = await evening.seat(link, "Bob");
  const cy = await evening.seat(link, "Cy");
  const television = await evening.television(link);
  await cy.goto("about:blank");
  const { phone, number } = await askFor(evening, link, "Cy");
  for (const page of [ann, bob, television]) await expect(notices(page)).toContainText(number);
  await expect(letIn(television)).toHaveCount(0);

  await press(ann, "Let in");
  await expect(letIn(ann)).toHaveCount(0);
  await phone.reload();
  await expect(phone.locator(".number")).toHaveText(number);
  await press(bob, "Let in");
  // The host first has to notice that the old phone has gone.
  await expect(phone.locator(".waiting")).toHaveCount(0, { timeout: 45_000 });
  await expectSeat(phone, "Cy");
  await expect(notices(phone)).toBeEmpty();
  await cy.goto(link);
  await expect(notices(cy)).toContainText("given to another device");
  expect(await storedKeys(cy)).toEqual([]);

  const [change = "no change"] = await seatChanges(evening, code);
  await expect(notices(bob)).toContainText(change);
  await press(bob, "Log");
  await expect(bob.getByRole("dialog")).toContainText(change);
  await ann.reload();
  await expect(notices(ann)).toContainText(change);
  await press(ann, "OK");
  await ann.reload();
  await press(ann, "The table");
  await expect(ann.getByRole("dialog")).toContainText(change);
  await expect(notices(ann)).toBeEmpty();
});

test("a freed seat is guarded, and a request can be refused, repeated and withdrawn", async ({
  evening,
}) => {
  const { ann, link, code } = await rivals(evening);
  await evening.api(`tables/${code}/seats/1`, undefined, evening.key, "DELETE");
  const { phone } = await askFor(evening, link, "Bob");
  await press(ann, "Refuse");
  await expect(phone.locator(".problems")).toContainText(/refused|not let/);
  expect(await storedKeys(phone)).toEqual([]);

  await press(phone, "I am Bob");
  await expect(letIn(ann)).toBeVisible();
  await press(phone, "Never mind");
  await expect(letIn(ann)).toHaveCount(0);
  await expect(key(phone, "I am Bob")).toBeVisible();
});

test("a phone passes its own seat to a new one", async ({ evening }) => {
  const { bob, link } = await rivals(evening);
  const { phone } = await askFor(evening, link, "Bob");
  await press(bob, "Let in");
  await expectSeat(phone, "Bob");
  await expect(notices(bob)).toContainText("given to another device");
});

test("the host's key lets a phone in alone, from the lobby too", async ({ evening }) => {
  const { link } = await rivals(evening);
  const laptop = await evening.device("laptop");
  await laptop.goto(`${link}&host=${evening.key}`);
  const { phone } = await askFor(evening, link, "Bob");
  await press(laptop, "Let in");
  await expectSeat(phone, "Bob");
});

test("the host's key takes a seat only after a question", async ({ evening }) => {
  const { ann, bob, link, code } = await rivals(evening);
  const laptop = await evening.device("laptop");
  await laptop.goto(`${link}&host=${evening.key}`);
  await press(laptop, "I am Bob");
  await expect(laptop.getByRole("dialog")).toContainText("all the players will be told");
  await press(laptop, "No");
  await expectSeat(bob, "Bob");
  expect(await seatChanges(evening, code)).toEqual([]);

  await press(laptop, "I am Bob", "Yes");
  await expectSeat(laptop, "Bob");
  await expect(key(bob, "I am Bob")).toBeVisible();
  const [change = "no change"] = await seatChanges(evening, code);
  await expect(notices(ann)).toContainText(change);
});
