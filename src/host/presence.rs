//! The devices at one table: who is waiting for news, and who has gone quiet. None of it is stored.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use tokio::sync::oneshot::{self, Receiver, Sender};

use super::answer::{AnswerForm, PollRequest};
use super::limits::{MAX_POLLS_BY_WATCHERS, MAX_POLLS_PER_SEAT, SEATS_TAKEN};
use super::rate_limit::TokenBucket;
use super::refusal::{Refusal, Result, decline};
use super::reply::CommandResult;
use super::seat_requests::{SeatRequests, Voter};
use super::secrets::KeyHash;
use super::table::HostedTable;
use crate::engine::Seat;
use crate::page::{Handover, RequestStatus, Seating, UndoOffer};

/// A seat's devices, or all the watchers'.
struct Visitor {
    last_seen: Instant,
    is_away: bool,
    /// The offer of an undo that was last sent to them.
    offer: Option<UndoOffer>,
}

struct Waiter {
    poll: PollRequest,
    answer: Sender<Result<String>>,
}

/// An answer, or the way to wait for one.
pub enum PollOutcome {
    Now(String),
    Later(Receiver<Result<String>>),
}

pub struct Presence {
    /// By name, since seats change between games. The watchers have none.
    visitors: HashMap<Option<String>, Visitor>,
    waiters: Vec<Waiter>,
    /// Answers that are ready. They are sent together, so that the network's thread wakes only once.
    outbox: Vec<(Sender<Result<String>>, Result<String>)>,
    /// When a television that sounds the clues was last heard from.
    speaker: Option<Instant>,
    pub seat_requests: SeatRequests,
    seats_taken: TokenBucket,
}

impl Default for Presence {
    fn default() -> Self {
        Self {
            visitors: HashMap::new(),
            waiters: Vec::new(),
            outbox: Vec::new(),
            speaker: None,
            seat_requests: SeatRequests::default(),
            seats_taken: TokenBucket::new(SEATS_TAKEN),
        }
    }
}

impl Presence {
    fn visitor(&mut self, table: &HostedTable, seat: Option<Seat>) -> &mut Visitor {
        self.visitors.entry(seat.map(|seat| table.players.name(seat))).or_insert_with(|| Visitor {
            last_seen: Instant::now(),
            is_away: false,
            offer: None,
        })
    }

    /// Takes note of a request, and returns its seat. A person who is looking again takes over from any bot.
    pub fn note_request(
        &mut self,
        table: &mut HostedTable,
        poll: &PollRequest,
    ) -> Result<Option<Seat>> {
        let seat = table.seat_of(poll.key.as_ref())?;
        if poll.is_hidden {
            return Ok(seat);
        } else if poll.is_speaker {
            self.speaker = Some(Instant::now());
        }
        let visitor = self.visitor(table, seat);
        visitor.last_seen = Instant::now();
        let was_away = std::mem::take(&mut visitor.is_away);
        // A terminal reconnects by itself, which is no sign that anybody is looking at it.
        let has_returned = was_away && !matches!(poll.form, AnswerForm::Terminal { .. });
        if let Some(seat) = seat
            && (has_returned || poll.is_arriving())
        {
            table.end_stand_in(seat);
            // A full disk must not keep anybody from looking, and the next return tries again.
            let _ = table.commit(None);
        }
        Ok(seat)
    }

    fn is_away(&self, table: &HostedTable, seat: Seat) -> bool {
        self.visitors.get(&Some(table.players.name(seat))).is_some_and(|visitor| visitor.is_away)
    }

    /// The seats whose devices are in touch with the host.
    fn present(&self, table: &HostedTable) -> Vec<Seat> {
        let held = table.players.seats().filter(|seat| table.seat_records[seat.0].key.is_some());
        held.filter(|&seat| !self.is_away(table, seat)).collect()
    }

    fn seating(&self, table: &HostedTable, you: Option<Seat>) -> Seating {
        let requests = self.seat_requests.waiting(table, you);
        table.seating(you, self.speaker.is_some(), requests, |seat| self.is_away(table, seat))
    }

