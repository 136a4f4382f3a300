//! Every lesson and case is fair, by the plain model, and stays what it was in every release.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;

use serde_json::Value;
use stop_thief::board::Board;
use stop_thief::engine::{Client, Event, Request, Seat, Session, Viewer};
use stop_thief::page::{CaseId, Catalog, Date, Settings};
use stop_thief::save::Setup;
use stop_thief::thief::{Clue, Grab};

use crate::gang::{Tricky, moves, openings};

fn setup_of(catalog: &Catalog, id: &CaseId) -> Setup {
    let settings = catalog.entry(id).unwrap().settings(id);
    let given = |key: &str| Some(settings.iter().find(|(own, _)| *own == key)?.1.as_str());
    Settings::case(given).ok().unwrap_or_else(|| panic!("{id:?} does not open"))
}

/// Runs lines in a fresh try. Returns all events with the thief in sight, and then how it stands.
fn play(setup: &Setup, lines: &[String]) -> (Vec<Event>, Value) {
    let player = Client::owner().held_by(Viewer::Seat(Seat(0)));
    let mut session = Session::new(setup.clone()).unwrap();
    let mut events = session.opening(player.held_by(Viewer::All));
    for line in lines {
        let Ok(Request::Run(command)) = session.parse(player, line).remove(0) else {
            panic!("{line}")
        };
        events.extend(session.run(player, command).unwrap().events(Viewer::All));
    }
    (events, serde_json::to_value(session.standing(player)).unwrap())
}

/// Follows the solution, which must earn three stars. Returns the route, and the turns it took.
fn solved(setup: &Setup) -> (Vec<(Clue, u16)>, u64) {
    let (events, _) = play(setup, &["solve".into()]);
    let Some(Event::Solution { commands, .. }) = events.last() else { panic!("{events:?}") };
    let (events, over) = play(setup, commands);
    assert_eq!((&over["stars"], &over["is_proved"]), (&3.into(), &true.into()), "{commands:?}");
    let clue = |event: &Event| match event {
        Event::Clue(clue) => Some((clue.display, clue.space.unwrap().number())),
        _ => None,
    };
    (events.iter().filter_map(clue).collect(), over["turns"].as_u64().unwrap())
}

/// One thief of the plain model on one board.
struct Model {
    name: String,
    board: Board,
    /// For each clue, all the states that it can leave him in, whatever came before it.
    after_clue: BTreeMap<String, BTreeSet<Tricky>>,
}

impl Model {
    fn new(name: &str, board: &Board) -> Self {
        let mut after_clue = BTreeMap::<String, BTreeSet<Tricky>>::new();
        let mut seen = BTreeSet::new();
        let mut open = openings(name, board, Grab::All);
        while let Some((clue, thief, _)) = open.pop() {
            after_clue.entry(clue.to_string()).or_default().insert(thief.clone());
            if seen.insert(thief.clone()) {
                open.extend(moves(name, board, Grab::All, &thief));
            }
        }
        Self { name: name.into(), board: board.clone(), after_clue }
    }

    /// The spaces that clues leave a thief called `name`, who was in one of `states` before them.
    fn follow(&self, name: &str, mut states: BTreeSet<Tricky>, clues: &[Clue]) -> BTreeSet<u16> {
        for &clue in clues {
            let all = states.iter().flat_map(|thief| moves(name, &self.board, Grab::All, thief));
            states = all.filter(|way| way.0 == clue).map(|way| way.1).collect();
        }
        states.iter().map(|(thief, _)| thief.at).collect()
    }

    fn by_all_clues(&self, name: &str, clues: &[Clue]) -> BTreeSet<u16> {
        let first =
            openings(name, &self.board, Grab::All).into_iter().filter(|it| it.0 == clues[0]);
        self.follow(name, first.map(|way| way.1).collect(), &clues[1..])
    }

    fn by_last_clues(&self, count: usize, clues: &[Clue]) -> BTreeSet<u16> {
        let last = &clues[clues.len() - count..];
        self.follow(&self.name, self.after_clue[&last[0].to_string()].clone(), &last[1..])
    }
}

#[derive(Default)]
struct Checker {
    models: BTreeMap<(String, String), Model>,
}

