//! Measures the exported sounds from their samples.

use crate::sandbox::Sandbox;

type Pitches = &'static [(f64, f64)];

/// Each sound's length in seconds, and its pitch in hertz at some milliseconds. Those in the middle of
/// a sweep follow from 1/f² being linear in time, and the sirens' fall was measured.
const MEASURED: [(&str, f64, Pitches); 13] = [
    (
        "crime",
        1.28,
        &[(6.0, 650.0), (71.5, 816.0), (107.0, 984.0), (139.0, 1272.0), (1215.5, 816.0)],
    ),
    ("floor", 0.98, &[(10.0, 215.0), (95.0, 289.0), (150.0, 415.0), (885.0, 289.0)]),
    ("door", 1.8, &[(13.0, 117.0), (1803.0, 132.0)]),
    (
        "window",
        0.54,
        &[(30.0, 1287.0), (75.0, 1610.0), (105.0, 1770.0), (135.0, 1970.0), (525.0, 2210.0)],
    ),
    ("street", 0.84, &[(11.0, 1105.0), (153.0, 1040.0), (474.0, 884.0), (815.0, 769.0)]),
    ("subway", 2.15, &[(14.0, 141.0), (90.0, 147.0), (2138.0, 158.0)]),
    ("stay", 0.029, &[(15.0, 931.0)]),
    ("tip", 0.5, &[(14.0, 1141.0), (72.0, 694.0), (205.0, 1310.0), (390.0, 644.0), (472.0, 822.0)]),
    (
        "sirens",
        3.2,
        &[
            (85.0, 722.0),
            (1290.0, 668.0),
            (1440.0, 476.0),
            (1690.0, 361.0),
            (2190.0, 262.0),
            (3170.0, 191.0),
        ],
    ),
    ("raspberry", 0.35, &[(10.75, 696.0), (333.0, 696.0)]),
    ("shots", 2.0, &[]),
    ("caught", 3.1, &[(200.0, 545.0), (600.0, 365.0), (3000.0, 365.0)]),
    (
        "taunt",
        1.3,
        &[(70.0, 337.0), (380.0, 288.0), (500.0, 381.0), (700.0, 337.0), (1100.0, 288.0)],
    ),
];

struct Wave {
    samples: Vec<i16>,
    rate: f64,
}

impl Wave {
    fn exported() -> impl Fn(&str) -> Self {
        let sandbox = Sandbox::new();
        assert_eq!(sandbox.run("sounds --export wav", "").ok().lines().count(), 14);
        move |name| {
            let mut reader =
                hound::WavReader::open(sandbox.path(&format!("wav/{name}.wav"))).unwrap();
            Self {
                rate: reader.spec().sample_rate.into(),
                samples: reader.samples().map(Result::unwrap).collect(),
            }
        }
    }

    /// The pitch around a time: that whose period repeats best, within half an octave of `about`.
    fn pitch(&self, milliseconds: f64, about: f64) -> f64 {
        let (middle, period) = ((milliseconds * self.rate / 1000.0) as usize, self.rate / about);
        let unlikeness = |&lag: &usize| -> i64 {
            let start = middle - (lag + period as usize) / 2;
            let gaps = (start..start + period as usize)
                .map(|at| i64::from(self.samples[at]) - i64::from(self.samples[at + lag]));
            gaps.map(|gap| gap * gap).sum()
        };
        self.rate
            / ((period / 1.41) as usize..(period * 1.41) as usize).min_by_key(unlikeness).unwrap()
                as f64
    }

    /// The stretches between silences of 5 milliseconds or more, in which the speaker only rings on.
    fn bursts(&self) -> usize {
        let jumps = self
            .samples
            .windows(2)
            .map(|pair| (i32::from(pair[0]) - i32::from(pair[1])).abs() > 500);
        let (jumps, silence): (Vec<_>, _) = (jumps.collect(), (self.rate * 0.005) as usize);
        1 + jumps.chunk_by(bool::eq).filter(|run| !run[0] && run.len() > silence).count()
    }

