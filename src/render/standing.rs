//! How a game stands, and how it ended, in words.

use itertools::Itertools;

use super::{chances, solo};
use crate::chase::{Dollars, GOAL, STARTING_MONEY, TEAM_GOAL};
use crate::engine::{CaseView, ChaseView, DetectiveView, Score, View};
use crate::save::Setup;
use crate::table::Status;
use crate::text::{counted, listed};
use crate::thief::MAX_MOVES_WITHOUT_CRIME;

/// How near a team is to winning and to losing, or what a rival needs to win.
pub fn progress(chase: &ChaseView) -> String {
    if let Some(solo) = &chase.solo {
        return solo::standing(solo);
    }
    match chase.crime_limit {
        Some(limit) if chase.moves_left.is_some() => {
            format!(
                "Caught {} of {TEAM_GOAL}. The thief wins at {} crimes, and has {}",
                chase.caught,
                limit + 1,
                chase.crimes
            )
        }
        Some(limit) => {
            let spare = limit.checked_sub(chase.crimes).map(|spare| counted(spare, "crime"));
            let spare = spare.map_or("too many crimes".into(), |spare| format!("{spare} to spare"));
            format!("Caught {} of {TEAM_GOAL}, with {spare}", chase.caught)
        }
        None => format!("First to {GOAL}"),
    }
}

/// How a scanner's game against a thief who chooses stands.
pub fn score(score: Score) -> String {
    let Score { crimes, captures, crime_limit, thief_won } = score;
    let verdict = match thief_won {
        None => {
            return format!(
                "The thief wins at {} crimes, and has {crimes}. The detectives win at {TEAM_GOAL} captures, and have {captures}.",
                crime_limit + 1
            );
        }
        Some(true) => {
            format!("The thief has won, with {} before the last capture!", counted(crimes, "crime"))
        }
        Some(false) if captures >= TEAM_GOAL => {
            format!("The detectives have won, with {TEAM_GOAL} captures!")
        }
        Some(false) => {
            format!(
                "The detectives have won: the thief made {MAX_MOVES_WITHOUT_CRIME} moves without a crime!"
            )
        }
    };
    verdict + " Further clues are not scored."
}

/// How far a game has come, in a few words for a list of saved games.
pub fn how_far(view: &View) -> String {
    let over = if matches!(view.status(), Some(Status::Over(_))) { "over; " } else { "" };
    match view {
        View::Case(CaseView { at_large: true, last_move: Some(last), recent, .. }) => {
            let recent = recent.iter().take(4).collect_vec();
            format!("{}, the latest {}", counted(last.n, "clue"), recent.iter().rev().format(" "))
        }
        View::Case(case) if case.at_large => chances::summary(&case.chances, 40),
        View::Case(_) => "no thief at large".into(),
        View::Puzzle(puzzle) => {
            let guesses =
                |count| format!("{count} {}", if count == 1 { "guess" } else { "guesses" });
            match puzzle.misses.len() {
                wrong if puzzle.is_caught => format!("solved in {}", guesses(wrong + 1)),
                _ if !puzzle.solution.is_empty() => "given up".into(),
                0 => "not solved yet".into(),
                wrong => format!("not solved after {}", guesses(wrong)),
            }
        }
        View::Chase(chase) if chase.solo.is_some() => progress(chase),
        View::Chase(chase) if chase.crime_limit.is_some() => {
            let names = chase.detectives.iter().map(DetectiveView::name_on_screen);
            let foe =
                if chase.moves_left.is_some() { ", against a player as the thief" } else { "" };
            format!("{over}{}{foe}: {}", listed(names, "and"), progress(chase))
        }
        View::Chase(chase) => {
            let purse =
                |each: &DetectiveView| format!("{} {}", each.name_on_screen(), each.balance());
            format!("{over}{}", chase.detectives.iter().map(purse).format(", "))
        }
        View::Parlor(_) => if over.is_empty() { "under way" } else { "over" }.into(),
    }
}

/// How the game ended, if it has. The last line says who won.
pub fn ending(setup: &Setup, view: &View) -> Option<String> {
    let Status::Over(winners) = view.status()? else { return None };
    if let (Some(assignment), View::Chase(chase)) = (setup.assignment(), view) {
        return solo::ending(assignment, chase);
    }
    let names = listed(winners.iter().map(|&seat| setup.seats().name_on_screen(seat)), "and");
    let summary = if let View::Chase(chase) = view { summary(chase) } else { String::new() };
    let verdict = match (view, &winners[..]) {
        (View::Chase(chase), &[seat]) if setup.thief_seat() == Some(seat) => format!(
            "{names} won as the thief, with {} and {}!",
            counted(chase.crimes, "crime"),
            counted(chase.caught, "capture")
        ),
        (View::Chase(chase), _) if chase.moves_left == Some(0) => {
            format!(
                "The detectives won: the thief made {MAX_MOVES_WITHOUT_CRIME} moves without a crime."
            )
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
    // Against a thief who chooses, money does not matter, so his routes are listed instead.
    for (number, (route, close_calls)) in (1..).zip(&chase.story) {
        let captor = chase
            .captures
            .get(number - 1)
            .map(|capture| chase.detectives[capture.seat.0].name_on_screen());
        let end = captor.map(|name| format!(", caught by {name}")).unwrap_or_default();
        text += &format!("Thief {number}: {}{end}.\n", route.iter().format(" "));
        if !close_calls.is_empty() {
            text += &format!("Nearly caught: {}.\n", close_calls.join("; "));
        }
    }
    if !text.is_empty() {
        return text;
    }
    for (number, capture) in (1..).zip(&chase.captures) {
        let name = chase.detectives[capture.seat.0].name_on_screen();
        let thief = capture.wanted.map_or(format!("thief {number}"), |it| it.name().into());
        text += &format!("{name} caught {thief}, for {}.\n", capture.reward);
    }
    for (seat, detective) in chase.detectives.iter().enumerate() {
        let own = chase.captures.iter().filter(|capture| capture.seat.0 == seat);
        let rewards = Dollars(own.map(|capture| capture.reward.0).sum());
        let gained = STARTING_MONEY.0 + rewards.0;
        let lost = detective.fines.0 + detective.money.0;
        let DetectiveView { fines, money, debt, .. } = detective;
        let player = detective.name_on_screen();
        // Only sleuth cards move money in other ways.
        let by_cards = Dollars(gained.abs_diff(lost));
        let terms = [
            ('+', rewards, "in rewards"),
            ('-', *fines, "in fines"),
            (if lost < gained { '-' } else { '+' }, by_cards, "through cards"),
        ];
        let terms = terms.iter().filter(|(_, amount, _)| !amount.is_nothing());
        let terms = terms.map(|(sign, amount, what)| format!(" {sign} {amount} {what}")).join("");
        let owed = if debt.is_nothing() { String::new() } else { format!(", and {debt} owed") };
        let sum = if terms.is_empty() { terms } else { format!("{STARTING_MONEY}{terms} = ") };
        text += &format!("{player}: {sum}{money}{owed}.\n");
    }
    text
}
