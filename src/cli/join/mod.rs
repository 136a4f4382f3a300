//! `join`: the prompt, in a seat at a hosted table.

mod commands;
mod company;
mod guest;
mod inputs;
mod link;
mod remote;
mod screen;
mod seat;
mod vocabulary;

use anyhow::Result;

pub use link::Address;

use super::console::Console;
use super::failure::Failure;
use super::flags::Output;
use super::signals::catch_interrupts;
use guest::Guest;
use link::Link;
use remote::Remote;

#[derive(clap::Args)]
pub struct Args {
    /// The table's link, in quotes
    link: String,
    /// The seat to take [default: ask, and in a script watch]
    #[arg(long = "as", value_name = "NAME")]
    name: Option<String>,
    #[command(flatten)]
    pub output: Output,
}

impl Args {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        let link = Link::read(&self.link).map_err(|error| Failure::Usage(error.to_string()))?;
        if !console.live {
            console.serve_script();
        }
        let remote = Remote::new(&link);
        let key = seat::choose(console, &link, &remote, self.name.as_deref())?;
        let guest = Guest::arrive(console, link, remote.with_key(key))?;
        if console.live {
            catch_interrupts(true);
        }
        guest.stay(console)
    }
}
