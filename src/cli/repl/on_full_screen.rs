//! The game's side of the full screen: it carries out the screen's jobs, and reports what happened.

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::Repl;
use super::output::Pace;
use crate::chase::Move;
use crate::cli::console::Console;
use crate::cli::exit::ExitError;
use crate::cli::fullscreen::{self, Job, Offers, Position, Privacy, Query, Report, feed};
use crate::cli::script;
use crate::engine::{Client, Command, Controller, Offer, OfferQuery, Request, View, Viewer};
use crate::render;

/// Whether the command moves a detective, so that the screen can show what it would do.
fn is_detectives_move(command: &Command) -> bool {
    use Command::*;
    matches!(command, Go(_) | Walk(_) | Ride(_) | Card(..) | Arrest(_) | End | Use(_))
}

impl Repl {
    pub(super) fn run_on_full_screen(&mut self, console: &mut Console) -> Result<()> {
        let screen = console.open_full_screen().map_err(ExitError::of_terminal)?;
        let news = screen.job_sender.clone();
        let result = self
            .game
            .listen(Box::new(move || drop(news.send(Job::TakeNews))))
            .and_then(|_| self.serve(console, screen.jobs.iter()));
        console.close_full_screen(screen).map_err(ExitError::of_terminal)?;
        if let Some(ending) = render::ending(self.game.setup(), &self.game.view(self.onlookers())) {
            console.say(ending);
            self.epilogue().into_iter().for_each(|line| console.say(line));
            if self.game.record().is_some() && self.aftermath.is_none() {
                console.say(self.output.journal.how_to_watch());
            }
        }
        // A game that has been saved says how to go on when its files are closed.
        let is_saved =
            self.game.record().is_some_and(|it| self.output.journal.how_to_resume(it).is_some());
        if !is_saved
            && self.game.turn().is_some()
            && let Some(advice) = self.how_to_go_on()
        {
            console.say(advice);
        }
        result
    }

    fn how_to_go_on(&self) -> Option<String> {
        let Some(record) = self.game.record() else { return self.game.how_to_return() };
        if record.setup().assignment().is_some() {
            let fresh = || "To go on, run: stop-thief solo".into();
            return Some(self.output.journal.how_to_resume(record).unwrap_or_else(fresh));
        }
        let is_untouched = !record.has_person_acted();
        let untouched =
            "You had not moved yet, so there is nothing to resume. For the same game, add";
        let fresh = is_untouched.then(|| format!("{untouched}: --seed {}", record.setup().seed));
        self.output.journal.how_to_resume(record).or(fresh)
    }

    fn serve(&mut self, console: &mut Console, jobs: impl Iterator<Item = Job>) -> Result<()> {
        self.greet(console)?;
        self.start(console)?;
        self.report_position(console, true);
        console.tell_screen(Report::Done);
        for job in jobs {
            let result = match job {
                Job::Quit => break,
                Job::Ask(query) => {
                    let offers = self.offers_about(query);
                    console.tell_screen(Report::Offers(offers));
                    continue;
                }
                Job::TakeNews => {
                    if let Some(update) = self.game.take_news(console)? {
                        self.tell_news(console, update)?;
                        self.report_position(console, true);
                    }
                    continue;
                }
                Job::Line { text, is_typed } => self.run_line(console, &text, is_typed),
                Job::Run { command, version } => self.run_pointed(console, command, version),
                Job::Uncover(uncovers) => {
                    let actor = self.output.screen.actor(self.game.turn()).seat();
                    self.output.uncovered =
                        actor.filter(|_| uncovers && self.output.screen.has_secrets());
                    Ok(ControlFlow::Continue(()))
                }
            };
            match result {
                Ok(ControlFlow::Break(())) => break,
                Ok(ControlFlow::Continue(())) => {}
                Err(error) if error.is::<ExitError>() => return Err(error),
                Err(error) => console.error(None, &error),
            }
            self.report_position(console, true);
            console.tell_screen(Report::Done);
        }
        Ok(())
    }

    /// Fills the log with what a saved game has been through, or says which game this is.
    pub(super) fn greet(&mut self, console: &mut Console) -> Result<()> {
        if self.output.journal.is_resumed() && self.game.version() > 1 {
            let events = self.game.events_after(0, self.onlookers())?;
            self.output.tell_screen(console, events.into_iter(), None, Pace::AtOnce);
            console.say("The game is resumed where it was left.");
        } else if self.game.record().is_some() && self.game.setup().assignment().is_none() {
            console.say(format!("Stop Thief (unofficial), seed {}.", self.game.setup().seed));
            if !self.game.setup().is_thief_a_person() {
                console.say("Follow the thief's clues, walk next to his space, and arrest him.");
            }
        }
        for note in self.game.setup().board.skipped_lines() {
            console.warn(format!("the board's {note}"));
        }
        if let Some(reminder) = self.output.journal.reminder(&self.game.setup().mode) {
            console.say(reminder);
        }
        self.report_position(console, false);
        Ok(())
    }

