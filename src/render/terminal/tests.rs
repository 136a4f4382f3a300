//! Seeded random play, in which the game must accept whatever a screen or an error suggests.

use std::collections::BTreeSet;

use super::coach::Coach;
use super::plain::{self, Announcer};
use super::turn;
use crate::dice::{Dice, Stream};
use crate::engine::{
    ChaseView, Client, Command, Event, OfferTarget, Request, Session, View, Viewer,
};
use crate::save::{Mode, Setup};

const SEEDS: u64 = 2;
const COMMANDS_PER_GAME: usize = 40;
/// `legal` has about a hundred walks, so only some are tried in each position.
const SAMPLES: usize = 6;

struct Tester {
    session: Session,
    assist: bool,
    at_prompt: bool,
    dice: Dice,
    /// Where the commands that were checked came from.
    sources: BTreeSet<&'static str>,
}

/// The text that lies between two phrases.
fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

/// The command that an error advises, if it advises one.
fn advised_command(error: &str) -> Option<&str> {
    let (cause, advice) = error.rsplit_once(": ")?;
    if cause.ends_with("as in") {
        return Some(advice);
    }
    if advice.ends_with("end the turn") {
        return Some("end");
    }
    between(advice, "type ", " to ")
}

/// The commands in one item of a screen, such as `run a toward Bank (9)` or `ride 500 or 799`.
fn commands_in(item: &str) -> Vec<String> {
    let words: Vec<&str> = item.split([' ', ',', '?']).filter(|word| !word.is_empty()).collect();
    match words[..] {
        ["CARD", ..] | ["arrest", "SPACE"] | ["step", ..] => Vec::new(),
        ["end", ..] => vec!["end".into()],
        [verb @ ("arrest" | "ride"), ref places @ ..] => {
            let places = places.iter().filter(|&&word| word != "or");
            places.map(|place| format!("{verb} {place}")).collect()
        }
        ["mark", ..] => vec![item.trim_end_matches(" follows the escape").into()],
        [card, "arrest", space] => vec![format!("{card} arrest {space}")],
        [verb, letter, ..] => vec![format!("{verb} {letter}")],
        _ => panic!("the screen has an item that this test cannot read: {item}"),
    }
}

impl Tester {
    fn new(settings: &[(&str, &str)], seed: u64, assist: bool, at_prompt: bool) -> Self {
        let mut setup = Setup::new(Mode::Play(None), seed);
        setup.choose(|key| Some(settings.iter().find(|(own, _)| *own == key)?.1)).unwrap();
        let session = Session::new(setup).unwrap();
        let dice = Dice::new(seed, Stream::Bot, 0);
        Self { session, assist, at_prompt, dice, sources: BTreeSet::new() }
    }

    fn client(&self) -> Client {
        let client = Client::owner().held_by(self.session.actor());
        Client { assist: Some(self.assist), at_prompt: self.at_prompt, ..client }
    }

    fn view(&self) -> ChaseView {
        let View::Chase(view) = self.session.view(self.client()) else { unreachable!() };
        *view
    }

    /// Types a line. A refusal gives the reason that the player is shown.
    fn enter(&mut self, line: &str) -> Result<(), String> {
        let client = self.client();
        let request = self.session.parse(client, line).remove(0);
        let Request::Run(command) = request.map_err(|error| error.to_string())? else {
            panic!("{line} is not for the session");
        };
        let result = self.session.run(client, command).map(drop);
        result.map_err(|error| self.session.reason(&error, client.viewer))
    }

    fn undo_to(&mut self, changes: usize) {
        while self.session.changes() > changes {
            self.session.run(Client::owner(), Command::Undo).unwrap();
        }
    }

    /// Checks that the lines are accepted one after another, and then takes them back.
    fn check(&mut self, source: &'static str, lines: &[String]) {
        let changes = self.session.changes();
        for line in lines {
            if let Err(error) = self.enter(line) {
                let seed = self.session.setup().seed;
                panic!("seed {seed}, move {changes}: {source} suggests '{line}', but: {error}");
            }
        }
        self.sources.insert(source);
        self.undo_to(changes);
    }

