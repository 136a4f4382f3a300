//! How a front end reaches its game, which may run in this process or at a host.

use std::ops::ControlFlow;

use anyhow::Result;

use super::console::Console;
use super::fullscreen::TableStatus;
use super::signals::INTERRUPT;
use crate::engine::{
    self, Client, Command, Event, Inventory, Offer, OfferQuery, Question, Request, Screen, Seat,
    Session, ThiefView, Turn, Usage, View, Viewer,
};
use crate::page::Seating;
use crate::save::{Record, Setup};

/// The result of a command, or of a move that somebody made elsewhere.
pub struct Update<'a> {
    /// An iterator, since `clue N` may give a million events.
    pub events: Box<dyn Iterator<Item = Event> + 'a>,
    pub has_changed: bool,
    /// The game's record, if it is this process's to save. Save it before showing the events.
    pub record: Option<&'a Record>,
    /// Who sits at the table, if that has changed.
    pub seating: Option<Box<Seating>>,
    /// If another game has begun with people in other seats, the screen for that game.
    pub screen: Option<Box<Screen>>,
}

/// A game as a front end uses it. Most methods are those of [`Session`], which explains them.
pub trait Connection {
    /// Who looks at this process's output, which is a person's terminal if `is_interactive`.
    fn screen(&self, is_interactive: bool) -> Screen;
    fn setup(&self) -> &Setup;
    fn version(&self) -> u64;
    fn turn(&self) -> Option<Turn>;
    fn usages(&self) -> &[Usage];
    fn view(&self, client: Client) -> View;
    fn thief_view(&self, viewer: Viewer) -> Option<ThiefView>;
    fn waiting_thief_view(&self, viewer: Viewer) -> Option<ThiefView>;
    fn inventory(&self, viewer: Viewer, seat: Seat) -> Option<Inventory>;
    fn own_standing(&self, client: Client) -> Option<Event>;
    fn completions(&self, client: Client) -> Vec<String>;
    fn parse(&mut self, client: Client, line: &str) -> Vec<Result<Request, engine::Error>>;
    fn opening(&mut self, listener: Viewer) -> Update<'static>;
    fn events_after(&mut self, version: u64, client: Client) -> Result<Vec<Event>>;
    fn events_without_undone(&mut self, client: Client) -> Result<Vec<Event>>;

    /// The offers use no secret that the `onlookers` may not know. A refusal is an [`engine::Error`].
    fn offers(&self, client: Client, onlookers: Viewer, query: &OfferQuery) -> Result<Vec<Offer>>;

    /// The events are those that the `listener` may know. A refusal is an [`engine::Error`].
    fn run(&mut self, client: Client, command: Command, listener: Viewer) -> Result<Update<'_>>;

    /// Ends a reply, or a piece of news, by saying whom the game is waiting for.
    fn announce_turn(&mut self, console: &mut Console, client: Client);

    // Only a local game overrides the next group: a host does its own saving, bots and checks.

    fn record(&self) -> Option<&Record> {
        None
    }

    fn limit_line(&mut self, _max_length: usize) {}

    fn is_bots_turn(&self) -> bool {
        false
    }

    fn step_bot(&mut self, _listener: Viewer) -> Result<Update<'_>> {
        Ok(Update::of_events(Vec::new(), false))
    }

    fn can_undo(&self) -> bool {
        false
    }

    fn question(&self, _client: Client, _request: &Request) -> Option<Question> {
        None
    }

    fn tracking_fault(&self) -> Option<engine::Error> {
        None
    }

    fn reason(&self, error: &engine::Error, _viewer: Viewer) -> String {
        error.to_string()
    }

    // Only a hosted game overrides the rest. "News" is a change that was made on another device.

    /// Has `notify` called, on another thread, whenever there is news to [take](Self::take_news).
    /// Returns false if there never will be.
    fn listen(&mut self, _notify: Box<dyn Fn() + Send>) -> Result<bool> {
        Ok(false)
    }

    fn table_status(&self) -> Option<TableStatus> {
        None
    }

    /// How to get back to one's seat after leaving, unless it has been given up.
    fn how_to_return(&self) -> Option<String> {
        None
    }

    fn take_news(&mut self, _console: &mut Console) -> Result<Option<Update<'static>>> {
        Ok(None)
    }

    /// Whether a bot or the thief is about to move elsewhere, so that the position is not worth drawing.
    fn expects_news(&self) -> bool {
        false
    }

    /// Carries out a line that is about the table and not the game, such as `who`.
    /// Returns `None` for any other line, and `Break` if the person has left the table.
    fn run_table_command(
        &mut self,
        _console: &mut Console,
        _line: &str,
    ) -> Result<Option<ControlFlow<(), Update<'static>>>> {
        Ok(None)
    }
}

