// Proxies, tunnels and hotel networks that answer in the host's place, and a host that says "not now".

import { cpSync, rmSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { news } from "./detective";
import {
  type Evening,
  endTurn,
  expectSeat,
  notices,
  rivals,
  type Substitute,
  storedKeys,
  test,
} from "./evening";
import { press } from "./table";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const OFFLINE_TUNNEL = { status: 404, body: "<h1>This tunnel is offline</h1>" };
const NOT_THE_HOST: Substitute[] = [
  OFFLINE_TUNNEL,
  { status: 401, body: "<h1>Sign in</h1>" },
  { status: 404, body: '{"message":"Not Found"}' },
  { status: 401, body: '{"event":"error","message":{"text":"Unauthorized"}}' },
  { status: 403, body: "null" },
  { status: 302, body: "", headers: { location: "api/tables/none" } },
  { status: 200, body: "<h1>Welcome to the hotel</h1>" },
  { status: 200, body: '{"version":1,"message":"OK"}' },
];

/** Ends the request that is waiting at the host, so that the next one meets the proxy's new mood. */
const reconnect = (page: Page) => page.evaluate(() => dispatchEvent(new Event("online")));

function answerAnnWith(evening: Evening, substitute: Substitute | undefined) {
  evening.fate = (device, _, path) =>
    device === "Ann" && path.includes("/api/") ? substitute : undefined;
}

test("only the host's own answer can end a seat", async ({ evening }) => {
  const { ann } = await rivals(evening);
  const keys = await storedKeys(ann);
  expect(keys).toHaveLength(1);
  for (const substitute of NOT_THE_HOST) {
    answerAnnWith(evening, substitute);
    await reconnect(ann);
    await expect(notices(ann), substitute.body).toContainText("out of reach. Your seat is kept");
    expect(await storedKeys(ann), substitute.body).toEqual(keys);
    answerAnnWith(evening, undefined);
    await expect(notices(ann)).toBeEmpty();
  }
  await endTurn(ann);
});

test("a move waits out a proxy's error page, through a reload too", async ({ evening }) => {
  const { ann, bob, version } = await rivals(evening);
  const before = await version();
  evening.fate = (_device, _method, path) =>
    path.includes("/commands") ? OFFLINE_TUNNEL : undefined;
  await endTurn(ann);
  await expect(notices(ann)).toContainText("has not confirmed your move");
  answerAnnWith(evening, OFFLINE_TUNNEL);
  await ann.reload();
  await expect(notices(ann)).toContainText("out of reach. Trying again");
  answerAnnWith(evening, undefined);
  await expect(notices(ann)).toContainText("got through, and counts once");
  await expect(news(bob)).toContainText("Your turn: ");
  expect(await version()).toBe(before + 1);
});

test("a proxy's answer neither costs the host's key nor passes for success", async ({
  evening,
}) => {
  const { link } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const ann = await evening.seat(`${link}&host=${evening.key}`, "Ann");
  await press(ann, "The table");
  for (const substitute of NOT_THE_HOST) {
    evening.fate = (_device, _method, path) => (path.endsWith("/bot") ? substitute : undefined);
    await Promise.all([ann.waitForRequest(/\/bot$/), press(ann, "Let a bot play")]);
    await expect(ann.locator(".problems"), substitute.body).toContainText("out of reach");
  }
  expect(await storedKeys(ann)).toContain(evening.key);
});

test("after a temporary refusal, the page shows the reason and keeps trying", async ({
  evening,
}) => {
  const { ann } = await rivals(evening);
  for (const status of [408, 429, 500, 507]) {
    const body = JSON.stringify({ event: "error", message: `reason ${status}` });
    answerAnnWith(evening, { status, body });
    await reconnect(ann);
    await expect(notices(ann)).toHaveText(`Reason ${status}. Trying again...`);
    if (status === 500) {
      await ann.reload();
      await expect(notices(ann)).toContainText("Reason 500. Trying again...");
    }
    answerAnnWith(evening, undefined);
    await expect(notices(ann)).toBeEmpty();
  }
  await expectSeat(ann, "Ann");
});

test("a seat follows a host that is put back from a backup", async ({ evening }, info) => {
  const { ann, bob } = await rivals(evening);
  const [tables, backup] = [info.outputPath("tables"), info.outputPath("backup")];
  cpSync(tables, backup, { recursive: true });
  await endTurn(ann);
  await expect(news(bob)).toContainText("Your turn: ");
  await expect(ann).not.toHaveTitle(/^Your turn/);
  await evening.kill();
  rmSync(tables, { recursive: true });
  cpSync(backup, tables, { recursive: true });
  await evening.start();
  await expect(ann).toHaveTitle(/^Your turn/);
  await expect(notices(ann)).toBeEmpty();
});

test("a proxy's error page is not taken for a newer host", async ({ evening }) => {
  const { link } = await evening.open({ players: "Ann,Bob", seed: 7 });
  evening.fate = (_device, _method, path) =>
    /entrance|\/api\//.test(path) ? OFFLINE_TUNNEL : undefined;
  const ann = await evening.device("Ann");
  await ann.goto(link);
  await expect(notices(ann)).toContainText("out of reach");
  const loads = evening.requests.filter((request) => request.endsWith("GET /games/thief/"));
  expect(loads).toHaveLength(1);
});
