// What a person has solved and caught on this device.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { errorMessage } from "../engine/client";
import { saveFile, textOf } from "../game/files";
import { everCaught, mergeRecord, results, streak } from "../game/record";
import { gang } from "../gang/members";
import { Button } from "../parts/buttons";
import { FileButton, Problems } from "../parts/fields";

/** Ten years of puzzles take less. */
const MAX_RECORD_BYTES = 4 << 20;

export function OwnRecord(): JSX.Element {
  const [all, setAll] = useState(results);
  const [problems, setProblems] = useState<string[]>([]);
  const caught = gang().filter(({ key }) => everCaught(all).has(key));
  const load = async (file: File): Promise<void> => {
    try {
      await mergeRecord(await textOf(file, MAX_RECORD_BYTES));
      setAll(results());
      setProblems([]);
    } catch (error) {
      setProblems([`${file.name}: ${errorMessage(error)}`]);
    }
  };
  const save = (): Promise<void> =>
    saveFile("stop-thief-record.json", JSON.stringify(all), "application/json");
  const guesses = Object.values(all.puzzles);
  const days = streak(all);
  return (
    <>
      <p translate>
        Puzzles solved: {guesses.length}. At the first guess:{" "}
        {guesses.filter((count) => count === 1).length}.
      </p>
      <p translate>Days in a row with the puzzle of the day solved: {days}.</p>
      <h3 translate>
        Caught: {caught.length} of the gang's {gang().length}
      </h3>
      <div class="gallery">
        {gang().map(({ key, name, picture }) => {
          const isCaught = caught.some((thief) => thief.key === key);
          const alt = `${name}, ${isCaught ? "caught" : "still free"}`;
          return <img key={key} src={picture} alt={alt} class={isCaught ? undefined : "free"} />;
        })}
      </div>
      <p class="quiet">
        This record is kept in this browser. To move it, save it here and add it there.
      </p>
      <div class="row">
        <Button label="Save the record" onPress={save} />
        <FileButton label="Add a saved record" onFile={load} />
      </div>
      <Problems lines={problems} />
    </>
  );
}
