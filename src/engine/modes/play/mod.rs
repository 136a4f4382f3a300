//! The full game.

mod answers;
mod commands;
mod events;
mod offers;
mod remarks;
mod review;
mod solo;
mod solo_commands;
mod solution;
mod view;

use std::cell::Ref;

use itertools::Itertools;

use super::seated::{self, Seated, read_moves, read_seat};
use super::thief::{LazyTracker, completions};
use crate::chase::{Chase, ChaseRules, Interpreter, Move, Order};
use crate::engine::handler::{
    Applied, ChangeKind, Changes, Context, Events, Handler, Resolved, ThiefMode,
};
use crate::engine::notebook::{Note, Notebook};
use crate::engine::secrecy::Access;
use crate::engine::{
    CardView, Command, Event, Inventory, Notes, Offer, OfferTarget, PartnersMarks, Player,
    Question, Request, Review, ReviewScope, ThiefView, Threat, Usage, View,
};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::interrupt::Interrupt;
use crate::save::Setup;
use crate::table::{GameTable, Level, Play, Seat, SeatedGame};
use crate::thief::{Clue, Entry};
use crate::tracker::{Chain, Chance, Tracker};
use commands::{ChaseChange, SoloChange, order_of, read_movement};
use solo::Solo;

#[derive(Clone)]
pub struct ChaseHandler {
    pub(in crate::engine) seated: Seated<Chase>,
    /// Tracks the thief by what the whole table knows.
    table_tracker: LazyTracker,
    /// For each detective, a tracker that also counts that detective's tips.
    pub(in crate::engine) seat_trackers: Vec<LazyTracker>,
    notebook: Notebook,
    /// If the last change was to a detective's marks, that detective.
    noted: Option<Seat>,
    solo: Option<Solo>,
}

impl ChaseHandler {
    pub fn new(rules: ChaseRules, setup: &Setup) -> Self {
        let mut handler = Self {
            seated: Seated::new(rules, setup, events::told),
            table_tracker: LazyTracker::default(),
            seat_trackers: vec![LazyTracker::default(); setup.players.count()],
            notebook: Notebook::default(),
            noted: None,
            solo: setup.assignment().cloned().map(Solo::new),
        };
        handler.after_move();
        handler
    }

    fn table(&self) -> &GameTable<Chase> {
        &self.seated.table
    }

    fn game(&self) -> &Chase {
        self.table().game()
    }

    fn is_over(&self) -> bool {
        self.seat_to_act().is_none()
    }

    /// Refuses a command that is for games with assistance. Alone, such help costs stars instead.
    fn needs_assistance(&self, command: &str, context: Context<'_>) -> Result<()> {
        if !context.client.is_assisted() && self.solo.is_none() {
            let cause = format!("{command} is only for a game that shows the chances");
            return Err(Error::new(ErrorKind::Illegal, cause).advising("start with --assist"));
        }
        Ok(())
    }

    fn after_move(&mut self) {
        let game = self.seated.table.game();
        let thief = (self.table().earlier_games(), game.thieves());
        let trick = game.scene().poster.trick;
        self.notebook.turn_to(thief, trick, game.case());
        self.table_tracker.note(thief, trick, game.heard_len());
        for (seat, tracker) in game.scene().seats().zip(&mut self.seat_trackers) {
            tracker.note(thief, trick, game.known_len(seat));
        }
    }

    /// The detective whose hand, tips and marks go into this client's answers.
    fn subject(&self, context: Context<'_>) -> Option<Seat> {
        context.access.subject(self.game().scene().turn.seat)
    }

    /// The [subject](Self::subject), if that detective has a tip that the table does not.
    fn tipped_subject(&self, context: Context<'_>) -> Option<Seat> {
        self.subject(context).filter(|&seat| self.game().has_secret_tips(seat))
    }

