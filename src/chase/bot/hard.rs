//! The hard bot: prices every way to finish its turn, with and without each card, in rewards.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::outlook::{Outlook, Spread, advanced, by_space};
use super::race::{ROUNDS, Race, capture_worth};
use super::{View, purse};
use crate::board::{Space, Square};
use crate::chase::{Card, FINE, GOAL, Move, MovePhase, Paths, Scene};
use crate::tracker::{Chain, Tracker};

/// The most spaces that it considers naming, or that a tip is imagined to give.
const CANDIDATES: usize = 5;
/// Below this chance an arrest is never worth pricing.
const HOPELESS: f64 = 0.1;
pub(super) const SURE: f64 = 0.999;
/// Winning the game outweighs any chase.
const WIN: f64 = 100.0;
const SHORTEST_ESCAPE: usize = 5;
/// What drawing a card is worth, as a share of the reward. A turn that plays none forgoes it.
const FRESH_CARD: f64 = 0.15;
/// Forecasts overrate waiting, and miss the card that a lost turn would have played. These shares of
/// the reward make up for that, after a right arrest and a wrong one.
const IF_RIGHT: f64 = 0.1;
const IF_WRONG: f64 = -0.2;

/// What keeping a card for a better moment is worth, as a share of the reward. A weak one only
/// clogs the hand.
fn patience(card: Card) -> f64 {
    match card {
        Card::Anywhere => 0.18,
        Card::BackToAgency => 0.09,
        Card::AnotherTurn | Card::LoseTurn => 0.07,
        Card::Collect(_) => 0.01,
        Card::Tip(price) if price.0 == 0 => 0.0,
        Card::ExtraSquares(_) => -0.02,
        Card::Tip(_) => -0.06,
        Card::ExtraClues(_) => -0.2,
    }
}

/// One state of knowledge about the thief, and how naming each likely space would change it.
struct Knowledge<'a> {
    outlook: Outlook<'a>,
    suspects: Vec<Suspect<'a>>,
}

struct Suspect<'a> {
    space: Space,
    p: f64,
    if_escaped: Outlook<'a>,
    /// What I would know, and what my rivals would, since they hear the arrest too.
    if_wrong: [Outlook<'a>; 2],
}

struct Planner<'a> {
    view: &'a View,
    paths: &'a Paths,
    chain: &'a Chain,
    public: Spread,
    /// Where the next thief may appear.
    next: Outlook<'a>,
    /// What the race for him is worth from where this thief is, before any card.
    usual: f64,
    team: bool,
}

/// A way to finish the turn, with its worth.
pub(super) type Plan = (f64, Vec<Move>);

fn better(best: Plan, other: Plan) -> Plan {
    if other.0 > best.0 { other } else { best }
}

/// Every square on which the move can end, with the moves that lead there.
fn destinations(paths: &Paths, scene: &Scene) -> Vec<(Square, Vec<Move>)> {
    let mut found = vec![(scene.active().square, Vec::new())];
    let mut seen = FxHashSet::from_iter([scene.active().square]);
    let mut add = |square: Square, moves: Vec<Move>| {
        if seen.insert(square) {
            found.push((square, moves));
        }
    };
    let reach = scene.reach(paths);
    reach.iter().for_each(|&square| add(square, vec![Move::Walk(square)]));
    let entrance = paths.stations().iter().find(|station| reach.contains(station));
    for &station in paths.stations() {
        let mut rode = scene.clone();
        if rode.ride(paths, station).is_ok() {
            add(station, vec![Move::Ride(station)]);
            if rode.turn.phase == MovePhase::Rode {
                rode.reach(paths)
                    .into_iter()
                    .for_each(|square| add(square, vec![Move::Ride(station), Move::Walk(square)]));
            }
        } else if let Some(&entrance) = entrance {
            add(station, vec![Move::Walk(entrance), Move::Ride(station)]);
        }
    }
    found
}

/// Whether a space can be named in this turn, on foot or by subway.
pub(super) fn can_name(view: &View, space: Space) -> bool {
    let paths = &view.rules.paths;
    destinations(paths, &view.scene)
        .iter()
        .any(|&(square, _)| paths.to_arrest(space).from(square) == 0)
}

/// What the ways to go on are worth.
pub(super) struct Prices {
    /// The best without a card.
    pub plain: Plan,
    pub cards: Vec<Plan>,
    /// That of ending the turn on the square that was asked about.
    pub ending: Option<f64>,
}

impl Prices {
    pub(super) fn best(&self) -> Plan {
        self.cards.iter().cloned().fold(self.plain.clone(), better)
    }
}

