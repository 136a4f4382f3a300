//! What a person at a terminal gets: editing, questions, secrets, sound and resuming.

use crate::pty::{CTRL_C, CTRL_D, Terminal};
use crate::sandbox::{PROGRAM, Sandbox, run};

/// With this seed the thief robs 376, and then goes to 386 and 795.
pub const SEVEN: &str = "--seed 7 --mute";

#[test]
fn the_prompt_completes_hints_and_obeys_ctrl_c_and_ctrl_d() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal(SEVEN);
    terminal.shows("Seed: 7").shows("Type clue").prompt().press("cl\t");
    terminal.until("completion", |terminal| terminal.line() == "> clue ").press("\r").shows("3Cr");
    terminal.prompt().press("arr").shows("arrest SPACE").press(CTRL_C);
    terminal.prompt().press("a 70\t\t").shows("709").press(CTRL_C);
    terminal.enter("cleu").shows("did you mean clue?").leave();
    assert!(!terminal.screen().contains("Wrong"));

    let mut terminal = sandbox.terminal(SEVEN);
    terminal.prompt().press("\x1b[A").until("history", |terminal| terminal.line() == "> cleu");
}

#[test]
fn ctrl_c_and_ctrl_d_answer_a_question_with_no() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal(SEVEN);
    terminal.enter("clue");
    for answer in [CTRL_C, CTRL_D, "n\r"] {
        terminal.enter("new").until("a question", |terminal| terminal.line().ends_with("[y/N] "));
        terminal.press(answer);
    }
    terminal.enter("clue").shows("3dr").leave();
    assert_eq!(terminal.screen().matches("The chase goes on").count(), 3);
}

#[test]
fn the_map_fits_the_screen_and_shows_chances_only_after_a_yes() {
    for (flag, answer, chances) in [("", "n\r", false), ("", "y\r", true), ("--assist", "", true)] {
        let sandbox = Sandbox::new();
        let mut terminal = sandbox.terminal(&format!("{SEVEN} {flag}"));
        terminal.enter("clue").enter("map");
        if !answer.is_empty() {
            terminal.shows("[y/N]").press(answer);
        }
        let screen = terminal.shows("map all shows everything").prompt().screen();
        assert!(screen.contains("$376") && !screen.contains("HQ"), "{screen}");
        assert_eq!(screen.contains("25% each"), chances);
    }
}

#[test]
fn a_tip_waits_for_its_owner_and_leaves_no_trace() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal(SEVEN);
    terminal.enter("help").enter("clue").enter("tip").shows("nobody else is looking");
    assert!(!terminal.scrollback().contains("376"));
    terminal.uncover().shows("376").shows("hide it").press(" ").leave();
    assert!(
        terminal.scrollback().contains("Crime Scanner") && !terminal.scrollback().contains("376")
    );
}

#[test]
fn a_terminal_that_cannot_erase_warns_before_the_tip() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(PROGRAM, SEVEN);
    command.env("TERM", "dumb");
    let mut terminal = Terminal::new(command);
    terminal.prompt().press("clue\ntip\n").shows("cannot erase").shows("nobody else is looking");
    assert!(!terminal.screen().contains("376"));
    terminal.uncover().shows("376");
}

#[test]
fn resume_continues_the_latest_game_and_a_new_one_destroys_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("--resume", "").fails(1, "no saved scanner game");
    sandbox.terminal("--seed 1").enter("clue").leave();
    sandbox.terminal(SEVEN).enter("clue").enter("clue").leave();
    sandbox.terminal("--seed 2").leave();
    sandbox.terminal("--resume").shows("Resumed").enter("clue").shows("7St").leave();
    let watched = |name: &str| sandbox.run(&format!("playback state/stop-thief/{name}"), "").ok();
    assert_eq!(watched("scanner-1.save"), run("--seed 1", "clue").ok());
    assert_eq!(watched("scanner-2.save"), run(SEVEN, "clue 3").ok());
}

#[test]
fn resume_goes_on_in_the_named_file_or_in_the_copy_if_that_is_gone() {
    let sandbox = Sandbox::new();
    sandbox.terminal("--seed 7 --save friday").enter("clue").leave();
    sandbox.terminal("--resume").enter("clue").leave();
    assert_eq!(sandbox.run("playback friday", "").ok(), run(SEVEN, "clue 2").ok());
    std::fs::remove_file(sandbox.path("friday")).unwrap();
    sandbox.terminal("--resume").enter("clue").shows("7St").leave();
}

