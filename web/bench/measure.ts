// What the benchmarks share.

import { expect, type Page } from "@playwright/test";

/** Prints the median, the value that 95% do not exceed, and the worst. A `share` must meet the target. */
export function report(what: string, values: number[], target: number, share = 0.5) {
  const sorted = values.toSorted((one, other) => one - other);
  const at = (part: number) => sorted[Math.ceil(values.length * part) - 1] ?? Number.NaN;
  const [median, most, worst] = [0.5, 0.95, 1].map((part) => at(part).toFixed(0));
  const spread = values.length > 1 ? `, 95% ${most}, worst ${worst} of ${values.length}` : "";
  console.log(`${what}: ${median}${spread}; target ${target}`);
  expect.soft(at(share), what).toBeLessThanOrEqual(target);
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

export async function slow(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
}
