//! Why a space is possible, or why it is not.

use itertools::Itertools;
use rpds::List;

use super::{Chain, Observation};
use crate::board::Space;
use crate::thief::{Obstacle, Options, Sound};

/// Why he cannot be on a space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reason {
    /// The fewest of the latest observations that rule it out, in order and without stays.
    pub evidence: Vec<Observation>,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Unreachable,
    /// Followed back from the space, the evidence leads only to these spaces, and its first
    /// observation fits none of them.
    Misfit(Vec<Space>),
    /// Every route that fits the evidence needs one of these moves.
    Blocked(Vec<(Block, Space, Space)>),
}

/// What keeps him from a move between two spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    Rule(Obstacle),
    /// It would have been a crime, and none was heard.
    Stocked,
    /// It would have been no crime, and one was heard.
    Robbed,
    /// It would have made another clue.
    OtherClue,
}

/// The likeliest route to one state, with its latest space first.
struct BestRoute {
    state: Option<u32>,
    p: f64,
    route: List<Space>,
}

fn is_stay(observation: &Observation) -> bool {
    observation.sound() == Some(Sound::Stay)
}

fn is_opening(at: usize, observation: Observation) -> bool {
    at == 0 && observation.sound() == Some(Sound::Crime)
}

/// The likeliest route that ends on `space`: his space after each move.
pub(crate) fn likeliest_route(
    chain: &Chain,
    observations: &[Observation],
    space: Space,
) -> Option<Vec<Space>> {
    // Routes share their starts, so only those that are still the best to somewhere take room.
    let start = |state| BestRoute { state, p: 1.0, route: List::new() };
    let mut routes: Vec<BestRoute> = match observations.first() {
        Some(&first) if is_opening(0, first) => vec![start(None)],
        _ => (0..chain.states() as u32).map(Some).map(start).collect(),
    };
    let space_of = |route: &BestRoute| route.state.map(|state| chain.space(state));
    // For each state, the chance of the best route to it in this move, and that route's index.
    let mut best: Vec<Option<(f64, usize)>> = vec![None; chain.states()];
    for &observation in observations.iter().filter(|observation| !is_stay(observation)) {
        if !observation.is_move() {
            let fits = |space| observation.allows_standing(space);
            routes.retain(|route| space_of(route).is_some_and(fits));
            continue;
        }
        let top = routes.iter().map(|route| route.p).fold(0.0, f64::max);
        let mut reached = Vec::new();
        for (index, route) in routes.iter().enumerate() {
            let moves = chain.moves_or_openings(route.state).with_chances(route.p / top);
            for (edge, p) in moves.filter(|(edge, _)| observation.allows_move(edge.clue)) {
                let known = &mut best[edge.to as usize];
                match *known {
                    Some((known_p, _)) if known_p >= p => continue,
                    Some(_) => {}
                    None => reached.push(edge.to),
                }
                *known = Some((p.max(f64::MIN_POSITIVE), index));
            }
        }
        let extended = |to: u32| {
            let (p, index) = best[to as usize].take()?;
            let route = routes[index].route.push_front(chain.space(to));
            Some(BestRoute { state: Some(to), p, route })
        };
        routes = reached.into_iter().filter_map(extended).collect();
    }
    let there = routes.iter().filter(|route| space_of(route) == Some(space));
    let likeliest = there.max_by(|one, other| one.p.total_cmp(&other.p))?;
    Some(likeliest.route.reverse().iter().copied().collect())
}

