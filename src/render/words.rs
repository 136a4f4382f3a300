//! What is said around a game: greetings, prompts, questions, lists and endings.

use std::fmt::Display;

use itertools::Itertools;

use super::{Audience, chances, clues};
use crate::board::{Board, Space};
use crate::chase::{Dollars, GOAL, STARTING_MONEY, TEAM_GOAL};
use crate::engine::{
    CaseView, ChaseView, Deduced, Detective, Neighbour, OBSERVATIONS, Question, Score, TrickUse,
    View,
};
use crate::save::{Mode, Setup};
use crate::table::Status;
use crate::text::{counted, listed};
use crate::thief::{Crook, Grab, HouseRules, PATIENCE};

/// The house rules, as the flags that give them.
pub fn flags(rules: HouseRules) -> String {
    let limit =
        rules.max_escapes().map(|most| format!(" --max-escapes {most}")).unwrap_or_default();
    let wanted = Some(rules.wanted()).filter(|wanted| !wanted.is_classic());
    let wanted = wanted.map(|wanted| format!(" --wanted {wanted}")).unwrap_or_default();
    let (stay, escape, grab) = (rules.stay(), rules.escape(), rules.grab());
    format!("--stay {stay} --escape {escape}{limit} --grab {grab}{wanted}")
}

/// Each house rule that differs from the default, in words.
pub fn unusual_rules(rules: HouseRules) -> Vec<String> {
    let usual = HouseRules::default();
    let grab = match rules.grab() {
        Grab::All => None,
        Grab::Indoor => Some("may pass loot outdoors"),
        Grab::Never => Some("may pass any loot"),
    };
    let rules = [
        (rules.stay() != usual.stay()).then(|| format!("stays {}%", rules.stay())),
        (rules.escape() != usual.escape()).then(|| format!("escapes {}%", rules.escape())),
        rules.max_escapes().map(|most| format!("at most {}", counted(most, "escape"))),
        grab.map(String::from),
    ];
    rules.into_iter().flatten().collect()
}

/// What a person is told before the first command.
pub fn banner(setup: &Setup, view: &View, resumed: bool) -> Option<String> {
    let (board, seed) = (setup.board.name(), setup.seed);
    Some(match view {
        View::Puzzle(_) => return None,
        View::Case(case) if setup.mode == Mode::Track => format!(
            "Tracking on {board}, assuming {}.\n{OBSERVATIONS}
With the 1979 device, go by ear. The subway's sound is 6Sb, though the display
says 6St. A bleep is stay, though the display repeats a clue. help has more.{}",
            flags(setup.rules),
            if resumed {
                format!("\nResumed. {}", chances::summary(&case.chances, 70))
            } else {
                String::new()
            }
        ),
        View::Case(case) => {
            let start = match case.last_move.filter(|_| case.at_large) {
                Some(clue) => &format!(
                    "Resumed; history lists the clues so far. His last move:\n{}",
                    clues::line(&setup.board, &clue, Audience::Typist)
                ),
                None if resumed => "Resumed. No thief is at large: clue opens a new case.",
                None if setup.is_thief_a_person() => {
                    "A person plays the thief, and picks each move in private. Type clue at the start of
each turn, and pass the keyboard. help heist has the rules."
                }
                None => {
                    "A thief hides on the board's numbered spaces. Type clue to move him and hear
where: 1dr is a door in building 1. When you know his space, type arrest and
its number. keypad makes each command one key, and help explains the rest."
                }
            };
            format!("Crime Scanner (unofficial). Board: {board}. Seed: {seed}.\n{start}")
        }
        _ if resumed => "Resumed. help lists the commands.".into(),
        View::Parlor(parlor) => format!("{}\nhelp lists the commands.", parlor.guide),
        View::Chase(chase) => {
            let goal = match chase.crime_limit {
                Some(limit) if setup.is_thief_a_person() => {
                    return Some(format!(
                        "Stop Thief (unofficial), seed {seed}. The thief wins with {} crimes, and the \
                         detectives with {TEAM_GOAL} captures. help heist teaches the thief's seat.",
                        limit + 1
                    ));
                }
                Some(limit) => format!("Catch {TEAM_GOAL} thieves within {limit} crimes."),
                None => format!("The first to {GOAL} wins."),
            };
            format!("Stop Thief (unofficial), seed {seed}. {goal} Try help.")
        }
    })
}

