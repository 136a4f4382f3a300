//! Other programs in a seat. Those here are shell scripts, so that the tests need only Rust.

use std::os::unix::process::CommandExt;
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::HARBOR;
use crate::hosting::{last, ok, refused};
use crate::pty::let_children_hear_signals;
use crate::sandbox::{PROGRAM, Run, Sandbox};

/// It keeps its input, and does as little as it may.
const PLAYER: &str = r#"
while read -r line; do
    printf '%s\n' "$line" >>"$1.seen"
    case $line in
    '{"event":"turn"'*'"use regroup"'*) echo use regroup ;;
    '{"event":"turn"'*) echo end ;;
    '{"event":"thief_turn"'*) printf '\357\273\277# a note\r\n\r\n A \r\n' ;;
    esac
done
"#;

/// It gives the first command of each hint.
const OBEDIENT: &str = r#"
command=
while read -r line; do
    case $line in
    '{"event":"hint"'*) command=${line#*'["'}; command=${command%%'"'*} ;;
    '{"event":"turn"'*) echo "${command:-hint}"; command= ;;
    esac
done
"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("harbor", HARBOR);
    sandbox.write("player", PLAYER);
    sandbox.write("obedient", OBEDIENT);
    sandbox
}

impl Sandbox {
    /// Runs the program with `--bot` and each of `bots`, which have blanks in them.
    fn with_bots(&self, args: &str, bots: &[&str], input: &str) -> Run {
        let mut command = self.command(PROGRAM, args);
        bots.iter().for_each(|bot| _ = command.args(["--bot", bot]));
        Run::of(command, input.as_bytes())
    }

