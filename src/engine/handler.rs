//! What each mode supplies to the engine.

use std::any::Any;
use std::fmt::Display;

use super::secrecy::Access;
use super::{
    Client, Command, Event, Inventory, Notes, Offer, OfferTarget, Question, Request, Review,
    ReviewScope, ThiefView, Usage, View,
};
use crate::error::{Error, Result, refuse};
use crate::interrupt::Interrupt;
use crate::save::Setup;
use crate::table::{Level, Seat, Tally};
use crate::thief::Entry;
use crate::tracker::Chain;

/// The game's setup, and who is asking.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub setup: &'a Setup,
    pub undos: u64,
    pub client: Client,
    pub access: Access,
}

impl Context<'_> {
    /// The client's seat, for a command that only a player can give.
    pub fn sender(self) -> Result<Seat> {
        self.client.viewer.seat().ok_or_else(|| Error::forbidden("only a player can do that"))
    }
}

/// A command that a mode has resolved into an answer, or into a change that is yet to be applied.
pub(super) enum Resolved<C> {
    /// There is nothing to save.
    Answer(Event),
    Change(C),
}

/// A change that was made.
pub(super) struct Applied {
    /// The line to save, if it differs from the change that was asked for.
    pub command: Option<String>,
    /// The random results, such as clues and dice. They are saved, and checked when restoring.
    pub result: String,
    pub kind: ChangeKind,
}

impl Applied {
    pub fn new(kind: ChangeKind, result: String) -> Self {
        Self { command: None, result, kind }
    }
}

/// How undo and the game's version treat a change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ChangeKind {
    /// Undo can take it back.
    Move(MadeBy),
    /// Undo skips it. A tip is an example.
    Permanent,
    /// A change to somebody's marks. Undo skips it, and the version stays, so nobody else learns of it.
    Note,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MadeBy {
    Person,
    Bot,
}

/// Events with their secrets still in them. There may be a million.
pub(super) type Events<'a> = Box<dyn Iterator<Item = Event> + 'a>;

pub(super) fn not_here<T>() -> Result<T> {
    refuse!(Illegal, "this mode has no such command")
}

pub(super) fn not_a_bots_turn<T>() -> Result<T> {
    refuse!(Illegal, "it is not a bot's turn")
}

/// One mode's commands, and how its game stands.
pub(super) trait Handler: Any + Send {
    /// Its commands, apart from `help` and `quit`.
    fn usages(&self) -> Vec<Usage>;

    /// What `help` says under the commands.
    fn guide(&self) -> String;

    /// Reads a command that is among its usages.
    fn read(&self, setup: &Setup, name: &str, args: &str) -> Result<Request> {
        Request::read(&setup.board, name, args)
    }

    /// Reads a line that starts with no command. It gives nothing if that means nothing here.
    fn read_other(&self, _setup: &Setup, _line: &str) -> Vec<Result<Request>> {
        Vec::new()
    }

    fn question(&self, _request: &Request, _context: Context<'_>) -> Option<Question> {
        None
    }

    /// The events of the last change. They are built on demand, since restoring needs none.
    fn events(&self) -> Events<'_>;

    /// Takes back the last `count` moves. Returns a description of the earliest one.
    fn take_back(&mut self, _count: usize) -> Result<String> {
        not_here()
    }

    /// False if an undo would bring back a thief whose trail has been shown.
    fn allows_undo(&self) -> bool {
        true
    }

    /// The events that come before the first command.
    fn opening(&self) -> Vec<Event> {
        Vec::new()
    }

    /// Whose turn it is. Without seats, it is always that of whoever holds the scanner.
    fn seat_to_act(&self) -> Option<Seat> {
        Some(Seat(0))
    }

    /// Only the program plays matches. Their threads would make the page's download larger.
    #[cfg(feature = "cli")]
    fn play_match(&self, _games: u64, _progress: &(dyn Fn() + Sync)) -> Result<Tally> {
        not_here()
    }

