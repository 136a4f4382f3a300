// The kinds of button that every screen uses.

import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./icon";
import { Prose } from "./prose";

interface Labelled {
  label: string;
  onPress: () => unknown;
  /** Whether two quick taps count twice. */
  repeats?: boolean;
  /** Whether the button shows somebody's secrets, and so takes only a deliberate tap. */
  uncovers?: boolean;
}

/** An icon over a word. While the button is `off`, it keeps the focus and does nothing. */
export function ToolButton(props: Labelled & { icon: IconName; off?: boolean }): JSX.Element {
  const { icon, label, onPress, off = false } = props;
  return (
    <button
      type="button"
      class="tool"
      aria-disabled={off}
      data-repeats={props.repeats}
      onClick={() => off || onPress()}
    >
      <Icon name={icon} />
      <Prose text={label} />
    </button>
  );
}

export function RoundButton(
  props: Labelled & { icon: IconName; pressed?: boolean; disabled?: boolean },
): JSX.Element {
  const { icon, label, onPress, pressed, disabled } = props;
  return (
    <button
      type="button"
      class="round"
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      data-repeats={props.repeats}
      onClick={onPress}
    >
      <Icon name={icon} />
    </button>
  );
}

/** A button for sheets and notices. */
export function Button(props: Labelled & { main?: boolean }): JSX.Element {
  const { label, onPress, main, uncovers } = props;
  return (
    <button
      type="button"
      class={main ? "button main" : "button"}
      data-uncovers={uncovers}
      onClick={onPress}
    >
      <Prose text={label} />
    </button>
  );
}

interface ActionProps extends Labelled {
  /**
   * `main` is amber, `risky` red, and any other only an outline. `short` is as wide as `main`.
   * An `optional` button is left out if the dock has no room for it.
   */
  look?: "main" | "risky" | "short" | "optional";
  /** Whether the board shows what this button would do. */
  isOutlined?: boolean;
  /** Called when the pointer or the focus comes to it. */
  onNear?: () => void;
  children?: ComponentChildren;
}

/** A large key under a board, with its small print. */
export function ActionButton(props: ActionProps): JSX.Element {
  const { label, look, onPress, onNear, children, repeats } = props;
  return (
    <button
      type="button"
      class={`action ${look ?? ""}`}
      aria-current={props.isOutlined || undefined}
      onClick={onPress}
      data-repeats={repeats}
      data-uncovers={props.uncovers}
      onPointerEnter={onNear}
      onFocus={onNear}
    >
      <b>
        <Prose text={label} />
      </b>{" "}
      {children && <small>{children}</small>}
    </button>
  );
}
