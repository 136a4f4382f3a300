//! The turn of a thief who chooses, as he alone may see it.

use serde::Serialize;

use super::{CardView, Player};
use crate::board::Space;
use crate::thief::{CHOICE_LETTERS, Case, Clue, Crook, Owed, Ruse, Sound};
use crate::tracker::Tracker;

/// What a thief sees when he is to choose.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ThiefView {
    /// Where he is. `None` before his opening crime.
    pub space: Option<Space>,
    /// Whose trick he has, if any.
    pub wanted: Option<Crook>,
    /// What he can do.
    pub choices: Vec<ThiefChoice>,
    /// Where the detectives' clues and tips leave him possible. It is empty on a board too large to track.
    pub suspects: Vec<Space>,
    /// The crime spaces that he can still rob.
    pub stocked: Vec<Space>,
    /// How many moves of an escape he has yet to make, this one included.
    pub flight: usize,
    /// Within how many moves he must rob again.
    pub moves_left: u64,
    /// Under the modern rules, the cards that he can play for this move.
    #[serde(skip)]
    pub(crate) ruses: Vec<Ruse>,
    /// The card that he has already played for this move.
    #[serde(skip)]
    pub(crate) ruse: Option<Ruse>,
    /// How often he has moved since a detective last took a tip on him, if one has.
    #[serde(skip)]
    pub(crate) tipped: Option<usize>,
}

/// The part of a [`ThiefView`] that is in the event `thief_turn`.
#[derive(Clone, Debug, Serialize)]
pub struct ThiefTurnDetails {
    pub(super) choices: Vec<ThiefChoice>,
    pub(super) suspects: Vec<Space>,
    pub(super) stocked: Vec<Space>,
    pub(super) flight: usize,
    pub(super) moves_left: u64,
}

impl From<ThiefView> for ThiefTurnDetails {
    fn from(ThiefView { choices, suspects, stocked, flight, moves_left, .. }: ThiefView) -> Self {
        Self { choices, suspects, stocked, flight, moves_left }
    }
}

/// A move that the thief can choose.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ThiefChoice {
    /// The letter that chooses it. `None` if there are more choices than letters.
    pub letter: Option<char>,
    /// The exact command, for [`Command::Move`](super::Command::Move).
    pub command: String,
    /// Where it leaves him.
    pub space: Space,
    /// A space that he passes on the way.
    pub via: Option<Space>,
    /// What the table would hear.
    pub clue: Clue,
    /// Whether it uses his trick.
    pub is_trick: bool,
    /// How many spaces the table could then think possible.
    pub suspects: Option<usize>,
    /// How many steps the nearest detective would need to name that space.
    pub steps: Option<u16>,
    /// Under the modern rules, who could name that space in their next turn, the next to act first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub threats: Vec<Threat>,
    /// Whether he robs the space that he ends on.
    #[serde(skip)]
    pub(crate) robs: bool,
    /// The moves that he would then have to make, one after another, each with its clue.
    #[serde(skip)]
    pub(crate) forced: Vec<(Space, Clue)>,
}

/// A detective who can get to a space.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Threat {
    #[serde(flatten)]
    pub player: Player,
    /// Their shortest movement card that gets there.
    pub card: CardView,
}

impl ThiefView {
    /// The commands that he can give.
    pub(crate) fn commands(&self) -> Vec<String> {
        let ruses = self.ruses.iter().map(|ruse| format!("use {ruse}"));
        self.choices.iter().map(|choice| choice.command.clone()).chain(ruses).collect()
    }

    /// `tracker` has the detectives' clues and tips. A tip is no secret from the thief, who was there.
    /// `pursuit` returns the nearest detective's steps to a space, and who could get there.
    pub(super) fn new(
        case: &Case,
        tracker: Option<&Tracker>,
        owed: Owed,
        tipped: Option<usize>,
        pursuit: impl Fn(Space) -> (Option<u16>, Vec<Threat>),
    ) -> Self {
        let options = case.options_with(owed.ruse);
        let letters = CHOICE_LETTERS.chars().map(Some).chain(std::iter::repeat(None));
        let choices = options.allowed().zip(letters).map(|((name, choice), letter)| {
            let clue = options.heard(choice).unwrap_or(choice.clue);
            // Nobody acts between the two moves of a dash.
            let (steps, threats, suspects) = if owed.ruse == Some(Ruse::Dash) {
                (None, Vec::new(), None)
            } else {
                let (steps, threats) = pursuit(choice.state.space);
                (steps, threats, tracker.map(|tracker| tracker.spaces_after(clue)))
            };
            ThiefChoice {
                letter,
                command: name.to_string(),
                space: choice.state.space,
                via: choice.via,
                clue,
                is_trick: choice.is_trick,
                suspects,
                steps,
                threats,
                robs: choice.sound == Sound::Crime,
                forced: case.forced_after(options.crook, choice.state),
            }
        });

        let chances = tracker.map(Tracker::chances).unwrap_or_default();
        let mut suspects = Vec::from_iter(chances.iter().map(|chance| chance.space));
        suspects.sort();
        Self {
            space: case.space(),
            wanted: options.crook,
            choices: choices.collect(),
            suspects,
            stocked: options.stocked(),
            flight: owed.flight,
            ruses: case.playable(owed),
            ruse: owed.ruse,
            tipped,
            moves_left: case.moves_left(),
        }
    }
}
