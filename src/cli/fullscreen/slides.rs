//! A review, a trail and the answer to `why`, as drawings on the board.

use std::sync::Arc;

use itertools::Itertools;

use super::link::{Slide, Slideshow};
use super::position::thief_pawn;
use crate::board::{Board, Space, Squares};
use crate::engine::{MarkedClue, Moment, Review, TrickUse, WalkthroughStep, Why};
use crate::picture::Paint;
use crate::render::map::{Highlight, Markings, Pawn};
use crate::render::terminal::review::NOTHING_STOOD_OUT;
use crate::render::{self, meaning, review_title};
use crate::save::Setup;
use crate::text::{counted, listed, whole_percent};

/// A slide about one clue shows this many steps of the route up to it.
const RECENT_STEPS: usize = 5;
const MAX_SPACES_LISTED: usize = 8;

/// A space of a route, with the number of its clue.
type Step = (Space, u64);

/// A route in which each space has the number of its latest clue, with the thief at its end.
fn route_slide(squares: &Squares, steps: &[Step], text: String) -> Slide {
    let mut markings = Markings::default();
    markings.add_route(squares, &steps.iter().map(|&(space, _)| space).collect_vec());
    for &(space, clue) in steps.iter().rev().unique_by(|(space, _)| space) {
        markings.tags.push((space, clue.to_string(), Paint::LitStreet(0)));
    }
    let end = steps.last().and_then(|&(space, _)| squares.of_space(space));
    markings.pawns.extend(end.map(thief_pawn));
    Slide { text, markings, focus: end, ..Slide::default() }
}

fn recent(steps: &[Step], last: usize) -> &[Step] {
    &steps[(last + 1).saturating_sub(RECENT_STEPS)..=last]
}

pub fn trail(
    board: &Board,
    spaces: &[Space],
    numbers: &[u64],
    tricks: &[TrickUse],
) -> Option<Slideshow> {
    let squares = board.squares()?;
    let steps = spaces.iter().copied().zip(numbers.iter().copied()).collect_vec();
    let text = format!(
        "The thief went from {} to {}. The small number beside a space is its clue. \
         Next follows the route one move at a time.",
        spaces.first()?,
        spaces.last()?
    );
    let mut slides = vec![route_slide(squares, &steps, text)];
    for (index, &(space, clue)) in steps.iter().enumerate() {
        let mut text = format!("At clue {clue} the thief was on {space}.");
        for trick in tricks.iter().filter(|trick| (trick.space, trick.n) == (space, clue)) {
            text += &format!(" The trick: {}.", trick.text);
        }
        slides.push(route_slide(squares, recent(&steps, index), text));
    }
    Some(Slideshow { title: "The thief's trail".into(), slides })
}

pub fn why(board: &Board, why: &Why) -> Option<Slideshow> {
    let squares = board.squares()?;
    let route = why.route.iter().flatten().copied();
    let steps = route.zip(why.numbers.iter().copied()).collect_vec();
    let mut slide = route_slide(squares, &steps, why.text.clone());
    // The route is only a possible one, so the thief is not drawn at its end.
    slide.markings.pawns.clear();
    slide.focus = squares.of_space(why.space);
    slide.markings.cursor = slide.focus;
    Some(Slideshow { title: format!("Could it be {}?", why.space), slides: vec![slide] })
}

/// A solution or an example, after a slide with any `opening` words.
pub fn walkthrough(
    setup: &Setup,
    opening: Option<String>,
    steps: &[WalkthroughStep],
) -> Option<Vec<Slide>> {
    let squares = setup.board.squares()?;
    let slide = |step: &WalkthroughStep| {
        let mut markings = Markings { path: step.path.clone(), ..Markings::default() };
        let earlier = step.earlier_spaces.iter().map(|&space| (space, Highlight::OldMark));
        markings
            .highlights
            .extend(earlier.chain(step.spaces.iter().map(|&it| (it, Highlight::Mark))));
        let pawn = |square| Pawn { square, label: "YOU".into(), paint: Paint::Pawn(0) };
        markings.pawns.extend(step.pawn.map(pawn));
        Slide {
            text: render::solo::walkthrough_step(&setup.board, setup.rules.crook(), step),
            markings,
            focus: step.spaces.first().and_then(|&space| squares.of_space(space)),
            clues: step.clues.as_slice().into(),
            clue: step.clues.last().map(|clue| clue.n),
            ..Slide::default()
        }
    };
    let opening = opening.map(|text| Slide { text, ..Slide::default() });
    Some(Vec::from_iter(opening.into_iter().chain(steps.iter().map(slide))))
        .filter(|it| !it.is_empty())
}

/// One case of a review.
struct Case<'a> {
    board: &'a Board,
    squares: &'a Squares,
    review: &'a Review,
    steps: Vec<Step>,
    clues: Arc<[MarkedClue]>,
}

