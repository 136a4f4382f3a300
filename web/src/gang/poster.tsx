// A wanted poster: to hold up, as a card, or as a strip that keeps the trick in sight.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { current } from "../game/current";
import { Prose } from "../parts/prose";
import { openSheet } from "../parts/sheet";
import type { Thief } from "./members";

export interface Wanted {
  thief: Thief;
  reward?: string;
  isCaught?: boolean;
}

export function Poster({ thief, reward, isCaught }: Wanted): JSX.Element {
  return (
    <span key={thief.key} class={isCaught ? "wanted caught" : "wanted"}>
      <span class="headline">Wanted</span>
      <img src={thief.picture} alt="" />
      {thief.name && <b>{thief.name}</b>}
      {thief.trick && !isCaught && (
        <i>
          <Prose text={thief.trick} />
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
      <summary>See an example</summary>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </details>
  );
}

export function openPoster(wanted: Wanted): void {
  const { thief } = wanted;
  openSheet(
    thief.name || "Wanted",
    <>
      <Poster {...wanted} />

      {thief.trick && (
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
      aria-label={thief.name ? `Poster: ${thief.name}. ${thief.trick}` : "Poster"}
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
