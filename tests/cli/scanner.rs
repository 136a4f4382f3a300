//! The scanner's commands, in text and in JSON.

use serde_json::json;

use crate::sandbox::run;

#[test]
fn every_command_gets_one_object_named_after_it() {
    let script = "clue\ntip\narrest 148\nreplay\nhistory\nwhere\nmap\nnew\nundo\nnew\ntrail\nsave game\nrules\nsound\nhelp\nquit";
    let names: Vec<_> = script.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(run("--json", format!("{script}\nclue")).events(), names.join(" "));
    assert_eq!(
        run("--seed 7 --json", "c 2\nt\na 148\n1\nh\nw\nm").events(),
        "clue clue tip arrest replay history where map"
    );
}

#[test]
fn a_count_may_be_typed_as_the_messages_write_it() {
    assert_eq!(run("", "clue 1,000").ok().lines().count(), 1000);
}

#[test]
fn only_reveal_tip_and_trail_show_the_thiefs_space() {
    let script = "clue 2\nreplay\nhistory\nrules";
    for format in ["", "--json"] {
        assert!(!run(&format!("--seed 7 {format}"), script).ok().contains("386"));
        assert_eq!(
            run(&format!("--seed 7 --reveal {format}"), script).ok().matches("386").count(),
            3
        );
    }
}

#[test]
fn kind_is_what_the_space_counts_as_on_arrival() {
    let mut kinds = std::collections::BTreeSet::new();
    for clue in run("--seed 1 --reveal --json", "clue 3000").objects() {
        let on_station =
            [500, 599, 699, 799, 899].map(|number| json!(number)).contains(&clue["space"]);
        let expected =
            if on_station && clue["sound"] != "stay" { &json!("subway") } else { &clue["sound"] };
        assert_eq!(&clue["kind"], expected);
        assert_eq!(clue["area"], clue["space"].as_u64().unwrap() / 100);
        kinds.insert(expected.to_string());
    }
    assert_eq!(kinds.len(), 7);
}

#[test]
fn a_capture_counts_the_crimes_and_says_what_comes_next() {
    let text = run("--seed 7 --escape 0", "clue 6\narrest 3-76").ok();
    assert!(
        text.contains("Caught on 376")
            && text.contains("for 2 crimes")
            && text.contains("now for a new thief")
    );
}

#[test]
fn a_bad_command_names_its_cause_and_changes_nothing() {
    let clean = run("--seed 7", "clue\nclue\nhistory").ok();
    let causes = [
        ("arrest abc", "'abc' is not a space"),
        ("arrest 100", "there is no space 100"),
        ("arrest 99999999999", "three digits"),
        ("arrest 48", "148 or 448"),
        ("arrest", "arrest SPACE"),
        ("cleu", "did you mean clue?"),
        ("148", "did you mean arrest 148?"),
        ("clue 1,2", "1 to 1,000,000"),
        ("clue 0", "1 to 1,000,000"),
        ("clue 1000001", "1 to 1,000,000"),
        ("where 1001", "0 to 1,000"),
        ("replay 5", "no clue 5"),
        ("tip me", "takes nothing"),
        ("map 9", "not an area"),
        ("trail", "no trail yet"),
        ("sound loud", "on or off"),
        ("save no/such/directory", "cannot save"),
    ];
    for (command, cause) in causes {
        let result = run("--seed 7", format!("clue\n{command}\nclue\nhistory"));
        result.fails(1, cause);
        assert!(result.out == clean && result.err.starts_with("error: line 2: "), "{command}");
    }
    for command in ["tip", "arrest 148", "where"] {
        run("", command).fails(1, "no thief is at large");
    }
}

#[test]
fn a_picked_seed_is_shown_and_repeats_the_game() {
    let first = run("--json", "clue 20\nrules");
    assert_eq!(
        run(&format!("--json --seed {}", first.last()["seed"].as_str().unwrap()), "clue 20\nrules"),
        first
    );
    assert_eq!(
        run(&format!("--json --seed {}", u64::MAX), "rules").last()["seed"],
        u64::MAX.to_string()
    );
}

#[test]
fn commands_that_only_show_something_draw_nothing() {
    let shown =
        run("--seed 3 --json", "clue 3\ntip\nwhere 5\nmap\nhistory\nreplay\nclue 30\nhistory");
    assert_eq!(shown.last(), run("--seed 3 --json", "clue 33\nhistory").last());
}

#[test]
fn where_uses_clues_and_arrests_but_never_a_tip() {
    let spaces =
        |script: &str| run("--seed 7 --json", format!("{script}\nwhere")).last()["spaces"].clone();
    let heard = spaces("clue");
    assert_eq!(heard.as_array().unwrap().len(), 4);
    assert_eq!(spaces("clue\ntip"), heard);
    assert_eq!(
        spaces("clue\narrest 337\narrest 352"),
        json!([{"space": 355, "p": 0.5}, {"space": 376, "p": 0.5}])
    );
    assert_eq!(spaces("clue\narrest 337\nwhere\nundo"), heard);
    assert_eq!(spaces("clue 5\nwhere\nnew\nclue 6"), spaces("clue\nnew\nclue 6"));
}

#[test]
fn the_history_says_that_undo_was_used() {
    assert!(run("", "clue 2\nundo\nclue\nhistory").ok().contains("Undo was used 1 time"));
    run("", "clue\nnew\ntrail\nundo").fails(1, "trail was shown");
}
