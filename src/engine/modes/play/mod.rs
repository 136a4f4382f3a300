//! The full game's commands and events.

mod offers;
mod review;
mod view;

use std::cell::Ref;

use itertools::{Either, Itertools};

use super::seated::{GameHandler, Moves, person_to_act, read_moves};
use super::thief::{Follower, closed, completions, replay};
use crate::board::Square;
use crate::chase::{self, Chase, Interpreter, Move, Order, Poster, Target};
use crate::engine::handler::{Context, not_here};
use crate::engine::help::vocabulary::{self, usage};
use crate::engine::notebook::Notebook;
use crate::engine::{
    Aim, Belongings, Card, Cases, Chances, Command, Event, Hand, Heard, Hideout, Hint, Notes,
    Offer, Partner, Place, Player, Review, Usage, View, Why,
};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::interrupt::Interrupt;
use crate::table::{Level, Seat, Table};
use crate::text::first_word;
use crate::thief::Crook;
use crate::tracker::{Chance, Tracker};

const USAGES: &[Usage] = &[
    usage(
        "go TARGET",
        "g",
        "walk to or toward 148, square 4.22 or letter a\n\
         Each letter is listed with its distance in steps. go ends your turn, unless you stop on \
         a station or on a square that touches a suspected space. So play a card first, or use walk.",
    ),
    usage("walk TARGET", "", "the same, without ending your turn"),
    usage(
        "arrest SPACE",
        "a",
        "walk until you touch the space, and try an arrest\nA wrong one costs a turn and a fine: see help arrests.",
    ),
    usage(
        "ride STATION",
        "r",
        "take the subway, as in: ride 799\n\
         Start your turn on a station to ride and then walk, or walk to one and ride to end your \
         move.",
    ),
    usage(
        "card N [TARGET]",
        "",
        "play a sleuth card, one a turn\n\
         The target is a detective's name or number, or a place to move to.",
    ),
    usage("end", "e", "end your turn"),
    usage("hand", "", "your cards and your last tip; in a team, everybody's"),
    usage("status", "s", "money, reward and recent clues"),
    usage("map [AREA|all]", "m", "the board"),
    vocabulary::NEAR,
    vocabulary::MARK,
    vocabulary::UNMARK,
    vocabulary::STEP,
    usage("trail", "", "the true route of the last thief caught"),
    usage("where [N]", "w", "where he may be (with --assist)"),
    vocabulary::WHY,
    vocabulary::REVIEW,
    usage("hint", "", "what the hard bot would do (with --assist)"),
    vocabulary::HISTORY,
    vocabulary::REPLAY,
    vocabulary::SOUND,
];

#[derive(Default)]
pub struct ChaseHandler {
    follower: Follower,
    /// Where one person plays against bots, it follows that person's tips too.
    own_follower: Follower,
    notebook: Notebook,
}

fn place(game: &Chase, square: Square) -> Place {
    Place { square, space: game.paths().ground(square).space() }
}

fn hand(game: &Chase, seat: Seat) -> Hand {
    Hand {
        seat,
        cards: game.hand(seat).map(Card::of_sleuth).into(),
        tip: game.latest_tip(seat),
        open: game.is_open(),
    }
}

fn needs_assistance(command: &str, context: Context<'_>) -> Result<()> {
    if !context.is_assisted() {
        let cause = format!("{command} is only for games with assistance");
        return Err(Error::new(ErrorKind::Illegal, cause).advising("start with --assist"));
    }
    Ok(())
}

/// The person to act, unless that is the thief, who has no cards or marks.
fn detective_to_act(table: &Table<Chase>) -> Result<Seat> {
    let seat = person_to_act(table)?;
    if table.game().thief_to_act().is_some() {
        refuse!(Illegal, "the thief must move first");
    }
    Ok(seat)
}

fn hint(table: &Table<Chase>) -> Result<Event> {
    let (game, seat) = (table.game(), detective_to_act(table)?);
    game.chain()?;
    let moves = table.advice(Level::Hard)?;
    let with_card = |&step: &Move| match step {
        Move::Card(slot, _) => (step, Some(game.hand(seat)[slot])),
        _ => (step, None),
    };
    let commands = moves.iter().map(Move::to_string).collect();
    Ok(Event::Hint(Hint {
        commands,
        owner: (!game.is_open()).then_some(seat),
        moves: moves.iter().map(with_card).collect(),
    }))
}

