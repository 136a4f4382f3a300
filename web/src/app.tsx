// The page: the screen of the present game, and what opens over it.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { stayAwake } from "./device/awake";
import { current, notice } from "./game/current";
import { download } from "./game/files";
import type { Session } from "./game/session";
import { Button } from "./parts/buttons";
import { OpenSheet } from "./parts/sheet";
import { PlayScreen } from "./play/screen";
import { PuzzleScreen } from "./puzzle/screen";
import { ScannerScreen } from "./scanner/screen";
import { Question } from "./sheets/question";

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
          <Button label="OK" onPress={dismiss} />
        </p>
      )}
      {session && session.mode !== "puzzle" && !session.stored.value && (
        <p>
          Storage is full or refused: this game is not saved.
          <Button label="Save to a file" onPress={() => download(session)} />
        </p>
      )}
    </div>
  );
}

function Awake(): null {
  const playing = current.value?.step.value.can_undo ?? false;
  useEffect(() => stayAwake(playing), [playing]);
  return null;
}

function screenOf(session: Session | undefined): JSX.Element {
  switch (session?.mode) {
    case "play":
      return <PlayScreen key={session} session={session} />;
    case "puzzle":
      return <PuzzleScreen key={session} session={session} />;
    default:
      return <ScannerScreen session={session} />;
  }
}

export function App(): JSX.Element {
  return (
    <>
      <Notices />
      {screenOf(current.value)}
      <OpenSheet />
      <Question />
      <Awake />
    </>
  );
}
