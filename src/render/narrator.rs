//! Narrates events: a person's turn in full, and a bot's in a line or two.

use std::iter::Peekable;

use super::beat::BeatSink;
use super::terminal::answers;
use super::{Audience, Beat, Cue, Effect, Shown, Subject, clues, deeds};
use crate::board::Space;
use crate::chase::Card;
use crate::engine::{Event, HeardClue, Player};
use crate::picture::{Ink, Picture};
use crate::save::{Mode, Setup};
use crate::table::{NEW, Seat};
use crate::text::counted;
use crate::thief::Outcome;

/// Turns one game's events into beats.
#[derive(Clone, Debug)]
pub struct Narrator {
    setup: Setup,
    /// The start of a line, to which the rest of that detective's turn is added.
    pending: Option<(Seat, String)>,
    audience: Audience,
    has_notebook: bool,
}

impl Narrator {
    /// A narrator for the game with this setup.
    pub fn new(setup: &Setup) -> Self {
        Self { setup: setup.clone(), pending: None, audience: Audience::Reader, has_notebook: true }
    }

    /// Sets the audience. The default is [`Audience::Reader`].
    #[must_use]
    pub fn addressing(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }

    /// Leaves out advice about marks, for a thief or a watcher, who keeps none.
    #[cfg(feature = "cli")]
    pub(crate) fn without_notebook(self) -> Self {
        Self { has_notebook: false, ..self }
    }

    /// Hands `sink` the beats of a reply. Pictures are made for a `size` in columns and rows.
    /// With `usize::MAX` rows they are those of a script. Otherwise they are those of a terminal,
    /// where the full game's answers have no maps.
    /// A detective's actions are gathered into one line, which may wait for [`Self::finish`].
    pub fn tell(
        &mut self,
        mut events: impl Iterator<Item = Event>,
        size: (usize, usize),
        mut sink: impl FnMut(Beat),
    ) {
        // Only a game with seats looks ahead, which copies each event twice more.
        if self.setup.mode.has_seats() {
            let mut events = events.peekable();
            while let Some(event) = events.next() {
                if !self.gather(&event, &mut events, &mut sink) {
                    self.tell_in_full(&event, &mut events, size, &mut sink);
                }
            }
        } else {
            while let Some(event) = &events.next() {
                self.tell_in_full(event, &mut events, size, &mut sink);
            }
        }
    }

    /// Tells an event in beats of its own. An answer about several spaces takes the `later` events too.
    fn tell_in_full(
        &mut self,
        event: &Event,
        later: &mut dyn Iterator<Item = Event>,
        size: (usize, usize),
        mut sink: impl FnMut(Beat),
    ) {
        self.finish(&mut sink);
        let owner = event.owner();
        let sink = &mut |beat| sink(Beat { owner, ..beat });
        if let Event::Near { of_several: true, .. } = event {
            let all = Vec::from_iter([event.clone()].into_iter().chain(later));
            return answers::tell_neighbours(&self.setup, &all, size, sink);
        }
        self.announce(event, sink);
        answers::tell(&self.setup, event, size, sink);
    }

    /// Narrates one event, for a front end that draws its own board. Each action is a whole
    /// sentence. The answer to a question, such as a history or a trail, gives no beat.
    pub fn tell_one(&self, event: &Event, mut sink: impl FnMut(Beat)) {
        if let Some((by, deed)) = deeds::deed(&self.setup, event, self.audience) {
            sink(Beat::say(format!("{} {deed}.", by.name_on_screen())));
        }
        let owner = event.owner();
        self.announce(event, &mut |beat| sink(Beat { owner, ..beat }));
    }

    /// Ends the line that is being gathered. Call it whenever no bot is about to go on.
    pub fn finish(&mut self, mut sink: impl FnMut(Beat)) {
        if let Some((_, line)) = self.pending.take() {
            sink(Beat::say(line + "."));
        }
    }

    fn add(&mut self, by: &Player, deed: &str, sink: BeatSink<'_>) {
        match &mut self.pending {
            Some((seat, line)) if *seat == by.seat => line.extend([", ", deed]),
            _ => {
                self.finish(sink);
                self.pending = Some((by.seat, format!("{} {deed}", by.name_on_screen())));
            }
        }
    }

