// No tap may wait without limit.

/** The promise, unless it takes more than so many milliseconds. */
export function within<T>(milliseconds: number, promise: Promise<T>, what: string): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`${what} does not answer`)), milliseconds);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
