//! The bots that play the thief. Each looks a few moves ahead, for loot and for danger.

use std::collections::VecDeque;

use super::Tuning;
use super::forecast::{Distribution, by_space, summed};
use super::reach_odds::{FORECAST_TURNS, ReachOdds};
use crate::board::{Board, Space};
use crate::chase::{ChaseRules, Detective, Move, Scene};
use crate::dice::Dice;
use crate::table::{Level, Seat};
use crate::thief::{Case, ChoiceName, Clue, MAX_MOVES_WITHOUT_CRIME, Options, Owed, Ruse, Sound};
use crate::tracker::{Chain, Observation, Tracker};

/// About how many routes the medium and the hard thief search.
const ROUTES_SEARCHED: [usize; 2] = [12, 400];
const MAX_DEPTH: usize = 9;
/// The weight of each move, relative to the move before it.
const DISCOUNT: f64 = 0.9;
/// Each move between him and loot takes this much off its worth.
const LOSS_PER_MOVE: f64 = 0.1;
/// The danger that he assumes for the moves beyond the search's depth.
const UNSEEN_DANGER: f64 = 1.0;
/// Random noise on each move's worth, so that he does not play the same way in every game.
const NOISE: f64 = 0.1;

/// The least that a card must gain for him to play it.
const MIN_RUSE_GAIN: f64 = 0.7;
/// The easy thief's chance of playing a card when he can.
const EASY_RUSE_PERCENT: u8 = 10;

/// What the thief knows: his own state, and what the whole table has heard.
#[derive(Clone, Debug)]
pub struct ThiefKnowledge {
    options: Options,
    /// The cards that he can play now.
    ruses: Vec<Ruse>,
    moves_left: u64,
    /// His chain, and where a tracker of the clues believes him to be. It is `None` on a board with
    /// too many states.
    listener: Option<(Chain, Distribution)>,
}

#[derive(Clone, Copy, Debug)]
pub enum ThiefDecision {
    Move(ChoiceName),
    Card(Ruse),
}

impl From<ThiefDecision> for Move {
    fn from(decision: ThiefDecision) -> Self {
        match decision {
            ThiefDecision::Move(name) => Self::Thief(name),
            ThiefDecision::Card(ruse) => Self::Ruse(ruse),
        }
    }
}

/// What the thief sees of the detectives. It has none of their sleuth cards, tips or marks.
#[derive(Clone, Debug)]
pub struct Pursuit {
    pub rules: ChaseRules,
    pub scene: Scene,
    /// How many moves he makes before the `next` detective acts.
    pub moves: usize,
    pub next: Seat,
}

impl Pursuit {
    /// After each of his moves, the detective who then acts, and which of their turns it is.
    fn turns(&self) -> Vec<Option<(Seat, usize)>> {
        let count = self.scene.detectives.len();
        let mut turns = vec![None; self.moves.saturating_sub(1)];
        let mut skips = Vec::from_iter(self.scene.detectives.iter().map(Detective::turns_to_skip));
        let mut rolls = vec![0; count];
        let mut seat = self.next;
        while turns.len() < MAX_DEPTH {
            if skips[seat.0] == 0 {
                rolls[seat.0] += 1;
                turns.push(Some((seat, rolls[seat.0])));
            }
            skips[seat.0] = skips[seat.0].saturating_sub(1);
            seat = seat.next(count);
        }
        turns
    }
}

/// For each crime space: its bit in the set of robbed spaces, and every space's distance to it.
fn loot_distances(board: &Board) -> Vec<(u64, Vec<u8>)> {
    let flood = |&loot: &Space| {
        let mut moves = vec![u8::MAX; Space::SLOTS];
        let mut queue = VecDeque::from([(loot, 0_u8)]);
        while let Some((space, count)) = queue.pop_front() {
            if count < moves[space.slot()] {
                moves[space.slot()] = count;
                queue.extend(board.at(space).neighbours().iter().map(|&next| (next, count + 1)));
            }
        }
        (board.at(loot).loot, moves)
    };
    board.crime_spaces().iter().map(flood).collect()
}

struct Search<'a> {
    chain: &'a Chain,
    pursuit: Option<&'a Pursuit>,
    turns: Vec<Option<(Seat, usize)>>,
    loot: Vec<(u64, Vec<u8>)>,
    /// Whether he takes into account what the detectives believe.
    is_hard: bool,
    crime_worth: f64,
    tipped: f64,
}