    fn add_clues(&mut self, by: &Player, clues: &[HeardClue], sink: BeatSink<'_>) {
        self.add(by, &deeds::heard(clues), sink);
        for clue in clues {
            let beat = Beat::new(Shown::Part(String::new()));
            sink(beat.displaying(clue.display).with(Cue::for_clue(clue.sound)));
        }
    }

    /// Adds an event to the pending line of a turn. Returns false if the event needs beats of its own.
    fn gather(
        &mut self,
        event: &Event,
        later: &mut Peekable<impl Iterator<Item = Event>>,
        sink: BeatSink<'_>,
    ) -> bool {
        if let Some((by, deed)) = deeds::deed(&self.setup, event, self.audience) {
            self.add(by, &deed, sink);
        }
        match (event, later.peek()) {
            (Event::Clue(clue), Some(Event::Roll { by: Some(by), .. }))
                if self.setup.players.is_bot(by.seat) =>
            {
                self.add_clues(by, &[*clue], sink);
            }
            (Event::Card { by, card, .. }, _)
                if matches!(card.sleuth, Some(Card::ExtraClues(_))) =>
            {
                let mut extra = Vec::new();
                while let Some(Event::Clue(clue)) =
                    later.next_if(|next| matches!(next, Event::Clue(_)))
                {
                    extra.push(clue);
                }
                self.add_clues(by, &extra, sink);
            }
            (Event::Start { .. } | Event::Roll { by: Some(_), .. } | Event::Card { .. }, _)
            | (Event::Use { .. }, _)
            | (Event::Go { .. } | Event::Ride { .. }, _)
            | (Event::Tip { by: Some(_), space: None, .. }, _) => {}
            _ => return false,
        }
        true
    }

    fn announce(&self, event: &Event, sink: BeatSink<'_>) {
        let Self { setup, audience, .. } = self;
        match event {
            Event::Clue(clue) => {
                // A game without seats has no poster event, so the first clue introduces the thief.
                if clue.n == 1
                    && !setup.mode.has_seats()
                    && let Some(crook) = clue.wanted
                {
                    sink(clues::poster(crook, clues::offered(setup, clue.wanted)));
                }
                sink(clues::beat(&setup.board, clue, *audience));
            }
            &Event::Guess { space, outcome, .. } => sink(clues::guess(space, outcome, *audience)),
            Event::Replay { clue } => {
                let line = clues::line(&setup.board, clue, *audience);
                let shown = Shown::Lines(format!("{line} (replay of clue {})", clue.n));
                sink(Beat { shown, waits: false, ..clues::beat(&setup.board, clue, *audience) });
            }
            Event::Tip { by: None, space: None, .. } => sink(Beat::say("Somebody takes a tip.")),
            Event::Tip { by, space: Some(space), .. } => sink(self.tip(*space, by.is_some())),
            Event::Arrest { .. } => self.announce_arrest(event, sink),
            &Event::New { gave_up } => sink(Beat::say(self.new_game(gave_up))),
            Event::Undo { what, by } => {
                sink(Beat::say(match by.as_ref().map(Player::name_on_screen) {
                    Some(name) if name == "You" => "Your last move was taken back.".into(),
                    Some(name) => format!("{name}'s last move was taken back."),
                    None if what == NEW => "Took back the command new.".into(),
                    None => format!("Took back {what}."),
                }))
            }
            &Event::Poster { wanted, .. } if setup.assignment().is_some() => {
                wanted.into_iter().for_each(|crook| sink(clues::poster(crook, None)));
            }
            &Event::Poster { wanted: Some(crook), reward, .. } => {
                sink(clues::poster(crook, Some(reward)))
            }
            // The classic thief's posters have the gang's names, which would suggest their tricks.
            &Event::Poster { reward, face, .. } => {
                let text = format!("A new thief is wanted, for {reward}.");
                sink(Beat::say(text).about(Subject::Poster(face)));
            }
            Event::Use { by, card, .. }
                if !setup.mode.has_seats() && *audience != Audience::Keypad =>
            {
                sink(Beat::say(format!("{} played {}.", by.name_on_screen(), card.title)));
            }
            Event::Move { by, text, .. } => {
                sink(Beat::say(format!("{} {text}.", by.name_on_screen())))
            }
            Event::Roll { by: None, dice: [one, other] } => {
                let text = format!("You rolled {one} and {other}: walk up to {}.", one + other);
                sink(Beat::say(text).displaying(format_args!("{one} {other}")));
            }
            // The rest are actions, answers and views, which are told elsewhere.
            _ => {}
        }
    }

