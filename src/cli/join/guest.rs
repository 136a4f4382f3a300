//! One terminal or script at a hosted table: it shows the news as it comes, between typed lines.

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use serde_json::Value;

use super::inputs::{Input, Inputs, Prompt};
use super::link::Link;
use super::remote::{Answer, Remote, Trouble};
use super::screen::Screen;
use super::vocabulary::AT_A_TABLE;
use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::engine::Session;
use crate::room::Seating;
use crate::save::{Mode, Setup};
use crate::text::printable;

/// So many failures in a row are worth a word.
const TOLERANCE: usize = 3;

pub struct Guest {
    pub(super) link: Link,
    pub(super) remote: Remote,
    pub(super) version: u64,
    pub(super) table: Seating,
    /// A game of the same kind, which only lends its vocabulary.
    pub(super) local: Session,
    stamp: String,
    choices: Vec<String>,
    only_command: Option<String>,
    screen: Screen,
    failures: usize,
}

pub fn game_like(table: &Seating) -> Result<Session> {
    let mut setup =
        Setup::new(if table.mode == "scanner" { Mode::Scanner } else { Mode::Play(None) }, 0);
    let has_thief = table.seats.iter().any(|it| it.is_thief && !it.is_bot);
    setup.choose(|key| match key {
        "players" => Some("A,B"),
        "thief" if has_thief => Some("C"),
        "rules" => Some("modern").filter(|&rules| table.rules == rules),
        _ => None,
    })?;
    Ok(Session::new(setup)?)
}

impl Guest {
    pub(super) fn form(console: &Console) -> String {
        match console.size() {
            _ if console.json => "form=events".into(),
            (columns, rows) if console.live => format!("form=prompt&columns={columns}&rows={rows}"),
            _ => "form=text".into(),
        }
    }

    pub fn arrive(console: &mut Console, link: Link, remote: Remote) -> Result<Self> {
        let query = format!("?after=0&{}", Self::form(console));
        let mut answer: Answer = remote.insist("GET", &query, &Value::Null, || {})?;
        let mut screen = Screen::default();
        screen.is_owner = link.host.is_some();
        screen.show(console, None, &mut answer, true);
        let Answer { version, table, stamp, text, .. } = answer;
        let (local, choices) = (game_like(&table)?, text.choices.unwrap_or_default());
        let is_scanner = table.you.is_some_and(|you| table.mode == "scanner" && you.0 == 0);
        if is_scanner && console.live {
            console.say("This is the scanner: type clue at the start of each turn.");
        }
        let only_command = text.only_command;
        Ok(Self {
            only_command,
            link,
            remote,
            version,
            table,
            local,
            stamp,
            choices,
            screen,
            failures: 0,
        })
    }

    pub(super) fn take_in(&mut self, console: &mut Console, mut answer: Answer, is_reply: bool) {
        let has_moved = is_reply || answer.version != self.version;
        if answer.version != self.version {
            self.only_command = answer.text.only_command.take();
        }
        self.screen.show(console, Some(&self.table), &mut answer, has_moved);
        (self.version, self.table, self.stamp) = (answer.version, answer.table, answer.stamp);
        self.choices = answer.text.choices.unwrap_or_else(|| std::mem::take(&mut self.choices));
    }

    fn query(&self, console: &Console) -> String {
        // After a failure it asks for an answer at once, to learn that the host is back.
        let stamp = String::from_iter(
            self.stamp.chars().filter(|c| c.is_ascii_alphanumeric() && self.failures == 0),
        );
        format!("?after={}&seen={stamp}&{}", self.version, Self::form(console))
    }

    fn prompt(&self) -> Prompt {
        let own = self.table.you.and_then(|seat| self.table.seats.get(seat.0));
        let name = own.map_or("watching".into(), |it| printable(&it.player));
        let choices =
            self.choices.iter().map(|line| printable(line).into()).chain(["help table".into()]);
        let usages = [&AT_A_TABLE, self.local.usages()].concat();
        Prompt { text: format!("{name:.40}> "), usages, choices: choices.collect() }
    }

    fn hear(&mut self, console: &mut Console, news: Result<Answer, Trouble>) -> Result<()> {
        match news {
            Ok(answer) => {
                // A host that has just started does not know yet who is away.
                for (old, new) in self
                    .table
                    .seats
                    .iter_mut()
                    .zip(&answer.table.seats)
                    .filter(|_| self.failures > 0)
                {
                    old.is_away &= new.is_away;
                }
                if std::mem::take(&mut self.failures) >= TOLERANCE {
                    console.say("The host is back.");
                }
                self.take_in(console, answer, false);
            }
            Err(trouble) if trouble.is_temporary() => {
                self.failures += 1;
                match self.failures == TOLERANCE {
                    true if console.live => {
                        console.say(format!("Waiting: {trouble}. Your seat is kept."))
                    }
                    true => console.warn(format!("{trouble}: trying again")),
                    false => {}
                }
            }
            Err(Trouble::Refused(401, _)) => {
                bail!(
                    "your seat has been freed, or has gone to another device: join again to ask for it"
                )
            }
            Err(refusal) => return Err(refusal.into()),
        }
        Ok(())
    }

    fn hear_line(
        &mut self,
        console: &mut Console,
        line: Result<Option<String>>,
    ) -> Result<ControlFlow<()>> {
        match line?.as_deref() {
            None => Ok(ControlFlow::Break(())),
            Some("") => match self.only_command.clone().filter(|_| console.live) {
                Some(command) => self.obey(console, &command),
                None => Ok(ControlFlow::Continue(())),
            },
            Some(line) => self.obey(console, line),
        }
    }

    /// Runs until `quit`, the end of the input or the end of the table.
    pub fn stay(mut self, console: &mut Console) -> Result<()> {
        let inputs = Inputs::start(console, self.remote.clone())?;
        self.screen.above.clone_from(&inputs.above);
        inputs.news.send(self.query(console))?;
        let mut is_reading = false;
        while !console.is_broken() {
            self.screen.flush(console);
            if !std::mem::replace(&mut is_reading, true) {
                console.report_silence();
                console.forget_news();
                console.held = inputs.above.as_ref().map(|_| Vec::new());
                let _ = inputs.lines.send(self.prompt());
            }
            match inputs.next.recv()? {
                Input::Line(number, line) => {
                    (is_reading, console.held) = (false, None);
                    match self.hear_line(console, line) {
                        Ok(ControlFlow::Break(())) => break,
                        Ok(ControlFlow::Continue(())) => {}
                        Err(error) if error.is::<Failure>() => return Err(error),
                        Err(error) => console.error(Some(number), &error),
                    }
                }
                Input::News(query, news) => {
                    // A command's own answer may have brought the same news since.
                    let is_current =
                        query.split("&form").next() == self.query(console).split("&form").next();
                    if is_current && let Err(error) = self.hear(console, *news) {
                        console.held = None;
                        console.write(if console.live { b"\n" } else { b"" });
                        return Err(error);
                    }
                    inputs.news.send(self.query(console))?;
                }
            }
        }
        Ok(())
    }
}
