//! Cartagena's bots. They see their own hand, and neither another nor the draw pile.

use super::rules::{CardCounts, MAX_ACTIONS_PER_TURN, PirateMove};
use super::tunnel::{Symbol, Tunnel, TunnelPlace};
use crate::dice::Dice;
use crate::table::{Level, Seat};

/// The unit of a position's worth: what one card in the hand is worth.
const CARD_WORTH: i32 = 600;
const WIN_WORTH: i32 = 100_000;

/// What the player to move may know.
#[derive(Clone, Copy, Debug)]
pub struct PlayerView {
    pub(super) tunnel: Tunnel,
    pub(super) seat: Seat,
    pub(super) next: Seat,
    pub(super) hand: CardCounts,
    pub(super) actions: u8,
    /// Cards drawn while thinking ahead, which cannot be known yet.
    pub(super) unseen: u8,
}

impl PlayerView {
    pub(super) fn legal(&self) -> Vec<PirateMove> {
        let mut moves = Vec::new();
        for from in self.tunnel.places(self.seat) {
            for symbol in Symbol::ALL {
                if from != TunnelPlace::BOAT && self.hand[symbol as usize] > 0 {
                    moves.push(PirateMove::Forward(from, symbol));
                }
            }
            if self.tunnel.behind(from).is_some() {
                moves.push(PirateMove::Back(from));
            }
        }
        if self.actions > 0 {
            moves.push(PirateMove::End);
        } else if moves.is_empty() {
            moves.push(PirateMove::Pass);
        }
        moves
    }

    fn after(mut self, step: PirateMove) -> Self {
        self.actions += 1;
        match step {
            PirateMove::Forward(from, symbol) => {
                self.hand[symbol as usize] -= 1;
                self.tunnel.shift(self.seat, from, self.tunnel.ahead(from, symbol));
            }
            PirateMove::Back(from) => {
                let (to, cards) = self.tunnel.behind(from).unwrap_or((from, 0));
                self.unseen += cards;
                self.tunnel.shift(self.seat, from, to);
            }
            PirateMove::End | PirateMove::Pass => self.actions = MAX_ACTIONS_PER_TURN,
        }
        self
    }

    /// For each place, how many random cards it would take to get to the boat as the tunnel stands.
    fn cards_needed(&self) -> [i32; TunnelPlace::BOAT.0 + 1] {
        let mut needed = [0; TunnelPlace::BOAT.0 + 1];
        let mut after_playing = [0; Symbol::ALL.len()];
        for place in (0..TunnelPlace::BOAT.0).rev() {
            needed[place] = CARD_WORTH + after_playing.iter().sum::<i32>() / 6;
            if place > 0 && self.tunnel.crowd[place] < self.tunnel.full {
                after_playing[self.tunnel.symbol(place) as usize] = needed[place];
            }
        }
        needed
    }

    /// A `wary` bot also minds what it leaves for the next player.
    fn worth(&self, wary: bool) -> i32 {
        if self.tunnel.has_escaped(self.seat) {
            return WIN_WORTH - i32::from(self.actions);
        }
        let needed = self.cards_needed();
        let debt = |seat: Seat| {
            self.tunnel.pirates[seat.0].iter().map(|place| needed[place.0]).sum::<i32>()
        };
        // Each card is worth less than the one before, and little once there are enough to finish.
        let useful = debt(self.seat) / CARD_WORTH;
        let cards = 0..i32::from(self.hand.iter().sum::<u8>() + self.unseen);
        let falling = |card: i32| (CARD_WORTH - 25 * card).max(CARD_WORTH / 3);
        let hand: i32 =
            cards.map(|card| if card < useful { falling(card) } else { CARD_WORTH / 20 }).sum();
        // Pirates that can be jumped over may be gone next turn, so distance counts by itself too.
        let progress: i32 =
            self.tunnel.pirates[self.seat.0].iter().map(|place| 10 * place.0 as i32).sum();
        hand + progress - debt(self.seat) + if wary { debt(self.next) / 2 } else { 0 }
    }

    /// The worth of the best way to finish this turn.
    fn best_turn(&self) -> i32 {
        if self.actions == MAX_ACTIONS_PER_TURN || self.tunnel.has_escaped(self.seat) {
            return self.worth(true);
        }
        self.legal().into_iter().map(|step| self.after(step).best_turn()).max().unwrap_or(i32::MIN)
    }
}

/// `medium` takes the best single action, and `hard` searches the whole turn.
pub(super) fn choose(view: &PlayerView, level: Level, dice: &mut Dice) -> Option<PirateMove> {
    let mut moves = view.legal();
    dice.shuffle(&mut moves);
    moves.into_iter().max_by_key(|&step| match level {
        Level::Easy => 0,
        Level::Medium => view.after(step).worth(false),
        // Of two orders for the same actions, drawing first shows more cards to choose from.
        Level::Hard => {
            view.after(step).best_turn() + i32::from(matches!(step, PirateMove::Back(_)))
        }
    })
}
