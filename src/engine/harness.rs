//! Makes a game's twin, which differs in all that one viewer may not know: the thief's route,
//! other people's hands, tips and marks, the deck and the dice.
//!
//! What a viewer may know is written here a second time, so that a fault in `secrecy.rs` shows.

use std::any::Any;

use super::handler::AnyMode;
use super::modes::{ChaseHandler, ParlorHandler, ScannerHandler};
use super::{Client, Command, Seat, Session, Viewer};
use crate::dice::Dice;
use crate::parlor::cartagena::Cartagena;
use crate::parlor::{Parlor, connect4, sos, tiles};
use crate::save::{Mode, Setup};
use crate::table::harness::Inspect;

/// Whether a viewer may know a seat's cards, tips and marks.
pub fn may_know(setup: &Setup, viewer: Viewer, seat: Seat) -> bool {
    let is_thief = setup.thief_seat().map(Viewer::Seat) == Some(viewer);
    match setup.mode {
        _ if setup.thief_seat() == Some(seat) => is_thief,
        Mode::Play(Some(_)) | Mode::Scanner if !setup.is_thief_a_person() => true,
        Mode::Play(Some(_)) => viewer != Viewer::Table && !is_thief,
        _ => viewer == Viewer::Seat(seat),
    }
}

/// The viewer who must not notice a twin's changes, and the dice that make them. `None` for a plain copy.
type Stranger<'a> = Option<(Viewer, &'a mut Dice)>;

fn parlor<G: Parlor + Inspect>(
    mode: &dyn Any,
    stranger: &mut Stranger<'_>,
) -> Option<Box<dyn AnyMode>> {
    let mut handler = mode.downcast_ref::<ParlorHandler<G>>()?.clone();
    if let Some((viewer, dice)) = stranger {
        handler.0.table.game_mut().disturb_secrets(viewer.seat(), dice);
    }
    Some(Box::new(handler))
}

impl Session {
    pub(crate) fn copy(&self) -> Self {
        self.with_handler(self.handler_for(None))
    }

    pub(crate) fn twin(&self, viewer: Viewer, dice: &mut Dice) -> Self {
        let mut twin = self.with_handler(self.handler_for(Some((viewer, dice))));
        let setup = self.setup();
        let spaces = Vec::from_iter(setup.board.locations().map(|location| location.space()));
        for seat in setup.seats().seats().filter(|&seat| !may_know(setup, viewer, seat)) {
            let marks = (0..2).map(|_| *dice.pick(&spaces).unwrap()).collect();
            for command in [Command::Unmark(Vec::new()), Command::Mark(marks)] {
                // Bots and the thief have no notebook.
                let _ = twin.run(Client::guest(Viewer::Seat(seat)), command);
            }
        }
        twin
    }

    fn handler_for(&self, mut stranger: Stranger<'_>) -> Box<dyn AnyMode> {
        let mode: &dyn Any = &*self.handler;
        if let Some(mut handler) = mode.downcast_ref::<ChaseHandler>().cloned() {
            if let Some((viewer, dice)) = stranger {
                handler.seated.table.game_mut().disturb_secrets(viewer.seat(), dice);
                handler.seat_trackers.iter_mut().for_each(|tracker| tracker.forget());
            }
            return Box::new(handler);
        } else if let Some(mut handler) = mode.downcast_ref::<ScannerHandler>().cloned() {
            let thief = self.setup().thief_seat().map(Viewer::Seat);
            if let Some((_, dice)) = stranger.filter(|(viewer, _)| Some(*viewer) != thief) {
                handler.scanner.reroute(dice);
            }
            return Box::new(handler);
        }
        parlor::<Cartagena>(mode, &mut stranger)
            .or_else(|| parlor::<connect4::Connect4>(mode, &mut stranger))
            .or_else(|| parlor::<sos::Sos>(mode, &mut stranger))
            .or_else(|| parlor::<tiles::Tiles>(mode, &mut stranger))
            .expect("the other modes have one seat, and no secret from it")
    }

    fn with_handler(&self, handler: Box<dyn AnyMode>) -> Self {
        Self {
            handler,
            usages: self.usages.clone(),
            record: self.record.clone(),
            seats: self.seats.clone(),
            controllers: self.controllers.clone(),
            authors: self.authors.clone(),
            history: self.history.clone(),
            ..*self
        }
    }
}
