//! One game and everybody who looks at it. It takes a seat's request, and gives each viewer what
//! that viewer may know, in the terms that the page draws.
//!
//! This is for our own front ends. Nothing in it is promised, and any release may change it.

mod about;
mod beat;
mod chase;
mod daily;
mod delivery;
mod device;
mod failure;
#[cfg(test)]
pub(crate) mod harness;
mod hideout;
mod log;
mod offer;
mod playback;
mod puzzle;
mod review;
pub(crate) mod screen;
mod seating;
mod settings;
mod step;

use std::collections::VecDeque;

pub use about::{About, Started};
pub use delivery::{Delivery, Invitation};
pub use device::Device;
pub use failure::Failure;
pub use log::Line;
pub use offer::{Picked, Pointed};
pub use playback::Frame;
pub use review::Chapter;
pub use seating::{
    Handover, RequestState, RequestStatus, SeatChange, SeatRequest, Seating, Sitter, UndoOffer,
};
pub use settings::Settings;
pub use step::Step;

use crate::engine::{Client, Command, Error, Event, News, Session, Viewer};
use crate::save::{Bookmark, Mode, Record, Setup};
use crate::table::Level;
use beat::{Route, Teller};
use log::Log;

pub struct Room {
    session: Session,
    teller: Teller,
    /// Each is built when it is first wanted.
    logs: Vec<(Viewer, Log)>,
    /// Lines for the log that are no part of the game, each with the version that it follows.
    announcements: Vec<(u64, String)>,
}

impl Room {
    pub fn new(setup: Setup) -> Result<Self, Error> {
        Session::new(setup).map(Self::of)
    }

    /// Continues a saved game.
    pub fn open(record: Record) -> Result<Self, Error> {
        Session::restore(record).map(Self::of)
    }

    pub(crate) fn of(session: Session) -> Self {
        Self {
            teller: Teller::new(session.setup()),
            session,
            logs: Vec::new(),
            announcements: Vec::new(),
        }
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    pub fn version(&self) -> u64 {
        self.session.version()
    }

    pub fn is_bots_turn(&self) -> bool {
        self.session.is_bots_turn()
    }

    /// Carries out a client's command. Each viewer's [`Self::step`] tells what came of it.
    pub fn run(&mut self, client: Client, command: Command) -> Result<News, Failure> {
        let reply = self.session.run_as(client, command).map(|it| (it.changed(), it.news()));
        let (changed, news) = reply.map_err(|error| self.refusal(client, &error))?;
        if changed {
            self.note(&news);
        }
        Ok(news)
    }

    /// Has the bot to act give one command.
    pub fn step_bot(&mut self) -> Result<News, Failure> {
        self.step_bot_or(None)
    }

    /// The same, but if a person is to act, a bot of this level does so for them.
    pub(crate) fn step_bot_or(&mut self, stand_in: Option<Level>) -> Result<News, Failure> {
        let news = self.session.step_bot_or(stand_in)?.news();
        self.note(&news);
        Ok(news)
    }

    /// Some news as this client may know it, and how the game stands after it.
    pub fn step(&mut self, client: Client, news: &News) -> Step {
        self.step_with(client, news.events(client).collect())
    }

    /// How the game stands for this client.
    pub fn look(&mut self, client: Client) -> Step {
        self.step_with(client, Vec::new())
    }

    /// All that is fixed for the game, and what a client who arrives now is told first.
    pub fn started(&mut self, client: Client) -> Started {
        let (record, opening) = (self.session.record(), self.session.opening().news());
        let has_seats = record.setup().mode.has_seats();
        // Only the owner may learn from this that somebody has made a mark.
        let has_begun = self.version() > 1 || client.owns_game && record.has_person_acted();
        let is_fresh = !has_seats || !has_begun;
        let mut events = Vec::from_iter(opening.events(client).filter(|_| is_fresh));
        if record.setup().mode == Mode::Scanner && client.owns_game {
            // A reload must not lose the verdict of an arrest.
            let latest = self.session.latest().events(client.viewer).next();
            events.extend(latest.filter(|event| matches!(event, Event::Arrest { .. })));
        }
        let opening = self.step_with(client, events);
        Started::new(self.session.record(), client, opening)
    }

    /// The text to add to a save that is `stored` so far, and the bookmark to keep after that.
    pub fn save_after(
        &self,
        client: Client,
        stored: Bookmark,
    ) -> Result<(String, Bookmark), Failure> {
        if !client.owns_game {
            return Err(Error::forbidden("the save is for whoever owns the game").into());
        }
        Ok(self.session.record().text_after(stored))
    }

    /// All that this client has been told, without what was undone.
    pub fn log(&mut self, client: Client) -> Result<&VecDeque<Line>, Failure> {
        Ok(self.log_of(client.viewer)?.0.lines())
    }

    /// Adds a line to everybody's log, after the moves up to this version. No undo removes it.
    #[cfg(feature = "cli")]
    pub(crate) fn announce(&mut self, version: u64, text: String) {
        for (_, log) in &mut self.logs {
            log.add_lasting(text.clone());
        }
        self.announcements.push((version, text));
    }

    /// The thieves who are no longer at large.
    pub fn review(
        &self,
        client: Client,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Chapter>, Failure> {
        Ok(review::chapters(&self.session, client, progress)?)
    }

    /// A game that is over, from its start. Before that, it would show the thief.
    pub fn playback(&self) -> Result<VecDeque<Frame>, Failure> {
        if self.session.view_as(Client::guest(Viewer::Table)).is_under_way() {
            return Err(Error::forbidden("the playback is for a game that is over").into());
        }
        Ok(playback::frames(self.session.record())?)
    }

    fn log_of(&mut self, viewer: Viewer) -> Result<(&Log, &Session), Error> {
        let known = self.logs.iter().position(|(own, _)| *own == viewer);
        if known.is_none() {
            self.logs.push((viewer, Log::of(&self.session, viewer, &self.announcements)?));
        }
        Ok((&self.logs[known.unwrap_or(self.logs.len() - 1)].1, &self.session))
    }

    fn note(&mut self, news: &News) {
        for (viewer, log) in &mut self.logs {
            log.note(self.session.changes(), news.events(Client::guest(*viewer)).collect());
        }
    }

    fn refusal(&self, client: Client, error: &Error) -> Failure {
        let secret = error.has_secret().then(|| self.session.reason(error, client.viewer));
        let lines = vec![secret.unwrap_or_else(|| error.cause().into())];
        Failure { lines, ..error.clone().into() }
    }

    fn step_with(&mut self, client: Client, events: Vec<Event>) -> Step {
        let has_arrest = events.iter().any(|it| matches!(it, Event::Arrest { by: Some(_), .. }));
        let trail = has_arrest.then(|| self.run(client, Command::Trail).ok()).flatten();
        let trail = Route::of(trail.and_then(|news| news.events(client).next()).as_ref());
        Step::new(&self.session, client, self.teller.tell(&events, &trail), events)
    }
}
