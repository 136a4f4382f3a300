// A baseline for a first visit to a table: today's page and host, made to load as release 1.3 did.

import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, type TestInfo } from "@playwright/test";
import { build } from "vite";
import { Evening } from "../tests/evening";

/** The engine comes first, the board's code follows it, and the lobby is sent the board too. */
const EDITS = [
  ["IS_ENGINE_FIRST = !isHostLink()", "IS_ENGINE_FIRST = true"],
  ['import "./without-engine";', ""],
  ['import("./board/viewport").catch(() => {});', ""],
  ["&skip_layout=1", ""],
] as const;

async function buildPage(outDir: string) {
  const unused = new Set(EDITS);
  const transform = (source: string) => {
    const edits = EDITS.filter(([text]) => source.includes(text));
    for (const edit of edits) unused.delete(edit);
    return edits.reduce((edited, [text, by]) => edited.replace(text, by), source);
  };
  await build({
    root: join(import.meta.dirname, ".."),
    logLevel: "error",
    build: { outDir },
    plugins: [{ name: "engine-first", enforce: "pre", transform }],
  });
  expect([...unused], "the page's source no longer has these").toEqual([]);
}

/** Starts a second host and proxy beside those of `today`. BASELINE_PAGE names an older build to use. */
export async function startEngineFirst(today: Evening, info: TestInfo) {
  const evening = new Evening(info.outputPath("baseline-tables"), today.device);
  evening.page = process.env.BASELINE_PAGE ?? info.outputPath("baseline-page");
  if (!process.env.BASELINE_PAGE) await buildPage(evening.page);
  const proxy = evening.proxy().listen(0, "127.0.0.1");
  // That release gzipped the page's files, but not the answers of its API.
  proxy.prependListener("request", ({ url, headers }: IncomingMessage) => {
    if (url?.includes("/api/")) delete headers["accept-encoding"];
  });
  await Promise.all([once(proxy, "listening"), evening.start()]);
  const url = new URL(today.url);
  url.port = String((proxy.address() as AddressInfo).port);
  evening.url = url.href;
  const stop = async () => {
    await evening.kill();
    proxy.closeAllConnections();
    proxy.close();
  };
  return { evening, stop };
}
