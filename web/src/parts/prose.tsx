import type { JSX } from "preact";

/**
 * Words that a browser may translate. A translator swaps text nodes for its own, so the rest of the
 * page forbids it, and here each new text gets a new element.
 */
export function Prose({ text }: { text: string | undefined }): JSX.Element {
  return (
    <span key={text} translate>
      {text}
    </span>
  );
}

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
