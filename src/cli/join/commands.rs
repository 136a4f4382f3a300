//! A guest's typed lines. Most go to the host, and these few are carried out here.

use std::fs::File;
use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::guest::Guest;
use super::remote::{Remote, Trouble};
use super::screen::emit;
use super::vocabulary::AT_A_TABLE;
use super::{company, seat};
use crate::cli::commands::playback::{self, Sights};
use crate::cli::commands::review;
use crate::cli::console::Console;
use crate::cli::notice::{Notice, TableNotice};
use crate::cli::repl::sound;
use crate::cli::typed_path::typed_path;
use crate::engine::{Playback, Request};
use crate::host::Key;
use crate::save::Record;
use crate::text::{first_word, listed, narrowed};

impl Guest {
    pub(super) fn obey(&mut self, console: &mut Console, line: &str) -> Result<ControlFlow<()>> {
        let (word, args) = first_word(line);
        let (word, topic) = (word.to_lowercase(), args.to_lowercase());
        let own = |name: &str| AT_A_TABLE.iter().find(|it| it.name() == name);
        own(&word).map_or(Ok(()), |usage| usage.check(args))?;
        match (word.as_str(), self.local.parse(line).into_iter().next()) {
            (_, Some(Ok(Request::Quit))) => {
                console.emit(&Notice::Quit);
                return Ok(ControlFlow::Break(()));
            }
            (_, Some(Ok(Request::Sound(on)))) => sound(console, on),
            (_, Some(Ok(Request::Keypad))) => {
                bail!("a table has no keypad: open its link on a phone, or type c")
            }
            ("who", _) => {
                emit(console, &TableNotice::Table(&self.table));
                console.say(company::everybody(&self.table));
            }
            ("link", _) => {
                let key = self
                    .remote
                    .key
                    .as_ref()
                    .context("you are watching, and have no seat to move")?;
                let link = format!("{}&key={}", self.link, key.reveal());
                console.reply(
                    &TableNotice::Link { link: &link },
                    format!("Whoever has this link has your seat, and your secrets:\n{link}"),
                );
            }
            ("free" | "bot", _) => return self.manage(console, &word, args),
            ("admit" | "deny", _) => self.answer_request(console, word == "admit", args)?,
            ("close", _) => {
                let host = self.as_host()?;
                if console.confirm("Delete this table and its games, for everybody?") {
                    host.once::<IgnoredAny>("DELETE", "", &Value::Null)?;
                    console.say("The table is closed.");
                    return Ok(ControlFlow::Break(()));
                }
            }
            ("save", _) => self.save(console, args)?,
            ("review", _) if self.table.game > 1 && !self.table.is_over => {
                if self.send(console, line).is_err() {
                    console.say("This game has nothing to review yet. The last one:");
                    review::show(self.last_game()?, console)?;
                }
            }
            ("playback", _) => {
                let record = self.last_game()?;
                playback::watch(
                    &record,
                    Playback::new(&record)?,
                    Sights { reveal: true, assist: false },
                    console,
                )?;
            }
            ("help", _) if topic == "table" || own(&topic).is_some() => {
                let shown = AT_A_TABLE.iter().filter(|it| topic == "table" || it.name() == topic);
                let text = shown.map(|it| format!("  {:12} {}", it.form, it.help)).join("\n");
                console.reply(&json!({ "event": "help", "text": text }), &text);
            }
            _ => {
                self.send(console, line)?;
                if word == "help" && topic.is_empty() {
                    console.say("For undo and the other commands of a hosted table: help table.");
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn send(&mut self, console: &mut Console, line: &str) -> Result<()> {
        let path = format!("/commands?{}", Self::form(console));
        let body = json!({ "command": line, "version": self.version, "id": Key::random() });
        let on_delay =
            || console.warn("the host does not answer: trying again, unless you press Ctrl-C");
        match self.remote.insist("POST", &path, &body, on_delay) {
            Ok(answer) => self.take_in(console, answer, true),
            Err(Trouble::Refused(401, _)) if self.table.you.is_none() => {
                bail!("you are watching: to play, join again with --as")
            }
            Err(silence @ Trouble::Silent(_)) => bail!(
                "{silence}. If that command got through, it will be shown when the host is back"
            ),
            Err(refusal) => return Err(refusal.into()),
        }
        Ok(())
    }

    fn as_host(&self) -> Result<Remote> {
        let key = self
            .link
            .host
            .clone()
            .context("that takes the host's own link, which has &host= in it")?;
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
        let key = self.link.host.clone().or_else(|| self.remote.key.clone());
        ensure!(key.is_some(), "you are watching: only the players can let a device in");
        let path = format!("/requests/{}", request.number);
        self.remote.with_key(key).once::<IgnoredAny>("POST", &path, &json!({ "admit": admit }))?;
        console.say(if admit {
            "You have agreed to let it in."
        } else {
            "You have turned it away."
        });
        Ok(())
    }

    fn manage(&self, console: &mut Console, word: &str, name: &str) -> Result<ControlFlow<()>> {
        let own = self.table.you.context("name a seat, as in: free Ann");
        let seat = if name.is_empty() { own? } else { seat::named(&self.table, name)? };
        let path = format!("/seats/{}", seat.0);
        if word == "bot" {
            self.as_host()?.once::<IgnoredAny>("POST", &format!("{path}/bot"), &json!({}))?;
        } else if self.table.you != Some(seat) {
            self.as_host()?.once::<IgnoredAny>("DELETE", &path, &Value::Null)?;
        } else if console.confirm("Give up your seat? To get it back, you must be let in again.") {
            self.remote.once::<IgnoredAny>("DELETE", &path, &Value::Null)?;
            console.say("Your seat is free.");
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Somebody else may have started the next one already.
    fn last_game(&self) -> Result<Record> {
        let number = self.table.game.saturating_sub(u64::from(!self.table.is_over)).max(1);
        Ok(self.remote.text("GET", &format!("/save?game={number}"), &Value::Null)?.parse()?)
    }

    fn save(&self, console: &mut Console, typed: &str) -> Result<()> {
        let (text, (path, _)) = (self.last_game()?.text(), typed_path(typed));
        let name = path.display().to_string();
        let written = File::create_new(&path)
            .and_then(|mut file| file.write_all(text.as_bytes()).and_then(|()| file.sync_all()));
        written.map_err(|error| anyhow!("cannot save to {name}: {error}"))?;
        console.reply(
            &Notice::Save { file: &name },
            format!("Saved in {name}, for stop-thief playback and review."),
        );
        Ok(())
    }
}