    fn screen_commands(&self) -> Vec<String> {
        let lines = turn::offers(&self.session.setup().board, &self.view(), 1000).text();
        // The first line is a heading.
        lines[1..].iter().flat_map(|line| line.split("   ")).flat_map(commands_in).collect()
    }

    /// The commands in the sentences of plain play.
    fn sentence_commands(&self) -> Vec<String> {
        let (setup, view) = (self.session.setup(), self.view());
        let lines = Announcer::default().turn(setup, &view);
        let typed = lines.iter().filter_map(|line| between(line, "Type ", " to "));
        typed.map(String::from).collect()
    }

    /// Checks that each space that the sentences call in reach can be named, with some card if need be.
    fn check_spaces_in_reach(&mut self) {
        let view = self.view();
        let changes = self.session.changes();
        let cards = if view.awaits_movement { self.verbs() } else { vec![String::new()] };
        for space in plain::turn::fitting_in_reach(&self.session.setup().board, &view) {
            let is_accepted = cards
                .iter()
                .any(|card| self.enter(format!("{card} arrest {space}").trim()).is_ok());
            assert!(is_accepted, "seed {}, move {changes}: {space}", self.session.setup().seed);
            self.undo_to(changes);
        }
    }

    fn legal(&self) -> Vec<String> {
        match self.session.standing(self.client()) {
            Some(Event::Turn { legal, .. }) => legal,
            _ => unreachable!("a detective is to act"),
        }
    }

    /// `go`, or each movement card that can start the turn.
    fn verbs(&self) -> Vec<String> {
        let view = self.view();
        if !view.awaits_movement {
            return vec!["go".into()];
        }
        view.detectives[view.active.0].movements.iter().map(|card| card.to_string()).collect()
    }

    fn check_screen(&mut self) {
        for command in self.screen_commands() {
            self.check("the screen", &[command]);
        }
        for command in self.sentence_commands() {
            self.check("a sentence", &[command]);
        }
        self.check_spaces_in_reach();
        let view = self.view();
        for verb in self.verbs() {
            for suggestion in &view.suggestions {
                self.check("the JSON", &[format!("{verb} {}", suggestion.letter)]);
            }
        }
        let view = View::Chase(view.into());
        let mut coach = Coach::default();
        while let Some(lesson) = coach.advise(self.session.setup(), Some(&view)) {
            if let Some(command) = between(&lesson, "as in ", ". ") {
                self.check("the coach", &[command.into()]);
            }
        }
    }

    fn check_legal(&mut self) {
        let mut legal = self.legal();
        self.dice.shuffle(&mut legal);
        for command in legal.into_iter().take(SAMPLES) {
            self.check("legal", &[command]);
        }
    }

    fn check_hint(&mut self) {
        let client = self.client();
        let reply = self.session.run(client, Command::Hint).unwrap();
        let Some(Event::Hint(hint)) = reply.events(client.viewer).next() else { unreachable!() };
        self.check("a hint", &hint.commands);
    }

    fn check_offers(&mut self) {
        let client = self.client();
        let shortcuts = self.view().shortcuts;
        let places = Vec::from_iter(shortcuts.iter().map(|it| it.place.square.to_string()));
        for aim in places.iter().map(|place| OfferTarget::Place(place)).chain([OfferTarget::End]) {
            let offers = self.session.offers(client, aim).unwrap();
            assert!(!offers.is_empty(), "the page has a button for {aim:?} that offers nothing");
            for offer in offers {
                let changes = self.session.changes();
                if let Err(error) = self.session.run(client, offer.command.clone()) {
                    panic!("{offer:?} is refused: {error}");
                }
                self.sources.insert("an offer");
                self.undo_to(changes);
            }
        }
    }

