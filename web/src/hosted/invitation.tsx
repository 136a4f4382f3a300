// The table's link, as a code for a camera and as words.

import { Fragment, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Invitation } from "../engine/types";
import { groupedCode } from "./link";
import type { Table } from "./table";

export function Invite({ table }: { table: Table }): JSX.Element {
  const [invitation, setInvitation] = useState<Invitation>();
  const { code, isReachable } = table.connection;
  // While the host is out of reach, the page says so elsewhere.
  useEffect(() => void table.invitation().then(setInvitation, () => {}), [code, isReachable.value]);
  const address = invitation?.link.replace(/^http:\/\/|\/?#.*/g, "").split("/") ?? [];
  const side = invitation?.side ?? 1;
  return (
    <figure class="invite">
      <svg viewBox={`0 0 ${side} ${side}`} role="img" aria-label="The table's link as a QR code">
        <path d={invitation?.path} />
      </svg>
      <figcaption>
        Scan, or go to
        <small>
          {address.map((part, at) => (
            <Fragment key={at}>
              {part}/<wbr />
            </Fragment>
          ))}
        </small>
        <b>{groupedCode(code)}</b>
      </figcaption>
    </figure>
  );
}
