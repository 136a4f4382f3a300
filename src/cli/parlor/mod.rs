//! `parlor`: the flags of the four small games.

mod front;
mod solve;

use anyhow::Result;
use clap::{Args, Subcommand, value_parser};
use stop_thief::parlor::cartagena::Cartagena;
use stop_thief::parlor::connect4::Connect4;
use stop_thief::parlor::sos::Sos;
use stop_thief::parlor::tiles::Tiles;
use stop_thief::table::Record;

use super::Console;
use super::flags::{Output, Saving, Seed, Wanted};
use super::playback::Rerun;
use super::table::{self, Seats};
use front::ParlorFront;

#[derive(Subcommand)]
pub enum Game {
    /// Line up four chips, on a grid of any size
    #[command(
        args_conflicts_with_subcommands = true,
        subcommand_negates_reqs = true,
        after_help = "Examples:
  stop-thief parlor connect4 --players Ann,hard
  stop-thief parlor connect4 --columns 9 --rows 7 --align 5"
    )]
    Connect4(Connect4Args),
    /// Write S or O, and complete lines that read SOS
    #[command(after_help = "Examples:
  stop-thief parlor sos
  stop-thief parlor sos --size 6 --mode general --extra-turn")]
    Sos(SosArgs),
    /// Race six pirates from the jail to the boat
    #[command(after_help = "Examples:
  stop-thief parlor cartagena --players Ann,Bob,hard
  stop-thief parlor cartagena --players hard,medium --games 200")]
    Cartagena(CartagenaArgs),
    /// Fill a board with the twelve pentominoes
    #[command(
        args_conflicts_with_subcommands = true,
        after_help = "Examples:
  stop-thief parlor tiles
  stop-thief parlor tiles 5x12"
    )]
    Tiles(TilesArgs),
}

#[derive(Args)]
pub struct Connect4Args {
    #[command(subcommand)]
    solve: Option<SolveConnect4>,
    /// 3 to 15 [default: 7]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(3..=15))]
    columns: Option<u8>,
    /// 3 to 15 [default: 6]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(3..=15))]
    rows: Option<u8>,
    /// How many chips make a line, from 2 to the shorter side [default: 4, or that side if less]
    #[arg(long, value_name = "N")]
    align: Option<u8>,
    /// Count only lines across and down
    #[arg(long)]
    no_diagonals: bool,
    #[command(flatten)]
    seats: Seats,
}

#[derive(Subcommand)]
enum SolveConnect4 {
    /// Give the exact score of 7 x 6 positions
    #[command(
        after_help = "The score is 0 for a draw. Otherwise it is 22 less the winner's chips, and
negative if the player to move loses.

Examples:
  stop-thief parlor connect4 solve 32164625
  stop-thief parlor connect4 solve --json < positions.txt"
    )]
    Solve {
        /// The columns played, from 1 [default: one position a line from standard input]
        #[arg(value_name = "POSITION")]
        positions: Vec<String>,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(Args)]
pub struct SosArgs {
    /// The side of the grid, 3 to 10 [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(3..=10))]
    size: Option<u8>,
    /// Whether the first SOS wins, or the most [default: simple]
    #[arg(long, value_parser = ["simple", "general"])]
    mode: Option<String>,
    /// Scoring earns another turn, in the general mode
    #[arg(long)]
    extra_turn: bool,
    #[command(flatten)]
    seats: Seats,
}

#[derive(Args)]
pub struct CartagenaArgs {
    /// Whether a card leads to the next vacant space, or the next with fewer than three pirates [default: vacant]
    #[arg(long, value_name = "RULE", value_parser = ["vacant", "shared"])]
    forward: Option<String>,
    #[command(flatten)]
    seats: Seats,
}

#[derive(Args)]
pub struct TilesArgs {
    #[command(subcommand)]
    solve: Option<SolveTiles>,
    /// A rectangle, or a file with a text picture [default: 6x10]
    board: Option<String>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
enum SolveTiles {
    /// Show a solution, or count them
    #[command(after_help = "Examples:
  stop-thief parlor tiles solve 3x20
  stop-thief parlor tiles solve picture.txt --count")]
    Solve {
        /// A rectangle such as 6x10, or a file with a text picture
        board: String,
        /// Count all the solutions
        #[arg(long)]
        count: bool,
        #[command(flatten)]
        output: Output,
    },
}

impl Game {
    pub fn output(&self) -> Output {
        match self {
            Self::Connect4(Connect4Args {
                solve: Some(SolveConnect4::Solve { output, .. }),
                ..
            })
            | Self::Tiles(
                TilesArgs { solve: Some(SolveTiles::Solve { output, .. }), .. }
                | TilesArgs { output, .. },
            ) => *output,
            Self::Connect4(Connect4Args { seats, .. })
            | Self::Sos(SosArgs { seats, .. })
            | Self::Cartagena(CartagenaArgs { seats, .. }) => seats.output,
        }
    }
}

pub fn run(game: &Game, console: &mut Console) -> Result<()> {
    match game {
        Game::Connect4(Connect4Args {
            solve: Some(SolveConnect4::Solve { positions, .. }),
            ..
        }) => solve::connect4(positions, console),
        Game::Connect4(args) => {
            let shorter = args.columns.unwrap_or(7).min(args.rows.unwrap_or(6));
            let wanted = Wanted::new("connect4")
                .setting("columns", args.columns, 7)
                .setting("rows", args.rows, 6)
                .setting("align", args.align, shorter.min(4))
                .setting("diagonals", args.no_diagonals.then_some(false), true);
            table::run(ParlorFront::<Connect4>::default(), wanted, &args.seats, console)
        }
        Game::Sos(args) => {
            let wanted = Wanted::new("sos")
                .setting("size", args.size, 3)
                .setting("mode", args.mode.as_ref(), "simple")
                .setting("extra-turn", args.extra_turn.then_some(true), false);
            table::run(ParlorFront::<Sos>::default(), wanted, &args.seats, console)
        }
        Game::Cartagena(args) => {
            let wanted =
                Wanted::new("cartagena").setting("forward", args.forward.as_ref(), "vacant");
            table::run(ParlorFront::<Cartagena>::default(), wanted, &args.seats, console)
        }
        Game::Tiles(TilesArgs { solve: Some(SolveTiles::Solve { board, count, .. }), .. }) => {
            solve::tiles(&solve::shape(board)?, *count, console)
        }
        Game::Tiles(args) => {
            let shape = args.board.as_deref().map(solve::shape).transpose()?;
            let wanted = Wanted::new("tiles")
                .setting("shape", shape, "6x10")
                .seed(&args.seed)
                .setting("players", None::<&str>, "You");
            table::sit_down(ParlorFront::<Tiles>::default(), wanted, &args.saving, console)
        }
    }
}

/// `None` if the record is of no parlor game.
pub fn for_playback(record: &Record) -> Option<Result<Box<dyn Rerun>>> {
    Some(match record.setup.game() {
        "connect4" => table::for_playback(ParlorFront::<Connect4>::default(), record),
        "sos" => table::for_playback(ParlorFront::<Sos>::default(), record),
        "cartagena" => table::for_playback(ParlorFront::<Cartagena>::default(), record),
        "tiles" => table::for_playback(ParlorFront::<Tiles>::default(), record),
        _ => return None,
    })
}
