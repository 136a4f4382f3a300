// The names that screens give to bots.

import { BOT_LEVELS } from "../engine/types";
import { capitalize } from "./prose";

/** Settings and JSON say `hard2`, and a screen says "Hard bot 2". A person's name stays as it is. */
export function nameOnScreen(name: string, isBot = true): string {
  const level = BOT_LEVELS.find((each) => isBot && each === name.replace(/\d+$/, ""));
  return level ? `${capitalize(level)} bot ${name.slice(level.length)}`.trim() : name;
}
