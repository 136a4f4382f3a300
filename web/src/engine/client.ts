// The page's side of the engine.

import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import { isHostLink } from "../device/address";
import { withTimeout } from "../parts/timeout";
import type { About, PageError } from "./types";
import type { Api } from "./worker";

/** Long enough to download the engine over a poor link. */
const ENGINE_TIMEOUT_MS = 40_000;
const NOT_LOADED = "The engine could not be downloaded or started. Check the connection.";
const STOPPED = "The engine has stopped. Your game is kept.";

/** Why nothing will work until the page is loaded again. */
export const fatalError: Signal<string | undefined> = signal();

/** A hosted table is played without the engine, which is then downloaded only when it is called. */
const IS_ENGINE_FIRST = !isHostLink();

let remote: Remote<Api> | undefined;
const waiting = new Set<(error: Error) => void>();
const hasLoaded = signal(false);
/** What `about` gives, for drawing. It is missing until the engine or a host has supplied it. */
export const loadedAbout: Signal<About | undefined> = signal();

export const isEngineLoaded = (): boolean => hasLoaded.value;

export function provideAbout(known: About): void {
  loadedAbout.value ??= known;
}

function failAll(): void {
  fatalError.value ??= hasLoaded.peek() ? STOPPED : NOT_LOADED;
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

function startEngine(): Remote<Api> {
  if (remote) return remote;
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.addEventListener("error", failAll);
  remote = wrap<Api>(worker);
  engine.about().then((known) => {
    provideAbout(known);
    hasLoaded.value = true;
  }, failAll);
  return remote;
}

/** The first call of any method downloads and starts the engine. */
export const engine: Remote<Api> = new Proxy(Object(), {
  get:
    (_, name) =>
    (...args: unknown[]) =>
      watched(Reflect.get(startEngine(), name)(...args)),
});

if (IS_ENGINE_FIRST) startEngine();

/** The sounds' names, the gang and the limits. Waiting for them does not start the engine. */
export const about: Promise<About> = new Promise((resolve) => {
  loadedAbout.subscribe((known) => known && resolve(known));
});

/**
 * Downloads a part of the board's code once the engine has loaded, so that the first clue comes sooner.
 * At a hosted table it is downloaded at once.
 */
export function loadAfterEngine<Module>(
  load: () => Promise<Module>,
): ReadonlySignal<Module | undefined> {
  const loaded = signal<Module>();
  (IS_ENGINE_FIRST ? about.then(load) : load()).then(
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