    /// Gives a seat to the device with this key, if that needs nobody else's consent.
    pub fn take_seat(
        &mut self,
        table: &mut HostedTable,
        seat: Seat,
        key: KeyHash,
        is_owner: bool,
    ) -> Result<()> {
        let player = table.players.name(seat);
        let holder = table.seat_record(seat)?.key.clone();
        let how = match holder {
            Some(holder) if holder == key => return Ok(()),
            _ if is_owner && !table.is_open(seat) => Handover::TakenByOwner,
            Some(_) => decline!(
                CONFLICT,
                "{player}'s seat is taken: if it is yours, ask to be let in on this device"
            ),
            None if table.is_guarded(seat) => decline!(
                FORBIDDEN,
                "{player}'s seat has been played, so a new device must ask to be let in"
            ),
            None if is_owner || self.seats_taken.take() => Handover::TakenBetweenGames,
            None => {
                decline!(TOO_MANY_REQUESTS, "too many seats were taken in a row: wait a moment")
            }
        };
        if table.game.is_over() {
            table.check_not_full()?;
        }
        table.hand_over(seat, Some(key), how)?;
        self.seat_requests.refuse_all_for(&player);
        self.mark_present(table, seat);
        Ok(())
    }

    pub fn ask_for_seat(
        &mut self,
        table: &mut HostedTable,
        seat: Seat,
        key: KeyHash,
    ) -> Result<RequestStatus> {
        let holder = table.seat_record(seat)?.key.clone();
        if table.is_open(seat) {
            self.take_seat(table, seat, key.clone(), false)?;
        }
        let present = self.present(table);
        let status = self.seat_requests.ask(table, seat, key, &present)?;
        if table.seat_records[seat.0].key != holder {
            self.mark_present(table, seat);
        }
        Ok(status)
    }

    pub fn answer_request(
        &mut self,
        table: &mut HostedTable,
        number: u16,
        voter: Voter,
        admits: bool,
    ) -> Result<()> {
        let present = self.present(table);
        if let Some(seat) = self.seat_requests.answer(table, number, voter, admits, &present)? {
            self.mark_present(table, seat);
        }
        Ok(())
    }

    pub fn answer(
        &mut self,
        table: &mut HostedTable,
        poll: &PollRequest,
        reply: Option<CommandResult>,
    ) -> Result<String> {
        let seat = table.seat_of(poll.key.as_ref())?;
        let visitor = self.visitor(table, seat);
        visitor.offer.clone_from(&table.offer);
        if !poll.is_hidden {
            visitor.last_seen = Instant::now();
        }
        let past = match poll.after {
            Some(version) if !poll.is_arriving() => table.missed_ending(version)?,
            _ => None,
        };
        match past {
            // A screen shows one game at a time, and asks for the next one at once.
            Some(mut past) if poll.form != AnswerForm::Events => {
                let seating = self.seating(&past, past.seat_of(poll.key.as_ref())?);
                past.answer_for(poll, seating, None, None)
            }
            _ => table.answer_for(poll, self.seating(table, seat), reply, past.as_ref()),
        }
    }

    fn has_news(&mut self, table: &HostedTable, poll: &PollRequest) -> bool {
        let Ok(seat) = table.seat_of(poll.key.as_ref()) else { return true };
        if poll.after != Some(table.game.version()) {
            return true;
        }
        match &poll.seen {
            Some(stamp) => *stamp != table.stamp(&self.seating(table, seat)),
            None => seat.is_some() && self.visitor(table, seat).offer != table.offer,
        }
    }

    /// Answers a request for news, or lets it wait.
    pub fn poll(&mut self, table: &mut HostedTable, poll: PollRequest) -> Result<PollOutcome> {
        let seat = self.note_request(table, &poll)?;
        if poll.after > Some(table.game.version()) {
            decline!(
                BAD_REQUEST,
                "this table has no such version yet: after=0 gives the game from its start"
            );
        } else if !poll.may_wait() || self.has_news(table, &poll) {
            return self.answer(table, &poll, None).map(PollOutcome::Now);
        }
        self.add_waiter(poll, seat).map(PollOutcome::Later)
    }

