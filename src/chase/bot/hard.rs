//! The hard bot. It prices every way to finish its turn, with and without each card, and takes the
//! best. A price is a share of the reward, so a capture is worth about 1.

use std::cell::LazyCell;

use super::forecast::{Distribution, Forecast, advanced, by_space};
use super::race::{Race, capture_worth};
use super::reach_odds::FORECAST_TURNS;
use super::{BotView, Tuning, money};
use crate::board::{Space, Square};
use crate::chase::{Card, GOAL, Move, Movement, Paths, Penalty, Scene, WalkMode};
use crate::thief::SLIP_MOVES;
use crate::tracker::{Chain, Tracker};

/// The most spaces that the bot considers for an arrest, or as the result of a tip.
const MAX_CANDIDATES: usize = 5;
/// Below this chance an arrest is never worth pricing.
const MIN_ARREST_CHANCE: f64 = 0.1;
pub(super) const SURE_CHANCE: f64 = 0.999;
/// Winning the game outweighs any chase.
const WIN_WORTH: f64 = 100.0;
/// What one more crime costs a team, as a share of a capture.
const CRIME_COST: f64 = 0.35;
const MIN_ESCAPE_MOVES: usize = 5;
/// What drawing a card is worth, as a share of the reward. A turn that plays none forgoes it.
const NEW_CARD_WORTH: f64 = 0.15;

/// What keeping a card for a better moment is worth. A weak card has a negative worth, because it
/// takes up a slot.
fn worth_of_keeping(card: Card) -> f64 {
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

/// What playing a card is worth apart from its effect: a new card is drawn, and this one is gone.
pub(super) fn exchange_worth(card: Card, team: bool) -> f64 {
    // In a team, a card against another detective is never worth keeping.
    let hostile = team && matches!(card, Card::LoseTurn | Card::BackToAgency);
    if hostile { NEW_CARD_WORTH } else { NEW_CARD_WORTH - worth_of_keeping(card) }
}

/// What holding a movement card is worth beyond the forecasts, which end after a few turns.
fn worth_in_hand(card: Movement) -> f64 {
    if matches!(card, Movement::Ask | Movement::Climb) {
        0.0
    } else {
        0.004 * f64::from(card.steps())
    }
}

/// One state of knowledge about the thief, and how naming each likely space would change it.
struct Knowledge<'a> {
    forecast: Forecast<'a>,
    suspects: Vec<Suspect<'a>>,
}

struct Suspect<'a> {
    space: Space,
    p: f64,
    if_escaped: Forecast<'a>,
    /// The forecasts after a wrong arrest: the bot's, and its rivals' if theirs is different.
    if_wrong: (Forecast<'a>, Option<Forecast<'a>>),
}

struct Planner<'a> {
    view: &'a BotView,
    paths: &'a Paths,
    chain: &'a Chain,
    public: Distribution,
    /// Where the next thief may appear.
    next: Forecast<'a>,
    /// The worth of the race for the next thief, from beside this one. It is the baseline that
    /// other squares are compared with.
    baseline: f64,
    team: bool,
    tuning: Tuning,
}

/// A way to finish the turn, with its worth.
pub(super) type PricedMoves = (f64, Vec<Move>);

fn better(best: PricedMoves, other: PricedMoves) -> PricedMoves {
    if other.0 > best.0 { other } else { best }
}

/// Whether an arrest at `space` is possible in this turn, on foot or by subway.
pub fn can_name(view: &BotView, space: Space) -> bool {
    let paths = &view.rules.paths;
    view.scene.can_get_to(paths, space)
        || view.scene.after_movements().any(|(_, after)| after.can_get_to(paths, space))
}

/// The worth of each way to finish the turn.
pub(super) struct Prices {
    /// The best way without a card. Its worth is `f64::MIN` if a movement card must be played.
    pub plain: PricedMoves,
    pub cards: Vec<PricedMoves>,
    pub ending: Option<EndingPrice>,
}

/// The price of ending the turn on the square that was asked about.
#[derive(Clone, Copy)]
pub(super) struct EndingPrice {
    pub worth: f64,
    /// How much worse the square is than the best plan's, leaving out the race for the next thief.
    pub lost_on_this_thief: f64,
}

/// The square on which some moves leave the detective to act.
pub(super) fn last_square(scene: &Scene, moves: &[Move]) -> Square {
    let mut square = scene.active().square;
    for step in moves {
        if let Move::Walk(to) | Move::Ride(to) = *step {
            square = to;
        }
    }
    square
}

impl Prices {
    pub(super) fn best(&self) -> PricedMoves {
        self.cards.iter().cloned().fold(self.plain.clone(), better)
    }
}

