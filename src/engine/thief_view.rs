//! The turn of a thief who chooses, as he alone may see it.

use serde::Serialize;

use super::{CardView, Player};
use crate::board::Space;
use crate::thief::{CHOICE_LETTERS, Case, Clue, Crook, Owed, Ruse, Sound};
use crate::tracker::Tracker;

/// What a thief sees when he is to choose.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
    /// The one that he has played for it.
    #[serde(skip)]
    pub(crate) ruse: Option<Ruse>,
    /// How often he has moved since a detective last took a tip on him, if one has.
    #[serde(skip)]
    pub(crate) tipped: Option<usize>,
}

/// What a script is told of a [`ThiefView`].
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

/// One of his choices.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ThiefChoice {
    /// The letter that names it, while letters last.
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
}

/// A detective who can get to a space.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Threat {
    /// Who.
    #[serde(flatten)]
    pub player: Player,
    /// Their shortest card that does.
    pub card: CardView,
}

impl ThiefView {
    /// The commands that he can give.
    pub(crate) fn commands(&self) -> Vec<String> {
        let ruses = self.ruses.iter().map(|ruse| format!("use {ruse}"));
        self.choices.iter().map(|way| way.command.clone()).chain(ruses).collect()
    }

    /// The `tracker` has all that the detectives know. Their tips tell him nothing: he was there.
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
            let is_over = owed.ruse != Some(Ruse::Dash);
            let (steps, threats) =
                if is_over { pursuit(choice.state.space) } else { Default::default() };
            ThiefChoice {
                letter,
                command: name.to_string(),
                space: choice.state.space,
                via: choice.via,
                clue,
                is_trick: choice.is_trick,
                suspects: tracker.filter(|_| is_over).map(|tracker| tracker.spaces_after(clue)),
                steps,
                threats,
                robs: choice.sound == Sound::Crime,
            }
        });

        let mut suspects: Vec<_> =
            tracker.iter().flat_map(|it| it.chances()).map(|it| it.space).collect();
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
