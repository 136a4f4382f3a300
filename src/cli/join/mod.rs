//! `join`: the usual prompt, for a game that runs at a host.

mod commands;
mod company;
mod game;
mod link;
mod program;
mod remote;
mod seat;
mod vocabulary;

use anyhow::Result;

pub use link::Address;

use super::console::Console;
use super::failure::Failure;
use super::flags::Output;
use super::programs::{Launch, TermsFlags};
use super::repl::Repl;
use super::save::Journal;
use game::HostedGame;
use link::Link;
use remote::Remote;
use seat::Newcomer;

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
    bot: Option<Launch>,
    #[command(flatten)]
    terms: TermsFlags,
    #[command(flatten)]
    pub output: Output,
}

impl Args {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        let link = Link::read(&self.link).map_err(|error| Failure::Usage(error.to_string()))?;
        if !console.live {
            console.serve_script();
        }
        let (remote, terms) = (Remote::new(&link), self.terms.open()?);
        let mut newcomer = Newcomer { console, link: &link, remote: &remote, may_ask: self.ask };
        let key = newcomer.choose(self.name.as_deref())?;
        let remote = remote.with_key(key);
        if let Some(launch) = &self.bot {
            let game = HostedGame::join(link, remote.waiting_for_ever(), false)?;
            return program::play(console, game, launch, terms);
        }
        let game = HostedGame::join(link, remote, console.live)?;
        Repl::new(game, Journal::default(), console).run(console)
    }
}
