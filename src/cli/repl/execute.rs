//! Carries out one line that was typed or read from a script.

use std::ops::ControlFlow;

use anyhow::{Result, anyhow};

use super::Repl;
use crate::cli::console::Console;
use crate::cli::fullscreen::Report;
use crate::cli::notice::Notice;
use crate::cli::presenter::show_privately;
use crate::cli::progress::with_spinner;
use crate::cli::signals::INTERRUPT;
use crate::cli::suggestions;
use crate::engine::{self, Command, Event, MapExtent, Question, Request, View, Viewer};
use crate::render::terminal::screen::puzzle_clues;
use crate::render::{self, Shown};

impl Repl {
    /// Returns `Break` if the line is `quit`, or leaves a hosted table.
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
        self.announce_turn(console);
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
            Request::Map(frame) if console.has_full_screen() => {
                console.tell_screen(Report::Map(frame))
            }
            Request::Map(frame) => self.show_map(console, frame)?,
            Request::Show => match self.game.view(self.onlookers()) {
                View::Parlor(view) if console.json => {
                    console.emit(&Notice::Show { lines: &console.plain(&view.lines) })
                }
                _ => self.show(console),
            },
            Request::Status => {
                let view = self.game.view(self.onlookers());
                if let Some((text, picture)) = self.output.presenter.status(console, &view) {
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
            Request::Retry | Request::NextCase | Request::Cases(_) => {
                self.change_case(console, &request)?
            }
            Request::Quit => console.emit(&Notice::Quit),
        }
        Ok(())
    }

    fn show_map(&self, console: &mut Console, frame: MapExtent) -> Result<()> {
        let map = self.output.presenter.map(console, &*self.game, self.onlookers(), frame)?;
        console.reply_map(&map);
        if let View::Puzzle(puzzle) = self.game.view(self.onlookers()) {
            console.say(puzzle_clues(&puzzle.clues));
        } else if self.client.is_assisted()
            && let Some(error) = self.game.tracking_fault()
        {
            console.warn(format!("{error}, so the map has no chances"));
        }
        Ok(())
    }

    /// Runs a command, saves it, and only then tells it.
    pub(super) fn run_command(&mut self, console: &mut Console, command: Command) -> Result<()> {
        let resumes = command == Command::Continue;
        let is_slow = matches!(command, Command::Hint | Command::Review);
        let is_undo = command == Command::Undo;
        let is_note = command.is_note();
        if is_slow {
            INTERRUPT.reset();
            console.flush();
        }
        let sender = self.sender();
        let listener = self.listener_for(sender);
        let is_scanner_script = self.is_scanner_script(console);
        let game = &mut *self.game;
        game.limit_line(self.output.journal.max_line_length());
        let mut are_marks_behind = false;
        let shows_spinner = is_slow && console.interactive;
        let result = with_spinner(shows_spinner, || game.run(sender, command, listener));
        let result = result.and_then(|update| {
            let has_changed = update.has_changed;
            let events = self.output.accept(console, update)?;
            // A script has no map to keep in sight, and watching for marks would slow each clue.
            if is_scanner_script {
                self.output.presenter.tell(console, events);
                return Ok(has_changed);
            }
            let events = events.inspect(|event| {
                are_marks_behind |=
                    matches!(event, Event::Marks { notes, .. } if notes.next.is_some());
            });
            self.output.tell(console, events, sender.viewer.seat());
            Ok(has_changed)
        });
        let has_changed = result.map_err(|error| self.explain_refusal(console, error))?;
        self.line_changed |= has_changed;
        if (is_undo || is_note)
            && let Some(name) = self.awaited_thief(console)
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
            && self.output.uncovered.is_none()
        {
            // The others could tell the reason from what was typed.
            console.editor.withhold();
            show_privately(console, self.game.setup(), seat, Shown::Lines(reason + "."));
            return error;
        }
        match (self.awaited_thief(console), self.awaited_program()) {
            (Some(name), _) if refusal.is_forbidden => {
                anyhow!("{name} must move first, in private: continue goes to that turn")
            }
            (_, Some(name)) if refusal.is_forbidden => {
                anyhow!("{name} must move first: continue starts that program again")
            }
            _ => anyhow!(reason),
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
