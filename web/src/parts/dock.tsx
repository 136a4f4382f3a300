// The panel under a board: what is going on, what can be done about it, and the tools.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useListeners } from "./listeners";

interface Props {
  words: ComponentChildren;
  /** A row of buttons that change what the board shows. */
  picker?: ComponentChildren;
  actions: ComponentChildren;
  tools: ComponentChildren;
}

let usesKeys = false;
for (const type of ["keydown", "pointerdown"]) {
  const note = (event: Event): void => {
    usesKeys = event instanceof KeyboardEvent;
    // A key that is held must not pick something and then confirm it.
    if (event instanceof KeyboardEvent && event.repeat && event.key === "Enter")
      event.preventDefault();
  };
  addEventListener(type, note, { capture: true });
}

export function focusFirstAction(): void {
  document.querySelector<HTMLElement>(".actions button, .dock .tools button")?.focus();
}

/** Hides optional buttons, the last first, whose second row would cover the board for a whole turn. */
function fitOptionalButtons(panel: HTMLElement | null): void {
  const buttons = [...(panel?.querySelectorAll<HTMLElement>(".actions > *") ?? [])];
  const optional = buttons.filter((button) => button.matches(".optional"));
  if (!panel?.parentElement || optional.length === 0) return;
  for (const button of optional) button.hidden = false;
  for (const button of optional.reverse()) {
    const rows = new Set(buttons.filter(({ hidden }) => !hidden).map(({ offsetTop }) => offsetTop));
    button.hidden = rows.size > 1 && panel.offsetHeight > panel.parentElement.offsetHeight;
  }
}

export function Dock({ words, picker, actions, tools }: Props): JSX.Element {
  const panel = useRef<HTMLDivElement>(null);
  useListeners(
    (signal) => addEventListener("resize", () => fitOptionalButtons(panel.current), { signal }),
    [],
  );
  useLayoutEffect(() => {
    fitOptionalButtons(panel.current);
    // The buttons come and go, and would take the keyboard's focus with them.
    if (usesKeys && document.activeElement === document.body) focusFirstAction();
  });
  // Where the dock grows over the board, the buttons on the board move up.
  useEffect(() => {
    const box = panel.current;
    const dock = panel.current?.parentElement;
    if (!box || !dock) return;
    const growth = new ResizeObserver(() => {
      const overhang = Math.max(0, box.offsetHeight - dock.offsetHeight);
      dock.parentElement?.style.setProperty("--overhang", `${overhang}px`);
    });
    growth.observe(box);
    return () => growth.disconnect();
  }, []);
  return (
    <section class="dock" aria-label="Controls">
      <div ref={panel} class="panel">
        <output class="words" aria-label="News" aria-atomic="true">
          {words}
        </output>
        {picker}
        <div class="actions">{actions}</div>
        <div class="tools">{tools}</div>
      </div>
    </section>
  );
}
