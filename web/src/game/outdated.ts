// Reloads a page that is older than its host.

const LAST_RELOAD_KEY = "stop-thief:updated";

/** Drops the offline copy and loads the page again, unless that has just been tried. */
export async function reloadNewerPage(): Promise<boolean> {
  try {
    if (Date.now() - Number(sessionStorage.getItem(LAST_RELOAD_KEY)) < 30_000) return false;
    sessionStorage.setItem(LAST_RELOAD_KEY, String(Date.now()));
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
