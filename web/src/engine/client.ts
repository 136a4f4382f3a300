// The page's side of the engine.

import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import { withTimeout } from "../parts/timeout";
import type { About, PageError } from "./types";
import type { Api } from "./worker";

/** Long enough to download the engine over a poor link. */
const ENGINE_TIMEOUT_MS = 40_000;
const NOT_LOADED = "The engine could not be downloaded or started. Check the connection.";
const STOPPED = "The engine has stopped. Your game is kept.";

/** Why nothing will work until the page is loaded again. */
export const fatalError: Signal<string | undefined> = signal();

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
const remote = wrap<Api>(worker);
const waiting = new Set<(error: Error) => void>();
/** What `about` gives, for drawing. It is missing until the engine has loaded. */
export const loadedAbout: Signal<About | undefined> = signal();

function failAll(): void {
  fatalError.value ??= loadedAbout.peek() ? STOPPED : NOT_LOADED;
  for (const reject of waiting) reject(new Error("the engine has stopped"));
}

/** Rejects a call if the worker fails or times out, since a dead worker never answers. */
function watched(call: Promise<unknown>): Promise<unknown> {
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    if (fatalError.peek()) failAll();
    const answered = call.then(resolve, (error: Error) => {
      reject(error);
      // After a trap, WebAssembly's memory cannot be trusted.
      if (error.name === "RuntimeError") failAll();
    });
    withTimeout(ENGINE_TIMEOUT_MS, answered, "the engine")
      .catch(failAll)
      .finally(() => waiting.delete(reject));
  });
}

worker.addEventListener("error", failAll);

export const engine: Remote<Api> = new Proxy(remote, {
  get:
    (target, name) =>
    (...args: unknown[]) =>
      watched(Reflect.get(target, name)(...args)),
});

export const about: Promise<About> = engine.about();
about.then((known) => {
  loadedAbout.value = known;
}, failAll);

/** Downloads a part of the board's code once the engine has loaded, so that the first clue comes sooner. */
export function loadAfterEngine<Module>(
  load: () => Promise<Module>,
): ReadonlySignal<Module | undefined> {
  const loaded = signal<Module>();
  about.then(load).then(
    (module) => {
      loaded.value = module;
    },
    () => {
      fatalError.value ??= "The board could not be loaded. Your game is kept.";
    },
  );
  return loaded;
}

/** The engine's words for what went wrong, or the browser's. */
export function errorLines(error: unknown): string[] {
  if (typeof error !== "string") return [error instanceof Error ? error.message : String(error)];
  const failure: PageError = JSON.parse(error);
  return failure.lines;
}

/** An error's lines as one sentence. */
export function errorMessage(error: unknown): string {
  const text = errorLines(error).join("; ");
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
