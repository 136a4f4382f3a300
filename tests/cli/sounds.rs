//! Measures the exported sounds from their samples.

use crate::sandbox::Sandbox;

/// Each sound's length in seconds, and its lowest and highest pitch in hertz.
const MEASURED: [(&str, f64, f64, f64); 13] = [
    ("crime", 1.28, 640.0, 1330.0),
    ("floor", 0.98, 210.0, 880.0),
    ("door", 1.8, 117.0, 132.0),
    ("window", 0.54, 1000.0, 2210.0),
    ("street", 0.84, 770.0, 1105.0),
    ("subway", 2.15, 141.0, 158.0),
    ("stay", 0.035, 930.0, 930.0),
    ("tip", 0.5, 643.0, 1311.0),
    ("sirens", 3.2, 190.0, 1150.0),
    ("raspberry", 0.35, 550.0, 1100.0),
    ("shots", 2.0, 650.0, 1400.0),
    ("caught", 3.1, 365.0, 545.0),
    ("taunt", 1.3, 288.0, 381.0),
];

struct Wave {
    samples: Vec<i16>,
    rate: f64,
}

impl Wave {
    fn exported() -> impl Fn(&str) -> Self {
        let sandbox = Sandbox::new();
        assert_eq!(sandbox.run("sounds --export wav", "").ok().lines().count(), 13);
        move |name| {
            let mut reader =
                hound::WavReader::open(sandbox.path(&format!("wav/{name}.wav"))).unwrap();
            Self {
                rate: reader.spec().sample_rate.into(),
                samples: reader.samples().map(Result::unwrap).collect(),
            }
        }
    }

    /// For each stretch between silences, the pitch of each whole cycle.
    fn bursts(&self) -> Vec<Vec<f64>> {
        let pitches = |burst: &[i16]| {
            let halves: Vec<usize> = burst.chunk_by(i16::eq).map(<[i16]>::len).collect();
            let whole = halves[..halves.len() - 1].chunks_exact(2);
            whole.map(|cycle| self.rate / (cycle[0] + cycle[1]) as f64).collect()
        };
        self.samples
            .split(|&sample| sample == 0)
            .filter(|burst| !burst.is_empty())
            .map(pitches)
            .collect()
    }
}

fn near(measured: f64, expected: f64, tolerance: f64) -> bool {
    (measured / expected - 1.0).abs() < tolerance
}

fn mean(pitches: &[f64]) -> f64 {
    pitches.iter().sum::<f64>() / pitches.len() as f64
}

#[test]
fn each_sound_is_a_square_wave_of_its_length_and_pitch() {
    let exported = Wave::exported();
    for (name, seconds, low, high) in MEASURED {
        let wave = exported(name);
        let pitches = wave.bursts().concat();
        let (least, most) =
            pitches.iter().fold((f64::MAX, 0.0), |(least, most), &p| (p.min(least), p.max(most)));
        // A shot is rough, so it strays from its sweep.
        let tolerance = if name == "shots" { 0.14 } else { 0.06 };
        assert!(near(wave.samples.len() as f64 / wave.rate, seconds, 0.03), "{name}");
        assert!(
            near(least, low, tolerance) && near(most, high, tolerance),
            "{name}: {least} to {most}"
        );
        assert!(wave.samples.iter().all(|&sample| sample == 0 || sample.abs() == wave.samples[0]));
    }
}

#[test]
fn each_sound_has_its_rhythm() {
    let exported = Wave::exported();
    for (name, count) in
        [("floor", 2), ("door", 50), ("street", 8), ("subway", 32), ("shots", 3), ("taunt", 2)]
    {
        assert_eq!(exported(name).bursts().len(), count, "{name}");
    }
    let notes = [1142.0, 694.0, 908.0, 1311.0, 753.0, 1012.0, 643.0, 823.0];
    let tip = exported("tip").bursts();
    assert!(
        tip.len() == 8 && tip.iter().zip(notes).all(|(burst, note)| near(mean(burst), note, 0.01))
    );
    assert!(exported("street").bursts().is_sorted_by(|one, next| mean(one) > mean(next)));
    assert!(exported("floor").bursts()[0].is_sorted());
    let alarm = exported("crime").bursts().concat();
    let high: Vec<bool> = alarm.iter().map(|&pitch| pitch > 1000.0).collect();
    assert_eq!(high.chunk_by(bool::eq).filter(|run| run[0] && run.len() > 10).count(), 9);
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
    let names = MEASURED.map(|(name, ..)| name);
    assert!(sandbox.text("heard").lines().eq(names));
    assert!(shown.lines().filter_map(|line| line.split(' ').next()).eq(names));
}
