//! A seat that has been played opens only to a device that is let in.

use serde_json::{Value, json};

use super::{Device, last, ok, play_one, refused, send};
use crate::sandbox::Sandbox;

/// A device without a key, which asks for one seat.
struct Newcomer {
    table: Device,
    seat: usize,
    body: String,
}

impl Newcomer {
    fn new(table: &Device, seat: usize, id: &str) -> Self {
        let body = json!({ "id": format!("{id:-<16}") }).to_string();
        Self { table: table.with_key(""), seat, body }
    }

    fn send(&self, method: &str, path: &str) -> (u16, Value) {
        send(method, &self.table.api(&format!("/seats/{}{path}", self.seat)), "", &self.body)
    }

    fn ask(&self) -> Value {
        ok(self.send("POST", "/requests"))
    }

    fn sit(&self) -> Device {
        self.table.with_key(ok(self.send("POST", ""))["key"].as_str().unwrap())
    }
}

fn log(device: &Device) -> Vec<String> {
    let changes = device.look()["table"]["seat_changes"].take();
    assert_eq!(ok(device.call("GET", "/seats"))["seat_changes"], changes);
    changes.as_array().unwrap().iter().map(|it| it["how"].as_str().unwrap().into()).collect()
}

#[test]
fn the_thiefs_freed_seat_needs_all_the_others_and_the_log_keeps_it() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table = host.open(json!({ "players": "Ann,Bob", "thief": "Cy", "seed": 7 }));
    let [ann, bob, cy] = [0, 1, 2].map(|seat| table.sit(seat));
    ok(cy.give("a"));
    let space = last(&cy.look())["space"].clone();
    ok(cy.call("DELETE", "/seats/2"));

    let newcomer = Newcomer::new(&table, 2, "new");
    refused(table.call("POST", "/seats/2"), 403, "let in");
    refused(ann.call("POST", "/seats/2"), 403, "let in");
    let status = newcomer.ask();
    assert!(status["text"].as_str().unwrap().contains("Ann and Bob together"), "{status}");
    let verdict = table.api(&format!("/requests/{}", status["number"]));
    refused(send("POST", &verdict, "", r#"{"admit":true}"#), 401, "key");
    ann.answer_request(true);
    ann.answer_request(true);
    assert_eq!(newcomer.ask()["state"], "waiting");
    refused(newcomer.send("POST", ""), 403, "let in");
    let can_answer = |device: &Device| device.look()["table"]["requests"][0]["can_answer"].take();
    assert_eq!([&ann, &bob, &table].map(can_answer), [false, true, false]);
    bob.answer_request(true);

    drop(host);
    let host = sandbox.host("");
    let table = table.at(&host.url);
    let newcomer = Newcomer::new(&table, 2, "new");
    refused(Newcomer::new(&table, 2, "other").send("POST", ""), 409, "taken");
    assert_eq!(newcomer.ask()["state"], "admitted");
    assert!(space.is_number() && last(&newcomer.sit().look())["space"] == space);
    assert_eq!(log(&table), ["given_up", "let_in_by_players"]);
    let lines = ok(send("POST", &table.api("/page"), "", r#"{"what":"log"}"#));
    let latest = lines.as_array().unwrap().last().unwrap();
    assert_eq!(latest["text"], "The other players let a new device into the seat of Cy.");
}

#[test]
fn a_seat_in_use_needs_its_own_device_or_the_hosts_owner() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, bob] = host.rivals();
    let hand = last(&ann.look())["hand"].clone();

    let rival = Newcomer::new(&ann, 0, "bob's second phone");
    rival.ask();
    bob.answer_request(true);
    assert_eq!(rival.ask()["state"], "waiting");
    ann.answer_request(false);
    assert_eq!(rival.ask()["state"], "refused");
    refused(rival.send("POST", ""), 409, "taken");

    let (wrong, right) = (Newcomer::new(&ann, 0, "wrong"), Newcomer::new(&ann, 0, "right"));
    right.ask();
    wrong.ask();
    ann.with_key(&host.key).answer_request(true);
    assert_eq!(wrong.ask()["state"], "refused");
    refused(ann.call("GET", ""), 401, "another device");
    assert_eq!(last(&right.sit().look())["hand"], hand);
    assert_eq!(last(&ann.take_over(0, &host).look())["hand"], hand);
    assert_eq!(log(&bob), ["let_in_by_owner", "taken_by_owner"]);
}

#[test]
fn a_player_whose_phone_is_lost_is_let_in_by_the_others_once_it_is_silent() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("--away-after 1500");
    let [ann, bob] = host.rivals();
    let newcomer = Newcomer::new(&ann, 0, "new phone");
    newcomer.ask();
    bob.answer_request(true);
    bob.wait(|table| table["seats"][0]["is_away"] == true);
    assert_eq!(newcomer.ask()["state"], "admitted");
    ok(newcomer.sit().give("end"));
}

