// What a player is told before the first turn of a case.

import type { JSX } from "preact";
import type { Briefing } from "../engine/types";
import { withRecord } from "../game/record";
import { thiefOf } from "../gang/members";
import { Poster } from "../gang/poster";
import { Button } from "../parts/buttons";
import { Problems } from "../parts/fields";
import { Sheet } from "../parts/sheet";
import type { SoloChase } from "./chase";

/** The briefing for a case that has not begun, if there is anything to say. */
export async function briefingFor(chase: SoloChase): Promise<Briefing | undefined> {
  const { id, lesson } = chase.solo;
  const { under_way: underWay, can_undo: hasBegun } = chase.told.value;
  if (lesson || hasBegun || !underWay) return undefined;
  const briefing = await withRecord(
    (record): Briefing => JSON.parse(record.briefing(id.name, id.date, id.try)),
  );
  return briefing.introduction || briefing.warning || briefing.is_newcomer ? briefing : undefined;
}

interface Props {
  chase: SoloChase;
  briefing: Briefing;
  onExample: () => void;
  onStart: () => void;
}

export function BriefingSheet({ chase, briefing, onExample, onStart }: Props): JSX.Element {
  const { introduction, warning } = briefing;
  const thief = thiefOf(chase.told.value.wanted);
  const leadsToExample = Boolean(thief && introduction);
  return (
    <Sheet title={chase.solo.title} onClose={onStart} look="form">
      <div class="questions" tabindex={0}>
        <Problems lines={warning ? [warning] : []} />
        {thief && (
          <div class="handbill">
            <Poster thief={thief} />
          </div>
        )}
        {introduction && <p translate>{introduction}</p>}
        <p translate>{chase.solo.terms}</p>
      </div>
      <div class="row">
        <Button label="Start the case" onPress={onStart} main={!leadsToExample} />
        {thief && <Button label="See an example" onPress={onExample} main={leadsToExample} />}
      </div>
    </Sheet>
  );
}
