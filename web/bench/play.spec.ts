// Measures the full game against its targets. docs/performance.md has the figures.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { action, nextTurn, skip } from "../tests/detective";
import { choose, key, press, program, ROOT, shows, test } from "../tests/table";
import { BOARD, nearSquare, tapper } from "./aim";
import { besideFixedWork } from "./fixed-work";
import { bareTap, reportTap, reportTimes, samples, slow, timed } from "./measure";

test.use({ actionTimeout: 15_000 });

test("starting a game", async ({ page, host }) => {
  await slow(page);
  const [times, baseline] = await besideFixedWork(page, async () => {
    const starts = [];
    for (let game = 0; game < samples(7); game++) {
      await page.goto(`${host.url}?seed=${game}`);
      await shows(page, "On");
      await page.evaluate(async () => {
        const [shelf] = await indexedDB.databases();
        if (shelf?.name) indexedDB.deleteDatabase(shelf.name);
      });
      await press(page, "Game");
      starts.push(await timed(page, BOARD, () => press(page, "Start")));
    }
    await page.goto("about:blank");
    return starts;
  });
  reportTimes("Start until the board shows", times, baseline, 10);
});

test("taps in a game", async ({ page, host }) => {
  await page.goto(
    `${host.url}?mode=play&seed=7&players=You,hard,hard,hard&escape=100&max-escapes=99`,
  );
  await slow(page);
  const times: Record<string, number[]> = {};
  const bare: number[] = [];
  const time = async (what: string, selector: string, tap: () => Promise<unknown>) => {
    times[what] = [...(times[what] ?? []), await timed(page, selector, tap)];
  };
  for (let turn = 0; turn < samples(22); turn++) {
    await nextTurn(page);
    await page.waitForTimeout(800);
    bare.push(await bareTap(page));
    const { x, y } = await nearSquare(page);
    await time("a square", ".actions .main", () => page.touchscreen.tap(x, y));
    const walk = await tapper(page, action(page, /^Walk to/));
    await time("a choice", ".actions > :only-child:not(.main)", walk);
    const log = await tapper(page, key(page, "Log"));
    if (turn % 2 === 0) {
      await markNextChange(page);
      await time("skipping ahead", ".words[data-changed]", () => page.touchscreen.tap(180, 330));
    } else {
      // A skip has the three bots think one after the other, with no pause between.
      await time("Log, while bots think", "dialog[open]", () => skip(page).then(log));
      await press(page, "Close");
    }
  }
  for (const [what, values] of Object.entries(times))
    reportTap(`a tap on ${what}`, values, bare, 6);
});

function markNextChange(page: Page) {
  return page.locator(".words").evaluate((words) => {
    const mark = new MutationObserver(() => {
      words.setAttribute("data-changed", "");
      mark.disconnect();
    });
    const watch = () =>
      mark.observe(words, { subtree: true, childList: true, characterData: true });
    words.removeAttribute("data-changed");
    addEventListener("pointerup", watch, { once: true, capture: true });
  });
}

test("undo in a long game", async ({ page, host }, info) => {
  const file = info.outputPath("long.save");
  const flags = ["--players", "You,easy", "--seed", "7", "--escape", "100", "--max-escapes", "999"];
  program(["play", ...flags, "--save", file], "go a\nend\n".repeat(120));
  await page.goto(host.url);
  await press(page, "Menu");
  await choose(page, "Open a saved game", "long.save", readFileSync(file));
  await nextTurn(page);
  await slow(page);
  const [times, bare]: [number[], number[]] = [[], []];
  for (let undo = 0; undo < samples(11); undo++) {
    bare.push(await bareTap(page));
    if (await key(page, "Dismiss").count()) await press(page, "Dismiss");
    times.push(await timed(page, ".note:not(.lesson)", await tapper(page, key(page, "Undo"))));
  }
  reportTap("a tap on Undo after 200 turns", times, bare, 6);
});

/** The slowing does not reach a worker, so these run the engine on the page's own thread. */
async function bareEngine(page: Page, url: string) {
  await page.route("**/bare/*", (route) =>
    route.fulfill({ path: join(ROOT, "web/wasm", route.request().url().split("/").at(-1) ?? "") }),
  );
  await page.goto(url);
  // The page must have finished its own start, or that would be timed too.
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await shows(page, "On");
  await slow(page);
  return page.evaluateHandle(async (address) => {
    const engine = await import(address);
    await engine.default();
    return engine;
  }, `${url}bare/engine.js`);
}

