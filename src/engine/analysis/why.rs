//! The answer to `why`: a route to a space, or the reason why there is none.

use itertools::Itertools;
use serde::Serialize;

use crate::board::{Board, Space};
use crate::text::{listed, whole_percent};
use crate::thief::{Crook, Obstacle, PLAIN_MISFIT, Sound};
use crate::tracker::why::{self, Block, Cause, Reason};
use crate::tracker::{Observation, Tracker};

const MAX_SPACES_LISTED: usize = 8;
const MAX_BLOCKS_LISTED: usize = 3;

/// Whether the thief can be on a space, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Why {
    /// The space.
    pub space: Space,
    /// Its chance.
    pub p: f64,
    /// If he can be there, his likeliest route: his space after each move.
    pub route: Option<Vec<Space>>,
    /// The number of the clue for each space of the route.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<u64>,
    /// If he cannot be there, how many of the latest observations are needed to rule the space out.
    pub ruled_out_by: Option<usize>,
    /// The route or the reason, in a few sentences.
    pub text: String,
}

pub(crate) fn chance_of(tracker: &Tracker, space: Space) -> f64 {
    tracker.chances().iter().find(|chance| chance.space == space).map_or(0.0, |chance| chance.p)
}

/// The words for "He", "he" and "his". A classic thief gets neutral ones, since the poster may show a woman.
fn pronouns(tracker: &Tracker) -> [&'static str; 3] {
    match tracker.chain().rules().crook().map(Crook::is_woman) {
        Some(true) => ["She", "she", "her"],
        Some(false) => ["He", "he", "his"],
        None => ["The thief", "the thief", "the"],
    }
}

/// Whether the thief's trick is to be one move ahead of his clues.
fn runs_ahead(tracker: &Tracker) -> bool {
    let chain = tracker.chain();
    chain.openings().edges.iter().any(|edge| chain.state(edge.to).from.is_some())
}

impl Why {
    /// If the tracker has a case that is over, `when` names the moment, such as "at the end".
    pub(crate) fn new(tracker: &Tracker, space: Space, when: Option<&str>) -> Self {
        let is_closed = when.is_some();
        let chain = tracker.chain();
        let observations = tracker.observations();
        let p = chance_of(tracker, space);
        let [he, _, his] = pronouns(tracker);
        let route = if p > 0.0 { why::likeliest_route(chain, observations, space) } else { None };
        let reason = route.is_none().then(|| why::reason(chain, observations, space));
        let can = if is_closed { "could have been" } else { "can be" };
        let cannot = if is_closed { "could not have been" } else { "cannot be" };
        let place = when.map_or(format!("on {space}"), |when| format!("on {space} {when}"));
        let mut text = match (&route, &reason) {
            (Some(route), _) if route.len() > 1 => {
                let shown = &route[route.len().saturating_sub(MAX_SPACES_LISTED)..];
                let verb = if shown.len() < route.len() { "ends" } else { "is" };
                let p = whole_percent(p);
                let shown = shown.iter().format(" ");
                format!(
                    "{he} {can} {place}, with a chance of {p}. Of the routes that fit {his} clues, the likeliest {verb} {shown}."
                )
            }
            (_, Some(reason)) => {
                format!("{he} {cannot} {place}. {}", explained(tracker, space, reason))
            }
            _ => format!("{he} {can} {place}, with a chance of {}.", whole_percent(p)),
        };
        // Whoever asks after a wrong arrest wants to know whether it could have been right.
        let tried = observations.iter().rposition(|&seen| seen == Observation::NotAt(space));
        let is_fresh = |&at: &usize| !observations[at..].iter().any(|seen| seen.is_move());
        if let Some(at) = tried.filter(|at| *at > 0 && (is_closed || is_fresh(at))) {
            let mut before = tracker.clone();
            before.rewind(at);
            while before.observations().len() > 1
                && before.observations().last() == Some(&Observation::NotAt(space))
            {
                before.rewind(before.observations().len() - 1);
            }
            text += &match chance_of(&before, space) {
                0.0 => format!(
                    "\nThe clues had ruled it out before the arrest there. {}",
                    ruled_out(&before, space)
                ),
                p => format!(
                    "\nBefore the arrest there it was possible, with a chance of {}.",
                    whole_percent(p)
                ),
            };
        }
        let clues = observations.iter().filter(|seen| seen.is_move() || seen.sound().is_some());
        let moves = (1..).zip(clues).filter(|(_, clue)| clue.is_move() && route.is_some());
        let numbers = moves.map(|(n, _)| n).collect();
        let ruled_out_by = reason.map(|reason| reason.evidence.len());
        Self { space, p, route, numbers, ruled_out_by, text }
    }
}