impl<'a> Case<'a> {
    fn new(board: &'a Board, squares: &'a Squares, review: &'a Review) -> Self {
        let steps = review.clues.iter().map(|clue| (clue.space, clue.n)).collect();
        let clues =
            review.clues.iter().map(|it| MarkedClue { n: it.n, display: it.display, behind: 0 });
        Self { board, squares, review, steps, clues: clues.collect() }
    }

    fn with_clues(&self, slide: Slide, clue: Option<u64>) -> Slide {
        Slide { clues: self.clues.clone(), clue, case: Some(self.review.case), ..slide }
    }

    fn overview(&self, title: &str, more: &str) -> Slide {
        let mut text = format!("{title}. {more}");
        if let Some(summary) = &self.review.thief {
            text += &format!(" {summary}");
        }
        if self.review.approximate {
            text += " The chances are those of a thief who moves at random. This one chose.";
        }
        self.with_clues(route_slide(self.squares, &self.steps, text), None)
    }

    /// The thief after the clue at `index`, among the other spaces that were possible or marked.
    fn at_clue(&self, index: usize, text: String) -> Slide {
        let clue = &self.review.clues[index];
        let mut slide = route_slide(self.squares, recent(&self.steps, index), text);
        let possible = clue.spaces.iter().map(|&space| (space, Highlight::Possible));
        let marked = clue.marks.iter().map(|&space| (space, Highlight::Mark));
        slide.markings.highlights.extend(possible.chain(marked));
        self.with_clues(slide, Some(clue.n))
    }

    fn at_moment(&self, index: usize, moment: &Moment) -> Slide {
        let text = format!("A key moment, after clue {}: {}", moment.after, moment.text);
        let mut slide = Slide { is_key_moment: true, ..self.at_clue(index, text) };
        let paint = Paint::Pawn(moment.seat.0 as u8);
        let label = format!("@{} ", moment.seat);
        slide.markings.pawns.extend(moment.square.map(|square| Pawn { square, label, paint }));
        slide
    }

    fn clue_by_clue(&self, moments: &[Moment]) -> Vec<Slide> {
        let mut slides = Vec::new();
        for (index, clue) in self.review.clues.iter().enumerate() {
            let heard = meaning(self.board, clue.display, self.review.wanted);
            let mut text = format!("Clue {}: {heard} The thief was on {}.", clue.n, clue.space);
            let chance = whole_percent(clue.p);
            text += &match clue.suspects {
                1 => " No other space was possible.".into(),
                ..=MAX_SPACES_LISTED => {
                    let all = listed(&clue.spaces, "or");
                    format!(
                        " The clues left {all}. Counting the routes to each, the true space had a chance of {chance}."
                    )
                }
                count => format!(
                    " The clues left {count} spaces. The true one had a chance of {chance}."
                ),
            };
            if let Some(deed) = &clue.trick {
                text += &format!(" The trick: {deed}.");
            }
            slides.push(self.at_clue(index, text));
            for arrest in self.review.arrests.iter().filter(|arrest| arrest.after == clue.n) {
                let mut slide = self.at_clue(index, arrest.text.clone());
                slide.markings.cursor = self.squares.of_space(arrest.space);
                slides.push(slide);
            }
            let until = self.review.clues.get(index + 1).map_or(u64::MAX, |next| next.n);
            let here = moments.iter().filter(|moment| {
                moment.case == self.review.case && (clue.n..until).contains(&moment.after)
            });
            slides.extend(here.map(|moment| self.at_moment(index, moment)));
        }
        slides
    }
}

/// Each case in turn: its route, and then each clue, with the moments that mattered where they came.
pub fn review(setup: &Setup, review: &Review) -> Option<Slideshow> {
    let board = &setup.board;
    let squares = board.squares()?;
    let is_alone = setup.assignment().is_some();
    let guide = match review.moments.len() {
        0 if review.earlier_cases.is_some() && !is_alone => {
            format!("{NOTHING_STOOD_OUT} Next goes through each clue.")
        }
        0 => "Next goes through it clue by clue.".into(),
        count => format!(
            "Next goes through each clue. Key moments skips to the {} that mattered.",
            counted(count, "moment")
        ),
    };
    let mut slides = Vec::new();
    for of_case in review.earlier_cases.iter().flatten().chain([review]) {
        let case = Case::new(board, squares, of_case);
        let title =
            if is_alone { "This was the thief's route".into() } else { review_title(of_case) };
        slides.push(case.overview(&title, if slides.is_empty() { &guide } else { "" }));
        slides.extend(case.clue_by_clue(&review.moments));
    }
    Some(Slideshow { title: "Review".into(), slides })
}
