// A baseline for a first visit to a table: today's page and host, made to load as release 1.3 did.

import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, type TestInfo } from "@playwright/test";
import { build, type Plugin } from "vite";
import { Evening } from "../tests/evening";

/** Each undoes a speed-up that release 1.3 lacked. */
const EDITS = [
  // The engine is asked for at once, and the code for panning only when the engine has started.
  ["IS_ENGINE_FIRST = !isHostLink()", "IS_ENGINE_FIRST = true"],
  ['import "./without-engine";', ""],
  ['import("./board/viewport").catch(() => {});', ""],
  // The screens do not wait for the engine.
  [
    'const laterScreens = loadAfterEngine(() => import("./later-screens"));',
    'import * as screens from "./later-screens"; const laterScreens = { value: screens };',
  ],
  // The lobby is sent the board too, and the whole picture is parsed to find its text.
  ["&skip_layout=1", ""],
  ["parseFromString(withoutPaths,", "parseFromString(picture,"],
  // Every thief's portrait is made ready at the start.
  [
    ".map(withPicture));",
    ".map((member) => ({ ...withPicture(member) }))); known.subscribe(() => {});",
  ],
] as const;

/** All other code is in the main script. */
const LOADED_LATER = /\/src\/hosted\/|\/viewport\.ts|\/d3-|\/wasm\/solo/;

const mainScriptFirst: Plugin = {
  name: "main-script-first",
  outputOptions: (options) => ({
    ...options,
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [{ name: "first", test: (file) => !LOADED_LATER.test(file) }],
    },
  }),
  transformIndexHtml: (page) => {
    expect(page).toContain("preload-table.js");
    return page.replace(/<script src="preload-table.js".*?<\/script>/, "");
  },
};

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
    plugins: [{ name: "engine-first", enforce: "pre", transform }, mainScriptFirst],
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
