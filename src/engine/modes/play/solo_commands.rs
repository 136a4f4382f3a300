//! The commands that work differently in a lesson or a case.

use super::commands::{ChaseChange, Help, SoloChange, order_of};
use super::solo::Solo;
use super::{ChaseHandler, solution};
use crate::board::Space;
use crate::chase::Move;
use crate::engine::handler::{Applied, ChangeKind, Context, Resolved};
use crate::engine::help::gang;
use crate::engine::{Command, Event, Seat};
use crate::error::{Result, refuse};
use crate::table::Play;

impl ChaseHandler {
    /// Responds to a command that works differently alone. Returns `None` for any other.
    pub(super) fn respond_alone(
        &self,
        solo: &Solo,
        command: &Command,
        context: Context<'_>,
    ) -> Result<Option<Resolved<ChaseChange>>> {
        let change = |change| Ok(Some(Resolved::Change(ChaseChange::Solo(change))));
        let help = match *command {
            Command::Hint => Help::Hint,
            Command::Where(_) if !self.is_over() => Help::Where,
            Command::Why(_) if !self.is_over() => Help::Why,
            Command::Solve if !self.is_over() => return change(SoloChange::GiveUp),
            Command::Arrest(space) if self.game().names_from_afar() => {
                let play = Play::Moves(Seat(0), vec![Move::Arrest(space)]);
                return Ok(Some(Resolved::Change(ChaseChange::Play(play))));
            }
            _ if self.game().names_from_afar()
                && (order_of(command).is_some() || matches!(command, Command::Use(_))) =>
            {
                refuse!(Illegal, "you have no pawn in this lesson: just name the thief's space")
            }
            _ => return Ok(self.answer_alone(solo, command, context)?.map(Resolved::Answer)),
        };
        change(SoloChange::Helped(help, Some(self.answer(command, context)?.into())))
    }

    fn answer_alone(
        &self,
        solo: &Solo,
        command: &Command,
        context: Context<'_>,
    ) -> Result<Option<Event>> {
        Ok(Some(match command {
            Command::Solve => solution::solve(self.table())?,
            Command::Example => match self.game().scene().poster.trick {
                Some(crook) => gang::worked_example(context.setup, crook),
                None => refuse!(Illegal, "this thief has no trick"),
            },
            // The seed would give the route away.
            Command::Rules => Event::SettingsWithoutSeed(context.setup.without_seed()),
            Command::Review if solo.assignment.lesson.is_some() => {
                refuse!(Illegal, "only a case has a review: solve shows a lesson's answers")
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn apply_alone(&mut self, change: SoloChange) -> Result<Applied> {
        self.table().seat_to_act()?;
        let Some(solo) = &mut self.solo else { refuse!(Illegal, "only a case alone has that") };
        solo.latest = Some(match change {
            SoloChange::Helped(help, answer) => {
                solo.was_helped = true;
                solo.shows_chances |= help == Help::Where;
                Vec::from_iter(answer.map(|answer| *answer))
            }
            SoloChange::GiveUp => {
                let solution = solution::solve(&self.seated.table)?;
                solo.has_given_up = true;
                self.seated.table.game_mut().give_up();
                vec![solution]
            }
        });
        Ok(Applied::new(ChangeKind::Permanent, String::new()))
    }

    /// In an exercise without a pawn, the one thing to do about a space.
    pub(super) fn space_to_name(&self, place: &str, context: Context<'_>) -> Result<Space> {
        let square = self.interpreter(context).place(place)?;
        match self.game().paths().ground(square).space() {
            Some(space) => Ok(space),
            None => refuse!(Illegal, "the thief is always on a numbered space"),
        }
    }
}
