// One request to the host that served this page.

/** The host has answered, and said no. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const OUT_OF_REACH = "the host is out of reach";
/** For any answer that the host does not hold back, in milliseconds. */
const PATIENCE = 8000;

export interface Request {
  method?: "POST" | "DELETE";
  key?: string;
  body?: object;
  patience?: number;
  cancel?: AbortController;
}

/** Any failure but a `Refusal` leaves it open whether the request arrived. */
export async function fetchText(path: string, request: Request = {}): Promise<string> {
  const {
    key,
    body,
    method = body && "POST",
    patience = PATIENCE,
    cancel = new AbortController(),
  } = request;
  const timer = setTimeout(() => cancel.abort(), patience);
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
  let refusal: Refusal | undefined;
  try {
    const response = await fetch(`api/${path}`, {
      method,
      headers,
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: cancel.signal,
    });
    if (response.ok) return await response.text();
    const { message } = await response.json().catch(() => ({}));
    if (message) refusal = new Refusal(response.status, String(message));
    else if (response.status < 500)
      refusal = new Refusal(response.status, "no host of stop-thief is at this address");
  } catch {
    // Browsers do not say why.
  } finally {
    clearTimeout(timer);
  }
  throw refusal ?? new Error(OUT_OF_REACH);
}

export async function fetchJson<T>(path: string, request?: Request): Promise<T> {
  const text = await fetchText(path, request);
  try {
    return JSON.parse(text);
  } catch {
    // A hotel's network answers in the host's place.
    throw new Error(OUT_OF_REACH);
  }
}

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** For a request that counts once however often it is sent. `goOn` is asked after each failure. */
export async function insist<T>(
  path: string,
  request: Request,
  goOn: (failures: number) => boolean,
): Promise<T> {
  for (let failures = 1; ; failures++) {
    try {
      return await fetchJson<T>(path, request);
    } catch (error) {
      if (error instanceof Refusal || !goOn(failures)) throw error;
      await pause(500);
    }
  }
}

/** 128 random bits. Over plain http there is no `randomUUID`. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}
