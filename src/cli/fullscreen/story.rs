//! Turns a full game's events into the reports that tell them on the screen.

use std::time::Duration;

use itertools::Itertools;

use super::link::{Report, Scene, Slideshow, Words};
use super::slides;
use crate::engine::{Event, Seat};
use crate::render::terminal::{answers, notes};
use crate::render::{self, Audience, Beat, Narrator, Shown, Subject};
use crate::save::Setup;
use crate::thief::{Crook, Outcome};

/// Long enough to see where somebody else's pawn has stopped.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(400);
const PAUSE_AFTER_VERDICT: Duration = Duration::from_millis(1200);
const PAUSE_AFTER_ESCAPE_CLUE: Duration = Duration::from_millis(400);

/// Tables are laid out for the smallest screen.
const ANSWER_SIZE: (usize, usize) = (78, 24);

pub struct Story<'a> {
    pub setup: &'a Setup,
    /// The seat that gave the command, whose own moves need no pause.
    pub mover: Option<Seat>,
    /// Whether opponents share the keyboard.
    pub is_shared: bool,
    /// Whether the board shows the marks of the person to act.
    pub shows_marks: bool,
}

fn text_of(beat: Beat) -> String {
    match beat.shown {
        Shown::Lines(text) | Shown::Part(text) => text,
        Shown::Suspense(text) => text.into(),
        Shown::Picture(picture) => picture.text().join("\n"),
    }
}

impl Story<'_> {
    pub fn tell(&self, events: impl Iterator<Item = Event>) -> Vec<Report> {
        let mut reports = Vec::new();
        for event in events {
            let owner = if self.is_shared { event.owner() } else { None };
            let mut told = self.scenes(&event).into_iter().map(Report::Scene).collect_vec();
            told.extend(self.answer(&event));
            for report in told {
                add(
                    &mut reports,
                    owner.map(|seat| self.setup.seats().name_on_screen(seat)),
                    report,
                );
            }
        }
        reports
    }

    /// The scenes of something that has happened. An answer to a question has none.
    pub fn scenes(&self, event: &Event) -> Vec<Scene> {
        let mut scenes = Vec::new();
        let walk = match event {
            Event::Go { by, path, .. } => Some((by.seat, path.clone())),
            Event::Ride { by, to } => Some((by.seat, vec![to.square])),
            Event::Card { by, to: Some(to), target, .. } => {
                Some((target.unwrap_or(by.seat), vec![to.square]))
            }
            _ => None,
        };
        if let Some((by, phrase)) = render::deed(self.setup, event, Audience::Keypad) {
            let is_worth_a_look = walk.is_some() || matches!(event, Event::Card { .. });
            let is_own = self.mover == Some(by.seat);
            scenes.push(Scene {
                words: Some(Words::Deed { player: by.name_on_screen(), phrase }),
                pause: if is_worth_a_look && !is_own { PAUSE_AFTER_MOVE } else { Duration::ZERO },
                walk,
                headline: card_headline(self.setup, event),
                ..Scene::default()
            });
        }
        let mut beats = Vec::new();
        Narrator::new(self.setup).addressing(Audience::Keypad).tell_one(event, |it| beats.push(it));
        // The narrator starts with the same deed, as a sentence of its own.
        let already_told = scenes.len();
        scenes.extend(
            beats.into_iter().skip(already_told).map(|beat| scene(self.setup, event, beat)),
        );
        scenes
    }

    fn answer(&self, event: &Event) -> Option<Report> {
        let board = &self.setup.board;
        let text = match event {
            Event::Review(review) => {
                return Some(Report::Slides(slides::review(self.setup, review)?));
            }
            Event::Why { why, .. } => return Some(Report::Slides(slides::why(board, why)?)),
            Event::Trail { spaces, numbers, tricks, .. } => {
                return Some(Report::Slides(slides::trail(board, spaces, numbers, tricks)?));
            }
            Event::Solution { steps, .. } => {
                let slides = slides::walkthrough(self.setup, None, steps)?;
                return Some(Report::Slides(Slideshow {
                    title: "A way to three stars".into(),
                    slides,
                }));
            }
            Event::Example { text, steps } => {
                let opening = format!("{text} Next shows an example, which is not your case.");
                let slides = slides::walkthrough(self.setup, Some(opening), steps)?;
                let title = Crook::name_or_classic(self.setup.rules.crook()).into();
                return Some(Report::Slides(Slideshow { title, slides }));
            }
            Event::Marks { .. } if self.shows_marks => return None,
            Event::Marks { notes, .. } => notes::words(notes),
            _ => {
                let mut parts = Vec::new();
                answers::tell(self.setup, event, ANSWER_SIZE, &mut |beat| {
                    parts.push(text_of(beat));
                });
                parts.join("\n")
            }
        };
        (!text.is_empty()).then_some(Report::Text(text))
    }
}