    /// Sends the screen the position. `is_final` says that no bot is about to move on from it.
    pub(super) fn report_position(&mut self, console: &mut Console, is_final: bool) {
        if !console.has_full_screen() {
            return;
        }
        let client = self.onlookers();
        let Some(position) = feed::position(&*self.game, client) else { return };
        let turn = self.game.turn();
        let actor = self.output.screen.actor(turn).seat();
        let is_automatic = turn.is_some_and(|turn| turn.controller != Controller::Person);
        let privacy = match self.output.uncovered {
            Some(_) => Privacy::Uncovered,
            None if self.output.screen.has_secrets() => Privacy::Covered,
            None => Privacy::Open,
        };
        let mut position = Position {
            actor,
            privacy,
            completions: if is_final { self.game.completions(client) } else { Vec::new() },
            is_sound_on: console.speaker.is_on(),
            is_stalled: is_final && is_automatic && self.game.record().is_some(),
            next_case: self.aftermath.as_ref().and_then(|it| Some(it.next.as_ref()?.title.clone())),
            ..position
        };
        // The last line of an ending is its verdict.
        if let Some((summary, verdict)) =
            position.ending.as_ref().and_then(|it| it.rsplit_once('\n'))
        {
            let lines = [vec![summary.into()], self.epilogue(), vec![verdict.into()]];
            position.ending = Some(lines.concat().join("\n"));
        }
        if self.reveal
            && let View::Chase(revealed) = self.game.view(Client::guest(Viewer::All))
        {
            position.view.thief_space = revealed.thief_space;
        }
        fullscreen::set_farewell(self.how_to_go_on().unwrap_or_default());
        console.tell_screen(Report::Position(Arc::new(position)));
    }

    /// Hides a person's secrets as soon as the turn is somebody else's.
    pub(super) fn cover_if_turn_has_passed(&mut self) {
        let actor = self.output.screen.actor(self.game.turn());
        self.output.uncovered.take_if(|seat| actor != Viewer::Seat(*seat));
    }

    fn request_in(&mut self, line: &str) -> Option<Request> {
        self.game.parse(self.sender(), line).into_iter().next()?.ok()
    }

    fn offers(&mut self, query: &OfferQuery) -> Result<Vec<Offer>> {
        self.game.offers(self.sender(), self.onlookers().viewer, query)
    }

    fn offers_about(&mut self, query: Query) -> Offers {
        let result = match &query {
            Query::Pointed(pointed) => self.offers(pointed),
            Query::Typed(line) => match self.request_in(script::without_comment(line)) {
                Some(Request::Run(command)) if is_detectives_move(&command) => {
                    self.offers(&OfferQuery::Command(command))
                }
                _ => Ok(Vec::new()),
            },
        };
        let result = result.map_err(|error| match error.downcast_ref() {
            Some(refusal) => self.game.reason(refusal, self.onlookers().viewer),
            None => error.to_string(),
        });
        Offers { query, version: self.game.version(), result }
    }

    /// Whether the command is a move that the person has yet to choose a movement card for.
    fn needs_card(&mut self, command: &Command) -> bool {
        let has_card = |offer: &Offer| matches!(offer.moves.first(), Some(Move::Use(_)));
        is_detectives_move(command)
            && !matches!(command, Command::Use(_))
            && !self.game.setup().rules.edition().is_original()
            && self
                .offers(&OfferQuery::Command(command.clone()))
                .is_ok_and(|all| all.iter().any(has_card))
    }

    fn run_line(
        &mut self,
        console: &mut Console,
        typed: &str,
        is_typed: bool,
    ) -> Result<ControlFlow<()>> {
        let line = script::without_comment(typed);
        let request = self.request_in(line);
        let is_private = self.output.uncovered.is_some()
            || request.as_ref().is_some_and(|request| self.output.screen.is_private(request));
        let result = match request {
            _ if line.is_empty() => Ok(ControlFlow::Continue(())),
            Some(Request::Run(command)) if self.needs_card(&command) => {
                console.tell_screen(Report::Choose(OfferQuery::Command(command)));
                Ok(ControlFlow::Continue(()))
            }
            Some(Request::Run(Command::Hint)) => {
                let result = self.execute(console, line);
                // The board shows the hint's path, and Enter follows it.
                if self.game.setup().assignment().is_some()
                    && self.offers(&OfferQuery::Hint).is_ok()
                {
                    self.report_position(console, true);
                    console.tell_screen(Report::Choose(OfferQuery::Hint));
                }
                result
            }
            _ => self.execute(console, line),
        };
        // Among opponents, even a refused line can tell what somebody holds or suspects.
        let is_public = !self.output.screen.has_secrets() || !is_private && result.is_ok();
        if is_typed && is_public {
            console.tell_screen(Report::Remember(typed.into()));
        }
        result
    }

    fn run_pointed(
        &mut self,
        console: &mut Console,
        command: Command,
        version: u64,
    ) -> Result<ControlFlow<()>> {
        if version != self.game.version() && !command.is_note() {
            return Err(anyhow!("the game has moved on, so that was not done"));
        }
        console.take_refusal();
        self.run_command(console, command)?;
        self.announce_turn(console);
        Ok(ControlFlow::Continue(()))
    }
}
