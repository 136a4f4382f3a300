//! One game of a table: its session, whose versions go on from those of the earlier games.

use super::file::GameStart;
use super::refusal::Result;
use crate::engine::{Client, Command, Event, Seat, Session};
use crate::page::PageError;
use crate::save::{Bookmark, Setup};

pub struct TableGame {
    pub session: Session,
    pub start: GameStart,
    stored: Bookmark,
}

impl TableGame {
    pub fn new(session: Session, start: GameStart) -> Self {
        Self { stored: session.record().read_to(), session, start }
    }

    pub fn setup(&self) -> &Setup {
        self.session.setup()
    }

    pub fn version(&self) -> u64 {
        self.start.after + self.session.version()
    }

    pub fn is_over(&self) -> bool {
        if self.setup().mode.has_seats() {
            self.session.turn().is_none()
        } else {
            self.session.winners().is_some()
        }
    }

    pub fn to_act(&self) -> Option<Seat> {
        if self.is_over() { None } else { Some(self.session.turn()?.seat) }
    }

    pub fn is_bots_turn(&self) -> bool {
        self.session.is_bots_turn() && !self.is_over()
    }

    /// What a client has missed since a version of the table. After an earlier game's version,
    /// that is `new` and this game from its start.
    pub fn events_after(&self, version: u64, client: Client) -> Vec<Event> {
        let own_version = version.saturating_sub(self.start.after);
        let mut events = Vec::new();
        if version > 0 && own_version == 0 {
            events.push(Event::New { gave_up: false });
        }
        events.extend(self.session.events_after(own_version, client));
        events
    }

    /// Whose turn it is, or who has won.
    pub fn standing(&self, client: Client) -> Option<Event> {
        // The session's scanner plays on, but a table's game ends with its score.
        if !self.setup().mode.has_seats()
            && let Some(seats) = self.session.winners()
        {
            let players = self.setup().seats();
            let winners = seats.iter().map(|&seat| players.name(seat)).collect();
            return Some(Event::Over { seats, winners, view: self.session.view(client).into() });
        }
        self.session.own_standing(client)
    }

    /// Carries out a command. Returns its events, unless they make a version and so are everybody's news.
    pub fn run(&mut self, client: Client, command: Command) -> Result<Vec<Event>> {
        let version = self.session.version();
        match self.session.run(client, command) {
            Ok(reply) if reply.session().version() > version => Ok(Vec::new()),
            Ok(reply) => Ok(reply.events(client.viewer).collect()),
            Err(error) => Err(PageError::of_command(&self.session, client, error).into()),
        }
    }

    /// What its save has gained since the last call.
    pub fn take_unsaved(&mut self) -> String {
        let (text, stored) = self.session.record().text_after(self.stored);
        self.stored = stored;
        text
    }
}
