// The handheld: a display, and keys under the thumb.

import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../parts/icon";
import { Digits } from "./digits";
import { caseOf, GRACE, type Reading, type Scanner } from "./scanner";
import { useShortcuts } from "./shortcuts";
import { TipKey } from "./tip-key";

interface Props {
  /** Missing until the engine has loaded. */
  scanner: Scanner | undefined;
  bar: ComponentChildren;
  onHistory: () => void;
  onMap: () => void;
}

function reading(scanner: Scanner | undefined): Reading {
  const entry = scanner?.entry.value;
  if (!scanner) return { display: "   ", words: "Warming up..." };
  if (entry === undefined) return scanner.secret.value ?? scanner.reading.value;
  const words =
    entry.length < 3
      ? "Arrest: press the three digits of his space."
      : `Calling the police to ${entry}...`;
  return { display: entry.padEnd(3, "_"), words };
}

/** A clicked key that took the focus would be pressed again by Space or Enter. */
function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

/** His last moves, each over the digit that replays it. */
function Recent({ scanner }: Pick<Props, "scanner">): JSX.Element {
  const recent = (scanner && caseOf(scanner.told.value)?.recent) ?? [];
  return (
    <ol class="recent" aria-label="His last moves, the latest first">
      {recent.map((clue, back) => (
        <li key={back}>
          {clue}
          <small aria-hidden="true">{back}</small>
        </li>
      ))}
    </ol>
  );
}

export function Handheld({ scanner, bar, onHistory, onMap }: Props): JSX.Element {
  useShortcuts(scanner);
  const { display, words } = reading(scanner);
  const entry = scanner?.entry.value;
  const waiting = scanner?.stage.waiting.value ?? false;
  const tool = (
    name: Parameters<typeof Icon>[0]["name"],
    label: string,
    action: () => unknown,
    off = false,
  ): JSX.Element => (
    <button type="button" class="tool" onClick={action} aria-disabled={off}>
      <Icon name={name} />
      {label}
    </button>
  );
  return (
    <section class="handheld" aria-label="Scanner">
      {bar}
      <div class={waiting ? "glass alarm" : "glass"}>
        <output class="reading" aria-label="Display" aria-atomic="true">
          <span class="unseen">{`${display.trim()} `}</span>
          <Digits text={display} />
          <span class={words.length > 90 ? "words long" : "words"}>{words}</span>
        </output>
        <Recent scanner={scanner} />
      </div>
      <fieldset class="keys" disabled={!scanner} aria-label="Keys" onMouseDown={keepFocus}>
        <div class="tools">
          {entry === undefined ? (
            <>
              {tool("list", "History", onHistory)}
              {tool("map", "Map", onMap)}
              {tool("undo", "Undo", () => scanner?.undo(), !scanner?.told.value.can_undo)}
              {tool("mask", "New thief", () => scanner?.newThief())}
            </>
          ) : (
            <>
              {tool("close", "Cancel", () => scanner?.enter(undefined))}
              {tool("erase", "Delete", () => scanner?.erase(), entry === "")}
            </>
          )}
        </div>
        <div class="pad">
          {[1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map((digit) => (
            <button
              key={digit}
              type="button"
              class="key digit"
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
            style={{ "--grace": `${GRACE}ms` }}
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
        <button type="button" class="skip" onClick={() => scanner?.stage.skip()}>
          <span>Tap to skip ahead</span>
        </button>
      )}
      {scanner?.stage.settling.value && <div class="shield" />}
    </section>
  );
}