/// `belief` is where the bot believes the thief to be, and `public` is where the others do. If there
/// is an `ending`, that square is priced too.
pub(super) fn price(
    view: &BotView,
    mine: &Tracker,
    belief: Distribution,
    public: Distribution,
    ending: Option<Square>,
) -> Prices {
    let paths = &*view.rules.paths;
    let scene = &view.scene;
    let chain = mine.chain();
    let team = view.rules.crime_limit.is_some();
    let openings = chain.openings().with_chances(1.0).map(|(edge, p)| (edge.to, p)).collect();
    let tuning = Tuning::of(&view.rules);
    let next = Forecast::new(paths, chain, vec![openings], 0, 0, &tuning);
    let near = scene.free_near(paths, paths.square_of(mine.chances()[0].space));
    let baseline = Race::new(&view.rules, scene, &next, &next, 0).value(near);
    let planner = Planner { view, paths, chain, public, next, baseline, team, tuning };
    if scene.awaits_movement() {
        let cards = planner.movements(&belief);
        return Prices { plain: (f64::MIN, Vec::new()), cards, ending: None };
    }
    let asks = scene.turn.movement == Some(Movement::Ask);
    let knowledge = planner.knowledge(scene, &belief, asks);
    let rivals = planner.rivals(&belief, asks);

    let plain = planner.finish(scene, &knowledge, &rivals);
    let ending = ending.map(|end| {
        let race = Race::new(&view.rules, scene, &knowledge.forecast, &rivals, 0);
        let best_end = last_square(scene, &plain.1);
        EndingPrice {
            worth: race.value_with(end, planner.readiness(scene)(end)),
            lost_on_this_thief: race.value(best_end) - race.value(end),
        }
    });
    let mut cards = Vec::new();
    let goals = planner.likeliest(&belief);
    let mut uses: Vec<(Card, Move)> = Vec::new();
    for (card, steps) in goals.iter().take(3).flat_map(|&(goal, _)| view.card_uses(goal)) {
        for step in steps {
            if !uses.contains(&(card, step)) {
                uses.push((card, step));
            }
        }
    }
    let tips = LazyCell::new(|| planner.tips(&belief));
    let is_sure = |scene: &Scene| planner.has_sure_arrest(&scene.destinations(paths), &knowledge);
    let sure = is_sure(scene);
    for (card, step) in uses {
        let mut after = scene.clone();
        let Move::Card(_, target) = step else { continue };
        if after.play_card(paths, card, target).is_err() {
            continue;
        }
        // No card is worth a sure arrest, which more clues or a move elsewhere would throw away.
        if sure && (matches!(card, Card::ExtraClues(_)) || !is_sure(&after)) {
            continue;
        }
        let worth = match card {
            Card::Collect(_) if !team && after.active().money >= GOAL => WIN_WORTH,
            Card::Tip(_) => planner.with_tip(&after, &tips, &rivals),
            Card::ExtraClues(count) => {
                planner.with_clues(&after, &knowledge.forecast, &rivals, count.into())
            }
            _ => planner.finish(&after, &knowledge, &rivals).0,
        };
        cards.push((worth + planner.cash(scene, &after) + exchange_worth(card, team), vec![step]));
    }
    Prices { plain, cards, ending }
}

