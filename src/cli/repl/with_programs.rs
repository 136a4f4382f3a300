//! A game at the prompt in which programs hold seats.

use anyhow::{Result, anyhow};

use super::Repl;
use crate::cli::console::Console;
use crate::cli::presenter::show_privately;
use crate::cli::programs::{NoMove, ProgramError, ProgramFailure, ProgramPlayer};
use crate::cli::progress::with_spinner;
use crate::engine::{Controller, Seat};
use crate::render::Shown;

impl Repl {
    pub fn with_programs(self, programs: Vec<ProgramPlayer>) -> Self {
        Self { programs, ..self }
    }

    /// The name of a program that is to act.
    pub(super) fn awaited_program(&self) -> Option<String> {
        let turn = self.game.turn().filter(|turn| turn.controller == Controller::Program)?;
        Some(self.output.screen.setup.seats().name(turn.seat))
    }

    /// Has the program that is to act make a move. Returns false if it did not.
    pub(super) fn step_program(&mut self, console: &mut Console) -> Result<bool> {
        let listener = self.client.held_by(self.listener());
        let version = self.game.version();
        let to_act = self.game.turn().map(|turn| turn.seat);
        let Some(program) = self.programs.iter_mut().find(|player| Some(player.seat) == to_act)
        else {
            return Ok(false);
        };
        let seat = program.seat;
        let result = with_spinner(console.interactive, || program.make_move(&mut *self.game));
        let logged = program.briefing.options.traffic.check();
        self.save(console)?;
        let has_moved = result.is_ok();
        match result {
            Ok(()) => {
                let events = self.game.events_after(version, listener)?;
                self.output.tell(console, events.into_iter(), None);
            }
            Err(NoMove::Program(failure)) => self.report_failure(console, seat, &failure),
            Err(NoMove::Connection(error)) => return Err(error),
        }
        if let Err(error) = logged {
            console.warn(error);
        }
        Ok(has_moved)
    }

    pub(super) fn dismiss_programs_if_over(&mut self) -> Result<()> {
        if self.game.turn().is_none() {
            for program in &mut self.programs {
                program.dismiss(&mut *self.game)?;
            }
        }
        Ok(())
    }

    fn report_failure(&mut self, console: &mut Console, seat: Seat, failure: &ProgramFailure) {
        self.output.presenter.finish_line(console);
        let has_onlookers = self.output.screen.setup.seats().people() > 0;
        let is_secret = has_onlookers && !failure.details().is_empty();
        match failure.error {
            ProgramError::Interrupted => console.say(format!("{failure}.")),
            _ if is_secret => console.error(None, &anyhow!("{failure}")),
            _ => console.error(None, &anyhow!(failure.in_full())),
        }
        console.take_refusal();
        console.say("The game waits, and nothing is lost. continue starts the program again.");
        if !is_secret || matches!(failure.error, ProgramError::Interrupted) {
            return;
        }
        if console.interactive {
            console.say(
                "Space shows the details, which may give its secrets away. Escape skips them.",
            );
            let details = Shown::Lines(failure.in_full());
            show_privately(console, &self.output.screen.setup, seat, details);
        } else {
            console.warn(format!("this may show the secrets of its seat:{}", failure.details()));
        }
    }
}
