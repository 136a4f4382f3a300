// Earlier games, to continue.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { errorMessage } from "../engine/client";
import { choose, current, showsSoloMenu } from "../game/current";
import { loadHostedCode } from "../game/hosting";
import { LocalGame } from "../game/local";
import { wantedInWords } from "../gang/members";
import { RoundButton } from "../parts/buttons";
import { Problems } from "../parts/fields";
import { nameOnScreen } from "../parts/names";
import { Prose } from "../parts/prose";
import { closeSheet } from "../parts/sheet";
import * as database from "../storage/database";
import type { GameEntry, GameId } from "../storage/entry";
import { forgetSeat, heldSeats } from "../storage/tables";
import { ask } from "./question";

function lastPlayed({ played }: Pick<GameEntry, "played">): string {
  if (played === 0) return "Not played yet";
  return new Date(played).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
}

function describe({ settings, board, link, how_far: howFar }: GameEntry): string {
  const { mode, coop, clues, seed, wanted, thief } = settings;
  if (settings.title) return `${settings.title}: ${howFar}`;
  const kinds: Record<string, string> = {
    puzzle: `Puzzle ${seed} of ${clues} clues${settings.town ? ` on ${board}` : ""}`,
    play: `${coop ? "Team game" : "Game"} on ${board}`,
    scanner: `Scanner on ${board}`,
  };
  // A seed that a link gave is no secret.
  const isLinked = mode !== "puzzle" && new URLSearchParams(link ?? "").has("seed");
  const details = [
    kinds[mode ?? ""],
    wanted && `against ${wantedInWords(wanted)}`,
    thief && `with ${nameOnScreen(thief)} as the thief`,
    isLinked && `seed ${seed}`,
  ];
  return `${details.filter(Boolean).join(", ")}${howFar ? `: ${howFar}` : ""}`;
}

/** A game's description, numbered from the oldest if other games have the same one. */
function title(game: GameEntry, games: GameEntry[]): string {
  const alike = games.filter((other) => describe(other) === describe(game));
  return alike.length > 1
    ? `${describe(game)} (${alike.length - alike.indexOf(game)})`
    : describe(game);
}

/** A puzzle that was only looked at is not worth a line. */
async function worthListing(): Promise<GameEntry[]> {
  return (await database.list()).filter(
    ({ settings, length }) => settings.mode !== "puzzle" || length > 0,
  );
}

export function Games(): JSX.Element {
  const [games, setGames] = useState<GameEntry[]>([]);
  const [problems, setProblems] = useState<string[]>([]);
  const [seats, setSeats] = useState(heldSeats);
  const forget = async (code: string, key: string): Promise<void> => {
    if (await ask("Forget this seat? To get it back, you may have to ask the others at the table."))
      forgetSeat(code, key);
    setSeats(heldSeats());
  };
  const shownKey = current.value?.hosted?.key;
  const playing = current.value?.entry.value.id;
  const complain = (error: unknown): void => setProblems([`${errorMessage(error)} Try again.`]);
  const load = async (): Promise<void> => {
    const listed = await worthListing();
    setGames(listed);
    // Opening a game notes how far it has come.
    const unknown = listed.filter((game) => !game.how_far && game.id !== playing);
    for (const { id } of unknown) await LocalGame.resume(id).then((game) => game.close(), complain);
    if (unknown.length > 0) setGames(await worthListing());
  };
  useEffect(() => void load().catch(complain), []);

  const resume = (id: GameId): unknown =>
    id === playing && !showsSoloMenu.value
      ? closeSheet()
      : choose(() => LocalGame.resume(id)).catch(complain);
  const remove = async (game: GameEntry): Promise<void> => {
    if (await ask(`${describe(game)}. ${lastPlayed(game)}. Delete it for good?`))
      await database.remove(game.id).then(load).catch(complain);
  };
  return (
    <>
      <Problems lines={problems} />
      <ul class="choices">
        {seats.map(({ code, key, title: words = `Hosted: table ${code}`, played = 0 }) => (
          <li key={code + key} class="row">
            <button
              type="button"
              class="choice"
              onClick={() =>
                loadHostedCode()
                  .then(({ visit }) => visit(code, { key }))
                  .catch(complain)
              }
            >
              <span>
                <b>{key === shownKey ? "This game" : lastPlayed({ played })}</b>
                <br />
                <Prose text={words} />
              </span>
            </button>
            {key !== shownKey && (
              <RoundButton
                icon="close"
                label={`Forget: ${words}`}
                onPress={() => forget(code, key)}
              />
            )}
          </li>
        ))}
        {games.map((game) => (
          <li key={game.id} class="row">
            <button type="button" class="choice" onClick={() => resume(game.id)}>
              <span>
                <b>{game.id === playing ? "This game" : lastPlayed(game)}</b>
                <br />
                <Prose text={title(game, games)} />
              </span>
            </button>
            {game.id !== playing && (
              <RoundButton
                icon="close"
                label={`Delete: ${title(game, games)}`}
                onPress={() => remove(game)}
              />
            )}
          </li>
        ))}
      </ul>
      <p class="quiet">
        Games are kept in this browser only. Safari deletes them after seven days without a visit.
        If you add the page to an iPhone's home screen, it starts its own list there, which is never
        deleted.
      </p>
    </>
  );
}
