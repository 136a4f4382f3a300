//! The prompt of any parlor game.

use std::marker::PhantomData;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use stop_thief::parlor::{Event, Parlor};
use stop_thief::picture::{Ink, Picture};
use stop_thief::table::{Seat, Table};
use stop_thief::text::joined;

use crate::cli::Console;
use crate::cli::prompt::Command;
use crate::cli::scanner::tell::tell_undos;
use crate::cli::table::watch::{WATCH, with_spinner};
use crate::cli::table::{Front, confide, is_shared};

pub struct ParlorFront<G>(PhantomData<G>);

impl<G> Default for ParlorFront<G> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// The cards of the person to move, in a game that has cards.
fn own_hand<G: Parlor>(table: &Table<G>) -> Option<Vec<String>> {
    table.game().hand().filter(|_| table.seat_to_act().is_ok() && table.bot_to_act().is_none())
}

fn draw_hand(cards: &[String]) -> Picture {
    let mut picture = Picture::default();
    let groups = cards.chunk_by(String::eq).map(|same| format!("{} {}", same.len(), same[0]));
    picture.ink("Hand: ", Ink::Strong).plain(if cards.is_empty() {
        "no cards".into()
    } else {
        joined(groups, ", ")
    });
    picture
}

impl<G: Parlor> Front for ParlorFront<G> {
    type Game = G;

    fn commands(&self) -> Vec<Command> {
        let moves = G::MOVES.iter().map(|&(usage, short, help)| Command::new(usage, short, help));
        let hand = G::HAS_HANDS.then_some(Command::new("hand", "", "your cards"));
        let shared = [
            Command::new("hint", "", "suggest a move"),
            Command::new("show", "", "draw the board again"),
            Command::new("history", "h", "the moves so far"),
        ];
        moves.chain(hand).chain(shared).collect()
    }

    fn guide(&self) -> String {
        format!("\n{}", G::GUIDE)
    }

    fn banner(&self, _table: &Table<G>) -> String {
        format!("{}\nhelp lists the commands.", G::GUIDE)
    }

    fn run(
        &mut self,
        console: &mut Console,
        table: &Table<G>,
        command: &str,
        args: &str,
    ) -> Result<Vec<G::Move>> {
        match command {
            "show" if console.json => {
                console.reply_picture("show", &table.game().draw(table.players()))
            }
            "show" => self.show(console, table, false)?,
            "hand" => {
                let cards = own_hand(table)
                    .context("it is no person's turn, so there is no hand to show")?;
                console.emit(&json!({"event": "hand", "cards": cards}));
                confide(console, table, table.seat_to_act()?, &draw_hand(&cards));
            }
            "hint" if table.bot_to_act().is_some() => {
                bail!("it is a bot's turn: continue lets it go on")
            }
            "hint" => {
                WATCH.reset();
                console.flush();
                let hint = with_spinner(console.live, || G::hint(table, &WATCH))?;
                console.emit(&json!({"event": "hint", "commands": hint.as_slice()}));
                let text = hint
                    .map_or("No placement can be completed from here.".into(), |command| {
                        format!("Try: {command}")
                    });
                if G::HAS_HANDS {
                    confide(console, table, table.seat_to_act()?, Picture::default().plain(text));
                } else {
                    console.say(text);
                }
            }
            "history" => {
                let moves: Vec<(Seat, String)> = table
                    .plays()
                    .iter()
                    .map(|(seat, moves)| (*seat, joined(moves, ", ")))
                    .collect();
                let objects: Vec<_> = moves
                    .iter()
                    .map(|(seat, command)| json!({"seat": seat, "move": command}))
                    .collect();
                let lines = (1..).zip(&moves).map(|(number, (seat, command))| {
                    format!("{number:4}  {}: {command}", table.players().name(*seat))
                });
                let text =
                    if moves.is_empty() { "No moves yet.".into() } else { joined(lines, "\n") };
                console.reply(
                    json!({"event": "history", "moves": objects, "undos": table.undos()}),
                    text,
                );
                tell_undos(console, table.undos());
            }
            _ => {
                table.seat_to_act()?;
                return Ok(vec![table.game().read(&format!("{command} {args}"))?]);
            }
        }
        Ok(Vec::new())
    }

    fn shorthand(&self, _table: &Table<G>, line: &str) -> Option<String> {
        G::shorthand(line)
    }

    fn tell(&mut self, console: &mut Console, table: &Table<G>, events: &[Event]) {
        for Event { seat, command, told } in events {
            let name = table.players().name(*seat);
            let object = json!({
                "event": "move", "seat": seat, "player": name, "move": command, "text": told,
            });
            console.reply(object, format!("{name} {told}."));
        }
    }

    fn show(&mut self, console: &mut Console, table: &Table<G>, spectator: bool) -> Result<()> {
        console.draw(&table.game().draw(table.players()));
        match own_hand(table).filter(|_| !spectator) {
            Some(_) if is_shared(console, table) => {
                console.say("hand shows your cards to you alone.")
            }
            Some(cards) => console.draw(&draw_hand(&cards)),
            None => {}
        }
        Ok(())
    }

    fn legal(&self, table: &Table<G>) -> Vec<String> {
        table.game().legal().iter().map(ToString::to_string).collect()
    }

    fn choices(&self, table: &Table<G>) -> Vec<String> {
        // The third word of a move is what would name a card.
        let words = if G::HAS_HANDS && table.players().people() > 1 { 2 } else { usize::MAX };
        self.legal(table)
            .iter()
            .map(|command| joined(command.split(' ').take(words), " "))
            .collect()
    }

    fn state(&self, table: &Table<G>) -> Value {
        json!({
            "lines": table.game().draw(table.players()).text(), "hand": own_hand(table),
            "scores": table.game().scores(),
        })
    }
}
