//! What the page is sent at a hosted table.

use serde::Serialize;

use super::hideout::Secrets;
use super::{Failure, Line, Room, Started, Step};
use crate::engine::{Client, Event, Viewer};

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Delivery {
    /// For a page that has just come, and when another game begins.
    started: Option<Started>,
    /// What has happened and how the game stands, unless nothing has changed.
    news: Option<Step>,
    /// The answer to the page's own command.
    reply: Option<Step>,
    /// All of it, at the start, after an undo, and when a seat has changed hands.
    log: Option<Vec<Line>>,
    /// For a thief, her map between her turns.
    lookout: Option<Secrets>,
    /// Whether the host has a newer page than the one that asks.
    pub(crate) is_outdated: bool,
}

/// A table's link, and its QR code as an SVG path on a square with sides this long.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Invitation {
    pub link: String,
    pub side: usize,
    pub path: String,
}

impl Room {
    /// The events are already only what the client may know.
    pub fn deliver(
        &mut self,
        client: Client,
        is_start: bool,
        has_announcement: bool,
        mut news: Option<Vec<Event>>,
        mut reply: Option<Vec<Event>>,
    ) -> Result<Delivery, Failure> {
        // The scanner shows a tip only while its key is held, so that is no news to tell.
        let is_held = |event: &mut Event| matches!(event, Event::Tip { by: None, .. });
        let tips = Vec::from_iter(news.iter_mut().flat_map(|news| news.extract_if(.., is_held)));
        if let Some(reply) = reply.as_mut().filter(|reply| reply.is_empty()) {
            reply.extend(tips.last().cloned());
        }
        let has_undo = news.iter().flatten().any(|event| matches!(event, Event::Undo { .. }));
        let wants_log =
            (is_start || has_undo || has_announcement) && self.session.setup().mode.has_seats();
        let opening = is_start.then(|| self.look(client));
        Ok(Delivery {
            started: opening.map(|opening| Started::new(self.session.record(), client, opening)),
            log: if wants_log { Some(self.log(client)?.iter().cloned().collect()) } else { None },
            lookout: news.as_ref().and_then(|_| self.lookout(client.viewer)),
            news: news.map(|events| self.step_with(client, events)),
            reply: reply
                .filter(|events| !events.is_empty())
                .map(|events| self.step_with(client, events)),
            is_outdated: false,
        })
    }

    fn lookout(&self, viewer: Viewer) -> Option<Secrets> {
        self.session
            .lookout(viewer)
            .map(|hideout| Secrets::new(&self.session.setup().board, hideout))
    }
}
