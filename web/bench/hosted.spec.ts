// Measures a hosted table against its targets. docs/performance.md has the figures.

import { expect, type Page, type Request } from "@playwright/test";
import { action, news } from "../tests/detective";
import { banner, type Evening, inTurnOrder, setHidden, test } from "../tests/evening";
import { BOARD, nearSquare, tapper } from "./aim";
import { startEngineFirst } from "./engine-first";
import { fixedWorkBaseline, timeFixedWork } from "./fixed-work";
import { bareTap, reportAmount, reportTap, reportTimes, samples, slow, timed } from "./measure";

const SEAT = ".lobby .action";

/** The clock's time at the frame after the one in which `selector` matches. */
function shownAt(page: Page, selector: string) {
  return page.evaluateHandle(
    (wanted) => ({
      time: new Promise<number>((resolve) => {
        const look = () =>
          document.querySelector(wanted)
            ? setTimeout(() => resolve(Date.now()))
            : requestAnimationFrame(look);
        look();
      }),
    }),
    selector,
  );
}

async function rivals(evening: Evening) {
  const { link } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const [ann, bob] = [await evening.seat(link, "Ann"), await evening.seat(link, "Bob")];
  await Promise.all([ann, bob].map(slow));
  return async () => {
    const [actor, other] = await inTurnOrder([ann, bob]);
    await expect(news(actor)).toContainText("Your turn: ");
    await expect(action(other, /^Skip ahead/)).toHaveCount(0);
    await actor.waitForTimeout(600);
    return [actor, other] as const;
  };
}

/** Takes the first seat as soon as it shows, and logs the time of the frame that shows the board. */
function takeSeat([seat, board]: readonly [string, string]) {
  let button: HTMLElement | null = null;
  const look = () => {
    if (!button) {
      button = document.querySelector(seat);
      button?.click();
    }
    if (!document.querySelector(board)) requestAnimationFrame(look);
    else setTimeout(() => console.log(`board at ${performance.now()}`));
  };
  look();
}

/** Gives the time from a table's link to a seat's board at 10 Mbit/s, and all that was downloaded. */
async function firstVisit(evening: Evening) {
  [evening.bytesASecond, evening.delay] = [1_250_000, 10];
  const { link } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const page = await evening.device("Ann");
  await slow(page);
  evening.downloads.length = 0;
  // Driving the page from outside would add work of its own to the slowed thread.
  await page.addInitScript(takeSeat, [SEAT, BOARD] as const);
  const shown = page.waitForEvent("console", (message) => message.text().startsWith("board at "));
  await page.goto(link, { waitUntil: "commit" });
  const milliseconds = Number((await shown).text().split(" ").at(-1));
  const downloads = [...evening.downloads];
  await page.close();
  return { milliseconds, downloads };
}

test("from the link to my seat", async ({ evening }, info) => {
  const baseline = await startEngineFirst(evening, info);
  const [times, baselineTimes, sizes]: [number[], number[], number[]] = [[], [], []];
  try {
    // A host gzips each file of --page when it is first asked for, which is not to be timed.
    for (const host of [baseline.evening, evening]) await firstVisit(host);
    for (let visit = 0; visit < samples(5); visit++) {
      baselineTimes.push((await firstVisit(baseline.evening)).milliseconds);
      const { milliseconds, downloads } = await firstVisit(evening);
      times.push(milliseconds);
      sizes.push(downloads.reduce((sum, { bytes }) => sum + bytes, 0) / 1000);
      expect(downloads.filter(({ path }) => path.endsWith(".wasm"))).toEqual([]);
    }
  } finally {
    await baseline.stop();
  }
  const size = Math.max(...sizes);
  reportAmount("the files and answers before my seat's board shows, KB as sent", size, 150);
  const engineFirst = { name: "the same with the engine first", times: baselineTimes };
  reportTimes("a first visit at 10 Mbit/s until my seat's board shows", times, engineFirst, 0.5);
});

