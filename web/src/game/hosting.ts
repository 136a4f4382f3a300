// Downloads the code for hosted tables, which most visitors never need.

import { isRefusal, reloadNewerPage } from "./outdated";

export async function loadHostedCode(): Promise<typeof import("../hosted/entrance")> {
  try {
    return await import("../hosted/entrance");
  } catch {
    // A newer host no longer has this page's file.
    const isReachable = await fetch("api/", { cache: "no-store", redirect: "error" })
      .then((response) => response.json())
      .then(isRefusal, () => false);
    if (isReachable && (await reloadNewerPage())) return new Promise(() => {});
    throw new Error("the host is out of reach: check the connection, and reload");
  }
}
