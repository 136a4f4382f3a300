// A case that is over, to step through: his route, the suspects, the marks and the moments.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Atlas } from "../board/atlas";
import { Board } from "../board/board";
import { Rings, spacesOf, Trail } from "../board/marks";
import { Pawns, Stands } from "../board/pawns";
import { errorMessage } from "../engine/client";
import type { Chapter, Moment, Route, Slip, Why } from "../engine/types";
import type { Game } from "../game/game";
import { Explanation } from "../notebook/marks";
import { RoundButton } from "../parts/buttons";
import { Problems } from "../parts/fields";
import { nameOnScreen } from "../parts/names";
import { Prose } from "../parts/prose";
import { Plot } from "./plot";

const SLIPS: Record<Slip, string> = {
  missed_arrest: "A missed arrest",
  impossible_arrest: "An arrest against the clues",
  lost_marks: "The marks lost the thief",
  walk: "A better place to walk to",
  card: "A better card to play",
  exposed: "A safer move",
};
/** A longer route cannot be followed by eye. */
const MAX_ROUTE_CLUES = 12;
/** Up to this many possible spaces are all kept in sight. */
const MAX_FRAMED_SUSPECTS = 4;

/** A chapter and one of its clues, both counted from 0. */
type Place = [chapter: number, index: number];

function captions({ review, chances }: Chapter, index: number): string[] {
  const clue = review.clues[index];
  if (!clue) return [];
  const { n, display, space, suspects, trick } = clue;
  const among =
    suspects === 1
      ? "the only possible space"
      : `one of ${suspects} possible spaces (${chances[index]})`;
  const told = [...review.moments, ...review.arrests].filter(({ after }) => after === n);
  return [
    `Clue ${n}, ${display}: the thief was on ${space}, ${among}.${trick ? ` He used his trick: ${trick}.` : ""}`,
    ...new Set(told.map(({ text }) => text)),
    ...(index === 0 && review.thief ? [review.thief] : []),
  ];
}

interface CaseProps {
  game: Game;
  chapter: Chapter;
  index: number;
  why: Why | undefined;
  onAsk: (question: string) => void;
}

function Case({ game, chapter, index, why, onAsk }: CaseProps): JSX.Element | null {
  const { layout, board_name: name } = game.started;
  const { clues, arrests } = chapter.review;
  const clue = clues[index];
  const route: Route = clues
    .slice(Math.max(0, index + 1 - MAX_ROUTE_CLUES), index + 1)
    .map(({ space, n, trick }) => [space, n, trick ?? null]);
  const tried = arrests.filter(({ after }) => after === clue?.n);
  const pawns = chapter.review.moments.flatMap(({ after, seat, square }) =>
    after === clue?.n && square ? [{ seat, square }] : [],
  );
  const framing = useMemo(
    () => ({
      must: [
        ...spacesOf(route).slice(-2),
        ...tried.map(({ space }) => space),
        ...pawns.map(({ square }) => square),
        ...(clue?.marks ?? []),
        ...(clue && clue.suspects <= MAX_FRAMED_SUSPECTS ? clue.spaces : []),
      ],
      wish: clue?.spaces,
    }),
    [clue],
  );
  if (!layout || !clue) return null;
  const atlas = Atlas.of(layout);
  const wrong = tried.filter(({ outcome }) => outcome === "wrong").map(({ space }) => space);
  return (
    <Board
      atlas={atlas}
      name={name}
      framing={framing}
      picking={{
        from: why?.space ?? clue.space,
        numbersOnly: true,
        ownKeys: true,
        needsAim: () => false,
        onPick: ({ space }) => onAsk(`why ${space} case ${chapter.review.case} at ${clue.n}`),
      }}
    >
      <Stands atlas={atlas} pawns={pawns} />
      <Rings atlas={atlas} spaces={clue.spaces} kind="possible" />
      <Rings atlas={atlas} spaces={clue.marks} kind="mark" badge={String(clue.n)} />
      <Rings atlas={atlas} spaces={wrong} kind="miss" badge="×" />
      <Rings atlas={atlas} spaces={[clue.space]} kind="thief" badge="T" />
      {why ? <Explanation atlas={atlas} why={why} /> : <Trail atlas={atlas} route={route} />}
      <Pawns atlas={atlas} pawns={pawns} isAlone={game.step.peek().state?.pawns.length === 1} />
    </Board>
  );
}

function Chapters({ game, chapters }: { game: Game; chapters: Chapter[] }): JSX.Element {
  // Once a game is over, its story is told from the start.
  const [[at, index], turnTo] = useState<Place>([
    game.step.peek().state?.ending ? 0 : chapters.length - 1,
    0,
  ]);
  const [why, setWhy] = useState<Why>();
  useEffect(() => setWhy(undefined), [at, index]);
  const ask = async (question: string): Promise<void> =>
    setWhy((await game.run(question)).why ?? undefined);
  const chapter = chapters[at];
  if (!chapter) return <p class="quiet">There is nothing to review until a thief is caught.</p>;
  const lengthOf = (place: number): number => chapters[place]?.review.clues.length ?? 0;
  const back: Place = index > 0 ? [at, index - 1] : [at - 1, lengthOf(at - 1) - 1];
  const next: Place = index + 1 < lengthOf(at) ? [at, index + 1] : [at + 1, 0];
  const { state } = game.step.peek();
  const names = [
    ...(state?.pawns.map(({ name }) => name) ?? ["Detectives"]),
    nameOnScreen(game.started.settings.thief ?? ""),
  ];
  const moments = chapters.flatMap(({ review }, place) =>
    review.moments.map((moment): [number, Moment] => [place, moment]),
  );
  const isShared = new Set(moments.map(([, { seat }]) => seat)).size > 1;
  return (
    <div class="case-map review">
      {moments.length > 0 && (
        <nav class="moments" aria-label="The moments that mattered">
          {moments.map(([place, { kind, seat, after }], key) => (
            <button
              key={key}
              type="button"
              aria-current={place === at && after === index + 1}
              onClick={() => turnTo([place, after - 1])}
            >
              {isShared && <bdi>{names[seat]}: </bdi>}
              <Prose text={SLIPS[kind]} />
            </button>
          ))}
        </nav>
      )}
      <Case game={game} chapter={chapter} index={index} why={why} onAsk={ask} />
      <div class="caption" aria-live="polite" tabindex={0}>
        {(why ? [why.text] : captions(chapter, index)).map((text) => (
          <p key={text} translate>
            {text}
          </p>
        ))}
      </div>
      <Plot review={chapter.review} index={index} onPick={(place) => turnTo([at, place])} />
      <div class="turner">
        <RoundButton
          icon="back"
          label="Back"
          repeats
          disabled={back[0] < 0}
          onPress={() => turnTo(back)}
        />
        <b>
          <Prose text={chapter.title} />
        </b>
        <RoundButton
          icon="next"
          label="Next"
          repeats
          disabled={next[0] === chapters.length}
          onPress={() => turnTo(next)}
        />
      </div>
    </div>
  );
}

export function Review({ game }: { game: Game }): JSX.Element {
  const [share, setShare] = useState(0);
  const [chapters, setChapters] = useState<Chapter[]>();
  const [problems, setProblems] = useState<string[]>([]);
  useEffect(
    () =>
      void game.review(setShare).then(setChapters, (error) => setProblems([errorMessage(error)])),
    [game],
  );
  if (problems.length > 0) return <Problems lines={problems} />;
  if (chapters) return <Chapters game={game} chapters={chapters} />;
  return (
    <label class="field">
      Going over the game...
      <progress value={share} />
    </label>
  );
}
