//! `host`: serves tables, and says how to reach them.

use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::Result;

use crate::cli::console::Console;
use crate::cli::files::create_state_directory;
use crate::cli::flags::{
    BoardFlags, OutputFlags, RulesFlag, SeedFlag, ThiefFlag, one_of, set_if_given,
};
use crate::cli::hosting::{Announcement, Watch, WatchTimes, listen};
use crate::cli::join::Address;
use crate::engine::Session;
use crate::host::{BUCKETS_REFILL, Folder, Host, PageFiles, TableConfig, reachable};
use crate::save::{Difficulty, Mode, Players, Setup};

#[derive(clap::Args)]
pub struct Args {
    /// Put the host on the internet for friends far away. This needs the program cloudflared
    #[arg(long, conflicts_with = "public_url")]
    share: bool,
    /// Where to listen. Port 0 picks a free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "0.0.0.0:1979")]
    listen: SocketAddr,
    /// The address for links, behind a proxy or a tunnel. It may have a subfolder
    #[arg(long, value_name = "URL")]
    public_url: Option<Address>,
    /// Where tables are kept [default: beside the saved games]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Serve this build of the page
    #[arg(long, value_name = "DIR")]
    page: Option<PathBuf>,
    /// For tests: the milliseconds that a request has to arrive
    #[arg(long, hide = true)]
    read_timeout: Option<NonZeroU32>,
    /// For tests: the milliseconds of silence after which a person is away
    #[arg(long, hide = true)]
    away_after: Option<NonZeroU32>,
    /// For tests: the milliseconds until advice is given, and until the computer may sleep again
    #[arg(long, hide = true)]
    watch_time: Option<NonZeroU32>,
    /// For tests: a rate limit that has been used up stays so
    #[arg(long, hide = true)]
    no_refill: bool,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    table: FirstTable,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A table to open")]
struct FirstTable {
    /// The seats, separated by commas: easy, medium and hard are bots, and other words are people
    #[arg(long, value_name = "LIST")]
    players: Option<Players>,
    /// Play as a team of one to four
    #[arg(long, value_name = "DIFFICULTY", ignore_case = true, value_parser = one_of::<Difficulty>())]
    coop: Option<Difficulty>,
    #[command(flatten)]
    thief: ThiefFlag,
    #[command(flatten)]
    rules: RulesFlag,
    /// Play with the box: one device is the scanner, and the thief has another
    #[arg(long, requires = "thief", conflicts_with_all = ["players", "coop"])]
    scanner: bool,
    /// Show everybody the chances, and allow where and hint
    #[arg(long)]
    assist: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    world: BoardFlags,
}

impl FirstTable {
    fn table_config(&self, console: &mut Console) -> Result<Option<TableConfig>> {
        let has_seats = self.players.is_some() || self.coop.is_some() || self.thief.is_given();
        let has_rules = self.rules.is_given() || self.world.is_given();
        if !(has_seats || has_rules || self.assist || self.seed.seed.is_some()) {
            return Ok(None);
        }
        let mut setup = Setup::new(if self.scanner { Mode::Scanner } else { Mode::Play(None) }, 0);
        self.rules.apply(&mut setup)?;
        self.thief.apply(&mut setup)?;
        set_if_given(&mut setup, "coop", self.coop)?;
        self.world.apply(&mut setup)?;
        set_if_given(&mut setup, "players", self.players.as_ref())?;
        for warning in self.players.iter().flat_map(Players::typo_warnings) {
            console.warn(warning);
        }
        // Wrong flags are refused as in play, before anything is written.
        Session::new(setup.clone())?;
        Ok(Some(TableConfig::new(setup, self.seed.seed, self.assist)))
    }
}

impl Args {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        let config = self.table.table_config(console)?;
        let page = match &self.page {
            Some(folder) => PageFiles::read(folder)?,
            None => PageFiles::built_in(),
        };
        let path = match &self.tables {
            Some(path) => path.clone(),
            None => create_state_directory()?.join("tables"),
        };
        let folder = Folder::open(&path)?;
        let listener = listen(self.listen)?;
        let listening = listener.local_addr()?;
        let mut announcement = Announcement {
            listening,
            addresses: reachable(listening),
            public_url: self.public_url.as_ref().map(Address::to_string),
            tunnel: None,
            table: None,
            folder: path,
        };
        let mut host = Host::new(folder, page, announcement.url());
        let duration = |milliseconds: NonZeroU32| Duration::from_millis(milliseconds.get().into());
        host.timeouts.read = self.read_timeout.map_or(host.timeouts.read, duration);
        host.timeouts.away = self.away_after.map_or(host.timeouts.away, duration);
        let hurried = |time| WatchTimes { advise_after: time, stay_awake_for: time };
        let times = self.watch_time.map(duration).map_or(WatchTimes::USUAL, hurried);
        BUCKETS_REFILL.store(!self.no_refill, Relaxed);
        announcement.table = config.map(|config| host.open(config)).transpose()?;

        let host = Arc::new(host);
        let server = host.clone();
        let server = std::thread::Builder::new().spawn(move || server.serve(listener))?;
        let mut watch = Watch::new(&host, announcement);
        if self.share {
            watch.share(console);
        }
        watch.run(console, times, server)
    }
}
