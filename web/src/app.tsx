// The page: the screen of the present game, and what opens over it.

import type { JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { stayAwake } from "./device/awake";
import { breakdown } from "./engine/client";
import { current, notice } from "./game/current";
import { download } from "./game/files";
import type { Session } from "./game/session";
import { Button } from "./parts/buttons";
import { Prose } from "./parts/prose";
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
      {breakdown.value && (
        <p>
          <Prose text={breakdown.value} />
          <Button label="Reload" onPress={() => location.reload()} />
        </p>
      )}
      {notice.value && (
        <p>
          <Prose text={notice.value} />
          <Button label="OK" onPress={dismiss} />
        </p>
      )}
      {session && !session.keeper.stored.value && (
        <p>
          <Prose text="Your last move is not saved yet: storage is full, refused or slow." />
          {session.mode !== "puzzle" && (
            <Button label="Save to a file" onPress={() => download(session)} />
          )}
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

function Screen(): JSX.Element {
  const [error] = useErrorBoundary(() => {
    breakdown.value = "The page has run into a fault. Your game is kept.";
  });
  return error ? <main /> : screenOf(current.value);
}

export function App(): JSX.Element {
  return (
    <>
      <Notices />
      <Screen />
      <OpenSheet />
      <Question />
      <Awake />
    </>
  );
}
