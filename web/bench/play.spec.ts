// Measures the full game against its targets. docs/page.md has the figures.

import { join } from "node:path";
import type { Page } from "@playwright/test";
import { action, nextTurn } from "../tests/detective";
import { press, ROOT, shows, test } from "../tests/table";
import { report, slow } from "./measure";

test.use({ actionTimeout: 15_000 });

/**
 * The milliseconds from the next tap until the frame after the one in which `selector` matches.
 * A tap that hits a wall shows nothing, and gives NaN.
 */
async function timed(page: Page, selector: string, tap: () => Promise<unknown>) {
  const timing = await page.evaluateHandle((wanted) => {
    const time = new Promise<number>((resolve) => {
      const wait = ({ timeStamp }: Event) => {
        const look = () => {
          if (document.querySelector(wanted))
            setTimeout(() => resolve(performance.now() - timeStamp));
          else requestAnimationFrame(look);
        };
        requestAnimationFrame(look);
      };
      setTimeout(() => resolve(Number.NaN), 5000);
      addEventListener("pointerup", wait, { once: true, capture: true });
    });
    return { time };
  }, selector);
  await tap();
  return timing.evaluate(({ time }) => time);
}

test("starting a game", async ({ page, host }) => {
  await slow(page);
  const times = [];
  for (let game = 0; game < 9; game++) {
    await page.goto(`${host.url}?seed=${game}`);
    await shows(page, "On");
    await page.evaluate(async () => {
      const [shelf] = await indexedDB.databases();
      if (shelf?.name) indexedDB.deleteDatabase(shelf.name);
    });
    await press(page, "Game");
    times.push(await timed(page, ".table .board g[transform] > image", () => press(page, "Start")));
  }
  report("Start until the board shows, ms", times, 1000);
});

test("taps in a game", async ({ page, host }) => {
  await page.goto(
    `${host.url}?mode=play&seed=7&players=You,hard,hard,hard&escape=100&max-escapes=99`,
  );
  await slow(page);
  const picks: number[] = [];
  const confirms: number[] = [];
  const skips: number[] = [];
  const others: number[] = [];
  for (let turn = 0; turn < 30; turn++) {
    await nextTurn(page);
    await page.waitForTimeout(800);
    picks.push(
      await timed(page, ".panel .words:not(:has(.dice)) + .actions .main, .cursor .way", () =>
        page.touchscreen.tap(120 + 4 * turn, 330),
      ),
    );
    if (!(await action(page, /^Walk to/).count())) await press(page, "Cancel", "End");
    await page.waitForTimeout(800);
    confirms.push(
      await timed(page, ".actions > :only-child:not(.main)", () =>
        action(page, /^(Walk to|End the)/).tap(),
      ),
    );
    // A skip has the three bots think one after the other, with no pause between.
    const log = await page.getByRole("button", { name: "Log" }).boundingBox();
    await page.waitForTimeout(500);
    if (turn % 2 === 0) {
      await page.locator(".words").evaluate((words) => {
        const mark = new MutationObserver(() => words.setAttribute("data-changed", ""));
        words.removeAttribute("data-changed");
        addEventListener(
          "pointerup",
          () => mark.observe(words, { subtree: true, childList: true, characterData: true }),
          { once: true },
        );
        setTimeout(() => mark.disconnect(), 2000);
      });
      skips.push(await timed(page, ".words[data-changed]", () => page.touchscreen.tap(180, 330)));
      continue;
    }
    others.push(
      await timed(page, "dialog[open]", async () => {
        await page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" })));
        await page.touchscreen.tap((log?.x ?? 0) + 20, (log?.y ?? 0) + 20);
      }),
    );
    await press(page, "Close");
  }
  report("a tap on a square until its choices show, ms", picks, 100);
  report("a tap that confirms, ms", confirms, 100);
  report("a tap that skips, and so sets the bots thinking, ms", skips, 100);
  report("a tap on Log while they think, ms", others, 100);
});

// The slowing does not reach a worker, so here the engine runs on the page's own thread.
test("hard's turns", async ({ page, host }) => {
  await page.route("**/bare/*", (route) =>
    route.fulfill({ path: join(ROOT, "web/wasm", route.request().url().split("/").at(-1) ?? "") }),
  );
  await page.goto(host.url);
  await slow(page);
  const times = await page.evaluate(async (address) => {
    const engine = await import(address);
    await engine.default();
    const turns = [];
    for (let seed = 0; seed < 30; seed++) {
      const game = engine.Game.start(["mode", "play", "players", "hard,medium"], null, seed);
      let [step, spent] = [JSON.parse(game.started()).opening, 0];
      while (step.under_way) {
        const [seat, start] = [step.standing.active, performance.now()];
        step = JSON.parse(game.step_bot());
        if (seat !== 0) continue;
        spent += performance.now() - start;
        if (
          !step.events.some(({ event }: { event: string }) => event === "end" || event === "arrest")
        )
          continue;
        turns.push(spent);
        spent = 0;
      }
      game.free();
    }
    return turns;
  }, `${host.url}bare/engine.js`);
  report("95% of hard's turns, ms", times, 400, 0.95);
});
