// The page never just stops. Each stand-in behaves as the browser that it names is reported to.

import { expect, type Page } from "@playwright/test";
import { clues, key, more, press, shows, test } from "./table";

const alert = (page: Page) => page.getByRole("alert");

test("a frozen tab that keeps its lock does not stop another", async ({ page, host, context }) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  const frozen = await context.newPage();
  await frozen.goto(`${host.url}icon.svg`);
  await frozen.evaluate(
    (name) =>
      new Promise((held) =>
        navigator.locks.request(name, () => new Promise(() => held(0))).catch(() => {}),
      ),
    `stop-thief:${await page.evaluate(() => history.state.game)}`,
  );
  await clues(page, "3dr", "7St");
  await page.reload();
  await clues(page, "3GL");
});

test("when the database never answers, as on iOS, no move waits or is lost", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await page.evaluate(() => {
    IDBRequest.prototype.addEventListener = () => {};
  });
  await clues(page, "3dr", "7St");
  await expect(alert(page)).toContainText("not saved yet");
  await page.reload();
  await shows(page, "7St");
  await clues(page, "3GL");
  await expect(page.getByText("not saved")).toHaveCount(0);
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});

for (const failures of [1, 99]) {
  test(`${failures} failed reads are not taken for an empty shelf`, async ({ page, host }) => {
    await page.goto(`${host.url}?seed=7`);
    await clues(page, "3Cr", "3dr");
    await page.addInitScript((count) => {
      const { getAll } = IDBObjectStore.prototype;
      let left = sessionStorage.mended ? 0 : count;
      IDBObjectStore.prototype.getAll = function (...args: []) {
        if (left-- > 0) throw new DOMException("lost", "UnknownError");
        return getAll.apply(this, args);
      };
    }, failures);
    await page.goto(host.url);
    if (failures > 1) {
      await expect(alert(page)).toContainText("It is kept: reload to try again");
      await shows(page, "On");
      await page.evaluate(() => sessionStorage.setItem("mended", "yes"));
      await page.reload();
    }
    await shows(page, "3dr");
  });
}

test("a puzzle warns about full storage too", async ({ page, host }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.goto(`${host.url}?mode=puzzle`);
  await expect(alert(page)).toContainText("not saved");
});

test("a script that is refused says what to do", async ({ page, host }) => {
  host.serve = (name, body, response) =>
    name.endsWith(".js") && Boolean(response.setHeader("content-type", "text/plain").end(body));
  await page.goto(host.url);
  await expect(page.getByText("text/javascript")).toBeVisible();
});

for (const [what, pattern] of [
  ["download", /engine_bg/],
  ["worker", /worker/],
] as const) {
  test(`a failed ${what} offers a reload, which works`, async ({ page, host }) => {
    host.expectsErrors = true;
    host.edit = (name, body) => (pattern.test(name) ? "throw new Error('broken')" : body);
    await page.goto(`${host.url}?seed=7`);
    await expect(alert(page)).toContainText("could not be downloaded or started");
    host.edit = undefined;
    await press(page, "Reload");
    await clues(page, "3Cr");
  });
}

test("a worker that throws in mid-game says so, and the game is kept", async ({ page, host }) => {
  host.expectsErrors = true;
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await page.workers()[0]?.evaluate(() => void setTimeout(() => JSON.parse("{")));
  await expect(alert(page)).toContainText("The engine has stopped");
  await press(page, "Reload");
  await clues(page, "3dr");
});

test("an old browser is told so", async ({ page, host }) => {
  await page.addInitScript(() => Reflect.deleteProperty(AbortSignal, "timeout"));
  await page.goto(host.url);
  await expect(page.getByText("too old")).toBeVisible();
  await expect(key(page, "Clue")).toBeHidden();
});

test("after a lock, a context whose clock stands still is replaced, as WebKit needs", async ({
  page,
  host,
}) => {
  await page.addInitScript(() => {
    const contexts: BaseAudioContext[] = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      if (!contexts.includes(this.context)) contexts.push(this.context);
      start.call(this, when);
    };
    Object.assign(self, { contexts });
  });
  const count = () => page.evaluate(() => Reflect.get(self, "contexts").length);
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await expect.poll(count).toBe(1);
  await page.evaluate(() => {
    const frozen = { currentTime: { value: 1 }, state: { value: "running" } };
    Object.defineProperties(Reflect.get(self, "contexts")[0], frozen);
  });
  await page.waitForTimeout(1200);
  await clues(page, "3dr");
  await expect.poll(count).toBe(2);
});

test("from an iPhone's home screen, a file goes to the share sheet", async ({ page, host }) => {
  await page.addInitScript(() => {
    const share = async ({ files }: ShareData) =>
      sessionStorage.setItem("shared", (await files?.[0]?.text()) ?? "");
    Object.assign(navigator, { standalone: true, canShare: () => true, share });
  });
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await more(page, "Save to a file");
  await expect.poll(() => page.evaluate(() => sessionStorage.shared)).toContain("clue = 3Cr");
});
