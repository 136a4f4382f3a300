//! "Saved" stays true when files are replaced, deleted or unwritable.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::common::utf16;
use crate::sandbox::{Sandbox, run};
use crate::terminal::SEVEN;

const MODES: [(&str, &str); 4] = [
    ("--seed 7", "clue"),
    ("track", "?"),
    ("play --seed 7 --players A,B", "end"),
    ("parlor connect4 --seed 7 --players A,B", "4"),
];

#[test]
fn a_save_that_is_replaced_rewritten_or_deleted_still_gets_every_move() {
    let accidents: [fn(&Sandbox); 6] = [
        |sandbox| {
            fs::copy(sandbox.path("game"), sandbox.path("copy")).unwrap();
            fs::rename(sandbox.path("copy"), sandbox.path("game")).unwrap();
        },
        |sandbox| sandbox.write("game", sandbox.text("game").replace('\n', "\r\n")),
        |sandbox| sandbox.write("game", utf16(&sandbox.text("game"), u16::to_le_bytes)),
        |sandbox| sandbox.write("game", ""),
        |sandbox| sandbox.write("game", &sandbox.text("game")[..30]),
        |sandbox| fs::remove_file(sandbox.path("game")).unwrap(),
    ];
    for (args, command) in MODES {
        let whole = Sandbox::new();
        whole.run(&format!("{args} --save game"), [command; 3].join("\n")).ok();
        for accident in accidents {
            let sandbox = Sandbox::new();
            let mut game = sandbox.converse(&format!("{args} --save game"));
            for times in [1, 2] {
                game.say(&vec![command; times].join("\n")).say("help");
                while game.reply()["event"] != "help" {}
                (times == 1).then(|| accident(&sandbox));
            }
            sandbox.run("--save game", "").fails(1, "another program");
            assert_eq!(sandbox.run("playback game", ""), whole.run("playback game", ""), "{args}");
        }
    }
}

#[test]
fn a_save_that_is_deleted_after_the_last_move_is_written_on_leaving() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.converse("--seed 7 --save game");
    game.say("clue").reply();
    fs::remove_file(sandbox.path("game")).unwrap();
    assert!(game.say("quit").child.wait().unwrap().success());
    assert_eq!(sandbox.run("playback game", ""), run(SEVEN, "clue"));
}

#[test]
fn another_file_in_a_saves_place_is_left_untouched() {
    let other = Sandbox::new();
    other.run("--seed 7 --save game", "clue\nnew").ok();
    for content in ["milk".into(), other.text("game")] {
        let sandbox = Sandbox::new();
        let mut game = sandbox.converse("--seed 7 --save game");
        game.say("clue").reply();
        sandbox.write("game", &content);
        assert_eq!(game.say("clue").reply()["event"], "error");
        assert_eq!(
            (game.child.wait().unwrap().code(), sandbox.text("game")),
            (Some(1), content.clone())
        );

        let mut terminal = sandbox.terminal(&format!("{SEVEN} --save mine"));
        terminal.enter("clue 2").prompt();
        sandbox.write("mine", &content);
        terminal.enter("clue").shows("cannot save").enter("save mine").leave();
        let screen = terminal.screen();
        assert!(
            screen.contains("that file is behind") && screen.contains("scanner-1.save"),
            "{screen}"
        );
        assert!(
            !screen.contains("Saved to")
                && !screen.contains("Saved in mine")
                && sandbox.text("mine") == content
        );
    }
}

#[test]
fn every_file_catches_up_once_it_can_be_written() {
    for then in [Some("history"), Some("save"), None] {
        let sandbox = Sandbox::new();
        sandbox.write("state", "a file in the directory's place");
        let mut terminal = sandbox.terminal(&format!("{SEVEN} --save later/game"));
        terminal.enter("clue").enter("clue").shows("3dr").prompt();
        fs::remove_file(sandbox.path("state")).unwrap();
        fs::create_dir(sandbox.path("later")).unwrap();
        match then {
            Some(command) => _ = terminal.enter(command).shows("works again").prompt(),
            None => terminal.leave(),
        }
        for file in ["later/game", "state/stop-thief/scanner-1.save"] {
            assert_eq!(
                sandbox.run(&format!("playback {file}"), ""),
                run(SEVEN, "clue 2"),
                "{then:?}"
            );
        }
    }
}

