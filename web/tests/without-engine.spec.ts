// A device at a hosted table downloads the engine only when its person does something that needs it.

import { expect } from "@playwright/test";
import { type Evening, notices, playOut, test } from "./evening";
import { key, press, shows } from "./table";

test.use({ contextOptions: { reducedMotion: "reduce" }, actionTimeout: 15_000 });
test.describe.configure({ timeout: 240_000 });

const engineRequests = (evening: Evening) =>
  evening.requests.filter((request) => /\.wasm|worker-|sw\.js/.test(request));

test("a whole game needs no WebAssembly, and its review then fetches it", async ({ evening }) => {
  const { link } = await evening.open({
    players: "Ann",
    coop: "normal",
    town: "7-small",
    assist: true,
    escape: 0,
    seed: 3,
  });
  const ann = await evening.seat(link, "Ann");
  await expect(ann.locator(".poster img")).toHaveAttribute("src", /^blob:/);
  await playOut([ann]);
  await expect(ann.locator(".trail .last")).toBeAttached();
  expect(evening.requests.join()).toContain("api/sounds/");
  expect(engineRequests(evening)).toEqual([]);

  await ann.getByRole("dialog").getByRole("button", { name: "Review" }).click();
  await expect(ann.locator(".plot")).toBeVisible();
  expect(engineRequests(evening).join()).toContain(".wasm");
});

test("a secure origin keeps no offline copy until a local game is played", async ({ evening }) => {
  const { code } = await evening.open({ mode: "scanner", thief: "easy", seed: 7 });
  // Only such an origin can have a service worker, whose offline copy has the engine in it.
  const page = await evening.seat(`${evening.direct}#table=${code}`, "the scanner");
  await press(page, "Clue");
  await shows(page, "\\dCr");
  await expect(page.locator(".digits .lit").first()).toBeVisible();
  const registrations = () =>
    page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length);
  expect([await registrations(), page.workers().length]).toEqual([0, 0]);

  await press(page, "Menu", "New game", "Start");
  await expect(key(page, "Solo")).toBeVisible();
  await press(page, "Clue");
  await shows(page, "\\dCr");
  await expect.poll(registrations).toBe(1);
});

test("a sound that cannot be fetched is left out, and fetched the next time", async ({
  evening,
}) => {
  const { link } = await evening.open({ mode: "scanner", thief: "easy", seed: 7 });
  const page = await evening.seat(link, "the scanner");
  const proxyPage = { status: 200, body: "<p>Please log in</p>" };
  evening.fate = (_, __, path) => (path.includes("/sounds/") ? proxyPage : undefined);
  await page.evaluate(() => {
    AudioBufferSourceNode.prototype.start = function () {
      document.body.dataset.seconds = this.buffer?.duration.toFixed(1);
    };
    AudioBufferSourceNode.prototype.stop = () => {};
  });
  await Promise.all([page.waitForResponse(/sounds\/crime/), press(page, "Clue")]);
  await shows(page, "\\dCr");
  await expect(notices(page)).toBeEmpty();
  await expect(page.locator("body")).not.toHaveAttribute("data-seconds");

  evening.fate = () => undefined;
  await press(page, "0");
  await expect(page.locator("body")).toHaveAttribute("data-seconds", "1.3");
});