    /// A tracker of what the whole table knows, and of the tips of `seat` if one is given.
    fn tracker(&self, seat: Option<Seat>) -> Result<Ref<'_, Tracker>> {
        let game = self.game();
        let chain = || game.chain().cloned();
        match seat.filter(|&seat| game.has_secret_tips(seat)) {
            Some(seat) => self.seat_trackers[seat.0]
                .tracker(chain, |skip| game.known_to(seat).split_off(skip)),
            None => self.table_tracker.tracker(chain, |skip| game.heard_from(skip)),
        }
    }

    fn chances(&self, seat: Option<Seat>, context: Context<'_>) -> Vec<Chance> {
        if !self.solo.as_ref().map_or(context.client.is_assisted(), |solo| solo.shows_chances) {
            return Vec::new();
        }
        self.tracker(seat).map(|tracker| tracker.chances()).unwrap_or_default()
    }

    /// What the orders of the detective to act mean, as far as the client may know.
    fn interpreter(&self, context: Context<'_>) -> Interpreter<'_> {
        let game = self.game();
        let seat = game.scene().turn.seat;
        let public = self.chances(None, context);
        let common = || Interpreter::new(game, &public, &[], game.is_open()).knowing(&public, &[]);
        let interpreter = if context.access.sees(seat) {
            let own = self.chances(Some(seat), context);
            let notes = self.notes(seat);
            if context.access.sides.lets_secrets_end_turns() {
                Interpreter::new(game, &public, &notes.spaces(), true).knowing(&own, &notes.at(0))
            } else {
                common().in_private(&own, &notes.at(0))
            }
        } else {
            common()
        };
        interpreter.at_prompt(context.client.at_prompt)
    }

    fn interpret(&self, order: &Order<'_>, context: Context<'_>) -> Result<Vec<Move>> {
        let interpreter = self.interpreter(context);
        let action = if let Order::Use(_, Some(next)) = order { next } else { order };
        let hide = |error: Error| match *action {
            Order::Go(to) | Order::Walk(to) | Order::Ride(to) if interpreter.may_be_secret(to) => {
                error.hidden_behind("no move was made")
            }
            _ if self.game().is_open() => error.in_the_open(),
            _ => error,
        };
        interpreter.interpret(order, self.table().players()).map_err(hide)
    }

    fn move_before(&self, back: usize) -> Option<(u64, Clue)> {
        self.game().recent_clues().nth(back).map(|report| (report.number, report.clue))
    }

    fn marks(&self, seat: Seat) -> Event {
        let game = self.game();
        let notes = self.notes(seat);
        let team = game.scene().seats().filter(|&other| other != seat && game.is_team());
        let partner = |other| PartnersMarks {
            player: Player::new(self.table().players(), other),
            notes: self.notes(other),
        };
        let partners = team.map(partner).filter(|other| !other.notes.marks.is_empty()).collect();
        Event::Marks { spaces: notes.spaces(), notes, owner: Some(seat), partners }
    }

    fn check_notes(&self, seat: Seat) -> Result<()> {
        self.table().seat_to_act()?;
        if seat.0 >= self.seat_trackers.len() {
            refuse!(Illegal, "only a detective has marks");
        } else if self.game().case().space().is_none() {
            refuse!(Illegal, "the thief has yet to appear");
        }
        Ok(())
    }
}

impl Handler for ChaseHandler {
    fn usages(&self) -> Vec<Usage> {
        let mut usages = commands::USAGES.to_vec();
        if !self.game().settings().house.edition().is_original() {
            usages.retain(|usage| usage.name() != "card");
            usages.splice(..0, commands::MODERN.iter().copied());
        }
        if self.solo.is_some() { Solo::usages(usages) } else { [&usages, seated::USAGES].concat() }
    }

    fn guide(&self) -> String {
        "Clues: the area, then Cr crime, FL floor, dr door, GL window, St street, Sb ride".into()
    }

    fn read_other(&self, setup: &Setup, line: &str) -> Vec<Result<Request>> {
        if self.game().names_from_afar()
            && let Ok(space) = setup.board.find(line)
        {
            return vec![Ok(Request::Run(Command::Arrest(space)))];
        }
        let is_digit = matches!(line.as_bytes(), [b'0'..=b'9']);
        if is_digit { vec![self.read(setup, "replay", line)] } else { Vec::new() }
    }

    fn question(&self, request: &Request, _: Context<'_>) -> Option<Question> {
        match &self.solo {
            Some(solo) => solo.question(request, self.is_over()),
            None => self.seated.question(request),
        }
    }

