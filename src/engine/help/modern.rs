//! What the modern rules' topics say in place of those of 1979.

use itertools::Itertools;
use strum::VariantArray;

use crate::chase::{Movement, Penalty};
use crate::thief::Ruse;

pub const TURN: &str = "A turn is one clue, one movement card, a walk of up to its steps, and at most \
    one arrest. There are no dice, no sleuth cards and no lost turns.\n\
    A step may cross a corner, and nobody stops on a window. You may pass other detectives, and \
    share only the agency and the stations with them.\n\
    A card stays played until you regroup. So use the shortest that will do, and count what the \
    others have left: they may be unable to get there first.";

pub const TURN_TYPED: &str = "run 148 plays that card and walks to or toward 148. run arrest 148 \
    names it too, and run ride 799 takes the subway. ask end plays a card and stays put.";

pub fn cards() -> String {
    let card = |card: &Movement| format!("{card}: {}", card.effect());
    format!(
        "Everybody starts with the same six, face up.\n{}\n\
         He moves before you can use the tip of ask, so follow him on from there.",
        Movement::VARIANTS.iter().map(card).format("\n")
    )
}

pub fn ruses() -> String {
    let card = |ruse: &Ruse| format!("{ruse}: {}", ruse.effect());
    format!(
        "Each new thief holds three cards, and plays each once, just before a move. The table sees \
         which. None can hide an opening crime or an escape.\n{}\n\
         A muffled clue shows as 3--, and the first move of a dash as ???.",
        Ruse::VARIANTS.iter().map(card).format("\n")
    )
}

/// What a wrong arrest costs, to follow "If he is not there,".
pub fn cost(penalty: Penalty) -> String {
    match penalty {
        Penalty::TurnAndFine(fine) => format!("you lose a turn and pay {fine}"),
        Penalty::Fine(fine) => format!("you pay {fine}, out of your next reward if need be"),
        Penalty::Crime => "that counts as one more crime".into(),
        Penalty::Stars => "you can earn only one star".into(),
    }
}
