//! Shows the game's reports one after another, slowly enough to follow.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::link::{Report, Scene, Words};
use super::log::{Log, wrap};
use super::position::{Position, Privacy};
use super::state::{App, Layer, Mode, Pick, Walk};
use crate::cli::terminal::{Consent, REACTION_TIME};
use crate::engine::MapExtent;

const STEP_TIME: Duration = Duration::from_millis(40);
/// The time to read a clue and a roll, before somebody else moves.
const PAUSE_BEFORE_OTHERS: Duration = Duration::from_millis(500);
/// A longer reply gets a window of its own.
const MAX_LOG_REPLY_ROWS: usize = 3;
/// A job that takes longer is said to be under way.
pub const BUSY_AFTER: Duration = Duration::from_millis(300);

impl App {
    /// Whether the screen is behind the game, so that a key skips ahead.
    pub fn is_playing(&self) -> bool {
        self.walk.is_some() || !self.reports.is_empty() && !self.waits_for_person()
    }

    /// Whether nothing may be shown until a question or a secret has been dealt with.
    fn waits_for_person(&self) -> bool {
        self.public_layers.is_some()
            || matches!(self.layers.last(), Some(Layer::Question(_) | Layer::Consent { .. }))
    }

    /// When the screen next changes by itself, if it does.
    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        let playing = if self.is_playing() { self.resume_at } else { None };
        let autoplay = match self.layers.last() {
            Some(Layer::Slides { next_at, .. }) => *next_at,
            _ => None,
        };
        let busy =
            Some(self.pending_since + BUSY_AFTER).filter(|&at| self.pending_jobs > 0 && at > now);
        [playing, autoplay, busy].into_iter().flatten().min()
    }

    /// Shows all that is due.
    pub fn play(&mut self, now: Instant) {
        while self.is_playing() && self.resume_at.is_none_or(|time| time <= now) {
            self.resume_at = self.show_next(now).map(|pause| now + pause);
        }
        self.turn_slide_if_due(now);
        self.settle();
    }

    /// Shows all that has happened at once. If only bots play, that is one move.
    pub fn skip(&mut self, now: Instant) {
        let is_watched = self.position.as_ref().is_some_and(|it| it.setup.seats().people() == 0);
        let version = self.position.as_ref().map(|position| position.version);
        while self.is_playing() {
            if let Some(Report::Scene(scene)) = self.reports.front_mut() {
                scene.cues = &[];
            }
            self.resume_at = self.show_next(now).map(|pause| now + pause);
            if is_watched && self.position.as_ref().map(|position| position.version) != version {
                return self.speaker.stop();
            }
        }
        self.resume_at = None;
        self.speaker.stop();
        self.settle();
    }

    /// Moves a pawn one step, or shows one report. Returns how long to wait after it.
    fn show_next(&mut self, now: Instant) -> Option<Duration> {
        let Some(mut walk) = self.walk.take() else {
            let report = self.reports.pop_front()?;
            return self.show(report, now);
        };
        let Some(&square) = walk.path.get(walk.passed) else { return Some(walk.pause_at_end) };
        walk.passed += 1;
        self.moved.retain(|&(seat, _)| seat != walk.seat);
        self.moved.push((walk.seat, square));
        // At a hosted table, somebody may be busy with their notebook while others move.
        if self.mode == Mode::Moving && self.layers.is_empty() {
            self.look_at(Some(square), walk.path[walk.passed..].into());
        }
        self.walk = Some(walk);
        Some(STEP_TIME)
    }

    fn show(&mut self, report: Report, now: Instant) -> Option<Duration> {
        match report {
            Report::Scene(scene) => return Some(self.show_scene(scene)),
            Report::Position(position) => return self.show_position(position, now),
            Report::Text(text) | Report::Refusal(text) if self.is_long(&text) => {
                self.open_text("", text)
            }
            // A lesson's task stands where the log would be.
            Report::Text(text) if self.position.as_ref().is_some_and(|it| it.setup.is_lesson()) => {
                self.open_text("", text)
            }
            Report::Text(text) => self.log.say(text),
            Report::Window { title, text } => self.open_text(&title, text),
            Report::NewCase => {
                self.position = None;
                self.log = Log::default();
                self.layers.clear();
                self.shows_ending = false;
                self.viewport.reset();
            }
            Report::Refusal(text) => self.notice = Some(text),
            Report::Slides(show) => self.open_slides(show),
            Report::Private { owner, report } => self.show_private(owner, *report, now),
            Report::Question(text) => self.open(Layer::Question(text)),
            Report::Offers(offers) => self.take_offers(offers),
            Report::Choose(query) => self.set_mode(Mode::Picked(Pick::Offers(query))),
            Report::Map(extent) => self.show_map(extent),
            Report::Remember(line) => self.line.remember(&line),
            Report::Done => {
                self.pending_jobs = self.pending_jobs.saturating_sub(1);
                self.awaits_move &= self.pending_jobs > 0;
            }
        }
        None
    }

    fn is_long(&self, text: &str) -> bool {
        wrap(text, usize::from(self.targets.screen.width).max(80)).len() > MAX_LOG_REPLY_ROWS
    }

    fn show_scene(&mut self, scene: Scene) -> Duration {
        self.log.extend(scene.words);
        self.log.headlines.extend(scene.headline);
        self.speaker.play(scene.cues);
        let mut pause = scene.pause;
        if scene.waits_for_sound && self.speaker.works() {
            pause = pause.max(scene.cues.iter().map(|cue| cue.length()).sum());
        }
        let Some((seat, path)) = scene.walk else { return pause };
        self.walk = Some(Walk { seat, path, passed: 0, pause_at_end: pause });
        Duration::ZERO
    }

    fn show_position(&mut self, position: Arc<Position>, now: Instant) -> Option<Duration> {
        let before = self.position.replace(position.clone());
        let before = before.as_deref();
        let has_moved = before.is_none_or(|old| old.version != position.version);
        let has_new_viewer = before.is_none_or(|old| old.viewer != position.viewer);
        self.moved.clear();
        self.hides_all &= position.privacy == Privacy::Uncovered;
        self.offers = None;
        if self.speaker.is_on() != position.is_sound_on {
            self.speaker.switch(position.is_sound_on);
        }
        if has_new_viewer {
            self.skipped_marks = None;
            self.set_mode(Mode::Moving);
            self.cursor = None;
        }
        if has_new_viewer && before.is_some_and(|old| old.privacy == Privacy::Uncovered) {
            self.forget_secrets();
            self.drops_keys_until = has_moved.then(|| now + REACTION_TIME);
        }
        if has_moved {
            self.card = None;
            if matches!(self.mode, Mode::Picked(_) | Mode::PlacingCard(_)) {
                self.set_mode(Mode::Moving);
            }
        }
        if let Mode::CatchingUp(picks) = &mut self.mode {
            picks.retain(|space| position.view.notes.onward.contains(space));
        }
        self.is_unsettled |= has_moved || has_new_viewer;
        if let Some(ending) = &position.ending
            && before.is_none_or(|old| old.ending.is_none())
        {
            self.log.say(ending.clone());
            self.shows_ending = true;
        }
        let others_move = position.turn.is_some() && position.actor.is_none();
        (has_moved && others_move).then_some(PAUSE_BEFORE_OTHERS)
    }

    /// Clears all that could tell the next person what the last one was looking at.
    pub fn forget_secrets(&mut self) {
        if let Some(count) = self.public_layers.take() {
            self.layers.truncate(count);
        }
        self.line.clear();
        self.notice = None;
        self.offers = None;
        self.cursor = None;
        self.viewport.reset();
        self.follow_action();
    }

    fn show_private(&mut self, owner: String, report: Report, now: Instant) {
        let is_alone = self.position.as_ref().is_some_and(|position| {
            position.privacy == Privacy::Uncovered
                && position.viewer.is_some_and(|seat| position.name(seat) == owner)
        });
        if is_alone {
            self.show_secret(&owner, report);
        } else {
            self.ask_for_consent(owner, Some(report), now);
        }
    }

    pub fn ask_for_consent(&mut self, owner: String, report: Option<Report>, now: Instant) {
        self.line.clear();
        self.open(Layer::Consent { owner, report, consent: Consent::default(), since: now });
    }

    /// A secret gets a window, and never goes into the log.
    pub fn show_secret(&mut self, owner: &str, report: Report) {
        let public_layers = self.layers.len();
        let title = format!("For {owner} only");
        match report {
            Report::Slides(show) => self.open_slides(show),
            Report::Text(text) | Report::Refusal(text) => self.open_text(&title, text),
            Report::Scene(Scene { words: Some(Words::Opening(text)), cues, .. }) => {
                self.speaker.play(cues);
                self.open_text(&title, text);
            }
            _ => return,
        }
        self.public_layers = Some(public_layers);
    }

    fn show_map(&mut self, extent: MapExtent) {
        match extent {
            MapExtent::Area(area) => self.look_at(None, self.squares_in(area)),
            MapExtent::All if self.viewport.is_cropped() => self.open(Layer::Overview),
            _ => self.follow_action(),
        }
    }

    /// Once the screen has caught up with the game: turns the notebook and the view to it.
    fn settle(&mut self) {
        if self.is_playing() || self.pending_jobs > 0 || self.waits_for_person() {
            return;
        }
        let Some(position) = self.position.clone() else { return };
        if let Some(failure) = self.speaker.take_failure() {
            self.log.say(format!("Warning: {failure}"));
        }
        if !std::mem::take(&mut self.is_unsettled) {
            return;
        }
        self.turn_notebook(&position);
        if self.layers.is_empty() {
            self.follow_action();
        }
        if position.privacy == Privacy::Covered
            && position.is_thiefs_turn()
            && let Some(thief) = position.actor
        {
            self.ask_for_consent(position.name(thief), None, Instant::now());
        }
    }
}
