//! `play`, and what it shares with the parlor: one game with seats, or a match.

use std::sync::Mutex;

use anyhow::Result;
use clap::Args;

use crate::cache::locked;
use crate::cli::console::Console;
use crate::cli::flags::{
    BoardFlags, PlainFlag, RulesFlag, SeatFlags, ThiefFlag, one_of, set_if_given,
};
use crate::cli::programs::{Match, ProgramFailure, ProgramFlags, ProgramSeats};
use crate::cli::repl::Repl;
use crate::cli::save::{Journal, RequestedGame};
use crate::engine::Session;
use crate::host::random;
use crate::render::reports::MatchReport;
use crate::save::{Difficulty, Mode, Players, Setup};

/// The limit is for each program and each kind of error. Only the first warning has the details.
const MAX_FORFEIT_WARNINGS: usize = 5;

#[derive(Args)]
pub struct PlayArgs {
    /// Play as a team of one to four, who must catch three thieves before they commit too many crimes
    #[arg(long, value_name = "DIFFICULTY", ignore_case = true, value_parser = one_of::<Difficulty>())]
    coop: Option<Difficulty>,
    /// Show the chances on the map, and allow where and hint
    #[arg(long)]
    assist: bool,
    /// Show the thief's space with every clue
    #[arg(long)]
    reveal: bool,
    #[command(flatten)]
    thief: ThiefFlag,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    pub seats: SeatFlags,
    #[command(flatten)]
    screen: PlainFlag,
    #[command(flatten)]
    programs: ProgramFlags,
    #[command(flatten)]
    world: BoardFlags,
}

impl PlayArgs {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        console.is_plain = self.screen.plain;
        let apply = |setup: &mut Setup| {
            self.rules.apply(setup)?;
            self.thief.apply(setup)?;
            set_if_given(setup, "coop", self.coop)?;
            self.world.apply(setup)
        };
        let mut requested = self.seats.request(Mode::Play(None), apply, console)?;
        let repl = if self.programs.bot.is_empty() {
            self.seats.begin(requested, console)?
        } else {
            // A program could try every seed of nine digits against the public rolls.
            requested.setup.seed = self.seats.seed.seed.unwrap_or_else(random);
            self.begin_with_programs(requested, console)?
        };
        repl.map_or(Ok(()), |repl| {
            repl.with_reveal_and_assist(self.reveal, self.assist).run(console)
        })
    }

    fn begin_with_programs(
        &self,
        requested: RequestedGame<'_>,
        console: &mut Console,
    ) -> Result<Option<Repl>> {
        if let Some(games) = self.seats.games {
            self.play_match(&requested.setup, games, console)?;
            return Ok(None);
        }
        // A refused start must leave no save file, so a new game's seats are checked first.
        let saving = &self.seats.saving;
        let mut checked = None;
        if !saving.resume && saving.save.as_ref().is_none_or(|path| !path.exists()) {
            checked = Some(ProgramSeats::new(&self.programs, &requested.setup, self.assist)?);
        }
        let (mut session, journal) = Journal::open(saving, requested, console)?;
        let program_seats = match checked {
            Some(seats) => seats,
            None => ProgramSeats::new(&self.programs, session.setup(), self.assist)?,
        };
        let programs = program_seats.take_seats(&mut session, 1);
        Ok(Some(Repl::new(session, journal, console).with_programs(programs)))
    }

    fn play_match(&self, setup: &Setup, games: u64, console: &mut Console) -> Result<()> {
        setup.seats().check_names()?;
        Session::new(setup.clone())?;
        let program_seats = ProgramSeats::new(&self.programs, setup, self.assist)?;
        let bar = console.progress(games);
        let shared = Mutex::new((&mut *console, Vec::new()));
        let on_forfeit = |game: u64, failure: &ProgramFailure| {
            let (console, warned) = &mut *locked(&shared);
            let kind = (failure.name.clone(), std::mem::discriminant(&failure.error));
            let before = warned.iter().filter(|&other| *other == kind).count();
            if before < MAX_FORFEIT_WARNINGS {
                warned.push(kind);
                let text = if before == 0 { failure.in_full() } else { failure.to_string() };
                bar.hide_during(|| console.warn(format!("game {game} is forfeited: {text}")));
            }
        };
        let contest = Match {
            setup,
            program_seats,
            lost_games_folder: self.programs.save_lost.as_deref(),
            on_forfeit: &on_forfeit,
            after_game: &|| bar.add(1),
        };
        let pool = self.seats.threads.pool()?;
        let (tally, conduct) = bar.show_during(|| pool.install(|| contest.play(games)))?;
        console.report(&MatchReport::new(setup, games, tally).with_programs(setup, &conduct));
        Ok(())
    }
}

impl SeatFlags {
    /// The game that these flags and those of `apply` ask for.
    pub fn request<'a>(
        &'a self,
        mode: Mode,
        apply: impl Fn(&mut Setup) -> Result<()> + 'a,
        console: &mut Console,
    ) -> Result<RequestedGame<'a>> {
        let requested = RequestedGame::new(mode, &self.seed, move |setup| {
            apply(setup)?;
            set_if_given(setup, "players", self.players.as_ref())
        })?;
        self.players.iter().flat_map(Players::typo_warnings).for_each(|doubt| console.warn(doubt));
        Ok(requested)
    }

    /// Starts or continues one game. With `--games` it plays a match instead, and returns `None`.
    pub fn begin(
        &self,
        requested: RequestedGame<'_>,
        console: &mut Console,
    ) -> Result<Option<Repl>> {
        let Some(games) = self.games else {
            return Repl::open(&self.saving, requested, console).map(Some);
        };
        requested.setup.seats().check_names()?;
        let setup = &requested.setup;
        let bar = console.progress(games);
        let pool = self.threads.pool()?;
        let play = || Session::new(setup.clone())?.play_match(games, &|| bar.add(1));
        let tally = bar.show_during(|| pool.install(play))?;
        console.report(&MatchReport::new(setup, games, tally));
        Ok(None)
    }
}
