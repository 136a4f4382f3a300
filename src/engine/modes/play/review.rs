//! The review of a full game.

use itertools::Itertools;

use crate::board::{Ground, Square};
use crate::chase::{Chase, Hindsight, Mistake, Move, Movement, Occasion, Paths};
use crate::engine::analysis::heist::Heist;
use crate::engine::analysis::review::{Known, knowing, weightiest};
use crate::engine::analysis::why::chance_of;
use crate::engine::notebook::Notebook;
use crate::engine::secrecy::Access;
use crate::engine::{Cases, Moment, Player, Review, Slip};
use crate::error::Result;
use crate::table::{Play, Players, Seat, Table};
use crate::text::{counted, listed, whole_percent};
use crate::tracker::{Chain, Observation};

pub struct Reviewer<'a> {
    pub table: &'a Table<Chase>,
    pub notebook: &'a Notebook,
    pub access: Access,
}

impl Reviewer<'_> {
    pub fn reviews(&self, cases: Cases, progress: &mut dyn FnMut(f64)) -> Result<Vec<Review>> {
        let table = self.table;
        let (present, mut reviews) = (table.earlier_games(), Vec::new());
        for (index, (seed, plays)) in
            (0..).zip(table.games()).filter(|(index, _)| cases == Cases::All || *index == present)
        {
            reviews.extend(self.of_game(index, seed, plays, progress)?);
        }
        if cases == Cases::Last
            && let Some(mut last) = reviews.pop()
        {
            // The ending is the time to hear of the whole game.
            if table.seat_to_act().is_err() {
                let earlier = reviews.into_iter().flat_map(|review| review.moments);
                last.moments = earlier.chain(last.moments).collect();
            }
            return Ok(vec![last]);
        }
        Ok(reviews)
    }

    fn of_game(
        &self,
        index: u64,
        seed: u64,
        plays: &[Play<Move>],
        progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Review>> {
        let Self { table, notebook, access } = *self;
        let is_over = index < table.earlier_games() || table.seat_to_act().is_err();
        let (players, rules) = (table.players(), table.game().settings());
        let is_judged = |seat| !players.is_bot(seat) || players.people() == 0;
        let may_tell = |seat| access.hears_review_of(seat, is_over);
        let caught = table.game().scene().caught as usize;
        let judges = |thief, seat| is_judged(seat) && (is_over || thief < caught);
        let Hindsight { game, arrests, mistakes, pawns } =
            Hindsight::new(rules, seed, plays, judges, progress);

        let (mut reviews, mut moments) = (Vec::new(), Vec::new());
        for (thief, entries) in game.closed_cases(is_over).iter().enumerate() {
            let Some(first) = entries.first().and_then(|entry| entry.report()) else { continue };
            let (chain, case) = (rules.chain(first.wanted)?, thief + 1);
            let own = arrests.iter().filter(|arrest| arrest.thief == thief);
            let known = |it: &Occasion<()>| Known {
                by: Some(Player::new(players, it.seat)),
                known: Some(it.known.clone()),
            };
            let mut review =
                Review::new(chain, case, rules.thief.is_some(), entries, own.map(known).collect());
            if let Some(seat) = rules.thief.filter(|&seat| is_judged(seat)) {
                let steps = |n: u64, space| {
                    let (.., squares) = pawns.iter().find(|it| (it.0, it.1) == (thief, n))?;
                    squares.iter().map(|&square| game.paths().to_arrest(space).from(square)).min()
                };
                let (heist, by) = (Heist::new(chain, entries, &steps), Player::new(players, seat));
                review.thief = Some(heist.summary(&by.name));
                moments.extend(heist.moments(by, case));
            }
            for seat in game.scene().seats().filter(|&seat| may_tell(seat)) {
                if let Some((after, text)) =
                    review.pencil(notebook.past((index, case as u64), seat))
                {
                    let text = format!("{} {text}", players.name(seat));
                    moments.push((
                        1.0,
                        Moment { seat, case, after, kind: Slip::LostMarks, text, square: None },
                    ));
                }
            }
            for arrest in review.arrests.iter().filter(|arrest| arrest.p == 0.0) {
                let (after, kind, text) =
                    (arrest.after, Slip::ImpossibleArrest, arrest.text.clone());
                let seat = arrest.seat.filter(|&seat| is_judged(seat));
                moments.extend(
                    seat.map(|seat| (1.0, Moment { seat, case, after, kind, text, square: None })),
                );
            }
            let own = mistakes.iter().filter(|mistake| mistake.thief == thief);
            let own =
                own.map(|mistake| (mistake.what.1, moment(mistake, game.paths(), chain, players)));
            moments.extend(
                own.filter(|(_, moment)| may_tell(moment.seat) || moment.kind != Slip::Card),
            );
            let secrets_of = access.viewer.seat().filter(|_| !is_over && !access.owns_game);
            reviews.push(Review { secrets_of, ..review });
        }
        for moment in weightiest(moments) {
            let review = reviews.iter_mut().find(|review| review.case == moment.case);
            review.into_iter().for_each(|review| review.moments.push(moment.clone()));
        }
        Ok(reviews)
    }
}

