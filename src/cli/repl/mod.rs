//! One game at a prompt: it asks the questions, saves, steps the bots and shows the replies.

mod as_thief;
mod on_keypad;
mod with_programs;

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};

use super::console::Console;
use super::guesses;
use super::notice::Notice;
use super::presenter::{Presenter, confide};
use super::programs::Referee;
use super::prompt;
use super::save::Journal;
use super::signals::{INTERRUPT, catch_interrupts};
use super::spinner::with_spinner;
use crate::engine::{Client, Command, Error, Frame, Question, Request, Session, View, Viewer};
use crate::render::terminal::{
    prompt::{banner, prompt},
    screen,
};
use crate::render::{self, Shown};
use crate::room;
use crate::save::{Mode, Setup};
use crate::table::{MOST_BOT_PLAYS, Status};

pub struct Repl {
    session: Session,
    /// This terminal or script, which owns the game and holds every person's seat.
    client: Client,
    journal: Journal,
    referee: Option<Referee>,
    /// The setup as this screen takes it, with any programs as bots.
    seen: Setup,
    presenter: Presenter,
    reveal: bool,
    starts_on_keypad: bool,
    /// Whether the last line changed the game. In `track`, one that is refused half-way may have.
    line_changed: bool,
}

impl Repl {
    pub fn new(session: Session, journal: Journal, console: &Console) -> Self {
        Self {
            presenter: Presenter::new(session.setup(), console, true),
            referee: None,
            seen: session.setup().clone(),
            session,
            client: Client::owner(),
            journal,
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

    /// Who is told what happens next. What is theirs alone is then shown in private.
    fn event_viewer(&self, console: &Console) -> Viewer {
        if self.reveal { Viewer::All } else { self.sender(console).viewer }
    }

    /// Whose commands are being typed. A script acts for whoever is to act.
    fn sender(&self, console: &Console) -> Client {
        let holder = if console.live { room::screen::sender } else { room::screen::actor };
        self.client.held_by(holder(&self.session, &self.seen))
    }

    /// Who can see what stays on the screen.
    fn onlookers(&self, console: &Console) -> Client {
        let holder = if console.live { room::screen::onlookers } else { room::screen::actor };
        self.client.held_by(holder(&self.session, &self.seen))
    }

    /// Runs the game until `quit` or the end of the input.
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        let result = if console.live { self.converse(console) } else { self.serve_script(console) };
        // A script that stopped because it could not save has said so already.
        if !console.live && !matches!(result, Ok(true)) {
            return result.map(drop);
        }
        let is_over = matches!(self.session.view(Viewer::Table).status(), Some(Status::Over(_)));
        result.and(self.journal.close(console, self.session.record(), is_over))?;
        if self.referee.is_some() && console.live && !is_over {
            console.say("A save names no program, so give --bot again too.");
        }
        Ok(())
    }

    /// Returns whether the script ran to its end.
    fn serve_script(&mut self, console: &mut Console) -> Result<bool> {
        if room::screen::covers(&self.seen) && io::stdin().is_terminal() {
            console.warn("the output is piped or JSON, so tips and hands will show in the open");
        }
        console.serve_script();
        self.start(console)?;
        Ok(prompt::each_line(console, |console, line| self.obey(console, line)))
    }

    fn converse(&mut self, console: &mut Console) -> Result<bool> {
        console.editor.hints = console.has_colour();
        let has_seats = self.session.setup().mode.has_seats();
        let has_sides = has_seats || self.session.setup().is_thief_a_person();
        if has_sides && room::screen::covers(&self.seen) {
            console.editor.be_discreet();
        }
        catch_interrupts(has_seats);
        self.client.at_prompt = true;
        let (setup, view) = (&self.seen, self.session.view(self.event_viewer(console)));
        let banner = banner(setup, &view, self.journal.is_resumed());
        let reminder = self.journal.reminder(&setup.mode);
        banner.into_iter().for_each(|text| console.say(text));
        setup
            .board
            .skipped_lines()
            .iter()
            .for_each(|note| console.warn(format!("the board's {note}")));
        self.presenter.reminder.clone_from(&reminder);
        self.start(console)?;
        if self.starts_on_keypad {
            self.use_keypad(console, reminder)?;
        }

        let repl = RefCell::new(self);
        prompt::each_typed_line(
            console,
            |console| repl.borrow().read(console),
            |console, line| repl.borrow_mut().obey(console, line),
        )?;
        Ok(true)
    }

    fn read(&self, console: &mut Console) -> Result<Option<String>> {
        let (session, client) = (&self.session, self.onlookers(console));
        let prompt = match self.awaited_thief() {
            Some(name) => format!("{name} is to move (continue)> "),
            None if let Some(name) = self.awaited_program() => {
                format!("{name} is to move (continue)> ")
            }
            None => prompt(session.setup(), &session.view_as(client)),
        };
        let forced = session.hideout(client.viewer).filter(|hideout| hideout.ways.len() == 1);
        console.editor.usual_line = forced.map(|_| "a".into());
        console.editor.read(&prompt, session.usages(), session.choices(client))
    }

    fn start(&mut self, console: &mut Console) -> Result<()> {
        self.client.columns = console.size().0;
        let viewer = self.event_viewer(console);
        self.presenter.tell(console, self.session.opening().events(viewer));
        self.go_on(console)?;
        self.presenter.conclude(console, &self.session, self.sender(console));
        Ok(())
    }

    pub fn obey(&mut self, console: &mut Console, line: &str) -> Result<ControlFlow<()>> {
        let mut flow = ControlFlow::Continue(());
        let after_refusal = console.take_refusal() && !self.line_changed;
        if console.live {
            self.journal.write(console, self.session.record())?;
            self.client.columns = console.size().0;
        }
        self.line_changed = false;
        for request in self.session.parse_as(self.sender(console), line) {
            let request =
                request.map_err(|error| guesses::at_prompt(line, &self.seen.mode, error))?;
            if console.live && room::screen::is_private(&self.seen, &request) {
                console.editor.withhold();
            }
            if request == Request::Quit {
                flow = ControlFlow::Break(());
            }
            if self.confirm(console, &request, after_refusal) {
                self.serve(console, request)?;
            }
        }
        self.presenter.conclude(console, &self.session, self.sender(console));
        console.editor.publish();
        Ok(flow)
    }

    /// Asks any question that a request raises, and says whether to go on with it.
    fn confirm(&mut self, console: &mut Console, request: &Request, after_refusal: bool) -> bool {
        if after_refusal
            && console.live
            && *request == Request::Run(Command::Undo)
            && self.session.can_undo()
        {
            console.say("The refused command changed nothing, so it needs no undo.");
            return console.confirm("Take back the move before it?");
        }
        let Some(question) = self.session.question_as(self.client, request) else { return true };
        if question == Question::UndoThief && !self.seen.is_thief_a_person() {
            return true;
        }
        let yes = console.confirm(render::question(question));
        self.client.answer_about(request, question, yes);
        if !yes && question == Question::GiveUpThief {
            console.say("The chase goes on.");
        }
        yes || matches!(request, Request::Map(_))
    }

    fn serve(&mut self, console: &mut Console, request: Request) -> Result<()> {
        let view = || self.session.view_as(self.onlookers(console));
        match request {
            Request::Run(command) => self.command(console, command)?,
            Request::Map(frame) => self.map(console, frame)?,
            Request::Show => match view() {
                View::Parlor(view) if console.json => {
                    console.emit(&Notice::Show { lines: &console.plain(&view.lines) })
                }
                _ => self.show(console),
            },
            Request::Status => {
                let view = view();
                if let Some((text, picture)) =
                    screen::status(self.session.setup(), &view, console.size().0)
                {
                    console.reply(&Notice::Status(&view), text);
                    console.draw(&picture);
                }
            }
            Request::Save(name) => self.journal.save_as(console, self.session.record(), &name)?,
            Request::Sound(on) => sound(console, on),
            Request::Keypad => self.use_keypad(console, None)?,
            Request::Quit => console.emit(&Notice::Quit),
        }
        Ok(())
    }

    fn map(&self, console: &mut Console, frame: Frame) -> Result<()> {
        let view = self.session.view_as(self.onlookers(console));
        console.reply_map(&render::map(self.session.setup(), &view, frame, console.size())?);
        if let View::Puzzle(puzzle) = &view {
            console.say(screen::puzzle_clues(&puzzle.clues));
        } else if let Some(error) =
            self.session.tracking_fault().filter(|_| self.client.is_assisted())
        {
            console.warn(format!("{error}, so the map has no chances"));
        }
        Ok(())
    }

    /// Runs a command, saves it, and only then tells it.
    fn command(&mut self, console: &mut Console, command: Command) -> Result<()> {
        let (event_viewer, resumes, slow) = (
            self.event_viewer(console),
            command == Command::Continue,
            matches!(command, Command::Hint | Command::Review),
        );
        let is_undo = command == Command::Undo;
        let is_note = command.is_note();
        self.session.limit_line(self.journal.room());
        if slow {
            INTERRUPT.reset();
            console.flush();
        }
        if is_undo {
            self.undo_programs()?;
        }
        let (sender, session) = (self.sender(console), &mut self.session);
        let reply = match with_spinner(slow && console.live, || {
            session.run_interruptible(sender, command, &INTERRUPT)
        }) {
            Ok(reply) => reply,
            Err(error) => return Err(self.refusal(console, error)),
        };
        let changed = reply.changed();
        if changed {
            self.line_changed = true;
            self.journal.write(console, reply.record())?;
        }
        self.presenter.tell_move(console, reply.events(event_viewer));
        self.tell_referee();
        if let Some(name) = self.awaited_thief().filter(|_| is_undo || is_note) {
            self.point_to_thief(console, &name);
            Ok(())
        } else if is_note && self.session.notes_as(sender).next.is_some() {
            // The notebook's map stays in sight until the marks have caught up.
            Ok(())
        } else if resumes || changed {
            self.go_on(console)
        } else {
            Ok(())
        }
    }

    /// The error to report. At a shared terminal, a reason that is secret is shown in private.
    fn refusal(&self, console: &mut Console, error: Error) -> anyhow::Error {
        let (setup, sender) = (self.session.setup(), self.sender(console).viewer);
        let reason = self.session.reason(&error, sender);
        match sender {
            Viewer::Seat(seat) if error.has_secret() && self.presenter.is_shared => {
                // The others could tell the reason from what was typed.
                console.editor.withhold();
                confide(console, setup, seat, Shown::Lines(reason + "."));
                error.into()
            }
            _ if let Some(name) = self.awaited_thief().filter(|_| error.is_forbidden) => {
                anyhow!("{name} must move first, in private: continue goes to that turn")
            }
            _ if let Some(name) = self.awaited_program().filter(|_| error.is_forbidden) => {
                anyhow!("{name} must move first: continue starts that program again")
            }
            _ => anyhow!(reason),
        }
    }

    /// Lets the bots play until it is a person's turn, and shows the position.
    fn go_on(&mut self, console: &mut Console) -> Result<()> {
        let mut plays = 0;
        while !console.is_broken() {
            if let Some(name) = self.awaited_thief() {
                self.choose_in_private(console, &name)?;
                if self.session.is_thiefs_turn() {
                    self.point_to_thief(console, &name);
                    return Ok(());
                }
                continue;
            } else if !self.session.is_bots_turn() && self.awaited_program().is_none() {
                break;
            }
            // A scanner's thief makes as many moves as he was asked for.
            let goes_in_circles = plays == MOST_BOT_PLAYS && self.session.setup().mode.has_seats();
            if INTERRUPT.reset() && plays > 0 || goes_in_circles {
                self.presenter.finish_line(console);
                console.say("The bots have stopped, and nothing is lost. Type continue to resume.");
                break;
            }
            console.flush();
            self.session.limit_line(self.journal.room());
            plays += 1;
            if self.awaited_program().is_some() {
                if self.step_program(console)? {
                    continue;
                }
                return Ok(());
            }
            let (event_viewer, session) = (self.event_viewer(console), &mut self.session);
            let reply = with_spinner(console.live, || session.step_bot())?;
            self.journal.write(console, reply.record())?;
            self.presenter.tell(console, reply.events(event_viewer));
            self.tell_referee();
        }
        self.show(console);
        Ok(())
    }

    fn show(&mut self, console: &mut Console) {
        let offers = room::screen::actor(&self.session, &self.seen) != Viewer::Table;
        self.presenter.show(console, &self.session, self.onlookers(console), offers);
        let is_chase = matches!(self.session.setup().mode, Mode::Play(_));
        if is_chase && self.session.seat_to_act().is_none() {
            console.say("Type review to see the moments that mattered.");
            console.say(self.journal.how_to_watch());
        }
    }
}

pub fn sound(console: &mut Console, on: Option<bool>) {
    on.into_iter().for_each(|on| console.speaker.switch(on));
    let on = console.speaker.is_on();
    let text = match (on, console.live) {
        (true, true) => "Sound is on.",
        (true, false) => "Sound is on, but only plays at a terminal.",
        (false, _) => "Sound is off.",
    };
    console.reply(&Notice::Sound { on }, text);
}
