//! The reasons for mistakes that seldom come up in a whole game.

use super::Rig;
use crate::chase::bot::{PlayedTurn, PricedCard};
use crate::chase::{Card, CardReason, Dollars, GOAL, Mistake, Target};

#[test]
fn money_that_reaches_the_goal_wins_the_game() {
    let mut rig = Rig::holding(Card::Collect(Dollars(200)));
    rig.game.scene.detectives[0].money = Dollars(GOAL.0 - 200);
    let start = rig.game.detectives_view();
    let turn = PlayedTurn { start, card: None, after_card: None, ended_on: None };
    let (mistake, ..) = turn.mistake().unwrap();
    assert_eq!(mistake, Mistake::Card(None, Some(Card::Collect(Dollars(200))), CardReason::Wins));
}

#[test]
fn the_played_card_is_the_reason_if_it_did_more_harm_than_the_other_would_do_good() {
    let view = Rig::new().game.detectives_view();
    let (clues, tip) = (Card::ExtraClues(4), Card::Tip(Dollars(0)));
    let reason = |gain_of_clues, gain_of_tip| {
        let played = PricedCard { card: clues, target: Target::None, gain: gain_of_clues };
        let better = PricedCard { card: tip, target: Target::None, gain: gain_of_tip };
        CardReason::of(&view, Some(played), Some(better))
    };
    assert_eq!(reason(-0.4, 0.2), Some(CardReason::Harms(clues, Target::None)));
    assert_eq!(reason(0.3, 0.9), Some(CardReason::Helps(tip, Target::None)));
}
