//! `track`: follows the thief of somebody else's scanner.

mod diagnosis;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::json;
use stop_thief::board::Area;
use stop_thief::table::{Line, Record};
use stop_thief::text::{first_word, nearest};
use stop_thief::thief::{Clue, Grab, Sound};
use stop_thief::tracker::{Chain, Observation, Tracker};

use super::flags::{Output, Saving, Wanted, World};
use super::map::Frame;
use super::playback::Rerun;
use super::prompt::{self, Command, Mode};
use super::save::Journal;
use super::scanner::{RULES, tell};
use super::{Console, chances};
use diagnosis::Diagnosis;

const COMMANDS: &[Command] = &[
    chances::WHERE,
    chances::MAP,
    Command::new("history", "h", "what you have typed for this thief"),
    Command::new("undo", "", "take back the last observation, or new"),
    Command::new("new", "", "start on another thief"),
    prompt::SAVE,
    Command { help: "the board and the house rules assumed", ..RULES },
];

const OBSERVATIONS: &str = "Type what you hear, one observation or several to a line:
  1Cr  1 door  1glass   a clue: its area, then Cr, FL, dr, GL, St or Sb
  dr   door             a clue whose area nobody saw
  ?                     he moved, but nobody caught the clue
  stay  ---             he did not move
  at 148   not 148      a tip or an escape there; a wrong arrest there";

#[derive(clap::Args)]
pub struct Args {
    /// Such as 1Cr, door, '?', stay, at 148 or not 148 [default: ask at a prompt]
    #[arg(value_name = "CLUE")]
    observations: Vec<String>,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    world: World,
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    let at_prompt = args.observations.is_empty();
    console.live &= at_prompt;
    let mut journal = Journal::open(
        &args.saving,
        Wanted::new("track").world(&args.world, Grab::Indoor)?,
        console,
    )?;
    let notes = journal.begin(console, Notes::restore)?;
    let mut mode = TrackMode { notes, journal, diagnosis: Diagnosis::default() };
    if at_prompt {
        return prompt::run(&mut mode, console);
    }
    match mode.observe_all(console, &args.observations.join(" ")) {
        Err(error) => console.error(Some(1), &error),
        Ok(()) if !console.json => chances::tell(console, &mode.notes.tracker, 0),
        Ok(()) => {}
    }
    Ok(())
}

pub fn for_playback(record: &Record) -> Result<Box<dyn Rerun>> {
    Notes::restore(record)?;
    let journal = Journal::detached(record.setup.clone());
    Ok(Box::new(TrackMode {
        notes: Notes::restore(&journal.record)?,
        journal,
        diagnosis: Diagnosis::default(),
    }))
}

/// All that was observed, of this thief and of those before him.
struct Notes {
    tracker: Tracker,
    earlier: Vec<Vec<Observation>>,
    undos: u64,
}

impl Notes {
    fn restore(record: &Record) -> Result<Self> {
        let board = record.setup.board()?;
        let mut notes = Self {
            tracker: Tracker::new(Chain::new(&board, record.setup.house_rules()?)?),
            earlier: Vec::new(),
            undos: 0,
        };
        for line in record.lines() {
            let mut apply = || match line.command {
                "undo" => notes.undo().map(drop),
                "new" => {
                    notes.next_thief();
                    Ok(())
                }
                text => Observation::parse_all(text, &board)
                    .try_for_each(|observation| Ok(notes.tracker.observe(observation?)?)),
            };
            apply().map_err(|error| line.damaged(error))?;
        }
        Ok(notes)
    }

    fn next_thief(&mut self) {
        self.earlier.push(self.tracker.observations().to_vec());
        self.tracker.rewind(0);
    }

    /// Returns what it took back.
    fn undo(&mut self) -> Result<String> {
        let undone = if let Some((&last, before)) = self.tracker.observations().split_last() {
            self.tracker.rewind(before.len());
            last.to_string()
        } else {
            let earlier = self.earlier.pop().context("there is nothing to undo")?;
            earlier.into_iter().try_for_each(|observation| self.tracker.observe(observation))?;
            "new".into()
        };
        self.undos += 1;
        Ok(undone)
    }
}

struct TrackMode {
    notes: Notes,
    journal: Journal,
    diagnosis: Diagnosis,
}

/// No line of a tracking record is longer than this one.
const LONGEST_LINE: usize = "not 148".len();

