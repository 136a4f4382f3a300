//! The scanner's commands.

use std::cell::Ref;

use itertools::Itertools;
use litemap::LiteMap;

use super::chooser::Chooser;
use super::thief::{Follower, closed, completions, replay};
use crate::board::Space;
use crate::chase::Lookout;
use crate::dice::{Dice, Stream};
use crate::engine::handler::{Applied, Author, Context, Events, Handler, Response, not_here};
use crate::engine::help::vocabulary::{self, CLUE_GUIDE, usage};
use crate::engine::notebook::Notebook;
use crate::engine::{
    CaseView, Cases, Chances, Command, Event, Heard, Hideout, Moment, Notes, Question, Request,
    Review, Slip, Usage, View, Why,
};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::interrupt::Interrupt;
use crate::save::Setup;
use crate::table::{Level, Seat};
use crate::text::{counted, first_word, quoted};
use crate::thief::{Action, ChoiceName, Crook, Scanner, ScannerError};
use crate::tracker::{Chain, Tracker};

const USAGES: &[Usage] = &[
    usage(
        "clue [N]",
        "c",
        "move the thief and hear a clue, N times\n\
         With no thief at large, a new one commits his first crime.",
    ),
    usage("tip", "t", "his exact space, shown to one player only"),
    usage(
        "arrest SPACE",
        "a",
        "try to arrest him there, as in: arrest 148\n\
         On the right space he is caught, or he escapes and runs five or six spaces.",
    ),
    usage(
        "keypad",
        "k",
        "a large display for the table, and one key to a command\nEscape returns to the prompt.",
    ),
    usage("roll", "", "roll two dice\nThey never change the thief that a seed gives."),
    vocabulary::REPLAY,
    vocabulary::HISTORY,
    vocabulary::WHERE,
    vocabulary::WHY,
    vocabulary::REVIEW,
    vocabulary::MAP,
    vocabulary::NEAR,
    vocabulary::MARK,
    vocabulary::UNMARK,
    vocabulary::STEP,
    usage("new", "", "give up on this thief"),
    usage(
        "trail",
        "",
        "the true route of the last thief caught or given up on\n\
         After it, undo cannot bring that thief back.",
    ),
    usage(
        "undo",
        "",
        "take back the last clue, arrest, roll or new\n\
         It cures typos. Doing the same again always has the same result.",
    ),
    vocabulary::SAVE,
    vocabulary::RULES,
    vocabulary::SOUND,
];

impl From<ScannerError> for Error {
    fn from(error: ScannerError) -> Self {
        Self::new(ErrorKind::Illegal, error)
    }
}

/// What the last change gave.
enum Latest {
    One(Event),
    /// So many clues, which are read back from the history: a million are too many to copy.
    Clues(usize),
    Several(Vec<Event>),
    Marks,
    /// Restoring a game does not work it out.
    Review(Option<Box<Review>>),
}

pub struct ScannerHandler {
    scanner: Scanner,
    latest: Latest,
    follower: Follower,
    notebook: Notebook,
    /// One that has been asked for, until its line is saved.
    review: Option<Review>,
    /// How many of the scanner's own commands have not been undone.
    commands: usize,
    /// How many of those came before each roll.
    rolls: Vec<usize>,
    chooser: Option<Chooser>,
}

const TABLE: Seat = Seat(0);
const THIEF: Seat = Seat(1);

impl ScannerHandler {
    pub fn new(setup: &Setup) -> Result<Self> {
        let level = setup.thief.as_ref().map(|thief| thief.level(Seat(0)));
        if level.flatten().is_some_and(|level| level != Level::Easy) {
            let crooks =
                (0..Crook::COUNT as u64).map(|earlier| setup.rules.wanted().crook(0, earlier));
            for crook in crooks.dedup() {
                Chain::new(&setup.board, setup.rules.for_crook(crook))?;
            }
        }
        Ok(Self {
            scanner: Scanner::new(setup.board.clone(), setup.rules, setup.seed),
            latest: Latest::Clues(0),
            follower: Follower::default(),
            notebook: Notebook::default(),
            review: None,
            commands: 0,
            rolls: Vec::new(),
            chooser: level.map(Chooser::new),
        })
    }

