import { readFileSync, writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import {
  action,
  finish,
  news,
  nextTurn,
  position,
  skip,
  summaryPlayback,
  takeTurn,
  tapCell,
  tapOn,
} from "./detective";
import { choose, key, passesAxe, press, program, ROOT, saved, shows, test, unfold } from "./table";

test.use({ reducedMotion: "reduce" });
test.setTimeout(240_000);

const QUICK = "mode=play&escape=0&assist";

async function savedNow(page: Page) {
  await press(page, "Menu");
  const file = await saved(page);
  await press(page, "Close");
  return file;
}

/** The last thing that the program says of a save: whose turn it is, or who won. */
const standing = (file: string) => program(["play", "--save", file]).at(-1);

async function endTurn(page: Page) {
  await press(page, "End turn");
  await action(page, /^End the turn/).click();
  return nextTurn(page);
}

test("a whole game against a bot, from the first screen to its playback", async ({
  page,
  host,
}) => {
  await page.goto(host.url);
  await shows(page, "On");
  await press(page, "Game");
  await unfold(page);
  await page.getByLabel("Show chances and hints").check();
  await unfold(page);
  await page.getByLabel("Seed").fill("7");
  await page.getByLabel("escaping").fill("20");
  await passesAxe(page);
  await press(page, "Start");
  const { captures, verdict } = await finish(page);
  await passesAxe(page);
  await expect(page.getByRole("dialog").getByText(/ caught /)).toHaveCount(captures);

  await summaryPlayback(page).click();
  await action(page, /^Pause/).click();
  await press(page, "Next", "Next", "Back");
  await expect(page.locator(".ring.thief")).toBeAttached();
  await passesAxe(page);
  await key(page, "Leave").dblclick({ delay: 70 });
  const { winners, caught } = standing(await savedNow(page));
  expect([verdict.split(" ")[0], captures]).toEqual([winners[0], caught]);
  await action(page, /^Another game/).click();
  await press(page, "Start");
  await expect(page.locator(".purses")).toHaveText(/\$300.*\$300/);
});

test("two people play a whole game, and neither is shown the other's secrets", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?${QUICK}&seed=3&players=<b>Ann,Bob`);
  const secrets =
    /Free tip|Buy a tip|Lose a turn|Collect \$|extra (squares|clues)|another turn|Move anywhere|Back to the agency|The tip|ring (mark|faded|tip|shared)/;
  let turns = 0;
  const { verdict } = await finish(page, async (name) => {
    expect(await page.content()).not.toMatch(secrets);
    if (++turns > 4) return;
    await press(page, "Cards");
    await expect(page.getByRole("dialog")).toContainText(`Is ${name} the only one looking?`);
    expect(await page.content()).not.toMatch(secrets);
    await press(page, "Yes");
    await expect(page.locator(".card")).toHaveCount(3);
    expect(await page.content()).toMatch(secrets);
    await press(page, "Close");
    const own = name === "Bob" ? "245" : "148";
    const marks = page.locator(".ring:is(.mark, .faded)");
    await expect(marks).toHaveCount(turns > 2 ? 1 : 0);
    if (turns > 2) return expect(marks).toHaveAttribute("data-space", own);
    await page.keyboard.type(own);
    await press(page, "Mark", "Cancel");
    await expect(page.locator(".ring.mark")).toHaveCount(1);
  });
  expect(verdict).toMatch(/^(<b>Ann|Bob) won/);
  await expect(page.locator(".purses")).toContainText("<b>Ann");
  await expect(page.locator("bdi b, h2 b, .log b:not(.code)")).toHaveCount(0);
});

test("a rival's tip is in no log, and is gone once hidden, reloaded or passed on", async ({
  page,
  host,
}) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await page.goto(`${host.url}?mode=play&seed=7&players=Ann,Bob`);
  while ((await nextTurn(page)) !== "Ann") await endTurn(page);
  const uncover = () => press(page, "Cards", "Yes");
  await uncover();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Free tip/ })
    .click();
  await action(page, /^Play the card/).click();
  await nextTurn(page);
  const space = await page.locator(".ring.tip").getAttribute("data-space");
  await expect(news(page)).toContainText(`thief is on ${space} now`);
  for (const leave of [() => press(page, "Hide"), () => page.reload(), () => endTurn(page)]) {
    await leave();
    await nextTurn(page);
    expect(await page.content()).not.toMatch(/The tip|ring tip|class="card"/);
    await uncover();
    await press(page, "Close");
  }
  await expect(page.locator(".ring.tip")).toHaveCount(0);
});

test("a team sees all that is its own, and plays to the end", async ({ page, host }) => {
  await page.goto(`${host.url}?${QUICK}&seed=2&players=Ann,Bob&coop=easy`);
  const first = await nextTurn(page);
  await page.keyboard.type("148");
  await press(page, "Mark", "Cancel");
  await endTurn(page);
  await expect(page.locator(".ring.shared")).toHaveAttribute("data-space", "148");
  await press(page, "Cards");
  await expect(page.getByRole("dialog")).toContainText(`${first} holds: `);
  await press(page, "Close");
  const { verdict, captures } = await finish(page);
  expect(verdict).toMatch(captures === 3 ? /^The detectives won/ : /The thieves won/);
});

test("a game goes from the page to the program, and back", async ({ page, host }, info) => {
  await page.goto(`${host.url}?${QUICK}&seed=5&players=Ann,medium`);
  await nextTurn(page);
  await takeTurn(page);
  await nextTurn(page);
  const file = await savedNow(page);
  const squares = (over: { detectives: { square: string }[] }) =>
    over.detectives.map(({ square }) => square);
  expect(squares(standing(file))).toEqual((await position(page)).pawns);
  for (let turns = 0; standing(file).event !== "over"; turns++) {
    expect(turns).toBeLessThan(200);
    program(["play", "--save", file], "end\n");
  }

  const begun = info.outputPath("begun.save");
  writeFileSync(begun, "");
  program(
    ["play", "--seed", "6", "--escape", "0", "--players", "Ann,hard", "--save", begun],
    "go a\n",
  );
  await press(page, "Menu");
  await choose(page, "Open a saved game", "begun.save", readFileSync(begun));
  await expect(page.locator(".purses")).toContainText("Hard bot");
  await nextTurn(page);
  expect((await position(page)).pawns).toEqual(squares(standing(begun)));
  await press(page, "Menu");
  await page.getByLabel("Show chances and hints").check();
  await press(page, "Close");
  expect((await finish(page)).verdict).toMatch(/^(Ann|Hard bot) won/);
});

test("a reload in a bot's turn loses and repeats nothing, offline too", async ({
  page,
  host,
}, info) => {
  await page.goto(`${host.url}?mode=play&seed=9&players=Ann,hard,medium`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  host.down = true;
  for (const wait of [0, 1200, 2600]) {
    await nextTurn(page);
    await press(page, "End turn");
    await action(page, /^End the turn/).click();
    await expect(page.locator(".purses [aria-current=true]")).not.toContainText("Ann");
    await page.waitForTimeout(wait);
    await page.reload();
  }
  await nextTurn(page);
  const file = info.outputPath("same.save");
  writeFileSync(file, "");
  const events = program(
    ["play", "--seed", "9", "--players", "Ann,hard,medium", "--save", file],
    "end\n".repeat(3),
  );
  expect(readFileSync(await savedNow(page), "utf8")).toBe(readFileSync(file, "utf8"));
  await press(page, "Log");
  await expect(page.locator(".log li").nth(11)).toBeAttached();
  while (await key(page, "Show earlier ones").count()) await press(page, "Show earlier ones");
  await expect(page.getByText(/ rolled \d+/)).toHaveCount(
    events.filter(({ event }) => event === "roll").length,
  );
});

test("no tap by itself spends a turn, undo takes one back, and another tab follows", async ({
  page,
  host,
  context,
}) => {
  await page.goto(`${host.url}?mode=play&seed=7&players=Ann,Bob`);
  await nextTurn(page);
  const [before, text] = [await position(page), readFileSync(await savedNow(page), "utf8")];
  await tapCell(page, 5, 18);
  await expect(action(page, /^Arrest at 507/)).toBeVisible();
  await tapCell(page, 5, 18);
  await expect(page.getByRole("dialog")).toContainText("the only one looking?");
  await press(page, "No");
  await expect(action(page, /^Arrest at 507/)).toContainText("$100");
  await expect(page.locator(".path path")).toBeAttached();
  await press(page, "Cancel");
  await page.locator(".actions button").first().dblclick({ delay: 60 });
  await press(page, "Cancel");
  await key(page, "End turn").dblclick({ delay: 60 });
  await press(page, "Cancel");
  expect(readFileSync(await savedNow(page), "utf8")).toBe(text);

  const other = await context.newPage();
  await other.goto(page.url());
  await nextTurn(other);
  await endTurn(page);
  await expect.poll(() => position(other)).toEqual(await position(page));
  await key(page, "Undo").dblclick({ delay: 60 });
  await expect(page.getByRole("dialog")).toContainText(/(Ann|Bob) ended the turn. Take that back/);
  await press(page, "Yes");
  await expect.poll(() => position(page)).toEqual(before);
  await press(page, "Log");
  await expect(page.locator(".log li").first()).toContainText(/taken back.*ended the turn/);
  await expect(page.getByText(/ rolled \d+/)).toHaveCount(1);
});

test("a double tap never presses what its first half brought up", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&seed=5&assist&players=Ann,Bob`);
  await nextTurn(page);
  const before = await position(page);
  const twice = async (name: string) => {
    await key(page, name).hover();
    const { x = 0, y = 0, width = 0, height = 0 } = (await key(page, name).boundingBox()) ?? {};
    await page.mouse.dblclick(x + width - 6, y + height / 2, { delay: 70 });
    await page.waitForTimeout(600);
  };
  await twice("Hint");
  await expect(page.getByRole("dialog")).toContainText("the only one looking?");
  await press(page, "No");
  await page.keyboard.type("456");
  await press(page, "Mark");
  await twice("Yes");
  await expect(page.locator(".ring.mark")).toHaveCount(1);
  await press(page, "Cancel");
  expect(await position(page)).toEqual(before);
});

