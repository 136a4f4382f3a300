//! New devices that ask for a guarded seat, and the people who let them in.
//!
//! Requests are not stored. A device repeats its request, so one outlasts a restart of the host.

use std::time::Instant;

use super::limits::{MAX_REQUESTS_PER_SEAT, SEAT_REQUEST_TIMEOUT};
use super::refusal::{Result, decline};
use super::secrets::{KeyHash, random};
use super::table::HostedTable;
use crate::engine::Seat;
use crate::page::{Handover, RequestState, RequestStatus, SeatRequest};
use crate::text::listed;

struct Pending {
    /// Both screens show it, so that people can tell whose device is asking.
    number: u16,
    /// By name, since the seats change between games.
    player: String,
    /// The key that will open the seat, once the device is let in.
    key: KeyHash,
    /// The keys of those who have agreed.
    agreed: Vec<KeyHash>,
    is_refused: bool,
    repeated_at: Instant,
}

impl Pending {
    fn has_agreed(&self, table: &HostedTable, seat: Seat) -> bool {
        table.seat_records[seat.0].key.as_ref().is_some_and(|key| self.agreed.contains(key))
    }

    /// Whether the people at the table have let the device in. `present` are the seats whose
    /// devices are in touch with the host.
    fn is_granted(&self, table: &HostedTable, seat: Seat, present: &[Seat]) -> bool {
        // Otherwise a rival could let his own second device into a seat that is in use.
        if present.contains(&seat) {
            return self.has_agreed(table, seat);
        }
        let others = other_people(table, seat);
        !others.is_empty() && others.iter().all(|&other| self.has_agreed(table, other))
    }

    fn waiting_text(&self, table: &HostedTable, seat: Seat, present: &[Seat]) -> String {
        let others = other_people(table, seat);
        let names = listed(others.iter().map(|&other| table.players.name(other)), "and");
        let also = match others.len() {
            _ if present.contains(&seat) => ", and so can the device that has the seat now".into(),
            0 => String::new(),
            1 => format!(", and so can {names}"),
            _ => format!(", and so can {names} together"),
        };
        format!(
            "You have asked for the seat of {}. Whoever opened the table can let you in{also}. \
             Tell them that your number is {}.",
            self.player, self.number
        )
    }
}

fn other_people(table: &HostedTable, seat: Seat) -> Vec<Seat> {
    table.players.seats().filter(|&other| other != seat && table.has_a_say(other)).collect()
}

/// Who answers a request.
#[derive(Clone, Copy)]
pub enum Voter {
    Owner,
    Player(Seat),
}

#[derive(Default)]
pub struct SeatRequests(Vec<Pending>);

impl SeatRequests {
    /// Makes or repeats the request of the device that would have this `key`.
    pub fn ask(
        &mut self,
        table: &mut HostedTable,
        seat: Seat,
        key: KeyHash,
        present: &[Seat],
    ) -> Result<RequestStatus> {
        let player = table.players.name(seat);
        let admitted = |number| RequestStatus {
            number,
            state: RequestState::Admitted,
            text: format!("You have been let in to the seat of {player}."),
        };
        if table.seat_record(seat)?.key.as_ref() == Some(&key) {
            return Ok(admitted(0));
        }
        let index = match self.0.iter().position(|request| request.key == key) {
            Some(index) => index,
            None => self.add(&player, key)?,
        };
        let request = &mut self.0[index];
        request.repeated_at = Instant::now();
        let number = request.number;
        if request.is_refused {
            let text = format!("Your request for the seat of {player} was refused.");
            return Ok(RequestStatus { number, state: RequestState::Refused, text });
        }
        // The seat's old device may have gone since the others agreed.
        if request.is_granted(table, seat, present) {
            self.grant(table, index, seat, Handover::LetInByPlayers)?;
            return Ok(admitted(number));
        }
        let text = request.waiting_text(table, seat, present);
        Ok(RequestStatus { number, state: RequestState::Waiting, text })
    }