fn place(paths: &Paths, square: Square) -> String {
    let nearest = || {
        paths
            .board()
            .locations()
            .map(|at| at.space())
            .min_by_key(|&space| paths.to_arrest(space).from(square))
    };
    match paths.ground(square) {
        Ground::Numbered(space, _) => space.to_string(),
        Ground::Agency => "the agency".into(),
        Ground::Station => format!("the station by {}", paths.name(square)),
        _ => format!("a square by {}", nearest().iter().format("")),
    }
}

fn moment(
    mistake: &Occasion<(Mistake, f64)>,
    paths: &Paths,
    chain: &Chain,
    players: &Players,
) -> Moment {
    let (tracker, name) =
        (knowing(chain, mistake.known.iter().copied()), players.name(mistake.seat));
    let deed = |step: &Move| match *step {
        Move::Use(card) => Some(format!("played {card}")),
        Move::Walk(to) => Some(format!("walked to {}", place(paths, to))),
        Move::Ride(to) => Some(format!("ridden to {}", place(paths, to))),
        Move::Arrest(space) => Some(format!(
            "tried an arrest at {space}, which had {}",
            whole_percent(chance_of(&tracker, space))
        )),
        _ => None,
    };
    let deeds = |moves: &[Move]| match listed(moves.iter().filter_map(deed), "and") {
        none if none.is_empty() => "stayed put".into(),
        deeds => deeds,
    };
    let (kind, text) = match &mistake.what.0 {
        Mistake::Movement(card, better) => {
            let kept = if better.first() == Some(&Move::Use(Movement::Regroup)) {
                ""
            } else {
                ", and kept it for later"
            };
            let kept = if *card == Movement::Regroup { "" } else { kept };
            (
                Slip::Card,
                format!(
                    "{name} wasted the card {card}. The hard bot would have {}{kept}.",
                    deeds(better)
                ),
            )
        }
        Mistake::MissedArrest(space) => (
            Slip::MissedArrest,
            format!(
                "{name} missed a sure arrest. The thief could only be on {space}, and that was in reach."
            ),
        ),
        Mistake::Walk(end, better) => {
            let deeds = deeds(better);
            let arrests = better.iter().any(|step| matches!(step, Move::Arrest(_)));
            let aim = if arrests { "" } else { ", to be nearer to where the thief may go next" };
            let likeliest = tracker.chances()[0].space;
            let away = counted(paths.to_arrest(likeliest).from(*end), "step");
            let text = format!(
                "{name} ended the turn on {}, {away} from the likeliest space, {likeliest}. The hard bot would have {deeds}{aim}.",
                place(paths, *end)
            );
            (Slip::Walk, text)
        }
        Mistake::Card(played, better) => {
            let played = played.map_or("no card".into(), |card| format!("\"{card}\""));
            let better = better.map_or("kept it".into(), |card| format!("played \"{card}\""));
            (
                Slip::Card,
                format!(
                    "{name} played {played}. The hard bot would have {better}, for a much better chance of the capture."
                ),
            )
        }
    };
    let is_clue = |fact: &&Observation| fact.sound().is_some();
    let (seat, after): (Seat, usize) = (mistake.seat, mistake.known.iter().filter(is_clue).count());
    let square =
        Some(if let Mistake::Walk(end, _) = mistake.what.0 { end } else { mistake.square });
    Moment { seat, case: mistake.thief + 1, after: after as u64, kind, text, square }
}
