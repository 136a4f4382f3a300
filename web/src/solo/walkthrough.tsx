// A solution or a worked example, stepped through on the board.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Atlas } from "../board/atlas";
import { Board, type Framing } from "../board/board";
import { Light, links, Rings } from "../board/marks";
import { Pawns } from "../board/pawns";
import type { Slide } from "../engine/types";
import { ActionButton } from "../parts/buttons";
import { Dock } from "../parts/dock";
import { Prose } from "../parts/prose";
import { NumberedClues } from "./status";

export interface Slideshow {
  title: string;
  slides: Slide[];
  /** The label of the button that leaves it. */
  exit: string;
}

interface Props extends Slideshow {
  atlas: Atlas;
  boardName: string;
  onLeave: () => void;
}

export function Walkthrough(props: Props): JSX.Element | null {
  const { atlas, boardName, title, slides, exit, onLeave } = props;
  const [index, setIndex] = useState(0);
  const slide = slides[index];
  const framing = useMemo((): Framing => {
    const { spaces = [], earlier_spaces: earlier = [], path = [] } = slide?.step ?? {};
    return { must: [...spaces, ...earlier, ...path] };
  }, [slide]);
  if (!slide) return null;
  const { clues, spaces, earlier_spaces: earlier, path, pawn } = slide.step;
  const latest = clues.at(-1)?.n ?? 0;
  const start = slides[index - 1]?.step.pawn;
  const isLast = index === slides.length - 1;
  const back = (): void => setIndex(Math.max(0, index - 1));
  const actions = [
    !isLast && <ActionButton key="exit" label={exit} onPress={onLeave} />,
    index > 0 && <ActionButton key="back" label="Back" repeats onPress={back} />,
    isLast ? (
      <ActionButton key="done" label={exit} look="main" onPress={onLeave} />
    ) : (
      <ActionButton
        key="next"
        label="Next step"
        look="main"
        repeats
        onPress={() => setIndex(index + 1)}
      />
    ),
  ];
  return (
    <>
      <section class="status" aria-label={title}>
        <div class="heading">
          <h2>
            <Prose text={title} />
          </h2>
          <b>
            <Prose text={`Step ${index + 1} of ${slides.length}`} />
          </b>
        </div>
        <p>
          <Prose text="He can be on a purple ring. Dashed rings were possible one clue earlier." />
        </p>
        <NumberedClues clues={clues.map(({ display }) => display)} latest={latest} />
      </section>
      <Board atlas={atlas} name={boardName} framing={framing} isClose>
        <Light atlas={atlas} area={slide.area ?? undefined} flashes={index} />
        <g class="path seat-0">
          <path d={links(atlas, start && path.length > 0 ? [start, ...path] : path)} />
        </g>
        <Rings
          atlas={atlas}
          spaces={earlier.filter((space) => !spaces.includes(space))}
          kind="passed"
        />
        <Rings atlas={atlas} spaces={spaces} kind="possible" badge={String(latest)} />
        <Pawns atlas={atlas} pawns={pawn ? [{ seat: 0, square: pawn }] : []} isAlone />
      </Board>
      <Dock words={<Prose text={slide.caption} />} actions={actions} tools={null} />
    </>
  );
}
