// Phones that sleep, lose their network, are reloaded or swapped, and hosts that are updated.

import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { news, position } from "./detective";
import { banner, endTurn, notices, rivals, setHidden, test } from "./evening";
import { DIST, key, press, ROOT, shows } from "./table";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const missed = (page: Page) => page.locator(".note:not(.lesson)");

test("a phone that slept with a dead connection comes back, and shows what it missed", async ({
  evening,
}) => {
  const { ann, bob } = await rivals(evening);
  evening.fate = (device) => (device === "Bob" ? "hang" : undefined);
  await setHidden(bob, true);
  await endTurn(ann);
  await expect(banner(ann)).toContainText("Bob's turn (away)", { timeout: 30_000 });
  evening.fate = () => undefined;
  await setHidden(bob, false);
  await expect(news(bob)).toContainText("Your turn: ");
  await expect(missed(bob)).toContainText(/Meanwhile: The thief gave \d clue/);
  await expect(banner(ann)).not.toContainText("away");
});

test("a tab in the background has my turn in its title", async ({ evening }) => {
  const { ann, bob } = await rivals(evening);
  await setHidden(bob, true);
  await endTurn(ann);
  await expect(bob).toHaveTitle(/^Your turn/);
  await expect(ann).not.toHaveTitle(/^Your turn/);
});

for (const reloads of [false, true])
  test(`a tap whose answer was lost counts once${reloads ? ", through a reload" : ""}`, async ({
    evening,
  }) => {
    const { ann, version } = await rivals(evening);
    const before = await version();
    evening.fate = (device, _, path) =>
      device === "Ann" && path.includes("/commands") ? "lose the answer" : undefined;
    await endTurn(ann);
    await expect(notices(ann)).toContainText("has not confirmed your move");
    if (reloads) await ann.reload();
    await expect(notices(ann)).toContainText("has not confirmed your move");
    evening.fate = () => undefined;
    await expect(notices(ann)).toContainText("got through, and counts once");
    expect(await version()).toBe(before + 1);
  });

test("a tap that never arrived is not shown as made, and says that it did not count", async ({
  evening,
}) => {
  const { ann, code, version } = await rivals(evening);
  const { pawns, status } = await position(ann);
  await press(ann, "End turn");
  await expect(news(ann)).toContainText("End the turn here?");
  await ann.locator(".actions .action").waitFor();
  evening.fate = (device) => (device === "Ann" ? "lose" : undefined);
  await ann.locator(".actions .action").click();
  await expect(notices(ann)).toContainText("out of reach");
  expect(await position(ann)).toMatchObject({ pawns, status });
  const before = await version();
  await evening.api(`tables/${code}/seats/0/bot`, {});
  await expect.poll(version).toBeGreaterThan(before);
  evening.fate = () => undefined;
  await expect(notices(ann)).toContainText("did not count");
});

test("a seat moves by a private link, and is under Earlier games", async ({ evening }) => {
  const { ann, link } = await rivals(evening);
  await press(ann, "The table");
  await ann.getByText("Move my seat").click();
  await expect(ann.getByRole("dialog")).toContainText("This link is private");
  const other = await evening.device("other");
  await other.goto(link);
  await expect(other.locator("h1")).toHaveText("Who are you?");
  await other.goto(await ann.getByLabel("Link", { exact: true }).last().inputValue());
  await expect(news(other)).toContainText("Your turn: ");
  expect(other.url()).toBe(link);
  await press(other, "The table", "Play alone");
  await shows(other, "On");
  await other.reload();
  await press(other, "Menu", "Earlier games");
  await other
    .getByRole("button", { name: /Hosted: Ann, Bob\. You are Ann/ })
    .first()
    .click();
  await expect(news(other)).toContainText("Your turn: ");
});

test("a stored seat of this version opens", async ({ evening }, info) => {
  const sample = `${ROOT}/tests/samples/table-1`;
  await evening.kill();
  cpSync(sample, info.outputPath("tables"), { recursive: true });
  await evening.start();
  const page = await evening.device("Bob");
  await page.goto(evening.url);
  const stored = JSON.parse(readFileSync(`${ROOT}/tests/samples/page-1/tables.json`, "utf8"));
  await page.evaluate((all) => Object.assign(localStorage, all), stored);
  await press(page, "Menu", "Earlier games");
  await page
    .getByRole("button", { name: /Hosted: / })
    .first()
    .click();
  await press(page, "The table");
  await expect(page.getByRole("listitem", { name: "Bob" })).toContainText("you");
  await expect(key(page, "Close the table")).toBeVisible();
});

test("an offline copy never answers for the host, and gives way to a newer host's page", async ({
  evening,
}, info) => {
  // Only here does a browser keep an offline copy without https.
  evening.url = evening.url.replace("thief.test", "127.0.0.1");
  const { ann, code } = await rivals(evening);
  // A seat keeps no offline copy, but a local game in another tab does.
  const tab = await ann.context().newPage();
  await tab.goto(`${evening.url}?seed=7`);
  await ann.waitForFunction(() => navigator.serviceWorker.controller);
  expect(await (await tab.goto(`${evening.url}api/tables/${code}`))?.json()).toHaveProperty(
    "version",
  );
  await tab.goto(evening.url + code);
  await expect(tab).toHaveURL(/#table=/);
  await tab.close();

  const newer = info.outputPath("newer");
  cpSync(DIST, newer, { recursive: true });
  // As in a real build, each script that changes gets another name.
  const scripts = readdirSync(`${newer}/assets`).filter((name) => name.endsWith(".js"));
  const renamed = (name: string) => name.replace("-", "-newer-");
  for (const name of scripts)
    renameSync(`${newer}/assets/${name}`, `${newer}/assets/${renamed(name)}`);
  for (const file of readdirSync(newer, { recursive: true }).filter((name) =>
    /\.(js|html)$/.test(String(name)),
  )) {
    const text = readFileSync(`${newer}/${file}`, "utf8");
    writeFileSync(
      `${newer}/${file}`,
      scripts.reduce((text, name) => text.replaceAll(name, renamed(name)), text),
    );
  }
  await evening.kill();
  evening.page = newer;
  await evening.start();
  await expect(ann.locator("script[type=module]")).toHaveAttribute("src", /index-newer/);
  await expect(news(ann)).toContainText("Your turn: ");
});

test("without a host's link, nothing of hosting is loaded or offered", async ({ evening }) => {
  const page = await evening.device("alone");
  await page.goto(evening.url);
  await press(page, "Clue", "Game");
  await expect(page.getByRole("dialog")).toContainText("a phone of their own, run stop-thief host");
  await expect(page.getByLabel("Devices")).toHaveCount(0);
  expect(evening.requests.join()).not.toMatch(/entrance|\/api\//);
});
