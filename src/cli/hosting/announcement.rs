//! Says how to reach a host.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::path::PathBuf;

use itertools::Itertools;

use crate::cli::console::Console;
use crate::cli::notice::TableNotice;
use crate::host::{Host, Reach, TableCode, qr};
use crate::render::{Ink, Picture};

pub struct Announcement {
    pub listening: SocketAddr,
    /// The likeliest for a phone first.
    pub addresses: Vec<(SocketAddr, Reach)>,
    pub public_url: Option<String>,
    /// The address of a tunnel, while one is open.
    pub tunnel: Option<String>,
    /// The table that the flags opened, and whether it was there before.
    pub table: Option<(TableCode, bool)>,
    pub folder: PathBuf,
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

impl Announcement {
    /// The address for links.
    pub fn url(&self) -> String {
        let public = self.tunnel.clone().or(self.public_url.clone());
        public.unwrap_or_else(|| format!("http://{}/", self.addresses[0].0))
    }

    /// Who can reach the links, unless those go through a tunnel or a proxy.
    pub fn direct_reach(&self) -> Option<Reach> {
        (self.tunnel.is_none() && self.public_url.is_none()).then_some(self.addresses[0].1)
    }

    pub fn print(&self, console: &mut Console, host: &Host) {
        let url = &self.url();
        let key = host.key().reveal();
        console.emit(&TableNotice::Host { url, key, listen: self.listening });
        let others = &self.addresses[usize::from(self.direct_reach().is_some())..];
        for (reach, alike) in &others.iter().chunk_by(|(_, reach)| *reach) {
            let urls = alike.map(|(address, _)| format!("http://{address}/")).join(" ");
            console.say(format!("Also at {urls} for {}.", who_can_reach(reach)));
        }
        // Output that does not go to a terminal may end up in a log.
        let shows_key = io::stdout().is_terminal();
        let link = self.table.as_ref().map(|(code, _)| format!("{url}#table={code}"));
        let own = link.as_ref().map_or(format!("{url}#host="), |link| format!("{link}&host="))
            + if shows_key { key } else { "KEY" };
        let link_to_scan = link.as_ref().or(shows_key.then_some(&own));
        if let Some(code) = link_to_scan.and_then(|link| qr_code(link, console.has_colour()))
            // In ASCII it could not be scanned.
            && console.plain(&code).text() == code.text()
        {
            console.draw(&code);
        }
        if let Some(((code, is_old), link)) = self.table.as_ref().zip(link) {
            let what = if *is_old { "Your table is back" } else { "Scan it, or send this link" };
            let notice = TableNotice::Opened { table: code.to_string(), link: &link };
            console.reply(&notice, format!("{what}: {link}"));
            console.say("To play in a terminal, run: stop-thief join LINK");
            console.say("Your own link also lets you manage the seats, so keep it private:");
        } else {
            console.say("Open your own link to set up a table. Keep this link private:");
        }
        console.say(&own);
        if !shows_key {
            console.say(format!("KEY is in {}.", self.folder.join("host.key").display()));
        }
        let who = match self.direct_reach() {
            Some(reach) => format!("The links work for {}.", who_can_reach(reach)),
            None if self.tunnel.is_some() => "This host is now on the internet: anybody who has a \
                table's link can open it. The link may take half a minute to work."
                .into(),
            None => "The links work for anybody who can reach that address.".into(),
        };
        console.say(who + " Ctrl-C stops the host, and loses nothing.");
    }
}
