// The top of every screen: the three modes, the sound and the menu.

import type { JSX } from "preact";
import { current, showsSoloMenu, turnTo } from "./game/current";
import { RoundButton } from "./parts/buttons";
import { openSheet } from "./parts/sheet";
import { openNewGame } from "./sheets/new-game";
import { muted } from "./storage/preferences";

type Tab = "scanner" | "play" | "solo";

const TABS: [Tab, string][] = [
  ["scanner", "Scanner"],
  ["play", "Game"],
  ["solo", "Solo"],
];

function shownTab(): string {
  const mode = current.value?.mode ?? "scanner";
  return showsSoloMenu.value || mode === "puzzle" ? "solo" : mode;
}

function go(tab: Tab): void {
  if (tab === "solo") showsSoloMenu.value = true;
  else void turnTo(tab, () => openNewGame("play"));
}

/** There is no `menu` until the engine has loaded. */
export function Bar({ menu }: { menu: JSX.Element | undefined }): JSX.Element {
  const shown = shownTab();
  const started = showsSoloMenu.value ? undefined : current.value?.started;
  const rules = started?.unusual_rules ?? [];
  // Only the scanner names a custom board, because the other screens draw it.
  const board = shown === "scanner" && started?.board_file && started.board_name;
  const toggle = (): void => {
    muted.value = !muted.value;
  };
  return (
    <header class="bar">
      <h1 class="unseen">stop-thief</h1>
      {current.value?.hosted?.banner() ?? (
        <nav aria-label="Modes">
          {TABS.map(([mode, label]) => (
            <button
              key={mode}
              type="button"
              disabled={!menu}
              aria-current={mode === shown}
              onClick={() => go(mode)}
            >
              {label}
            </button>
          ))}
        </nav>
      )}
      <RoundButton
        icon={muted.value ? "silent" : "sound"}
        label="Mute"
        pressed={muted.value}
        repeats
        onPress={toggle}
      />
      <RoundButton
        icon="menu"
        label="Menu"
        disabled={!menu}
        onPress={() => menu && openSheet("Menu", menu)}
      />
      {board && <p class="house">Board: {board}</p>}
      {rules.length > 0 && <p class="house">House rules: {rules.join(", ")}</p>}
    </header>
  );
}
