// The handheld: a display, and keys under the thumb.

import type { ComponentChildren, JSX } from "preact";
import type { Why } from "../engine/types";
import { showsSoloMenu } from "../game/current";
import { thiefOf, wantedInWords } from "../gang/members";
import { PosterButton } from "../gang/poster";
import { ToolButton } from "../parts/buttons";
import { Prose } from "../parts/prose";
import { openNewGame } from "../sheets/new-game";
import { Digits } from "./digits";
import { ARREST_DELAY_MS, type Reading, type Scanner } from "./scanner";
import { useShortcuts } from "./shortcuts";
import { TipKey } from "./tip-key";

interface Props {
  /** Missing until the engine has loaded. */
  scanner: Scanner | undefined;
  bar: ComponentChildren;
  onHistory: () => void;
  onMap: (asked?: Why) => void;
}

function reading(scanner: Scanner | undefined): Reading {
  const entry = scanner?.entry.value;
  if (!scanner) return { display: "   ", words: "Warming up..." };
  if (entry === undefined) return scanner.secret.value ?? scanner.reading.value;
  const words =
    entry.length < 3
      ? "Arrest: press the three digits of the space."
      : `Calling the police to ${entry}...`;
  return { display: entry.padEnd(3, "_"), words };
}

/** A clicked key that took the focus would be pressed again by Space or Enter. */
function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

/** The thief's last moves, each over the key that replays it. */
function Recent({ scanner }: Pick<Props, "scanner">): JSX.Element {
  const recent = scanner?.told.value.case?.recent ?? [];
  return (
    <ol class="recent" aria-label="The last moves, the latest first">
      {recent.map((clue, back) => (
        <li key={back}>
          {clue}
          <small aria-hidden="true">key {back}</small>
        </li>
      ))}
    </ol>
  );
}

/** The thief's poster, or before the first clue the way to choose another thief. */
function Wanted({
  scanner,
  poster,
}: {
  scanner: Scanner;
  poster: Reading["poster"];
}): JSX.Element | null {
  const { wanted, under_way: underWay, can_undo: hasBegun } = scanner.told.value;
  const thief = thiefOf(poster?.face ?? (underWay ? wanted : undefined));
  if (thief)
    return (
      <PosterButton
        thief={thief}
        reward={scanner.told.value.score ? undefined : thief.reward}
        isLarge={Boolean(poster)}
        isCaught={poster?.isCaught}
      />
    );
  if (hasBegun || underWay || scanner.told.value.score) return null;
  const chosen = scanner.game.started.settings.wanted;
  return (
    <button type="button" class="strip" onClick={() => openNewGame("scanner", true)}>
      <span>
        Wanted: {wantedInWords(chosen)}. <b>Change</b>
      </span>
    </button>
  );
}

function Offer({ label, onPress }: { label: string; onPress: () => unknown }): JSX.Element {
  return (
    <button type="button" class="strip offer" onClick={onPress}>
      <b>
        <Prose text={label} />
      </b>
    </button>
  );
}

/** Tells a newcomer what the scanner is for, and where to start without the box. */
function Welcome(): JSX.Element {
  const goToSolo = (): void => {
    showsSoloMenu.value = true;
  };
  return (
    <button type="button" class="strip welcome" onClick={goToSolo}>
      <span>
        This scanner goes with the 1979 board game. No box? <b>Start with Solo.</b>
      </span>
    </button>
  );
}

export function Handheld({ scanner, bar, onHistory, onMap }: Props): JSX.Element {
  useShortcuts(scanner);
  const { display, words, poster, arrest } = reading(scanner);
  const entry = scanner?.entry.value;
  const told = scanner?.told.value;
  const isUntouched =
    told && !told.under_way && !told.can_undo && !told.score && !scanner?.game.hosted;
  const waiting = scanner?.player.waiting.value ?? false;
  return (
    <section class="handheld" aria-label="Scanner">
      {bar}
      <div class={waiting ? "glass alarm" : "glass"}>
        <span class="brand" aria-hidden="true">
          stop-thief
        </span>
        {scanner && <Wanted scanner={scanner} poster={poster} />}
        {scanner?.told.value.score && (
          <p class="score">
            <Prose text={scanner.told.value.score} />
          </p>
        )}
        <output class="reading" aria-label="Display" aria-atomic="true">
          <span class="unseen">{`${display.trim()} `}</span>
          <Digits text={display} />
          {poster && !poster.isCaught && (
            <b class="code" aria-hidden="true">
              {display}
            </b>
          )}
          <span class={words.length > 90 ? "words long" : "words"}>
            <Prose text={words} />
          </span>
        </output>
        {scanner && arrest?.outcome === "caught" ? (
          <Offer label="Review this case" onPress={() => scanner.review()} />
        ) : scanner && arrest?.outcome === "wrong" ? (
          <Offer
            label={`Why not ${arrest.space}?`}
            onPress={() => scanner.why(arrest.space).then((why) => why && onMap(why))}
          />
        ) : isUntouched ? (
          <Welcome />
        ) : (
          <Recent scanner={scanner} />
        )}
      </div>
      <fieldset
        class="keys"
        disabled={!scanner}
        inert={waiting}
        aria-label="Keys"
        onMouseDown={keepFocus}
      >
        <div class="tools">
          {entry === undefined ? (
            <>
              <ToolButton icon="list" label="History" onPress={onHistory} />
              <ToolButton icon="map" label="Map" onPress={() => onMap()} />
              <ToolButton
                icon="undo"
                label="Undo"
                onPress={() => scanner?.undo()}
                off={!scanner?.told.value.can_undo}
              />
              <ToolButton icon="mask" label="New thief" onPress={() => scanner?.newThief()} />
            </>
          ) : (
            <>
              <ToolButton icon="close" label="Cancel" onPress={() => scanner?.enter(undefined)} />
              <ToolButton
                icon="erase"
                label="Delete"
                repeats
                onPress={() => scanner?.erase()}
                off={entry === ""}
              />
            </>
          )}
        </div>
        <div class="pad">
          {[1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map((digit) => (
            <button
              key={digit}
              type="button"
              class="key digit"
              data-repeats
              onClick={() => scanner?.digit(digit)}
            >
              {digit}
            </button>
          ))}
        </div>
        <TipKey scanner={scanner} />
        <button
          type="button"
          class="key arrest"
          aria-pressed={entry !== undefined}
          onClick={() => scanner?.arrest()}
        >
          Arrest
        </button>
        {entry?.length === 3 ? (
          <button
            type="button"
            class="key clue confirm"
            style={{ "--grace": `${ARREST_DELAY_MS}ms` }}
            onClick={() => scanner?.confirm()}
          >
            Confirm
          </button>
        ) : (
          <button
            type="button"
            class="key clue"
            aria-disabled={entry !== undefined}
            onClick={() => scanner?.clue()}
          >
            Clue
          </button>
        )}
      </fieldset>
      {waiting && (
        <button type="button" class="skip" onClick={() => scanner?.player.skip()}>
          <span>Tap to skip ahead</span>
        </button>
      )}
    </section>
  );
}
