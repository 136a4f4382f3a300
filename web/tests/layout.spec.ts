// Walks every screen at every size, and looks for words and controls that cannot be read or reached.

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { action, news, nextTurn, summaryPlayback, takeWay } from "./detective";
import { lookAt } from "./sizes";
import {
  arrest,
  choose,
  clues,
  key,
  more,
  press,
  program,
  ROOT,
  shows,
  test,
  unfold,
} from "./table";

test.use({ reducedMotion: "reduce" });

type Look = (name: string) => Promise<void>;

/** Looks at each screen of a walk at every size. */
function walk(name: string, link: string, steps: (page: Page, look: Look) => Promise<void>) {
  test(`every screen of ${name} fits every size`, async ({ page, host }) => {
    const faults: string[] = [];
    await page.goto(`${host.url}?${link}`);
    await expect(key(page, "Menu")).toBeEnabled();
    await steps(page, async (screen) => {
      faults.push(...(await lookAt(page, `${name} ${screen}`)));
    });
    expect(faults).toEqual([]);
  });
}

async function sheets(page: Page, look: Look, ...paths: string[][]) {
  for (const path of paths) {
    await press(page, ...path);
    await look(path.join(" "));
    await press(page, "Close");
  }
}

async function form(page: Page, look: Look) {
  await press(page, "Menu", "New game");
  await look("form");
  await unfold(page);
  await page.getByLabel("Who moves the thief").selectOption("person");
  await page.getByLabel("Where").selectOption({ label: "A new small town (quick)" });
  await page.getByLabel("The thief's name").scrollIntoViewIfNeeded();
  await look("whole form");
  await press(page, "Close");
}

walk("the scanner", "seed=7&escape=100&max-escapes=1", async (page, look) => {
  await look("first");
  await clues(page, "3Cr", "3dr");
  await arrest(page, 375);
  await look("wrong");
  await arrest(page, 386);
  await shows(page, "3FL");
  await look("escape");
  await press(page, "Map", "Show chances", "Yes");
  await look("map");
  await page.getByRole("dialog").locator(".board > svg").focus();
  await page.keyboard.type("386");
  await look("picked");
  await press(page, "Close");
  await sheets(page, look, ["History"], ["New thief"]);
  await arrest(page, 357);
  await look("caught");
});

walk("the menu", "seed=7", async (page, look) => {
  const items = ["How the thief moves", "The sounds", "Rules of the game", "Earlier games"];
  await sheets(page, look, ["Menu"], ...items.map((item) => ["Menu", item]));
  await press(page, "Menu");
  await unfold(page);
  await look("more");
  await press(page, "Close");
  for (const item of ["Your record", "Print or share the board"]) {
    await more(page, item);
    await look(item);
    await press(page, "Close");
  }
  await form(page, look);
});

walk("the gang", "seed=7&escape=0&wanted=crowbar", async (page, look) => {
  await look("first");
  await clues(page, "3Cr");
  await look("poster");
  await press(page, "Clue");
  await look("strip");
  await page.getByRole("button", { name: /^Poster/ }).click();
  await look("held up");
  await press(page, "Close");
  await arrest(
    page,
    program(["--seed", "7", "--wanted", "crowbar", "--reveal"], "clue 2")[1].space,
  );
  await look("caught");
});

walk("the thief", "seed=7&thief=Bartholomew&wanted=quill", async (page, look) => {
  await look("first");
  await press(page, "Clue");
  await look("handover");
  await action(page, /^I am/).click();
  await look("opening");
  await takeWay(page);
  await look("clue");
  await press(page, "Clue");
  await action(page, /^I am/).click();
  await look("move");
});

walk(
  "a game",
  "mode=play&seed=7&players=Ann,Bob,medium,hard&wanted=abe&assist",
  async (page, look) => {
    await nextTurn(page);
    await look("turn");
    await page.keyboard.type("507");
    await expect(news(page)).toContainText("507, ");
    await look("picked");
    await press(page, "Cancel", "Key to the board");
    await look("key");
    await press(page, "Key to the board");
    await sheets(page, look, ["Cards", "Yes"], ["Notebook"], ["Log"]);
    await form(page, look);
  },
);

walk(
  "a modern game",
  "mode=play&rules=modern&seed=7&players=Ann,Bob,medium,hard&assist",
  async (page, look) => {
    await nextTurn(page);
    await look("turn");
    await page.keyboard.type("507");
    await expect(news(page)).toContainText("507, ");
    await look("picked");
    await press(page, "Cancel", "End turn");
    await look("staying");
    await press(page, "Cancel");
    await sheets(page, look, ["Cards"]);
  },
);

walk("a modern heist", "mode=play&rules=modern&thief=You&seed=2&stay=0", async (page, look) => {
  await takeWay(page);
  await key(page, "Muffle").waitFor();
  await look("move");
  await press(page, "Dash", "Yes");
  await expect(key(page, "Dash")).toHaveCount(0);
  await look("dash");
});

walk("an ending", "", async (page, look) => {
  await press(page, "Menu");
  await choose(
    page,
    "Open a saved game",
    "lost.save",
    readFileSync(`${ROOT}/tests/samples/format-1-notes/lost.save`),
  );
  await summaryPlayback(page).waitFor();
  await look("summary");
  await page.getByRole("dialog").getByRole("button", { name: "Review" }).click();
  await page.locator(".moments button").last().click();
  await look("review");
  await press(page, "Close");
  await look("over");
  await press(page, "Playback");
  await action(page, /^Pause/).click();
  await look("playback");
});

walk("a puzzle", "mode=puzzle&seed=20270131&clues=14&wanted=nash", async (page, look) => {
  await look("first");
  await page.keyboard.type("148");
  await action(page, /^Mark/).click();
  await look("picked");
  await sheets(page, look, ["Share"], ["Another puzzle"]);
  await press(page, "Show the answer", "Yes");
  await look("solved");
});
