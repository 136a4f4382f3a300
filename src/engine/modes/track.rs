//! `track`: follows the thief of somebody else's scanner.

use std::fmt;
use std::sync::Arc;

use itertools::{Either, Itertools};

use super::thief::completions;
use crate::board::Area;
use crate::engine::analysis::diagnosis::Diagnosis;
use crate::engine::handler::{
    Applied, ChangeKind, Changes, Context, Events, Handler, MadeBy, Resolved, not_here,
};
use crate::engine::help::vocabulary::{self, EVERYWHERE, usage};
use crate::engine::{CaseView, Chances, Command, Event, Notes, OBSERVATIONS, Request, Usage, View};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::interrupt::Interrupt;
use crate::save::Setup;
use crate::text::{first_word, listed, nearest, quoted};
use crate::thief::{Clue, Crook, Sound, Wanted};
use crate::tracker::{Chain, Observation, Tracker};

const USAGES: &[Usage] = &[
    vocabulary::WHERE,
    vocabulary::WHY,
    vocabulary::MAP,
    vocabulary::NEAR,
    usage("history", "h", "list what you have typed for this thief"),
    usage("undo", "", "take back the last thing that you typed"),
    usage("new", "", "start on another thief"),
    vocabulary::SAVE,
    usage("rules", "", "show the board and the house rules that are assumed"),
];

/// After `new`, a thief's observations are kept, and replayed if `new` is undone. If he has more
/// than this, his whole tracker is kept instead, so that the undo is never slow.
const MAX_REPLAYED_OBSERVATIONS: usize = 64;

pub struct TrackHandler {
    tracker: Tracker,
    earlier: Vec<Either<Tracker, Vec<Observation>>>,
    diagnosis: Diagnosis,
}

pub enum TrackChange {
    /// The observation at this index of a typed line. Those after it help to explain a refusal.
    Observe(Arc<[Observation]>, usize),
    New,
}

impl fmt::Display for TrackChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Observe(line, at) => line[*at].fmt(f),
            Self::New => f.write_str("new"),
        }
    }
}

impl TrackHandler {
    pub fn new(setup: &Setup) -> Result<Self> {
        if setup.rules.wanted() == Wanted::Gang {
            refuse!(
                Settings,
                "track follows one thief, so name one: {}",
                listed(Crook::all(), "or")
            );
        }
        let tracker = Tracker::new(Chain::new(&setup.board, setup.rules)?);
        Ok(Self { tracker, earlier: Vec::new(), diagnosis: Diagnosis::default() })
    }

    fn next_thief(&mut self) {
        let blank = Tracker::new(self.tracker.chain().clone());
        let tracker = std::mem::replace(&mut self.tracker, blank);
        self.earlier.push(match tracker.observations() {
            short if short.len() <= MAX_REPLAYED_OBSERVATIONS => Either::Right(short.to_vec()),
            _ => Either::Left(tracker),
        });
    }
}

impl Handler for TrackHandler {
    fn usages(&self) -> Vec<Usage> {
        USAGES.to_vec()
    }

    fn guide(&self) -> String {
        format!("\n{OBSERVATIONS}")
    }

    fn read_other(&self, setup: &Setup, line: &str) -> Vec<Result<Request>> {
        let mut unreadable = None;
        let mut list = Vec::new();
        for observation in Observation::parse_all(line, &setup.board) {
            match observation {
                Ok(observation) => list.push(observation),
                Err(error) => {
                    unreadable = Some(error.to_string());
                    break;
                }
            }
        }
        let list: Arc<[_]> = list.into();
        let observe = |at| Ok(Request::Run(Command::Observe(list.clone(), at)));
        let mut requests = Vec::from_iter((0..list.len()).map(observe));
        if let Some(mut message) = unreadable {
            let word = first_word(line).0;
            if list.is_empty()
                && word.len() > 2
                && !word.eq_ignore_ascii_case("not")
                && let Some(meant) =
                    nearest(word, USAGES.iter().chain(&EVERYWHERE).map(Usage::name))
            {
                let word = quoted(word);
                message = format!("{word} is neither a clue nor a command: did you mean {meant}?");
            }
            requests.push(Err(Error::new(ErrorKind::Syntax, message)));
        }
        requests
    }

