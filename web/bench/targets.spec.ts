// Measures the page's size and the scanner against its targets. docs/performance.md has the figures.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { choose, DIST, key, press, program, shows, test } from "../tests/table";
import { bareTap, report, reportTap, slow, timed } from "./measure";

/** Presses Clue as soon as it can be. Gives the times of that, and of the frame that shows the clue. */
function clue(): Promise<[number, number]> {
  return new Promise((resolve) => {
    const attempt = () => {
      const key = document.querySelector<HTMLButtonElement>(".clue:enabled");
      if (!key) return void setTimeout(attempt, 2);
      const pressed = performance.now();
      const shown = new MutationObserver(() => {
        shown.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve([pressed, performance.now()])));
      });
      shown.observe(document.querySelector(".glass") ?? document, {
        subtree: true,
        characterData: true,
        childList: true,
      });
      key.click();
    };
    attempt();
  });
}

async function reportClues(page: Page, what: string) {
  const [times, bare]: [number[], number[]] = [[], []];
  for (let tap = 0; tap < 40; tap++) {
    bare.push(await bareTap(page));
    const [pressed, shown] = await page.evaluate(clue);
    times.push(shown - pressed);
  }
  reportTap(what, times, bare, 4);
}

test("size", () => {
  const names = readdirSync(DIST, { recursive: true }).map(String);
  const files = names.filter((name) => statSync(join(DIST, name)).isFile());
  const size = (some: string[]) =>
    some.reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0) / 1000;
  const later =
    /decoder|names_bg|solo|entrance|later-screens|viewport|sw\.js|\.png$|\.txt$|LICENSE/;
  report(
    "before the first clue, KB gzipped",
    [size(files.filter((name) => !later.test(name)))],
    500,
  );
  report("everything, KB gzipped", [size(files)], 900);
});

// The browser's own throttling does not reach a worker, so the host plays the slow link.
test("a first visit", async ({ browser, host }) => {
  const [BYTES_A_MILLISECOND, ROUND_TRIP] = [200, 150];
  let freeAt = 0;
  host.serve = (_, body, response) => {
    const packed = gzipSync(body);
    freeAt = Math.max(freeAt, Date.now() + ROUND_TRIP) + packed.length / BYTES_A_MILLISECOND;
    setTimeout(
      () => response.setHeader("content-encoding", "gzip").end(packed),
      freeAt - Date.now(),
    );
    return true;
  };
  const times = [];
  for (let visit = 0; visit < 5; visit++) {
    const page = await browser.newPage({ viewport: { width: 360, height: 640 } });
    await slow(page);
    freeAt = 0;
    await page.goto(`${host.url}?seed=7`, { waitUntil: "commit" });
    times.push((await page.evaluate(clue))[1]);
    await page.close();
  }
  report("a first visit at 1.6 Mbit/s until a clue shows, ms", times, 4000);
});

test("a return visit", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7&stay=0`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await slow(page);
  const times = [];
  for (let visit = 0; visit < 9; visit++) {
    await page.goto("about:blank");
    await page.goto(`${host.url}?seed=7&stay=0`, { waitUntil: "commit" });
    times.push((await page.evaluate(clue))[1]);
  }
  report("a return visit until a clue shows, ms", times, 1000);
});

test("a tap", async ({ page, host }, info) => {
  await page.goto(`${host.url}?seed=7&stay=0`);
  await press(page, "1");
  await slow(page);
  await reportClues(page, "a tap until its clue shows");

  const file = info.outputPath("long.save");
  writeFileSync(file, "");
  const last = program(["--seed", "7", "--stay", "0", "--save", file], "clue\n".repeat(1000)).at(
    -1,
  );
  await press(page, "Menu");
  await choose(page, "Open a saved game", "long.save", readFileSync(file));
  await shows(page, last.display);
  await reportClues(page, "the same after 1,000 clues");
});

test("a new poster", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7&wanted=gang`);
  await slow(page);
  const [times, bare]: [number[], number[]] = [[], []];
  for (let thief = 0; thief < 20; thief++) {
    bare.push(await bareTap(page));
    await key(page, "Clue").hover();
    times.push(await timed(page, ".wanted img", () => key(page, "Clue").tap()));
    await press(page, "New thief", "Yes");
  }
  reportTap("a tap until a new poster shows", times, bare, 10);
});
