//! Who may know what. Every event, view and refusal leaves the engine by way of this file.

use super::{Event, Heard, View};
use crate::error::Error;
use crate::table::Seat;

/// Whose knowledge a reply or a view is limited to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    /// Everybody at the table, or a spectator.
    Table,
    /// One player. In the scanner, whoever holds it is the first seat.
    Seat(Seat),
    /// Somebody who sees the thief, every tip and every hand.
    All,
}

impl Viewer {
    /// Whether this viewer knows what `seat` does: its hand, its tips and all that follows from them.
    pub(super) fn sees(self, seat: Seat) -> bool {
        self == Self::All || self == Self::Seat(seat)
    }

    fn hide_thief(self, clue: &mut Heard) {
        if self != Self::All {
            (clue.space, clue.kind) = (None, None);
        }
    }

    /// What this viewer gets of an event. There is no catch-all, so a new event must be judged here.
    pub(super) fn censor(self, mut event: Event) -> Option<Event> {
        let known = event.owner().is_none_or(|owner| self.sees(owner));
        match &mut event {
            Event::Clue(clue) | Event::Replay { clue } => self.hide_thief(clue),
            Event::Arrest { clues, .. } | Event::History { clues, .. } => {
                clues.iter_mut().for_each(|clue| self.hide_thief(clue));
            }
            Event::Tip { by, space, private } => {
                (*space, *private) = (
                    space.filter(|_| known),
                    *private && known && (self != Self::All || by.is_none()),
                );
            }
            Event::Hand { .. } | Event::Hint(_) | Event::Marks { .. } => {
                return known.then_some(event);
            }
            // Their views are made for one viewer from the start.
            Event::Turn { .. } | Event::Over { .. } => {}
            Event::Trail { .. }
            | Event::Where(_)
            | Event::New { .. }
            | Event::Undo { .. }
            | Event::Rules { .. }
            | Event::Settings(_)
            | Event::Help { .. }
            | Event::Near { .. }
            | Event::Observations { .. }
            | Event::Puzzle { .. }
            | Event::PuzzleClues { .. }
            | Event::Guess { .. }
            | Event::Solve { .. }
            | Event::Start { .. }
            | Event::Poster { .. }
            | Event::Roll { .. }
            | Event::Go { .. }
            | Event::Ride { .. }
            | Event::Card { .. }
            | Event::End { .. }
            | Event::Fine { .. }
            | Event::LostTurn { .. }
            | Event::Move { .. }
            | Event::Moves { .. } => {}
        }
        Some(event)
    }

    /// A view is built with a hand only for a viewer who [`Self::sees`] it. This hides the thief.
    pub(super) fn censor_view(self, mut view: View) -> View {
        if let View::Case(case) = &mut view {
            case.last_move.iter_mut().for_each(|clue| self.hide_thief(clue));
        }
        view
    }

    /// Why `actor` was refused, as far as this viewer may know.
    pub(super) fn reason(self, error: &Error, actor: Option<Seat>) -> String {
        let secret = error.secret.clone().filter(|_| actor.is_some_and(|seat| self.sees(seat)));
        secret.unwrap_or_else(|| error.to_string())
    }
}

impl Event {
    /// The seat that it must be shown to in private, when other people share the screen.
    pub fn owner(&self) -> Option<Seat> {
        match self {
            Self::Tip { by, private: true, .. } => Some(by.as_ref().map_or(Seat(0), |by| by.seat)),
            Self::Hand { cards, .. } => (!cards.open).then_some(cards.seat),
            Self::Marks { owner, .. } => *owner,
            Self::Hint(hint) => hint.owner,
            _ => None,
        }
    }
}
