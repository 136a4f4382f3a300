// A part of the screen that the scanner's first clue does not need.

import type { JSX } from "preact";
import { loadAfterEngine } from "../engine/client";

type Component<Props> = (props: Props) => JSX.Element | null;

/** Stands in for a component that is downloaded after the engine, and draws nothing until then. */
export function loadedLater<Props extends object>(
  load: () => Promise<Component<Props>>,
): Component<Props> {
  const loaded = loadAfterEngine(load);
  return (props) => {
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : null;
  };
}