/// The one person at the table, while they are to act. Only then may a screen follow their secrets.
fn lone_actor(table: &Table<Chase>) -> Option<Seat> {
    table.players().lone_person().filter(|&seat| seat == table.game().scene().turn.seat)
}

impl ChaseHandler {
    fn interpreter<'a>(
        &self,
        table: &'a Table<Chase>,
        sees_hand: bool,
        context: Context<'_>,
    ) -> Interpreter<'a> {
        let (game, alone) = (table.game(), lone_actor(table).filter(|_| sees_hand));
        let notes = alone.map(|seat| self.notes_of(game, seat)).unwrap_or_default();
        let public = self.chances(table, false, context);
        Interpreter::new(game, &public, &notes.spaces(), alone.is_some() || game.is_open())
            .knowing(&self.chances(table, sees_hand, context), &notes.at(0))
            .at_prompt(context.at_prompt)
    }

    fn notes_of(&self, game: &Chase, seat: Seat) -> Notes {
        let clue = |back| game.recent_clues().nth(back).map(|report| report.clue);
        self.notebook.notes(game.paths().board(), seat, clue)
    }

    /// A tracker of what the whole table knows, or with an `owner` of that person's tips too.
    fn tracker(&self, game: &Chase, owner: Option<Seat>) -> Result<Ref<'_, Tracker>> {
        let chain = || game.chain().cloned();
        match owner.filter(|&seat| game.known_len(seat) > game.heard_len()) {
            Some(seat) => {
                self.own_follower.tracker(chain, |skip| game.known_to(seat).split_off(skip))
            }
            None => self.follower.tracker(chain, |skip| game.heard_from(skip)),
        }
    }

    fn chances(&self, table: &Table<Chase>, sees_hand: bool, context: Context<'_>) -> Vec<Chance> {
        let owner = lone_actor(table).filter(|_| sees_hand);
        let tracker = context.is_assisted().then(|| self.tracker(table.game(), owner).ok());
        tracker.flatten().map(|tracker| tracker.chances()).unwrap_or_default()
    }
}

impl GameHandler for ChaseHandler {
    type Game = Chase;

    fn usages() -> Vec<Usage> {
        USAGES.to_vec()
    }

    fn guide() -> String {
        "Clues: the area, then Cr crime, FL floor, dr door, GL window, St street, Sb ride".into()
    }

    fn shorthand(line: &str) -> Option<String> {
        matches!(line.as_bytes(), [b'0'..=b'9']).then(|| format!("replay {line}"))
    }

