//! A command that a device has sent.

use serde::Deserialize;
use serde_json::Value;

use super::limits::MAX_CLUES_PER_COMMAND;
use super::refusal::{Result, decline};
use super::reply::CommandResult;
use super::secrets::digest;
use super::table::HostedTable;
use crate::engine::wire::Wire;
use crate::engine::{Client, Command, Event, Question, Request, ReviewScope, Seat};
use crate::text::first_word;

#[derive(Deserialize)]
pub struct CommandBody {
    /// A line as it would be typed, or from `join` a [`Command`] in its [`Wire`] form.
    command: Value,
    /// The version that its sender last saw.
    pub version: Option<u64>,
    id: Option<String>,
}

/// What a line asks of the table.
enum TableCommand {
    Request(Request),
    /// `agree` or `refuse`: the answer to a request to undo.
    Consent(bool),
    Board,
}

const SHOW_MARKS: Command = Command::Mark(Vec::new());

impl TableCommand {
    fn changes_marks(&self) -> bool {
        matches!(self, Self::Request(Request::Run(command)) if command.is_note() && *command != SHOW_MARKS)
    }
}

impl HostedTable {
    fn read(&self, client: Client, command: &Value) -> Result<TableCommand> {
        let Some(line) = command.as_str().map(str::trim) else {
            let Some(command) = Command::read(command, self.game.setup()) else {
                decline!(BAD_REQUEST, "the command must be text, as it would be typed");
            };
            return Ok(TableCommand::Request(Request::Run(command)));
        };
        Ok(match first_word(&line.to_lowercase()) {
            ("", _) => decline!(BAD_REQUEST, "the command is empty"),
            _ if line.contains(['\n', '\r']) => {
                decline!(BAD_REQUEST, "a request takes one command, on one line")
            }
            ("agree", "") => TableCommand::Consent(true),
            ("refuse", "") => TableCommand::Consent(false),
            ("board", "") => TableCommand::Board,
            ("show", "") => TableCommand::Request(Request::Show),
            // The exact moves of a choice that was offered.
            ("take", moves) => TableCommand::Request(Request::Run(Command::Move(moves.into()))),
            _ => TableCommand::Request(self.game.session.parse(client, line).swap_remove(0)?),
        })
    }

    /// Whether it changes the game, and so must be meant for the present version.
    fn is_move(&self, parsed: &TableCommand) -> bool {
        match parsed {
            TableCommand::Consent(_) => true,
            TableCommand::Request(Request::Run(command)) => {
                command.is_move(&self.game.setup().mode, self.game.is_over())
            }
            TableCommand::Request(_) | TableCommand::Board => false,
        }
    }

    /// Carries out a command, unless its `id` shows that it has been already, and stores what it changed.
    pub fn execute(
        &mut self,
        seat: Option<Seat>,
        client: Client,
        body: &CommandBody,
    ) -> Result<CommandResult> {
        let mut id = None;
        if let (Some(seat), Some(own_id)) = (seat, &body.id) {
            id = Some(digest(&[&self.players.name(seat), own_id])[..24].to_owned());
        }
        let parsed = self.read(client, &body.command);
        if id.as_ref().is_some_and(|id| self.has_done(id)) {
            let mut events = Vec::new();
            if parsed.is_ok_and(|parsed| parsed.changes_marks()) {
                events = self.game.run(client, SHOW_MARKS).unwrap_or_default();
            }
            return Ok(CommandResult::Events(events));
        }
        if let Some(version) = body.version
            && seat.is_some()
        {
            // Two people who ask for another game together both get the one game.
            if version == self.game.start.after
                && version > 0
                && matches!(parsed, Ok(TableCommand::Request(Request::Run(Command::New))))
            {
                return Ok(CommandResult::Events(Vec::new()));
            }
            self.check_version(version, &parsed)?;
        }
        let parsed = parsed?;
        if parsed.changes_marks() {
            self.check_not_full()?;
        }
        let reply = match parsed {
            _ if self.is_move(&parsed) => {
                let Some(seat) = seat else {
                    decline!(
                        UNAUTHORIZED,
                        "you are watching, with no key to a seat: take a seat to play"
                    )
                };
                if body.version.is_none() {
                    decline!(BAD_REQUEST, "a move needs the version that it is meant for");
                }
                CommandResult::Events(self.make_move(seat, client, parsed)?)
            }
            TableCommand::Request(request) => self.answer(client, request)?,
            TableCommand::Board => CommandResult::Board,
            TableCommand::Consent(_) => unreachable!("that is a move"),
        };
        // Whoever gives a command is back.
        if let Some(seat) = seat {
            self.end_stand_in(seat);
        }
        self.commit(id)?;
        Ok(reply)
    }

