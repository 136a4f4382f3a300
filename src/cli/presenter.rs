//! Puts a game's events and views on the console, as JSON or as text with sound.

use super::connection::Connection;
use super::console::Console;
use super::keypad;
use crate::engine::{CaseView, Client, Event, Score, Screen, Seat, View};
use crate::render::terminal::coach::Coach;
use crate::render::terminal::{hideout, screen};
use crate::render::{self, Audience, Beat, Cue, Narrator, Picture, Shown, Subject};
use crate::save::Setup;

/// A turn's map shrinks by at most this many rows to keep the narration on the screen.
const MAX_KEPT_NARRATION_ROWS: usize = 12;

/// With no more lines of narration than this, only the banner can have scrolled away.
const MAX_LINES_WITHOUT_SCROLL_HINT: usize = 7;

const MAX_PAST_EVENTS_WITH_SOUND: usize = 12;

pub struct Presenter {
    narrator: Narrator,
    setup: Setup,
    /// Whether several people share the terminal, so that each one's secrets are shown in private.
    pub is_shared: bool,
    /// Gives advice to a person who plays at a terminal. Scripts and spectators get none.
    coach: Option<Coach>,
    /// Said just above the first position, where a long first turn cannot push it off the screen.
    pub reminder: Option<String>,
    /// The public text that has been printed since the last command.
    narration: String,
    /// How many lines at the start of `narration` tell the person's own move and its result.
    own_lines: usize,
    score: Option<Score>,
    /// What the keypad's display shows, while it is in use.
    pub display: Option<keypad::Panel>,
}

/// Shows something to the person in `seat`, and to no other.
pub fn show_privately(console: &mut Console, setup: &Setup, seat: Seat, shown: Shown) {
    let picture = match shown {
        Shown::Lines(text) => Picture::from(console.fit(&text).join("\n").as_str()),
        Shown::Picture(picture) => picture,
        _ => return,
    };
    let is_named = setup.mode.has_seats() || setup.thief_seat() == Some(seat);
    let owner = if is_named { &setup.seats().name(seat) } else { "one detective" };
    console.show_secret(owner, &picture);
}

/// How far an arrest's suspense has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Suspense {
    None,
    Listening,
    /// A key has cut it short, or the sound has failed. Its verdict is still to come.
    Skipped,
    /// The verdict has been given in silence, and so are any clues of an escape.
    Silent,
}

/// Shows a beat and plays its sounds. If `setup` is given, a secret beat is shown in private.
fn perform(console: &mut Console, setup: Option<&Setup>, beat: Beat, suspense: &mut Suspense) {
    // A thief who chooses his moves escapes in later replies, so his clues start the suspense again.
    if beat.waits
        && *suspense == Suspense::None
        && matches!(beat.subject, Some(Subject::Clue(_)))
        && console.interactive
        && console.speaker.works()
    {
        *suspense = Suspense::Listening;
    }
    if !beat.waits && *suspense != Suspense::Skipped {
        console.play(beat.cues);
    }
    match (beat.shown, beat.owner.zip(setup)) {
        (Shown::Suspense(text), _) => {
            if *suspense == Suspense::None
                && beat.display.is_some()
                && console.interactive
                && console.speaker.works()
            {
                *suspense = Suspense::Listening;
                if !console.is_editing() {
                    console.write(b"(A key skips ahead.) ");
                }
            }
            console.write(if *suspense == Suspense::None { b"" } else { text.as_bytes() });
            return wait(console, beat.waits, beat.cues, suspense, Suspense::Skipped);
        }
        (shown, Some((seat, setup))) => show_privately(console, setup, seat, shown),
        (Shown::Lines(text), _) => console.say(text),
        (Shown::Picture(picture), _) if beat.subject == Some(Subject::Review) => {
            console.page(&picture)
        }
        (Shown::Picture(picture), _) => console.draw(&picture),
        (Shown::Part(text), _) => console.write(text.as_bytes()),
    }
    if *suspense == Suspense::Skipped {
        *suspense = Suspense::Silent;
    }
    wait(console, beat.waits, beat.cues, suspense, Suspense::Silent);
}

/// Plays a beat's sounds to their end, and moves `suspense` to `if_cut` if they are cut short.
fn wait(
    console: &mut Console,
    waits: bool,
    cues: &[Cue],
    suspense: &mut Suspense,
    if_cut: Suspense,
) {
    if waits && *suspense == Suspense::Listening && !console.play_through(cues) {
        *suspense = if_cut;
    }
}

fn add_narration(narration: &mut String, beat: &Beat) {
    match (&beat.shown, beat.owner) {
        (Shown::Lines(text), None) => narration.extend([text, "\n"]),
        (Shown::Part(text), None) => *narration += text,
        _ => {}
    }
}

impl Presenter {
    pub fn for_players(screen: &Screen, console: &Console) -> Self {
        let mut presenter = Self::for_spectator(&screen.setup);
        if !screen.has_notebook() {
            presenter.narrator = presenter.narrator.without_notebook();
        }
        if console.interactive {
            presenter.narrator = presenter.narrator.addressing(Audience::Typist);
            presenter.is_shared = screen.has_secrets();
            presenter.coach = Some(Coach::default());
        }
        presenter
    }

    /// A spectator is shown nothing in private, and is given no advice.
    pub fn for_spectator(setup: &Setup) -> Self {
        Self {
            narrator: Narrator::new(setup),
            setup: setup.clone(),
            is_shared: false,
            coach: None,
            narration: String::new(),
            own_lines: 0,
            score: None,
            display: None,
            reminder: None,
        }
    }

