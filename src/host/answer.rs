//! What one device is sent.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::refusal::Result;
use super::reply::CommandResult;
use super::secrets::KeyHash;
use super::table::HostedTable;
use crate::engine::wire::{Snapshot, Wire};
use crate::engine::{Client, Event, Seat, View, Viewer};
use crate::page::{Delivery, Parcel, SeatRequest, Seating, Sitter, UndoOffer};
use crate::render::reports::BoardReport;
use crate::render::{self, Picture};
use crate::save::{Record, Setup};

/// How many changes of hands come with every answer. A request of its own gives them all.
const LATEST_SEAT_CHANGES: usize = 10;

/// A device's request for news.
#[derive(Clone, PartialEq, Eq)]
pub struct PollRequest {
    pub key: Option<KeyHash>,
    /// The version that the device has. Without one, it gets only how the game stands.
    pub after: Option<u64>,
    /// The stamp that the device has, if it wants to be woken when the seats or its marks change.
    pub seen: Option<String>,
    pub form: AnswerForm,
    /// Whether it wants an answer at once, news or none.
    pub no_wait: bool,
    /// Whether the device is a television, which sounds the clues for a whole room.
    pub is_speaker: bool,
    /// Whether the page is out of sight, so that its person does not count as here.
    pub is_hidden: bool,
    /// For a person who has just come back: the version that they last looked at.
    pub last_looked: Option<u64>,
    /// Whether it wants the game from its start without the moves that were undone.
    pub skips_undone: bool,
    /// Whether the page draws no board, as in the lobby, and so needs no picture of it.
    pub skips_layout: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AnswerForm {
    /// The objects of `--json`.
    Events,
    /// Whole events and views for `join`, which draws them itself.
    Terminal { at_prompt: bool },
    /// Steps for the page, which may have just come, and may be older than the host's.
    Page { is_start: bool, is_outdated: bool },
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum ScriptObject<'a> {
    Offer(UndoOffer),
    Map {
        lines: Picture,
    },
    Status(View),
    #[serde(untagged)]
    Event(Event),
    #[serde(untagged)]
    Board(BoardReport<'a>),
}

/// The part of an answer that depends on its [`AnswerForm`].
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Payload<'a> {
    Events(Vec<ScriptObject<'a>>),
    Terminal(TerminalAnswer),
    Page(Box<Delivery>),
}

#[derive(Serialize)]
struct AnswerBody<'a> {
    version: u64,
    #[serde(flatten)]
    content: Payload<'a>,
    table: Seating,
    stamp: String,
    /// What happened while this device's person was not looking.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    meanwhile: Vec<String>,
}

/// What `join` is sent.
#[derive(Serialize, Deserialize)]
pub struct TerminalAnswer {
    /// The host's release, which decides the form of the snapshot.
    pub release: String,
    /// For a game that is new to the terminal: a save of it with no moves, and the seed 0.
    pub setup: Option<String>,
    pub snapshot: serde_json::Value,
}

impl PollRequest {
    /// A page that is out of date is told so at once.
    pub fn may_wait(&self) -> bool {
        !self.no_wait
            && self.last_looked.is_none()
            && !self.is_arriving()
            && !matches!(self.form, AnswerForm::Page { is_outdated: true, .. })
    }

    /// Whether it has only just come to the table.
    pub fn is_arriving(&self) -> bool {
        self.after == Some(0) || matches!(self.form, AnswerForm::Page { is_start: true, .. })
    }

    pub fn client(&self, table: &HostedTable, seat: Option<Seat>) -> Client {
        Client {
            at_prompt: matches!(self.form, AnswerForm::Terminal { at_prompt: true }),
            ..table.client(seat)
        }
    }
}

impl HostedTable {
    pub fn seating(
        &self,
        you: Option<Seat>,
        has_speaker: bool,
        requests: Vec<SeatRequest>,
        is_away: impl Fn(Seat) -> bool,
    ) -> Seating {
        let wins = self.wins();
        let sitter = |seat: Seat| {
            let seat_record = &self.seat_records[seat.0];
            let is_bot = self.players.is_bot(seat);
            Sitter {
                player: self.players.name(seat),
                is_bot,
                is_thief: self.players.thief() == Some(seat),
                is_free: !is_bot && seat_record.key.is_none(),
                is_guarded: self.is_guarded(seat),
                is_away: seat_record.key.is_some() && is_away(seat),
                has_stand_in: seat_record.has_stand_in,
                wins: wins[seat.0],
            }
        };
        Seating {
            mode: self.game.setup().mode.name().into(),
            game: self.games(),
            is_over: self.game.is_over(),
            assist: self.assist,
            is_seed_chosen: self.game.start.is_seed_chosen,
            rules: self.game.setup().rules.edition().to_string(),
            has_speaker,
            seats: self.players.seats().map(sitter).collect(),
            you,
            to_act: self.game.to_act(),
            offer: self.offer.clone(),
            lapsed_offer: self.lapsed_offer.clone(),
            next_thief: self
                .next_thief()
                .filter(|_| self.game.is_over())
                .map(|it| self.players.name(it)),
            next_table: self.next_table.clone(),
            requests,
            seat_changes: self.seat_changes(LATEST_SEAT_CHANGES),
        }
    }