    /// Lets a request wait, if it has no news and changes nothing for anybody else. Most requests
    /// are like that, and this is quick enough for the network's thread.
    pub fn try_wait(
        &mut self,
        table: &HostedTable,
        poll: &PollRequest,
    ) -> Option<Receiver<Result<String>>> {
        let seat = table.seat_of(poll.key.as_ref()).ok()?;
        let is_back = self.visitor(table, seat).is_away;
        let is_new_speaker = poll.is_speaker && self.speaker.is_none();
        if is_back
            || is_new_speaker
            || poll.is_hidden
            || !poll.may_wait()
            || self.has_news(table, poll)
        {
            return None;
        }
        self.visitor(table, seat).last_seen = Instant::now();
        self.add_waiter(poll.clone(), seat).ok()
    }

    fn add_waiter(
        &mut self,
        poll: PollRequest,
        seat: Option<Seat>,
    ) -> Result<Receiver<Result<String>>> {
        self.waiters.retain(|waiter| !waiter.answer.is_closed());
        let limit = if seat.is_some() { MAX_POLLS_PER_SEAT } else { MAX_POLLS_BY_WATCHERS };
        if self.waiters.iter().filter(|waiter| waiter.poll.key == poll.key).count() >= limit {
            decline!(TOO_MANY_REQUESTS, "too many devices are waiting in this place: close one");
        }
        let (answer, later) = oneshot::channel();
        self.waiters.push(Waiter { poll, answer });
        Ok(later)
    }

    /// Makes the answer of every waiting request for which there is news.
    pub fn wake(&mut self, table: &mut HostedTable) {
        let mut due = Vec::new();
        for waiter in std::mem::take(&mut self.waiters) {
            if waiter.answer.is_closed() {
                continue;
            }
            let list =
                if self.has_news(table, &waiter.poll) { &mut due } else { &mut self.waiters };
            list.push(waiter);
        }
        // Watchers mostly ask the same, and then share one answer.
        while let Some(waiter) = due.pop() {
            let answer = self.answer(table, &waiter.poll, None);
            for alike in due.extract_if(.., |other| other.poll == waiter.poll) {
                self.outbox.push((alike.answer, answer.clone()));
            }
            self.outbox.push((waiter.answer, answer));
        }
    }

    /// Sends the answers that [`Self::wake`] has made.
    pub fn send_answers(&mut self) {
        for (sender, answer) in self.outbox.drain(..) {
            let _ = sender.send(answer);
        }
    }

    /// Refuses every waiting request.
    pub fn dismiss(&mut self, why: &Refusal) {
        for waiter in self.waiters.drain(..) {
            let _ = waiter.answer.send(Err(why.clone()));
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.waiters.iter().any(|waiter| !waiter.answer.is_closed())
    }

    /// Takes note of who has had no request under way for the time `away_after`.
    pub fn update_presence(&mut self, table: &HostedTable, away_after: Duration) {
        #[cfg(test)]
        assert!(!table.panics_in.contains(&"sweep"), "a test asked for this panic");
        self.seat_requests.drop_lapsed();
        if self.waiters.iter().any(|it| it.poll.is_speaker && !it.answer.is_closed()) {
            self.speaker = Some(Instant::now());
        }
        self.speaker.take_if(|seen| seen.elapsed() > away_after);
        for seat in table.players.seats().filter(|seat| table.seat_records[seat.0].key.is_some()) {
            let is_own = |it: &Waiter| {
                it.poll.key == table.seat_records[seat.0].key
                    && !it.poll.is_hidden
                    && !it.answer.is_closed()
            };
            let is_here = self.waiters.iter().any(is_own);
            let visitor = self.visitor(table, Some(seat));
            if is_here {
                visitor.last_seen = Instant::now();
            } else if visitor.last_seen.elapsed() > away_after {
                visitor.is_away = true;
            }
        }
    }

    /// Forgets that a seat was away, since it has a new owner or none.
    pub fn mark_present(&mut self, table: &HostedTable, seat: Seat) {
        let visitor = self.visitor(table, Some(seat));
        visitor.is_away = false;
        visitor.last_seen = Instant::now();
    }
}
