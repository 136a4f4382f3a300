//! The device's one square-wave voice, and the small speaker that it plays through.

use biquad::{Biquad, Coefficients, DirectForm2Transposed, ToHertz, Type};

/// Each filter's type, frequency and Q. In series, they imitate the thin sound of the real speaker.
const SPEAKER: [(Type<f64>, f64, f64); 3] = [
    (Type::HighPass, 464.0, 6.5),
    (Type::PeakingEQ(24.0), 3100.0, 0.7),
    (Type::LowPass, 7600.0, 1.0),
];
/// Every sound is scaled to this root mean square, not counting its silences.
const LOUDNESS: f64 = 0.16;
/// The scaling is reduced if a peak would exceed this.
const MAX_PEAK: f64 = 0.9;

/// A wave as the stretches for which it is high (1), low (-1) or silent (0).
/// Times are in milliseconds, and pitches in hertz.
#[derive(Default)]
pub struct Voice {
    /// When each stretch ends, and its level.
    stretches: Vec<(f64, f64)>,
}

impl Voice {
    pub fn now(&self) -> f64 {
        self.stretches.last().map_or(0.0, |&(end, _)| end)
    }

    fn hold(&mut self, level: f64, length: f64) {
        self.stretches.push((self.now() + length, level));
    }

    pub fn rest(&mut self, length: f64) {
        self.hold(0.0, length.max(0.0));
    }

    pub fn cycle(&mut self, high: f64, low: f64) {
        self.hold(1.0, high);
        self.hold(-1.0, low);
    }

    /// Some cycles of one pitch, from the time `start`.
    pub fn burst(&mut self, start: f64, pitch: f64, cycles: u32) {
        self.rest(start - self.now());
        (0..cycles).for_each(|_| self.cycle(500.0 / pitch, 500.0 / pitch));
    }

    pub fn note(&mut self, pitch: f64, length: f64) {
        self.burst(0.0, pitch, (length * pitch / 1000.0).round() as u32);
    }

    /// Each cycle is longer or shorter than the last by the same amount, so 1/f² is linear in time.
    pub fn sweep(&mut self, from: f64, to: f64, length: f64) {
        let (first, last) = (1000.0 / from, 1000.0 / to);
        let exact = 2.0 * length / (first + last);
        let cycles = exact.round();
        for part in (0..cycles as u32).map(|cycle| (f64::from(cycle) + 0.5) / cycles) {
            let half = (first + (last - first) * part) * exact / cycles / 2.0;
            self.cycle(half, half);
        }
    }

    /// Each sample is the mean level over its duration. Rounding edges to samples would sound rough.
    fn sampled(&self, rate: u32) -> Vec<f64> {
        let per_millisecond = f64::from(rate) / 1000.0;
        let mut samples = vec![0.0; (self.now() * per_millisecond).ceil() as usize];
        let mut start = 0.0;
        for &(end, level) in &self.stretches {
            let end = end * per_millisecond;
            for (at, sample) in
                samples.iter_mut().enumerate().take(end.ceil() as usize).skip(start as usize)
            {
                *sample += level * (end.min(at as f64 + 1.0) - f64::max(start, at as f64));
            }
            start = end;
        }
        samples
    }

    pub fn through_speaker(&self, rate: u32) -> Vec<i16> {
        let mut samples = self.sampled(rate);
        let sounding = samples.iter().filter(|&&sample| sample != 0.0).count() as f64;
        for (kind, frequency, q) in SPEAKER {
            let coefficients =
                Coefficients::from_params(kind, f64::from(rate).hz(), frequency.hz(), q);
            let mut filter =
                DirectForm2Transposed::new(coefficients.expect("the filters are valid"));
            for sample in &mut samples {
                *sample = filter.run(*sample);
            }
        }
        let loudness =
            (samples.iter().map(|sample| sample * sample).sum::<f64>() / sounding).sqrt();
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        let gain = (LOUDNESS / loudness).min(MAX_PEAK / peak) * f64::from(i16::MAX);
        samples.into_iter().map(|sample| (sample * gain).round() as i16).collect()
    }
}
