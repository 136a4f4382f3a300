//! The sounds, as square waves. All but `Silent` follow measurements of the 1979 device.

use std::time::Duration;

use itertools::Itertools;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::voice::Voice;

// Times are in milliseconds, and pitches in hertz.
#[rustfmt::skip]
const STREET: [(f64, f64); 8] = [
    (0.0, 1105.0), (141.0, 1040.0), (245.0, 982.0), (352.0, 931.0),
    (460.0, 884.0), (571.0, 842.0), (684.0, 804.0), (799.0, 769.0),
];
#[rustfmt::skip]
const TIP: [(f64, f64); 8] = [
    (0.0, 1141.0), (50.0, 694.0), (131.0, 907.0), (193.0, 1310.0),
    (236.0, 753.0), (310.0, 1010.0), (366.0, 644.0), (453.0, 822.0),
];
/// Each burst's start, pitch and cycles.
const SUBWAY_BAR: [(f64, f64, u32); 4] =
    [(0.0, 141.0, 4), (80.0, 147.0, 3), (150.0, 152.0, 2), (210.0, 158.0, 3)];
/// Each note's pitch and length, after the first.
const TAUNT: [(f64, f64); 5] =
    [(337.0, 150.0), (288.0, 110.0), (381.0, 150.0), (337.0, 260.0), (288.0, 440.0)];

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
    /// 3--: Midnight Moss moves without a sound
    Silent,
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
        Duration::from_secs_f64(self.voice().now() / 1000.0)
    }

    /// Its samples, in one channel, as they come out of the device's speaker.
    pub fn samples(self) -> Vec<i16> {
        let mut samples = self.voice().through_speaker(Self::RATE);
        if self == Self::Silent {
            for sample in &mut samples {
                *sample /= 3;
            }
        }
        samples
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
                for pitch in [1610.0, 1770.0, 1970.0, 2210.0].repeat(4) {
                    voice.note(pitch, 30.0);
                }
            }
            Self::Street => {
                for (start, pitch) in STREET {
                    voice.burst(start, pitch, 25);
                }
            }
            Self::Subway => {
                for (bar, (start, pitch, cycles)) in (0..8).cartesian_product(SUBWAY_BAR) {
                    voice.burst(f64::from(bar) * 274.0 + start, pitch, cycles);
                }
            }
            Self::Stay => voice.burst(0.0, 931.0, 27),
            Self::Silent => {
                for start in [0.0, 170.0, 340.0] {
                    voice.burst(start, 480.0, 4);
                }
            }
            Self::Tip => {
                for (start, pitch) in TIP {
                    voice.burst(start, pitch, 31);
                }
            }
            Self::Sirens => {
                let short = (570.0, 170.0);
                let last = (190.0, 2000.0);
                for (low, length) in [short, short, short, last] {
                    voice.sweep(570.0, 1150.0, 170.0);
                    voice.sweep(1150.0, low, length);
                }
            }
            Self::Raspberry => (0..16).for_each(|_| voice.sweep(1100.0, 550.0, 21.5)),
            Self::Shots => {
                for (pause, volley) in [(0.0, 4), (390.0, 6), (390.0, 8)] {
                    voice.rest(pause);
                    (0..volley).for_each(|_| shot(&mut voice));
                }
            }
            Self::Caught => {
                for pitch in [545.0, 365.0].repeat(4) {
                    voice.note(pitch, 390.0);
                }
            }
            Self::Taunt => {
                voice.note(337.0, 150.0);
                voice.rest(20.0);
                for (pitch, length) in TAUNT {
                    voice.note(pitch, length);
                }
            }
        }
        voice
    }
}

fn door(voice: &mut Voice) {
    let mut start = 0.0;
    for part in (0..50).map(|burst| f64::from(burst) / 49.0) {
        voice.burst(start, 117.0 + 15.0 * part, 3);
        start += 39.0 - 5.0 * part;
    }
}

/// Sixteen falling steps, each of two plain cycles and a long one, which is its growl.
fn shot(voice: &mut Voice) {
    for step in 0..16 {
        let half = (0.706 + 0.0565 * f64::from(step)) / 2.0;
        voice.cycle(half, half);
        voice.cycle(half, half);
        voice.cycle(if step < 15 { 2.0 * half + 0.26 } else { half + 0.3 }, half);
    }
}