impl<'a> Update<'a> {
    pub fn of_reply(reply: &engine::Reply<'a>, listener: Viewer) -> Self {
        Self {
            events: Box::new(reply.events(listener)),
            has_changed: reply.changed(),
            record: Some(reply.record()),
            seating: None,
            screen: None,
        }
    }

    pub fn of_events(events: Vec<Event>, has_changed: bool) -> Self {
        let events = Box::new(events.into_iter());
        Self { events, has_changed, record: None, seating: None, screen: None }
    }
}

impl Connection for Session {
    fn screen(&self, is_interactive: bool) -> Screen {
        if is_interactive { Screen::shared(self) } else { Screen::of_script(self) }
    }

    fn setup(&self) -> &Setup {
        self.setup()
    }

    fn version(&self) -> u64 {
        self.version()
    }

    fn turn(&self) -> Option<Turn> {
        self.turn()
    }

    fn usages(&self) -> &[Usage] {
        self.usages()
    }

    fn view(&self, client: Client) -> View {
        self.view(client)
    }

    fn thief_view(&self, viewer: Viewer) -> Option<ThiefView> {
        self.thief_view(viewer)
    }

    fn waiting_thief_view(&self, viewer: Viewer) -> Option<ThiefView> {
        self.waiting_thief_view(viewer)
    }

    fn inventory(&self, viewer: Viewer, seat: Seat) -> Option<Inventory> {
        self.inventory(viewer, seat)
    }

    fn offers(&self, client: Client, onlookers: Viewer, query: &OfferQuery) -> Result<Vec<Offer>> {
        Ok(self.offers_for(client, onlookers, query)?)
    }

    fn own_standing(&self, client: Client) -> Option<Event> {
        self.own_standing(client)
    }

    fn completions(&self, client: Client) -> Vec<String> {
        self.completions(client)
    }

    fn parse(&mut self, client: Client, line: &str) -> Vec<Result<Request, engine::Error>> {
        Session::parse(self, client, line)
    }

    fn opening(&mut self, listener: Viewer) -> Update<'static> {
        Update::of_events(Session::opening(self, Client::owner().held_by(listener)), false)
    }

    fn events_after(&mut self, version: u64, client: Client) -> Result<Vec<Event>> {
        Ok(Session::events_after(self, version, client).collect())
    }

    fn events_without_undone(&mut self, client: Client) -> Result<Vec<Event>> {
        Ok(Session::events_without_undone(self, client))
    }

    fn run(&mut self, client: Client, command: Command, listener: Viewer) -> Result<Update<'_>> {
        Ok(Update::of_reply(&self.run_interruptible(client, command, &INTERRUPT)?, listener))
    }

    fn announce_turn(&mut self, console: &mut Console, client: Client) {
        if console.json {
            console.emit_standing(self.standing(client));
        }
    }

    fn record(&self) -> Option<&Record> {
        Some(self.record())
    }

    fn limit_line(&mut self, max_length: usize) {
        self.limit_line(max_length);
    }

    fn is_bots_turn(&self) -> bool {
        self.is_bots_turn()
    }

    fn step_bot(&mut self, listener: Viewer) -> Result<Update<'_>> {
        Ok(Update::of_reply(&self.step_bot()?, listener))
    }

    fn can_undo(&self) -> bool {
        self.can_undo()
    }

    fn tracking_fault(&self) -> Option<engine::Error> {
        self.tracking_fault()
    }

    fn question(&self, client: Client, request: &Request) -> Option<Question> {
        self.question(client, request)
    }

    fn reason(&self, error: &engine::Error, viewer: Viewer) -> String {
        self.reason(error, viewer)
    }
}