    fn events(&self) -> Events<'_> {
        match (self.noted, self.solo.as_ref().and_then(|solo| solo.latest.as_ref())) {
            (Some(seat), _) => Box::new(std::iter::once(self.marks(seat))),
            (None, Some(events)) => Box::new(events.iter().cloned()),
            (None, None) => self.seated.events(),
        }
    }

    fn take_back(&mut self, count: usize) -> Result<String> {
        if !self.allows_undo() {
            refuse!(Illegal, "this try has ended, and its stars stand: retry opens another");
        }
        let what = self.seated.take_back(count, events::typed);
        self.solo.iter_mut().for_each(|solo| solo.was_helped = true);
        self.after_move();
        Ok(what)
    }

    fn allows_undo(&self) -> bool {
        self.solo.is_none() || !self.is_over()
    }

    fn opening(&self) -> Vec<Event> {
        self.seated.opening()
    }

    fn seat_to_act(&self) -> Option<Seat> {
        self.table().seat_to_act().ok()
    }

    #[cfg(feature = "cli")]
    fn play_match(&self, games: u64, progress: &(dyn Fn() + Sync)) -> Result<crate::table::Tally> {
        crate::table::play_match(self.table(), games, progress)
    }

    fn view(&self, context: Context<'_>) -> View {
        View::Chase(Box::new(self.chase_view(context)))
    }

    fn legal(&self, context: Context<'_>) -> Vec<String> {
        if self.game().names_from_afar() {
            return self.game().legal().iter().map(Move::to_string).collect();
        }
        let sees_hand = context.access.sees(self.game().scene().turn.seat);
        self.interpreter(context).commands(sees_hand || self.game().is_open())
    }

    fn choices(&self, context: Context<'_>) -> Vec<String> {
        let game = self.game();
        let questions =
            completions(&context.setup.board, &["near", "mark", "unmark", "step", "why"]);
        if self.is_over() || game.thief_to_act().is_some() {
            return questions;
        }
        let legal = self.legal(context);
        let mut lines = Vec::new();
        if game.scene().awaits_movement() {
            for (card, after) in game.scene().after_movements() {
                for next in self.interpreter(context).after(&after).commands(false) {
                    lines.push(format!("{card} {}", next.trim_start_matches("go ")));
                }
            }
            return [lines, legal, questions].concat();
        }
        for &station in game.paths().stations() {
            lines.push(format!("go station by {}", game.paths().name(station)));
        }
        for place in legal.iter().filter_map(|command| command.strip_prefix("go ")) {
            lines.push(format!("walk {place}"));
        }
        // Which targets a card takes would give it away, so the table is offered them all.
        if !context.access.sees(game.scene().turn.seat) {
            for (number, seat) in (1..=3).cartesian_product(game.scene().seats().collect_vec()) {
                lines.push(format!("card {number} {}", self.table().players().name(seat)));
            }
        }
        [legal, lines, questions].concat()
    }

    fn check_bots(&self) -> Result<()> {
        self.game().settings().check_bots(self.table().players())
    }

    fn thief_mode(&self) -> Option<&dyn ThiefMode> {
        Some(self)
    }
}

impl ThiefMode for ChaseHandler {
    fn notes(&self, seat: Seat) -> Notes {
        self.notebook.notes(self.game().paths().board(), seat, &|back| self.move_before(back))
    }

    fn thief_view(&self) -> Option<ThiefView> {
        let game = self.game();
        let paths = game.paths();
        // The detectives are a team, so the first knows every tip.
        let tracker = self.tracker(Some(Seat(0))).ok();
        let tipped = game.latest_tip(Seat(0)).map(|(_, moves)| moves);
        let pursuit = |space| {
            let pawns = game.scene().detectives.iter();
            let steps = pawns.map(|pawn| paths.to_arrest(space).from(pawn.square)).min();
            let threat = |seat| {
                let scene = game.scene().at_turn_of(seat);
                let (card, _) =
                    scene.after_movements().find(|(_, after)| after.can_get_to(paths, space))?;
                let player = Player::new(self.table().players(), seat);
                Some(Threat { player, card: CardView::named(card) })
            };
            (steps, game.pursuers().filter_map(threat).collect())
        };
        Some(ThiefView::new(game.case(), tracker.as_deref(), game.owed(), tipped, pursuit))
    }

    fn tracking_fault(&self) -> Option<Error> {
        self.table_tracker.fault()
    }

