// Looks at a screen at every size.

import type { Page } from "@playwright/test";
import { coveredNumbers } from "./covered";
import { layoutFaults } from "./faults";

const SIZES = [
  [320, 568],
  [360, 640],
  [390, 844],
  [430, 932],
  [768, 1024],
  [1366, 768],
] as const;

/** What covers a number or a chance on the board in front, if a board is drawn. */
export async function boardFaults(page: Page) {
  const image = page.locator(".board image").last();
  if (!(await image.isVisible())) return [];
  // The page's security policy lets no script of its own read the image, so another tab does.
  const tab = await page.context().newPage();
  await tab.goto((await image.getAttribute("href")) ?? "");
  const picture = await tab.evaluate(() => document.documentElement.outerHTML);
  await tab.close();
  return page.evaluate(coveredNumbers, picture);
}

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
  faults.push(...(await boardFaults(page)).map((fault) => `${screen}: ${fault}`));
  return faults;
}
