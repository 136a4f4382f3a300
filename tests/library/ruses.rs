//! The possible spaces stay exact through the thief's cards, by the plain model.

use std::collections::BTreeSet;

use proptest::prelude::*;
use stop_thief::board::Board;
use stop_thief::engine::{Command, Event, Viewer};
use stop_thief::save::{Mode, Setup};
use stop_thief::thief::{Edition, HouseRules, Sound};

use crate::hot_seat::HotSeat;
use crate::model::{Thief, boards, house_rules};

/// Plays the scanner's thief, with `picks` choosing his moves. Returns how many cards were checked.
fn follow(board: Board, rules: HouseRules, picks: &[usize]) -> usize {
    let mut setup = Setup::new(Mode::Scanner, 1);
    setup.board = board.clone();
    setup.rules = rules.with_edition(Edition::Modern);
    setup.choose(|key| (key == "thief").then_some("Tom")).unwrap();
    let mut engine = HotSeat::new(setup).unwrap();
    let mut possible = BTreeSet::new();
    let mut cards = 0;
    for pick in picks {
        let command = match engine.standing(Viewer::All) {
            Some(Event::ThiefTurn { legal, .. }) => {
                Command::Move(legal[pick % legal.len()].clone())
            }
            _ => Command::Clue(1),
        };
        for event in engine.run(command).unwrap().events(Viewer::Table).collect::<Vec<_>>() {
            let Event::Clue(heard) = event else { continue };
            let next = match heard.sound {
                Sound::Stay => continue,
                _ if heard.n == 1 => Thief::openings(&board),
                _ => possible
                    .iter()
                    .flat_map(|thief: &Thief| thief.choices(&board, rules.grab()))
                    .collect(),
            };
            let fits = |thief: &Thief| match heard.sound {
                Sound::Muffled => thief.sound != Sound::Crime && thief.clue().area() == heard.area,
                Sound::Unheard => thief.sound != Sound::Crime && thief.sound != Sound::Subway,
                _ => thief.clue() == heard.display,
            };
            possible = next.into_iter().filter(fits).collect();
            cards += usize::from(matches!(heard.sound, Sound::Muffled | Sound::Unheard));
        }
        if !possible.is_empty() {
            let reply = engine.run(Command::Where(0)).unwrap();
            let Some(Event::Where(chances)) = reply.events(Viewer::Table).next() else { panic!() };
            let told =
                BTreeSet::from_iter(chances.spaces.iter().map(|chance| chance.space.number()));
            assert_eq!(told, possible.iter().map(|thief| thief.at).collect());
        }
    }
    cards
}

#[test]
fn on_the_1979_board() {
    let picks = |seed: usize| Vec::from_iter((1..40).map(|n| (seed * 31 + n * n * 7) / 3));
    let cards: usize =
        (0..30).map(|seed| follow(Board::original(), HouseRules::default(), &picks(seed))).sum();
    assert!(cards > 50, "{cards}");
}

proptest! {
    #![proptest_config(crate::common::seeded(40))]

    #[test]
    fn on_any_board(board in boards(), rules in house_rules(), picks in prop::collection::vec(0..60_usize, 30)) {
        follow(board, rules, &picks);
    }
}
