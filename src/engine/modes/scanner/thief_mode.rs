//! The scanner's notebook, its reviews, and what its thief sees.

use litemap::LiteMap;

use super::{ScannerHandler, TABLE, THIEF};
use crate::engine::analysis::heist::ThiefReview;
use crate::engine::analysis::review::{ArrestKnowledge, tracker_after, worst_moments};
use crate::engine::handler::ThiefMode;
use crate::engine::secrecy::Access;
use crate::engine::{Event, Notes, Player, Review, ReviewScope, Seat, ThiefView};
use crate::error::{Error, Result, refuse};
use crate::thief::{Clue, Entry, Outcome};
use crate::tracker::{Chain, Observation, Tracker};

impl ScannerHandler {
    /// The history of the thief with this number, with a sighting for each tip on him.
    fn with_tips(&self, thief: u64, entries: &[Entry]) -> Vec<Observation> {
        let mut known = Vec::from_iter(entries.iter().map(|&entry| Observation::from(entry)));
        for tip in self.tips.iter().rev() {
            if tip.thief == thief
                && let Some(before) = entries.get(..tip.after)
                && let Some(last) = before.iter().rev().find_map(|entry| entry.report())
            {
                known.insert(tip.after, Observation::At(last.space));
            }
        }
        known
    }

    pub(super) fn move_before(&self, back: usize) -> Option<(u64, Clue)> {
        self.scanner.replay(back).map(|report| (report.number, report.clue))
    }

    /// The chain of moves for one of the game's thieves. `earlier` counts the thieves before him.
    pub(super) fn chain_of(&self, earlier: usize) -> Result<Chain> {
        let rules = self.scanner.rules();
        let crook = rules.wanted().crook(self.scanner.seed(), earlier as u64);
        Ok(Chain::new(self.scanner.board(), rules.for_crook(crook))?)
    }

    /// What the table knew at each arrest, if that included a tip. Whoever made a wrong arrest may
    /// have been a rival who had not seen it.
    fn known_at_arrests(&self, thief: u64, entries: &[Entry]) -> Vec<ArrestKnowledge> {
        let is_tipped = self.tips.iter().any(|tip| tip.thief == thief);
        let mut arrests = Vec::new();
        for (at, entry) in entries.iter().enumerate() {
            if let Entry::Arrest(_, outcome) = *entry {
                let saw_tip = is_tipped && outcome != Outcome::Wrong;
                let known = saw_tip.then(|| self.with_tips(thief, &entries[..at]));
                arrests.push(ArrestKnowledge { by: None, known });
            }
        }
        arrests
    }

    /// The review that the command gives, before the secrets are taken out for each viewer.
    pub(super) fn uncensored_review(&self, at_prompt: bool) -> Result<Box<Review>> {
        let review = match self.scope_of_finished_game() {
            Some(scope) if at_prompt => Review::of_whole_game(self.closed_reviews(scope)?),
            _ => self.closed_reviews(ReviewScope::Last)?.pop(),
        };
        let Some(review) = review else {
            refuse!(Illegal, "there is nothing to review until a thief is caught or given up on")
        };
        Ok(review.into())
    }

    fn closed_reviews(&self, scope: ReviewScope) -> Result<Vec<Review>> {
        let scanner = &self.scanner;
        let closed = scanner.closed_cases();
        let mut chains = LiteMap::new_vec();
        let review = |thief: usize| {
            let entries = scanner.case_of(thief);
            let case = thief + 1;
            let crook = scanner.rules().wanted().crook(scanner.seed(), thief as u64);
            let chain = chains.entry(crook).or_insert_with(|| self.chain_of(thief)).clone()?;
            let known = self.known_at_arrests(case as u64, &entries);
            let mut review = Review::new(&chain, case, self.chooser.is_some(), &entries, known);
            if let Some(name) = &self.thiefs_name {
                let heist = ThiefReview::new(&chain, &entries, &|_, _| None);
                let moments =
                    heist.moments(Player { seat: THIEF, name: name.clone(), is_bot: false }, case);
                review.thief = Some(heist.summary(name));
                review.moments.extend(worst_moments(moments));
            }
            let lost = review.add_marks(self.notebook.past((0, case as u64), TABLE), TABLE, "You");
            review.moments.extend(lost);
            Ok(Review { secrets_of: self.marks_of, ..review })
        };
        let first = if scope == ReviewScope::All { 0 } else { closed.saturating_sub(1) };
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
        let scanner = &self.scanner;
        let owed = self.chooser.as_ref()?.owed();
        let view = |tracker: Option<&Tracker>, tipped| {
            ThiefView::new(scanner.case(), tracker, owed, tipped, |_| (None, Vec::new()))
        };
        Some(self.with_tracker(|table| match self.tips.last() {
            Some(tip) if tip.thief == scanner.thieves() && scanner.is_at_large() => {
                let known = self.with_tips(tip.thief, &Vec::from_iter(scanner.history()));
                let team = table.map(|table| tracker_after(table.chain(), known));
                let since = scanner.history_from(tip.after).map(Observation::from);
                view(team.as_ref(), Some(since.filter(|seen| seen.is_move()).count()))
            }
            _ => view(table, None),
        }))
    }

    fn scope_of_finished_game(&self) -> Option<ReviewScope> {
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
        scope: ReviewScope,
        access: Access,
        _: &mut dyn FnMut(f64),
    ) -> Result<Vec<Review>> {
        let mut reviews = self.closed_reviews(scope)?;
        // The owner can read the marks in the save anyway.
        if !access.owns_game {
            reviews.iter_mut().for_each(|review| access.censor_review(review));
        }
        Ok(reviews)
    }
}