#[test]
fn leaving_a_game_that_is_nowhere_saved_is_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("state", "");
    let mut terminal = sandbox.terminal(SEVEN);
    terminal.enter("clue").leave();
    assert!(terminal.screen().contains("NOT saved") && !terminal.screen().contains("Saved"));
}

#[test]
fn a_tail_of_zeros_is_a_last_line_cut_short() {
    let sandbox = Sandbox::new();
    sandbox.run("--seed 7 --save game", "clue\nclue").ok();
    let good = sandbox.text("game");
    let start = good.rfind("clue").unwrap();
    for kept in [&good[..start], &good[..start + 9]] {
        for bytes in [kept.into(), utf16(kept, u16::to_le_bytes), utf16(kept, u16::to_be_bytes)] {
            sandbox.write("game", [bytes, vec![0; 4095]].concat());
            sandbox.run("playback game", "").fails(0, "cut short");
            sandbox.run("--save game", "clue").fails(0, "cut short");
            assert_eq!(sandbox.run("playback game", ""), run(SEVEN, "clue 2"));
        }
    }
}

#[test]
fn the_state_directory_is_private() {
    let sandbox = Sandbox::new();
    let directory = sandbox.path("state/stop-thief");
    for command in ["help", "clue"] {
        sandbox.terminal(SEVEN).enter(command).leave();
        assert_eq!(directory.metadata().unwrap().permissions().mode() & 0o777, 0o700);
        fs::set_permissions(&directory, fs::Permissions::from_mode(0o755)).unwrap();
    }
}

#[test]
fn a_game_that_no_person_played_buries_nothing_and_a_banner_mentions_the_real_one() {
    let sandbox = Sandbox::new();
    let mut first = sandbox.terminal("play --plain --seed 11 --mute --players Ann,Bob");
    assert!(!first.prompt().screen().contains("unfinished"));
    first.enter("end").shows("Ann (");
    drop(first);
    let mut mistake = sandbox.terminal("play --plain --seed 1 --mute");
    assert!(mistake.shows("Medium bot").prompt().screen().contains("unfinished"));
    mistake.leave();
    sandbox.terminal("play --plain --seed 1 --mute --players easy,medium").leave();
    let mut resumed = sandbox.terminal("play --plain --resume");
    assert!(!resumed.shows("Ann (").screen().contains("unfinished"));

    sandbox.terminal("--seed 7 --mute --escape 0").enter("clue").enter("arrest 376").leave();
    assert!(!sandbox.terminal(SEVEN).prompt().screen().contains("unfinished"));
}

#[test]
fn a_refused_start_leaves_nothing() {
    let sandbox = Sandbox::new();
    for args in ["play --players Ann", "parlor sos --extra-turn", "parlor connect4 --align 9"] {
        assert_eq!(sandbox.run(&format!("{args} --save e.save"), "").status, 2);
    }
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn new_alone_buries_no_game_and_a_line_refused_half_way_can_be_undone() {
    let sandbox = Sandbox::new();
    sandbox.terminal("--seed 7 --mute").enter("clue").leave();
    sandbox.terminal("--seed 8 --mute").enter("new").leave();
    sandbox.terminal("--resume --mute").shows("Seed: 7").leave();
    sandbox.terminal("track").enter("1Cr 8GL").enter("undo").shows("Took back").leave();
}

#[test]
fn a_path_that_is_wider_than_the_screen_can_be_copied() {
    let (sandbox, name) = (Sandbox::new(), format!("./{}.save", "long-".repeat(25)));
    let mut terminal = sandbox.terminal(&format!("{SEVEN} --save {name}"));
    terminal.enter("clue").leave();
    assert!(terminal.screen().contains(&name), "{}", terminal.screen());
}
