// A sheet of paper over the screen.

import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { onBack } from "../device/address";
import { RoundButton } from "./buttons";
import { Prose } from "./prose";

/** A `map` is tall and wide. A `form` scrolls by itself, above its last button. */
type Look = "tall" | "map" | "form";

interface Props {
  title: string;
  onClose: () => void;
  look?: Look;
  children: ComponentChildren;
}

export function Sheet({ title, onClose, look, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const sheet = dialog.current;
    const openedAt = performance.now();
    // Neither the second half of a double tap closes it, nor a drag that ends outside.
    let beganOutside = false;
    sheet?.addEventListener("pointerdown", ({ target, timeStamp }) => {
      beganOutside = target === sheet && timeStamp - openedAt > 400;
    });
    sheet?.addEventListener("click", ({ target }) => {
      if (target === sheet && beganOutside) sheet.close();
    });
    sheet?.showModal();
    return onBack(() => sheet?.close());
  }, []);
  return (
    <dialog ref={dialog} class={`sheet ${look ?? ""}`} aria-label={title} onClose={onClose}>
      <header>
        <h2>
          {/* A line must not break at the hyphens of a date. */}
          {title.split(/(\d{4}-\d\d-\d\d)/).map((part) => (
            <Prose key={part} text={part} />
          ))}
        </h2>
        <RoundButton icon="close" label="Close" onPress={() => dialog.current?.close()} />
      </header>
      <div class="content" tabindex={0}>
        {children}
      </div>
    </dialog>
  );
}

const opened = signal<Omit<Props, "onClose">>();

/** Opens a sheet in place of any other. */
export function openSheet(title: string, children: JSX.Element, look?: Look): void {
  opened.value = { title, children, look };
}

export function closeSheet(): void {
  opened.value = undefined;
}

export function OpenSheet(): JSX.Element | null {
  const sheet = opened.value;
  return sheet ? <Sheet key={sheet.title} {...sheet} onClose={closeSheet} /> : null;
}
