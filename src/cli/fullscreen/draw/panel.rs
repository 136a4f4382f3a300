//! The side panel: whose turn it is, the players, the thief, one's cards, and the key to the board.

use itertools::Itertools;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use unicode_width::UnicodeWidthStr;

use super::canvas::{CHOSEN, Canvas, FAINT, PLAIN, Row, STRONG, Span, span, width_of};
use super::{board, minimap};
use crate::board::Kind;
use crate::chase::{GOAL, TEAM_GOAL};
use crate::cli::fullscreen::buttons::card_buttons;
use crate::cli::fullscreen::log::wrap;
use crate::cli::fullscreen::position::{Position, Privacy};
use crate::cli::fullscreen::state::{Action, App, Button, Layer};
use crate::engine::{Seat, SoloView};
use crate::picture::Paint;
use crate::render;
use crate::render::map::{Highlight, Markings, REACH_SIGN, look_of};
use crate::text::{counted, listed};

const MINIMAP_ROWS: std::ops::RangeInclusive<usize> = 4..=9;
const TALL_PANEL_ROWS: u16 = 34;
const KEY_COLUMNS: u16 = 11;
/// The thief is warned when he has no more than this many moves left in which to rob.
const WARNING_MOVES: u64 = 10;

/// How much a row is needed. If the panel is short, the least needed are left out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Always,
    Much,
    Some,
    Spacing,
}

struct Panel<'a, 'b> {
    app: &'a App,
    position: &'a Position,
    canvas: &'a Canvas<'b>,
    width: usize,
    /// Whether there is room for the whole of a thief's trick.
    is_tall: bool,
    rows: Vec<(Need, Row)>,
}

impl Panel<'_, '_> {
    fn add(&mut self, need: Need, row: Row) {
        self.rows.push((need, row));
    }

    fn add_text(&mut self, need: Need, text: &str, style: Style) {
        for line in wrap(text, self.width) {
            self.add(need, vec![span(line, style)]);
        }
    }

    /// A row with `right` at the right edge. The left part is cut to make room for it.
    fn add_spread(&mut self, need: Need, mut row: Row, right: String) {
        let room = self.width.saturating_sub(right.width() + 1);
        while width_of(&row) > room && row.last_mut().is_some_and(|last| last.text.pop().is_some())
        {
        }
        let gap = self.width.saturating_sub(width_of(&row) + right.width());
        row.push(span(" ".repeat(gap) + &right, PLAIN));
        self.add(need, row);
    }

    fn add_title(&mut self, text: &str, style: Style) {
        let gap = " ".repeat(self.width.saturating_sub(text.width()));
        self.add(Need::Always, vec![span(format!(" {text}{gap}"), style)]);
    }

    fn turn(&mut self) {
        let Self { position, .. } = *self;
        let view = &position.view;
        let Some(turn) = position.turn else { return self.add_title("The game is over", CHOSEN) };
        let name = position.name(turn.seat);
        let is_only_person = position.table.is_some() || position.setup.seats().people() == 1;
        let is_own = position.actor.is_some() && (is_only_person || name == "You");
        let mut title =
            if is_own || name == "You" { "Your turn".into() } else { format!("{name}'s turn") };
        if position.privacy == Privacy::Uncovered {
            title = format!("For {name} only");
        } else if !turn.is_thief && !view.awaits_movement {
            title += &format!(": {}", counted(view.steps, "step"));
        }
        let paint = if turn.is_thief { Paint::Thief } else { Paint::Pawn(turn.seat.0 as u8) };
        let style = if position.actor.is_some() { self.canvas.style(paint) } else { STRONG };
        self.add_title(&title, style);
        if position.privacy == Privacy::Uncovered && position.can_walk() && !view.awaits_movement {
            self.add_text(
                Need::Always,
                &format!("You have {}.", counted(view.steps, "step")),
                PLAIN,
            );
        }
    }

