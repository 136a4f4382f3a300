// What a person has solved and caught on this device.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { errorMessage } from "../engine/client";
import { saveFile, textOf } from "../game/files";
import { damagedText, recordDamage, setAside, withRecord } from "../game/record";
import { useRecordSummary } from "../game/results";
import { gang } from "../gang/members";
import { Button } from "../parts/buttons";
import { FileButton, Problems } from "../parts/fields";

/** Ten years of puzzles take less. */
const MAX_RECORD_BYTES = 4 << 20;

function Damage(): JSX.Element | null {
  if (!recordDamage.value) return null;
  const { key, message } = recordDamage.value;
  const save = (): Promise<void> =>
    saveFile("stop-thief-record-damaged.txt", damagedText(key), "text/plain");
  return (
    <>
      <Problems lines={[message]} />
      <p class="quiet">
        You can save the damaged record as a file, to mend it. Setting the record aside deletes
        nothing, and lets new results be stored.
      </p>
      <div class="row">
        <Button label="Save the damaged text" onPress={save} />
        <Button label="Set it aside" onPress={() => setAside(key)} />
      </div>
    </>
  );
}

export function OwnRecord(): JSX.Element {
  const summary = useRecordSummary();
  const [problems, setProblems] = useState<string[]>([]);
  if (!summary) return <p>Reading your record...</p>;
  const { overview, caught } = summary;
  const load = async (file: File): Promise<void> => {
    try {
      const text = await textOf(file, MAX_RECORD_BYTES);
      await withRecord((record) => record.merge(text));
      setProblems([]);
    } catch (error) {
      setProblems([`${file.name}: ${errorMessage(error)}`]);
    }
  };
  const save = async (): Promise<void> =>
    saveFile("stop-thief-record.txt", await withRecord((record) => record.text()), "text/plain");
  return (
    <>
      <Damage />
      <p translate>
        Stars in the campaign: {overview.stars} of {overview.max_stars}.
      </p>
      <p translate>
        Puzzles solved: {overview.puzzles_solved}. At the first guess:{" "}
        {summary.puzzles_at_first_guess}.
      </p>
      <p translate>Days in a row with a daily case or puzzle solved: {overview.streak}.</p>
      <h3 translate>
        Caught: {caught.length} of the gang's {gang().length}
      </h3>
      <div class="gallery">
        {gang().map(({ key, name, picture }) => {
          const isCaught = caught.includes(key);
          const alt = `${name}, ${isCaught ? "caught" : "still free"}`;
          return <img key={key} src={picture} alt={alt} class={isCaught ? undefined : "free"} />;
        })}
      </div>
      <p class="quiet">
        This record is kept in this browser. To move it, save it here and add it on the other
        device. In a terminal, add it with <code>stop-thief solo --import</code>.
      </p>
      <div class="row">
        <Button label="Save the record" onPress={save} />
        <FileButton label="Add a saved record" onFile={load} />
      </div>
      <Problems lines={problems} />
    </>
  );
}
