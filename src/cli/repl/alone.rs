//! Playing alone: introducing a case, keeping the player's record, and going on to another case.

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::Repl;
use crate::cli::console::Console;
use crate::cli::flags::SaveFlags;
use crate::cli::fullscreen::Report;
use crate::cli::solo::{CaseNotice, open_case, record_file, unfinished_case};
use crate::engine::{Command, Event, Request, View};
use crate::render::terminal::solo::overview;
use crate::render::{self, next_challenge};
use crate::save::Mode;
use crate::solo::{
    Aftermath, Assignment, CaseId, CaseKind, Catalog, Date, Notice, Overview, Progress, Stars,
};

impl Repl {
    /// Has a case open with the player's progress.
    pub fn showing_progress(self, shows_progress: bool) -> Self {
        Self { shows_progress, ..self }
    }

    /// Changes the record of a person at a terminal. A script, or a record that cannot be written,
    /// gets the result from a copy.
    fn change_record<T>(console: &mut Console, change: impl Fn(&mut Progress) -> T) -> T {
        if console.interactive {
            match record_file::update(&change) {
                Ok(result) => return result,
                Err(error) => console.warn(format!("your record is NOT saved: {error:#}")),
            }
        }
        change(&mut record_file::read().unwrap_or_default())
    }

    /// Says which case this is, and what is new about it.
    pub(super) fn introduce_case(&mut self, console: &mut Console) -> Result<()> {
        let Some(assignment) = self.game.setup().assignment().cloned() else { return Ok(()) };
        let catalog = Catalog::built_in();
        let progress = record_file::read()?;
        let entry = catalog.entry(&assignment.id).ok();
        entry
            .iter()
            .for_each(|it| console.emit(&CaseNotice::opened(it, &assignment.id, &progress)));
        let is_fresh = !self.output.journal.is_resumed();
        let introduction = catalog.introduction(&assignment.id, &progress).filter(|_| is_fresh);
        // What is to be read first is printed first at a prompt, but opened last as a window.
        let shows_progress = std::mem::take(&mut self.shows_progress) && is_fresh;
        if !console.has_full_screen() {
            if shows_progress {
                self.list_cases(console, &catalog, &progress);
            }
            console.say(format!("{}.", assignment.title));
            if assignment.lesson.is_some() && !progress.has_played_any_case() {
                console.say("If you know the game, type cases classic-1 to skip the lessons.");
            }
        }
        if assignment.lesson.is_none() {
            self.brief(console, &assignment, introduction, &progress)?;
            if is_fresh && console.interactive && progress.result(&assignment.id).is_some() {
                let text = "You have played this route before, so it cannot change your stars.";
                console.show_text("", format!("{text} retry opens a new one."));
            }
        }
        if shows_progress && console.has_full_screen() {
            self.list_cases(console, &catalog, &progress);
        }
        Ok(())
    }

    /// Gives any introduction of the thief, with an example of his trick, and says what earns the stars.
    fn brief(
        &mut self,
        console: &mut Console,
        assignment: &Assignment,
        introduction: Option<String>,
        progress: &Progress,
    ) -> Result<()> {
        let mut texts = Vec::new();
        match (introduction, self.game.setup().rules.crook()) {
            (Some(text), Some(_)) if !console.json => {
                let listener = self.listener();
                let example = self.game.run(self.sender(), Command::Example, listener)?.events;
                let introduced = example.map(|event| match event {
                    Event::Example { steps, .. } => Event::Example { text: text.clone(), steps },
                    other => other,
                });
                let introduced = introduced.collect_vec();
                self.output.tell(console, introduced.into_iter(), None);
            }
            (text, _) => texts.extend(text),
        }
        // The full screen's panel has the par and the limit.
        let is_news = !progress.has_ended_a_case() && !self.output.journal.is_resumed();
        if is_news || !console.has_full_screen() {
            texts.push(render::solo::terms(assignment));
        }
        if !texts.is_empty() {
            console.show_text(&assignment.title, texts.join("\n"));
        }
        if assignment.id.try_number.get() > 1 {
            console
                .say(format!("This is try {}, with a route of its own.", assignment.id.try_number));
        }
        Ok(())
    }

    fn list_cases(&self, console: &mut Console, catalog: &Catalog, progress: &Progress) {
        let text = overview(&Overview::new(catalog, progress, Date::today()), "type cases");
        console.show_text("Your progress", text);
    }

    fn record_result(&self, console: &mut Console, id: &CaseId, result: (Stars, u32)) -> Aftermath {
        let catalog = Catalog::built_in();
        // A kept game does not say when it was begun, so it gets the benefit of the doubt.
        let begun = id.date.filter(|_| self.output.journal.is_resumed()).or(self.begun);
        let today = Date::today();
        Self::change_record(console, |it| {
            it.finish(&catalog, id, result, [begun.unwrap_or(today), today])
        })
    }

