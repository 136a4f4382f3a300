// How a lesson or a case has ended, and where to go from there.

import type { JSX } from "preact";
import type { Aftermath } from "../engine/types";
import { anyTryAt, exactly } from "../game/cases";
import { thiefOf } from "../gang/members";
import { Poster } from "../gang/poster";
import { Button } from "../parts/buttons";
import { Prose } from "../parts/prose";
import { ShareLink } from "../parts/share";
import { openSheet } from "../parts/sheet";
import { openReview } from "../review/sheet";
import type { SoloChase } from "./chase";
import { goToCase } from "./navigation";
import { Stars } from "./stars";

/** One thing to do after a try. */
export interface WayOn {
  label: string;
  go: () => unknown;
  isMain?: boolean;
}

export function waysOn(chase: SoloChase, aftermath: Aftermath, onSolution: () => void): WayOn[] {
  const { next, another_try: anotherTry } = aftermath;
  const { lesson, stars } = chase.solo;
  const suggestsNext = next !== null && stars !== 0;
  const ways: WayOn[] = [{ label: "Solution", go: onSolution }];
  if (!lesson) ways.push({ label: "Review", go: () => openReview(chase.game) });
  ways.push({ label: "Try again", go: () => goToCase(exactly(anotherTry)), isMain: !suggestsNext });
  if (next)
    ways.push({ label: "Next", go: () => goToCase(anyTryAt(next.id)), isMain: suggestsNext });
  return ways;
}

interface Props {
  chase: SoloChase;
  aftermath: Aftermath;
  ways: WayOn[];
}

export function Result({ chase, aftermath, ways }: Props): JSX.Element {
  const { state, wanted } = chase.told.value;
  const { news, ending, share, next, stamps_poster: stampsPoster } = aftermath;
  const thief = thiefOf(wanted);
  const link = chase.game.entry.value.link;
  // The last line repeats the sheet's title and its stars.
  const reasons = state?.ending?.slice(0, -1) ?? [];
  const paragraphs = [...reasons, news.join(" "), ending ?? ""].filter(Boolean);
  const sharing = share && link && (
    <ShareLink link={link} text={share} hint="The link gives a friend the same route." />
  );
  return (
    <div class="result">
      <Stars count={chase.solo.stars ?? 0} />
      {stampsPoster && thief && (
        <div class="handbill">
          <Poster thief={thief} isCaught />
        </div>
      )}
      {paragraphs.map((text) => (
        <p key={text}>
          <Prose text={text} />
        </p>
      ))}
      <div class="grid">
        {ways.map(({ label, go, isMain }) => (
          <Button key={label} label={label} onPress={go} main={isMain} />
        ))}
        {sharing && (
          <Button label="Share" onPress={() => openSheet("Share your result", sharing)} />
        )}
      </div>
      <p class="quiet">
        <Prose text={next ? `Next comes: ${next.title}.` : undefined} />
      </p>
    </div>
  );
}
