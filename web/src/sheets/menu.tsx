// All that is not needed at every turn.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { about, reasons } from "../engine/client";
import { switchTo } from "../game/current";
import { download, textOf } from "../game/files";
import { Session } from "../game/session";
import { Button } from "../parts/buttons";
import { FileButton, Problems } from "../parts/fields";
import { openSheet } from "../parts/sheet";
import { Games } from "./games";
import { openNewGame } from "./new-game";
import { Legend, Paragraphs, Topics } from "./teaching";

interface Props {
  session: Session;
  /** What this mode adds: one more button, its switches, and what its keys do. */
  item?: JSX.Element;
  children?: ComponentChildren;
  keys: string;
}

export function Menu({ session, item, keys, children }: Props): JSX.Element {
  const [problems, setProblems] = useState<string[]>([]);
  const { settings, board_name: board, topics } = session.started;
  const [thief, ...others] = topics;
  const { mode } = session;
  const load = async (file: File): Promise<void> => {
    try {
      switchTo(await Session.import(await textOf(file, (await about).largest_save)));
    } catch (error) {
      setProblems(reasons(error).map((line) => `${file.name}: ${line}`));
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
        {(mode === "scanner" || mode === "play") && (
          <>
            <Button label="New game" onPress={() => openNewGame(mode)} />
            <Button label="Save to a file" onPress={() => download(session)} />
          </>
        )}
        {opening("Earlier games", <Games />)}
        <FileButton label="Open a saved game" onFile={load} />
      </div>
      <Problems lines={problems} />
      {children}
      <p class="quiet">
        Seed {settings.seed}. Board: {board}. Stay {settings.stay}%, escape {settings.escape}%
        {settings["max-escapes"] && ` (at most ${settings["max-escapes"]})`}, grab {settings.grab}.
      </p>
      <p class="quiet">Keyboard: {keys} This is unofficial, and sends nothing anywhere.</p>
    </>
  );
}
