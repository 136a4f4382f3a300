//! The part of a full game that everybody can see, and the rules that need no secrets.

use super::{
    Card, Distances, Dollars, Move, Movement, Movements, Needs, Paths, Penalty, Poster, Target,
    WalkMode,
};
use crate::board::{Ground, Space, Square};
use crate::error::{Result, refuse};
use crate::table::Seat;
use crate::text::{counted, listed};
use crate::thief::Clue;

/// What each crime after a thief's first adds to his reward.
pub const EACH_FURTHER_CRIME: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detective {
    pub square: Square,
    pub money: Dollars,
    /// Whether the detective has yet to lose a turn and pay the fine for a wrong arrest.
    pub fined: bool,
    pub lost_turns: u32,
    pub cards: Movements,
    /// The fines that the detective could not pay.
    pub debt: Dollars,
}

impl Detective {
    pub(super) fn turns_to_skip(&self) -> u32 {
        self.lost_turns + u32::from(self.fined)
    }
}

/// How far a turn's move has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MovePhase {
    #[default]
    NotMoved,
    /// Rode from the station that the turn began on, and may still walk.
    Rode,
    Walked,
    Finished,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TurnState {
    pub seat: Seat,
    pub roll: [u8; 2],
    /// The movement card that was played, under the modern rules.
    pub movement: Option<Movement>,
    /// The squares that may still be walked.
    pub steps: u16,
    pub phase: MovePhase,
    pub card_played: bool,
    /// Whether the same detective takes the next turn too.
    pub again: bool,
}

/// The public state of a full game: the pawns, the money, the turn and the poster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub detectives: Vec<Detective>,
    pub turn: TurnState,
    pub poster: Poster,
    /// The thief's last clue other than a stay.
    pub last_clue: Clue,
    /// This thief's crimes and escapes.
    pub crimes: u64,
    pub escapes: u64,
    /// How many thieves have been caught.
    pub caught: u64,
    /// The crimes of those thieves, plus the wrong arrests that count as crimes.
    pub earlier_crimes: u64,
}

