//! The command line, and which mode it runs.

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use itertools::Itertools;

use super::commands::{
    board, host, manual, parlor, play, playback, review, saved_games, scanner, solo, tools,
};
use super::console::Console;
use super::flags::OutputFlags;
use super::{help, join, suggestions};
use crate::text::{narrowed, printable};

/// The flags whose values may be typed in full-width digits.
#[rustfmt::skip]
const NUMBER_FLAGS: &[&str] = &[
    "--seed", "--clues", "--cases", "--length", "--threads", "--games", "--columns", "--rows",
    "--align", "--size",
];

/// An unofficial replacement for the Electronic Crime Scanner of Stop Thief (1979).
/// Without a mode it is the scanner: type clue at its prompt.
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 100,
    subcommand_value_name = "MODE",
    subcommand_help_heading = "Modes",
    after_help = "Examples:
  stop-thief                          the scanner: type clue at its prompt
  stop-thief solo                     learn the game, and play alone
  stop-thief play                     the whole game, against a bot
  stop-thief --resume                 go on with the last scanner game
  stop-thief --seed 7 --reveal        a repeatable game that shows the thief
  echo 'clue 5' | stop-thief --json   for scripts"
)]
pub struct Cli {
    #[command(subcommand)]
    mode: Option<ModeCommand>,
    #[command(flatten)]
    scanner: scanner::ScannerArgs,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum ModeCommand {
    /// Say where the thief may be, given clues from any scanner
    #[command(after_help = "Examples:
  stop-thief track                    type the clues as you hear them
  stop-thief track 1Cr 1dr 1FL
  stop-thief track 4Cr '?' door not 426")]
    Track(scanner::TrackArgs),
    /// Work out the thief's space from a list of clues
    #[command(after_help = "Examples:
  stop-thief puzzle
  stop-thief puzzle --clues 12 --seed 7")]
    Puzzle(scanner::PuzzleArgs),
    /// Gather statistics of a board and its house rules
    #[command(after_help = "Examples:
  stop-thief simulate
  stop-thief simulate --board my-board.txt --grab never --cases 1000000")]
    Simulate(tools::SimulateArgs),
    /// Play the whole board game, with people and bots
    #[command(after_help = "Examples:
  stop-thief play                     you against a medium bot
  stop-thief play --rules modern      cards in place of dice
  stop-thief play --players Ann,Bob,hard
  stop-thief play --coop normal --players Ann
  stop-thief play --thief Ann         rob the town, while two bots hunt you
  stop-thief play --players hard,medium --games 1000
  stop-thief play --players Py,easy --bot 'Py=python3 bot.py' --games 100")]
    Play(play::PlayArgs),
    /// Play alone: lessons, a campaign and a daily case
    #[command(after_help = "Examples:
  stop-thief solo                     go on with your next lesson or case
  stop-thief solo daily               today's case, the same for everybody
  stop-thief solo lou-3 --try 2
  stop-thief solo --list")]
    Solo(solo::SoloArgs),
    /// Give each player a phone or a terminal of their own
    #[command(after_help = "Examples:
  stop-thief host                     open tables from your phone
  stop-thief host --players Ann,Bob,hard
  stop-thief host --share --players Ann,Bob   for friends far away
  stop-thief host --players Ann,Bob --thief Cy
  stop-thief host --listen 127.0.0.1:1979 --public-url https://example.org/thief/")]
    Host(Box<host::Args>),
    /// Take a seat at a hosted table
    #[command(after_help = "Examples:
  stop-thief join 'http://192.168.1.23:1979/#table=7KQ2M9XW4TBD' --as Ann")]
    Join(join::Args),
    /// List your earlier games, or continue one
    #[command(after_help = "Examples:
  stop-thief games
  stop-thief games scanner-3")]
    Games(saved_games::GamesArgs),
    /// Watch a saved game
    #[command(after_help = "Examples:
  stop-thief playback friday.save
  stop-thief playback friday.save --reveal")]
    Playback(playback::Args),
    /// Go over a saved game, and see what could have gone better
    #[command(after_help = "Examples:
  stop-thief review friday.save")]
    Review(review::Args),
    /// Make a new town, check a board, or print a whole game
    #[command(
        subcommand,
        after_help = "Examples:
  stop-thief board new > town.txt
  stop-thief board check town.txt
  stop-thief board kit town.txt > kit.html"
    )]
    Board(board::BoardCommand),
    /// Play the scanner's sounds with their names
    #[command(after_help = "Examples:
  stop-thief sounds
  stop-thief sounds --export wav")]
    Sounds(tools::SoundsArgs),
    /// Play Connect 4, SOS, Cartagena or a tile puzzle
    #[command(
        subcommand,
        after_help = "Examples:
  stop-thief parlor connect4
  stop-thief parlor tiles solve 6x10 --count"
    )]
    Parlor(parlor::ParlorCommand),
    /// Print a completion script for your shell
    #[command(after_help = "Examples:
  eval \"$(stop-thief completions bash)\"
  stop-thief completions fish > ~/.config/fish/completions/stop-thief.fish")]
    Completions {
        /// The shell to complete for
        shell: Shell,
    },
    /// Print the man page
    #[command(after_help = "Examples:
  stop-thief man > stop-thief.1 && man ./stop-thief.1")]
    Man,
}

