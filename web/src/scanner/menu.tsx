// The menu, with what the scanner adds to it.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../parts/buttons";
import { Switch } from "../parts/fields";
import { closeSheet } from "../parts/sheet";
import { Menu } from "../sheets/menu";
import { stickyTip } from "../storage/preferences";
import type { Scanner } from "./scanner";

export function ScannerMenu({ scanner }: { scanner: Scanner }): JSX.Element {
  const roll = (): void => {
    closeSheet();
    void scanner.roll();
  };
  const stick = (on: boolean): void => {
    stickyTip.value = on;
  };
  // An arrest that is being entered must not count down behind the menu.
  useEffect(() => scanner.enter(undefined), [scanner]);
  return (
    <Menu
      game={scanner.game}
      item={<Button label="Roll the dice" onPress={roll} />}
      keys="C or Space for a clue, hold T for a tip, A and three digits to arrest, U to undo."
    >
      <Switch on={stickyTip.value} onChange={stick}>
        Show a tip until the next press, so that I need not hold Tip down
      </Switch>
    </Menu>
  );
}
