// A hosted table's notices say enough, and go when they stop being true.

import { expect } from "@playwright/test";
import { news } from "./detective";
import { banner, endTurn, notices, rivals, test } from "./evening";
import { lookAt } from "./sizes";
import { key, press } from "./table";

test.use({ contextOptions: { reducedMotion: "reduce" } });

test("a request to undo names the move, warns of its secrets, and says when it lapses", async ({
  evening,
}) => {
  const { link, code } = await evening.open({ players: "Ann,Bob", rules: "modern", seed: 41 });
  const [ann, bob] = [await evening.seat(link, "Ann"), await evening.seat(link, "Bob")];
  await evening.command(ann, code, "ask 507");
  await expect(news(bob)).toContainText("Your turn: ");
  await press(ann, "Undo");
  await expect(notices(bob)).toContainText(/Ann played ask, walked to 507.* shown a tip/);
  expect(await lookAt(bob, "undo with a warning", [[320, 568]])).toEqual([]);

  await evening.command(bob, code, "cab end");
  for (const page of [ann, bob])
    await expect(notices(page)).toContainText("Ann's request to undo has lapsed");
  await expect(key(bob, "Agree")).toHaveCount(0);
  await expect(news(ann)).toContainText("Your turn: ");
  await press(ann, "Undo");
  await expect(notices(bob)).toContainText("Bob played cab and ended the turn");
  await expect(notices(bob)).not.toContainText("lapsed");
});

test("a refusal that was read stays away after a reload, and a second one is shown", async ({
  evening,
}) => {
  const { ann, bob } = await rivals(evening);
  await endTurn(ann);
  await press(ann, "Undo");
  await press(bob, "Refuse");
  await press(ann, "OK");
  await ann.reload();
  await expect(banner(ann)).toBeVisible();
  await expect(notices(ann)).toBeEmpty();
  await press(ann, "Undo");
  await press(bob, "Refuse");
  await expect(notices(ann)).toContainText("Bob refuses the undo");
});

test("Your move got through goes by itself", async ({ evening }) => {
  const { ann } = await rivals(evening);
  evening.fate = (_device, _method, path) =>
    path.includes("/commands") ? "lose the answer" : undefined;
  await endTurn(ann);
  await expect(notices(ann)).toContainText("has not confirmed your move");
  evening.fate = () => undefined;
  await expect(notices(ann)).toContainText("got through");
  await expect(notices(ann)).toBeEmpty();
});

test("a notice does not follow its player into the next game, or out of the lobby", async ({
  evening,
}) => {
  const { link, code } = await evening.open({ players: "Ann,Bob", town: "7-small", seed: 3 });
  const [ann, bob] = [await evening.seat(link, "Ann"), await evening.seat(link, "Bob")];
  await ann.goto(`${link}&key=0123456789abcdef0123456789abcdef`);
  await expect(notices(ann)).toContainText("no longer opens a seat");
  await evening.letBotWin(code, ann);
  await evening.command(bob, code, "new");
  await expect(notices(ann)).not.toContainText("no longer opens a seat");

  await evening.api(`tables/${code}/seats/1`, undefined, evening.key, "DELETE");
  await expect(notices(bob)).toContainText("Tap your name");
  await press(bob, "Watch");
  await expect(banner(bob)).toBeVisible();
  await expect(notices(bob)).toBeEmpty();
});
