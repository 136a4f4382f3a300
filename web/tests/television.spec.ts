// The television: what a room can read and scan on it, and how it passes from game to game.

import { expect, type Page } from "@playwright/test";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { news } from "./detective";
import { type Evening, notices, test } from "./evening";
import { lookAt } from "./sizes";
import { key, press } from "./table";

test.use({ contextOptions: { reducedMotion: "reduce" }, actionTimeout: 15_000 });
test.describe.configure({ timeout: 240_000 });

const SIZES = [
  [1920, 1080],
  [1280, 720],
] as const;
const NAMES = ["Maximiliana Wood", "Bartholomew Ames", "Wilhelmina Marsh", "Christopher Lamb"];
const CLEAR_SHARE = 0.05;

/** Whether anything is drawn in the margin. The background there is dark, and nothing else is. */
function hasUsedMargin({ width, height, data }: PNG) {
  const isInMargin = (at: number, side: number) =>
    Math.min(at, side - 1 - at) < side * CLEAR_SHARE - 1;
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      if (!isInMargin(x, width) && !isInMargin(y, height)) continue;
      const pixel = 4 * (y * width + x);
      if (Math.max(...data.subarray(pixel, pixel + 3)) > 70) return true;
    }
  return false;
}

/** Checks a screenshot at each size, as a camera in the room would see it. */
async function expectLegible(television: Page, moment: string, link: string) {
  await television.locator(".invite path[d]").waitFor();
  for (const [width, height] of SIZES) {
    const where = `${moment} at ${width}`;
    expect.soft(await lookAt(television, `television ${moment}`, [[width, height]])).toEqual([]);
    const picture = PNG.sync.read(await television.screenshot());
    expect.soft(jsQR(new Uint8ClampedArray(picture.data), width, height)?.data, where).toBe(link);
    expect.soft(hasUsedMargin(picture), `the margin, ${where}`).toBe(false);
    // A decoder reads a screenshot at a size that no camera could from a sofa.
    const code = await television.locator(".invite svg").boundingBox();
    expect.soft(code?.height, where).toBeGreaterThan(height / 5);
  }
}

/** Takes every seat without a browser. */
async function takeSeats(evening: Evening, code: string, count: number) {
  const path = `tables/${code}`;
  const keys: string[] = [];
  for (let seat = 0; seat < count; seat++)
    keys.push((await evening.api(`${path}/seats/${seat}`, {}, "")).key);
  const send = async (command: string, seat: number) => {
    const { version } = await evening.api(path);
    const body = { command, version, id: String(version) };
    expect((await evening.api(`${path}/commands`, body, keys[seat])).message).toBeUndefined();
  };
  /** Makes the move that the hint gives, or a thief's first. Gives whether the game goes on. */
  const move = async () => {
    const { is_over: isOver, to_act: seat, seats } = (await evening.api(path)).table;
    if (isOver) return false;
    if (seats[seat].is_thief) {
      const { events } = await evening.api(path, undefined, keys[seat]);
      await send(events.at(-1).legal[0], seat);
    } else {
      const { choices } = await evening.api(`${path}/page`, { what: "hint" }, keys[seat]);
      await send(`take ${choices[0].moves}`, seat);
    }
    return true;
  };
  return { send, move };
}

const ending = (television: Page) =>
  television.getByRole("region", { name: "The end of the game" });

test("four long names leave the margin clear and the QR code legible", async ({ evening }) => {
  const { link, code } = await evening.open({
    players: NAMES.join(),
    rules: "modern",
    wanted: "gang",
    town: "7-small",
    assist: true,
    seed: 3,
  });
  const television = await evening.television(link);
  await expect(television.locator(".glass li")).toContainText([/^\dCr .*an alarm/i]);
  await expectLegible(television, "lobby", link);

  const { move } = await takeSeats(evening, code, NAMES.length);
  for (let moves = 0; moves < 5; moves++) await move();
  await expect(television.locator(".glass li").nth(2)).toHaveText(/^\S{3} \w+ \w+ .*\.$/);
  await expectLegible(television, "mid-game", link);

  await evening.kill();
  await expect(notices(television)).toContainText("Trying again");
  await expect(notices(television)).not.toContainText(/your seat/i);
  const picture = PNG.sync.read(await television.screenshot());
  expect(hasUsedMargin(picture), "a notice is in the margin").toBe(false);
  await evening.start();

  while (await move());
  await expect(ending(television)).toContainText("Games won", { timeout: 60_000 });
  await expectLegible(television, "end", link);
});

test("another game waits until the last arrest and the end have been shown", async ({
  evening,
}) => {
  const { link, code } = await evening.open({
    players: "Ann",
    thief: "Cy",
    town: "7-small",
    assist: true,
    escape: 0,
    seed: 3,
  });
  const television = await evening.television(link);
  const { send, move } = await takeSeats(evening, code, 2);
  while (await move());
  await send("new", 0);
  await expect(news(television)).toContainText(/jail|caught/i, { timeout: 60_000 });
  await expect(ending(television), "the arrest is still being told").toBeHidden();
  await expect(ending(television)).toBeVisible({ timeout: 60_000 });
  await expect(ending(television).getByRole("listitem")).toHaveText(["Cy 0", "Ann 1"]);
  await expect(ending(television)).toContainText("Ann is the thief in the next game.");
  await expect(television.locator("h1")).toContainText(" won");
  await expect(television.locator("h1")).toContainText("Ann's turn");
  await expect(ending(television)).toBeHidden();
  expect(evening.requests.filter((request) => /^television .*\.wasm/.test(request))).toEqual([]);
});

test("with the box, the clues are explained, and a new thief is followed", async ({ evening }) => {
  const { link } = await evening.open({ mode: "scanner", thief: "easy", wanted: "abe", seed: 7 });
  const [scanner, television] = [
    await evening.seat(link, "the scanner"),
    await evening.television(link),
  ];
  const clues = television.locator(".glass li");
  for (const count of [1, 2, 3]) {
    await press(scanner, "Clue");
    await expect(clues).toHaveCount(count);
  }
  await expect(clues.last()).toHaveText(/^\dCr An alarm rings in /);
  await expectLegible(television, "box", link);
  await press(scanner, "New thief", "Yes");
  await expect(clues.nth(1)).toBeHidden();
});

test("a television that was chosen by mistake leads back to the seats", async ({ evening }) => {
  const { link } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const page = await evening.television(link);
  await press(page, "Take a seat");
  await expect(key(page, "I am Ann")).toBeVisible();
  await page.reload();
  await press(page, "I am Ann");
  await expect(key(page, "The table")).toBeVisible();
});

test("a set with Chromium 94 is told to use a laptop and a cable", async ({ evening }) => {
  const { link } = await evening.open({ players: "Ann,Bob" });
  const page = await evening.device("old television", 1280, 720);
  await page.addInitScript(() => {
    // Chromium got these in 103 and 105.
    Reflect.deleteProperty(AbortSignal, "timeout");
    CSS.supports = () => false;
  });
  await page.goto(link);
  await expect(page.getByText("connect a laptop to it with a cable")).toBeVisible();
  await expect(page.locator("#app")).toBeHidden();
  const picture = PNG.sync.read(await page.screenshot());
  expect(hasUsedMargin(picture)).toBe(false);
  await lookAt(page, "television old", [[1280, 720]]);
});
