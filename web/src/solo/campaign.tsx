// The campaign: a poster for each thief, beside his cases.

import type { JSX } from "preact";
import type { OverviewCase, OverviewThief } from "../engine/types";
import { anyTryAt } from "../game/cases";
import { thiefOf } from "../gang/members";
import { Icon } from "../parts/icon";
import { goToCase } from "./navigation";
import { Stars, starsInWords } from "./stars";

function CaseButton({ listed, number }: { listed: OverviewCase; number: number }): JSX.Element {
  const { id, title, stars, is_open: isOpen } = listed;
  return (
    <button
      type="button"
      class="button"
      aria-label={`${title}: ${isOpen ? starsInWords(stars) : "locked"}`}
      disabled={!isOpen}
      onClick={() => goToCase(anyTryAt(id))}
    >
      Case {number}
      {isOpen ? <Stars count={stars} /> : <Icon name="lock" />}
    </button>
  );
}

function ThiefRow({ thief }: { thief: OverviewThief }): JSX.Element {
  const member = thiefOf(thief.wanted);
  const isReached = thief.cases.some((listed) => listed.is_open);
  return (
    <li class={isReached ? undefined : "locked"}>
      <span class="portrait">
        {member ? <img src={member.picture} alt="" /> : <Icon name="mask" />}
        {thief.is_caught && <span class="stamp">Caught</span>}
      </span>
      <h3>{thief.name}</h3>
      <div class="row">
        {thief.cases.map((listed, index) => (
          <CaseButton key={listed.id.name} listed={listed} number={index + 1} />
        ))}
      </div>
    </li>
  );
}

export function Campaign({ thieves }: { thieves: OverviewThief[] }): JSX.Element {
  return (
    <ol class="campaign">
      {thieves.map((thief) => (
        <ThiefRow key={thief.name} thief={thief} />
      ))}
    </ol>
  );
}
