//! The buttons that are on offer now.

use super::position::{Position, Privacy};
use super::solo;
use super::state::{Action, App, Button, Layer, Mode, Pick};
use crate::engine::{Command, Lead, OfferQuery};
use crate::render;
use crate::text::counted;

const MAX_ARREST_BUTTONS: usize = 2;
/// With more choices than this, the thief picks on the board alone.
const MAX_THIEF_BUTTONS: usize = 24;

fn pick(query: OfferQuery) -> Action {
    Action::Pick(Pick::Offers(query))
}

/// The suggested places, the arrests in reach, and the end of the turn.
fn detective_buttons(position: &Position) -> Vec<Button> {
    let view = &position.view;
    let mut buttons = Vec::new();
    let can_move = view.steps > 0 || view.awaits_movement;
    let arrests = &view.arrests[..view.arrests.len().min(MAX_ARREST_BUTTONS)];
    for &space in arrests {
        let action = pick(OfferQuery::Command(Command::Arrest(space)));
        buttons.push(Button::new(
            format!("Arrest {space}"),
            "see how to make this arrest.",
            action,
        ));
    }
    if !view.rides.is_empty() {
        let here = view.detectives[view.active.0].place.square;
        buttons.push(Button::new(
            "Ride",
            "choose a station to ride to.",
            pick(OfferQuery::Square(here)),
        ));
    }
    for goal in view.useful_suggestions().filter(|_| can_move) {
        let is_station = goal.lead == Lead::Station;
        let has_button = goal.place.space.is_some_and(|space| arrests.contains(&space));
        if has_button || is_station && !view.rides.is_empty() {
            continue;
        }
        let name =
            if is_station { "station".into() } else { render::lead(&position.setup.board, goal) };
        let help =
            format!("see the moves toward {name}, which is {} away.", counted(goal.steps, "step"));
        let action = pick(OfferQuery::Square(goal.place.square));
        let name = name.replace("mark ", "marked ");
        buttons.push(Button::new(format!("{}: go to {name}", goal.letter), help, action));
    }
    buttons.push(if view.has_moved {
        Button::new("End turn", "end your turn.", Action::Confirm(Command::End))
    } else {
        let action = pick(OfferQuery::Command(Command::End));
        Button::new("End turn", "stay where you are, and end your turn.", action)
    });
    buttons
}

fn thief_buttons(position: &Position) -> Vec<Button> {
    let mut buttons: Vec<Button> = Vec::new();
    for choice in position.thief_choices().iter().take(MAX_THIEF_BUTTONS) {
        let Some(square) = position.square_of(choice.space) else { continue };
        let action = Action::Pick(Pick::Square(square));
        if buttons.iter().all(|button| button.action != action) {
            buttons.push(Button::new(choice.space.to_string(), "see what this move does.", action));
        }
    }
    for &ruse in position.thief_view.iter().flat_map(|view| &view.ruses) {
        let action = Action::Pick(Pick::Ruse(ruse));
        buttons.push(Button::new(ruse.to_string(), "see what this card does.", action));
    }
    buttons
}

/// The cards in the panel that can be played or chosen now.
pub fn card_buttons(position: &Position) -> Vec<Button> {
    let mut buttons = Vec::new();
    if !position.can_walk() {
        return buttons;
    }
    for &(card, _) in position.view.card_reach.iter().rev() {
        let help = format!("show the reach of {card}. {}", card.effect());
        buttons.push(Button::new(card.to_string(), help, Action::ChooseCard(card)));
    }
    for (number, card) in (1..).zip(position.inventory.iter().flat_map(|held| &held.cards)) {
        let help = match &card.refusal {
            Some(refusal) => format!("nothing now, since {refusal}."),
            None => format!("see how to play card {number}. {}", card.effect),
        };
        let action = if card.needs_place && card.refusal.is_none() {
            Action::PlaceCard(number)
        } else {
            pick(OfferQuery::Card(number, None))
        };
        buttons.push(Button::new(&card.title, help, action));
    }
    buttons
}

