// A real host, behind a proxy that serves it from a subfolder over plain http and can fail.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { gunzipSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";
import config from "../playwright.config";
import { action, news, summaryPlayback, takeTurn, takeWay } from "./detective";
import { DIST, key, press } from "./table";

const FOLDER = "/games/thief/";
/** Browsers treat 127.0.0.1 as they do https, so the proxy has a name that leads there. */
const NAME = "thief.test";

/** An answer that the proxy gives without asking the host. */
export interface Substitute {
  status: number;
  body: string;
  headers?: Record<string, string>;
}

/** What becomes of a request: lost on its way there or back, never answered, or answered by the proxy. */
type Fate = "lose" | "lose the answer" | "hang" | Substitute | undefined;

export class Evening {
  url = "";
  key = "";
  /** Each way, in milliseconds. */
  delay = 0;
  bytesASecond = Infinity;
  fate: (device: string, method: string, path: string) => Fate = () => undefined;
  /** The body of every answer of the API, by the device that got it. */
  readonly sent = new Map<string, string[]>();
  readonly requests: string[] = [];
  /** Every answer's size as it was sent, which may be gzipped. */
  readonly downloads: { device: string; path: string; bytes: number }[] = [];
  /** The folder of the page that the host serves. Without one, it serves the page inside it. */
  page: string | undefined = DIST;
  private host?: ChildProcess;
  private port = 0;

  constructor(
    private readonly folder: string,
    readonly device: (name: string, width?: number, height?: number) => Promise<Page>,
  ) {}

