//! One player's record of stars, streaks and puzzles. `docs/formats.md` describes its text.

use std::fmt;

use serde_json::Value;

pub use super::fact::Notice;
use super::fact::{Fact, Subject, crook_named};
use super::{CaseId, Date, Stars};
use crate::error::{Result, refuse};
use crate::text::quoted;
use crate::thief::Crook;

const MAGIC: &str = "stop-thief record";
/// Version 1 is the JSON that the page stored in release 1.3.
const VERSION: u64 = 2;
/// The last line, which shows that the text was not cut short.
const END: &str = "end";

/// A record only gains facts, apart from an undone capture, so merging two loses nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// In the order of their subjects.
    facts: Vec<Fact>,
}

/// Makes any text one word of a line.
fn one_word(text: &str) -> String {
    let word = text.replace(|c: char| c.is_whitespace() || c.is_control(), "+");
    if word.is_empty() { "+".into() } else { word }
}

/// The facts of the JSON that the page stored in release 1.3.
fn facts_of_version_1(text: &str) -> Option<Vec<Fact>> {
    let record: Value = serde_json::from_str(text).ok()?;
    let crooks = |names: &Value| -> Option<Vec<Crook>> {
        names.as_array()?.iter().map(|name| crook_named(name.as_str()?)).collect()
    };
    let mut facts = Vec::new();
    for (key, value) in record.as_object()? {
        match key.as_str() {
            "puzzles" => {
                for (link, guesses) in value.as_object()? {
                    let score = guesses.as_u64()?.try_into().ok()?;
                    facts.push(Fact { subject: Subject::Puzzle(one_word(link)), score });
                }
            }
            "days" => {
                for day in value.as_array()? {
                    facts.push(Subject::Day(day.as_str()?.parse().ok()?).into());
                }
            }
            "caught" => {
                facts.extend(crooks(value)?.into_iter().map(|it| Subject::Caught(it).into()))
            }
            "jails" => {
                for (game, jailed) in value.as_object()? {
                    let in_jail = |crook| Subject::Jailed(one_word(game), crook).into();
                    facts.extend(crooks(jailed)?.into_iter().map(in_jail));
                }
            }
            _ => return None,
        }
    }
    Some(facts)
}

fn facts_of_lines(text: &str) -> Result<Vec<Fact>> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let version = lines.next().and_then(|(_, line)| line.strip_prefix(MAGIC)?.trim().parse().ok());
    match version {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => refuse!(
            NewerSave,
            "this record has format {newer}, from a newer stop-thief: update the program to open it"
        ),
        _ => refuse!(NotASave, "this is not a record of stop-thief"),
    }
    let mut facts = Vec::new();
    let mut has_ended = false;
    for (number, line) in lines {
        has_ended = line == END;
        match Fact::read(line) {
            Some(fact) => facts.push(fact),
            None if has_ended => {}
            None => {
                refuse!(DamagedSave, "the record is damaged at line {number}: {}", quoted(line))
            }
        }
    }
    if !has_ended {
        refuse!(DamagedSave, "the record is cut short: its last line should be {END}");
    }
    Ok(facts)
}

impl Progress {
    pub const MAX_FILE_SIZE: usize = 4 << 20;

    /// Reads a record of any version.
    pub fn read(text: &str) -> Result<Self> {
        if text.len() > Self::MAX_FILE_SIZE {
            refuse!(NotASave, "this is too large for a record: the limit is 4 MiB");
        }
        let facts = if text.trim_start().starts_with('{') {
            let Some(facts) = facts_of_version_1(text) else {
                refuse!(DamagedSave, "this is not a record of stop-thief, or it is damaged");
            };
            facts
        } else {
            facts_of_lines(text)?
        };
        let mut progress = Self::default();
        progress.merge(Self { facts });
        Ok(progress)
    }

    /// Adds all that another record has. Where both have a result, the better one is kept.
    pub fn merge(&mut self, other: Self) {
        self.facts.extend(other.facts);
        self.facts.sort_by(|one, other| one.subject.cmp(&other.subject));
        self.facts.dedup_by(|later, kept| {
            let is_same = later.subject == kept.subject;
            if is_same {
                kept.score = kept.better(later.score);
            }
            is_same
        });
    }

    fn place_of(&self, subject: &Subject) -> Result<usize, usize> {
        self.facts.binary_search_by(|fact| fact.subject.cmp(subject))
    }

    fn score(&self, subject: &Subject) -> Option<u32> {
        self.place_of(subject).ok().map(|index| self.facts[index].score)
    }

