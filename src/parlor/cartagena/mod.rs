//! Cartagena: race six pirates from the jail to the boat.

mod bot;
mod rules;
#[cfg(test)]
mod tests;
mod tunnel;

pub use rules::{CartagenaRules, Forward};

use super::{Parlor, PlayedMove, words};
use crate::dice::{Dice, Stream};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::picture::{Ink, Picture};
use crate::table::{Level, Players, Seat, SeatedGame, Status};
use crate::text::{counted, listed, quoted};
use bot::PlayerView;
use rules::{CardCounts, MAX_ACTIONS_PER_TURN, PirateMove};
use tunnel::{Symbol, Tunnel, TunnelPlace};

const CARDS_OF_EACH: usize = 17;
const STARTING_CARDS: u8 = 6;

#[derive(Clone, Debug)]
pub struct Cartagena {
    tunnel: Tunnel,
    hands: Vec<CardCounts>,
    pile: Vec<Symbol>,
    discards: Vec<Symbol>,
    shuffler: Dice,
    seat: Seat,
    /// The actions taken this turn.
    actions: u8,
}

impl Cartagena {
    /// Draws for the player to move, and returns how many cards there were to draw.
    fn draw_cards(&mut self, count: u8) -> u8 {
        for drawn in 0..count {
            if self.pile.is_empty() {
                std::mem::swap(&mut self.pile, &mut self.discards);
                self.shuffler.shuffle(&mut self.pile);
            }
            let Some(card) = self.pile.pop() else { return drawn };
            self.hands[self.seat.0][card as usize] += 1;
        }
        count
    }

    fn why_illegal(&self, step: PirateMove) -> String {
        match step {
            PirateMove::Forward(from, _) | PirateMove::Back(from)
                if !self.tunnel.pirates[self.seat.0].contains(&from) =>
            {
                let places = listed(self.tunnel.places(self.seat), "and");
                format!("you have no pirate there: yours are at {places}")
            }
            PirateMove::Forward(TunnelPlace::BOAT, _) => {
                "a pirate in the boat can only go back".into()
            }
            PirateMove::Forward(_, symbol) => format!("you have no {symbol} card"),
            PirateMove::Back(_) => "no space behind that pirate holds one or two pirates".into(),
            PirateMove::End if self.legal() == [PirateMove::Pass] => {
                "you have no action to take: pass draws a card".into()
            }
            PirateMove::End => "a turn needs at least one action".into(),
            PirateMove::Pass => "only a player with no legal action may pass".into(),
        }
    }
}

fn read_place(typed: &str) -> Result<TunnelPlace> {
    match typed {
        "jail" | "j" | "0" => Ok(TunnelPlace::JAIL),
        "boat" | "37" => Ok(TunnelPlace::BOAT),
        _ => match typed.parse() {
            Ok(space @ 1..=36) => Ok(TunnelPlace(space)),
            _ => refuse!(
                Syntax,
                "{} is not a place: name jail, boat or a space from 1 to 36",
                quoted(typed)
            ),
        },
    }
}

fn read_symbol(typed: &str) -> Result<Symbol> {
    let fitting: Vec<_> =
        Symbol::ALL.into_iter().filter(|symbol| symbol.to_string().starts_with(typed)).collect();
    match fitting[..] {
        [symbol] => Ok(symbol),
        _ => {
            let symbols = listed(Symbol::ALL, "and");
            refuse!(Syntax, "{} does not name exactly one of {symbols}", quoted(typed))
        }
    }
}

impl SeatedGame for Cartagena {
    type Rules = CartagenaRules;
    type Move = PirateMove;
    type Event = PlayedMove;
    type View = PlayerView;

    fn start(rules: &CartagenaRules, seed: u64, _events: &mut Vec<PlayedMove>) -> Self {
        let pieces = Tunnel::lay(&mut Dice::new(seed, Stream::Track, 0));
        let mut game = Self {
            tunnel: Tunnel::new(pieces, rules.players, rules.full),
            hands: vec![[0; 6]; rules.players],
            pile: Vec::new(),
            discards: Symbol::ALL.repeat(CARDS_OF_EACH),
            shuffler: Dice::new(seed, Stream::Deck, 0),
            seat: Seat(0),
            actions: 0,
        };
        for _ in 0..rules.players {
            game.draw_cards(STARTING_CARDS);
            game.seat = game.seat.next(rules.players);
        }
        game
    }

    fn status(&self) -> Status {
        let winner = (0..self.hands.len()).map(Seat).find(|&seat| self.tunnel.has_escaped(seat));
        winner.map_or(Status::Turn(self.seat), |seat| Status::Over(vec![seat]))
    }

    fn legal(&self) -> Vec<PirateMove> {
        self.view().legal()
    }

