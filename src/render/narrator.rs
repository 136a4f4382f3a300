//! Tells events: a person's turn in full, and a bot's in a line or two.

use std::iter::Peekable;

use itertools::Itertools;

use super::beat::Stage;
use super::{Audience, Beat, Cue, Effect, Shown, chances, clues, deeds, screen, turn, words};
use crate::chase::{Card, FINE};
use crate::engine::{Event, Heard, Player};
use crate::picture::{Ink, Picture};
use crate::save::{Mode, Setup, spelled};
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
}

impl Narrator {
    /// A narrator for the game with this setup.
    pub fn new(setup: &Setup) -> Self {
        Self { setup: setup.clone(), pending: None, audience: Audience::Reader }
    }

    /// The same for another audience than a reader.
    #[must_use]
    pub fn addressing(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }

    /// Hands `stage` the beats of a reply. Pictures are made for a `size` in columns and rows.
    /// A detective's deeds are gathered into one line, which may wait for [`Self::finish`].
    pub fn tell(
        &mut self,
        events: impl Iterator<Item = Event>,
        size: (usize, usize),
        mut stage: impl FnMut(Beat),
    ) {
        let mut events = events.peekable();
        while let Some(event) = events.next() {
            if self.setup.mode.has_seats() && self.gather(&event, &mut events, &mut stage) {
                continue;
            }
            self.finish(&mut stage);
            let owner = event.owner();
            self.announce(&event, size, &mut |beat| stage(Beat { owner, ..beat }));
        }
    }

    /// Ends the line that is being gathered. Call it whenever no bot is about to go on.
    pub fn finish(&mut self, mut stage: impl FnMut(Beat)) {
        if let Some((_, line)) = self.pending.take() {
            stage(Beat::say(line + "."));
        }
    }

    fn add(&mut self, by: &Player, deed: &str, stage: Stage<'_>) {
        match &mut self.pending {
            Some((seat, line)) if *seat == by.seat => line.extend([", ", deed]),
            _ => {
                self.finish(stage);
                self.pending = Some((by.seat, format!("{} {deed}", by.name)));
            }
        }
    }

