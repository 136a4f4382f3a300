// The key that shows a tip only while it is held.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { keyOf } from "../device/keys";
import { useListeners } from "../parts/listeners";
import { stickyTip } from "../storage/preferences";
import type { Scanner } from "./scanner";

const presses = (event: KeyboardEvent): boolean => event.key === " " || event.key === "Enter";

export function TipKey({ scanner }: { scanner: Scanner | undefined }): JSX.Element {
  const touched = useRef(false);
  useListeners(
    (signal) => {
      // A held key may never be released: the page can be hidden or lose the focus first.
      const hide = (): void => scanner?.hideTip();
      for (const name of ["blur", "pagehide", "visibilitychange"]) {
        addEventListener(name, hide, { signal });
      }
      // A tip that is not held goes at any press. Its own key toggles it.
      const elsewhere = (event: Event): void => {
        const isOwn = event.target instanceof Element && event.target.closest(".key.tip");
        const toggles =
          event instanceof KeyboardEvent
            ? keyOf(event).toLowerCase() === "t" || (isOwn && presses(event))
            : isOwn;
        if (!toggles) hide();
      };
      for (const name of ["pointerdown", "keydown"]) {
        addEventListener(name, elsewhere, { capture: true, signal });
      }
    },
    [scanner],
  );

  const hold = (): void => void (stickyTip.value || scanner?.showTip());
  const release = (): void => void (stickyTip.value || scanner?.hideTip());
  return (
    <button
      type="button"
      class="key tip"
      aria-label="Tip"
      data-repeats
      aria-description={stickyTip.value ? "Press to show, and again to hide" : "Hold to show"}
      onPointerDown={(event) => {
        touched.current = true;
        if (event.button === 0) hold();
      }}
      onPointerUp={release}
      onPointerLeave={release}
      onPointerCancel={() => scanner?.hideTip()}
      onBlur={() => scanner?.hideTip()}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={(event) => {
        if (!presses(event) || stickyTip.value) return;
        event.preventDefault();
        if (!event.repeat) hold();
      }}
      onKeyUp={(event) => {
        if (!presses(event) || stickyTip.value) return;
        event.preventDefault();
        release();
      }}
      onClick={(event) => {
        // A click that no finger made comes from a switch or from speech, which cannot hold a key.
        if (stickyTip.value || (event.detail === 0 && !touched.current)) scanner?.toggleTip();
        touched.current = false;
      }}
    >
      Tip
      <small aria-hidden="true">{stickyTip.value ? "press" : "hold"}</small>
    </button>
  );
}
