// The page: the screen of the present game, and what opens over it.

import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { isHostLink } from "./device/address";
import { stayAwake } from "./device/awake";
import { fatalError, loadAfterEngine } from "./engine/client";
import { arrivalScreen, type CurrentGame, current, notice, showsSoloMenu } from "./game/current";
import { download } from "./game/files";
import { recordDamage, unstoredRecord } from "./game/record";
import { Button } from "./parts/buttons";
import { Prose } from "./parts/prose";
import { OpenSheet } from "./parts/sheet";
import { ScannerScreen } from "./scanner/screen";
import { Question } from "./sheets/question";

const laterScreens = loadAfterEngine(() => import("./later-screens"));

function RecordNotice(): JSX.Element | null {
  const [dismissed, setDismissed] = useState<string>();
  const isAlone = showsSoloMenu.value || current.value?.mode === "solo";
  let text: string | undefined;
  if (recordDamage.value) text = `${recordDamage.value.message} See Your record, under Solo.`;
  else if (unstoredRecord.value && isAlone)
    text = "Your stars are not saved: storage is full or refused. See Your record, under Solo.";
  if (!text || text === dismissed) return null;
  return (
    <p>
      <Prose text={text} />
      <Button label="OK" onPress={() => setDismissed(text)} />
    </p>
  );
}

function Notices(): JSX.Element {
  const game = current.value;
  const dismiss = (): void => {
    notice.value = undefined;
  };
  return (
    <div class="notices" role="alert">
      {fatalError.value && (
        <p>
          <Prose text={fatalError.value} />
          <Button label="Reload" onPress={() => location.reload()} />
        </p>
      )}
      {notice.value && (
        <p>
          <Prose text={notice.value} />
          <Button label="OK" onPress={dismiss} />
        </p>
      )}
      <RecordNotice />
      {game?.hosted?.notices()}
      {game && !game.isStored.value && (
        <p>
          <Prose text="Your last move is not saved yet: storage is full, refused or slow." />
          {game.mode !== "puzzle" && (
            <Button label="Save to a file" onPress={() => download(game)} />
          )}
        </p>
      )}
    </div>
  );
}

function Awake(): null {
  const playing = Boolean(current.value?.hosted ?? current.value?.step.value.can_undo);
  useEffect(() => stayAwake(playing), [playing]);
  return null;
}

function screenOf(game: CurrentGame | undefined): JSX.Element {
  const hostedScreen = game?.hosted?.screen();
  if (hostedScreen) return hostedScreen;
  if (!game || (game.mode === "scanner" && !showsSoloMenu.value))
    return <ScannerScreen game={game} />;
  if (!laterScreens.value) return <main class="arriving">Loading the board...</main>;
  const { CaseScreen, PlayScreen, PuzzleScreen, SoloMenu } = laterScreens.value;
  if (showsSoloMenu.value) return <SoloMenu game={game} />;
  if (game.mode === "solo") return <CaseScreen key={game} game={game} />;
  if (game.mode === "play") return <PlayScreen key={game} game={game} />;
  return <PuzzleScreen key={game} game={game} />;
}

function Screen(): JSX.Element {
  const [error] = useErrorBoundary(() => {
    fatalError.value = "The page has run into a fault. Your game is kept.";
  });
  if (!current.value && isHostLink())
    return arrivalScreen.value ?? <main class="arriving">Finding your table...</main>;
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
