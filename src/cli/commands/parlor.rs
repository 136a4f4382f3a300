//! `parlor`: the flags of the four small games.

use anyhow::Result;
use clap::{Args, Subcommand, value_parser};

use super::solve;
use crate::cli::console::Console;
use crate::cli::files::load_shape;
use crate::cli::flags::{OutputFlags, SaveFlags, SeatFlags, SeedFlag, one_of};
use crate::cli::repl::Repl;
use crate::cli::save::RequestedGame;
use crate::parlor::cartagena::Forward;
use crate::parlor::connect4::Connect4Rules;
use crate::parlor::sos::{Scoring, SosRules};
use crate::save::{Mode, Setup};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum ParlorCommand {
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
    seats: SeatFlags,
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
        output: OutputFlags,
    },
}

#[derive(Args)]
pub struct SosArgs {
    /// The side of the grid, 3 to 10 [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(3..=10))]
    size: Option<u8>,
    /// Whether the first SOS wins, or the most [default: simple]
    #[arg(long, value_parser = one_of::<Scoring>())]
    mode: Option<Scoring>,
    /// Scoring earns another turn, in the general mode
    #[arg(long)]
    extra_turn: bool,
    #[command(flatten)]
    seats: SeatFlags,
}

#[derive(Args)]
pub struct CartagenaArgs {
    /// Whether a card leads to the next vacant space, or the next with fewer than three pirates [default: vacant]
    #[arg(long, value_name = "RULE", value_parser = one_of::<Forward>())]
    forward: Option<Forward>,
    #[command(flatten)]
    seats: SeatFlags,
}

#[derive(Args)]
pub struct TilesArgs {
    #[command(subcommand)]
    solve: Option<SolveTiles>,
    /// A rectangle, or a file with a text picture [default: 6x10]
    board: Option<String>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    saving: SaveFlags,
    #[command(flatten)]
    output: OutputFlags,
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
        output: OutputFlags,
    },
}

impl ParlorCommand {
    pub fn output(&self) -> OutputFlags {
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

    pub fn run(&self, console: &mut Console) -> Result<()> {
        let (mode, seats) = match self {
            Self::Connect4(args) => match &args.solve {
                Some(SolveConnect4::Solve { positions, .. }) => {
                    return solve::connect4(positions, console);
                }
                None => (Mode::Connect4(Connect4Rules::default()), &args.seats),
            },
            Self::Tiles(args) => return args.run(console),
            Self::Sos(args) => (Mode::Sos(SosRules::default()), &args.seats),
            Self::Cartagena(args) => (Mode::Cartagena(Forward::Vacant), &args.seats),
        };
        let apply = |setup: &mut Setup| {
            match (self, &mut setup.mode) {
                (Self::Connect4(args), Mode::Connect4(rules)) => args.apply(rules),
                (Self::Sos(args), Mode::Sos(rules)) => args.apply(rules),
                (Self::Cartagena(args), Mode::Cartagena(rule)) => {
                    *rule = args.forward.unwrap_or(*rule)
                }
                _ => {}
            }
            Ok(())
        };
        let requested = seats.request(mode, apply, console)?;
        seats.begin(requested, console)?.map_or(Ok(()), |repl| repl.run(console))
    }
}

impl Connect4Args {
    fn apply(&self, rules: &mut Connect4Rules) {
        rules.columns = self.columns.map_or(rules.columns, usize::from);
        rules.rows = self.rows.map_or(rules.rows, usize::from);
        rules.align =
            self.align.map_or(rules.align.min(rules.columns).min(rules.rows), usize::from);
        rules.diagonals &= !self.no_diagonals;
    }
}

impl SosArgs {
    fn apply(&self, rules: &mut SosRules) {
        rules.size = self.size.map_or(rules.size, usize::from);
        rules.scoring = self.mode.unwrap_or(rules.scoring);
        rules.extra_turn |= self.extra_turn;
    }
}

impl TilesArgs {
    fn run(&self, console: &mut Console) -> Result<()> {
        if let Some(SolveTiles::Solve { board, count, .. }) = &self.solve {
            return solve::tiles(&load_shape(board)?, *count, console);
        }
        let shape = self.board.as_deref().map(load_shape).transpose()?;
        let requested = RequestedGame::new(Mode::Tiles("6x10".parse()?), &self.seed, |setup| {
            if let Some(shape) = &shape {
                setup.mode = Mode::Tiles(shape.clone());
            }
            Ok(())
        })?;
        Repl::open(&self.saving, requested, console)?.run(console)
    }
}