    fn add_clues(&mut self, by: &Player, clues: &[Heard], stage: Stage<'_>) {
        self.add(by, &deeds::heard(clues), stage);
        for clue in clues {
            stage(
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
        stage: Stage<'_>,
    ) -> bool {
        if let Some((by, deed)) = deeds::deed(&self.setup, event) {
            self.add(by, &deed, stage);
        }
        match (event, later.peek()) {
            (Event::Clue(clue), Some(Event::Roll { by: Some(by), .. }))
                if self.setup.players.level(by.seat).is_some() =>
            {
                self.add_clues(by, &[*clue], stage);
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
                self.add_clues(by, &extra, stage);
            }
            (Event::Start { .. } | Event::Roll { by: Some(_), .. } | Event::Card { .. }, _)
            | (Event::Go { .. } | Event::Ride { .. }, _)
            | (Event::Tip { by: Some(_), space: None, .. }, _) => {}
            _ => return false,
        }
        true
    }

    fn announce(&self, event: &Event, size: (usize, usize), stage: Stage<'_>) {
        let (setup, board) = (&self.setup, &self.setup.board);
        let text = match event {
            Event::Clue(clue) => return stage(clues::beat(board, clue)),
            Event::Replay { clue } => {
                let text = format!("{} (replay of clue {})", clues::line(board, clue), clue.n);
                return stage(Beat { shown: Shown::Lines(text), ..clues::beat(board, clue) });
            }
            Event::Tip { space: None, .. } => "Somebody takes a tip.".into(),
            Event::Tip { by, space: Some(space), .. } => {
                let mut tip = Picture::from(if by.is_some() {
                    "The tip: he is on "
                } else {
                    "The thief is on "
                });
                let place = format!(" ({}).", board.area_name(space.area()));
                tip.ink(space, Ink::Strong).plain(if self.audience == Audience::Reader {
                    "."
                } else {
                    &place
                });
                return stage(
                    Beat::new(Shown::Picture(tip))
                        .displaying(space)
                        .with(&[Cue::Play(Effect::Tip)]),
                );
            }
            &Event::Arrest { ref by, space, outcome, ref clues, crimes, reward } => {
                let verdict = match (by.as_ref().zip(reward), outcome) {
                    (None, _) => clues::verdict(space, outcome, crimes, self.audience),
                    (_, Outcome::Wrong) => format!(
                        "Wrong! A raspberry. The next turn goes on paying a fine of {FINE}."
                    ),
                    (_, Outcome::Escaped) => "Right, but he escaped! He jeers and runs:".into(),
                    (Some((by, reward)), Outcome::Caught) => format!(
                        "Caught, after {}! {} took the reward of {reward}.{}",
                        counted(crimes, "crime"),
                        by.name,
                        self.audience.pick(" trail draws his route.", "")
                    ),
                };
                return clues::arrest(board, (space, outcome, verdict), clues, by.is_some(), stage);
            }
            Event::History { clues, arrests, undos } => {
                clues::history(board, clues, arrests, stage);
                return words::undos(*undos).into_iter().for_each(|text| stage(Beat::say(text)));
            }
            Event::Observations { clues, undos } => words::numbered(clues, "observations", *undos),
            Event::Moves { moves, undos } => {
                let moves = moves
                    .iter()
                    .map(|past| format!("{}: {}", setup.players.name(past.seat), past.command));
                words::numbered(moves, "moves", *undos)
            }
            Event::Trail { spaces } => return screen::trail(board, spaces, size, stage),
            Event::Where(chances) => chances::tell(board, chances, size.0),
            Event::New { gave_up } => match (&setup.mode, gave_up) {
                (Mode::Scanner, true) => self.audience.pick(
                    "He gets away; trail shows his route. The next clue opens a new case.",
                    "He gets away, and the map has his trail. The next clue opens a new case.",
                ),
                (Mode::Scanner, false) => "No thief is at large. The next clue opens a new case.",
                (Mode::Track, _) => "Type the next thief's first clue.",
                _ => "A new game.",
            }
            .into(),
            Event::Undo { what } => format!("Took back {what}."),
            Event::Rules { seed, board, rules } => {
                let seed = seed.iter().map(|seed| format!("Seed: {seed}\n")).join("");
                format!("{seed}Board: {board}\nHouse rules: {}", words::flags(*rules))
            }
            Event::Settings(setup) => setup
                .summary()
                .map(|(key, value)| format!("{key:12} {}", spelled(&value)))
                .join("\n"),
            Event::Help { text } => text.clone(),
            Event::Puzzle { clues, seed } => {
                return screen::puzzle(board, clues, seed, size, stage);
            }
            Event::PuzzleClues { clues } => {
                clues.iter().map(|&clue| clues::describe(board, clue)).join("\n")
            }
            Event::Guess { space, outcome: Outcome::Wrong, .. } => {
                format!("Wrong: he is not on {space}. Try again, or type solve.")
            }
            Event::Guess { space, steps, .. } => format!(
                "Caught on {space}! This is how the clues lead there:\n{}",
                words::deduction(board, steps)
            ),
            Event::Solve { steps, .. } => words::deduction(board, steps),
            Event::Poster { name, reward } => format!("Wanted: {name}, for {reward}."),
            Event::Move { by, text, .. } => format!("{} {text}.", by.name),
            Event::Hand { cards, partners } => {
                let mut picture = turn::hand(cards, size.0);
                for partner in partners {
                    let titles = partner.cards.cards.iter().map(|card| &card.title).format("; ");
                    picture.line().plain(format_args!("{} holds: {titles}", partner.player.name));
                }
                return stage(Beat::new(Shown::Picture(picture)));
            }
            // Where nobody else is playing, the marks are on the turn's own map.
            Event::Marks { spaces, owner: Some(_) } if setup.players.people() == 1 => {
                words::marks(spaces)
            }
            Event::Marks { spaces, .. } => {
                return stage(Beat::new(Shown::Picture(screen::notebook(board, spaces, size))));
            }
            Event::Near { space, spaces, sides, rides } => {
                words::near(board, *space, spaces, sides.as_ref(), rides)
            }
            Event::Roll { by: None, dice: [one, other] } => {
                let sum = one + other;
                let text = format!("You rolled {one} and {other}: walk up to {sum}.");
                return stage(Beat::say(text).displaying(format_args!("{one} {other}")));
            }
            Event::Hint(hint) => deeds::hint(setup, hint),
            // These are deeds, which have been told, and views, which are drawn.
            _ => return,
        };
        stage(Beat::say(text));
    }
}
