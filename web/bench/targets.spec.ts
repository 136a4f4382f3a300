// Measures the page's size and the scanner against its targets. docs/performance.md has the figures.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { choose, DIST, key, press, program, shows, test } from "../tests/table";
import { besideFixedWork } from "./fixed-work";
import { bareTap, reportAmount, reportTap, reportTimes, samples, slow, timed } from "./measure";
import { FIRST_CLUE_BUDGET_KB, slowLink, startBarePage } from "./slow-link";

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
  for (let tap = 0; tap < samples(15); tap++) {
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
  const first = files.filter((name) => !later.test(name));
  reportAmount("before the first clue, KB gzipped", size(first), FIRST_CLUE_BUDGET_KB);
  reportAmount("everything, KB gzipped", size(files), 900);
});

test("a first visit", async ({ browser, host }) => {
  const visit = async (url: string, finish: (page: Page) => Promise<number>) => {
    const page = await browser.newPage({ viewport: { width: 360, height: 640 } });
    await slow(page);
    await page.goto(url, { waitUntil: "commit" });
    const time = await finish(page);
    await page.close();
    return time;
  };
  const bare = await startBarePage();
  const [times, bareTimes]: [number[], number[]] = [[], []];
  try {
    for (let count = 0; count < samples(3); count++) {
      bareTimes.push(await visit(bare.url, bare.finishedAt));
      host.serve = slowLink();
      times.push(await visit(`${host.url}?seed=7`, async (page) => (await page.evaluate(clue))[1]));
    }
  } finally {
    bare.stop();
  }
  const baseline = { name: "a bare page", times: bareTimes };
  reportTimes("a first visit at 1.6 Mbit/s until a clue shows", times, baseline, 1.1);
});

test("a return visit", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7&stay=0`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await slow(page);
  await page.goto("about:blank");
  const [times, baseline] = await besideFixedWork(page, async () => {
    const visits = [];
    for (let visit = 0; visit < samples(9); visit++) {
      await page.goto(`${host.url}?seed=7&stay=0`, { waitUntil: "commit" });
      visits.push((await page.evaluate(clue))[1]);
      await page.goto("about:blank");
    }
    return visits;
  });
  reportTimes("a return visit until a clue shows", times, baseline, 10);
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
  for (let thief = 0; thief < samples(11); thief++) {
    bare.push(await bareTap(page));
    await key(page, "Clue").hover();
    times.push(await timed(page, ".wanted img", () => key(page, "Clue").tap()));
    await press(page, "New thief", "Yes");
  }
  reportTap("a tap until a new poster shows", times, bare, 10);
});
