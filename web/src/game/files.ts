// Files in and out.

import type { Session } from "./session";

/** A file's bytes, or one more than `limit`, which is enough for the engine to refuse it. */
export async function bytesOf(file: File, limit: number): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
}

export function download({ text, started }: Session): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = `${started.settings.mode}-${new Date().toLocaleDateString("sv")}.save`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
