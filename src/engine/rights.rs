//! Who may give which command, and when.

use super::secrecy::Sides;
use super::{Client, Command};
use crate::error::{Error, Result};
use crate::save::Mode;
use crate::table::{Players, Seat};

/// Who may give a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Right {
    /// Anybody, a watcher too.
    Ask,
    /// A person at the table, or whoever owns the game.
    Steer,
    /// A person with cards or a notebook, at any time.
    Own,
    /// The person whose turn it is, unless that is the thief.
    Act,
    /// The thief, when he is to choose.
    Choose,
}

impl Right {
    /// There is no catch-all, so a new command must be judged here.
    pub fn to(command: &Command, mode: &Mode) -> Self {
        use Command::*;
        match command {
            Replay(_) | History | Where(_) | Why(_) | WhyIn(..) | Rules | Help(_) | Near(_)
            | NearAll(_) | Continue | Example => Self::Ask,
            // The solution of a case can still be asked for once that has ended.
            Solve if mode.has_seats() => Self::Steer,
            // In the scanner these two are moves, because undo cannot go back past them.
            Trail | Review if mode.has_seats() => Self::Ask,
            Undo => Self::Steer,
            New if mode.has_seats() => Self::Steer,
            Mark(_) | MarkAt(..) | Unmark(_) | Step(_) | StepBack => Self::Own,
            Hand if mode.has_thief() => Self::Own,
            Choose(_) | Ruse(_) => Self::Choose,
            Clue(_) | Tip | Arrest(_) | Roll | Trail | Review | New | Observe(..) | Solve
            | Go(_) | Walk(_) | Ride(_) | Card(..) | End | Hand | Hint | Move(_) | Plan(_)
            | Use(_) => Self::Act,
        }
    }
}

impl Command {
    /// Whether the command changes the game for everybody. A question or a mark does not.
    pub(crate) fn is_move(&self, mode: &Mode, is_over: bool) -> bool {
        // These keep undo from bringing a thief back, which matters only while the game goes on.
        if is_over && matches!(self, Self::Review | Self::Trail) {
            return false;
        }
        !self.is_question(mode) && !self.is_note() && !matches!(self, Self::Hand | Self::Hint)
    }

    /// Whether anybody may give it, and it changes nothing.
    pub(crate) fn is_question(&self, mode: &Mode) -> bool {
        Right::to(self, mode) == Right::Ask
    }
}

/// Who sits at the table, and whose turn it is.
pub(super) struct Rights<'a> {
    pub seats: &'a Players,
    pub sides: Sides,
    pub has_seats: bool,
    /// `None` once the game is over.
    pub to_act: Option<Seat>,
}

impl Rights<'_> {
    /// Refuses a client who lacks the right.
    pub fn allow(&self, client: Client, right: Right) -> Result<()> {
        let is_thief = |seat: &Seat| self.seats.thief() == Some(*seat);
        let is_seated = |seat: &Seat| self.sides.is_player(*seat) || is_thief(seat);
        let person = client.viewer.seat().filter(|seat| is_seated(seat) && !self.is_bot(*seat));
        let actor = person.filter(|&seat| self.to_act == Some(seat));
        let is_allowed = match right {
            Right::Ask => true,
            Right::Steer => person.is_some() || client.owns_game,
            Right::Own => person.is_some_and(|seat| !is_thief(&seat)),
            Right::Act => actor.is_some_and(|seat| !is_thief(&seat)),
            Right::Choose => actor.is_some_and(|seat| is_thief(&seat)),
        };
        if is_allowed {
            return Ok(());
        }
        let is_thiefs_turn = self.to_act.as_ref().is_some_and(is_thief);
        let reason: String = match (right, self.to_act) {
            _ if person.is_none() && !client.owns_game => "only a player can do that".into(),
            (Right::Own, _) if person.is_some() => "that is for the detectives only".into(),
            (_, None) => "the game is over".into(),
            (_, Some(seat)) if self.has_seats && self.is_bot(seat) => {
                let advice = if client.owns_game { ": continue lets it go on" } else { "" };
                format!("it is a bot's turn{advice}")
            }
            (Right::Choose, _) if is_thiefs_turn => "only the thief can choose that move".into(),
            (Right::Choose, _) if self.has_seats => "it is not the thief's turn to choose".into(),
            (Right::Choose, _) => {
                "no person is to choose the thief's move now: clue starts a turn".into()
            }
            _ if is_thiefs_turn => "the thief must move first".into(),
            _ if !self.has_seats => "only the detectives can do that".into(),
            (_, Some(seat)) => format!("the turn is with {}", self.seats.name_on_screen(seat)),
        };
        Err(Error::forbidden(reason))
    }

    pub fn is_bot(&self, seat: Seat) -> bool {
        (self.has_seats || self.seats.thief().is_some()) && self.seats.is_bot(seat)
    }
}