impl Search<'_> {
    /// Updates the detectives' belief with a clue. An empty belief means before the opening crime.
    fn heard(&self, belief: &Distribution, clue: Clue) -> Distribution {
        let all = belief.iter().map(|&(state, p)| (Some(state), p));
        let all = all.chain(belief.is_empty().then_some((None, 1.0)));
        let moves = all.flat_map(|(state, p)| self.chain.moves_or_openings(state).with_chances(p));
        let fitting = moves.filter(|(edge, _)| clue.covers(edge.clue));
        summed(fitting.map(|(edge, p)| (edge.to, p)).collect())
    }

    /// The chance of an arrest at `space` after his move number `ahead`, counted from 0.
    fn danger(&self, space: Space, belief: &Distribution, ahead: usize) -> f64 {
        let spaces = by_space(self.chain, belief);
        let best = spaces.iter().map(|&(_, p)| p).fold(0.0, f64::max);
        let likeliest: Vec<_> = spaces.iter().filter(|(_, p)| *p > best * 0.999).collect();
        let obvious = likeliest.iter().filter(|each| each.0 == space).count() as f64
            / likeliest.len().max(1) as f64;
        let Some(pursuit) = self.pursuit else {
            return if self.is_hard { obvious } else { 0.0 };
        };
        let Some((seat, rolls)) = self.turns[ahead] else { return 0.0 };
        let Detective { square, cards, .. } = pursuit.scene.detectives[seat.0];
        let near = ReachOdds::of(cards).gets_there(
            &pursuit.rules.paths,
            square,
            rolls.min(FORECAST_TURNS),
            space,
        );
        // A good detective may doubt the likeliest space, and any may have a tip.
        let named = if self.is_hard { 0.25 * obvious + 0.75 / spaces.len() as f64 } else { 0.6 };
        near * (self.tipped + (1.0 - self.tipped) * named) / (rolls as f64).sqrt()
    }

    /// The moves to the nearest loot. A robbed space counts as farther, because it is restocked
    /// only after he has been out on the street.
    fn to_loot(&self, state: u32) -> f64 {
        let state = self.chain.state(state);
        let moves = |(bit, moves): &(u64, Vec<u8>)| {
            moves[state.space.slot()].saturating_add(if state.robbed & bit == 0 { 0 } else { 7 })
        };
        self.loot.iter().map(moves).min().unwrap_or(0).into()
    }

    /// The worth of each move from `state`, from a search of about `routes` routes. A move that
    /// the `ruse` cannot hide gets `f64::MIN`.
    fn worths(
        &self,
        state: Option<u32>,
        ruse: Option<Ruse>,
        belief: &Distribution,
        ahead: usize,
        routes: f64,
    ) -> Vec<f64> {
        let edges = self.chain.moves_or_openings(state).edges;
        let mut beliefs: Vec<(Clue, Distribution)> = Vec::new();
        let mut worths = Vec::with_capacity(edges.len());
        for edge in edges {
            let Some(clue) =
                ruse.map_or(Some(edge.clue), |ruse| ruse.hide(edge.clue, edge.clue.area()))
            else {
                worths.push(f64::MIN);
                continue;
            };
            let known = beliefs.iter().position(|&(other, _)| other == clue).unwrap_or_else(|| {
                let after = if self.is_hard { self.heard(belief, clue) } else { Vec::new() };
                beliefs.push((clue, after));
                beliefs.len() - 1
            });
            let belief = &beliefs[known].1;
            let best = |ahead, routes| {
                self.worths(Some(edge.to), None, belief, ahead, routes)
                    .into_iter()
                    .fold(f64::MIN, f64::max)
            };
            if ruse == Some(Ruse::Dash) {
                worths.push(best(ahead, routes));
                continue;
            }
            let routes = routes / edges.len() as f64;
            let is_last = routes < 1.0 || ahead + 1 == MAX_DEPTH;
            let later = if is_last { self.prospect(edge.to) } else { best(ahead + 1, routes) };
            let loot = if clue.sound() == Sound::Crime { self.crime_worth } else { 0.0 };
            let danger = self.danger(self.chain.space(edge.to), belief, ahead);
            worths.push(loot - danger + DISCOUNT * later);
        }
        worths
    }

    /// An estimate of a state's worth, for where the search stops.
    fn prospect(&self, state: u32) -> f64 {
        self.crime_worth * (1.0 - LOSS_PER_MOVE * self.to_loot(state)) - UNSEEN_DANGER
    }
}

