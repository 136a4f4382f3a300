//! How a game stands, as one viewer may know it. Fields that only a screen needs do not serialize.

use itertools::Itertools;
use serde::Serialize;

use super::{
    CardView, DeductionStep, Hand, HeardClue, LessonView, MarkedClue, Notes, Place, Score, SoloView,
};
use crate::board::{Space, Square};
use crate::chase::{Dollars, Lead, Movement, Movements};
use crate::picture::Picture;
use crate::table::{Seat, Status};
use crate::thief::{Clue, Crook};
use crate::tracker::Chance;

/// How a game stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
#[non_exhaustive]
pub enum View {
    /// The scanner, or the mode `track`.
    Case(CaseView),
    /// A puzzle.
    Puzzle(PuzzleView),
    /// The full game.
    Chase(Box<ChaseView>),
    /// A parlor game. Its `lines` are a picture of the position.
    Parlor(ParlorView),
}

impl View {
    /// Whether there is a thief to catch, or a game to finish.
    pub fn is_under_way(&self) -> bool {
        match self {
            Self::Case(case) => case.at_large,
            _ => matches!(self.status(), Some(Status::Turn(_))),
        }
    }

    /// Whose trick the latest thief has, if any.
    pub fn wanted(&self) -> Option<Crook> {
        match self {
            Self::Case(view) => view.wanted,
            Self::Puzzle(view) => view.wanted,
            Self::Chase(view) => view.wanted,
            Self::Parlor(_) => None,
        }
    }

    pub(crate) fn status(&self) -> Option<&Status> {
        match self {
            Self::Case(_) | Self::Puzzle(_) => None,
            Self::Chase(view) => Some(&view.status),
            Self::Parlor(view) => Some(&view.status),
        }
    }
}

/// The hunt for one thief, without detectives.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CaseView {
    /// Whether there is a thief to hunt.
    pub at_large: bool,
    /// His last move, if this scanner made it.
    pub last_move: Option<HeardClue>,
    /// His last clue, even if it was a stay.
    pub last_clue: Option<Clue>,
    /// Whose trick he has, if any.
    pub wanted: Option<Crook>,
    /// Against a thief who chooses, how the game stands.
    pub score: Option<Score>,
    /// Whether a thief has been caught or given up on, so that there is a trail to show.
    pub has_trail: bool,
    /// Those of the gang who have been caught.
    #[serde(skip)]
    pub(crate) jailed: Vec<Crook>,
    /// His last ten moves, the latest first, as `replay` counts them.
    pub recent: Vec<Clue>,
    /// The table's marks.
    pub notes: Notes,
    /// Where he may be. In the scanner, this is empty without assistance.
    pub chances: Vec<Chance>,
}

/// A puzzle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PuzzleView {
    /// Its clues.
    pub clues: Vec<Clue>,
    /// The spaces that have been marked.
    pub marks: Vec<Space>,
    /// Those marks, with the clues that they belong to.
    pub notes: Notes,
    /// Whose trick its thief has, if any.
    pub wanted: Option<Crook>,
    /// The wrong guesses, the latest last.
    #[serde(skip)]
    pub(crate) misses: Vec<Space>,
    /// Whether a guess has solved it.
    #[serde(skip)]
    pub(crate) is_caught: bool,
    /// The deduction, once it is solved or given up on.
    #[serde(skip)]
    pub(crate) solution: Vec<DeductionStep>,
}

/// Where the suggested suspects come from, apart from the player's own marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuggestionBasis {
    /// There are no such suspects, so the way to the last clue's area is suggested.
    LastClue,
    /// They are the likeliest spaces.
    Chances,
    /// A tip, since which he has not moved.
    Tip,
}

/// A thief in jail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CaptureView {
    /// Who caught him.
    pub seat: Seat,
    /// The name on his poster.
    pub thief: &'static str,
    /// Whose trick he had, if any.
    pub wanted: Option<Crook>,
    /// The portrait on his poster.
    pub(crate) face: Crook,
    pub reward: Dollars,
}