impl Scene {
    /// The detective whose turn it is.
    pub fn active(&self) -> &Detective {
        &self.detectives[self.turn.seat.0]
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.detectives.len()).map(Seat)
    }

    pub fn rivals(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| seat != self.turn.seat)
    }

    /// The spaces that fit the last clue, nearest first.
    pub fn suspects(&self, paths: &Paths) -> Vec<Space> {
        paths.suspects(self.poster.trick, self.last_clue, self.active().square)
    }

    pub fn reward(&self) -> Dollars {
        // A detective alone plays for stars.
        if self.poster.reward.is_nothing() {
            return self.poster.reward;
        }
        Dollars(self.poster.reward.0 + EACH_FURTHER_CRIME * self.crimes.saturating_sub(1))
    }

    pub fn all_crimes(&self) -> u64 {
        self.earlier_crimes + self.crimes
    }

    /// Whether the detective to act has yet to play a movement card.
    pub fn awaits_movement(&self) -> bool {
        self.turn.movement.is_none() && !self.active().cards.is_empty()
    }

    pub(super) fn check_movement(&self) -> Result<()> {
        if self.awaits_movement() {
            let cards = listed(self.active().cards.iter(), "or");
            refuse!(Illegal, "a turn starts with a movement card: {cards}");
        }
        Ok(())
    }

    pub fn use_movement(&mut self, card: Movement) -> Result<()> {
        let cards = self.active().cards;
        if cards.is_empty() {
            refuse!(Illegal, "only the modern rules have movement cards");
        } else if let Some(played) = self.turn.movement {
            refuse!(
                Illegal,
                "you have already played {played} in this turn: type end to finish your turn"
            );
        } else if !cards.full_hand().has(card) {
            refuse!(Illegal, "a detective alone has no card {card}");
        } else if !cards.has(card) {
            let held = listed(cards.iter(), "and");
            refuse!(Illegal, "you get {card} back when you regroup: you hold {held}");
        }
        self.detectives[self.turn.seat.0].cards = cards.after(card);
        self.turn.movement = Some(card);
        self.turn.steps = card.steps();
        Ok(())
    }

    /// Each movement card that can be played now, shortest first, with the position after it.
    pub fn after_movements(&self) -> impl Iterator<Item = (Movement, Self)> {
        self.active().cards.iter().rev().filter_map(|card| {
            let mut after = self.clone();
            after.use_movement(card).ok().map(|()| (card, after))
        })
    }

    /// The position as it would be if the turn of `seat` began now.
    pub fn at_turn_of(&self, seat: Seat) -> Self {
        Self { turn: TurnState { seat, ..TurnState::default() }, ..self.clone() }
    }

    pub fn walk_mode(&self) -> WalkMode {
        let is_climbing = self.turn.movement == Some(Movement::Climb);
        if is_climbing { WalkMode::Climbing } else { WalkMode::Walking }
    }

    /// How many steps each square is from the detective to act, in this turn.
    pub(super) fn distances<'a>(&self, paths: &'a Paths) -> Distances<'a> {
        paths.by(self.walk_mode(), self.active().square)
    }

    /// Charges the active detective for a wrong arrest. Returns what they paid at once.
    pub(super) fn charge_penalty(&mut self, penalty: Penalty) -> Dollars {
        let seat = self.turn.seat;
        match penalty {
            Penalty::TurnAndFine(_) => self.detectives[seat.0].fined = true,
            Penalty::Crime => self.earlier_crimes += 1,
            Penalty::Stars => {}
            Penalty::Fine(fine) => {
                let paid = self.take(seat, fine);
                self.detectives[seat.0].debt.0 += fine.0 - paid.0;
                return paid;
            }
        }
        Dollars(0)
    }

    /// Has the active detective pay as much of their debt as they can. Returns the amount.
    pub(super) fn pay_debt(&mut self) -> Dollars {
        let paid = self.take(self.turn.seat, self.active().debt);
        self.detectives[self.turn.seat.0].debt.0 -= paid.0;
        paid
    }

    fn is_taken(&self, paths: &Paths, square: Square) -> bool {
        let shared = matches!(paths.ground(square), Ground::Agency | Ground::Station);
        !shared && self.rivals().any(|seat| self.detectives[seat.0].square == square)
    }

    pub(super) fn is_free(&self, paths: &Paths, square: Square) -> bool {
        !paths.is_window(square) && !self.is_taken(paths, square)
    }

    fn can_walk_to(&self, paths: &Paths, square: Square) -> bool {
        let here = self.distances(paths);
        let steps = self.turn.steps;
        // A full roll that ends on somebody may step aside, which can be one square farther.
        let is_blocked_end = |near| here.from(near) == steps && self.is_taken(paths, near);
        let aside = || paths.steps_from(square).any(is_blocked_end);
        let near_enough =
            (1..=steps).contains(&here.from(square)) || here.from(square) == steps + 1 && aside();
        near_enough && self.is_free(paths, square)
    }

    /// The squares that can be walked to now.
    pub fn reach(&self, paths: &Paths) -> Vec<Square> {
        let here = self.distances(paths);
        // Every view asks this several times, so the many squares that are too far are skipped first.
        let is_near = |square: &Square| here.from(*square) <= self.turn.steps + 1;
        let near = paths.walkable().iter().copied().filter(is_near);
        near.filter(|&square| self.can_walk_to(paths, square)).collect()
    }

    pub fn can_ride(&self, paths: &Paths) -> bool {
        let fresh = matches!(self.turn.phase, MovePhase::NotMoved | MovePhase::Walked);
        fresh
            && !self.awaits_movement()
            && paths.stations().len() > 1
            && paths.ground(self.active().square) == Ground::Station
    }

    /// Whether no step, card, ride or arrest is left in this turn.
    pub(super) fn is_turn_spent(&self, paths: &Paths) -> bool {
        let can_arrest = paths.spaces_beside(self.active().square).next().is_some();
        self.turn.steps == 0
            && (self.turn.card_played || self.turn.movement.is_some())
            && !self.can_ride(paths)
            && !can_arrest
    }

    /// The square in reach, perhaps the present one, that is nearest to `goal`.
    pub fn toward(&self, paths: &Paths, goal: Square) -> Square {
        let here = self.active().square;
        let rank =
            |&square: &Square| (paths.to(goal).from(square), self.distances(paths).from(square));
        self.reach(paths).into_iter().chain([here]).min_by_key(rank).unwrap_or(here)
    }

    /// The free square nearest to `goal`.
    pub fn free_near(&self, paths: &Paths, goal: Square) -> Square {
        let free = paths.walkable().iter().copied().filter(|&square| self.is_free(paths, square));
        free.min_by_key(|&square| paths.to(goal).from(square)).unwrap_or(paths.agency())
    }

    /// A walk to `square`, unless the detective is there.
    pub(super) fn walk_to(&self, square: Square) -> Option<Move> {
        (square != self.active().square).then_some(Move::Walk(square))
    }

    /// The moves that walk to a square that touches `space`, if need be, and name it.
    pub fn approach(&self, paths: &Paths, space: Space) -> Option<Vec<Move>> {
        let here = self.active().square;
        let stay = paths.arrest_squares(space).find(|&square| square == here);
        let square = stay.or_else(|| {
            paths.arrest_squares(space).find(|&square| self.can_walk_to(paths, square))
        })?;
        Some(self.walk_to(square).into_iter().chain([Move::Arrest(space)]).collect())
    }

    /// Whether a walk in this turn can end in an arrest at `space`, with any playable movement card.
    pub fn can_name(&self, paths: &Paths, space: Space) -> bool {
        self.approach(paths, space).is_some()
            || self.after_movements().any(|(_, after)| after.approach(paths, space).is_some())
    }

    /// Every way to play the card in `slot` now.
    pub(super) fn uses(&self, paths: &Paths, slot: usize, card: Card) -> Vec<Move> {
        let targets: Vec<Target> = match card.needs(self.detectives.len()) {
            Needs::Nothing => vec![Target::None],
            Needs::Square => paths.walkable().iter().copied().map(Target::Square).collect(),
            Needs::Rival | Needs::AnyDetective => self.seats().map(Target::Detective).collect(),
        };
        let allowed = |&target: &Target| self.check_card(paths, card, target).is_ok();
        targets.into_iter().filter(allowed).map(|target| Move::Card(slot, target)).collect()
    }

    /// Returns the number of steps walked.
    pub fn walk(&mut self, paths: &Paths, to: Square) -> Result<u16> {
        let distance = self.distances(paths).from(to);
        if !self.can_walk_to(paths, to) {
            self.check_free(paths, to)?;
            if distance == 0 {
                refuse!(Illegal, "you are already on {to}");
            }
            let left = counted(self.turn.steps, "step");
            refuse!(Illegal, "{to} is out of reach: you have {left} left");
        }
        self.turn.steps = self.turn.steps.saturating_sub(distance);
        self.move_to(to, MovePhase::Walked);
        Ok(distance)
    }

    pub fn ride(&mut self, paths: &Paths, to: Square) -> Result<()> {
        if paths.ground(to) != Ground::Station {
            refuse!(Illegal, "{to} is not a station");
        } else if to == self.active().square {
            refuse!(Illegal, "you are already on that station");
        } else if paths.ground(self.active().square) != Ground::Station {
            refuse!(Illegal, "a ride starts on a station, and you are not on one");
        } else if !self.can_ride(paths) {
            refuse!(Illegal, "you cannot ride now: a ride starts the move, or ends a walk");
        }
        let starts_move = self.turn.phase == MovePhase::NotMoved;
        self.move_to(to, if starts_move { MovePhase::Rode } else { MovePhase::Finished });
        Ok(())
    }

    fn move_to(&mut self, square: Square, phase: MovePhase) {
        self.detectives[self.turn.seat.0].square = square;
        self.turn.phase = phase;
        if phase == MovePhase::Finished {
            self.turn.steps = 0;
        }
    }

    fn check_free(&self, paths: &Paths, square: Square) -> Result<()> {
        if paths.is_window(square) {
            refuse!(Illegal, "{square} is a window, and nobody can stop on one");
        } else if self.is_taken(paths, square) {
            refuse!(Illegal, "another detective stands on {square}");
        }
        Ok(())
    }

    pub(super) fn check_card(&self, paths: &Paths, card: Card, target: Target) -> Result<()> {
        if self.turn.card_played {
            refuse!(Illegal, "you have already played a card this turn");
        }
        match (card.needs(self.detectives.len()), target) {
            (Needs::Nothing, Target::None) => {}
            (Needs::Nothing, _) => refuse!(Illegal, "{card} takes no target"),
            (Needs::Square, Target::Square(square)) => self.check_free(paths, square)?,
            (Needs::Square, _) => refuse!(Illegal, "{card} needs a space or a square to move to"),
            (Needs::Rival, Target::Detective(seat)) if seat == self.turn.seat => {
                refuse!(Illegal, "{card} is played on another detective")
            }
            (_, Target::Detective(seat)) if seat.0 < self.detectives.len() => {}
            _ => refuse!(Illegal, "{card} needs a detective's name or number"),
        }
        match card {
            Card::Anywhere if self.turn.phase != MovePhase::NotMoved => {
                refuse!(Illegal, "{card} is instead of walking, and you have already moved")
            }
            Card::ExtraSquares(_) if self.turn.phase == MovePhase::Finished => {
                refuse!(Illegal, "your move is over, so extra squares cannot be walked")
            }
            Card::Tip(price) if self.active().money < price => {
                refuse!(Illegal, "the tip costs {price}, and you have {}", self.active().money)
            }
            _ => Ok(()),
        }
    }

    /// Applies the public effects of a card. Returns the money that changed hands.
    pub(super) fn play_card(
        &mut self,
        paths: &Paths,
        card: Card,
        target: Target,
    ) -> Result<Dollars> {
        self.check_card(paths, card, target)?;
        self.turn.card_played = true;
        let me = self.turn.seat;
        match (card, target) {
            (Card::AnotherTurn, _) => self.turn.again = true,
            (Card::LoseTurn, Target::Detective(seat)) => self.detectives[seat.0].lost_turns += 1,
            (Card::Anywhere, Target::Square(square)) => self.move_to(square, MovePhase::Finished),
            (Card::ExtraSquares(count), _) => self.turn.steps += u16::from(count),
            (Card::Tip(price), _) => return Ok(self.take(me, price)),
            (Card::Collect(amount), Target::Detective(seat)) => {
                let paid = self.take(seat, amount);
                self.detectives[me.0].money.0 += paid.0;
                return Ok(paid);
            }
            (Card::BackToAgency, Target::Detective(seat)) => {
                self.detectives[seat.0].square = paths.agency()
            }
            _ => {}
        }
        Ok(Dollars(0))
    }

    /// Takes `amount` from a detective, or all their money if that is less. Returns what was taken.
    pub(super) fn take(&mut self, seat: Seat, amount: Dollars) -> Dollars {
        let money = &mut self.detectives[seat.0].money;
        let paid = amount.min(*money);
        money.0 -= paid.0;
        paid
    }
}
