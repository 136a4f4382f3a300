//! A fixed piece of work that uses none of the product. A target for a time is a multiple of this
//! work's time in the same run, so a slow or busy machine does not fail the benchmark.

use std::collections::BTreeMap;
use std::hint::black_box;

use crate::measure::{quantile, timed};

/// With this many, the work takes about 1 ms on the machine that docs/performance.md describes.
const ROUNDS: u64 = 8000;

/// Formats, allocates, looks up and multiplies, as the product does.
fn work() {
    let mut counts = BTreeMap::<String, f64>::new();
    let mut number = black_box(1_u64);
    for _ in 0..ROUNDS {
        number = number.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let count = counts.entry(format!("space {}", (number >> 33) % 200)).or_insert(1.0);
        *count = *count * 0.5 + 1.0;
    }
    black_box(counts);
}

/// The seconds that the work takes now.
pub fn seconds() -> f64 {
    const REPEATS: u32 = 20;
    // A batch is long enough to be interrupted by other processes, as the product's work is.
    let batch = |_| timed(|| (0..REPEATS).for_each(|_| work())) / f64::from(REPEATS);
    quantile(&mut Vec::from_iter((0..9).map(batch)), 0.5)
}