    /// In a lesson or a case, this takes the place of the turn, the players and the thief.
    fn case(&mut self, solo: &SoloView) {
        let Self { position, .. } = *self;
        let title = position.setup.assignment().map_or("", |assignment| &assignment.title);
        wrap(title, self.width - 1).iter().for_each(|line| self.add_title(line, CHOSEN));
        self.add_text(Need::Always, &render::solo::standing(solo), STRONG);
        if let Some(left) = render::solo::stars_left(solo) {
            self.add_text(Need::Much, &left, PLAIN);
        }
        if position.can_walk() && position.view.movement.is_some() {
            self.add_text(
                Need::Always,
                &format!("{} left", counted(position.view.steps, "step")),
                PLAIN,
            );
        }
        if let Some(crook) = position.view.wanted {
            self.add(Need::Spacing, Vec::new());
            self.add_text(Need::Much, crook.trick(), PLAIN);
        }
    }

    fn players(&mut self) {
        let Self { position, .. } = *self;
        for (seat, (detective, pawn)) in
            position.view.detectives.iter().zip(position.pawns()).enumerate()
        {
            let absence = position.table.as_ref().and_then(|table| *table.absences.get(seat)?);
            let sits_out =
                (detective.fined || detective.lost_turns > 0).then_some("sits out a turn");
            let cards = listed(detective.movements.iter(), "and");
            let mut help = format!("{}: {}.", detective.name_on_screen(), detective.balance());
            if !cards.is_empty() {
                help += &format!(" Cards: {cards}.");
            }
            let button =
                Button::new("", help + " Click to look at this pawn.", Action::LookAt(pawn.square));
            let row = vec![
                span(pawn.label, self.canvas.style(pawn.paint)).pressing(Some(button.clone())),
                span(format!(" {}", detective.name_on_screen()), PLAIN).pressing(Some(button)),
            ];
            self.add_spread(Need::Always, row, detective.balance());
            if let Some(state) = absence.or(sits_out) {
                self.add(Need::Much, vec![span(format!("    {state}"), FAINT)]);
            }
            if Some(Seat(seat)) != position.actor.or(position.viewer) && !cards.is_empty() {
                let names = detective.movements.iter().join(" ");
                for line in wrap(&names, self.width.saturating_sub(4)) {
                    self.add(Need::Some, vec![span(format!("    {line}"), FAINT)]);
                }
            }
        }
    }

    fn thief(&mut self) {
        let view = &self.position.view;
        match view.crime_limit {
            Some(limit) => {
                let [captures_do, crimes_do] =
                    if self.position.is_thiefs_view() { ["lose", "win"] } else { ["win", "lose"] };
                let caught = format!("Caught: {} ({TEAM_GOAL} to {captures_do})", view.caught);
                self.add_text(Need::Much, &caught, PLAIN);
                let crimes = format!("Crimes: {} ({} to {crimes_do})", view.crimes, limit + 1);
                self.add_text(Need::Much, &crimes, PLAIN);
            }
            None => self.add_text(Need::Much, &format!("First to {GOAL} wins"), FAINT),
        }
        self.add(Need::Spacing, Vec::new());
        let reward =
            if view.crime_limit.is_none() { view.reward.to_string() } else { String::new() };
        let trick = view.wanted.map(|crook| format!(" {}", crook.trick())).unwrap_or_default();
        let thief = view.thief_on_screen();
        let help = format!("Wanted: {thief}, for {}.{trick}", view.reward);
        let button =
            self.position.own_square().map(|own| Button::new("", help, Action::LookAt(own)));
        let name = vec![span(&thief, STRONG).pressing(button)];
        if thief.width() + reward.width() < self.width {
            self.add_spread(Need::Always, name, reward);
        } else {
            self.add(Need::Always, name);
            self.add_text(Need::Much, &format!("Reward: {reward}"), PLAIN);
        }
        if let Some(crook) = view.wanted {
            self.add_text(
                Need::Much,
                if self.is_tall { crook.trick() } else { crook.in_words() },
                PLAIN,
            );
        }
        if let Some(cards) = view.thief_cards.as_ref().filter(|cards| !cards.is_empty()) {
            let titles = cards.iter().map(|card| &card.title).join(", ");
            self.add_text(Need::Much, &format!("Thief's cards: {titles}"), PLAIN);
        }
        if let Some(left @ ..=WARNING_MOVES) = view.moves_left {
            self.add_text(
                Need::Always,
                &format!("Must rob within {}", counted(left, "move")),
                STRONG,
            );
        }
    }

