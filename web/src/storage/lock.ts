// One tab at a time, where there are locks.

/** A frozen tab keeps its lock for ever, so the lock is stolen after this long. */
const LOCK_TIMEOUT_MS = 500;

export function exclusively<T>(name: string, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve) => {
    let running: Promise<unknown> | undefined;
    const start = (): Promise<unknown> => {
      if (!running) {
        const result = work();
        resolve(result);
        running = result.catch(() => {});
      }
      return running;
    };
    const request = async (options: LockOptions): Promise<unknown> =>
      navigator.locks.request(name, options, start);
    // Without locks the storage still loses nothing: at worst it keeps two games.
    request({ signal: AbortSignal.timeout(LOCK_TIMEOUT_MS) })
      .catch(() => running ?? request({ steal: true }))
      .catch(start);
  });
}