    fn seen(&self, name: &str) -> Vec<Value> {
        let text = self.text(&format!("{name}.seen"));
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn named<'a>(objects: &'a [Value], event: &'a str) -> impl Iterator<Item = &'a Value> {
    objects.iter().filter(move |it| it["event"] == event)
}

const PLAY: &str = "play --board harbor --seed 8642097531 --json";
const PY: &[&str] = &["Py=sh player py"];

#[test]
fn a_program_is_told_its_own_seat_and_nothing_more() {
    let sandbox = sandbox();
    let args = format!("{PLAY} --players hard,Py --rules modern --reveal --save game");
    let run = sandbox.with_bots(&args, PY, "");
    assert_eq!((run.status, &run.last()["winners"]), (0, &json!(["hard"])));

    let seen = sandbox.seen("py");
    assert_eq!(seen[0], sandbox.run("board check harbor --json", "").last());
    assert_eq!((&seen[1]["event"], &seen[1]["you"]), (&json!("rules"), &json!(1)));
    assert_eq!(seen.last().unwrap()["event"], "over");
    assert!(!sandbox.text("py.seen").contains("8642097531"));
    assert!(named(&seen, "tip").count() > 0);
    assert!(named(&seen, "clue").chain(named(&seen, "tip")).all(|it| it["space"].is_null()));
    assert!(named(&seen, "turn").all(|it| it["seat"] == 1 && it["hand"].is_array()));
    assert_eq!(named(&seen, "clue").count(), named(&run.objects(), "clue").count());
    assert!(!sandbox.text("game").contains("player py"));
}

#[test]
fn a_thief_gets_what_each_choice_means_and_a_detective_does_not() {
    for rules in ["1979", "modern"] {
        let sandbox = sandbox();
        let args = format!("{PLAY} --rules {rules} --thief Tom --players Py,medium");
        let run = sandbox.with_bots(&args, &["tom=sh player tom", PY[0]], "");
        assert_eq!((run.status, &run.last()["event"]), (0, &json!("over")));
        let turn = named(&sandbox.seen("tom"), "thief_turn").nth(1).unwrap().clone();
        let choice = &turn["choices"][0];
        assert_eq!(choice["command"], turn["legal"][0]);
        assert!(
            choice["clue"].is_string() && choice["suspects"].is_u64() && choice["steps"].is_u64()
        );
        assert_eq!(named(&sandbox.seen("py"), "thief_turn").count(), 0);
    }
}

#[test]
fn a_match_plays_each_seed_from_each_side_whatever_the_threads() {
    let sandbox = sandbox();
    let play = |more: &str| {
        let args = format!("{PLAY} --players Py,easy --assist --games 6 {more}");
        let mut report = sandbox.with_bots(&args, &["Py=sh obedient"], "").last();
        assert!(
            report["thinking"][0]["moves"].as_u64() > Some(6) && report["thinking"][1].is_null()
        );
        report["thinking"].take();
        report
    };
    let report = play("--threads 1");
    assert_eq!(report, play("--threads 3"));
    assert!(
        report["wins"][0].as_u64() >= Some(5) && report["forfeits"] == json!([0, 0]),
        "{report}"
    );

    let args = format!("{PLAY} --players Py,medium --games 4 --save-lost lost --log traffic");
    assert_eq!(sandbox.with_bots(&args, PY, "").last()["wins"], json!([0, 4]));
    let setting = |game: u8, key: &str| {
        let save = sandbox.text(&format!("lost/8642097531-{game}.save"));
        save.lines().find_map(|line| line.strip_prefix(key)).unwrap().to_owned()
    };
    assert_eq!(
        [1, 2, 3].map(|game| setting(game, "players ")),
        ["Py,medium", "medium,Py", "Py,medium"]
    );
    assert!(
        setting(1, "seed ") == setting(2, "seed ") && setting(2, "seed ") != setting(3, "seed ")
    );
    assert!(sandbox.run("review lost/8642097531-2.save", "").ok().contains("Py "));
    assert!(sandbox.run("playback lost/8642097531-2.save", "").ok().contains("Medium bot"));
    assert!(sandbox.text("traffic").contains("\n4 Py > end\n"));
    sandbox.with_bots(&args, PY, "").fails(2, "8642097531-1.save is from an earlier match");
}

/// Each script answers its first turn well, so that it has only the usual time for the next.
#[test]
fn a_bad_program_forfeits_and_is_told_why() {
    const FIRST: &str = r#"turn() { while read -r line; do case $line in *'"legal":["'*) return;; esac; done; exit; }
        turn; echo end"#;
    for (script, think, cause, detail) in [
        ("turn; (echo oops; echo; seq 14) >&2; exit 3", "60", "exit status: 3", "oops"),
        ("turn; printf end; sleep 60", "0.2", "flush", r#"sent: {"event":"turn""#),
        ("turn; printf 'fly \\033[2J\\n'; sleep 60", "60", "illegal", "unknown command 'fly'"),
        ("turn; echo undo; sleep 60", "60", "illegal", "only move"),
        ("turn; echo save stolen; sleep 60", "60", "illegal", "only move"),
        ("turn; echo where; sleep 60", "60", "illegal", "--assist"),
        ("turn; cat /dev/zero", "60", "too long", "last sent"),
        ("exec 3<&0; cat <&3 >/dev/null & yes near 121", "60", "questions without end", "near 121"),
        ("turn; yes '' ", "60", "questions without end", "last sent"),
        ("turn; yes noise >&2", "60", "flooded", "noise"),
        ("yes status", "3", "did not read", "last sent"),
    ] {
        let sandbox = sandbox();
        sandbox.write("bad", format!("{FIRST}\n{script}"));
        let args = format!("{PLAY} --players Bad,easy --games 1 --think {think}");
        let run = sandbox.with_bots(&args, &["Bad=sh bad"], "");
        let report = run.last();
        assert_eq!(
            (&report["wins"], &report["forfeits"]),
            (&json!([0, 1]), &json!([1, 0])),
            "{script}"
        );
        assert!(run.err.contains(cause) && run.err.contains(detail), "{script}: {}", run.err);
        assert!(run.status == 0 && run.err.len() < 3000 && !run.err.contains('\x1b'));
        assert!(!sandbox.path("stolen").exists());
    }
}

#[test]
fn a_forfeit_costs_only_its_own_side_the_game() {
    for (seats, wins, forfeits) in [
        ("--players Bad,Py,medium", json!([0, 0, 3]), json!([3, 0, 0])),
        ("--players Bad,Py,medium --rules modern", json!([0, 0, 3]), json!([3, 0, 0])),
        ("--thief Bad --players Py", json!([3]), json!([0, 3])),
        ("--thief Py --players Bad", json!([0]), json!([3, 0])),
    ] {
        let args = format!("{PLAY} {seats} --games 3");
        let report = sandbox().with_bots(&args, &["Bad=false", PY[0]], "").last();
        assert_eq!((&report["wins"], &report["forfeits"]), (&wins, &forfeits), "{seats}");
    }
}

#[test]
fn wrong_flags_name_their_cause_and_leave_no_file() {
    for (args, bot, cause) in [
        ("--players Ann,easy --save game", "Py=true", "no person's seat"),
        ("--players Ann,easy --save game", "easy=true", "no person's seat"),
        ("--players Py,easy", "sh player", "name its seat"),
        ("--players Py,easy", "Py=", "is empty"),
        ("--players Py,easy", "Py=sh 'player", "not closed"),
        ("--players Py,easy --think 0", "Py=true", "seconds"),
        ("--players Py,Ann --games 2", "Py=true", "Ann is a person"),
        ("--players Py,easy --games 2", "Py=./nowhere", "could not be started: ./nowhere"),
    ] {
        let sandbox = sandbox();
        sandbox.with_bots(&format!("play {args}"), &[bot], "").fails(2, cause);
        assert!(!sandbox.path("game").exists());
    }
}

#[test]
fn with_a_person_the_game_waits_and_a_save_runs_nothing() {
    let sandbox = sandbox();
    let args = format!("{PLAY} --players Ann,Py --coop easy --save game");
    sandbox.write("flaky", "[ -e failed ] && exec sh player py; : >failed; exit 1");
    let run = sandbox.with_bots(&args, &["Py=sh flaky"], "end\nend\ncontinue");
    run.fails(1, "Py ended before the game did");
    assert!(run.err.contains("Py must move first") && run.last()["player"] == "Ann", "{run:?}");

    std::fs::remove_file(sandbox.path("py.seen")).unwrap();
    assert_eq!(sandbox.run("play --json --save game", "end").last()["player"], "Py");
    assert!(!sandbox.path("py.seen").exists());
    assert_eq!(sandbox.with_bots("play --json --save game", PY, "").last()["player"], "Ann");
    assert_eq!(named(&sandbox.seen("py"), "poster").count(), 1, "it is told the whole game");
}

#[test]
fn a_persons_undo_goes_back_past_the_program_which_never_shows_its_hand() {
    let sandbox = sandbox();
    let run = sandbox.with_bots(&format!("{PLAY} --players Py,Ann"), PY, "undo\nend\nundo\nend");
    run.fails(1, "nothing to undo");
    let turns = Vec::from_iter(named(&run.objects(), "turn").cloned());
    assert!(turns.iter().all(|turn| turn["player"] == "Ann"));
    assert!(turns.len() == 4 && turns[0] == turns[2] && turns[1] == turns[3]);
    let seen = sandbox.seen("py");
    assert_eq!((named(&seen, "board").count(), named(&seen, "undo").count()), (2, 0));
}

/// In its second move, it pauses the referee for longer than a move may take. Then it asks a
/// question, and plays on. With `both`, its answer is not ready until after the pause.
const PAUSER: &str = r#"
turn() { while read -r line; do case $line in *'"legal":["'*) return;; esac; done; exit; }
turn; echo end; turn
kill -"$1" $PPID
[ "$2" = both ] || echo status
sleep 4
kill -CONT $PPID
[ "$2" = both ] && sleep 0.1 && echo status
exec sh player py
"#;

#[test]
fn a_pause_is_nobodys_thinking_time() {
    let_children_hear_signals();
    let run_paused = |sandbox: &Sandbox, args: &str, bot: &str, input: &str| {
        sandbox.write("pauser", PAUSER);
        let mut command = sandbox.command(PROGRAM, &format!("{args} --think 3"));
        // The system discards SIGTSTP in an orphaned process group, which the tests' own may be.
        command.args(["--bot", bot]).process_group(0);
        let run = Run::of(command, input.as_bytes());
        assert_eq!((run.status, run.err.as_str()), (0, ""), "{args} with {bot}");
        assert!(named(&sandbox.seen("py"), "turn").count() > 0, "{args} with {bot}");
        run
    };
    std::thread::scope(|scope| {
        for pause in ["TSTP referee", "STOP referee", "STOP both"] {
            scope.spawn(move || {
                let args = format!("{PLAY} --players Py,medium --games 1");
                let bot = format!("Py=sh pauser {pause}");
                let report = run_paused(&sandbox(), &args, &bot, "").last();
                assert_eq!(report["forfeits"], json!([0, 0]));
                assert!(report["thinking"][0]["longest"].as_f64().unwrap() < 3.0, "{report}");
            });
            scope.spawn(move || {
                let args = format!("{PLAY} --players Py,Ann");
                run_paused(&sandbox(), &args, &format!("Py=sh pauser {pause}"), "end\nend\nend");
            });
            scope.spawn(move || {
                let sandbox = sandbox();
                let host = sandbox.host("");
                let flags =
                    json!({ "players": "Py,hard", "board": HARBOR, "seed": 8642097531_u64 });
                let join = format!("join {}#table={} --as Py", host.url, host.open(flags).code);
                let run = run_paused(&sandbox, &join, &format!("sh pauser {pause}"), "");
                assert!(run.out.contains("The game is over"), "{run:?}");
            });
        }
    });
}

/// Waits for something that must come about.
#[cfg(target_os = "linux")]
fn eventually(what: &str, holds: impl Fn() -> bool) {
    let wait = |_| {
        holds() || {
            std::thread::sleep(Duration::from_millis(20));
            false
        }
    };
    assert!((0..3000).any(wait), "{what}");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_a_match_or_ctrl_c() {
    for ending in ["exit", "kill -INT $PPID; wait"] {
        let sandbox = sandbox();
        sandbox.write("parent", format!("sleep 600 >&- & echo $! $$ >pids; {ending}"));
        let mut command = sandbox.command(PROGRAM, &format!("{PLAY} --players Py,easy --games 1"));
        command.args(["--bot", "Py=sh parent"]).output().unwrap();
        for pid in sandbox.text("pids").split_whitespace() {
            let state = || std::fs::read_to_string(format!("/proc/{pid}/stat"));
            eventually(ending, || !state().is_ok_and(|it| !it.contains(") Z")));
        }
    }
}

#[test]
fn a_program_plays_at_a_hosted_table_which_runs_none_itself() {
    let sandbox = sandbox();
    let host = sandbox.host("");
    refused(host.try_open(json!({ "players": "Py,easy", "bot": "Py=sh player" })), 400, "'bot'");
    let table = host.open(json!({ "players": "Py,hard", "board": HARBOR, "seed": 8642097531_u64 }));
    let join = format!("join {}#table={} --as Py", host.url, table.code);

    sandbox.with_bots(&join, &["echo fly"], "").fails(1, "unknown command 'fly'");
    assert!(sandbox.with_bots(&join, &["sh player far"], "").ok().contains("The game is over"));
    assert_eq!(last(&table.look())["winners"], json!(["hard"]));
    ok(crate::hosting::send("GET", &format!("{}api/tables/{}/save", host.url, table.code), "", ""));

    sandbox.with_bots(&format!("{PLAY} --players Py,hard"), &["Py=sh player near"], "").ok();
    assert_eq!(sandbox.seen("far"), sandbox.seen("near"));
}

#[test]
#[ignore = "it needs Python"]
fn the_example_beats_easy_under_both_rules() {
    let sandbox = sandbox();
    sandbox.write("bot.py", include_str!("../../examples/bot.py"));
    let play = |args: &str| {
        let args = format!("play {args} --seed 1 --json");
        let report = sandbox.with_bots(&args, &["Py=python3 bot.py"], "").last();
        assert!(report["forfeits"].as_array().unwrap().iter().all(|it| it == 0), "{args}");
        report
    };
    for rules in ["1979", "modern"] {
        let report = play(&format!("--players Py,easy --rules {rules} --games 60"));
        assert!(report["intervals"][0][0].as_f64() > Some(0.5), "{report}");
        let report = play(&format!(
            "--players Py --thief medium --wanted gang --town 7 --rules {rules} --games 4"
        ));
        assert!(report["thief"] == "medium" && report["thief_interval"].is_array(), "{report}");
    }
}

#[test]
#[ignore = "it needs Python"]
fn the_manuals_first_bot_beats_easy() {
    let sandbox = sandbox();
    let (_, rest) = include_str!("../../docs/programs.md").split_once("```python\n").unwrap();
    sandbox.write("first.py", rest.split("```").next().unwrap());
    let args = "play --players Py,easy --assist --seed 1 --games 40 --json";
    let report = sandbox.with_bots(args, &["Py=python3 first.py"], "").last();
    assert_eq!(report["forfeits"], json!([0, 0]));
    assert!(report["intervals"][0][0].as_f64() > Some(0.5), "{report}");
}
