//! Cartagena's bots. They see their own hand, and neither another nor the draw pile.

use super::track::{Place, Symbol, Track};
use super::{ACTIONS, Hand, Move};
use crate::dice::Dice;
use crate::table::{Level, Seat};

/// Worth is in tenths of a space. A card moves a pirate about this far.
const CARD: i32 = 60;
const WON: i32 = 100_000;

/// What the player to move may know.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub(super) track: Track,
    pub(super) seat: Seat,
    pub(super) next: Seat,
    pub(super) hand: Hand,
    pub(super) actions: u8,
    /// Cards drawn while thinking ahead, which cannot be known yet.
    pub(super) unseen: u8,
}

impl View {
    pub(super) fn legal(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for from in self.track.places(self.seat) {
            let held = Symbol::ALL
                .into_iter()
                .filter(|&symbol| from != Place::BOAT && self.hand[symbol as usize] > 0);
            moves.extend(held.map(|symbol| Move::Forward(from, symbol)));
            moves.extend(self.track.behind(from).map(|_| Move::Back(from)));
        }
        if self.actions > 0 {
            moves.push(Move::End);
        } else if moves.is_empty() {
            moves.push(Move::Pass);
        }
        moves
    }

    fn after(mut self, step: Move) -> Self {
        self.actions += 1;
        match step {
            Move::Forward(from, symbol) => {
                self.hand[symbol as usize] -= 1;
                self.track.shift(self.seat, from, self.track.ahead(from, symbol));
            }
            Move::Back(from) => {
                let (to, cards) = self.track.behind(from).unwrap_or((from, 0));
                self.unseen += cards;
                self.track.shift(self.seat, from, to);
            }
            Move::End | Move::Pass => self.actions = ACTIONS,
        }
        self
    }

    /// The average jump that one card would give a player's rearmost pirate.
    fn opening(&self, seat: Seat) -> i32 {
        let rear = self.track.pirates[seat.0][0];
        Symbol::ALL
            .into_iter()
            .map(|symbol| (self.track.ahead(rear, symbol).0 - rear.0) as i32 * 10)
            .sum::<i32>()
            / 6
    }

    fn worth(&self, wary: bool) -> i32 {
        if self.track.has_escaped(self.seat) {
            return WON - i32::from(self.actions);
        }
        let pirates = self.track.pirates[self.seat.0];
        let progress: i32 = pirates
            .iter()
            .map(|&place| place.0 as i32 * 10 + if place == Place::BOAT { CARD / 2 } else { 0 })
            .sum();
        // Each card is worth less than the one before, and little once there are enough to finish.
        let needed: i32 =
            pirates.iter().map(|place| (Place::BOAT.0 - place.0).div_ceil(6) as i32).sum();
        let cards = i32::from(self.hand.iter().sum::<u8>() + self.unseen);
        let hand: i32 =
            (0..cards).map(|card| if card < needed { (CARD - 4 * card).max(15) } else { 2 }).sum();
        progress
            + hand
            + if wary { (self.opening(self.seat) - self.opening(self.next)) / 2 } else { 0 }
    }

    /// The worth of the best way to finish this turn.
    fn best_turn(&self) -> i32 {
        if self.actions == ACTIONS || self.track.has_escaped(self.seat) {
            return self.worth(true);
        }
        self.legal().into_iter().map(|step| self.after(step).best_turn()).max().unwrap_or(i32::MIN)
    }
}

/// `medium` takes the best single action, and `hard` searches the whole turn.
pub(super) fn choose(view: &View, level: Level, dice: &mut Dice) -> Option<Move> {
    let mut moves = view.legal();
    dice.shuffle(&mut moves);
    moves.into_iter().max_by_key(|&step| match level {
        Level::Easy => 0,
        Level::Medium => view.after(step).worth(false),
        // Of two orders for the same actions, drawing first shows more cards to choose from.
        Level::Hard => view.after(step).best_turn() + i32::from(matches!(step, Move::Back(_))),
    })
}
