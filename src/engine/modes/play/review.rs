//! The review of a full game.

use super::remarks::moment;
use crate::chase::{Chase, Hindsight, Move, Occasion};
use crate::engine::analysis::heist::ThiefReview;
use crate::engine::analysis::review::{ArrestKnowledge, worst_moments};
use crate::engine::notebook::Notebook;
use crate::engine::secrecy::Access;
use crate::engine::{Moment, MomentKind, Player, Review, ReviewScope};
use crate::error::Result;
use crate::table::{GameTable, Play};

pub struct Reviewer<'a> {
    pub table: &'a GameTable<Chase>,
    pub notebook: &'a Notebook,
    pub access: Access,
}

impl Reviewer<'_> {
    pub fn reviews(
        &self,
        cases: ReviewScope,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Review>> {
        let table = self.table;
        let (present, mut reviews) = (table.earlier_games(), Vec::new());
        for (index, (seed, plays)) in (0..)
            .zip(table.games())
            .filter(|(index, _)| cases == ReviewScope::All || *index == present)
        {
            reviews.extend(self.of_game(index, seed, plays, progress)?);
        }
        if cases == ReviewScope::Last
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
            let known = |it: &Occasion<()>| ArrestKnowledge {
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
                let (heist, by) =
                    (ThiefReview::new(chain, entries, &steps), Player::new(players, seat));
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
                        Moment {
                            seat,
                            case,
                            after,
                            kind: MomentKind::LostMarks,
                            text,
                            square: None,
                        },
                    ));
                }
            }
            for arrest in review.arrests.iter().filter(|arrest| arrest.p == 0.0) {
                let (after, kind, text) =
                    (arrest.after, MomentKind::ImpossibleArrest, arrest.text.clone());
                let seat = arrest.seat.filter(|&seat| is_judged(seat));
                moments.extend(
                    seat.map(|seat| (1.0, Moment { seat, case, after, kind, text, square: None })),
                );
            }
            let own = mistakes.iter().filter(|mistake| mistake.thief == thief);
            let own = own.map(|mistake| (mistake.what.1, moment(mistake, rules, chain, players)));
            moments.extend(
                own.filter(|(_, moment)| may_tell(moment.seat) || moment.kind != MomentKind::Card),
            );
            let secrets_of = access.viewer.seat().filter(|_| !is_over && !access.owns_game);
            reviews.push(Review { secrets_of, ..review });
        }
        for moment in worst_moments(moments) {
            let review = reviews.iter_mut().find(|review| review.case == moment.case);
            review.into_iter().for_each(|review| review.moments.push(moment.clone()));
        }
        Ok(reviews)
    }
}
