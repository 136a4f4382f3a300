//! Undo, by the consent of the other people.

use super::refusal::{Result, decline};
use super::table::HostedTable;
use crate::engine::{Client, Command, Seat};
use crate::page::UndoOffer;

impl HostedTable {
    pub fn offer_undo(&mut self, seat: Seat) -> Result<()> {
        if self.game.is_over() {
            decline!(FORBIDDEN, "the game is over, and its secrets are out: new starts another");
        } else if self.offer.as_ref().is_some_and(|offer| offer.waiting.contains(&seat)) {
            return self.answer_undo(seat, true);
        }
        self.check_not_full()?;
        let player = self.players.name(seat);
        let what = self.game.session.describe_undo()?;
        let waiting = self.players.seats().filter(|&other| other != seat).collect();
        self.offer = Some(UndoOffer { seat, player, what, waiting, refused_by: None });
        self.settle_undo()
    }

    pub fn answer_undo(&mut self, seat: Seat, agrees: bool) -> Result<()> {
        let Some(offer) = self.offer.as_mut().filter(|offer| offer.refused_by.is_none()) else {
            decline!(BAD_REQUEST, "nobody is asking for an undo");
        };
        if !agrees {
            offer.waiting.clear();
            offer.refused_by = Some(seat);
        } else if offer.seat == seat {
            decline!(FORBIDDEN, "it is for the others to agree");
        } else {
            offer.waiting.retain(|&other| other != seat);
        }
        self.settle_undo()
    }

    /// Carries the offer out, if nobody is left who must agree.
    pub fn settle_undo(&mut self) -> Result<()> {
        let Some(mut offer) = self.offer.clone().filter(|offer| offer.refused_by.is_none()) else {
            return Ok(());
        };
        offer.waiting.retain(|&seat| self.has_a_say(seat));
        self.offer = Some(offer).filter(|offer| !offer.waiting.is_empty());
        // A bot may have been put in the place of the person whose move it was.
        if self.offer.is_none() && self.game.session.can_undo() {
            self.game.run(Client::owner(), Command::Undo)?;
        }
        Ok(())
    }
}
