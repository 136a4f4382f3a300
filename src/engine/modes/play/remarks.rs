//! A detective's mistake in words: what they did, what the hard bot would have done, and why.

use itertools::Itertools;

use crate::board::{Ground, Square};
use crate::chase::{
    Card, CardReason, ChaseRules, Mistake, Move, Movement, MovementReason, Occasion, Paths, Target,
    WalkReason,
};
use crate::engine::analysis::review::tracker_after;
use crate::engine::analysis::why::chance_of;
use crate::engine::{Moment, MomentKind};
use crate::table::{Players, Seat};
use crate::text::{counted, listed, whole_percent};
use crate::tracker::{Chain, Tracker};

pub fn moment(
    mistake: &Occasion<(Mistake, f64)>,
    rules: &ChaseRules,
    chain: &Chain,
    players: &Players,
) -> Moment {
    let seat = mistake.seat;
    let remark = Remark {
        paths: &rules.paths,
        is_team: rules.crime_limit.is_some(),
        players,
        seat,
        name: players.name_on_screen(seat),
        tracker: tracker_after(chain, mistake.known.iter().copied()),
    };
    let (kind, text) = match &mistake.what.0 {
        Mistake::MissedArrest(space) => (
            MomentKind::MissedArrest,
            format!(
                "{} missed a sure arrest. The thief could only be on {space}, and that was in reach.",
                remark.name
            ),
        ),
        Mistake::Walk(end, better, reason) => {
            (MomentKind::Walk, remark.on_walk(*end, better, *reason))
        }
        Mistake::Movement(card, better, reason) => {
            (MomentKind::Card, remark.on_movement(*card, better, *reason))
        }
        Mistake::Card(played, better, reason) => {
            (MomentKind::Card, remark.on_card(*played, *better, *reason))
        }
    };
    let clues = mistake.known.iter().filter(|fact| fact.sound().is_some()).count();
    let square = if let Mistake::Walk(end, ..) = mistake.what.0 { end } else { mistake.square };
    Moment { seat, case: mistake.thief + 1, after: clues as u64, kind, text, square: Some(square) }
}

struct Remark<'a> {
    paths: &'a Paths,
    is_team: bool,
    players: &'a Players,
    /// Who made the mistake.
    seat: Seat,
    name: String,
    /// What that detective could know.
    tracker: Tracker,
}

