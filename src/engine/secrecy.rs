//! Who may know what. Every event, view and refusal leaves the engine by way of this file.

use super::{Aim, Belongings, Command, Event, Heard, Request, View};
use crate::error::Error;
use crate::save::{Mode, Setup};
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

/// Whether people at one screen have things to hide from each other: tips, cards or marks.
pub(super) fn keeps_secrets(setup: &Setup) -> bool {
    match setup.mode {
        Mode::Play(_) | Mode::Cartagena(_) => setup.seats().people() > 1,
        _ => setup.mode == Mode::Scanner,
    }
}

/// Whether the words of a request tell the other people what somebody suspects.
pub(super) fn is_private(setup: &Setup, request: &Request) -> bool {
    match request {
        Request::Run(command) if command.is_note() => {
            keeps_secrets(setup) && (setup.mode.has_seats() || setup.is_thief_a_person())
        }
        Request::Run(Command::NearAll(spaces)) if spaces.is_empty() => {
            is_private(setup, &Request::Run(Command::Mark(Vec::new())))
        }
        Request::Run(Command::Near(_) | Command::NearAll(_)) => {
            keeps_secrets(setup) && (setup.mode == Mode::Play(None) || setup.is_thief_a_person())
        }
        Request::Run(Command::Move(_)) => keeps_secrets(setup) && setup.is_thief_a_person(),
        _ => false,
    }
}

impl Viewer {
    /// Whose knowledge may stay on a screen that everybody looks at, while `actor` is to act.
    pub(super) fn of_screen(setup: &Setup, actor: Self) -> Self {
        match setup.seats().lone_person().filter(|_| setup.mode.has_seats()) {
            _ if keeps_secrets(setup) => Self::Table,
            person => person.map_or(actor, Self::Seat),
        }
    }

    pub(super) fn may_hold(self, belongings: &Belongings) -> bool {
        belongings.hand.open || self.sees(belongings.hand.seat)
    }

    /// Whether what the person to act can do about `aim` may be shown, given what they hold.
    pub(super) fn may_aim(self, aim: Aim<'_>, held: &Belongings) -> bool {
        matches!(aim, Aim::Place(_) | Aim::End) || self.may_hold(held)
    }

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
            Event::Hand { .. } | Event::Hint(_) | Event::Marks { .. } | Event::Why { .. } => {
                return known.then_some(event);
            }
            Event::Where(chances) => {
                let public = chances.without_tips.take().filter(|&(seat, _)| !self.sees(seat));
                public.into_iter().for_each(|(_, spaces)| chances.spaces = spaces);
            }
            // Their views are made for one viewer from the start.
            Event::Turn { .. } | Event::ThiefTurn { .. } | Event::Over { .. } => {}
            Event::Trail { .. }
            | Event::Review(_)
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
            Self::Marks { owner, .. } | Self::Near { owner, .. } | Self::Why { owner, .. } => {
                *owner
            }
            Self::Hint(hint) => hint.owner,
            _ => None,
        }
    }
}
