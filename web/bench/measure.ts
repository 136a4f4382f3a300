// What the benchmarks share.

import { expect, type Page } from "@playwright/test";

export function quantile(values: number[], share: number) {
  return (
    values.toSorted((one, other) => one - other)[Math.ceil(values.length * share) - 1] ?? Number.NaN
  );
}

/** Prints the median, the value that 95% do not exceed, and the worst. A `share` must meet the target. */
export function report(what: string, values: number[], target: number, share = 0.5) {
  const at = (part: number) => quantile(values, part);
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

/** Times a tap on a button that only changes its own words, for the other taps to be held against. */
export async function bareTap(page: Page) {
  await page.evaluate(() => {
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
    button.onclick = () => Object.assign(button, { className: "pressed", textContent: "pressed" });
    document.body.append(button);
  });
  await page.waitForTimeout(600);
  const time = await timed(page, "#bare.pressed", () => page.touchscreen.tap(22, 22));
  await page.evaluate(() => document.querySelector("#bare")?.remove());
  return time;
}

/** Reports a tap beside bare ones of the same run. Its median may be so many times theirs. */
export function reportTap(what: string, values: number[], bare: number[], most: number) {
  report(`${what}, ms`, values, Math.round(most * quantile(bare, 0.5)));
  const ratio = (quantile(values, 0.5) / quantile(bare, 0.5)).toFixed(1);
  console.log(
    `  ${ratio} times a bare button's ${quantile(bare, 0.5).toFixed(0)} ms; target ${most}`,
  );
}

export async function slow(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
}