#[test]
fn a_game_goes_on_when_neither_it_nor_its_history_can_be_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("state", "a file in the directory's place");
    let mut terminal = sandbox.terminal(SEVEN);
    terminal.enter("clue").shows("cannot save").enter("clue").shows("3dr");
    terminal.enter("save rescued").shows("Saved to").leave();
    assert_eq!(terminal.screen().matches("The game goes on").count(), 1);
    assert_eq!(sandbox.run("playback rescued", "").ok(), run(SEVEN, "clue 2").ok());
}

#[test]
fn a_full_disk_is_reported_and_spoils_nothing_that_was_saved() {
    // A limit on file sizes makes writes fail as they do on a full disk.
    let limited = |sandbox: &Sandbox| {
        let mut command = sandbox.command("sh", "-c");
        command
            .args(["trap '' XFSZ; ulimit -f 64; exec \"$0\" --seed 7 --mute --save game", PROGRAM]);
        command
    };
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::new(limited(&sandbox));
    terminal.enter("clue").enter("clue 20000").enter("rules").shows("Seed: 7").leave();
    let rest = sandbox.run("--save game", "clue");
    assert!(rest.out.starts_with("3dr") && rest.err.contains("cut short"), "{rest:?}");

    let sandbox = Sandbox::new();
    sandbox.write("script", "clue\nclue 20000\nclue\n");
    let output = limited(&sandbox)
        .stdin(std::fs::File::open(sandbox.path("script")).unwrap())
        .output()
        .unwrap();
    assert_eq!(
        (output.status.code(), output.stdout.iter().filter(|&&c| c == b'\n').count()),
        (Some(1), 1)
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 2: cannot save to game"));
}

/// A terminal whose sound player notes each sound's name in `heard`, and then does `rest`.
pub fn listening(sandbox: &Sandbox, args: &str, rest: &str) -> Terminal {
    sandbox.write("player", format!("test -s \"$1\" && basename \"$1\" .wav >> heard\n{rest}"));
    sandbox.write("heard", "");
    let mut command = sandbox.command(PROGRAM, args);
    command.env("STOP_THIEF_PLAYER", "sh player");
    Terminal::new(command)
}

#[track_caller]
pub fn wait_to_hear(sandbox: &Sandbox, names: &str) {
    let heard = || sandbox.text("heard").split_whitespace().collect::<Vec<_>>().join(" ");
    for _ in (0..3000).take_while(|_| heard().len() < names.len()) {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert_eq!(heard(), names);
}

#[test]
fn clues_are_played_in_order_unless_the_sound_is_off() {
    let sandbox = Sandbox::new();
    let mut terminal = listening(&sandbox, "--seed 7", "");
    terminal.enter("clue 2");
    wait_to_hear(&sandbox, "crime door");
    terminal.enter("sound off").enter("clue").enter("sound on").enter("clue").enter("3");
    wait_to_hear(&sandbox, "crime door window crime");

    listening(&sandbox, SEVEN, "").enter("clue").enter("arrest 148").shows("Wrong").leave();
    assert_eq!(sandbox.text("heard"), "");
}

#[test]
fn each_outcome_of_an_arrest_has_its_sequence() {
    let cases = [
        ("--escape 0", 148, "crime sirens raspberry"),
        ("--escape 0", 376, "crime sirens shots caught"),
        ("--escape 100", 376, "crime sirens shots taunt door street"),
    ];
    std::thread::scope(|scope| {
        for (rules, space, sounds) in cases {
            scope.spawn(move || {
                let sandbox = Sandbox::new();
                let mut terminal = listening(&sandbox, &format!("--seed 7 {rules}"), "");
                terminal.enter("clue");
                wait_to_hear(&sandbox, "crime");
                terminal.enter(&format!("arrest {space}"));
                wait_to_hear(&sandbox, sounds);
            });
        }
    });
}

#[test]
fn only_an_arrest_waits_for_its_sound_and_a_key_skips_ahead() {
    let sandbox = Sandbox::new();
    let mut terminal = listening(&sandbox, "--seed 7 --escape 100", "exec sleep 600");
    terminal.enter("clue");
    wait_to_hear(&sandbox, "crime");
    terminal.enter("clue").enter("arrest 386").shows("Sirens");
    wait_to_hear(&sandbox, "crime sirens");
    assert!(!terminal.screen().contains("Escaped"));
    terminal.press(" ").shows("Escaped").shows("3GL");
    terminal.enter("arrest 148").until("sirens", |terminal| terminal.line().contains("Sirens"));
    wait_to_hear(&sandbox, "crime sirens sirens");
    terminal.pause(100).press(" ").shows("Wrong").enter("tip");
    wait_to_hear(&sandbox, "crime sirens sirens tip");
    terminal.shows("Escape.").press("\x1b").leave();
    assert!(!terminal.screen().contains("warning"));
}

#[test]
fn a_player_that_fails_is_reported_once() {
    let sandbox = Sandbox::new();
    let mut terminal = listening(&sandbox, "--seed 7", "exit 1");
    terminal
        .enter("clue")
        .enter("arrest 148")
        .shows("no sound player works")
        .enter("clue")
        .shows("3dr")
        .leave();
    assert_eq!(terminal.screen().matches("no sound player").count(), 1);
}

#[test]
fn a_turn_is_told_in_one_screen_and_two_people_keep_their_hands_secret() {
    let sandbox = Sandbox::new();
    let screen = sandbox.terminal("play --plain --seed 11 --mute").prompt().screen();
    for part in
        ["seed 11", "rolled", "It is your turn.", "You have $300.", "card 1, Go 3", "Type go a"]
    {
        assert!(screen.contains(part), "{part}:\n{screen}");
    }

    let mut terminal = sandbox.terminal("play --plain --seed 11 --mute --players Ann,Bob");
    terminal.enter("hand").shows("For Bob only").uncover().shows("card 1, Move anywhere");
    terminal.shows("hide it").press(" ").enter("end").shows("Ann (").leave();
    assert!(!terminal.scrollback().contains("Move anywhere"));
    sandbox.terminal("play --plain --resume").shows("Resumed").shows("Ann (").leave();
}

#[test]
fn the_outcome_of_an_arrest_is_not_scrolled_away_by_the_next_turn() {
    let sandbox = Sandbox::new();
    let mut terminal =
        sandbox.terminal("play --plain --seed 21 --mute --assist --players Ann,medium");
    let screen = terminal.enter("arrest 859").prompt().screen();
    assert!(screen.contains("tried an arrest at 859") && screen.contains("Ann's turn"), "{screen}");
}

#[test]
fn a_refused_card_is_not_named_to_the_other_people() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("play --plain --seed 5 --mute --players Ann,Bob,Cy");
    terminal.enter("card 1").shows("For Ann only").uncover().shows("Lose a turn needs");
    terminal.shows("hide it").press(" ").shows("no card was played").leave();
    assert!(!terminal.scrollback().contains("Lose a turn"));
}

#[test]
fn a_refused_pirate_card_leaves_neither_its_reason_nor_its_command_behind() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("parlor cartagena --players Ann,Bob --seed 1");
    terminal
        .enter("show")
        .enter("forward jail key")
        .shows("For Ann only")
        .uncover()
        .shows("no key card");
    terminal.shows("hide it").press(" ").shows("no card was played").leave();
    assert!(
        !terminal.scrollback().contains("key card") && !terminal.scrollback().contains("jail key")
    );
    assert!(sandbox.text("state/stop-thief/history").ends_with("show\n"));
}