/// A card that is played on a person must stay in sight after the log has moved on.
fn card_headline(setup: &Setup, event: &Event) -> Option<String> {
    let Event::Card { by, card, target: Some(target), .. } = event else { return None };
    if *target == by.seat || setup.players.is_bot(*target) {
        return None;
    }
    let victim = setup.players.name_in_sentence(*target);
    Some(format!("{} played \"{}\" on {victim}.", by.name_on_screen(), card.title))
}

fn headline(event: &Event) -> Option<String> {
    let Event::Arrest { by: Some(by), space, outcome, .. } = event else { return None };
    Some(match outcome {
        Outcome::Wrong => format!("{} made a wrong arrest at {space}.", by.name_on_screen()),
        Outcome::Escaped => {
            format!("{} found the thief on {space}, but the thief escaped.", by.name_on_screen())
        }
        Outcome::Caught => format!("{} caught the thief on {space}!", by.name_on_screen()),
    })
}

fn scene(setup: &Setup, event: &Event, beat: Beat) -> Scene {
    let Beat { cues, waits, subject, .. } = beat;
    let is_suspense = matches!(beat.shown, Shown::Suspense(_));
    let text = text_of(beat).trim().replace('\n', " ");
    let headline = match subject {
        Some(Subject::Verdict(_)) if setup.is_lesson() => Some(text.clone()),
        Some(Subject::Verdict(_)) => headline(event),
        _ => None,
    };
    let (words, pause) = match subject {
        Some(Subject::Verdict(_)) if setup.is_lesson() => {
            (Some(Words::Sentence(text)), PAUSE_AFTER_MOVE)
        }
        _ if is_suspense => (None, Duration::ZERO),
        Some(Subject::Clue(clue)) if !matches!(event, Event::Replay { .. }) => {
            let pause = if clue.fleeing { PAUSE_AFTER_ESCAPE_CLUE } else { Duration::ZERO };
            (Some(Words::Opening(format!("Clue {}: {text}", clue.n))), pause)
        }
        Some(Subject::Verdict(_)) => (Some(Words::Sentence(text)), PAUSE_AFTER_VERDICT),
        _ => (Some(Words::Opening(text)), Duration::ZERO),
    };
    Scene { words, headline, walk: None, cues, waits_for_sound: waits, pause }
}

/// Adds a report for everybody, or for its `owner`. Texts that follow each other become one.
fn add(reports: &mut Vec<Report>, owner: Option<String>, report: Report) {
    let last = match (reports.last_mut(), &owner) {
        (Some(Report::Private { report, .. }), Some(_)) => Some(&mut **report),
        (last, None) => last,
        _ => None,
    };
    match (last, report, owner) {
        (Some(Report::Text(earlier)), Report::Text(text), _) => earlier.extend(["\n", &text]),
        (_, report, Some(owner)) => reports.push(Report::Private { owner, report: report.into() }),
        (_, report, None) => reports.push(report),
    }
}
