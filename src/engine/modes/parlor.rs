//! The commands of any parlor game.

use std::marker::PhantomData;

use itertools::{Either, Itertools};

use super::seated::{GameHandler, Moves, person_to_act};
use crate::engine::handler::{Context, not_here};
use crate::engine::help::vocabulary::usage;
use crate::engine::{
    Card, Command, Event, Hand, Hint, ParlorView, PastMove, Player, Request, Usage, View,
};
use crate::error::Result;
use crate::interrupt::Interrupt;
use crate::parlor::{self, Parlor};
use crate::save::Setup;
use crate::table::{Play, Seat, Table};
use crate::text::first_word;

pub struct ParlorHandler<G>(PhantomData<G>);

impl<G> Default for ParlorHandler<G> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// The hand of the seat to act, in a game that has cards.
fn hand(game: &impl Parlor, seat: Seat) -> Option<Hand> {
    let card = |id: String| Card { title: id.clone(), id, sleuth: None };
    Some(Hand { seat, cards: game.hand()?.into_iter().map(card).collect(), tip: None, open: false })
}

impl<G: Parlor<Rules: Send, Move: Send> + Send> GameHandler for ParlorHandler<G> {
    type Game = G;

    fn usages() -> Vec<Usage> {
        let moves = G::MOVES.iter().map(|&(form, short, help)| usage(form, short, help));
        let hand = G::HAS_HANDS.then_some(usage("hand", "", "your cards"));
        let shared = [
            usage("hint", "", "suggest a move"),
            usage("show", "", "draw the board again"),
            usage("history", "h", "the moves so far"),
        ];
        moves.chain(hand).chain(shared).collect()
    }

    fn guide() -> String {
        format!("\n{}", G::GUIDE)
    }

    fn read(setup: &Setup, name: &str, args: &str) -> Result<Request> {
        if G::MOVES.iter().any(|(form, ..)| first_word(form).0 == name) {
            return Ok(Request::Run(Command::Move(format!("{name} {args}"))));
        }
        Request::read(&setup.board, name, args)
    }

    fn shorthand(line: &str) -> Option<String> {
        G::shorthand(line)
    }

    fn respond(
        &self,
        table: &Table<G>,
        command: Command,
        context: Context<'_>,
        interrupt: &Interrupt,
    ) -> Result<Either<Event, Moves<G>>> {
        Ok(Either::Left(match command {
            Command::Move(text) => {
                person_to_act(table)?;
                return Ok(Either::Right(vec![table.game().read(&text)?]));
            }
            Command::Hand => Event::Hand {
                partners: Vec::new(),
                cards: hand(table.game(), person_to_act(table)?).map_or_else(not_here, Ok)?,
            },
            Command::Hint => {
                let owner = Some(person_to_act(table)?).filter(|_| G::HAS_HANDS);
                let commands = G::hint(table, interrupt)?.into_iter().collect();
                Event::Hint(Hint { commands, owner, moves: Vec::new() })
            }
            Command::History => {
                let past = |play: &Play<G::Move>| match play {
                    &Play::Moves(seat, ref moves) => {
                        Some(PastMove { seat, command: moves.iter().join(", ") })
                    }
                    Play::New => None,
                };
                Event::Moves {
                    moves: table.plays().iter().filter_map(past).collect(),
                    undos: context.undos,
                }
            }
            _ => return not_here(),
        }))
    }

    fn event(table: &Table<G>, event: &parlor::Event) -> Event {
        let parlor::Event { seat, command, told } = event.clone();
        Event::Move { by: Player::new(table.players(), seat), command, text: told }
    }

    fn view(&self, table: &Table<G>, sees_hand: bool, context: Context<'_>) -> View {
        let game = table.game();
        View::Parlor(ParlorView {
            lines: game.draw(table.players(), context.columns),
            hand: table.seat_to_act().ok().filter(|_| sees_hand).and_then(|seat| hand(game, seat)),
            scores: game.scores(),
            status: game.status(),
            has_hands: G::HAS_HANDS,
            guide: G::GUIDE,
        })
    }

    fn legal(&self, table: &Table<G>, sees_hand: bool, _: Context<'_>) -> Vec<String> {
        let known =
            table.game().legal().into_iter().filter(|&step| sees_hand || !G::needs_card(step));
        known.map(|step| step.to_string()).collect()
    }

    fn choices(&self, table: &Table<G>, sees_hand: bool, _: Context<'_>) -> Vec<String> {
        // The third word of a move is what would name its card.
        let shown = |step: G::Move| {
            let words = if !sees_hand && G::needs_card(step) { 2 } else { usize::MAX };
            step.to_string().split(' ').take(words).join(" ")
        };
        table.game().legal().into_iter().map(shown).dedup().collect()
    }
}