    fn tracker(&self) -> Result<Ref<'_, Tracker>> {
        self.scanner.tip()?;
        let rules = self.scanner.rules().for_crook(self.scanner.wanted());
        let chain = || Ok(Chain::new(self.scanner.board(), rules)?);
        self.follower.tracker(chain, |skip| self.scanner.history_from(skip))
    }

    /// Works with a tracker of the thief who is to move, and who may have yet to appear.
    fn with_listener<T>(&self, work: impl FnOnce(Option<&Tracker>) -> T) -> T {
        if self.scanner.is_at_large() {
            return work(self.tracker().ok().as_deref());
        }
        let rules = self.scanner.rules().for_crook(self.scanner.case().options().crook);
        work(Chain::new(self.scanner.board(), rules).ok().map(Tracker::new).as_ref())
    }

    fn is_due(&self) -> bool {
        self.chooser.as_ref().is_some_and(Chooser::is_due)
    }

    /// The changes that differ when the thief chooses. Gives their events and what chance made of them.
    fn apply_with_chooser(&mut self, command: &Command) -> Result<Option<(Vec<Event>, String)>> {
        let (scanner, Some(chooser)) = (&mut self.scanner, &mut self.chooser) else {
            return Ok(None);
        };
        let events = match command {
            Command::Move(pick) if chooser.is_due() => {
                chooser.choose(scanner, ChoiceName::read(scanner.board(), first_word(pick).1)?)?
            }
            _ if chooser.is_due() => refuse!(Illegal, "the thief must move first"),
            &Command::Clue(count) => chooser.press(scanner, count, counted(count, "clue")),
            &Command::Arrest(space) => {
                let (event, outcome) = chooser.arrest(scanner, space)?;
                return Ok(Some((vec![event], outcome.to_string())));
            }
            Command::New => {
                chooser.begin(scanner, Some("giving up on him".into()));
                return Ok(None);
            }
            _ => return Ok(None),
        };
        let display =
            |event: &Event| if let Event::Clue(clue) = event { Some(clue.display) } else { None };
        let result = events.iter().filter_map(display).join(" ");
        Ok(Some((events, result)))
    }

    fn after_move(&mut self) {
        let (thief, trick) = ((0, self.scanner.thieves()), self.scanner.wanted());
        self.follower.note(thief, trick, self.scanner.history_len());
        self.notebook.turn_to(thief, trick, self.scanner.case());
    }

    /// The table's marks are no secret, except from a person who plays the thief.
    fn marks(&self) -> Event {
        let has_spy = self.chooser.as_ref().is_some_and(|chooser| chooser.level.is_none());
        Event::marks(self.notes(), has_spy.then_some(TABLE))
    }
}

impl Handler for ScannerHandler {
    fn usages(&self) -> Vec<Usage> {
        let resume = usage("continue", "", "go on with the thief's turn");
        USAGES.iter().copied().chain(self.chooser.as_ref().map(|_| resume)).collect()
    }

    fn guide(&self) -> String {
        CLUE_GUIDE.into()
    }

