// A link to copy or to send.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./buttons";

/** As many as fit on the narrowest phone, where some rows end early. */
const CHARACTERS_PER_ROW = 24;

interface Props {
  /** The link's query, or with its # a fragment. */
  link: string;
  /** What the link gives away. */
  hint: string;
  /** A result to send with it. */
  text?: string | undefined;
}

export function ShareLink({ link, hint, text }: Props): JSX.Element {
  const url = new URL(link.startsWith("#") ? location.pathname + link : `?${link}`, location.href)
    .href;
  const line = text ? `${text} ${url}` : url;
  const [outcome, setOutcome] = useState(hint);
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(line).then(
      () => setOutcome("Copied."),
      () => setOutcome("The browser would not copy the link. Select it, and copy it yourself."),
    );
  // Over plain http there is neither a share sheet nor a clipboard.
  return (
    <>
      <textarea
        class="share-text"
        aria-label="Link"
        readOnly
        rows={Math.ceil(line.length / CHARACTERS_PER_ROW)}
        value={line}
        onFocus={(event) => event.currentTarget.select()}
      />
      <p class="quiet" aria-live="polite">
        {outcome}
      </p>
      <div class="row">
        {"clipboard" in navigator && (
          <Button label={text ? "Copy the result" : "Copy the link"} onPress={copy} />
        )}
        {"share" in navigator && (
          <Button
            label="Send it"
            onPress={() => navigator.share({ text, url }).catch(() => {})}
            main
          />
        )}
      </div>
    </>
  );
}