impl<'a> Planner<'a> {
    fn forecast(&self, runs: Vec<Distribution>, exact: bool) -> Forecast<'a> {
        let presses = FORECAST_TURNS * self.view.scene.detectives.len() + 2;
        let exact_depth = if exact { self.tuning.exact_depth } else { 0 };
        Forecast::new(self.paths, self.chain, runs, presses, exact_depth, &self.tuning)
    }

    /// The forecast of a detective who believes `belief`. One who `asks` gets a tip after the turn.
    fn forecast_from(&self, belief: &Distribution, asks: bool) -> Forecast<'a> {
        let on = |(space, _)| {
            belief.iter().copied().filter(|&(state, _)| self.chain.space(state) == space).collect()
        };
        let runs = if asks {
            by_space(self.chain, belief).into_iter().map(on).collect()
        } else {
            vec![belief.clone()]
        };
        self.forecast(runs, true)
    }

    /// The other detectives' forecast. They learn the bot's tip only if they are its team.
    fn rivals(&self, belief: &Distribution, asks: bool) -> Forecast<'a> {
        if asks && self.team {
            self.forecast_from(belief, true)
        } else {
            self.forecast_from(&self.public, false)
        }
    }

    /// The best turn with each movement card. The cards that are left count too, because they
    /// decide how far the bot gets in later turns.
    fn movements(&self, belief: &Distribution) -> Vec<PricedMoves> {
        let mut scenes = Vec::from_iter(self.view.scene.after_movements());
        let Some((_, farthest)) = scenes.last() else { return Vec::new() };
        let baseline = (self.knowledge(farthest, belief, false), self.rivals(belief, false));
        let is_sure =
            |scene: &Scene| self.has_sure_arrest(&scene.destinations(self.paths), &baseline.0);
        if scenes.iter().any(|(_, scene)| is_sure(scene)) {
            scenes.retain(|(_, scene)| is_sure(scene));
        }
        let plan = |(card, scene): &(Movement, Scene)| {
            let asked = (*card == Movement::Ask)
                .then(|| (self.knowledge(scene, belief, true), self.rivals(belief, true)));
            let (knowledge, rivals) = asked.as_ref().unwrap_or(&baseline);
            let (worth, moves) = self.finish(scene, knowledge, rivals);
            let kept: f64 = scene.active().cards.iter().map(worth_in_hand).sum();
            (worth + kept, [vec![Move::Use(*card)], moves].concat())
        };
        scenes.iter().map(plan).collect()
    }

    /// `belief`, conditioned on the thief being `on` the space, or not being on it.
    fn given(&self, belief: &Distribution, space: Space, on: bool) -> Distribution {
        let part = || belief.iter().filter(|&&(state, _)| (self.chain.space(state) == space) == on);
        let total: f64 = part().map(|(_, p)| p).sum();
        part().map(|&(state, p)| (state, p / total)).collect()
    }

    fn likeliest(&self, belief: &Distribution) -> Vec<(Space, f64)> {
        let mut spaces = by_space(self.chain, belief);
        spaces.sort_by(|a, b| b.1.total_cmp(&a.1));
        spaces.truncate(MAX_CANDIDATES);
        spaces
    }

    /// A detective who `asks` will get a tip when the turn is over.
    fn knowledge(&self, scene: &Scene, belief: &Distribution, asks: bool) -> Knowledge<'a> {
        let flight = if self.view.rules.will_slip(scene) { SLIP_MOVES } else { MIN_ESCAPE_MOVES };
        let suspect = |(space, p): (Space, f64)| {
            let fled = (0..flight).fold(self.given(belief, space, true), |belief, _| {
                advanced(self.chain, &belief, 0.0)
            });
            let without = |belief, asks| {
                let rest =
                    if p > SURE_CHANCE { Vec::new() } else { self.given(belief, space, false) };
                self.forecast_from(&rest, asks)
            };
            let differs = *belief != self.public || asks && !self.team;
            let for_rivals = differs.then(|| without(&self.public, asks && self.team));
            let if_wrong = (without(belief, asks), for_rivals);
            Suspect { space, p, if_escaped: self.forecast(vec![fled], false), if_wrong }
        };
        // Only what this turn might reach is priced. Stepping aside can add one square.
        let hand = if scene.turn.card_played { &[][..] } else { &self.view.hand };
        let extra = |card: &Card| {
            if let Card::ExtraSquares(count) = *card { count } else { 0 }
        };
        let steps = scene.turn.steps + 1 + u16::from(hand.iter().map(extra).max().unwrap_or(0));
        let walk_mode = if self.view.scene.active().cards.has(Movement::Climb) {
            WalkMode::Climbing
        } else {
            scene.walk_mode()
        };
        let from_here = self.paths.by(walk_mode, scene.active().square);
        let far = |space| self.paths.arrest_squares(space).all(|at| from_here.from(at) > steps);
        let by_station = |&station| self.paths.to(station).from(scene.active().square) <= steps;
        let stranded = !hand.iter().any(|card| matches!(card, Card::Anywhere | Card::BackToAgency))
            && !self.paths.stations().iter().any(by_station);
        let likely = self.likeliest(belief).into_iter().filter(|&(space, p)| {
            (p >= MIN_ARREST_CHANCE || belief.len() > 50) && !(stranded && far(space))
        });
        Knowledge {
            forecast: self.forecast_from(belief, asks),
            suspects: likely.map(suspect).collect(),
        }
    }

    /// What the money that changed hands is worth, which to a team is nothing.
    fn cash(&self, before: &Scene, after: &Scene) -> f64 {
        if self.team { 0.0 } else { money::gain(before, after) }
    }

    fn has_sure_arrest(
        &self,
        destinations: &[(Square, Vec<Move>)],
        knowledge: &Knowledge<'_>,
    ) -> bool {
        let reaches = |space| {
            destinations.iter().any(|&(square, _)| self.paths.to_arrest(space).from(square) == 0)
        };
        knowledge.suspects.iter().any(|suspect| suspect.p > SURE_CHANCE && reaches(suspect.space))
    }

    /// A function that gives the worth of standing on a square when the next thief appears.
    fn readiness(&self, scene: &Scene) -> impl Fn(Square) -> f64 {
        let mut first = scene.clone();
        first.turn.again = true;
        let race = Race::new(&self.view.rules, &first, &self.next, &self.next, 0);
        let share = self.tuning.readiness;
        move |square| if share == 0.0 { 0.0 } else { share * (race.value(square) - self.baseline) }
    }

    /// The best way to finish the turn without a further card.
    fn finish(
        &self,
        scene: &Scene,
        knowledge: &Knowledge<'_>,
        rivals: &Forecast<'_>,
    ) -> PricedMoves {
        let rules = &self.view.rules;
        let destinations = scene.destinations(self.paths);
        let race = Race::new(rules, scene, &knowledge.forecast, rivals, 0);
        let ready = self.readiness(scene);
        let plan = |worth: f64, moves: &[Move], last| (worth, [moves, &[last]].concat());
        let walks = destinations.iter().map(|(square, moves)| {
            plan(race.value_with(*square, ready(*square)), moves, Move::End)
        });
        let beside = |space: Space| {
            let distances = self.paths.to_arrest(space);
            destinations.iter().filter(move |(square, _)| distances.from(*square) == 0)
        };
        // Forecasts overrate waiting, which can never improve on an arrest that is sure to be right.
        let mut best = (f64::MIN, vec![Move::End]);
        if !self.has_sure_arrest(&destinations, knowledge) {
            best = walks.fold(best, better);
        }

        let escape = rules.escape_chance(scene);
        let mut fled = scene.clone();
        fled.escapes += 1;
        let mut fined = scene.clone();
        fined.charge_penalty(rules.penalty());
        let fine = match rules.penalty() {
            Penalty::TurnAndFine(fine) => {
                fined.take(scene.turn.seat, fine);
                self.cash(scene, &fined)
            }
            Penalty::Fine(_) => self.cash(scene, &fined),
            Penalty::Crime if rules.crime_limit == Some(scene.all_crimes()) => -1.0,
            Penalty::Crime | Penalty::Stars => -CRIME_COST,
        };
        // A capture that does not end the game starts the race for the next thief.
        let next = Race::new(rules, scene, &self.next, &self.next, 0);
        let wins = !self.team
            && scene.active().money.0 + scene.reward().0 >= GOAL.0 + scene.active().debt.0;
        let caught = |square| {
            if wins { 1.0 } else { 1.0 + next.value(square) - self.baseline }
        };
        for Suspect { space, p, if_escaped, if_wrong } in &knowledge.suspects {
            if beside(*space).next().is_none() {
                continue;
            }
            let after_escape = Race::new(rules, &fled, if_escaped, if_escaped, 0);
            let (mine, theirs) = if_wrong;
            let after_wrong = Race::new(rules, &fined, mine, theirs.as_ref().unwrap_or(mine), 0);
            for (square, moves) in beside(*space) {
                // Making the thief use up his slip card is half of the work, so it counts as a capture.
                let outcome = if rules.will_slip(scene) {
                    1.0 + after_escape.value(*square) - self.baseline
                } else {
                    capture_worth(escape) * caught(*square) + escape * after_escape.value(*square)
                };
                let right = self.tuning.if_right + outcome;
                let wrong =
                    after_wrong.value_with(*square, ready(*square)) + fine + self.tuning.if_wrong;
                best =
                    better(best, plan(p * right + (1.0 - p) * wrong, moves, Move::Arrest(*space)));
            }
        }
        best
    }

    /// What the bot would know after each likely result of a tip, with that result's chance.
    fn tips(&self, belief: &Distribution) -> Vec<(Knowledge<'a>, f64)> {
        let told = |(space, p)| {
            (self.knowledge(&self.view.scene, &self.given(belief, space, true), false), p)
        };
        self.likeliest(belief).into_iter().map(told).collect()
    }

    /// The expected worth of the turn after a tip that only the bot sees.
    fn with_tip(&self, scene: &Scene, tips: &[(Knowledge<'_>, f64)], rivals: &Forecast<'_>) -> f64 {
        let worths = tips.iter().map(|(told, p)| p * self.finish(scene, told, rivals).0);
        worths.sum::<f64>() / tips.iter().map(|(_, p)| p).sum::<f64>()
    }

    /// The worth of the turn after the thief has given `presses` extra clues.
    fn with_clues(
        &self,
        scene: &Scene,
        mine: &Forecast<'_>,
        rivals: &Forecast<'_>,
        presses: usize,
    ) -> f64 {
        let rules = &self.view.rules;
        let holds = 1.0 - rules.escape_chance(scene);
        let now = holds
            * mine.arrest_chance(presses, |spot| {
                f64::from(spot.on_foot.from(scene.active().square) <= scene.turn.steps)
            });
        let race = Race::new(rules, scene, mine, rivals, presses);
        let destinations = scene.destinations(self.paths).into_iter();
        let later = destinations.map(|(square, _)| race.value(square)).fold(f64::MIN, f64::max);
        // Every extra clue may be a crime, which counts against a team.
        let crimes = if self.team { 0.1 * presses as f64 } else { 0.0 };
        now + (1.0 - now) * later - crimes
    }
}
