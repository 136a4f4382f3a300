//! The lessons, the campaign and the daily cases, read from the files under `cases/`.

use super::lesson::LINE_BREAK;
use super::{CaseId, CaseKind, DAILY, Date, Grade, Progress};
use crate::error::{Result, refuse};
use crate::text::{first_word, narrowed, nearest, quoted};
use crate::thief::{Crook, Wanted};

/// A case allows this many turns beyond its par. That leaves time for a second proof after a
/// missed one.
const SPARE_TURNS: u32 = 3;
/// A lesson is not meant to be lost.
const LESSON_TURN_LIMIT: u32 = 99;
/// What stands in place of a town for the original board.
const ORIGINAL_BOARD: &str = "1979";

/// One lesson or case, whatever its try.
#[derive(Clone, Debug)]
pub struct CaseEntry {
    pub name: String,
    pub kind: CaseKind,
    pub title: String,
    /// `None` for the classic thief.
    pub wanted: Option<Crook>,
    /// As `--town` takes it. `None` for the 1979 board.
    pub town: Option<String>,
    pub grade: Grade,
    /// In a thief's first case, the words that introduce him.
    pub introduction: Option<String>,
    lesson_lines: Vec<String>,
}

pub struct Catalog {
    /// The lessons, and then the campaign.
    entries: Vec<CaseEntry>,
    /// The daily cases take these in turn.
    dailies: Vec<CaseEntry>,
    pub(super) ending: String,
}

/// Each line's first word and the rest. An indented line goes on with the one before it.
fn directives(text: &str) -> Vec<(&str, String)> {
    let mut directives: Vec<(&str, String)> = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
        match directives.last_mut() {
            Some((_, value)) if line.starts_with(' ') => value.extend([" ", line.trim()]),
            _ => directives.push((first_word(line).0, first_word(line).1.into())),
        }
    }
    directives
}

impl CaseEntry {
    /// Reads `THIEF TOWN par N depth N routes N`.
    fn of_case(name: &str, kind: CaseKind, terms: &str) -> Option<Self> {
        let [thief, town, "par", par, "depth", depth, "routes", routes] =
            Vec::from_iter(terms.split_whitespace())[..]
        else {
            return None;
        };
        let wanted = thief.parse::<Wanted>().ok()?.crook(0, 0);
        Some(Self {
            name: name.into(),
            kind,
            title: Crook::name_or_classic(wanted).into(),
            wanted,
            town: (town != ORIGINAL_BOARD).then(|| town.into()),
            grade: Grade {
                par: par.parse().ok()?,
                depth: depth.parse().ok()?,
                routes: routes.parse().ok()?,
            },
            introduction: None,
            lesson_lines: Vec::new(),
        })
    }

    /// Reads `NAME TOWN par N`, and then the title.
    fn of_lesson(line: &str) -> Option<Self> {
        let (terms, title) = line.split_once(": ")?;
        let (name, terms) = first_word(terms);
        let case =
            Self::of_case(name, CaseKind::Lesson, &format!("classic {terms} depth 0 routes 1"))?;
        Some(Self { title: format!("Lesson {}: {title}", name.rsplit_once('-')?.1), ..case })
    }

    pub fn turn_limit(&self) -> u32 {
        if self.kind == CaseKind::Lesson { LESSON_TURN_LIMIT } else { self.grade.par + SPARE_TURNS }
    }

    /// What [`Setup::of_case`](crate::save::Setup::of_case) needs for one try at it.
    pub fn settings(&self, id: &CaseId) -> Vec<(&'static str, String)> {
        let mut settings = vec![
            ("case", self.name.clone()),
            ("try", id.try_number.to_string()),
            ("title", self.title.clone()),
            ("par", self.grade.par.to_string()),
            ("depth", self.grade.depth.to_string()),
            ("routes", self.grade.routes.to_string()),
            ("limit", self.turn_limit().to_string()),
        ];
        settings.extend(id.date.map(|date| ("date", date.to_string())));
        settings.extend(self.wanted.map(|crook| ("wanted", crook.to_string())));
        settings.extend(self.town.clone().map(|town| ("town", town)));
        if self.kind == CaseKind::Lesson {
            settings.push(("lesson", self.lesson_lines.join(&format!(" {LINE_BREAK} "))));
        }
        settings
    }
}

