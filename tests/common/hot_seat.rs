//! A session whose owner types for whichever person is to act, as a script does.

#![allow(dead_code, reason = "the tests and the benchmarks each use a part of it")]

use std::ops::{Deref, DerefMut};

use stop_thief::engine::{
    Client, Command, Error, Event, Offer, OfferTarget, Reply, Request, Review, ReviewScope,
    Session, View, Viewer,
};
use stop_thief::save::{Record, Setup};

pub struct HotSeat {
    pub session: Session,
    owner: Client,
}

impl HotSeat {
    pub fn new(setup: Setup) -> Result<Self, Error> {
        Ok(Self { session: Session::new(setup)?, owner: Client::owner() })
    }

    pub fn restore(record: Record) -> Result<Self, Error> {
        Ok(Self { session: Session::restore(record)?, owner: Client::owner() })
    }

    pub fn assist(&mut self) {
        self.owner.assist = Some(true);
    }

    fn typist(&self) -> Client {
        self.owner.held_by(self.actor())
    }

    pub fn is_thiefs_turn(&self) -> bool {
        self.turn().is_some_and(|turn| turn.is_thief)
    }

    pub fn parse(&self, line: &str) -> Vec<Result<Request, Error>> {
        self.session.parse(self.typist(), line)
    }

    pub fn run(&mut self, command: Command) -> Result<Reply<'_>, Error> {
        self.session.run(self.typist(), command)
    }

    pub fn view(&self, viewer: Viewer) -> View {
        self.session.view(self.owner.held_by(viewer))
    }

    pub fn standing(&self, viewer: Viewer) -> Option<Event> {
        self.session.standing(self.owner.held_by(viewer))
    }

    pub fn offers(&self, target: OfferTarget<'_>) -> Result<Vec<Offer>, Error> {
        self.session.offers(self.typist(), target)
    }

    pub fn reviews(
        &self,
        scope: ReviewScope,
        mut progress: impl FnMut(f64),
    ) -> Result<Vec<Review>, Error> {
        self.session.reviews(self.owner, scope, &mut progress)
    }
}

impl Deref for HotSeat {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl DerefMut for HotSeat {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}
