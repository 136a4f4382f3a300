// The parts of forms.

import type { JSX } from "preact";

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
        <p key={line}>{line}</p>
      ))}
    </div>
  );
}
