// A wanted poster: to hold up, as a card, or as a strip that keeps the trick in sight.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { current } from "../game/current";
import { Prose } from "../parts/prose";
import { openSheet } from "../parts/sheet";
import type { Thief } from "./members";

export interface Wanted {
  thief: Thief;
  /** The classic game has the posters, but not the tricks. */
  hasTrick: boolean;
  reward?: string;
  isCaught?: boolean;
}

const NO_TRICK = "No trick in this game.";

export function Poster({ thief, hasTrick, reward, isCaught }: Wanted): JSX.Element {
  return (
    <span key={thief.key} class={isCaught ? "wanted caught" : "wanted"}>
      <span class="headline">Wanted</span>
      <img src={thief.picture} alt="" />
      <b>{thief.name}</b>
      {!isCaught && (
        <i>
          <Prose text={hasTrick ? thief.trick : NO_TRICK} />
        </i>
      )}
      {reward && <span class="reward">{reward} reward</span>}
      {isCaught && <span class="stamp">Caught</span>}
    </span>
  );
}

function Example({ thief }: { thief: Thief }): JSX.Element {
  const [lines, setLines] = useState<string[]>([]);
  const load = async (): Promise<void> => setLines((await current.value?.example(thief.key)) ?? []);
  return (
    <details onToggle={load}>
      <summary>An example</summary>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </details>
  );
}

export function openPoster(wanted: Wanted): void {
  const { thief, hasTrick } = wanted;
  openSheet(
    thief.name,
    <>
      <Poster {...wanted} />

      {hasTrick && (
        <>
          <p translate>{thief.advice}</p>
          <Example thief={thief} />
        </>
      )}
    </>,
  );
}

/** A button that opens the poster. It `isLarge` just after the thief appears or is caught. */
export function PosterButton(wanted: Wanted & { isLarge?: boolean }): JSX.Element {
  const { thief, isLarge } = wanted;
  return (
    <button
      type="button"
      class={isLarge ? "handbill" : "strip"}
      aria-label={`Poster: ${thief.name}. ${wanted.hasTrick ? thief.trick : NO_TRICK}`}
      onClick={() => openPoster(wanted)}
    >
      {isLarge ? (
        <Poster {...wanted} />
      ) : (
        <>
          <img src={thief.picture} alt="" />
          <span>
            <b>{thief.name}:</b> <Prose text={thief.brief} />
          </span>
        </>
      )}
    </button>
  );
}
