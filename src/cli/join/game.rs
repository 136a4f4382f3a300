//! A game at a host, as a [`Connection`]. It keeps what the host last sent, and answers from that.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::link::TableLink;
use super::poller::Poller;
use super::remote::{HostAnswer, RemoteError, RemoteTable};
use super::table_text;
use super::vocabulary::TABLE_COMMANDS;
use crate::cli::connection::{Connection, Update};
use crate::cli::console::Console;
use crate::cli::fullscreen::TableStatus;
use crate::cli::notice::TableNotice;
use crate::cli::terminal::TurnAlert;
use crate::engine::wire::{Snapshot, Wire};
use crate::engine::{
    self, Client, Command, Controller, ErrorKind, Event, Inventory, Offer, OfferQuery, Request,
    Screen, Seat, Session, ThiefView, Turn, Usage, View, Viewer,
};
use crate::host::Key;
use crate::host::TableCode;
use crate::page::Seating;
use crate::save::{Record, Setup};
use crate::text::counted;

const UNREADABLE: &str = "the host has sent something that is not a game of stop-thief";

pub struct HostedGame {
    pub(super) link: TableLink,
    pub(super) remote: RemoteTable,
    pub(super) table: Seating,
    /// A game with the same setup and no moves, which parses typed lines.
    blank: Session,
    usages: Vec<Usage>,
    /// What the host last sent. Its events are taken out when they are handed on.
    snapshot: Snapshot,
    version: u64,
    /// The host's fingerprint of what can change without a new version, such as who is away.
    stamp: String,
    at_prompt: bool,
    poller: Option<Poller>,
    /// The table as it was when its changes were last printed.
    announced: Option<Seating>,
    /// Whether a move or an answer has come since a script was last told whose turn it is.
    pub(super) owes_standing: bool,
    /// What happened before this person came back, until they have been told.
    meanwhile: Vec<String>,
    /// Whether this terminal has given up or lost its place at the table.
    pub(super) has_left: bool,
    alert: Option<TurnAlert>,
    /// How long the full screen waits for a host that cannot be reached.
    pub lost_after: Duration,
}

fn form(at_prompt: bool) -> &'static str {
    if at_prompt { "form=prompt" } else { "form=script" }
}

/// Returns an answer's snapshot. If the answer has a new game's setup, also returns a session
/// with that setup and no moves.
fn read_answer(answer: &HostAnswer, known: Option<&Setup>) -> Result<(Snapshot, Option<Session>)> {
    let sent = answer.terminal.as_ref().context(UNREADABLE)?;
    let release = env!("CARGO_PKG_VERSION");
    ensure!(
        sent.release == release,
        "the host runs stop-thief {}, and this is {release}: use the same release, or open the \
         link in a browser",
        sent.release
    );
    let mut blank = None;
    if let Some(text) = &sent.setup {
        let record: Record = text.parse().context(UNREADABLE)?;
        blank = Some(Session::unchecked(record.setup().clone()).context(UNREADABLE)?);
    }
    let setup = blank.as_ref().map(Session::setup).or(known).context(UNREADABLE)?;
    Ok((Snapshot::read(&sent.snapshot, setup).context(UNREADABLE)?, blank))
}

impl HostedGame {
    pub fn join(link: TableLink, remote: RemoteTable, at_prompt: bool) -> Result<Self> {
        let query = format!("?after=0&{}", form(at_prompt));
        let answer: HostAnswer = remote.retry("GET", &query, &Value::Null)?;
        let (snapshot, blank) = read_answer(&answer, None)?;
        let blank = blank.context(UNREADABLE)?;
        Ok(Self {
            link,
            remote,
            table: answer.table,
            usages: [&TABLE_COMMANDS, blank.usages()].concat(),
            blank,
            snapshot,
            version: answer.version,
            stamp: answer.stamp,
            at_prompt,
            poller: None,
            announced: None,
            owes_standing: true,
            meanwhile: answer.meanwhile,
            has_left: false,
            alert: None,
            lost_after: Duration::MAX,
        })
    }

    fn viewer(&self) -> Viewer {
        self.table.you.map_or(Viewer::Table, Viewer::Seat)
    }

