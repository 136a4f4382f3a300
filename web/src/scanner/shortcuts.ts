// The handheld's keys on a keyboard.

import { keyOf } from "../device/keys";
import { haveControlsJustChanged } from "../device/taps";
import { useListeners } from "../parts/listeners";
import { stickyTip } from "../storage/preferences";
import type { Scanner } from "./scanner";

function press(scanner: Scanner, key: string, onButton: boolean): (() => unknown) | undefined {
  const entering = scanner.entry.value !== undefined;
  if (scanner.player.waiting.value) return key === "tab" ? undefined : () => scanner.player.skip();
  if (/^\d$/.test(key)) return () => scanner.digit(Number(key));
  const actions: Record<string, (() => unknown) | undefined> = {
    c: () => scanner.clue(),
    " ": onButton ? undefined : () => scanner.clue(),
    t: () => (stickyTip.value ? scanner.toggleTip() : scanner.showTip()),
    a: () => scanner.arrest(),
    u: () => scanner.undo(),
    backspace: () => scanner.erase(),
    escape: () => scanner.enter(undefined),
    enter: entering && !onButton ? () => scanner.confirm() : undefined,
  };
  return Object.hasOwn(actions, key) ? actions[key] : undefined;
}

export function useShortcuts(scanner: Scanner | undefined): void {
  useListeners(
    (signal) => {
      if (!scanner) return;
      const down = (event: KeyboardEvent): void => {
        if (
          event.ctrlKey ||
          event.metaKey ||
          event.altKey ||
          document.querySelector("dialog[open]")
        )
          return;
        // The map takes digits too.
        if (event.target instanceof SVGSVGElement && /^\d$/.test(keyOf(event))) return;
        const onButton = event.target instanceof HTMLButtonElement;
        const action = press(scanner, keyOf(event).toLowerCase(), onButton);
        // A key that is held must not race through clues.
        if (action || (event.repeat && event.key === "Enter")) event.preventDefault();
        if (!event.repeat && !(haveControlsJustChanged() && !scanner.player.waiting.value))
          action?.();
      };
      const up = (event: KeyboardEvent): void => {
        if (keyOf(event).toLowerCase() === "t" && !stickyTip.value) scanner.hideTip();
      };
      addEventListener("keydown", down, { signal });
      addEventListener("keyup", up, { signal });
    },
    [scanner],
  );
}
