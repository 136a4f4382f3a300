//! Reads a game for the screen: its position now, or a whole playback.

use std::sync::Arc;

use super::link::{Slide, Slideshow};
use super::log::Log;
use super::position::{Position, Privacy};
use super::story::Story;
use crate::cli::connection::Connection;
use crate::engine::{Client, Event, Playback, Session, View};
use crate::render;

/// Each step of a playback is kept in memory, so a longer save is told in sentences.
pub const MAX_PLAYBACK_STEPS: usize = 10_000;

/// The position for somebody who only looks on. Returns `None` unless it is the full game.
pub fn position(game: &dyn Connection, client: Client) -> Option<Position> {
    let view = game.view(client);
    let ending = render::ending(game.setup(), &view);
    let View::Chase(view) = view else { return None };
    let viewer = client.viewer.seat();
    let table = game.table_status();
    Some(Position {
        setup: game.setup().clone(),
        version: game.version(),
        turn: game.turn(),
        actor: None,
        viewer,
        privacy: Privacy::Open,
        inventory: game.inventory(client.viewer, viewer.unwrap_or(view.active)),
        thief_view: game
            .thief_view(client.viewer)
            .or_else(|| game.waiting_thief_view(client.viewer)),
        usages: game.usages().into(),
        completions: Vec::new(),
        is_assisted: table.as_ref().map_or(client.is_assisted(), |table| table.is_assisted),
        is_sound_on: false,
        is_stalled: false,
        next_case: None,
        table,
        ending,
        view,
    })
}

/// One step of a playback. A step that tells nothing, such as a mark, gives none.
fn slide(session: &Session, client: Client, events: &[Event]) -> Option<Slide> {
    let story = Story { setup: session.setup(), mover: None, is_shared: false, shows_marks: true };
    let mut slide = Slide::default();
    let mut log = Log::default();
    for scene in events.iter().flat_map(|event| story.scenes(event)) {
        log.extend(scene.words);
        slide.cues.extend(scene.cues.iter().filter(|_| !scene.waits_for_sound));
        slide.markings.path.extend(scene.walk.into_iter().flat_map(|(_, path)| path));
    }
    let position = position(session, client)?;
    slide.text = log.text();
    if let Some(ending) = &position.ending {
        slide.text.extend(["\n", ending.lines().last().unwrap_or_default()]);
    }
    slide.focus = slide.markings.path.last().copied().or(position.own_square());
    slide.clues = position.view.numbered_clues.as_slice().into();
    slide.position = Some(Arc::new(position));
    (!slide.text.is_empty()).then_some(slide)
}

pub fn playback(mut playback: Playback<'_>, client: Client) -> Option<Slideshow> {
    let opening = playback.session().opening(client);
    let mut slides = vec![slide(playback.session(), client, &opening)?];
    let viewer = client.viewer;
    while let Some(events) = playback.step().map(|reply| Vec::from_iter(reply.events(viewer))) {
        slides.extend(slide(playback.session(), client, &events));
    }
    Some(Slideshow { title: "Playback".into(), slides })
}