test("a hidden tab", async ({ evening }) => {
  const { link } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const page = await evening.device("Ann");
  const open = new Set<Request>();
  page.on("request", (request) => open.add(request));
  page.on("requestfinished", (request) => open.delete(request));
  page.on("requestfailed", (request) => open.delete(request));
  await page.clock.install();
  await page.goto(link);
  await page.locator(SEAT).first().click();
  await expect(banner(page)).toBeVisible();
  await setHidden(page, true);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 1000));
  /** The clock stands still while a request is open, or every request would time out. */
  const pass = async (minutes: number) => {
    for (let second = 0; second < 60 * minutes; second++) {
      await page.clock.runFor(1000);
      if (open.size > 0) await expect.poll(() => open.size, { intervals: [2] }).toBe(0);
    }
  };
  await pass(10);
  const before = evening.requests.length;
  await pass(20);
  const requests = 3 * (evening.requests.length - before);
  reportAmount("requests an hour from a tab that has been hidden for ten minutes", requests, 120);
  expect(requests, "a hidden tab must still hear of its turn").toBeGreaterThan(0);
});

test("a move, and coming back", async ({ evening }) => {
  const turn = await rivals(evening);
  const [moves, returns]: [number[], number[]] = [[], []];
  const timeIdlePhone = async () => timeFixedWork((await turn())[0]);
  const before = await timeIdlePhone();
  for (let move = 0; move < samples(20) + samples(4); move++) {
    const [actor, other] = await turn();
    const { x, y } = await nearSquare(actor);
    await actor.touchscreen.tap(x, y);
    const walk = await tapper(actor, action(actor, /^Walk to/));
    if (move < samples(20)) {
      const shown = await shownAt(other, ".actions > .action:only-child");
      const lifted = await actor.evaluateHandle(() => ({
        time: new Promise<number>((resolve) =>
          addEventListener("pointerup", () => resolve(Date.now()), { once: true, capture: true }),
        ),
      }));
      await walk();
      moves.push(
        (await shown.evaluate(({ time }) => time)) - (await lifted.evaluate(({ time }) => time)),
      );
      // The other phone can have the move before the mover has its answer.
      await expect(actor).not.toHaveTitle(/^Your turn/);
      continue;
    }
    const name = await other.evaluate(() => navigator.userAgent);
    evening.fate = (device) => (device === name ? "hang" : undefined);
    await setHidden(other, true);
    await walk();
    await expect(actor).not.toHaveTitle(/^Your turn/);
    evening.fate = () => undefined;
    const [shown, start] = [await shownAt(other, ".reach .dots:not([d=''])"), Date.now()];
    await setHidden(other, false);
    returns.push((await shown.evaluate(({ time }) => time)) - start);
    await expect(other).toHaveTitle(/^Your turn/);
  }
  const baseline = fixedWorkBaseline(before, await timeIdlePhone());
  reportTimes("a confirming tap until the move starts on another phone", moves, baseline, 3, "95%");
  reportTimes("from coming into sight until my turn shows", returns, baseline, 20, "worst");
});

test("a tap on a square, far from the host", async ({ evening }) => {
  const turn = await rivals(evening);
  evening.delay = 150;
  const [answers, choices]: [number[], number[]] = [[], []];
  const [bare, bareFetches]: [number[], number[]] = [[], []];
  for (let tap = 0; tap < samples(9); tap++) {
    const [actor] = await turn();
    bare.push(await bareTap(actor));
    bareFetches.push(await bareTap(actor, "icon.svg"));
    const [{ x, y }, asked] = [await nearSquare(actor), evening.requests.length];
    const inner = async () =>
      answers.push(await timed(actor, ".cursor", () => actor.touchscreen.tap(x, y)));
    choices.push(await timed(actor, ".actions .main", inner));
    expect(
      evening.requests.slice(asked).filter((request) => request.includes("POST")),
    ).toHaveLength(1);
    await actor.keyboard.press("Escape");
  }
  reportTap("a tap on a square until it is marked", answers, bare, 6);
  const baseline = { name: "a bare button that fetches a file", times: bareFetches };
  reportTimes("the same until its choices show, with 150 ms each way", choices, baseline, 1.7);
});
