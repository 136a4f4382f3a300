//! The hard bot: prices every way to finish its turn, with and without each card, in dollars.

use super::View;
use super::outlook::{Outlook, Spread, advanced, by_space};
use super::race::{ROUNDS, Race, capture_worth};
use crate::board::{Space, Square};
use crate::chase::{Card, FINE, GOAL, Move, Scene, Stage, Target, Town};
use crate::tracker::{Chain, Tracker};

/// The most spaces that it considers naming, or that a tip is imagined to give.
const CANDIDATES: usize = 5;
/// Below this chance an arrest is never worth pricing.
const HOPELESS: f64 = 0.1;
const SURE: f64 = 0.999;
const SHORTEST_ESCAPE: usize = 5;

/// What a card must gain now, as a share of the reward, to beat keeping it for a better moment.
/// A weak card is worth playing at a small loss, for the one that replaces it.
fn patience(card: Card) -> f64 {
    match card {
        Card::Anywhere => 0.3,
        Card::AnotherTurn | Card::LoseTurn => 0.08,
        Card::BackToAgency => 0.06,
        Card::Tip(price) if price.0 == 0 => 0.02,
        Card::Tip(_) | Card::ExtraClues(_) => -0.06,
        Card::ExtraSquares(_) => 0.0,
        Card::Collect(_) => -0.02,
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
    town: &'a Town,
    chain: &'a Chain,
    public: Spread,
    /// What this thief is worth.
    stake: f64,
    /// What a dollar is worth, which to a team is nothing.
    dollar: f64,
}

/// A way to finish the turn, with its worth.
type Plan = (f64, Vec<Move>);

fn better(best: Plan, other: Plan) -> Plan {
    if other.0 > best.0 { other } else { best }
}

pub(super) fn choose(view: &View, mine: &Tracker, public: &Tracker) -> Vec<Move> {
    let (town, scene) = (&*view.rules.town, &view.scene);
    let dollar = if view.rules.crime_limit.is_some() { 0.0 } else { 1.0 };
    let planner = Planner {
        view,
        town,
        chain: mine.chain(),
        public: public.states().collect(),
        stake: scene.reward().0 as f64,
        dollar,
    };
    let spread: Spread = mine.states().collect();
    let (knowledge, rivals) = (planner.knowledge(&spread), planner.outlook(&planner.public, true));

    let mut best = planner.finish(scene, &knowledge, &rivals);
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
    for (card, step) in uses {
        let mut after = scene.clone();
        let Move::Card(_, target) = step else { continue };
        let Ok(paid) = after.play_card(town, card, target) else { continue };
        let cash = dollar * paid.0 as f64;
        let worth = match card {
            Card::Collect(_) if dollar > 0.0 && after.active().money >= GOAL => return vec![step],
            Card::Collect(_) => {
                planner.finish(&after, &knowledge, &rivals).0 + cash * planner.sting(target)
            }
            Card::Tip(_) => planner.with_tip(&after, &spread, &rivals) - cash,
            Card::ExtraClues(count) => {
                planner.with_clues(&after, &knowledge.outlook, &rivals, count.into())
            }
            _ => planner.finish(&after, &knowledge, &rivals).0,
        };
        // Against a partner, a card is only ever something to be rid of.
        let hostile = matches!(card, Card::LoseTurn | Card::BackToAgency) && dollar == 0.0;
        best = better(
            best,
            (worth - planner.stake * if hostile { -0.04 } else { patience(card) }, vec![step]),
        );
    }
    best.1
}

impl<'a> Planner<'a> {
    fn outlook(&self, spread: &Spread, exact: bool) -> Outlook<'a> {
        Outlook::new(
            self.town,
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
                .map(|spread| self.outlook(&self.given(spread, space, false), true));
            Suspect { space, p, if_escaped: self.outlook(&fled, false), if_wrong }
        };
        // No card but a move to anywhere gets farther than this.
        let here = self.view.scene.active().square;
        let far = |space| self.town.to_arrest(space).from(here) > self.view.scene.turn.steps + 7;
        let stranded =
            !self.view.hand.contains(&Card::Anywhere) && !self.view.scene.can_ride(self.town);
        let likely = self.likeliest(spread).into_iter().filter(|&(space, p)| {
            (p >= HOPELESS || spread.len() > 50) && !(stranded && far(space))
        });
        Knowledge { outlook: self.outlook(spread, true), suspects: likely.map(suspect).collect() }
    }

    /// A dollar collected is mine, and also one that a rival lacks, most of all the richest.
    fn sting(&self, target: Target) -> f64 {
        let scene = &self.view.scene;
        let money = |seat: crate::table::Seat| scene.detectives[seat.0].money;
        let richest = |seat| scene.rivals().all(|other| money(other) <= money(seat));
        if matches!(target, Target::Detective(seat) if richest(seat)) { 2.0 } else { 1.0 }
    }

    /// Every square on which the move can end, with the moves that lead there.
    fn destinations(&self, scene: &Scene) -> Vec<(Square, Vec<Move>)> {
        let mut found = vec![(scene.active().square, Vec::new())];
        let mut add = |square: Square, moves: Vec<Move>| {
            if found.iter().all(|&(other, _)| other != square) {
                found.push((square, moves));
            }
        };
        let reach = scene.reach(self.town);
        reach.iter().for_each(|&square| add(square, vec![Move::Walk(square)]));
        let entrance = self.town.stations().iter().find(|station| reach.contains(station));
        for &station in self.town.stations() {
            let mut rode = scene.clone();
            if rode.ride(self.town, station).is_ok() {
                add(station, vec![Move::Ride(station)]);
                if rode.turn.stage == Stage::Rode {
                    rode.reach(self.town).into_iter().for_each(|square| {
                        add(square, vec![Move::Ride(station), Move::Walk(square)])
                    });
                }
            } else if let Some(&entrance) = entrance {
                add(station, vec![Move::Walk(entrance), Move::Ride(station)]);
            }
        }
        found
    }

    /// The best way to finish the turn without a further card.
    fn finish(&self, scene: &Scene, knowledge: &Knowledge<'_>, rivals: &Outlook<'_>) -> Plan {
        let rules = &self.view.rules;
        let destinations = self.destinations(scene);
        let race = Race::new(rules, scene, &knowledge.outlook, rivals, 0);
        let plan = |worth: f64, moves: &[Move], last| (worth, [moves, &[last]].concat());
        let walks = destinations
            .iter()
            .map(|(square, moves)| plan(self.stake * race.value(*square), moves, Move::End));
        let beside = |space: Space| {
            destinations
                .iter()
                .filter(move |(square, _)| self.town.to_arrest(space).from(*square) == 0)
        };
        // Forecasts flatter waiting, which can never improve on an arrest that is sure to be right.
        let sure = knowledge
            .suspects
            .iter()
            .any(|suspect| suspect.p > SURE && beside(suspect.space).next().is_some());
        let mut best = walks.filter(|_| !sure).fold((f64::MIN, vec![Move::End]), better);

        let escape = rules.escape_chance(scene);
        let (mut fined, mut fled) = (scene.clone(), scene.clone());
        fined.detectives[scene.turn.seat.0].fined = true;
        fled.escapes += 1;
        let fine = self.dollar * FINE.min(scene.active().money).0 as f64;
        for Suspect { space, p, if_escaped, if_wrong } in &knowledge.suspects {
            let after_escape = Race::new(rules, &fled, if_escaped, if_escaped, 0);
            let after_wrong = Race::new(rules, &fined, &if_wrong[0], &if_wrong[1], 0);
            for (square, moves) in beside(*space) {
                let right =
                    self.stake * (capture_worth(escape) + escape * after_escape.value(*square));
                let wrong = self.stake * after_wrong.value(*square) - fine;
                best =
                    better(best, plan(p * right + (1.0 - p) * wrong, moves, Move::Arrest(*space)));
            }
        }
        best
    }

    /// The worth of the turn, on average, once a tip has told me his space and nobody else.
    fn with_tip(&self, scene: &Scene, spread: &Spread, rivals: &Outlook<'_>) -> f64 {
        let spaces = self.likeliest(spread);
        let worth = |&(space, p): &(Space, f64)| {
            p * self.finish(scene, &self.knowledge(&self.given(spread, space, true)), rivals).0
        };
        spaces.iter().map(worth).sum::<f64>() / spaces.iter().map(|(_, p)| p).sum::<f64>()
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
        let later = self
            .destinations(scene)
            .into_iter()
            .map(|(square, _)| race.value(square))
            .fold(f64::MIN, f64::max);
        // Every press risks a crime, which a team cannot afford.
        let crimes = if rules.crime_limit.is_some() { 0.04 * presses as f64 } else { 0.0 };
        self.stake * (now + (1.0 - now) * later - crimes)
    }
}
