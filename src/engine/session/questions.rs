//! What a client can ask of the engine without changing anything.

use crate::board::Space;
use crate::engine::command::ruse_in;
use crate::engine::handler::{ThiefMode, not_here, nothing_to_review};
use crate::engine::help::vocabulary;
use crate::engine::rights::Right;
use crate::engine::{
    Client, Command, Event, Inventory, Mark, Offer, OfferTarget, Player, Question, Request, Review,
    ReviewScope, Session, ThiefView, Usage, View, Viewer,
};
use crate::error::{Error, ErrorKind, Result};
use crate::table::{Seat, Status};
use crate::text::{first_word, narrowed};
use crate::thief::CHOICE_LETTERS;

impl Session {
    /// What a line that this client typed asks for. Only `track` takes several requests to a line:
    /// stop at the first refusal.
    pub fn parse(&self, client: Client, line: &str) -> Vec<Result<Request>> {
        self.parse_during(self.is_thiefs_turn(), client, line)
    }

    /// The same for a game with this setup that runs elsewhere. Nothing else of it matters.
    pub(crate) fn parse_during(
        &self,
        is_thiefs_turn: bool,
        client: Client,
        line: &str,
    ) -> Vec<Result<Request>> {
        // A file's name is kept as it was typed.
        let names_file = first_word(line).0.eq_ignore_ascii_case("save");
        let line = &*if names_file { line.into() } else { narrowed(line) };
        let (word, args) = first_word(line);
        let is_thief = self.seats.thief().is_some_and(|seat| client.viewer == Viewer::Seat(seat));
        // While he is to choose, a letter is his move, though a is short for arrest too.
        let is_bare = args.is_empty() || first_word(args).0.parse::<Space>().is_ok();
        let is_letter = word.len() == 1 && CHOICE_LETTERS.contains(&word.to_lowercase()) && is_bare;
        // A space is taken for a move whoever typed it, so that no refusal repeats it.
        let is_space = word.len() > 1 && word.starts_with(|c: char| c.is_ascii_digit());
        if is_thiefs_turn && let Some(ruse) = ruse_in(&line.to_lowercase()) {
            return vec![Ok(Request::Run(Command::Use(ruse.to_string())))];
        }
        if is_thiefs_turn && (is_thief && is_letter || is_space) {
            return vec![Request::read(&self.setup().board, "move", line.trim())];
        }
        if is_space && self.setup().is_thief_a_person() {
            let why = "a space alone is not a command, and it is not the thief's turn to choose";
            return vec![Err(Error::new(ErrorKind::Syntax, why))];
        }
        if let Some(usage) = vocabulary::find(&self.usages, word) {
            let read = |()| self.handler.read(self.setup(), usage.name(), args);
            return vec![usage.check(args).and_then(read)];
        }
        let requests = self.handler.read_other(self.setup(), line.trim());
        if requests.is_empty() {
            vec![Err(vocabulary::unknown(&self.usages, word))]
        } else {
            requests
        }
    }

    /// What to ask this client's person before a request is carried out.
    pub fn question(&self, client: Client, request: &Request) -> Option<Question> {
        self.handler.question(request, self.context(client))
    }

    /// How the game stands, as far as this client may know.
    pub fn view(&self, client: Client) -> View {
        let context = self.context(client);
        context.access.censor_view(self.handler.view(context))
    }

    /// That view as an event, with the commands of the seat to act that the client may know of.
    pub fn standing(&self, client: Client) -> Option<Event> {
        let players = &self.seats;
        if let Some(seat) = players.thief().filter(|_| self.is_thiefs_turn()) {
            let hideout = self.thief_view(client.viewer);
            let (space, legal) =
                hideout.as_ref().map(|it| (it.space, it.commands())).unwrap_or_default();
            let (by, prospects) = (Player::new(players, seat), hideout.map(Into::into));
            return Some(Event::ThiefTurn { by, space, legal, prospects });
        }
        let view = self.setup().mode.has_seats().then(|| Box::new(self.view(client)))?;
        Some(match view.status()?.clone() {
            Status::Turn(seat) => {
                let legal = self.handler.legal(self.context(client));
                Event::Turn { by: Player::new(players, seat), legal, view }
            }
            Status::Over(seats) => {
                let winners = seats.iter().map(|&seat: &Seat| players.name(seat)).collect();
                Event::Over { seats, winners, view }
            }
        })
    }

