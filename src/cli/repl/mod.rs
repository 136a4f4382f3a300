//! One game on the full screen, at a prompt or in a script: the loop that reads lines, steps the bots and shows the
//! position. The game may run here or at a host.

mod alone;
mod as_thief;
mod execute;
mod on_full_screen;
mod on_keypad;
mod output;
mod with_news;
mod with_programs;

use std::cell::RefCell;
use std::io::{self, IsTerminal};

use anyhow::Result;

use super::connection::Connection;
use super::console::Console;
use super::flags::SaveFlags;
use super::presenter::Presenter;
use super::programs::ProgramPlayer;
use super::progress::with_spinner;
use super::prompt;
use super::save::{Journal, RequestedGame};
use super::signals::{INTERRUPT, catch_interrupts};
use crate::engine::{Client, Viewer};
use crate::render::terminal::prompt::{banner, prompt};
use crate::save::Mode;
use crate::solo::{Aftermath, Date};
use crate::table::MAX_BOT_PLAYS;
use output::GameOutput;

pub struct Repl {
    game: Box<dyn Connection>,
    /// This terminal or script. The screen says which seat it acts for.
    client: Client,
    output: GameOutput,
    programs: Vec<ProgramPlayer>,
    reveal: bool,
    starts_on_keypad: bool,
    /// Whether the last line changed the game. In `track`, one that is refused half-way may have.
    line_changed: bool,
    /// In `solo`: whether to open with the player's progress, the day on which the try was
    /// opened, and what followed from it once it ended.
    shows_progress: bool,
    begun: Option<Date>,
    aftermath: Option<Aftermath>,
}

impl Repl {
    pub fn new(game: impl Connection + 'static, journal: Journal, console: &Console) -> Self {
        let screen = game.screen(console.interactive);
        let presenter = Presenter::for_players(&screen, console);
        Self {
            shows_progress: false,
            begun: game.setup().assignment().map(|_| Date::today()),
            aftermath: None,
            game: Box::new(game),
            client: Client::owner(),
            output: GameOutput { journal, screen, presenter, uncovered: None },
            programs: Vec::new(),
            reveal: false,
            starts_on_keypad: false,
            line_changed: false,
        }
    }

    /// Starts or continues the local game that the flags ask for.
    pub fn open(
        saving: &SaveFlags,
        requested: RequestedGame<'_>,
        console: &mut Console,
    ) -> Result<Self> {
        let (session, journal) = Journal::open(saving, requested, console)?;
        Ok(Self::new(session, journal, console))
    }

    pub fn with_reveal_and_assist(mut self, reveal: bool, assist: bool) -> Self {
        self.client.assist = assist.then_some(true);
        Self { reveal, ..self }
    }

    pub fn starting_on_keypad(self, starts_on_keypad: bool) -> Self {
        Self { starts_on_keypad, ..self }
    }

    /// The viewer whose events are shown. At a shared terminal, their secrets are shown in private.
    fn listener(&self) -> Viewer {
        self.listener_for(self.sender())
    }

    fn listener_for(&self, sender: Client) -> Viewer {
        if self.reveal { Viewer::All } else { sender.viewer }
    }

    /// The client that typed commands are sent as.
    fn sender(&self) -> Client {
        let shared = self.output.screen.sender(self.game.turn());
        self.client.held_by(self.output.uncovered.map_or(shared, Viewer::Seat))
    }

    /// The client whose view may stay on the screen: it knows only what everybody here may know.
    fn onlookers(&self) -> Client {
        let shared = self.output.screen.onlookers(self.game.turn());
        self.client.held_by(self.output.uncovered.map_or(shared, Viewer::Seat))
    }