    /// Puts a case that has just ended, or a puzzle that has just been solved, into the record.
    pub(super) fn keep_record(&mut self, console: &mut Console) {
        let setup = self.game.setup();
        match (&setup.mode, self.game.record()) {
            (Mode::Solo(assignment), _) if self.aftermath.is_none() => {
                if let View::Chase(chase) = self.game.view(self.onlookers())
                    && let Some(solo) = chase.solo
                    && let Some(result) = solo.result
                {
                    let result = (result.stars, solo.turns);
                    self.aftermath = Some(self.record_result(console, &assignment.id, result));
                }
            }
            (&Mode::Puzzle(clues), Some(record)) if console.interactive => {
                let View::Puzzle(puzzle) = self.game.view(self.onlookers()) else { return };
                if puzzle.is_caught {
                    let link = record.link_to_puzzle(clues);
                    Self::change_record(console, |progress| {
                        progress.add_puzzle(&link, puzzle.misses.len() as u32 + 1);
                        puzzle.wanted.into_iter().for_each(|crook| progress.add_capture(crook));
                    });
                }
            }
            _ => {}
        }
    }

    /// What follows from a game that has ended: news for the record, and what to play next.
    pub(super) fn epilogue(&self) -> Vec<String> {
        let setup = self.game.setup();
        if let (Some(aftermath), Some(assignment)) = (&self.aftermath, setup.assignment()) {
            let share = aftermath.share.as_ref();
            let share =
                share.map(|line| format!("To share: {line} Play it: {}", assignment.id.command()));
            let news = (!aftermath.news.is_empty()).then(|| aftermath.news.join(" "));
            return news.into_iter().chain(aftermath.ending.clone()).chain(share).collect();
        }
        let challenge = next_challenge(setup, &self.game.view(self.onlookers()));
        let challenge = challenge.filter(|_| self.client.at_prompt && self.game.record().is_some());
        let suggestion = challenge.map(|challenge| {
            let flag = |(key, value): &(&str, String)| {
                format!("--{key} {}", shlex::try_quote(value).unwrap_or_default())
            };
            let flags = challenge.settings.iter().map(flag).join(" ");
            format!("Next, try {}: stop-thief play {flags}", challenge.name)
        });
        Vec::from_iter(suggestion)
    }

    /// Offers the lessons to a newcomer, in the first full game only.
    pub(super) fn offer_lessons(&self, console: &mut Console) {
        let setup = self.game.setup();
        let is_own_game = self.game.record().is_some() && setup.seats().people() > 0;
        if console.interactive
            && matches!(setup.mode, Mode::Play(_))
            && is_own_game
            && record_file::read().is_ok_and(|progress| progress.offers_lessons())
            && record_file::update(|progress| progress.add_notice(Notice::LessonsOffered)).is_ok()
        {
            console.say("New here? Short lessons teach the game: quit, and run stop-thief solo");
        }
    }

    /// Carries out `retry`, `next` or `cases`.
    pub(super) fn change_case(&mut self, console: &mut Console, request: &Request) -> Result<()> {
        let current =
            self.game.setup().assignment().context("that is for stop-thief solo")?.clone();
        let catalog = Catalog::built_in();
        let is_lesson = current.kind() == CaseKind::Lesson;
        if *request == Request::Retry && self.aftermath.is_none() && !is_lesson {
            self.record_result(console, &current.id, (Stars::default(), 0));
        }
        let progress = record_file::read()?;
        let today = Date::today();
        let case = match request {
            Request::Cases(name) if name.is_empty() => {
                catalog
                    .entries()
                    .iter()
                    .for_each(|it| console.emit(&CaseNotice::listed(it, &progress)));
                self.list_cases(console, &catalog, &progress);
                return Ok(());
            }
            Request::Cases(name) => catalog.find(name, None, today)?,
            Request::Retry if is_lesson => current.id.clone(),
            Request::Retry => current.id.next_try(),
            _ => {
                let overview = Overview::new(&catalog, &progress, today);
                let after_result = self.aftermath.as_ref().and_then(|it| it.next.as_ref());
                match after_result.or(overview.after(&current.id)) {
                    Some(next) => CaseId::first_try(&next.id.name, next.id.date),
                    None if current.kind() == CaseKind::Daily => {
                        bail!(
                            "you have finished the campaign, and tomorrow brings a new daily case"
                        )
                    }
                    None => bail!("one star in this case opens the next. retry gives a new route"),
                }
            }
        };
        let kind = catalog.entry(&case)?.kind;
        if is_lesson && kind == CaseKind::Campaign {
            Self::change_record(console, |progress| progress.add_notice(Notice::LessonsSkipped));
        }
        let id = match kind {
            CaseKind::Campaign | CaseKind::Daily if console.interactive => {
                let is_wanted = |id: &CaseId| id.is_same_case(&case) && *request != Request::Retry;
                let unfinished = unfinished_case(&progress, is_wanted).map(|(id, _)| id);
                unfinished.unwrap_or_else(|| progress.unplayed_try(case))
            }
            _ => case,
        };
        if id == current.id && !is_lesson && self.aftermath.is_none() {
            bail!("that is the case that you are playing");
        }
        self.switch_to(console, &id, &progress)
    }

    fn switch_to(&mut self, console: &mut Console, id: &CaseId, progress: &Progress) -> Result<()> {
        let no_file = SaveFlags { save: None, resume: false };
        let (session, journal) = open_case(id, &no_file, progress, console)?;
        self.output.presenter.finish_line(console);
        *self = Self { client: self.client, ..Self::new(session, journal, console) };
        console.tell_screen(Report::NewCase);
        if console.has_full_screen() {
            self.greet(console)?;
        }
        self.begin(console)
    }
}