/// The part of the menu that a lesson or a case does not have.
fn full_game_menu(position: &Position) -> Vec<Button> {
    let mut buttons = Vec::new();
    if position.view.caught > 0 || position.turn.is_none() {
        buttons.push(Button::typing(
            "Trail",
            "draw the route of the last thief who was caught.",
            "trail",
        ));
        buttons.push(Button::typing("Review", "go over the last case, clue by clue.", "review"));
    }
    buttons.push(Button::typing("Undo", "take back a person's last move.", "undo"));
    if position.table.is_some() {
        buttons.push(Button::typing("Who", "say who is at the table, and who is away.", "who"));
    } else {
        buttons.push(Button::typing("New game", "give up this game, and start another.", "new"));
    }
    if position.table.is_some() && position.turn.is_none() {
        buttons.push(Button::typing(
            "Playback",
            "watch the game again, with the thief in sight.",
            "playback",
        ));
    }
    buttons.push(Button::typing(
        "Settings",
        "show the seed, the board and the house rules.",
        "rules",
    ));
    buttons
}

impl App {
    /// The row of buttons above the command line.
    pub fn bar(&self) -> Vec<Button> {
        let close = Button::new("Close", "close this.", Action::Back);
        match self.layers.last() {
            Some(Layer::Reader { .. }) if self.targets.reader_lines > self.targets.reader_rows => {
                let page = self.targets.reader_rows.saturating_sub(1) as isize;
                let up = Button::new("Up", "scroll up.", Action::Scroll(-page));
                vec![close, up, Button::new("Down", "scroll down.", Action::Scroll(page))]
            }
            Some(Layer::Reader { .. } | Layer::Overview) => vec![close],
            Some(Layer::Slides { show, index, next_at }) => {
                self.slide_buttons(show, *index, next_at.is_some())
            }
            Some(Layer::Question(_)) => {
                vec![
                    Button::new("No", "", Action::Answer(false)),
                    Button::new("Yes", "", Action::Answer(true)),
                ]
            }
            Some(Layer::Consent { owner, .. }) => vec![
                Button::new(format!("I am {owner}"), "", Action::Answer(true)),
                Button::new("Not now", "", Action::Answer(false)),
            ],
            None if self.is_playing() || self.awaits_move => Vec::new(),
            None => self.position.as_ref().map(|it| self.game_buttons(it)).unwrap_or_default(),
        }
    }

    fn game_buttons(&self, position: &Position) -> Vec<Button> {
        let cancel = Button::new("Cancel", "go back without moving.", Action::Back);
        match &self.mode {
            Mode::Menu => self.menu(position),
            Mode::CatchingUp(_) | Mode::AtClue(_) => self.notebook_buttons(position),
            Mode::PlacingCard(_) => vec![cancel],
            Mode::Picked(_) if !self.line.is_empty() => vec![cancel],
            Mode::Picked(pick) => {
                let mut buttons = Vec::new();
                for choice in self.choices(position) {
                    buttons.push(Button::new(
                        choice.label,
                        choice.effect,
                        Action::Confirm(choice.command),
                    ));
                }
                if let Some(notes) = position.notes()
                    && let Some(space) = pick.square().and_then(|square| position.space_on(square))
                {
                    let (label, help) = if notes.at(0).contains(&space) {
                        ("Unmark", format!("remove your mark from {space}."))
                    } else {
                        ("Mark", format!("mark {space} as a space where the thief may be now."))
                    };
                    buttons.push(Button::new(label, help, Action::ToggleMark(space)));
                }
                buttons.push(cancel);
                buttons
            }
            Mode::Moving => self.turn_buttons(position),
        }
    }

    fn turn_buttons(&self, position: &Position) -> Vec<Button> {
        let answers = position.table.iter().flat_map(|table| &table.answers);
        let mut buttons =
            Vec::from_iter(answers.map(|it| Button::typing(&it.label, &it.help, &it.line)));
        if position.turn.is_none() && position.view.solo.is_some() {
            return solo::ending_buttons(position);
        } else if position.names_from_afar() {
            buttons.push(solo::skip_lessons());
        } else if position.turn.is_none() {
            buttons.push(Button::typing("Review", "go over the game on the board.", "review"));
            buttons.push(Button::typing(
                "New game",
                "start another game with the same players.",
                "new",
            ));
            buttons.push(Button::new("Quit", "leave the game.", Action::Quit));
        } else if position.is_stalled {
            buttons.push(Button::typing("Continue", "let the game go on.", "continue"));
        } else if position.can_walk() {
            buttons.extend(detective_buttons(position));
        } else if position.actor.is_some() {
            buttons.extend(thief_buttons(position));
        }
        buttons.extend(self.notebook_openers(position));
        match (position.privacy, position.actor) {
            (Privacy::Covered, Some(actor)) => {
                let name = position.name(actor);
                let help = format!("show what only {name} may see. The others should look away.");
                buttons.push(Button::new(
                    format!("I am {name}: show my secrets"),
                    help,
                    Action::Uncover,
                ));
            }
            (Privacy::Uncovered, _) => {
                buttons.push(Button::new("Hide", "hide your secrets again.", Action::Cover));
            }
            _ => {}
        }
        buttons.push(Button::new(
            "Menu",
            "list the other things that you can do.",
            Action::OpenMenu,
        ));
        buttons
    }

