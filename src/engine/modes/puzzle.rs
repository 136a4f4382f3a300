//! `puzzle`: deduce the thief's space from a list of clues.

use super::thief::completions;
use crate::engine::handler::{Context, Handler, Response, not_here};
use crate::engine::help::vocabulary::{self, CLUE_GUIDE, usage};
use crate::engine::notebook::Notebook;
use crate::engine::{Command, Deduced, Event, Notes, PuzzleView, Seat, Usage, View, Why};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::interrupt::Interrupt;
use crate::save::Setup;
use crate::thief::{Crook, Outcome};
use crate::tracker::{Chain, Puzzle, PuzzleError, Tracker};

const USAGES: &[Usage] = &[
    usage("arrest SPACE", "a", "name his space; after a wrong guess you may try again"),
    usage("history", "h", "the clues, in words"),
    usage("map [AREA|all]", "m", "the board"),
    vocabulary::NEAR,
    vocabulary::MARK,
    vocabulary::UNMARK,
    vocabulary::STEP,
    usage("solve", "", "give up, and see the deduction"),
    usage("why SPACE", "", "once it is over: why he can be there, or cannot"),
    usage("new", "", "the next puzzle"),
    vocabulary::RULES,
];

pub struct PuzzleHandler {
    setup: Setup,
    crook: Option<Crook>,
    chain: Chain,
    puzzle: Puzzle,
    solved: bool,
    notebook: Notebook,
}

impl PuzzleHandler {
    /// Of the gang, a puzzle has the first poster of its seed's pile.
    pub fn new(setup: &Setup, clues: usize) -> Result<Self> {
        let crook = setup.rules.wanted().crook(setup.seed, 0);
        let chain = Chain::new(&setup.board, setup.rules.for_crook(crook))?;
        let puzzle = Puzzle::new(&chain, clues, setup.seed).map_err(|error| match error {
            PuzzleError::Length => Error::new(ErrorKind::Settings, error),
            _ => {
                let whom = crook.map(|crook| format!(" for {}", crook.name())).unwrap_or_default();
                Error::new(ErrorKind::Board, format!("{error}{whom}"))
                    .advising("try another --clues")
            }
        })?;
        Ok(Self {
            setup: setup.clone(),
            crook,
            chain,
            puzzle,
            solved: false,
            notebook: Notebook::of_puzzle(crook, clues as u64),
        })
    }

    fn posed(&self) -> Event {
        let (clues, seed) = (self.puzzle.clues().collect(), self.setup.seed.to_string());
        Event::Puzzle { clues, seed, wanted: self.crook }
    }

    fn solve(&mut self) -> Vec<Deduced> {
        self.solved = true;
        self.puzzle.steps().iter().map(Deduced::from).collect()
    }
}

impl Handler for PuzzleHandler {
    fn usages(&self) -> Vec<Usage> {
        USAGES.to_vec()
    }

    fn guide(&self) -> String {
        format!(
            "{CLUE_GUIDE}
Neighbouring numbers touch, or have one square between them. He goes through a
doorway to its other side, and rides from a corner station. He robs a stocked
crime space beside him, which then sounds like floor until he leaves the building."
        )
    }

    fn respond(&mut self, command: Command, _: Context<'_>, _: &Interrupt) -> Result<Response> {
        if command.is_note() {
            if let Some(line) = self.notebook.line(Seat(0), &self.notes(), &command)? {
                self.notebook.apply(&self.setup.board, Seat(0), &line)?;
            }
            return Ok(Response::Answer(Event::marks(self.notes(), None)));
        }
        let answer = self.puzzle.answer();
        Ok(Response::Answer(match command {
            Command::Arrest(_) if self.solved => {
                refuse!(Illegal, "this puzzle is solved: new gives another")
            }
            Command::Arrest(space) if space == answer => {
                Event::Guess { space, outcome: Outcome::Caught, clues: [], steps: self.solve() }
            }
            Command::Arrest(space) => {
                Event::Guess { space, outcome: Outcome::Wrong, clues: [], steps: Vec::new() }
            }
            Command::History => {
                Event::PuzzleClues { clues: self.puzzle.clues().collect(), wanted: self.crook }
            }
            Command::Solve => Event::Solve { space: answer, steps: self.solve() },
            Command::Why(_) if !self.solved => {
                refuse!(Illegal, "why would give the answer away: solve the puzzle first")
            }
            Command::Why(space) => {
                let mut tracker = Tracker::new(self.chain.clone());
                for clue in self.puzzle.clues() {
                    tracker.observe(clue.into()).expect("a puzzle has an answer");
                }
                Event::Why { why: Why::new(&tracker, space, false), owner: None }
            }
            Command::New => {
                let next = Setup { seed: self.setup.seed.wrapping_add(1), ..self.setup.clone() };
                *self = Self::new(&next, self.puzzle.clues().count())?;
                self.posed()
            }
            Command::Rules => Event::rules(&self.setup),
            _ => return not_here(),
        }))
    }

    fn opening(&self) -> Vec<Event> {
        vec![self.posed()]
    }

    fn view(&self, _sees_hand: bool, _context: Context<'_>) -> View {
        let (clues, notes) = (self.puzzle.clues().collect(), self.notes());
        View::Puzzle(PuzzleView { clues, marks: notes.spaces(), notes, wanted: self.crook })
    }

    fn notes(&self) -> Notes {
        let clues = Vec::from_iter(self.puzzle.clues());
        self.notebook.notes(&self.setup.board, Seat(0), |back| clues.iter().nth_back(back).copied())
    }

    fn choices(&self, _sees_hand: bool, context: Context<'_>) -> Vec<String> {
        completions(&context.setup.board, &["arrest", "near", "mark", "unmark", "step", "why"])
    }
}
