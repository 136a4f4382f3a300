//! The events of each version of a game, for clients that have to catch up.

use super::{Session, Version};
use crate::engine::secrecy::Access;
use crate::engine::{Client, Event};

impl Version {
    fn events(&self, access: Access) -> impl Iterator<Item = Event> {
        self.events.iter().filter_map(move |event| access.censor(event.clone()))
    }
}

impl Session {
    /// The history is built on first use, by replaying the record, so that a script of a million
    /// clues does not pay for it. From then on, each change is appended to it.
    pub(in crate::engine) fn history(&self) -> &[Version] {
        self.history.get_or_init(|| {
            let mut replay = Self::unchecked(self.setup().clone()).expect("this setup has a game");
            let opening = Version { events: replay.handler.opening(), changes: 0 };
            replay.history = vec![opening].into();
            for line in self.record.lines() {
                replay.replay_line(line).expect("this line was played before");
            }
            replay.history.take().expect("it was set above")
        })
    }

    /// Starts the next version. Its events are `undo` if that is given, or else the last change's.
    pub(super) fn add_version(&mut self, undo: Option<&Event>) {
        self.version += 1;
        let changes = self.changes();
        if let Some(history) = self.history.get_mut() {
            let events = match undo {
                Some(event) => vec![event.clone()],
                None => self.handler.events().collect(),
            };
            history.push(Version { events, changes });
        }
    }

    /// What has happened since a [version](Self::version), as far as this client may know it.
    /// Version 0 gives the game from its start.
    pub fn events_after(&self, version: u64, client: Client) -> impl Iterator<Item = Event> {
        let access = self.access(client);
        self.history().iter().skip(version as usize).flat_map(move |later| later.events(access))
    }

    /// The versions that no undo has taken back.
    fn standing_versions(&self) -> Vec<&Version> {
        let mut standing: Vec<&Version> = Vec::new();
        for version in self.history() {
            if matches!(version.events[..], [Event::Undo { .. }]) {
                standing.retain(|earlier| earlier.changes <= version.changes);
            } else {
                standing.push(version);
            }
        }
        standing
    }

    /// The events of each change that an undo would take back, the earliest first.
    pub(crate) fn versions_to_undo(&self, client: Client) -> Vec<Vec<Event>> {
        let kept = self.changes_after_undo().unwrap_or(usize::MAX);
        let undone = self.standing_versions().into_iter().filter(|version| version.changes > kept);
        undone.map(|version| version.events(self.access(client)).collect()).collect()
    }

    /// The present game from its start, as if the moves that were undone had never been made.
    pub(crate) fn events_without_undone(&self, client: Client) -> Vec<Event> {
        let standing = self.standing_versions();
        let access = self.access(client);
        let mut events = Vec::from_iter(standing.iter().flat_map(|version| version.events(access)));
        // In the scanner, `new` only gives up on one thief.
        if self.setup().mode.has_seats()
            && let Some(new) = events.iter().rposition(|event| matches!(event, Event::New { .. }))
        {
            events.drain(..=new);
        }
        events
    }

    /// Each version's events for this client, with the value of [`Self::changes`] in that version.
    pub(crate) fn versions(&self, client: Client) -> impl Iterator<Item = (Vec<Event>, usize)> {
        let access = self.access(client);
        self.history()
            .iter()
            .map(move |version| (version.events(access).collect(), version.changes))
    }
}
