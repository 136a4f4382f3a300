// The choice between the usual board and the town of a seed, with a picture of that town.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { engine, errorMessage } from "../engine/client";
import { randomSeed } from "../game/links";
import { Button } from "../parts/buttons";
import { Select } from "../parts/fields";

const SMALL = "-small";
/** Drawing a town takes a while, so it waits for a pause in the typing. */
const TYPING_PAUSE_MS = 250;

interface Drawn {
  words: string;
  picture?: string;
}

function useDrawing(town: string): Drawn {
  const waiting = { words: "Drawing the town…" };
  const [drawn, setDrawn] = useState<Drawn>(waiting);
  useEffect(() => {
    let isWanted = true;
    let picture = "";
    const draw = async (): Promise<void> => {
      const { name, svg } = await engine.town(town);
      if (!isWanted) return;
      picture = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
      setDrawn({ words: name, picture });
    };
    const fail = (error: unknown): void => {
      if (isWanted) setDrawn({ words: errorMessage(error) });
    };
    const timer = setTimeout(() => draw().catch(fail), TYPING_PAUSE_MS);
    setDrawn(waiting);
    return (): void => {
      isWanted = false;
      clearTimeout(timer);
      URL.revokeObjectURL(picture);
    };
  }, [town]);
  return drawn;
}

interface Props {
  /** As `--town` takes it, or nothing for another board. */
  town: string | undefined;
  onChange: (town: string | undefined) => void;
  /** A board from a file, which the list then offers too. */
  own?: { name: string; isChosen: boolean; onChoose: (isChosen: boolean) => void };
}

const anyNumber = (): string => String(randomSeed() % 100_000);

function parts(town: string): [number: string, size: string] {
  const [, number = "", size = ""] = /^(.*?)(-small)?(?:-classic)?$/is.exec(town) ?? [];
  return [number, size.toLowerCase()];
}

/** A number keeps the size that is chosen. A pasted name, such as `town 7-small`, brings its own. */
function typed(text: string, size: string): string {
  const [, number, ownSize] =
    /(\d+)-(small|classic)\b/i.exec(text) ?? /town (\d+)/i.exec(text) ?? [];
  return number ? number + (ownSize?.toLowerCase() === "small" ? SMALL : "") : text + size;
}

function Chosen({ town, onChange }: Props & { town: string }): JSX.Element {
  const [number, size] = parts(town);
  const { words, picture } = useDrawing(town);
  return (
    <div class="town">
      <div>{picture && <img src={picture} alt="A map of the town" />}</div>
      <div>
        <p aria-live="polite">{words}</p>
        <label class="field">
          Town number
          <input
            inputMode="numeric"
            autocomplete="off"
            value={number}
            onInput={(event) => onChange(typed(event.currentTarget.value, size))}
          />
        </label>
        <Button label="Another town" onPress={() => onChange(anyNumber() + size)} />
      </div>
    </div>
  );
}

export function TownPicker({ town, onChange, own }: Props): JSX.Element {
  const [number, size] = parts(town ?? "");
  const board = own?.isChosen ? "own" : "usual";
  const choose = (chosen: string): void => {
    own?.onChoose(chosen === "own");
    onChange(["usual", "own"].includes(chosen) ? undefined : (number || anyNumber()) + chosen);
  };
  return (
    <>
      <div class="field wide">
        <Select
          label="Where"
          options={{
            usual: "The 1979 board",
            ...(own && { own: own.name }),
            "": "A new town",
            [SMALL]: "A new small town (quick)",
          }}
          value={town === undefined ? board : size}
          onChange={choose}
        />
      </div>
      {town !== undefined && <Chosen town={town} onChange={onChange} />}
    </>
  );
}