  async start() {
    const args = [
      "host",
      "--json",
      "--listen",
      "127.0.0.1:0",
      "--tables",
      this.folder,
      ...(this.page ? ["--page", this.page] : []),
    ];
    const host = spawn(process.env.STOP_THIEF ?? "", args, {
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.host = host;
    const [line] = await once(createInterface(host.stdout), "line");
    this.key = JSON.parse(line).key;
    this.port = Number(new URL(JSON.parse(line).url).port);
  }

  async kill() {
    const [host] = [this.host];
    [this.host, this.port] = [undefined, 0];
    if (host?.kill("SIGKILL")) await once(host, "exit");
  }

  get direct() {
    return `http://127.0.0.1:${this.port}/`;
  }

  async api(path: string, body?: object, key = this.key, method = body ? "POST" : "GET") {
    const response = await fetch(`${this.direct}api/${path}`, {
      method,
      body: JSON.stringify(body),
      headers: key ? { authorization: `Bearer ${key}` } : {},
    });
    return JSON.parse(await response.text());
  }

  /** Opens a table. Gives its code and its link. */
  async open(flags: object) {
    const { table: code } = await this.api("tables", flags);
    return { code: code as string, link: `${this.url}#table=${code}` };
  }

  async seat(link: string, name: string) {
    const page = await this.device(name);
    await page.goto(link);
    await press(page, `I am ${name}`);
    await expect(banner(page)).toBeVisible();
    return page;
  }

  /** Makes a move for a phone's seat, as a script would. */
  async command(page: Page, code: string, command: string) {
    const [seatKey] = await storedKeys(page);
    const { version } = await this.api(`tables/${code}`);
    const body = { command, version, id: `${command} ${version}` };
    expect(await this.api(`tables/${code}/commands`, body, seatKey)).toHaveProperty("version");
  }

  /** Has a bot stand in for the second of two seats, and ends the first seat's turns until the game is over. */
  async letBotWin(code: string, first: Page) {
    const [seatKey] = await storedKeys(first);
    await this.api(`tables/${code}/seats/1/bot`, {});
    let { version, table } = await this.api(`tables/${code}`);
    while (!table.is_over) {
      const end = { command: "end", version, id: `end ${version}` };
      ({ version, table } = await (table.to_act === 0
        ? this.api(`tables/${code}/commands`, end, seatKey)
        : this.api(`tables/${code}?after=${version}`, undefined, seatKey)));
    }
  }

  async television(link: string) {
    const page = await this.device("television", 1280, 720);
    await page.goto(link.replace("#table=", "").toLowerCase());
    await press(page, "Be the television");
    await expect(page.locator(".television .board image")).toBeVisible();
    return page;
  }

  /** Every step of news or answer that a device was sent. */
  steps(device: string) {
    const pages = (this.sent.get(device) ?? []).flatMap(
      (text) => (text.startsWith("{") && JSON.parse(text).page) || [],
    );
    return pages.flatMap(({ news, reply, started }) =>
      [news, reply, started?.opening].filter(Boolean),
    );
  }

  proxy() {
    let freeAt = 0;
    const later = (work: () => void, wait: number) => (wait > 0 ? setTimeout(work, wait) : work());
    return createServer((request, response) => {
      const [device = "", path = "", method = ""] = [
        request.headers["user-agent"],
        request.url,
        request.method,
      ];
      const fate = this.port ? this.fate(device, method, path) : "lose";
      this.requests.push(`${device} ${method} ${path}`);
      if (!path.startsWith(FOLDER)) return response.writeHead(404).end();
      if (fate === "hang") return;
      if (fate === "lose") return request.destroy();
      if (typeof fate === "object")
        return response.writeHead(fate.status, fate.headers).end(fate.body);
      const inner = forward(
        {
          host: "127.0.0.1",
          port: this.port,
          path: path.slice(FOLDER.length - 1),
          method,
          headers: request.headers,
          agent: false,
        },
        async (answer) => {
          const body = Buffer.concat(await answer.toArray().catch(() => []));
          if (fate === "lose the answer" || !answer.complete) return void response.destroy();
          this.downloads.push({ device, path, bytes: body.length });
          if (/\/api\/(?!sounds)/.test(path)) {
            const text = (answer.headers["content-encoding"] ? gunzipSync(body) : body).toString();
            this.sent.set(device, [...(this.sent.get(device) ?? []), text]);
          }
          freeAt = Math.max(freeAt, Date.now()) + (1000 * body.length) / this.bytesASecond;
          const { connection: _, ...headers } = answer.headers;
          later(
            () => response.writeHead(answer.statusCode ?? 502, headers).end(body),
            freeAt - Date.now() + this.delay,
          );
        },
      );
      inner.on("error", () => response.destroy());
      response.on("close", () => inner.destroy());
      later(() => request.pipe(inner), this.delay);
    });
  }
}

const launchOptions = {
  ...config.use?.launchOptions,
  args: [`--host-resolver-rules=MAP ${NAME} 127.0.0.1`, "--no-proxy-server"],
};

/** It fails on an error in any device's page. */
export const test = base.extend<{ evening: Evening; usesKeptPage: boolean }>({
  usesKeptPage: [false, { option: true }],
  launchOptions: [launchOptions, { scope: "worker" }],
  evening: async ({ browser, contextOptions, usesKeptPage }, use, info) => {
    const [trouble, pages]: [string[], Page[]] = [[], []];
    const evening = new Evening(
      info.outputPath("tables"),
      async (name, width = 360, height = 640) => {
        const context = await browser.newContext({
          ...contextOptions,
          viewport: { width, height },
          hasTouch: true,
          userAgent: name,
        });
        context.on("weberror", (error) => trouble.push(`${name}: ${error.error().message}`));
        context.on(
          "console",
          (message) => message.text().includes("Content Security") && trouble.push(message.text()),
        );
        pages.push(await context.newPage());
        return pages.at(-1) as Page;
      },
    );
    if (usesKeptPage) evening.page = undefined;
    const proxy = evening.proxy().listen(0, "127.0.0.1");
    await Promise.all([once(proxy, "listening"), evening.start()]);
    evening.url = `http://${NAME}:${(proxy.address() as AddressInfo).port}${FOLDER}`;
    await use(evening);
    for (const page of pages) await page.context().close();
    await evening.kill();
    proxy.closeAllConnections();
    proxy.close();
    expect(trouble).toEqual([]);
  },
});

export const banner = (page: Page) => key(page, "The table");
export const notices = (page: Page) => page.locator(".notices");

/** The phones, from the one that is to act. A title follows its screen by a frame, so this waits. */
export async function inTurnOrder<Phones extends [Page, ...Page[]]>(phones: Phones) {
  let first = 0;
  await expect(async () => {
    const titles = await Promise.all(phones.map((page) => page.title()));
    const turns = titles.map((title) => title.startsWith("Your turn"));
    expect(turns.filter(Boolean)).toHaveLength(1);
    first = turns.indexOf(true);
  }).toPass({ timeout: 15_000 });
  return [...phones.slice(first), ...phones.slice(0, first)] as Phones;
}

export async function endTurn(page: Page) {
  await expect(news(page)).toContainText("Your turn: ");
  await press(page, "End turn");
  await action(page, /^End the turn/).click();
}

/** Ann is to act. */
export async function rivals(evening: Evening) {
  const { link, code } = await evening.open({ players: "Ann,Bob", seed: 7 });
  const [ann, bob] = [await evening.seat(link, "Ann"), await evening.seat(link, "Bob")];
  if ((await inTurnOrder([ann, bob]))[0] === bob) await endTurn(bob);
  await expect(news(ann)).toContainText("Your turn: ");
  const version = async () => (await evening.api(`tables/${code}`)).version;
  return { ann, bob, link, code, version };
}

/** The keys of seats and of the host that a browser has stored, in sorted order. */
export async function storedKeys(page: Page) {
  const keys: string[] = [];
  for (const [name, value] of await page.evaluate(() => Object.entries<string>(localStorage))) {
    if (name.startsWith("stop-thief:host:")) keys.push(value);
    if (/^stop-thief:(table|seat):/.test(name)) keys.push(JSON.parse(value).key);
  }
  return keys.sort();
}

/** Checks whose seat a tab shows. */
export async function expectSeat(page: Page, name: string) {
  await press(page, "The table");
  await expect(page.getByRole("listitem", { name, exact: true })).toContainText("(you)");
  await press(page, "Close");
}

export async function setHidden(page: Page, hidden: boolean) {
  await page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** Has each phone take its turns until the game is over. It needs the chances. */
export async function playOut(phones: Page[], afterMove = async (_moves: number) => {}) {
  for (let moves = 0; !(await summaryPlayback(phones[0] as Page).count()); ) {
    for (const page of phones) {
      const way = page.locator(".ways .action").first();
      await page.evaluate(() => {
        for (const button of document.querySelectorAll<HTMLElement>(".actions .action"))
          if (/^(Skip ahead|Go on)/.test(button.textContent ?? "")) button.click();
      });
      if (await way.count()) await takeWay(page);
      else if ((await news(page).textContent())?.startsWith("Your turn: ")) {
        for (const name of ["Put the poster away", "Dismiss"])
          if (await key(page, name).count()) await press(page, name);
        await takeTurn(page);
      } else continue;
      await expect(news(page)).not.toContainText("Sending");
      await afterMove(++moves);
    }
    await phones[0]?.waitForTimeout(20);
  }
}
