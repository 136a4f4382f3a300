//! All that the full screen remembers between two frames.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use ratatui_core::layout::Rect;

use super::command_line::CommandLine;
use super::link::{GameLink, Offers, Query, Report, Slide, Slideshow};
use super::log::Log;
use super::position::Position;
use super::viewport::Viewport;
use crate::board::{Board, Space, Square};
use crate::chase::Movement;
use crate::cli::sound::Speaker;
use crate::cli::terminal::{Consent, Palette};
use crate::engine::{Command, OfferQuery, Seat};
use crate::render::map::{Glyph, Point, WideBoard};
use crate::thief::Ruse;

/// Something that a click, a key or a button does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Shows what can be done about something.
    Pick(Pick),
    /// Carries out one of the choices that are shown.
    Confirm(Command),
    /// Carries out a line, as if it had been typed.
    Line(String),
    /// Shows this movement card's reach, and offers it first.
    ChooseCard(Movement),
    /// Waits for the square that the sleuth card with this number is to move the pawn to.
    PlaceCard(usize),
    ToggleMark(Space),
    /// Opens the notebook at the clue with this number.
    OpenClue(u64),
    /// Starts to move the marks on, one clue at a time.
    CatchUp,
    NextClue,
    PreviousClue,
    /// Replaces all marks with this space, at the clue with this number.
    StartFrom(Space, u64),
    ClearMarks,
    Uncover,
    Cover,
    Answer(bool),
    LookAt(Square),
    ShowSlide(usize),
    ToggleAutoplay,
    /// Scrolls an open text by this many lines.
    Scroll(isize),
    OpenMenu,
    OpenLog,
    OpenHelp,
    OpenOverview,
    ToggleMouse,
    /// Closes what is open, or goes back to moving.
    Back,
    Quit,
}

/// What a person has pointed at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    /// For a detective to act, the engine has offers about it.
    Offers(OfferQuery),
    /// A square, while nobody here can walk.
    Square(Square),
    Ruse(Ruse),
}

