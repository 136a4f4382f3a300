//! What one device is sent.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::refusal::Result;
use super::reply::Reply;
use super::secrets::KeyHash;
use super::table::Table;
use crate::engine::wire::{Snapshot, Wire};
use crate::engine::{Client, Event, Seat, View};
use crate::page::{Delivery, Parcel, SeatRequest, Seating, Sitter, UndoOffer};
use crate::render::reports::BoardReport;
use crate::render::{self, Picture};
use crate::save::{Record, Setup};

/// How many changes of hands come with every answer. A request of its own gives them all.
const LATEST_SEAT_CHANGES: usize = 10;

/// A device's request for news.
#[derive(Clone)]
pub struct Asker {
    pub key: Option<KeyHash>,
    /// The version that it has. Without one, it gets only how the game stands.
    pub after: Option<u64>,
    /// The stamp that it has, if it wants to hear of seats too.
    pub seen: Option<String>,
    pub form: Form,
    /// Whether it wants an answer at once, news or none.
    pub is_hasty: bool,
    /// Whether it sounds the clues for a whole room.
    pub is_speaker: bool,
    /// Whether it wants the game from its start without the moves that were undone.
    pub skips_undone: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// The objects of `--json`.
    Events,
    /// Whole events and views for `join`, which draws them itself.
    Terminal { at_prompt: bool },
    /// Steps for the page, which may have just come, and may be older than the host's.
    Page { is_start: bool, is_outdated: bool },
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Object<'a> {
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

#[derive(Serialize)]
struct Answer<'a> {
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<Vec<Object<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terminal: Option<TerminalAnswer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<Delivery>,
    table: Seating,
    stamp: String,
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

impl Asker {
    /// A page that is out of date is told so at once.
    pub fn may_wait(&self) -> bool {
        !self.is_hasty
            && !self.is_arriving()
            && !matches!(self.form, Form::Page { is_outdated: true, .. })
    }

    /// Whether it has only just come to the table.
    pub fn is_arriving(&self) -> bool {
        self.after == Some(0) || matches!(self.form, Form::Page { is_start: true, .. })
    }

    pub fn client(&self, table: &Table, seat: Option<Seat>) -> Client {
        Client {
            at_prompt: matches!(self.form, Form::Terminal { at_prompt: true }),
            ..table.client(seat)
        }
    }
}

impl Table {
    pub fn seating(
        &self,
        you: Option<Seat>,
        has_speaker: bool,
        requests: Vec<SeatRequest>,
        is_away: impl Fn(Seat) -> bool,
    ) -> Seating {
        let wins = self.wins();
        let sitter = |seat: Seat| {
            let (chair, is_bot) = (&self.chairs[seat.0], self.players.is_bot(seat));
            Sitter {
                player: self.players.name(seat),
                is_bot,
                is_thief: self.players.thief() == Some(seat),
                is_free: !is_bot && chair.key.is_none(),
                is_guarded: self.is_guarded(seat),
                is_away: chair.key.is_some() && is_away(seat),
                has_stand_in: chair.has_stand_in,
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
            requests,
            seat_changes: self.seat_changes(LATEST_SEAT_CHANGES),
        }
    }

    /// It changes with all that has no version and that this viewer may see: the seats, and marks.
    pub fn stamp(&self, seating: &Seating) -> String {
        let (mut hasher, viewer) = (DefaultHasher::new(), self.client(seating.you).viewer);
        seating.hash(&mut hasher);
        for seat in self.players.seats().filter(|_| seating.you.is_some()) {
            let marks = self.game.session.marks_for(viewer, seat);
            marks.iter().for_each(|mark| (seat, mark.space, mark.behind).hash(&mut hasher));
        }
        format!("{:016x}", hasher.finish())
    }

    /// The JSON for a device: the news since its version, any `reply`, and how things stand.
    pub fn answer_for(
        &mut self,
        asker: &Asker,
        table: Seating,
        reply: Option<Reply>,
        missed_ending: Option<&Table>,
    ) -> Result<String> {
        let (client, version) = (asker.client(self, table.you), self.game.version());
        let after = asker.after.unwrap_or(version);
        let mut news = Vec::new();
        if let Some(past) = missed_ending {
            let client = asker.client(past, past.seat_of(asker.key.as_ref())?);
            news.extend(past.game.events_after(after, client));
            news.extend(past.game.standing(client));
        }
        if after == 0 && asker.skips_undone {
            news.extend(self.game.session.events_without_undone(client));
        } else {
            news.extend(self.game.events_after(after, client));
        }
        let has_moved = asker.after.is_some_and(|after| after < version);
        let mut answer = Answer {
            version,
            events: None,
            terminal: None,
            page: None,
            stamp: self.stamp(&table),
            table,
        };
        match asker.form {
            Form::Events => answer.events = Some(self.objects(client, news, reply)?),
            Form::Terminal { .. } => {
                answer.terminal = Some(self.terminal_answer(client, after, news, reply));
            }
            Form::Page { is_start, is_outdated } => {
                let is_new_game = asker.after.is_some_and(|after| after <= self.game.start.after);
                let has_news = has_moved || is_start || asker.seen.as_ref() != Some(&answer.stamp);
                // Whoever comes to a game that is under way has its log, and is not told it all again.
                let is_late = asker.after == Some(0) && self.game.session.version() > 1;
                let news = news
                    .into_iter()
                    .filter(|it| !(is_late || is_new_game && matches!(it, Event::New { .. })));
                let reply =
                    reply.map(
                        |reply| if let Reply::Events(events) = reply { events } else { Vec::new() },
                    );
                let parcel = Parcel {
                    is_start: is_start || is_new_game,
                    is_outdated,
                    news: has_news.then(|| news.collect()),
                    reply,
                    announcements: &self.announcements(),
                    has_new_announcement: self
                        .handovers
                        .last()
                        .is_some_and(|it| it.version >= after),
                };
                answer.page = Some(Delivery::new(&mut self.game.session, client, parcel));
            }
        }
        Ok(serde_json::to_string(&answer).expect("every key is a string"))
    }

    fn terminal_answer(
        &self,
        client: Client,
        after: u64,
        mut events: Vec<Event>,
        reply: Option<Reply>,
    ) -> TerminalAnswer {
        let session = &self.game.session;
        if let Some(Reply::Events(answer)) = reply {
            events.extend(answer);
        }
        let needs_completions = client.at_prompt && after < self.game.version();
        let snapshot = Snapshot {
            events,
            view: session.view(client),
            standing: self.game.standing(client),
            hideout: session.thief_view(client.viewer),
            completions: needs_completions.then(|| session.completions(client)),
        };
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
        reply: Option<Reply>,
    ) -> Result<Vec<Object<'_>>> {
        let mut objects = Vec::from_iter(news.into_iter().map(Object::Event));
        let view = || self.game.session.view(client);
        match reply {
            Some(Reply::Events(events)) => objects.extend(events.into_iter().map(Object::Event)),
            Some(Reply::Map(frame)) => {
                let lines = render::map(self.game.setup(), &view(), frame, (80, usize::MAX))?;
                objects.push(Object::Map { lines });
            }
            Some(Reply::Status) => objects.push(Object::Status(view())),
            Some(Reply::Board) => {
                objects.push(Object::Board(BoardReport::new(&self.game.setup().board)))
            }
            None => {}
        }
        objects.extend(self.offer.clone().map(Object::Offer));
        objects.extend(self.game.standing(client).map(Object::Event));
        Ok(objects)
    }
}