test("hard's turns", async ({ page, host }) => {
  const loaded = await bareEngine(page, host.url);
  const [times, baseline] = await besideFixedWork(page, () =>
    loaded.evaluate((engine, count) => {
      const turns = [];
      for (let seed = 0; seed < count; seed++) {
        const game = engine.Game.start(["mode", "play", "players", "hard,medium"], null, seed);
        let [step, spent] = [JSON.parse(game.started()).opening, 0];
        while (step.under_way) {
          const [seat, start] = [step.state.active, performance.now()];
          step = JSON.parse(game.step_bot());
          if (seat !== 0) continue;
          spent += performance.now() - start;
          if (!step.events.some(({ event }: { event: string }) => /^(end|arrest)$/.test(event)))
            continue;
          turns.push(spent);
          spent = 0;
        }
        game.free();
      }
      return turns;
    }, samples(15)),
  );
  reportTimes("a turn of the hard detective", times, baseline, 4, "95%");
});

test("the hard thief's moves", async ({ page, host }) => {
  const loaded = await bareEngine(page, host.url);
  const [times, baseline] = await besideFixedWork(page, () =>
    loaded.evaluate((engine, count) => {
      const moves = [];
      for (let seed = 0; seed < count; seed++) {
        const seats = ["players", "medium,medium", "thief", "hard", "wanted", "gang"];
        const game = engine.Game.start(["mode", "play", ...seats], null, seed);
        for (let step = JSON.parse(game.started()).opening; step.under_way; ) {
          const start = performance.now();
          step = JSON.parse(game.step_bot());
          if (step.events[0].event === "clue") moves.push(performance.now() - start);
        }
        game.free();
      }
      return moves;
    }, samples(6)),
  );
  reportTimes("a move of the hard thief", times, baseline, 4, "95%");
});

test("a new town", async ({ page, host }) => {
  const loaded = await bareEngine(page, host.url);
  const [times, baseline] = await besideFixedWork(page, () =>
    loaded.evaluate(
      (engine, count) =>
        Array.from({ length: count }, (_, seed) => {
          const start = performance.now();
          engine.town(String(seed));
          return performance.now() - start;
        }),
      samples(25),
    ),
  );
  reportTimes("a new town", times, baseline, 20);
});

test("a review", async ({ page, host }) => {
  const loaded = await bareEngine(page, host.url);
  const [times, baseline] = await besideFixedWork(page, () =>
    loaded.evaluate((engine, count) => {
      const reviews = [];
      for (let seed = 0; seed < count; seed++) {
        const game = engine.Game.start(["mode", "play", "players", "medium,medium"], null, seed);
        while (JSON.parse(game.step_bot()).under_way);
        const start = performance.now();
        game.review({ tell() {} });
        reviews.push(performance.now() - start);
        game.free();
      }
      return reviews;
    }, samples(5)),
  );
  reportTimes("the review of two players' game", times, baseline, 30);
});

test("opening a case", async ({ page, host }) => {
  const engine = await bareEngine(page, host.url);
  const timeCases = async (loaded: typeof import("../wasm/engine"), address: string) => {
    const solo: typeof import("../wasm/solo") = await import(address);
    await solo.default();
    const record = solo.PlayerRecord.empty("2027-01-31");
    // A case's last route takes the longest to find.
    const cases = {
      "lesson-1": 1,
      "lesson-2": 1,
      "classic-1": 1,
      "lou-3": 1,
      daily: 1,
      "dunn-2": 7,
      "abe-3": 20,
      "nash-3": 20,
    };
    return Object.entries(cases).map(([name, tryNumber]) => {
      const start = performance.now();
      const { settings } = JSON.parse(record.plan(name, null, String(tryNumber), []));
      const game = loaded.Game.start_case(Object.entries<string>(settings).flat());
      game.started();
      game.free();
      return { name: `${name}, try ${tryNumber}`, time: performance.now() - start };
    });
  };
  const [opened, baseline] = await besideFixedWork(page, () =>
    engine.evaluate(timeCases, `${host.url}bare/solo.js`),
  );
  for (const { name, time } of opened) console.log(`  ${name}: ${time.toFixed(0)} ms`);
  const times = opened.map(({ time }) => time);
  reportTimes("opening a case", times, baseline, 10, "worst");
});
