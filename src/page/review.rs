//! The reviews of a game, to step through.

use serde::Serialize;

use super::PageError;
use crate::engine::{Client, Review, ReviewScope, Session};
use crate::render;
use crate::text::whole_percent;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Chapter {
    title: String,
    review: Review,
    /// For each clue, the chance of the thief's true space in words.
    chances: Vec<String>,
}

/// The thieves of this game who are no longer at large.
pub fn chapters(
    session: &Session,
    client: Client,
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<Chapter>, PageError> {
    let chapter = |review: Review| Chapter {
        title: render::review_title(&review),
        chances: review.clues.iter().map(|clue| whole_percent(clue.p)).collect(),
        review,
    };
    let reviews = session.reviews(client, ReviewScope::OfThisGame, progress)?;
    Ok(reviews.into_iter().map(chapter).collect())
}