impl Remark<'_> {
    fn place(&self, square: Square) -> String {
        let paths = self.paths;
        let spaces = paths.board().locations().map(|location| location.space());
        match paths.ground(square) {
            Ground::Numbered(space, _) => space.to_string(),
            Ground::Agency => "the agency".into(),
            Ground::Station => format!("the station by {}", paths.name(square)),
            _ => {
                let nearest = spaces.min_by_key(|&space| paths.to_arrest(space).from(square));
                format!("a square by {}", nearest.iter().format(""))
            }
        }
    }

    /// Some moves, in words that follow "would have".
    fn actions(&self, moves: &[Move]) -> String {
        let mut actions = Vec::new();
        for step in moves {
            match *step {
                Move::Use(card) => actions.push(format!("played {card}")),
                Move::Walk(to) => actions.push(format!("walked to {}", self.place(to))),
                Move::Ride(to) => actions.push(format!("ridden to {}", self.place(to))),
                Move::Arrest(space) => {
                    let chance = whole_percent(chance_of(&self.tracker, space));
                    actions.push(format!("tried an arrest at {space}, which had {chance}"));
                }
                _ => {}
            }
        }
        if actions.is_empty() { "stayed put".into() } else { listed(actions, "and") }
    }

    fn on_walk(&self, end: Square, better: &[Move], reason: WalkReason) -> String {
        let aim = match reason {
            WalkReason::Arrest => "",
            WalkReason::ThisThief => ", for a better chance of reaching the thief soon",
            WalkReason::NextThief => ", to be well placed for the next thief",
        };
        let likeliest = self.tracker.chances()[0].space;
        let away = counted(self.paths.to_arrest(likeliest).from(end), "step");
        format!(
            "{} ended the turn on {}, {away} from the likeliest space, {likeliest}. The hard bot would have {}{aim}.",
            self.name,
            self.place(end),
            self.actions(better)
        )
    }

    fn on_movement(&self, played: Movement, better: &[Move], reason: MovementReason) -> String {
        let why = match reason {
            MovementReason::OutOfReach => format!("The card {played} could not get there."),
            MovementReason::Tip => "The card ask gets a tip after the turn.".into(),
            MovementReason::TakeBack => "The card regroup takes back the played cards.".into(),
            MovementReason::Keep => format!("That keeps {played} for a later turn."),
        };
        let actions = self.actions(better);
        format!("{} played the card {played}. The hard bot would have {actions}. {why}", self.name)
    }

    fn on_card(&self, played: Option<Card>, better: Option<Card>, reason: CardReason) -> String {
        let played = played.map_or("no card".into(), |card| format!("\"{card}\""));
        let better = better.map_or("kept that card".into(), |card| format!("played \"{card}\""));
        let why = match reason {
            CardReason::Wins => "to win the game at once with that money".into(),
            CardReason::NewCard => "mainly to draw a new card in its place".into(),
            CardReason::Keep(card) => format!("mainly to keep \"{card}\" for later"),
            CardReason::Helps(card, target) => self.benefit(card, target),
            CardReason::Harms(card, target) => self.harm(card, target),
        };
        format!("{} played {played}. The hard bot would have {better}, {why}.", self.name)
    }

    /// The other detective whom a card is played on.
    fn other(&self, target: Target) -> Option<String> {
        match target {
            Target::Detective(seat) if seat != self.seat => {
                Some(self.players.name_in_sentence(seat))
            }
            _ => None,
        }
    }

    /// What playing a card would have been good for.
    fn benefit(&self, card: Card, target: Target) -> String {
        let other = self.other(target);
        let whom = other.as_deref().unwrap_or("another detective");
        match card {
            Card::Collect(_) => format!("to take money from {whom} in the race to win"),
            Card::Tip(_) => "to learn which space the thief was on".into(),
            Card::AnotherTurn => "to move again before anybody else could".into(),
            Card::ExtraSquares(_) => "to get nearer to the thief with the extra steps".into(),
            Card::ExtraClues(_) => "to make the thief move on, perhaps into reach".into(),
            Card::Anywhere => match target {
                Target::Square(square) => format!("to go straight to {}", self.place(square)),
                _ => "to go straight to the thief".into(),
            },
            Card::LoseTurn if self.is_team => {
                "so that a better placed partner would move sooner".into()
            }
            Card::LoseTurn => format!("to keep {whom} from reaching the thief first"),
            Card::BackToAgency if other.is_none() => "as a shortcut to a better square".into(),
            Card::BackToAgency if self.is_team => format!("to bring {whom} nearer to the thief"),
            Card::BackToAgency => format!("to send {whom} away from the thief"),
        }
    }

    /// What was bad about playing a card.
    fn harm(&self, card: Card, target: Target) -> String {
        let other = self.other(target);
        let whom = other.as_deref().unwrap_or("another detective");
        match card {
            Card::Tip(price) if price.0 > 0 && !self.is_team => {
                format!("because the tip was not worth {price}")
            }
            Card::ExtraClues(_) if self.is_team => {
                "because the extra clues let the thief move on and perhaps rob again".into()
            }
            Card::ExtraClues(_) => "because the extra clues let the thief move on".into(),
            Card::Anywhere => "because the move led to a worse square than a walk would".into(),
            Card::AnotherTurn if self.is_team => {
                "because the extra turn made a better placed partner wait".into()
            }
            Card::LoseTurn if self.is_team => format!("because the team needed {whom} to move"),
            Card::BackToAgency if other.is_none() => {
                "because the agency was a worse place to be".into()
            }
            Card::BackToAgency if self.is_team => {
                format!("because going back took {whom} away from the thief")
            }
            Card::BackToAgency => format!("because going back brought {whom} nearer to the thief"),
            Card::Tip(_)
            | Card::AnotherTurn
            | Card::LoseTurn
            | Card::ExtraSquares(_)
            | Card::Collect(_) => format!("because \"{card}\" did not help in that turn"),
        }
    }
}
