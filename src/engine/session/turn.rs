//! Whose turn it is, and who controls each seat.

use super::{Controller, Session, Turn};
use crate::engine::Viewer;
use crate::table::Seat;

impl Session {
    /// Who makes a seat's moves, or `None` if the game has no such seat.
    pub fn controller(&self, seat: Seat) -> Option<Controller> {
        self.controllers.get(seat.0).copied()
    }

    /// Gives a person's seat to a program or a stand-in, or back to the person.
    /// Only the setup can make a seat a bot's, so a change to or from [`Controller::Bot`] is ignored.
    pub fn set_controller(&mut self, seat: Seat, controller: Controller) {
        if let Some(present) = self.controllers.get_mut(seat.0)
            && *present != Controller::Bot
            && controller != Controller::Bot
        {
            *present = controller;
        }
    }

    /// Whose turn it is, or `None` once the game is over.
    pub fn turn(&self) -> Option<Turn> {
        let seat = self.handler.seat_to_act()?;
        let is_thief = self.seats.thief() == Some(seat);
        Some(Turn { seat, controller: self.controller(seat)?, is_thief })
    }

    /// Whether to call [`Self::step_bot`], because a bot or a stand-in is to act.
    pub fn is_bots_turn(&self) -> bool {
        matches!(self.turn(), Some(Turn { controller: Controller::Bot | Controller::StandIn, .. }))
    }

    /// The seat to act as a viewer, or the table if that seat is a bot's or the game is over.
    pub fn actor(&self) -> Viewer {
        match self.turn() {
            Some(turn) if turn.controller != Controller::Bot => Viewer::Seat(turn.seat),
            _ => Viewer::Table,
        }
    }

    pub(crate) fn is_thiefs_turn(&self) -> bool {
        self.turn().is_some_and(|turn| turn.is_thief)
    }
}
