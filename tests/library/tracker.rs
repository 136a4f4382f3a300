//! The tracker's chances, against reference values and against the plain model.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use proptest::prelude::*;
use stop_thief::board::Board;
use stop_thief::thief::{Grab, HouseRules, Scanner, Sound};
use stop_thief::tracker::{Chain, Chance, Observation, Tracker};

use crate::common::{seeded, tangled_board};
use crate::model::{Thief, boards, house_rules};
use crate::space;

fn chain(grab: Grab) -> Chain {
    Chain::new(&Board::original(), HouseRules::default().with_grab(grab)).unwrap()
}

fn read(text: &str) -> Vec<Observation> {
    Observation::parse_all(text, &Board::original()).map(Result::unwrap).collect()
}

fn tracked(chain: &Chain, text: &str) -> Tracker {
    let mut tracker = Tracker::new(chain.clone());
    for observation in read(text) {
        tracker.observe(observation).unwrap();
    }
    tracker
}

fn assert_close(chances: &[Chance], expected: &BTreeMap<u16, f64>) {
    let close = |chance: &Chance| {
        expected.get(&chance.space.number()).is_some_and(|p| (p - chance.p).abs() < 1e-11)
    };
    assert!(
        chances.len() == expected.len() && chances.iter().all(close),
        "{chances:?} {expected:?}"
    );
}

#[test]
fn the_reference_chances_hold() {
    use Grab::*;
    let references = [
        (All, "1Cr", "123:1/4 144:1/4 146:1/4 164:1/4"),
        (All, "1Cr 1dr", "113:4/19 124:4/19 136:4/19 157:4/19 165:3/19"),
        (All, "1Cr 1dr 1FL", "166:17/50 176:9/50 126:4/25 127:4/25 167:4/25"),
        (All, "1Cr 1dr 1FL 1dr", "117:16/49 157:9/49 125:8/49 165:8/49 168:8/49"),
        (Never, "1Cr 1dr 1FL 1dr 1GL", "148:1/1"),
        (All, "7Cr 7St", "707:1/2 719:1/2"),
        (All, "1Cr 1FL 1dr 1dr 5St 5St 6Sb 6St", "679:1/2 697:1/2"),
        (All, "4Cr 4FL 4Cr 4dr 4Cr 4FL 4FL", "447:17/35 442:9/35 443:9/35"),
        (All, "3Cr 3FL 3FL 3dr 7St 7St 3GL 3dr 3Cr", "337:1/2 376:1/2"),
        (All, "3Cr 3FL 3dr 7St 7St 7St", "779:2/5 791:1/5 793:1/5 799:1/5"),
        (Indoor, "3Cr 3FL 3dr 7St 7St 7St", "759:2/7 779:2/7 791:1/7 793:1/7 799:1/7"),
    ];
    for (grab, clues, expected) in references {
        let numbers: Vec<u16> =
            expected.split([' ', ':', '/']).map(|n| n.parse::<u16>().unwrap()).collect();
        let expected = numbers.chunks(3).map(|n| (n[0], f64::from(n[1]) / f64::from(n[2])));
        let chances = tracked(&chain(grab), clues).chances();
        assert_close(&chances, &expected.clone().collect());
        let order = chances.iter().map(|chance| chance.space.number());
        assert!(order.eq(expected.map(|(space, _)| space)), "{clues}");
    }
}

#[test]
fn the_rulebooks_example_is_impossible_with_a_grab_and_changes_nothing() {
    for grab in [Grab::All, Grab::Indoor] {
        let mut tracker = tracked(&chain(grab), "1Cr 1dr 1FL 1dr");
        let before = tracker.chances();
        assert!(tracker.observe(read("1GL")[0]).is_err());
        assert_eq!((tracker.chances(), tracker.observations().len()), (before, 4));
    }
}

type Routes = Vec<(Thief, f64)>;

/// Every route one move longer, each kept apart.
fn extended(routes: &Routes, board: &Board, grab: Grab) -> Routes {
    let onward = |(thief, p): &(Thief, f64)| {
        let choices = thief.choices(board, grab);
        let each = p / choices.len() as f64;
        choices.into_iter().map(move |next| (next, each))
    };
    routes.iter().flat_map(onward).collect()
}

