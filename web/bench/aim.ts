// Finds where to tap, before the time of a tap begins.

import type { Locator, Page } from "@playwright/test";

/** The picture of the board, once the view has been set. */
export const BOARD = ".table .board g[transform] > image";

/** Where a button is, once it takes taps. Finding that out must not count toward the tap's time. */
export async function tapper(page: Page, button: Locator) {
  await button.hover();
  const { x = 0, y = 0, width = 0, height = 0 } = (await button.boundingBox()) ?? {};
  await page.waitForTimeout(300);
  return () => page.touchscreen.tap(x + width / 2, y + height / 2);
}

/** The square in reach that is nearest to the pawn, which is always in sight. */
export function nearSquare(page: Page) {
  return page.locator(".reach .dots").evaluate((dots: SVGPathElement) => {
    const pawn = document.querySelector(".pawn.active")?.getBoundingClientRect() ?? new DOMRect();
    const points = Array.from(
      dots.getAttribute("d")?.matchAll(/M(\S+) (\S+?)h/g) ?? [],
      ([, x, y]) =>
        new DOMPoint(Number(x), Number(y)).matrixTransform(dots.getScreenCTM() ?? undefined),
    ).filter(({ x, y }) => document.elementFromPoint(x, y)?.closest(".board > svg"));
    const away = ({ x, y }: DOMPoint) => Math.hypot(x - pawn.x, y - pawn.y);
    return points.sort((one, other) => away(one) - away(other))[0]?.toJSON();
  });
}
