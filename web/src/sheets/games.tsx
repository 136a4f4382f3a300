// Earlier games, to continue.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { reason } from "../engine/client";
import { current, switchTo } from "../game/current";
import { Session } from "../game/session";
import { Problems } from "../parts/fields";
import { Icon } from "../parts/icon";
import * as shelf from "../storage/shelf";
import { ask } from "./question";

function when({ played }: shelf.Entry): string {
  if (played === 0) return "Not played yet";
  return new Date(played).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

export function Games({ onDone }: { onDone: () => void }): JSX.Element {
  const [games, setGames] = useState<shelf.Entry[]>([]);
  const [problems, setProblems] = useState<string[]>([]);
  const playing = current.value?.entry.value.id;
  useEffect(() => void shelf.list().then(setGames), []);

  const resume = async (id: shelf.GameId): Promise<void> => {
    try {
      if (id !== playing) switchTo(await Session.resume(id));
      await current.value?.touch();
      onDone();
    } catch (error) {
      setProblems([reason(error)]);
    }
  };
  const remove = async (id: shelf.GameId): Promise<void> => {
    if (await ask("Delete this game for good?")) await shelf.remove(id);
    setGames(await shelf.list());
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
                {game.board}, seed {game.settings.seed}
              </span>
            </button>
            {game.id !== playing && (
              <button
                type="button"
                class="round"
                aria-label={`Delete the game of seed ${game.settings.seed}`}
                onClick={() => remove(game.id)}
              >
                <Icon name="close" />
              </button>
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
