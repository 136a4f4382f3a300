// Keeps the screen on during a game.

let wanted = false;
let lock: Promise<WakeLockSentinel | undefined> | undefined;

async function update(): Promise<void> {
  const before = lock;
  const after = async (): Promise<WakeLockSentinel | undefined> => {
    const held = await before;
    const holds = held !== undefined && !held.released;
    if (holds && !wanted) await held.release();
    if (holds || !wanted || document.hidden) return held;
    return navigator.wakeLock.request("screen");
  };
  // There is no wake lock over plain http, and a low battery may refuse one.
  lock = after().catch(() => undefined);
  await lock;
}

export function stayAwake(on: boolean): void {
  wanted = on;
  void update();
}

// The lock is dropped whenever the page is hidden, and Safari grants one only after a tap.
document.addEventListener("visibilitychange", update);
addEventListener("click", update);
