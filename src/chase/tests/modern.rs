//! A test for each of the modern rules.

use super::*;
use crate::thief::{Edition, Outcome, Ruse};

fn house() -> HouseRules {
    HouseRules::default().with_edition(Edition::Modern).with_stay(0).unwrap()
}

fn rivals(players: &str) -> GameTable<Chase> {
    table_on(Board::original(), players, house(), None)
}

fn heist(thief: &str, players: &str, wanted: &str) -> GameTable<Chase> {
    let players = players.parse::<Players>().unwrap().with_thief(&thief.parse().unwrap());
    let house = house().with_stay(10).unwrap().with_wanted(wanted.parse().unwrap());
    GameTable::new(
        ChaseRules::new(Board::original(), house, Some(15), &players).unwrap(),
        players,
        1,
    )
}

impl Rig {
    fn held(&self) -> String {
        itertools::join(self.game.scene.detectives[0].cards.iter(), " ")
    }

    /// Ann names a space on which he is not, and any other detective passes.
    fn miss(&mut self) -> Vec<ChaseEvent> {
        self.game.scene.detectives[0].square = self.square("500");
        self.run("use regroup").unwrap();
        assert_ne!(self.game.case.space(), "500".parse().ok());
        let events = self.run("arrest 500").unwrap();
        while self.game.scene.turn.seat != Seat(0) && self.game.winners.is_none() {
            self.run("use regroup").and_then(|_| self.run("end")).unwrap();
        }
        events
    }
}

#[test]
fn a_turn_takes_exactly_one_card_which_stays_played_until_regroup() {
    let mut rig = Rig::of(rivals("Ann,Bob"));
    for line in ["end", "go 500", "ride 500", "card 1"] {
        assert!(rig.refusal(line).contains("starts with a movement card"), "{line}");
    }
    let events = rig.run("use run").unwrap();
    assert_eq!(events, [ChaseEvent::Use { seat: Seat(0), card: Movement::Run }]);
    assert_eq!(rig.game.scene.turn.steps, Movement::Run.steps());
    assert!(rig.refusal("use cab").contains("already played run"));
    assert!(rig.refusal("card 1").contains("no sleuth cards"));
    for line in ["end", "use run", "end"] {
        rig.run(line).unwrap();
    }
    assert!(rig.refusal("use run").contains("when you regroup"));
    assert_eq!(rig.held(), "cab stroll climb regroup ask");
    rig.run("use regroup").unwrap();
    assert_eq!(rig.held(), "cab run stroll climb regroup ask");
}

#[test]
fn only_climb_passes_through_a_window_and_nobody_stops_on_one() {
    let rig = Rig::of(rivals("Ann,Bob"));
    let paths = rig.game.paths();
    let windows = paths.squares().all().map(|it| it.0).filter(|&it| paths.is_window(it));
    let across = |window| {
        let sides = Vec::from_iter(paths.steps_from(window));
        let far = sides.iter().find(|&&far| paths.to(sides[0]).from(far) > 9)?;
        Some((sides[0], window, *far))
    };
    let (near, window, far) = windows.filter_map(across).next().unwrap();
    for (card, gets_through) in [("climb", true), ("stroll", false)] {
        let mut rig = Rig::of(rivals("Ann,Bob")).put(0, &near.to_string());
        rig.run(&format!("use {card}")).unwrap();
        let reach = rig.game.scene.reach(paths);
        assert_eq!((reach.contains(&far), reach.contains(&window)), (gets_through, false));
    }
    assert_eq!(paths.path(WalkMode::Climbing, near, far), [window, far]);
}

#[test]
fn the_tip_of_ask_comes_after_the_turn_and_before_his_next_move() {
    let mut rig = Rig::of(rivals("Ann,Bob"));
    let space = rig.game.case.space().unwrap();
    rig.run("use ask").unwrap();
    assert_eq!(rig.game.latest_tip(Seat(0)), None);
    assert_eq!(rig.run("end").unwrap()[1], ChaseEvent::Tip { seat: Seat(0), space });
    assert_eq!(rig.game.latest_tip(Seat(0)), Some((space, 1)));
    assert_eq!(rig.game.latest_tip(Seat(1)), None);
}

#[test]
fn an_empty_purse_does_not_make_a_guess_free() {
    let mut rig = Rig::of(rivals("Ann,Bob"));
    let Penalty::Fine(fine) = rig.game.rules.penalty() else { panic!() };
    for _ in 0..3 {
        rig.miss();
    }
    let Detective { money, debt, .. } = rig.game.scene.detectives[0];
    assert_eq!((money.0, debt.0), (0, 3 * fine.0 - STARTING_MONEY.0));
    let reward = rig.game.scene.reward();
    rig.run("use cab").unwrap();
    rig.arrest_the_thief();
    let after = rig.game.scene.detectives[0];
    assert_eq!((after.money.0, after.debt.0), (reward.0 - debt.0, 0));
}

#[test]
fn a_teams_wrong_arrest_is_a_crime_that_can_lose_the_game() {
    let mut rig = Rig::of(table_on(Board::original(), "Ann", house(), Some(100)));
    let crimes = rig.game.scene.all_crimes();
    rig.game.rules.crime_limit = Some(crimes);
    rig.miss();
    assert_eq!(rig.game.status(), Status::Over(Vec::new()));
    assert_eq!(rig.game.scene.all_crimes(), crimes + 1);
}

#[test]
fn each_thief_slips_away_once_and_runs_three_moves() {
    let mut rig = Rig::of(heist("Tom", "Ann", "classic"));
    let mut outcomes = Vec::new();
    while rig.game.winners.is_none() && outcomes.len() < 4 {
        if rig.game.thief_to_act().is_some() {
            rig.game.play(rig.game.legal()[0], &mut Vec::new()).unwrap();
            continue;
        }
        rig.run("use regroup").unwrap();
        let events = rig.arrest_the_thief();
        let ChaseEvent::Arrest { arrest, .. } = &events[0] else { panic!() };
        let slips = events.contains(&ChaseEvent::Ruse { seat: Seat(1), ruse: Ruse::Slip });
        outcomes.push((arrest.outcome, slips, rig.game.owed.flight));
    }
    assert_eq!(outcomes, [(Outcome::Escaped, true, 3), (Outcome::Caught, false, 0)].repeat(2));
}

#[test]
fn random_modern_games_keep_every_invariant() {
    play_random_games(&rivals("Ann,Bob,Cy"), 0..3);
    for (seed, wanted) in (0..).zip(["classic", "moss", "quill", "nash", "finch"]) {
        play_random_games(&heist("Tom", "Ann,Bob", wanted), seed..seed + 1);
    }
}

#[test]
fn better_bots_win_more_on_both_sides() {
    for (players, games) in [("medium,easy", 30), ("hard,medium", 100)] {
        let tally = play_match::<Chase>(&rivals(players), games, || {}).unwrap();
        assert!(is_clearly_better(&tally), "{players}: {tally:?}");
    }
    let wins =
        |thief| play_match(&heist(thief, "medium,medium", "gang"), 30, || {}).unwrap().undecided;
    let (easy, hard) = (wins("easy"), wins("hard"));
    assert!(hard >= easy + 6, "{hard} against {easy}");
}
