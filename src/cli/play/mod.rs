//! `play`: the full game.

mod screen;
mod tell;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use stop_thief::chase::{
    Aide, Card, Chase, Difficulty, Event, GOAL, Move, Suggestion, TEAM_GOAL, Target, Town,
};
use stop_thief::picture::Picture;
use stop_thief::table::{Game, Level, Record, Seat, Table};
use stop_thief::text::{counted, joined};
use stop_thief::thief::Grab;

use super::flags::{Wanted, World, one_of};
use super::map::Frame;
use super::playback::Rerun;
use super::prompt::{self, Command};
use super::scanner::tell::Teller;
use super::scanner::{HISTORY, REPLAY};
use super::table::{self, Front, Seats, confide, is_shared, merged};
use super::{Console, chances};
use tell::Narrator;

const COMMANDS: &[Command] = &[
    Command::new(
        "go TARGET",
        "g",
        "walk to or toward 148, square 4.22 or letter a\n\
         Each letter is listed with its distance in steps. go ends your turn, unless you stop on \
         a station or next to a suspected space. So play a card first, or use walk.",
    ),
    Command::new("walk TARGET", "", "the same, but your turn goes on"),
    Command::new(
        "arrest SPACE",
        "a",
        "walk next to the space and try an arrest\nA wrong one costs your next turn and $100.",
    ),
    Command::new(
        "ride STATION",
        "r",
        "take the subway, as in: ride 799\n\
         Start your turn on a station to ride and then walk, or walk to one and ride to end your \
         move.",
    ),
    Command::new(
        "card N [TARGET]",
        "",
        "play a sleuth card, one a turn\n\
         The target is a detective's name or number, or a place to move to.",
    ),
    Command::new("end", "e", "end your turn"),
    Command::new("hand", "", "your cards and your last tip"),
    Command::new("status", "s", "money, reward and recent clues"),
    Command::new("map [AREA|all]", "m", "the board"),
    Command::new("where [N]", "w", "where he may be (with --assist)"),
    Command::new("hint", "", "what the hard bot would do (with --assist)"),
    HISTORY,
    REPLAY,
    prompt::SOUND,
];

#[derive(clap::Args)]
pub struct Args {
    /// Play as a team of one to four, who must catch three thieves before they commit too many crimes
    #[arg(
        long,
        value_name = "DIFFICULTY",
        ignore_case = true,
        value_parser = one_of::<Difficulty>(&["easy", "normal", "hard"]),
    )]
    coop: Option<Difficulty>,
    /// Show the chances on the map, and allow where and hint
    #[arg(long)]
    assist: bool,
    /// Show the thief's space with every clue
    #[arg(long)]
    reveal: bool,
    #[command(flatten)]
    pub seats: Seats,
    #[command(flatten)]
    world: World,
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    let limit = args.coop.map_or("none".into(), |difficulty| difficulty.crime_limit().to_string());
    // No flag gives the limit, so a save keeps its own when a later release tunes them.
    let wanted = Wanted::new("play").setting("coop", args.coop, "none").setting(
        "crime-limit",
        None::<u64>,
        limit,
    );
    let front = Play { assist: args.assist, narrator: Narrator::new(args.reveal, false) };
    let wanted = wanted.world(&args.world, Grab::All)?;
    // A board that cannot be played on is a bad file, whereas the table blames the flags.
    Town::new(wanted.complete.board()?)?;
    table::run(front, wanted, &args.seats, console)
}

pub fn for_playback(record: &Record, reveal: bool) -> Result<Box<dyn Rerun>> {
    table::for_playback(Play { assist: false, narrator: Narrator::new(reveal, true) }, record)
}

struct Play {
    assist: bool,
    narrator: Narrator,
}

fn wrapped(console: &Console, text: &str) -> Picture {
    let mut picture = Picture::default();
    for line in console.fit(text) {
        picture.line().plain(line);
    }
    picture
}

fn hint(console: &mut Console, table: &Table<Chase>) -> Result<()> {
    let (game, seat) = (table.game(), table.seat_to_act()?);
    game.settings().chain()?;
    let moves = table.advice(Level::Hard)?;
    let describe = |step: &Move| match *step {
        Move::Walk(square) | Move::Ride(square) => {
            format!("{step} to get to {}", tell::place(game.town(), square))
        }
        Move::Card(slot, Target::Detective(other)) => {
            format!("card {} {} ({})", slot + 1, table.players().name(other), game.hand(seat)[slot])
        }
        Move::Card(slot, _) => format!("{step} ({})", game.hand(seat)[slot]),
        _ => step.to_string(),
    };
    console.emit(&json!({
        "event": "hint", "commands": moves.iter().map(Move::to_string).collect::<Vec<_>>(),
    }));
    let text =
        format!("The hard bot would type: {}.", joined(moves.iter().map(describe), ", then "));
    confide(console, table, seat, &wrapped(console, &text));
    Ok(())
}

impl Front for Play {
    type Game = Chase;

    fn commands(&self) -> Vec<Command> {
        COMMANDS.to_vec()
    }

    fn guide(&self) -> String {
        "Clues: the area, then Cr crime, FL floor, dr door, GL window, St street, Sb ride".into()
    }

    fn banner(&self, table: &Table<Chase>) -> String {
        let goal = match table.game().settings().crime_limit {
            Some(limit) => format!("Catch {TEAM_GOAL} thieves within {limit} crimes."),
            None => format!("The first to {GOAL} wins."),
        };
        format!(
            "Stop Thief (unofficial), seed {}. {goal}\n\
             Follow the clues with go, then arrest him by number. help explains the rest.",
            table.seed()
        )
    }

