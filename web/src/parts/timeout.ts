/** Rejects if the promise has not settled in time. `what` names the thing that is waited for. */
export function withTimeout<T>(
  milliseconds: number,
  promise: Promise<T>,
  what: string,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`${what} does not answer`)), milliseconds);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
