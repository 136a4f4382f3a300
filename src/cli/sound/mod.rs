//! Sound: which effects an event makes, and the `sounds` mode.

mod player;
mod speaker;
mod synth;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::json;
use stop_thief::thief::{Arrest, Outcome, Sound};

pub use speaker::Speaker;
pub use synth::Effect;

use super::Console;
use super::flags::Output;
use super::terminal::{Key, Keys};
use Cue::{Pause, Play};

/// One step of a sequence.
#[derive(Clone, Copy, Debug)]
pub enum Cue {
    Play(Effect),
    /// Silence, in milliseconds.
    Pause(u64),
}

impl Cue {
    fn length(self) -> Duration {
        match self {
            Play(effect) => effect.length(),
            Pause(length) => Duration::from_millis(length),
        }
    }
}

/// A clue's sounds, with the gap that parts it from the next.
pub fn for_clue(sound: Sound) -> &'static [Cue] {
    match sound {
        Sound::Crime => &[Play(Effect::Crime), Pause(200)],
        Sound::Floor => &[Play(Effect::Floor), Pause(200)],
        Sound::Door => &[Play(Effect::Door), Pause(200)],
        Sound::Window => &[Play(Effect::Window), Pause(200)],
        Sound::Street => &[Play(Effect::Street), Pause(200)],
        Sound::Subway => &[Play(Effect::Subway), Pause(200), Play(Effect::Street), Pause(200)],
        _ => &[Play(Effect::Stay), Pause(200)],
    }
}

/// Keeps an arrest's suspense: each line appears as its sound starts, until a key skips ahead.
pub struct Suspense {
    listening: bool,
}

impl Suspense {
    /// Plays all that comes before the outcome is known.
    pub fn build(console: &mut Console, arrest: &Arrest) -> Self {
        let mut suspense = Self { listening: console.live && console.speaker.works() };
        if !suspense.listening {
            return suspense;
        }
        console.write(b"Sirens wail... (a key skips ahead)");
        suspense.hear(console, &[Play(Effect::Sirens)]);
        if arrest.outcome == Outcome::Wrong {
            suspense.hear(console, &[Pause(900)]);
        } else {
            console.write(b" Shots ring out!");
            suspense.hear(console, &[Play(Effect::Shots), Pause(1200)]);
        }
        console.write(b"\n");
        suspense
    }

    /// Plays the outcome's sound. Only an escape has more to wait for.
    pub fn resolve(&mut self, console: &mut Console, outcome: Outcome) {
        match outcome {
            Outcome::Escaped => self.hear(console, &[Play(Effect::Taunt), Pause(200)]),
            _ if !self.listening => {}
            Outcome::Wrong => console.chirp(Effect::Raspberry),
            _ => console.chirp(Effect::Caught),
        }
    }

    pub fn hear(&mut self, console: &mut Console, cues: &[Cue]) {
        self.listening = self.listening && console.play_through(cues);
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// Write NAME.wav for each sound into DIR, instead of playing them
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    for (effect, meaning) in Effect::ALL {
        let name = effect.name();
        let mut object = json!({
            "event": "sound", "name": name, "meaning": meaning,
            "seconds": effect.length().as_millis() as f64 / 1000.0,
        });
        if let Some(directory) = &args.export {
            let path = directory.join(name + ".wav");
            std::fs::create_dir_all(directory)
                .with_context(|| format!("cannot create {}", directory.display()))?;
            effect.write_wav(&path).with_context(|| format!("cannot write {}", path.display()))?;
            object["file"] = path.display().to_string().into();
            console.reply(object, path.display().to_string());
            continue;
        }
        console.reply(object, format!("{name:10} {meaning}"));
        console.flush();
        if console.is_broken() {
            break;
        }
        let heard = !console.json && console.speaker.play_through(&[Play(effect)], false);
        if heard
            && console.live
            && Keys::listen()?.poll(Duration::from_millis(700))? == Some(Key::Cancel)
        {
            break;
        }
    }
    console.report_silence();
    Ok(())
}
