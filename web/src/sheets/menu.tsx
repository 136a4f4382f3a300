// All that is not needed at every turn.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { about, errorLines, errorMessage } from "../engine/client";
import { current, open } from "../game/current";
import { download, textOf } from "../game/files";
import type { Game } from "../game/game";
import { LocalGame } from "../game/local";
import { Button } from "../parts/buttons";
import { FileButton, Fold, Problems } from "../parts/fields";
import { openSheet } from "../parts/sheet";
import { PrintOrShare } from "../towns/sheet";
import { Games } from "./games";
import { openNewGame } from "./new-game";
import { ask } from "./question";
import { OwnRecord } from "./record";
import { Legend, Paragraphs, Topics } from "./teaching";

interface Props {
  game: Game;
  /** What this mode adds: one more button, its switches, and what its keys do. */
  item?: JSX.Element;
  children?: ComponentChildren;
  keys: string;
}

export function Menu({ game, item, keys, children }: Props): JSX.Element {
  const [problems, setProblems] = useState<string[]>([]);
  const { settings, board_name: board, topics } = game.started;
  const [thief, ...others] = topics;
  const { mode } = game;
  const isGame = mode === "scanner" || mode === "play";
  const isOver = mode === "play" && !game.step.value.under_way;
  // The seed of a case would give its route away, at no cost in stars.
  const seed = mode === "solo" ? undefined : settings.seed;
  const [showsSeed, setShowsSeed] = useState(mode === "puzzle" || isOver);
  const askForSeed = async (): Promise<void> =>
    setShowsSeed(
      await ask(
        "The seed is the number that decides this game. With it, anybody can look up where the thief is. Show it?",
      ),
    );
  const load = async (file: File): Promise<void> => {
    try {
      await open(async () => LocalGame.import(await textOf(file, (await about).largest_save)));
    } catch (error) {
      setProblems(errorLines(error).map((line) => `${file.name}: ${line}`));
    }
  };
  const opening = (title: string, content: JSX.Element): JSX.Element => (
    <Button label={title} onPress={() => openSheet(title, content)} />
  );
  return (
    <>
      <div class="grid">
        {thief && opening(thief.title, <Paragraphs topic={thief} />)}
        {opening("The sounds", <Legend />)}
        {opening("Rules of the game", <Topics topics={others} />)}
        {item}
        {current.value?.hosted?.menuItem()}
        {isGame && <Button label="New game" onPress={() => openNewGame(mode)} />}
        {opening("Earlier games", <Games />)}
      </div>
      <Fold title="More" answer="your record, files and printing">
        <div class="grid">
          {opening("Your record", <OwnRecord />)}
          {opening("Print or share the board", <PrintOrShare game={game} />)}
          {isGame && (
            <Button
              label="Save to a file"
              onPress={() => download(game).catch((error) => setProblems([errorMessage(error)]))}
            />
          )}
          <FileButton label="Open a saved game" onFile={load} />
        </div>
      </Fold>
      <Problems lines={problems} />
      {children}
      <div class="row">
        <p class="quiet grow">
          {showsSeed && seed && `Seed ${seed}. The same seed gives the same game. `}Board: {board}.
          The thief stays put {settings.stay}% of the time, and escapes {settings.escape}% of
          arrests.
        </p>
        {!showsSeed && seed && <Button label="Show the seed" onPress={askForSeed} />}
      </div>
      <p class="quiet">
        Keyboard: {keys} This page is unofficial, and sends nothing anywhere
        {game.hosted && " but to the host"}.{" "}
        <a href="NOTICES.txt" target="_blank" rel="noopener">
          Licences
        </a>
      </p>
    </>
  );
}
