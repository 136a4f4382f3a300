//! What happens in a full game, in the engine's terms.

use crate::board::Square;
use crate::chase::{self, Chase, Move, Poster, Target};
use crate::engine::{CardView, Event, Hand, HeardClue, Place, Player};
use crate::table::{GameTable, Seat};
use crate::thief::Crook;

pub fn place(game: &Chase, square: Square) -> Place {
    Place { square, space: game.paths().ground(square).space() }
}

pub fn hand(game: &Chase, seat: Seat) -> Hand {
    Hand {
        seat,
        cards: game.hand(seat).iter().copied().map(CardView::of_sleuth).collect(),
        tip: game.latest_tip(seat),
        open: game.is_open(),
    }
}

pub fn told(table: &GameTable<Chase>, event: &chase::ChaseEvent) -> Event {
    use chase::ChaseEvent as Happened;
    let game = table.game();
    let board = game.paths().board();
    let player = |seat| Player::new(table.players(), seat);
    match *event {
        Happened::Starts { seat, roll } => Event::Start { by: player(seat), roll },
        Happened::Poster(Poster { face, trick: wanted, name, reward }) => {
            Event::Poster { name, reward, wanted, trick: wanted.map(Crook::trick), face }
        }
        Happened::Clue(report) => Event::Clue(HeardClue::new(board, report)),
        Happened::Roll { seat, dice } => Event::Roll { by: Some(player(seat)), dice },
        Happened::Use { seat, card } => {
            Event::Use { by: player(seat), card: CardView::named(card), steps: Some(card.steps()) }
        }
        Happened::Ruse { seat, ruse } => Event::ruse(player(seat), ruse),
        Happened::Walk { seat, walk_mode, from, to, steps } => {
            let path = game.paths().path(walk_mode, from, to);
            Event::Go { by: player(seat), to: place(game, to), steps, path }
        }
        Happened::Ride { seat, to } => Event::Ride { by: player(seat), to: place(game, to) },
        Happened::Card { seat, card, target, paid } => {
            let (to, target) = match target {
                Target::None => (None, None),
                Target::Square(square) => (Some(place(game, square)), None),
                Target::Detective(seat) => (None, Some(seat)),
            };
            Event::Card { by: player(seat), card: CardView::of_sleuth(card), paid, to, target }
        }
        Happened::Tip { seat, space } => {
            Event::Tip { by: Some(player(seat)), space: Some(space), private: !game.is_open() }
        }
        Happened::Arrest { seat, ref arrest, reward } => {
            Event::arrest(board, arrest, Some((player(seat), reward)))
        }
        Happened::End { seat } => Event::End { by: player(seat) },
        Happened::Fine { seat, paid, debt } => Event::Fine { by: player(seat), paid, debt },
        Happened::LostTurn { seat } => Event::LostTurn { by: player(seat) },
    }
}

/// A move as people would type it.
pub fn typed(game: &Chase, step: Move) -> String {
    let paths = game.paths();
    match step {
        Move::Walk(square) if paths.stations().contains(&square) => {
            format!("walk station by {}", paths.name(square))
        }
        Move::Walk(square) => format!("walk {}", paths.name(square)),
        Move::Ride(square) => format!("ride {}", paths.name(square)),
        _ => step.to_string(),
    }
}
