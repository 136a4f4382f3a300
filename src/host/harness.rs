//! The twins of `page/harness.rs`, through HTTP: no seat or watcher can tell two tables apart that
//! differ only in what they may not know, by any status or byte.

use std::net::TcpListener;
use std::sync::Arc;

use serde_json::{Value, json};

use super::file::GameStart;
use super::game::TableGame;
use super::tables::Tables;
use super::{Folder, Host, Key, PageFiles, TableCode, TableConfig};
use crate::dice::{Dice, Stream};
use crate::engine::harness::may_know;
use crate::engine::{Client, Request, Seat, Session, View, Viewer};
use crate::page::harness::{PROBES, SEED, next_line};
use crate::save::{Mode, Setup};

const FORMS: [&str; 4] = ["page", "events", "prompt", "script"];
const BARE: &str =
    "hand,hint,history,rules,review,trail,status,map,show,mark,near,replay,help,tip,agree,new";

struct TwinTables {
    tables: Arc<Tables>,
    agent: ureq::Agent,
    url: String,
    _folder: tempfile::TempDir,
}

fn key_of(seat: Seat) -> Key {
    Key::read(&format!("key{}", seat.0)).unwrap()
}

impl TwinTables {
    fn new() -> Self {
        let (folder, listener) =
            (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let host =
            Host::new(Folder::open(folder.path()).unwrap(), PageFiles::built_in(), String::new());
        let (tables, url) =
            (host.tables.clone(), format!("http://{}/api/tables", listener.local_addr().unwrap()));
        std::thread::spawn(move || host.serve(listener));
        let agent =
            ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Self { tables, agent, url, _folder: folder }
    }

    fn table(&self, game: &TableGame, session: Session) -> TableCode {
        let (code, shared) =
            self.tables.open(TableConfig::new(game.setup().clone(), None, true)).unwrap();
        let mut slot = shared.blocking_lock();
        let table = slot.table.as_mut().unwrap();
        table.game = TableGame::new(session, game.start);
        table.game.take_unsaved();
        (0..)
            .zip(&mut table.seat_records)
            .for_each(|(seat, seat_record)| seat_record.key = Some(key_of(Seat(seat)).hashed()));
        code
    }

    fn send(&self, code: &TableCode, viewer: Viewer, path: &str, body: &Value) -> String {
        let mut request = ureq::http::Request::builder().uri(format!("{}/{code}{path}", self.url));
        if let Some(seat) = viewer.seat() {
            request = request.header("authorization", format!("Bearer {}", key_of(seat).reveal()));
        }
        let request = request.method(if body.is_null() { "GET" } else { "POST" });
        let mut response = self.agent.run(request.body(body.to_string()).unwrap()).unwrap();
        let text = response.body_mut().read_to_string().unwrap();
        assert!(!text.contains(&SEED.to_string()[..10]), "{viewer:?} gets the seed: {text}");
        format!("{} {text}", response.status().as_u16())
    }

    /// The past is the same for both twins, so it is searched instead.
    fn check_past(&self, game: &TableGame, code: &TableCode, viewer: Viewer) -> usize {
        let told: Value =
            serde_json::from_str(&self.send(code, viewer, "?after=0", &Value::Null)[4..]).unwrap();
        let (events, mut hidden_tips) = (told["events"].as_array().unwrap(), 0);
        for event in
            events.iter().flat_map(|it| it["clues"].as_array().into_iter().flatten().chain([it]))
        {
            let owner = Seat(event["seat"].as_u64().unwrap_or(0) as usize);
            let is_hidden_tip = event["event"] == "tip" && !may_know(game.setup(), viewer, owner);
            assert!(
                !(is_hidden_tip || event["event"] == "clue") || event["space"].is_null(),
                "{viewer:?}: {event}"
            );
            hidden_tips += usize::from(is_hidden_tip);
        }
        hidden_tips
    }

    /// Gives how many tips were kept from the viewer.
    fn compare(
        &self,
        game: &TableGame,
        viewer: Viewer,
        lines: &[String],
        dice: &mut Dice,
    ) -> usize {
        let twins =
            [game.session.copy(), game.session.twin(viewer, dice)].map(|it| self.table(game, it));
        let same = |path: &str, body: &Value| {
            let [real, twin] = twins.each_ref().map(|code| self.send(code, viewer, path, body));
            assert_eq!(real, twin, "{viewer:?} {path} {body}");
        };
        same("/save", &Value::Null);
        FORMS.iter().for_each(|form| same(&format!("?after=0&form={form}"), &Value::Null));
        for what in ["log", "end", "hint", "pick"] {
            same(
                "/page",
                &json!({ "what": what, "place": "148", "card": dice.pick(&[None, Some(1), Some(2)]) }),
            );
        }
        for line in lines {
            // What a move gives is chance's to say, so only its refusals can be compared.
            let (client, mut copy) =
                (Client { assist: Some(true), ..Client::guest(viewer) }, game.session.copy());
            if let Ok(Request::Run(command)) = copy.parse(client, line).remove(0) {
                let _ = copy.run(client, command);
            }
            let version = game.version() - u64::from(copy.version() != game.version());
            let path = format!("/commands?form={}", dice.pick(&FORMS).unwrap());
            same(&path, &json!({ "command": line, "version": version }));
        }
        self.check_past(game, &twins[0], viewer)
    }
}

fn check(mode: &str, settings: &[(&str, &str)]) {
    let mut setup = Setup::new(Mode::named(mode).unwrap(), SEED);
    setup
        .choose(|key| settings.iter().find(|(own, _)| *own == key).map(|(_, value)| *value))
        .unwrap();
    let (trial, mut dice) = (TwinTables::new(), Dice::new(1, Stream::Bot, u64::MAX));
    let (seats, start) = (setup.seats(), GameStart { after: 0, is_seed_chosen: false });
    let (mut game, mut hidden_tips) = (TableGame::new(Session::new(setup).unwrap(), start), 0);
    let mut probes = PROBES.split(',').chain(BARE.split(',')).cycle();
    for _ in 0..30 {
        if game.is_over() {
            break;
        }
        let place = match game.session.view(Client { assist: Some(true), ..Client::owner() }) {
            View::Case(case) => case.chances.first().map(|it| it.space),
            View::Chase(chase) => chase.chances.first().map(|it| it.space),
            _ => None,
        };
        let place = place.map_or("123".into(), |space| space.to_string());
        let lines = Vec::from_iter(probes.by_ref().take(9).map(|line| line.replace('#', &place)));
        for viewer in seats.seats().map(Viewer::Seat).chain([Viewer::Table]) {
            hidden_tips += trial.compare(&game, viewer, &lines, &mut dice);
        }
        let (line, client) =
            (next_line(&game.session, &mut dice), Client::guest(game.session.actor()));
        let Ok(Request::Run(command)) = game.session.parse(client, &line).remove(0) else {
            panic!("{line}")
        };
        game.run(client, command).unwrap();
    }
    assert!(hidden_tips > 0, "no tip was taken");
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
