// The baseline for work on the CPU: a piece of JavaScript that uses none of the product.
// The targets were set where it takes 100 ms in a slowed page, so 10 times it stands for a second.

import type { Page } from "@playwright/test";
import type { Baseline } from "./measure";

/**
 * Searches a grid, sorts, and makes and reads JSON. Gives the milliseconds that this took.
 * Every target that is a multiple of it must be set anew if it is changed.
 */
export function fixedWork(): number {
  const start = performance.now();
  const SIDE = 200;
  const SQUARES = SIDE * SIDE;
  const [distances, queue] = [new Int32Array(SQUARES), new Int32Array(SQUARES)];
  let total = 0;
  for (let round = 0; round < 10; round++) {
    distances.fill(0);
    distances[0] = 1;
    for (let next = 0, end = 1; next < end; next++) {
      const from = queue[next] ?? 0;
      for (const step of [1, SIDE, SQUARES - 1, SQUARES - SIDE]) {
        const to = (from + step) % SQUARES;
        if (distances[to] || (to * 7919 + round) % 11 === 0) continue;
        distances[to] = (distances[from] ?? 0) + 1;
        queue[end++] = to;
      }
    }
    const some = Array.from(distances.subarray(0, 1000), (distance, at) => ({ at, distance }));
    some.sort((one, other) => one.distance - other.distance);
    total += JSON.parse(JSON.stringify(some)).at(-1).distance;
  }
  // Using the result keeps a compiler from leaving the work out.
  return total > 0 ? performance.now() - start : Number.NaN;
}

/** Times the fixed work in a page, under whatever slowing the page has. */
export async function timeFixedWork(page: Page): Promise<number[]> {
  const work = await page.evaluateHandle<{ fixedWork: () => number }>(
    `({ fixedWork: ${fixedWork} })`,
  );
  // The first runs also compile it.
  return work.evaluate(({ fixedWork: run }) => Array.from({ length: 7 }, run).slice(2));
}

export function fixedWorkBaseline(before: number[], after: number[]): Baseline {
  return { name: "the fixed work", times: [...before, ...after] };
}

/** Takes some measures between two timings of the fixed work. The page must be idle at both. */
export async function besideFixedWork<Measures>(page: Page, measure: () => Promise<Measures>) {
  const before = await timeFixedWork(page);
  const measures = await measure();
  return [measures, fixedWorkBaseline(before, await timeFixedWork(page))] as const;
}