    fn events(&self) -> Events<'_> {
        Box::new(std::iter::once(match self.tracker.observations() {
            [] => Event::New { gave_up: false },
            [before @ .., last] => {
                let after = Some((*last, before.is_empty()));
                Event::Where(Chances { after, ..Chances::new(&self.tracker, 0) })
            }
        }))
    }

    fn take_back(&mut self, _count: usize) -> Result<String> {
        if let Some((&last, before)) = self.tracker.observations().split_last() {
            self.tracker.rewind(before.len());
            return Ok(last.to_string());
        }
        match self.earlier.pop() {
            Some(Either::Left(tracker)) => self.tracker = tracker,
            Some(Either::Right(observations)) => {
                for observation in observations {
                    self.tracker.observe(observation).expect("it was possible before");
                }
            }
            None => {}
        }
        Ok("new".into())
    }

    fn view(&self, _context: Context<'_>) -> View {
        let chances = self.tracker.chances();
        View::Case(CaseView {
            at_large: !chances.is_empty(),
            last_move: None,
            last_clue: None,
            wanted: self.tracker.chain().rules().crook(),
            score: None,
            has_trail: false,
            jailed: Vec::new(),
            recent: Vec::new(),
            notes: Notes::default(),
            chances,
        })
    }

    fn choices(&self, context: Context<'_>) -> Vec<String> {
        let clues = Area::all().flat_map(|area| {
            Sound::ALL.iter().map(move |&sound| Clue::new(area, sound).to_string())
        });
        clues
            .chain(completions(&context.setup.board, &["at", "not", "near", "why"]))
            .chain(["stay".into()])
            .collect()
    }
}

impl Changes for TrackHandler {
    type Change = TrackChange;

    fn respond(
        &self,
        command: Command,
        context: Context<'_>,
        _: &Interrupt,
    ) -> Result<Resolved<TrackChange>> {
        let observations = self.tracker.observations();
        Ok(Resolved::Answer(match command {
            Command::Observe(list, at) => {
                return Ok(Resolved::Change(TrackChange::Observe(list, at)));
            }
            Command::New => return Ok(Resolved::Change(TrackChange::New)),
            Command::Where(_) | Command::Why(_) if observations.is_empty() => {
                refuse!(Illegal, "no thief is being tracked: type his first clue, such as 1Cr")
            }
            Command::Where(presses) => Event::Where(Chances::new(&self.tracker, presses)),
            Command::Why(space) => Event::why(&self.tracker, space, None),
            Command::History => {
                Event::Observations { clues: observations.to_vec(), undos: context.undos }
            }
            Command::Rules => Event::rules(context.setup),
            _ => return not_here(),
        }))
    }

    fn read_change(&self, line: &str) -> Result<TrackChange> {
        if line == "new" {
            return Ok(TrackChange::New);
        }
        match Observation::parse_all(line, self.tracker.chain().board()).exactly_one() {
            Ok(Ok(observation)) => Ok(TrackChange::Observe([observation].into(), 0)),
            _ => refuse!(Syntax, "{} is not one observation", quoted(line)),
        }
    }

    fn longest_result(&self, _change: &TrackChange) -> usize {
        0
    }

    fn apply(&mut self, change: TrackChange) -> Result<Applied> {
        match change {
            TrackChange::New => self.next_thief(),
            TrackChange::Observe(line, at) => {
                if self.tracker.observe(line[at]).is_err() {
                    let why = self.diagnosis.explain(&self.tracker, line[at], &line[at + 1..]);
                    refuse!(Illegal, "{why}");
                }
            }
        }
        Ok(Applied::new(ChangeKind::Move(MadeBy::Person), String::new()))
    }
}