/// `spread` is where I take him to be, and `public` where the others do.
pub(super) fn price(
    view: &View,
    mine: &Tracker,
    spread: Spread,
    public: Spread,
    ending: Option<Square>,
) -> Prices {
    let (paths, scene) = (&*view.rules.paths, &view.scene);
    let (chain, team) = (mine.chain(), view.rules.crime_limit.is_some());
    let openings = chain.openings().sharing(1.0).map(|(edge, p)| (edge.to, p)).collect();
    let next = Outlook::new(paths, chain, &openings, 0, false);
    let near = scene.free_near(paths, paths.square_of(mine.chances()[0].space));
    let usual = Race::new(&view.rules, scene, &next, &next, 0).value(near);
    let planner = Planner { view, paths, chain, public, next, usual, team };
    let (knowledge, rivals) = (planner.knowledge(&spread), planner.outlook(&planner.public, true));

    let ending =
        ending.map(|end| Race::new(&view.rules, scene, &knowledge.outlook, &rivals, 0).value(end));
    let (plain, mut cards) = (planner.finish(scene, &knowledge, &rivals), Vec::new());
    let goals = planner.likeliest(&spread);
    let mut uses: Vec<(Card, Move)> = Vec::new();
    for (card, steps) in goals.iter().take(3).flat_map(|&(goal, _)| view.card_uses(goal)) {
        let new: Vec<_> = steps
            .into_iter()
            .map(|step| (card, step))
            .filter(|each| !uses.contains(each))
            .collect();
        uses.extend(new);
    }
    let tips = LazyCell::new(|| planner.tips(&spread));
    let is_sure = |scene: &Scene| planner.has_sure_arrest(&destinations(paths, scene), &knowledge);
    let sure = is_sure(scene);
    for (card, step) in uses {
        let mut after = scene.clone();
        let Move::Card(_, target) = step else {
            continue;
        };
        if after.play_card(paths, card, target).is_err() {
            continue;
        }
        // No card is worth a sure arrest, which more clues or a move elsewhere would throw away.
        if sure && (matches!(card, Card::ExtraClues(_)) || !is_sure(&after)) {
            continue;
        }
        let worth = match card {
            Card::Collect(_) if !team && after.active().money >= GOAL => WIN,
            Card::Tip(_) => planner.with_tip(&after, &tips, &rivals),
            Card::ExtraClues(count) => {
                planner.with_clues(&after, &knowledge.outlook, &rivals, count.into())
            }
            _ => planner.finish(&after, &knowledge, &rivals).0,
        };
        // Against a partner, a card is only ever something to be rid of.
        let hostile = team && matches!(card, Card::LoseTurn | Card::BackToAgency);
        let kept = if hostile { 0.0 } else { patience(card) };
        cards.push((worth + planner.cash(scene, &after) + FRESH_CARD - kept, vec![step]));
    }
    Prices { plain, cards, ending }
}

