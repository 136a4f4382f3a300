//! The guide line: what is pointed at, what Enter will do, or what can be done next.

use std::time::Instant;

use itertools::Itertools;

use super::choices::Choice;
use super::notebook::FreshStart;
use super::pacing::BUSY_AFTER;
use super::position::{Position, Privacy};
use super::state::{Action, App, Button, Layer, Mode, Pick};
use crate::board::{Ground, Kind, Square};
use crate::engine::OfferQuery;
use crate::render;
use crate::text::{first_word, listed, whole_percent};

pub const HELP: &str = "\
Catch the thief. He moves one numbered space for each clue, and you hear only
the area and the kind of space. Walk next to his space, and arrest him there.

To move      Click a square, and click it again or choose one of the buttons.
             Or move the cursor with the arrow keys, and press Enter twice.
             Or type a command, such as go 148 or arrest 148.
To mark      Right-click a space, or press Space with the cursor on it.
             After each new clue, pick the spaces that your marks lead to.
The clues    Click a clue, or press [ and ], to read it and mark spaces for it.
The buttons  Tab goes to the next button, Enter presses it, and Esc goes back.
The view     Shift and an arrow key, the wheel or a drag moves the board.
             Ctrl and an arrow key moves the cursor five squares.
The log      Page Up, or a click on the messages, opens all of them.
Typing       Tab completes a word. Ctrl-P and Ctrl-N go through the history.
             help lists the commands, and the topics of the rules.
To copy      Hold Shift (on a Mac, Fn or Option) while you select text.
             Or type mouse, which turns the game's mouse off and on.
To leave     Type quit, or press Ctrl-C. Every move is saved.

On the board: $ crime, + door, = window, ~ subway entrance, SUB station.
After a number: ? your mark, ' an older mark, < one move on, * a chance.
The squares in reach are lighter and have a dot, or their number is underlined.";

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What a square is, in a sentence or two.
fn describe(position: &Position, square: Square) -> String {
    let board = &position.setup.board;
    let Ground::Numbered(space, kind) = position.squares().ground(square) else {
        return match position.squares().ground(square) {
            Ground::Station => "A subway station.".into(),
            Ground::Agency => "The detective agency.".into(),
            _ => String::new(),
        };
    };
    let what = match kind {
        Kind::Crime => "a crime space",
        Kind::Floor => "floor",
        Kind::Door => "a door",
        Kind::Window => "a window",
        Kind::Street => "a space",
        Kind::Subway => "a subway entrance",
    };
    let place = if space.is_indoors() { "in" } else { "on" };
    let mut text = format!("{space} is {what} {place} {}", board.area_name(space.area()));
    if let Some(chance) = position.view.chances.iter().find(|chance| chance.space == space) {
        text += &format!(", with a chance of {}", whole_percent(chance.p));
    }
    text + "."
}

fn describe_with_neighbours(position: &Position, square: Square) -> String {
    let Some(space) = position.space_on(square) else { return describe(position, square) };
    let neighbours = position.setup.board.at(space).neighbours();
    format!("{} It is one move from {}.", describe(position, square), listed(neighbours, "and"))
}

fn what_to_do(position: &Position) -> String {
    let view = &position.view;
    let Some(turn) = position.turn else {
        if view.solo.is_some() {
            return match &position.next_case {
                Some(next) => format!("Enter goes on to {next}."),
                None => "Enter tries this case again, with a new route.".into(),
            };
        }
        return "The game is over. Review shows how each thief went.".into();
    };
    let name = position.name(turn.seat);
    if position.is_stalled {
        return format!("The game is waiting for {name}, which has stopped.");
    } else if position.actor.is_none() {
        return format!("Waiting for {name}.");
    } else if position.is_thiefs_turn() {
        return match &position.thief_view {
            Some(thief) if let [only] = position.thief_choices() => {
                let effect = Choice::of_thief(position, only).effect;
                format!("{} You have one move. Enter: {effect}", render::situation(thief))
            }
            Some(thief) => format!("{} Pick a space with <.", render::situation(thief)),
            None => format!("{name} has yet to move, in private."),
        };
    }
    if position.names_from_afar() {
        return "Click his space, or type its number. The arrow keys and Enter work too.".into();
    }
    let start = FreshStart::of(position).filter(|start| start.is_news(&view.notes));
    match start.filter(FreshStart::is_recent) {
        Some(start) => start.invitation(),
        None if view.steps == 0 && !view.awaits_movement && view.is_close => {
            "Pick a space that touches your square to arrest there, or end your turn.".into()
        }
        None if view.steps == 0 && !view.awaits_movement => "You have no steps left.".into(),
        None if view.has_moved => "Walk on, pick a space to arrest there, or end your turn.".into(),
        None => "Click where you want to go, or use the arrow keys and Enter.".into(),
    }
}

