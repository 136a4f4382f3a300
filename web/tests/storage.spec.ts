import { readFileSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { nextTurn, position } from "./detective";
import { choose, clues, key, press, program, ROOT, saved, shows, test, typeOnBoard } from "./table";

test("a reload, a link and a new game lose nothing", async ({ page, host, context }) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr", "3dr");
  await page.reload();
  await shows(page, "3dr");
  await page.goto(`${host.url}?seed=1`);
  await shows(page, "On");
  await page.close();

  const again = await context.newPage();
  await again.goto(host.url);
  await clues(again, "7St");
  await press(again, "Menu", "New game", "Start");
  await shows(again, "On");
  await again.reload();
  await shows(again, "On");
  await press(again, "Menu", "Earlier games");
  await again
    .getByRole("button", { name: /^(?!Delete).*3 clues, the latest 3Cr 3dr 7St$/ })
    .click();
  await clues(again, "3GL");
});

test("two tabs play one game", async ({ page, host, context }) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  const other = await context.newPage();
  await other.goto(host.url);
  await clues(other, "3dr");
  await shows(page, "3dr");
  await Promise.all([press(page, "Clue"), press(other, "Clue")]);
  await shows(page, "3GL");
  await page.reload();
  await clues(page, "3FL");
});

test("without locks or channels, as over plain http, two tabs lose nothing either", async ({
  page,
  host,
  context,
}) => {
  await context.addInitScript(() => {
    for (const name of ["locks", "wakeLock", "serviceWorker"])
      Reflect.deleteProperty(Navigator.prototype, name);
    Reflect.deleteProperty(self, "BroadcastChannel");
  });
  const other = await context.newPage();
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await other.goto(host.url);
  await clues(other, "3dr");
  await clues(page, "7St");
});

test("after one visit it works offline, and a new version keeps the game", async ({
  page,
  host,
  context,
}) => {
  await page.goto(host.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  host.down = true;
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");

  host.down = false;
  host.edit = (name, body) => (name === "sw.js" ? `${body}\n// The next version.` : body);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect
    .poll(() => page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)))
    .toBe(true);
  await clues(page, "3dr");
  await page.close();
  const again = await context.newPage();
  await again.goto(host.url);
  await clues(again, "7St");
});

test("with storage refused it says so, plays on and offers the file", async ({ page, host }) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(self, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr", "3dr");
  await expect(page.getByRole("alert")).toContainText("not saved");
  expect(program(["--save", await saved(page)], "clue")[0].display).toBe("7St");
  await press(page, "Menu", "New game", "Start", "Menu", "Earlier games");
  await page.getByRole("button", { name: /^(?!Delete).*the latest 3Cr 3dr$/ }).click();
  await clues(page, "7St");
});

test("storage that was full catches up", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  const restore = await page.evaluateHandle(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    return () => Object.assign(IDBObjectStore.prototype, { put });
  });
  await clues(page, "3dr");
  await expect(page.getByRole("alert")).toContainText("not saved");
  await restore.evaluate((mend) => void mend());
  await clues(page, "7St");
  await expect(page.getByText("not saved")).toHaveCount(0);
  await page.reload();
  await clues(page, "3GL");
});

test("saves go both ways, and a bad file gets the program's error", async ({
  page,
  host,
}, info) => {
  const file = info.outputPath("friday.save");
  writeFileSync(file, "");
  program(["--seed", "7", "--save", file], "clue 2");
  const text = readFileSync(file, "utf8");
  await page.goto(host.url);
  await press(page, "Menu");
  const bad = [
    [text.replace("3Cr 3dr", "4Cr 3dr"), /damaged at line \d+: it does not match its checksum/],
    [text.replace("save 1", "save 9"), /newer stop-thief/],
    ["<h1>Dear diary", /not a saved game/],
    [readFileSync(`${ROOT}/tests/samples/format-1/sos.save`), /only the program plays/],
  ] as const;
  for (const [content, message] of bad) {
    await choose(page, "Open a saved game", "bad.save", content);
    await expect(page.getByRole("dialog")).toContainText(message);
  }
  await choose(page, "Open a saved game", "friday.save", text.replaceAll("\n", "\r\n"));
  await shows(page, "3dr");
  await clues(page, "7St");
  await press(page, "Menu");
  program(["--save", file], "clue");
  expect(readFileSync(await saved(page), "utf8")).toBe(readFileSync(file, "utf8"));
});

/** Fills the browser's storage from a sample, before the page has run. */
async function restore(page: Page, url: string, name: string) {
  const sample = JSON.parse(readFileSync(`${ROOT}/tests/samples/${name}`, "utf8"));
  await page.goto(`${url}icon.svg`);
  await page.evaluate(async ({ database, local }) => {
    Object.assign(localStorage, local);
    const opening = indexedDB.open(database.name, database.version);
    opening.onupgradeneeded = () => {
      const games = opening.result.createObjectStore("games", { keyPath: "id" });
      const pieces = opening.result.createObjectStore("pieces");
      for (const game of database.games) games.put(game);
      for (const [key, text] of database.pieces) pieces.put(text, key);
    };
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    opening.result.close();
  }, sample);
}

test("storage of the first version opens whole", async ({ page, host }) => {
  await restore(page, host.url, "page-1/storage.json");
  await page.goto(host.url);
  await shows(page, "4FL");
  await expect(key(page, "Mute")).toHaveAttribute("aria-pressed", "true");
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "7St");
});

test("a game and a puzzle of the first version open whole", async ({ page, host }) => {
  await restore(page, host.url, "page-1/game-and-puzzle.json");
  await page.goto(host.url);
  await press(page, "Menu", "Earlier games");
  await expect(page.getByRole("dialog")).toContainText("Ann $200, Hard bot $300");
  await press(page, "Close", "Game");
  expect(await nextTurn(page)).toBe("Ann");
  expect((await position(page)).pawns).toEqual(["12.18", "34.4"]);
  await expect(page.locator(".purses")).toHaveText(/Ann \$200.*Hard bot \$300/);
  await expect(page.locator(".ring.mark")).toHaveAttribute("data-space", "456");
  await expect(page.locator(".heat > g")).toHaveAttribute("data-space", "146");

  await page.goto(`${host.url}?mode=puzzle&seed=7&clues=9`);
  await expect(page.locator(".ring.miss")).toHaveAttribute("data-space", "148");
  await expect(page.locator(".ring.mark")).toHaveAttribute("data-space", "245");
  await typeOnBoard(page, "146");
  await press(page, "Guess 146");
  await expect(page.locator(".ring.miss")).toHaveCount(2);
  await page.reload();
  await expect(page.locator(".ring.miss")).toHaveCount(2);
  await expect(page.locator(".ring.mark")).toHaveAttribute("data-space", "245");
});
