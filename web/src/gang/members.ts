// The thieves of the gang, as the engine describes them.

import { computed } from "@preact/signals";
import { loadedAbout } from "../engine/client";
import type { Crook, GangMember } from "../engine/types";

export interface Thief extends GangMember {
  /** The address of his portrait. */
  picture: string;
}

/** Making an address is slow, and most screens show one thief, so each is made at its first use. */
function withPicture(member: GangMember): Thief {
  let picture: string | undefined;
  return {
    ...member,
    get picture(): string {
      picture ??= URL.createObjectURL(new Blob([member.portrait], { type: "image/svg+xml" }));
      return picture;
    },
  };
}

/** For a game without tricks, where a gang member's name or face would suggest his trick. */
export const PLAIN_THIEF: Thief = withPicture({
  key: "",
  name: "",
  trick: "",
  brief: "",
  advice: "",
  reward: "",
  portrait:
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 70"><path fill="#d9c79c" d="M0 0h60v70H0z"/><path fill="#3a2a10" d="M4 70q2-17 20-20v-4q-6-5-6-17h-8q0-4 9-5l3-13q8 3 16 0l3 13q9 1 9 5h-8q0 12-6 17v4q18 3 20 20z"/></svg>',
});

const known = computed((): Thief[] => (loadedAbout.value?.gang ?? []).map(withPicture));

export function gang(): Thief[] {
  return known.value;
}

export function thiefOf(crook: Crook | null | undefined): Thief | undefined {
  return known.value.find(({ key }) => key === crook);
}

export const GANG = "gang";

/** Who is wanted, in a few words. */
export function wantedInWords(value: string | undefined): string {
  return thiefOf(value)?.name ?? (value === GANG ? "the gang" : "the classic thief");
}
