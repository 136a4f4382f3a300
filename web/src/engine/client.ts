// The page's side of the engine.

import { type Remote, wrap } from "comlink";
import type { About, Failure, Space, Step } from "./types";
import type { Api } from "./worker";

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

export const engine: Remote<Api> = wrap<Api>(worker);

/** It fails if the worker cannot be loaded, which would otherwise leave every call waiting. */
export const about: Promise<About> = new Promise((resolve, reject) => {
  worker.addEventListener("error", () => reject(new Error("the engine could not be loaded")));
  engine.about().then(resolve, reject);
});

/** The engine's words for what went wrong, or the browser's. */
export function reasons(error: unknown): string[] {
  if (typeof error !== "string") return [error instanceof Error ? error.message : String(error)];
  const failure: Failure = JSON.parse(error);
  return failure.lines;
}

/** The same as a sentence. */
export function reason(error: unknown): string {
  const text = reasons(error).join("; ");
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/** The route in the answer to `trail`. */
export function trailOf({ events }: Step): Space[] {
  return events.flatMap((event) => (event.event === "trail" ? event.spaces : []));
}
