//! A command that a device has sent.

use serde::Deserialize;
use serde_json::Value;

use super::limits::MAX_CLUES_PER_COMMAND;
use super::refusal::{Result, decline};
use super::reply::Reply;
use super::secrets::digest;
use super::table::Table;
use crate::engine::wire::Wire;
use crate::engine::{Client, Command, Event, Question, Request, ReviewScope, Seat};
use crate::text::first_word;

#[derive(Deserialize)]
pub struct Posted {
    /// A line as it would be typed, or from `join` a [`Command`] in its [`Wire`] form.
    command: Value,
    /// The version that its sender last saw.
    pub version: Option<u64>,
    id: Option<String>,
}

/// What a line asks of the table.
enum Wish {
    Request(Request),
    Consent(bool),
    Board,
}

impl Table {
    fn read(&self, client: Client, command: &Value) -> Result<Wish> {
        let Some(line) = command.as_str().map(str::trim) else {
            let Some(command) = Command::read(command, self.game.setup()) else {
                decline!(BAD_REQUEST, "the command must be text, as it would be typed");
            };
            return Ok(Wish::Request(Request::Run(command)));
        };
        Ok(match first_word(&line.to_lowercase()) {
            ("", _) => decline!(BAD_REQUEST, "the command is empty"),
            _ if line.contains(['\n', '\r']) => {
                decline!(BAD_REQUEST, "a request takes one command, on one line")
            }
            ("agree", "") => Wish::Consent(true),
            ("refuse", "") => Wish::Consent(false),
            ("board", "") => Wish::Board,
            ("show", "") => Wish::Request(Request::Show),
            // The exact moves of a choice that was offered.
            ("take", moves) => Wish::Request(Request::Run(Command::Move(moves.into()))),
            _ => Wish::Request(self.game.session.parse(client, line).swap_remove(0)?),
        })
    }

    /// Whether it changes the game, and so must be meant for the present version.
    fn is_move(&self, wish: &Wish) -> bool {
        match wish {
            Wish::Consent(_) => true,
            // In a scanner's game that is under way, these keep undo from bringing a thief back.
            Wish::Request(Request::Run(Command::Review | Command::Trail))
                if self.game.is_over() =>
            {
                false
            }
            Wish::Request(Request::Run(command)) => command.is_move(&self.game.setup().mode),
            Wish::Request(_) | Wish::Board => false,
        }
    }

    /// Carries a command out, once, and has it on the disk.
    pub fn obey(&mut self, seat: Option<Seat>, client: Client, posted: &Posted) -> Result<Reply> {
        let sender = seat.map(|seat| self.players.name(seat));
        let id =
            sender.zip(posted.id.as_ref()).map(|(name, id)| digest(&[&name, id])[..24].to_owned());
        let wish = self.read(client, &posted.command);
        if id.as_ref().is_some_and(|id| self.has_done(id)) {
            return Ok(match wish {
                Ok(Wish::Request(Request::Run(command))) if command.is_note() => Reply::Events(
                    self.game.run(client, Command::Mark(Vec::new())).unwrap_or_default(),
                ),
                _ => Reply::Events(Vec::new()),
            });
        }
        let is_stale = posted.version.is_some_and(|version| version != self.game.version());
        // What a letter means depends on whose turn it is, so a late line may not even be read.
        if is_stale && seat.is_some() && wish.as_ref().map_or(true, |wish| self.is_move(wish)) {
            let why = wish.err().map(|refusal| format!(" ({refusal})")).unwrap_or_default();
            decline!(CONFLICT, "the game has moved on, so this was not done{why}");
        }
        let wish = wish?;
        if let Wish::Request(Request::Run(command)) = &wish
            && command.is_note()
            && *command != Command::Mark(Vec::new())
        {
            self.check_room()?;
            let earlier_games = 1..=self.game.start.after;
            if posted.version.is_some_and(|version| earlier_games.contains(&version)) {
                decline!(
                    CONFLICT,
                    "the game has moved on, so this was not done: another has begun"
                );
            }
        }
        let reply = match (wish, seat) {
            (wish, None) if self.is_move(&wish) => {
                decline!(UNAUTHORIZED, "a move needs the key of a seat")
            }
            (wish, _) if self.is_move(&wish) && posted.version.is_none() => {
                decline!(BAD_REQUEST, "a move needs the version that it is meant for")
            }
            (wish, Some(seat)) if self.is_move(&wish) => {
                self.make(seat, client, wish).map(Reply::Events)?
            }
            (Wish::Request(request), _) => self.answer(client, request)?,
            (Wish::Board, _) => Reply::Board,
            (Wish::Consent(_), _) => unreachable!("that is a move"),
        };
        // Whoever gives a command is back.
        if let Some(seat) = seat {
            self.end_stand_in(seat);
        }
        self.commit(id).map(|()| reply)
    }

    fn make(&mut self, seat: Seat, client: Client, wish: Wish) -> Result<Vec<Event>> {
        let is_over = self.game.is_over();
        match wish {
            Wish::Consent(agrees) => self.answer_undo(seat, agrees)?,
            Wish::Request(Request::Run(Command::Undo)) => self.offer_undo(seat)?,
            // In the scanner it gives up on one thief.
            Wish::Request(Request::Run(Command::New))
                if is_over || self.game.setup().mode.has_seats() =>
            {
                self.next_game()?
            }
            _ if is_over => decline!(FORBIDDEN, "the game is over: new starts another"),
            Wish::Request(Request::Run(Command::Clue(count))) if count > MAX_CLUES_PER_COMMAND => {
                decline!(
                    PAYLOAD_TOO_LARGE,
                    "a table takes at most {MAX_CLUES_PER_COMMAND} clues at once"
                )
            }
            Wish::Request(Request::Run(command)) => {
                let events = self.game.run(client, command)?;
                self.offer = None;
                return Ok(events);
            }
            Wish::Request(_) | Wish::Board => unreachable!("that is no move"),
        }
        Ok(Vec::new())
    }

    fn answer(&mut self, client: Client, request: Request) -> Result<Reply> {
        let session = &self.game.session;
        if session.question(client, &request) == Some(Question::ShowChances) && !self.game.is_over()
        {
            decline!(FORBIDDEN, "that shows the chances, and this table has no assistance");
        }
        Ok(match request {
            Request::Run(Command::Review) if self.game.is_over() => {
                let reviews = session.reviews(client, ReviewScope::Last, &mut |_| {})?;
                Reply::Events(reviews.into_iter().map(|it| Event::Review(it.into())).collect())
            }
            Request::Run(Command::Trail)
                if self.game.is_over() && !session.setup().mode.has_seats() =>
            {
                Reply::Events(vec![session.last_thiefs_trail()?])
            }
            Request::Run(Command::Continue) | Request::Show => Reply::Events(Vec::new()),
            Request::Run(command) => Reply::Events(self.game.run(client, command)?),
            Request::Map(frame) => Reply::Map(frame),
            Request::Status => Reply::Status,
            Request::Save(_) => {
                decline!(BAD_REQUEST, "a host writes no file for you: GET the table's save")
            }
            Request::Sound(_) | Request::Keypad | Request::Quit => {
                decline!(BAD_REQUEST, "that command is for your own terminal")
            }
        })
    }
}
