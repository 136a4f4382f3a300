//! The scanner's 13 sounds, each one square-wave voice, from measurements of the 1979 device.

use std::time::Duration;

use strum::{EnumMessage, IntoStaticStr, VariantArray};

const VOLUME: i16 = 6_000;

/// One of the scanner's sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Effect {
    /// Cr: an alarm, as he robs a space
    Crime,
    /// FL: a floorboard squeaks
    Floor,
    /// dr: a door creaks
    Door,
    /// GL: glass breaks
    Window,
    /// St: footsteps in the street
    Street,
    /// Sb: he rides the subway
    Subway,
    /// ---: he does not move
    Stay,
    /// a tip comes in
    Tip,
    /// the police come for an arrest
    Sirens,
    /// the arrest was wrong
    Raspberry,
    /// he is there, and they close in
    Shots,
    /// he is taken to jail
    Caught,
    /// he escapes
    Taunt,
}

impl Effect {
    /// Every sound.
    pub const ALL: &[Self] = Self::VARIANTS;
    /// How many samples make a second.
    pub const RATE: u32 = 44_100;

    /// Its name, such as `sirens`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it means, which is each variant's description above.
    pub fn meaning(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// How long it lasts.
    pub fn length(self) -> Duration {
        Duration::from_secs_f64(self.voice().now / 1000.0)
    }

    /// Its samples, in one channel.
    pub fn samples(self) -> Vec<i16> {
        self.voice().samples
    }

    fn voice(self) -> Voice {
        let mut voice = Voice::default();
        match self {
            Self::Crime => (0..9).for_each(|_| voice.sweep(640.0, 1330.0, 143.0)),
            Self::Floor => {
                voice.sweep(210.0, 880.0, 190.0);
                voice.rest(600.0);
                voice.sweep(210.0, 880.0, 190.0);
            }
            Self::Door => door(&mut voice),
            Self::Window => {
                voice.sweep(1000.0, 2200.0, 60.0);
                [1610.0, 1770.0, 1970.0, 2210.0]
                    .repeat(4)
                    .into_iter()
                    .for_each(|pitch| voice.note(pitch, 30.0));
            }
            Self::Street => street(&mut voice),
            Self::Subway => subway(&mut voice),
            Self::Stay => voice.note(930.0, 35.0),
            Self::Tip => tip(&mut voice),
            Self::Sirens => {
                for _ in 0..3 {
                    voice.sweep(570.0, 1150.0, 170.0);
                    voice.sweep(1150.0, 570.0, 170.0);
                }
                voice.sweep(570.0, 1150.0, 170.0);
                voice.sweep(1150.0, 190.0, 2000.0);
            }
            Self::Raspberry => (0..16).for_each(|_| voice.sweep(1100.0, 550.0, 21.5)),
            Self::Shots => shots(&mut voice),
            Self::Caught => {
                [545.0, 365.0].repeat(4).into_iter().for_each(|pitch| voice.note(pitch, 390.0))
            }
            Self::Taunt => {
                voice.note(337.0, 150.0);
                voice.rest(20.0);
                for (pitch, length) in
                    [(337.0, 150.0), (288.0, 110.0), (381.0, 150.0), (337.0, 260.0), (288.0, 440.0)]
                {
                    voice.note(pitch, length);
                }
            }
        }
        voice
    }
}

fn between(from: f64, to: f64, part: f64) -> f64 {
    from + (to - from) * part
}

fn door(voice: &mut Voice) {
    let mut start = 0.0;
    for part in (0..50).map(|burst| f64::from(burst) / 49.0) {
        let pitch = between(117.0, 132.0, part);
        voice.rest_until(start);
        voice.note(pitch, 3000.0 / pitch);
        start += between(39.0, 34.0, part);
    }
}

fn street(voice: &mut Voice) {
    for blip in (0..8).map(f64::from) {
        voice.rest_until(if blip == 0.0 { 0.0 } else { 30.0 + 110.0 * blip });
        voice.note(
            1.0 / between(1.0 / 1105.0, 1.0 / 770.0, blip / 7.0),
            between(30.0, 39.0, blip / 7.0),
        );
    }
}

fn subway(voice: &mut Voice) {
    for bar in (0..8).map(|bar| f64::from(bar) * 274.0) {
        for (pitch, start, length) in
            [(141.0, 0.0, 34.0), (147.0, 80.0, 26.0), (152.0, 150.0, 18.0), (158.0, 210.0, 21.0)]
        {
            voice.rest_until(bar + start);
            voice.note(pitch, length);
        }
    }
}

fn tip(voice: &mut Voice) {
    for (index, pitch) in
        [1142.0, 694.0, 908.0, 1311.0, 753.0, 1012.0, 643.0, 823.0].into_iter().enumerate()
    {
        voice.rest(if index == 0 { 0.0 } else { 25.0 });
        // The device counts cycles, so its low notes last longer.
        voice.note(pitch, (35_500.0 / pitch).clamp(28.0, 53.0));
    }
}

fn shots(voice: &mut Voice) {
    for (index, volley) in [4, 6, 8].into_iter().enumerate() {
        voice.rest(if index == 0 { 0.0 } else { 400.0 });
        for _ in 0..volley {
            // A fast wobble makes the fall rough.
            voice
                .tone(67.0, |part| glide(1400.0, 650.0, part) * (1.0 + 0.12 * (part * 75.0).sin()));
        }
    }
}

/// The device changes the period steadily, so a sweep is fastest at its high end.
fn glide(from: f64, to: f64, part: f64) -> f64 {
    1.0 / between(1.0 / from, 1.0 / to, part)
}

/// Times are in milliseconds, and pitches in hertz.
#[derive(Default)]
struct Voice {
    samples: Vec<i16>,
    now: f64,
    phase: f64,
}

impl Voice {
    /// Moves the clock on, and says how many samples that takes.
    fn advance(&mut self, length: f64) -> usize {
        self.now += length;
        ((self.now * f64::from(Effect::RATE) / 1000.0) as usize).saturating_sub(self.samples.len())
    }

    fn tone(&mut self, length: f64, pitch: impl Fn(f64) -> f64) {
        let count = self.advance(length);
        for sample in 0..count {
            self.samples.push(if self.phase < 0.5 { VOLUME } else { -VOLUME });
            self.phase = (self.phase
                + pitch(sample as f64 / count as f64) / f64::from(Effect::RATE))
            .fract();
        }
    }

    fn note(&mut self, pitch: f64, length: f64) {
        self.tone(length, |_| pitch);
    }

    fn sweep(&mut self, from: f64, to: f64, length: f64) {
        self.tone(length, |part| glide(from, to, part));
    }

    fn rest(&mut self, length: f64) {
        let count = self.advance(length);
        self.samples.resize(self.samples.len() + count, 0);
        self.phase = 0.0;
    }

    fn rest_until(&mut self, time: f64) {
        self.rest(time - self.now);
    }
}