    fn read(&self, text: &str) -> Result<PirateMove> {
        let words = words(text);
        Ok(match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["forward", from, symbol] => {
                // Even a mistyped move names a card that the player has.
                let from = read_place(from).map_err(Error::about_a_hand)?;
                PirateMove::Forward(from, read_symbol(symbol).map_err(Error::about_a_hand)?)
            }
            ["back", from] => PirateMove::Back(read_place(from)?),
            ["end"] => PirateMove::End,
            ["pass"] => PirateMove::Pass,
            _ => refuse!(
                Syntax,
                "{} is not a move: type one such as forward jail hat, or back 12",
                quoted(text)
            ),
        })
    }

    fn play(&mut self, step: PirateMove, events: &mut Vec<PlayedMove>) -> Result<()> {
        if !self.legal().contains(&step) {
            let error = Error::new(ErrorKind::Illegal, self.why_illegal(step));
            return Err(if Self::needs_card(step) { error.about_a_hand() } else { error });
        }
        let seat = self.seat;
        let description = match step {
            PirateMove::Forward(from, symbol) => {
                let to = self.tunnel.ahead(from, symbol);
                self.hands[seat.0][symbol as usize] -= 1;
                self.discards.push(symbol);
                self.tunnel.shift(seat, from, to);
                format!("played a {symbol}: {from} to {to}")
            }
            PirateMove::Back(from) => {
                let (to, cards) = self.tunnel.behind(from).unwrap_or((from, 0));
                self.tunnel.shift(seat, from, to);
                let drawn = counted(self.draw_cards(cards), "card");
                format!("fell back from {from} to {to} and drew {drawn}")
            }
            PirateMove::End => "ended the turn".into(),
            PirateMove::Pass => {
                format!("could not move, and drew {}", counted(self.draw_cards(1), "card"))
            }
        };
        events.push(PlayedMove::new(seat, step, description));
        self.actions += 1;
        if self.actions == MAX_ACTIONS_PER_TURN
            || matches!(step, PirateMove::End | PirateMove::Pass)
            || self.legal() == [PirateMove::End]
        {
            self.seat = seat.next(self.hands.len());
            self.actions = 0;
        }
        Ok(())
    }

    fn view(&self) -> PlayerView {
        PlayerView {
            tunnel: self.tunnel,
            seat: self.seat,
            next: self.seat.next(self.hands.len()),
            hand: self.hands[self.seat.0],
            actions: self.actions,
            unseen: 0,
        }
    }

    fn choose(view: &PlayerView, level: Level, dice: &mut Dice) -> Vec<PirateMove> {
        bot::choose(view, level, dice).into_iter().collect()
    }
}

impl Parlor for Cartagena {
    const MOVES: &[(&str, &str, &str)] = &[
        (
            "forward FROM SYMBOL",
            "f",
            "play a card, as in: forward jail hat\n\
             The pirate goes to the next open space with that symbol, or into the boat.",
        ),
        (
            "back FROM",
            "b",
            "fall back and draw cards, as in: back 12\n\
             The pirate goes to the nearest space behind it with one or two pirates, and draws \
             that many.",
        ),
        ("end", "e", "end the turn after one or two actions"),
        ("pass", "", "draw a card, when you have no action"),
    ];
    const GUIDE: &str = "Get all six pirates into the boat. A turn is one to three actions: forward
jail hat plays a card, and back 12 falls back to other pirates to draw cards.";

    const HAS_HANDS: bool = true;

    fn needs_card(step: PirateMove) -> bool {
        matches!(step, PirateMove::Forward(..))
    }

    fn hand(&self) -> Option<Vec<String>> {
        let cards = Symbol::ALL.into_iter().flat_map(|symbol| {
            vec![symbol.to_string(); self.hands[self.seat.0][symbol as usize].into()]
        });
        Some(cards.collect())
    }

    fn draw(&self, players: &Players, width: usize) -> Picture {
        let letter = |seat: Seat| char::from(b'A' + seat.0 as u8);
        let count = |seat: Seat, place| {
            self.tunnel.pirates[seat.0].iter().filter(|&&at| at == place).count()
        };
        let per_line = [6, 3, 2].into_iter().find(|count| count * 13 <= width).unwrap_or(1);
        let mut picture = Picture::default();
        for space in 1..TunnelPlace::BOAT.0 {
            if (space - 1) % per_line == 0 {
                picture.line();
            }
            picture.ink(format_args!("{space:2} "), Ink::Faint);
            picture.plain(format_args!("{:6} ", self.tunnel.symbol(space)));
            for seat in players.seats() {
                let pirates = letter(seat).to_string().repeat(count(seat, TunnelPlace(space)));
                picture.ink(pirates, Ink::Filled(seat.0 as u8));
            }
            picture.plain(" ".repeat(3 - usize::from(self.tunnel.crowd[space])));
        }
        for seat in players.seats() {
            let name = players.name_on_screen(seat);
            let jail = count(seat, TunnelPlace::JAIL);
            let boat = count(seat, TunnelPlace::BOAT);
            let cards = counted(self.hands[seat.0].iter().sum::<u8>(), "card");
            picture.line().ink(letter(seat), Ink::Filled(seat.0 as u8));
            picture.plain(format_args!(" {name}: {jail} in jail, {boat} in the boat, {cards}"));
            if self.status() == Status::Turn(seat) {
                let actions = counted(MAX_ACTIONS_PER_TURN - self.actions, "action");
                picture.ink(format_args!(", {actions} left"), Ink::Strong);
            }
        }
        picture
    }
}
