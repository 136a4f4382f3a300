//! Puts a game's events and views on the console, as JSON or as text with sound.

use anyhow::Result;

use super::connection::Connection;
use super::console::Console;
use super::keypad;
use crate::engine::{
    CaseView, ChaseView, Client, Event, MapExtent, Score, Screen, Seat, ThiefView, View,
};
use crate::render::terminal::coach::Coach;
use crate::render::terminal::plain::{self, Announcer};
use crate::render::terminal::{hideout, screen};
use crate::render::{self, Audience, Beat, Cue, Narrator, Picture, Shown, Subject};
use crate::save::Setup;

/// A script has no screen to fill, so it gets the part of a map that would fit a small one.
const SCRIPT_SIZE: (usize, usize) = (80, 24);

/// A script's map gives up a row for each line of its errors so far, but no more than this many.
const MAX_ROWS_FOR_ERRORS: usize = 12;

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
    /// Tells the full game in sentences at a prompt.
    announcer: Announcer,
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
            announcer: Announcer::default(),
            score: None,
            display: None,
            reminder: None,
        }
    }

    /// Shows what follows on the keypad's panel. A key is a whole command there, so nobody is told to type one.
    pub fn open_keypad(&mut self, panel: keypad::Panel) {
        self.narrator = self.narrator.clone().addressing(Audience::Keypad);
        self.display = Some(panel);
    }

    /// Returns to the prompt, and gives the panel as it was last shown.
    pub fn close_keypad(&mut self) -> Option<keypad::Panel> {
        self.narrator = self.narrator.clone().addressing(Audience::Typist);
        self.display.take()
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

    /// Prints events.
    pub fn tell(&mut self, console: &mut Console, events: impl Iterator<Item = Event>) {
        if console.json {
            return events.for_each(|event| console.emit(&event));
        }
        let (columns, rows) = console.size();
        let size = (columns, if console.interactive { rows } else { usize::MAX });
        let setup = self.is_shared.then_some(&self.setup);
        let mut suspense = Suspense::None;
        // A script for a game without seats uses neither the announcer nor the coach.
        // Showing each event to them would slow a long run of clues.
        if !console.interactive && !self.setup.mode.has_seats() {
            let show = |beat| perform(console, setup, beat, &mut suspense);
            return self.narrator.tell(events, size, show);
        }
        let events = events.inspect(|event| {
            self.announcer.note(event);
            if let Some(coach) = &mut self.coach {
                coach.note(event);
            }
        });
        self.narrator.tell(events, size, |beat| {
            if let Some(panel) = &mut self.display
                && let Some(digits) = &beat.display
                && beat.owner.is_none()
            {
                panel.digits.clone_from(digits);
                panel.show(console);
            }
            perform(console, setup, beat, &mut suspense);
        });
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
        self.narrator.finish(|beat| perform(console, None, beat, &mut Suspense::None));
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

    /// Shows the position of a game with seats. With `offers`, it says what a person can type.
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
                console.draw(&if console.interactive {
                    hideout::picture(&self.setup.board, &view, &turn, console.size())
                } else {
                    hideout::for_script(&self.setup.board, &view, &turn, SCRIPT_SIZE)
                });
            }
            if let Some(advice) = self.advice(None) {
                console.say(advice);
            }
            return;
        }
        self.finish_line(console);
        console.report_silence();
        let view = game.view(client);
        let advice = if offers && hideout.is_none() {
            self.advice(Some(&view))
        } else {
            self.reminder.take()
        };
        if let Some(advice) = &advice {
            console.say(advice);
        }
        match &view {
            View::Chase(chase) if console.interactive || chase.solo.is_some() => {
                if view.is_under_way() {
                    self.say_position(console, chase, hideout.as_ref(), offers);
                }
            }
            _ => self.draw_position(console, &view, hideout.as_ref(), offers),
        }
        if let Some(ending) = render::ending(&self.setup, &view) {
            console.say(ending);
        }
    }

    /// Tells the full game's position in sentences.
    fn say_position(
        &mut self,
        console: &mut Console,
        chase: &ChaseView,
        hideout: Option<&ThiefView>,
        offers: bool,
    ) {
        let mut lines = Vec::from_iter(self.announcer.news(chase));
        match hideout {
            Some(turn) => lines.extend(hideout::sentences(&self.setup.board, turn)),
            None if offers => lines.extend(self.announcer.turn(&self.setup, chase)),
            None => lines.extend(plain::turn::likeliest(chase)),
        }
        lines.iter().for_each(|line| console.say(line));
    }

    /// Draws the position of a parlor game, or of the full game in a script.
    fn draw_position(
        &self,
        console: &mut Console,
        view: &View,
        hideout: Option<&ThiefView>,
        offers: bool,
    ) {
        let (columns, rows) = console.size();
        let rows = rows.min(SCRIPT_SIZE.1);
        let taken = console.unread_lines().min(MAX_ROWS_FOR_ERRORS);
        console.draw(&match hideout {
            Some(turn) => {
                let size = (columns, rows - taken.min(rows / 4));
                hideout::for_script(&self.setup.board, view, turn, size)
            }
            None => screen::position(&self.setup, view, offers, taken, (columns, rows)),
        });
    }

    /// The answer to `map`. At a prompt, a thief who is to move has his choices on it.
    pub fn map(
        &self,
        console: &Console,
        game: &dyn Connection,
        client: Client,
        extent: MapExtent,
    ) -> Result<Picture> {
        let view = game.view(client);
        let size = console.size();
        if !console.interactive {
            return Ok(render::map(&self.setup, &view, extent, size)?);
        }
        let board = &self.setup.board;
        Ok(match game.thief_view(client.viewer) {
            Some(turn) if extent == MapExtent::Fitted && board.squares().is_some() => {
                hideout::under_map(board, &view, &turn, Picture::default(), size)
            }
            _ => screen::terminal_map(&self.setup, &view, extent, size)?,
        })
    }

    /// The answer to `status`: its text, and the picture that a script gets under it.
    pub fn status(&self, console: &Console, view: &View) -> Option<(String, Picture)> {
        match view {
            View::Chase(chase) if console.interactive || chase.solo.is_some() => {
                Some((plain::standing::status(&self.setup.board, chase), Picture::default()))
            }
            _ => screen::status(&self.setup, view, console.size().0),
        }
    }
}
