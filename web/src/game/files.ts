// Files in and out.

import { engine } from "../engine/client";
import type { Game } from "./game";

/** Reads a file's text. Fails if the file has more than `limit` bytes. */
export async function textOf(file: File, limit: number): Promise<string> {
  if (file.size > limit) throw new Error(`the file is too large: the limit is ${limit >> 20} MiB`);
  return engine.decode(new Uint8Array(await file.arrayBuffer()));
}

declare global {
  interface Navigator {
    /** Whether this is an app on an iPhone's home screen. */
    standalone?: boolean;
  }
}

/** From an iPhone's home screen a download saves nothing, but the share sheet has "Save to Files". */
export async function saveFile(name: string, text: string, type: string): Promise<void> {
  const files = [new File([text], name, { type })];
  if (navigator.standalone && navigator.canShare?.({ files })) {
    await navigator.share({ files }).catch((error: Error) => {
      // The person has closed the share sheet.
      if (error.name !== "AbortError") throw error;
    });
    return;
  }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function download(game: Game): Promise<void> {
  const name = `${game.mode}-${new Date().toLocaleDateString("sv")}.save`;
  return saveFile(name, await game.save(), "text/plain");
}
