import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { nextTurn } from "./detective";
import { arrest, clues, DIST, key, passesAxe, press, shows, test } from "./table";

for (const [width, height] of [
  [320, 568],
  [568, 320],
  [390, 844],
  [844, 390],
  [768, 1024],
  [1366, 768],
] as const) {
  test(`at ${width} x ${height} every key and word fits, and keys are 44 px`, async ({
    page,
    host,
  }) => {
    await page.setViewportSize({ width, height });
    await page.goto(`${host.url}?seed=7&escape=0`);
    await clues(page, "3Cr");
    await expect(page.locator(".digits .lit")).toHaveCount(5 + 4 + 2);
    await arrest(page, 376);
    await shows(page, "Got");
    for (const button of await page.getByRole("button").all()) {
      await expect(button).toBeInViewport({ ratio: 0.99 });
      const box = await button.boundingBox();
      expect(Math.min(box?.width ?? 0, box?.height ?? 0)).toBeGreaterThanOrEqual(44);
    }
    for (const part of [".digits", ".words"])
      await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
  });
}

test("axe passes on every screen", async ({ page, host }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr", "3dr");
  await passesAxe(page);
  const menu = [
    "How the thief moves",
    "The sounds",
    "Rules of the game",
    "New game",
    "Earlier games",
  ];
  for (const path of [
    ["History"],
    ["Map"],
    ["New thief"],
    ["Menu"],
    ...menu.map((item) => ["Menu", item]),
  ]) {
    await press(page, ...path);
    await passesAxe(page);
    await press(page, "Close");
  }
  await page.setViewportSize({ width: 1366, height: 768 });
  await press(page, "Arrest");
  await passesAxe(page);
});

test("opened from a file, it says what to do", async ({ browser, page, host }) => {
  const advice = "cannot run this page from a file";
  const local = await browser.newPage();
  await local.goto(pathToFileURL(`${DIST}/index.html`).href);
  await expect(local.getByText(advice)).toBeVisible();
  await local.close();
  await page.goto(host.url);
  await expect(page.getByText(advice)).toBeHidden();
});

for (const [setting, width, height, font] of [
  ["200% zoom", 206, 390, "100%"],
  ["large text", 360, 640, "200%"],
] as const) {
  test(`with ${setting}, every control can be reached and none is cut`, async ({ page, host }) => {
    await page.setViewportSize({ width, height });
    for (const link of ["seed=7", "mode=play&seed=7&players=Ann,Bob&assist", "mode=puzzle"]) {
      await page.goto(`${host.url}?${link}`);
      await page.evaluate(
        (size) => document.documentElement.style.setProperty("font-size", size),
        font,
      );
      await (link.includes("play") ? nextTurn(page) : expect(key(page, "Menu")).toBeEnabled());
      for (const button of await page.getByRole("button", { disabled: false }).all()) {
        await button.click({ trial: true, timeout: 5000 });
        const fits = await button.evaluate(
          (key) =>
            key.scrollWidth <= key.clientWidth + 1 &&
            key.getBoundingClientRect().right <= innerWidth,
        );
        expect(fits, (await button.textContent()) ?? "").toBe(true);
      }
    }
  });
}

test("in high contrast the keys have edges and the display can be read", async ({ page, host }) => {
  await page.emulateMedia({ forcedColors: "active" });
  await page.goto(`${host.url}?seed=7`);
  await clues(page, "3Cr");
  await expect(key(page, "Clue")).toHaveCSS("border-top-width", "2px");
  const ink = await page.locator(".words").evaluate((words) => getComputedStyle(words).color);
  await expect(page.locator(".digits .lit").first()).toHaveCSS("fill", ink);
});

test("the keys work in a layout that is not Latin", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7`);
  await shows(page, "On");
  await page.waitForTimeout(600);
  await page.evaluate(() =>
    dispatchEvent(new KeyboardEvent("keydown", { key: "с", code: "KeyC" })),
  );
  await shows(page, "3Cr");
});

test("the page comes with its licences", async ({ page, host }) => {
  const notices = await (await page.request.get(`${host.url}NOTICES.txt`)).text();
  for (const library of ["preact", "encoding_rs", "rand_core"]) expect(notices).toContain(library);
});
