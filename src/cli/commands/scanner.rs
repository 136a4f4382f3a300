//! The modes without seats: the scanner, `track` and `puzzle`.

use anyhow::Result;
use clap::{Args, value_parser};

use crate::cli::console::Console;
use crate::cli::flags::{BoardFlags, OutputFlags, RulesFlag, SaveFlags, SeedFlag, ThiefFlag};
use crate::cli::keypad;
use crate::cli::repl::Repl;
use crate::cli::save::{Journal, RequestedGame};
use crate::engine::{Client, Request, Session};
use crate::save::{Mode, Setup};

#[derive(Args)]
pub struct ScannerArgs {
    #[command(flatten)]
    seed: SeedFlag,
    /// Show the thief's space with every clue
    #[arg(long)]
    reveal: bool,
    /// Let where and map show the chances without asking first
    #[arg(long)]
    assist: bool,
    #[command(flatten)]
    thief: ThiefFlag,
    #[command(flatten)]
    rules: RulesFlag,
    /// Start with a large display, and one key to a command
    #[arg(long)]
    keypad: bool,
    #[command(flatten)]
    saving: SaveFlags,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    world: BoardFlags,
}

impl ScannerArgs {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        if self.keypad {
            keypad::check(console)?;
        }
        let requested = RequestedGame::new(Mode::Scanner, &self.seed, |setup| {
            self.rules.apply(setup)?;
            self.thief.apply(setup)?;
            self.world.apply(setup)
        })?;
        let repl = Repl::open(&self.saving, requested, console)?
            .with_reveal_and_assist(self.reveal, self.assist);
        repl.starting_on_keypad(self.keypad).run(console)
    }
}

#[derive(Args)]
pub struct TrackArgs {
    /// Such as 1Cr, door, '?', stay, at 148 or not 148 [default: ask at a prompt]
    #[arg(value_name = "CLUE")]
    observations: Vec<String>,
    #[command(flatten)]
    saving: SaveFlags,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    world: BoardFlags,
}

impl TrackArgs {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        console.interactive &= self.observations.is_empty();
        let requested = RequestedGame::new(Mode::Track, &SeedFlag { seed: Some(0) }, |setup| {
            self.world.apply(setup)
        })?;
        // A refused start must leave no save file, so try the first observation before making one.
        if self.saving.save.as_ref().is_some_and(|path| !path.exists())
            && !self.observations.is_empty()
        {
            let mut trial = Session::new(requested.setup.clone())?;
            let tracker = Client::guest(trial.actor());
            let refusal = match trial.parse(tracker, &self.observations.join(" ")).swap_remove(0) {
                Ok(Request::Run(command)) => trial.run(tracker, command).err(),
                other => other.err(),
            };
            if let Some(error) = refusal {
                console.error(Some(1), &error.into());
                return Ok(());
            }
        }
        let mut repl = Repl::open(&self.saving, requested, console)?;
        if self.observations.is_empty() {
            return repl.run(console);
        }
        let mut result = repl.execute(console, &self.observations.join(" "));
        if result.is_ok() && !console.json {
            result = repl.execute(console, "where");
        }
        if let Err(error) = result {
            console.error(Some(1), &error);
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct PuzzleArgs {
    /// How many clues, 4 to 30
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = value_parser!(u8).range(4..=30))]
    clues: u8,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    world: BoardFlags,
}

impl PuzzleArgs {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        let mut setup = Setup::new(Mode::Puzzle(self.clues.into()), self.seed.or_random());
        self.world.apply(&mut setup)?;
        Repl::new(Session::new(setup)?, Journal::default(), console).run(console)
    }
}