fn by_space(routes: &Routes) -> BTreeMap<u16, f64> {
    let total: f64 = routes.iter().map(|(_, p)| p).sum();
    let mut sums = BTreeMap::new();
    for (thief, p) in routes.iter().filter(|(_, p)| *p > 0.0) {
        *sums.entry(thief.at).or_default() += p / total;
    }
    sums
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_tracker_agrees_with_listing_every_route(
        board in boards(),
        rules in house_rules(),
        seed: u64,
        forms in prop::collection::vec(0..7, 7),
    ) {
        let mut scanner = Scanner::new(board.clone(), rules, seed);
        let mut tracker = Tracker::new(Chain::new(&board, rules).unwrap());
        let opening = scanner.clue().clue;
        tracker.observe(opening.into()).unwrap();
        let mut routes: Routes = Thief::openings(&board).into_iter().map(|thief| (thief, 1.0)).collect();
        routes.retain(|(thief, _)| thief.clue() == opening);

        for form in forms {
            let here = scanner.tip().unwrap();
            let wrong = tracker.chances().iter().map(|chance| chance.space).find(|&other| other != here);
            let observation = match (form, wrong) {
                (0, _) => Observation::At(here),
                (1, Some(wrong)) => Observation::NotAt(wrong),
                _ => match scanner.clue().clue {
                    clue if clue.sound() == Sound::Stay || form > 3 => clue.into(),
                    clue if form == 3 => Observation::Sound(clue.sound()),
                    _ => Observation::Moved,
                },
            };
            use Observation as O;
            if !matches!(observation, O::At(_) | O::NotAt(_) | O::Sound(Sound::Stay)) {
                routes = extended(&routes, &board, rules.grab());
            }
            routes.retain(|(thief, _)| match observation {
                O::At(there) => space(thief.at) == there,
                O::NotAt(there) => space(thief.at) != there,
                O::Clue(clue) => thief.clue() == clue,
                O::Sound(sound) => sound == Sound::Stay || thief.sound == sound,
                _ => true,
            });
            tracker.observe(observation).unwrap();
            assert_close(&tracker.chances(), &by_space(&routes));
        }

        let stay = f64::from(rules.stay()) / 100.0;
        for presses in 1..=2 {
            let moved = extended(&routes, &board, rules.grab()).into_iter();
            let stayed = routes.into_iter().map(|(thief, p)| (thief, p * stay));
            routes = moved.map(|(thief, p)| (thief, p * (1.0 - stay))).chain(stayed).collect();
            assert_close(&tracker.forecast(presses), &by_space(&routes));
        }
    }

    #[test]
    fn the_true_space_always_has_a_chance(board in boards(), rules in house_rules(), seed: u64) {
        let mut scanner = Scanner::new(board.clone(), rules.with_max_escapes(None).with_escape(100).unwrap(), seed);
        for _ in 0..8 {
            scanner.clues(9).count();
            scanner.arrest(space(500)).unwrap();
            scanner.arrest(scanner.tip().unwrap()).unwrap();
        }
        let mut tracker = Tracker::new(Chain::new(&board, rules).unwrap());
        let mut seen = Vec::new();
        let mut reports = scanner.reports();
        for observation in Observation::all_from(&scanner) {
            tracker.observe(observation).unwrap();
            let chances = tracker.chances();
            prop_assert!((chances.iter().map(|chance| chance.p).sum::<f64>() - 1.0).abs() < 1e-9);
            if !matches!(observation, Observation::At(_) | Observation::NotAt(_)) {
                let report = reports.next().unwrap();
                prop_assert!(chances.iter().any(|chance| chance.space == report.space && chance.p > 0.0));
            }
            seen.push(chances);
        }
        while let Some(chances) = seen.pop() {
            prop_assert_eq!(tracker.chances(), chances);
            tracker.rewind(seen.len());
        }
    }
}

#[test]
fn a_million_clues_leave_the_true_space_among_the_chances() {
    let mut scanner = Scanner::new(Board::original(), HouseRules::default(), 1);
    let mut tracker = Tracker::new(chain(Grab::All));
    for report in scanner.clues(1_000_000) {
        tracker.observe(report.clue.into()).unwrap();
    }
    let chances = tracker.chances();
    assert!(chances.iter().any(|chance| Ok(chance.space) == scanner.tip()));
    assert!((chances.iter().map(|chance| chance.p).sum::<f64>() - 1.0).abs() < 1e-9);
}

#[test]
fn a_route_too_unlikely_for_a_float_is_still_possible() {
    // In the second ring, every 5St is only one of two choices.
    let board: Board = "500 crime 501 502\n501 street 500 502\n502 street 500 501
        510 crime 511 512 610\n511 street 510 512 610\n512 street 510 511 610\n610 street 510 511 512"
        .parse()
        .unwrap();
    let chain = Chain::new(&board, HouseRules::default()).unwrap();
    let tracker = tracked(&chain, &format!("5Cr {} 6St", "5St ".repeat(5000)));
    assert_close(&tracker.chances(), &[(610, 1.0)].into());
}

