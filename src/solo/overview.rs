//! How far a player has come, and what comes next.

use serde::Serialize;

use super::{CaseEntry, CaseId, CaseKind, Catalog, Date, MAX_STARS, Notice, Progress, Stars};
use crate::thief::Crook;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OverviewCase {
    /// The try that the player would get now.
    pub id: CaseId,
    pub title: String,
    /// The best so far.
    pub stars: Stars,
    /// Whether the campaign has got this far. A name or a link opens any case.
    pub is_open: bool,
}

/// One thief of the campaign.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OverviewThief {
    /// `None` for the classic thief.
    pub wanted: Option<Crook>,
    pub name: &'static str,
    /// Whether his poster is stamped, as it is once any of his cases has a star.
    pub is_caught: bool,
    pub cases: Vec<OverviewCase>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Overview {
    pub lessons: Vec<OverviewCase>,
    pub thieves: Vec<OverviewThief>,
    pub daily: OverviewCase,
    /// The campaign's stars, and how many it has in all.
    pub stars: usize,
    pub max_stars: usize,
    /// In days.
    pub streak: usize,
    pub puzzles_solved: usize,
    /// The next lesson or case. After the campaign, it is the daily case.
    pub next: OverviewCase,
    /// The campaign's last words, once every case has a star.
    pub ending: Option<String>,
}

impl Overview {
    pub fn new(catalog: &Catalog, progress: &Progress, today: Date) -> Self {
        let listed = |entry: &CaseEntry, date, is_open| {
            let first = CaseId::first_try(&entry.name, date);
            let stars = progress.best(&first);
            let is_open = is_open || stars.count() > 0;
            OverviewCase {
                id: progress.unplayed_try(first),
                title: entry.title.clone(),
                stars,
                is_open,
            }
        };
        let lessons = catalog.of_kind(CaseKind::Lesson).map(|entry| listed(entry, None, true));
        let lessons = Vec::from_iter(lessons);
        let mut thieves: Vec<OverviewThief> = Vec::new();
        let mut is_open = true;
        for entry in catalog.of_kind(CaseKind::Campaign) {
            let case = listed(entry, None, is_open);
            is_open = case.stars.count() > 0;
            if thieves.last().is_none_or(|thief| thief.wanted != entry.wanted) {
                let (wanted, name) = (entry.wanted, Crook::name_or_classic(entry.wanted));
                thieves.push(OverviewThief { wanted, name, is_caught: false, cases: Vec::new() });
            }
            if let Some(thief) = thieves.last_mut() {
                thief.is_caught |= is_open;
                thief.cases.push(case);
            }
        }
        let daily = listed(&catalog.daily(today), Some(today), true);

        let cases = || thieves.iter().flat_map(|thief| &thief.cases);
        let is_unsolved = |case: &&OverviewCase| case.stars.count() == 0;
        let has_begun_campaign =
            cases().any(|case| !is_unsolved(&case) || case.id.try_number.get() > 1);
        let skips_lessons = has_begun_campaign || progress.has_seen(Notice::LessonsSkipped);
        // A lesson that was skipped is not brought up again.
        let later_lessons = lessons.iter().rev().take_while(is_unsolved);
        let next_case = cases().find(is_unsolved);
        let next = later_lessons.last().filter(|_| !skips_lessons).or(next_case);
        Self {
            stars: cases().map(|case| usize::from(case.stars.count())).sum(),
            max_stars: cases().count() * usize::from(MAX_STARS),
            streak: progress.streak(today),
            puzzles_solved: progress.puzzles().count(),
            next: next.unwrap_or(&daily).clone(),
            ending: next_case.is_none().then(|| catalog.ending.clone()),
            lessons,
            thieves,
            daily,
        }
    }

    /// Every lesson and case of the campaign.
    pub fn cases(&self) -> impl Iterator<Item = &OverviewCase> {
        self.lessons.iter().chain(self.thieves.iter().flat_map(|thief| &thief.cases))
    }

    /// Where "next" leads from a case. It is `None` if that needs a star first.
    pub fn after(&self, id: &CaseId) -> Option<&OverviewCase> {
        match self.cases().skip_while(|case| !case.id.is_same_case(id)).nth(1) {
            Some(following) => following.is_open.then_some(following),
            None => (!self.next.id.is_same_case(id)).then_some(&self.next),
        }
    }
}
