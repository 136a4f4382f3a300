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
