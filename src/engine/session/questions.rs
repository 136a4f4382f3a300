//! What a client can ask of the engine without changing anything.

use crate::board::Space;
use crate::engine::command::ruse_in;
use crate::engine::handler::{ThiefMode, not_here, nothing_to_review};
use crate::engine::help::vocabulary;
use crate::engine::rights::Right;
use crate::engine::secrecy::Access;
use crate::engine::{
    Client, Command, Event, Inventory, Mark, Offer, OfferKind, OfferQuery, OfferTarget, Player,
    Question, Request, Review, ReviewScope, Session, ThiefView, Turn, Usage, View, Viewer,
};
use crate::error::{Error, ErrorKind, Result};
use crate::table::{Seat, Status};
use crate::text::{first_word, narrowed};
use crate::thief::CHOICE_LETTERS;

impl Session {
    /// Parses a line that this client typed. Only the mode `track` takes several requests to a line.
    /// Carry them out in order, and stop at the first error.
    pub fn parse(&self, client: Client, line: &str) -> Vec<Result<Request>> {
        self.parse_during(self.is_thiefs_turn(), client, line)
    }

    /// Like [`Self::parse`], for a game at a host. Only this session's setup is used.
    pub(crate) fn parse_during(
        &self,
        is_thiefs_turn: bool,
        client: Client,
        line: &str,
    ) -> Vec<Result<Request>> {
        // A file's name is kept as it was typed.
        let is_as_typed = line.is_ascii() || first_word(line).0.eq_ignore_ascii_case("save");
        let line = &*if is_as_typed { line.into() } else { narrowed(line) };
        let (word, args) = first_word(line);
        let is_thief = self.seats.thief().is_some_and(|seat| client.viewer == Viewer::Seat(seat));
        // In the thief's turn a letter is his move, although `a` is also short for `arrest`.
        let is_bare = args.is_empty() || first_word(args).0.parse::<Space>().is_ok();
        let is_letter = word.len() == 1 && CHOICE_LETTERS.contains(&word.to_lowercase()) && is_bare;
        // Whoever typed a space, treat it as a move, so that no error message shows the space.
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

    /// Whose turn it is, as [`Event::Turn`], [`Event::ThiefTurn`] or [`Event::Over`]. A mode without
    /// seats gives `None`, unless its thief is to choose a move.
    pub fn standing(&self, client: Client) -> Option<Event> {
        let players = &self.seats;
        if let Some(Turn { seat, is_thief: true, .. }) = self.turn() {
            let view = self.thief_view(client.viewer);
            return Some(Event::ThiefTurn {
                by: Player::new(players, seat),
                space: view.as_ref().and_then(|view| view.space),
                legal: view.as_ref().map(ThiefView::commands).unwrap_or_default(),
                prospects: view.map(Into::into),
            });
        }
        if !self.setup().mode.has_seats() {
            return None;
        }
        let view = Box::new(self.view(client));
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

    /// Like [`Self::standing`], but without another seat's hand or commands, even in a team.
    pub(crate) fn own_standing(&self, client: Client) -> Option<Event> {
        let mut standing = self.standing(client)?;
        let seat = client.viewer.seat();
        if let Event::Turn { by, legal, .. } = &mut standing
            && Some(by.seat) != seat
        {
            legal.clear();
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

    /// What this client can do with a place or a card, in its own turn of the full game.
    pub fn offers(&self, client: Client, target: OfferTarget<'_>) -> Result<Vec<Offer>> {
        self.offers_seen_by(client, client.viewer, target)
    }

    /// Like [`Self::offers`], but they use no secret that the `onlookers` at the screen may not know.
    fn offers_seen_by(
        &self,
        client: Client,
        onlookers: Viewer,
        target: OfferTarget<'_>,
    ) -> Result<Vec<Offer>> {
        self.rights().allow(client, Right::Act)?;
        let offers = match self.handler.thief_mode() {
            Some(mode) => mode.offers(target, self.context(client.held_by(onlookers))),
            None => not_here(),
        };
        offers.map_err(|error| error.sent_by(client.viewer.seat().map(|seat| seat.0)))
    }

    /// The offers for a terminal, where the `onlookers` may be others than the client.
    pub(crate) fn offers_for(
        &self,
        client: Client,
        onlookers: Viewer,
        query: &OfferQuery,
    ) -> Result<Vec<Offer>> {
        let offers = |target: OfferTarget<'_>| self.offers_seen_by(client, onlookers, target);
        match query {
            &OfferQuery::Square(square) => {
                let mut all = Vec::new();
                for offer in offers(OfferTarget::Place(&square.to_string()))? {
                    all.extend(offer.also_ending_turn());
                    all.push(offer);
                }
                let space = self.setup().board.squares().and_then(|it| it.ground(square).space());
                if let Some(space) = space
                    && all.iter().all(|offer| offer.kind != OfferKind::Arrest)
                {
                    all.extend(
                        offers(OfferTarget::Command(&Command::Arrest(space))).unwrap_or_default(),
                    );
                }
                Ok(all)
            }
            OfferQuery::Card(number, square) => {
                let place = square.map(|square| square.to_string());
                offers(OfferTarget::Card(*number, place.as_deref()))
            }
            OfferQuery::Hint => offers(OfferTarget::Hint),
            OfferQuery::Command(command) => offers(OfferTarget::Command(command)),
        }
    }

    /// The reviews of thieves who are no longer at large, as far as this client may know them.
    /// [`ReviewScope::Last`] gives the same review as [`Command::Review`].
    /// A full game's review takes a while, and calls `progress` with the fraction that is done.
    pub fn reviews(
        &self,
        client: Client,
        scope: ReviewScope,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Review>> {
        let Some(mode) = self.handler.thief_mode() else { return nothing_to_review() };
        let context = self.context(client);
        if scope == ReviewScope::Last {
            return Ok(Vec::from_iter(mode.last_review(context, progress)?));
        }
        mode.reviews(scope, context.access, progress)
    }

    /// The thief's space and choices, if he is to choose and this viewer may see them.
    pub fn thief_view(&self, viewer: Viewer) -> Option<ThiefView> {
        if !self.guest_access(viewer).sees_thief() || !self.is_thiefs_turn() {
            return None;
        }
        self.handler.thief_mode()?.thief_view()
    }

    /// Like [`Self::thief_view`], but in anybody's turn, and without his choices.
    pub(crate) fn waiting_thief_view(&self, viewer: Viewer) -> Option<ThiefView> {
        if !self.guest_access(viewer).sees_thief()
            || !self.view(Client::guest(viewer)).is_under_way()
        {
            return None;
        }
        Some(ThiefView { choices: Vec::new(), ..self.handler.thief_mode()?.thief_view()? })
    }

    /// A detective's cards and marks in the full game, if this viewer may see them.
    pub fn inventory(&self, viewer: Viewer, seat: Seat) -> Option<Inventory> {
        let inventory = self.handler.thief_mode()?.inventory(seat);
        inventory.filter(|inventory| self.guest_access(viewer).sees_inventory(inventory))
    }

    /// A seat's marks, if this viewer may see them.
    pub(crate) fn marks_for(&self, viewer: Viewer, seat: Seat) -> Vec<Mark> {
        let may_see = self.guest_access(viewer).sees(seat) && self.sides.is_player(seat);
        match self.handler.thief_mode() {
            Some(mode) if may_see => mode.notes(seat).marks,
            _ => Vec::new(),
        }
    }

    /// Why a command was refused. Unlike the error's own text, this may name the viewer's secrets.
    pub fn reason(&self, error: &Error, viewer: Viewer) -> String {
        self.guest_access(viewer).reason(error)
    }

    fn guest_access(&self, viewer: Viewer) -> Access {
        self.access(Client::guest(viewer))
    }

    pub(crate) fn usages(&self) -> &[Usage] {
        &self.usages
    }

    /// Whole lines for completion to offer this client, beyond the commands' names.
    pub(crate) fn completions(&self, client: Client) -> Vec<String> {
        match self.thief_view(client.viewer) {
            Some(view) => view.choices.into_iter().map(|choice| choice.command).collect(),
            None => self.handler.choices(self.context(client)),
        }
    }

    /// The route of the scanner's latest thief. He may be at large, so it is only for a table
    /// whose game has ended.
    pub(crate) fn last_thiefs_trail(&self) -> Result<Event> {
        self.handler.thief_mode().map_or_else(not_here, ThiefMode::last_thiefs_trail)
    }

    /// The error that keeps the chances out of views, such as a board that is too large to track.
    pub(crate) fn tracking_fault(&self) -> Option<Error> {
        self.handler.thief_mode()?.tracking_fault()
    }
}
