//! The answer to `solve`: how the careful detective earns three stars.

use crate::board::Space;
use crate::chase::{Chase, Interpreter, Move, Order};
use crate::engine::solo_view::WalkthroughStep;
use crate::engine::{Event, MarkedClue};
use crate::error::Result;
use crate::table::{GameTable, Players, SeatedGame, Status};
use crate::text::{counted, listed};
use crate::thief::Entry;

const MAX_SPACES_LISTED: usize = 10;

/// What to type for a turn's moves. `go` behaves alike at a prompt and in a script, as `walk` does not.
fn commands_for(game: &Chase, moves: &[Move], players: &Players) -> Result<Vec<String>> {
    Ok(match *moves {
        [Move::Use(card), .., Move::Arrest(space)] => vec![format!("{card} arrest {space}")],
        [Move::Use(card), Move::Walk(square), Move::End] => {
            let space = game.paths().ground(square).space();
            let place = space.map_or(square.to_string(), |space| space.to_string());
            let order = Order::Use(card, Some(&Order::Go(&place)));
            let made = Interpreter::new(game, &[], &[], true).interpret(&order, players)?;
            let end = (made.last() != Some(&Move::End)).then(|| Move::End.to_string());
            [format!("{card} {place}")].into_iter().chain(end).collect()
        }
        [Move::Use(card), ..] => vec![format!("{card} end")],
        _ => moves.iter().map(Move::to_string).collect(),
    })
}

fn what_is_left(spaces: &[Space]) -> String {
    match spaces {
        [only] => format!("That leaves only {only}."),
        many if many.len() > MAX_SPACES_LISTED => format!("That leaves {} spaces.", many.len()),
        few => format!("That leaves {}.", listed(few, "or")),
    }
}

fn advice(moves: &[Move], steps: usize, is_certain: bool) -> String {
    let steps = counted(steps, "step");
    let why = if is_certain { "It is out of reach" } else { "It is too soon to arrest" };
    match *moves {
        [Move::Use(card), .., Move::Arrest(space)] => {
            format!("Play {card}, and arrest at {space}.")
        }
        [Move::Use(card), Move::Walk(_), ..] => {
            format!("{why}, so play {card} and walk {steps} closer.")
        }
        [Move::Use(card), ..] => format!("{why}, so play {card} and stay where you are."),
        _ => "That is the answer.".into(),
    }
}

/// One step for each clue of the thief at large that `steps` does not have yet.
fn add_deduction(game: &Chase, told: usize, steps: &mut Vec<WalkthroughStep>) -> Result<()> {
    let reports = game.history_from(0).filter_map(Entry::report);
    let clues = reports.map(|it| MarkedClue { n: it.number, display: it.clue, behind: 0 });
    let clues = Vec::from_iter(clues);
    for count in told + 1..=clues.len() {
        let spaces = game.possible_after(count)?.spaces();
        steps.push(WalkthroughStep {
            clues: clues[..count].into(),
            earlier_spaces: game.possible_after(count - 1)?.spaces(),
            path: Vec::new(),
            pawn: (!game.names_from_afar()).then(|| game.scene().active().square),
            text: what_is_left(&spaces),
            spaces,
        });
    }
    Ok(())
}

pub fn solve(table: &GameTable<Chase>) -> Result<Event> {
    let mut game = Chase::start(table.game().settings(), table.game_seed(), &mut Vec::new());
    let mut commands = Vec::new();
    let mut steps: Vec<WalkthroughStep> = Vec::new();
    let mut told = 0;
    while matches!(game.status(), Status::Turn(_)) {
        add_deduction(&game, told, &mut steps)?;
        told = game.case().clues() as usize;
        let moves = game.careful_turn()?;
        commands.extend(commands_for(&game, &moves, table.players())?);
        let caught = game.scene().caught;
        let mut path = Vec::new();
        for &step in &moves {
            if let Move::Walk(to) = step {
                let scene = game.scene();
                path = game.paths().path(scene.walk_mode(), scene.active().square, to);
            }
            game.play(step, &mut Vec::new())?;
        }
        if game.scene().caught > caught {
            told = 0;
        }
        if let Some(last) = steps.last_mut() {
            last.text += &format!(" {}", advice(&moves, path.len(), last.spaces.len() == 1));
            last.pawn = path.last().copied().or(last.pawn);
            last.path.extend(path);
        }
    }
    Ok(Event::Solution { commands, steps })
}
