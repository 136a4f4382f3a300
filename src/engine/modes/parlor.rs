//! The commands of any parlor game.

use itertools::Itertools;

use super::seated::{self, Seated};
use crate::engine::handler::{Applied, Changes, Context, Events, Handler, Resolved, not_here};
use crate::engine::help::vocabulary::usage;
use crate::engine::{
    CardView, Command, Event, Hand, Hint, ParlorView, PastMove, Player, Question, Request, Usage,
    View,
};
use crate::error::Result;
use crate::interrupt::Interrupt;
use crate::parlor::{self, Parlor};
use crate::save::Setup;
use crate::table::{GameTable, Level, Play, Seat};
use crate::text::first_word;

#[derive(Clone)]
pub struct ParlorHandler<G: Parlor>(pub(in crate::engine) Seated<G>);

/// The hand of the seat to act, in a game that has cards.
fn hand(game: &impl Parlor, seat: Seat) -> Option<Hand> {
    let cards = game.hand()?.into_iter().map(CardView::named).collect();
    Some(Hand { seat, cards, tip: None, open: false })
}

fn told<G: Parlor>(table: &GameTable<G>, event: &parlor::PlayedMove) -> Event {
    let parlor::PlayedMove { seat, command, description } = event.clone();
    Event::Move { by: Player::new(table.players(), seat), command, text: description }
}

impl<G: Parlor> ParlorHandler<G> {
    pub fn new(rules: G::Rules, setup: &Setup) -> Self {
        Self(Seated::new(rules, setup, told))
    }

    /// The seat to act, if the client may see its hand.
    fn seen_actor(&self, context: Context<'_>) -> Option<Seat> {
        self.0.table.seat_to_act().ok().filter(|&seat| context.access.sees(seat))
    }
}

impl<G: Parlor> Handler for ParlorHandler<G> {
    fn usages(&self) -> Vec<Usage> {
        let moves = G::MOVES.iter().map(|&(form, short, help)| usage(form, short, help));
        let hand = G::HAS_HANDS.then_some(usage("hand", "", "your cards"));
        let shared = [
            usage("hint", "", "suggest a move"),
            usage("show", "", "draw the board again"),
            usage("history", "h", "the moves so far"),
        ];
        moves.chain(hand).chain(shared).chain(seated::USAGES.iter().copied()).collect()
    }

    fn guide(&self) -> String {
        format!("\n{}", G::GUIDE)
    }

    fn read(&self, setup: &Setup, name: &str, args: &str) -> Result<Request> {
        if G::MOVES.iter().any(|(form, ..)| first_word(form).0 == name) {
            return Ok(Request::Run(Command::Move(format!("{name} {args}"))));
        }
        Request::read(&setup.board, name, args)
    }

    fn read_other(&self, setup: &Setup, line: &str) -> Vec<Result<Request>> {
        let Some(line) = G::shorthand(line) else { return Vec::new() };
        let (name, args) = first_word(&line);
        vec![self.read(setup, name, args)]
    }

    fn question(&self, request: &Request, _: Context<'_>) -> Option<Question> {
        self.0.question(request)
    }

    fn events(&self) -> Events<'_> {
        self.0.events()
    }

    fn take_back(&mut self, count: usize) -> Result<String> {
        Ok(self.0.take_back(count, |_, step| step.to_string()))
    }

    fn opening(&self) -> Vec<Event> {
        self.0.opening()
    }

    fn seat_to_act(&self) -> Option<Seat> {
        self.0.table.seat_to_act().ok()
    }

    #[cfg(feature = "cli")]
    fn play_match(&self, games: u64, progress: &(dyn Fn() + Sync)) -> Result<crate::table::Tally> {
        crate::table::play_match(&self.0.table, games, progress)
    }

    fn view(&self, context: Context<'_>) -> View {
        let game = self.0.table.game();
        View::Parlor(ParlorView {
            lines: game.draw(self.0.table.players(), context.client.columns),
            hand: self.seen_actor(context).and_then(|seat| hand(game, seat)),
            scores: game.scores(),
            status: game.status(),
            has_hands: G::HAS_HANDS,
            guide: G::GUIDE,
        })
    }

    fn legal(&self, context: Context<'_>) -> Vec<String> {
        let sees_hand = self.seen_actor(context).is_some();
        let known = self
            .0
            .table
            .game()
            .legal()
            .into_iter()
            .filter(|&step| sees_hand || !G::needs_card(step));
        known.map(|step| step.to_string()).collect()
    }

    fn choices(&self, context: Context<'_>) -> Vec<String> {
        let sees_hand = self.seen_actor(context).is_some();
        // The third word of a move is what would name its card.
        let shown = |step: G::Move| {
            let words = if !sees_hand && G::needs_card(step) { 2 } else { usize::MAX };
            step.to_string().split(' ').take(words).join(" ")
        };
        if self.seat_to_act().is_none() {
            return Vec::new();
        }
        self.0.table.game().legal().into_iter().map(shown).dedup().collect()
    }
}

impl<G: Parlor> Changes for ParlorHandler<G> {
    type Change = Play<G::Move>;

    fn respond(
        &self,
        command: Command,
        context: Context<'_>,
        interrupt: &Interrupt,
    ) -> Result<Resolved<Self::Change>> {
        let table = &self.0.table;
        Ok(Resolved::Answer(match command {
            Command::Move(text) => {
                let moves = vec![table.game().read(&text)?];
                return Ok(Resolved::Change(Play::Moves(context.sender()?, moves)));
            }
            Command::New => return Ok(Resolved::Change(Play::New)),
            Command::Rules => self.0.settings(context),
            Command::Hand => Event::Hand {
                partners: Vec::new(),
                cards: hand(table.game(), context.sender()?).map_or_else(not_here, Ok)?,
            },
            Command::Hint => {
                let owner = G::HAS_HANDS.then_some(context.sender()?);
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
                let moves = table.plays().iter().filter_map(past).collect();
                Event::Moves { moves, undos: context.undos }
            }
            _ => return not_here(),
        }))
    }

    fn read_change(&self, line: &str) -> Result<Self::Change> {
        self.0.read_play(line)
    }

    fn bot_change(&self, stand_in: Option<Level>) -> Result<Self::Change> {
        self.0.bot_play(stand_in)
    }

    fn apply(&mut self, play: Self::Change) -> Result<Applied> {
        self.0.apply(play)
    }
}