    /// Stores the state in an answer, and returns what has changed.
    fn apply_answer(&mut self, answer: HostAnswer) -> Result<Update<'static>> {
        let (mut snapshot, blank) = read_answer(&answer, Some(self.setup()))?;
        let has_moved = answer.version != self.version;
        let mut update = Update::of_events(std::mem::take(&mut snapshot.events), has_moved);
        if answer.table != self.table {
            update.seating = Some(answer.table.clone().into());
        }
        snapshot.completions = snapshot.completions.or(self.snapshot.completions.take());
        self.snapshot = snapshot;
        self.table = answer.table;
        self.version = answer.version;
        self.stamp = answer.stamp;
        self.owes_standing |= has_moved;
        if let Some(blank) = blank {
            self.usages = [&TABLE_COMMANDS, blank.usages()].concat();
            self.blank = blank;
            update.screen = Some(self.screen(self.at_prompt).into());
        }
        Ok(update)
    }

    fn get(&mut self, query: &str) -> Result<Update<'static>> {
        let path = format!("?{query}&{}", form(self.at_prompt));
        self.apply_answer(self.remote.retry("GET", &path, &Value::Null)?)
    }

    /// The query of a long poll, which the host answers when its state differs from ours.
    fn news_query(&self) -> String {
        let stamp = self.stamp.replace(|sign: char| !sign.is_ascii_alphanumeric(), "");
        format!("after={}&seen={stamp}", self.version)
    }

    pub(super) fn wait_for_news(&mut self) -> Result<()> {
        self.get(&self.news_query()).map(drop)
    }

    /// Sends a command, as a line of text or in its wire form. Its id makes a retry harmless.
    pub(super) fn post(&mut self, command: Value) -> Result<Update<'static>> {
        let path = format!("/commands?{}", form(self.at_prompt));
        let body = json!({ "command": command, "version": self.version, "id": Key::random() });
        let answer = match self.remote.retry("POST", &path, &body) {
            Ok(answer) => answer,
            Err(RemoteError::Refused(400 | 403 | 413, why)) => {
                bail!(engine::Error::new(ErrorKind::Illegal, why))
            }
            Err(RemoteError::Refused(401, _)) if self.table.you.is_none() => {
                bail!("you are watching: to play, join again with --as")
            }
            Err(error @ RemoteError::Unreachable(_)) => bail!(
                "{error}. If that command got through, it will be shown when the host is back"
            ),
            Err(refusal) => bail!(refusal),
        };
        self.owes_standing = true;
        self.apply_answer(answer)
    }

    /// Starts the next long poll, if anybody is listening for news.
    fn poll(&self) -> Result<()> {
        self.poller.as_ref().map_or(Ok(()), |poller| poller.ask(&self.news_query()))
    }
}

impl Connection for HostedGame {
    fn screen(&self, _is_interactive: bool) -> Screen {
        Screen::private(self.setup().clone(), self.viewer())
    }

    fn setup(&self) -> &Setup {
        self.blank.setup()
    }

    fn version(&self) -> u64 {
        self.version
    }

    fn turn(&self) -> Option<Turn> {
        let seat = self.table.to_act?;
        let sitter = self.table.seats.get(seat.0)?;
        let controller = match (sitter.is_bot, sitter.has_stand_in) {
            (true, _) => Controller::Bot,
            (false, true) => Controller::StandIn,
            (false, false) => Controller::Person,
        };
        Some(Turn { seat, controller, is_thief: sitter.is_thief })
    }

    fn usages(&self) -> &[Usage] {
        &self.usages
    }

    fn view(&self, _: Client) -> View {
        self.snapshot.view.clone()
    }

    fn thief_view(&self, _: Viewer) -> Option<ThiefView> {
        self.snapshot.thief_view.clone()
    }

    fn waiting_thief_view(&self, _: Viewer) -> Option<ThiefView> {
        self.snapshot.waiting_thief_view.clone()
    }

    fn inventory(&self, _: Viewer, _: Seat) -> Option<Inventory> {
        self.snapshot.inventory.clone()
    }

    fn offers(&self, _: Client, _: Viewer, query: &OfferQuery) -> Result<Vec<Offer>> {
        let body = json!({ "what": "offers", "query": query.write() });
        let answer: Value = self.remote.request("POST", "/page", &body)?;
        Vec::read(&answer, self.setup()).context(UNREADABLE)
    }

    fn table_status(&self) -> Option<TableStatus> {
        Some(table_text::status(&self.table, self.link.host_key.is_some()))
    }

    fn how_to_return(&self) -> Option<String> {
        if self.has_left {
            return None;
        }
        let seat = self.table.you.and_then(|seat| self.table.seats.get(seat.0));
        let name = seat.and_then(|sitter| shlex::try_quote(&sitter.player).ok());
        Some(match name {
            Some(name) => format!(
                "Your seat is kept. To go on:\nstop-thief join \"{}\" --as {name}",
                self.link
            ),
            None => format!("To watch again:\nstop-thief join \"{}\"", self.link),
        })
    }

    fn own_standing(&self, _: Client) -> Option<Event> {
        self.snapshot.standing.clone()
    }

    fn completions(&self, _: Client) -> Vec<String> {
        self.snapshot.completions.iter().flatten().cloned().chain(["help table".into()]).collect()
    }

    fn parse(&mut self, client: Client, line: &str) -> Vec<Result<Request, engine::Error>> {
        let is_thiefs_turn = self.turn().is_some_and(|turn| turn.is_thief);
        let mut requests = self.blank.parse_during(is_thiefs_turn, client, line);
        match &mut requests[0] {
            _ if line.eq_ignore_ascii_case("show") => requests = vec![Ok(Request::Show)],
            keypad @ Ok(Request::Keypad) => {
                let why = "a table has no keypad: open its link on a phone, or type c";
                *keypad = Err(engine::Error::new(ErrorKind::Illegal, why));
            }
            _ => {}
        }
        self.owes_standing |=
            matches!(requests[0], Ok(Request::Map(_) | Request::Status | Request::Show));
        requests
    }

