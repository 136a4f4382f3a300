//! The devices at one table: who is waiting for news, and who has gone quiet. None of it is stored.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use tokio::sync::oneshot::{self, Receiver, Sender};

use super::answer::Asker;
use super::limits::{Allowance, REQUESTS, WAITING_AT_A_SEAT, WAITING_WATCHERS};
use super::refusal::{Refusal, Result, decline};
use super::reply::Reply;
use super::table::Table;
use crate::engine::Seat;
use crate::room::{Seating, UndoOffer};

/// A person who has had no request under way for so long is away.
const QUIET: Duration = Duration::from_secs(8);

/// A seat's devices, or all the watchers'.
struct Visitor {
    last_seen: Instant,
    is_away: bool,
    allowance: Allowance,
    /// The offer as it stood at their last answer.
    offer: Option<UndoOffer>,
}

struct Waiter {
    asker: Asker,
    answer: Sender<Result<String>>,
}

/// An answer, or the way to wait for one.
pub enum News {
    Now(String),
    Later(Receiver<Result<String>>),
}

#[derive(Default)]
pub struct Company {
    /// By name, since seats change between games. The watchers have none.
    visitors: HashMap<Option<String>, Visitor>,
    waiters: Vec<Waiter>,
    /// When a television that sounds the clues was last heard from.
    speaker: Option<Instant>,
}

impl Company {
    fn visitor(&mut self, table: &Table, seat: Option<Seat>) -> &mut Visitor {
        self.visitors.entry(seat.map(|seat| table.players.name(seat))).or_insert_with(|| Visitor {
            last_seen: Instant::now(),
            is_away: false,
            allowance: Allowance::new(REQUESTS),
            offer: None,
        })
    }

    /// Takes note of a request, and gives its seat. An owner who was away takes over from any bot.
    pub fn admit(&mut self, table: &mut Table, asker: &Asker) -> Result<Option<Seat>> {
        let seat = table.seat_of(asker.key.as_ref())?;
        self.speaker = asker.is_speaker.then(Instant::now).or(self.speaker);
        let visitor = self.visitor(table, seat);
        if !visitor.allowance.take() {
            decline!(TOO_MANY_REQUESTS, "that is too many requests in a row: wait a moment");
        }
        visitor.last_seen = Instant::now();
        if let (Some(seat), true) =
            (seat, std::mem::take(&mut visitor.is_away) || asker.is_arriving())
        {
            table.chairs[seat.0].has_stand_in = false;
            // A full disk must not keep anybody from looking, and the next return tries again.
            let _ = table.commit(None);
        }
        Ok(seat)
    }

    pub fn charge(&mut self, table: &Table, seat: Option<Seat>, work: Duration) {
        self.visitor(table, seat).allowance.charge(work);
    }

    fn seating(&self, table: &Table, you: Option<Seat>) -> Seating {
        let visitor = |seat| self.visitors.get(&Some(table.players.name(seat)));
        table
            .seating(you, self.speaker.is_some(), |seat| visitor(seat).is_some_and(|it| it.is_away))
    }

    pub fn answer(
        &mut self,
        table: &mut Table,
        asker: &Asker,
        reply: Option<Reply>,
    ) -> Result<String> {
        let seat = table.seat_of(asker.key.as_ref())?;
        let visitor = self.visitor(table, seat);
        (visitor.offer, visitor.last_seen) = (table.offer.clone(), Instant::now());
        table.answer_for(asker, self.seating(table, seat), reply)
    }

    fn has_news(&mut self, table: &Table, asker: &Asker) -> bool {
        let Ok(seat) = table.seat_of(asker.key.as_ref()) else { return true };
        asker.after != Some(table.game.version())
            || match &asker.seen {
                Some(stamp) => *stamp != table.stamp(&self.seating(table, seat)),
                None => seat.is_some() && self.visitor(table, seat).offer != table.offer,
            }
    }

    /// Answers a request for news, or lets it wait.
    pub fn ask(&mut self, table: &mut Table, asker: Asker) -> Result<News> {
        let seat = self.admit(table, &asker)?;
        if asker.after > Some(table.game.version()) {
            decline!(
                BAD_REQUEST,
                "this table has no such version yet: after=0 gives the game from its start"
            );
        } else if !asker.may_wait() || self.has_news(table, &asker) {
            let started = Instant::now();
            let answer = self.answer(table, &asker, None);
            self.charge(table, seat, started.elapsed() / 10);
            return answer.map(News::Now);
        }
        self.waiters.retain(|waiter| !waiter.answer.is_closed());
        let alike = self.waiters.iter().filter(|waiter| waiter.asker.key == asker.key).count();
        if alike >= if seat.is_some() { WAITING_AT_A_SEAT } else { WAITING_WATCHERS } {
            decline!(TOO_MANY_REQUESTS, "too many devices are waiting in this place: close one");
        }
        let (answer, later) = oneshot::channel();
        self.waiters.push(Waiter { asker, answer });
        Ok(News::Later(later))
    }

    /// Answers everybody for whom there is news.
    pub fn wake(&mut self, table: &mut Table) {
        let waiters =
            std::mem::take(&mut self.waiters).into_iter().filter(|it| !it.answer.is_closed());
        let (due, others): (Vec<_>, _) =
            waiters.partition(|waiter| self.has_news(table, &waiter.asker));
        self.waiters = others;
        for Waiter { asker, answer } in due {
            let _ = answer.send(self.answer(table, &asker, None));
        }
    }

    pub fn dismiss(&mut self, why: &Refusal) {
        self.waiters.drain(..).for_each(|waiter| drop(waiter.answer.send(Err(why.clone()))));
    }

    pub fn is_waiting(&self) -> bool {
        self.waiters.iter().any(|waiter| !waiter.answer.is_closed())
    }

    /// Takes note of who has gone quiet. Gives whether that is anybody new.
    pub fn count_heads(&mut self, table: &Table) -> bool {
        if self.waiters.iter().any(|it| it.asker.is_speaker && !it.answer.is_closed()) {
            self.speaker = Some(Instant::now());
        }
        let mut has_changed = self.speaker.take_if(|seen| seen.elapsed() > QUIET).is_some();
        for seat in table.players.seats().filter(|seat| table.chairs[seat.0].key.is_some()) {
            let is_own =
                |it: &Waiter| it.asker.key == table.chairs[seat.0].key && !it.answer.is_closed();
            let is_here = self.waiters.iter().any(is_own);
            let visitor = self.visitor(table, Some(seat));
            if is_here {
                visitor.last_seen = Instant::now();
            } else if visitor.last_seen.elapsed() > QUIET {
                has_changed |= !std::mem::replace(&mut visitor.is_away, true);
            }
        }
        has_changed
    }

    /// Forgets that a seat was away, since it has a new owner or none.
    pub fn forget(&mut self, table: &Table, seat: Seat) {
        let visitor = self.visitor(table, Some(seat));
        (visitor.is_away, visitor.last_seen) = (false, Instant::now());
    }
}
