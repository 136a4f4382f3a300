//! Choosing a seat, taking it, and remembering its key.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};

use super::link::TableLink;
use super::remote::{HostAnswer, RemoteError, RemoteTable};
use crate::cli::console::Console;
use crate::cli::files::create_state_directory;
use crate::engine::Seat;
use crate::host::{Key, digest, read_text, write_whole};
use crate::page::{RequestState, RequestStatus, Seating, Sitter};
use crate::text::{listed, printable, quoted};

/// How often a request for a seat is repeated, to learn the answer.
const SEAT_REQUEST_INTERVAL: Duration = Duration::from_millis(500);
const WATCH: &str = "watch";

#[derive(Deserialize)]
struct SeatGrant {
    key: String,
}

/// The file's name depends on the link, so that a key is never sent to another host.
fn key_file(link: &TableLink, name: &str) -> Result<PathBuf> {
    let folder = create_state_directory()?.join("seats");
    fs::create_dir_all(&folder)?;
    Ok(folder.join(&digest(&[&link.to_string(), name])[..24]))
}

fn remembered(link: &TableLink, sitter: &Sitter) -> Option<Key> {
    if sitter.is_free || sitter.is_bot {
        return None;
    }
    Key::read(&read_text(&key_file(link, &sitter.player).ok()?).ok()?)
}

fn remember(console: &mut Console, link: &TableLink, name: &str, key: &Key) {
    if let Err(error) = key_file(link, name).and_then(|file| Ok(write_whole(&file, key.reveal())?))
    {
        console.warn(format!(
            "this seat cannot be remembered ({error:#}): type link for a way back to it"
        ));
    }
}

fn seating(remote: &RemoteTable) -> Result<Seating, RemoteError> {
    let mut retries = 0;
    loop {
        match remote.request::<HostAnswer>("GET", "?after=0", &Value::Null) {
            // A wrong address is reported promptly, but one lost answer is no reason to stop.
            Err(RemoteError::Unreachable(_)) if retries < 3 => retries += 1,
            answer => return Ok(answer?.table),
        }
    }
}

/// Finds a person's seat by its whole name, or by the start of a word that only its name has.
pub fn named(table: &Seating, typed: &str) -> Result<Seat> {
    let typed = typed.trim().to_lowercase();
    let people = table.seats.iter().enumerate().filter(|(_, sitter)| !sitter.is_bot);
    let names = Vec::from_iter(people.map(|(seat, it)| (Seat(seat), it.player.to_lowercase())));
    let has_prefix = |name: &str| name.split(' ').any(|word| word.starts_with(&typed));
    let by_prefix = Vec::from_iter(names.iter().filter(|(_, name)| has_prefix(name)));
    match (names.iter().find(|(_, name)| *name == typed), &by_prefix[..]) {
        _ if typed == "scanner" && table.mode == typed => Ok(Seat(0)),
        (Some(&(seat, _)), _) | (None, &[&(seat, _)]) if !typed.is_empty() => Ok(seat),
        _ if names.is_empty() => bail!("only bots sit at this table"),
        _ => bail!(
            "no seat is called {}: name {}",
            quoted(&typed),
            listed(names.iter().map(|(seat, _)| printable(&table.seats[seat.0].player)), "or")
        ),
    }
}

/// The seat that a key opens, if the host still takes that key.
fn seat_for(remote: &RemoteTable, key: &Key) -> Result<Option<Sitter>, RemoteError> {
    match seating(&remote.with_key(Some(key.clone()))) {
        Ok(table) => Ok(table.you.and_then(|seat| table.seats.get(seat.0).cloned())),
        Err(RemoteError::Refused(401, _)) => Ok(None),
        Err(error) => Err(error),
    }
}

pub struct SeatChooser<'a> {
    pub console: &'a mut Console,
    pub link: &'a TableLink,
    pub remote: &'a RemoteTable,
    /// Whether a script may ask for a seat that is taken or guarded. A person always may.
    pub may_ask: bool,
}

