//! What every game with seats shares: turns, bots, `new` and the lines of a save.

use itertools::Itertools;

use crate::engine::handler::{Applied, ChangeKind, Context, Events, MadeBy, not_a_bots_turn};
use crate::engine::help::vocabulary::{self, usage};
use crate::engine::{Command, Event, Question, Request, Usage};
use crate::error::{Result, refuse};
use crate::save::Setup;
use crate::table::{GameTable, Level, NEW, Play, Seat, SeatedGame};
use crate::text::first_word;

pub const USAGES: &[Usage] = &[
    usage(
        "undo",
        "",
        "take back the last move, and the bots' moves since\n\
         Use it after a typing mistake. Doing the same again always has the same result.",
    ),
    usage(NEW, "", "start another game with the same players"),
    usage("continue", "", "let the bots go on after Ctrl-C"),
    vocabulary::SAVE,
    usage("rules", "", "show the seed and the settings"),
];

/// Converts a game's own event into the engine's.
type EventConverter<G> = fn(&GameTable<G>, &<G as SeatedGame>::Event) -> Event;

/// Reads exact moves, as a save holds them.
pub fn read_moves<G: SeatedGame>(game: &G, text: &str) -> Result<Vec<G::Move>> {
    text.split(", ").map(|text| game.read(text)).collect()
}

/// The seat that a save's line starts with, and the rest of the line.
pub fn read_seat(line: &str) -> Result<(Seat, &str)> {
    match first_word(line) {
        (seat, rest) if let Ok(number @ 1..) = seat.parse::<usize>() => {
            Ok((Seat(number - 1), rest))
        }
        _ => refuse!(Illegal, "it is not that player's turn"),
    }
}

#[derive(Clone)]
pub struct Seated<G: SeatedGame> {
    pub table: GameTable<G>,
    /// The events of the last play.
    latest: Vec<G::Event>,
    tell: EventConverter<G>,
}

impl<G: SeatedGame> Seated<G> {
    pub fn new(rules: G::Rules, setup: &Setup, tell: EventConverter<G>) -> Self {
        Self { table: GameTable::new(rules, setup.seats(), setup.seed), latest: Vec::new(), tell }
    }

    pub fn question(&self, request: &Request) -> Option<Question> {
        let players = self.table.players();
        let by_person = |play: &Play<_>| match play {
            Play::Moves(seat, _) => Some(*seat).filter(|&seat| !players.is_bot(seat)),
            Play::New => None,
        };
        if *request == Request::Run(Command::Undo)
            && players.thief().is_some()
            && players.people() > 1
        {
            let last = self.table.plays().iter().rev().find_map(by_person);
            return (last == players.thief()).then_some(Question::UndoThief);
        }
        let under_way = self.table.seat_to_act().is_ok() && !self.table.plays().is_empty();
        (*request == Request::Run(Command::New) && under_way).then_some(Question::GiveUpGame)
    }

    /// The answer to `rules`.
    pub fn settings(&self, context: Context<'_>) -> Event {
        Event::Settings(Setup { seed: self.table.game_seed(), ..context.setup.clone() }.into())
    }

    pub fn read_play(&self, line: &str) -> Result<Play<G::Move>> {
        if line == NEW {
            return Ok(Play::New);
        }
        let (seat, moves) = read_seat(line)?;
        Ok(Play::Moves(seat, read_moves(self.table.game(), moves)?))
    }

    pub fn bot_play(&self, stand_in: Option<Level>) -> Result<Play<G::Move>> {
        let Some(level) = self.table.bot_to_act().or(stand_in) else { return not_a_bots_turn() };
        Ok(Play::Moves(self.table.seat_to_act()?, self.table.advice(level)?))
    }

    pub fn apply(&mut self, play: Play<G::Move>) -> Result<Applied> {
        let mut author = MadeBy::Person;
        let mut command = None;
        match play {
            Play::New => self.latest = self.table.next_game(),
            Play::Moves(seat, moves) if seat == self.table.seat_to_act()? => {
                self.latest = self.table.play(&moves)?;
                // Moves after the end of the turn were dropped, and the save must lack them too.
                command = self.table.plays().last().map(Play::to_string);
                if self.table.players().is_bot(seat) {
                    author = MadeBy::Bot;
                }
            }
            Play::Moves(..) => refuse!(Illegal, "it is not that player's turn"),
        }
        let result = G::chance_results(&self.latest);
        Ok(Applied { command, result, kind: ChangeKind::Move(author) })
    }

    pub fn events(&self) -> Events<'_> {
        let new = self.table.plays().is_empty().then_some(Event::New { gave_up: false });
        let told = self.latest.iter().map(|event| (self.tell)(&self.table, event));
        Box::new(new.into_iter().chain(told))
    }

    /// Returns a description of the earliest play taken back. `name` writes a move as people type it.
    pub fn take_back(&mut self, count: usize, name: impl Fn(&G, G::Move) -> String) -> String {
        let Some(Play::Moves(seat, moves)) = self.table.take_back(count) else { return NEW.into() };
        let players = self.table.players();
        let what = match players.thief() {
            Some(thief) if thief == seat => "the thief's choice".into(),
            _ => moves.into_iter().map(|step| name(self.table.game(), step)).join(", "),
        };
        format!("{what} ({})", players.name(seat))
    }

    pub fn opening(&self) -> Vec<Event> {
        if !self.table.plays().is_empty() {
            return Vec::new();
        }
        self.table.opening().iter().map(|event| (self.tell)(&self.table, event)).collect()
    }
}
