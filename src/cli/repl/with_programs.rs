//! A game at the prompt in which programs hold seats.

use anyhow::{Result, anyhow, bail};

use super::Repl;
use crate::cli::console::Console;
use crate::cli::presenter::{Presenter, confide};
use crate::cli::programs::{Cast, Fault, Lapse, Referee};
use crate::cli::spinner::with_spinner;
use crate::engine::{Command, Seat};
use crate::render::Shown;

impl Repl {
    pub fn with_programs(mut self, cast: Cast, console: &Console) -> Result<Self> {
        let referee = Referee::new(cast, &self.session, 1)?;
        self.seen = referee.as_seen(self.session.setup());
        self.presenter = Presenter::new(&self.seen, console, true);
        Ok(Self { referee: Some(referee), ..self })
    }

    pub(super) fn tell_referee(&mut self) {
        self.referee.iter_mut().for_each(|referee| referee.follow(&self.session));
    }

    /// The name of a program that is to act.
    pub(super) fn awaited_program(&self) -> Option<String> {
        let seat = self.referee.as_ref()?.due(&self.session)?;
        Some(self.seen.seats().name(seat))
    }

    /// The engine takes a program for a person, so its replies must go before a real person's move.
    pub(super) fn undo_programs(&mut self) -> Result<()> {
        let Some(referee) = &self.referee else { return Ok(()) };
        let Some(count) = referee.moves_since_person() else { bail!("there is nothing to undo") };
        for _ in 0..count {
            self.session.run_as(self.client, Command::Undo)?;
        }
        Ok(())
    }

    /// Has the program that is to act make a move. Returns false if it did not.
    pub(super) fn step_program(&mut self, console: &mut Console) -> Result<bool> {
        let (viewer, session) = (self.event_viewer(console), &mut self.session);
        let Some(referee) = &mut self.referee else { return Ok(false) };
        let Some(seat) = referee.due(session) else { return Ok(false) };
        let result = with_spinner(console.live, || referee.step(session, seat));
        self.journal.write(console, session.record())?;
        let logged = referee.check_log();
        match &result {
            Ok(()) => drop(self.presenter.tell(console, session.latest().events(viewer))),
            Err(fault) => self.report(console, seat, fault),
        }
        logged.unwrap_or_else(|error| console.warn(error));
        Ok(result.is_ok())
    }

    fn report(&mut self, console: &mut Console, seat: Seat, fault: &Fault) {
        self.presenter.finish_line(console);
        let has_onlookers = self.seen.seats().people() > 0;
        let is_secret = has_onlookers && !fault.details().is_empty();
        match fault.lapse {
            Lapse::Interrupted => console.say(format!("{fault}.")),
            _ if is_secret => console.error(None, &anyhow!("{fault}")),
            _ => console.error(None, &anyhow!(fault.in_full())),
        }
        console.take_refusal();
        console.say("The game waits, and nothing is lost. continue starts the program again.");
        if !is_secret || matches!(fault.lapse, Lapse::Interrupted) {
            return;
        }
        if console.live {
            console.say(
                "Space shows the details, which may give its secrets away. Escape skips them.",
            );
            confide(console, &self.seen, seat, Shown::Lines(fault.in_full()));
        } else {
            console.warn(format!("this may show the secrets of its seat:{}", fault.details()));
        }
    }
}
