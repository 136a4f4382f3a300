//! The twins of `page/harness.rs`, through HTTP: no seat or watcher can tell two tables apart that
//! differ only in what they may not know, by any status or byte.

use std::net::TcpListener;

use serde_json::{Value, json};

use super::file::GameStart;
use super::game::TableGame;
use super::slot::SharedSlot;
use super::{Folder, Host, Key, PageFiles, TableConfig};
use crate::dice::{Dice, Stream};
use crate::engine::harness::may_know;
use crate::engine::{Client, Request, Seat, Session, View, Viewer};
use crate::page::harness::{PROBES, SEED, next_line};
use crate::save::{Mode, Setup};

const FORMS: [&str; 4] = ["page", "events", "prompt", "script"];
const BARE_COMMANDS: &str =
    "hand,hint,history,rules,review,trail,status,map,show,mark,near,replay,help,tip,agree,new,end";

/// Two tables of one host, whose games are replaced for each comparison.
struct TwinTables {
    urls: [String; 2],
    slots: [SharedSlot; 2],
    agent: ureq::Agent,
    hidden_tips: usize,
    compared_moves: usize,
    _folder: tempfile::TempDir,
}

fn key_of(seat: Seat) -> Key {
    Key::read(&format!("key{}", seat.0)).unwrap()
}

impl TwinTables {
    fn new(setup: &Setup) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let host =
            Host::new(Folder::open(folder.path()).unwrap(), PageFiles::built_in(), String::new());
        let tables = [(); 2]
            .map(|()| host.tables.open(TableConfig::new(setup.clone(), None, true)).unwrap());
        std::thread::spawn(move || std::sync::Arc::new(host).serve(listener));
        Self {
            urls: tables.each_ref().map(|(code, _)| format!("http://{address}/api/tables/{code}")),
            slots: tables.map(|(_, slot)| slot),
            agent: ureq::Agent::config_builder()
                .http_status_as_error(false)
                .proxy(None)
                .build()
                .into(),
            hidden_tips: 0,
            compared_moves: 0,
            _folder: folder,
        }
    }

    fn set_games(&self, sessions: &[Session; 2]) {
        for (slot, session) in self.slots.iter().zip(sessions) {
            let mut slot = slot.blocking_lock();
            // Neither the rate limits nor who is away may depend on how long the test takes.
            slot.limits = Default::default();
            slot.presence = Default::default();
            let table = slot.table.as_mut().unwrap();
            table.game =
                TableGame::new(session.copy(), GameStart { after: 0, is_seed_chosen: false });
            table.game.take_unsaved();
            table.offer = None;
            for (seat, record) in table.seat_records.iter_mut().enumerate() {
                record.key = Some(key_of(Seat(seat)).hashed());
            }
        }
    }

    /// Sends one request to both tables, and returns each status and body.
    fn send(&self, viewer: Viewer, path: &str, body: &Value) -> [(u16, String); 2] {
        self.urls.each_ref().map(|url| {
            let method = if body.is_null() { "GET" } else { "POST" };
            let mut request =
                ureq::http::Request::builder().method(method).uri(format!("{url}{path}"));
            if let Some(seat) = viewer.seat() {
                request =
                    request.header("authorization", format!("Bearer {}", key_of(seat).reveal()));
            }
            let mut response = self.agent.run(request.body(body.to_string()).unwrap()).unwrap();
            let text = response.body_mut().read_to_string().unwrap();
            assert!(!text.contains(&SEED.to_string()[..10]), "{viewer:?} gets the seed: {text}");
            (response.status().as_u16(), text)
        })
    }

    fn assert_same(&self, viewer: Viewer, path: &str, body: &Value) {
        let [real, twin] = self.send(viewer, path, body);
        assert_eq!(real, twin, "{viewer:?} {path} {body}");
    }

    /// Searches an answer for secrets. That is for the past, which the twins share, and for what
    /// chance has made of a move.
    fn search(&mut self, setup: &Setup, viewer: Viewer, answer: &Value) {
        for event in answer["events"].as_array().unwrap() {
            for event in event["clues"].as_array().into_iter().flatten().chain([event]) {
                let owner = Seat(event["seat"].as_u64().unwrap_or(0) as usize);
                let is_hidden_tip = event["event"] == "tip" && !may_know(setup, viewer, owner);
                let is_secret = is_hidden_tip || event["event"] == "clue";
                assert!(!is_secret || event["space"].is_null(), "{viewer:?}: {event}");
                self.hidden_tips += usize::from(is_hidden_tip);
            }
        }
    }

    /// Both tables must take the move, and tell its start alike. Chance decides the rest.
    fn compare_move(&mut self, real: &Session, viewer: Viewer, line: &str) {
        let body = json!({ "command": line, "version": real.version() });
        let [one, other] = self.send(viewer, "/commands", &body).map(|(status, text)| {
            assert_eq!(status, 200, "{viewer:?} {line}: {text}");
            let mut answer: Value = text.parse().unwrap();
            self.search(real.setup(), viewer, &answer);
            let first = answer["events"][0].take();
            let is_by_chance = ["clue", "tip", "arrest"].iter().any(|name| first["event"] == *name);
            (answer["version"].take(), if is_by_chance { json!(null) } else { first })
        });
        assert_eq!(one, other, "{viewer:?} {line}");
        self.compared_moves += 1;
    }

    fn compare(&mut self, real: &Session, viewer: Viewer, lines: &[String], dice: &mut Dice) {
        let sessions = [real.copy(), real.twin(viewer, dice)];
        self.set_games(&sessions);
        self.assert_same(viewer, "/save", &Value::Null);
        for form in FORMS {
            self.assert_same(viewer, &format!("?after=0&form={form}"), &Value::Null);
        }
        for what in ["log", "end", "hint", "pick"] {
            let card = dice.pick(&[None, Some(1), Some(2)]);
            self.assert_same(
                viewer,
                "/page",
                &json!({ "what": what, "place": "148", "card": card }),
            );
        }
        let [(_, past), _] = self.send(viewer, "?after=0", &Value::Null);
        self.search(real.setup(), viewer, &past.parse().unwrap());

        let client = Client { assist: Some(true), ..Client::guest(viewer) };
        for line in lines {
            let mut copy = real.copy();
            if let Ok(Request::Run(command)) = copy.parse(client, line).remove(0) {
                let _ = copy.run(client, command);
            }
            let is_move = copy.version() != real.version();
            // A move is sent too late first, since its refusal can be compared whole.
            let body = json!({ "command": line, "version": real.version() - u64::from(is_move) });
            self.assert_same(
                viewer,
                &format!("/commands?form={}", dice.pick(&FORMS).unwrap()),
                &body,
            );
            if is_move && line != "new" {
                self.set_games(&sessions);
                self.compare_move(real, viewer, line);
                self.set_games(&sessions);
            }
        }
    }
}

