//! One game at a prompt or in a script: it asks the questions, saves, steps the bots and shows the
//! replies. The game may run here or at a host.

mod as_thief;
mod on_keypad;
mod with_news;
mod with_programs;

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};

use super::connection::{Connection, Update};
use super::console::Console;
use super::notice::{Notice, TableNotice};
use super::presenter::{Presenter, show_privately};
use super::programs::ProgramPlayer;
use super::progress::with_spinner;
use super::prompt;
use super::save::Journal;
use super::signals::{INTERRUPT, catch_interrupts};
use super::suggestions;
use crate::engine::{
    self, Client, Command, Event, MapExtent, Question, Request, Screen, View, Viewer,
};
use crate::render::terminal::prompt::{banner, prompt};
use crate::render::terminal::screen::{puzzle_clues, status};
use crate::render::{self, Shown};
use crate::save::Mode;
use crate::table::MAX_BOT_PLAYS;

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
}

/// Where a game's updates go: into its files, and then onto the screen.
struct GameOutput {
    journal: Journal,
    screen: Screen,
    presenter: Presenter,
}

impl GameOutput {
    /// Saves an update and applies its changes to the screen. Returns the events, to be shown next.
    fn accept<'a>(
        &mut self,
        console: &mut Console,
        update: Update<'a>,
    ) -> Result<impl Iterator<Item = Event> + use<'a>> {
        if update.has_changed
            && let Some(record) = update.record
        {
            self.journal.write(console, record)?;
        }
        if let Some(seating) = &update.seating {
            console.emit(&TableNotice::Table(seating));
        }
        if let Some(screen) = update.screen {
            self.presenter.finish_line(console);
            self.presenter = Presenter::for_players(&screen, console);
            self.screen = *screen;
        }
        Ok(update.events)
    }
}

impl Repl {
    pub fn new(game: impl Connection + 'static, journal: Journal, console: &Console) -> Self {
        let screen = game.screen(console.interactive);
        let presenter = Presenter::for_players(&screen, console);
        Self {
            game: Box::new(game),
            client: Client::owner(),
            output: GameOutput { journal, screen, presenter },
            programs: Vec::new(),
            reveal: false,
            starts_on_keypad: false,
            line_changed: false,
        }
    }

    pub fn showing(mut self, reveal: bool, assist: bool) -> Self {
        self.client.assist = assist.then_some(true);
        Self { reveal, ..self }
    }

    pub fn starting_on_keypad(self, starts_on_keypad: bool) -> Self {
        Self { starts_on_keypad, ..self }
    }

    /// The viewer whose events are shown. At a shared terminal, their secrets are shown in private.
    fn listener(&self) -> Viewer {
        if self.reveal { Viewer::All } else { self.sender().viewer }
    }

    /// The client that typed commands are sent as.
    fn sender(&self) -> Client {
        self.client.held_by(self.output.screen.sender(self.game.turn()))
    }

    /// The client whose view may stay on the screen: it knows only what everybody here may know.
    fn onlookers(&self) -> Client {
        self.client.held_by(self.output.screen.onlookers(self.game.turn()))
    }

