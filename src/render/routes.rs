//! Where a thief can go, and how he went, in words.

use itertools::Itertools;

use crate::board::{Board, Space};
use crate::engine::{Neighbour, TrickUse};
use crate::text::{counted, listed};
use crate::thief::Crook;

/// Where the thief can go from a space in one move.
pub fn near(
    board: &Board,
    space: Space,
    near: &[Neighbour],
    sides: Option<&[Vec<Space>; 2]>,
    rides: &[Space],
) -> String {
    let neighbours = |wanted: &dyn Fn(&Space) -> bool| {
        let spaces = near.iter().filter(|other| wanted(&other.space));
        spaces.map(|other| format!("{} {}", other.space, other.kind)).join(", ")
    };
    let location = board.at(space);
    let mut text = format!("{space} {}, {}. ", location.kind(), board.area_name(space.area()));
    text += &match sides {
        None => format!("One move away: {}.", neighbours(&|_| true)),
        Some([one, other]) => format!(
            "It is a way through, with two sides.\nOne side: {}.\nThe other: {}.",
            neighbours(&|space| one.contains(space)),
            neighbours(&|space| other.contains(space))
        ),
    };
    if !rides.is_empty() {
        let verb = if location.is_ride_optional() { "may" } else { "must" };
        text +=
            &format!("\nA thief who walks onto it {verb} ride next, to {}.", listed(rides, "or"));
    }
    text
}

/// What a trick adds to a space's neighbours.
pub fn near_by_trick(crook: Crook, spaces: &[Space]) -> String {
    if spaces.is_empty() {
        return format!("{}: {}", crook.name(), crook.trick());
    }
    format!("By the trick, one clue can also take {} to {}.", crook.name(), listed(spaces, "or"))
}

/// Lists the latest uses of a trick, up to `most` of them, without a full stop.
pub fn tricks_used(tricks: &[TrickUse], most: usize) -> String {
    let earlier = tricks.len().saturating_sub(most);
    let uses = tricks[earlier..].iter().map(|each| format!("at clue {}, {}", each.n, each.text));
    let start = match earlier {
        0 => "The trick".into(),
        _ => format!("The trick was used {}, most recently", counted(tricks.len(), "time")),
    };
    format!("{start}: {}", uses.format("; "))
}