impl App {
    pub fn guide(&self, now: Instant) -> String {
        let Some(position) = &self.position else { return self.layer_guide().unwrap_or_default() };
        if let Some(layer) = self.layer_guide().filter(|_| self.line.is_empty()) {
            return layer;
        } else if !self.line.is_empty() {
            return self.typing_guide(position);
        } else if self.is_playing() {
            return "Any key skips ahead.".into();
        } else if self.pending_jobs > 0
            && (position.actor.is_some() || position.turn.is_none())
            && now >= self.pending_since + BUSY_AFTER
        {
            return "Working on it. Ctrl-C leaves the game.".into();
        }
        let pointed = self.hover.clone().or(self.focus.as_ref().and_then(|_| self.focused()));
        match (&self.mode, pointed) {
            (Mode::Picked(pick), _) => self.pick_guide(position, pick),
            (_, Some(Button { action: Action::Pick(_), .. }))
                if position.is_thiefs_turn()
                    && let Some(choice) = self.previewed(position) =>
            {
                format!("You could {}", choice.effect)
            }
            (_, Some(button)) => self.button_guide(&button),
            (Mode::Menu, None) => "Click a button, or use the arrow keys and Enter.".into(),
            (Mode::CatchingUp(_) | Mode::AtClue(_), None) => {
                self.notebook_guide(position).unwrap_or_default()
            }
            (Mode::PlacingCard(_), None) if self.cursor.is_none() => {
                "Pick the square that the card takes you to.".into()
            }
            (Mode::Moving | Mode::PlacingCard(_), None) => self.cursor_guide(position),
        }
    }

    fn layer_guide(&self) -> Option<String> {
        Some(match self.layers.last()? {
            Layer::Question(text) => format!("{text} Press y or n."),
            Layer::Consent { owner, .. } => {
                format!("For {owner} only: press Space when nobody else is looking, or Escape.")
            }
            Layer::Reader { .. } if self.public_layers.is_some() => {
                "Press a key to hide it.".into()
            }
            Layer::Reader { .. } if self.targets.reader_lines > self.targets.reader_rows => {
                "The arrow keys and the wheel scroll. Escape closes this.".into()
            }
            Layer::Reader { .. } => "Escape closes this.".into(),
            Layer::Overview => "Click a place to look at it. Escape closes this.".into(),
            Layer::Slides { show, index, .. } => {
                let count = show.slides.len();
                let keys = match (index + 1 == count, show.slides[*index].case) {
                    _ if count == 1 => return Some("Escape closes this.".into()),
                    (true, _) => "That is all. Escape closes this.",
                    (false, Some(_)) => {
                        "Left and Right step. Click a space to ask why it fits or not."
                    }
                    (false, None) => "Left and Right step, and Escape closes this.",
                };
                format!("{} of {count}. {keys}", index + 1)
            }
        })
    }

    fn button_guide(&self, button: &Button) -> String {
        let how = if self.hover.is_some() { "Click" } else { "Enter" };
        match button.action {
            // These are not buttons to press, but things to read about.
            Action::LookAt(_) | Action::OpenClue(_) if button.label.is_empty() => {
                button.help.clone()
            }
            _ => format!("{how}: {}", button.help),
        }
    }

