// The settings of a new game. The engine judges them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { about, engine, reason, reasons } from "../engine/client";
import type { Settings, Started } from "../engine/types";
import { switchTo } from "../game/current";
import { bytesOf } from "../game/files";
import { Session } from "../game/session";
import { FileButton, Problems } from "../parts/fields";

interface OwnBoard {
  name: string;
  bytes: Uint8Array;
}

export function NewGame({ like, onDone }: { like: Started; onDone: () => void }): JSX.Element {
  const { settings, board_file: file, board_name: name } = like;
  const [board, setBoard] = useState<OwnBoard | null>(
    file ? { name, bytes: new TextEncoder().encode(file) } : null,
  );
  const [grab, setGrab] = useState(settings.grab ?? "all");
  const [problems, setProblems] = useState<string[]>([]);

  const load = async (chosen: File): Promise<void> => {
    try {
      const bytes = await bytesOf(chosen, (await about).largest_board);
      setBoard({ name: await engine.checkBoard(bytes), bytes });
      setProblems([]);
    } catch (error) {
      setProblems([`${chosen.name} cannot be used:`, ...reasons(error)]);
    }
  };
  const start = async (form: HTMLFormElement): Promise<void> => {
    const given: Settings = Object.fromEntries(new FormData(form));
    try {
      switchTo(await Session.start(given, board?.bytes ?? null, null));
      onDone();
    } catch (error) {
      setProblems([reason(error)]);
    }
  };
  const field = (key: keyof Settings, label: string, placeholder?: string): JSX.Element => (
    <label class="field">
      {label}
      <input
        name={key}
        inputMode="numeric"
        autocomplete="off"
        placeholder={placeholder}
        defaultValue={key === "seed" ? "" : (settings[key] ?? "")}
      />
    </label>
  );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void start(event.currentTarget);
      }}
    >
      <p class="quiet">Your present game is kept under Earlier games.</p>
      {field("seed", "Seed", "random")}
      {field("stay", "His chance of staying put, %")}
      {field("escape", "His chance of escaping, %")}
      {field("max-escapes", "Most escapes by one thief", "no limit")}
      <label class="field">
        Crimes that he cannot walk past
        <select name="grab" value={grab} onChange={(event) => setGrab(event.currentTarget.value)}>
          {Object.entries({ all: "All", indoor: "Indoors", never: "None" }).map(
            ([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ),
          )}
        </select>
      </label>
      <p>Board: {board?.name ?? "the one of 1979"}</p>
      <div class="row">
        <FileButton label="Load a board file" onFile={load} />
        {board && (
          <button type="button" class="button" onClick={() => setBoard(null)}>
            Use the 1979 board
          </button>
        )}
      </div>
      <Problems lines={problems} />
      <button type="submit" class="button main">
        Start
      </button>
    </form>
  );
}
