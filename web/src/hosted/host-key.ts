// Requests that need the host's key.

import { forgetHostKey, hostKeys } from "../storage/tables";
import { hasStatus } from "./requests";

export const hasHostKey = (): boolean => hostKeys().length > 0;

/** Tries each host's key that this browser has, and forgets those that the host says are bad. */
export async function withHostKey<T>(send: (key: string) => Promise<T>): Promise<T> {
  let failure: unknown = new Error(
    "this needs the private link that the host printed when it started: open that link again",
  );
  for (const key of hostKeys()) {
    try {
      return await send(key);
    } catch (error) {
      if (hasStatus(error, 401)) forgetHostKey(key);
      // A seat's key is refused like this, if a link has passed it off as the host's.
      else if (hasStatus(error, 403, 409)) failure = error;
      else throw error;
    }
  }
  throw failure;
}