    fn offers(&self, target: OfferTarget<'_>, context: Context<'_>) -> Result<Vec<Offer>> {
        self.offers_about(target, context)
    }

    fn reviews(
        &self,
        scope: ReviewScope,
        access: Access,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Vec<Review>> {
        review::Reviewer { table: self.table(), notebook: &self.notebook, access }
            .reviews(scope, progress)
    }

    fn scope_of_finished_game(&self) -> Option<ReviewScope> {
        self.is_over().then_some(ReviewScope::OfThisGame)
    }

    fn closed_cases(&self) -> usize {
        self.game().closed_cases(self.is_over()).len()
    }

    fn closed_case(&self, index: usize) -> Result<(Chain, Vec<Entry>)> {
        let entries = self.game().closed_cases(self.is_over()).swap_remove(index);
        let crook = entries.iter().find_map(|entry| entry.report()?.wanted);
        Ok((self.game().settings().chain(crook)?.clone(), entries))
    }

    fn inventory(&self, seat: Seat) -> Option<Inventory> {
        self.inventory_of(seat)
    }
}

impl Changes for ChaseHandler {
    type Change = ChaseChange;

    fn respond(
        &self,
        command: Command,
        context: Context<'_>,
        _: &Interrupt,
    ) -> Result<Resolved<ChaseChange>> {
        if let Some(solo) = &self.solo
            && let Some(resolved) = self.respond_alone(solo, &command, context)?
        {
            return Ok(resolved);
        }
        let moves = match &command {
            _ if let Some(order) = order_of(&command) => self.interpret(&order, context)?,
            Command::Use(typed) => {
                let (card, next) = read_movement(typed, &context.setup.board)?;
                self.interpret(&Order::Use(card, next.as_ref()), context)?
            }
            Command::Ruse(ruse) => read_moves(self.game(), &format!("use {ruse}"))?,
            Command::Plan(moves) => read_moves(self.game(), moves)?,
            Command::Choose(typed) => {
                let name = self.game().case().options_with(self.game().owed().ruse).meant(typed);
                vec![Move::Thief(name.map_err(Error::about_the_thief)?)]
            }
            Command::New => return Ok(Resolved::Change(ChaseChange::Play(Play::New))),
            _ if command.is_note() => {
                let seat = context.sender()?;
                self.check_notes(seat)?;
                let moves = |back| self.move_before(back);
                let note = self.notebook.change(seat, &self.notes(seat), &command, &moves);
                return Ok(match note.map_err(Error::about_marks)? {
                    Some(note) => Resolved::Change(ChaseChange::Note(seat, note)),
                    None => Resolved::Answer(self.marks(seat)),
                });
            }
            _ => return self.answer(&command, context).map(Resolved::Answer),
        };
        Ok(Resolved::Change(ChaseChange::Play(Play::Moves(context.sender()?, moves))))
    }

    fn read_change(&self, line: &str) -> Result<ChaseChange> {
        if let Ok((seat, rest)) = read_seat(line)
            && let Some(note) = Note::read(self.game().paths().board(), rest)?
        {
            return Ok(ChaseChange::Note(seat, note));
        }
        match SoloChange::read(line) {
            Some(change) => Ok(ChaseChange::Solo(change)),
            None => self.seated.read_play(line).map(ChaseChange::Play),
        }
    }

    fn bot_change(&self, stand_in: Option<Level>) -> Result<ChaseChange> {
        self.seated.bot_play(stand_in).map(ChaseChange::Play)
    }

    fn apply(&mut self, change: ChaseChange) -> Result<Applied> {
        match change {
            ChaseChange::Note(seat, note) => {
                self.check_notes(seat)?;
                self.notebook.apply(seat, note);
                self.noted = Some(seat);
                Ok(Applied::new(ChangeKind::Note, String::new()))
            }
            ChaseChange::Solo(change) => {
                let applied = self.apply_alone(change)?;
                self.noted = None;
                Ok(applied)
            }
            ChaseChange::Play(Play::New) if self.solo.is_some() => {
                refuse!(Illegal, "a case has one route")
            }
            ChaseChange::Play(play) => {
                let applied = self.seated.apply(play)?;
                self.noted = None;
                self.solo.iter_mut().for_each(|solo| solo.latest = None);
                self.after_move();
                Ok(applied)
            }
        }
    }
}