impl Cli {
    /// Builds the clap command, with the short or the long help if `args` ask for one.
    fn command_for(args: &[OsString]) -> clap::Command {
        let program = Self::command();
        let has = |word: &str| args.iter().any(|arg| arg == word);
        if has("-h") {
            program.override_help(help::SHORT).mut_subcommands(help::shortened)
        } else if has("--help") || has("help") {
            let template = help::template(&program);
            let program = program
                .override_usage("stop-thief [MODE] [OPTIONS]")
                .disable_help_subcommand(!has("help"));
            program.help_template(template).mut_subcommands(|mode| mode.hide(true))
        } else {
            program
        }
    }

    /// Parses the command line, or exits with the help or an error.
    pub fn from_env() -> Self {
        let mut args: Vec<OsString> = std::env::args_os().collect();
        if args.get(1).is_some_and(|mode| mode == "track") {
            // The scanner shows a stay as ---, which clap would take for a flag.
            args.iter_mut().filter(|arg| *arg == "---").for_each(|arg| *arg = "stay".into());
        }
        for at in 1..args.len() {
            let takes_number =
                |flag: &str| NUMBER_FLAGS.contains(&flag.split('=').next().unwrap_or(flag));
            if let Some(text) = args[at].to_str()
                && (takes_number(text) || args[at - 1].to_str().is_some_and(takes_number))
            {
                args[at] = narrowed(text).as_ref().into();
            }
        }
        let matches = Self::command_for(&args).try_get_matches_from(&args);
        matches
            .and_then(|matches| Self::from_arg_matches(&matches))
            .unwrap_or_else(|error| Self::exit_with(error, &args))
    }

    /// Prints the help, or clap's error with any suggestion that fits, and exits.
    fn exit_with(mut error: clap::Error, args: &[OsString]) -> ! {
        let invalid =
            error.get(ContextKind::InvalidSubcommand).or(error.get(ContextKind::InvalidArg));
        let modes = Self::command();
        if !args.iter().any(|arg| modes.find_subcommand(arg).is_some())
            && let Some(word) = invalid
            && let Some(suggestion) = suggestions::on_command_line(&word.to_string())
        {
            error = clap::Error::raw(error.kind(), suggestion + "\n");
        } else if error.kind() == ErrorKind::ArgumentConflict
            && error.get(ContextKind::InvalidSubcommand).is_some()
        {
            let tip = "flags go after the mode's name".into();
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
        }
        // clap would repeat an argument's control characters, and a terminal would obey them.
        let mut texts = args.iter().map(|arg| arg.to_string_lossy());
        if error.use_stderr() && texts.any(|text| printable(&text) != text) {
            let text = error.to_string();
            let _ = writeln!(io::stderr(), "{}", text.lines().map(printable).format("\n"));
            std::process::exit(error.exit_code());
        }
        error.exit()
    }

    pub fn output(&self) -> OutputFlags {
        match &self.mode {
            None => self.scanner.output,
            Some(ModeCommand::Track(args)) => args.output,
            Some(ModeCommand::Puzzle(args)) => args.output,
            Some(ModeCommand::Simulate(args)) => args.output,
            Some(ModeCommand::Play(args)) => args.seats.output,
            Some(ModeCommand::Solo(args)) => args.output,
            Some(ModeCommand::Parlor(game)) => game.output(),
            Some(ModeCommand::Host(args)) => args.output,
            Some(ModeCommand::Join(args)) => args.output,
            Some(ModeCommand::Games(args)) => args.output,
            Some(ModeCommand::Playback(args)) => args.output,
            Some(ModeCommand::Review(args)) => args.output,
            Some(ModeCommand::Board(action)) => action.output(),
            Some(ModeCommand::Sounds(args)) => args.output,
            Some(ModeCommand::Completions { .. } | ModeCommand::Man) => OutputFlags::default(),
        }
    }

    pub fn run(&self, console: &mut Console) -> Result<()> {
        match &self.mode {
            None => self.scanner.run(console),
            Some(ModeCommand::Track(args)) => args.run(console),
            Some(ModeCommand::Puzzle(args)) => args.run(console),
            Some(ModeCommand::Simulate(args)) => args.run(console),
            Some(ModeCommand::Play(args)) => args.run(console),
            Some(ModeCommand::Solo(args)) => args.run(console),
            Some(ModeCommand::Parlor(game)) => game.run(console),
            Some(ModeCommand::Host(args)) => args.run(console),
            Some(ModeCommand::Join(args)) => args.run(console),
            Some(ModeCommand::Games(args)) => args.run(console),
            Some(ModeCommand::Playback(args)) => playback::run(args, console),
            Some(ModeCommand::Review(args)) => review::run(args, console),
            Some(ModeCommand::Board(action)) => action.run(console),
            Some(ModeCommand::Sounds(args)) => args.run(console),
            Some(ModeCommand::Completions { shell }) => {
                console.write(manual::completions(Self::command(), *shell).as_bytes());
                Ok(())
            }
            Some(ModeCommand::Man) => {
                console.write(manual::man_page(Self::command())?.as_bytes());
                Ok(())
            }
        }
    }
}
