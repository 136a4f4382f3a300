//! Puts a finished try into the record, and says what follows from it.

use serde::Serialize;

use super::{CaseId, CaseKind, Catalog, Date, Overview, OverviewCase, Progress, Stars};
use crate::text::counted;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Aftermath {
    /// What the try has changed, such as a stamped poster or a longer streak.
    pub news: Vec<String>,
    /// Whether it was the thief's first capture in the campaign.
    pub stamps_poster: bool,
    /// The campaign's last words, if this try has completed it.
    pub ending: Option<String>,
    /// For a daily case, a line that spoils nothing. A link or a command is to follow it.
    pub share: Option<String>,
    pub another_try: CaseId,
    /// `None` if the next case needs a star in this one.
    pub next: Option<OverviewCase>,
}

impl Progress {
    /// Notes a try that has ended, which was `begun` on that date. Noting it again changes nothing.
    pub fn finish(
        &mut self,
        catalog: &Catalog,
        id: &CaseId,
        (stars, turns): (Stars, u32),
        [begun, today]: [Date; 2],
    ) -> Aftermath {
        let before = Overview::new(catalog, self, today);
        let entry = catalog.entry(id).ok();
        let is_lesson = entry.as_ref().is_some_and(|entry| entry.kind == CaseKind::Lesson);
        let mut news = Vec::new();
        // A lesson is the same at every try, and may be improved by learning it.
        let noted = if is_lesson { self.unplayed_try(id.clone()) } else { id.clone() };
        let earlier = self.result(&noted);
        if let Some(earlier) = earlier.filter(|&earlier| earlier != stars) {
            news.push(format!("You had played this route before, so your {earlier} stand."));
        }
        if !is_lesson || stars > self.best(id) {
            self.add_result(noted, stars);
        }
        if stars.count() > 0 && earlier.is_none() {
            entry.iter().filter_map(|entry| entry.wanted).for_each(|it| self.add_capture(it));
            id.date.into_iter().for_each(|date| self.add_daily(date, begun, today));
        }

        let after = Overview::new(catalog, self, today);
        let mut thieves = before.thieves.iter().zip(&after.thieves);
        let stamped = thieves.find(|(before, after)| before.is_caught != after.is_caught);
        news.extend(
            stamped.map(|(_, thief)| format!("{}'s poster is stamped: CAUGHT.", thief.name)),
        );
        if after.streak > before.streak {
            news.push(format!("Your streak is now {}.", counted(after.streak, "day")));
        }
        let share = entry.zip(id.date).map(|(entry, date)| {
            let how = match stars.count() {
                0 => "the thief got away".into(),
                _ => format!("{stars} in {} (par {})", counted(turns, "turn"), entry.grade.par),
            };
            let which = match id.try_number.get() {
                1 => String::new(),
                number => format!(", try {number}"),
            };
            format!("Stop Thief, daily case {date}{which}: {how}.")
        });
        Aftermath {
            news,
            stamps_poster: stamped.is_some(),
            ending: after.ending.clone().filter(|_| before.ending.is_none()),
            share,
            another_try: if is_lesson { id.clone() } else { self.unplayed_try(id.next_try()) },
            next: after.after(id).cloned(),
        }
    }
}
