//! Who holds each seat, and the log of the seats that have changed hands.

use super::file::{SeatRecord, StoredHandover};
use super::refusal::{Result, decline};
use super::secrets::KeyHash;
use super::table::HostedTable;
use crate::engine::Seat;
use crate::page::{Handover, SeatChange};

impl HostedTable {
    /// The seat that a key opens, or without a key none.
    pub fn seat_of(&self, key: Option<&KeyHash>) -> Result<Option<Seat>> {
        let Some(key) = key else { return Ok(None) };
        match self.seat_records.iter().position(|seat_record| seat_record.key.as_ref() == Some(key))
        {
            Some(seat) => Ok(Some(Seat(seat))),
            None => decline!(
                UNAUTHORIZED,
                "this key opens no seat here: the seat was freed, or has gone to another device"
            ),
        }
    }

    /// The name of the person whose key this is.
    pub fn player_with(&self, key: &KeyHash) -> Option<String> {
        Some(self.players.name(self.seat_of(Some(key)).ok()??))
    }

    /// The seat that this person has in the present game.
    pub fn seat_named(&self, player: &str) -> Option<Seat> {
        let mut people = self.players.seats().filter(|&seat| !self.players.is_bot(seat));
        people.find(|&seat| self.players.name(seat) == player)
    }

    /// The record of a seat that is for a person.
    pub fn seat_record(&mut self, seat: Seat) -> Result<&mut SeatRecord> {
        let last = self.seat_records.len() - 1;
        match self.seat_records.get_mut(seat.0) {
            None => {
                decline!(BAD_REQUEST, "there is no seat {}: they count from 0 to {last}", seat.0)
            }
            Some(_) if self.players.is_bot(seat) => decline!(CONFLICT, "a bot has that seat"),
            Some(seat_record) => Ok(seat_record),
        }
    }

    /// Whether the seat may have secrets, so that a new device must be let in.
    pub fn is_guarded(&self, seat: Seat) -> bool {
        self.seat_records[seat.0].was_played() && !self.game.is_over()
    }

    /// Whether a device may take the seat without asking anybody.
    pub fn is_open(&self, seat: Seat) -> bool {
        self.seat_records[seat.0].key.is_none() && !self.is_guarded(seat)
    }

    /// Whether somebody is there to answer for a seat.
    pub fn has_a_say(&self, seat: Seat) -> bool {
        self.seat_records
            .get(seat.0)
            .is_some_and(|seat_record| seat_record.key.is_some() && !seat_record.has_stand_in)
    }

    /// Gives a person's seat to the device with this key, or with none frees it.
    pub fn hand_over(&mut self, seat: Seat, key: Option<KeyHash>, how: Handover) -> Result<()> {
        let version = self.game.version();
        let seat_record = self.seat_record(seat)?;
        if seat_record.key == key {
            return Ok(());
        }
        let is_first_device = !seat_record.was_played();
        if key.is_some() {
            seat_record.set_stand_in(false, version);
        }
        seat_record.key = key;
        seat_record.was_played = Some(true);
        if !is_first_device {
            let player = self.players.name(seat);
            self.handovers.push(StoredHandover { version: self.game.version(), player, how });
        }
        self.update_controllers();
        self.settle_undo()?;
        self.commit(None)
    }

    pub fn set_stand_in(&mut self, seat: Seat, has_stand_in: bool) -> Result<()> {
        if !self.game.setup().mode.has_seats() && self.players.thief() != Some(seat) {
            decline!(BAD_REQUEST, "no bot can move the pawns on your own board");
        }
        let version = self.game.version();
        let seat_record = self.seat_record(seat)?;
        seat_record.set_stand_in(has_stand_in, version);
        seat_record.was_played = Some(seat_record.was_played() || has_stand_in);
        self.update_controllers();
        self.settle_undo()?;
        self.commit(None)
    }

    /// The index of the first change of hands since the game before this one ended.
    fn first_recent_handover(&self) -> usize {
        self.handovers.partition_point(|handover| handover.version < self.game.start.after)
    }

    /// Those changes as lines for the page's log, each with the session's version that it follows.
    pub fn announcements(&self) -> Vec<(u64, String)> {
        let line = |handover: &StoredHandover| {
            let version = handover.version.saturating_sub(self.game.start.after);
            (version, handover.how.describe(&handover.player))
        };
        self.handovers[self.first_recent_handover()..].iter().map(line).collect()
    }

    /// The last `most` of those changes.
    pub fn seat_changes(&self, most: usize) -> Vec<SeatChange> {
        let first = self.first_recent_handover().max(self.handovers.len().saturating_sub(most));
        let mut changes = Vec::new();
        for (index, handover) in self.handovers.iter().enumerate().skip(first) {
            if let Some(seat) = self.seat_named(&handover.player) {
                let text = handover.how.describe(&handover.player);
                changes.push(SeatChange { n: index as u64 + 1, seat, how: handover.how, text });
            }
        }
        changes
    }
}
