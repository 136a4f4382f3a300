// The screen for typing a table's code, when a link has none or a wrong one.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { errorMessage } from "../engine/client";
import { Button } from "../parts/buttons";
import { Problems } from "../parts/fields";
import { Prose } from "../parts/prose";
import { codeIn, groupedCode } from "./link";
import { hasStatus } from "./requests";

const NO_SUCH_TABLE = "No table has this code. The code may be mistyped, or the table was closed.";

interface Props {
  /** The code that led to no table, if there was one. */
  wrongCode: string;
  onCode: (code: string) => Promise<void>;
}

export function CodeForm({ wrongCode, onCode }: Props): JSX.Element {
  const [typed, setTyped] = useState(groupedCode(wrongCode));
  const [problems, setProblems] = useState(wrongCode ? [NO_SUCH_TABLE] : []);
  const submit = (event: Event): void => {
    event.preventDefault();
    const code = codeIn(typed);
    setProblems(code ? [] : ["Type the table's code first."]);
    if (!code) return;
    onCode(code).catch((error) =>
      setProblems([hasStatus(error, 404) ? NO_SUCH_TABLE : errorMessage(error)]),
    );
  };
  return (
    <main class="lobby">
      <h1>
        <Prose text="Join a table" />
      </h1>
      <p translate>
        Type the code that is beside the QR code on the television or on another player's phone. You
        can also paste the table's link.
      </p>
      <form class="code-form" onSubmit={submit}>
        <label>
          <Prose text="Table code" />
          <input
            value={typed}
            placeholder="XXXX-XXXX-XXXX"
            autocapitalize="characters"
            autocomplete="off"
            spellcheck={false}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <Problems lines={problems} />
        <button type="submit" class="action main">
          <b>
            <Prose text="Join" />
          </b>
        </button>
      </form>
      <div class="row">
        <Button label="Play alone" onPress={() => location.assign(location.pathname)} />
      </div>
    </main>
  );
}