impl SeatChooser<'_> {
    /// Returns the key of the chosen seat, or `None` to watch.
    pub fn choose(&mut self, name: Option<&str>) -> Result<Option<Key>> {
        if let Some(key) = &self.link.key {
            if let Some(sitter) = seat_for(self.remote, key)? {
                remember(self.console, self.link, &sitter.player, key);
                return Ok(Some(key.clone()));
            }
            let outdated = "this link's key no longer opens a seat";
            if name.is_none() && !self.console.interactive {
                bail!("{outdated}: name yours with --as");
            }
            self.console.warn(outdated);
        }
        match name {
            Some(name) => {
                let table = seating(self.remote)?;
                self.take(&table, named(&table, name)?).map(Some)
            }
            None if self.console.interactive => self.ask_who(),
            None => Ok(None),
        }
    }

    fn ask_who(&mut self) -> Result<Option<Key>> {
        loop {
            let table = seating(self.remote)?;
            let people = Vec::from_iter(table.seats.iter().filter(|sitter| !sitter.is_bot));
            if people.is_empty() {
                self.console.say("Only bots sit at this table, so you are watching.");
                return Ok(None);
            }
            let own =
                Vec::from_iter(people.iter().filter(|it| remembered(self.link, it).is_some()));
            let default_name = if let [only] = own[..] { Some(only.player.clone()) } else { None };
            let (open, in_use): (Vec<&Sitter>, Vec<&Sitter>) =
                people.iter().partition(|it| it.is_free && !it.is_guarded || own.contains(it));
            let name = |sitter: &&Sitter| printable(&sitter.player).into_owned();
            let mut choices = Vec::from_iter(open.iter().map(name));
            choices.push(WATCH.into());
            let mut question = format!("Who are you? Type {}.", listed(&choices, "or"));
            if let Some(default_name) = &default_name {
                question += &format!(" Enter goes back to {default_name}.");
            }
            if !in_use.is_empty() {
                let names = listed(in_use.iter().map(name), "or");
                question +=
                    &format!("\nIf you were playing as {names} on another device, type that name.");
            }
            choices.extend(in_use.iter().map(name));
            self.console.say(question);
            self.console.flush();
            self.console.editor.default_line = default_name;
            let line =
                self.console.editor.read("> ", &[], choices)?.context("no seat was taken")?;
            match named(&table, &line).and_then(|seat| self.take(&table, seat)) {
                Ok(key) => return Ok(Some(key)),
                Err(_) if line.trim().eq_ignore_ascii_case(WATCH) => return Ok(None),
                Err(_) if line.trim().is_empty() => {}
                Err(error) => self.console.error(None, &error),
            }
        }
    }

    /// Returns a seat's remembered key if that still works, and otherwise asks the host for one.
    fn take(&mut self, table: &Seating, seat: Seat) -> Result<Key> {
        let sitter = &table.seats[seat.0];
        if let Some(key) = remembered(self.link, sitter)
            && seat_for(self.remote, &key)?.is_some()
        {
            return Ok(key);
        }
        let path = format!("/seats/{}", seat.0);
        let body = json!({ "id": Key::random() });
        let mut sender = self.remote.clone();
        if !sitter.is_free || sitter.is_guarded {
            let may_ask = self.may_ask || self.console.interactive;
            let state = if sitter.is_free { "has been played" } else { "is taken" };
            let seat_is = format!("{}'s seat {state}", printable(&sitter.player));
            match &self.link.host_key {
                Some(key) if sitter.is_free || may_ask => {
                    let question = format!("{seat_is}. Take it over? Everybody will be told.");
                    if !self.console.confirm(&question) {
                        bail!("no seat was taken");
                    }
                    sender = self.remote.with_key(Some(key.clone()));
                }
                None if may_ask => self.wait_to_be_let_in(&path, &body)?,
                _ => bail!("{seat_is}: if it is yours, add --ask to be let in on this device"),
            }
        }
        let granted: SeatGrant = sender.retry("POST", &path, &body)?;
        let key = Key::read(&granted.key).context("the host sent no key")?;
        remember(self.console, self.link, &sitter.player, &key);
        Ok(key)
    }

    fn wait_to_be_let_in(&mut self, seat_path: &str, body: &Value) -> Result<()> {
        let path = format!("{seat_path}/requests");
        let mut shown = String::new();
        loop {
            let text = match self.remote.request::<RequestStatus>("POST", &path, body) {
                Ok(status) => match status.state {
                    RequestState::Admitted => return Ok(()),
                    RequestState::Refused => bail!("your request for that seat was refused"),
                    RequestState::Waiting => status.text,
                },
                Err(error) if error.is_temporary() => format!("Waiting: {error}."),
                Err(refusal) => return Err(refusal.into()),
            };
            if text != shown {
                if self.console.interactive {
                    self.console.say(format!("{text} Ctrl-C gives up."));
                } else {
                    self.console.warn(&text);
                }
                self.console.flush();
                shown = text;
            }
            std::thread::sleep(SEAT_REQUEST_INTERVAL);
        }
    }
}
