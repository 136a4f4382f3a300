//! Why a lesson's answer is wrong, told from the thief's last move alone.

use itertools::Itertools;

use super::why::{blocked, in_words, what_it_is};
use crate::board::{Kind, Space};
use crate::text::listed;
use crate::thief::{Clue, Obstacle, Options, Sound, State};
use crate::tracker::why::Block;
use crate::tracker::{Chain, Possible};

/// Why `clue` cannot have taken a thief from where he could be `before` it to `space`.
pub fn why_not(chain: &Chain, before: &Possible<'_>, clue: Clue, space: Space) -> String {
    let board = chain.board();
    if !chain.move_index().fits(space, clue) {
        let heard = in_words(board, clue.into());
        return format!("The last clue was {heard}, but {}.", what_it_is(board, space));
    }
    let block_from = |state| {
        let options = Options::new(board, chain.rules().grab(), None, Some(state));
        Some(match options.index_of_move_to(space) {
            Some(_) if board.at(space).kind() != Kind::Crime => Block::OtherClue,
            Some(_) if clue.sound() == Sound::Crime => Block::Robbed,
            Some(_) => Block::Stocked,
            None => {
                Block::Rule(Some(options.obstacle(space)).filter(|&it| it != Obstacle::TooFar)?)
            }
        })
    };
    let action = |state: State| {
        Some(blocked(block_from(state)?, &state.space.to_string(), space, "he", None))
    };
    let actions = before.states().filter_map(action).unique().join(", or ");
    match &before.spaces()[..] {
        _ if !actions.is_empty() => format!("He would have had to {actions}."),
        [] => "The lesson shows where he is.".into(),
        [only] => {
            format!("One clue earlier he was on {only}, and {space} is not one move from there.")
        }
        several => format!(
            "One clue earlier he could only be on {}, and {space} is not one move from those.",
            listed(several, "or")
        ),
    }
}