    /// A card's name, which can be pressed if the card can be chosen now.
    fn card(&self, name: &str, text: String, is_chosen: bool) -> Span {
        let is_free = self.app.layers.is_empty() && !self.app.is_playing();
        let button = card_buttons(self.position).into_iter().find(|it| is_free && it.label == name);
        let has_focus =
            button.as_ref().is_some_and(|it| self.app.focus.as_ref() == Some(&it.action));
        span(text, if has_focus || is_chosen { CHOSEN } else { PLAIN }).pressing(button)
    }

    fn cards(&mut self) {
        let Self { app, position, .. } = *self;
        let watched = app.slide().map(|_| position.view.active);
        let seat = position.actor.or(position.viewer).or(watched);
        let held =
            seat.and_then(|seat| position.view.detectives.get(seat.0)).map(|it| it.movements);
        let held = held.filter(|held| !held.is_empty());
        let hand = position.inventory.as_ref().filter(|inventory| !inventory.cards.is_empty());
        if position.turn.is_none() || held.is_none() && hand.is_none() {
            return;
        }
        self.add(Need::Spacing, Vec::new());
        let heading = match (app.slide(), position.name(position.view.active)) {
            (Some(_), name) if name != "You" => format!("{name}'s cards"),
            _ => "Your cards".into(),
        };
        self.add(Need::Much, vec![span(heading, STRONG)]);
        if let Some(held) = held {
            let shown = board::shown_card(app, position).filter(|_| position.can_walk());
            let cards = held.full_hand().iter().collect_vec();
            let rows = cards.len().div_ceil(2);
            for first in 0..rows {
                let mut row = Vec::new();
                for &card in cards.iter().skip(first).step_by(rows) {
                    let name = card.to_string();
                    let text = format!("{name} {}", card.steps());
                    row.push(match (held.has(card), shown == Some(card)) {
                        (false, _) => span(" -", FAINT),
                        (true, true) => self.card(&name, format!(">{text}<"), true),
                        (true, false) => self.card(&name, format!("[{text}]"), false),
                    });
                    row.push(span(" ".repeat(11_usize.saturating_sub(width_of(&row))), PLAIN));
                }
                self.add(Need::Always, row);
            }
        }
        // Two cards may have one title, so each is matched to its button by its place.
        let is_free = app.layers.is_empty() && !app.is_playing();
        let mut buttons = card_buttons(position).into_iter().filter(|_| is_free);
        for card in hand.iter().flat_map(|inventory| &inventory.cards) {
            let button = buttons.next();
            let has_focus =
                button.as_ref().is_some_and(|it| app.focus.as_ref() == Some(&it.action));
            let (text, style) = match (has_focus, card.refusal.is_none() && button.is_some()) {
                (true, _) => (format!("[{}]", card.title), CHOSEN),
                (false, true) => (format!("[{}]", card.title), PLAIN),
                (false, false) => (format!(" {}", card.title), FAINT),
            };
            self.add(Need::Always, vec![span(text, style).pressing(button)]);
        }
    }

    fn notes(&mut self) {
        let Self { position, .. } = *self;
        let tip = position.inventory.as_ref().and_then(|inventory| inventory.hand.tip);
        let marks = position.notes().map(|notes| notes.spaces()).unwrap_or_default();
        if position.turn.is_none() || tip.is_none() && marks.is_empty() {
            return;
        }
        self.add(Need::Spacing, Vec::new());
        match tip {
            Some((space, 0)) => {
                self.add_text(Need::Always, &format!("Tip: on {space} now"), STRONG)
            }
            Some((space, moves)) => {
                self.add_text(
                    Need::Much,
                    &format!("Tip: {space}, {} ago", counted(moves, "move")),
                    PLAIN,
                );
            }
            None => {}
        }
        let Some(&first) = marks.first() else { return };
        let old_clue = position.view.notes.clues.first().filter(|clue| clue.behind > 0);
        let label = old_clue.map_or("Marks".into(), |clue| format!("Marks for clue {}", clue.n));
        let look = |square| Button::new("", "Click to look at your marks.", Action::LookAt(square));
        for line in wrap(&format!("{label}: {}", marks.iter().join(" ")), self.width) {
            let button = position.square_of(first).map(look);
            self.add(Need::Some, vec![span(line, PLAIN).pressing(button)]);
        }
    }
}

