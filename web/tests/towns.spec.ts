// New towns, their links and the kit.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { nextTurn } from "./detective";
import {
  choose,
  clues,
  key,
  more,
  passesAxe,
  press,
  program,
  saved,
  shows,
  test,
  unfold,
} from "./table";

const displays = (town: string) =>
  program(["--town", town, "--seed", "7", "--stay", "0"], "clue 6").map(({ display }) => display);

for (const town of ["7", "18446744073709551615", "3-small"])
  test(`town ${town} is the program's`, async ({ page, host }) => {
    await page.goto(`${host.url}?seed=7&stay=0&town=${town}`);
    await clues(page, ...displays(town));
    await expect(page.locator(".bar")).toContainText(`(town ${town})`);
    await press(page, "Menu");
    const [svg, own] = [
      program(["board", "svg", "--town", town])[0].svg,
      program(["--save", await saved(page), "--town", town], "rules")[0].board,
    ];
    expect(svg).toContain(own);
  });

test("a game starts in a chosen town, whose link shares the town and not the thief", async ({
  page,
  host,
}) => {
  await page.goto(host.url);
  await press(page, "Game");
  await unfold(page);
  await page.getByLabel("Where").selectOption({ label: "A new small town (quick)" });
  await page.getByRole("textbox", { name: "Town number" }).fill("x");
  await expect(page.getByText("A town is a whole number")).toBeVisible();
  await page.getByRole("textbox", { name: "Town number" }).fill("3");
  const { name } = program(["board", "check", "--town", "3-small"])[0];
  await expect(page.getByText(name)).toBeVisible();
  await passesAxe(page);
  await press(page, "Start");
  await nextTurn(page);
  await page.reload();
  await nextTurn(page);
  // A small town needs no zooming, so all its corners are in sight.
  const [frame, town] = await Promise.all(
    [".board > svg", ".board > svg image"].map((part) => page.locator(part).first().boundingBox()),
  );
  expect(town?.width).toBeLessThanOrEqual((frame?.width ?? 0) + 1);
  expect(town?.height).toBeLessThanOrEqual(frame?.height ?? 0);
  await more(page, "Print or share the board");
  await expect(page.getByRole("heading", { name })).toBeVisible();
  await expect(page.getByLabel("Link")).toHaveValue(`${host.url}?mode=play&town=3-small`);
  await passesAxe(page);
});

test("a puzzle in a town is still in it after a reload, and the day's is not", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}?mode=puzzle&seed=5&town=7`);
  await key(page, "Another puzzle").waitFor();
  await page.reload();
  await press(page, "Menu");
  await expect(page.getByText("(town 7)")).toBeVisible();
  await press(page, "Close", "Another puzzle");
  await expect(page.getByRole("textbox", { name: "Town number" })).toHaveValue("7");
  await press(page, "Today's puzzle", "Menu");
  await expect(page.getByText("Board: Stop Thief")).toBeVisible();
});

test("the kit is the program's file", async ({ page, host }) => {
  await page.goto(`${host.url}?seed=7&town=7`);
  await shows(page, "On");
  await more(page, "Print or share the board");
  for (const paper of ["A4", "Letter"]) {
    const downloading = page.waitForEvent("download");
    await press(page, `Kit for ${paper}`);
    const { html } = program(["board", "kit", "--town", "7", "--paper", paper])[0];
    expect(readFileSync(await (await downloading).path(), "utf8") === html).toBe(true);
  }
});

test("a link with a bad town says why", async ({ page, host }) => {
  await page.goto(`${host.url}?town=<b>paris`);
  await expect(page.getByRole("alert")).toContainText("not '<b>paris'");
});

for (const paper of ["a4", "letter"])
  test(`each sheet of the kit fills one page of ${paper}, and nothing is cut off`, async ({
    page,
  }) => {
    for (const board of [[], ["--town", "7"], ["--town", "3-small"]]) {
      await page.setContent(program(["board", "kit", "--paper", paper, ...board])[0].html);
      await page.emulateMedia({ media: "print" });
      const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
      await expect(page.locator("section")).toHaveCount(pdf.match(/\/Type \/Page\b/g)?.length ?? 0);
      // Inkjets keep 12.7 mm at the foot, and some browsers ignore the page's own margins.
      await page.addStyleTag({ content: "@page { margin: 10mm 10mm 12.7mm }" });
      const shorter = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
      await expect(page.locator("section")).toHaveCount(
        shorter.match(/\/Type \/Page\b/g)?.length ?? 0,
      );
      await page.emulateMedia({ media: "screen" });
      const overfull = await page
        .locator("section, .rules, .grid > div")
        .evaluateAll((all) =>
          all
            .filter(
              (it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1,
            )
            .map((it) => it.textContent?.slice(0, 40)),
        );
      expect(overfull).toEqual([]);
    }
  });

test("a town's name can be pasted, and its saved game keeps its link", async ({ page, host }) => {
  await page.goto(`${host.url}?town=3-small`);
  await press(page, "Menu", "New game");
  await unfold(page);
  await page.getByRole("textbox", { name: "Town number" }).fill("7-small");
  await expect(page.getByRole("dialog").getByText("(town 7-small)")).toBeVisible();
  await press(page, "Start", "Clue", "Menu");
  await choose(page, "Open a saved game", "town.save", readFileSync(await saved(page)));
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await more(page, "Print or share the board");
  await expect(page.getByLabel("Link")).toHaveValue(`${host.url}?town=7-small`);
});