    /// Refuses a move that was meant for another version, and marks that were meant for another game.
    fn check_version(&self, version: u64, parsed: &Result<TableCommand>) -> Result<()> {
        const TOO_LATE: &str = "the game has moved on, so this was not done";
        let is_of_earlier_game = (1..=self.game.start.after).contains(&version);
        match parsed {
            _ if version == self.game.version() => Ok(()),
            // What a letter means depends on whose turn it is, so a late line may not even be read.
            Err(refusal) => decline!(CONFLICT, "{TOO_LATE} ({refusal})"),
            Ok(parsed) if self.is_move(parsed) => decline!(CONFLICT, "{TOO_LATE}"),
            Ok(parsed) if parsed.changes_marks() && is_of_earlier_game => {
                decline!(CONFLICT, "{TOO_LATE}: another has begun")
            }
            Ok(_) => Ok(()),
        }
    }

    fn make_move(
        &mut self,
        seat: Seat,
        client: Client,
        parsed: TableCommand,
    ) -> Result<Vec<Event>> {
        let is_over = self.game.is_over();
        match parsed {
            TableCommand::Consent(agrees) => self.answer_undo(seat, agrees)?,
            TableCommand::Request(Request::Run(Command::Undo)) => self.offer_undo(seat)?,
            // While a scanner's game is under way, `new` only gives up on one thief.
            TableCommand::Request(Request::Run(Command::New))
                if is_over || self.game.setup().mode.has_seats() =>
            {
                self.next_game()?
            }
            _ if is_over => decline!(FORBIDDEN, "the game is over: new starts another"),
            TableCommand::Request(Request::Run(Command::Clue(count)))
                if count > MAX_CLUES_PER_COMMAND =>
            {
                decline!(
                    PAYLOAD_TOO_LARGE,
                    "a table takes at most {MAX_CLUES_PER_COMMAND} clues at once"
                )
            }
            TableCommand::Request(Request::Run(command)) => {
                let events = self.game.run(client, command)?;
                self.lapsed_offer = None;
                self.let_offer_lapse();
                return Ok(events);
            }
            TableCommand::Request(_) | TableCommand::Board => unreachable!("that is no move"),
        }
        Ok(Vec::new())
    }

    fn answer(&mut self, client: Client, request: Request) -> Result<CommandResult> {
        let session = &self.game.session;
        if session.question(client, &request) == Some(Question::ShowChances) && !self.game.is_over()
        {
            decline!(FORBIDDEN, "this table was opened without the chances and hints");
        }
        Ok(match request {
            Request::Run(Command::Review) if self.game.is_over() => {
                let reviews = session.reviews(client, ReviewScope::Last, &mut |_| {})?;
                CommandResult::Events(
                    reviews.into_iter().map(|it| Event::Review(it.into())).collect(),
                )
            }
            Request::Run(Command::Trail)
                if self.game.is_over() && !session.setup().mode.has_seats() =>
            {
                CommandResult::Events(vec![session.last_thiefs_trail()?])
            }
            Request::Run(Command::Continue) | Request::Show => CommandResult::Events(Vec::new()),
            Request::Run(command) => CommandResult::Events(self.game.run(client, command)?),
            Request::Map(frame) => CommandResult::Map(frame),
            Request::Status => CommandResult::Status,
            Request::Save(_) => {
                decline!(BAD_REQUEST, "a host writes no file for you: GET the table's save")
            }
            Request::Sound(_)
            | Request::Keypad
            | Request::Retry
            | Request::NextCase
            | Request::Cases(_)
            | Request::Quit => {
                decline!(BAD_REQUEST, "that command is for your own terminal")
            }
        })
    }
}