/// The signs that the board has now, the changing ones first.
fn key(position: &Position, markings: &Markings, canvas: &Canvas<'_>) -> Vec<Row> {
    let is_thief = position.is_thiefs_view();
    let mut entries = Vec::new();
    for &(_, highlight) in markings.highlights.iter().rev().unique_by(|(space, _)| space) {
        entries.push((
            highlight.look(),
            match highlight {
                Highlight::Mark if is_thief => "suspected",
                Highlight::Mark => "mark",
                Highlight::OldMark => "old mark",
                Highlight::Next if is_thief => "your move",
                Highlight::Next => "one move",
                Highlight::Route => "route",
                Highlight::Possible => "possible",
                Highlight::Chance(_) => "chance",
            },
        ));
    }
    if !markings.reach.is_empty() {
        entries.push(((canvas.sign(REACH_SIGN), Paint::LitStreet(0)), "in reach"));
    }
    let kinds = [Kind::Crime, Kind::Door, Kind::Window, Kind::Subway];
    entries.extend(kinds.into_iter().filter_map(|kind| Some((look_of(kind)?, kind.name()))));
    if !markings.robbed.is_empty() {
        entries.push((('-', Paint::Robbed), "robbed"));
    }
    let row = |((sign, paint), name): ((char, Paint), &str)| {
        vec![span(sign, canvas.style(paint)), span(format!(" {name}"), PLAIN)]
    };
    entries.into_iter().unique_by(|&(_, name)| name).map(row).collect()
}

pub fn draw(
    app: &mut App,
    position: &Position,
    markings: &Markings,
    canvas: &mut Canvas<'_>,
    area: Rect,
) {
    let mut panel = Panel {
        app,
        position,
        canvas,
        width: area.width.into(),
        is_tall: area.height >= TALL_PANEL_ROWS,
        rows: Vec::new(),
    };
    if let Some((show, _)) = app.slideshow() {
        panel.add_title(&show.title, CHOSEN);
    }
    if app.slide().is_none_or(|slide| slide.position.is_some()) {
        if let Some(solo) = &position.view.solo {
            panel.case(solo);
        } else {
            panel.turn();
            panel.players();
            panel.thief();
        }
        panel.cards();
        panel.notes();
    }
    let mut rows = panel.rows;
    let key = key(position, markings, canvas);
    let has_minimap =
        app.viewport.is_cropped() && !matches!(app.layers.last(), Some(Layer::Overview));

    // The miniature and the key come before all that is needed only somewhat.
    let height = usize::from(area.height);
    let foot_rows = if has_minimap { MINIMAP_ROWS.start() + 1 } else { key.len().div_ceil(2) };
    for (need, room) in [(Need::Spacing, foot_rows), (Need::Some, foot_rows), (Need::Much, 0)] {
        if rows.len() + room > height {
            rows.retain(|(other, _)| *other < need);
        }
    }
    let spare = height.saturating_sub(rows.len());
    for (line, (_, row)) in rows.into_iter().enumerate() {
        canvas.put(area, line, row);
    }
    let at_foot =
        |rows: usize| Rect { y: area.bottom() - rows as u16, height: rows as u16, ..area };
    if has_minimap && spare >= *MINIMAP_ROWS.start() {
        let map_columns = area.width - KEY_COLUMNS - 1;
        let foot = at_foot(
            spare.min(*MINIMAP_ROWS.end()).min(key.len().max(map_columns.div_ceil(2).into())),
        );
        let map = Rect { width: map_columns, height: foot.height.min(map_columns / 2), ..foot };
        minimap::draw(app, position, markings, canvas, map);
        for (line, row) in key.into_iter().enumerate() {
            canvas.put(Rect { x: map.right() + 1, width: KEY_COLUMNS, ..foot }, line, row);
        }
    } else {
        let foot = at_foot(spare.min(key.len().div_ceil(2)));
        for (index, row) in key.into_iter().enumerate() {
            let x = foot.x + KEY_COLUMNS * (index % 2) as u16;
            canvas.put(Rect { x, width: KEY_COLUMNS, ..foot }, index / 2, row);
        }
    }
}
