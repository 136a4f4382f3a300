// The page: the handheld, what lies beside it on a large screen, and the sheets over it.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { stayAwake } from "./device/awake";
import { current, notice } from "./game/current";
import { download } from "./game/files";
import { Icon } from "./parts/icon";
import { Sheet } from "./parts/sheet";
import { Handheld } from "./scanner/handheld";
import { History } from "./scanner/history";
import { CaseMap } from "./scanner/map";
import { Scanner } from "./scanner/scanner";
import { Games } from "./sheets/games";
import { Menu, type SheetName } from "./sheets/menu";
import { NewGame } from "./sheets/new-game";
import { Question } from "./sheets/question";
import { Legend, Paragraphs, Topics } from "./sheets/teaching";
import { muted } from "./storage/preferences";

const roomy = matchMedia("(min-width: 740px) and (min-height: 600px)");
const hasDesk = signal(roomy.matches);
roomy.addEventListener("change", ({ matches }) => {
  hasDesk.value = matches;
});

function Bar({ onMenu }: { onMenu: () => void }): JSX.Element {
  const toggle = (): void => {
    muted.value = !muted.value;
  };
  return (
    <header class="bar">
      <h1>
        stop-thief <small>crime scanner</small>
      </h1>
      <button
        type="button"
        class="round"
        aria-label="Mute"
        aria-pressed={muted.value}
        onClick={toggle}
      >
        <Icon name={muted.value ? "silent" : "sound"} />
      </button>
      <button type="button" class="round" aria-label="Menu" onClick={onMenu}>
        <Icon name="menu" />
      </button>
    </header>
  );
}

function Notices(): JSX.Element {
  const session = current.value;
  const dismiss = (): void => {
    notice.value = undefined;
  };
  return (
    <div class="notices" role="alert">
      {notice.value && (
        <p>
          {notice.value}
          <button type="button" class="button" onClick={dismiss}>
            OK
          </button>
        </p>
      )}
      {session && !session.stored.value && (
        <p>
          Storage is full or refused: this game is not saved.
          <button type="button" class="button" onClick={() => download(session)}>
            Save to a file
          </button>
        </p>
      )}
    </div>
  );
}

function sheetOf(
  name: SheetName,
  scanner: Scanner,
  open: (name?: SheetName) => void,
): [string, JSX.Element] {
  const { session } = scanner;
  const [thief, ...others] = session.started.topics;
  switch (name) {
    case "menu":
      return ["Menu", <Menu session={session} open={open} onRoll={() => scanner.roll()} />];
    case "history":
      return ["History", <History scanner={scanner} />];
    case "map":
      return ["Map", <CaseMap scanner={scanner} />];
    case "new":
      return ["New game", <NewGame like={session.started} onDone={() => open()} />];
    case "games":
      return ["Earlier games", <Games onDone={() => open()} />];
    case "sounds":
      return ["The sounds", <Legend />];
    case "thief":
      return [thief?.title ?? "", thief ? <Paragraphs topic={thief} /> : <p />];
    case "rules":
      return ["Rules of the game", <Topics topics={others} />];
  }
}

export function App(): JSX.Element {
  const session = current.value;
  const scanner = useMemo(() => session && new Scanner(session), [session]);
  const [sheet, setSheet] = useState<SheetName>();
  const open = (name?: SheetName): void => {
    scanner?.enter(undefined);
    setSheet(name);
  };
  const playing = scanner?.told.value.can_undo ?? false;
  useEffect(() => stayAwake(playing), [playing]);

  const [title, content] = sheet && scanner ? sheetOf(sheet, scanner, open) : [];
  return (
    <>
      <Notices />
      <main>
        <Handheld
          scanner={scanner}
          bar={<Bar onMenu={() => open("menu")} />}
          onHistory={() => open("history")}
          onMap={() => open("map")}
        />
        {hasDesk.value && scanner && (
          <aside class="desk" aria-label="Case notes">
            <CaseMap scanner={scanner} />
            <section class="notes" aria-label="Notes on this thief" tabindex={0}>
              <History scanner={scanner} />
            </section>
          </aside>
        )}
      </main>
      {title && (
        <Sheet key={sheet} title={title} tall={sheet === "map"} onClose={() => open()}>
          {content}
        </Sheet>
      )}
      <Question />
    </>
  );
}
