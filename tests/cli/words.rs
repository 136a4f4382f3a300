//! What the screens call things, and what their help offers.

use crate::sandbox::run;

/// The commands that `help` describes, and those that it names for later.
fn help(args: &str, before: &str) -> (Vec<String>, String) {
    let events = run(&format!("{args} --seed 5 --json"), format!("{before}\nhelp\n")).ok();
    let event = events.lines().find(|line| line.starts_with(r#"{"event":"help""#)).unwrap();
    let event: serde_json::Value = serde_json::from_str(event).unwrap();
    let rows = event["text"].as_str().unwrap().lines().filter_map(|line| line.strip_prefix("  "));
    let (later, now): (Vec<&str>, Vec<&str>) = rows.partition(|row| row.starts_with("Later"));
    let name = |row: &str| row.split([' ', ',']).next().unwrap().to_owned();
    (now.into_iter().map(name).collect(), later.concat())
}

#[test]
fn help_lists_what_the_seat_can_do_now() {
    let has = |names: &[String], name: &str| names.iter().any(|it| it == name);
    let (detective, later) = help("play", "");
    assert!(has(&detective, "go") && has(&detective, "mark"), "{detective:?}");
    for name in ["move", "where", "hint", "undo", "trail"] {
        assert!(!has(&detective, name), "{name}: {detective:?}");
    }
    assert!(later.contains("undo") && later.contains("trail") && !later.contains("hint"));

    let (assisted, later) = help("play --assist", "end");
    assert!(["where", "hint", "undo"].iter().all(|name| has(&assisted, name)), "{assisted:?}");
    assert!(!later.contains("undo"), "{later}");

    let (thief, later) = help("play --thief Ann --players easy --rules modern", "");
    assert!(has(&thief, "move") && has(&thief, "use"), "{thief:?}");
    for name in ["go", "run", "arrest", "mark", "hand", "continue"] {
        assert!(!has(&thief, name) && !later.contains(name), "{name}: {thief:?} {later}");
    }
}

#[test]
fn a_modes_short_help_has_only_the_common_flags() {
    for (mode, common, rare) in [
        ("play", "--players", "--threads"),
        ("host", "--share", "--public-url"),
        ("join", "--as", "--think"),
        ("solo", "--list", "--save"),
        ("track", "--wanted", "--color"),
    ] {
        let short = run(&format!("{mode} -h"), "").ok();
        assert!(short.contains(common) && !short.contains(rare), "{short}");
        assert!(short.contains(&format!("stop-thief {mode} --help")), "{short}");
        assert!(run(&format!("{mode} --help"), "").ok().contains(rare));
    }
}

#[test]
fn a_bot_has_a_title_on_the_screen_and_its_level_in_json() {
    let args = "play --players Easy1,hard,hard,medium --seed 5";
    let screen = run(args, "end\nstatus\n").ok();
    for name in ["Easy1 on", "Hard bot 2 on", "Hard bot 3 on", "Medium bot on"] {
        assert!(screen.contains(name), "{screen}");
    }
    let json = run(&format!("{args} --json"), "end\n").ok();
    assert!(json.contains(r#""player":"hard2""#) && !json.contains("Hard bot"), "{json}");
}

#[test]
fn a_game_without_tricks_shows_no_name_of_the_gang() {
    let args = "play --players hard,medium --seed 5";
    let (screen, json) = (run(args, "review\n").ok(), run(&format!("{args} --json"), "").ok());
    let posters = json.lines().filter(|line| line.starts_with(r#"{"event":"poster""#));
    let posters = posters.map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let names = Vec::from_iter(posters.map(|poster| poster["name"].as_str().unwrap().to_owned()));
    assert!(names.len() > 1 && screen.contains("caught thief 2"), "{screen}");
    assert!(names.iter().all(|name| !screen.contains(name)) && !screen.contains("trick"));
}

#[test]
fn a_station_is_suggested_only_if_the_subway_is_quicker() {
    // The Bank is beside the agency, and Jewelry is at the far side of the town.
    for (seed, area, is_suggested) in [(5, "Bank", false), (11, "Jewelry", true)] {
        let args = format!("play --players Ann,Bob,Cy --seed {seed}");
        let screen = run(&args, "").ok();
        assert!(screen.contains(&format!("go a {area}")), "{screen}");
        assert_eq!(screen.contains("go b station"), is_suggested, "{screen}");
        assert!(run(&format!("{args} --json"), "go b").ok().contains(r#""lead":"station""#));
    }
}

#[test]
fn the_hosts_own_link_without_a_table_says_how_to_get_one() {
    run("join http://127.0.0.1:9/#host=0123456789abcdef", "").fails(2, "host --players");
}
