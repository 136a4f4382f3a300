//! What the engine replies. Each event serializes as its object in `docs/scripting.md`.

use serde::Serialize;

use super::{
    CardView, DeductionStep, Hand, HeardClue, Neighbour, Notes, Partner, PartnersMarks, PastArrest,
    PastMove, Place, Player, Review, ThiefTurnDetails, TrickUse, View, WalkthroughStep, Why,
};
use crate::board::{Board, Kind, Space, Square};
use crate::chase::{self, Dollars};
use crate::save::{Mode, Setup, Summary};
use crate::table::Seat;
use crate::thief::{
    Arrest, Clue, Crook, Entry, HouseRules, MoveIndex, Outcome, Report, Ruse, Sound,
};
use crate::tracker::{Chance, Observation, Tracker};

/// Something that happened, or an answer. `by` says who did it, in a game with seats.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
#[rustfmt::skip]
pub enum Event {
    /// A tip. Only its owner gets the `space`. If `private` is set, hide it from others at the screen.
    #[non_exhaustive]
    Tip {
        #[cfg_attr(feature = "typescript", ts(skip))] #[serde(flatten)] by: Option<Player>,
        #[serde(default, skip_serializing_if = "Option::is_none")] space: Option<Space>,
        #[serde(skip)] private: bool,
    },
    /// An arrest. `after` counts the clues before it, and `clues` are those of an escape.
    /// Only the full game has a `reward`.
    #[non_exhaustive]
    Arrest {
        #[cfg_attr(feature = "typescript", ts(skip))] #[serde(flatten)] by: Option<Player>,
        space: Space, outcome: Outcome, clues: Vec<HeardClue>, crimes: u64, #[serde(skip)] wanted: Option<Crook>,
        #[serde(skip)] after: u64, #[serde(skip)] is_slip: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")] reward: Option<Dollars>,
    },
    /// An earlier clue, again.
    #[non_exhaustive]
    Replay { clue: HeardClue },
    /// This thief's clues and arrests, and how often undo was used in the game.
    #[non_exhaustive]
    History { clues: Vec<HeardClue>, arrests: Vec<PastArrest>, undos: u64 },
    /// A thief's true route. `numbers` has the number of the clue for each of the `spaces`.
    /// `close_calls` describes each escape, and each arrest that missed him by one move.
    #[non_exhaustive]
    Trail {
        spaces: Vec<Space>, #[serde(skip)] numbers: Vec<u64>, #[serde(skip)] close_calls: Vec<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] tricks: Vec<TrickUse>,
    },
    /// Where he may be.
    Where(Chances),
    /// Whether he can be on a space, and why. If that follows from a tip, only its `owner` gets it.
    #[non_exhaustive]
    Why { #[serde(flatten)] why: Why, #[serde(skip)] owner: Option<Seat> },
    /// The review of the last thief who was caught or given up on.
    Review(Box<Review>),
    /// A new case or game. `gave_up` says that a thief was at large.
    #[non_exhaustive]
    New { #[serde(skip)] gave_up: bool },
    /// A command was taken back. `what` names it, and in a game with seats `by` had given it.
    #[non_exhaustive]
    Undo { #[serde(skip)] what: String, #[serde(skip)] by: Option<Player> },
    /// The board's name, the house rules, and the name of whoever plays the `thief`.
    /// Only the game's owner gets the `seed`. The mode `track` has none.
    #[non_exhaustive]
    Rules {
        seed: Option<String>, board: String, #[serde(flatten)] rules: HouseRules,
        #[serde(default, skip_serializing_if = "Option::is_none")] thief: Option<String>,
    },
    /// The setup of a game with seats.
    #[serde(rename = "rules")]
    Settings(#[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))] Box<Setup>),
    /// The setup without its seed, for a client who does not own the game.
    #[serde(rename = "rules")]
    SettingsWithoutSeed(#[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>"))] Summary),
    /// The help that was asked for.
    #[non_exhaustive]
    Help { text: String },
    /// A space's neighbours, a doorway's two `sides`, and the stations that a station has `rides` to.
    /// `by_trick` lists the spaces that only the thief's trick reaches in one clue.
    /// If the question would show what a player suspects, only that `owner` gets the answer.
    /// `of_several` is set if the command asked about a list of spaces.
    #[non_exhaustive]
    Near {
        space: Space, spaces: Vec<Neighbour>, sides: Option<[Vec<Space>; 2]>, rides: Vec<Space>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] by_trick: Vec<Space>,
        #[serde(skip)] wanted: Option<Crook>,
        #[serde(skip)] owner: Option<Seat>, #[serde(skip)] of_several: bool,
    },
    /// The suspects in one person's notebook, and in those of any `partners`. Only that `owner`'s side gets them.
    #[non_exhaustive]
    Marks {
        spaces: Vec<Space>, #[serde(flatten)] notes: Notes, #[serde(skip)] owner: Option<Seat>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] partners: Vec<PartnersMarks>,
    },

    /// All that `track` was told about this thief.
    #[non_exhaustive]
    #[serde(rename = "history")]
    Observations { clues: Vec<Observation>, undos: u64 },
    /// A puzzle is set.
    #[non_exhaustive]
    Puzzle {
        clues: Vec<Clue>, seed: String,
        #[serde(default, skip_serializing_if = "Option::is_none")] wanted: Option<Crook>,
    },
    /// A puzzle's clues, again.
    #[non_exhaustive]
    #[serde(rename = "history")]
    PuzzleClues { clues: Vec<Clue>, #[serde(skip)] wanted: Option<Crook> },
    /// A guess at a puzzle. A right guess has the `steps` of the deduction. `clues` is always empty.
    #[non_exhaustive]
    #[serde(rename = "arrest")]
    Guess {
        space: Space, outcome: Outcome, clues: [HeardClue; 0],
        #[serde(default, skip_serializing_if = "Vec::is_empty")] steps: Vec<DeductionStep>,
    },
    /// A puzzle's answer, and the deduction.
    #[non_exhaustive]
    Solve { space: Space, steps: Vec<DeductionStep> },

    /// The `commands` that earn three stars from the start of a case, and the `steps` that explain them.
    #[non_exhaustive]
    #[serde(rename = "solve")]
    Solution { commands: Vec<String>, #[serde(skip)] steps: Vec<WalkthroughStep> },
    /// A worked example of a thief's trick, as `text` and as `steps` to draw.
    #[non_exhaustive]
    #[serde(rename = "help")]
    Example { text: String, #[serde(skip)] steps: Vec<WalkthroughStep> },

    /// The highest `roll` goes first.
    #[non_exhaustive]
    Start { #[serde(flatten)] by: Player, roll: u8 },
    /// A new thief is wanted. Every poster has a `face`, but only some thieves use their `trick`.
    #[non_exhaustive]
    Poster {
        name: &'static str, reward: Dollars, #[serde(skip)] face: Crook,
        #[serde(default, skip_serializing_if = "Option::is_none")] wanted: Option<Crook>,
        #[serde(default, skip_serializing_if = "Option::is_none")] trick: Option<&'static str>,
    },
    /// Two dice were rolled.
    #[non_exhaustive]
    Roll {
        #[cfg_attr(feature = "typescript", ts(skip))] #[serde(flatten)] by: Option<Player>,
        dice: [u8; 2],
    },
    /// A movement card or one of the thief's cards was played. Only a movement card has `steps`.
    #[non_exhaustive]
    Use { #[serde(flatten)] by: Player, card: CardView, #[serde(default, skip_serializing_if = "Option::is_none")] steps: Option<u16> },
    /// A detective walked along a `path`, which ends where they now stand.
    #[non_exhaustive]
    Go { #[serde(flatten)] by: Player, #[serde(flatten)] to: Place, steps: u16, path: Vec<Square> },
    /// A detective took the subway.
    #[non_exhaustive]
    Ride { #[serde(flatten)] by: Player, #[serde(flatten)] to: Place },
    /// A card was played, perhaps `to` a place or on a `target`, and money was `paid`.
    #[non_exhaustive]
    Card {
        #[serde(flatten)] by: Player,
        card: CardView, paid: Dollars,
        #[cfg_attr(feature = "typescript", ts(skip))] #[serde(flatten)] to: Option<Place>,
        #[serde(default, skip_serializing_if = "Option::is_none")] target: Option<Seat>,
    },
    /// A detective ended the turn.
    #[non_exhaustive]
    End { #[serde(flatten)] by: Player },
    /// A fine was `paid` for a wrong arrest. Under the modern rules, the rest is a `debt`.
    #[non_exhaustive]
    Fine { #[serde(flatten)] by: Player, paid: Dollars, #[serde(default, skip_serializing_if = "Dollars::is_nothing")] debt: Dollars },
    /// A turn was lost to a card.
    #[non_exhaustive]
    LostTurn { #[serde(flatten)] by: Player },

    /// A move of a parlor game: the `command` that makes it, and `text` to follow the player's name.
    #[non_exhaustive]
    Move { #[serde(flatten)] by: Player, #[serde(rename = "move")] command: String, text: String },
    /// A parlor game's moves so far.
    #[non_exhaustive]
    #[serde(rename = "history")]
    Moves { moves: Vec<PastMove>, undos: u64 },
    /// A hand, which only its owner gets. In a team it is open, and comes with the `partners`'.
    #[non_exhaustive]
    Hand { cards: Hand, #[serde(default, skip_serializing_if = "Vec::is_empty")] partners: Vec<Partner> },
    /// A good move, as a list of `commands`. In a game with cards, only the seat to act gets it.
    Hint(Hint),
    /// Who is to act, and the `legal` commands that the viewer may know of.
    #[non_exhaustive]
    Turn { #[serde(flatten)] by: Player, legal: Vec<String>, #[serde(flatten)] view: Box<View> },
    /// A thief is to choose. Only he gets his `space`, his `legal` commands and their `prospects`.
    #[non_exhaustive]
    ThiefTurn {
        #[serde(flatten)] by: Player, space: Option<Space>, legal: Vec<String>,
        #[cfg_attr(feature = "typescript", ts(skip))] #[serde(flatten)] prospects: Option<ThiefTurnDetails>,
    },
    /// The game has ended. Nobody wins a draw, or a game that a team lost.
    #[non_exhaustive]
    Over { seats: Vec<Seat>, winners: Vec<String>, #[serde(flatten)] view: Box<View> },

    /// A press of CLUE.
    #[serde(untagged)]
    Clue(HeardClue),
}

/// Where the thief may be.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Chances {
    /// Likeliest first, and then by number.
    pub spaces: Vec<Chance>,
    /// Whether the tracking began in mid-chase, or the thief chooses his moves.
    pub approximate: bool,
    /// How many presses ahead they look.
    #[serde(skip)]
    pub(crate) presses: usize,
    /// In `track`: the observation that led to these chances, and whether it was this thief's first.
    #[serde(skip)]
    pub(crate) after: Option<(Observation, bool)>,
    /// If the chances count a seat's tips: that seat, and the chances that everybody else gets.
    #[serde(skip)]
    pub(super) without_tips: Option<(Seat, Vec<Chance>)>,
}

impl Chances {
    pub(super) fn new(tracker: &Tracker, presses: usize) -> Self {
        let spaces = if presses == 0 { tracker.chances() } else { tracker.forecast(presses) };
        Self {
            spaces,
            approximate: tracker.joined_late(),
            presses,
            after: None,
            without_tips: None,
        }
    }
}

/// What a good player would do.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Hint {
    /// The commands to give. There are none for a tile puzzle that cannot be completed.
    pub commands: Vec<String>,
    /// The seat whose cards it may give away.
    #[serde(skip)]
    pub(crate) owner: Option<Seat>,
    /// In the full game, each command's move and the card that it plays.
    #[serde(skip)]
    pub(crate) moves: Vec<(chase::Move, Option<chase::Card>)>,
}

/// Each escape, and each arrest that missed him by one move.
fn close_calls(board: &Board, case: &[Entry]) -> Vec<String> {
    let mut last = None;
    let mut calls = Vec::new();
    for entry in case {
        last = entry.report().or(last);
        if let Entry::Arrest(named, outcome) = *entry
            && let Some(Report { number, space, .. }) = last
        {
            if outcome == Outcome::Escaped {
                calls.push(format!("an escape from {space} after clue {number}"));
            } else if outcome == Outcome::Wrong && board.at(space).neighbours().contains(&named) {
                calls.push(format!(
                    "an arrest at {named} after clue {number}, one move from {space}"
                ));
            }
        }
    }
    calls
}

impl Event {
    pub(super) fn arrest(board: &Board, arrest: &Arrest, paid: Option<(Player, Dollars)>) -> Self {
        let Arrest { space, outcome, crimes, wanted, after, is_slip, .. } = *arrest;
        let (by, reward) = paid.unzip();
        let clues = arrest.clues.iter().map(|&report| HeardClue::new(board, report)).collect();
        Self::Arrest { by, space, outcome, clues, crimes, wanted, after, is_slip, reward }
    }

    pub(super) fn ruse(by: Player, ruse: Ruse) -> Self {
        Self::Use { by, card: CardView::named(ruse), steps: None }
    }

    pub(super) fn history(board: &Board, entries: impl Iterator<Item = Entry>, undos: u64) -> Self {
        let mut clues = Vec::new();
        let mut arrests = Vec::new();
        for entry in entries {
            match entry {
                Entry::Clue(report) => clues.push(HeardClue::new(board, report)),
                Entry::Arrest(space, outcome) => {
                    arrests.push(PastArrest { after: clues.len(), space, outcome });
                }
            }
        }
        Self::History { clues, arrests, undos }
    }

    pub(super) fn trail(board: &Board, case: &[Entry]) -> Self {
        let reports = case.iter().filter_map(|entry| entry.report());
        let moves = reports.filter(|report| report.clue.sound() != Sound::Stay);
        let steps = |report: Report| {
            report.via.into_iter().chain([report.space]).map(move |space| (space, report.number))
        };
        let trick = |report: Report| {
            Some(TrickUse { n: report.number, space: report.space, text: report.trick()? })
        };
        let (spaces, numbers) = moves.clone().flat_map(steps).unzip();
        Self::Trail {
            spaces,
            numbers,
            close_calls: close_calls(board, case),
            tricks: moves.filter_map(trick).collect(),
        }
    }

    pub(super) fn near(
        board: &Board,
        space: Space,
        wanted: Option<Crook>,
        owner: Option<Seat>,
        of_several: bool,
    ) -> Self {
        let location = board.at(space);
        let near = location.neighbours();
        let is_station = |space: &Space| board.stations().contains(space);
        let is_usual = |to: &Space| near.contains(to) || is_station(&space) && is_station(to);
        let mut by_trick = Vec::new();
        if wanted.is_some() {
            by_trick.extend(MoveIndex::new(board, wanted).onward(space).filter(|to| !is_usual(to)));
        }
        let neighbour = |&space: &Space| Neighbour { space, kind: board.at(space).kind() };
        let spaces = near.iter().map(neighbour).collect();
        let rides = if location.kind() == Kind::Subway { board.stations().into() } else { vec![] };
        let sides = location.sides();
        Self::Near { space, spaces, sides, rides, by_trick, wanted, owner, of_several }
    }

    /// An answer to `why` that everybody may hear. See [`Why::new`] for `when`.
    pub(super) fn why(tracker: &Tracker, space: Space, when: Option<&str>) -> Self {
        Self::Why { why: Why::new(tracker, space, when), owner: None }
    }

    pub(super) fn marks(notes: Notes, owner: Option<Seat>) -> Self {
        Self::Marks { spaces: notes.spaces(), notes, owner, partners: Vec::new() }
    }

    pub(super) fn rules(setup: &Setup) -> Self {
        Self::Rules {
            seed: (setup.mode != Mode::Track).then(|| setup.seed.to_string()),
            board: setup.board.name().into(),
            rules: setup.rules,
            thief: setup.thief_seat().map(|seat| setup.seats().name(seat)),
        }
    }
}
