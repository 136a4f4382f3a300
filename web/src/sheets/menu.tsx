// All that is not needed at every turn.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { about, reasons } from "../engine/client";
import { switchTo } from "../game/current";
import { bytesOf, download } from "../game/files";
import { Session } from "../game/session";
import { FileButton, Problems } from "../parts/fields";
import { stickyTip } from "../storage/preferences";

export type SheetName = "menu" | "history" | "map" | "new" | "games" | "sounds" | "thief" | "rules";

interface Props {
  session: Session;
  onRoll: () => void;
  open: (sheet: SheetName | undefined) => void;
}

export function Menu({ session, open, onRoll }: Props): JSX.Element {
  const [problems, setProblems] = useState<string[]>([]);
  const { settings, board_name: board } = session.started;
  const load = async (file: File): Promise<void> => {
    try {
      switchTo(await Session.import(await bytesOf(file, (await about).largest_save)));
      open(undefined);
    } catch (error) {
      setProblems(reasons(error).map((line) => `${file.name}: ${line}`));
    }
  };
  const item = (label: string, action: () => void): JSX.Element => (
    <button type="button" class="button" onClick={action}>
      {label}
    </button>
  );
  return (
    <>
      <div class="grid">
        {item("How the thief moves", () => open("thief"))}
        {item("The sounds", () => open("sounds"))}
        {item("Rules of the game", () => open("rules"))}
        {item("Roll the dice", () => {
          open(undefined);
          onRoll();
        })}
        {item("New game", () => open("new"))}
        {item("Earlier games", () => open("games"))}
        {item("Save to a file", () => download(session))}
        <FileButton label="Open a saved game" onFile={load} />
      </div>
      <Problems lines={problems} />
      <label class="switch">
        <input
          type="checkbox"
          checked={stickyTip}
          onChange={({ currentTarget }) => {
            stickyTip.value = currentTarget.checked;
          }}
        />
        A tip stays until the next press, so that no key must be held
      </label>
      <p class="quiet">
        Seed {settings.seed}. Board: {board}. Stay {settings.stay}%, escape {settings.escape}%
        {settings["max-escapes"] && ` (at most ${settings["max-escapes"]})`}, grab {settings.grab}.
      </p>
      <p class="quiet">
        Keyboard: C or Space for a clue, hold T for a tip, A and three digits to arrest, U to undo.
        This is unofficial, and sends nothing anywhere.
      </p>
    </>
  );
}
