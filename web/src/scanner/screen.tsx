// The handheld, and what lies beside it on a large screen.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Bar } from "../bar";
import type { CurrentGame } from "../game/current";
import { Button } from "../parts/buttons";
import { Switch } from "../parts/fields";
import { isLargeScreen } from "../parts/screen-size";
import { closeSheet, openSheet } from "../parts/sheet";
import { Menu } from "../sheets/menu";
import { stickyTip } from "../storage/preferences";
import { Handheld } from "./handheld";
import { History } from "./history";
import { CaseMap } from "./map";
import { Scanner } from "./scanner";
import { ThiefScreen } from "./thief-screen";

function ScannerMenu({ scanner }: { scanner: Scanner }): JSX.Element {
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
        A tip stays until the next press, so that no key must be held
      </Switch>
    </Menu>
  );
}

export function ScannerScreen({ game }: { game: CurrentGame | undefined }): JSX.Element {
  const scanner = useMemo(() => game && (game.hosted?.scanner() ?? new Scanner(game)), [game]);
  useEffect(() => scanner?.open(), [scanner]);
  const bar = <Bar menu={scanner && <ScannerMenu scanner={scanner} />} />;
  if (scanner?.isWithThief) return <ThiefScreen scanner={scanner} bar={bar} />;
  return (
    <main class="scanner">
      <Handheld
        scanner={scanner}
        bar={bar}
        onHistory={() => scanner && openSheet("History", <History scanner={scanner} />)}
        onMap={(asked) =>
          scanner && openSheet("Map", <CaseMap scanner={scanner} asked={asked} />, "map")
        }
      />
      {isLargeScreen.value && scanner && (
        <aside class="desk" aria-label="Case notes">
          <CaseMap scanner={scanner} />
          <section class="notes" aria-label="Notes on this thief" tabindex={0}>
            <History scanner={scanner} />
          </section>
        </aside>
      )}
    </main>
  );
}
