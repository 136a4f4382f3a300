//! The scanner's prompt.

mod step;
pub mod tell;

use anyhow::{Result, anyhow};
use serde_json::json;
use stop_thief::board::{Board, Space};
use stop_thief::picture::{Ink, Picture};
use stop_thief::table::{Line, Record};
use stop_thief::text::{counted, joined};
use stop_thief::thief::{Action, Arrest, Grab, Outcome, Scanner};
use stop_thief::tracker::{Chain, TooManyStates, Tracker};

use super::flags::{Output, Saving, Seed, Wanted, World};
use super::map::{self, Frame, Overlay};
use super::playback::Rerun;
use super::prompt::{self, Command, Mode};
use super::save::Journal;
use super::sound::Effect;
use super::{Console, chances};
use step::{Done, Step};
use tell::Teller;

pub const REPLAY: Command = Command::new(
    "replay [K]",
    "",
    "hear a clue again: 0 is the latest, 9 the oldest\n\
     Typing the digit alone does the same. Stays are skipped.",
);
pub const HISTORY: Command = Command::new("history", "h", "this thief's clues and arrests");
pub const RULES: Command = Command::new("rules", "", "the seed, the board and the house rules");

const COMMANDS: &[Command] = &[
    Command::new(
        "clue [N]",
        "c",
        "move the thief and hear a clue, N times\n\
         With no thief at large, a new one commits his first crime.",
    ),
    Command::new("tip", "t", "his exact space, shown to one player only"),
    Command::new(
        "arrest SPACE",
        "a",
        "try to arrest him there, as in: arrest 148\n\
         On the right space he is caught, or he escapes and runs five or six spaces.",
    ),
    REPLAY,
    HISTORY,
    chances::WHERE,
    chances::MAP,
    Command::new("new", "", "give up on this thief"),
    Command::new(
        "trail",
        "",
        "the true route of the last thief caught or given up on\n\
         After it, undo cannot bring that thief back.",
    ),
    Command::new(
        "undo",
        "",
        "take back the last clue, arrest or new\n\
         It cures typos. Doing the same again always has the same result.",
    ),
    prompt::SAVE,
    RULES,
    prompt::SOUND,
];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    seed: Seed,
    /// Show the thief's space with every clue
    #[arg(long)]
    reveal: bool,
    /// Let where and map show the chances without asking first
    #[arg(long)]
    assist: bool,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    world: World,
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    let wanted = Wanted::new("scanner").seed(&args.seed).world(&args.world, Grab::All)?;
    let mut journal = Journal::open(&args.saving, wanted, console)?;
    let scanner = journal.begin(console, step::restore)?;
    let mut mode = ScannerMode::new(scanner, journal, args.reveal);
    mode.assist = args.assist.then_some(true);
    prompt::run(&mut mode, console)
}

pub fn for_playback(record: &Record, reveal: bool) -> Result<Box<dyn Rerun>> {
    step::restore(record)?;
    let journal = Journal::detached(record.setup.clone());
    Ok(Box::new(ScannerMode::new(step::restore(&journal.record)?, journal, reveal)))
}

struct ScannerMode {
    scanner: Scanner,
    journal: Journal,
    reveal: bool,
    /// Whether the table wants to see chances. `None` until it has been asked.
    assist: Option<bool>,
    /// Built on first use, and brought up to date only when asked.
    tracker: Option<Result<Tracker, TooManyStates>>,
    /// Whether the tracker's observations are no longer the start of the history.
    stale: bool,
    result: String,
}

impl ScannerMode {
    fn new(scanner: Scanner, journal: Journal, reveal: bool) -> Self {
        Self {
            scanner,
            journal,
            reveal,
            assist: None,
            tracker: None,
            stale: false,
            result: String::new(),
        }
    }