impl Catalog {
    pub fn built_in() -> Self {
        let files = concat!(
            include_str!("../../cases/lessons.txt"),
            include_str!("../../cases/campaign.txt"),
            include_str!("../../cases/daily.txt"),
        );
        Self::read(files).expect("the tests open every case")
    }

    fn read(text: &str) -> Option<Self> {
        let mut catalog = Self { entries: Vec::new(), dailies: Vec::new(), ending: String::new() };
        let mut introduction = None;
        for (key, value) in directives(text) {
            match key {
                "lesson" => catalog.entries.push(CaseEntry::of_lesson(&value)?),
                "introduction" => introduction = Some(value),
                "case" => {
                    let (name, terms) = first_word(&value);
                    let mut case = CaseEntry::of_case(name, CaseKind::Campaign, terms)?;
                    case.title += &format!(", case {}", name.rsplit_once('-')?.1);
                    catalog.entries.push(CaseEntry { introduction: introduction.take(), ..case });
                }
                "ending" => catalog.ending = value,
                "daily" => {
                    catalog.dailies.push(CaseEntry::of_case(DAILY, CaseKind::Daily, &value)?)
                }
                _ => catalog.entries.last_mut()?.lesson_lines.push(format!("{key} {value}")),
            }
        }
        Some(catalog)
    }

    /// The lessons, and then the cases of the campaign.
    pub fn entries(&self) -> &[CaseEntry] {
        &self.entries
    }

    pub fn of_kind(&self, kind: CaseKind) -> impl Iterator<Item = &CaseEntry> {
        self.entries.iter().filter(move |entry| entry.kind == kind)
    }

    pub fn daily(&self, date: Date) -> CaseEntry {
        let entry = &self.dailies[date.day_number() as usize % self.dailies.len()];
        CaseEntry { title: format!("The daily case of {date}"), ..entry.clone() }
    }

    /// The first try at the case that a typed name stands for. A daily case without a `date` is today's.
    pub fn find(&self, typed: &str, date: Option<Date>, today: Date) -> Result<CaseId> {
        let name = narrowed(typed.trim()).to_lowercase().replace([' ', '_'], "-");
        if name == DAILY {
            return Ok(CaseId::first_try(DAILY, Some(date.unwrap_or(today))));
        }
        let id = CaseId::first_try(&name, None);
        self.entry(&id)?;
        if date.is_some() {
            refuse!(
                Settings,
                "only the case daily has a date, and {name} is the same on every day"
            );
        }
        Ok(id)
    }

    /// The words that introduce the thief, if this try is to open with them: in his first case of
    /// the campaign, and in any case of a thief with a trick whom the player has never caught.
    pub fn introduction(&self, id: &CaseId, progress: &Progress) -> Option<String> {
        let entry = self.entry(id).ok().filter(|_| id.try_number.get() == 1)?;
        let stranger = entry.wanted.filter(|&crook| !progress.has_caught(crook));
        let first_case =
            || self.entries.iter().find(|it| stranger.is_some() && it.wanted == stranger);
        entry.introduction.or_else(|| first_case()?.introduction.clone())
    }

    pub fn entry(&self, id: &CaseId) -> Result<CaseEntry> {
        if let Some(date) = id.date {
            return Ok(self.daily(date));
        } else if let Some(entry) = self.entries.iter().find(|entry| entry.name == id.name) {
            return Ok(entry.clone());
        }
        let names = || self.entries.iter().map(|entry| entry.name.as_str()).chain([DAILY]);
        let with_number = format!("{}-1", id.name);
        let meant = names().find(|&name| name == with_number).or(nearest(&id.name, names()));
        let guess = meant.map(|meant| format!(" Did you mean {meant}?")).unwrap_or_default();
        refuse!(
            Settings,
            "there is no lesson or case called {}.{guess} Names look like lesson-1, classic-1, lou-3 and daily",
            quoted(&id.name)
        )
    }
}
