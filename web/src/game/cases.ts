// Finds or starts the game of a lesson or a case.

import type { CaseId, CasePlan } from "../engine/types";
import * as database from "../storage/database";
import { LocalGame } from "./local";
import { withRecord } from "./record";

/** A lesson or a case, in the words of a link. Without a `try`, the record picks one. */
export interface CaseRequest {
  case: string;
  date?: string | null;
  try?: string;
}

export function anyTryAt({ name, date }: CaseId): CaseRequest {
  return { case: name, date };
}

export function exactly(id: CaseId): CaseRequest {
  return { ...anyTryAt(id), try: String(id.try) };
}

/** The stored game of that try, or else a new one. A lesson that has ended starts again. */
export async function openCase(request: CaseRequest): Promise<LocalGame> {
  const games = await database.list();
  const links = games.flatMap(({ link }) => link ?? []);
  const plan = await withRecord(
    (record): CasePlan =>
      JSON.parse(record.plan(request.case, request.date || null, request.try || null, links)),
  );
  const entry = games.find(({ link }) => link === plan.link);
  if (entry) {
    const game = await LocalGame.resume(entry.id);
    if (plan.kind !== "lesson" || game.step.peek().under_way) return game;
    await game.close();
    await database.remove(entry.id);
  }
  return LocalGame.startCase(plan);
}
