//! The review of a full game.

use super::remarks::moment;
use crate::chase::{Chase, Hindsight, Move, Occasion};
use crate::engine::analysis::heist::ThiefReview;
use crate::engine::analysis::review::{ArrestKnowledge, worst_moments};
use crate::engine::notebook::Notebook;
use crate::engine::secrecy::Access;
use crate::engine::{Moment, MomentKind, Player, Review, ReviewScope, ReviewedArrest};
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
        scope: ReviewScope,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Review>> {
        let table = self.table;
        let mut reviews = Vec::new();
        for (index, (seed, plays)) in (0..).zip(table.games()) {
            if scope == ReviewScope::All || index == table.earlier_games() {
                reviews.extend(self.of_game(index, seed, plays, progress)?);
            }
        }
        if scope == ReviewScope::Last
            && let Some(mut last) = reviews.pop()
        {
            // Once the game is over, its last review has the moments of every case.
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
        let players = table.players();
        let rules = table.game().settings();
        let is_judged = |seat| !players.is_bot(seat) || players.people() == 0;
        let may_tell = |seat| access.hears_review_of(seat, is_over);
        let caught = table.game().scene().caught as usize;
        let judges = |thief, seat| is_judged(seat) && (is_over || thief < caught);
        let Hindsight { game, arrests, mistakes, pawns } =
            Hindsight::new(rules, seed, plays, judges, progress);

        let mut reviews = Vec::new();
        let mut moments = Vec::new();
        for (thief, entries) in game.closed_cases(is_over).iter().enumerate() {
            let Some(first) = entries.first().and_then(|entry| entry.report()) else { continue };
            let chain = rules.chain(first.wanted)?;
            let case = thief + 1;
            let own = arrests.iter().filter(|arrest| arrest.thief == thief);
            let known = |arrest: &Occasion<()>| ArrestKnowledge {
                by: Some(Player::new(players, arrest.seat)),
                known: Some(arrest.known.clone()),
            };
            let mut review =
                Review::new(chain, case, rules.thief.is_some(), entries, own.map(known).collect());
            if let Some(seat) = rules.thief.filter(|&seat| is_judged(seat)) {
                let steps = |n: u64, space| {
                    let (.., squares) =
                        pawns.iter().find(|&&(of, clue, _)| of == thief && clue == n)?;
                    squares.iter().map(|&square| game.paths().to_arrest(space).from(square)).min()
                };
                let thief_review = ThiefReview::new(chain, entries, &steps);
                let by = Player::new(players, seat);
                review.thief = Some(thief_review.summary(&by.name_on_screen()));
                moments.extend(thief_review.moments(by, case));
            }
            for seat in game.scene().seats().filter(|&seat| may_tell(seat)) {
                let marks = notebook.past((index, case as u64), seat);
                if let Some(lost) = review.add_marks(marks, seat, &players.name_on_screen(seat)) {
                    moments.push((1.0, lost));
                }
            }
            for arrest in review.arrests.iter().filter(|arrest| arrest.p == 0.0) {
                if let Some(seat) = arrest.seat
                    && is_judged(seat)
                {
                    let kind = MomentKind::ImpossibleArrest;
                    let ReviewedArrest { after, text, .. } = arrest.clone();
                    moments.push((1.0, Moment { seat, case, after, kind, text, square: None }));
                }
            }
            for mistake in mistakes.iter().filter(|mistake| mistake.thief == thief) {
                let moment = moment(mistake, rules, chain, players);
                // The bot that judges a walk would also guess, which costs a detective alone his stars.
                if rules.mission.is_some() && moment.kind != MomentKind::MissedArrest {
                    continue;
                }
                if may_tell(moment.seat) || moment.kind != MomentKind::Card {
                    moments.push((mistake.what.1, moment));
                }
            }
            if !is_over && !access.owns_game {
                review.secrets_of = access.viewer.seat();
            }
            reviews.push(review);
        }
        for moment in worst_moments(moments) {
            if let Some(review) = reviews.iter_mut().find(|review| review.case == moment.case) {
                review.moments.push(moment);
            }
        }
        Ok(reviews)
    }
}