test("cards ask for their target, and say why they cannot be played", async ({ page, host }) => {
  await page.goto(`${host.url}?mode=play&seed=7&players=Ann,Bob,Cy&coop=easy`);
  while ((await nextTurn(page)) !== "Ann") await endTurn(page);
  await press(page, "Cards");
  await page.getByRole("button", { name: /^Collect \$200/ }).click();
  await expect(action(page, /^Play it on/)).toHaveCount(2);
  await action(page, /^Play it on Cy/).click();
  await nextTurn(page);
  await expect(page.locator(".purses")).toHaveText(/Ann \$500.*Cy \$100/);
  await press(page, "Cards");
  await expect(
    page.getByText("You cannot play this now: you have already played a card"),
  ).toHaveCount(3);
});

test("a whole game by keyboard alone", async ({ page, host }) => {
  await page.goto(`${host.url}?${QUICK}&seed=4&players=You&coop=easy`);
  const enter = async (name: RegExp) => {
    const focused = () =>
      page.evaluate(
        () =>
          (document.activeElement?.matches("button") && document.activeElement.textContent) || "",
      );
    for (let tabs = 0; !name.test(await focused()); tabs++) {
      expect(tabs).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  await expect(news(page)).toContainText("Your turn");
  await page.keyboard.press("ArrowDown");
  await expect(news(page)).toContainText("509, ");
  const view = () => page.locator(".board > svg > g").getAttribute("transform");
  for (const keys of ["+", "Shift+ArrowDown"]) {
    const before = await view();
    await page.keyboard.press(keys);
    expect(await view()).not.toBe(before);
  }
  while (!(await page.getByRole("dialog").count())) {
    await skip(page);
    if (await action(page, /^Go on/).count()) await enter(/^Go on/);
    if (!(await news(page).textContent())?.includes("Your turn")) continue;
    const space = (await page.locator(".heat > g").first().getAttribute("data-space")) ?? "";
    await page.keyboard.type(space);
    await expect(news(page)).toContainText(`${space}, `);
    await page.keyboard.press("Enter");
    await enter((await action(page, /^Arrest/).count()) ? /^Arrest/ : /^Walk to/);
  }
  await expect(page.getByRole("dialog")).toContainText(/(detectives|thieves) won/);
});

test("a start that makes no game says why", async ({ page, host }) => {
  await page.goto(host.url);
  await shows(page, "On");
  await press(page, "Game");
  for (const [name, why] of [
    ["Ann, Bob", "comma"],
    ["Hard", "name of a bot"],
    ["7", "is a number"],
  ] as const) {
    await page.getByLabel("Name 1").fill(name);
    await press(page, "Start");
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(why);
  }
  await page.getByLabel("Name 1").fill("Ann");
  await unfold(page);
  const harbor = readFileSync(`${ROOT}/boards/harbor.txt`, "utf8");
  await choose(page, "Load a board file", "bare.txt", harbor.replace(/^row .*\n/gm, ""));
  await expect(page.getByLabel("Where")).toHaveValue("own");
  await press(page, "Start");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("no squares");
  await choose(page, "Load a board file", "harbor.txt", harbor);
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveCount(0);
  await press(page, "Start");
  expect(await nextTurn(page)).toBe("Ann");
});

for (const [width, height] of [
  [320, 568],
  [568, 320],
  [768, 1024],
  [1366, 768],
] as const) {
  test(`at ${width} x ${height} a turn fits, and axe passes`, async ({ page, host }) => {
    await page.setViewportSize({ width, height });
    await page.goto(`${host.url}?${QUICK}&seed=7&players=Wolfgang Amadeus Moz,hard,easy,medium`);
    await nextTurn(page);
    for (const button of await page.locator(".bar, .dock").getByRole("button").all()) {
      await expect(button).toBeInViewport({ ratio: 0.99 });
      const box = await button.boundingBox();
      expect(Math.min(box?.width ?? 0, box?.height ?? 0)).toBeGreaterThanOrEqual(44);
    }
    for (const part of [
      ".pawn.active",
      ".poster",
      ".heard > :first-child",
      ".purses > :last-child b",
    ])
      await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
    if (width >= 740) await expect(page.locator(".board image")).toBeInViewport({ ratio: 0.99 });
    await passesAxe(page);
    for (const sheet of width === 320 ? ["Cards", "Notebook", "Log", "Menu"] : []) {
      await press(page, sheet);
      await passesAxe(page);
      await press(page, "Close");
    }
    const rows = await action(page, /^Go to/).evaluateAll(
      (places: HTMLElement[]) => new Set(places.map(({ offsetTop }) => offsetTop)).size,
    );
    if (width < 740) expect(rows, "a second row of places would cover the board").toBe(1);
    await tapOn(page, page.locator(".heat circle").first());
    await expect(action(page, /^Walk/)).toBeVisible();
    for (const button of await page.getByRole("button").all())
      await button.click({ trial: true, timeout: 5000 });
    await passesAxe(page);
  });
}