    fn run(
        &mut self,
        console: &mut Console,
        table: &Table<Chase>,
        command: &str,
        args: &str,
    ) -> Result<Vec<Move>> {
        let (game, width) = (table.game(), console.size().0);
        let teller = Teller { board: game.town().board(), reveal: self.narrator.reveal };
        match command {
            "where" | "hint" if !self.assist => {
                bail!("{command} is only for games started with --assist")
            }
            "where" => {
                chances::tell(console, &game.view().public_tracker()?, chances::presses(args)?)
            }
            "hint" => hint(console, table)?,
            "map" => console.reply_picture(
                "map",
                &screen::board(console, table, Frame::parse(teller.board, args)?, self.assist, 0)?,
            ),
            "history" => teller.history(console, || game.history().iter().copied(), table.undos()),
            "replay" => teller.replay(console, args, |back| game.recent_clues().nth(back))?,
            "status" => {
                console.emit(&merged(json!({"event": "status"}), self.state(table)));
                let at = |seat: Seat| {
                    format!(
                        "{} on {}",
                        table.players().name(seat),
                        tell::place(game.town(), game.scene().detectives[seat.0].square)
                    )
                };
                console.say(format!(
                    "Wanted: {}. {}.",
                    game.scene().poster.name,
                    joined(game.scene().seats().map(at), ", ")
                ));
                console.draw(&screen::status(table, width));
            }
            "hand" => {
                let seat = table.seat_to_act()?;
                if table.bot_to_act().is_some() {
                    bail!("it is a bot's turn, and its hand is private");
                }
                console.emit(&json!({"event": "hand", "cards": game.hand(seat).map(Card::id)}));
                confide(console, table, seat, &screen::hand(game, seat, width));
            }
            _ => {
                let seat = table.seat_to_act()?;
                let moves = Aide::new(game, self.assist).interpret(command, args, table.players());
                // Why a card cannot be played says which card it is.
                if let Err(refusal) = &moves
                    && command == "card"
                    && is_shared(console, table)
                {
                    confide(console, table, seat, &wrapped(console, &format!("{refusal}.")));
                    bail!("no card was played");
                }
                return Ok(moves?);
            }
        }
        Ok(Vec::new())
    }

    fn shorthand(&self, _table: &Table<Chase>, line: &str) -> Option<String> {
        matches!(line.as_bytes(), [b'0'..=b'9']).then(|| format!("replay {line}"))
    }

    fn tell(&mut self, console: &mut Console, table: &Table<Chase>, events: &[Event]) {
        self.narrator.tell(console, table, events);
    }

    fn show(&mut self, console: &mut Console, table: &Table<Chase>, spectator: bool) -> Result<()> {
        self.narrator.flush(console);
        console.report_silence();
        console.draw(&match table.seat_to_act() {
            Ok(_) => {
                screen::turn(console, table, self.assist, spectator, !is_shared(console, table))?
            }
            Err(_) => screen::status(table, console.size().0),
        });
        Ok(())
    }

    fn legal(&self, table: &Table<Chase>) -> Vec<String> {
        Aide::new(table.game(), self.assist).commands()
    }

    fn choices(&self, table: &Table<Chase>) -> Vec<String> {
        let (mut choices, players) = (self.legal(table), table.players());
        let walks: Vec<_> = choices
            .iter()
            .filter_map(|choice| Some(format!("walk {}", choice.strip_prefix("go ")?)))
            .collect();
        if players.people() > 1 {
            // Which targets a card takes would give it away.
            choices.retain(|choice| !choice.starts_with("card"));
            choices.extend((1..=3).flat_map(|slot| {
                players.seats().map(move |seat| format!("card {slot} {}", players.name(seat)))
            }));
        }
        choices.into_iter().chain(walks).chain(Frame::choices()).collect()
    }

    fn state(&self, table: &Table<Chase>) -> Value {
        let (game, scene) = (table.game(), table.game().scene());
        let detective = |seat: Seat| {
            let detective = scene.detectives[seat.0];
            json!({
                "player": table.players().name(seat), "money": detective.money,
                "square": detective.square.to_string(),
                "space": game.town().ground(detective.square).space(),
                "fined": detective.fined, "lost_turns": detective.lost_turns,
            })
        };
        let person = table.seat_to_act().ok().filter(|_| table.bot_to_act().is_none());
        let suggestion = |Suggestion { letter, square, steps }| {
            json!({
                "letter": letter, "square": square.to_string(),
                "space": game.town().ground(square).space(), "steps": steps,
            })
        };
        let suggestions = person.map(|_| Aide::new(game, self.assist).suggestions());
        json!({
            "steps": scene.turn.steps,
            "hand": person.map(|seat| game.hand(seat).map(Card::id)),
            "suggestions": suggestions.into_iter().flatten().map(suggestion).collect::<Vec<_>>(),
            "detectives": scene.seats().map(detective).collect::<Vec<_>>(),
            "thief": scene.poster.name, "reward": scene.reward(), "caught": scene.caught,
            "crimes": scene.all_crimes(), "crime_limit": game.settings().crime_limit,
        })
    }

    fn ending(&self, table: &Table<Chase>, winners: &[Seat]) -> String {
        let scene = table.game().scene();
        match (table.game().settings().crime_limit, winners) {
            (None, &[seat]) => format!(
                "{} won, with {}!",
                table.players().name(seat),
                scene.detectives[seat.0].money
            ),
            (_, []) => format!(
                "That is one crime too many. The thieves won, with {} of {TEAM_GOAL} in jail.",
                scene.caught
            ),
            _ => format!(
                "The detectives won: {TEAM_GOAL} thieves caught after {}!",
                counted(scene.all_crimes(), "crime")
            ),
        }
    }

    fn prompt_note(&self, table: &Table<Chase>) -> String {
        format!(" ({})", counted(table.game().scene().turn.steps, "step"))
    }
}
