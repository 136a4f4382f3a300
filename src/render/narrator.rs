//! Tells events: a person's turn in full, and a bot's in a line or two.

use std::iter::Peekable;

use super::beat::BeatSink;
use super::terminal::{answers, notes};
use super::{Audience, Beat, Cue, Effect, Shown, Subject, clues, deeds};
use crate::chase::Card;
use crate::engine::{Event, HeardClue, Player};
use crate::picture::{Ink, Picture};
use crate::save::{Mode, Setup};
use crate::table::Seat;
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

    /// The same for another audience than a reader.
    #[must_use]
    pub fn addressing(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }

    /// The same for a thief or a watcher, who keeps no marks.
    #[cfg(feature = "cli")]
    pub(crate) fn without_notebook(self) -> Self {
        Self { has_notebook: false, ..self }
    }

    /// Hands `sink` the beats of a reply. Pictures are made for a `size` in columns and rows.
    /// A detective's deeds are gathered into one line, which may wait for [`Self::finish`].
    pub fn tell(
        &mut self,
        events: impl Iterator<Item = Event>,
        size: (usize, usize),
        mut sink: impl FnMut(Beat),
    ) {
        let mut events = events.peekable();
        while let Some(event) = events.next() {
            if self.setup.mode.has_seats() && self.gather(&event, &mut events, &mut sink) {
                continue;
            }
            self.finish(&mut sink);
            let owner = event.owner();
            let sink = &mut |beat| sink(Beat { owner, ..beat });
            if let Event::Near { of_several: true, .. } = event {
                let all = Vec::from_iter([event].into_iter().chain(&mut events));
                return sink(Beat::new(Shown::Picture(notes::neighbours(
                    &self.setup.board,
                    &all,
                    size,
                ))));
            }
            self.announce(&event, sink);
            answers::tell(&self.setup, &event, size, sink);
        }
    }

    /// Tells one thing that happened, for a front end that shows each on a board of its own.
    /// Every deed is a sentence. An answer, such as a history or a trail, gives no beat.
    pub fn tell_one(&self, event: &Event, mut sink: impl FnMut(Beat)) {
        if let Some((by, deed)) = deeds::deed(&self.setup, event, self.audience) {
            sink(Beat::say(format!("{} {deed}.", by.name)));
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
                self.pending = Some((by.seat, format!("{} {deed}", by.name)));
            }
        }
    }

    fn add_clues(&mut self, by: &Player, clues: &[HeardClue], sink: BeatSink<'_>) {
        self.add(by, &deeds::heard(clues), sink);
        for clue in clues {
            sink(
                Beat::new(Shown::Part(String::new()))
                    .displaying(clue.display)
                    .with(Cue::for_clue(clue.sound)),
            );
        }
    }

    /// Adds an event to the line of a turn. Returns false if the line must end, and more be told.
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
        let (setup, board) = (&self.setup, &self.setup.board);
        let text = match event {
            Event::Clue(clue) => {
                // Without seats, nothing else says who has appeared.
                let newcomer = clue.wanted.filter(|_| clue.n == 1 && !setup.mode.has_seats());
                newcomer.into_iter().for_each(|crook| sink(clues::poster(crook, clues::offered(setup, newcomer))));
                return sink(clues::beat(board, clue, self.audience));
            }
            &Event::Guess { space, outcome, .. } => {
                return sink(clues::guess(space, outcome, self.audience));
            }
            Event::Replay { clue } => {
                let text = format!(
                    "{} (replay of clue {})",
                    clues::line(board, clue, self.audience),
                    clue.n
                );
                return sink(Beat {
                    shown: Shown::Lines(text),
                    waits: false,
                    ..clues::beat(board, clue, self.audience)
                });
            }
            Event::Tip { by: Some(_), space: None, .. } => return,
            Event::Tip { space: None, .. } => "Somebody takes a tip.".into(),
            Event::Tip { by, space: Some(space), .. } => {
                let mut tip = Picture::from(if by.is_some() {
                    "The tip: the thief is on "
                } else {
                    "The thief is on "
                });
                let place = format!(" ({}).", board.area_name(space.area()));
                tip.ink(space, Ink::Strong).plain(if self.audience == Audience::Reader {
                    "."
                } else {
                    &place
                });
                return sink(
                    Beat::new(Shown::Picture(tip))
                        .displaying(space)
                        .with(&[Cue::Play(Effect::Tip)]),
                );
            }
            &Event::Arrest { ref by, space, outcome, ref clues, crimes, wanted, after, is_slip, reward } => {
                let verdict = match (by.as_ref().zip(reward), outcome) {
                    (None, _) => {
                        let offered = clues::offered(setup, wanted);
clues::about(wanted, &clues::verdict(setup, space, outcome, crimes, offered, self.audience))
                    }
                    (_, Outcome::Wrong) => {
                        format!("Wrong! That costs {}.", setup.penalty())
                    }
                    (_, Outcome::Escaped) if is_slip => "Right, but the thief slips away, this once.".into(),
                    (_, Outcome::Escaped) => {
                        "Right, but the thief escaped, and runs with a jeer:".into()
                    }
                    (Some((by, reward)), Outcome::Caught) => format!(
                        "Caught, after {}! {} took the reward of {reward}.{}",
                        counted(crimes, "crime"),
                        by.name,
                        self.audience.pick("\ntrail draws the route, and review goes over the case.", "")
                    ),
                };
                let brief = by.is_some() && self.audience != Audience::Keypad;
                clues::sirens(space, outcome, sink);
clues::arrest(board, outcome, verdict, clues, self.audience, brief, sink);
                let has_notebook = self.has_notebook && (!setup.mode.has_seats() || setup.players.people() > 0);
                if outcome != Outcome::Escaped || self.audience == Audience::Keypad || !has_notebook {
                    return;
                }
                format!("To follow it: mark {space} at {after}, then step once for each clue.")
            }
            Event::New { gave_up } => match (&setup.mode, gave_up) {
                (Mode::Scanner, true) => self.audience.pick(
                    "The thief gets away; trail and review show the route. The next clue opens a new case.",
                    "The thief gets away, and the map has the trail. The next clue opens a new case.",
                ),
                (Mode::Scanner, false) => "No thief is at large. The next clue opens a new case.",
                (Mode::Track, _) => "Type the next thief's first clue.",
                _ => "A new game.",
            }
            .into(),
            Event::Undo { what } => format!("Took back {what}."),
            &Event::Poster { wanted: Some(crook), reward, .. } => {
                return sink(clues::poster(crook, Some(reward)));
            }
            &Event::Poster { name, reward, face, .. } => {
                let beat = Beat::say(format!("Wanted: {name}, for {reward}. In this game no thief has a trick."));
                return sink(beat.about(Subject::Poster(face)));
            }
            Event::Use { by, card, .. } if !setup.mode.has_seats() && self.audience != Audience::Keypad => format!("{} played {}.", by.name, card.title),
Event::Move { by, text, .. } => format!("{} {text}.", by.name),
            Event::Roll { by: None, dice: [one, other] } => {
                let sum = one + other;
                let text = format!("You rolled {one} and {other}: walk up to {sum}.");
                return sink(Beat::say(text).displaying(format_args!("{one} {other}")));
            }
            // These are deeds, answers and views.
            _ => return,
        };
        sink(Beat::say(text));
    }
}
