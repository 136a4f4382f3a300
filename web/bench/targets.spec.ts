// Measures the page's size and the scanner against its targets. docs/page.md has the figures.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { choose, DIST, press, program, shows, test } from "../tests/table";
import { report, slow } from "./measure";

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

async function taps(page: Page) {
  const times = [];
  for (let tap = 0; tap < 40; tap++) {
    const [pressed, shown] = await page.evaluate(clue);
    times.push(shown - pressed);
    await page.waitForTimeout(200);
  }
  return times;
}

test("size", () => {
  const files = readdirSync(DIST, { recursive: true }).map((name) => join(DIST, String(name)));
  const sizes = files
    .filter((path) => statSync(path).isFile())
    .map((path) => gzipSync(readFileSync(path)).length);
  report("everything gzipped, KB", [sizes.reduce((sum, size) => sum + size) / 1000], 400);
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
  report("a tap until its clue shows, ms", await taps(page), 100);

  const file = info.outputPath("long.save");
  writeFileSync(file, "");
  const last = program(["--seed", "7", "--stay", "0", "--save", file], "clue\n".repeat(1000)).at(
    -1,
  );
  await press(page, "Menu");
  await choose(page, "Open a saved game", "long.save", readFileSync(file));
  await shows(page, last.display);
  report("  after 1,000 clues", await taps(page), 100);
});