    fn energy(&self) -> f64 {
        self.samples.iter().map(|&sample| f64::from(sample).powi(2)).sum()
    }

    /// The share of the energy below a frequency, from the Fourier transform.
    fn share_below(&self, frequency: f64) -> f64 {
        let count = self.samples.len() as f64;
        let power = |bin: usize| {
            let factor = 2.0 * (std::f64::consts::TAU * bin as f64 / count).cos();
            let (last, before) = self.samples.iter().fold((0.0, 0.0), |(last, before), &sample| {
                (f64::from(sample) + factor * last - before, last)
            });
            last * last + before * before - factor * last * before
        };
        2.0 * (0..(frequency * count / self.rate) as usize).map(power).sum::<f64>()
            / count
            / self.energy()
    }
}

fn near(measured: f64, expected: f64, tolerance: f64) -> bool {
    (measured / expected - 1.0).abs() < tolerance
}

#[test]
fn each_sound_has_its_length_and_its_pitches() {
    let exported = Wave::exported();
    for (name, seconds, pitches) in MEASURED {
        let wave = exported(name);
        assert!(near(wave.samples.len() as f64 / wave.rate, seconds, 0.03), "{name}");
        for &(time, pitch) in pitches {
            let measured = wave.pitch(time, pitch);
            assert!(near(measured, pitch, 0.045), "{name} at {time}: {measured}, not {pitch}");
        }
    }
    // A step of a shot is two plain cycles and a long one. The ninth starts after 27.4 ms.
    assert!(near(exported("shots").pitch(27.4 + 1.16, 864.0), 864.0, 0.045));
}

#[test]
fn each_sound_has_its_rhythm() {
    let exported = Wave::exported();
    for (name, count) in [
        ("floor", 2),
        ("door", 50),
        ("street", 8),
        ("subway", 32),
        ("tip", 8),
        ("shots", 3),
        ("taunt", 2),
    ] {
        assert_eq!(exported(name).bursts(), count, "{name}");
    }
}

#[test]
fn a_small_speaker_can_play_every_sound_and_none_clips_or_is_much_louder() {
    let exported = Wave::exported();
    for name in ["door", "subway"] {
        assert!(
            exported(name).share_below(300.0) < 0.01 && exported(name).share_below(4000.0) > 0.5,
            "{name}"
        );
    }
    let while_sounding = |(name, ..): (&str, _, _)| {
        let samples = exported(name).samples;
        assert!(samples.iter().all(|sample| sample.unsigned_abs() < 32_000), "{name}");
        let energy = |part: &[i16]| Wave { samples: part.into(), rate: 0.0 }.energy();
        let sounding: Vec<_> =
            samples.chunks(441).map(energy).filter(|&energy| energy > 4e7).collect();
        sounding.iter().sum::<f64>() / sounding.len() as f64
    };
    let energies = MEASURED.map(while_sounding);
    assert!(
        energies.iter().all(|one| energies.iter().all(|other| *one < 2.0 * other)),
        "{energies:?}"
    );
}

#[test]
fn a_silent_move_is_faint_and_unlike_a_stay() {
    let exported = Wave::exported();
    let peak =
        |name| exported(name).samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
    assert!(peak("silent") < peak("stay") / 2);
    assert_eq!((exported("silent").bursts(), exported("stay").bursts()), (3, 1));
}

#[cfg(unix)]
#[test]
fn sounds_plays_each_with_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("player", "basename \"$1\" .wav >> heard");
    let mut command = sandbox.command(crate::sandbox::PROGRAM, "sounds");
    let shown =
        String::from_utf8(command.env("STOP_THIEF_PLAYER", "sh player").output().unwrap().stdout)
            .unwrap();
    let names = [&MEASURED.map(|(name, ..)| name)[..], &["silent"]].concat();
    assert!(sandbox.text("heard").lines().eq(names.clone()));
    assert!(shown.lines().filter_map(|line| line.split(' ').next()).eq(names));
}
