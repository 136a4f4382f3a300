//! Carries out what a click, a key or a button asks for.

use std::time::Instant;

use super::guide::HELP;
use super::link::Job;
use super::position::Privacy;
use super::state::{Action, App, Layer, Mode, Pick};
use super::takeover;
use crate::board::Square;
use crate::cli::signals::INTERRUPT;
use crate::engine::{Command, OfferQuery};

impl App {
    fn send(&mut self, job: Job) {
        if self.pending_jobs == 0 {
            self.pending_since = Instant::now();
        }
        self.pending_jobs += 1;
        self.game.send(job);
    }

    pub fn run(&mut self, command: Command) {
        let version = self.position.as_ref().map_or(0, |position| position.version);
        self.send(Job::Run { command, version });
    }

    fn run_line(&mut self, text: String, is_typed: bool) {
        self.leave_notebook();
        self.set_mode(Mode::Moving);
        self.cursor = None;
        self.log.mark_as_read();
        self.shows_ending = false;
        self.awaits_move = true;
        self.send(Job::Line { text, is_typed });
    }

    /// Enter, with something on the command line.
    pub fn submit(&mut self) {
        let Some(position) = self.position.clone() else { return };
        let lines = self.line.take_lines();
        // A review stays open for a question about it.
        let asks_why = lines.iter().all(|line| line.to_lowercase().starts_with("why"));
        let is_in_review = |app: &Self| app.slide().is_some_and(|slide| slide.case.is_some());
        while !(self.layers.is_empty() || asks_why && is_in_review(self)) {
            self.close_layer();
        }
        for line in lines {
            match (line.to_lowercase().as_str(), self.typed_square(&position, &line)) {
                ("mouse", _) => self.perform(Action::ToggleMouse),
                ("mouse on", _) => self.set_mouse(true),
                ("mouse off", _) => self.set_mouse(false),
                ("help screen" | "help mouse" | "help keys", _) => self.perform(Action::OpenHelp),
                ("notebook" | "step" | "mark", _) if position.notes().is_some() => {
                    self.open_notebook(&position);
                }
                _ if let Some(spaces) = self.typed_marks(&position, &line) => {
                    self.mark_typed(&position, spaces);
                }
                (_, Some(square)) if !position.names_from_afar() => {
                    self.pick(self.pick_of(&position, square));
                    self.look_at(Some(square), position.own_square().into_iter().collect());
                }
                _ => self.run_line(line, true),
            }
        }
    }

    fn set_mouse(&mut self, has_mouse: bool) {
        self.has_mouse = has_mouse;
        takeover::capture_mouse(has_mouse);
        self.log.say(match has_mouse {
            true => "The mouse plays the game again.".into(),
            false => "The mouse now selects text. Type mouse to play with it again.".into(),
        });
    }

    fn pick(&mut self, pick: Pick) {
        self.leave_notebook();
        self.cursor = pick.square();
        self.set_mode(Mode::Picked(pick));
    }

    /// A click on a square, or Enter with the cursor on it.
    pub fn choose_square(&mut self, square: Square) {
        let Some(position) = self.position.clone() else { return };
        let space = position.space_on(square);
        if let Some(slide) = self.slide() {
            if let (Some(case), Some(space)) = (slide.case, space) {
                self.run(Command::WhyIn(space, case, slide.clue));
            }
            return;
        }
        let is_next = space.is_some_and(|space| position.view.notes.onward.contains(&space));
        let marks = match self.mode {
            Mode::CatchingUp(_) => is_next,
            Mode::AtClue(_) => position.notes().is_some(),
            _ => false,
        };
        match (&self.mode, space) {
            (_, Some(space)) if marks => {
                // Without the cursor on it, the space shows its new mark.
                self.cursor = None;
                self.toggle_mark(&position, space);
            }
            (Mode::Picked(pick), _) if pick.square() == Some(square) => {
                if let Some(action @ Action::Confirm(_)) = self.focused().map(|it| it.action) {
                    self.perform(action);
                }
            }
            _ => self.pick(self.pick_of(&position, square)),
        }
    }

    pub fn close_layer(&mut self) {
        self.layers.pop();
        self.focus = None;
        self.hover = None;
        if self.public_layers.is_some_and(|count| count >= self.layers.len()) {
            self.forget_secrets();
        }
        match self.position {
            Some(_) => self.follow_action(),
            None if self.layers.is_empty() => self.quit(),
            None => {}
        }
    }

