//! Who looks at a screen, and so what may stay on it and which seat its commands come from.
//! The session decides what each seat may know. A `Screen` decides when that must be hidden.

use super::{Command, Controller, Request, Seat, Session, Sides, Turn, Viewer};
use crate::save::{Mode, Setup};

/// The seat of whoever holds the scanner.
pub const SCANNER_HOLDER: Seat = Seat(0);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Users {
    /// Every person of the game, who all look on.
    AllPeople,
    /// A script, which acts for whichever person is to act.
    Script,
    /// One seat or a watcher, at a hosted table.
    One(Viewer),
}

#[derive(Clone)]
pub struct Screen {
    /// The game's setup, but with any programs listed as bots, since nobody looks on for them.
    pub setup: Setup,
    users: Users,
    /// The seats that are played at this screen.
    people: Vec<Seat>,
    has_opponents: bool,
}

impl Screen {
    /// A screen that every person of a game looks at.
    pub fn shared(session: &Session) -> Self {
        let mut setup = session.setup().clone();
        let mut people = Vec::new();
        for seat in setup.seats().seats() {
            match session.controller(seat) {
                Some(Controller::Person) => people.push(seat),
                Some(Controller::Program) => setup.count_as_bot(seat),
                _ => {}
            }
        }
        Self {
            has_opponents: Sides::of(&setup).has_opponents,
            setup,
            users: Users::AllPeople,
            people,
        }
    }

    /// The input and output of a script.
    pub fn of_script(session: &Session) -> Self {
        Self { users: Users::Script, ..Self::shared(session) }
    }

    /// A screen that one seat has to itself, or a watcher's.
    pub fn private(setup: Setup, viewer: Viewer) -> Self {
        let people = Vec::from_iter(viewer.seat());
        Self { setup, users: Users::One(viewer), people, has_opponents: false }
    }

    /// Whether its users have things to hide from each other: tips, cards or marks.
    pub fn has_secrets(&self) -> bool {
        match self.setup.mode {
            Mode::Play(_) | Mode::Cartagena(_) => self.has_opponents,
            // Rivals share the scanner's one seat, and a tip is for only one of them.
            Mode::Scanner => !matches!(self.users, Users::One(_)),
            _ => false,
        }
    }

    /// Whether any of its users can keep marks, as a thief and a watcher cannot.
    pub fn has_notebook(&self) -> bool {
        match self.users {
            Users::One(viewer) => {
                viewer.seat().is_some_and(|seat| self.setup.thief_seat() != Some(seat))
            }
            Users::AllPeople | Users::Script => true,
        }
    }

    /// The one person at a game with seats, if all the others are bots.
    pub fn lone_person(&self) -> Option<Viewer> {
        match self.people[..] {
            [only] if self.setup.mode.has_seats() => Some(Viewer::Seat(only)),
            _ => None,
        }
    }

    /// The person at this screen who is to act, or else the table.
    pub fn actor(&self, turn: Option<Turn>) -> Viewer {
        match turn {
            Some(turn) if self.people.contains(&turn.seat) => Viewer::Seat(turn.seat),
            _ => Viewer::Table,
        }
    }

    /// Whose knowledge may stay on the screen.
    pub fn onlookers(&self, turn: Option<Turn>) -> Viewer {
        match self.users {
            Users::One(viewer) => viewer,
            Users::Script => self.actor(turn),
            Users::AllPeople if self.has_secrets() => Viewer::Table,
            Users::AllPeople => self.lone_person().unwrap_or_else(|| self.actor(turn)),
        }
    }

    /// Whose commands the keys give while everybody looks on. That is never a thief who has
    /// detectives beside him: only his private turn moves him.
    pub fn sender(&self, turn: Option<Turn>) -> Viewer {
        if self.users != Users::AllPeople {
            self.onlookers(turn)
        } else if !self.setup.mode.has_seats() {
            Viewer::Seat(SCANNER_HOLDER)
        } else if !self.has_secrets() {
            self.onlookers(turn)
        } else if turn.is_some_and(|turn| turn.is_thief) {
            Viewer::Table
        } else {
            self.actor(turn)
        }
    }

    /// Whether the words of a request would tell the other people here what somebody suspects.
    pub fn is_private(&self, request: &Request) -> bool {
        let Request::Run(command) = request else { return false };
        let is_telling = match command {
            Command::Near(_) | Command::NearAll(_) | Command::Why(_) => true,
            Command::Move(_) => self.setup.is_thief_a_person(),
            _ => command.is_note(),
        };
        is_telling && self.setup.mode.has_thief() && self.has_opponents
    }
}
