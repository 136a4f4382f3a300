//! Every game with seats starts here: one game at a prompt, a match, or a playback.

mod front;
mod matches;
mod mode;
pub mod watch;

use anyhow::Result;
use stop_thief::table::{Players, Record, Table};

pub use front::{Front, confide, is_shared, merged};

use super::flags::{Output, Saving, Seed, Threads, Wanted};
use super::playback::Rerun;
use super::save::Journal;
use super::{Console, prompt, usage};
use mode::TableMode;

#[derive(clap::Args)]
pub struct Seats {
    /// The seats, parted by commas: easy, medium and hard are bots, and other words are people
    /// [default: You,medium]
    #[arg(long, value_name = "LIST")]
    players: Option<Players>,
    /// Play a match of N games between bots, and report who won how often
    #[arg(
        long,
        value_name = "N",
        requires = "players",
        conflicts_with_all = ["save", "resume"],
        value_parser = clap::value_parser!(u64).range(1..=1_000_000_000),
    )]
    games: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    pub output: Output,
}

/// Plays a game or a match, as the flags say.
pub fn run<F: Front>(front: F, wanted: Wanted, seats: &Seats, console: &mut Console) -> Result<()> {
    let wanted = wanted.seed(&seats.seed).setting("players", seats.players.as_ref(), "You,medium");
    match seats.games {
        Some(games) => matches::run::<F::Game>(&wanted.complete, games, &seats.threads, console),
        None => sit_down(front, wanted, &seats.saving, console),
    }
}

/// Starts or continues one game.
pub fn sit_down<F: Front>(
    front: F,
    wanted: Wanted,
    saving: &Saving,
    console: &mut Console,
) -> Result<()> {
    let mut journal = Journal::open(saving, wanted, console)?;
    let table = journal.begin(console, |record| Table::restore(record).map_err(usage))?;
    if console.live {
        watch::catch_interrupts();
    }
    prompt::run(&mut TableMode { front, table, journal }, console)
}

pub fn for_playback<F: Front + 'static>(front: F, record: &Record) -> Result<Box<dyn Rerun>> {
    let table = Table::new(&record.setup)?;
    // Unlike a resumed game, a playback also goes through the moves that were taken back.
    let mut trial = table.clone();
    record.lines().try_for_each(|line| trial.rerun(line).map(drop))?;
    Ok(Box::new(TableMode { front, table, journal: Journal::detached(record.setup.clone()) }))
}