/// The reason alone, for a space that is impossible.
pub(crate) fn ruled_out(tracker: &Tracker, space: Space) -> String {
    explained(tracker, space, &why::reason(tracker.chain(), tracker.observations(), space))
}

fn some_of(spaces: &[Space]) -> String {
    match spaces.len() {
        count if count > MAX_SPACES_LISTED => format!("one of {count} spaces"),
        _ => listed(spaces, "or"),
    }
}

/// A clue in words, such as "a door in Bank".
pub(super) fn in_words(board: &Board, observation: Observation) -> String {
    let Observation::Clue(clue) = observation else { return observation.to_string() };
    let sound = match clue.sound() {
        Sound::Crime => "an alarm",
        Sound::Floor => "a floorboard",
        Sound::Door => "a door",
        Sound::Window => "breaking glass",
        Sound::Street => "footsteps",
        Sound::Subway => "a train",
        Sound::Silent | Sound::Muffled => "a silent move",
        Sound::Unheard | Sound::Stay => return clue.to_string(),
    };
    let joint = if clue.area().is_indoors() { "in" } else { "on" };
    format!("{sound} {joint} {}", board.area_name(clue.area()))
}

/// Such as "the last 2 clues and the wrong arrest at 426".
fn named(evidence: &[Observation]) -> String {
    let (clues, others): (Vec<_>, Vec<_>) = evidence.iter().partition(|seen| seen.is_move());
    let clues = match clues.len() {
        0 => None,
        1 => Some("the last clue".into()),
        count => Some(format!("the last {count} clues")),
    };
    let other = |observation: &&Observation| match observation {
        Observation::NotAt(space) => Some(format!("the wrong arrest at {space}")),
        Observation::At(space) => Some(format!("the sighting on {space}")),
        _ => None,
    };
    match others.len() {
        ..=2 => listed(clues.into_iter().chain(others.iter().filter_map(other)), "and"),
        _ => listed(clues.into_iter().chain(["the arrests".into()]), "and"),
    }
}

pub(super) fn what_it_is(board: &Board, space: Space) -> String {
    let kind = board.at(space).kind();
    let joint = if space.is_indoors() { "in" } else { "on" };
    let noun = if kind.is_doorway() { "" } else { " space" };
    format!("{space} is a {kind}{noun} {joint} {}", board.area_name(space.area()))
}