    fn teller(&self) -> Teller<'_> {
        Teller { board: self.scanner.board(), reveal: self.reveal }
    }

    fn take(&mut self, console: &mut Console, step: Step) -> Result<()> {
        self.journal.reserve(step.longest_line())?;
        let done = step.apply(&mut self.scanner, &mut self.result)?;
        self.stale |= matches!(step, Step::Undo) || !self.scanner.is_at_large();
        self.journal.push(console, &step.to_string(), &self.result)?;
        self.tell(console, done)
    }

    fn tell(&self, console: &mut Console, done: Done) -> Result<()> {
        match done {
            Done::Clue(report) => self.teller().clue(console, &report),
            Done::Clues { after } => self
                .scanner
                .history_from(after)
                .filter_map(|entry| entry.report())
                .for_each(|report| self.teller().clue(console, &report)),
            Done::Tip(space) if console.live => {
                console.chirp(Effect::Tip);
                let place = self.scanner.board().area_name(space.area());
                console.show_secret(
                    "one detective",
                    Picture::default()
                        .plain("The thief is on ")
                        .ink(space, Ink::Strong)
                        .plain(format_args!(" ({place}).")),
                );
            }
            Done::Tip(space) => console.reply(
                json!({"event": "tip", "space": space}),
                format!("The thief is on {space}."),
            ),
            Done::Arrest(arrest) if console.json => {
                console.emit(&self.teller().arrest_object(&arrest))
            }
            Done::Arrest(arrest) => {
                self.teller().arrest(console, &arrest, &verdict(&arrest), false)
            }
            Done::New { gave_up } => {
                let text = if gave_up {
                    "He gets away; trail shows his route."
                } else {
                    "No thief is at large."
                };
                console.reply(
                    json!({"event": "new"}),
                    format!("{text} The next clue opens a new case."),
                );
            }
            Done::Trail(route) => self.trail(console, &route)?,
            Done::Undo(action) => {
                let what = match action {
                    Action::Clues(count) => counted(count, "clue"),
                    Action::Arrest(space) => format!("the arrest at {space}"),
                    _ => "new".into(),
                };
                console.reply(json!({"event": "undo"}), format!("Took back {what}."));
            }
        }
        Ok(())
    }

    fn trail(&self, console: &mut Console, route: &[Space]) -> Result<()> {
        if console.json {
            console.emit(&json!({"event": "trail", "spaces": route}));
            return Ok(());
        }
        let mut text = format!("His trail: {}", joined(route, " "));
        if let Some(squares) = self.scanner.board().squares() {
            text += if route.len() > 26 {
                "\nOn the map, a to z are its last 26 spaces, and * the others."
            } else {
                "\nOn the map it starts at a. A space that he came back to has its last letter."
            };
            let overlay = Overlay::of_route(squares, route);
            console.draw(&map::draw(
                self.scanner.board(),
                &overlay,
                Frame::Focus,
                console.size(),
                0,
            )?);
        }
        console.say(text);
        Ok(())
    }

    fn tracker(&mut self) -> Result<&Tracker> {
        let build = || Chain::new(self.scanner.board(), self.scanner.rules()).map(Tracker::new);
        let tracker =
            self.tracker.get_or_insert_with(build).as_mut().map_err(|error| error.clone())?;
        if std::mem::take(&mut self.stale) {
            tracker.rewind(0);
        }
        for entry in self.scanner.history_from(tracker.observations().len()) {
            tracker.observe(entry.into())?;
        }
        Ok(tracker)
    }

    fn ask_to_assist(&mut self, console: &mut Console) -> bool {
        *self.assist.insert(
            self.assist == Some(true)
                || console.confirm("The chances nearly give the thief away. Show them?"),
        )
    }

    fn show_chances(&mut self, console: &mut Console, args: &str) -> Result<()> {
        let presses = chances::presses(args)?;
        self.scanner.tip()?;
        self.tracker()?;
        if self.ask_to_assist(console) {
            chances::tell(console, self.tracker()?, presses);
        }
        Ok(())
    }

    fn show_map(&mut self, console: &mut Console, args: &str) -> Result<()> {
        let board = self.scanner.board().clone();
        let frame = Frame::parse(&board, args)?;
        map::squares_of(&board)?;
        let assisted =
            self.scanner.is_at_large() && self.assist != Some(false) && self.ask_to_assist(console);
        let picture = match assisted.then(|| self.tracker().map(Tracker::chances)) {
            Some(Ok(chances)) => chances::picture(console, &board, frame, &chances)?,
            unknown => {
                if let Some(Err(error)) = unknown {
                    console.warn(format!("{error}, so the map has no chances"));
                }
                // The area of the last clue is no secret.
                let area = self.scanner.replay(0).map(|report| report.clue.area());
                let spaces = board
                    .locations()
                    .map(|location| location.space())
                    .filter(|space| Some(space.area()) == area);
                map::draw(&board, &Overlay::default().focused_on(spaces), frame, console.size(), 0)?
            }
        };
        console.reply_picture("map", &picture);
        Ok(())
    }

    fn replay(&self, console: &mut Console, args: &str) -> Result<()> {
        self.teller().replay(console, args, |back| self.scanner.replay(back))
    }
}

