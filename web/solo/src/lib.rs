//! The list of lessons and cases, and the rules of a player's record. The first clue needs neither,
//! so the page loads this module only when it wants them. Values cross as JSON, as the engine's do.

use serde::Serialize;
use stop_thief::page::{
    Briefing, CaseId, CasePlan, CaseRequest, Catalog, Date, Notice, Progress, RecordSummary, Stars,
};
use stop_thief::thief::Crook;
use wasm_bindgen::JsError;
use wasm_bindgen::prelude::wasm_bindgen;

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

fn case_id(name: &str, date: Option<String>, try_number: u32) -> Result<CaseId, JsError> {
    let date = date.map(|date| date.parse()).transpose()?;
    Ok(CaseId { name: name.into(), date, try_number: try_number.try_into()? })
}

/// A player's record on one day. [`Progress`] says what each change does.
#[wasm_bindgen]
pub struct PlayerRecord {
    progress: Progress,
    today: Date,
}

#[wasm_bindgen]
impl PlayerRecord {
    pub fn empty(today: &str) -> Result<Self, JsError> {
        Ok(Self { progress: Progress::default(), today: today.parse()? })
    }

    /// Adds all that the text of another record has.
    pub fn merge(&mut self, text: &str) -> Result<(), JsError> {
        self.progress.merge(Progress::read(text)?);
        Ok(())
    }

    pub fn text(&self) -> String {
        self.progress.to_string()
    }

    pub fn summary(&self) -> String {
        json(&RecordSummary::new(&self.progress, self.today))
    }

    pub fn plan(
        &self,
        name: &str,
        date: Option<String>,
        try_number: Option<String>,
        stored_links: Vec<String>,
    ) -> Result<String, JsError> {
        let request =
            CaseRequest { name, date: date.as_deref(), try_number: try_number.as_deref() };
        Ok(json(&CasePlan::new(request, &self.progress, &stored_links, self.today)?))
    }

    pub fn briefing(
        &self,
        name: &str,
        date: Option<String>,
        try_number: u32,
    ) -> Result<String, JsError> {
        Ok(json(&Briefing::new(&case_id(name, date, try_number)?, &self.progress)))
    }

    pub fn finish(
        &mut self,
        name: &str,
        date: Option<String>,
        try_number: u32,
        stars: u8,
        turns: u32,
        begun: &str,
    ) -> Result<String, JsError> {
        let id = case_id(name, date, try_number)?;
        let result = (Stars::new(stars).unwrap_or_default(), turns);
        let dates = [begun.parse()?, self.today];
        Ok(json(&self.progress.finish(&Catalog::built_in(), &id, result, dates)))
    }

    pub fn add_puzzle(&mut self, link: &str, guesses: u32) {
        self.progress.add_puzzle(link, guesses);
    }

    /// A puzzle's `date` is its seed, and one that is no date counts for no day.
    pub fn add_daily(&mut self, date: &str, begun: &str) {
        if let (Ok(date), Ok(begun)) = (date.parse(), begun.parse()) {
            self.progress.add_daily(date, begun, self.today);
        }
    }

    pub fn set_jail(&mut self, game: &str, names: Vec<String>) {
        let jailed = Crook::all().filter(|crook| names.iter().any(|name| name == crook.key()));
        self.progress.set_jail(game, &Vec::from_iter(jailed));
    }

    /// Returns whether to offer the lessons now, and notes it if so.
    pub fn offer_lessons(&mut self) -> bool {
        let offers = self.progress.offers_lessons();
        if offers {
            self.progress.add_notice(Notice::LessonsOffered);
        }
        offers
    }

    pub fn skip_lessons(&mut self) {
        self.progress.add_notice(Notice::LessonsSkipped);
    }
}
