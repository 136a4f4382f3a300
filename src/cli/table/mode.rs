//! The prompt of every game with seats: bots' turns, saving and undo.

use anyhow::{Result, bail};
use serde_json::{Value, json};
use stop_thief::table::{Game, Line, MOST_BOT_PLAYS, Played, Status, Table};
use stop_thief::text::{first_word, joined};

use super::{Front, merged, watch};
use crate::cli::Console;
use crate::cli::playback::Rerun;
use crate::cli::prompt::{self, Command, Mode};
use crate::cli::save::Journal;

/// No game's line in a save is longer.
const LONGEST_LINE: usize = 200;

const COMMANDS: &[Command] = &[
    Command::new(
        "undo",
        "",
        "take back the last command, and the bots' replies\n\
         It cures typos. Doing the same again always has the same result.",
    ),
    Command::new("new", "", "start another game with the same players"),
    Command::new("continue", "", "let the bots go on after Ctrl-C"),
    prompt::SAVE,
    Command::new("rules", "", "the seed and the settings"),
];

pub struct TableMode<F: Front> {
    pub front: F,
    pub table: Table<F::Game>,
    pub journal: Journal,
}

impl<F: Front> TableMode<F> {
    /// Does something that changes the game, saves it, and only then tells it.
    fn change(
        &mut self,
        console: &mut Console,
        act: impl FnOnce(&mut Table<F::Game>) -> Result<Played<F::Game>>,
    ) -> Result<()> {
        self.journal.reserve(LONGEST_LINE)?;
        let played = act(&mut self.table)?;
        self.journal.push(console, &played.command, &played.result)?;
        self.tell(console, &played);
        Ok(())
    }

    fn tell(&mut self, console: &mut Console, played: &Played<F::Game>) {
        if let Some(undone) = &played.undone {
            console.reply(json!({"event": "undo"}), format!("Took back {undone}."));
        } else if played.command == "new" {
            console.reply(json!({"event": "new"}), "A new game.");
        }
        self.front.tell(console, &self.table, &played.events);
    }

    /// Lets the bots play until it is a person's turn, and shows the position.
    fn go_on(&mut self, console: &mut Console) -> Result<()> {
        watch::WATCH.reset();
        for plays in 0.. {
            let Some(level) = self.table.bot_to_act().filter(|_| !console.is_broken()) else {
                break;
            };
            console.flush();
            let moves = watch::with_spinner(console.live, || self.table.advice(level))?;
            if plays == MOST_BOT_PLAYS || watch::WATCH.reset() {
                console
                    .say("The bots have stopped, and the game is safe: continue lets them go on.");
                break;
            }
            self.change(console, |table| Ok(table.play(&moves)?))?;
        }
        self.show(console, self.table.bot_to_act().is_some())
    }

    fn show(&mut self, console: &mut Console, spectator: bool) -> Result<()> {
        if !console.json {
            self.front.show(console, &self.table, spectator)?;
        }
        if let Status::Over(winners) = self.table.game().status() {
            console.say(self.front.ending(&self.table, &winners));
        }
        Ok(())
    }

    fn rules(&self, console: &mut Console) {
        let setup = &self.journal.record.setup;
        let board = setup.board.as_ref().map(|board| ("board", board.name()));
        let settings: Vec<_> = setup.settings().chain(board).collect();
        let typed = |&(key, value): &(&str, &str)| {
            let value = match (key, serde_json::from_str(value)) {
                ("seed" | "board" | "players", _) => value.into(),
                _ if value == "none" => Value::Null,
                (_, parsed) => parsed.unwrap_or_else(|_| value.into()),
            };
            (key.replace('-', "_"), value)
        };
        let text = joined(settings.iter().map(|(key, value)| format!("{key:12} {value}")), "\n");
        console
            .reply(merged(json!({"event": "rules"}), settings.iter().map(typed).collect()), text);
    }
}

impl<F: Front> Mode for TableMode<F> {
    fn commands(&self) -> Vec<Command> {
        [&self.front.commands(), COMMANDS].concat()
    }

    fn guide(&self) -> String {
        self.front.guide()
    }

    fn start(&mut self, console: &mut Console) -> Result<()> {
        if console.live {
            console.say(if self.journal.is_resumed() {
                "Resumed. help lists the commands.".into()
            } else {
                self.front.banner(&self.table)
            });
        }
        if self.table.plays().is_empty() {
            self.open(console);
        }
        self.go_on(console)?;
        self.conclude(console);
        Ok(())
    }

    fn run(&mut self, console: &mut Console, command: &str, args: &str) -> Result<()> {
        let under_way = self.table.seat_to_act().is_ok() && !self.table.plays().is_empty();
        match command {
            "save" => return self.journal.save_as(console, args),
            "rules" => {
                self.rules(console);
                return Ok(());
            }
            "new" if under_way && !console.confirm("Give up this game?") => return Ok(()),
            "new" => self.change(console, |table| Ok(table.next_round()))?,
            "undo" => self.change(console, |table| Ok(table.undo()?))?,
            "continue" => {}
            _ => {
                let moves = self.front.run(console, &self.table, command, args)?;
                if moves.is_empty() {
                    return Ok(());
                } else if self.table.bot_to_act().is_some() {
                    bail!("it is a bot's turn: continue lets it go on");
                }
                self.change(console, |table| Ok(table.play(&moves)?))?;
            }
        }
        self.go_on(console)
    }

    fn run_other(&mut self, console: &mut Console, line: &str) -> Option<Result<()>> {
        let line = self.front.shorthand(&self.table, line)?;
        let (command, args) = first_word(&line);
        Some(self.run(console, command, args))
    }

    /// A script learns after every command whose turn it is, or that the game is over.
    fn conclude(&mut self, console: &mut Console) {
        if !console.json {
            return;
        }
        let players = self.table.players();
        let object = match self.table.game().status() {
            Status::Turn(seat) => {
                json!({
                    "event": "turn", "seat": seat, "player": players.name(seat),
                    "legal": self.front.legal(&self.table),
                })
            }
            Status::Over(seats) => {
                json!({
                    "event": "over", "seats": seats,
                    "winners": seats.iter().map(|&seat| players.name(seat)).collect::<Vec<_>>(),
                })
            }
        };
        console.emit(&merged(object, self.front.state(&self.table)));
    }

    fn finish(&mut self, console: &mut Console) {
        if self.table.seat_to_act().is_ok() {
            self.journal.farewell(console);
        }
    }

    fn prompt(&self) -> String {
        match self.table.seat_to_act() {
            Ok(seat) => format!(
                "{}{}> ",
                self.table.players().name(seat),
                self.front.prompt_note(&self.table)
            ),
            Err(_) => "new, undo or quit> ".into(),
        }
    }

    fn choices(&self) -> Vec<String> {
        if self.table.seat_to_act().is_ok() { self.front.choices(&self.table) } else { Vec::new() }
    }
}

impl<F: Front> Rerun for TableMode<F> {
    fn open(&mut self, console: &mut Console) {
        self.front.tell(console, &self.table, &self.table.opening());
    }

    fn rerun(&mut self, console: &mut Console, line: Line<'_>) -> Result<()> {
        let played = self.table.rerun(line)?;
        self.tell(console, &played);
        if console.live { self.show(console, true) } else { Ok(()) }
    }

    fn close(&mut self, console: &mut Console) -> Result<()> {
        self.conclude(console);
        if console.live { Ok(()) } else { self.show(console, true) }
    }
}
