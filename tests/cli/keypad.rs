//! The scanner with one key to a command.

use crate::pty::Terminal;
use crate::sandbox::{PROGRAM, Sandbox, run};

const ESCAPE: &str = "\x1b";

fn saved(sandbox: &Sandbox) -> Vec<String> {
    let text = sandbox.text("game");
    let lines = text.lines().skip_while(|line| !line.starts_with("begin")).skip(1);
    lines.map(|line| line.split(" #").next().unwrap().into()).collect()
}

#[test]
fn a_case_is_played_by_single_keys_and_saved() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("--seed 7 --escape 0 --mute --keypad --save game");
    terminal.shows("Esc prompt").press("c").shows("An alarm").press(" ").shows("A door");
    terminal.press("1").shows("replay of clue 1").press("u").shows("Took back 1 clue");
    terminal.press("t").uncover().shows("is on 376").press("x").shows("put away");
    assert!(!terminal.screen().contains("press Space"));
    terminal.press("a").shows("three digits").press("1").press(ESCAPE).shows("No arrest");
    assert!(!terminal.scrollback().contains("376"));
    terminal.press("a38\x7f76").shows("Caught on 376").pause(300).press(ESCAPE).leave();
    assert_eq!(saved(&sandbox), ["clue = 3Cr", "clue = 3dr", "undo", "tip", "arrest 376 = caught"]);
}

#[test]
fn the_large_display_spells_the_clue_and_r_rolls() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("--seed 7 --mute --keypad");
    let screen = terminal.shows("Esc prompt").press("c").shows("An alarm").screen();
    let rows = screen.lines().filter(|row| row.contains('█'));
    let rows: Vec<String> = rows.map(|row| row.trim_end().replace('█', "#")).collect();
    let three_c_r = [
        "  ##########     ##########",
        "          ##     ##",
        "          ##     ##",
        "  ##########     ##          ##########",
        "          ##     ##          ##",
        "          ##     ##          ##",
        "  ##########     ##########  ##",
    ];
    assert_eq!(rows, three_c_r);
    terminal.press("r").shows("You rolled");
}

#[test]
fn a_held_key_gives_one_clue() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("--seed 7 --mute --save game");
    terminal
        .enter("k")
        .shows("Esc prompt")
        .press(&"c".repeat(30))
        .press("0")
        .shows("replay of clue 1");
    terminal.press(ESCAPE).leave();
    assert_eq!(saved(&sandbox), ["clue = 3Cr"]);
}

#[test]
fn a_pipe_has_no_keypad() {
    run("--keypad", "").fails(1, "needs a terminal");
    run("", "keypad").fails(1, "needs a terminal");
}

#[test]
fn clues_are_counted_and_can_be_read_on_any_screen_with_any_keyboard() {
    let sandbox = Sandbox::new();
    for (columns, rows) in [(80, 24), (30, 12), (80, 10)] {
        let command = sandbox.command(PROGRAM, "--seed 7 --escape 0 --mute --keypad");
        let mut terminal = Terminal::sized(command, columns, rows);
        terminal.shows("Esc").press("с").shows("That key does nothing");
        terminal.press(" ").shows("Clue 1: 3Cr").press("c").shows("Clue 2: 3Cr 3dr");
        assert_eq!(terminal.screen().contains("[3dr]"), rows < 24);
        let screen = terminal.press("*386").shows("usual.").pause(200).screen();
        assert!(screen.contains("Caught on 386!"), "{screen}");
        // Typing the word clue here would press c and then u, which undoes the clue.
        assert!(screen.contains("Press Clue") && !screen.contains("Type"), "{screen}");
    }
}
