// Earlier games, to continue.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { reason } from "../engine/client";
import { current, switchTo } from "../game/current";
import { Session } from "../game/session";
import { Round } from "../parts/buttons";
import { Problems } from "../parts/fields";
import { closeSheet } from "../parts/sheet";
import * as shelf from "../storage/shelf";
import { ask } from "./question";

function when({ played }: shelf.Entry): string {
  if (played === 0) return "Not played yet";
  return new Date(played).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

function what({ settings, board }: shelf.Entry): string {
  const { mode, players = "", coop, clues } = settings;
  if (mode === "puzzle") return `A puzzle of ${clues} clues`;
  const kind =
    mode === "play" ? `${coop ? "Team" : "Game"} of ${players.replaceAll(",", ", ")}` : "Scanner";
  return `${kind}. ${board}`;
}

/** A puzzle that was only looked at is not worth a line. */
async function worthListing(): Promise<shelf.Entry[]> {
  return (await shelf.list()).filter(
    ({ settings, length }) => settings.mode !== "puzzle" || length > 0,
  );
}

export function Games(): JSX.Element {
  const [games, setGames] = useState<shelf.Entry[]>([]);
  const [problems, setProblems] = useState<string[]>([]);
  const playing = current.value?.entry.value.id;
  useEffect(() => void worthListing().then(setGames), []);

  const resume = async (id: shelf.GameId): Promise<void> => {
    try {
      if (id === playing) closeSheet();
      else switchTo(await Session.resume(id));
      await current.value?.touch();
    } catch (error) {
      setProblems([reason(error)]);
    }
  };
  const remove = async (id: shelf.GameId): Promise<void> => {
    if (await ask("Delete this game for good?")) await shelf.remove(id);
    setGames(await worthListing());
  };
  return (
    <>
      <Problems lines={problems} />
      <ul class="choices">
        {games.map((game) => (
          <li key={game.id} class="row">
            <button type="button" class="choice" onClick={() => resume(game.id)}>
              <span>
                <b>{game.id === playing ? "This game" : when(game)}</b>
                <br />
                {what(game)}, seed {game.settings.seed}
              </span>
            </button>
            {game.id !== playing && (
              <Round
                icon="close"
                label={`Delete the game of seed ${game.settings.seed}`}
                onPress={() => remove(game.id)}
              />
            )}
          </li>
        ))}
      </ul>
      <p class="quiet">
        Games are kept in this browser only. Safari deletes them after seven days without a visit,
        unless the page is on the home screen.
      </p>
    </>
  );
}
