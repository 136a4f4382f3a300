//! `join`: the usual screen or prompt, for a game that runs at a host.

mod commands;
mod game;
mod link;
mod poller;
mod program;
mod remote;
mod seat;
mod table_text;
mod vocabulary;

use std::time::Duration;

use anyhow::Result;

pub use link::Address;

use super::console::Console;
use super::exit::ExitError;
use super::flags::{OutputFlags, PlainFlag};
use super::programs::{CommandLine, ProgramOptionFlags};
use super::repl::Repl;
use super::save::Journal;
use game::HostedGame;
use link::TableLink;
use remote::RemoteTable;
use seat::SeatChooser;

#[derive(clap::Args)]
pub struct Args {
    /// The table's link, in quotes
    link: String,
    /// The seat to take [default: ask, and in a script watch]
    #[arg(long = "as", value_name = "NAME")]
    name: Option<String>,
    /// In a script: if that seat is taken or has been played, ask for it, and wait to be let in
    #[arg(long, requires = "name")]
    ask: bool,
    /// Let this program play the seat, for one game
    #[arg(long, value_name = "COMMAND", requires = "name", help_heading = "Programs as players")]
    bot: Option<CommandLine>,
    /// How long the full screen waits for a host that cannot be reached. Tests shorten it.
    #[arg(long, value_name = "SECONDS", default_value_t = 60, hide = true)]
    lost_after: u64,
    #[command(flatten)]
    options: ProgramOptionFlags,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    screen: PlainFlag,
}

impl Args {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        console.is_plain = self.screen.plain;
        let link =
            TableLink::read(&self.link).map_err(|error| ExitError::Usage(error.to_string()))?;
        if !console.interactive {
            console.use_script_output();
        }
        let options = self.options.open()?;
        let remote = RemoteTable::new(&link);
        let mut chooser = SeatChooser { console, link: &link, remote: &remote, may_ask: self.ask };
        let key = chooser.choose(self.name.as_deref())?;
        let remote = remote.with_key(key);
        if let Some(command_line) = &self.bot {
            let game = HostedGame::join(link, remote.retrying_for_ever(), false)?;
            return program::play(console, game, command_line, options);
        }
        let mut game = HostedGame::join(link, remote, console.interactive)?;
        game.lost_after = Duration::from_secs(self.lost_after);
        Repl::new(game, Journal::default(), console).run(console)
    }
}
