//! How a lesson or a case stands, and the steps that explain one, in the terms that the page draws.

use serde::Serialize;

use crate::board::Area;
use crate::engine::{ChaseView, Event, LessonView, WalkthroughStep};
use crate::render;
use crate::save::Setup;
use crate::solo::{CaseId, Stars};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct SoloState {
    id: CaseId,
    title: String,
    /// What the stars are for. A lesson has no such terms.
    terms: Option<String>,
    /// Such as "Turn 2 of 9, par 6".
    standing: String,
    /// Says how many stars the try can still earn, once that is less than all.
    stars_left: Option<String>,
    was_helped: bool,
    turns: u32,
    /// Present once the try has ended.
    stars: Option<Stars>,
    lesson: Option<LessonView>,
    /// In a lesson, the areas of the clues that come after the shown route.
    areas_to_search: Vec<Area>,
}

impl SoloState {
    pub(super) fn of(setup: &Setup, chase: &ChaseView) -> Option<Self> {
        let assignment = setup.assignment()?;
        let solo = chase.solo.as_ref()?;
        let mut areas_to_search = Vec::new();
        if let Some(lesson) = &solo.lesson {
            let hidden = (chase.latest as usize).saturating_sub(lesson.shown_route.len());
            areas_to_search.extend(chase.clues.iter().rev().take(hidden).map(|clue| clue.area()));
        }
        Some(Self {
            id: assignment.id.clone(),
            title: assignment.title.clone(),
            terms: assignment.lesson.is_none().then(|| render::solo::terms(assignment)),
            standing: render::solo::standing(solo),
            stars_left: render::solo::stars_left(solo),
            was_helped: solo.was_helped,
            turns: solo.turns,
            stars: solo.result.as_ref().map(|result| result.stars),
            lesson: solo.lesson.clone(),
            areas_to_search,
        })
    }
}

/// One step of a solution or of a worked example.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Slide {
    step: WalkthroughStep,
    /// The area of the step's clue.
    area: Option<Area>,
    /// The clue in words, and what follows from it.
    caption: String,
}

impl Slide {
    /// The steps of any solution or example among the events.
    pub(super) fn all_in(setup: &Setup, events: &[Event]) -> Vec<Self> {
        let mut slides = Vec::new();
        for event in events {
            let (Event::Solution { steps, .. } | Event::Example { steps, .. }) = event else {
                continue;
            };
            for step in steps {
                slides.push(Self {
                    step: step.clone(),
                    area: step.clues.last().map(|clue| clue.display.area()),
                    caption: render::solo::walkthrough_step(
                        &setup.board,
                        setup.rules.crook(),
                        step,
                    ),
                });
            }
        }
        slides
    }
}
