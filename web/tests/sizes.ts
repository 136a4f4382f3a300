// Looks at a screen at every size.

import type { Page } from "@playwright/test";
import { layoutFaults } from "./faults";

const SIZES = [
  [320, 568],
  [360, 640],
  [390, 844],
  [430, 932],
  [768, 1024],
  [1366, 768],
] as const;

/** Gives its faults. SHOTS names a folder for its pictures. */
export async function lookAt(
  page: Page,
  screen: string,
  sizes: readonly (readonly [number, number])[] = SIZES,
) {
  const faults: string[] = [];
  for (const [width, height] of [...sizes].reverse()) {
    await page.setViewportSize({ width, height });
    await page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 30))),
    );
    faults.push(
      ...(await page.evaluate(layoutFaults)).map((fault) => `${screen} at ${width}: ${fault}`),
    );
    if (process.env.SHOTS)
      await page.screenshot({ path: `${process.env.SHOTS}/${screen} ${width}.png` });
  }
  return faults;
}
