//! Which commands `help` offers to a client.

use super::Session;
use crate::engine::help::listing::Availability::{self, Later, Never, Now};
use crate::engine::rights::Right;
use crate::engine::{Client, Command, Request, Usage};
use crate::save::Mode;

/// The commands that move a pawn, other than the movement cards.
const PAWN_COMMANDS: [&str; 7] = ["go", "walk", "ride", "end", "run", "use", "hand"];

impl Session {
    pub(super) fn availability(&self, client: Client, usage: &Usage) -> Availability {
        let setup = self.setup();
        // Without seats, one list fits everybody, and teaches what follows the first clue.
        if !setup.mode.has_seats() && setup.thief.is_none() {
            return Now;
        }
        let has_closed_case = || self.handler.thief_mode().is_some_and(|it| it.closed_cases() > 0);
        let is_unassisted = matches!(setup.mode, Mode::Play(_)) && client.assist != Some(true);
        let awaits_thief = self.is_thiefs_turn() && client.viewer.seat() != self.seats.thief();
        let by_game = match usage.name() {
            "where" | "hint" if is_unassisted => Never,
            "why" if is_unassisted && !has_closed_case() => Later,
            "trail" | "review" if setup.mode.has_seats() && !has_closed_case() => Later,
            "undo" if setup.mode.has_seats() && !self.can_undo() => Later,
            "continue" if !self.is_bots_turn() && !awaits_thief => Never,
            "continue" if !client.owns_game => Never,
            "example" if setup.rules.wanted().is_classic() => Never,
            name if setup.is_quiz() && PAWN_COMMANDS.contains(&name) => Never,
            _ => Now,
        };
        by_game.max(self.availability_by_rights(client, usage))
    }

    /// Judges examples of the command by the same rights as a command that is typed.
    fn availability_by_rights(&self, client: Client, usage: &Usage) -> Availability {
        let setup = self.setup();
        let space = setup.board.locations().next().map(|it| it.space().to_string());
        let arguments = match usage.name() {
            "use" => vec!["run", "muffle"],
            _ => vec!["", "1", space.as_deref().unwrap_or_default()],
        };
        let examples = arguments.into_iter().filter(|args| usage.check(args).is_ok());
        let requests =
            examples.filter_map(|args| self.handler.read(setup, usage.name(), args).ok());
        let judged = requests.filter_map(|request| match request {
            Request::Run(command) => Some(self.judge(client, &command.checked(setup).ok()?)),
            _ => Some(Now),
        });
        judged.min().unwrap_or(Now)
    }

    fn judge(&self, client: Client, command: &Command) -> Availability {
        let right = Right::to(command, &self.setup().mode);
        if self.rights().allow(client, right).is_ok() {
            return Now;
        }
        let is_thief = client.viewer.seat().map(|seat| self.seats.thief() == Some(seat));
        match (right, is_thief) {
            (Right::Act, Some(false)) | (Right::Choose, Some(true)) => Later,
            // People who share a screen have no seat between turns, and may use any command in time.
            (_, None) if client.owns_game => Later,
            _ => Never,
        }
    }
}
