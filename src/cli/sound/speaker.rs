//! Plays sounds in order on a thread of their own, so that the prompt never waits.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::player::{POLL_INTERVAL, WavPlayer};
use crate::cache::locked;
use crate::cli::cleanup::Cleanup;
use crate::cli::terminal::Keyboard;
use crate::render::Cue;

/// Beyond this the oldest cues are dropped, since the game has long moved on.
const MAX_QUEUED_CUES: usize = 12;
/// How long after a failure the player is left alone. A speaker that dropped out may come back.
const RETRY_AFTER: Duration = Duration::from_secs(3);

#[derive(Default)]
struct Queue {
    cues: VecDeque<Cue>,
    playing: bool,
    /// Tells the thread to cut short what it is playing.
    cancelled: bool,
    closed: bool,
    failed_at: Option<Instant>,
    failure: Option<String>,
}

#[derive(Default)]
struct SharedQueue {
    queue: Mutex<Queue>,
    changed: Condvar,
}

impl SharedQueue {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        locked(&self.queue)
    }

    fn cancel(&self) {
        let mut queue = self.queue();
        queue.cues.clear();
        queue.cancelled = true;
    }

    fn start(self: &Arc<Self>) -> Option<Cleanup> {
        let shared = Arc::clone(self);
        let served = Arc::clone(self);
        let thread = thread::Builder::new().spawn(move || served.serve()).ok()?;
        Some(Cleanup::new(move || {
            shared.queue().closed = true;
            shared.changed.notify_one();
            let _ = thread.join();
        }))
    }

    fn next_cue(&self) -> Option<Cue> {
        let mut queue = self.queue();
        queue.playing = false;
        let waited = self.changed.wait_while(queue, |queue| queue.cues.is_empty() && !queue.closed);
        let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
        queue.playing = true;
        queue.cancelled = false;
        if queue.closed { None } else { queue.cues.pop_front() }
    }

    fn serve(&self) {
        let mut player = WavPlayer::find();
        let cancelled =
            || matches!(*self.queue(), Queue { cancelled: true, .. } | Queue { closed: true, .. });
        while let Some(cue) = self.next_cue() {
            let started = Instant::now();
            match cue {
                Cue::Pause(_) => {
                    while !cancelled() && started.elapsed() < cue.length() {
                        thread::sleep(POLL_INTERVAL);
                    }
                }
                Cue::Play(effect) => {
                    if let Err(error) = player.play(effect, cancelled) {
                        let mut queue = self.queue();
                        queue.cues.clear();
                        queue.failed_at = Some(Instant::now());
                        queue.failure = Some(format!(
                            "{error:#}, so clues are text only for now. STOP_THIEF_PLAYER names another."
                        ));
                    }
                }
            }
        }
    }
}

pub struct Speaker {
    on: bool,
    shared: Arc<SharedQueue>,
    /// Ends the thread, which stops the player and removes its files.
    thread: Option<Cleanup>,
    warned: bool,
}

impl Speaker {
    pub fn new(mute: bool) -> Self {
        Self { on: !mute, shared: Arc::default(), thread: None, warned: false }
    }

    pub fn is_on(&self) -> bool {
        self.on
    }

    pub fn switch(&mut self, on: bool) {
        self.on = on;
        self.shared.queue().failed_at = None;
        if !on {
            self.shared.cancel();
        }
    }

    /// Cuts short what is playing, and drops what was to follow.
    pub fn stop(&self) {
        self.shared.cancel();
    }

    /// Whether sound is on, and the player has not just failed.
    pub fn works(&self) -> bool {
        self.on && self.shared.queue().failed_at.is_none_or(|time| time.elapsed() > RETRY_AFTER)
    }

    /// Why the player failed, the first time that it does.
    pub fn take_failure(&mut self) -> Option<String> {
        let failure = self.shared.queue().failure.take()?;
        let has_warned = std::mem::replace(&mut self.warned, true);
        if has_warned { None } else { Some(failure) }
    }

    pub fn play(&mut self, cues: &[Cue]) {
        if !self.works() {
            return;
        }
        if self.thread.is_none() {
            self.thread = self.shared.start();
        }
        let mut queue = self.shared.queue();
        queue.cues.extend(cues);
        let excess = queue.cues.len().saturating_sub(MAX_QUEUED_CUES);
        queue.cues.drain(..excess);
        self.shared.changed.notify_one();
    }

    /// Plays `cues` at once and waits for their end. If `is_skippable`, it waits their whole
    /// length however quick the player is, and a key skips them. Returns whether they played to the end.
    pub fn play_through(&mut self, cues: &[Cue], is_skippable: bool) -> bool {
        self.shared.cancel();
        self.play(cues);
        let keys = if is_skippable && self.works() { Keyboard::listen().ok() } else { None };
        let length =
            if is_skippable { cues.iter().map(|cue| cue.length()).sum() } else { Duration::ZERO };
        let started = Instant::now();
        while self.works() && self.thread.is_some() {
            let queue = self.shared.queue();
            if !queue.playing && queue.cues.is_empty() && started.elapsed() >= length {
                return true;
            }
            drop(queue);
            match &keys {
                Some(keys) if !matches!(keys.poll(POLL_INTERVAL), Ok(None)) => break,
                Some(_) => {}
                None => thread::sleep(POLL_INTERVAL),
            }
        }
        self.shared.cancel();
        false
    }
}