    fn respond(
        &self,
        table: &Table<Chase>,
        command: Command,
        context: Context<'_>,
        _: &Interrupt,
    ) -> Result<Either<Event, Moves<Chase>>> {
        let (game, board) = (table.game(), &context.setup.board);
        let order = |order: Order<'_>| {
            detective_to_act(table)?;
            let interpreter = self.interpreter(table, true, context);
            // Where a lone person's letters lead may follow from a tip or their marks.
            let by_letter = matches!(order, Order::Go(to) | Order::Walk(to) | Order::Ride(to)
                if to.starts_with(char::is_alphabetic) && table.players().people() == 1);
            let hide = |error: Error| match (game.is_open(), by_letter) {
                (true, false) => error.in_the_open(),
                (_, true) => error.hidden_behind("no move was made"),
                (false, false) => error,
            };
            interpreter.interpret(&order, table.players()).map(Either::Right).map_err(hide)
        };
        Ok(Either::Left(match &command {
            Command::Go(place) => return order(Order::Go(place)),
            Command::Walk(place) => return order(Order::Walk(place)),
            Command::Ride(station) => return order(Order::Ride(station)),
            Command::Card(number, target) => return order(Order::Card(number - 1, target)),
            Command::Arrest(space) => return order(Order::Arrest(*space)),
            Command::End => return order(Order::End),
            Command::Move(typed) if let ("move", typed) = first_word(typed) => {
                if game.thief_to_act() != Some(person_to_act(table)?) {
                    refuse!(Illegal, "it is not the thief's turn to choose");
                }
                let pick = game.case().options().meant(typed).map_err(Error::about_the_thief)?;
                return Ok(Either::Right(vec![Move::Thief(pick)]));
            }
            Command::Move(moves) => {
                return detective_to_act(table)
                    .and_then(|_| read_moves(game, moves))
                    .map(Either::Right);
            }
            &Command::Why(space) if table.seat_to_act().is_err() => {
                let tracker = closed(game.chain()?.clone(), &game.history_from(0).collect_vec());
                Event::Why { why: Why::new(&tracker, space, true), owner: None }
            }
            &Command::Why(space) => {
                needs_assistance("why", context)?;
                if game.case().space().is_none() {
                    refuse!(Illegal, "the thief has yet to appear");
                }
                let owner =
                    lone_actor(table).filter(|&seat| game.known_len(seat) > game.heard_len());
                Event::Why { why: Why::new(&*self.tracker(game, owner)?, space, false), owner }
            }
            Command::Where(presses) => {
                if table.seat_to_act().is_ok() {
                    needs_assistance("where", context)?;
                }
                let public = Chances::new(&*self.tracker(game, None)?, *presses);
                let own = Chances::new(&*self.tracker(game, lone_actor(table))?, *presses);
                let without_tips = lone_actor(table).map(|seat| (seat, public.spaces));
                let approximate = game.settings().thief.is_some();
                Event::Where(Chances { without_tips, approximate, ..own })
            }
            Command::Hint => needs_assistance("hint", context).and_then(|()| hint(table))?,
            Command::History => Event::history(board, game.history_from(0), context.undos),
            Command::Replay(back) => replay(board, *back, game.recent_clues().nth(*back))?,
            Command::Hand => {
                let partners = game.scene().rivals().filter(|_| game.is_team());
                let partner = |seat| Partner {
                    player: Player::new(table.players(), seat),
                    cards: hand(game, seat),
                };
                Event::Hand {
                    cards: hand(game, detective_to_act(table)?),
                    partners: partners.map(partner).collect(),
                }
            }
            _ if command.is_note() => {
                Event::marks(self.notes(table), Some(detective_to_act(table)?))
            }
            Command::Review => match self.reviews(table, Cases::Last, &mut |_| {})?.pop() {
                Some(review) => Event::Review(review.into()),
                None => refuse!(Illegal, "there is nothing to review until a thief is caught"),
            },
            Command::Trail => match game.closed_case() {
                Some(case) => Event::trail(board, &case),
                None => {
                    refuse!(Illegal, "there is no trail yet: it is shown once a thief is caught")
                }
            },
            _ => return not_here(),
        }))
    }

    fn marks_line(&self, table: &Table<Chase>, command: &Command) -> Result<Option<String>> {
        if !command.is_note() {
            return Ok(None);
        }
        let line = self.notebook.line(detective_to_act(table)?, &self.notes(table), command);
        line.map_err(|error| error.hidden_behind("no mark was changed"))
    }

    fn apply_marks(&mut self, table: &Table<Chase>, line: &str) -> Result<Option<Event>> {
        if !Notebook::has_line(line) {
            return Ok(None);
        }
        let seat = detective_to_act(table)?;
        self.notebook.apply(table.game().paths().board(), seat, line)?;
        Ok(Some(Event::marks(self.notes(table), Some(seat))))
    }

    fn reviews(
        &self,
        table: &Table<Chase>,
        cases: Cases,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Review>> {
        review::reviews((table, &self.notebook), cases, progress)
    }

    fn notes(&self, table: &Table<Chase>) -> Notes {
        self.notes_of(table.game(), table.game().scene().turn.seat)
    }

    fn event(table: &Table<Chase>, event: &chase::Event) -> Event {
        use chase::Event as Happened;
        let (game, board) = (table.game(), table.game().paths().board());
        let player = |seat| Player::new(table.players(), seat);
        match *event {
            Happened::Starts { seat, roll } => Event::Start { by: player(seat), roll },
            Happened::Poster(Poster { face, trick: wanted, name, reward }) => {
                Event::Poster { name, reward, wanted, trick: wanted.map(Crook::trick), face }
            }
            Happened::Clue(report) => Event::Clue(Heard::new(board, report)),
            Happened::Roll { seat, dice } => Event::Roll { by: Some(player(seat)), dice },
            Happened::Walk { seat, from, to, steps } => {
                let path = game.paths().path(from, to);
                Event::Go { by: player(seat), to: place(game, to), steps, path }
            }
            Happened::Ride { seat, to } => Event::Ride { by: player(seat), to: place(game, to) },
            Happened::Card { seat, card, target, paid } => {
                let (to, target) = match target {
                    Target::None => (None, None),
                    Target::Square(square) => (Some(place(game, square)), None),
                    Target::Detective(seat) => (None, Some(seat)),
                };
                Event::Card { by: player(seat), card: Card::of_sleuth(card), paid, to, target }
            }
            Happened::Tip { seat, space } => {
                Event::Tip { by: Some(player(seat)), space: Some(space), private: !game.is_open() }
            }
            Happened::Arrest { seat, ref arrest, reward } => {
                Event::arrest(board, arrest, Some((player(seat), reward)))
            }
            Happened::End { seat } => Event::End { by: player(seat) },
            Happened::Fine { seat, paid } => Event::Fine { by: player(seat), paid },
            Happened::LostTurn { seat } => Event::LostTurn { by: player(seat) },
        }
    }

    fn name(table: &Table<Chase>, step: Move) -> String {
        match step {
            Move::Walk(square) if table.game().paths().stations().contains(&square) => {
                format!("walk station by {}", table.game().paths().name(square))
            }
            Move::Walk(square) => format!("walk {}", table.game().paths().name(square)),
            Move::Ride(square) => format!("ride {}", table.game().paths().name(square)),
            _ => step.to_string(),
        }
    }

    fn after_move(&mut self, table: &Table<Chase>) {
        let game = table.game();
        let thief = (table.earlier_games(), game.thieves());
        let trick = game.scene().poster.trick;
        self.notebook.turn_to(thief, trick, game.case());
        self.follower.note(thief, trick, game.heard_len());
        if let Some(seat) = table.players().lone_person() {
            self.own_follower.note(thief, trick, game.known_len(seat));
        }
    }

    fn tracking_fault(&self) -> Option<Error> {
        self.follower.fault()
    }

    fn view(&self, table: &Table<Chase>, sees_hand: bool, context: Context<'_>) -> View {
        View::Chase(Box::new(self.chase_view(table, sees_hand, context)))
    }

    fn legal(&self, table: &Table<Chase>, sees_hand: bool, context: Context<'_>) -> Vec<String> {
        self.interpreter(table, sees_hand, context).commands(sees_hand || table.game().is_open())
    }

    fn offers(
        &self,
        table: &Table<Chase>,
        aim: Aim<'_>,
        context: Context<'_>,
    ) -> Result<Vec<Offer>> {
        self.offers_for(table, aim, context)
    }

    fn hideout(&self, table: &Table<Chase>) -> Option<Hideout> {
        let (game, paths) = (table.game(), table.game().paths());
        let pawns = game.scene().detectives.iter();
        let steps =
            |space| pawns.clone().map(|pawn| paths.to_arrest(space).from(pawn.square)).min();
        // An open team's tips are in the table's tracker, but then no person is the thief.
        let tracker = self.tracker(game, None).ok();
        Some(Hideout::new(game.case(), tracker.as_deref(), game.flight(), steps))
    }

    fn belongings(&self, table: &Table<Chase>, seat: Seat) -> Option<Belongings> {
        self.belongings_of(table, seat)
    }

    fn choices(&self, table: &Table<Chase>, sees_hand: bool, context: Context<'_>) -> Vec<String> {
        let (legal, players) = (self.legal(table, sees_hand, context), table.players());
        let walks = legal.iter().filter_map(|choice| choice.strip_prefix("go "));
        let walks = walks.map(|place| format!("walk {place}")).collect_vec();
        // Which targets a card takes would give it away, so the table is offered them all.
        let cards = (1..=3)
            .cartesian_product(table.game().scene().seats().collect_vec())
            .filter(|_| !sees_hand);
        let cards = cards.map(|(number, seat)| format!("card {number} {}", players.name(seat)));
        let maps = completions(&context.setup.board, &["near", "mark", "unmark", "step", "why"]);
        let paths = table.game().paths();
        let stations =
            paths.stations().iter().map(|&at| format!("go station by {}", paths.name(at)));
        legal.into_iter().chain(stations).chain(walks).chain(cards).chain(maps).collect()
    }
}
