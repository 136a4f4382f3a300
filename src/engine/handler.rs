//! What each mode supplies to the engine.

use std::borrow::Cow;

use super::{
    Aim, Belongings, Cases, Command, Event, Hideout, Notes, Offer, Question, Request, Review,
    Usage, View,
};
use crate::error::{Error, Result, refuse};
use crate::interrupt::Interrupt;
use crate::save::Setup;
use crate::table::{Seat, Tally};

/// What the engine keeps for every mode.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub setup: &'a Setup,
    pub undos: u64,
    /// Whether the table wants to see the chances. `None` until it has said.
    pub assist: Option<bool>,
    pub columns: usize,
    /// Whether a person types at a terminal, and no script.
    pub at_prompt: bool,
    /// Whether a view is for somebody who may know where the thief is.
    pub sees_thief: bool,
}

impl Context<'_> {
    pub fn is_assisted(self) -> bool {
        self.assist == Some(true)
    }
}

/// What a mode makes of a command.
pub(super) enum Response {
    /// There is nothing to save.
    Answer(Event),
    /// The exact command, as a save holds it, for [`Handler::apply`] to carry out.
    Change(Cow<'static, str>),
}

/// A change that was made, as its line in a save.
pub(super) struct Applied {
    /// The command, if it differs from the one that was given.
    pub command: Option<String>,
    /// What chance made of it.
    pub result: String,
    /// `None` if undo passes over it, as it does over a tip.
    pub author: Option<Author>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Author {
    Person,
    Bot,
}

/// Events with their secrets still in them. There may be a million.
pub(super) type Events<'a> = Box<dyn Iterator<Item = Event> + 'a>;

pub(super) fn not_here<T>() -> Result<T> {
    refuse!(Illegal, "this mode has no such command")
}

/// One mode's game, and its commands.
pub(super) trait Handler: Send {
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

    fn respond(
        &mut self,
        command: Command,
        context: Context<'_>,
        interrupt: &Interrupt,
    ) -> Result<Response>;

    /// The most characters that a change can add to a save.
    fn longest_line(&self, command: &str) -> usize {
        command.len() + 200
    }

    /// Carries out a change: live, while restoring and in playback alike.
    fn apply(&mut self, _command: &str) -> Result<Applied> {
        not_here()
    }

    /// What the last change gave. They are made on demand, since restoring wants none.
    fn events(&self) -> Events<'_> {
        Box::new(std::iter::empty())
    }

    /// Takes back the last `count` changes that have an author, and names the first of them.
    fn take_back(&mut self, _count: usize) -> Result<String> {
        not_here()
    }

    /// Whether nothing bars the way back, as a trail that was shown does.
    fn allows_undo(&self) -> bool {
        true
    }

    /// What happened before the first command, unless a game is under way.
    fn opening(&self) -> Vec<Event> {
        Vec::new()
    }

    /// Whose turn it is. Without seats, it is always that of whoever holds the scanner.
    fn seat_to_act(&self) -> Option<Seat> {
        Some(Seat(0))
    }

    /// What the thief sees, while he is to choose.
    fn hideout(&self) -> Option<Hideout> {
        None
    }

    /// The change that the bot to act chooses.
    fn bot_change(&self) -> Result<String> {
        not_here()
    }

    /// Only the program plays matches, and their threads would weigh on a page.
    #[cfg(feature = "cli")]
    fn play_match(&self, _games: u64, _progress: &(dyn Fn() + Sync)) -> Result<Tally> {
        not_here()
    }

    /// Why the thief could not be tracked, if that was tried and failed.
    fn tracking_fault(&self) -> Option<Error> {
        None
    }

    /// How the game stands. Unless `sees_hand`, nothing may follow from the hand of the seat to act.
    fn view(&self, sees_hand: bool, context: Context<'_>) -> View;

    /// The commands that the seat to act can give, with the same proviso.
    fn legal(&self, _sees_hand: bool, _context: Context<'_>) -> Vec<String> {
        Vec::new()
    }

    /// What the person to act can do about something that they pointed at.
    fn offers(&self, _aim: Aim<'_>, _context: Context<'_>) -> Result<Vec<Offer>> {
        not_here()
    }

    fn reviews(&self, _cases: Cases, _progress: &mut dyn FnMut(f64)) -> Result<Vec<Review>> {
        refuse!(Illegal, "only the scanner's games and the full game have a thief to review")
    }

    /// The marks of the person to act.
    fn notes(&self) -> Notes {
        Notes::default()
    }

    /// What a detective holds.
    fn belongings(&self, _seat: Seat) -> Option<Belongings> {
        None
    }

    /// Whole lines for completion to offer, with the proviso of [`Self::view`].
    fn choices(&self, sees_hand: bool, context: Context<'_>) -> Vec<String>;
}
