//! Who may know what. A mode asks [`Access`] before it puts anybody's secret into a view or an
//! answer, and every event and refusal passes through it on the way out.

use super::{Event, HeardClue, Inventory, MomentKind, Review, View};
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

impl Viewer {
    pub(crate) fn seat(self) -> Option<Seat> {
        if let Self::Seat(seat) = self { Some(seat) } else { None }
    }
}

/// Who plays with whom.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sides {
    /// How many seats there are, not counting a thief's. It is 1 in a mode without seats.
    players: usize,
    thief: Option<Seat>,
    is_team: bool,
    has_seats: bool,
    /// Whether at most one person plays.
    is_solo: bool,
    /// Whether people play against each other, and so must not learn what the other suspects.
    pub has_opponents: bool,
}

impl Sides {
    pub fn of(setup: &Setup) -> Self {
        let seats = setup.seats();
        let has_seats = setup.mode.has_seats();
        let is_team = matches!(setup.mode, Mode::Play(Some(_)));
        let has_rivals = has_seats && !is_team;
        Self {
            players: if has_seats { seats.count_without_thief() } else { 1 },
            thief: setup.thief_seat(),
            is_team,
            has_seats,
            is_solo: seats.people() <= 1,
            has_opponents: seats.people() > 1 && (has_rivals || setup.is_thief_a_person()),
        }
    }

    /// Whether a seat has cards, tips and marks, as every seat but the thief's has.
    pub fn is_player(self, seat: Seat) -> bool {
        seat.0 < self.players
    }

    /// The owner of a seat's marks, or `None` if they are public. The scanner's marks are public
    /// unless a person plays the thief.
    pub fn owner_of_marks(self, seat: Seat) -> Option<Seat> {
        (self.has_seats || self.has_opponents).then_some(seat)
    }

    /// The owner of an answer, such as that to `near 148`, which shows what the asker suspects.
    pub fn owner_of_question(self, seat: Seat) -> Option<Seat> {
        self.has_opponents.then_some(seat)
    }

    /// Whether tips and marks may decide if `go` ends a turn. Other people would see that it did.
    pub fn lets_secrets_end_turns(self) -> bool {
        self.is_solo
    }
}

/// What one viewer may know of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Access {
    pub sides: Sides,
    pub viewer: Viewer,
    pub owns_game: bool,
}

impl Access {
    /// Whether the viewer may know a seat's hand, tips and marks, and all that follows from them.
    pub fn sees(self, seat: Seat) -> bool {
        let sides = self.sides;
        match self.viewer {
            Viewer::Table => false,
            Viewer::Seat(own) => {
                own == seat || sides.is_team && sides.is_player(own) && sides.is_player(seat)
            }
            Viewer::All => true,
        }
    }

    pub fn sees_thief(self) -> bool {
        self.viewer == Viewer::All || self.sides.thief.is_some_and(|thief| self.sees(thief))
    }

    /// The player whose hand, tips and marks go into this viewer's view, while `active` has the turn.
    pub fn subject(self, active: Seat) -> Option<Seat> {
        let seat = if self.viewer == Viewer::All { Some(active) } else { self.viewer.seat() };
        seat.filter(|&seat| self.sides.is_player(seat))
    }

    /// Whether a review may tell of a seat's cards and marks, which are secret while others play on.
    pub fn hears_review_of(self, seat: Seat, is_over: bool) -> bool {
        // Everybody at the owner's screen reads the same review.
        is_over || if self.owns_game { self.sides.is_solo } else { self.sees(seat) }
    }

    pub fn sees_inventory(self, inventory: &Inventory) -> bool {
        inventory.hand.open || self.sees(inventory.hand.seat)
    }

    fn hide_thief(self, clue: &mut HeardClue) {
        if self.viewer != Viewer::All {
            clue.space = None;
            clue.kind = None;
        }
    }

    /// The event without the secrets of others. There is no catch-all, so a new event must be judged here.
    #[inline]
    pub fn censor(self, mut event: Event) -> Option<Event> {
        let known = event.owner().is_none_or(|owner| self.sees(owner));
        match &mut event {
            Event::Clue(clue) | Event::Replay { clue } => self.hide_thief(clue),
            Event::Arrest { clues, .. } | Event::History { clues, .. } => {
                clues.iter_mut().for_each(|clue| self.hide_thief(clue));
            }
            Event::Tip { by, space, private } => {
                if !known {
                    *space = None;
                }
                *private &= known && (self.viewer != Viewer::All || by.is_none());
            }
            Event::Hand { .. }
            | Event::Hint(_)
            | Event::Marks { .. }
            | Event::Why { .. }
            | Event::Near { .. } => return known.then_some(event),
            Event::Where(chances) => {
                if !known && let Some((_, public)) = chances.without_tips.take() {
                    chances.spaces = public;
                }
            }
            Event::Review(review) => self.censor_review(review),
            Event::Rules { seed, .. } if !self.owns_game => *seed = None,
            Event::Puzzle { seed, .. } if !self.owns_game => seed.clear(),
            Event::Settings(setup) if !self.owns_game => {
                return Some(Event::SettingsWithoutSeed(setup.without_seed()));
            }
            // Their views are made for one viewer from the start.
            Event::Turn { .. } | Event::ThiefTurn { .. } | Event::Over { .. } => {}
            Event::Trail { .. }
            | Event::New { .. }
            | Event::Undo { .. }
            | Event::Rules { .. }
            | Event::Settings(_)
            | Event::SettingsWithoutSeed(_)
            | Event::Help { .. }
            | Event::Observations { .. }
            | Event::Puzzle { .. }
            | Event::PuzzleClues { .. }
            | Event::Guess { .. }
            | Event::Solve { .. }
            | Event::Solution { .. }
            | Event::Example { .. }
            | Event::Start { .. }
            | Event::Poster { .. }
            | Event::Roll { .. }
            | Event::Use { .. }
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

    pub fn censor_review(self, review: &mut Review) {
        for earlier in review.earlier_cases.iter_mut().flatten() {
            self.censor_review(earlier);
        }
        if review.secrets_of.is_some_and(|seat| !self.sees(seat)) {
            review.clues.iter_mut().for_each(|clue| clue.marks.clear());
            review
                .moments
                .retain(|moment| !matches!(moment.kind, MomentKind::LostMarks | MomentKind::Card));
        }
    }

    /// Removes the thief's space from the last clue. The rest of a view is built for one viewer.
    pub fn censor_view(self, mut view: View) -> View {
        if let View::Case(case) = &mut view
            && let Some(clue) = &mut case.last_move
        {
            self.hide_thief(clue);
        }
        view
    }

    /// Why a request was refused, as far as the viewer may know.
    pub fn reason(self, error: &Error) -> String {
        let is_theirs = error.sender.is_some_and(|seat| self.sees(Seat(seat)));
        match &error.secret {
            Some(secret) if is_theirs => secret.clone(),
            _ => error.to_string(),
        }
    }
}

impl Event {
    /// The one seat that may see this event, if it is a secret. Check this before showing it on a shared screen.
    pub fn owner(&self) -> Option<Seat> {
        match self {
            Self::Tip { by, private: true, .. } => Some(by.as_ref().map_or(Seat(0), |by| by.seat)),
            Self::Hand { cards, .. } => (!cards.open).then_some(cards.seat),
            Self::Marks { owner, .. } | Self::Near { owner, .. } | Self::Why { owner, .. } => {
                *owner
            }
            Self::Where(chances) => chances.without_tips.as_ref().map(|&(seat, _)| seat),
            Self::Hint(hint) => hint.owner,
            _ => None,
        }
    }
}
