//! What to try after a win.

use crate::chase::Difficulty;
use crate::engine::View;
use crate::save::{Mode, Setup};
use crate::table::{Level, Status};

/// A harder or different game.
pub struct Challenge {
    /// It follows "Next, try".
    pub name: &'static str,
    /// The settings of that game, each named like its flag.
    pub settings: Vec<(&'static str, String)>,
}

/// A suggestion for a person who has just won a full game, as long as there is more to try.
pub fn next_challenge(setup: &Setup, view: &View) -> Option<Challenge> {
    let Status::Over(winners) = view.status()? else { return None };
    let Mode::Play(team) = setup.mode else { return None };
    let players = &setup.players;
    if setup.thief.is_some() || winners.iter().all(|&seat| players.is_bot(seat)) {
        return None;
    }
    let stronger = |seat| match players.level(seat) {
        None => players.name(seat),
        Some(Level::Easy) => <&str>::from(Level::Medium).into(),
        Some(_) => <&str>::from(Level::Hard).into(),
    };
    let has_weak_bot =
        players.seats().any(|seat| players.level(seat).is_some_and(|it| it != Level::Hard));
    let (name, key, value) = match team.map(|team| team.difficulty) {
        Some(Difficulty::Easy) => ("a harder level", "coop", Difficulty::Normal.to_string()),
        Some(Difficulty::Normal) => ("a harder level", "coop", Difficulty::Hard.to_string()),
        None if has_weak_bot => {
            ("a stronger bot", "players", Vec::from_iter(players.seats().map(stronger)).join(","))
        }
        _ if setup.rules.wanted().is_classic() => {
            ("the gang, ten thieves with a trick each", "wanted", "gang".into())
        }
        _ if setup.rules.edition().is_original() => {
            ("the modern rules, with cards in place of dice", "rules", "modern".into())
        }
        _ => return None,
    };
    let kept = setup.choices().filter(|&(own, _)| own != key);
    let kept = kept.filter(|(own, _)| ["players", "coop", "wanted", "rules"].contains(own));
    let settings = kept.filter_map(|(key, value)| Some((key, value?))).chain([(key, value)]);
    Some(Challenge { name, settings: settings.collect() })
}
