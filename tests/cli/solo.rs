//! `solo` in a script.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, run};

/// The commands that earn three stars.
pub fn solution(case: &str) -> Vec<String> {
    let objects = run(&format!("solo {case} --json"), "solve\n").objects();
    let solve = objects.iter().find(|object| object["event"] == "solve").unwrap();
    serde_json::from_value(solve["commands"].clone()).unwrap()
}

fn over(case: &str, lines: &[String]) -> Value {
    let last = run(&format!("solo {case} --json"), lines.join("\n")).last();
    assert_eq!(last["event"], "over", "{last}");
    json!([last["stars"], last["turns"], last["is_proved"]])
}

#[test]
fn the_list_has_the_lessons_and_then_three_cases_for_each_thief() {
    let cases = run("solo --list --json", "").objects();
    assert_eq!(cases.len(), 8 + 33);
    let brief =
        |case: &Value| json!(["event", "name", "kind", "stars", "wanted"].map(|key| &case[key]));
    assert_eq!(brief(&cases[0]), json!(["case", "lesson-1", "lesson", 0, null]));
    assert_eq!(brief(&cases[13]), json!(["case", "lou-3", "campaign", 0, "lou"]));
    assert!(
        cases[8]["town"].as_str().unwrap().ends_with("-small") && cases[8].get("par").is_none()
    );
}

#[test]
fn the_solution_earns_three_stars_and_a_script_changes_no_progress() {
    let sandbox = Sandbox::new();
    let case = "daily --date 2027-01-31 --try 2";
    let objects = sandbox.run(&format!("solo {case} --json"), solution(case).join("\n")).objects();
    let (first, last) = (&objects[0], objects.last().unwrap());
    assert_eq!(json!([first["event"], first["kind"]]), json!(["case", "daily"]));
    assert_eq!(json!([last["stars"], last["turns"]]), json!([3, first["par"]]));
    assert!(!sandbox.path("state").exists());
}

#[test]
fn any_help_limits_a_try_to_one_star_but_the_notebook_is_free() {
    let with = |help: &str| over("classic-1", &[vec![help.into()], solution("classic-1")].concat());
    for help in ["hint", "where", "why 222", "cab end\nundo"] {
        assert_eq!(with(help), json!([1, 4, true]), "{help}");
    }
    assert_eq!(with("near 222\nhistory\nmark 222\nunmark"), json!([3, 4, true]));
    assert_eq!(over("classic-1", &["solve".into()]), json!([0, 1, false]));
}

/// The thief's space at each clue of a try in which the detective never moves.
fn route(case: &str) -> Vec<u64> {
    let objects =
        run(&format!("solo {case} --json"), "regroup end\n".repeat(7) + "trail\n").objects();
    let trail = objects.iter().find(|object| object["event"] == "trail").unwrap();
    assert_eq!(objects.last().unwrap()["stars"], 0);
    serde_json::from_value(trail["spaces"].clone()).unwrap()
}

#[test]
fn luck_and_a_wrong_arrest_are_told_from_a_proof() {
    let route = route("classic-1");
    let lucky = format!("cab arrest {}", route[1]);
    assert_eq!(over("classic-1", std::slice::from_ref(&lucky)), json!([1, 1, false]));
    assert!(run("solo classic-1", lucky).ok().contains("Lucky: he could also have been on "));

    let mut lines = vec!["regroup arrest 611".into(), "regroup end".into(), "regroup end".into()];
    lines.push(format!("cab arrest {}", route[4]));
    assert_eq!(over("classic-1", &lines), json!([1, 4, false]));
}

#[test]
fn a_proof_after_par_earns_two_stars() {
    let mut lines = vec!["regroup end".to_string(); 4];
    let chances = |lines: &[String]| {
        let objects = run("solo classic-2 --json", lines.join("\n") + "\nwhere").objects();
        objects.iter().find(|it| it["event"] == "where").unwrap()["spaces"]
            .as_array()
            .unwrap()
            .clone()
    };
    while chances(&lines).len() > 1 {
        lines.push("regroup end".into());
    }
    lines.push(format!("cab arrest {}", chances(&lines)[0]["space"]));
    assert_eq!(over("classic-2", &lines), json!([2, lines.len(), true]));
}