    fn view(&self, context: Context<'_>) -> View;

    /// The commands that the seat to act can give.
    fn legal(&self, _context: Context<'_>) -> Vec<String> {
        Vec::new()
    }

    /// Whole lines for completion to offer.
    fn choices(&self, context: Context<'_>) -> Vec<String>;

    /// Refuses a board that is too large for the game's bots. This is slow, so restoring skips it.
    fn check_bots(&self) -> Result<()> {
        Ok(())
    }

    fn thief_mode(&self) -> Option<&dyn ThiefMode> {
        None
    }
}

/// The further questions for a mode in which people hunt a thief.
pub(super) trait ThiefMode {
    fn notes(&self, seat: Seat) -> Notes;

    /// What a person or a bot who plays the thief sees.
    fn thief_view(&self) -> Option<ThiefView> {
        None
    }

    /// Why the thief could not be tracked, if that was tried and failed.
    fn tracking_fault(&self) -> Option<Error> {
        None
    }

    /// What the person to act can do about something that they pointed at.
    fn offers(&self, _target: OfferTarget<'_>, _context: Context<'_>) -> Result<Vec<Offer>> {
        not_here()
    }

    fn reviews(
        &self,
        _: ReviewScope,
        _: Access,
        _progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Review>> {
        nothing_to_review()
    }

    /// The cases that make up the game, once it has been won or lost.
    fn scope_of_finished_game(&self) -> Option<ReviewScope> {
        None
    }

    /// The answer to `review`. A script gets the last case. So does a person at a prompt until the
    /// game is finished, and then the earlier cases come with it.
    fn last_review(
        &self,
        context: Context<'_>,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Option<Review>> {
        if context.client.at_prompt
            && let Some(scope) = self.scope_of_finished_game()
        {
            return Ok(Review::of_whole_game(self.reviews(scope, context.access, progress)?));
        }
        Ok(self.reviews(ReviewScope::Last, context.access, progress)?.pop())
    }

    /// How many thieves of this game are no longer at large.
    fn closed_cases(&self) -> usize {
        0
    }

    /// The chain and the history of a closed case. `index` counts from 0.
    fn closed_case(&self, _index: usize) -> Result<(Chain, Vec<Entry>)> {
        not_here()
    }

    /// The route of the latest thief, even if he is at large.
    fn last_thiefs_trail(&self) -> Result<Event> {
        not_here()
    }

    fn inventory(&self, _seat: Seat) -> Option<Inventory> {
        None
    }
}

pub(super) fn nothing_to_review<T>() -> Result<T> {
    refuse!(Illegal, "only the scanner's games and the full game have a thief to review")
}

/// How a mode's game changes.
pub(super) trait Changes: Handler {
    /// A change displays as its line in a save, which [`Self::read_change`] reads.
    type Change: Display;

    /// The engine has made sure that the client may give this command now.
    fn respond(
        &self,
        command: Command,
        context: Context<'_>,
        interrupt: &Interrupt,
    ) -> Result<Resolved<Self::Change>>;

    fn read_change(&self, line: &str) -> Result<Self::Change>;

    /// The next move of the bot to act. In a person's seat, a bot of the level `stand_in` chooses it.
    fn bot_change(&self, _stand_in: Option<Level>) -> Result<Self::Change> {
        not_here()
    }

    /// The most characters that a change's result can add to its line.
    fn longest_result(&self, _change: &Self::Change) -> usize {
        200
    }

    /// Carries out a change: live, for a bot, while restoring and in playback alike.
    fn apply(&mut self, change: Self::Change) -> Result<Applied>;
}

/// A command that has been carried out.
pub(super) enum Executed {
    Answer(Event),
    /// A change, with its line in a save.
    Change(String, Applied),
}

/// Any mode, whatever the type of its changes. `max_length` is the longest line that the save can take.
pub(super) trait AnyMode: Handler {
    fn execute(
        &mut self,
        command: Command,
        context: Context<'_>,
        interrupt: &Interrupt,
        max_length: usize,
    ) -> Result<Executed>;

    fn step_bot(&mut self, stand_in: Option<Level>, max_length: usize) -> Result<Executed>;

    fn rerun(&mut self, line: &str) -> Result<Applied>;
}

pub(super) fn check_line_length(length: usize, max_length: usize) -> Result<()> {
    if length > max_length {
        refuse!(
            SaveFull,
            "this would make the save too large: the limit for a saved game is 64 MiB"
        );
    }
    Ok(())
}

fn make<M: Changes>(mode: &mut M, change: M::Change, max_length: usize) -> Result<Executed> {
    let line = change.to_string();
    check_line_length(line.len() + mode.longest_result(&change), max_length)?;
    let mut applied = mode.apply(change)?;
    Ok(Executed::Change(applied.command.take().unwrap_or(line), applied))
}

impl<M: Changes> AnyMode for M {
    fn execute(
        &mut self,
        command: Command,
        context: Context<'_>,
        interrupt: &Interrupt,
        max_length: usize,
    ) -> Result<Executed> {
        match self.respond(command, context, interrupt)? {
            Resolved::Answer(event) => Ok(Executed::Answer(event)),
            Resolved::Change(change) => make(self, change, max_length),
        }
    }

    fn step_bot(&mut self, stand_in: Option<Level>, max_length: usize) -> Result<Executed> {
        make(self, self.bot_change(stand_in)?, max_length)
    }

    fn rerun(&mut self, line: &str) -> Result<Applied> {
        self.apply(self.read_change(line)?)
    }
}