/// Why `space` is impossible, given that it is. It walks back from there until no state is left.
pub(crate) fn reason(chain: &Chain, observations: &[Observation], space: Space) -> Reason {
    let states = || 0..chain.states() as u32;
    let mut leads_there: Vec<bool> = states().map(|state| chain.space(state) == space).collect();
    let mut evidence = Vec::new();
    let mut has_opening = false;
    for (at, &observation) in observations.iter().enumerate().rev() {
        if !leads_there.contains(&true) {
            break;
        } else if is_stay(&observation) {
            continue;
        }
        evidence.push(observation);
        has_opening = is_opening(at, observation);
        if observation.is_move() {
            let mut before = vec![false; leads_there.len()];
            let groups = chain.moves_by_clue().groups.iter();
            let links = groups.filter(|((clue, _), _)| observation.allows_move(*clue));
            for link in links.flat_map(|(_, links)| links) {
                before[link.from as usize] |= leads_there[link.to as usize];
            }
            leads_there = before;
        } else {
            for (state, leads) in states().zip(&mut leads_there) {
                *leads &= observation.allows_standing(chain.space(state));
            }
        }
    }
    evidence.reverse();
    let cause = if evidence.is_empty() {
        Cause::Unreachable
    } else {
        cause(chain, &evidence, has_opening, space)
    };
    Reason { evidence, cause }
}

/// Follows the evidence back by the board alone, and then forward by the rules, to see which fails.
fn cause(chain: &Chain, evidence: &[Observation], has_opening: bool, space: Space) -> Cause {
    let move_index = chain.move_index();
    let sources = |observation: Observation, to: Space| {
        let steps = move_index.steps_to(to).filter(move |&(_, clue)| observation.allows_move(clue));
        steps.map(|(from, _)| from)
    };
    // Where he must be after each observation, the latest first.
    let mut needed = vec![vec![space]];
    for (at, &observation) in evidence.iter().enumerate().rev() {
        let after = needed[needed.len() - 1].iter().copied();
        let before: Vec<Space> = if at == 0 && has_opening {
            let openings =
                chain.openings().edges.iter().filter(|edge| observation.allows_move(edge.clue));
            let starts = Vec::from_iter(openings.map(|edge| chain.space(edge.to)));
            after.clone().filter(|space| starts.contains(space)).collect()
        } else if observation.is_move() {
            after.clone().flat_map(|to| sources(observation, to)).sorted().dedup().collect()
        } else {
            after.clone().filter(|&space| observation.allows_standing(space)).collect()
        };
        if before.is_empty() {
            return Cause::Misfit(after.collect());
        }
        needed.push(before);
    }

    let start = needed.pop().unwrap_or_default();
    let there = (0..chain.states() as u32).filter(|&state| start.contains(&chain.space(state)));
    let mut states: Vec<Option<u32>> =
        if has_opening { vec![None] } else { there.map(Some).collect() };
    let steps = evidence.iter().zip(needed.iter().rev());
    for (&observation, ends) in steps.filter(|(observation, _)| observation.is_move()) {
        let edges = states.iter().flat_map(|&state| chain.moves_or_openings(state).edges);
        let fitting = edges.filter(|edge| {
            observation.allows_move(edge.clue) && ends.contains(&chain.space(edge.to))
        });
        let mut is_seen = vec![false; chain.states()];
        let new = fitting.filter(|edge| !std::mem::replace(&mut is_seen[edge.to as usize], true));
        let next = Vec::from_iter(new.map(|edge| Some(edge.to)));
        if next.is_empty() {
            let blocks = states.iter().flatten().flat_map(|&state| {
                let from = chain.space(state);
                let ends = ends.iter().filter(move |&&to| sources(observation, to).contains(&from));
                ends.map(move |&to| (block(chain, state, observation, to), from, to))
            });
            return Cause::Blocked(blocks.collect());
        }
        states = next;
    }
    Cause::Unreachable
}

fn block(chain: &Chain, state: u32, observation: Observation, to: Space) -> Block {
    let rules = chain.rules();
    let state = chain.state(state);
    let options = Options::new(chain.board(), rules.grab(), rules.crook(), Some(state));
    let is_robbed = state.robbed & chain.board().at(to).loot != 0;
    match options.choices.iter().find(|choice| choice.state.space == to) {
        None => Block::Rule(options.obstacle(to)),
        // His clue may be about an earlier move than this one.
        Some(choice) if choice.sound == Sound::Crime && choice.clue.sound() == Sound::Crime => {
            Block::Stocked
        }
        Some(_) if is_robbed && observation.sound() == Some(Sound::Crime) => Block::Robbed,
        Some(_) => Block::OtherClue,
    }
}
