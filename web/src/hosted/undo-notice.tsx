// The notice of a request to undo, and of how that request ended.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../parts/buttons";
import { Prose } from "../parts/prose";
import { useDismissal } from "./dismissal";
import type { Table } from "./table";

export function UndoNotice({ table }: { table: Table }): JSX.Element | null {
  const { code, seating, summary } = table.connection;
  const { you, offer, is_over: isOver } = seating.value;
  const text = summary.value.undo_offer;
  const [dismissed, dismiss] = useDismissal(code, "undo");
  // A later request can end with the same words, and must be shown again.
  useEffect(() => {
    if (dismissed !== undefined && dismissed !== text) dismiss(undefined);
  }, [text]);
  if (text === null || text === dismissed || isOver) return null;
  if (!offer || offer.refused_by !== null)
    return (
      <p>
        <Prose text={text} />
        <Button label="OK" onPress={() => dismiss(text)} />
      </p>
    );
  const isAsked = you !== null && offer.waiting.includes(you);
  return (
    <p class="long">
      <Prose text={text} />
      <span class="answers">
        {(isAsked || offer.seat === you) && (
          <Button label={isAsked ? "Refuse" : "Never mind"} onPress={() => table.send("refuse")} />
        )}
        {isAsked && <Button label="Agree" onPress={() => table.send("agree")} />}
      </span>
    </p>
  );
}
