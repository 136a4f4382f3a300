//! The tricks. Each lists a thief's weighted choices, and what is heard of them.
//!
//! A seed's thieves depend on the order and the weights, so neither may change.

use super::moves::{Choice, Memory, Mover, State};
use super::{Clue, Sound};
use crate::board::{Kind, Location};

/// Fills an empty list with the choices from a state. Without a state, it lists the openings.
pub(super) type Trick = fn(Mover<'_>, Option<State>, &mut Vec<Choice>);

/// Weights add up in 32 bits. Only a board with hundreds of stations needs finer shares than this.
const MAX_TOTAL_WEIGHT: u32 = 1 << 22;

/// The same move, heard as something else.
fn disguised(choice: Choice, sound: Sound) -> Choice {
    Choice { clue: Clue::new(choice.clue.area(), sound), is_trick: true, ..choice }
}

fn disguise_all(choices: &mut [Choice], real: Sound, heard: Sound) {
    for choice in choices.iter_mut().filter(|choice| choice.sound == real) {
        *choice = disguised(*choice, heard);
    }
}

pub(super) fn pick_locks(mover: Mover<'_>, state: Option<State>, choices: &mut Vec<Choice>) {
    mover.usual(state, choices);
    disguise_all(choices, Sound::Window, Sound::Door);
}

pub(super) fn oil_hinges(mover: Mover<'_>, state: Option<State>, choices: &mut Vec<Choice>) {
    mover.usual(state, choices);
    disguise_all(choices, Sound::Door, Sound::Floor);
}

/// Lets him walk to every neighbour: from doorways if `on_doorway`, and else from all other spaces.
fn walk_freely(
    mover: Mover<'_>,
    state: Option<State>,
    on_doorway: bool,
    choices: &mut Vec<Choice>,
) {
    let is_free = |state: &State| mover.board.at(state.space).kind().is_doorway() == on_doorway;
    let Some(state) = state.filter(is_free) else { return mover.usual(state, choices) };
    mover.steps(state, |_| true, choices);
    mover.grab_loot(choices, 0);
    for choice in choices.iter_mut().filter(|choice| !choice.state.rode) {
        choice.is_trick = !state.leads_on(mover.board, choice.state.space);
    }
}

pub(super) fn turn_back(mover: Mover<'_>, state: Option<State>, choices: &mut Vec<Choice>) {
    walk_freely(mover, state, false, choices);
}

pub(super) fn either_side(mover: Mover<'_>, state: Option<State>, choices: &mut Vec<Choice>) {
    walk_freely(mover, state, true, choices);
}

/// After a floor or street sound, he repeats it without moving one time in three.
pub(super) fn shuffle(mover: Mover<'_>, state: Option<State>, choices: &mut Vec<Choice>) {
    mover.usual(state, choices);
    for Choice { state, sound, .. } in choices.iter_mut() {
        let can_repeat = matches!(sound, Sound::Floor | Sound::Street);
        state.memory = if can_repeat { Memory::Sound(*sound) } else { Memory::Nothing };
    }
    if let Some(state @ State { memory: Memory::Sound(sound), .. }) = state {
        choices.iter_mut().for_each(|choice| choice.weight = 2);
        let standing = Choice::new(State { memory: Memory::Nothing, ..state }, sound);
        choices.push(Choice { weight: choices.len() as u32, is_trick: true, ..standing });
    }
}

/// After a climb he has come from no neighbour, and so may go to any.
pub(super) fn climb(mover: Mover<'_>, state: Option<State>, choices: &mut Vec<Choice>) {
    let is_outside = |at: &Location| {
        at.kind() == Kind::Window && at.neighbours().iter().any(|next| !next.is_indoors())
    };
    let board = mover.board;
    let can_climb = |state: &State| state.from.is_some() && is_outside(board.at(state.space));
    let Some(state) = state.filter(can_climb) else { return mover.usual(state, choices) };
    let here = board.at(state.space);
    mover.steps(state, |to| state.leads_on(board, to), choices);
    let windows = board.locations().filter(|at| at.area() == here.area() && is_outside(at));
    for to in windows.map(Location::space) {
        if to != state.space && !here.neighbours().contains(&to) {
            let step = state.step(board, to, false);
            choices.push(Choice {
                state: State { from: None, ..step.state },
                is_trick: true,
                ..step
            });
        }
    }
    mover.grab_loot(choices, 0);
}

/// He fakes a sound one time in three, and then not again until he has been on the street.
pub(super) fn lie(mover: Mover<'_>, state: Option<State>, choices: &mut Vec<Choice>) {
    const FAKED: [Sound; 3] = [Sound::Floor, Sound::Door, Sound::Window];
    mover.usual(state, choices);
    let has_lied = state.is_some_and(|state| state.memory == Memory::HasLied);
    for at in 0..choices.len() {
        let truth = &mut choices[at];
        let may_lie = !has_lied && FAKED.contains(&truth.sound);
        truth.weight = if may_lie { 4 } else { 6 };
        if has_lied && truth.state.space.is_indoors() {
            truth.state.memory = Memory::HasLied;
        }
        let lie =
            Choice { state: State { memory: Memory::HasLied, ..truth.state }, weight: 1, ..*truth };
        let others = FAKED.into_iter().filter(|&sound| may_lie && sound != lie.sound);
        choices.extend(others.map(|sound| disguised(lie, sound)));
    }
}

/// A move is silent unless it is a crime, or the move before it was silent.
pub(super) fn creep(mover: Mover<'_>, state: Option<State>, choices: &mut Vec<Choice>) {
    mover.usual(state, choices);
    let is_due = state.is_some_and(|state| state.memory != Memory::WasSilent);
    for choice in choices.iter_mut().filter(|choice| is_due && choice.sound != Sound::Crime) {
        choice.state.memory = Memory::WasSilent;
        *choice = disguised(*choice, Sound::Silent);
    }
}

/// For each choice that `goes_on`, adds every second move, which `join` combines with the first.
/// The second moves of each first move have the same total weight, and that total is returned.
fn add_second_moves(
    mover: Mover<'_>,
    choices: &mut Vec<Choice>,
    goes_on: impl Fn(&Choice) -> bool,
    join: impl Fn(Choice, Choice) -> Choice,
) -> u32 {
    let firsts = choices.len();
    // The least common multiple of the numbers of second moves.
    let mut total = 1;
    for at in 0..firsts {
        let first = choices[at];
        if !goes_on(&first) {
            continue;
        }
        let start = choices.len();
        mover.usual(Some(first.state), choices);
        let count = (choices.len() - start) as u32;
        let multiple = (1..=count).map(|times| times * total).find(|each| each % count == 0);
        total = multiple.unwrap_or(total).min(MAX_TOTAL_WEIGHT);
        let via = Some(first.state.space);
        for second in &mut choices[start..] {
            *second = Choice { via, weight: count, is_trick: true, ..join(first, *second) };
        }
    }
    choices[firsts..].iter_mut().for_each(|second| second.weight = total / second.weight);
    total
}

pub(super) fn tumble(mover: Mover<'_>, state: Option<State>, choices: &mut Vec<Choice>) {
    mover.usual(state, choices);
    let goes_on = |first: &Choice| !matches!(first.sound, Sound::Crime | Sound::Subway);
    let firsts = choices.len();
    let half = add_second_moves(mover, choices, goes_on, |_, second| second);
    for first in &mut choices[..firsts] {
        first.weight = if goes_on(first) { half } else { 2 * half };
    }
}

/// Each clue is that of his previous move, so he opens with a crime and one more move.
pub(super) fn run_ahead(mover: Mover<'_>, state: Option<State>, choices: &mut Vec<Choice>) {
    mover.usual(state, choices);
    if let Some(State { space, memory: Memory::Sound(sound), .. }) = state {
        choices.iter_mut().for_each(|choice| choice.clue = Clue::new(space.area(), sound));
    } else {
        let crimes = choices.len();
        let join = |crime: Choice, next| Choice { clue: crime.clue, ..next };
        add_second_moves(mover, choices, |_| true, join);
        choices.drain(..crimes);
    }
    choices.iter_mut().for_each(|choice| choice.state.memory = Memory::Sound(choice.sound));
}