impl<'a> Planner<'a> {
    fn outlook(&self, spread: &Spread, exact: bool) -> Outlook<'a> {
        Outlook::new(
            self.paths,
            self.chain,
            spread,
            ROUNDS * self.view.scene.detectives.len() + 2,
            exact,
        )
    }

    /// The part of `spread` that is on `space`, or off it, scaled up to a whole.
    fn given(&self, spread: &Spread, space: Space, on: bool) -> Spread {
        let part = || spread.iter().filter(|&&(state, _)| (self.chain.space(state) == space) == on);
        let total: f64 = part().map(|(_, p)| p).sum();
        part().map(|&(state, p)| (state, p / total)).collect()
    }

    fn likeliest(&self, spread: &Spread) -> Vec<(Space, f64)> {
        let mut spaces = by_space(self.chain, spread);
        spaces.sort_by(|a, b| b.1.total_cmp(&a.1));
        spaces.truncate(CANDIDATES);
        spaces
    }

    fn knowledge(&self, spread: &Spread) -> Knowledge<'a> {
        let suspect = |(space, p): (Space, f64)| {
            let fled = (0..SHORTEST_ESCAPE).fold(self.given(spread, space, true), |spread, _| {
                advanced(self.chain, &spread, 0.0)
            });
            let if_wrong = [spread, &self.public]
                .map(|spread| if p > SURE { Vec::new() } else { self.given(spread, space, false) })
                .map(|spread| self.outlook(&spread, true));
            Suspect { space, p, if_escaped: self.outlook(&fled, false), if_wrong }
        };
        // Only what this turn might reach is priced. Stepping aside can add one square.
        let scene = &self.view.scene;
        let hand = if scene.turn.card_played { &[][..] } else { &self.view.hand };
        let extra = |card: &Card| {
            if let Card::ExtraSquares(count) = *card { count } else { 0 }
        };
        let steps = scene.turn.steps + 1 + u16::from(hand.iter().map(extra).max().unwrap_or(0));
        let far = |space| self.paths.to_arrest(space).from(scene.active().square) > steps;
        let by_station = |&station| self.paths.to(station).from(scene.active().square) <= steps;
        let stranded = !hand.iter().any(|card| matches!(card, Card::Anywhere | Card::BackToAgency))
            && !self.paths.stations().iter().any(by_station);
        let likely = self.likeliest(spread).into_iter().filter(|&(space, p)| {
            (p >= HOPELESS || spread.len() > 50) && !(stranded && far(space))
        });
        Knowledge { outlook: self.outlook(spread, true), suspects: likely.map(suspect).collect() }
    }

    /// What the money that changed hands is worth, which to a team is nothing.
    fn cash(&self, before: &Scene, after: &Scene) -> f64 {
        if self.team { 0.0 } else { purse::gain(before, after) }
    }

    fn has_sure_arrest(
        &self,
        destinations: &[(Square, Vec<Move>)],
        knowledge: &Knowledge<'_>,
    ) -> bool {
        let reaches = |space| {
            destinations.iter().any(|&(square, _)| self.paths.to_arrest(space).from(square) == 0)
        };
        knowledge.suspects.iter().any(|suspect| suspect.p > SURE && reaches(suspect.space))
    }

    /// The best way to finish the turn without a further card.
    fn finish(&self, scene: &Scene, knowledge: &Knowledge<'_>, rivals: &Outlook<'_>) -> Plan {
        let rules = &self.view.rules;
        let destinations = destinations(self.paths, scene);
        let race = Race::new(rules, scene, &knowledge.outlook, rivals, 0);
        let plan = |worth: f64, moves: &[Move], last| (worth, [moves, &[last]].concat());
        let walks =
            destinations.iter().map(|(square, moves)| plan(race.value(*square), moves, Move::End));
        let beside = |space: Space| {
            destinations
                .iter()
                .filter(move |(square, _)| self.paths.to_arrest(space).from(*square) == 0)
        };
        // Forecasts overrate waiting, which can never improve on an arrest that is sure to be right.
        let sure = self.has_sure_arrest(&destinations, knowledge);
        let mut best = walks.filter(|_| !sure).fold((f64::MIN, vec![Move::End]), better);

        let escape = rules.escape_chance(scene);
        let (mut fined, mut fled) = (scene.clone(), scene.clone());
        fined.detectives[scene.turn.seat.0].fined = true;
        fled.escapes += 1;
        fined.take(scene.turn.seat, FINE);
        let fine = self.cash(scene, &fined);
        // A capture that does not end the game starts the race for the next thief.
        let next = Race::new(rules, scene, &self.next, &self.next, 0);
        let wins = !self.team && scene.active().money.0 + scene.reward().0 >= GOAL.0;
        let caught = |square| {
            if wins { 1.0 } else { 1.0 + next.value(square) - self.usual }
        };
        for Suspect { space, p, if_escaped, if_wrong } in &knowledge.suspects {
            let after_escape = Race::new(rules, &fled, if_escaped, if_escaped, 0);
            let after_wrong = Race::new(rules, &fined, &if_wrong[0], &if_wrong[1], 0);
            for (square, moves) in beside(*space) {
                let right = capture_worth(escape) * caught(*square)
                    + escape * after_escape.value(*square)
                    + IF_RIGHT;
                let wrong = after_wrong.value(*square) + fine + IF_WRONG;
                best =
                    better(best, plan(p * right + (1.0 - p) * wrong, moves, Move::Arrest(*space)));
            }
        }
        best
    }

    /// What I may know after a tip, with the chance of each.
    fn tips(&self, spread: &Spread) -> Vec<(Knowledge<'a>, f64)> {
        let told = |(space, p)| (self.knowledge(&self.given(spread, space, true)), p);
        self.likeliest(spread).into_iter().map(told).collect()
    }

    /// The worth of the turn, on average, once a tip has told me his space and nobody else.
    fn with_tip(&self, scene: &Scene, tips: &[(Knowledge<'_>, f64)], rivals: &Outlook<'_>) -> f64 {
        let worths = tips.iter().map(|(told, p)| p * self.finish(scene, told, rivals).0);
        worths.sum::<f64>() / tips.iter().map(|(_, p)| p).sum::<f64>()
    }

    /// The worth of the turn after he has moved on by some presses, toward me or away from a rival.
    fn with_clues(
        &self,
        scene: &Scene,
        mine: &Outlook<'_>,
        rivals: &Outlook<'_>,
        presses: usize,
    ) -> f64 {
        let rules = &self.view.rules;
        let holds = 1.0 - rules.escape_chance(scene);
        let now = holds
            * mine.arrest_chance(presses, |spot| {
                f64::from(spot.on_foot.from(scene.active().square) <= scene.turn.steps)
            });
        let race = Race::new(rules, scene, mine, rivals, presses);
        let later = destinations(self.paths, scene)
            .into_iter()
            .map(|(square, _)| race.value(square))
            .fold(f64::MIN, f64::max);
        // Every press risks a crime, which a team cannot afford.
        let crimes = if self.team { 0.1 * presses as f64 } else { 0.0 };
        now + (1.0 - now) * later - crimes
    }
}
