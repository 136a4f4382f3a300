//! Whole games by mouse alone, by keys alone and by typing, under both sets of rules.

use super::*;

const MAX_TURNS: usize = 300;
/// Shift and an arrow key skips ahead, and otherwise has no effect while the whole board is in sight.
const SHIFT_LEFT: &str = "\x1b[1;2D";

/// The label of the first button under the guide line.
fn first_button(terminal: &Terminal) -> String {
    let row = terminal.rows().into_iter().find(|row| row.starts_with('[')).unwrap();
    row[1..row.find(']').unwrap()].into()
}

/// The space that a button such as `Arrest 148` or `a: 148` names.
fn space_of(label: &str) -> Option<&str> {
    label.rsplit(' ').next().filter(|word| word.parse::<u16>().is_ok())
}

/// The panel has numbers too, such as $2,500.
fn find_on_board(terminal: &Terminal, space: &str) -> Spot {
    const BOARD_COLUMNS: u16 = 116;
    let in_row = |(y, row): (usize, String)| Some((row[..row.find(space)?].chars().count(), y));
    terminal.display().rows(0, BOARD_COLUMNS).enumerate().find_map(in_row).unwrap()
}

fn choices_are_shown(terminal: &Terminal) -> bool {
    terminal.is_drawn()
        && terminal.screen().contains("[Cancel]")
        && terminal.screen().contains("\nEnter")
}

fn by_mouse(terminal: &mut Terminal) {
    let label = first_button(terminal);
    let spot = match space_of(&label) {
        Some(space) => find_on_board(terminal, space),
        None => terminal.find(&format!("[{label}]")),
    };
    terminal.mouse(0, spot).until("choices", |it| {
        choices_are_shown(it) || it.screen().contains(SKIPPING) || !it.screen().contains(&label)
    });
    if !terminal.screen().contains("[Cancel]") {
        return;
    }
    terminal.until("choices", choices_are_shown);
    match space_of(&label) {
        Some(_) => terminal.mouse(0, spot),
        None => terminal.click(&format!("[{}]", first_button(terminal))),
    };
    terminal.until("the move", |it| !it.screen().contains("[Cancel]"));
}

fn by_keys(terminal: &mut Terminal) {
    let label = first_button(terminal);
    terminal.press(TAB).says("Enter: ").press(ENTER);
    terminal.until("choices", |it| {
        choices_are_shown(it) || !it.screen().contains(&format!("[{label}]"))
    });
    if terminal.screen().contains("[Cancel]") {
        terminal.until("choices", choices_are_shown).press(ENTER);
        terminal.until("the move", |it| !it.screen().contains("[Cancel]"));
    }
}

fn by_typing(terminal: &mut Terminal) {
    let label = first_button(terminal);
    let line = match label.split_once(": ") {
        Some((letter, _)) => format!("go {letter}"),
        None if label.starts_with("Arrest") => label.to_lowercase(),
        None => "end".into(),
    };
    let needs_card =
        terminal.screen().contains("regroup 4") && !terminal.screen().contains("Your turn:");
    terminal.command(&line);
    if needs_card {
        terminal.until("the cards", choices_are_shown).press(ENTER);
        terminal.until("the move", |it| !it.screen().contains("[Cancel]"));
    }
}

/// Always takes the first thing that the screen suggests, until somebody has won.
fn whole_game(rules: &str, turn: fn(&mut Terminal), skip: fn(&mut Terminal)) {
    let sandbox = Sandbox::new();
    let args =
        format!("play --save game.save --seed 7 --assist --players You,easy --rules {rules}");
    let mut terminal = open(&sandbox, &args, (140, 45));
    for _ in 0..MAX_TURNS {
        if terminal.ready_by(skip).screen().contains("The game is over") {
            break;
        }
        turn(&mut terminal);
    }
    let over = {
        std::fs::copy(sandbox.path("game.save"), sandbox.path("copy.save")).unwrap();
        sandbox.run("play --save copy.save --json", "").last()
    };
    assert_eq!(over["event"], "over", "{}", terminal.screen());
    let winner = over["winners"][0].as_str().unwrap();
    assert!(terminal.screen().contains(&format!("{winner} won, with")), "{}", terminal.screen());
    let own = Vec::from_iter(saved(&sandbox).into_iter().filter(|line| line.starts_with("1 ")));
    assert!(own.iter().any(|line| line.contains("arrest")), "{own:?}");
    assert!(own.iter().filter(|line| line.contains("walk")).count() > 1, "{own:?}");
}