impl Checker {
    /// Checks one try. Returns its clues.
    fn check(&mut self, catalog: &Catalog, id: &CaseId, least_depth: usize) -> String {
        let setup = setup_of(catalog, id);
        let par = u64::from(catalog.entry(id).unwrap().grade.par);
        let (route, turns) = solved(&setup);
        assert!((4..=9).contains(&par) && turns == par, "{id:?} took {turns} turns");

        let name = setup.rules.wanted().to_string();
        let key = (name.clone(), setup.board.name().into());
        let model = self.models.entry(key).or_insert_with(|| Model::new(&name, &setup.board));
        let clues = Vec::from_iter(route.iter().map(|step| step.0));
        let space = route.last().unwrap().1;
        assert_eq!(model.by_all_clues(&name, &clues), [space].into(), "{id:?}");
        for count in 2..clues.len() {
            assert!(model.by_all_clues(&name, &clues[..count]).len() > 1, "{id:?} is proved early");
        }
        assert!(model.by_last_clues(least_depth - 1, &clues).len() > 1, "{id:?} is too shallow");
        if name != "classic" {
            assert!(
                !model.by_all_clues("classic", &clues).contains(&space),
                "{id:?} needs no trick"
            );
        }
        clues.iter().map(|clue| format!(" {clue}")).collect()
    }
}

fn campaign(catalog: &Catalog) -> impl Iterator<Item = CaseId> {
    let names = catalog.entries().iter().map(|entry| &entry.name);
    names.filter(|name| !name.starts_with("lesson")).map(|name| CaseId::first_try(name, None))
}

/// The daily cases from the last day of 2029 back.
fn dailies(count: usize) -> impl Iterator<Item = CaseId> {
    let last: Date = "2029-12-31".parse().unwrap();
    let dates = std::iter::successors(Some(last), |date| Some(date.day_before()));
    dates.take(count).map(|date| CaseId::first_try("daily", Some(date)))
}

fn least_depth(id: &CaseId) -> usize {
    if id.name.starts_with("classic") { 2 } else { 4 }
}

#[test]
fn each_case_is_fair_and_has_the_route_that_it_always_had() {
    let (catalog, mut checker) = (Catalog::built_in(), Checker::default());
    let mut routes = String::new();
    let second_tries = campaign(&catalog).map(|id| id.next_try());
    for id in campaign(&catalog).chain(second_tries).chain(dailies(14)) {
        let clues = checker.check(&catalog, &id, least_depth(&id));
        routes += &format!("{}:{clues}\n", id.command().trim_start_matches("stop-thief solo "));
    }
    // This is a sample, and not a snapshot: players have shared these routes.
    assert_eq!(routes, include_str!("../samples/solo-1/routes.txt").replace('\r', ""));
}

#[test]
#[ignore = "takes a minute"]
fn every_try_of_the_campaign_and_three_years_of_daily_cases_are_fair() {
    let (catalog, mut checker) = (Catalog::built_in(), Checker::default());
    for first in campaign(&catalog).chain(dailies(77)) {
        let count = catalog.entry(&first).unwrap().grade.routes;
        let tries = (1..=count)
            .map(|n| CaseId { try_number: NonZeroU32::new(n).unwrap(), ..first.clone() });
        let routes =
            BTreeSet::from_iter(tries.map(|id| checker.check(&catalog, &id, least_depth(&id))));
        assert!(count >= 6 && routes.len() == count as usize, "{first:?} repeats a route");
    }
    for id in dailies(3 * 365 + 1) {
        checker.check(&catalog, &id, 4);
    }
}

#[test]
fn each_question_of_a_lesson_has_one_answer_and_follows_its_route() {
    let catalog = Catalog::built_in();
    for entry in catalog.entries().iter().filter(|entry| entry.name.starts_with("lesson")) {
        let id = CaseId::first_try(&entry.name, None);
        let (route, turns) = solved(&setup_of(&catalog, &id));
        assert_eq!(turns, u64::from(entry.grade.par), "{}", entry.name);
        // A move that breaks a rule would leave the thief standing, with his clue unheard.
        let lesson = entry.settings(&id).pop().unwrap().1;
        let written = lesson.split('|').filter_map(|line| line.trim().strip_prefix("route "));
        let written =
            written.flat_map(|route| route.split(' ').map(|it| it.parse::<u16>().unwrap()));
        let heard = Vec::from_iter(route.iter().map(|step| step.1));
        assert!(Vec::from_iter(written).starts_with(&heard), "{}", entry.name);
        assert!(lesson.contains("walk ") || lesson.matches("route ").count() as u64 == turns);
    }
}