fn check(mode: &str, settings: &[(&str, &str)]) {
    let mut setup = Setup::new(Mode::named(mode).unwrap(), SEED);
    setup
        .choose(|key| settings.iter().find(|(own, _)| *own == key).map(|(_, value)| *value))
        .unwrap();
    let mut tables = TwinTables::new(&setup);
    let mut dice = Dice::new(1, Stream::Bot, u64::MAX);
    let mut game = Session::new(setup.clone()).unwrap();
    // From here on the history is kept, and a twin takes it over without replaying other secrets.
    game.events_after(0, Client::owner()).count();
    let mut probes = PROBES.split(',').chain(BARE_COMMANDS.split(',')).cycle();
    for _ in 0..30 {
        if game.winners().is_some() {
            break;
        }
        let likeliest = match game.view(Client { assist: Some(true), ..Client::owner() }) {
            View::Case(case) => case.chances.first().map(|chance| chance.space),
            View::Chase(chase) => chase.chances.first().map(|chance| chance.space),
            _ => None,
        };
        let place = likeliest.map_or("123".into(), |space| space.to_string());
        let lines = Vec::from_iter(probes.by_ref().take(9).map(|line| line.replace('#', &place)));
        for viewer in setup.seats().seats().map(Viewer::Seat).chain([Viewer::Table]) {
            tables.compare(&game, viewer, &lines, &mut dice);
        }
        let line = next_line(&game, &mut dice);
        let client = Client::guest(game.actor());
        let Ok(Request::Run(command)) = game.parse(client, &line).remove(0) else {
            panic!("{line}")
        };
        game.run(client, command).unwrap();
    }
    assert!(tables.hidden_tips > 0, "no tip was taken");
    assert!(tables.compared_moves > 0, "no move was made");
}

#[test]
fn rivals_cannot_tell_twins_apart() {
    check("play", &[("players", "Ann,Bob"), ("wanted", "gang")]);
}

#[test]
fn a_team_and_its_thief_cannot_tell_twins_apart() {
    check("play", &[("players", "Ann,Bob"), ("thief", "Cy")]);
    check("play", &[("players", "Ann,Bob"), ("thief", "Cy"), ("rules", "modern")]);
}

#[test]
fn the_scanner_and_its_thief_cannot_tell_twins_apart() {
    check("scanner", &[("thief", "Cy"), ("escape", "90")]);
}
