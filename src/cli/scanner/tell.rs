//! Clues and arrests as text, JSON and sound. The scanner and `play` both tell them so.

use std::fmt::Write;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::{Value, json};
use stop_thief::board::{Area, Board, Space};
use stop_thief::text::counted;
use stop_thief::thief::{Arrest, Clue, Entry, HouseRules, Report, Sound};

use crate::cli::sound::{self, Suspense};
use crate::cli::{Console, prompt};

pub const CLUE_GUIDE: &str =
    "A clue is an area and a sound. 1 to 4 are buildings, and 5 to 8 are streets:
  Cr a crime   FL floor   dr a door   GL a window   St street   Sb subway ride
He moves one numbered space a clue and never turns back; --- means he waited.";

/// A clue's display, and what it sounds like in words.
pub fn describe(board: &Board, clue: Clue) -> String {
    let start = match clue.sound() {
        Sound::Crime => "An alarm rings",
        Sound::Floor => "A floorboard squeaks",
        Sound::Door => "A door creaks",
        Sound::Window => "Glass breaks",
        Sound::Street => "Footsteps hurry",
        Sound::Subway => "A train rumbles, and he comes up",
        _ => "All is quiet. He has not moved",
    };
    let mut line = String::with_capacity(80);
    let _ = write!(line, "{clue}  {start}");
    if clue.sound() != Sound::Stay {
        line.extend([
            if clue.area().is_indoors() { " in " } else { " on " },
            board.area_name(clue.area()),
        ]);
    }
    line + "."
}

#[derive(Serialize)]
pub struct ClueObject {
    event: &'static str,
    n: u64,
    sound: Sound,
    area: Area,
    display: String,
    crimes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    space: Option<Space>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
}

/// Tells about the thief on one board, giving his space away only if asked to.
#[derive(Clone, Copy)]
pub struct Teller<'a> {
    pub board: &'a Board,
    pub reveal: bool,
}

impl Teller<'_> {
    pub fn object(self, report: &Report) -> ClueObject {
        ClueObject {
            event: "clue",
            n: report.number,
            sound: report.clue.sound(),
            area: report.clue.area(),
            display: report.clue.to_string(),
            crimes: report.crimes,
            space: self.reveal.then_some(report.space),
            kind: self.reveal.then(|| report.kind(self.board)),
        }
    }

    pub fn line(self, report: &Report) -> String {
        let mut line = describe(self.board, report.clue);
        if report.clue.sound() == Sound::Crime {
            line += &format!(" That makes {}.", counted(report.crimes, "crime"));
        }
        if self.reveal {
            line += &format!(" [{} {}]", report.space, report.kind(self.board));
        }
        line
    }

    pub fn clue(self, console: &mut Console, report: &Report) {
        if console.json {
            console.emit(&self.object(report));
        } else {
            console.say(self.line(report));
        }
        console.play(sound::for_clue(report.clue.sound()));
    }

    pub fn arrest_object(self, arrest: &Arrest) -> Value {
        let clues: Vec<_> = arrest.clues.iter().map(|report| self.object(report)).collect();
        json!({
            "event": "arrest", "space": arrest.space, "outcome": arrest.outcome, "clues": clues,
            "crimes": arrest.crimes,
        })
    }

    /// Tells an arrest in step with its sounds. `verdict` is the line that gives the outcome.
    /// A `brief` telling adds the clues of an escape to that line.
    pub fn arrest(self, console: &mut Console, arrest: &Arrest, verdict: &str, brief: bool) {
        let one_line = brief && !self.reveal && !arrest.clues.is_empty();
        let mut suspense = Suspense::build(console, arrest);
        if one_line {
            console.write(verdict.as_bytes());
        } else {
            console.say(verdict);
        }
        suspense.resolve(console, arrest.outcome);
        for report in &arrest.clues {
            if one_line {
                console.write(format!(" {}", report.clue).as_bytes());
            } else {
                console.say(self.line(report));
            }
            suspense.hear(console, sound::for_clue(report.clue.sound()));
        }
        if one_line {
            console.write(b"\n");
        }
    }

    /// The `replay` command. `find` gives the clue from so many moves ago.
    pub fn replay(
        self,
        console: &mut Console,
        args: &str,
        find: impl FnOnce(usize) -> Option<Report>,
    ) -> Result<()> {
        let back = prompt::number("replay", args, 0..=9, 0)?;
        let report = find(back).with_context(|| match back {
            0 => "there is no clue to replay yet".into(),
            _ => format!("there is no clue {back} to replay: this thief has not moved that often"),
        })?;
        console.reply(json!({"event": "replay", "clue": self.object(&report)}), self.line(&report));
        console.play(sound::for_clue(report.clue.sound()));
        Ok(())
    }

    /// The `history` command. `entries` is called more than once, so that no copy is kept.
    pub fn history<I: Iterator<Item = Entry>>(
        self,
        console: &mut Console,
        entries: impl Fn() -> I,
        undos: u64,
    ) {
        if console.json {
            #[derive(Serialize)]
            struct History {
                event: &'static str,
                clues: Vec<ClueObject>,
                arrests: Vec<Value>,
                undos: u64,
            }
            let mut history =
                History { event: "history", clues: Vec::new(), arrests: Vec::new(), undos };
            for entry in entries() {
                history.clues.extend(entry.report().map(|report| self.object(&report)));
                if let Entry::Arrest(space, outcome) = entry {
                    history.arrests.push(
                        json!({"after": history.clues.len(), "space": space, "outcome": outcome}),
                    );
                }
            }
            return console.emit(&history);
        }

        let mut later_moves = entries()
            .filter_map(Entry::report)
            .filter(|report| report.clue.sound() != Sound::Stay)
            .count();
        console.say(if later_moves == 0 { "No clues yet." } else { "   n  key  clue" });
        for entry in entries() {
            if let Entry::Clue(report) = entry {
                let moved = report.clue.sound() != Sound::Stay;
                later_moves -= usize::from(moved);
                let key =
                    if moved && later_moves < 10 { later_moves.to_string() } else { String::new() };
                console.say(format!("{:4}  {key:^3}  {}", report.number, self.line(&report)));
            } else if let Entry::Arrest(space, outcome) = entry {
                console.say(format!("{:11}Arrest at {space}: {outcome}.", ""));
            }
        }
        tell_undos(console, undos);
    }
}

pub fn tell_undos(console: &mut Console, undos: u64) {
    if undos > 0 {
        console.say(format!("Undo was used {} in this game.", counted(undos, "time")));
    }
}

/// The house rules, as the flags that give them.
pub fn rules_as_flags(rules: HouseRules) -> String {
    let limit =
        rules.max_escapes().map(|most| format!(" --max-escapes {most}")).unwrap_or_default();
    format!("--stay {} --escape {}{limit} --grab {}", rules.stay(), rules.escape(), rules.grab())
}

/// The reply to `rules`, in both forms. Without a seed, the game is somebody else's.
pub fn rules(board: &Board, rules: HouseRules, seed: Option<u64>) -> (Value, String) {
    let object = json!({
        "event": "rules", "seed": seed.map(|seed| seed.to_string()), "board": board.name(),
        "stay": rules.stay(),
        "escape": rules.escape(), "max_escapes": rules.max_escapes(),
        "grab": rules.grab().to_string(),
    });
    let seed = seed.map(|seed| format!("Seed: {seed}\n")).unwrap_or_default();
    (object, format!("{seed}Board: {}\nHouse rules: {}", board.name(), rules_as_flags(rules)))
}
