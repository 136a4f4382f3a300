// What the benchmarks share.

import { expect, type Page } from "@playwright/test";

export function quantile(values: number[], share: number) {
  return (
    values.toSorted((one, other) => one - other)[Math.ceil(values.length * share) - 1] ?? Number.NaN
  );
}

/** Times from the same run that owe nothing to the product, and so show how fast the machine is. */
export interface Baseline {
  name: string;
  times: number[];
}

/** How many samples to take. MAX_SAMPLES lowers it, for trying a benchmark quickly. */
export const samples = (count: number) =>
  Math.min(count, Number(process.env.MAX_SAMPLES ?? Infinity));

/** Reports a size or a count, which is the same on any machine. */
export function reportAmount(what: string, amount: number, target: number) {
  console.log(`${what}: ${Number(amount.toFixed(1))}; target ${target}`);
  expect.soft(amount, what).toBeLessThanOrEqual(target);
}

const SHARES = { median: 0.5, "95%": 0.95, worst: 1 };

/** Reports some times. The one that is `judged` may be `target` times the baseline's median. */
export function reportTimes(
  what: string,
  times: number[],
  baseline: Baseline,
  target: number,
  judged: keyof typeof SHARES = "median",
) {
  const spread = Object.entries(SHARES).map(
    ([name, share]) => `${name} ${quantile(times, share).toFixed(0)}`,
  );
  const unit = quantile(baseline.times, 0.5);
  const ratio = quantile(times, SHARES[judged]) / unit;
  console.log(
    `${what}: ${spread.join(", ")} ms, of ${times.length}; ` +
      `${judged} ${ratio.toFixed(2)} times ${baseline.name} (${unit.toFixed(0)} ms); target ${target}`,
  );
  expect.soft(ratio, what).toBeLessThanOrEqual(target);
}

/** The milliseconds from the next tap until the frame after the one in which `selector` matches. */
export async function timed(page: Page, selector: string, tap: () => Promise<unknown>) {
  const timing = await page.evaluateHandle((wanted) => {
    const time = new Promise<number>((resolve, reject) => {
      const wait = ({ timeStamp }: Event) => {
        const look = () => {
          if (document.querySelector(wanted))
            setTimeout(() => resolve(performance.now() - timeStamp));
          else requestAnimationFrame(look);
        };
        requestAnimationFrame(look);
      };
      setTimeout(() => reject(new Error(`no tap led to ${wanted}`)), 10_000);
      addEventListener("pointerup", wait, { once: true, capture: true });
    });
    return { time };
  }, selector);
  await tap();
  return timing.evaluate(({ time }) => time);
}

/** Times a tap on a button that only changes its own words, after fetching `file` if one is named. */
export async function bareTap(page: Page, file?: string) {
  await page.evaluate((address) => {
    const button = Object.assign(document.createElement("button"), {
      id: "bare",
      textContent: "bare",
    });
    Object.assign(button.style, {
      position: "fixed",
      inset: "0 auto auto 0",
      width: "44px",
      height: "44px",
      zIndex: 9,
    });
    button.onclick = async () => {
      if (address) await (await fetch(address, { cache: "no-store" })).text();
      Object.assign(button, { className: "pressed", textContent: "pressed" });
    };
    document.body.append(button);
  }, file);
  await page.waitForTimeout(600);
  const time = await timed(page, "#bare.pressed", () => page.touchscreen.tap(22, 22));
  await page.evaluate(() => document.querySelector("#bare")?.remove());
  return time;
}

/** Reports a tap beside bare ones of the same run. Its median may be so many times theirs. */
export function reportTap(what: string, times: number[], bare: number[], target: number) {
  reportTimes(what, times, { name: "a bare button", times: bare }, target);
}

export async function slow(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
}