    /// A hash of all that this viewer may see and that has no version: the seats, and marks.
    pub fn stamp(&self, seating: &Seating) -> String {
        let mut hasher = DefaultHasher::new();
        seating.hash(&mut hasher);
        if let Some(you) = seating.you {
            for seat in self.players.seats() {
                for mark in self.game.session.marks_for(Viewer::Seat(you), seat) {
                    (seat, mark.space, mark.behind).hash(&mut hasher);
                }
            }
        }
        format!("{:016x}", hasher.finish())
    }

    /// The JSON for a device: the news since its version, any `reply`, and how things stand.
    pub fn answer_for(
        &mut self,
        poll: &PollRequest,
        table: Seating,
        reply: Option<CommandResult>,
        missed_ending: Option<&HostedTable>,
    ) -> Result<String> {
        let client = poll.client(self, table.you);
        let version = self.game.version();
        let after = poll.after.unwrap_or(version);
        let mut news = Vec::new();
        if let Some(past) = missed_ending {
            let client = poll.client(past, past.seat_of(poll.key.as_ref())?);
            news.extend(past.game.events_after(after, client));
            news.extend(past.game.standing(client));
        }
        if after == 0 && poll.skips_undone {
            news.extend(self.game.session.events_without_undone(client));
        } else {
            news.extend(self.game.events_after(after, client));
        }
        let stamp = self.stamp(&table);
        // A terminal cannot tell when it was looked at, but one that joins again has missed a stand-in.
        let is_joining = poll.is_arriving() && matches!(poll.form, AnswerForm::Terminal { .. });
        let stood_in =
            table.you.filter(|_| is_joining).and_then(|you| self.start_of_ended_stand_in(you));
        let since = poll.last_looked.or(stood_in);
        let meanwhile = since.map(|since| self.meanwhile(table.you, since)).unwrap_or_default();
        let content = match poll.form {
            AnswerForm::Events => Payload::Events(self.objects(client, news, reply)?),
            AnswerForm::Terminal { .. } => {
                Payload::Terminal(self.terminal_answer(client, after, news, reply))
            }
            AnswerForm::Page { is_start, is_outdated } => {
                let is_new_game = after <= self.game.start.after;
                if after == 0 && self.game.session.version() > 1 {
                    // Whoever comes to a game that is under way gets its log, and is not told it all again.
                    news.clear();
                } else if is_new_game {
                    news.retain(|event| !matches!(event, Event::New { .. }));
                }
                let has_news = after < version || is_start || poll.seen.as_ref() != Some(&stamp);
                let last_handover = self.handovers.last();
                let parcel = Parcel {
                    seating: &table,
                    is_start: is_start || is_new_game,
                    is_outdated,
                    news: has_news.then_some(news),
                    reply: reply.map(CommandResult::into_events),
                    announcements: &self.announcements(),
                    has_new_announcement: last_handover.is_some_and(|last| last.version >= after),
                };
                let mut delivery = Delivery::new(&mut self.game.session, client, parcel);
                if poll.skips_layout {
                    delivery.remove_layout();
                }
                Payload::Page(delivery.into())
            }
        };
        Ok(serde_json::to_string(&AnswerBody { version, content, table, stamp, meanwhile })
            .expect("every key is a string"))
    }

    fn terminal_answer(
        &self,
        client: Client,
        after: u64,
        mut events: Vec<Event>,
        reply: Option<CommandResult>,
    ) -> TerminalAnswer {
        let session = &self.game.session;
        events.extend(reply.map(CommandResult::into_events).unwrap_or_default());
        let needs_completions = client.at_prompt && after < self.game.version();
        let mut snapshot = Snapshot {
            events,
            view: session.view(client),
            standing: self.game.standing(client),
            thief_view: session.thief_view(client.viewer),
            waiting_thief_view: None,
            inventory: None,
            completions: needs_completions.then(|| session.completions(client)),
        };
        if client.at_prompt
            && let Some(seat) = client.viewer.seat()
        {
            snapshot.waiting_thief_view = session.waiting_thief_view(client.viewer);
            snapshot.inventory = session.inventory(client.viewer, seat);
        }
        let setup_text = || Record::new(Setup { seed: 0, ..session.setup().clone() }).text();
        TerminalAnswer {
            release: env!("CARGO_PKG_VERSION").into(),
            setup: (after <= self.game.start.after).then(setup_text),
            snapshot: snapshot.write(),
        }
    }

    fn objects(
        &self,
        client: Client,
        news: Vec<Event>,
        reply: Option<CommandResult>,
    ) -> Result<Vec<ScriptObject<'_>>> {
        let mut objects = Vec::from_iter(news.into_iter().map(ScriptObject::Event));
        let view = || self.game.session.view(client);
        match reply {
            Some(CommandResult::Events(events)) => {
                objects.extend(events.into_iter().map(ScriptObject::Event))
            }
            Some(CommandResult::Map(frame)) => {
                let lines = render::map(self.game.setup(), &view(), frame, (80, usize::MAX))?;
                objects.push(ScriptObject::Map { lines });
            }
            Some(CommandResult::Status) => objects.push(ScriptObject::Status(view())),
            Some(CommandResult::Board) => {
                objects.push(ScriptObject::Board(BoardReport::new(&self.game.setup().board)))
            }
            None => {}
        }
        objects.extend(self.offer.clone().map(ScriptObject::Offer));
        objects.extend(self.game.standing(client).map(ScriptObject::Event));
        Ok(objects)
    }
}
