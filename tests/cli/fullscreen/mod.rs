//! The full screen, in a pseudo-terminal.

mod hosted;
mod looks;
mod notebook;
mod pointing;
mod secrets;
mod solo;
mod ways_out;
mod whole_games;

use crate::pty::Terminal;
use crate::sandbox::{PROGRAM, Sandbox};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const ESCAPE: &str = "\x1b";
const ENTER: &str = "\r";
const TAB: &str = "\t";
const SKIPPING: &str = "Any key skips ahead.";

/// A column and a row, from 0.
type Spot = (usize, usize);

/// A game that is saved in `game.save`, at a size that shows the whole 1979 board.
fn play(sandbox: &Sandbox, flags: &str) -> Terminal {
    let mut terminal = open(sandbox, &format!("play --save game.save {flags}"), (140, 45));
    terminal.ready();
    terminal
}

fn open(sandbox: &Sandbox, args: &str, (columns, rows): (u16, u16)) -> Terminal {
    let mut command = sandbox.command(PROGRAM, &format!("{args} --mute"));
    command.env("TERM", "xterm-256color");
    Terminal::sized(command, columns, rows)
}

/// The commands in the save, each with its seat and without its result.
fn saved(sandbox: &Sandbox) -> Vec<String> {
    let record: stop_thief::save::Record = sandbox.text("game.save").parse().unwrap();
    record
        .text()
        .lines()
        .filter(|line| line.starts_with(char::is_numeric))
        .map(String::from)
        .collect()
}

impl Terminal {
    fn rows(&self) -> Vec<String> {
        self.display().rows(0, self.display().size().1.get()).collect()
    }

    /// The text with its line breaks and runs of blanks made into single blanks.
    fn words(&self) -> String {
        self.rows().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Where a text first stands. It must be on the screen.
    #[track_caller]
    fn find(&self, text: &str) -> Spot {
        let in_row = |(y, row): (usize, String)| Some((row[..row.find(text)?].chars().count(), y));
        let spot = self.rows().into_iter().enumerate().find_map(in_row);
        spot.unwrap_or_else(|| panic!("no {text:?} in:\n{}", self.screen()))
    }

    fn mouse(&mut self, button: u8, (x, y): Spot) -> &mut Self {
        let event = format!("\x1b[<{button};{};{}", x + 1, y + 1);
        self.press(&format!("{event}M{event}m"))
    }

    #[track_caller]
    fn click(&mut self, text: &str) -> &mut Self {
        let (x, y) = self.find(text);
        self.mouse(0, (x + 1, y))
    }

    /// Whether a whole frame has arrived. The cursor is hidden while one is being drawn.
    fn is_drawn(&self) -> bool {
        !self.display().hide_cursor()
    }

    /// Waits for a text, wherever its lines break, on a screen that has a command line.
    #[track_caller]
    fn says(&mut self, text: &str) -> &mut Self {
        self.until(text, |it| it.is_drawn() && it.words().contains(text))
    }

    /// Waits until the game has nothing more to show, and `skip`s whatever it is showing.
    #[track_caller]
    fn ready_by(&mut self, skip: impl Fn(&mut Self)) -> &mut Self {
        let has = |it: &Self, texts: &[&str]| texts.iter().any(|text| it.screen().contains(text));
        let buttons = ["[Menu]", "[Done]", "[Next clue]"];
        loop {
            self.until("a turn", |it| it.is_drawn() && (has(it, &buttons) || has(it, &[SKIPPING])));
            if has(self, &buttons) {
                return self;
            }
            skip(self);
        }
    }

    /// A click in the corner skips, and does nothing if there is nothing to skip.
    #[track_caller]
    fn ready(&mut self) -> &mut Self {
        self.ready_by(|it| _ = it.mouse(0, (0, 0)))
    }

    /// Types a line, and presses Enter once it is on the screen.
    #[track_caller]
    fn command(&mut self, line: &str) -> &mut Self {
        let typed = format!("> {line}");
        self.press(line).until(line, |it| it.line() == typed).press(ENTER);
        self.until("an empty line", |it| it.line() != typed)
    }

    /// Escape, which the terminal can tell from the start of another key only if it comes alone.
    #[track_caller]
    fn escape_from(&mut self, text: &str) -> &mut Self {
        self.press(ESCAPE).until("it to close", |it| it.is_drawn() && !it.words().contains(text))
    }

    /// The numbers on the board that have this sign after them.
    fn signed(&self, sign: char) -> Vec<u16> {
        let board = self.rows().into_iter().take_while(|row| !row.starts_with("Clues"));
        let mut numbers = Vec::new();
        for row in board {
            let signs = Vec::from_iter(row.chars());
            let windows = signs.windows(4).filter(|window| window[3] == sign);
            numbers.extend(
                windows.filter_map(|window| String::from_iter(&window[..3]).parse::<u16>().ok()),
            );
        }
        numbers.retain(|&number| number >= 100);
        numbers.sort_unstable();
        numbers
    }
}