#[test]
fn a_faint_route_survives_while_most_states_are_alive() {
    // He soon robs the newsstand, which is never restocked. That he has not grows ever less likely.
    let board: Board = "500 crime 501 502\n501 street 500 502 709\n502 street 500 501 709
        709 crime 501 502"
        .parse()
        .unwrap();
    let chain = Chain::new(&board, HouseRules::default().with_grab(Grab::Never)).unwrap();
    let tracker = tracked(&chain, &format!("5Cr {} 7Cr", "? ".repeat(20_000)));
    assert_close(&tracker.chances(), &[(709, 1.0)].into());
}

#[test]
fn with_most_states_alive_the_chances_are_still_the_sum_over_all_routes() {
    let board = Board::original();
    let chain = chain(Grab::All);
    let mut thieves: BTreeMap<Thief, f64> = Thief::openings(&board)
        .into_iter()
        .filter(|thief| thief.at < 200)
        .map(|thief| (thief, 0.25))
        .collect();
    let mut tracker = tracked(&chain, "1Cr");
    let mut most = 0;
    for observation in read(&format!("{} St ? ? 7St ? door", "? ".repeat(70))) {
        let mut next = BTreeMap::new();
        for (thief, p) in thieves {
            let choices = thief.choices(&board, Grab::All);
            let each = p / choices.len() as f64;
            let fits = |thief: &Thief| match observation {
                Observation::Clue(clue) => thief.clue() == clue,
                Observation::Sound(sound) => thief.sound == sound,
                _ => true,
            };
            for to in choices.into_iter().filter(fits) {
                *next.entry(to).or_insert(0.0) += each;
            }
        }
        most = most.max(next.len());
        thieves = next;
        tracker.observe(observation).unwrap();
        let routes: Vec<_> = thieves.clone().into_iter().collect();
        assert_close(&tracker.chances(), &by_space(&routes));
    }
    assert!(most > chain.states() / 2, "{most}");
}

/// The six sounds of an escape by the 1979 device's own program. docs/device.md has the source.
const ESCAPE: [&str; 6] = ["dr", "Cr", "dr", "GL", "St", "Cr"];

/// Whether a thief who is met in mid-chase, on any space, can give these observations.
fn is_possible(chain: &Chain, text: &str) -> bool {
    let mut tracker = Tracker::new(chain.clone());
    read(text).into_iter().all(|observation| tracker.observe(observation).is_ok())
}

#[test]
fn exactly_one_route_fits_the_escape_on_record() {
    let route = [257, 247, 237, 228, 619, 709];
    for chain in [Grab::All, Grab::Indoor].map(chain) {
        let walked = ESCAPE.iter().zip(route).map(|(sound, space)| format!("{sound} at {space} "));
        assert!(is_possible(&chain, &walked.collect::<String>()));
        for (moves, space) in (1..).zip(route) {
            let before = ESCAPE[..moves].join(" ");
            let after = ESCAPE[moves..].join(" ");
            assert!(!is_possible(&chain, &format!("{before} not {space} {after}")), "{space}");
        }
    }
}

#[test]
fn few_other_orders_of_the_recorded_sounds_fit_any_route() {
    let orders: BTreeSet<String> =
        ESCAPE.iter().permutations(6).map(|order| order.into_iter().join(" ")).collect();
    let chain = chain(Grab::All);
    let fitting = orders.iter().filter(|order| is_possible(&chain, order));
    assert_eq!((orders.len(), fitting.count()), (180, 8));
}

#[test]
fn joining_in_mid_chase_starts_from_everywhere() {
    let tracker = tracked(&chain(Grab::Indoor), "6Sb");
    assert!(tracker.joined_late() && !tracked(tracker.chain(), "crime").joined_late());
    assert_close(&tracker.chances(), &[(699, 1.0)].into());
}

#[test]
fn a_board_with_too_many_states_is_refused_but_can_be_played() {
    let board: Board = tangled_board(120, 30).parse().unwrap();
    assert!(Chain::new(&board, HouseRules::default()).unwrap_err().to_string().contains("250,000"));
    assert_eq!(Scanner::new(board, HouseRules::default(), 1).clues(100).count(), 100);
}

#[test]
fn observations_are_read_as_people_type_them() {
    let typed = read("1CR, 1 door 1glass dr Door ? stay --- at 1 4 8 not 1-48 6 sb");
    let shown: Vec<_> = typed.iter().map(ToString::to_string).collect();
    assert_eq!(shown.join(" "), "1Cr 1dr 1GL dr dr ? --- --- at 148 not 148 6Sb");
    let causes = [
        ("1xy", "unknown"),
        ("5s", "ambiguous"),
        ("Sb", "needs its area"),
        ("9dr", "no area"),
        ("at", "needs a space"),
        ("at 48", "148 or 448"),
    ];
    for (text, cause) in causes {
        let error = Observation::parse_all(text, &Board::original()).next().unwrap().unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}
