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
    /// `agree` or `refuse`: the answer to a request to undo.
    Consent(bool),
    Board,
}

const SHOW_MARKS: Command = Command::Mark(Vec::new());

impl Wish {
    fn changes_marks(&self) -> bool {
        matches!(self, Self::Request(Request::Run(command)) if command.is_note() && *command != SHOW_MARKS)
    }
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

    /// Carries out a command, unless its `id` shows that it has been already, and stores what it changed.
    pub fn obey(&mut self, seat: Option<Seat>, client: Client, posted: &Posted) -> Result<Reply> {
        let mut id = None;
        if let (Some(seat), Some(own_id)) = (seat, &posted.id) {
            id = Some(digest(&[&self.players.name(seat), own_id])[..24].to_owned());
        }
        let wish = self.read(client, &posted.command);
        if id.as_ref().is_some_and(|id| self.has_done(id)) {
            let mut events = Vec::new();
            if wish.is_ok_and(|wish| wish.changes_marks()) {
                events = self.game.run(client, SHOW_MARKS).unwrap_or_default();
            }
            return Ok(Reply::Events(events));
        }
        if let Some(version) = posted.version
            && seat.is_some()
        {
            self.check_version(version, &wish)?;
        }
        let wish = wish?;
        if wish.changes_marks() {
            self.check_room()?;
        }
        let reply = match wish {
            _ if self.is_move(&wish) => {
                let Some(seat) = seat else {
                    decline!(UNAUTHORIZED, "a move needs the key of a seat")
                };
                if posted.version.is_none() {
                    decline!(BAD_REQUEST, "a move needs the version that it is meant for");
                }
                Reply::Events(self.make_move(seat, client, wish)?)
            }
            Wish::Request(request) => self.answer(client, request)?,
            Wish::Board => Reply::Board,
            Wish::Consent(_) => unreachable!("that is a move"),
        };
        // Whoever gives a command is back.
        if let Some(seat) = seat {
            self.end_stand_in(seat);
        }
        self.commit(id)?;
        Ok(reply)
    }

    /// Refuses a move that was meant for another version, and marks that were meant for another game.
    fn check_version(&self, version: u64, wish: &Result<Wish>) -> Result<()> {
        const TOO_LATE: &str = "the game has moved on, so this was not done";
        let is_of_earlier_game = (1..=self.game.start.after).contains(&version);
        match wish {
            _ if version == self.game.version() => Ok(()),
            // What a letter means depends on whose turn it is, so a late line may not even be read.
            Err(refusal) => decline!(CONFLICT, "{TOO_LATE} ({refusal})"),
            Ok(wish) if self.is_move(wish) => decline!(CONFLICT, "{TOO_LATE}"),
            Ok(wish) if wish.changes_marks() && is_of_earlier_game => {
                decline!(CONFLICT, "{TOO_LATE}: another has begun")
            }
            Ok(_) => Ok(()),
        }
    }

    fn make_move(&mut self, seat: Seat, client: Client, wish: Wish) -> Result<Vec<Event>> {
        let is_over = self.game.is_over();
        match wish {
            Wish::Consent(agrees) => self.answer_undo(seat, agrees)?,
            Wish::Request(Request::Run(Command::Undo)) => self.offer_undo(seat)?,
            // While a scanner's game is under way, `new` only gives up on one thief.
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
