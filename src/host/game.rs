//! One game of a table: its room, and what each version brought.

use super::file::Start;
use super::refusal::Result;
use crate::engine::{
    CaseView, Client, Command, Error, Event, News, Playback, Score, Seat, Session, View, Viewer,
};
use crate::room::Room;
use crate::save::{Bookmark, Record, Setup};
use crate::table::{Level, Status};

/// The bot that plays for a person who is away.
const STAND_IN: Level = Level::Medium;

pub struct Game {
    pub room: Room,
    pub start: Start,
    /// The opening, and then one for each later version.
    history: Vec<Version>,
    stored: Bookmark,
    /// Those who have won, once the game is over.
    winners: Option<Vec<Seat>>,
}

/// What one version brought.
#[derive(Clone)]
struct Version {
    news: News,
    /// How many changes stood after it. An undo lowers this.
    changes: usize,
}

impl Version {
    fn opening(session: &Session) -> Self {
        Self { news: session.opening().news(), changes: 0 }
    }
}

fn winners(session: &Session) -> Option<Vec<Seat>> {
    let is_on = session.is_bots_turn() || session.actor() != Viewer::Table;
    if is_on && session.setup().mode.has_seats() {
        return None;
    }
    match session.view_as(Client::guest(Viewer::Table)) {
        View::Case(CaseView { score: Some(Score { thief_won: Some(won), .. }), .. }) => {
            Some(vec![Seat(won.into())])
        }
        view => match view.status()? {
            Status::Over(seats) => Some(seats.clone()),
            _ => None,
        },
    }
}

impl Game {
    pub fn new(setup: Setup, start: Start) -> Result<Self, Error> {
        let room = Room::new(setup)?;
        let (history, winners) = (vec![Version::opening(room.session())], winners(room.session()));
        Ok(Self { room, start, history, stored: Bookmark::default(), winners })
    }

    pub fn restore(record: Record, start: Start) -> Result<Self, Error> {
        let mut playback = Playback::new(&record)?;
        let mut history = vec![Version::opening(playback.session())];
        while let Some(news) = playback.step().map(|reply| reply.news()) {
            if playback.session().version() > history.len() as u64 {
                history.push(Version { news, changes: playback.session().changes() });
            }
        }
        drop(playback);
        let (stored, room) = (record.read_to(), Room::open(record)?);
        Ok(Self { winners: winners(room.session()), room, start, history, stored })
    }

    pub fn session(&self) -> &Session {
        self.room.session()
    }

    pub fn setup(&self) -> &Setup {
        self.session().setup()
    }

    pub fn version(&self) -> u64 {
        self.start.after + self.room.version()
    }

    pub fn winners(&self) -> Option<&[Seat]> {
        self.winners.as_deref()
    }

    pub fn is_over(&self) -> bool {
        self.winners.is_some()
    }

    pub fn to_act(&self) -> Option<Seat> {
        self.session().seat_to_act().filter(|_| !self.is_over())
    }

    /// What a client has been told since a version. An earlier game's is followed by this one's start.
    pub fn events_after(&self, version: u64, client: Client) -> Vec<Event> {
        let known = version.saturating_sub(self.start.after) as usize;
        let new = (version > 0 && known == 0).then_some(Event::New { gave_up: false });
        let news = self.history.iter().skip(known).flat_map(|it| it.news.events(client));
        new.into_iter().chain(news).collect()
    }

    /// The game from its start, as if the moves that were undone had never been made.
    pub fn events_without_undone(&self, client: Client) -> Vec<Event> {
        let mut standing: Vec<&Version> = Vec::new();
        for version in &self.history {
            if standing.last().is_some_and(|last| last.changes > version.changes) {
                standing.retain(|earlier| earlier.changes <= version.changes);
            } else {
                standing.push(version);
            }
        }
        standing.into_iter().flat_map(|it| it.news.events(client)).collect()
    }

    /// Whose turn it is, or who has won.
    pub fn standing(&self, client: Client) -> Option<Event> {
        match &self.winners {
            // The engine's scanner plays on, but a table's game ends with its score.
            Some(seats) if !self.setup().mode.has_seats() => {
                let players = self.setup().seats();
                let winners = seats.iter().map(|&seat| players.name(seat)).collect();
                let view = Box::new(self.session().view_as(client));
                Some(Event::Over { seats: seats.clone(), winners, view })
            }
            _ => self.session().own_standing(client),
        }
    }

    /// Adds a line to the log, after the moves of the table's `version`.
    pub fn announce(&mut self, version: u64, text: String) {
        self.room.announce(version.saturating_sub(self.start.after), text);
    }

    /// Carries out a command. Gives its events, unless they make a version and so are everybody's news.
    pub fn run(&mut self, client: Client, command: Command) -> Result<Vec<Event>> {
        let news = self.room.run(client, command)?;
        Ok(self.keep(news).map_or(Vec::new(), |answer| answer.events(client).collect()))
    }

    /// Has a bot give one command for whoever is to act.
    pub fn step_bot(&mut self) -> Result<()> {
        let news = self.room.step_bot_or(Some(STAND_IN))?;
        self.keep(news);
        Ok(())
    }

    fn keep(&mut self, news: News) -> Option<News> {
        if self.room.version() == self.history.len() as u64 {
            return Some(news);
        }
        self.history.push(Version { news, changes: self.session().changes() });
        self.winners = winners(self.session());
        None
    }

    /// What its save has gained since the last call.
    pub fn take_unsaved(&mut self) -> String {
        let text;
        (text, self.stored) = self.session().record().text_after(self.stored);
        text
    }
}

#[cfg(test)]
impl Game {
    /// The same past, with another present.
    pub fn with_session(&self, session: Session) -> Self {
        let (history, stored) =
            (self.history.clone(), session.record().text_after(Bookmark::default()).1);
        Self { room: Room::of(session), history, stored, winners: self.winners.clone(), ..*self }
    }
}
