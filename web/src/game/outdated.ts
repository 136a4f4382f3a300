// Reloads a page that is older than its host.

const TRIED = "stop-thief:updated";

/** Drops the offline copy and loads the page again, unless that has just been tried. */
export async function update(): Promise<boolean> {
  try {
    if (Date.now() - Number(sessionStorage.getItem(TRIED)) < 30_000) return false;
    sessionStorage.setItem(TRIED, String(Date.now()));
    await (await navigator.serviceWorker?.getRegistration())?.unregister();
  } catch {
    return false;
  }
  location.reload();
  return true;
}

/** Whether a body is the host's own refusal. A proxy's error page is not, whatever its status. */
export function isRefusal(body: unknown): body is { message: string } {
  const { event, message } = Object(body);
  return event === "error" && typeof message === "string";
}
