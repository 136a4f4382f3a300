// A sheet of paper over the screen.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon";

interface Props {
  title: string;
  onClose: () => void;
  tall?: boolean;
  children: ComponentChildren;
}

export function Sheet({ title, onClose, tall, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opened = dialog.current;
    const outside = ({ target }: MouseEvent): void => void (target === opened && opened?.close());
    opened?.showModal();
    opened?.addEventListener("click", outside);
  }, []);
  return (
    <dialog ref={dialog} class={tall ? "sheet tall" : "sheet"} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <button
          type="button"
          class="round"
          aria-label="Close"
          onClick={() => dialog.current?.close()}
        >
          <Icon name="close" />
        </button>
      </header>
      <div class="content" tabindex={0}>
        {children}
      </div>
    </dialog>
  );
}
