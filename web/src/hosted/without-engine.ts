// Asks the host for what the engine would give, so that a device at a table need not download it.

import { setSampleSource } from "../device/speaker";
import { engine, isEngineLoaded, loadedAbout, provideAbout } from "../engine/client";
import type { About } from "../engine/types";
import { retry, whyUnanswered } from "./requests";

function isAbout(body: unknown): body is About {
  const { gang, glyphs, sounds } = Object(body);
  return [gang, glyphs, sounds].every(Array.isArray);
}

async function fetchSamples(name: string): Promise<Int16Array> {
  const response = await fetch(`api/sounds/${name}`, { redirect: "error" });
  // A proxy's own page would be played as loud noise.
  if (!response.ok || response.headers.get("content-type") !== "application/octet-stream")
    throw new Error(whyUnanswered());
  return new Int16Array(await response.arrayBuffer());
}

setSampleSource((name) => (isEngineLoaded() ? engine.samples(name) : fetchSamples(name)));

if (!loadedAbout.peek()) {
  // If the host refuses this for good, the engine can still supply it.
  retry("about", isAbout, {}, () => !loadedAbout.peek())
    .catch(() => engine.about())
    .then(provideAbout, () => {});
}