fn explained(tracker: &Tracker, space: Space, Reason { evidence, cause }: &Reason) -> String {
    let chain = tracker.chain();
    let crook = chain.rules().crook();
    let [capital, he, his] = pronouns(tracker);
    let (Some((&first, later)), Cause::Misfit(_) | Cause::Blocked(_)) =
        (evidence.split_first(), cause)
    else {
        return "No move on this board ever leads there.".into();
    };
    let trick = crook.map(|crook| format!(" That allows for {his} trick: {}", crook.trick()));
    let heard = in_words(chain.board(), first);
    let moves = later.iter().filter(|seen| seen.is_move()).count();
    let text = match (cause, first) {
        (Cause::Blocked(blocks), _) => {
            let mut actions: Vec<String> = Vec::new();
            for &(block, _, to) in blocks {
                let alike = blocks.iter().filter(|other| other.0 == block && other.2 == to);
                let sources = alike.map(|&(_, from, _)| from).sorted().dedup().collect_vec();
                let action = blocked(block, &some_of(&sources), to, he, crook);
                if actions.contains(&action) {
                    continue;
                } else if actions.len() == MAX_BLOCKS_LISTED {
                    actions.push("the like".into());
                    break;
                }
                actions.push(action);
            }
            let actions = actions.join(", or ");
            let early = blocks.iter().all(|block| block.2 != space);
            let when = if early { ", earlier on" } else { "," };
            format!(
                "To get there and fit {}{when} {he} would have had to {actions}.",
                named(evidence)
            )
        }
        (_, Observation::NotAt(_)) if moves == 0 => {
            return format!("The arrest there was wrong, and {he} has not moved since.");
        }
        (_, Observation::At(seen)) if moves == 0 => {
            return format!("{capital} was seen on {seen}, and has not moved since.");
        }
        (_, clue) if moves == 0 && runs_ahead(tracker) => {
            let is_heard = |next| {
                let mut steps = chain.move_index().steps_to(next);
                steps.any(|(from, heard)| from == space && clue.allows_move(heard))
            };
            let opens = chain.openings().edges.iter().any(|edge| {
                chain.state(edge.to).from == Some(space) && clue.allows_move(edge.clue)
            });
            if opens || chain.move_index().onward(space).any(is_heard) {
                return format!(
                    "If the last clue, {heard}, came from there, {he} has moved on: {he} is always one move past it."
                );
            }
            return format!(
                "{capital} is one move past {his} last clue, {heard}, and no space that fits it leads there."
            );
        }
        _ if moves == 0 => {
            format!("The last clue was {heard}, but {}.", what_it_is(chain.board(), space))
        }
        (Cause::Misfit(sources), _) => {
            let end = match (first, sources.len()) {
                (Observation::NotAt(wrong), _) => {
                    format!("an arrest at {wrong} had just been wrong")
                }
                (Observation::At(seen), _) => format!("{he} had just been seen on {seen}"),
                _ if runs_ahead(tracker) => {
                    format!("the clue before, {heard}, came from no space that leads there")
                }
                (_, 1) => format!("that does not fit the clue before, {heard}"),
                _ => format!("none of those fits the clue before, {heard}"),
            };
            let by = named(later);
            let from = some_of(sources);
            format!("To get there and fit {by}, {he} had to come from {from}. But {end}.")
        }
        (Cause::Unreachable, _) => String::new(),
    };
    text + &trick.unwrap_or_default()
}

pub(super) fn blocked(
    block: Block,
    from: &str,
    to: Space,
    he: &str,
    crook: Option<Crook>,
) -> String {
    match block {
        _ if from == to.to_string()
            && crook.is_some()
            && block == Block::Rule(Obstacle::TooFar) =>
        {
            format!("only seem to move on {to}, which {he} could not do just then")
        }
        Block::Rule(Obstacle::TurningBack) => format!("turn straight back from {from} to {to}"),
        Block::Rule(Obstacle::SameSide) => {
            format!("leave the doorway {from} for {to}, on the side where {he} came in")
        }
        Block::Rule(Obstacle::Loot(loot)) => {
            format!("walk from {from} to {to}, past the loot on {loot}")
        }
        Block::Rule(Obstacle::MustRide) => {
            format!("walk on from the station {from} without a ride")
        }
        Block::Rule(Obstacle::HasRidden) => {
            format!("ride again from {from}, straight after a ride")
        }
        Block::Stocked => format!("step on the loot at {to} without an alarm"),
        Block::Robbed => format!("rob {to} again before it had new loot"),
        Block::Rule(Obstacle::TooFar) => {
            format!("get from {from} to {to}, which is farther than {he} could move just then")
        }
        Block::OtherClue => crook
            .map_or(PLAIN_MISFIT, Crook::misfit)
            .replace("{from}", from)
            .replace("{to}", &to.to_string()),
    }
}
