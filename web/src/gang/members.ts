// The thieves of the gang, as the engine describes them.

import { signal } from "@preact/signals";
import { about } from "../engine/client";
import type { Crook, GangMember } from "../engine/types";

export interface Thief extends GangMember {
  /** The address of his portrait. */
  picture: string;
}

const known = signal<Thief[]>([]);
// If the engine cannot be loaded, a notice says so.
about.then(
  ({ gang }) => {
    known.value = gang.map((member) => ({
      ...member,
      picture: URL.createObjectURL(new Blob([member.portrait], { type: "image/svg+xml" })),
    }));
  },
  () => {},
);

export function gang(): Thief[] {
  return known.value;
}

export function thiefOf(crook: Crook | null | undefined): Thief | undefined {
  return known.value.find(({ key }) => key === crook);
}