    fn back(&mut self) {
        match (self.layers.last(), &self.mode) {
            (Some(Layer::Question(_) | Layer::Consent { .. }), _) => self.answer_layer(false),
            (Some(_), _) => self.close_layer(),
            (None, Mode::CatchingUp(_) | Mode::AtClue(_)) => {
                self.leave_notebook();
                self.cursor = None;
                self.follow_action();
            }
            (None, Mode::Moving) if self.focus.is_some() => self.focus = None,
            (None, Mode::Moving) if self.cursor.is_none() && self.is_uncovered() => {
                self.perform(Action::Cover);
            }
            (None, Mode::Moving) => {
                self.cursor = None;
                self.follow_action();
            }
            (None, _) => self.set_mode(Mode::Moving),
        }
    }

    pub fn is_uncovered(&self) -> bool {
        self.position.as_ref().is_some_and(|position| position.privacy == Privacy::Uncovered)
    }

    fn answer_layer(&mut self, yes: bool) {
        self.focus = None;
        self.hover = None;
        match self.layers.pop() {
            Some(Layer::Question(_)) => self.game.answer(yes),
            Some(Layer::Consent { owner, report: Some(report), .. }) if yes => {
                self.show_secret(&owner, report);
            }
            Some(Layer::Consent { .. }) if yes => self.perform(Action::Uncover),
            Some(Layer::Consent { .. }) | None => {}
            Some(other) => self.layers.push(other),
        }
    }

    pub fn quit(&mut self) {
        self.has_quit = true;
        // A search, a program or a host must not hold the way out.
        INTERRUPT.stop();
    }

    pub fn perform(&mut self, action: Action) {
        match action {
            Action::Back => self.back(),
            Action::Quit => self.quit(),
            Action::Answer(yes) => self.answer_layer(yes),
            Action::ShowSlide(index) => self.show_slide(index),
            Action::ToggleAutoplay => self.toggle_autoplay(),
            Action::Scroll(lines) => {
                if let Some(Layer::Reader { first_line, .. }) = self.layers.last_mut() {
                    *first_line = first_line.saturating_add_signed(lines);
                }
            }
            Action::LookAt(square) => self.look_at(Some(square), Vec::new()),
            Action::OpenLog => {
                self.open(Layer::Reader {
                    title: "Log".into(),
                    text: None,
                    first_line: usize::MAX,
                });
            }
            Action::OpenHelp => self.open_text("The mouse and the keys", HELP.into()),
            Action::OpenOverview => self.open(Layer::Overview),
            Action::ToggleMouse => self.set_mouse(!self.has_mouse),
            _ => return self.perform_in_game(action),
        }
        if self.mode == Mode::Menu {
            self.set_mode(Mode::Moving);
        }
    }

    fn perform_in_game(&mut self, action: Action) {
        let Some(position) = self.position.clone() else { return };
        match action {
            Action::Pick(pick) => {
                self.pick(pick);
                // Without a cursor, the view goes to the path once that is known.
                let square = self.cursor.take();
                self.offers = None;
                if !position.can_walk() {
                    self.look_at(square, position.own_square().into_iter().collect());
                }
            }
            Action::Confirm(command) => {
                self.log.mark_as_read();
                self.set_mode(Mode::Moving);
                self.cursor = None;
                self.awaits_move = true;
                self.run(command);
            }
            Action::Line(text) => self.run_line(text, false),
            Action::ChooseCard(card) => {
                self.card = Some(card);
                self.focus = None;
                self.hover = None;
                if !matches!(self.mode, Mode::Picked(Pick::Offers(OfferQuery::Square(_)))) {
                    self.leave_notebook();
                    self.set_mode(Mode::Moving);
                }
            }
            Action::PlaceCard(number) => {
                self.leave_notebook();
                self.set_mode(Mode::PlacingCard(number));
                self.cursor = None;
            }
            Action::ToggleMark(space) => {
                self.toggle_mark(&position, space);
                if matches!(self.mode, Mode::Picked(_)) {
                    self.set_mode(Mode::Moving);
                }
            }
            Action::OpenClue(number) => self.open_at_clue(&position, number),
            Action::CatchUp => self.catch_up(),
            Action::NextClue => self.next_clue(&position),
            Action::PreviousClue => self.previous_clue(),
            Action::StartFrom(space, clue) => self.start_from(space, clue),
            Action::ClearMarks => self.clear_marks(&position),
            Action::Uncover | Action::Cover => {
                self.leave_notebook();
                self.send(Job::Uncover(action == Action::Uncover));
            }
            Action::OpenMenu => self.set_mode(Mode::Menu),
            _ => {}
        }
    }
}
