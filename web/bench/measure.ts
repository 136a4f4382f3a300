// What the benchmarks share.

import { expect, type Page } from "@playwright/test";

/** Prints the value that a `share` of them do not exceed, the median by default, and the worst. */
export function report(what: string, all: number[], target: number, share = 0.5) {
  const values = all.filter(Number.isFinite);
  expect(values.length, what).toBeGreaterThan(all.length * 0.7);
  const sorted = values.toSorted((one, other) => one - other);
  const [usual = 0, worst = 0] = [sorted[Math.floor(values.length * share)], sorted.at(-1)];
  const spread = values.length > 1 ? `, at worst ${worst.toFixed(0)} of ${values.length}` : "";
  console.log(`${what}: ${usual.toFixed(0)}${spread}; target ${target}`);
  expect.soft(usual, what).toBeLessThanOrEqual(target);
}

export async function slow(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
}