#[test]
fn with_nobody_else_at_the_table_only_its_owner_lets_a_device_in() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table = host.open(json!({ "players": "Ann,Bob", "seed": 1 }));
    let owner = table.with_key(&host.key);
    ok(owner.call("POST", "/seats/1/bot"));
    ok(owner.call("DELETE", "/seats/1/bot"));
    refused(table.call("POST", "/seats/1"), 403, "let in");
    let newcomer = Newcomer::new(&table, 1, "first");
    assert_eq!(newcomer.ask()["state"], "waiting");
    ok(newcomer.send("DELETE", "/requests"));
    assert_eq!(table.look()["table"]["requests"], json!([]));

    refused(table.call("POST", "/seats/1/requests"), 400, "random id");
    for id in ["a", "b", "c", "d"] {
        Newcomer::new(&table, 1, id).ask();
    }
    refused(newcomer.send("POST", "/requests"), 429, "too many devices");
    assert_eq!(Newcomer::new(&table, 0, "never played").ask()["state"], "admitted");
}

#[test]
fn a_seat_is_open_between_games_and_guarded_again_in_the_next() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table =
        host.open(json!({ "players": "Ann,Bob", "town": "7-small", "assist": true, "seed": 1 }));
    let people = [table.sit(0), table.sit(1)];
    while play_one(&people) {}
    ok(people[1].call("DELETE", "/seats/1"));
    ok(table.sit(1).call("DELETE", "/seats/1"));
    ok(people[0].give("new"));
    refused(table.call("POST", "/seats/1"), 403, "let in");
    assert_eq!(log(&table), ["given_up", "taken_between_games", "given_up"]);
}

#[test]
fn a_seat_that_was_freed_under_an_earlier_release_is_guarded() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table = host.open(json!({ "players": "Ann,Bob" }));
    ok(table.sit(0).call("DELETE", "/seats/0"));
    drop(host);
    sandbox.rewrite_table(&table.code, |lines| {
        for line in lines {
            let mut facts: Vec<Value> = serde_json::from_str(line).unwrap();
            facts.retain(|fact| fact["handover"].is_null());
            for fact in &mut facts {
                for chair in
                    fact.get_mut("chairs").and_then(Value::as_array_mut).into_iter().flatten()
                {
                    chair.as_object_mut().unwrap().remove("was_played").unwrap();
                }
            }
            *line = json!(facts).to_string();
        }
    });
    let host = sandbox.host("");
    refused(table.at(&host.url).call("POST", "/seats/0"), 403, "let in");
    table.at(&host.url).sit(1);
}

#[test]
fn a_script_asks_for_a_seat_only_when_it_is_told_to() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, bob] = host.rivals();
    let hand = last(&ann.look())["hand"].clone();
    ok(ann.call("DELETE", "/seats/0"));
    let outdated = format!("join {}&key={}", ann.link(), ann.key);
    sandbox.run(&outdated, "").fails(1, "no longer opens a seat");
    sandbox.run(&format!("{outdated} --as Ann"), "").fails(1, "add --ask");

    let mut script = sandbox.converse(&format!("{outdated} --as Ann --ask"));
    bob.wait(|table| table["requests"][0].is_object());
    sandbox.run(&format!("join {}&key={}", bob.link(), bob.key), "admit\n").ok();
    assert_eq!(script.until("turn")["hand"], hand);
    let again = sandbox.run(&format!("{outdated} --as Ann --json"), "");
    assert_eq!(again.last()["hand"], hand, "an outdated link hides the key that works");
}
