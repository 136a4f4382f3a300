//! The commands that a screen or a refusal may advise. The game must accept each of them.

use super::{Interpreter, Movement, Scene};
use crate::board::{Space, Square};
use crate::text::listed;

impl Interpreter<'_> {
    /// Whether a walk toward `goal` would be accepted. If a movement card is due, that must hold
    /// for every card in the hand, because the player may choose any of them.
    pub fn can_walk_toward(&self, goal: Square) -> bool {
        let here = self.scene.active().square;
        let gets_nearer = |scene: &Scene| scene.toward(self.paths, goal) != here;
        if self.scene.awaits_movement() {
            return self.scene.after_movements().all(|(_, after)| gets_nearer(&after));
        }
        gets_nearer(self.scene)
    }

    /// The movement card that the command being read starts with. A refusal leaves that card
    /// unplayed, so advice must name it again.
    fn pending_card(&self) -> Option<Movement> {
        if self.game.scene().awaits_movement() { self.scene.turn.movement } else { None }
    }

    /// The command that ends the turn without a walk.
    pub(super) fn command_to_end(&self) -> String {
        match self.pending_card() {
            Some(card) => format!("{card} end"),
            None => "end".into(),
        }
    }

    /// The command with the shortest card that comes nearest to `goal`, which was typed as `place`.
    /// If no card comes any nearer, the command stays put.
    pub(super) fn card_toward(&self, goal: Square, place: &str) -> String {
        let stop = |after: &Scene| after.toward(self.paths, goal);
        let steps_left = |after: &Scene| self.paths.to(goal).from(stop(after));
        match self.scene.after_movements().min_by_key(|(_, after)| steps_left(after)) {
            Some((card, after)) if stop(&after) != after.active().square => {
                format!("{card} {place}")
            }
            Some((card, _)) => format!("{card} end"),
            None => self.command_to_end(),
        }
    }

    /// What to do about a space that is too far away for an arrest.
    pub(super) fn advice_to_approach(&self, space: Space) -> String {
        if !self.can_walk_toward(self.paths.square_of(space)) {
            return format!("type {} to finish your turn", self.command_to_end());
        }
        match self.pending_card() {
            Some(card) => format!("type {card} {space} to walk toward it"),
            None => format!("type go {space} to walk toward it"),
        }
    }

    /// What is left to do in a turn whose steps are used up.
    pub(super) fn advice_without_steps(&self) -> String {
        let Self { paths, scene, .. } = *self;
        let mut choices = Vec::new();
        if paths.spaces_beside(scene.active().square).next().is_some() {
            choices.push("arrest");
        }
        if scene.can_ride(paths) {
            choices.push("ride");
        }
        if scene.turn.movement.is_none() && !scene.turn.card_played {
            choices.push("play a card");
        }
        choices.push("end the turn");
        listed(choices, "or")
    }
}
