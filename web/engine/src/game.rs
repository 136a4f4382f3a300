//! One game, as the page's worker holds it.

use stop_thief::engine::{Engine, Event, Request, View};
use stop_thief::render::{self, Audience, Narrator};
use stop_thief::save::{Bookmark, Mode, Record, Setup};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::step::{Described, Odds};
use crate::{Failure, Settings, Started, Step, json};

/// The size that text pictures are made for. The page shows none but a tip.
const SIZE: (usize, usize) = (80, 24);

#[wasm_bindgen]
pub struct Game {
    engine: Engine,
    narrator: Narrator,
    stored: Bookmark,
}

#[wasm_bindgen]
impl Game {
    /// A new game. `settings` is a [`Settings`].
    pub fn start(
        settings: &str,
        board: Option<Vec<u8>>,
        random_seed: u32,
    ) -> Result<Self, Failure> {
        let settings: Settings = serde_json::from_str(settings).map_err(Failure::of_settings)?;
        let setup = settings.setup(board.as_deref(), random_seed)?;
        check_mode(&setup)?;
        Ok(Self::of(Engine::new(setup)?))
    }

    /// Continues a saved game.
    pub fn open(bytes: &[u8]) -> Result<Self, Failure> {
        let record = Record::from_bytes(bytes)?;
        check_mode(record.setup())?;
        Ok(Self::of(Engine::restore(record)?))
    }

    /// A [`Started`], whose text to save is the whole game.
    pub fn started(&mut self) -> String {
        // A reload must not lose the verdict of an arrest.
        let (viewer, latest) = (self.engine.actor(), self.engine.latest());
        let verdict =
            latest.events(viewer).take(1).filter(|event| matches!(event, Event::Arrest { .. }));
        let events = self.engine.opening().events(viewer).chain(verdict).collect();
        let opening = self.step(events);
        json(&Started::new(self.engine.setup(), self.engine.record().was_cut_short(), opening))
    }

    /// Runs a command as it would be typed, and gives a [`Step`]. `answer` is to its question.
    pub fn run(&mut self, line: &str, answer: Option<bool>) -> Result<String, Failure> {
        let request = self.engine.parse(line).swap_remove(0)?;
        let question = self.engine.question(&request);
        match (question, answer) {
            (Some(question), None) => {
                return Ok(json(&Step {
                    question: Some(render::question(question)),
                    ..self.step(Vec::new())
                }));
            }
            (Some(question), Some(yes)) => self.engine.answer(question, yes),
            (None, _) => {}
        }
        let events = match request {
            Request::Run(command) if question.is_none() || answer == Some(true) => {
                let viewer = self.engine.actor();
                match self.engine.run(command).map(|reply| reply.events(viewer).collect()) {
                    Ok(events) => events,
                    Err(error) => {
                        return Err(Failure {
                            kind: error.kind(),
                            lines: vec![self.engine.reason(&error, viewer)],
                        });
                    }
                }
            }
            _ => Vec::new(),
        };
        Ok(json(&self.step(events)))
    }
}

impl Game {
    fn of(engine: Engine) -> Self {
        let narrator = Narrator::new(engine.setup()).addressing(Audience::Keypad);
        Self { engine, narrator, stored: Bookmark::default() }
    }

    fn step(&mut self, events: Vec<Event>) -> Step {
        let (save, view) =
            (self.engine.record().text_after(self.stored), self.engine.view(self.engine.actor()));
        self.stored = save.1;
        let mut beats = Vec::new();
        // The page draws these itself, from the events.
        let told = events
            .iter()
            .filter(|event| !matches!(event, Event::History { .. } | Event::Trail { .. }));
        self.narrator.tell(told.cloned(), SIZE, |beat| beats.push(beat.into()));
        self.narrator.finish(|beat| beats.push(beat.into()));
        let (clues, chances) = match (&events[..], &view) {
            ([Event::History { clues, .. }], View::Case(case)) => (&clues[..], &case.chances[..]),
            (_, View::Case(case)) => (case.last_move.as_slice(), &case.chances[..]),
            _ => Default::default(),
        };
        Step {
            save: save.0,
            question: None,
            beats,
            clues: clues
                .iter()
                .map(|clue| Described::new(&self.engine.setup().board, clue.display))
                .collect(),
            chances: chances.iter().map(Odds::from).collect(),
            under_way: view.is_under_way(),
            can_undo: self.engine.can_undo(),
            events,
            view,
        }
    }
}

fn check_mode(setup: &Setup) -> Result<(), Failure> {
    match setup.mode {
        Mode::Scanner => Ok(()),
        _ => Err(Failure::of_settings(format!(
            "this is a game of {}, which only the program plays",
            setup.mode.name()
        ))),
    }
}
