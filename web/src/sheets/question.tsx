// A question to which the answer is yes or no.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { HELD_TOO_LONG, wasHeldTooLong } from "../device/taps";
import { Button } from "../parts/buttons";
import { Sheet } from "../parts/sheet";

const asked = signal<{ text: string; uncovers?: true; resolve: (yes: boolean) => void }>();

/** A yes that `uncovers` somebody's secrets is guarded against stray taps. */
export function ask(text: string, uncovers?: true): Promise<boolean> {
  asked.value?.resolve(false);
  return new Promise((resolve) => {
    asked.value = { text, uncovers, resolve };
  });
}

export function Question(): JSX.Element | null {
  const question = asked.value;
  if (!question) return null;
  const answer = (yes: boolean): void => {
    asked.value = undefined;
    question.resolve(yes);
  };
  return (
    <Sheet key={question.text} title={question.text} onClose={() => answer(false)}>
      {question.uncovers && wasHeldTooLong.value && <p translate>{HELD_TOO_LONG}</p>}
      <div class="row">
        <Button label="No" onPress={() => answer(false)} />
        <Button label="Yes" onPress={() => answer(true)} uncovers={question.uncovers} main />
      </div>
    </Sheet>
  );
}
