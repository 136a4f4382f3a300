//! The scanner's notebook, its reviews, and what its thief sees.

use litemap::LiteMap;

use super::{ScannerHandler, TABLE, THIEF};
use crate::engine::analysis::heist::ThiefReview;
use crate::engine::analysis::review::{ArrestKnowledge, tracker_after, worst_moments};
use crate::engine::handler::ThiefMode;
use crate::engine::secrecy::Access;
use crate::engine::{
    Event, Moment, MomentKind, Notes, Player, Review, ReviewScope, Seat, ThiefView,
};
use crate::error::{Error, Result, refuse};
use crate::thief::{Clue, Entry, Outcome};
use crate::tracker::{Chain, Observation};

impl ScannerHandler {
    /// The history of the thief with this number, with a sighting for each tip on him.
    fn with_tips(&self, thief: u64, entries: &[Entry]) -> Vec<Observation> {
        let mut known = Vec::from_iter(entries.iter().map(|&entry| Observation::from(entry)));
        for tip in
            self.tips.iter().rev().filter(|tip| tip.thief == thief && tip.after <= entries.len())
        {
            let last = entries[..tip.after].iter().rev().find_map(|entry| entry.report());
            last.into_iter().for_each(|last| known.insert(tip.after, Observation::At(last.space)));
        }
        known
    }

    pub(super) fn move_before(&self, back: usize) -> Option<(u64, Clue)> {
        self.scanner.replay(back).map(|report| (report.number, report.clue))
    }

    /// The table of moves of the thief who came after so many others.
    pub(super) fn chain_of(&self, earlier: usize) -> Result<Chain> {
        let (board, rules) = (self.scanner.board(), self.scanner.rules());
        let crook = rules.wanted().crook(self.scanner.seed(), earlier as u64);
        Ok(Chain::new(board, rules.for_crook(crook))?)
    }

    /// What the table knew at each arrest, if that included a tip. Whoever made a wrong arrest may
    /// have been a rival who had not seen it.
    fn known_at_arrests(&self, thief: u64, entries: &[Entry]) -> Vec<ArrestKnowledge> {
        let is_tipped = self.tips.iter().any(|tip| tip.thief == thief);
        let known = |(at, entry): (usize, &Entry)| match *entry {
            Entry::Arrest(_, Outcome::Wrong) => Some(None),
            Entry::Arrest(..) => Some(is_tipped.then(|| self.with_tips(thief, &entries[..at]))),
            Entry::Clue(_) => None,
        };
        entries
            .iter()
            .enumerate()
            .filter_map(known)
            .map(|known| ArrestKnowledge { by: None, known })
            .collect()
    }

    /// The review that the command gives, before the secrets are taken out for each viewer.
    pub(super) fn uncensored_review(&self, at_prompt: bool) -> Result<Box<Review>> {
        let review = match self.cases_of_finished_game() {
            Some(cases) if at_prompt => Review::of_whole_game(self.closed_reviews(cases)?),
            _ => self.closed_reviews(ReviewScope::Last)?.pop(),
        };
        match review {
            Some(review) => Ok(review.into()),
            None => {
                refuse!(
                    Illegal,
                    "there is nothing to review until a thief is caught or given up on"
                )
            }
        }
    }

    fn closed_reviews(&self, cases: ReviewScope) -> Result<Vec<Review>> {
        let (scanner, closed) = (&self.scanner, self.scanner.closed_cases());
        let mut chains = LiteMap::new_vec();
        let review = |thief: usize| {
            let (entries, case) = (scanner.case_of(thief), thief + 1);
            let crook = scanner.rules().wanted().crook(scanner.seed(), thief as u64);
            let chain = chains.entry(crook).or_insert_with(|| self.chain_of(thief)).clone()?;
            let known = self.known_at_arrests(case as u64, &entries);
            let mut review = Review::new(&chain, case, self.chooser.is_some(), &entries, known);
            if let Some(name) = &self.thiefs_name {
                let heist = ThiefReview::new(&chain, &entries, &|_, _| None);
                let moments = heist.moments(Player { seat: THIEF, name: name.clone() }, case);
                review.thief = Some(heist.summary(name));
                review.moments.extend(worst_moments(moments));
            }
            if let Some((after, text)) = review.pencil(self.notebook.past((0, case as u64), TABLE))
            {
                let (seat, kind, text) = (TABLE, MomentKind::LostMarks, format!("You {text}"));
                review.moments.push(Moment { seat, case, after, kind, text, square: None });
            }
            Ok(Review { secrets_of: self.marks_of, ..review })
        };
        let first = if cases == ReviewScope::All { 0 } else { closed.saturating_sub(1) };
        (first..closed).map(review).collect()
    }
}

impl ThiefMode for ScannerHandler {
    fn notes(&self, seat: Seat) -> Notes {
        if !self.scanner.is_at_large() {
            return Notes::default();
        }
        self.notebook.notes(self.scanner.board(), seat, &|back| self.move_before(back))
    }

    fn thief_view(&self) -> Option<ThiefView> {
        let (scanner, owed) = (&self.scanner, self.chooser.as_ref()?.owed());
        let tip = self.tips.last().filter(|tip| tip.thief == scanner.thieves());
        let tip = tip.filter(|_| scanner.is_at_large());
        let since = tip.map(|tip| scanner.history_from(tip.after).map(Observation::from));
        let tipped = since.map(|since| since.filter(|it| it.is_move()).count());
        Some(self.with_listener(|table| {
            let known = || self.with_tips(scanner.thieves(), &Vec::from_iter(scanner.history()));
            let team = table.filter(|_| tip.is_some()).map(|it| tracker_after(it.chain(), known()));
            ThiefView::new(scanner.case(), team.as_ref().or(table), owed, tipped, |_| {
                Default::default()
            })
        }))
    }

    fn cases_of_finished_game(&self) -> Option<ReviewScope> {
        let score = self.chooser.as_ref()?.score();
        score.thief_won.is_some().then_some(ReviewScope::All)
    }

    fn closed_cases(&self) -> usize {
        self.scanner.closed_cases()
    }

    fn closed_case(&self, index: usize) -> Result<(Chain, Vec<Entry>)> {
        Ok((self.chain_of(index)?, self.scanner.case_of(index)))
    }

    fn last_thiefs_trail(&self) -> Result<Event> {
        Ok(Event::trail(self.scanner.board(), &Vec::from_iter(self.scanner.history())))
    }

    fn tracking_fault(&self) -> Option<Error> {
        self.table_tracker.fault()
    }

    fn reviews(
        &self,
        cases: ReviewScope,
        access: Access,
        _: &mut dyn FnMut(f64),
    ) -> Result<Vec<Review>> {
        let mut reviews = self.closed_reviews(cases)?;
        // The owner has the save, and the marks are in that.
        reviews.iter_mut().filter(|_| !access.owns_game).for_each(|it| access.censor_review(it));
        Ok(reviews)
    }
}
