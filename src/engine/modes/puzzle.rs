//! `puzzle`: deduce the thief's space from a list of clues.

use std::fmt;

use super::thief::completions;
use crate::board::Space;
use crate::engine::analysis::review::tracker_after;
use crate::engine::handler::{
    Applied, ChangeKind, Changes, Context, Events, Handler, Resolved, ThiefMode, not_here,
};
use crate::engine::help::vocabulary::{self, CLUE_GUIDE, usage};
use crate::engine::notebook::{Note, Notebook};
use crate::engine::{Command, DeductionStep, Event, Notes, PuzzleView, Seat, Usage, View};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::interrupt::Interrupt;
use crate::save::Setup;
use crate::text::{first_word, quoted};
use crate::thief::{Clue, Crook, Outcome};
use crate::tracker::{Chain, Puzzle, PuzzleError};

const USAGES: &[Usage] = &[
    usage("arrest SPACE", "a", "name the thief's space. If you are wrong, try again"),
    usage("history", "h", "list the clues in words"),
    usage("map [AREA|all]", "m", "draw the board"),
    vocabulary::NEAR,
    vocabulary::MARK,
    vocabulary::UNMARK,
    vocabulary::STEP,
    usage("solve", "", "give up, and see the answer with its reasons"),
    usage("why SPACE", "", "after the puzzle: why the thief can or cannot be there"),
    usage("new", "", "start the next puzzle"),
    vocabulary::RULES,
];

pub struct PuzzleHandler {
    setup: Setup,
    crook: Option<Crook>,
    chain: Chain,
    puzzle: Puzzle,
    misses: Vec<Space>,
    ending: Option<PuzzleEnding>,
    notebook: Notebook,
    /// The event of the last change.
    latest: Option<Event>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PuzzleEnding {
    Caught,
    GivenUp,
}

pub(in crate::engine) enum PuzzleChange {
    Guess(Space),
    Solve,
    New,
    Note(Note),
}

impl fmt::Display for PuzzleChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Guess(space) => write!(f, "arrest {space}"),
            Self::Solve => f.write_str("solve"),
            Self::New => f.write_str("new"),
            Self::Note(note) => note.fmt(f),
        }
    }
}

const SOLVER: Seat = Seat(0);

impl PuzzleHandler {
    /// With `--wanted gang`, the puzzle's thief is the first of the seed's shuffled posters.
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
            misses: Vec::new(),
            ending: None,
            latest: None,
            notebook: Notebook::of_puzzle(crook, clues as u64),
        })
    }

    fn move_before(&self, back: usize) -> Option<(u64, Clue)> {
        (1..).zip(self.puzzle.clues()).collect::<Vec<_>>().into_iter().nth_back(back)
    }

    fn posed(&self) -> Event {
        let clues = self.puzzle.clues().collect();
        Event::Puzzle { clues, seed: self.setup.seed.to_string(), wanted: self.crook }
    }

    /// The deduction, once it may be known.
    fn solution(&self) -> Vec<DeductionStep> {
        if self.ending.is_none() {
            return Vec::new();
        }
        self.puzzle.steps().iter().map(DeductionStep::from).collect()
    }

    fn guess(&mut self, space: Space) -> Result<Outcome> {
        if self.ending.is_some() {
            refuse!(Illegal, "this puzzle is solved: new gives another");
        } else if space == self.puzzle.answer() {
            self.ending = Some(PuzzleEnding::Caught);
            return Ok(Outcome::Caught);
        }
        self.misses.retain(|&miss| miss != space);
        self.misses.push(space);
        Ok(Outcome::Wrong)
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
doorway to its other side, and rides from a corner station. He must rob a crime
space beside him, which then sounds like floor until he leaves the building."
        )
    }

    fn events(&self) -> Events<'_> {
        Box::new(self.latest.iter().cloned())
    }

    fn opening(&self) -> Vec<Event> {
        vec![self.posed()]
    }

    fn view(&self, _context: Context<'_>) -> View {
        let notes = self.notes(SOLVER);
        View::Puzzle(PuzzleView {
            clues: self.puzzle.clues().collect(),
            marks: notes.spaces(),
            notes,
            wanted: self.crook,
            misses: self.misses.clone(),
            is_caught: self.ending == Some(PuzzleEnding::Caught),
            solution: self.solution(),
        })
    }

    fn choices(&self, context: Context<'_>) -> Vec<String> {
        completions(&context.setup.board, &["arrest", "near", "mark", "unmark", "step", "why"])
    }

    fn thief_mode(&self) -> Option<&dyn ThiefMode> {
        Some(self)
    }
}

