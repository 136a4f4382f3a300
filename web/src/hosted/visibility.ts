// Whether anybody is looking at this tab. A hidden tab asks the host less and less often.

const MIN_HIDDEN_DELAY_MS = 2000;
/** This makes 48 requests an hour. A tunnel's free plan allows only a few thousand a month. */
const MAX_HIDDEN_DELAY_MS = 75_000;
/** A tab waits for this share of the time that it has been hidden. */
const BACKOFF_SHARE = 1 / 8;

let hiddenAt = Date.now();
document.addEventListener("visibilitychange", () => {
  hiddenAt = Date.now();
});

export const hiddenForMs = (): number => (document.hidden ? Date.now() - hiddenAt : 0);

/** Resolves when the tab is shown or hidden, or after the timeout if there is one. */
function visibilityChange(timeoutMs?: number): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", finish);
      resolve();
    };
    const timer = timeoutMs === undefined ? undefined : setTimeout(finish, timeoutMs);
    document.addEventListener("visibilitychange", finish);
  });
}

export async function untilShown(): Promise<void> {
  while (document.hidden) await visibilityChange();
}

/** How long to wait between two requests: `usualMs`, or longer in a hidden tab. */
export function requestDelayMs(usualMs: number): number {
  if (!document.hidden) return usualMs;
  const backoffMs = Math.max(MIN_HIDDEN_DELAY_MS, hiddenForMs() * BACKOFF_SHARE);
  return Math.min(backoffMs, MAX_HIDDEN_DELAY_MS);
}

/** Waits before a request is repeated. Showing the tab ends the wait. */
export function pauseBeforeRepeat(usualMs: number): Promise<void> {
  return visibilityChange(requestDelayMs(usualMs));
}