    fn cursor_guide(&self, position: &Position) -> String {
        let Some(square) = self.cursor else { return what_to_do(position) };
        let text = match self.previewed(position) {
            Some(choice) if position.is_thiefs_turn() => format!("You could {}", choice.effect),
            Some(choice) => format!("{} You could {}", describe(position, square), choice.effect),
            None if position.can_walk() && self.answer(position).is_none() => {
                return describe(position, square);
            }
            None => describe_with_neighbours(position, square),
        };
        if text.trim().is_empty() { what_to_do(position) } else { text.trim().into() }
    }

    fn pick_guide(&self, position: &Position, pick: &Pick) -> String {
        let button = self.hover.clone().or(self.focused());
        match (self.answer(position), button) {
            (Some(Err(refusal)), _) => format!("{}.", capitalized(refusal)),
            (_, Some(button)) if self.hover.is_some() || self.focus.is_some() => {
                self.button_guide(&button)
            }
            (_, Some(Button { action: Action::Confirm(_), help, .. })) => match pick.square() {
                Some(_) if self.has_mouse => format!("Enter, or click it again: {help}"),
                _ => format!("Enter: {help}"),
            },
            (None, _) if matches!(pick, Pick::Offers(OfferQuery::Hint)) => "Thinking.".into(),
            (None, _) if matches!(pick, Pick::Offers(_)) => String::new(),
            _ => {
                let about = pick.square().map(|square| describe_with_neighbours(position, square));
                let limit = match position.actor {
                    Some(_) => "You cannot move there now.",
                    None => "It is not your turn.",
                };
                format!("{} {limit}", about.unwrap_or_default()).trim().into()
            }
        }
    }

    fn typing_guide(&self, position: &Position) -> String {
        let text = self.line.text();
        if text.contains('\n') {
            return format!("Enter: carry out these {} commands in turn.", text.lines().count());
        } else if !self.line.alternatives().is_empty() {
            return format!(
                "Tab: {}",
                self.line.alternatives().iter().take(30).map(|it| it.trim()).join(" ")
            );
        } else if let Some(spaces) = self.typed_marks(position, text) {
            return format!("Enter: mark {} for this clue, and go on.", listed(spaces, "and"));
        } else if let Some(square) = self.typed_square(position, text) {
            let deed = if position.names_from_afar() {
                "give this answer"
            } else {
                "see what you can do there"
            };
            return format!("{} Enter: {deed}.", describe(position, square));
        }
        let (word, rest) = first_word(text.trim());
        let word = word.to_lowercase();
        let usage =
            position.usages.iter().find(|usage| usage.name() == word || usage.short == word);
        let is_move = usage.is_some_and(|usage| usage.form.contains(' '));
        match (&self.choices(position)[..], self.answer(position), usage) {
            ([only], ..) if !self.lacks_card(only, &word) => format!("Enter: {}", only.effect),
            (several @ [_, ..], ..) if position.can_walk() => {
                let cards = listed(several.iter().filter_map(|choice| choice.card), "or");
                format!("Enter: choose a card for this move: {cards}.")
            }
            (several @ [_, ..], ..) => {
                format!(
                    "Say which: {}.",
                    listed(several.iter().map(|it| it.label.to_lowercase()), "or")
                )
            }
            (_, Some(Err(refusal)), _) if !rest.is_empty() || !is_move => {
                format!("Not yet possible: {refusal}.")
            }
            (.., Some(usage)) => {
                format!("{}: {}", usage.form, usage.help.lines().next().unwrap_or_default())
            }
            _ if position.privacy == Privacy::Covered && position.is_thiefs_turn() => String::new(),
            _ => {
                let names = position.usages.iter().map(|usage| usage.name());
                match listed(names.filter(|name| name.starts_with(&word)).sorted().dedup(), "or") {
                    names if names.is_empty() => "Type help for the commands.".into(),
                    names => format!("Tab completes it: {names}."),
                }
            }
        }
    }

    /// Whether a choice plays a movement card that the typed line does not name.
    fn lacks_card(&self, choice: &Choice, first_word: &str) -> bool {
        choice.card.is_some_and(|card| first_word != "use" && card.to_string() != first_word)
    }
}
