// Whole evenings: a browser for each seat and one for the television, and what each is sent.

import { execFileSync } from "node:child_process";
import { expect, type Page } from "@playwright/test";
import { action, news, summaryPlayback, takeWay, tapOn } from "./detective";
import { banner, type Evening, endTurn, inTurnOrder, notices, playOut, test } from "./evening";
import { lookAt } from "./sizes";
import { display, key, passesAxe, press, saved, shows, unfold } from "./table";

test.use({ contextOptions: { reducedMotion: "reduce" } });
test.describe.configure({ timeout: 240_000 });

const SMALL = { town: "7-small", assist: true, escape: 0 };

/** Checks that a device got the secrets of these detectives' seats and no others, and never the seed. */
function expectSecrets(evening: Evening, device: string, seats: number[], seesThief = false) {
  const steps = evening.steps(device).filter((step) => step.under_way);
  const held = new Set(
    steps.flatMap((step) => step.state.holdings.map(({ seat }: { seat: number }) => seat)),
  );
  expect([...held].sort(), device).toEqual(seats);
  expect(
    steps.some((step) => step.state.hideout || step.thief_turn?.secrets),
    device,
  ).toBe(seesThief);
  for (const { event, space, seat } of steps.flatMap((step) => step.events))
    if (event === "clue" || (event === "tip" && !seats.includes(seat)))
      expect(space, device).toBeUndefined();
  const early = evening.sent.get(device)?.filter((text) => text.includes('"is_over":false'));
  expect(early?.join(), device).not.toMatch(/"seed":"\d/);
}

test("from the host's link, rivals play through a killed host to another game", async ({
  evening,
}) => {
  const ann = await evening.device("Ann");
  await ann.goto(`${evening.url}#host=${evening.key}`);
  await expect(ann.getByLabel("Devices")).toHaveValue("each");
  expect(ann.url()).not.toContain(evening.key);
  await ann.getByLabel("Name 1").fill("Ann");
  await ann.getByLabel("Name 2").fill("Bob");
  await unfold(ann);
  await ann.getByLabel("Show chances and hints").check();
  await ann.getByLabel("Where").selectOption("-small");
  await ann.getByLabel("Town number").fill("7");
  await ann.getByLabel("Seed").fill("3");
  await ann.getByLabel("chance of escaping").fill("0");
  await press(ann, "Start");
  await expect(ann.locator(".invite path")).toHaveAttribute("d", /^M/);
  await passesAxe(ann);
  const link = ann.url();
  await press(ann, "I am Ann");
  await expect(banner(ann)).toContainText(/Bob has not joined yet|Waiting for Bob to join/);
  const [bob, television] = [await evening.seat(link, "Bob"), await evening.television(link)];
  await expect(banner(ann)).not.toContainText("join");

  await playOut([ann, bob], async (moves) => {
    if (moves === 3) {
      await evening.kill();
      for (const page of [ann, bob, television])
        await expect(notices(page)).toContainText("out of reach");
      await evening.start();
      for (const page of [ann, bob, television]) await expect(notices(page)).toBeEmpty();
    } else if (moves === 5) await bob.reload();
  });
  await expect(television.locator("h1")).toContainText(/ won, /, { timeout: 30_000 });
  expectSecrets(evening, "Ann", [0]);
  expectSecrets(evening, "Bob", [1]);
  expectSecrets(evening, "television", []);

  await ann.getByRole("dialog").getByRole("button", { name: "Review" }).click();
  await expect(ann.locator(".plot")).toBeVisible();
  await bob.getByRole("dialog").getByRole("button", { name: "Another game" }).click();
  await expect(television.locator("footer")).toContainText(/Wins: Ann (0, Bob 1|1, Bob 0)/);
  await expect(ann.locator(".plot"), "the next game took the review away").toBeVisible();
  await press(ann, "Close", "Menu");
  const told = execFileSync(process.env.STOP_THIEF ?? "", [
    "playback",
    await saved(ann),
  ]).toString();
  expect(told).toContain(" won, with $");
  await press(ann, "Close", "Go to it");
  await expect(ann.locator(".purses")).toHaveText(await bob.locator(".purses").innerText(), {
    useInnerText: true,
  });
});

test("a heist is played with no cover, and the thief keeps her map", async ({ evening }) => {
  const { link } = await evening.open({ ...SMALL, players: "Ann,Bob", thief: "Cy", seed: 3 });
  const phones = [
    await evening.seat(link, "Ann"),
    await evening.seat(link, "Bob"),
    await evening.seat(link, "Cy"),
  ];
  const television = await evening.television(link);
  await playOut(phones, async (moves) => {
    if (moves !== 2) return;
    await expect(banner(phones[2] as Page)).not.toContainText("Your turn");
    await expect((phones[2] as Page).locator(".ways-on .ring.thief")).toHaveCount(1);
    for (const page of [phones[0], television])
      await expect((page as Page).locator(".ring.thief")).toHaveCount(0);
  });
  expectSecrets(evening, "Ann", [0, 1]);
  expectSecrets(evening, "Cy", [], true);
  expectSecrets(evening, "television", []);
  await (phones[2] as Page)
    .getByRole("dialog")
    .getByRole("button", { name: "Another game" })
    .click();
  await expect(
    (phones[0] as Page).locator(".ways .action").first(),
    "Ann is the next thief",
  ).toBeVisible({ timeout: 60_000 });
});

test("under the modern rules, a turn that ends in silence gives the thief her moves", async ({
  evening,
}) => {
  const flags = { rules: "modern", players: "Bartholomew,Bob", thief: "Cy", stay: 0, seed: 3 };
  const { link } = await evening.open(flags);
  const [first, cy] = [await evening.seat(link, "Bartholomew"), await evening.seat(link, "Cy")];
  await cy.setViewportSize({ width: 320, height: 568 });
  for (const _ of [1, 2]) {
    await takeWay(cy);
    await expect(news(cy)).not.toContainText("Sending");
  }
  await expect(news(first)).toContainText("Your turn");
  const { key: seat } = await first.evaluate(() =>
    JSON.parse(Object.entries(localStorage).find(([name]) => name.includes("table:"))?.[1]),
  );
  const path = `tables/${link.split("=")[1]}`;
  for (const command of ["use run", "end"]) {
    await expect(cy.getByRole("button", { name: /^Skip/ })).toHaveCount(0);
    const { version } = await evening.api(path);
    await evening.api(`${path}/commands`, { command, version, id: command }, seat);
    await expect(cy.locator(".movements").first()).not.toHaveAttribute("aria-label", /run/);
  }
  await expect(cy.locator(".ways .action").first()).toBeVisible();
  const dock = await cy.locator(".panel").boundingBox();
  for (const ring of await cy.locator(".ring.way, .ring.thief").all())
    expect((await ring.boundingBox())?.y).toBeLessThan((dock?.y ?? 0) - 10);
  expect(await lookAt(cy, "hosted modern thief")).toEqual([]);
});

test("a team plays with one seat in a terminal", async ({ evening }, info) => {
  const { link, code } = await evening.open({
    ...SMALL,
    players: "Ann,Bob",
    coop: "easy",
    seed: 3,
  });
  const ann = await evening.seat(link, "Ann");
  const env = { ...process.env, XDG_STATE_HOME: info.outputPath("state") };
  const bobsTurn = async () => {
    if ((await evening.api(`tables/${code}`)).table.to_act !== 1) return;
    execFileSync(
      process.env.STOP_THIEF ?? "",
      ["join", `${evening.direct}#table=${code}`, "--as", "Bob"],
      { input: "end\n", env },
    );
    await bobsTurn();
  };
  await bobsTurn();
  await playOut([ann], bobsTurn);
  await summaryPlayback(ann).click();
  await expect(ann.locator(".ring.thief")).toBeVisible();
});

test("others' moves take neither a selection, a mark nor the view away", async ({ evening }) => {
  const { link } = await evening.open({ players: "Ann,Bob,Cy", seed: 1 });
  const [actor, next, last] = await inTurnOrder([
    await evening.seat(link, "Ann"),
    await evening.seat(link, "Bob"),
    await evening.seat(link, "Cy"),
  ]);
  await expect(key(last, "Skip ahead")).toHaveCount(0);
  await last.keyboard.type("148");
  await press(last, "Mark");
  await expect(news(last)).toContainText("Marked at clue");
  const view = () => last.locator(".board > svg > g").getAttribute("transform");
  const before = await view();
  await endTurn(actor);
  await endTurn(next);
  await expect(last).toHaveTitle(/^Your turn/);
  await expect(action(last, /^(Walk|Ride)/).first()).toBeVisible();
  await expect(news(last)).toContainText("148, ");
  expect(await view()).toBe(before);
  await expect(last.locator(".ring.faded, .ring.mark")).toHaveCount(1);
  await expect(actor.locator(".ring")).toHaveCount(0);
  await press(actor, "Cards");
  await expect(actor.locator(".card")).toHaveCount(3);
});

test("undo, a bot that stands in and a freed seat work by touch", async ({ evening }) => {
  const { link } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const [ann, bob] = [
    await evening.seat(`${link}&host=${evening.key}`, "Ann"),
    await evening.seat(link, "Bob"),
  ];
  if ((await inTurnOrder([ann, bob]))[0] === bob) await endTurn(bob);
  await endTurn(ann);
  await press(ann, "Undo");
  await expect(notices(bob)).toContainText("Ann asks to undo");
  await press(bob, "Refuse");
  await press(ann, "OK", "Undo");
  await press(bob, "Agree");
  await endTurn(ann);
  await expect(news(bob)).toContainText("Your turn: ");

  await press(ann, "The table", "Let a bot play", "Close");
  await expect(news(ann)).toContainText("Your turn: ");
  await press(bob, "I am back");
  await expect(notices(bob)).toBeEmpty();
  await press(bob, "The table");
  await expect(key(bob, "Close the table")).toHaveCount(0);
  await press(ann, "The table");
  await press(ann, "Give this seat to another phone", "Yes");
  await expect(notices(bob)).toContainText("freed");
  await press(bob, "I am Bob");
  await ann.getByRole("dialog").getByRole("button", { name: "Let in" }).click();
  await expect(banner(bob)).toContainText("You are Bob");
  await press(ann, "Close the table", "Yes");
  await expect(notices(bob)).toContainText("closed");
});

test("with the box, the thief picks on her own phone", async ({ evening }) => {
  const { link } = await evening.open({
    mode: "scanner",
    thief: "Cy",
    escape: 0,
    stay: 0,
    seed: 7,
  });
  const [scanner, cy] = [await evening.seat(link, "the scanner"), await evening.seat(link, "Cy")];
  const television = await evening.television(link);
  await press(scanner, "Clue");
  await expect(display(scanner)).toContainText("Cy is choosing");
  await tapOn(cy, cy.locator('.ring.way[data-space="123"] > circle').first());
  await takeWay(cy);
  await shows(scanner, "1Cr");
  await expect(television.locator(".glass")).toContainText("1Cr");
  await expect(cy.locator(".ring.thief")).toHaveAttribute("data-space", "123");
  for (const device of ["the scanner", "television"])
    expect(
      evening.steps(device).some((step) => step.thief_turn?.secrets || step.case.last_move?.space),
    ).toBe(false);
  await key(scanner, "Tip").hover();
  await scanner.mouse.down();
  await shows(scanner, "123");
  await scanner.mouse.up();
  await shows(scanner, "1Cr");
  await press(scanner, "Arrest", "1", "2", "3", "Confirm", "Tap to skip ahead");
  await expect(key(scanner, "Review this case")).toBeVisible();
});

test("each clue sounds on one device: the television, or else the phone whose turn it is", async ({
  evening,
}) => {
  const { link } = await evening.open({ players: "Ann,Bob", seed: 7, stay: 0 });
  const count = (page: Page) =>
    page.evaluate(() => {
      const { start } = AudioBufferSourceNode.prototype;
      document.body.dataset.sounds = "0";
      AudioBufferSourceNode.prototype.start = function (...args) {
        document.body.dataset.sounds = "some";
        start.apply(this, args);
      };
    });
  const phones = await inTurnOrder([
    await evening.seat(link, "Ann"),
    await evening.seat(link, "Bob"),
  ]);
  const [actor, other] = phones;
  const heard = (pages: Page[]) =>
    Promise.all(pages.map((page) => page.locator("body").getAttribute("data-sounds")));
  await expect(key(other, "Skip ahead")).toHaveCount(0);
  await expect(news(actor)).toContainText("Your turn: ");
  await Promise.all(phones.map(count));
  await endTurn(actor);
  await expect(news(other)).toContainText("Your turn: ");
  expect(await heard([actor, other])).toEqual(["0", "some"]);

  const television = await evening.television(link);
  await expect(television.locator(".words")).not.toBeEmpty();
  await Promise.all([actor, other, television].map(count));
  await endTurn(other);
  await expect(news(actor)).toContainText("Your turn: ");
  await expect.poll(() => heard([actor, other, television])).toEqual(["0", "0", "some"]);
});
