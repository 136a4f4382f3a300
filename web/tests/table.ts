// What the tests share: a host for the built page, the program, and ways to press keys.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";

export const ROOT = join(import.meta.dirname, "../..");
export const DIST = join(ROOT, "web/dist");
const FOLDER = "/some/folder/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/** `down` makes the host unreachable, and `edit` changes a file on its way out. */
type Host = {
  url: string;
  down: boolean;
  edit?: (name: string, body: Buffer) => Buffer | string;
  /** Answers in the host's place, if it returns true. */
  serve?: (name: string, body: Buffer, response: ServerResponse) => boolean;
  expectsErrors?: boolean;
};

/** Every test has the page served from a subfolder, and fails on an error or a foreign request. */
export const test = base.extend<{ host: Host }>({
  host: [
    async ({ context }, use) => {
      const host: Host = { url: "", down: false };
      const server = createServer((request, response) => {
        const { pathname } = new URL(request.url ?? "", host.url);
        const name = pathname.slice(FOLDER.length) || "index.html";
        if (host.down) return request.destroy();
        if (!pathname.startsWith(FOLDER) || !existsSync(join(DIST, name)))
          return response.writeHead(404).end();
        const body = readFileSync(join(DIST, name));
        response.setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream");
        if (host.serve?.(name, body, response)) return;
        response.end(host.edit?.(name, body) ?? body);
      });
      await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
      host.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
      const trouble: string[] = [];
      context.on("weberror", (error) => host.expectsErrors || trouble.push(error.error().message));
      context.on(
        "console",
        (message) => message.text().includes("Content Security") && trouble.push(message.text()),
      );
      context.on("request", (request) => {
        if (!request.url().startsWith(host.url) && !request.url().startsWith("blob:"))
          trouble.push(request.url());
      });
      await use(host);
      server.closeAllConnections();
      server.close();
      expect(trouble).toEqual([]);
    },
    { auto: true },
  ],
});

export function program(args: string[], input = "") {
  const lines = execFileSync(process.env.STOP_THIEF ?? "", [...args, "--json"], {
    input,
  }).toString();
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export const key = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const display = (page: Page) => page.getByRole("status", { name: "Display" });

export async function press(page: Page, ...names: string[]) {
  for (const name of names) await key(page, name).click();
}

export async function shows(page: Page, start: string) {
  await expect(display(page)).toHaveText(new RegExp(`^${start}`));
}

/** Presses Clue, and expects each of these in turn. */
export async function clues(page: Page, ...displays: string[]) {
  for (const expected of displays) {
    await press(page, "Clue");
    await shows(page, expected);
  }
}

export async function arrest(page: Page, space: number) {
  await press(page, "Arrest", ...String(space), "Confirm", "Tap to skip ahead");
}

export async function choose(page: Page, label: string, name: string, content: string | Buffer) {
  await page
    .getByLabel(label)
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/** Opens every folded question of a form. */
export async function unfold(page: Page) {
  await page.locator(".fold").first().waitFor();
  await page.locator(".fold").evaluateAll((all) => {
    for (const fold of all) fold.setAttribute("open", "");
  });
}

/** Presses one of the menu's rarer buttons. */
export async function more(page: Page, name: string) {
  await press(page, "Menu");
  await page.getByText("More:").click();
  await press(page, name);
}

export async function passesAxe(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`)).toEqual([]);
}

/** Saves the game from the menu, or from a warning that offers the file. */
export async function saved(page: Page) {
  if (await page.getByRole("dialog", { name: "Menu" }).count()) await unfold(page);
  const downloading = page.waitForEvent("download");
  await key(page, "Save to a file").last().click();
  return (await downloading).path();
}

/** Types on a screen that may have just appeared. It listens to keys only once it has been drawn. */
export async function typeOnBoard(page: Page, keys: string) {
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 20))),
  );
  await page.keyboard.type(keys);
}
