//! Sizes, colours and character sets.

use stop_thief::board::Board;

use super::*;

fn open_with(
    sandbox: &Sandbox,
    flags: &str,
    variables: &[(&str, &str)],
    size: (u16, u16),
) -> Terminal {
    let mut command = sandbox.command(PROGRAM, &format!("play --seed 41 --mute {flags}"));
    command.envs(variables.iter().copied());
    Terminal::sized(command, size.0, size.1)
}

#[track_caller]
fn assert_shows_every_number(terminal: &Terminal) {
    let board = terminal.rows().into_iter().take_while(|row| !row.starts_with("Clues"));
    let text = board.collect::<Vec<_>>().join("\n");
    let numbers = Vec::from_iter(text.split(|c: char| !c.is_ascii_digit()));
    for location in Board::original().locations() {
        let number = location.space().to_string();
        assert!(numbers.contains(&number.as_str()), "{number} cannot be read:\n{text}");
    }
}

#[test]
fn no_pawn_mark_chance_or_path_hides_a_number_or_the_kind_of_its_space() {
    let sandbox = Sandbox::new();
    let mut terminal =
        play(&sandbox, "--seed 41 --assist --reveal --rules modern --players You,hard,easy,easy");
    for line in
        ["mark 413 423 443 503", "run 413", "cab 444", "stroll 456", "regroup 467", "run 448"]
    {
        terminal.command(line).ready();
        assert_shows_every_number(terminal.press("cab 376").says("> cab 376").pause(30));
        terminal.press("\x15").says("Commands can be typed");
    }
    let screen = terminal.screen();
    assert!(
        ["+157", "=148", "$146", "~599"].iter().all(|space| screen.contains(space)),
        "{screen}"
    );
}

#[test]
fn each_palette_sets_both_colours_of_a_cell_or_neither_and_draws_the_same_characters() {
    let mut screens = Vec::new();
    for (variables, colours) in [
        (&[("TERM", "xterm-256color")][..], 16..=255),
        (&[("TERM", "linux")], 0..=15),
        (&[("TERM", "xterm-256color"), ("NO_COLOR", "1")], 0..=0),
    ] {
        // Only a player's first game offers the lessons, so each terminal gets a player of its own.
        let sandbox = Sandbox::new();
        let mut terminal = open_with(&sandbox, "--assist", variables, (80, 24));
        terminal.ready();
        let mut coloured = 0;
        for (row, column) in (0..24).flat_map(|row| (0..80).map(move |column| (row, column))) {
            let cell = terminal.display().cell(row, column).unwrap();
            match (cell.fgcolor(), cell.bgcolor()) {
                (vt100::Color::Default, vt100::Color::Default) => {}
                (vt100::Color::Idx(text), vt100::Color::Idx(ground)) => {
                    assert!(colours.contains(&text) && colours.contains(&ground) && text != ground);
                    coloured += 1;
                }
                other => panic!("{other:?} at {row}, {column}"),
            }
        }
        assert_eq!(coloured > 500, variables.len() == 1);
        assert_eq!(terminal.has_ever_shown(";5;"), *colours.end() == 255);
        screens.push(terminal.words());
    }
    assert!(screens[0] == screens[1] && screens[1] == screens[2], "{screens:#?}");
}

#[test]
fn ascii_is_only_ascii_and_other_characters_have_a_sure_width() {
    use unicode_width::UnicodeWidthChar;
    let sandbox = Sandbox::new();
    let mut terminal = open_with(&sandbox, "--ascii", &[], (80, 24));
    assert!(terminal.ready().press("?").says("To leave").transcript().is_ascii());
    let mut terminal = open_with(&sandbox, "", &[], (80, 24));
    let screen = terminal.ready().screen().replace('\n', "");
    assert!(!screen.is_ascii() && screen.chars().all(|c| c.width_cjk() == Some(1)), "{screen}");
}

#[test]
fn the_board_follows_a_resize_and_a_cropped_one_shows_where_the_rest_is() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "play --seed 7", (80, 24));
    let screen = terminal.ready().screen();
    assert!(screen.contains("v MED v") && screen.contains("v last clue v"), "{screen}");
    assert!(screen.contains("819") && !screen.contains("719"), "{screen}");
    for _ in 0..30 {
        terminal.mouse(65, (10, 10));
    }
    terminal.says("719").click("^ YOU ^").says("819").click("v last clue v").says("$355");
    terminal.press("\x1b[H").says("819");
    terminal.command("map jewelry").says("268").says("$242");
    assert_shows_every_number(terminal.resize(140, 45).says("899").says("[Menu]"));
    terminal.resize(40, 10).says("too small").resize(100, 30).says("[Menu]");
}

#[test]
fn a_small_or_simple_terminal_gets_sentences() {
    let sandbox = Sandbox::new();
    for (flags, term, size) in [
        ("", "xterm", (79, 24)),
        ("", "xterm", (80, 23)),
        ("", "vt100", (80, 24)),
        ("--plain", "xterm", (140, 45)),
    ] {
        let mut terminal = open_with(&sandbox, flags, &[("TERM", term)], size);
        terminal.prompt();
        assert!(!terminal.has_ever_shown("\x1b[?1049h") && terminal.screen().contains("rolled 8"));
    }
}

#[test]
fn a_paste_never_reaches_the_terminal_as_control_codes_and_a_wide_name_gets_a_narrow_pawn() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41 --players 美咲,medium");
    terminal
        .press("\x1b[200~go \u{9b}31m\u{9d}0;x\u{202e}\x1b[201~")
        .says("> go ")
        .press(ENTER)
        .says("is not a place");
    assert!(!terminal.transcript().contains(['\u{9b}', '\u{9d}', '\u{202e}']));
    assert!(terminal.screen().contains("@1  美咲"), "{}", terminal.screen());
}
