// What the dock says and offers in a lesson or a case.

import type { ComponentChildren, JSX } from "preact";
import { ActionButton, ToolButton } from "../parts/buttons";
import { Dock } from "../parts/dock";
import { Prose } from "../parts/prose";
import { openSheet } from "../parts/sheet";
import { commonTools, dockWords, goOnButton, selectionTools, turnActions } from "../play/controls";
import { ReachPicker } from "../play/reach";
import { Cards, Notebook } from "../play/sheets";
import type { SoloChase } from "./chase";
import type { WayOn } from "./result";

interface Props {
  chase: SoloChase;
  /** Once the try has ended, what can be done next. */
  waysOn: WayOn[];
  onHelp: () => void;
  onResult: () => void;
}

function words(chase: SoloChase): ComponentChildren {
  const { lesson } = chase.solo;
  const { stepper, selection, refusal } = chase;
  const isPointing = selection.value || refusal.value || stepper.isOn || stepper.clue.value;
  if (!lesson || !chase.actor || isPointing) return dockWords(chase);
  if (lesson.correction) {
    const { text, earlier_spaces: earlier } = lesson.correction;
    const rings =
      earlier.length > 0 ? " The purple rings show where he could be one clue earlier." : "";
    return <Prose text={text + rings} />;
  }
  if (chase.hasPawn) return dockWords(chase);
  const { clues, latest } = chase.known.value;
  return (
    <span>
      <Prose text={`Clue ${latest}, ${clues.at(-1)?.display}: ${clues.at(-1)?.text}`} />{" "}
      <b>
        <Prose text="Tap the thief's number on the board." />
      </b>
    </span>
  );
}

function actions({ chase, waysOn }: Props): ComponentChildren {
  const goOn = chase.animator.goOn.value;
  if (goOn) return goOnButton(goOn);
  if (chase.busy.value || chase.told.value.under_way) return turnActions(chase);
  return waysOn.map(({ label, go, isMain }) => (
    <ActionButton key={label} label={label} look={isMain ? "main" : undefined} onPress={go} />
  ));
}

function tools({ chase, onHelp, onResult }: Props): ComponentChildren {
  const { log, undo } = commonTools(chase);
  const isBusy = chase.busy.value;
  const help = <ToolButton key="help" icon="help" label="Help" off={isBusy} onPress={onHelp} />;
  if (!chase.told.value.under_way)
    return [<ToolButton key="result" icon="flag" label="Result" onPress={onResult} />, log, help];
  const openNotebook = (): void => {
    // A question is worked out from its first clue.
    const isBlank = chase.stepper.notes().marks.length === 0 && !chase.stepper.clue.value;
    if (!chase.hasPawn && isBlank) void chase.turnToClue(1);
    openSheet("Notebook", <Notebook chase={chase} />);
  };
  const notes = (
    <ToolButton key="notes" icon="pencil" label="Notebook" off={isBusy} onPress={openNotebook} />
  );
  if (!chase.hasPawn) return [notes, help];
  return [
    <ToolButton
      key="cards"
      icon="cards"
      label="Cards"
      onPress={() => openSheet("Cards", <Cards chase={chase} />)}
    />,
    notes,
    help,
    undo,
    <ToolButton
      key="end"
      icon="flag"
      label="End turn"
      off={!chase.actor}
      onPress={() => chase.choose({}, "end")}
    />,
  ];
}

export function SoloControls(props: Props): JSX.Element {
  const { chase } = props;
  const selection = chase.selection.value;
  return (
    <Dock
      words={words(chase)}
      picker={<ReachPicker chase={chase} />}
      actions={actions(props)}
      tools={
        selection || chase.stepper.isOn ? selectionTools(chase, selection ?? {}) : tools(props)
      }
    />
  );
}
