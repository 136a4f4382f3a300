//! What a person who comes back is told of all that happened without them.

use itertools::Itertools;

use super::table::HostedTable;
use crate::engine::{Event, Seat};
use crate::render;
use crate::text::{counted, listed};
use crate::thief::Outcome;

/// A longer absence has only its latest arrests told. The log has them all.
const MAX_ARRESTS_TOLD: usize = 5;

fn arrest(event: &Event) -> Option<String> {
    let Event::Arrest { by, space, outcome, .. } = event else { return None };
    let who = by.as_ref().map_or("The detectives".into(), |by| by.name_on_screen());
    Some(match outcome {
        Outcome::Wrong => format!("{who} made a wrong arrest at {space}."),
        Outcome::Escaped => format!("{who} found the thief on {space}, but the thief escaped."),
        Outcome::Caught => format!("{who} caught the thief on {space}."),
    })
}

impl HostedTable {
    /// The start of the last stand-in's time in this seat, if that has only just ended.
    pub fn start_of_ended_stand_in(&self, seat: Seat) -> Option<u64> {
        let span = self.seat_records[seat.0].last_stand_in?;
        (span.until == Some(self.game.version())).then_some(span.from)
    }

    /// The events of this game between two of the table's versions.
    fn events_between(&self, from: u64, until: u64, seat: Option<Seat>) -> Vec<Event> {
        let versions =
            (self.game.start.after + 1..).zip(self.game.session.versions(self.client(seat)));
        let wanted = versions.filter(|(version, _)| (from + 1..=until).contains(version));
        wanted.flat_map(|(_, (events, _))| events).collect()
    }

    /// What a bot did in this seat after the version `since`.
    fn stand_ins_deeds(&self, seat: Seat, since: u64) -> Option<String> {
        let span = self.seat_records[seat.0].last_stand_in?;
        let until = span.until.unwrap_or(self.game.version());
        let events = self.events_between(since.max(span.from), until, Some(seat));
        let mut turns = 0;
        let mut cards = Vec::new();
        for event in &events {
            match event {
                Event::End { by } | Event::Arrest { by: Some(by), .. } if by.seat == seat => {
                    turns += 1
                }
                Event::Card { by, card, .. } | Event::Use { by, card, .. } if by.seat == seat => {
                    cards.push(format!("\"{}\"", card.title));
                }
                Event::Clue(_) if self.players.thief() == Some(seat) => turns += 1,
                _ => {}
            }
        }
        let spent = if cards.is_empty() {
            String::new()
        } else {
            format!(" It spent {}.", listed(&cards, "and"))
        };
        (turns > 0).then(|| format!("A bot played {} in your seat.{spent}", counted(turns, "turn")))
    }

    fn news_of_this_game(&self, seat: Option<Seat>, since: u64) -> Vec<String> {
        let events = self.events_between(since, self.game.version(), seat);
        let mut lines = Vec::from_iter(seat.and_then(|seat| self.stand_ins_deeds(seat, since)));
        let clues = events.iter().filter(|event| matches!(event, Event::Clue(_))).count();
        if clues > 0 {
            lines.push(format!("The thief gave {}.", counted(clues, "clue")));
        }
        let arrests = events.iter().filter_map(arrest).collect_vec();
        lines.extend_from_slice(&arrests[arrests.len().saturating_sub(MAX_ARRESTS_TOLD)..]);
        if events.iter().any(|event| matches!(event, Event::Undo { .. })) {
            lines.push("A move was taken back.".into());
        }
        if since < self.game.version() && self.game.is_over() {
            let view = self.game.session.view(self.client(seat));
            let ending = render::ending(self.game.setup(), &view);
            let verdict = ending.as_ref().and_then(|text| text.lines().last()).map(String::from);
            let winners = self.game.session.winners().unwrap_or_default();
            let names =
                listed(winners.iter().map(|&winner| self.players.name_on_screen(winner)), "and");
            lines.push(verdict.unwrap_or(format!("The game was won by {names}.")));
        }
        lines
    }

    /// A few sentences for somebody who last looked at the version `since`.
    pub fn meanwhile(&self, seat: Option<Seat>, since: u64) -> Vec<String> {
        let mut lines = Vec::new();
        if let Ok(Some(past)) = self.missed_ending(since) {
            let name = seat.map(|seat| self.players.name(seat));
            lines = past.news_of_this_game(name.and_then(|name| past.seat_named(&name)), since);
        }
        if (1..=self.game.start.after).contains(&since) {
            lines.push(format!("Game {} has begun.", self.games()));
        }
        lines.extend(self.news_of_this_game(seat, since));
        lines
    }
}
