//! Plays sounds in order on a thread of their own, so that the prompt never waits.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::player::{Player, TICK};
use crate::cli::terminal::Keys;
use crate::render::Cue;

/// The most cues that wait. Beyond that the oldest go, as the game has long moved on.
const BACKLOG: usize = 12;

#[derive(Default)]
struct Queue {
    cues: VecDeque<Cue>,
    playing: bool,
    /// Tells the thread to cut short what it is playing.
    cancelled: bool,
    closed: bool,
    failed: bool,
    unreported_failure: Option<String>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_cue(&self) -> Option<Cue> {
        let mut queue = self.queue();
        queue.playing = false;
        let waited = self.changed.wait_while(queue, |queue| queue.cues.is_empty() && !queue.closed);
        let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
        (queue.playing, queue.cancelled) = (true, false);
        queue.cues.pop_front()
    }

    fn serve(&self) {
        let mut player = Player::find();
        let cancelled = || self.queue().cancelled;
        while let Some(cue) = self.next_cue() {
            let started = Instant::now();
            match cue {
                Cue::Pause(_) => {
                    while !cancelled() && started.elapsed() < cue.length() {
                        thread::sleep(TICK);
                    }
                }
                Cue::Play(effect) => {
                    if let Err(error) = player.play(effect, cancelled) {
                        let mut queue = self.queue();
                        queue.cues.clear();
                        queue.failed = true;
                        queue.unreported_failure = Some(format!(
                            "{error:#}, so clues are text only. STOP_THIEF_PLAYER names another."
                        ));
                    }
                }
            }
        }
    }
}

pub struct Speaker {
    on: bool,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Speaker {
    pub fn new(mute: bool) -> Self {
        Self { on: !mute, shared: Arc::default(), thread: None }
    }

    pub fn is_on(&self) -> bool {
        self.on
    }

    pub fn switch(&mut self, on: bool) {
        self.on = on;
        if !on {
            self.hush();
        }
    }

    /// Whether sound is on, and no failure of the player is known.
    pub fn works(&self) -> bool {
        self.on && !self.shared.queue().failed
    }

    pub fn take_failure(&mut self) -> Option<String> {
        self.shared.queue().unreported_failure.take()
    }

    fn hush(&mut self) {
        let mut queue = self.shared.queue();
        queue.cues.clear();
        queue.cancelled = true;
    }

    pub fn play(&mut self, cues: &[Cue]) {
        if !self.works() {
            return;
        }
        if self.thread.is_none() {
            let shared = Arc::clone(&self.shared);
            self.thread = thread::Builder::new().spawn(move || shared.serve()).ok();
        }
        let mut queue = self.shared.queue();
        queue.cues.extend(cues);
        let excess = queue.cues.len().saturating_sub(BACKLOG);
        queue.cues.drain(..excess);
        self.shared.changed.notify_one();
    }

    /// Plays `cues` at once and waits for their end. With a person listening, it waits their whole
    /// length however quick the player is, and a key skips. Returns whether they were heard out.
    pub fn play_through(&mut self, cues: &[Cue], listener: bool) -> bool {
        self.hush();
        self.play(cues);
        let keys = (listener && self.works()).then(Keys::listen).and_then(Result::ok);
        let length =
            if listener { cues.iter().map(|cue| cue.length()).sum() } else { Duration::ZERO };
        let started = Instant::now();
        while self.works() && self.thread.is_some() {
            let queue = self.shared.queue();
            if !queue.playing && queue.cues.is_empty() && started.elapsed() >= length {
                return true;
            }
            drop(queue);
            match &keys {
                Some(keys) if !matches!(keys.poll(TICK), Ok(None)) => break,
                Some(_) => {}
                None => thread::sleep(TICK),
            }
        }
        self.hush();
        false
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.shared.queue().closed = true;
        self.hush();
        self.shared.changed.notify_one();
        // Joining lets the thread stop the player and remove its files.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
