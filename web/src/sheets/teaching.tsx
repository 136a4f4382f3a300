// The sounds and the rules, in the engine's words.

import type { JSX } from "preact";

import { playOne } from "../device/speaker";
import { loadedAbout } from "../engine/client";
import type { Topic } from "../engine/types";
import { Icon } from "../parts/icon";
import { muted } from "../storage/preferences";

export function Legend(): JSX.Element {
  return (
    <>
      <p class="quiet">
        {muted.value ? "The sound is off, so these are silent." : "Tap a sound to hear it."}
      </p>
      <div class="choices" translate>
        {loadedAbout.value?.sounds.map(({ name, meaning }) => (
          <button key={name} type="button" class="choice" onClick={() => playOne(name)}>
            <Icon name="play" />
            {meaning}
          </button>
        ))}
      </div>
    </>
  );
}

export function Paragraphs({ topic }: { topic: Topic }): JSX.Element {
  return (
    <>
      {topic.paragraphs.map((text) => (
        <p key={text} translate>
          {text}
        </p>
      ))}
    </>
  );
}

export function Topics({ topics }: { topics: Topic[] }): JSX.Element {
  return (
    <>
      {topics.map((topic) => (
        <details key={topic.name}>
          <summary translate>{topic.title}</summary>
          <Paragraphs topic={topic} />
        </details>
      ))}
    </>
  );
}