    /// The first result stands, since whoever plays a route or a puzzle again knows the answer.
    fn add(&mut self, fact: Fact) {
        if let Err(index) = self.place_of(&fact.subject) {
            self.facts.insert(index, fact);
        }
    }

    /// The stars of one try, if it has ended.
    pub fn result(&self, id: &CaseId) -> Option<Stars> {
        Stars::new(self.score(&Subject::Case(id.clone()))? as u8)
    }

    fn results(&self) -> impl Iterator<Item = (&CaseId, Stars)> {
        self.facts.iter().filter_map(|fact| match &fact.subject {
            Subject::Case(id) => Some((id, Stars::new(fact.score as u8)?)),
            _ => None,
        })
    }

    pub fn has_played_any_case(&self) -> bool {
        self.results().next().is_some()
    }

    /// Like [`Self::has_played_any_case`], but lessons do not count.
    pub fn has_ended_a_case(&self) -> bool {
        self.results().any(|(id, _)| !id.name.starts_with("lesson"))
    }

    /// The most stars of any try at this case.
    pub fn best(&self, case: &CaseId) -> Stars {
        let tries = self.results().filter(|(id, _)| id.is_same_case(case));
        tries.map(|(_, stars)| stars).max().unwrap_or_default()
    }

    /// The first try, from `id` on, that has not been played to its end.
    pub fn unplayed_try(&self, mut id: CaseId) -> CaseId {
        while self.result(&id).is_some() {
            id = id.next_try();
        }
        id
    }

    pub(super) fn add_result(&mut self, id: CaseId, stars: Stars) {
        self.add(Fact { subject: Subject::Case(id), score: stars.count().into() });
    }

    /// Notes a puzzle that has been solved. `link` is the query of its address on the page.
    pub fn add_puzzle(&mut self, link: &str, guesses: u32) {
        self.add(Fact { subject: Subject::Puzzle(one_word(link)), score: guesses });
    }

    /// Each solved puzzle's link, with the guesses that it took.
    pub fn puzzles(&self) -> impl Iterator<Item = (&str, u32)> {
        self.facts.iter().filter_map(|fact| match &fact.subject {
            Subject::Puzzle(link) => Some((link.as_str(), fact.score)),
            _ => None,
        })
    }

    /// Notes that the case or a puzzle of `date` has been solved. It counts for the streak on that
    /// day, and on the day before for a friend in another time zone. One that was `begun` on its
    /// day also counts after midnight.
    pub fn add_daily(&mut self, date: Date, begun: Date, today: Date) {
        let is_current = |day: Date| day == date || day == date.day_before();
        if is_current(today) || is_current(begun) && today.day_before() == date {
            self.add(Subject::Day(date).into());
        }
    }

    /// The days in a row up to today, or up to yesterday while today's can still be solved.
    pub fn streak(&self, today: Date) -> usize {
        let is_solved = |day: &Date| self.score(&Subject::Day(*day)).is_some();
        let last = if is_solved(&today) { today } else { today.day_before() };
        std::iter::successors(Some(last), |day| Some(day.day_before()))
            .take_while(is_solved)
            .count()
    }

    pub fn add_capture(&mut self, crook: Crook) {
        self.add(Subject::Caught(crook).into());
    }

    /// Replaces the thieves who are in jail in one game.
    pub fn set_jail(&mut self, game: &str, jailed: &[Crook]) {
        let game = one_word(game);
        self.facts.retain(|fact| !matches!(&fact.subject, Subject::Jailed(own, _) if *own == game));
        for &crook in jailed {
            self.add(Subject::Jailed(game.clone(), crook).into());
        }
    }

    /// Whether this thief has been caught in any game, case or puzzle.
    pub fn has_caught(&self, crook: Crook) -> bool {
        self.facts.iter().any(|fact| {
            matches!(fact.subject, Subject::Caught(own) | Subject::Jailed(_, own) if own == crook)
        })
    }

    pub fn has_seen(&self, notice: Notice) -> bool {
        self.score(&Subject::Seen(notice)).is_some()
    }

    pub fn add_notice(&mut self, notice: Notice) {
        self.add(Subject::Seen(notice).into());
    }

    /// Whether a full game should offer the lessons. It does so once, and only to a newcomer.
    pub fn offers_lessons(&self) -> bool {
        !self.has_seen(Notice::LessonsOffered) && !self.has_played_any_case()
    }
}

/// The text of the record, in the latest version.
impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC} {VERSION}")?;
        self.facts.iter().try_for_each(|fact| writeln!(f, "{fact}"))?;
        writeln!(f, "{END}")
    }
}
