// The board of the present game: a kit to print, and for a town a link to share.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { errorMessage } from "../engine/client";
import type { Paper } from "../engine/worker";
import { saveFile } from "../game/files";
import type { Game } from "../game/game";
import { linkTo } from "../game/links";
import { Button } from "../parts/buttons";
import { Problems } from "../parts/fields";
import { ShareLink } from "../parts/share";

export function PrintOrShare({ game }: { game: Game }): JSX.Element {
  const [problems, setProblems] = useState<string[]>([]);
  const { town, mode } = game.entry.value.settings;
  const save = (paper: Paper): Promise<void> =>
    game
      .kit(paper)
      .then((html) => saveFile("stop-thief-kit.html", html, "text/html"))
      .catch((error) => setProblems([errorMessage(error)]));
  return (
    <>
      <h3>{game.started.board_name}</h3>
      <p translate>
        The kit is a whole game on paper: this board, the cards, posters, money, pawns and rules.
        Download the file, open it in a browser and print it.
      </p>
      <div class="grid">
        <Button label="Kit for A4" onPress={() => save("a4")} />
        <Button label="Kit for Letter" onPress={() => save("letter")} />
      </div>
      <Problems lines={problems} />
      {town && (
        <>
          <h3>Share this town</h3>
          <ShareLink
            link={linkTo({ mode: mode === "scanner" ? undefined : mode, town })}
            hint="The link starts a new game in this town. It says nothing about yours."
          />
        </>
      )}
    </>
  );
}
