//! The two puzzles of a day, with the settings that the page's links give.

use stop_thief::board::Space;
use stop_thief::engine::{Command, Event, Viewer};
use stop_thief::page::{PageError, Settings};
use stop_thief::save::Setup;

use crate::common::seeded;
use crate::hot_seat::HotSeat;

fn setup(settings: &[(&str, &str)]) -> Result<Setup, PageError> {
    let settings = [&[("mode", "puzzle"), ("clues", "7")], settings].concat();
    Settings::setup(|key| Some(settings.iter().find(|(own, _)| *own == key)?.1), 0)
}

/// The spaces that are possible after each clue. The last of them is the answer.
fn solution(settings: &[(&str, &str)]) -> Vec<Space> {
    let mut engine = HotSeat::new(setup(settings).unwrap()).unwrap();
    let reply = engine.run(Command::Solve).unwrap();
    let Some(Event::Solve { steps, .. }) = reply.events(Viewer::Table).next() else {
        unreachable!()
    };
    steps.into_iter().flat_map(|step| step.spaces).collect()
}

#[test]
fn the_two_puzzles_of_a_day_share_no_space() {
    for month in 0..seeded(2).cases {
        for day in 1..=31 {
            let date = format!("{}{:02}{day:02}", 2027 + month / 12, month % 12 + 1);
            let plain = solution(&[("seed", &date)]);
            let with_trick = solution(&[("day", &date), ("wanted", "gang")]);
            assert!(plain.len() >= 7 && with_trick.len() >= 7, "{date}");
            assert!(with_trick.iter().all(|space| !plain.contains(space)), "{date}");
        }
    }
}

#[test]
fn a_seed_gives_what_it_always_gave_and_a_day_must_be_a_number() {
    let plain = solution(&[("seed", "20270102")]);
    assert_eq!(solution(&[("seed", "20270102"), ("wanted", "gang")]).last(), plain.last());
    assert_eq!(setup(&[("seed", "7"), ("day", "20270102")]).unwrap().seed, 7);
    for day in ["today", "-1", "18446744073709551615"] {
        assert!(setup(&[("day", day)]).is_err(), "{day}");
    }
}
