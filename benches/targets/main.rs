//! Measures the program against its targets. docs/performance.md explains how to run it.

mod baseline;
#[cfg(unix)]
mod fullscreen;
mod games;
mod host;
#[path = "../../tests/common/hot_seat.rs"]
mod hot_seat;
mod measure;
#[cfg(unix)]
mod programs;
mod review;
mod scanner;
mod solo;
#[cfg(unix)]
mod terminal;
mod thief;
mod towns;
mod tracking;
mod undo;

use std::process::ExitCode;

use measure::Bench;

type Group = (&'static str, fn(&mut Bench));

const GROUPS: &[Group] = &[
    ("scanner", scanner::clues),
    ("saves", scanner::saves),
    ("undo", undo::undo),
    ("simulate", tracking::simulate),
    ("tracker", tracking::tracker),
    ("gang", tracking::gang),
    ("play", games::play),
    #[cfg(unix)]
    ("screen", fullscreen::screen),
    ("solo", solo::solo),
    ("thief", thief::choices),
    ("review", review::review),
    ("towns", towns::towns),
    ("parlor", games::parlor),
    #[cfg(unix)]
    ("programs", programs::referee),
    ("host", host::host),
];

fn main() -> ExitCode {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let mut bench = Bench::new();
    for &(name, group) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            group(&mut bench);
        }
    }
    ExitCode::from(u8::from(bench.missed))
}
