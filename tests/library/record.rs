//! A player's record of stars, streaks and puzzles.

use stop_thief::page::{CaseId, Catalog, Date, Overview, Progress, Stars};
use stop_thief::thief::{Crook, Wanted};

const SAMPLE: &str = include_str!("../samples/solo-1/record.txt");

fn date(text: &str) -> Date {
    text.parse().unwrap()
}

fn crook(name: &str) -> Crook {
    name.parse::<Wanted>().unwrap().crook(0, 0).unwrap()
}

fn finish(
    progress: &mut Progress,
    id: &CaseId,
    stars: u8,
    today: &str,
) -> stop_thief::page::Aftermath {
    progress.finish(&Catalog::built_in(), id, (Stars::new(stars).unwrap(), 5), [date(today); 2])
}

#[test]
fn the_sample_opens_whole_however_it_was_saved() {
    let progress = Progress::read(SAMPLE).unwrap();
    assert_eq!(progress.to_string(), SAMPLE.replace('\r', ""));
    assert_eq!(Progress::read(&SAMPLE.replace('\n', " \r\n\r\n")).unwrap(), progress);
    let overview = Overview::new(&Catalog::built_in(), &progress, date("2027-02-01"));
    assert_eq!((overview.stars, overview.streak, overview.puzzles_solved), (5, 3, 2));
    assert_eq!(overview.next.id.name, "classic-3");
    assert!(progress.has_caught(crook("lou")) && progress.has_caught(crook("abe")));
}

#[test]
fn a_record_of_release_1_3_opens_whole() {
    let old = Progress::read(include_str!("../samples/page-1/record.json")).unwrap();
    let link = "mode=puzzle&seed=20270130&clues=7";
    assert!(old.puzzles().eq([("mode=puzzle&seed=20270129&clues=7", 1), (link, 3)]));
    assert_eq!(old.streak(date("2027-01-31")), 2);
    assert!(old.has_caught(crook("lou")) && !old.has_caught(crook("abe")));

    let mut jailed = Progress::read(r#"{"days":[],"jails":{"a game":["abe"]}}"#).unwrap();
    assert!(Progress::read(&jailed.to_string()).unwrap().has_caught(crook("abe")));
    jailed.set_jail("a game", &[]);
    assert!(!jailed.has_caught(crook("abe")));
}

#[test]
fn merging_keeps_the_best_of_both_in_either_order() {
    let other = "stop-thief record 2\ncase classic-2 try 1 stars 3\ncase lou-1 try 4 stars 1\n\
        puzzle mode=puzzle&seed=20270130&clues=7 guesses 2\nday 2027-01-28\nend\n";
    let [mut one, mut two] = [SAMPLE, other].map(|text| Progress::read(text).unwrap());
    let first = one.clone();
    one.merge(two.clone());
    two.merge(first);
    assert_eq!(one, two);
    let text = one.to_string();
    assert!(other.lines().all(|line| text.contains(line)), "{text}");
    assert_eq!(SAMPLE.lines().filter(|line| !text.contains(line.trim())).count(), 2);
}

#[test]
fn a_damaged_record_is_refused_with_its_cause() {
    for (text, cause) in [
        (SAMPLE.replace("stars 3", "stars 4"), "damaged at line 2"),
        (SAMPLE.replace("end", ""), "cut short"),
        (SAMPLE.replace("record 2", "record 3"), "newer stop-thief"),
        (String::new(), "not a record"),
        (r#"{"days":"20270131"}"#.into(), "not a record"),
        (r#"{"name":"something else"}"#.into(), "not a record"),
    ] {
        let error = Progress::read(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn one_star_opens_the_next_case_and_the_last_ends_the_campaign() {
    let catalog = Catalog::built_in();
    let mut progress = Progress::default();
    let names = Vec::from_iter(catalog.entries().iter().skip(8).map(|entry| entry.name.as_str()));
    for (index, name) in names.iter().enumerate() {
        let id = CaseId::first_try(name, None);
        let lost = finish(&mut progress, &id, 0, "2027-01-31");
        assert!(lost.next.is_none() && !lost.stamps_poster);
        let won = finish(&mut progress, &lost.another_try, 1, "2027-01-31");
        assert_eq!(won.next.unwrap().id.name, *names.get(index + 1).unwrap_or(&"daily"));
        assert_eq!((won.stamps_poster, won.ending.is_some()), (index % 3 == 0, index == 32));
    }
}

#[test]
fn a_route_that_was_seen_earns_nothing_more_but_a_lesson_does() {
    let mut progress = Progress::default();
    for (name, best) in [("lou-1", 1), ("lesson-2", 3)] {
        let id = CaseId::first_try(name, None);
        finish(&mut progress, &id, 1, "2027-01-31");
        finish(&mut progress, &id, 3, "2027-01-31");
        assert_eq!(progress.best(&id).count(), best);
    }
}

#[test]
fn only_a_daily_case_of_its_own_day_counts_for_the_streak() {
    let mut progress = Progress::default();
    let daily = |day| CaseId::first_try("daily", Some(date(day)));
    finish(&mut progress, &daily("2027-02-27"), 3, "2027-02-28");
    let first = finish(&mut progress, &daily("2027-02-28"), 2, "2027-02-28");
    assert!(first.share.unwrap().contains("2027-02-28: 2 of 3 stars in 5 turns"));
    assert_eq!(progress.streak(date("2027-02-28")), 1);
    // It was begun before midnight.
    progress.add_daily(date("2027-03-01"), date("2027-03-01"), date("2027-03-02"));
    assert_eq!(["2027-03-02", "2027-03-03"].map(|day| progress.streak(date(day))), [2, 0]);
}
