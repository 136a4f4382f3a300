// One request to the host that served this page.

import { type Signal, signal } from "@preact/signals";
import { isRefusal } from "../game/outdated";
import type { TypeGuard } from "./type-guards";
import { pauseBeforeRepeat } from "./visibility";

/** The host itself has answered, and said no. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof Refusal && statuses.includes(error.status);
}

/** Whether the same request may succeed later. */
export function isTemporary(error: unknown): boolean {
  return !(error instanceof Refusal) || hasStatus(error, 408, 429) || error.status >= 500;
}

/** This only explains a failure, since a host on the same computer needs no network. */
export const isOnline: Signal<boolean> = signal(navigator.onLine);
for (const name of ["online", "offline"])
  addEventListener(name, () => {
    isOnline.value = navigator.onLine;
  });

/** The likeliest reason why the host has not answered. */
export function whyUnanswered(): string {
  return isOnline.peek() ? "the host is out of reach" : "this device is offline";
}

const RETRY_DELAY_MS = 500;
/** For any request but a long poll. */
const REQUEST_TIMEOUT_MS = 8000;

export interface RequestOptions {
  method?: "POST" | "DELETE";
  key?: string;
  body?: object;
  timeoutMs?: number;
  cancel?: AbortController;
}

/** Any failure but a `Refusal` leaves it open whether the request arrived. */
export async function fetchText(path: string, request: RequestOptions = {}): Promise<string> {
  const {
    key,
    body,
    method = body && "POST",
    timeoutMs = REQUEST_TIMEOUT_MS,
    cancel = new AbortController(),
  } = request;
  const timer = setTimeout(() => cancel.abort(), timeoutMs);
  // `Authorization` is left to a proxy that asks for a password of its own.
  const headers: Record<string, string> = key ? { "stop-thief-key": key } : {};
  // The host takes any other request as a sign that the person is here.
  const hidden = document.hidden ? `${path.includes("?") ? "&" : "?"}hidden=1` : "";
  let refusal: Refusal | undefined;
  try {
    const response = await fetch(`api/${path}${hidden}`, {
      method,
      headers,
      body: body && JSON.stringify(body),
      cache: "no-store",
      // The host never redirects a request of its API.
      redirect: "error",
      signal: cancel.signal,
    });
    if (response.ok) return await response.text();
    const answer: unknown = await response.json();
    if (isRefusal(answer)) refusal = new Refusal(response.status, answer.message);
  } catch {
    // The network has failed, or something other than the host has answered.
  } finally {
    clearTimeout(timer);
  }
  throw refusal ?? new Error(whyUnanswered());
}

/** An answer of another shape is not the host's, so it counts as no answer. */
export async function fetchJson<T>(
  path: string,
  isExpected: TypeGuard<T>,
  request?: RequestOptions,
): Promise<T> {
  const text = await fetchText(path, request);
  try {
    const answer: unknown = JSON.parse(text);
    if (isExpected(answer)) return answer;
  } catch {
    // A hotel's network answers with its own page.
  }
  throw new Error(whyUnanswered());
}

/** Whether to try again, after this many temporary failures, of which `error` is the last. */
export type RetryRule = (failures: number, error: unknown) => boolean;
export const retryFewTimes: RetryRule = (failures) => failures < 4;

/** Repeats a request after temporary failures. The request must be idempotent. */
export async function retry<T>(
  path: string,
  isExpected: TypeGuard<T>,
  request: RequestOptions,
  shouldRetry: RetryRule,
): Promise<T> {
  for (let failures = 1; ; failures++) {
    try {
      return await fetchJson(path, isExpected, request);
    } catch (error) {
      if (!isTemporary(error) || !shouldRetry(failures, error)) throw error;
      await pauseBeforeRepeat(RETRY_DELAY_MS);
    }
  }
}

/** 128 random bits. Over plain http there is no `randomUUID`. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}