#[test]
fn a_whole_game_by_mouse_alone() {
    for rules in ["1979", "modern"] {
        whole_game(rules, by_mouse, |it| _ = it.mouse(0, (0, 0)));
    }
}

#[test]
fn a_whole_game_by_keys_alone() {
    for rules in ["1979", "modern"] {
        whole_game(rules, by_keys, |it| _ = it.press(SHIFT_LEFT));
    }
}

#[test]
fn a_whole_game_by_typing() {
    for rules in ["1979", "modern"] {
        whole_game(rules, by_typing, |it| _ = it.press(SHIFT_LEFT));
    }
}

#[test]
fn a_whole_game_as_the_thief() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 7 --thief You --rules modern");
    for _ in 0..MAX_TURNS {
        if terminal.ready().screen().contains("The game is over") {
            break;
        }
        let spot = find_on_board(&terminal, &first_button(&terminal));
        terminal.mouse(0, spot).says("They will hear").mouse(0, spot);
        terminal.until("the move", |it| !it.screen().contains("[Cancel]"));
    }
    assert!(terminal.words().contains("Thief 1: 123"), "{}", terminal.screen());
}

/// Keys, clicks and sizes at random, through every part of the screen.
#[test]
fn no_input_ends_the_program() {
    let keys = [
        UP, DOWN, LEFT, RIGHT, ENTER, ENTER, ENTER, TAB, TAB, " ", "[", "]", "?", "\x1b[5~",
        "\x1b[H",
    ];
    let lines = [
        "review",
        "trail",
        "why 148",
        "map all",
        "map 3",
        "undo",
        "near 148",
        "hint",
        "界é\u{301}",
        "card 1",
    ];
    let games = [
        "--assist",
        "--rules modern --players Ann,Bob",
        "--thief You --wanted gang",
        "--town 7-small --coop easy",
    ];
    for (seed, flags) in (1_u64..).zip(games) {
        let sandbox = Sandbox::new();
        let mut terminal = open(&sandbox, &format!("play --seed {seed} {flags}"), (80, 24));
        terminal.ready();
        let mut state = seed;
        let mut below = |limit: usize| {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize % limit
        };
        for _ in 0..400 {
            let (rows, columns) = terminal.display().size();
            let spot = (below(columns.get().into()), below(rows.get().into()));
            match below(20) {
                0 => terminal.resize(2 + below(160) as u16, 2 + below(50) as u16),
                1 => terminal.resize(80, 24),
                2 => terminal.press(&format!("{}\r", lines[below(lines.len())])),
                3 => terminal.press(ESCAPE),
                // A click on the buttons' rows could be on Quit.
                4..=9 => {
                    terminal.mouse([0, 0, 2, 32, 35, 64, 65][below(7)], (spot.0, spot.1 * 2 / 3))
                }
                _ => terminal.press(keys[below(keys.len())]),
            };
            terminal.pause(2);
            if !terminal.display().alternate_screen() {
                break;
            }
        }
        terminal.resize(80, 24).pause(50);
        // The first Ctrl-C may only clear the line, and Enter may have pressed Quit already.
        if terminal.display().alternate_screen() {
            terminal.press("\x15\x0b\x03");
        }
        assert_eq!(terminal.exit_status(), 0, "{flags}: {}", terminal.screen());
    }
}
