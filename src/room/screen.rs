//! A screen that several people share: whose knowledge may stay on it, and who its keys act for.
//! The engine decides what each seat may know. This decides when to cover that.

use crate::engine::{Command, Request, Seat, Session, Sides, Viewer};
use crate::save::{Mode, Setup};

/// The seat of whoever holds the scanner.
pub const HOLDER: Seat = Seat(0);

/// Whether the people at one screen have things to hide from each other: tips, cards or marks.
pub fn covers(setup: &Setup) -> bool {
    match setup.mode {
        Mode::Play(_) | Mode::Cartagena(_) => Sides::of(setup).has_opponents,
        // Its one seat is shared by rivals, and a tip is for one of them.
        _ => setup.mode == Mode::Scanner,
    }
}

/// The one person at a game with seats, if all the others are bots.
pub fn lone_person(setup: &Setup) -> Option<Viewer> {
    setup.mode.has_seats().then(|| setup.seats().lone_person()).flatten().map(Viewer::Seat)
}

/// The person at the screen who is to act, or else the table. In a `setup` that differs from the
/// engine's, more seats count as bots'.
pub fn actor(session: &Session, setup: &Setup) -> Viewer {
    match session.actor() {
        Viewer::Seat(seat) if setup.mode.has_seats() && setup.seats().is_bot(seat) => Viewer::Table,
        actor => actor,
    }
}

/// Whose knowledge may stay on the screen.
pub fn onlookers(session: &Session, setup: &Setup) -> Viewer {
    if covers(setup) {
        Viewer::Table
    } else {
        lone_person(setup).unwrap_or_else(|| actor(session, setup))
    }
}

/// Whose commands the keys give while everybody looks on. That is never a thief who has
/// detectives beside him: only his private turn moves him.
pub fn sender(session: &Session, setup: &Setup) -> Viewer {
    match setup {
        _ if !setup.mode.has_seats() => Viewer::Seat(HOLDER),
        _ if !covers(setup) => onlookers(session, setup),
        _ if session.is_thiefs_turn() => Viewer::Table,
        _ => actor(session, setup),
    }
}

/// Whether the words of a request tell the other people what somebody suspects.
pub fn is_private(setup: &Setup, request: &Request) -> bool {
    let Request::Run(command) = request else { return false };
    let is_telling = match command {
        Command::Near(_) | Command::NearAll(_) | Command::Why(_) => true,
        Command::Move(_) => setup.is_thief_a_person(),
        _ => command.is_note(),
    };
    is_telling && setup.mode.has_thief() && Sides::of(setup).has_opponents
}

impl Session {
    /// Whether the people at one screen have things to hide from each other. If so, show an event
    /// that has an [owner](crate::engine::Event::owner) to that person alone.
    pub fn keeps_secrets(&self) -> bool {
        covers(self.setup())
    }

    /// Whose knowledge may stay on a screen that everybody at the table looks at.
    pub fn screen_viewer(&self) -> Viewer {
        onlookers(self, self.setup())
    }
}
