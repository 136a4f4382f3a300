//! `track`, `puzzle` and `simulate`.

use crate::sandbox::run;

#[test]
fn each_observation_gets_one_object_and_an_error_ends_its_line() {
    let result = run("track --json", "1Cr 1 door\n? xyz 1FL\nstay --- not 166\nhistory");
    assert_eq!(result.events(), "where where where error where where where history");
    assert_eq!(result.last()["clues"].to_string(), r#"["1Cr","1dr","?","---","---","not 166"]"#);
    assert_eq!(run("track --json 1Cr --- at 1 4 6", "").events(), "where where where");
}

#[test]
fn track_assumes_the_rulebooks_grab() {
    let likeliest = |flags| {
        run(&format!("track 3Cr 3FL 3dr 7St 7St 7St --json {flags}"), "").last()["spaces"][0]["space"].clone()
    };
    assert_eq!([likeliest(""), likeliest("--grab all")], [759, 779]);
}

#[test]
fn the_rulebooks_example_is_explained() {
    let result = run("track 1Cr 1dr 1FL 1dr 1GL", "");
    ["--grab never", "rulebook's own example", "146"]
        .into_iter()
        .for_each(|part| result.fails(1, part));
    assert!(run("track 1Cr 1dr 1FL 1dr 1GL --grab never", "").ok().contains("148: 100%"));
}

#[test]
fn another_grab_is_offered_only_if_the_rest_of_the_line_fits_it_too() {
    for (last, offered) in [("5St", true), ("8Cr", false)] {
        let result = run(&format!("track 1Cr 1dr 1FL 1dr 1GL {last}"), "");
        assert_eq!(result.err.contains("possible with --grab never"), offered);
    }
}

#[test]
fn a_ride_typed_as_street_is_the_first_mistake_offered() {
    let result = run("track 1Cr 1FL 1dr 1dr 5St 5St 7St", "");
    assert!(
        result
            .err
            .split_once("mistakes:\n")
            .unwrap()
            .1
            .starts_with("  number 7 (7St) was misheard, and was really 7Sb")
    );
}

#[test]
fn the_tracker_keeps_what_it_knew_through_errors_undo_and_new() {
    let expected = run("track --json 1Cr 1dr", "").last();
    for detour in ["8GL", "5s", "Sb", "1FL\nundo", "new\n2Cr\nundo\nundo"] {
        assert_eq!(
            run("track --json", format!("1Cr 1dr\n{detour}\nwhere")).last(),
            expected,
            "{detour}"
        );
    }
}

#[test]
fn joining_late_is_called_approximate() {
    assert!(run("track 1dr", "").ok().contains("approximate"));
    assert!(!run("track 1Cr", "").ok().contains("approximate"));
}

#[test]
fn a_puzzle_takes_guesses_until_the_tracked_space_is_named() {
    let clues = run("puzzle --seed 4 --clues 9 --json", "").last()["clues"].clone();
    let clues: Vec<_> =
        clues.as_array().unwrap().iter().map(|clue| clue.as_str().unwrap()).collect();
    let answer = &run(&format!("track --grab all --json {}", clues.join(" ")), "").last()["spaces"]
        [0]["space"];
    let guesses = format!("arrest 113\narrest {answer}");
    let objects = run("puzzle --seed 4 --clues 9 --json", &guesses).objects();
    assert_eq!(
        (clues.len(), objects[1]["outcome"].as_str(), objects[2]["outcome"].as_str()),
        (9, Some("wrong"), Some("caught"))
    );
    assert_eq!(run("puzzle --seed 4 --clues 9", &guesses).ok().matches("That leaves").count(), 9);
}

#[test]
fn a_simulation_does_not_depend_on_its_threads() {
    let simulate = |threads| {
        run(&format!("simulate --seed 1 --cases 30001 --json --threads {threads}"), "").last()
    };
    assert!(simulate(1) == simulate(2) && simulate(1) == simulate(7));
    for counts in ["visits", "sounds"] {
        let total: u64 = simulate(1)[counts]
            .as_object()
            .unwrap()
            .values()
            .map(|count| count.as_u64().unwrap())
            .sum();
        assert_eq!(total, 30_001 * 50);
    }
    assert!(run("simulate --length 1", "").ok().contains("Never reached: 113, 117, 124"));
}

#[test]
fn a_refused_first_observation_leaves_no_file() {
    let sandbox = crate::sandbox::Sandbox::new();
    sandbox.run("track 9zz --save game", "").fails(1, "9zz");
    assert!(!sandbox.path("game").exists());
}