    fn menu(&self, position: &Position) -> Vec<Button> {
        let mut buttons =
            vec![Button::new("Help", "explain the mouse and the keys.", Action::OpenHelp)];
        buttons.push(Button::typing(
            "Commands",
            "list what you can type, and the topics of the rules.",
            "help",
        ));
        if position.is_assisted
            && position.view.solo.is_none()
            && position.can_walk()
            && position.viewer.is_some()
        {
            buttons.push(Button::new(
                "Hint",
                "see what the hard bot would do.",
                pick(OfferQuery::Hint),
            ));
        }
        buttons.push(Button::new("Log", "read all the messages.", Action::OpenLog));
        if self.viewport.is_cropped() {
            buttons.push(Button::new(
                "Map",
                "see the whole board in miniature.",
                Action::OpenOverview,
            ));
        }
        let is_alone = position.view.solo.is_some();
        buttons.extend(if is_alone {
            solo::menu_buttons(position)
        } else {
            full_game_menu(position)
        });
        buttons.push(match position.is_sound_on {
            true => Button::typing("Sound off", "play no sounds.", "sound off"),
            false => Button::typing("Sound on", "play the scanner's sounds.", "sound on"),
        });
        buttons.push(match self.has_mouse {
            true => Button::new(
                "Copy text",
                "let the mouse select text, until you type mouse.",
                Action::ToggleMouse,
            ),
            false => Button::new("Mouse on", "play with the mouse again.", Action::ToggleMouse),
        });
        buttons.push(Button::new(
            "Quit",
            "leave the game. You can go on with it later.",
            Action::Quit,
        ));
        buttons.push(Button::new("Back", "close the menu.", Action::Back));
        buttons
    }

    /// Every button that Tab stops at.
    pub fn focusable(&self) -> Vec<Button> {
        let mut buttons = self.bar();
        if let Some(position) = &self.position
            && self.layers.is_empty()
            && self.mode == Mode::Moving
        {
            buttons.extend(card_buttons(position));
        }
        buttons
    }

    /// The button that Enter presses, if any.
    pub fn focused(&self) -> Option<Button> {
        let buttons = self.focusable();
        let chosen = buttons.iter().position(|button| Some(&button.action) == self.focus.as_ref());
        let has_default = match (self.layers.last(), &self.mode) {
            (Some(Layer::Consent { .. }), _) => false,
            (Some(_), _) => true,
            (None, Mode::Moving | Mode::PlacingCard(_)) => {
                let has_ended = |it: &Position| it.turn.is_none() && it.view.solo.is_some();
                self.position.as_deref().is_some_and(has_ended)
            }
            // Until the offers have come, the first button is not yet the one that is meant.
            (None, Mode::Picked(Pick::Offers(_))) => {
                self.position.as_ref().is_some_and(|position| self.answer(position).is_some())
            }
            (None, _) => true,
        };
        buttons.into_iter().nth(chosen.or(has_default.then_some(0))?)
    }

    /// Moves the focus to the next button, or to the one before.
    pub fn move_focus(&mut self, forward: bool) {
        let buttons = self.focusable();
        let count = buttons.len();
        let current = self.focused().and_then(|it| buttons.iter().position(|other| *other == it));
        let index = match (current, forward) {
            (Some(index), true) => (index + 1) % count,
            (Some(index), false) => (index + count - 1) % count,
            (None, true) => 0,
            (None, false) => count.saturating_sub(1),
        };
        self.focus = buttons.get(index).map(|button| button.action.clone());
        self.hover = None;
    }
}