    fn tip(&self, space: Space, has_buyer: bool) -> Beat {
        let start = if has_buyer { "The tip: the thief is on " } else { "The thief is on " };
        let area = format!(" ({}).", self.setup.board.area_name(space.area()));
        let end = if self.audience == Audience::Reader { "." } else { &area };
        let mut tip = Picture::from(start);
        tip.ink(space, Ink::Strong).plain(end);
        Beat::new(Shown::Picture(tip)).displaying(space).with(&[Cue::Play(Effect::Tip)])
    }

    fn new_game(&self, gave_up: bool) -> &'static str {
        match self.setup.mode {
    Mode::Scanner if gave_up => self.audience.pick(
    "The thief gets away. Type trail or review to see the route. The next clue opens a new case.",
    "The thief gets away, and the map has the trail. The next clue opens a new case.",
    ),
    Mode::Scanner => "No thief is at large. The next clue opens a new case.",
    Mode::Track => "Type the next thief's first clue.",
    _ => "A new game.",
    }
    }

    fn announce_arrest(&self, event: &Event, sink: BeatSink<'_>) {
        let &Event::Arrest {
            ref by,
            space,
            outcome,
            ref clues,
            crimes,
            wanted,
            after,
            is_slip,
            reward,
        } = event
        else {
            return;
        };
        let Self { ref setup, audience, .. } = *self;
        // A lesson has several answers in a minute, and no time for sirens.
        if setup.is_lesson() {
            let verdict = match outcome {
                Outcome::Wrong => format!("No, the thief is not on {space}."),
                _ => format!("Right! The thief was on {space}."),
            };
            return clues::arrest(&setup.board, outcome, verdict, clues, audience, false, sink);
        }
        let verdict = match (by.as_ref().zip(reward), outcome) {
            (_, Outcome::Caught) if setup.assignment().is_some() => "Caught!".into(),
            (_, Outcome::Wrong) if setup.assignment().is_some() => {
                "Wrong! The chase goes on, for one star.".into()
            }
            (None, _) => {
                let offered = clues::offered(setup, wanted);
                let text = clues::verdict(setup, space, outcome, crimes, offered, audience);
                clues::with_pronouns(wanted, &text)
            }
            (_, Outcome::Wrong) => format!("Wrong! That {}.", setup.penalty()),
            (_, Outcome::Escaped) if is_slip => {
                "Right, but the thief slips away, this once.".into()
            }
            (_, Outcome::Escaped) => "Right, but the thief escaped, and runs with a jeer:".into(),
            (Some((by, reward)), Outcome::Caught) => format!(
                "Caught, after {}! {} took the reward of {reward}.{}",
                counted(crimes, "crime"),
                by.name_on_screen(),
                audience.pick("\nType trail to see the route, or review to go over the case.", "")
            ),
        };
        let brief = by.is_some() && audience != Audience::Keypad;
        clues::sirens(space, outcome, sink);
        clues::arrest(&setup.board, outcome, verdict, clues, audience, brief, sink);
        let has_people = !setup.mode.has_seats() || setup.players.people() > 0;
        let keeps_marks = self.has_notebook && has_people && audience != Audience::Keypad;
        if outcome == Outcome::Escaped && keeps_marks {
            let advice = format!(
                "To follow the escape, type mark {space} at {after}, which marks that space for clue {after}.\nThen, for each later clue, type step and the spaces that fit it."
            );
            sink(Beat::say(advice));
        }
    }
}
