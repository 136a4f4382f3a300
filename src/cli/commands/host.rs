//! `host`: serves tables, and says how to reach them.

use std::io::{self, ErrorKind, IsTerminal};
use std::net::{SocketAddr, TcpListener};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, anyhow};
use itertools::Itertools;

use crate::cli::console::Console;
use crate::cli::exit::ExitError;
use crate::cli::files::create_state_directory;
use crate::cli::flags::{
    BoardFlags, OutputFlags, RulesFlag, SeedFlag, ThiefFlag, one_of, set_if_given,
};
use crate::cli::join::Address;
use crate::cli::notice::TableNotice;
use crate::engine::Session;
use crate::host::{
    BUCKETS_REFILL, Folder, Host, PageFiles, Reach, TableCode, TableConfig, qr, reachable,
};
use crate::render::{Ink, Picture};
use crate::save::{Difficulty, Mode, Players, Setup};

#[derive(clap::Args)]
pub struct Args {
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

fn listen(address: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!(
                "port {} is in use: stop that program, or name another with --listen",
                address.port()
            )
        }
        _ => ExitError::Usage(format!("cannot listen on {address}: {error}")).into(),
    })
}

fn who_can_reach(reach: Reach) -> &'static str {
    match reach {
        Reach::LocalNetwork => "devices on the same network",
        Reach::Internet => "anybody on the internet, unless a firewall stops them",
        Reach::Virtual => "devices inside this tunnel or virtual network only",
        Reach::ThisComputer => "this computer only",
    }
}

/// Each character shows two of the code's squares. Without colours, the terminal is taken to be
/// dark, as most are.
fn qr_code(link: &str, has_colour: bool) -> Option<Picture> {
    let rows = qr::modules(link)?;
    let mut picture = Picture::default();
    for pair in rows.chunks(2) {
        let is_drawn =
            |y: usize, x: usize| usize::from(pair.get(y).is_some_and(|row| row[x]) == has_colour);
        let signs =
            (0..rows.len()).map(|x| [' ', '▀', '▄', '█'][is_drawn(0, x) + 2 * is_drawn(1, x)]);
        picture
            .line()
            .ink(String::from_iter(signs), if has_colour { Ink::Marked } else { Ink::Plain });
    }
    Some(picture)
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
        let has_page = page.is_whole;
        let addresses = reachable(listener.local_addr()?);
        let url = match &self.public_url {
            Some(address) => address.to_string(),
            None => format!("http://{}/", addresses[0].0),
        };
        let mut host = Host::new(folder, page, url);
        let duration = |milliseconds: NonZeroU32| Duration::from_millis(milliseconds.get().into());
        host.timeouts.read = self.read_timeout.map_or(host.timeouts.read, duration);
        host.timeouts.away = self.away_after.map_or(host.timeouts.away, duration);
        BUCKETS_REFILL.store(!self.no_refill, Relaxed);
        let table = config.map(|config| host.open(config)).transpose()?;
        self.announce(console, &addresses, &host, table, &path, has_page);
        console.flush();
        host.serve(listener).map(drop)
    }

    fn announce(
        &self,
        console: &mut Console,
        addresses: &[(SocketAddr, Reach)],
        host: &Host,
        table: Option<(TableCode, bool)>,
        folder: &Path,
        has_page: bool,
    ) {
        let url = host.url();
        let key = host.key().reveal();
        let (reach, others) = match self.public_url {
            Some(_) => ("anybody who can reach that address", addresses),
            None => (who_can_reach(addresses[0].1), &addresses[1..]),
        };
        console.emit(&TableNotice::Host { url, key });
        for (reach, alike) in &others.iter().chunk_by(|(_, reach)| *reach) {
            let urls = alike.map(|(address, _)| format!("http://{address}/")).join(" ");
            console.say(format!("Also at {urls} for {}.", who_can_reach(reach)));
        }
        // Output that does not go to a terminal may end up in a log.
        let shows_key = io::stdout().is_terminal();
        let link = table.as_ref().map(|(code, _)| format!("{url}#table={code}"));
        let own = link.as_ref().map_or(format!("{url}#host="), |link| format!("{link}&host="))
            + if shows_key { key } else { "KEY" };
        let link_to_scan = link.as_ref().or(shows_key.then_some(&own));
        if has_page
            && let Some(code) = link_to_scan.and_then(|link| qr_code(link, console.has_colour()))
            // In ASCII it could not be scanned.
            && console.plain(&code).text() == code.text()
        {
            console.draw(&code);
        }
        if let Some(((code, is_old), link)) = table.zip(link) {
            let what = match (is_old, has_page) {
                (true, _) => "Your table is back",
                (false, true) => "Scan it, or send this link",
                (false, false) => "Send this link",
            };
            console.reply(
                &TableNotice::Opened { table: code.to_string(), link: &link },
                format!("{what}: {link}"),
            );
            console.say("In a terminal: stop-thief join LINK. Your own link frees seats, so keep it private:");
        } else {
            console.say("Your own link opens tables, so keep it private:");
        }
        console.say(&own);
        if !shows_key {
            console.say(format!("KEY is in {}.", folder.join("host.key").display()));
        }
        if !has_page {
            console.say(PageFiles::ADVICE);
        }
        console.say(format!("It is for {reach}. Ctrl-C stops it, and loses nothing."));
    }
}
