//! Measures how good a game the modern rules are, for the tables in `docs/balance.md`:
//!
//! ```sh
//! cargo test --release --lib trial -- --ignored --nocapture
//! ```
//!
//! `GAMES`, `SEED` and the file `BOARD` in the environment change what is played, and `ROWS` picks the rows
//! whose names contain it.

use itertools::Itertools;
use rayon::prelude::*;
use strum::VariantArray;

use super::bot::{SeatView, can_name};
use super::{Chase, ChaseEvent, ChaseRules, Difficulty, Move, Movement, Opponent};
use crate::board::Board;
use crate::dice::{Dice, Stream};
use crate::table::{Level, Players, Seat, SeatedGame, Status};
use crate::thief::{Edition, HouseRules, Outcome, Wanted};

/// A game that reaches this many plays would never end.
const MAX_PLAYS: u64 = 5000;

/// How a seat plays. Apart from `Bot`, each is the hard bot with one habit forced on it.
#[derive(Clone, Copy, Debug)]
enum Style {
    Bot(Level),
    RandomCard,
    LongestCard,
    /// `ask` and `regroup` in turn, unless a card leads to an arrest.
    Asking,
    /// It tries the likeliest space in reach at every turn, whatever its purse.
    Guessing,
    /// It goes to a station and waits there for an arrest.
    Waiting,
    /// A thief who runs for loot and ignores the pawns.
    Looter,
}

const HARD: Style = Style::Bot(Level::Hard);

fn is_arrest(moves: &[Move]) -> bool {
    matches!(moves.last(), Some(Move::Arrest(_)))
}

fn decide(game: &Chase, style: Style, dice: &mut Dice) -> Vec<Move> {
    let sight = game.view();
    let scene = game.scene();
    let paths = game.paths();
    let cards = Vec::from_iter(scene.after_movements());
    let hard = |dice: &mut Dice| Chase::choose(&sight, Level::Hard, dice);
    match (style, &sight) {
        (Style::Bot(level), _) => Chase::choose(&sight, level, dice),
        (Style::Looter, SeatView::Thief(knowledge, _)) => {
            vec![knowledge.choose_blindly(dice).into()]
        }
        _ if cards.is_empty() => hard(dice),
        (Style::RandomCard, _) => vec![Move::Use(dice.pick(&cards).unwrap().0)],
        (Style::LongestCard, _) => vec![Move::Use(cards.last().unwrap().0)],
        (Style::Guessing, SeatView::Detective(view)) => {
            let chances = view.track(&view.known).unwrap().chances();
            let mut tries = chances.iter().cartesian_product(&cards);
            let guess = tries.find_map(|(chance, (card, after))| {
                Some([vec![Move::Use(*card)], after.approach(paths, chance.space)?].concat())
            });
            guess.unwrap_or_else(|| hard(dice))
        }
        _ if let moves = hard(dice)
            && is_arrest(&moves) =>
        {
            moves
        }
        (Style::Asking, _) => {
            let holds = scene.active().cards.has(Movement::Ask);
            vec![Move::Use(if holds { Movement::Ask } else { Movement::Regroup })]
        }
        _ => {
            let here = paths.to(scene.active().square);
            let station = *paths.stations().iter().min_by_key(|&&at| here.from(at)).unwrap();
            let needed = here.from(station).min(cards.last().unwrap().0.steps());
            let (card, after) = cards.iter().find(|(card, _)| card.steps() >= needed).unwrap();
            let walk = after.walk_to(after.toward(paths, station));
            [Move::Use(*card)].into_iter().chain(walk).chain([Move::End]).collect()
        }
    }
}

#[derive(Default)]
struct GameStats {
    winners: Vec<Seat>,
    cards: Vec<Movement>,
    /// The turns in which an arrest was possible at some space where the thief might be.
    in_reach: usize,
    wrong: usize,
    ruses: usize,
    crimes: u64,
}

fn play(rules: &ChaseRules, styles: &[Style], seed: u64) -> GameStats {
    let mut events = Vec::new();
    let mut record = GameStats::default();
    let mut game = Chase::start(rules, seed, &mut events);
    let mut dice = Dice::new(seed, Stream::Bot, 0);
    for _ in 0..MAX_PLAYS {
        let seat = match game.status() {
            Status::Turn(seat) => seat,
            Status::Over(winners) => {
                for event in events {
                    match event {
                        ChaseEvent::Use { card, .. } => record.cards.push(card),
                        ChaseEvent::Ruse { .. } => record.ruses += 1,
                        ChaseEvent::Arrest { arrest, .. } => {
                            record.wrong += usize::from(arrest.outcome == Outcome::Wrong)
                        }
                        _ => {}
                    }
                }
                return GameStats { winners, crimes: game.scene().all_crimes(), ..record };
            }
        };
        if let SeatView::Detective(view) = game.view()
            && view.scene.awaits_movement()
        {
            let chances = view.track(&view.known).unwrap().chances();
            record.in_reach += usize::from(chances.iter().any(|it| can_name(&view, it.space)));
        }
        for step in decide(&game, styles[seat.0], &mut dice) {
            if game.status() == Status::Turn(seat) {
                game.play(step, &mut events).unwrap();
            }
        }
    }
    panic!("the game of seed {seed} between {styles:?} does not end");
}

fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok()
}

fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole as f64)
}

/// Plays the games of one row, unless `ROWS` leaves it out. `styles` gives each game's seats.
fn games(
    name: &str,
    wanted: Wanted,
    limit: Option<u64>,
    thief: Option<Style>,
    styles: impl Fn(usize) -> Vec<Style> + Sync,
) -> Vec<GameStats> {
    if setting("ROWS").is_some_and(|rows| !rows.split(',').any(|row| name.contains(row))) {
        return Vec::new();
    }
    let number = |name, usual| setting(name).map_or(usual, |it| it.parse().unwrap());
    let read = |file| std::fs::read_to_string(file).unwrap().parse().unwrap();
    let board = setting("BOARD").map_or_else(Board::original, read);
    let players: Players = vec!["hard"; styles(0).len()].join(",").parse().unwrap();
    let players = if thief.is_some() { players.with_thief(&players) } else { players };
    let house = HouseRules::default().with_edition(Edition::Modern).with_wanted(wanted);
    let rules = ChaseRules::new(board, house, limit, &players).unwrap();
    let play = |index: u64| {
        let seed = Dice::new(number("SEED", 1), Stream::Games, index).word();
        play(&rules, &Vec::from_iter(styles(index as usize).into_iter().chain(thief)), seed)
    };
    print!("{name}: ");
    (0..number("GAMES", 1000)).into_par_iter().map(play).collect()
}

fn among_equals(name: &str, wanted: Wanted, count: usize) {
    let records = games(name, wanted, None, None, |_| vec![HARD; count]);
    let cards = Vec::from_iter(records.iter().flat_map(|record| &record.cards));
    let Some(longest) = records.iter().map(|record| record.cards.len()).max() else { return };
    let wins = |seat| {
        percent(records.iter().filter(|it| it.winners == [Seat(seat)]).count(), records.len())
    };
    let share = |card| {
        format!("{card} {}", percent(cards.iter().filter(|it| **it == card).count(), cards.len()))
    };
    println!(
        "wins {}; {:.1} turns, at most {longest}; in reach {}; wrong arrests {}; {}",
        (0..count).map(wins).format(" "),
        cards.len() as f64 / records.len() as f64,
        percent(records.iter().map(|it| it.in_reach).sum(), cards.len()),
        percent(records.iter().map(|it| it.wrong).sum(), cards.len()),
        Movement::VARIANTS.iter().map(share).format(", "),
    );
}

fn duel(other: Style) {
    let seats =
        |index: usize| if index.is_multiple_of(2) { vec![HARD, other] } else { vec![other, HARD] };
    let records = games(&format!("against {other:?}"), Wanted::Classic, None, None, seats);
    let wins = records.iter().enumerate().filter(|(index, it)| it.winners == [Seat(index % 2)]);
    if !records.is_empty() {
        println!("hard wins {}", percent(wins.count(), records.len()));
    }
}

/// A game that the team wins at the easy level counts for each level whose limit it kept.
fn team(opponent: Opponent, thief: Option<Style>) {
    let (wanted, count) = match opponent {
        Opponent::RandomThief(wanted) => (wanted, 2),
        Opponent::ChoosingThief(count) => (Wanted::Classic, count),
    };
    let limits = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]
        .map(|level| Edition::Modern.crime_limit(level, opponent));
    let records =
        games(&format!("team {opponent:?} {thief:?}"), wanted, Some(limits[0]), thief, |_| {
            vec![HARD; count]
        });
    let mean = |count: fn(&GameStats) -> usize| {
        records.iter().map(count).sum::<usize>() as f64 / records.len() as f64
    };
    let wins = |limit| {
        let wins = records.iter().filter(|it| it.winners.contains(&Seat(0)) && it.crimes <= limit);
        format!("{} within {limit}", percent(wins.count(), records.len()))
    };
    if !records.is_empty() {
        println!(
            "wins {}; {:.1} turns, {:.1} wrong arrests, {:.1} of the thief's cards",
            limits.map(wins).join(", "),
            mean(|it| it.cards.len()),
            mean(|it| it.wrong),
            mean(|it| it.ruses),
        );
    }
}

#[test]
#[ignore = "it measures, and takes minutes"]
fn trial() {
    for count in 2..=4 {
        among_equals(&format!("rivals {count}"), Wanted::Classic, count);
    }
    among_equals("rivals with the gang", Wanted::Gang, 2);
    use Style::*;
    for style in [RandomCard, LongestCard, Bot(Level::Medium), Asking, Guessing, Waiting] {
        duel(style);
    }
    team(Opponent::RandomThief(Wanted::Classic), None);
    team(Opponent::RandomThief(Wanted::Gang), None);
    team(Opponent::ChoosingThief(2), Some(HARD));
    team(Opponent::ChoosingThief(2), Some(Looter));
    team(Opponent::ChoosingThief(3), Some(HARD));
}