    /// The same for a device of one seat: with the viewer's own hand and the commands that are theirs to give.
    pub(crate) fn own_standing(&self, client: Client) -> Option<Event> {
        let (mut standing, seat) = (self.standing(client)?, client.viewer.seat());
        if let Event::Turn { by, legal, .. } = &mut standing {
            legal.retain(|_| Some(by.seat) == seat);
        }
        if let Event::Turn { view, .. } | Event::Over { view, .. } = &mut standing
            && let View::Chase(chase) = &mut **view
        {
            chase.hand.take_if(|hand| Some(hand.seat) != seat);
        }
        Some(standing)
    }

    /// Who has won, once the game is over. Nobody wins a draw, or a game that a team lost.
    /// A scanner has a winner only against a thief who chooses, and then plays on.
    pub fn winners(&self) -> Option<Vec<Seat>> {
        if self.setup().mode.has_seats() && self.turn().is_some() {
            return None;
        }
        let view = self.view(Client::guest(Viewer::Table));
        match (&view, view.status()) {
            (View::Case(case), _) => Some(vec![Seat(case.score?.thief_won?.into())]),
            (_, Some(Status::Over(seats))) => Some(seats.clone()),
            _ => None,
        }
    }

    /// In the full game, what this client can do about something, if it is their turn.
    pub fn offers(&self, client: Client, aim: OfferTarget<'_>) -> Result<Vec<Offer>> {
        self.rights().allow(client, Right::Act)?;
        let offers =
            self.thief_mode().map_or_else(not_here, |it| it.offers(aim, self.context(client)));
        offers.map_err(|error| error.sent_by(client.viewer.seat().map(|seat| seat.0)))
    }

    /// The reviews of thieves who are no longer at large, as far as this client may know them.
    /// [`ReviewScope::Last`] gives what the command `review` does: at a prompt, all of a finished game.
    pub fn reviews(
        &self,
        client: Client,
        cases: ReviewScope,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Review>> {
        let Some(hunt) = self.thief_mode() else { return nothing_to_review() };
        let context = self.context(client);
        if cases == ReviewScope::Last {
            return Ok(Vec::from_iter(hunt.last_review(context, progress)?));
        }
        hunt.reviews(cases, context.access, progress)
    }

    fn thief_mode(&self) -> Option<&dyn ThiefMode> {
        self.handler.thief_mode()
    }

    /// What a thief who is to choose sees, if this viewer may.
    pub fn thief_view(&self, viewer: Viewer) -> Option<ThiefView> {
        let may_see = self.context(Client::guest(viewer)).access.sees_thief();
        (may_see && self.is_thiefs_turn()).then(|| self.thief_mode()?.thief_view())?
    }

    /// The same while others are to act, and so without any moves.
    pub(crate) fn waiting_thief_view(&self, viewer: Viewer) -> Option<ThiefView> {
        let client = Client::guest(viewer);
        let may_see = self.context(client).access.sees_thief() && self.view(client).is_under_way();
        let hideout = may_see.then(|| self.thief_mode()?.thief_view())??;
        Some(ThiefView { choices: Vec::new(), ..hideout })
    }

    /// In the full game, what a detective holds, if this viewer may see it.
    pub fn inventory(&self, viewer: Viewer, seat: Seat) -> Option<Inventory> {
        let access = self.context(Client::guest(viewer)).access;
        self.thief_mode()?.inventory(seat).filter(|held| access.may_hold(held))
    }

    /// A seat's marks, if this viewer may see them.
    pub(crate) fn marks_for(&self, viewer: Viewer, seat: Seat) -> Vec<Mark> {
        let access = self.context(Client::guest(viewer)).access;
        let hunt = self.thief_mode().filter(|_| access.sees(seat) && self.sides.is_player(seat));
        hunt.map(|hunt| hunt.notes(seat).marks).unwrap_or_default()
    }

    /// Why a command was refused, as far as this viewer may know.
    pub fn reason(&self, error: &Error, viewer: Viewer) -> String {
        self.context(Client::guest(viewer)).access.reason(error)
    }

    pub(crate) fn usages(&self) -> &[Usage] {
        &self.usages
    }

    /// Whole lines for completion to offer this client, beyond the commands' names.
    pub(crate) fn completions(&self, client: Client) -> Vec<String> {
        match self.thief_view(client.viewer) {
            Some(hideout) => hideout.choices.into_iter().map(|way| way.command).collect(),
            None => self.handler.choices(self.context(client)),
        }
    }

    /// The route of the scanner's latest thief. He may be at large, so it is only for a table
    /// whose game has ended.
    pub(crate) fn last_thiefs_trail(&self) -> Result<Event> {
        self.thief_mode().map_or_else(not_here, ThiefMode::last_thiefs_trail)
    }

    /// Why views have no chances in spite of assistance, if the board is to blame.
    pub(crate) fn tracking_fault(&self) -> Option<Error> {
        self.thief_mode()?.tracking_fault()
    }
}