impl ThiefMode for PuzzleHandler {
    fn notes(&self, seat: Seat) -> Notes {
        self.notebook.notes(&self.setup.board, seat, &|back| self.move_before(back))
    }
}

impl Changes for PuzzleHandler {
    type Change = PuzzleChange;

    fn respond(
        &self,
        command: Command,
        _: Context<'_>,
        _: &Interrupt,
    ) -> Result<Resolved<PuzzleChange>> {
        Ok(Resolved::Answer(match command {
            Command::Arrest(space) => return Ok(Resolved::Change(PuzzleChange::Guess(space))),
            Command::Solve => return Ok(Resolved::Change(PuzzleChange::Solve)),
            Command::New => return Ok(Resolved::Change(PuzzleChange::New)),
            _ if command.is_note() => {
                let notes = self.notes(SOLVER);
                let moves = |back| self.move_before(back);
                match self.notebook.change(SOLVER, &notes, &command, &moves)? {
                    Some(note) => return Ok(Resolved::Change(PuzzleChange::Note(note))),
                    None => Event::marks(notes, None),
                }
            }
            Command::History => {
                Event::PuzzleClues { clues: self.puzzle.clues().collect(), wanted: self.crook }
            }
            Command::Why(_) | Command::WhyIn(..) if self.ending.is_none() => {
                refuse!(Illegal, "why would give the answer away: solve the puzzle first")
            }
            Command::Why(space) => {
                let tracker = tracker_after(&self.chain, self.puzzle.clues().map(Into::into));
                Event::why(&tracker, space, None)
            }
            Command::WhyIn(space, _, n) => {
                let count = self.puzzle.clues().count();
                let n = n.map_or(count, |n| n as usize);
                if !(1..=count).contains(&n) {
                    refuse!(Illegal, "there is no clue {n}: the puzzle has {count}");
                }
                let tracker =
                    tracker_after(&self.chain, self.puzzle.clues().take(n).map(Into::into));
                Event::why(&tracker, space, Some(&format!("at clue {n}")))
            }
            Command::Rules => Event::rules(&self.setup),
            _ => return not_here(),
        }))
    }

    fn read_change(&self, line: &str) -> Result<PuzzleChange> {
        let board = &self.setup.board;
        Ok(match first_word(line) {
            _ if let Some(note) = Note::read(board, line)? => PuzzleChange::Note(note),
            ("arrest", space) => PuzzleChange::Guess(board.find(space)?),
            ("solve", "") => PuzzleChange::Solve,
            ("new", "") => PuzzleChange::New,
            _ => refuse!(Syntax, "{} is not a command that is saved", quoted(line)),
        })
    }

    fn apply(&mut self, change: PuzzleChange) -> Result<Applied> {
        let mut applied = Applied::new(ChangeKind::Permanent, String::new());
        self.latest = Some(match change {
            PuzzleChange::Guess(space) => {
                let outcome = self.guess(space)?;
                applied.result = outcome.to_string();
                Event::Guess { space, outcome, clues: [], steps: self.solution() }
            }
            PuzzleChange::Solve => {
                self.ending.get_or_insert(PuzzleEnding::GivenUp);
                Event::Solve { space: self.puzzle.answer(), steps: self.solution() }
            }
            PuzzleChange::New => {
                let next = Setup { seed: self.setup.seed.wrapping_add(1), ..self.setup.clone() };
                *self = Self::new(&next, self.puzzle.clues().count())?;
                self.posed()
            }
            PuzzleChange::Note(note) => {
                applied.kind = ChangeKind::Note;
                self.notebook.apply(SOLVER, note);
                Event::marks(self.notes(SOLVER), None)
            }
        });
        Ok(applied)
    }
}