    fn opening(&mut self, _: Viewer) -> Update<'static> {
        let events = std::mem::take(&mut self.snapshot.events);
        Update { seating: Some(self.table.clone().into()), ..Update::of_events(events, false) }
    }

    fn events_after(&mut self, version: u64, _: Client) -> Result<Vec<Event>> {
        if version == self.version {
            return Ok(Vec::new());
        }
        Ok(self.get(&format!("after={version}"))?.events.collect())
    }

    fn events_without_undone(&mut self, _: Client) -> Result<Vec<Event>> {
        Ok(self.get("after=0&skip_undone=1")?.events.collect())
    }

    fn run(&mut self, _: Client, command: Command, _: Viewer) -> Result<Update<'_>> {
        let mut update = self.post(command.write())?;
        // A mark does not change the version, but the map must be drawn again.
        update.has_changed |= command.is_note();
        if command == Command::Help(String::new()) {
            update.events = Box::new(update.events.map(|mut event| {
                if let Event::Help { text } = &mut event {
                    *text +=
                        "\nType help table for this table's commands, such as who, agree and link.";
                }
                event
            }));
        }
        Ok(update)
    }

    fn announce_turn(&mut self, console: &mut Console, _: Client) {
        let before = self.announced.replace(self.table.clone());
        let owes_standing = std::mem::take(&mut self.owes_standing);
        if let Some(offer) = &self.table.offer
            && (owes_standing || before.as_ref().is_some_and(|old| old.offer != self.table.offer))
        {
            console.emit(&TableNotice::Offer(offer));
        }
        // A script that was told its turn twice would move twice.
        if owes_standing {
            console.emit_standing(self.snapshot.standing.clone());
        }
        let is_owner = self.link.host_key.is_some();
        for line in table_text::changes(before.as_ref(), &self.table, is_owner) {
            console.say(line);
        }
        if !self.meanwhile.is_empty() {
            console.say(format!(
                "While you were away: {}",
                std::mem::take(&mut self.meanwhile).join(" ")
            ));
        }
        if let Some(code) = self.table.next_table.as_deref().and_then(TableCode::read)
            && before.as_ref().is_none_or(|old| old.next_table != self.table.next_table)
        {
            let link = format!("{}#table={code}", self.link.address);
            console.say(format!("A new table has been opened. To join it, type quit, and run: stop-thief join '{link}'"));
        }
        let Seating { game, to_act, you, is_over, .. } = self.table;
        let has_alert = console.interactive && self.setup().mode.has_seats();
        if has_alert {
            let is_own_turn = you.is_some() && you == to_act;
            let alert = self.alert.get_or_insert_with(TurnAlert::new);
            alert.update(table_text::title(&self.table), is_own_turn, console.speaker.is_on());
        }
        let is_new_turn = before.is_none_or(|old| old.game != game || old.to_act != to_act);
        // The full screen always shows whose turn it is, and a prompt's position says if it is one's own.
        let is_shown = console.has_full_screen() || has_alert && you == to_act;
        let is_news = is_new_turn && (is_over || !is_shown);
        if is_news && let Some(line) = table_text::turn(&self.table, &self.snapshot.view) {
            console.say(line);
        }
    }

    fn listen(&mut self, notify: Box<dyn Fn() + Send>) -> Result<bool> {
        self.poller = Some(Poller::start(self.remote.clone(), form(self.at_prompt), notify)?);
        self.poll()?;
        Ok(true)
    }

    fn take_news(&mut self, console: &mut Console) -> Result<Option<Update<'static>>> {
        let query = self.news_query();
        let Some(poller) = &mut self.poller else { return Ok(None) };
        let was_unreachable = poller.failures > 0;
        let mut update = None;
        let answer = poller.take_answer(console, &query).inspect_err(|_| self.has_left = true)?;
        if console.has_full_screen() && poller.outage() > self.lost_after {
            bail!("the host has not answered for {}", counted(self.lost_after.as_secs(), "second"));
        }
        if let Some(answer) = answer {
            // A host that has just restarted does not know who is away. Do not say that they are back.
            if was_unreachable && let Some(announced) = &mut self.announced {
                for sitter in &mut announced.seats {
                    sitter.is_away = false;
                }
            }
            update = Some(self.apply_answer(answer)?);
        }
        self.poll()?;
        Ok(update)
    }

    fn expects_news(&self) -> bool {
        self.turn().is_some_and(|turn| {
            self.table.you != Some(turn.seat)
                && (turn.is_thief || turn.controller != Controller::Person)
        })
    }

    fn run_table_command(
        &mut self,
        console: &mut Console,
        line: &str,
    ) -> Result<Option<ControlFlow<(), Update<'static>>>> {
        self.table_command(console, line)
    }
}
