//! What the page is sent at a hosted table.

use serde::Serialize;

use super::hideout::Secrets;
use super::table_summary::TableSummary;
use super::{Log, LogLine, Seating, Started, Step};
use crate::engine::{Client, Event, Session};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Delivery {
    /// For a page that has just come, and when another game begins.
    started: Option<Started>,
    /// What has happened and how the game stands, unless nothing has changed.
    news: Option<Step>,
    /// The answer to the page's own command.
    reply: Option<Step>,
    /// The whole log: at the start, after an undo, and when a seat has changed hands.
    log: Option<Vec<LogLine>>,
    /// The thief's map between his turns.
    lookout: Option<Secrets>,
    /// Whether the host has a newer page than the one that asks.
    is_outdated: bool,
    summary: TableSummary,
}

/// A table's link, and its QR code as an SVG `path` in a square of `side` modules.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Invitation {
    pub link: String,
    pub side: usize,
    pub path: String,
}

/// What a [`Delivery`] is made of. The events are already only what the client may know.
pub struct Parcel<'a> {
    pub seating: &'a Seating,
    pub is_start: bool,
    pub is_outdated: bool,
    /// `None` if nothing has changed.
    pub news: Option<Vec<Event>>,
    pub reply: Option<Vec<Event>>,
    /// The log's lines that are no part of the game, and whether the page may lack one of them.
    pub announcements: &'a [(u64, String)],
    pub has_new_announcement: bool,
}

impl Delivery {
    pub fn new(session: &mut Session, client: Client, parcel: Parcel<'_>) -> Self {
        let Parcel { is_start, is_outdated, news, mut reply, .. } = parcel;
        let mut delivery = Self {
            started: None,
            news: None,
            reply: None,
            log: None,
            lookout: None,
            is_outdated,
            summary: TableSummary::new(session, client, parcel.seating),
        };
        if is_start {
            delivery.started = Some(Started::with_events(session, client, Vec::new()));
        }
        let mut needs_log = is_start;
        if let Some(mut events) = news {
            // The scanner shows a tip only while its key is held, so that is no news to tell.
            let is_held = |event: &mut Event| matches!(event, Event::Tip { by: None, .. });
            let last_tip = events.extract_if(.., is_held).last();
            if let Some(reply) = &mut reply
                && reply.is_empty()
            {
                reply.extend(last_tip);
            }
            needs_log |= parcel.has_new_announcement;
            needs_log |= events.iter().any(|event| matches!(event, Event::Undo { .. }));
            let lookout = session.waiting_thief_view(client.viewer);
            delivery.lookout = lookout.map(|it| Secrets::new(&session.setup().board, it));
            delivery.news = Some(Step::new(session, client, events));
        }
        if needs_log && session.setup().mode.has_seats() {
            delivery.log =
                Some(Log::new(session, client.viewer, parcel.announcements).into_lines());
        }
        if let Some(events) = reply
            && !events.is_empty()
        {
            delivery.reply = Some(Step::new(session, client, events));
        }
        delivery
    }

    /// Leaves out the board's picture and squares, which are most of a first delivery.
    pub fn remove_layout(&mut self) {
        if let Some(started) = &mut self.started {
            started.layout = None;
        }
    }
}
