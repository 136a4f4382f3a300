//! `join --bot`: a program in a seat at a hosted table, for one game.

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::game::HostedGame;
use super::remote::RemoteError;
use super::table_text;
use crate::cli::connection::Connection;
use crate::cli::console::Console;
use crate::cli::programs::{Briefing, CommandLine, NoMove, ProgramOptions, ProgramPlayer};
use crate::engine::{self, Controller};

/// Waits for news if the error only means that somebody else moved first. Returns any other error.
fn wait_if_outrun(game: &mut HostedGame, error: anyhow::Error) -> Result<()> {
    if error.is::<engine::Error>()
        || matches!(error.downcast_ref(), Some(RemoteError::Refused(409, _)))
    {
        game.wait_for_news()
    } else {
        Err(error)
    }
}

pub fn play(
    console: &mut Console,
    mut game: HostedGame,
    command_line: &CommandLine,
    options: ProgramOptions,
) -> Result<()> {
    if game.table.is_over {
        console.say("This game is over. Waiting for somebody to start the next.");
        console.flush();
    }
    while game.table.is_over {
        game.wait_for_news()?;
    }
    let table = game.table.clone();
    let seat = table.you.context("a program needs a seat: name one with --as")?;
    let setup = game.setup();
    ensure!(
        setup.mode.has_seats() || setup.thief_seat() == Some(seat),
        "a program cannot hold the scanner"
    );
    let name = setup.seats().name(seat);
    console.say(format!("The program plays {name} in this game. Ctrl-C stops it."));
    let briefing = Briefing::new(options, table.assist, &setup.board)?;
    let mut program = ProgramPlayer::new(seat, command_line.clone(), briefing, table.game);
    program.copies = Some(Vec::new());

    loop {
        let is_over = game.table.is_over || game.table.game != table.game;
        let is_asked_to_undo =
            game.table.offer.as_ref().is_some_and(|offer| offer.waiting.contains(&seat));
        let result = if is_over {
            program.dismiss(&mut game).map(drop)
        } else if is_asked_to_undo {
            game.post(json!("agree")).map(drop)
        } else if game
            .turn()
            .is_none_or(|turn| turn.seat != seat || turn.controller == Controller::StandIn)
        {
            game.wait_for_news()
        } else {
            match program.make_move(&mut game) {
                Ok(()) => Ok(()),
                Err(NoMove::Connection(error)) => Err(error),
                Err(NoMove::Program(failure)) => bail!(
                    "{}\nThe table waits. The same command takes the seat again.",
                    failure.in_full()
                ),
            }
        };
        for event in program.copies.replace(Vec::new()).into_iter().flatten() {
            console.emit(&event);
        }
        console.flush();
        if is_over {
            result?;
            console.say(format!("The game is over. {}", table_text::everybody(&game.table)));
            return program.briefing.options.traffic.check();
        }
        result.or_else(|error| wait_if_outrun(&mut game, error))?;
    }
}
