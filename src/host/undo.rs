//! Undo, by the consent of the other people.

use itertools::Itertools;

use super::refusal::{Result, decline};
use super::table::HostedTable;
use crate::engine::{Client, Command, Event, Seat, Viewer};
use crate::page::UndoOffer;
use crate::render::{self, Audience};
use crate::text::listed;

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
        let (move_in_words, warning) = self.move_to_undo();
        // In the full game, the thief's choice is the only move that the table has not seen.
        let move_in_words = move_in_words.or_else(|| match self.players.thief() {
            Some(thief) if self.game.setup().mode.has_seats() => {
                Some(format!("{} moved the thief", self.players.name_on_screen(thief)))
            }
            _ => Some(what.clone()),
        });
        self.offer = Some(UndoOffer {
            seat,
            player,
            what,
            move_in_words,
            warning,
            waiting,
            refused_by: None,
        });
        self.lapsed_offer = None;
        self.settle_undo()
    }

    /// The move that an undo would take back, in a sentence, and a warning if a secret has come
    /// out since. Both use only what the whole table may know.
    fn move_to_undo(&self) -> (Option<String>, Option<String>) {
        let versions = self.game.session.versions_to_undo(Client::guest(Viewer::Table));
        let first = versions.first().into_iter().flatten();
        let deeds = first.filter_map(|event| match event {
            Event::End { by } => Some((by, "ended the turn".into())),
            Event::Roll { .. } => None,
            _ => render::deed(self.game.setup(), event, Audience::Keypad),
        });
        let deeds = Vec::from_iter(deeds);
        let words = deeds.first().map(|(mover, _)| {
            let own = deeds.iter().filter(|(by, _)| by.seat == mover.seat).map(|(_, deed)| deed);
            format!("{} {}", mover.name_on_screen(), listed(own, "and"))
        });
        let secret = |event: &Event| match event {
            Event::Tip { .. } => Some("a tip"),
            Event::Arrest { .. } => Some("whether an arrest was right"),
            Event::Card { .. } => Some("a card from somebody's hand"),
            Event::Clue(_) => Some("the thief's next clue"),
            _ => None,
        };
        let secrets = listed(versions.iter().flatten().filter_map(secret).unique(), "and");
        let warning = format!("That has shown {secrets}, which nobody can forget.");
        (words, (!secrets.is_empty()).then_some(warning))
    }

    /// Ends any request to undo, since somebody has moved.
    pub fn let_offer_lapse(&mut self) {
        if let Some(offer) = self.offer.take().filter(|offer| offer.refused_by.is_none()) {
            let why = "because the game has moved on";
            self.lapsed_offer =
                Some(format!("{}'s request to undo has lapsed, {why}.", offer.player));
        }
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
