//! The engine for a front end that owns its game, and speaks for whoever is to act.

use super::{
    Aim, Belongings, Cases, Client, Command, Event, Notes, Offer, Question, Reply, Request, Review,
    Seat, Session, View, Viewer,
};
use crate::error::{Result, refuse};

impl Session {
    fn acting(&self) -> Client {
        self.owner.held_by(self.actor())
    }

    /// Shows the chances in views, and allows `where` and `hint` in the full game. It is not saved.
    pub fn assist(&mut self) {
        self.owner.assist = Some(true);
    }

    /// Has the parlor games draw their positions for this many columns, instead of 80.
    pub fn fit_to(&mut self, columns: usize) {
        self.owner.columns = columns;
    }

    /// What a typed line asks for. Only `track` takes several to a line: stop at the first refusal.
    pub fn parse(&self, line: &str) -> Vec<Result<Request>> {
        self.parse_as(self.acting(), line)
    }

    /// What to ask a person before a request is carried out. A script means what it says.
    pub fn question(&self, request: &Request) -> Option<Question> {
        self.question_as(self.acting(), request)
    }

    /// Remembers an answer, so that the question is not asked more often than it need be.
    pub fn answer(&mut self, question: Question, yes: bool) {
        self.owner.answer(question, yes);
    }

    /// Carries out a command of the [person to act](Self::actor). A refusal changes nothing.
    pub fn run(&mut self, command: Command) -> Result<Reply<'_>> {
        self.run_as(self.acting(), command)
    }

    /// How the game stands, as far as this viewer may know.
    pub fn view(&self, viewer: Viewer) -> View {
        self.view_as(self.owner.held_by(viewer))
    }

    /// In a game with seats, that view as a [`Event::Turn`] or an [`Event::Over`].
    /// While a thief is to choose, it is a [`Event::ThiefTurn`], in the scanner too.
    pub fn standing(&self, viewer: Viewer) -> Option<Event> {
        self.standing_as(self.owner.held_by(viewer))
    }

    /// This viewer's own marks. One who sees all gets those of the person to act.
    pub fn notes(&self, viewer: Viewer) -> Notes {
        self.notes_as(self.owner.held_by(viewer))
    }

    /// The reviews of thieves who are no longer at large. They have nothing that is still a secret
    /// from the table, though unlike [`Command::Review`] this does not keep undo from bringing one
    /// back. `progress` is called with the share of a game that has been gone over.
    pub fn reviews(&self, cases: Cases, mut progress: impl FnMut(f64)) -> Result<Vec<Review>> {
        self.reviews_as(self.owner, cases, &mut progress)
    }

    /// In the full game, what the person to act can do about something. Nothing is changed.
    /// Offers of a card or a hint are for that person's eyes alone.
    pub fn offers(&self, aim: Aim<'_>) -> Result<Vec<Offer>> {
        self.offers_as(self.acting(), aim)
    }

    /// [`Self::offers`], unless they would show this viewer somebody else's cards.
    pub fn offers_for(&self, viewer: Viewer, aim: Aim<'_>) -> Result<Vec<Offer>> {
        let held = self.handler.seat_to_act().and_then(|seat| self.belongings(seat));
        let access = self.context(Client::guest(viewer)).access;
        if held.is_some_and(|held| !access.may_aim(aim, &held)) {
            refuse!(Illegal, "only the player to act may see that");
        }
        self.offers(aim)
    }

    /// In the full game, what a detective holds, whoever is to act. Rivals must not be shown it.
    pub fn belongings(&self, seat: Seat) -> Option<Belongings> {
        self.belongings_for(Viewer::All, seat)
    }
}
