// The parts of forms.

import type { ComponentChildren, JSX } from "preact";

export function FileButton({
  label,
  onFile,
}: {
  label: string;
  onFile: (file: File) => void;
}): JSX.Element {
  const chosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const file = input.files?.[0];
    if (file) onFile(file);
    // Otherwise a file that was mended could not be chosen again.
    input.value = "";
  };
  return (
    <label class="button">
      {label}
      <input type="file" class="unseen" onChange={chosen} />
    </label>
  );
}

export function Problems({ lines }: { lines: string[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <div class="problems" role="alert" ref={(box) => box?.scrollIntoView({ block: "nearest" })}>
      {lines.slice(0, 200).map((line) => (
        <p key={line} translate>
          {line}
        </p>
      ))}
    </div>
  );
}

interface FoldProps {
  title: string;
  /** What is chosen inside, to read without opening it. */
  answer: string;
  isOpen?: boolean;
  children: ComponentChildren;
}

/** A question that most people leave as it is. */
export function Fold({ title, answer, isOpen, children }: FoldProps): JSX.Element {
  return (
    <details class="fold" open={isOpen}>
      <summary>
        {title}: <span>{answer}</span>
      </summary>
      {children}
    </details>
  );
}

interface SwitchProps {
  on: boolean;
  onChange: (on: boolean) => void;
  children: ComponentChildren;
}

export function Switch({ on, onChange, children }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={on}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}

interface SelectProps {
  /** Each value with its label. */
  options: Record<string, string>;
  value: string;
  onChange: (value: string) => void;
  /** Its name, unless it is inside a label. */
  label?: string;
}

export function Select({ options, value, onChange, label }: SelectProps): JSX.Element {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {Object.entries(options).map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}
