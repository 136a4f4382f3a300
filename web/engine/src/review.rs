//! The reviews of a game, to step through.

use serde::Serialize;
use stop_thief::engine::{Cases, Engine, Error, Review};
use stop_thief::render;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Whoever shows how much of some work is done.
    #[wasm_bindgen(typescript_type = "{ tell(share: number): void }")]
    pub type Progress;

    #[wasm_bindgen(method)]
    fn tell(this: &Progress, share: f64);
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Chapter {
    title: String,
    review: Review,
    /// For each clue, the chance of his true space in words.
    chances: Vec<String>,
}

pub(crate) fn chapters(engine: &Engine, progress: &Progress) -> Result<Vec<Chapter>, Error> {
    let chapter = |review: Review| Chapter {
        title: render::review_title(&review),
        chances: review.clues.iter().map(|clue| render::whole_percent(clue.p)).collect(),
        review,
    };
    let reviews = engine.reviews(Cases::OfThisGame, |share| progress.tell(share))?;
    Ok(reviews.into_iter().map(chapter).collect())
}
