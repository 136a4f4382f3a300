//! `puzzle`: deduce the thief's space from a list of clues.

use super::thief::completions;
use crate::engine::handler::{Context, Handler, Response, not_here};
use crate::engine::notebook::Notebook;
use crate::engine::vocabulary::{self, CLUE_GUIDE, usage};
use crate::engine::{Command, Deduced, Event, PuzzleView, Seat, Usage, View};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::interrupt::Interrupt;
use crate::save::Setup;
use crate::thief::Outcome;
use crate::tracker::{Chain, Puzzle, PuzzleError};

const USAGES: &[Usage] = &[
    usage("arrest SPACE", "a", "name his space; after a wrong guess you may try again"),
    usage("history", "h", "the clues, in words"),
    usage("map [AREA|all]", "m", "the board"),
    vocabulary::NEAR,
    vocabulary::MARK,
    vocabulary::UNMARK,
    usage("solve", "", "give up, and see the deduction"),
    usage("new", "", "the next puzzle"),
    vocabulary::RULES,
];

impl From<PuzzleError> for Error {
    fn from(error: PuzzleError) -> Self {
        let kind =
            if error == PuzzleError::Length { ErrorKind::Settings } else { ErrorKind::Board };
        Self::new(kind, error)
    }
}

pub struct PuzzleHandler {
    chain: Chain,
    seed: u64,
    puzzle: Puzzle,
    solved: bool,
    notebook: Notebook,
}

impl PuzzleHandler {
    pub fn new(setup: &Setup, clues: usize) -> Result<Self> {
        let (chain, seed) = (Chain::new(&setup.board, setup.rules)?, setup.seed);
        Ok(Self {
            puzzle: Puzzle::new(&chain, clues, seed)?,
            chain,
            seed,
            solved: false,
            notebook: Notebook::default(),
        })
    }

    fn posed(&self) -> Event {
        Event::Puzzle { clues: self.puzzle.clues().collect(), seed: self.seed.to_string() }
    }

    fn solve(&mut self) -> Vec<Deduced> {
        self.solved = true;
        self.puzzle
            .deduction()
            .map(|(clue, spaces)| Deduced { clue, spaces: spaces.into() })
            .collect()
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
        if let Some(spaces) = self.notebook.after(Seat(0), &command) {
            self.notebook.write(Seat(0), spaces.clone());
            return Ok(Response::Answer(Event::Marks { spaces, owner: None }));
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
            Command::History => Event::PuzzleClues { clues: self.puzzle.clues().collect() },
            Command::Solve => Event::Solve { space: answer, steps: self.solve() },
            Command::New => {
                let seed = self.seed.wrapping_add(1);
                self.puzzle = Puzzle::new(&self.chain, self.puzzle.clues().count(), seed)?;
                (self.seed, self.solved, self.notebook) = (seed, false, Notebook::default());
                self.posed()
            }
            Command::Rules => Event::rules(self.chain.board(), self.chain.rules(), Some(self.seed)),
            _ => return not_here(),
        }))
    }

    fn opening(&self) -> Vec<Event> {
        vec![self.posed()]
    }

    fn view(&self, _sees_hand: bool, _context: Context<'_>) -> View {
        let marks = self.notebook.marks(Seat(0)).into();
        View::Puzzle(PuzzleView { clues: self.puzzle.clues().collect(), marks })
    }

    fn choices(&self, _sees_hand: bool, context: Context<'_>) -> Vec<String> {
        completions(&context.setup.board, &["arrest", "near", "mark", "unmark"])
    }
}
