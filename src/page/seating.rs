//! Who sits at a hosted table, as every device is told it.

use itertools::Itertools;
use serde::Serialize;

use crate::engine::Seat;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Seating {
    /// `play` or `scanner`.
    pub mode: String,
    /// Which game of the table this is, from 1.
    pub game: u64,
    pub is_over: bool,
    /// `1979` or `modern`.
    #[serde(default)]
    pub rules: String,
    pub assist: bool,
    /// Whether whoever opened the table chose the seed, and so could know every secret.
    pub is_seed_chosen: bool,
    /// Whether a television sounds the clues, so that the phones need not.
    pub has_speaker: bool,
    pub seats: Vec<Sitter>,
    /// The seat of the device that is told this.
    pub you: Option<Seat>,
    pub to_act: Option<Seat>,
    pub offer: Option<UndoOffer>,
    /// Says that a move has overtaken the last request to undo.
    pub lapsed_offer: Option<String>,
    /// Once a game is over in which a person was the thief: who will be next.
    pub next_thief: Option<String>,
    /// The code of a table that the owner has opened in place of this one.
    pub next_table: Option<String>,
    /// The new devices that are asking for a seat.
    pub requests: Vec<SeatRequest>,
    /// The latest changes of hands in this game, oldest first.
    pub seat_changes: Vec<SeatChange>,
}

impl Seating {
    /// Such as `Ann 2, Bob 0`.
    pub fn wins(&self) -> String {
        self.seats
            .iter()
            .map(|sitter| format!("{} {}", sitter.name_on_screen(), sitter.wins))
            .join(", ")
    }

    /// What every player should know of how the table was set up.
    pub fn terms(&self) -> String {
        let mut text = format!("Chances and hints are {}.", if self.assist { "on" } else { "off" });
        if self.is_seed_chosen {
            text +=
                " Whoever opened the table chose this game's seed, and so could know every secret.";
        }
        text
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sitter {
    pub player: String,
    pub is_bot: bool,
    pub is_thief: bool,
    /// Whether this is a person's seat that nobody has taken.
    pub is_free: bool,
    /// Whether the seat has been played and its game is under way, so that a new device must be let in.
    pub is_guarded: bool,
    pub is_away: bool,
    /// Whether a bot plays the seat until its owner returns.
    pub has_stand_in: bool,
    pub wins: u64,
}

impl Sitter {
    /// What a screen calls them: a person's name, or such as "Medium bot".
    pub fn name_on_screen(&self) -> String {
        crate::table::name_on_screen(&self.player, self.is_bot)
    }

    pub fn state(&self) -> &'static str {
        match self {
            Self { is_bot: true, .. } => "a bot",
            Self { has_stand_in: true, .. } => "a bot stands in",
            Self { is_free: true, .. } => "has not joined yet",
            Self { is_away: true, .. } => "away",
            _ => "here",
        }
    }
}

/// A person's wish to undo. It lasts until it is granted, or somebody moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct UndoOffer {
    pub seat: Seat,
    pub player: String,
    /// What the undo would take back, as commands.
    pub what: String,
    /// The same as a sentence, with whose move it is. A request that release 1.3 stored has none.
    pub move_in_words: Option<String>,
    /// Says which secrets have come out since that move, if any have.
    pub warning: Option<String>,
    /// Those who have yet to agree.
    pub waiting: Vec<Seat>,
    pub refused_by: Option<Seat>,
}

impl UndoOffer {
    /// The request in full. `who_asks` is such as "Ann asks" or "You ask".
    pub fn in_words(&self, who_asks: &str) -> String {
        let what = self.move_in_words.as_ref().unwrap_or(&self.what);
        let warning = self.warning.iter().map(|warning| format!(" {warning}")).join("");
        format!("{who_asks} to undo this move, and all that followed: {what}.{warning}")
    }
}

/// A new device's request for a seat, as the people at the table are told it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SeatRequest {
    /// The new device shows the same number.
    pub number: u16,
    pub seat: Seat,
    pub text: String,
    /// Whether the viewer has a seat, and has not yet agreed.
    pub can_answer: bool,
}

/// The same request, as the device that makes it is told.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RequestStatus {
    pub number: u16,
    pub state: RequestState,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RequestState {
    Waiting,
    Admitted,
    Refused,
}

/// A line of the table's log: a seat that had been played has changed hands.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SeatChange {
    /// The number of this change among the table's, from 1.
    pub n: u64,
    pub seat: Seat,
    pub how: Handover,
    pub text: String,
}

/// How a seat changed hands. A table's file holds these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Handover {
    GivenUp,
    FreedByOwner,
    TakenByOwner,
    TakenBetweenGames,
    LetInByOwner,
    LetInByPlayers,
    /// The device that had the seat let the new one in.
    Moved,
}

#[cfg(feature = "cli")]
impl Handover {
    pub fn describe(self, player: &str) -> String {
        let seat = format!("the seat of {player}");
        match self {
            Self::GivenUp => format!("The device that had {seat} gave it up."),
            Self::FreedByOwner => format!("Whoever opened the table freed {seat}."),
            Self::TakenByOwner => format!("Whoever opened the table took over {seat}."),
            Self::TakenBetweenGames => format!("A new device took {seat} between games."),
            Self::LetInByOwner => format!("Whoever opened the table let a new device into {seat}."),
            Self::LetInByPlayers => format!("The other players let a new device into {seat}."),
            Self::Moved => format!("The device that had {seat} passed it to a new one."),
        }
    }
}
