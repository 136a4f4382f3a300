// A sheet of paper over the screen.

import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Round } from "./buttons";

interface Props {
  title: string;
  onClose: () => void;
  tall?: boolean;
  children: ComponentChildren;
}

export function Sheet({ title, onClose, tall, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const sheet = dialog.current;
    const outside = ({ target }: MouseEvent): void => void (target === sheet && sheet?.close());
    sheet?.showModal();
    sheet?.addEventListener("click", outside);
  }, []);
  return (
    <dialog ref={dialog} class={tall ? "sheet tall" : "sheet"} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <Round icon="close" label="Close" onPress={() => dialog.current?.close()} />
      </header>
      <div class="content" tabindex={0}>
        {children}
      </div>
    </dialog>
  );
}

const opened = signal<Omit<Props, "onClose">>();

/** Opens a sheet in place of any other. */
export function openSheet(title: string, children: JSX.Element, tall = false): void {
  opened.value = { title, children, tall };
}

export function closeSheet(): void {
  opened.value = undefined;
}

export function OpenSheet(): JSX.Element | null {
  const sheet = opened.value;
  return sheet ? <Sheet key={sheet.title} {...sheet} onClose={closeSheet} /> : null;
}
