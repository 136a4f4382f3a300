//! Choosing a seat, taking it, and remembering its key.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};

use super::link::Link;
use super::remote::{Answer, Remote, Trouble};
use crate::cli::console::Console;
use crate::cli::files::create_state_directory;
use crate::engine::Seat;
use crate::host::{Key, digest, write_whole};
use crate::room::{Seating, Sitter};
use crate::text::{listed, printable, quoted};

const WATCH: &str = "watch";

#[derive(Deserialize)]
struct Granted {
    key: String,
}

/// A key is kept by its link, so that it is never sent to another host.
fn key_file(link: &Link, name: &str) -> Result<PathBuf> {
    let folder = create_state_directory()?.join("seats");
    fs::create_dir_all(&folder)?;
    Ok(folder.join(&digest(&[&link.to_string(), name])[..24]))
}

fn remembered(link: &Link, sitter: &Sitter) -> Option<Key> {
    let file =
        (!sitter.is_free && !sitter.is_bot).then(|| key_file(link, &sitter.player).ok())??;
    Key::read(&fs::read_to_string(file).ok()?)
}

fn remember(console: &mut Console, link: &Link, name: &str, key: &Key) {
    if let Err(error) = key_file(link, name).and_then(|file| Ok(write_whole(&file, key.reveal())?))
    {
        console.warn(format!(
            "this seat cannot be remembered ({error:#}): type link for a way back to it"
        ));
    }
}

pub fn seating(remote: &Remote) -> Result<Seating, Trouble> {
    let look = || remote.once::<Answer>("GET", "?after=0", &Value::Null);
    // A wrong address is told at once, but one lost answer is no reason to stop.
    let answer =
        (1..4).fold(
            look(),
            |result, _| if let Err(Trouble::Silent(_)) = result { look() } else { result },
        );
    Ok(answer?.table)
}

/// The person's seat with this name, or the only one whose name has a word that starts so.
pub fn named(table: &Seating, typed: &str) -> Result<Seat> {
    let (typed, people) =
        (typed.trim().to_lowercase(), table.seats.iter().enumerate().filter(|(_, it)| !it.is_bot));
    let names = Vec::from_iter(people.map(|(seat, it)| (Seat(seat), it.player.to_lowercase())));
    let begun = Vec::from_iter(
        names.iter().filter(|(_, name)| name.split(' ').any(|word| word.starts_with(&typed))),
    );
    match (names.iter().find(|(_, name)| *name == typed), &begun[..]) {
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

/// The key to a seat: the one that is remembered, or else a new one.
fn take(
    console: &mut Console,
    link: &Link,
    remote: &Remote,
    table: &Seating,
    seat: Seat,
) -> Result<Key> {
    let sitter = &table.seats[seat.0];
    if let Some(key) = remembered(link, sitter) {
        match seating(&remote.with_key(Some(key.clone()))) {
            Err(Trouble::Refused(401, _)) => {}
            other => return Ok(other.map(|_| key)?),
        }
    }
    let (path, body) = (format!("/seats/{}", seat.0), json!({ "id": Key::random() }));
    let granted: Granted = remote.insist("POST", &path, &body, || {})?;
    let key = Key::read(&granted.key).context("the host sent no key")?;
    remember(console, link, &sitter.player, &key);
    Ok(key)
}

fn ask(console: &mut Console, link: &Link, remote: &Remote) -> Result<Option<Key>> {
    loop {
        let table = seating(remote)?;
        let own = Vec::from_iter(table.seats.iter().filter(|it| remembered(link, it).is_some()));
        let open = table.seats.iter().filter(|it| it.is_free || own.contains(it));
        let mut choices = Vec::from_iter(open.map(|it| printable(&it.player).into_owned()));
        if choices.is_empty() {
            console.say(
                "No seat is free, so you are watching. Whoever opened the table can free one.",
            );
            return Ok(None);
        }
        choices.push(WATCH.into());
        let usual = if let [only] = own[..] { Some(only.player.clone()) } else { None };
        let back =
            usual.as_ref().map(|name| format!(" Enter goes back to {name}.")).unwrap_or_default();
        console.say(format!("Who are you? Type {}.{back}", listed(&choices, "or")));
        console.flush();
        console.editor.usual_line = usual;
        let line = console.editor.read("> ", &[], choices)?.context("no seat was taken")?;
        match named(&table, &line).and_then(|seat| take(console, link, remote, &table, seat)) {
            Ok(key) => return Ok(Some(key)),
            Err(_) if line.trim().eq_ignore_ascii_case(WATCH) => return Ok(None),
            Err(_) if line.trim().is_empty() => {}
            Err(error) => console.error(None, &error),
        }
    }
}

/// The key with which to join, or none to watch.
pub fn choose(
    console: &mut Console,
    link: &Link,
    remote: &Remote,
    name: Option<&str>,
) -> Result<Option<Key>> {
    match (&link.key, name) {
        (Some(key), _) => {
            let table = seating(&remote.with_key(Some(key.clone())))?;
            let own = table.you.and_then(|seat| table.seats.get(seat.0));
            own.into_iter().for_each(|it| remember(console, link, &it.player, key));
            Ok(Some(key.clone()))
        }
        (None, Some(name)) => {
            let table = seating(remote)?;
            take(console, link, remote, &table, named(&table, name)?).map(Some)
        }
        (None, None) if console.live => ask(console, link, remote),
        (None, None) => Ok(None),
    }
}
