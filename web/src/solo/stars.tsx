// The stars of a lesson or a case.

import type { JSX } from "preact";
import { MAX_STARS } from "../engine/types";

export const starsInWords = (count: number): string => `${count} of ${MAX_STARS} stars`;

export function Stars({ count }: { count: number }): JSX.Element {
  return (
    <span class="stars" role="img" aria-label={starsInWords(count)}>
      {"★".repeat(count) + "☆".repeat(MAX_STARS - count)}
    </span>
  );
}
