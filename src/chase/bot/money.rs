//! What money is worth, which depends on how many captures it leaves each detective from winning.

use crate::chase::{Detective, GOAL, Scene};
use crate::table::Seat;

/// The usual reward, in dollars.
const USUAL_REWARD: f64 = 1100.0;
/// Roughly how much rewards, cards and fines make a detective's income vary.
const INCOME_SPREAD: f64 = 150.0;
/// What further crimes may add to this thief's reward.
const RAISES: [u64; 3] = [0, 100, 200];

/// A smooth estimate of the captures that a detective needs to win. Negative `money` is debt.
fn captures_needed(money: i64) -> f64 {
    let debt = (-money).max(0) as f64;
    let lack = (GOAL.0 - money.max(0) as u64) as f64;
    let too_few = |count: f64| 1.0 / (1.0 + ((count * USUAL_REWARD - lack) / INCOME_SPREAD).exp());
    1.0 + too_few(1.0) + too_few(2.0) + debt / USUAL_REWARD
}

/// The active detective's chance of winning among equal players, once `captor` is paid `reward`.
fn win_chance(scene: &Scene, captor: Seat, reward: u64) -> f64 {
    let money = |seat: Seat| {
        let Detective { money, debt, .. } = scene.detectives[seat.0];
        (money.0 + if seat == captor { reward } else { 0 }) as i64 - debt.0 as i64
    };
    if let Some(winner) = scene.seats().find(|&seat| money(seat) >= GOAL.0 as i64) {
        return f64::from(winner == scene.turn.seat);
    }
    let needs: Vec<f64> = scene.seats().map(|seat| captures_needed(money(seat))).collect();
    // This comes close to the odds of a race in coin tosses.
    let length = 2.0 * needs.iter().sum::<f64>() / needs.len() as f64 - 1.0;
    let odds = |need: &f64| (-1.6 * need / length.sqrt()).exp();
    odds(&needs[scene.turn.seat.0]) / needs.iter().map(odds).sum::<f64>()
}

fn if_caught_by(scene: &Scene, captor: Seat) -> f64 {
    let chances = RAISES.map(|raise| win_chance(scene, captor, scene.reward().0 + raise));
    chances.iter().sum::<f64>() / RAISES.len() as f64
}

/// The active detective's chance of winning, if everybody is as likely to catch this thief.
fn prospects(scene: &Scene) -> f64 {
    scene.seats().map(|seat| if_caught_by(scene, seat)).sum::<f64>() / scene.detectives.len() as f64
}

/// What a change of money is worth to the active detective. Catching this thief is worth 1.
pub(super) fn gain(before: &Scene, after: &Scene) -> f64 {
    let now = prospects(before);
    (prospects(after) - now) / (if_caught_by(before, before.turn.seat) - now)
}