    /// Tells a person's own move. [`Self::show`] repeats it if the bots' moves scroll it away.
    pub fn tell_move(&mut self, console: &mut Console, events: impl Iterator<Item = Event>) {
        self.narration.clear();
        self.own_lines = self.tell(console, events).unwrap_or(1);
    }

    /// Tells what happened while nobody here was listening. A long stretch is told without its sounds.
    pub fn tell_past(&mut self, console: &mut Console, events: Vec<Event>) {
        let mutes = events.len() > MAX_PAST_EVENTS_WITH_SOUND && console.speaker.is_on();
        if mutes {
            console.speaker.switch(false);
        }
        self.tell(console, events.into_iter());
        if mutes {
            console.speaker.switch(true);
        }
    }

    /// Prints events. If one is an arrest, returns how many lines of narration end with its verdict.
    pub fn tell(
        &mut self,
        console: &mut Console,
        events: impl Iterator<Item = Event>,
    ) -> Option<usize> {
        if console.json {
            events.for_each(|event| console.emit(&event));
            return None;
        }
        let size = console.size();
        let setup = self.is_shared.then_some(&self.setup);
        let mut suspense = Suspense::None;
        let events = events.inspect(|event| {
            if let Some(coach) = &mut self.coach {
                coach.note(event);
            }
        });
        let keeps_narration = console.interactive && self.setup.mode.has_seats();
        let mut verdict = None;
        self.narrator.tell(events, size, |beat| {
            if let Some(panel) = &mut self.display
                && let Some(digits) = &beat.display
                && beat.owner.is_none()
            {
                panel.digits.clone_from(digits);
                panel.show(console);
            }
            if keeps_narration {
                add_narration(&mut self.narration, &beat);
            }
            if let Some(Subject::Verdict(_)) = beat.subject {
                verdict = Some(self.narration.lines().count());
            }
            perform(console, setup, beat, &mut suspense);
        });
        verdict
    }

    fn advice(&mut self, view: Option<&View>) -> Option<String> {
        if self.display.is_some() {
            return None;
        }
        let coach = self.coach.as_mut()?;
        self.reminder.take().or_else(|| coach.advise(&self.setup, view))
    }

    /// Ends the line on which the steps of a detective's turn are being told.
    pub fn finish_line(&mut self, console: &mut Console) {
        self.narrator.finish(|beat| {
            if console.interactive {
                add_narration(&mut self.narration, &beat);
            }
            perform(console, None, beat, &mut Suspense::None);
        });
    }

    /// Against a thief who chooses, the scanner tells the score whenever that changes.
    fn show_score(&mut self, console: &mut Console, game: &dyn Connection) {
        if self.setup.thief.is_some()
            && let View::Case(CaseView { score: Some(score), .. }) = game.view(Client::owner())
            && self.score.replace(score).is_some_and(|before| before != score)
        {
            console.say(render::score(score));
        }
    }

    /// Draws the position of a game with seats. With `offers`, it says what a person can type.
    pub fn show(
        &mut self,
        console: &mut Console,
        game: &dyn Connection,
        client: Client,
        offers: bool,
    ) {
        let hideout = if offers && !console.json { game.thief_view(client.viewer) } else { None };
        if console.json || !self.setup.mode.has_seats() {
            self.show_score(console, game);
            if let Some(turn) = hideout {
                let view = game.view(client);
                console.draw(&hideout::picture(&self.setup.board, &view, &turn, (80, 24)));
            }
            if let Some(advice) = self.advice(None) {
                console.say(advice);
            }
            return;
        }
        self.finish_line(console);
        console.report_silence();
        let view = game.view(client);
        let (columns, rows) = console.size();
        let advice = if offers && hideout.is_none() {
            self.advice(Some(&view))
        } else {
            self.reminder.take()
        };
        if let Some(advice) = &advice {
            console.say(advice);
        }
        let narration = std::mem::take(&mut self.narration);
        let own = std::mem::take(&mut self.own_lines).min(narration.lines().count());
        let narration: Vec<String> = narration.lines().map(String::from).chain(advice).collect();
        // A script has no screen to fill, so it gets the part that would fit a small one.
        let rows = if console.interactive { rows } else { rows.min(24) };
        let taken = console.unread_lines().min(MAX_KEPT_NARRATION_ROWS);
        let picture = match &hideout {
            Some(turn) => {
                let size = (columns, rows - taken.min(rows / 4));
                hideout::picture(&self.setup.board, &view, turn, size)
            }
            None => {
                screen::position(&self.setup, &view, offers, &narration, taken, (columns, rows))
            }
        };
        // A picture that fills the screen has the narration beside its board, and needs no recap.
        let height = picture.lines().len();
        // A thief needs none either: what matters to him is what the detectives did last.
        if hideout.is_none()
            && console.interactive
            && height + 2 < rows
            && console.unread_lines() + height >= rows
        {
            let recap = (own > 0).then(|| format!("Before that: {}", narration[..own].join(" ")));
            let used = recap.as_ref().map_or(0, |recap| console.fit(recap).len());
            if offers && narration.len() > MAX_LINES_WITHOUT_SCROLL_HINT && height + used + 2 < rows
            {
                console.say("More happened than fits here: scroll up to read it.");
            }
            if let Some(recap) = recap {
                console.say(recap);
            }
        }
        console.draw(&picture);
        if let Some(ending) = render::ending(&self.setup, &view) {
            console.say(ending);
        }
    }
}
