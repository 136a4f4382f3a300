//! The full screen at 140 x 45: how soon it answers, how much it writes, and what it costs when idle.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use rexpect::process::PtyProcess;

use crate::measure::Unit::Milliseconds;
use crate::measure::{Bench, PROGRAM, Target, quantile};

const COLUMNS: u16 = 140;
const ROWS: u16 = 45;
const TURNS: usize = 60;
/// Nothing more is coming once the screen has been still for this long.
const QUIET: Duration = Duration::from_millis(40);
const TIMEOUT: Duration = Duration::from_secs(30);

struct Screen {
    _process: PtyProcess,
    keyboard: File,
    /// What the program writes, with when it arrived.
    output: Receiver<(Instant, Vec<u8>)>,
    emulator: vt100::Parser,
}

impl Screen {
    fn open(bench: &Bench, flags: &str) -> Self {
        let mut shell = Command::new("sh");
        let script = format!(
            "stty cols {COLUMNS} rows {ROWS}; echo $$ > pid; exec \"$0\" play --mute {flags}"
        );
        shell.args(["-c", &script, PROGRAM]).current_dir(bench.path(""));
        shell.env("XDG_STATE_HOME", bench.path("state")).env("TERM", "xterm-256color");
        shell.env("LC_ALL", "C.UTF-8").env_remove("NO_COLOR");
        let process = PtyProcess::new(shell).unwrap();
        let [keyboard, mut source] = [(); 2].map(|()| process.get_file_handle().unwrap());
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = source.read(&mut bytes)
                && sender.send((Instant::now(), bytes[..count].to_vec())).is_ok()
            {}
        });
        let emulator = vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0);
        let mut screen = Self { _process: process, keyboard, output, emulator };
        screen.wait_for(Instant::now(), |text| text.contains("Clue"));
        screen
    }

    fn text(&self) -> String {
        self.emulator.screen().contents()
    }

    /// The milliseconds from `start` until a whole frame that passes the `test` has arrived.
    fn wait_for(&mut self, start: Instant, test: impl Fn(&str) -> bool) -> f64 {
        loop {
            let (arrived, bytes) =
                self.output.recv_timeout(TIMEOUT).unwrap_or_else(|_| panic!("{}", self.text()));
            self.emulator.process(&bytes);
            // The cursor is hidden while a frame is being written.
            if !self.emulator.screen().hide_cursor() && test(&self.text()) {
                return arrived.saturating_duration_since(start).as_secs_f64() * 1e3;
            }
        }
    }

    /// The milliseconds until the screen shows what `keys` lead to.
    fn press(&mut self, keys: &str, test: impl Fn(&str) -> bool) -> f64 {
        let start = Instant::now();
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.wait_for(start, test)
    }

    /// Sends keys, and returns how many bytes are written until the screen is still.
    fn bytes_after(&mut self, keys: &str) -> usize {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let mut count = 0;
        while let Ok((_, bytes)) = self.output.recv_timeout(QUIET) {
            self.emulator.process(&bytes);
            count += bytes.len();
        }
        count
    }

    /// Skips the bots' moves. Returns false once the game is over.
    fn next_turn(&mut self) -> bool {
        while !self.text().contains("[Menu]") {
            self.bytes_after(&click(0, 0));
        }
        !self.text().contains("The game is over")
    }
}

/// The time that the program has spent running, in Linux's clock ticks.
fn cpu_ticks(bench: &Bench) -> Option<f64> {
    let pid = String::from_utf8(bench.read("pid")).ok()?;
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", pid.trim())).ok()?;
    let user_and_system = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
    user_and_system.map(|field| field.parse::<f64>().ok()).sum()
}

fn click(x: usize, y: usize) -> String {
    format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1)
}

fn report_times(bench: &mut Bench, what: &str, mut times: Vec<f64>) {
    bench.report(
        &format!("{what}, median of {}, ms", times.len()),
        quantile(&mut times, 0.5),
        Target::None,
    );
    bench.report(
        "  the slowest, ms",
        quantile(&mut times, 1.0),
        Target::Baselines(Milliseconds, 16.0),
    );
}

/// The modern rules with assistance have the most to work out and to draw.
pub fn screen(bench: &mut Bench) {
    let mut clicks = Vec::new();
    let mut keys_during_bots = Vec::new();
    let mut cursor_bytes = Vec::new();
    let mut screen =
        Screen::open(bench, "--seed 41 --rules modern --assist --players You,hard,hard,hard");
    for turn in 0..TURNS {
        if !screen.next_turn() {
            screen.bytes_after("new\r");
            screen.next_turn();
        }
        screen.bytes_after("\x1b[B");
        for arrow in ["B", "D", "B", "C", "C", "A"] {
            cursor_bytes.push(screen.bytes_after(&format!("\x1b[{arrow}")) as f64);
        }
        // The street between the buildings has a square in every row.
        let square = click(56, 3 + turn * 7 % 30);
        clicks.push(
            screen.press(&square, |text| text.contains("[Cancel]") && text.contains("\nEnter")),
        );
        screen.bytes_after("");
        // The key follows the move at once, so it arrives while the three bots think.
        keys_during_bots.push(screen.press("\rx", |text| text.contains("\n> x")));
        screen.bytes_after("\x15");
        if screen.next_turn() && screen.text().contains("Your turn:") {
            screen.bytes_after("end\r");
        }
    }
    report_times(bench, "a click, until its offers are drawn", clicks);
    report_times(bench, "a key while three hard bots think", keys_during_bots);
    bench.report(
        "a move of the cursor, median, bytes",
        quantile(&mut cursor_bytes, 0.5),
        Target::None,
    );
    bench.report("  the most, bytes", quantile(&mut cursor_bytes, 1.0), Target::AtMost(2000.0));

    screen.next_turn();
    let before = cpu_ticks(bench);
    std::thread::sleep(Duration::from_secs(5));
    let idle = cpu_ticks(bench).zip(before).map(|(after, before)| after - before);
    bench.report("an idle screen for 5 s, CPU ticks", idle, Target::AtMost(0.0));
}
