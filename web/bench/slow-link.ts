// A link of 1.6 Mbit/s, and the baseline for a first visit over it.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { fixedWork } from "./fixed-work";

export const FIRST_CLUE_BUDGET_KB = 500;
const BYTES_A_MILLISECOND = 200;
const ROUND_TRIP_MS = 150;

/** Sends files one after another. The browser's own throttling would not reach a worker. */
export function slowLink() {
  let freeAt = 0;
  return (_name: string, body: Buffer, response: ServerResponse) => {
    // Gzipping is done during the round trip, so that it is not timed.
    const startsAt = Math.max(freeAt, Date.now() + ROUND_TRIP_MS);
    const packed = gzipSync(body);
    freeAt = startsAt + packed.length / BYTES_A_MILLISECOND;
    setTimeout(
      () => response.setHeader("content-encoding", "gzip").end(packed),
      freeAt - Date.now(),
    );
    return true;
  };
}

/** It works about as long as the real page may, so that a slow machine delays both alike. */
const BARE_SCRIPT = `
  await (await fetch("budget")).arrayBuffer();
  Array.from({ length: 4 }, ${fixedWork});
  document.body.dataset.finishedAt = performance.now();
`;

/** Serves a page whose script downloads as many bytes as the real page may, and does the fixed work. */
export async function startBarePage() {
  const files: Record<string, [type: string, body: Buffer]> = {
    "/": ["text/html", Buffer.from('<!doctype html><script type="module" src="bare.js"></script>')],
    "/bare.js": ["text/javascript", Buffer.from(BARE_SCRIPT)],
    "/budget": ["application/octet-stream", randomBytes(FIRST_CLUE_BUDGET_KB * 1000)],
  };
  const send = slowLink();
  const server = createServer(({ url = "" }, response) => {
    const file = files[url];
    if (file) send(url, file[1], response.setHeader("content-type", file[0]));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    finishedAt: (page: Page) =>
      page.evaluate(async () => {
        while (!document.body?.dataset.finishedAt) await new Promise((go) => setTimeout(go, 100));
        return Number(document.body.dataset.finishedAt);
      }),
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
