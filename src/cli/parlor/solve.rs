//! The parlor's two solvers.

use std::io::{IsTerminal, stderr};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, bail};
use indicatif::HumanCount;
use serde_json::json;
use stop_thief::parlor::connect4::{Solved, Solver};
use stop_thief::parlor::tiles::{self, Count, Shape};
use stop_thief::picture::Picture;
use stop_thief::text::{decode, first_word};

use crate::cli::table::watch::{WATCH, catch_interrupts, with_spinner};
use crate::cli::{Console, board, prompt};

const LARGEST_PICTURE: usize = 64 << 10;

fn solve_position(console: &mut Console, solver: &mut Solver<'_>, line: &str) -> Result<()> {
    // A score after the moves, as in published test sets, is passed over.
    let (moves, rest) = first_word(line);
    if !rest.is_empty() && rest.parse::<i8>().is_err() {
        bail!("a position is the columns played, without blanks, such as 4453");
    }
    let position = moves.parse()?;
    WATCH.reset();
    if moves.len() < 16 {
        // This one may take long, so what is known goes out first.
        console.flush();
    }
    let Solved { score, nodes } =
        with_spinner(moves.len() < 16 && stderr().is_terminal(), || solver.solve(position))?;
    let verdict = match score {
        _ if !console.live => "",
        0 => "  (a draw)",
        1.. => "  (the player to move wins)",
        _ => "  (the player to move loses)",
    };
    console.reply(
        json!({"event": "solved", "score": score, "nodes": nodes, "position": moves}),
        format!("{moves} {score}{verdict}"),
    );
    Ok(())
}

pub fn connect4(positions: &[String], console: &mut Console) -> Result<()> {
    let mut solver = Solver::new(&WATCH);
    if !positions.is_empty() {
        return positions
            .iter()
            .try_for_each(|position| solve_position(console, &mut solver, position));
    } else if !console.live {
        return prompt::each_line(console, |console, line| {
            solve_position(console, &mut solver, line).map(ControlFlow::Continue)
        });
    }
    catch_interrupts();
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

/// A rectangle such as `6x10`, or the name of a file with a picture.
pub fn shape(board: &str) -> Result<Shape> {
    if Shape::rectangle(board).is_some() {
        return Ok(board.parse()?);
    }
    let bytes = board::read_up_to(Path::new(board), LARGEST_PICTURE)
        .context("a board is a rectangle such as 6x10, or a file with a picture")?;
    if bytes.len() > LARGEST_PICTURE {
        bail!("{board} is too large: the limit for a picture is 64 KiB");
    }
    let text = decode(&bytes).with_context(|| format!("{board} is binary, not a text picture"))?;
    text.parse().context(board.to_owned())
}

pub fn tiles(shape: &Shape, count: bool, console: &mut Console) -> Result<()> {
    let visible = stderr().is_terminal();
    if count {
        let Count { solutions, unique } = with_spinner(visible, || tiles::count(shape, &WATCH))?;
        let text = format!(
            "Solutions: {}. Without turned and mirrored copies: {}.",
            HumanCount(solutions),
            HumanCount(unique)
        );
        console.reply(json!({"event": "solved", "solutions": solutions, "unique": unique}), text);
        return Ok(());
    }
    let solution = with_spinner(visible, || tiles::solve(shape, &WATCH))?;
    console.emit(&json!({
        "event": "solved", "solvable": solution.is_some(),
        "lines": solution.as_ref().map(Picture::text),
    }));
    match solution {
        Some(picture) => console.draw(&picture),
        None => console.say("This board has no solution."),
    }
    Ok(())
}