#[test]
fn a_case_has_no_tips_and_no_undo_once_it_has_ended() {
    run("solo classic-1", "regroup end\nuse ask\n").fails(1, "a detective alone has no card ask");
    run("solo classic-1", "cab end\nsolve\nundo\n").fails(1, "this try has ended");
    assert!(!run("solo lou-1 --json", "rules\n").ok().contains(r#""seed":""#));
}

#[test]
fn a_wrong_answer_in_a_lesson_is_explained_by_its_rule() {
    for (lesson, answer, reason) in [
        (1, "135", "an alarm on Bow Road, but 135 is a crime space in Bank"),
        (2, "233", "he was on 225, and 233 is not one move from there"),
        (3, "515", "turn straight back from 512 to 515"),
        (4, "133", "on the side where he came in"),
        (5, "135\n135\n242", "242 is not one move from those"),
    ] {
        let text = run(&format!("solo lesson-{lesson}"), answer).ok();
        assert!(text.contains(reason), "{text}");
    }
}

#[test]
fn a_bad_name_try_or_date_is_explained() {
    run("solo lou", "").fails(2, "Did you mean lou-1?");
    run("solo lou-4", "").fails(2, "no lesson or case called 'lou-4'");
    run("solo lou-1 --try 0", "").fails(2, "a try is a whole number from 1");
    run("solo daily --date 2027-02-29", "").fails(2, "the calendar has no date");
    run("solo daily --date 31/01/2027", "").fails(2, "written like 2027-01-31");
    run("solo lou-1 --date 2027-01-31", "").fails(2, "only the case daily has a date");
    run("solo LOU-1 --try 4294967295", "retry\n").ok();
}

#[test]
fn a_damaged_record_is_reported_and_left_as_it_is() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("state/stop-thief")).unwrap();
    let damaged = "stop-thief record 2\ncase lou-1 try\nend\n";
    sandbox.write("state/stop-thief/record.txt", damaged);
    sandbox.write("other", include_str!("../samples/solo-1/record.txt"));
    for flags in ["", "--list", "lou-1", "--import other", "--export out"] {
        sandbox.run(&format!("solo {flags}"), "").fails(1, "damaged at line 2");
    }
    assert_eq!(sandbox.text("state/stop-thief/record.txt"), damaged);
}

#[test]
fn records_are_carried_in_files_and_export_overwrites_nothing_else() {
    let sandbox = Sandbox::new();
    let sample = include_str!("../samples/solo-1/record.txt");
    let utf16 = format!("\u{feff}{sample}");
    sandbox.write("mailed", Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)));
    sandbox.write("phone", include_str!("../samples/page-1/record.json"));
    sandbox.run("solo --import mailed", "").ok();
    sandbox.run("solo --import phone --export out", "").ok();
    assert_eq!(sandbox.text("out"), sample.replace('\r', ""));
    assert_eq!(sandbox.run("solo --list --json", "").objects()[8]["stars"], 3);
    sandbox.write("letter", "Dear Ann");
    sandbox.run("solo --export letter", "").fails(1, "would be overwritten");
    assert_eq!(sandbox.text("letter"), "Dear Ann");
}

#[test]
fn the_sample_saves_of_a_case_and_a_lesson_go_on_where_they_were_left() {
    let sandbox = Sandbox::new();
    sandbox.write("case", include_str!("../samples/solo-1/case.save"));
    let objects = sandbox.run("solo --save case --json", "history\n").objects();
    assert_eq!(json!([objects[0]["name"], objects[0]["try"]]), json!(["lou-1", 2]));
    assert_eq!(objects.last().unwrap()["turns"], 3);
    assert!(sandbox.run("solo --save case", "").ok().contains("At most 1 star"));
    sandbox.run("solo lou-2 --save case", "").fails(2, "it has case lou-1, not lou-2");

    sandbox.write("lesson", include_str!("../samples/solo-1/lesson.save"));
    assert_eq!(sandbox.run("solo --save lesson --json", "223\n").last()["stars"], 3);
}