#[test]
fn a_puzzles_map_has_every_street_that_was_heard() {
    let sandbox = Sandbox::new();
    let map = sandbox.terminal("puzzle --seed 1").shows("5Sb").prompt().scrollback();
    assert!(["599", "500", "799"].iter().all(|station| map.contains(station)));
}

#[test]
fn ctrl_c_stops_a_search_and_the_prompt_comes_back() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("parlor connect4 solve");
    terminal.enter("4").shows("Searched").press(CTRL_C).shows("stopped");
    terminal.enter("112233").shows("112233 18").leave();
}

#[test]
fn ctrl_c_stops_the_bots_and_keeps_their_game() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("parlor sos --size 10 --mode general --players hard,hard");
    terminal.shows("wrote").press(CTRL_C).shows("Type continue to resume").leave();
    assert!(
        sandbox
            .run("playback state/stop-thief/sos-1.save --json", "")
            .events()
            .ends_with("move turn")
    );
}

#[test]
fn playback_steps_with_each_key() {
    let sandbox = Sandbox::new();
    sandbox.run("--seed 7 --save game", "clue\nclue").ok();
    let mut terminal = sandbox.terminal("playback game --mute");
    terminal.shows("2 steps").press(" ").shows("3Cr");
    assert!(!terminal.screen().contains("3dr"));
    terminal.press("q").ends();
}

#[test]
fn a_player_that_failed_is_tried_again_on_sound_on_and_after_a_while() {
    let sandbox = Sandbox::new();
    let mut terminal = listening(&sandbox, "--seed 7", "exit 1");
    terminal.enter("clue");
    wait_to_hear(&sandbox, "crime");
    terminal.pause(300).enter("sound on").enter("clue");
    wait_to_hear(&sandbox, "crime door");
    terminal.pause(4000).enter("clue");
    wait_to_hear(&sandbox, "crime door street");
    terminal.leave();
    assert_eq!(terminal.screen().matches("no sound player").count(), 1);
}
