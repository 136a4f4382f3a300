//! The parlor's two solvers.

use std::ops::ControlFlow;

use anyhow::{Result, bail};

use crate::cli::console::Console;
use crate::cli::notice::Notice;
use crate::cli::progress::with_spinner;
use crate::cli::prompt;
use crate::cli::signals::{INTERRUPT, catch_interrupts};
use crate::parlor::connect4::{Solved, Solver};
use crate::parlor::tiles::{self, Count, Shape};
use crate::text::{first_word, grouped, narrowed};

/// A position with fewer moves than this can take long to solve.
const MIN_MOVES_OF_QUICK_POSITION: usize = 16;

fn solve_position(console: &mut Console, solver: &mut Solver<'_>, line: &str) -> Result<()> {
    let line = narrowed(line);
    // A score after the moves, as in published test sets, is ignored.
    let (moves, rest) = first_word(&line);
    if !rest.is_empty() && rest.parse::<i8>().is_err() {
        bail!("a position is the columns played, without blanks, such as 4453");
    }
    let position = moves.parse()?;
    INTERRUPT.reset();
    let is_slow = moves.len() < MIN_MOVES_OF_QUICK_POSITION;
    if is_slow {
        console.flush();
    }
    let Solved { score, nodes } = with_spinner(is_slow, || solver.solve(position))?;
    let verdict = match score {
        _ if !console.interactive => "",
        0 => "  (a draw)",
        1.. => "  (the player to move wins)",
        _ => "  (the player to move loses)",
    };
    let text = format!("{moves} {score}{verdict}");
    console.reply(&Notice::Scored { score, nodes, position: moves }, text);
    Ok(())
}

pub fn connect4(positions: &[String], console: &mut Console) -> Result<()> {
    let mut solver = Solver::new(&INTERRUPT);
    if !positions.is_empty() {
        return positions.iter().try_for_each(|line| solve_position(console, &mut solver, line));
    } else if !console.interactive {
        prompt::each_line(console, |console, line| {
            solve_position(console, &mut solver, line).map(ControlFlow::Continue)
        });
        return Ok(());
    }
    catch_interrupts(true);
    console.say("Type a 7 x 6 position as the columns played, such as 4453. Ctrl-D leaves.");
    prompt::each_typed_line(
        console,
        |console| console.editor.read("solve> ", &[], Vec::new()),
        |console, line| match line {
            "quit" | "q" | "exit" => Ok(ControlFlow::Break(())),
            _ => solve_position(console, &mut solver, line).map(ControlFlow::Continue),
        },
    )
}

pub fn tiles(shape: &Shape, count: bool, console: &mut Console) -> Result<()> {
    if count {
        let Count { solutions, unique } = with_spinner(true, || tiles::count(shape, &INTERRUPT))?;
        let text = format!(
            "Solutions: {}. Without turned and mirrored copies: {}.",
            grouped(solutions),
            grouped(unique)
        );
        console.reply(&Notice::Counted { solutions, unique }, text);
        return Ok(());
    }
    let solution = with_spinner(true, || tiles::solve(shape, console.size().0, &INTERRUPT))?;
    console.emit(&Notice::Tiled { solvable: solution.is_some(), lines: solution.as_ref() });
    match solution {
        Some(picture) => console.draw(&picture),
        None => console.say("This board has no solution."),
    }
    Ok(())
}
