// The settings of a new game. The engine judges them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { about, engine, reason, reasons } from "../engine/client";
import type { Settings, Started } from "../engine/types";
import { current, open } from "../game/current";
import { textOf } from "../game/files";
import type { Wishes } from "../game/links";
import { Session } from "../game/session";
import { CLASSIC, ThiefPicker } from "../gang/picker";
import { Button } from "../parts/buttons";
import { FileButton, Problems, Select, Switch } from "../parts/fields";
import { openSheet } from "../parts/sheet";
import { TownPicker } from "../towns/picker";
import {
  nameOf,
  playersOf,
  type Seat,
  Seats,
  seatsOf,
  ThiefRow,
  taken,
  thiefSeatOf,
} from "./seats";

type Mode = "scanner" | "play";

interface OwnBoard {
  name: string;
  text: string;
}

const RIVALS = "rivals";
const TEAMS = { easy: "As a team: easy", normal: "As a team: normal", hard: "As a team: hard" };
const ALONE = { easy: "Alone: easy", normal: "Alone: normal", hard: "Alone: hard" };

function ownBoard({ board_file: file, board_name: name }: Started): OwnBoard | null {
  return file ? { name, text: file } : null;
}

function NewGame({ mode, like }: { mode: Mode; like: Session }): JSX.Element {
  const { settings } = like.started;
  const [town, setTown] = useState(like.entry.value.settings.town);
  const [board, setBoard] = useState(() => (town ? null : ownBoard(like.started)));
  const [grab, setGrab] = useState(settings.grab ?? "all");
  const [seats, setSeats] = useState<Seat[]>(seatsOf(settings.players ?? undefined));
  const [chosen, setChosen] = useState(settings.coop ?? RIVALS);
  const [assist, setAssist] = useState(like.entry.value.assist ?? false);
  const [wanted, setWanted] = useState(settings.wanted ?? CLASSIC);
  const [problems, setProblems] = useState<string[]>([]);
  const alone = taken(seats).length === 1;
  const [thief, setThief] = useState(thiefSeatOf(settings.thief));
  const chooses = thief.kind !== "nobody";
  const coop = (alone || chooses) && chosen === RIVALS ? "normal" : chosen;
  // With the box, the detectives are people who need no seat here.
  const others = mode === "play" ? seats : seatsOf("You");
  const usualSeats = async (seat: Seat): Promise<Seat[]> => {
    const given = seat.kind === "nobody" ? undefined : seat.kind;
    return seatsOf((await engine.completed({ mode: "play", thief: given })).players);
  };
  // Seats that nobody has changed follow the thief, as they do in a link.
  const seatThief = async (seat: Seat): Promise<void> => {
    setThief(seat);
    if (seat.kind === thief.kind) return;
    const [before, after] = await Promise.all([usualSeats(thief), usualSeats(seat)]);
    setSeats((now) => (JSON.stringify(now) === JSON.stringify(before) ? after : now));
  };

  const load = async (file: File): Promise<void> => {
    try {
      const text = await textOf(file, (await about).largest_board);
      setBoard({ name: await engine.checkBoard(text), text });
      setTown(undefined);
      setProblems([]);
    } catch (error) {
      setProblems([`${file.name} cannot be used:`, ...reasons(error)]);
    }
  };
  const start = async (form: HTMLFormElement): Promise<void> => {
    try {
      const wishes: Wishes = { ...Object.fromEntries(new FormData(form)), mode, grab, town };
      if (mode === "play") wishes.players = playersOf(seats, thief);
      if (chooses) wishes.thief = nameOf(others, thief, thief);
      if (coop !== RIVALS) wishes.coop = coop;
      if (assist) wishes.assist = "on";
      await open(() => Session.start(wishes, town ? null : (board?.text ?? null), null));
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
  const rules = (
    <>
      {field("seed", "Seed", "random")}
      {field("stay", "His chance of staying put, %")}
      {field("escape", "His chance of escaping, %")}
      {field("max-escapes", "Most escapes by one thief", "no limit")}
      {/* biome-ignore lint/a11y/noLabelWithoutControl: Select is one */}
      <label class="field">
        Crimes that he cannot walk past
        <Select
          options={{ all: "All", indoor: "Indoors", never: "None" }}
          value={grab}
          onChange={setGrab}
        />
      </label>
      <div class="row">
        <FileButton label="Load a board file" onFile={load} />
        {board && <Button label="Use the 1979 board" onPress={() => setBoard(null)} />}
      </div>
    </>
  );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void start(event.currentTarget);
      }}
    >
      {mode === like.mode && <p class="quiet">Your present game is kept under Earlier games.</p>}
      {like.started.unusual_rules.length > 0 && (
        <p translate>
          House rules from your last game, to change below: {like.started.unusual_rules.join(", ")}.
        </p>
      )}
      <ThiefPicker value={wanted} onChange={setWanted} />
      <TownPicker town={town} onChange={setTown} usual={board?.name} />
      <ThiefRow seats={others} thief={thief} onChange={seatThief} />
      {mode === "play" ? (
        <>
          <Seats seats={seats} thief={thief} onChange={setSeats} />
          <div class="field wide">
            <Select
              label="How to play"
              options={
                alone
                  ? ALONE
                  : chooses
                    ? TEAMS
                    : { [RIVALS]: "As rivals: the richest wins", ...TEAMS }
              }
              value={coop}
              onChange={setChosen}
            />
          </div>
          <Switch on={assist} onChange={setAssist}>
            Assistance: show his chances, and give hints
          </Switch>
          {like.started.unusual_rules.length > 0 ? (
            rules
          ) : (
            <details>
              <summary>House rules, seed and board file</summary>
              {rules}
            </details>
          )}
        </>
      ) : (
        rules
      )}
      <Problems lines={problems} />
      <button type="submit" class="button main">
        Start
      </button>
    </form>
  );
}

/** Its settings start out as those of the present game. */
export function openNewGame(mode: Mode): void {
  const like = current.value;
  if (like) openSheet("New game", <NewGame mode={mode} like={like} />);
}
