//! A full game from its start, to watch once it is over.

use std::collections::VecDeque;

use serde::Serialize;

use crate::engine::{Client, Error, Event, Playback, Session, View, Viewer};

use super::beat::{BeatMaker, PageBeat, Route};
use super::chase::ChaseState;
use super::step::DescribedClue;

/// A long game has a few hundred commands. A longer save is shown from this many before its end.
const MAX_FRAMES: usize = 1000;

/// One command, and how the game stood after it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PlaybackFrame {
    beats: Vec<PageBeat>,
    clues: Vec<DescribedClue>,
    state: ChaseState,
    #[serde(skip)]
    changes: usize,
    #[serde(skip)]
    is_start: bool,
}

/// The last game as it finally went, with the thief in sight.
pub(super) fn frames(session: &Session) -> Result<VecDeque<PlaybackFrame>, Error> {
    if session.view(Client::owner()).is_under_way() {
        return Err(Error::forbidden("the playback is for a game that is over"));
    }
    let record = session.record();
    let beat_maker = BeatMaker::new(record.setup());
    let mut playback = Playback::new(record)?;
    let frame = |session: &Session, events: &[Event]| {
        let view = session.view(Client::owner());
        let View::Chase(chase) = &view else { return None };
        let described = |&clue| DescribedClue::new(&record.setup().board, clue, chase.wanted);
        Some(PlaybackFrame {
            beats: beat_maker.tell(events, &Route::default()),
            clues: chase.clues.iter().map(described).collect(),
            state: ChaseState::new(session, Viewer::Table, &view, chase),
            changes: session.changes(),
            is_start: matches!(events.first(), Some(Event::New { .. })),
        })
    };
    let opening = playback.session().opening(Client::owner().held_by(Viewer::All));
    let mut frames = VecDeque::from_iter(frame(playback.session(), &opening));
    while let Some(events) = playback.step().map(|reply| Vec::from_iter(reply.events(Viewer::All)))
    {
        while frames.pop_back_if(|frame| frame.changes > playback.session().changes()).is_some() {}
        if !matches!(events.first(), None | Some(Event::Marks { .. } | Event::Undo { .. })) {
            frames.extend(frame(playback.session(), &events));
        }
        if frames.len() > MAX_FRAMES {
            frames.pop_front();
        }
    }
    Ok(frames.split_off(frames.iter().rposition(|frame| frame.is_start).unwrap_or(0)))
}