/// Without seats, the prompt keeps the thief's trick in sight.
pub fn prompt(setup: &Setup, view: &View) -> String {
    let is_hunted = view.is_under_way() || setup.mode != Mode::Scanner;
    match (view.status(), view) {
        (None, _) if let Some(crook) = view.wanted().filter(|_| is_hunted) => {
            format!("{crook} ({})> ", crook.brief())
        }
        (None, _) if setup.mode == Mode::Scanner => "> ".into(),
        (None, _) => format!("{}> ", setup.mode.name()),
        (Some(Status::Over(_)), _) => "new, undo or quit> ".into(),
        (Some(&Status::Turn(seat)), View::Chase(chase)) if setup.thief_seat() != Some(seat) => {
            format!("{} ({})> ", setup.players.name(seat), counted(chase.steps, "step"))
        }
        (Some(&Status::Turn(seat)), _) => format!("{}> ", setup.seats().name(seat)),
    }
}

/// A question in words, to which the answer is yes or no.
pub fn question(question: Question) -> &'static str {
    match question {
        Question::GiveUpThief => "Give up on this thief?",
        Question::GiveUpGame => "Give up this game?",
        Question::UndoThief => "That takes back the thief's choice, to be made again. Go on?",
        Question::ShowChances => "This nearly gives the thief away. Show it?",
    }
}

/// How near a team is to winning and to losing, or what a rival needs to win.
pub fn progress(chase: &ChaseView) -> String {
    match chase.crime_limit {
        Some(limit) if chase.moves_left.is_some() => {
            format!("{}/{TEAM_GOAL} caught, {}/{} crimes", chase.caught, chase.crimes, limit + 1)
        }
        Some(limit) => {
            let spare = limit.checked_sub(chase.crimes).map(|spare| counted(spare, "crime"));
            let spare = spare.map_or("too many crimes".into(), |spare| format!("{spare} to spare"));
            format!("{}/{TEAM_GOAL} caught, {spare}", chase.caught)
        }
        None => format!("{GOAL} wins"),
    }
}

/// How a scanner's game against a thief who chooses stands.
pub fn score(score: Score) -> String {
    let Score { crimes, captures, crime_limit, thief_won } = score;
    let end = match thief_won {
        Some(true) => " The thief has won!",
        Some(false) => " The detectives have won!",
        None => "",
    };
    format!("Crimes {crimes} of {}, captures {captures} of {TEAM_GOAL}.{end}", crime_limit + 1)
}

/// How far a game has come, in a few words that tell it from another.
pub fn how_far(view: &View) -> String {
    let over = if matches!(view.status(), Some(Status::Over(_))) { "over; " } else { "" };
    match view {
        View::Case(CaseView { at_large: true, last_move: Some(last), recent, .. }) => {
            let recent = recent.iter().take(4).collect_vec();
            format!("{}, lately {}", counted(last.n, "clue"), recent.iter().rev().format(" "))
        }
        View::Case(case) if case.at_large => chances::summary(&case.chances, 40),
        View::Case(_) => "no thief at large".into(),
        View::Puzzle(puzzle) => counted(puzzle.clues.len(), "clue"),
        View::Chase(chase) if chase.crime_limit.is_some() => {
            let names = chase.detectives.iter().map(|detective| &detective.player);
            let foe = if chase.moves_left.is_some() { " against a thief who chooses" } else { "" };
            format!("{over}{}{foe}: {}", listed(names, "and"), progress(chase))
        }
        View::Chase(chase) => {
            let purse = |each: &Detective| format!("{} {}", each.player, each.money);
            format!("{over}{}", chase.detectives.iter().map(purse).format(", "))
        }
        View::Parlor(_) => if over.is_empty() { "under way" } else { "over" }.into(),
    }
}

/// How the game ended, if it has. The last line says who won.
pub fn ending(setup: &Setup, view: &View) -> Option<String> {
    let Status::Over(winners) = view.status()? else { return None };
    let names = listed(winners.iter().map(|&seat| setup.seats().name(seat)), "and");
    let summary = if let View::Chase(chase) = view { summary(chase) } else { String::new() };
    let verdict = match (view, &winners[..]) {
        (View::Chase(chase), &[seat]) if setup.thief_seat() == Some(seat) => format!(
            "{names} won as the thief, with {} and {}!",
            counted(chase.crimes, "crime"),
            counted(chase.caught, "capture")
        ),
        (View::Chase(chase), _) if chase.moves_left == Some(0) => {
            format!("The detectives won: the thief made {PATIENCE} moves without a crime.")
        }
        (View::Chase(chase), []) => format!(
            "That is one crime too many. The thieves won, with {} of {TEAM_GOAL} in jail.",
            chase.caught
        ),
        (View::Chase(chase), [seat]) if chase.crime_limit.is_none() => {
            format!("{names} won, with {}!", chase.detectives[seat.0].money)
        }
        (View::Chase(chase), _) => format!(
            "The detectives won: {TEAM_GOAL} thieves caught after {}!",
            counted(chase.crimes, "crime")
        ),
        (_, []) => "It is a draw.".into(),
        _ => format!("{names} won!"),
    };
    Some(summary + &verdict)
}