impl ThiefKnowledge {
    /// `heard` is all that the table has heard of this thief.
    pub fn new(case: &Case, owed: Owed, chain: Option<&Chain>, heard: &[Observation]) -> Self {
        let follow = |chain: &Chain| {
            let mut tracker = Tracker::new(chain.clone());
            for &observation in heard {
                tracker.observe(observation).ok()?;
            }
            Some(tracker)
        };
        Self::following(case, owed, chain.and_then(follow).as_ref())
    }

    /// Like [`Self::new`], from a tracker that has already observed those clues.
    pub fn following(case: &Case, owed: Owed, tracker: Option<&Tracker>) -> Self {
        let listener = tracker.map(|tracker| (tracker.chain().clone(), tracker.states().collect()));
        let options = case.options_with(owed.ruse);
        let ruses = case.playable(owed);
        Self { options, ruses, moves_left: case.moves_left(), listener }
    }

    /// The choice of a thief who runs for loot and never looks at the pawns.
    #[cfg(test)]
    pub fn choose_blindly(&self, dice: &mut Dice) -> ThiefDecision {
        self.choose(None, Level::Medium, dice)
    }

    fn choose_randomly(&self, dice: &mut Dice) -> ThiefDecision {
        if !self.ruses.is_empty()
            && dice.percent(EASY_RUSE_PERCENT)
            && let Some(&ruse) = dice.pick(&self.ruses)
        {
            return ThiefDecision::Card(ruse);
        }
        let allowed = Vec::from_iter(self.options.allowed());
        let index = dice.weighted(allowed.iter().map(|(_, choice)| choice.weight));
        ThiefDecision::Move(allowed[index].0)
    }

    /// His next move, or a card to play before it. With the scanner alone there is no `pursuit`,
    /// because the pawns are on a real board.
    pub fn choose(
        &self,
        pursuit: Option<&Pursuit>,
        level: Level,
        dice: &mut Dice,
    ) -> ThiefDecision {
        let (chain, belief) = match &self.listener {
            Some(listener) if level != Level::Easy => listener,
            _ => return self.choose_randomly(dice),
        };
        let is_hard = level == Level::Hard;
        let tuning = pursuit.map_or(Tuning::ORIGINAL, |pursuit| Tuning::of(&pursuit.rules));
        // He grows bolder as his time runs out.
        let haste =
            (MAX_MOVES_WITHOUT_CRIME as f64 / 2.0 / self.moves_left.max(1) as f64).max(1.0).powi(4);
        let search = Search {
            chain,
            pursuit,
            turns: pursuit.map(Pursuit::turns).unwrap_or_default(),
            loot: loot_distances(chain.board()),
            is_hard,
            crime_worth: haste * tuning.crime_worth[usize::from(is_hard)],
            tipped: tuning.tipped,
        };
        let state = self.options.state.and_then(|state| chain.index_of(state));
        let routes =
            ROUTES_SEARCHED[usize::from(is_hard)] as f64 * if state.is_none() { 8.0 } else { 1.0 };
        let worths = |ruse| search.worths(state, ruse, belief, 0, routes);
        let best = |worths: &[f64]| worths.iter().copied().fold(f64::MIN, f64::max);
        let plain = worths(self.options.ruse);
        let gain =
            |&ruse: &Ruse| (ThiefDecision::Card(ruse), best(&worths(Some(ruse))) - best(&plain));
        let cards = self.ruses.iter().map(gain).filter(|&(_, gain)| gain >= MIN_RUSE_GAIN);
        let noise =
            NOISE + if state.is_none() { tuning.opening_noise * search.crime_worth } else { 0.0 };
        let noisy = plain.iter().map(|worth| worth + noise * dice.below(1000) as f64 / 1000.0);
        let choices = self.options.names().into_iter().map(ThiefDecision::Move).zip(noisy);
        let by_worth =
            |one: &(ThiefDecision, f64), other: &(ThiefDecision, f64)| one.1.total_cmp(&other.1);
        cards.max_by(by_worth).or_else(|| choices.max_by(by_worth)).expect("he always has a move").0
    }
}
