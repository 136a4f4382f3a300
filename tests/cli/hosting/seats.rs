//! Taking, freeing and standing in for seats, and undo by consent.

use serde_json::json;

use super::{events, last, ok, refused, send};
use crate::sandbox::Sandbox;

#[test]
fn a_seat_is_taken_once_and_freed_by_its_owner_or_the_host() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table = host.open(json!({ "players": "Ann,Bob,hard" }));
    let (ann, bob) = (table.sit(0), table.sit(1));
    refused(table.call("POST", "/seats/0"), 409, "taken");
    refused(table.call("POST", "/seats/2"), 409, "bot");
    refused(table.call("POST", "/seats/3"), 400, "no seat 3");
    refused(table.call("POST", "/seats/18446744073709551615"), 400, "no seat");
    refused(table.call("DELETE", "/seats/0"), 401, "host's key");
    refused(bob.call("DELETE", "/seats/0"), 403, "whoever opened");
    refused(bob.call("DELETE", ""), 403, "whoever opened");
    let hand = last(&ann.look())["hand"].clone();
    ok(table.with_key(&host.key).call("DELETE", "/seats/0"));
    ok(bob.call("DELETE", "/seats/1"));
    [ann, bob].iter().for_each(|old| refused(old.call("GET", ""), 401, "freed"));
    assert_eq!(last(&table.take_over(0, &host).look())["hand"], hand);
    assert!(
        last(&table.with_key(&host.key).look())["hand"].is_null(),
        "the host's key shows a hand"
    );

    let typed = format!("{}-{}", &table.code[..4], &table.code[4..]).to_lowercase();
    super::Device { code: typed, ..table.clone() }.look();
    ok(table.with_key(&host.key).call("DELETE", ""));
    refused(table.call("GET", ""), 404, "no such table");
}

#[test]
fn everybody_sees_who_is_away_and_a_bot_stands_in_until_they_return() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("--away-after 1500");
    let [ann, bob] = host.rivals();
    let table = bob.wait(|table| table["seats"][0]["is_away"] == true)["table"].take();
    assert_eq!(table["seats"][1]["is_away"], false);
    refused(bob.call("POST", "/seats/0/bot"), 403, "whoever opened");
    ok(bob.with_key(&host.key).call("POST", "/seats/0/bot"));
    bob.wait(|table| table["to_act"] == 1 && table["seats"][0]["has_stand_in"] == true);
    let back = ann.look()["table"]["seats"][0].take();
    assert_eq!((&back["is_away"], &back["has_stand_in"]), (&json!(false), &json!(false)));
}

#[test]
fn an_undo_needs_every_other_person_and_says_what_it_takes_back() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, bob] = host.rivals();
    let before = last(&ann.look()).clone();
    refused(bob.give("agree"), 400, "nobody is asking");
    ok(ann.give("end"));
    let version = ann.version();
    let offer = ok(ann.give("undo"))["table"]["offer"].take();
    assert!(
        offer["what"].as_str().unwrap().contains("end") && offer["waiting"] == json!([1]),
        "{offer}"
    );
    assert_eq!(events(&ok(bob.call("GET", &format!("?after={version}"))), "offer").len(), 1);
    refused(ann.give("agree"), 403, "the others");
    assert_eq!(ok(bob.give("refuse"))["table"]["offer"]["refused_by"], 1);
    assert_eq!(ann.version(), version);

    ok(ann.give("undo"));
    assert_eq!(events(&ok(bob.give("agree")), "undo").len(), 1);
    assert!(ann.version() > version && *last(&ann.look()) == before);

    ok(ann.give("end"));
    ok(ann.give("undo"));
    assert!(ok(bob.give("end"))["table"]["offer"].is_null(), "an offer outlasts a move");
}

#[test]
fn with_only_bots_an_undo_just_happens() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let ann = host.open(json!({ "players": "Ann,easy", "seed": 7 })).sit(0);
    let before = last(&ann.wait(|table| table["to_act"] == 0)).clone();
    ok(ann.give("end"));
    assert_eq!(*last(&ok(ann.give("undo"))), before);
}

#[test]
fn the_manual_names_every_field_of_a_table() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, _] = host.rivals();
    ok(ann.give("end"));
    let ann = ann.take_over(0, &host);
    ok(send("POST", &ann.api("/seats/1/requests"), "", r#"{"id":"0123456789abcdef"}"#));
    let (answer, manual) = (ok(ann.give("undo")), include_str!("../../../docs/host-api.md"));
    let table = &answer["table"];
    for object in [
        &answer,
        table,
        &table["seats"][0],
        &table["offer"],
        &table["requests"][0],
        &table["seat_changes"][0],
    ] {
        for field in object.as_object().unwrap().keys() {
            assert!(manual.contains(&format!("`{field}`")), "{field}");
        }
    }
}
