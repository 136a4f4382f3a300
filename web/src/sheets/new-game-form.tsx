// The settings of a new game. The engine judges them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { about, engine, errorLines, errorMessage } from "../engine/client";
import { DEFAULT_RULES, type Settings, type Started } from "../engine/types";
import { current, open } from "../game/current";
import { textOf } from "../game/files";
import type { Game } from "../game/game";
import { loadHostedCode } from "../game/hosting";
import type { GameOptions } from "../game/links";
import { LocalGame } from "../game/local";
import { wantedInWords } from "../gang/members";
import { CLASSIC, ThiefPicker } from "../gang/picker";
import { FileButton, Fold, Problems, Select, Switch } from "../parts/fields";
import { hostKeys } from "../storage/tables";
import { TownPicker } from "../towns/picker";
import {
  chooserInWords,
  nameOf,
  playersOf,
  type SeatChoice,
  Seats,
  seatsOf,
  ThiefRow,
  taken,
  thiefSeatOf,
  withPerson,
} from "./seats";

type Mode = "scanner" | "play";

interface OwnBoard {
  name: string;
  text: string;
}

const RIVALS = "rivals";
const TEAMS = {
  easy: "As a team: easy for the detectives",
  normal: "As a team: normal",
  hard: "As a team: hard for the detectives",
};
const LEVELS = {
  easy: "Easy for the detectives",
  normal: "Normal difficulty",
  hard: "Hard for the detectives",
};

function ownBoard({ board_file: file, board_name: name }: Started): OwnBoard | null {
  return file ? { name, text: file } : null;
}

interface Props {
  mode: Mode;
  like: Game;
  /** Whether the form was opened to change who is wanted. */
  asksForThief: boolean;
}

const RULES = {
  "1979": "1979 rules: roll dice to move",
  modern: "Modern rules: play cards to move",
};

const DEVICES = { each: "A device for each player", one: "One device for all" };