    /// Returns the new request's index.
    fn add(&mut self, player: &str, key: KeyHash) -> Result<usize> {
        let waiting = self.0.iter().filter(|it| it.player == player && !it.is_refused).count();
        if waiting >= MAX_REQUESTS_PER_SEAT {
            decline!(TOO_MANY_REQUESTS, "too many devices are asking for the seat of {player}");
        }
        let number = loop {
            let number = 1000 + (random() % 9000) as u16;
            if self.0.iter().all(|request| request.number != number) {
                break number;
            }
        };
        // A refused request is kept only to tell its device so.
        if self.0.len() >= 100
            && let Some(oldest) = self.0.iter().position(|request| request.is_refused)
        {
            self.0.remove(oldest);
        }
        self.0.push(Pending {
            number,
            player: player.into(),
            key,
            agreed: Vec::new(),
            is_refused: false,
            repeated_at: Instant::now(),
        });
        Ok(self.0.len() - 1)
    }

    pub fn withdraw(&mut self, key: &KeyHash) {
        self.0.retain(|request| request.key != *key);
    }

    /// Takes one answer. Returns the seat, if it has now changed hands.
    pub fn answer(
        &mut self,
        table: &mut HostedTable,
        number: u16,
        voter: Voter,
        admits: bool,
        present: &[Seat],
    ) -> Result<Option<Seat>> {
        let index = self.0.iter().position(|it| it.number == number && !it.is_refused);
        let seat = index.and_then(|index| table.seat_named(&self.0[index].player));
        let (Some(index), Some(seat)) = (index, seat) else {
            decline!(CONFLICT, "no device is asking for a seat with the number {number} now");
        };
        let request = &mut self.0[index];
        if !admits {
            request.is_refused = true;
            return Ok(None);
        }
        let how = match voter {
            Voter::Owner => Handover::LetInByOwner,
            Voter::Player(own) if own == seat => Handover::Moved,
            Voter::Player(own) => {
                if !request.has_agreed(table, own) {
                    request.agreed.extend(table.seat_records[own.0].key.clone());
                }
                if !request.is_granted(table, seat, present) {
                    return Ok(None);
                }
                Handover::LetInByPlayers
            }
        };
        self.grant(table, index, seat, how)?;
        Ok(Some(seat))
    }

    fn grant(
        &mut self,
        table: &mut HostedTable,
        index: usize,
        seat: Seat,
        how: Handover,
    ) -> Result<()> {
        table.hand_over(seat, Some(self.0[index].key.clone()), how)?;
        let request = self.0.remove(index);
        self.refuse_all_for(&request.player);
        Ok(())
    }

    /// Once a seat has a new device, what people agreed to before no longer holds.
    pub fn refuse_all_for(&mut self, player: &str) {
        for request in self.0.iter_mut().filter(|request| request.player == player) {
            request.is_refused = true;
        }
    }

    /// Drops the requests of devices that have gone.
    pub fn drop_lapsed(&mut self) {
        self.0.retain(|request| request.repeated_at.elapsed() < SEAT_REQUEST_TIMEOUT);
    }

    /// The requests that are waiting, as the device in the seat `you` is told them.
    pub fn waiting(&self, table: &HostedTable, you: Option<Seat>) -> Vec<SeatRequest> {
        let mut waiting = Vec::new();
        for request in self.0.iter().filter(|request| !request.is_refused) {
            let Some(seat) = table.seat_named(&request.player) else { continue };
            let whose = if you == Some(seat) {
                "your seat".into()
            } else {
                format!("the seat of {}", request.player)
            };
            let secrets = if table.game.is_over() { "" } else { ", and would see its secrets" };
            let number = request.number;
            waiting.push(SeatRequest {
                number,
                seat,
                text: format!(
                    "A new device asks for {whose}{secrets}. Its screen shows the number {number}."
                ),
                can_answer: you.is_some_and(|own| !request.has_agreed(table, own)),
            });
        }
        waiting
    }
}
