// Files in and out.

import { engine } from "../engine/client";
import type { Session } from "./session";

/** A file's text, unless it has more than `limit` bytes. */
export async function textOf(file: File, limit: number): Promise<string> {
  if (file.size > limit) throw new Error(`the file is too large: the limit is ${limit >> 20} MiB`);
  return engine.decode(new Uint8Array(await file.arrayBuffer()));
}

export function download({ text, started }: Session): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = `${started.settings.mode}-${new Date().toLocaleDateString("sv")}.save`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
