//! The commands that are about a hosted table, and not about its game.

use std::fs::File;
use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::game::HostedGame;
use super::remote::RemoteTable;
use super::vocabulary::TABLE_COMMANDS;
use super::{seat, table_text};
use crate::cli::commands::playback::{self, PlaybackFlags};
use crate::cli::commands::review;
use crate::cli::connection::{Connection, Update};
use crate::cli::console::Console;
use crate::cli::fullscreen::Report;
use crate::cli::notice::{Notice, TableNotice};
use crate::cli::typed_path::typed_path;
use crate::engine::{Client, Playback, View};
use crate::render::reports::BoardReport;
use crate::save::Record;
use crate::text::{first_word, listed, narrowed};

impl HostedGame {
    /// See [`Connection::run_table_command`].
    pub(super) fn table_command(
        &mut self,
        console: &mut Console,
        line: &str,
    ) -> Result<Option<ControlFlow<(), Update<'static>>>> {
        let (word, args) = first_word(line);
        let word = word.to_lowercase();
        let topic = args.to_lowercase();
        let usage_of = |name: &str| TABLE_COMMANDS.iter().find(|usage| usage.name() == name);
        if let Some(usage) = usage_of(&word) {
            usage.check(args)?;
        }
        let mut has_left = false;
        match word.as_str() {
            "agree" | "refuse" => return Ok(Some(ControlFlow::Continue(self.post(json!(word))?))),
            "who" => {
                console.reply(&TableNotice::Table(&self.table), table_text::everybody(&self.table))
            }
            "board" if args.is_empty() => {
                console.report(&BoardReport::new(&self.setup().board));
                self.owes_standing = true;
            }
            "link" => {
                let key = self.remote.key.as_ref();
                let key = key.context("you are watching, and have no seat to move")?;
                let link = format!("{}&key={}", self.link, key.reveal());
                let text =
                    format!("Whoever has this link has your seat, and your secrets:\n{link}");
                console.reply(&TableNotice::Link { link: &link }, text);
                console.tell_screen(Report::Text(
                    "To copy it, hold Shift while you select it, or type mouse.".into(),
                ));
            }
            "free" | "bot" => has_left = self.free_or_replace(console, &word, args)?,
            "admit" | "deny" => self.answer_request(console, word == "admit", args)?,
            "close" => {
                let host = self.as_host()?;
                has_left = console.confirm("Delete this table and its games, for everybody?");
                if has_left {
                    host.request::<IgnoredAny>("DELETE", "", &Value::Null)?;
                    console.say("The table is closed.");
                }
            }
            "save" => self.save(console, args)?,
            "review" if self.table.game > 1 && !self.table.is_over && !self.has_closed_case() => {
                console.say("This game has nothing to review yet. The last one:");
                review::show(self.last_game()?, console)?;
            }
            "playback" => {
                let record = self.last_game()?;
                let flags = PlaybackFlags { reveal: true, assist: false };
                playback::watch(&record, Playback::new(&record)?, flags, console)?;
            }
            "help" if topic == "table" || usage_of(&topic).is_some() => {
                let usages = TABLE_COMMANDS.iter();
                let shown = usages.filter(|usage| topic == "table" || usage.name() == topic);
                let text =
                    shown.map(|usage| format!("  {:12} {}", usage.form, usage.help)).join("\n");
                console.reply(&json!({ "event": "help", "text": text }), &text);
            }
            _ => return Ok(None),
        }
        self.has_left |= has_left;
        let nothing_new = Update::of_events(Vec::new(), false);
        Ok(Some(if has_left { ControlFlow::Break(()) } else { ControlFlow::Continue(nothing_new) }))
    }

    fn has_closed_case(&self) -> bool {
        match self.view(Client::owner()) {
            View::Chase(chase) => chase.caught > 0,
            View::Case(case) => case.has_trail,
            _ => false,
        }
    }

    fn as_host(&self) -> Result<RemoteTable> {
        let key = self.link.host_key.clone();
        let key = key.context("that takes the host's own link, which has &host= in it")?;
        Ok(self.remote.with_key(Some(key)))
    }

    /// Answers a new device's request for a seat. The host's key decides alone.
    fn answer_request(&self, console: &mut Console, admit: bool, typed: &str) -> Result<()> {
        let requests = &self.table.requests;
        let numbers = listed(requests.iter().map(|request| request.number), "or");
        let request = match &requests[..] {
            [] => bail!("no device is asking for a seat"),
            [only] if typed.is_empty() => only,
            _ => requests
                .iter()
                .find(|request| request.number.to_string() == narrowed(typed))
                .with_context(|| format!("name the number that the new device shows: {numbers}"))?,
        };
        let key = self.link.host_key.clone().or_else(|| self.remote.key.clone());
        ensure!(key.is_some(), "you are watching: only the players can let a device in");
        let path = format!("/requests/{}", request.number);
        let body = json!({ "admit": admit });
        self.remote.with_key(key).request::<IgnoredAny>("POST", &path, &body)?;
        console.say(if admit {
            "You have agreed to let it in."
        } else {
            "You have turned it away."
        });
        Ok(())
    }

    /// Frees a seat, or has a bot stand in. Returns whether this terminal has given up its own seat.
    fn free_or_replace(&self, console: &mut Console, word: &str, name: &str) -> Result<bool> {
        let own = self.table.you.context("name a seat, as in: free Ann");
        let seat = if name.is_empty() { own? } else { seat::named(&self.table, name)? };
        let path = format!("/seats/{}", seat.0);
        if word == "bot" {
            self.as_host()?.request::<IgnoredAny>("POST", &format!("{path}/bot"), &json!({}))?;
        } else if self.table.you != Some(seat) {
            self.as_host()?.request::<IgnoredAny>("DELETE", &path, &Value::Null)?;
        } else if console.confirm("Give up your seat? To get it back, you must be let in again.") {
            self.remote.request::<IgnoredAny>("DELETE", &path, &Value::Null)?;
            console.say("Your seat is free.");
            return Ok(true);
        }
        Ok(false)
    }

    /// Fetches the last game that is over, since somebody may already have started the next.
    fn last_game(&self) -> Result<Record> {
        let number = self.table.game.saturating_sub(u64::from(!self.table.is_over)).max(1);
        let path = format!("/save?game={number}");
        Ok(self.remote.request_text("GET", &path, &Value::Null)?.parse()?)
    }

    fn save(&self, console: &mut Console, typed: &str) -> Result<()> {
        let text = self.last_game()?.text();
        let (path, _) = typed_path(typed);
        let name = path.display().to_string();
        let write = |mut file: File| file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
        File::create_new(&path)
            .and_then(write)
            .with_context(|| format!("cannot save to {name}"))?;
        let message = format!("Saved in {name}, for stop-thief playback and review.");
        console.reply(&Notice::Save { file: &name }, message);
        Ok(())
    }
}
