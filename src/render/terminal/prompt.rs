//! What a person at a prompt is greeted with, and the prompt itself.

use crate::chase::{GOAL, TEAM_GOAL};
use crate::engine::{OBSERVATIONS, View};
use crate::render::house_rules::flags;
use crate::render::{Audience, chances, clues};
use crate::save::{Mode, Setup};
use crate::table::Status;
use crate::text::counted;

/// What a person is told before the first command.
pub fn banner(setup: &Setup, view: &View, resumed: bool) -> Option<String> {
    let board = setup.board.name();
    let seed = setup.seed;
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
            let start = match case.last_move {
            Some(clue) if case.at_large => &format!(
                    "Resumed; history lists the clues so far. The last move:\n{}",
                    clues::line(&setup.board, &clue, Audience::Typist)
                ),
                _ if resumed => "Resumed. No thief is at large: clue opens a new case.",
                _ if setup.is_thief_a_person() => {
                    "A person plays the thief, and picks each move in private. Type clue at the start of
each turn, and pass the keyboard. help heist has the rules."
                }
                _ => {
                    "This scanner goes with the 1979 box. Without one, start with: stop-thief solo
A thief hides on the board's numbered spaces. Type clue to move him and hear
where: 1dr is a door in building 1. When you know his space, type arrest and
its number. keypad makes each command one key, and help explains the rest."
                }
            };
            format!("Crime Scanner (unofficial). Board: {board}. Seed: {seed}.\n{start}")
        }
        View::Chase(chase) if chase.solo.is_some() => return None,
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

/// The prompt. In a mode without seats, it reminds the players of the thief's trick.
pub fn prompt(setup: &Setup, view: &View) -> String {
    let is_hunted = view.is_under_way() || setup.mode != Mode::Scanner;
    match (view.status(), view) {
        (None, _) if is_hunted && let Some(crook) = view.wanted() => {
            format!("{crook} ({})> ", crook.brief())
        }
        (None, _) if setup.mode == Mode::Scanner => "> ".into(),
        (None, _) => format!("{}> ", setup.mode.name()),
        (Some(Status::Over(_)), _) if setup.assignment().is_some() => {
            "next, retry or quit> ".into()
        }
        (_, View::Chase(chase)) if chase.lesson().is_some_and(|it| it.names_from_afar) => {
            "his space> ".into()
        }
        (Some(Status::Over(_)), _) => "new, undo or quit> ".into(),
        (Some(&Status::Turn(seat)), View::Chase(chase)) if chase.awaits_movement => {
            format!("{} (a card)> ", setup.players.name(seat))
        }
        (Some(&Status::Turn(seat)), View::Chase(chase)) if setup.thief_seat() != Some(seat) => {
            format!("{} ({})> ", setup.players.name(seat), counted(chase.steps, "step"))
        }
        (Some(&Status::Turn(seat)), _) => format!("{}> ", setup.seats().name(seat)),
    }
}
