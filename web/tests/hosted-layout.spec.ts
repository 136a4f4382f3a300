// Walks the screens of a hosted table at every size, as layout.spec.ts does the others.

import { expect } from "@playwright/test";
import { news, takeWay } from "./detective";
import { notices, test } from "./evening";
import { lookAt } from "./sizes";
import { passesAxe, press } from "./table";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const TELEVISIONS = [
  [1920, 1080],
  [1280, 720],
  [1024, 768],
  [768, 1024],
] as const;

test("every screen of a hosted game fits every size", async ({ evening }) => {
  const { link } = await evening.open({
    players: "Annabelle,Bob,hard,Di",
    thief: "Cy",
    wanted: "abe",
    seed: 7,
  });
  const ann = await evening.device("Annabelle");
  await ann.goto(`${link}&host=${evening.key}`);
  await ann.locator(".invite path[d]").waitFor();
  const faults = await lookAt(ann, "hosted lobby");
  await press(ann, "I am Annabelle");
  const [bob, cy, television] = [
    await evening.seat(link, "Bob"),
    await evening.seat(link, "Cy"),
    await evening.television(link),
  ];
  for (const _ of [1, 2]) {
    await takeWay(cy);
    await expect(news(cy)).not.toContainText("Sending");
  }
  for (const page of [ann, bob, cy])
    await expect(news(page)).toContainText(/rolled|Your turn|choos/);
  faults.push(...(await lookAt(ann, "hosted game")), ...(await lookAt(cy, "hosted thief")));
  await press(ann, "Undo");
  await expect(notices(bob)).toContainText("asks to undo");
  faults.push(...(await lookAt(bob, "hosted offer")));
  await press(ann, "The table");
  faults.push(...(await lookAt(ann, "hosted table")));
  await passesAxe(ann);
  await press(ann, "Invite players");
  await ann.locator(".invite path[d]").waitFor();
  faults.push(
    ...(await lookAt(ann, "hosted invitation")),
    ...(await lookAt(television, "hosted television", TELEVISIONS)),
  );
  for (const page of [ann, bob, television]) await passesAxe(page);
  expect(faults).toEqual([]);
});

test("every screen of asking for a seat fits every size", async ({ evening }) => {
  const { link } = await evening.open({ players: "Annabelle,Bartholomew,hard,Di", seed: 7 });
  const ann = await evening.seat(link, "Annabelle");
  await evening.seat(link, "Bartholomew");
  const [television, phone] = [await evening.television(link), await evening.device("new phone")];
  await phone.goto(link);
  await phone.locator(".invite path[d]").waitFor();
  const faults = await lookAt(phone, "asking lobby");
  await passesAxe(phone);
  await press(phone, "I am Bartholomew");
  await phone.locator(".number").waitFor();
  for (const page of [ann, television]) await expect(notices(page)).toContainText("asks for");
  faults.push(
    ...(await lookAt(phone, "asking waiting")),
    ...(await lookAt(ann, "asking request")),
    ...(await lookAt(television, "asking television", TELEVISIONS)),
  );
  for (const page of [phone, ann]) await passesAxe(page);
  await press(ann, "The table");
  faults.push(...(await lookAt(ann, "asking table")));
  expect(faults).toEqual([]);
});

test("every screen of a hosted scanner fits every size", async ({ evening }) => {
  const { link } = await evening.open({ mode: "scanner", thief: "Cy", wanted: "moss", seed: 7 });
  const [scanner, cy, television] = [
    await evening.seat(link, "the scanner"),
    await evening.seat(link, "Cy"),
    await evening.television(link),
  ];
  const faults = await lookAt(cy, "hosted box first");
  await press(scanner, "Clue");
  await takeWay(cy);
  await expect(television.locator(".glass")).toContainText("Cr");
  faults.push(
    ...(await lookAt(scanner, "hosted box scanner")),
    ...(await lookAt(cy, "hosted box thief")),
  );
  faults.push(...(await lookAt(television, "hosted box television", TELEVISIONS)));
  expect(faults).toEqual([]);
});