/// The full game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ChaseView {
    /// The squares that the detective to act may still walk.
    pub steps: u16,
    /// A detective's own hand. Anybody else gets that of the one to act, if it is no secret from them.
    pub hand: Option<Hand>,
    /// Where a person might go.
    pub suggestions: Vec<SuggestionView>,
    /// The places that get a button on the page: the suggestions, and any suspect that can be
    /// arrested although no walk gets nearer to it.
    #[serde(skip)]
    pub(crate) shortcuts: Vec<SuggestionView>,
    /// In the order of their seats.
    pub detectives: Vec<DetectiveView>,
    /// The name on the poster.
    pub thief: &'static str,
    /// The portrait on the poster.
    #[serde(skip)]
    pub face: Crook,
    /// Whose trick the thief has, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wanted: Option<Crook>,
    /// What his capture pays now.
    pub reward: Dollars,
    /// How many thieves are in jail.
    pub caught: u64,
    /// The crimes of all thieves so far.
    pub crimes: u64,
    /// In a team's game, how many crimes are allowed. The team loses at one more.
    pub crime_limit: Option<u64>,
    /// In a lesson or a case, how it stands.
    #[cfg_attr(feature = "typescript", ts(skip))]
    #[serde(flatten)]
    pub(crate) solo: Option<SoloView>,
    /// The cards that a thief who chooses still holds, under the modern rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thief_cards: Option<Vec<CardView>>,
    /// Before a movement card is played: the squares in reach of each card, the shortest card first.
    #[serde(skip)]
    pub(crate) card_reach: Vec<(Movement, Vec<Square>)>,
    /// Whether the detective to act has yet to play a movement card.
    #[serde(skip)]
    pub(crate) awaits_movement: bool,
    #[serde(skip)]
    pub(crate) movement: Option<Movement>,
    /// The shortest card for each suggestion and each of the `arrests`, if one gets there.
    #[serde(skip)]
    pub(crate) cards_to: Vec<(Square, Movement)>,
    /// Where the thief is, for his own eyes or for a viewer who sees all.
    #[serde(skip)]
    pub thief_space: Option<Space>,
    /// If the thief chooses his moves, within how many of them he must rob again.
    #[serde(skip)]
    pub moves_left: Option<u64>,
    /// After a game against a thief who chooses: each thief's route, and his close calls in words.
    #[serde(skip)]
    pub(crate) story: Vec<(Vec<Space>, Vec<String>)>,
    /// With assistance, where he may be.
    #[serde(skip)]
    pub chances: Vec<Chance>,
    /// Whether `chances` leaves out a tip of the team's, since the thief may be looking.
    #[serde(skip)]
    pub(crate) omits_tips: bool,
    /// The squares that can be walked to now.
    #[serde(skip)]
    pub reach: Vec<Square>,
    /// The viewer's own marks.
    #[serde(skip)]
    pub notes: Notes,
    /// Where the suggestions come from.
    #[serde(skip)]
    pub basis: SuggestionBasis,
    /// Every capture so far.
    #[serde(skip)]
    pub captures: Vec<CaptureView>,
    /// Who acts, or acted last.
    #[serde(skip)]
    pub active: Seat,
    /// That detective's roll.
    #[serde(skip)]
    pub dice: [u8; 2],
    #[serde(skip)]
    pub(crate) status: Status,
    /// The latest moves, the oldest first.
    #[serde(skip)]
    pub clues: Vec<Clue>,
    /// The moves that a notebook can still be opened at, the oldest first.
    #[serde(skip)]
    pub(crate) numbered_clues: Vec<MarkedClue>,
    /// His last clue, even if it was a stay.
    #[serde(skip)]
    pub last_clue: Option<Clue>,
    /// The number of his last move's clue.
    #[serde(skip)]
    pub(crate) latest: u64,
    /// The spaces that fit his last move.
    #[serde(skip)]
    pub(crate) fitting: Vec<Space>,
    /// The suspected spaces that can be named in this turn.
    #[serde(skip)]
    pub arrests: Vec<Space>,
    /// Whether any space that fits the last clue can be named in this turn.
    #[serde(skip)]
    pub is_close: bool,
    /// The stations that can be ridden to from here, as `ride` names them.
    #[serde(skip)]
    pub rides: Vec<String>,
    #[serde(skip)]
    pub(crate) has_moved: bool,
}

