//! How a full game stands, as far as the people at this screen may know.

use crate::board::{Space, Square, Squares};
use crate::engine::{
    ChaseView, Inventory, MarkedClue, Notes, Seat, ThiefChoice, ThiefView, Turn, Usage,
};
use crate::picture::Paint;
use crate::render::map::{Pawn, has_sure_width};
use crate::save::Setup;

/// Whether the screen shows one person's secrets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Privacy {
    /// Nobody here has secrets from anybody else here.
    Open,
    /// Opponents share the keyboard, and the screen shows only what they all may know.
    Covered,
    /// The person to act has the screen to themselves.
    Uncovered,
}

/// A command that a hosted table is waiting for, such as the answer to a request to undo.
#[derive(Clone)]
pub struct TableAnswer {
    pub label: String,
    pub help: String,
    pub line: String,
}

/// What only a hosted table has.
#[derive(Clone, Default)]
pub struct TableStatus {
    /// For each seat, why its player is not here, if they are not.
    pub absences: Vec<Option<&'static str>>,
    pub answers: Vec<TableAnswer>,
    pub is_assisted: bool,
}

pub struct Position {
    pub setup: Setup,
    pub version: u64,
    pub view: Box<ChaseView>,
    pub turn: Option<Turn>,
    /// The person at this screen who is to act.
    pub actor: Option<Seat>,
    /// The seat whose secrets are shown.
    pub viewer: Option<Seat>,
    pub privacy: Privacy,
    pub inventory: Option<Inventory>,
    /// For the thief's own eyes. It has choices only in his turn.
    pub thief_view: Option<ThiefView>,
    pub usages: Vec<Usage>,
    pub completions: Vec<String>,
    pub is_assisted: bool,
    pub is_sound_on: bool,
    /// Whether a bot or a program is to act, but has stopped until it is told to continue.
    pub is_stalled: bool,
    pub table: Option<TableStatus>,
    /// Once a lesson or a case has ended: the title of the next, if that is open.
    pub next_case: Option<String>,
    /// Once the game is over: its summary, whose last line says who won.
    pub ending: Option<String>,
}

impl Position {
    pub fn squares(&self) -> &Squares {
        self.setup.board.squares().expect("a full game starts only on a board with squares")
    }

    pub fn name(&self, seat: Seat) -> String {
        self.setup.seats().name_on_screen(seat)
    }

    pub fn square_of(&self, space: Space) -> Option<Square> {
        self.squares().of_space(space)
    }

    pub fn space_on(&self, square: Square) -> Option<Space> {
        self.squares().ground(square).space()
    }

    pub fn is_thiefs_turn(&self) -> bool {
        self.turn.is_some_and(|turn| turn.is_thief)
    }

    pub fn is_thiefs_view(&self) -> bool {
        self.viewer.is_some() && self.viewer == self.setup.thief_seat()
    }

    /// Whether a detective at this screen is to act.
    pub fn can_walk(&self) -> bool {
        self.actor.is_some() && !self.is_thiefs_turn()
    }

    pub fn thief_choices(&self) -> &[ThiefChoice] {
        match &self.thief_view {
            Some(view) if self.actor.is_some() => &view.choices,
            _ => &[],
        }
    }

    /// The viewer's marks, if the viewer can keep any now.
    pub fn notes(&self) -> Option<&Notes> {
        let is_detective = self.viewer.is_some_and(|seat| seat.0 < self.view.detectives.len());
        let has_case = self.turn.is_some() && !self.view.numbered_clues.is_empty();
        (is_detective && has_case).then_some(&self.view.notes)
    }

    /// The clue of the move that the thief made `behind` moves ago.
    pub fn clue(&self, behind: u64) -> Option<MarkedClue> {
        self.view.numbered_clues.iter().copied().find(|clue| clue.behind == behind)
    }

    /// The square of the pawn that the people here care most about.
    pub fn own_square(&self) -> Option<Square> {
        if self.names_from_afar() {
            return None;
        }
        let seat = self.actor.or(self.viewer).unwrap_or(self.view.active);
        match self.view.detectives.get(seat.0) {
            Some(detective) => Some(detective.place.square),
            None => self.square_of(self.view.thief_space?),
        }
    }

    /// Whether this is a lesson in which the player has no pawn, and just names a space.
    pub fn names_from_afar(&self) -> bool {
        self.view.lesson().is_some_and(|lesson| lesson.names_from_afar)
    }

    /// The detectives' pawns, in the order of their seats.
    pub fn pawns(&self) -> Vec<Pawn> {
        if self.names_from_afar() {
            return Vec::new();
        }
        let names = Vec::from_iter(self.view.detectives.iter().map(|it| it.player.as_str()));
        let pawn = |(seat, label): (usize, String)| Pawn {
            square: self.view.detectives[seat].place.square,
            label,
            paint: Paint::Pawn(seat as u8),
        };
        pawn_labels(&names).into_iter().enumerate().map(pawn).collect()
    }
}

pub fn thief_pawn(square: Square) -> Pawn {
    Pawn { square, label: "THF".into(), paint: Paint::Thief }
}

/// Three characters for each player: the start of the name, or else part of it and the seat's number.
fn pawn_labels(names: &[&str]) -> Vec<String> {
    let start = |name: &str, length: usize| -> String {
        let letters = name.chars().flat_map(char::to_uppercase).filter(|c| c.is_alphabetic());
        letters.take(length).take_while(|&letter| has_sure_width(letter)).collect()
    };
    let label = |(index, name): (usize, &&str)| {
        let own = start(name, 3);
        let is_shared = names.iter().filter(|other| start(other, 3) == own).count() > 1;
        let number = index + 1;
        let numbered = |name: &str| Some((start(name, 1), name.chars().last()?.to_digit(10)?));
        let is_unique = names.iter().filter(|other| numbered(other) == numbered(name)).count() == 1;
        match own.as_str() {
            "" => format!("@{number} "),
            _ if is_unique && let Some((initial, digit)) = numbered(name) => {
                format!("{initial}-{digit}")
            }
            _ if is_shared || matches!(own.as_str(), "SUB" | "HQ" | "THF") => {
                format!("{:@<2}{number}", start(name, 2))
            }
            _ => format!("{own:^3}"),
        }
    };
    names.iter().enumerate().map(label).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pawns_get_distinct_labels_of_three_columns_that_look_like_nothing_else_on_the_board() {
        assert_eq!(pawn_labels(&["You", "medium"]), ["YOU", "MED"]);
        assert_eq!(pawn_labels(&["hard1", "hard2", "J", "Subha"]), ["H-1", "H-2", " J ", "SU4"]);
        assert_eq!(pawn_labels(&["Hank1", "hard1", "Hanna"]), ["HA1", "HAR", "HA3"]);
        assert_eq!(pawn_labels(&["美咲", "148", "Борис"]), ["@1 ", "@2 ", "БОР"]);
    }
}