    /// Runs the game until `quit` or the end of the input.
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        if console.interactive {
            console.editor.hints = console.has_colour();
            self.client.at_prompt = true;
        } else {
            console.use_script_output();
        }
        if let Some(inputs) = self.listen_for_news()? {
            return self.run_with_news(console, inputs);
        }
        let result = if console.interactive {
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
        let GameOutput { journal, screen, presenter } = &mut self.output;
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

    /// What Enter alone stands for: the move of a thief who has only one.
    fn forced_move(&self) -> Option<String> {
        let hideout = self.game.thief_view(self.onlookers().viewer)?;
        (hideout.commands().len() == 1).then(|| "a".into())
    }

    fn read(&self, console: &mut Console) -> Result<Option<String>> {
        let client = self.onlookers();
        let prompt = match self.awaited_thief().or_else(|| self.awaited_program()) {
            Some(name) => format!("{name} is to move (continue)> "),
            None => prompt(self.game.setup(), &self.game.view(client)),
        };
        console.editor.default_line = self.forced_move();
        console.editor.read(&prompt, self.game.usages(), self.game.completions(client))
    }

    /// Tells the game so far, and plays on to the first person's turn.
    fn start(&mut self, console: &mut Console) -> Result<()> {
        self.client.columns = console.size().0;
        let update = self.game.opening(self.listener());
        let events = self.output.accept(console, update)?;
        self.output.presenter.tell_past(console, events.collect());
        self.advance(console)?;
        self.conclude(console);
        Ok(())
    }

    fn conclude(&mut self, console: &mut Console) {
        self.game.conclude(console, self.sender());
    }

    fn save(&mut self, console: &mut Console) -> Result<()> {
        self.game.record().map_or(Ok(()), |record| self.output.journal.write(console, record))
    }

    pub fn execute(&mut self, console: &mut Console, line: &str) -> Result<ControlFlow<()>> {
        let after_refusal = console.take_refusal() && !self.line_changed;
        if console.interactive {
            self.save(console)?;
            self.client.columns = console.size().0;
        }
        self.line_changed = false;
        if let Some(flow) = self.game.run_table_command(console, line)? {
            let ControlFlow::Continue(update) = flow else { return Ok(ControlFlow::Break(())) };
            return self.tell_news(console, update).map(ControlFlow::Continue);
        }
        let mut flow = ControlFlow::Continue(());
        for request in self.game.parse(self.sender(), line) {
            let mode = &self.output.screen.setup.mode;
            let request = request.map_err(|error| suggestions::at_prompt(line, mode, error))?;
            if console.interactive && self.output.screen.is_private(&request) {
                console.editor.withhold();
            }
            if request == Request::Quit {
                flow = ControlFlow::Break(());
            }
            if self.confirm(console, &request, after_refusal) {
                self.dispatch(console, request)?;
            }
        }
        self.conclude(console);
        console.editor.publish();
        Ok(flow)
    }

    /// Asks any question that a request raises. Returns whether to carry the request out.
    fn confirm(&mut self, console: &mut Console, request: &Request, after_refusal: bool) -> bool {
        if after_refusal
            && console.interactive
            && *request == Request::Run(Command::Undo)
            && self.game.can_undo()
        {
            console.say("The refused command changed nothing, so it needs no undo.");
            return console.confirm("Take back the move before it?");
        }
        let Some(question) = self.game.question(self.client, request) else { return true };
        if question == Question::UndoThief && !self.output.screen.setup.is_thief_a_person() {
            return true;
        }
        let yes = console.confirm(render::question(question));
        self.client.answer_about(request, question, yes);
        if !yes && question == Question::GiveUpThief {
            console.say("The chase goes on.");
        }
        // After a no, the map is still drawn, without the chances.
        yes || matches!(request, Request::Map(_))
    }

    fn dispatch(&mut self, console: &mut Console, request: Request) -> Result<()> {
        match request {
            Request::Run(command) => self.run_command(console, command)?,
            Request::Map(frame) => self.show_map(console, frame)?,
            Request::Show => match self.game.view(self.onlookers()) {
                View::Parlor(view) if console.json => {
                    console.emit(&Notice::Show { lines: &console.plain(&view.lines) })
                }
                _ => self.show(console),
            },
            Request::Status => {
                let view = self.game.view(self.onlookers());
                if let Some((text, picture)) = status(self.game.setup(), &view, console.size().0) {
                    console.reply(&Notice::Status(&view), text);
                    console.draw(&picture);
                }
            }
            Request::Save(name) => {
                if let Some(record) = self.game.record() {
                    self.output.journal.save_as(console, record, &name)?;
                }
            }
            Request::Sound(on) => switch_sound(console, on),
            Request::Keypad => self.use_keypad(console, None)?,
            Request::Quit => console.emit(&Notice::Quit),
        }
        Ok(())
    }

    fn show_map(&self, console: &mut Console, frame: MapExtent) -> Result<()> {
        let view = self.game.view(self.onlookers());
        console.reply_map(&render::map(self.game.setup(), &view, frame, console.size())?);
        if let View::Puzzle(puzzle) = &view {
            console.say(puzzle_clues(&puzzle.clues));
        } else if self.client.is_assisted()
            && let Some(error) = self.game.tracking_fault()
        {
            console.warn(format!("{error}, so the map has no chances"));
        }
        Ok(())
    }

    /// Runs a command, saves it, and only then tells it.
    fn run_command(&mut self, console: &mut Console, command: Command) -> Result<()> {
        let resumes = command == Command::Continue;
        let is_slow = matches!(command, Command::Hint | Command::Review);
        let is_undo = command == Command::Undo;
        let is_note = command.is_note();
        if is_slow {
            INTERRUPT.reset();
            console.flush();
        }
        let sender = self.sender();
        let listener = self.listener();
        let game = &mut *self.game;
        game.limit_line(self.output.journal.max_line_length());
        let mut are_marks_behind = false;
        let result =
            with_spinner(is_slow && console.interactive, || game.run(sender, command, listener))
                .and_then(|update| {
                    let has_changed = update.has_changed;
                    let events = self.output.accept(console, update)?.inspect(|event| {
                        are_marks_behind |=
                            matches!(event, Event::Marks { notes, .. } if notes.next.is_some());
                    });
                    self.output.presenter.tell_move(console, events);
                    Ok(has_changed)
                });
        let has_changed = result.map_err(|error| self.explain_refusal(console, error))?;
        self.line_changed |= has_changed;
        if (is_undo || is_note)
            && let Some(name) = self.awaited_thief()
        {
            self.point_to_thief(console, &name);
        } else if (resumes || has_changed) && !are_marks_behind {
            // Until the marks have caught up, the notebook's own map stays in sight.
            self.advance(console)?;
        }
        Ok(())
    }

    /// Returns the error to report. At a shared terminal, a reason that is secret is shown in private.
    fn explain_refusal(&self, console: &mut Console, error: anyhow::Error) -> anyhow::Error {
        let Some(refusal) = error.downcast_ref::<engine::Error>() else { return error };
        let sender = self.sender().viewer;
        let reason = self.game.reason(refusal, sender);
        if let Viewer::Seat(seat) = sender
            && refusal.has_secret()
            && self.output.presenter.is_shared
        {
            // The others could tell the reason from what was typed.
            console.editor.withhold();
            show_privately(console, self.game.setup(), seat, Shown::Lines(reason + "."));
            return error;
        }
        match (self.awaited_thief(), self.awaited_program()) {
            (Some(name), _) if refusal.is_forbidden => {
                anyhow!("{name} must move first, in private: continue goes to that turn")
            }
            (_, Some(name)) if refusal.is_forbidden => {
                anyhow!("{name} must move first: continue starts that program again")
            }
            _ => anyhow!(reason),
        }
    }

    /// Lets the bots and programs play until it is a person's turn, and shows the position.
    fn advance(&mut self, console: &mut Console) -> Result<()> {
        let mut moves = 0;
        while !console.is_broken() {
            if let Some(name) = self.awaited_thief() {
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
            self.game.limit_line(self.output.journal.max_line_length());
            moves += 1;
            if !awaits_program {
                let listener = self.listener();
                let update = with_spinner(console.interactive, || self.game.step_bot(listener))?;
                let events = self.output.accept(console, update)?;
                self.output.presenter.tell(console, events);
            } else if !self.step_program(console)? {
                return Ok(());
            }
        }
        self.dismiss_programs_if_over()?;
        if !self.game.expects_news() {
            self.show(console);
        }
        Ok(())
    }

    fn show(&mut self, console: &mut Console) {
        let turn = self.game.turn();
        let is_turn_here = self.output.screen.actor(turn) != Viewer::Table;
        let onlookers = self.onlookers();
        self.output.presenter.show(console, &*self.game, onlookers, is_turn_here);
        let is_full_game = matches!(self.game.setup().mode, Mode::Play(_));
        if is_full_game && turn.is_none() && self.game.record().is_some() {
            console.say("Type review to see the moments that mattered.");
            console.say(self.output.journal.how_to_watch());
        }
    }
}

fn switch_sound(console: &mut Console, on: Option<bool>) {
    if let Some(on) = on {
        console.speaker.switch(on);
    }
    let on = console.speaker.is_on();
    let text = match (on, console.interactive) {
        (true, true) => "Sound is on.",
        (true, false) => "Sound is on, but only plays at a terminal.",
        (false, _) => "Sound is off.",
    };
    console.reply(&Notice::Sound { on }, text);
}