impl ChaseView {
    /// The suggestions that a screen offers.
    pub(crate) fn useful_suggestions(&self) -> impl Iterator<Item = &SuggestionView> {
        self.suggestions.iter().filter(|suggestion| !suggestion.is_detour)
    }

    /// What a screen calls the wanted thief. In JSON a classic thief has the name of one of the
    /// gang, which on a screen would suggest a trick that he does not have.
    pub(crate) fn thief_on_screen(&self) -> String {
        if self.wanted.is_some() || self.solo.is_some() {
            return self.thief.into();
        }
        let is_last_caught = matches!(self.status, Status::Over(_)) && self.thief_is_caught();
        format!("Thief {}", self.captures.len() + usize::from(!is_last_caught))
    }

    /// Whether the game, which is over, ended with a capture.
    fn thief_is_caught(&self) -> bool {
        self.captures.last().is_some_and(|capture| capture.thief == self.thief)
    }

    pub(crate) fn lesson(&self) -> Option<&LessonView> {
        self.solo.as_ref()?.lesson.as_ref()
    }

    /// Each square in reach of a movement card, with the shortest card that gets there.
    pub(crate) fn shortest_cards(&self) -> impl Iterator<Item = (Square, Movement)> {
        let cards = self.card_reach.iter();
        let pairs = cards.flat_map(|(card, reach)| reach.iter().map(|&square| (square, *card)));
        pairs.unique_by(|&(square, _)| square)
    }
}

/// A place that `go` can name by its letter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SuggestionView {
    pub letter: char,
    #[serde(flatten)]
    pub place: Place,
    pub steps: u16,
    /// Why it is suggested.
    pub lead: Lead,
    /// Whether this is a station whose subway would not shorten the way to any other suggestion.
    /// Its letter still works, but no screen offers it.
    #[serde(skip)]
    pub(crate) is_detour: bool,
}

/// What everybody can see of a detective.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DetectiveView {
    /// Their name.
    pub player: String,
    #[serde(skip)]
    pub(crate) is_bot: bool,
    /// Their money.
    pub money: Dollars,
    /// Where they stand.
    #[serde(flatten)]
    pub place: Place,
    /// Whether a wrong arrest has yet to cost them a turn and the fine.
    pub fined: bool,
    /// How many turns cards have cost them.
    pub lost_turns: u32,
    /// The movement cards that they hold, under the modern rules.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<CardView>,
    #[serde(skip)]
    pub(crate) movements: Movements,
    /// The fines that will come off their next reward.
    #[serde(default, skip_serializing_if = "Dollars::is_nothing")]
    pub debt: Dollars,
    /// What they have paid for wrong arrests.
    #[serde(skip)]
    pub fines: Dollars,
}

impl DetectiveView {
    /// What a screen calls them: a person's name, or such as "Medium bot".
    pub fn name_on_screen(&self) -> String {
        crate::table::name_on_screen(&self.player, self.is_bot)
    }

    /// Their money, or their debt with a minus.
    pub(crate) fn balance(&self) -> String {
        if self.debt.is_nothing() { self.money.to_string() } else { format!("-{}", self.debt) }
    }
}

/// A parlor game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ParlorView {
    pub lines: Picture,
    /// The hand of the seat to act, if the game has cards and the viewer may see them.
    pub hand: Option<Hand>,
    /// Each seat's score, if the game keeps any.
    pub scores: Option<Vec<u32>>,
    #[serde(skip)]
    pub(crate) status: Status,
    #[serde(skip)]
    pub(crate) has_hands: bool,
    #[serde(skip)]
    pub(crate) guide: &'static str,
}
