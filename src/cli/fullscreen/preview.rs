//! Keeps the offers up to date with what is pointed at or being typed.

use super::choices::Choice;
use super::link::{Job, Offers, Query};
use super::position::Position;
use super::state::{Action, App, Mode, Pick};
use crate::board::Square;
use crate::engine::{Offer, OfferQuery};
use crate::text::narrowed;

impl App {
    /// What a click on this square would pick.
    pub fn pick_of(&self, position: &Position, square: Square) -> Pick {
        match self.mode {
            Mode::PlacingCard(card)
            | Mode::Picked(Pick::Offers(OfferQuery::Card(card, Some(_)))) => {
                Pick::Offers(OfferQuery::Card(card, Some(square)))
            }
            _ if position.can_walk() => Pick::Offers(OfferQuery::Square(square)),
            _ => Pick::Square(square),
        }
    }

    /// The square of a space whose number is all that has been typed.
    pub fn typed_square(&self, position: &Position, line: &str) -> Option<Square> {
        let space = position.setup.board.find(&narrowed(line.trim())).ok()?;
        let is_mark = self.typed_marks(position, line).is_some();
        position.square_of(space).filter(|_| !position.is_thiefs_turn() && !is_mark)
    }

    /// What the board shows a path for: the pick, or else what a click or Enter would pick.
    pub fn pointed_at(&self, position: &Position) -> Option<Pick> {
        if !self.line.is_empty() {
            let square = self.typed_square(position, self.line.text())?;
            return Some(self.pick_of(position, square));
        }
        let action = self.hover.as_ref().map(|button| &button.action).or(self.focus.as_ref());
        match (&self.mode, action) {
            (Mode::Picked(pick), _) => Some(pick.clone()),
            // A hint takes a while, and is only given to somebody who asks.
            (_, Some(Action::Pick(Pick::Offers(OfferQuery::Hint)))) => None,
            (_, Some(Action::Pick(pick))) => Some(pick.clone()),
            (Mode::Moving, None)
                if self.cursor.is_none()
                    && let [only] = position.thief_choices() =>
            {
                position.square_of(only.space).map(Pick::Square)
            }
            (Mode::Moving | Mode::PlacingCard(_), None) => {
                Some(self.pick_of(position, self.cursor?))
            }
            _ => None,
        }
    }

    fn wanted_query(&self, position: &Position) -> Option<Query> {
        match self.pointed_at(position) {
            Some(Pick::Offers(query)) => Some(Query::Pointed(query)),
            Some(_) => None,
            None => {
                let first_line = self.line.text().lines().next()?;
                position.can_walk().then(|| Query::Typed(first_line.into()))
            }
        }
    }

    /// Asks for one query at a time, so that a fast mouse cannot flood a host.
    pub fn ask_for_offers(&mut self) {
        if self.asked.is_some() || self.is_playing() || !self.layers.is_empty() {
            return;
        }
        let Some(query) = self.position.as_ref().and_then(|it| self.wanted_query(it)) else {
            return;
        };
        if self.offers.as_ref().is_none_or(|offers| offers.query != query) {
            self.game.send(Job::Ask(query.clone()));
            self.asked = Some(query);
        }
    }

    pub fn take_offers(&mut self, offers: Offers) {
        self.asked = None;
        let Some(position) = self.position.clone() else { return };
        if offers.version != position.version {
            return;
        }
        self.offers = Some(offers);
        let is_typed_or_picked = !self.line.is_empty() || matches!(self.mode, Mode::Picked(_));
        // The board must not move under a mouse that is about to click the same square again.
        if is_typed_or_picked
            && self.cursor.is_none()
            && let Some(choice) = self.choices(&position).first()
        {
            let start = position.own_square();
            self.look_at(
                choice.path.last().copied(),
                choice.path.iter().copied().chain(start).collect(),
            );
        }
    }

    /// The answer about what is pointed at or typed, once it has come.
    pub fn answer(&self, position: &Position) -> Option<&Result<Vec<Offer>, String>> {
        let offers = self.offers.as_ref()?;
        (self.wanted_query(position).as_ref() == Some(&offers.query)).then_some(&offers.result)
    }

    /// What can be done about what is pointed at or typed. The first is what Enter does.
    pub fn choices(&self, position: &Position) -> Vec<Choice> {
        if !self.line.is_empty() && position.is_thiefs_turn() {
            return Choice::typed_by_thief(position, self.line.text());
        }
        let offers =
            self.answer(position).and_then(|answer| answer.as_deref().ok()).unwrap_or_default();
        match self.pointed_at(position) {
            Some(Pick::Ruse(ruse)) => vec![Choice::of_ruse(ruse)],
            Some(Pick::Square(square)) => {
                let space = position.space_on(square);
                let here = position.thief_choices().iter().filter(|it| Some(it.space) == space);
                here.map(|choice| Choice::of_thief(position, choice)).collect()
            }
            Some(Pick::Offers(OfferQuery::Square(_))) => {
                Choice::for_square(position, offers, self.card)
            }
            _ => offers.iter().map(|offer| Choice::of_offer(&position.setup, offer)).collect(),
        }
    }

    /// The choice whose path is drawn.
    pub fn previewed(&self, position: &Position) -> Option<Choice> {
        let choices = self.choices(position);
        let action = self.hover.as_ref().map(|button| &button.action).or(self.focus.as_ref());
        let is_meant = |choice: &Choice| action == Some(&Action::Confirm(choice.command.clone()));
        let index = choices.iter().position(is_meant).unwrap_or(0);
        choices.into_iter().nth(index)
    }
}
