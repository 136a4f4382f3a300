//! A program in a seat at a hosted table, for one game.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::company;
use super::guest::game_like;
use super::remote::{Answer, PAUSE, Remote, Trouble};
use super::screen::emit;
use crate::cli::console::Console;
use crate::cli::programs::{Lapse, Launch, Program, Terms, refusal_of};
use crate::engine::Session;
use crate::host::Key;
use crate::room::Seating;

#[derive(Deserialize)]
struct Named {
    event: String,
}

/// What ends a program's game early.
enum Stop {
    Program(Lapse),
    Host(Trouble),
}

/// Why the program is told no more.
enum Outcome {
    /// With the table as the game left it.
    GameOver(Box<Seating>),
    /// It has heard moves that no longer stand, so it must start again.
    Undone,
}

/// The game from its start, without the moves that were undone.
const WHOLE_GAME: &str = "?after=0&skip_undone=1";

struct Line<'a> {
    console: &'a mut Console,
    remote: Remote,
}

impl Line<'_> {
    /// It waits for a host that has gone, or that wants it to slow down.
    fn request(&mut self, method: &str, path: &str, body: &Value) -> Result<Answer, Trouble> {
        self.console.flush();
        loop {
            match self.remote.insist(method, path, body, || {}) {
                Err(trouble @ Trouble::Silent(_)) => {
                    self.console.warn(format!("{trouble}: trying again"))
                }
                Err(Trouble::Refused(429, _)) => std::thread::sleep(PAUSE),
                // A fault in the host would only come again for the same command.
                Err(Trouble::Refused(500, why)) if method == "POST" => {
                    return Err(Trouble::Refused(500, why));
                }
                Err(trouble) if trouble.is_temporary() => {
                    self.console.warn(format!("{trouble}: trying again"));
                    std::thread::sleep(5 * PAUSE);
                }
                result => return result,
            }
        }
    }

    fn news(&mut self, known: &Answer) -> Result<Answer, Trouble> {
        let stamp = String::from_iter(known.stamp.chars().filter(char::is_ascii_alphanumeric));
        self.request("GET", &format!("?after={}&seen={stamp}", known.version), &Value::Null)
    }

    fn give(&mut self, command: &str, version: Option<u64>) -> Result<Answer, Trouble> {
        let body = json!({ "command": command, "version": version, "id": Key::random() });
        self.request("POST", "/commands", &body)
    }

    /// The object that answers a question.
    fn ask(&mut self, question: &str) -> Result<String> {
        let events = self.give(question, None)?.events;
        Ok(on_one_line(events.first().context("the host left a question unanswered")?.get()))
    }

    /// The game from its start. If it is over, that is the next one.
    fn arrive(&mut self) -> Result<Answer> {
        let mut answer = self.request("GET", WHOLE_GAME, &Value::Null)?;
        if !answer.table.is_over {
            return Ok(answer);
        }
        self.console.say("This game is over. Waiting for somebody to start the next.");
        while answer.table.is_over {
            answer = self.news(&answer)?;
        }
        Ok(self.request("GET", WHOLE_GAME, &Value::Null)?)
    }

    /// Passes the news on, and the program's commands back.
    fn relay(
        &mut self,
        program: &mut Program,
        mut answer: Answer,
        local: &Session,
    ) -> Result<Outcome, Stop> {
        let game = answer.table.game;
        loop {
            let (table, version) = (&answer.table, Some(answer.version));
            let mut offers = table.offer.iter().filter(|offer| offer.refused_by.is_none());
            let is_asked = offers.any(|it| table.you.is_some_and(|you| it.waiting.contains(&you)));
            let is_due = table.to_act == table.you && !is_asked;
            let names = Vec::from_iter(answer.events.iter().map(|object| event_name(object)));
            // The next game may have begun already, and its events follow this one's end.
            let end = names.iter().position(|name| name == "over");
            let count = end.map_or(names.len(), |end| end + 1);
            if names[..count].iter().any(|name| name == "undo") {
                return Ok(Outcome::Undone);
            }
            if table.game != game && end.is_none() {
                return Ok(Outcome::GameOver(answer.table.into()));
            }
            for (object, name) in answer.events.iter().zip(&names[..count]) {
                match name.as_str() {
                    "offer" => continue,
                    "turn" | "thief_turn" if !is_due => continue,
                    _ => program.tell_line(&on_one_line(object.get())),
                }
                emit(self.console, object);
            }
            let next = if end.is_some() || table.is_over {
                return Ok(Outcome::GameOver(answer.table.into()));
            } else if is_asked {
                self.give("agree", version)
            } else if is_due {
                let command = program.ask().map_err(Stop::Program)?;
                let mut requests = local.parse(&command).into_iter().flatten();
                requests
                    .find_map(|it| refusal_of(&it))
                    .map_or(Ok(()), Err)
                    .map_err(Stop::Program)?;
                self.give(&command, version)
            } else {
                self.news(&answer)
            };
            let next = match next {
                Err(Trouble::Refused(400 | 403 | 413, why)) if is_due => {
                    return Err(Stop::Program(Lapse::Refused(why)));
                }
                // Somebody else was quicker.
                Err(Trouble::Refused(400 | 403 | 409, _)) if is_due || is_asked => {
                    self.news(&answer)
                }
                next => next,
            };
            answer = next.map_err(Stop::Host)?;
            if Some(answer.version) != version {
                program.note_move();
            }
        }
    }
}

fn event_name(object: &RawValue) -> String {
    serde_json::from_str::<Named>(object.get()).map(|it| it.event).unwrap_or_default()
}

fn on_one_line(json: &str) -> String {
    json.replace(['\n', '\r'], " ")
}

pub fn play(console: &mut Console, remote: Remote, launch: &Launch, terms: &Terms) -> Result<()> {
    let mut line = Line { console, remote };
    let mut answer = line.arrive()?;
    let table = answer.table.clone();
    let seated = table.you.and_then(|you| Some((you, table.seats.get(you.0)?)));
    let (you, sitter) = seated.context("a program needs a seat: name one with --as")?;
    ensure!(table.mode != "scanner" || sitter.is_thief, "a program cannot hold the scanner");

    let board = line.ask("board")?;
    let rules: Value = serde_json::from_str(&line.ask("rules")?)?;
    let local = game_like(&table)?;
    line.console.say(format!("The program plays {} in this game. Ctrl-C stops it.", sitter.player));
    loop {
        let mut program = Program::start(&sitter.player, launch, terms, table.game)?;
        program.greet(&board, rules.clone(), you, table.assist);
        match line.relay(&mut program, answer, &local) {
            Ok(Outcome::GameOver(last)) => {
                program.dismiss();
                line.console.say(format!("The game is over. {}", company::everybody(&last)));
                return terms.traffic.check();
            }
            Ok(Outcome::Undone) => {
                drop(program);
                emit(line.console, &json!({ "event": "undo" }));
                answer = line.request("GET", WHOLE_GAME, &Value::Null)?;
                if answer.table.game != table.game {
                    line.console.say("The game is over, and another has begun.");
                    return terms.traffic.check();
                }
            }
            Err(Stop::Program(lapse)) => bail!(
                "{}\nThe table waits. The same command takes the seat again.",
                program.fail(lapse).in_full()
            ),
            Err(Stop::Host(trouble)) => return Err(trouble.into()),
        }
    }
}