/// What completion offers at a prompt that takes `arrest` and `map`.
pub fn arrests_and_maps(board: &Board) -> Vec<String> {
    let arrests = board.locations().map(|location| format!("arrest {}", location.space()));
    arrests.chain(Frame::choices()).collect()
}

fn verdict(arrest: &Arrest) -> String {
    let space = arrest.space;
    match arrest.outcome {
        Outcome::Wrong => {
            format!("Wrong! A raspberry: nobody is on {space}, and the thief stays where he is.")
        }
        Outcome::Escaped => format!("Escaped! He was on {space}, but he jeers and runs:"),
        _ => format!(
            "Caught on {space}! Off to jail he goes, for {}.\n\
             The next clue opens a new case: type it before the next player's turn.",
            counted(arrest.crimes, "crime")
        ),
    }
}

impl Mode for ScannerMode {
    fn commands(&self) -> Vec<Command> {
        COMMANDS.to_vec()
    }

    fn guide(&self) -> String {
        format!(
            "\n{}\nOn your turn: clue, then roll and walk. Next to his space, arrest him.",
            tell::CLUE_GUIDE
        )
    }

    fn start(&mut self, console: &mut Console) -> Result<()> {
        if !console.live {
            return Ok(());
        }
        console.say(format!(
            "Crime Scanner (unofficial). Board: {}. Seed: {}.",
            self.scanner.board().name(),
            self.scanner.seed()
        ));
        match self.scanner.replay(0).filter(|_| self.scanner.is_at_large()) {
            Some(report) => console.say(format!(
                "Resumed; history lists the clues so far. His last move:\n{}",
                self.teller().line(&report)
            )),
            None if self.journal.is_resumed() => {
                console.say("Resumed. No thief is at large: clue opens a new case.")
            }
            None => console.say(
                "A thief hides on the board's numbered spaces. Type clue to move him and hear
where: 1dr is a door in building 1. When you know his space, type arrest and
its number. map shows the board, and help explains the rest.",
            ),
        }
        Ok(())
    }

    fn run(&mut self, console: &mut Console, command: &str, args: &str) -> Result<()> {
        match command {
            "replay" => self.replay(console, args)?,
            "history" => {
                self.teller().history(console, || self.scanner.history(), self.scanner.undos())
            }
            "where" => self.show_chances(console, args)?,
            "map" => self.show_map(console, args)?,
            "save" => self.journal.save_as(console, args)?,
            "rules" => {
                let (object, text) = tell::rules(
                    self.scanner.board(),
                    self.scanner.rules(),
                    Some(self.scanner.seed()),
                );
                console.reply(object, text);
            }
            "new" if self.scanner.is_at_large() && !console.confirm("Give up on this thief?") => {
                console.say("The chase goes on.")
            }
            _ => self.take(console, Step::parse(self.scanner.board(), command, args)?)?,
        }
        Ok(())
    }

    fn run_other(&mut self, console: &mut Console, line: &str) -> Option<Result<()>> {
        match line.parse::<Space>() {
            Ok(space) => {
                Some(Err(anyhow!("a space alone is no command: did you mean arrest {space}?")))
            }
            Err(_) => {
                line.bytes().all(|byte| byte.is_ascii_digit()).then(|| self.replay(console, line))
            }
        }
    }

    fn finish(&mut self, console: &mut Console) {
        self.journal.farewell(console);
    }

    fn choices(&self) -> Vec<String> {
        arrests_and_maps(self.scanner.board())
    }
}

impl Rerun for ScannerMode {
    fn rerun(&mut self, console: &mut Console, line: Line<'_>) -> Result<()> {
        match Step::of_line(self.scanner.board(), line)? {
            // The game may not be over, so a tip stays a secret.
            Step::Tip if !self.reveal => {
                console.reply(json!({"event": "tip"}), "Somebody takes a tip.")
            }
            Step::Tip => console.reply(
                json!({"event": "tip", "space": self.scanner.tip()?}),
                format!("A tip: he is on {}.", self.scanner.tip()?),
            ),
            step => self.take(console, step)?,
        }
        Ok(())
    }
}
