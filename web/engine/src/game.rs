//! One game, as the page's worker holds it. [`Device`] says what each method does.

use stop_thief::engine::Seat;
use stop_thief::page::{Device, PageError, PickTarget, Settings, example, kit};
use stop_thief::thief::Crook;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Thrown, given, json};

#[wasm_bindgen]
extern "C" {
    /// A JavaScript object that shows how much of some work is done.
    #[wasm_bindgen(typescript_type = "{ tell(share: number): void }")]
    pub type Progress;

    #[wasm_bindgen(method)]
    fn tell(this: &Progress, share: f64);
}

#[wasm_bindgen]
pub struct Game(Device);

#[wasm_bindgen]
impl Game {
    pub fn start(settings: Vec<String>, board: Option<String>, seed: u32) -> Result<Self, Thrown> {
        let mut setup = Settings::setup(given(&settings), seed.into())?;
        if let Some(text) = board {
            setup.board = text.parse()?;
        }
        Ok(Self(Device::start(setup)?))
    }

    pub fn start_case(settings: Vec<String>) -> Result<Self, Thrown> {
        Ok(Self(Device::start_case(given(&settings))?))
    }

    pub fn open(text: &str) -> Result<Self, Thrown> {
        Ok(Self(Device::open(text.parse()?)?))
    }

    pub fn started(&mut self) -> String {
        json(&self.0.started())
    }

    pub fn unsaved(&mut self) -> String {
        self.0.unsaved()
    }

    pub fn run(&mut self, line: &str, answer: Option<bool>) -> Result<String, Thrown> {
        Ok(json(&self.0.run(line, answer)?))
    }

    pub fn take(&mut self, moves: String) -> Result<String, Thrown> {
        Ok(json(&self.0.take(moves)?))
    }

    pub fn look(&mut self, seat: usize, question: Option<String>) -> Result<String, Thrown> {
        Ok(json(&self.0.look(Seat(seat), question.as_deref())?))
    }

    pub fn step_bot(&mut self) -> Result<String, Thrown> {
        Ok(json(&self.0.step_bot()?))
    }

    pub fn assist(&mut self, on: bool) -> String {
        json(&self.0.assist(on))
    }

    pub fn pick(&mut self, place: Option<String>, card: Option<usize>) -> Result<String, Thrown> {
        Ok(json(&self.0.pick(&PickTarget::At { place, card })?))
    }

    pub fn pick_end(&mut self) -> Result<String, Thrown> {
        Ok(json(&self.0.pick(&PickTarget::End)?))
    }

    pub fn pick_hint(&mut self) -> Result<String, Thrown> {
        Ok(json(&self.0.pick(&PickTarget::Hint)?))
    }

    pub fn log(&self) -> String {
        json(&self.0.log())
    }

    pub fn review(&self, progress: &Progress) -> Result<String, Thrown> {
        Ok(json(&self.0.review(&mut |share| progress.tell(share))?))
    }

    pub fn playback(&self) -> Result<String, Thrown> {
        Ok(json(&self.0.playback()?))
    }

    /// A few clues that show a thief's trick, each with what it leaves possible.
    pub fn example(&self, name: &str) -> Vec<String> {
        let crook = Crook::all().find(|crook| crook.key() == name);
        crook.map(|crook| example(self.0.setup(), crook)).unwrap_or_default()
    }

    /// The HTML file that prints as a whole game, for this board and these rules.
    pub fn kit(&self, paper: &str) -> Result<String, Thrown> {
        let paper =
            paper.parse().map_err(|_| PageError::of_settings("the paper is a4 or letter"))?;
        Ok(kit(self.0.setup(), paper)?)
    }
}