impl Pick {
    pub fn square(&self) -> Option<Square> {
        match *self {
            Self::Square(square)
            | Self::Offers(OfferQuery::Square(square) | OfferQuery::Card(_, Some(square))) => {
                Some(square)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub label: String,
    /// What it does, for the guide line. It starts with a verb in lower case.
    pub help: String,
    pub action: Action,
}

impl Button {
    pub fn new(label: impl Into<String>, help: impl Into<String>, action: Action) -> Self {
        Self { label: label.into(), help: help.into(), action }
    }

    /// A button that does what typing this line does.
    pub fn typing(label: &str, help: impl Into<String>, line: &str) -> Self {
        Self::new(label, help, Action::Line(line.into()))
    }
}

/// What a click on the board means.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// It picks a square.
    #[default]
    Moving,
    /// It picks another square, or on the same one confirms.
    Picked(Pick),
    /// It picks the square for the sleuth card with this number.
    PlacingCard(usize),
    /// It picks or drops a space that fits the clue after the marks. These have been picked so far.
    CatchingUp(Vec<Space>),
    /// It marks a space for the clue with this number.
    AtClue(u64),
    Menu,
}

/// Something that is open over the game.
pub enum Layer {
    /// A text to read. `None` stands for the log.
    Reader {
        title: String,
        text: Option<String>,
        first_line: usize,
    },
    Slides {
        show: Slideshow,
        index: usize,
        next_at: Option<Instant>,
    },
    /// The whole board in miniature.
    Overview,
    Question(String),
    /// Waits until a secret's owner is alone. Without a report, that person's whole view is shown.
    Consent {
        owner: String,
        report: Option<Report>,
        consent: Consent,
        since: Instant,
    },
}

/// A pawn on its way.
pub struct Walk {
    pub seat: Seat,
    pub path: Vec<Square>,
    /// How many squares of the path it has passed.
    pub passed: usize,
    pub pause_at_end: std::time::Duration,
}

/// The squares that the view should move to.
#[derive(Clone, Default)]
pub struct Look {
    pub needed: Option<Square>,
    pub wanted: Vec<Square>,
}

/// Where the last frame put the things that can be clicked.
#[derive(Default)]
pub struct Targets {
    pub buttons: Vec<(Rect, Button)>,
    pub board: Rect,
    pub glyphs: Vec<Vec<Glyph>>,
    pub minimap: Rect,
    pub log: Rect,
    /// The size of the screen, and how many lines of an open text are in sight.
    pub screen: Rect,
    pub reader_rows: usize,
    pub reader_lines: usize,
}

pub struct App {
    pub game: GameLink,
    pub palette: Palette,
    pub is_ascii: bool,
    pub speaker: Speaker,
    pub has_mouse: bool,
    pub has_quit: bool,
    /// Whether the position has secrets that must not be drawn while their owner may be away.
    pub hides_all: bool,

    /// The reports that are yet to be shown, and when to go on with them.
    pub reports: VecDeque<Report>,
    pub resume_at: Option<Instant>,
    pub walk: Option<Walk>,
    /// The pawns that have moved since `position`.
    pub moved: Vec<(Seat, Square)>,
    /// `None` until the game has started, and in a playback that has no game behind it.
    pub position: Option<Arc<Position>>,
    pub log: Log,
    /// Whether the summary of a game that has ended stands in the log's place, until there is a reply.
    pub shows_ending: bool,
    /// How many lines and commands the game has yet to deal with, and since when.
    pub pending_jobs: usize,
    pub pending_since: Instant,
    /// Whether one of those may be a move, so that the buttons for this position are out of date.
    pub awaits_move: bool,
    /// Whether the view and the notebook have yet to follow the latest position.
    pub is_unsettled: bool,

    pub line: CommandLine,
    pub mode: Mode,
    pub layers: Vec<Layer>,
    /// How many of the `layers` everybody may see. `None` if that is all of them.
    pub public_layers: Option<usize>,
    /// Keys are dropped until they pause, since they may be the rest of a private move.
    pub drops_keys_until: Option<Instant>,
    pub cursor: Option<Square>,
    /// The button that Enter presses, and the one under the mouse.
    pub focus: Option<Action>,
    pub hover: Option<Button>,
    /// The movement card whose reach the person has asked to see.
    pub card: Option<Movement>,
    /// Shown on the guide line until the next key or click.
    pub notice: Option<String>,
    /// The clue of marks that the person chose not to move on, and is not asked about again.
    pub skipped_marks: Option<u64>,

    /// The latest offers, and the query that is under way.
    pub offers: Option<Offers>,
    pub asked: Option<Query>,

    pub wide: Option<(Board, WideBoard)>,
    pub viewport: Viewport,
    pub look: Look,
    pub is_look_pending: bool,
    /// Where the mouse last was, while it drags the board.
    pub drag: Option<Point>,
    pub targets: Targets,
}

impl App {
    pub fn new(game: GameLink, palette: Palette, is_ascii: bool, speaker: Speaker) -> Self {
        Self {
            game,
            palette,
            is_ascii,
            speaker,
            has_mouse: true,
            has_quit: false,
            hides_all: false,
            reports: VecDeque::new(),
            resume_at: None,
            walk: None,
            moved: Vec::new(),
            position: None,
            log: Log::default(),
            shows_ending: false,
            // The start of the game counts as one.
            pending_jobs: 1,
            pending_since: Instant::now(),
            awaits_move: true,
            is_unsettled: false,
            line: CommandLine::new(),
            mode: Mode::default(),
            layers: Vec::new(),
            public_layers: None,
            drops_keys_until: None,
            cursor: None,
            focus: None,
            hover: None,
            card: None,
            notice: None,
            skipped_marks: None,
            offers: None,
            asked: None,
            wide: None,
            viewport: Viewport::default(),
            look: Look::default(),
            is_look_pending: false,
            drag: None,
            targets: Targets::default(),
        }
    }

    /// The slideshow that the board shows, with the index of its slide.
    pub fn slideshow(&self) -> Option<(&Slideshow, usize)> {
        self.layers.iter().rev().find_map(|layer| match layer {
            Layer::Slides { show, index, .. } => Some((show, *index)),
            _ => None,
        })
    }

    pub fn slide(&self) -> Option<&Slide> {
        self.slideshow().map(|(show, index)| &show.slides[index])
    }

    /// The position that the board and the panel belong to.
    pub fn shown_position(&self) -> Option<Arc<Position>> {
        self.slide().and_then(|slide| slide.position.clone()).or(self.position.clone())
    }

    pub fn look_at(&mut self, needed: Option<Square>, wanted: Vec<Square>) {
        self.look = Look { needed, wanted };
        self.is_look_pending = true;
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.focus = None;
        self.hover = None;
    }

    pub fn open(&mut self, layer: Layer) {
        self.layers.push(layer);
        self.focus = None;
        self.hover = None;
    }

    pub fn open_text(&mut self, title: &str, text: String) {
        self.open(Layer::Reader { title: title.into(), text: Some(text), first_line: 0 });
    }
}
