// The handheld, and what lies beside it on a large screen.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Bar } from "../bar";
import type { CurrentGame } from "../game/current";
import { loadedLater } from "../parts/later";
import { isLargeScreen } from "../parts/screen-size";
import { openSheet } from "../parts/sheet";
import { Handheld } from "./handheld";
import { Scanner } from "./scanner";

const ScannerMenu = loadedLater(async () => (await import("./menu")).ScannerMenu);
const CaseMap = loadedLater(async () => (await import("./map")).CaseMap);
const History = loadedLater(async () => (await import("./history")).History);
const ThiefScreen = loadedLater(async () => (await import("./thief-screen")).ThiefScreen);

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
        <aside class="desk" aria-label="Map and history">
          <CaseMap scanner={scanner} />
          <section class="notes" aria-label="History" tabindex={0}>
            <History scanner={scanner} />
          </section>
        </aside>
      )}
    </main>
  );
}
