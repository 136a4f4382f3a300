//! A full game from its start: for the log after a reload, and to watch once it is over.

use std::collections::VecDeque;

use serde::Serialize;
use stop_thief::engine::{Engine, Error, Event, Playback, View, Viewer};
use stop_thief::save::Record;

use crate::beat::{Beat, Teller};
use crate::chase::ChaseState;
use crate::step::Described;

/// A long game has a few hundred commands. A longer save is shown from this many before its end.
const LATEST: usize = 1000;

/// One command, and how the game stood after it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Frame {
    beats: Vec<Beat>,
    clues: Vec<Described>,
    state: ChaseState,
}

/// For each command that stands: its events, how many changes stood after it, and what `keep` makes
/// of the game after it.
fn commands<T>(
    record: &Record,
    viewer: Viewer,
    keep: impl Fn(&Engine) -> T,
) -> Result<VecDeque<(Vec<Event>, usize, T)>, Error> {
    let mut playback = Playback::new(record)?;
    let opening = playback.engine().opening().events(viewer).collect();
    let mut commands = VecDeque::from([(opening, 0, keep(playback.engine()))]);
    loop {
        let Some(reply) = playback.step() else { return Ok(commands) };
        let events: Vec<Event> = reply.events(viewer).collect();
        let changes = playback.engine().changes();
        while commands.pop_back_if(|(_, then, _)| *then > changes).is_some() {}
        if !matches!(events.first(), None | Some(Event::Marks { .. })) {
            commands.push_back((events, changes, keep(playback.engine())));
        }
        if commands.len() > LATEST {
            commands.pop_front();
        }
    }
}

/// All that has been told and not undone.
pub(crate) fn log(engine: &Engine) -> Result<Vec<Beat>, Error> {
    let teller = Teller::new(engine.setup());
    let commands = commands(engine.record(), engine.screen_viewer(), |_| ())?;
    Ok(commands.iter().flat_map(|(events, ..)| teller.tell(events, &[])).collect())
}

/// The last game as it finally went, with the thief in sight.
pub(crate) fn frames(record: &Record) -> Result<Vec<Frame>, Error> {
    let (setup, teller) = (record.setup(), Teller::new(record.setup()));
    let position = |engine: &Engine| {
        let view = engine.view(Viewer::Table);
        let View::Chase(chase) = &view else { return None };
        let clues = chase.clues.iter().map(|&clue| Described::new(&setup.board, clue)).collect();
        Some((clues, ChaseState::new(engine, &view, chase)))
    };
    let mut frames = Vec::new();
    for (events, _, position) in commands(record, Viewer::All, position)? {
        if matches!(events.first(), Some(Event::New { .. })) {
            frames.clear();
        }
        if let Some((clues, state)) = position
            && !matches!(events.first(), Some(Event::Undo { .. }))
        {
            frames.push(Frame { beats: teller.tell(&events, &[]), clues, state });
        }
    }
    Ok(frames)
}