/// Who caught whom, and each detective's rewards and fines, in whole lines.
fn summary(chase: &ChaseView) -> String {
    let mut text = String::new();
    // Against a thief who chooses, his routes are the story, and money decides nothing.
    for (number, (route, close_calls)) in (1..).zip(&chase.story) {
        let captor =
            chase.captures.get(number - 1).map(|capture| &chase.detectives[capture.seat.0].player);
        let end = captor.map(|name| format!(", caught by {name}")).unwrap_or_default();
        text += &format!("Thief {number}: {}{end}.\n", route.iter().format(" "));
        if !close_calls.is_empty() {
            text += &format!("Nearly caught: {}.\n", close_calls.join("; "));
        }
    }
    if !text.is_empty() {
        return text;
    }
    for capture in &chase.captures {
        let name = &chase.detectives[capture.seat.0].player;
        text += &format!("{name} caught {}, for {}.\n", capture.thief, capture.reward);
    }
    for (seat, detective) in chase.detectives.iter().enumerate() {
        let own = chase.captures.iter().filter(|capture| capture.seat.0 == seat);
        let rewards = Dollars(own.map(|capture| capture.reward.0).sum());
        let (gained, lost) = (STARTING_MONEY.0 + rewards.0, detective.fines.0 + detective.money.0);
        let cards =
            format!("{} {}", if lost < gained { '-' } else { '+' }, Dollars(gained.abs_diff(lost)));
        text += &format!(
            "{}: {STARTING_MONEY} + {rewards} in rewards - {} in fines {cards} by cards = {}.\n",
            detective.player, detective.fines, detective.money
        );
    }
    text
}

/// Where the thief can go from a space.
pub fn near(
    board: &Board,
    space: Space,
    near: &[Neighbour],
    sides: Option<&[Vec<Space>; 2]>,
    rides: &[Space],
) -> String {
    let those = |wanted: &dyn Fn(&Space) -> bool| {
        let spaces = near.iter().filter(|other| wanted(&other.space));
        spaces.map(|other| format!("{} {}", other.space, other.kind)).join(", ")
    };
    let (location, area) = (board.at(space), board.area_name(space.area()));
    let mut text = format!("{space} {}, {area}. ", location.kind());
    text += &match sides {
        None => format!("One move away: {}.", those(&|_| true)),
        Some([one, other]) => format!(
            "It is a way through, with two sides.\nOne side: {}.\nThe other: {}.",
            those(&|space| one.contains(space)),
            those(&|space| other.contains(space))
        ),
    };
    if !rides.is_empty() {
        let verb = if location.is_ride_optional() { "may" } else { "must" };
        text +=
            &format!("\nA thief who walks onto it {verb} ride next, to {}.", listed(rides, "or"));
    }
    text
}

pub fn undos(count: u64) -> Option<String> {
    (count > 0).then(|| format!("Undo was used {} in this game.", counted(count, "time")))
}

/// A history as a numbered list of `what`.
pub fn numbered(items: impl IntoIterator<Item: Display>, what: &str, undo_count: u64) -> String {
    let list = (1..).zip(items).map(|(number, item)| format!("{number:4}  {item}")).join("\n");
    let list = if list.is_empty() { format!("No {what} yet.") } else { list };
    [list].into_iter().chain(undos(undo_count)).join("\n")
}

/// How each of a puzzle's clues narrows the spaces down: in words, and the dead ends it leaves.
pub fn deduction(_board: &Board, steps: &[Deduced]) -> Vec<(String, Vec<Space>)> {
    steps.iter().map(|step| (step.explanation(), step.dead_ends.clone())).collect()
}

/// What a trick adds to a space's neighbours.
pub fn near_by_trick(crook: Crook, spaces: &[Space]) -> String {
    match listed(spaces, "or") {
        none if none.is_empty() => format!("{}: {}", crook.name(), crook.trick()),
        spaces => format!("By his trick, one clue can also take {} to {spaces}.", crook.name()),
    }
}

/// The `most` latest uses of a trick, without a full stop.
pub fn tricks_used(tricks: &[TrickUse], most: usize) -> String {
    let earlier = tricks.len().saturating_sub(most);
    let uses = tricks[earlier..].iter().map(|each| format!("at clue {}, {}", each.n, each.text));
    let start = match earlier {
        0 => "The trick".into(),
        _ => format!("The trick, used {}, lately", counted(tricks.len(), "time")),
    };
    format!("{start}: {}", uses.format("; "))
}