    /// Gives commands that are often refused, and follows the advice of each refusal.
    fn check_errors(&mut self) {
        let view = self.view();
        let spaces = Vec::from_iter(self.session.setup().board.locations().map(|it| it.space()));
        let space = *self.dice.pick(&spaces).unwrap();
        let verbs = self.verbs();
        let verb = self.dice.pick(&verbs).unwrap();
        let mut places = vec!["a".to_owned(), space.to_string()];
        places.extend(view.detectives.iter().map(|it| it.place.square.to_string()));
        let mut lines = vec![format!("arrest {space}"), format!("{verb} arrest {space}")];
        lines.extend(["use run".to_owned(), format!("{verb} ride")]);
        for place in places {
            lines.extend([format!("go {place}"), format!("{verb} {place}")]);
        }
        for line in lines {
            let changes = self.session.changes();
            if let Err(error) = self.enter(&line)
                && let Some(command) = advised_command(&error)
            {
                self.check("an error", &[command.into()]);
            }
            self.undo_to(changes);
        }
    }

    fn check_position(&mut self) {
        self.check_screen();
        self.check_legal();
        self.check_offers();
        self.check_errors();
    }

    /// Mostly heads for the first suggestion, because detectives who crowd there block each other.
    fn make_random_move(&mut self) {
        if self.dice.percent(20)
            && let Some(space) = self.dice.pick(&self.view().fitting).copied()
        {
            self.enter(&format!("mark {space}")).unwrap();
            self.check_screen();
        }
        let mut commands = self.legal();
        if self.dice.percent(40) {
            commands.extend(self.screen_commands());
        } else if let Some(first) = self.view().suggestions.first() {
            let verbs = self.verbs();
            commands = verbs.iter().map(|verb| format!("{verb} {}", first.letter)).collect();
        }
        let mut command = self.dice.pick(&commands).unwrap().clone();
        if self.dice.percent(30) {
            command = command.replace("go ", "walk ");
        }
        self.enter(&command).unwrap();
    }
}

/// Plays with and without assistance, at a prompt and in a script. Gives the sources that it checked.
fn play(settings: &[(&str, &str)]) -> Vec<&'static str> {
    let mut sources = BTreeSet::new();
    let mut seed = 0;
    for (assist, at_prompt) in [(false, false), (false, true), (true, false), (true, true)] {
        for _ in 0..SEEDS {
            seed += 1;
            let mut tester = Tester::new(settings, seed, assist, at_prompt);
            for count in 0..COMMANDS_PER_GAME {
                if tester.session.actor() == Viewer::Table {
                    break;
                }
                tester.check_position();
                // A hint is slow to work out.
                if assist && count % 4 == 0 {
                    tester.check_hint();
                }
                tester.make_random_move();
            }
            sources.append(&mut tester.sources);
        }
    }
    sources.into_iter().collect()
}

#[test]
fn every_suggestion_is_accepted_under_the_1979_rules() {
    for team in ["none", "easy"] {
        let sources = play(&[("players", "Ann,Bob,Cy"), ("coop", team)]);
        assert_eq!(
            sources,
            ["a hint", "a sentence", "an error", "an offer", "legal", "the JSON", "the screen"]
        );
    }
}

#[test]
fn every_suggestion_is_accepted_under_the_modern_rules() {
    for team in ["none", "easy"] {
        let sources = play(&[("players", "Ann,Bob,Cy"), ("coop", team), ("rules", "modern")]);
        assert_eq!(
            sources,
            [
                "a hint",
                "a sentence",
                "an error",
                "an offer",
                "legal",
                "the JSON",
                "the coach",
                "the screen"
            ]
        );
    }
}

#[test]
fn a_place_that_another_detective_blocks_is_not_suggested() {
    let settings = [("players", "Ann,Bob"), ("rules", "modern")];
    let mut tester = Tester::new(&settings, 15466976051944913825, false, false);
    for line in ["cab a", "end", "cab a", "run a", "end"] {
        tester.enter(line).unwrap();
    }
    assert!(tester.screen_commands().iter().any(|command| command.ends_with(" a")));
    tester.enter("run a").unwrap();
    assert_eq!(tester.screen_commands(), [""; 0]);
    let error = tester.enter("stroll a").unwrap_err();
    assert_eq!(advised_command(&error), Some("stroll end"));
    tester.check_position();
}