    fn read_other(&self, setup: &Setup, line: &str) -> Vec<Result<Request>> {
        if let Ok(space) = line.parse::<Space>() {
            let message = format!("a space alone is not a command: did you mean arrest {space}?");
            return vec![Err(Error::new(ErrorKind::Syntax, message))];
        }
        let digits = !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_digit());
        digits.then(|| self.read(setup, "replay", line)).into_iter().collect()
    }

    fn question(&self, request: &Request, context: Context<'_>) -> Option<Question> {
        let drawable = self.scanner.board().squares().is_some();
        let has_chosen = self.chooser.as_ref().is_some_and(Chooser::has_just_chosen);
        match request {
            Request::Run(Command::Undo)
                if has_chosen && self.rolls.last() != Some(&self.commands) =>
            {
                Some(Question::UndoThief)
            }
            _ if !self.scanner.is_at_large() => None,
            Request::Run(Command::New) => Some(Question::GiveUpThief),
            Request::Run(Command::Where(_) | Command::Why(_)) if !context.is_assisted() => {
                Some(Question::ShowChances)
            }
            Request::Map(_) if drawable && context.assist.is_none() => Some(Question::ShowChances),
            _ => None,
        }
    }

    fn respond(
        &mut self,
        command: Command,
        context: Context<'_>,
        _: &Interrupt,
    ) -> Result<Response> {
        let (scanner, board) = (&self.scanner, self.scanner.board());
        Ok(match command {
            Command::Move(ref typed) if let ("move", typed) = first_word(typed) => {
                if !self.chooser.as_ref().is_some_and(|seat| seat.is_due() && seat.level.is_none())
                {
                    refuse!(
                        Illegal,
                        "no person is to choose the thief's move now: clue starts a turn"
                    );
                }
                let pick = scanner.case().options().meant(typed).map_err(Error::about_the_thief)?;
                Response::Change(pick.to_string().into())
            }
            Command::Clue(1) => Response::Change("clue".into()),
            Command::Clue(count) => Response::Change(format!("clue {count}").into()),
            Command::Roll => Response::Change("roll".into()),
            Command::Tip => Response::Change("tip".into()),
            Command::Arrest(space) => Response::Change(format!("arrest {space}").into()),
            Command::New => Response::Change("new".into()),
            Command::Trail => Response::Change("trail".into()),
            Command::Review if !scanner.has_trail() => {
                refuse!(
                    Illegal,
                    "there is nothing to review until a thief is caught or given up on"
                )
            }
            Command::Review => {
                // A board may be too large for it, which must not be found out after it is saved.
                self.review = self.reviews(Cases::Last, &mut |_| {})?.pop();
                Response::Change("review".into())
            }
            Command::Replay(back) => Response::Answer(replay(board, back, scanner.replay(back))?),
            Command::History => {
                Response::Answer(Event::history(board, scanner.history(), context.undos))
            }
            Command::Where(presses) => {
                let approximate = self.chooser.is_some();
                Response::Answer(Event::Where(Chances {
                    approximate,
                    ..Chances::new(&*self.tracker()?, presses)
                }))
            }
            Command::Why(space) => {
                let why = if scanner.has_trail() && !scanner.is_at_large() {
                    let chain = Chain::new(board, scanner.rules().for_crook(scanner.wanted()))?;
                    Why::new(&closed(chain, &scanner.history().collect_vec()), space, true)
                } else {
                    Why::new(&*self.tracker()?, space, false)
                };
                Response::Answer(Event::Why { why, owner: None })
            }
            _ if command.is_note() => {
                scanner.tip()?;
                if self.is_due() {
                    refuse!(Illegal, "the thief must move first");
                }
                match self.notebook.line(TABLE, &self.notes(), &command)? {
                    Some(line) => Response::Change(line.into()),
                    None => Response::Answer(self.marks()),
                }
            }
            Command::Rules => Response::Answer(Event::rules(context.setup)),
            _ => return not_here(),
        })
    }

    fn longest_line(&self, command: &str) -> usize {
        let clues = command.strip_prefix("clue ").and_then(|count| count.parse().ok());
        command.len() + " = escaped".len() + clues.unwrap_or(6_usize) * " 1Cr".len()
    }

    fn apply(&mut self, command: &str) -> Result<Applied> {
        let (name, args) = first_word(command);
        if Notebook::has_line(name) {
            self.notebook.apply(self.scanner.board(), TABLE, command)?;
            self.latest = Latest::Marks;
            return Ok(Applied { command: None, result: String::new(), author: None });
        }
        let request = Request::read(self.scanner.board(), name, args)?;
        let is_bots =
            self.is_due() && self.chooser.as_ref().is_some_and(|seat| seat.level.is_some());
        let (mut result, mut author) =
            (String::new(), Some(if is_bots { Author::Bot } else { Author::Person }));
        let chosen = if let Request::Run(command) = &request {
            self.apply_with_chooser(command)?
        } else {
            None
        };
        let scanner = &mut self.scanner;
        self.latest = match request {
            _ if let Some((events, heard)) = chosen => {
                result = heard;
                Latest::Several(events)
            }
            Request::Run(Command::Clue(1)) => {
                let report = scanner.clue();
                result = report.clue.to_string();
                Latest::One(Event::Clue(Heard::new(scanner.board(), report)))
            }
            Request::Run(Command::Clue(count)) => {
                result = scanner.clues(count).map(|report| report.clue).join(" ");
                Latest::Clues(count)
            }
            Request::Run(Command::Arrest(space)) => {
                let arrest = scanner.arrest(space)?;
                result = arrest.heard();
                Latest::One(Event::arrest(scanner.board(), &arrest, None))
            }
            Request::Run(Command::New) => {
                let gave_up = scanner.is_at_large();
                scanner.give_up();
                Latest::One(Event::New { gave_up })
            }
            Request::Run(Command::Roll) => {
                let dice =
                    Dice::new(scanner.seed(), Stream::LooseDice, self.rolls.len() as u64).pair();
                self.rolls.push(self.commands);
                self.latest = Latest::One(Event::Roll { by: None, dice });
                return Ok(Applied { command: None, result: dice.iter().join("+"), author });
            }
            Request::Run(Command::Tip) => {
                author = None;
                Latest::One(Event::Tip { by: None, space: Some(scanner.tip()?), private: true })
            }
            Request::Run(Command::Trail) => {
                author = None;
                let case = scanner.closed_case()?;
                Latest::One(Event::trail(scanner.board(), &case))
            }
            Request::Run(Command::Review) => {
                author = None;
                scanner.closed_case()?;
                Latest::Review(self.review.take().map(Box::new))
            }
            _ => refuse!(Syntax, "{} is not a command that is saved", quoted(command)),
        };
        self.commands += usize::from(author.is_some());
        self.after_move();
        Ok(Applied { command: None, result, author })
    }

    fn events(&self) -> Events<'_> {
        match &self.latest {
            Latest::One(event) => Box::new(std::iter::once(event.clone())),
            Latest::Review(review) => {
                let again = || Some(self.reviews(Cases::Last, &mut |_| {}).ok()?.pop()?.into());
                Box::new(review.clone().or_else(again).map(Event::Review).into_iter())
            }
            Latest::Marks => Box::new(std::iter::once(self.marks())),
            Latest::Several(events) => Box::new(events.iter().cloned()),
            Latest::Clues(count) => {
                let entries = self.scanner.history_from(self.scanner.history_len() - count);
                let reports = entries.filter_map(|entry| entry.report());
                Box::new(
                    reports.map(|report| Event::Clue(Heard::new(self.scanner.board(), report))),
                )
            }
        }
    }

    fn take_back(&mut self, count: usize) -> Result<String> {
        if self.rolls.pop_if(|before| *before == self.commands).is_some() {
            return Ok("the roll".into());
        }
        if let Some(chooser) = &mut self.chooser {
            let name = chooser.take_back(&mut self.scanner, count)?;
            self.commands -= count;
            self.after_move();
            return Ok(name);
        }
        let action = self.scanner.undo()?;
        self.commands -= 1;
        self.after_move();
        Ok(match action {
            Action::Clues(count) => counted(count, "clue"),
            Action::Arrest(space) => format!("the arrest at {space}"),
            Action::GiveUp => "giving up on him".into(),
        })
    }

    fn allows_undo(&self) -> bool {
        let is_open = |chooser: &Chooser| chooser.allows_undo(&self.scanner);
        self.rolls.last() == Some(&self.commands)
            || self.chooser.as_ref().map_or_else(|| self.scanner.can_undo(), is_open)
    }

    fn seat_to_act(&self) -> Option<Seat> {
        Some(if self.is_due() { THIEF } else { TABLE })
    }

    fn hideout(&self) -> Option<Hideout> {
        let flight = self.chooser.as_ref()?.flight();
        Some(
            self.with_listener(|tracker| {
                Hideout::new(self.scanner.case(), tracker, flight, |_| None)
            }),
        )
    }

    fn bot_change(&self) -> Result<String> {
        let bot = self.chooser.as_ref().filter(|chooser| chooser.is_due());
        let Some((bot, level)) = bot.zip(bot.and_then(|bot| bot.level)) else {
            refuse!(Illegal, "it is not a bot's turn")
        };
        let lookout =
            self.with_listener(|tracker| Lookout::following(self.scanner.case(), tracker));
        let mut dice = Dice::new(self.scanner.seed(), Stream::Bot, bot.changes() as u64);
        Ok(lookout.choose(None, level, &mut dice).to_string())
    }

    fn tracking_fault(&self) -> Option<Error> {
        self.follower.fault()
    }

    fn reviews(&self, cases: Cases, _: &mut dyn FnMut(f64)) -> Result<Vec<Review>> {
        let (scanner, closed, mut chains) =
            (&self.scanner, self.scanner.closed_cases(), LiteMap::new_vec());
        let review = |thief: usize| {
            let (entries, case) = (scanner.case_of(thief), thief + 1);
            let crook = scanner.rules().wanted().crook(scanner.seed(), thief as u64);
            let chain = || Chain::new(scanner.board(), scanner.rules().for_crook(crook));
            let chain = chains.entry(crook).or_insert_with(chain).clone()?;
            let mut review =
                Review::new(&chain, case, self.chooser.is_some(), &entries, std::iter::empty());
            if let Some((after, text)) = review.pencil(self.notebook.past((0, case as u64), TABLE))
            {
                let (seat, kind, text) = (TABLE, Slip::LostMarks, format!("You {text}"));
                review.moments.push(Moment { seat, case, after, kind, text, square: None });
            }
            Ok(review)
        };
        (if cases == Cases::All { 0 } else { closed.saturating_sub(1) }..closed)
            .map(review)
            .collect()
    }

    fn notes(&self) -> Notes {
        if !self.scanner.is_at_large() {
            return Notes::default();
        }
        let clue = |back| self.scanner.replay(back).map(|report| report.clue);
        self.notebook.notes(self.scanner.board(), TABLE, clue)
    }

    fn view(&self, sees_hand: bool, context: Context<'_>) -> View {
        let tracker = context.is_assisted().then(|| self.tracker().ok()).flatten();
        View::Case(CaseView {
            at_large: self.scanner.is_at_large(),
            last_move: self
                .scanner
                .replay(0)
                .map(|report| Heard::new(self.scanner.board(), report)),
            last_clue: self.scanner.last_clue().map(|report| report.clue),
            wanted: self.scanner.wanted().or(self.scanner.rules().crook()),
            score: self.chooser.as_ref().map(Chooser::score),
            notes: if sees_hand || !context.setup.is_thief_a_person() {
                self.notes()
            } else {
                Notes::default()
            },
            has_trail: self.scanner.has_trail(),
            recent: (0..10)
                .map_while(|back| self.scanner.replay(back))
                .map(|report| report.clue)
                .collect(),
            chances: tracker.map(|tracker| tracker.chances()).unwrap_or_default(),
        })
    }

    fn choices(&self, _sees_hand: bool, context: Context<'_>) -> Vec<String> {
        completions(&context.setup.board, &["arrest", "near", "why", "mark", "unmark", "step"])
    }
}