export function NewGame({ mode, like, asksForThief }: Props): JSX.Element {
  // Nobody chose the settings of a lesson or a case, so the form does not take them over.
  const isCase = like.mode === "solo";
  const settings: Settings = isCase ? {} : like.started.settings;
  const [town, setTown] = useState(like.entry.value.settings.town);
  const [board, setBoard] = useState(() => (town || isCase ? null : ownBoard(like.started)));
  const [usesOwn, setUsesOwn] = useState(board !== null);
  const [grab, setGrab] = useState(settings.grab ?? "all");
  const [rules, setRules] = useState(settings.rules ?? DEFAULT_RULES);
  const isHost = hostKeys().length > 0;
  const [devices, setDevices] = useState(isHost ? "each" : "one");
  const [seats, setSeats] = useState<SeatChoice[]>(
    seatsOf(settings.players ?? (isHost ? "Blue,Green" : undefined)),
  );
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
  const canSitApart = mode === "play" || thief.kind === "person";
  const isHosted = canSitApart && devices === "each";
  const usualSeats = async (seat: SeatChoice): Promise<SeatChoice[]> => {
    const given = seat.kind === "nobody" ? undefined : seat.kind;
    return seatsOf((await engine.completed({ mode: "play", thief: given })).players);
  };
  // Seats that nobody has changed follow the thief, as they do in a link.
  const seatThief = async (seat: SeatChoice): Promise<void> => {
    setThief(seat);
    if (seat.kind === thief.kind) return;
    const [before, after] = await Promise.all([usualSeats(thief), usualSeats(seat)]);
    const isUsual = (now: SeatChoice[]): boolean => JSON.stringify(now) === JSON.stringify(before);
    const losesPerson = thief.kind === "person" && mode === "play";
    setSeats((now) => {
      if (isUsual(now)) return after;
      return losesPerson ? withPerson(now) : now;
    });
  };

  const load = async (file: File): Promise<void> => {
    try {
      const text = await textOf(file, (await about).largest_board);
      setBoard({ name: await engine.checkBoard(text), text });
      setTown(undefined);
      setUsesOwn(true);
      setProblems([]);
    } catch (error) {
      setProblems([`${file.name} cannot be used:`, ...errorLines(error)]);
    }
  };
  const start = async (form: HTMLFormElement): Promise<void> => {
    try {
      const options: GameOptions = { ...Object.fromEntries(new FormData(form)), mode, grab, town };
      if (rules !== DEFAULT_RULES) options.rules = rules;
      if (mode === "play") options.players = playersOf(seats, thief, isHosted);
      if (chooses) options.thief = nameOf(others, thief, thief, isHosted);
      if (coop !== RIVALS) options.coop = coop;
      if (assist) options.assist = "on";
      const file = (usesOwn && board?.text) || null;
      if (isHosted) await (await loadHostedCode()).openTable(options, file);
      else await open(() => LocalGame.start(options, file, null));
    } catch (error) {
      setProblems([errorMessage(error)]);
    }
  };
  const field = (key: keyof Settings, label: string, placeholder?: string): JSX.Element => (
    <label class="field">
      {label}
      <input
        key={key === "escape" && rules}
        name={key}
        inputMode="numeric"
        autocomplete="off"
        placeholder={placeholder}
        defaultValue={
          key === "seed" || (key === "escape" && rules !== (settings.rules ?? DEFAULT_RULES))
            ? ""
            : (settings[key] ?? "")
        }
      />
    </label>
  );
  const ruleSet = (
    <div class="field wide">
      <Select label="Rules" options={RULES} value={rules} onChange={setRules} />
    </div>
  );
  const unusual = like.started.unusual_rules;
  const how = coop === RIVALS ? "as rivals" : `${alone ? "alone" : "as a team"}, ${coop}`;
  const sides = alone || chooses ? "Difficulty" : "Rivals or a team";
  const own = board ? { name: board.name, isChosen: usesOwn, onChoose: setUsesOwn } : undefined;
  let where = town === undefined ? "the 1979 board" : `town ${town}`;
  if (usesOwn && board) where = board.name;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void start(event.currentTarget);
      }}
    >
      <div class="questions">
        {mode === like.mode && like.step.value.can_undo && (
          <p class="quiet">The game that you are playing stays in the menu, under Earlier games.</p>
        )}
        {isHost && canSitApart && (
          <div class="field wide">
            <Select label="Devices" options={DEVICES} value={devices} onChange={setDevices} />
          </div>
        )}
        {mode === "play" && (
          <>
            <Seats seats={seats} thief={thief} isHosted={isHosted} onChange={setSeats} />
            {ruleSet}
            <Fold title={sides} answer={how + (assist ? ", with chances and hints" : "")}>
              <div class="field wide">
                <Select
                  label={sides}
                  options={
                    alone || chooses
                      ? LEVELS
                      : { [RIVALS]: "As rivals: the richest wins", ...TEAMS }
                  }
                  value={coop}
                  onChange={setChosen}
                />
              </div>
              <Switch on={assist} onChange={setAssist}>
                Show chances and hints
              </Switch>
            </Fold>
          </>
        )}
        <Fold title="Wanted" answer={wantedInWords(wanted)} isOpen={asksForThief}>
          <ThiefPicker value={wanted} onChange={setWanted} />
        </Fold>
        <Fold title="Board" answer={where}>
          <TownPicker town={town} onChange={setTown} own={own} />
          <FileButton label="Load a board file" onFile={load} />
        </Fold>
        <Fold title="The thief's moves" answer={chooserInWords(thief)}>
          <ThiefRow seats={others} thief={thief} isHosted={isHosted} onChange={seatThief} />
        </Fold>
        <Fold
          title="House rules"
          answer={unusual.length > 0 ? "as in your last game" : "the usual"}
          isOpen={unusual.length > 0}
        >
          {mode === "scanner" && ruleSet}
          {field("seed", "Seed: the same number gives the same game", "random")}
          {field("stay", "The thief's chance of staying put, %")}
          {field("escape", "His chance of escaping an arrest, %", "the usual")}
          {field("max-escapes", "Most escapes by one thief", "no limit")}
          {/* biome-ignore lint/a11y/noLabelWithoutControl: Select is one */}
          <label class="field">
            Loot that he must rob when he is next to it
            <Select
              options={{ all: "All", indoor: "Indoors", never: "None" }}
              value={grab}
              onChange={setGrab}
            />
          </label>
        </Fold>
        {!isHost && !current.value?.hosted && mode === "play" && (
          <p class="quiet">
            To give each player a phone of their own, run <code>stop-thief host</code> on a
            computer.
          </p>
        )}
        <Problems lines={problems} />
      </div>
      <button type="submit" class="button main">
        Start
      </button>
    </form>
  );
}