    /// Runs the game until `quit` or the end of the input.
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        if console.interactive {
            console.editor.hints = console.has_colour();
            self.client.at_prompt = true;
        } else {
            console.use_script_output();
        }
        let result = if console.wants_full_screen(&self.game.setup().mode) {
            self.run_on_full_screen(console)
        } else if let Some(inputs) = self.listen_for_news()? {
            return self.run_with_news(console, inputs);
        } else if console.interactive {
            self.run_interactively(console)
        } else if self.run_script(console)? {
            Ok(())
        } else {
            // A script that stopped because it could not save has said so already.
            return Ok(());
        };
        let is_over = self.game.turn().is_none();
        let closed = match self.game.record() {
            Some(record) => self.output.journal.close(console, record, is_over),
            None => Ok(()),
        };
        result.and(closed)?;
        if !self.programs.is_empty() && console.interactive && !is_over {
            console.say("A save names no program, so give --bot again too.");
        }
        Ok(())
    }

    /// Returns whether the script ran to its end.
    fn run_script(&mut self, console: &mut Console) -> Result<bool> {
        if self.output.screen.has_secrets() && io::stdin().is_terminal() {
            console.warn("the output is piped or JSON, so tips and hands will show in the open");
        }
        self.start(console)?;
        Ok(prompt::each_line(console, |console, line| self.execute(console, line)))
    }

    fn run_interactively(&mut self, console: &mut Console) -> Result<()> {
        let view = self.game.view(Client::owner().held_by(self.listener()));
        let GameOutput { journal, screen, presenter, .. } = &mut self.output;
        let has_seats = screen.setup.mode.has_seats();
        if screen.has_secrets() && (has_seats || screen.setup.is_thief_a_person()) {
            console.editor.hide_typed_lines();
        }
        catch_interrupts(has_seats);
        if let Some(text) = banner(&screen.setup, &view, journal.is_resumed()) {
            console.say(text);
        }
        for note in screen.setup.board.skipped_lines() {
            console.warn(format!("the board's {note}"));
        }
        let reminder = journal.reminder(&screen.setup.mode);
        presenter.reminder.clone_from(&reminder);
        self.start(console)?;
        if self.starts_on_keypad {
            self.use_keypad(console, reminder)?;
        }

        let repl = RefCell::new(self);
        prompt::each_typed_line(
            console,
            |console| repl.borrow().read(console),
            |console, line| repl.borrow_mut().execute(console, line),
        )
    }

    /// What Enter alone stands for: the move of a thief who has only one. Its letter is `a`.
    fn forced_move(&self) -> Option<String> {
        let hideout = self.game.thief_view(self.onlookers().viewer)?;
        (hideout.commands().len() == 1).then(|| "a".into())
    }

    fn read(&self, console: &mut Console) -> Result<Option<String>> {
        let client = self.onlookers();
        let prompt = match self.awaited_thief(console).or_else(|| self.awaited_program()) {
            Some(name) => format!("{name} is to move (continue)> "),
            None => prompt(self.game.setup(), &self.game.view(client)),
        };
        console.editor.default_line = self.forced_move();
        console.editor.read(&prompt, self.game.usages(), self.game.completions(client))
    }

    /// Tells the game so far, and plays on to the first person's turn.
    fn start(&mut self, console: &mut Console) -> Result<()> {
        self.begin(console)?;
        self.offer_lessons(console);
        self.announce_turn(console);
        Ok(())
    }

    fn begin(&mut self, console: &mut Console) -> Result<()> {
        self.client.columns = console.size().0;
        self.introduce_case(console)?;
        let update = self.game.opening(self.listener());
        let events = self.output.accept(console, update)?;
        self.output.tell_past(console, events.collect());
        self.advance(console)
    }

    fn announce_turn(&mut self, console: &mut Console) {
        self.game.announce_turn(console, self.sender());
    }

    fn save(&mut self, console: &mut Console) -> Result<()> {
        self.game.record().map_or(Ok(()), |record| self.output.journal.write(console, record))
    }

    /// Whether a script drives a scanner whose thief moves by chance. Nobody then waits for a
    /// turn, and no position is shown.
    fn is_scanner_script(&self, console: &Console) -> bool {
        let setup = &self.output.screen.setup;
        !console.interactive && setup.mode == Mode::Scanner && setup.thief.is_none()
    }

    /// Lets the bots and programs play until it is a person's turn, and shows the position.
    fn advance(&mut self, console: &mut Console) -> Result<()> {
        if self.is_scanner_script(console) {
            return Ok(());
        }
        let mut moves = 0;
        while !console.is_broken() {
            self.cover_if_turn_has_passed();
            if let Some(name) = self.awaited_thief(console) {
                self.choose_in_private(console, &name)?;
                if self.is_thiefs_turn() {
                    self.point_to_thief(console, &name);
                    return Ok(());
                }
                continue;
            }
            let awaits_program = self.awaited_program().is_some();
            if !awaits_program && !self.game.is_bots_turn() {
                break;
            }
            // A scanner has no limit, since its thief makes as many moves as he was asked for.
            let goes_in_circles = moves == MAX_BOT_PLAYS && self.game.setup().mode.has_seats();
            if INTERRUPT.reset() && moves > 0 || goes_in_circles {
                self.output.presenter.finish_line(console);
                console.say("The bots have stopped, and nothing is lost. Type continue to resume.");
                break;
            }
            console.flush();
            self.report_position(console, false);
            self.game.limit_line(self.output.journal.max_line_length());
            moves += 1;
            if !awaits_program {
                let listener = self.listener();
                let update = with_spinner(console.interactive, || self.game.step_bot(listener))?;
                let events = self.output.accept(console, update)?;
                self.output.tell(console, events, None);
            } else if !self.step_program(console)? {
                return Ok(());
            }
        }
        self.dismiss_programs_if_over()?;
        self.keep_record(console);
        if !self.game.expects_news() {
            self.show(console);
        }
        Ok(())
    }

    /// Shows the position at a prompt. The full screen is sent it after every job.
    fn show(&mut self, console: &mut Console) {
        if console.has_full_screen() {
            return;
        }
        let turn = self.game.turn();
        let is_turn_here = self.output.screen.actor(turn) != Viewer::Table;
        let onlookers = self.onlookers();
        self.output.presenter.show(console, &*self.game, onlookers, is_turn_here);
        if turn.is_none() {
            self.epilogue().into_iter().for_each(|line| console.say(line));
        }
        if let Some(aftermath) = &self.aftermath {
            let review = if self.game.setup().is_lesson() {
                ""
            } else {
                " Type review to go over the route."
            };
            let next = aftermath.next.as_ref().map(|it| format!("Type next for {}. ", it.title));
            console.say(
                next.unwrap_or_default()
                    + "Type retry for another try, or solve for a way to three stars."
                    + review,
            );
        } else if matches!(self.game.setup().mode, Mode::Play(_))
            && turn.is_none()
            && self.game.record().is_some()
        {
            console.say("Type review to see the moments that mattered.");
            console.say(self.output.journal.how_to_watch());
        }
    }
}