impl TrackMode {
    fn observe_all(&mut self, console: &mut Console, line: &str) -> Result<()> {
        let tracker = &mut self.notes.tracker;
        let board = tracker.chain().board().clone();
        let mut typed = Observation::parse_all(line, &board);
        while let Some(observation) = typed.next() {
            let observation = observation?;
            self.journal.reserve(LONGEST_LINE)?;
            if tracker.observe(observation).is_err() {
                let rest: Vec<_> = typed.map_while(Result::ok).collect();
                bail!(self.diagnosis.explain(tracker, observation, &rest));
            }
            self.journal.push(console, &observation.to_string(), "")?;
            if tracker.joined_late() && tracker.observations().len() == 1 {
                console.say(
                    "That is no opening crime, so you joined in mid-chase: the chances \
                     are approximate.",
                );
            }
            let chances = tracker.chances();
            chances::emit(console, &chances, tracker.joined_late());
            if !console.json {
                let label = format!("{:3}  ", observation.to_string());
                console.say(format!("{label}{}", chances::summary(&chances, 80 - label.len())));
            }
        }
        Ok(())
    }

    fn history(&self, console: &mut Console) {
        let observations: Vec<_> =
            self.notes.tracker.observations().iter().map(ToString::to_string).collect();
        console
            .emit(&json!({"event": "history", "clues": observations, "undos": self.notes.undos}));
        if observations.is_empty() {
            console.say("No observations yet.");
        }
        for (number, observation) in (1..).zip(observations) {
            console.say(format!("{number:4}  {observation}"));
        }
        tell::tell_undos(console, self.notes.undos);
    }
}

impl Mode for TrackMode {
    fn commands(&self) -> Vec<Command> {
        COMMANDS.to_vec()
    }

    fn guide(&self) -> String {
        format!("\n{OBSERVATIONS}")
    }

    fn start(&mut self, console: &mut Console) -> Result<()> {
        if console.live {
            let chain = self.notes.tracker.chain();
            console.say(format!(
                "Tracking on {}, assuming {}.",
                chain.board().name(),
                tell::rules_as_flags(chain.rules())
            ));
            console.say(OBSERVATIONS);
            console.say(
                "With the 1979 device, go by ear. The subway's sound is 6Sb, though the display\n\
                 says 6St. A bleep is stay, though the display repeats a clue. help has more.",
            );
            if self.journal.is_resumed() {
                console.say(format!(
                    "Resumed. {}",
                    chances::summary(&self.notes.tracker.chances(), 70)
                ));
            }
        }
        Ok(())
    }

    fn run(&mut self, console: &mut Console, command: &str, args: &str) -> Result<()> {
        let tracker = &self.notes.tracker;
        let board = tracker.chain().board();
        match command {
            "where" if tracker.observations().is_empty() => {
                bail!("no thief is being tracked: type his first clue, such as 1Cr")
            }
            "where" => chances::tell(console, tracker, chances::presses(args)?),
            "map" => console.reply_picture(
                "map",
                &chances::picture(console, board, Frame::parse(board, args)?, &tracker.chances())?,
            ),
            "history" => self.history(console),
            "save" => self.journal.save_as(console, args)?,
            "rules" => {
                let (object, text) = tell::rules(board, tracker.chain().rules(), None);
                console.reply(object, text);
            }
            _ => {
                self.journal.reserve(LONGEST_LINE)?;
                let text = if command == "undo" {
                    format!("Took back {}.", self.notes.undo()?)
                } else {
                    self.notes.next_thief();
                    "Type the next thief's first clue.".into()
                };
                self.journal.push(console, command, "")?;
                console.reply(json!({"event": command}), text);
            }
        }
        Ok(())
    }

    fn run_other(&mut self, console: &mut Console, line: &str) -> Option<Result<()>> {
        let unreadable = Observation::parse_all(line, self.notes.tracker.chain().board())
            .next()
            .and_then(Result::err);
        let word = first_word(line).0;
        let command = nearest(word, COMMANDS.iter().map(Command::name).chain(["help", "quit"]))
            .filter(|_| word.len() > 2 && !word.eq_ignore_ascii_case("not"));
        Some(match (unreadable, command) {
            (Some(_), Some(meant)) => Err(anyhow!(
                "{} is neither a clue nor a command: did you mean {meant}?",
                stop_thief::text::quoted(word)
            )),
            _ => self.observe_all(console, line),
        })
    }

    fn finish(&mut self, console: &mut Console) {
        self.journal.farewell(console);
    }

    fn prompt(&self) -> String {
        "track> ".into()
    }

    fn choices(&self) -> Vec<String> {
        let board = self.notes.tracker.chain().board();
        let clues = Area::all().flat_map(|area| {
            Sound::ALL.iter().map(move |&sound| Clue::new(area, sound).to_string())
        });
        let places = board
            .locations()
            .flat_map(|location| ["at", "not"].map(|word| format!("{word} {}", location.space())));
        clues.chain(places).chain(Frame::choices()).chain(["stay".into()]).collect()
    }
}

impl Rerun for TrackMode {
    fn rerun(&mut self, console: &mut Console, line: Line<'_>) -> Result<()> {
        match line.command {
            "undo" | "new" => self.run(console, line.command, ""),
            observation => self.observe_all(console, observation),
        }
    }
}
