//! The small stumbles of a game night: pocketed phones, undo, another game, and mangled links.

use serde_json::{Value, json};

use super::{Device, ok, refused, send};
use crate::sandbox::Sandbox;

/// A request as a browser makes it for a person. Returns the status, any redirect, and the body.
fn browse(url: &str, headers: &[(&str, &str)]) -> (u16, String, String) {
    let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0);
    let agent: ureq::Agent = config.proxy(None).build().into();
    let request =
        headers.iter().fold(agent.get(url), |request, &(name, value)| request.header(name, value));
    let mut response = request.header("accept", "text/html,*/*").call().unwrap();
    let location = response.headers().get("location").map(|it| it.to_str().unwrap().to_owned());
    let body = response.body_mut().read_to_string().unwrap();
    (response.status().as_u16(), location.unwrap_or_default(), body)
}

fn seat_of(watcher: &Device, seat: usize) -> Value {
    watcher.look()["table"]["seats"][seat].clone()
}

#[test]
fn a_pocketed_phone_is_away_and_its_owner_is_told_what_the_bot_did() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("--away-after 600");
    let watcher = host.open(json!({ "players": "Ann,Bob", "rules": "modern", "seed": 41 }));
    let (ann, bob) = (watcher.sit(0), watcher.sit(1));
    let looked = ann.version();
    let pocketed = || ok(ann.call("GET", "?after=0&form=page&hidden=1&now=1"));
    while seat_of(&watcher, 0)["is_away"] == false {
        pocketed();
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    ok(watcher.with_key(&host.key).call("POST", "/seats/0/bot"));
    watcher.wait(|table| table["to_act"] == 1);
    ok(bob.give("cab end"));
    watcher.wait(|table| table["to_act"] == 1);
    pocketed();
    assert_eq!(seat_of(&watcher, 0)["has_stand_in"], true);

    // What the bot did is in the table's file.
    drop(host);
    let host = sandbox.host("");
    let back = ok(ann.at(&host.url).call("GET", &format!("?after=0&form=page&looked={looked}")));
    let told = back["meanwhile"].to_string();
    assert!(told.contains("A bot played 2 turns in your seat. It spent"), "{told}");
    assert!(told.contains("The thief gave 3 clues."), "{told}");
    assert_eq!(back["table"]["seats"][0]["has_stand_in"], false);
}

#[test]
fn somebody_who_missed_the_end_of_a_game_is_told_who_won() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let watcher = host.open(json!({ "players": "Ann,Bob", "seed": 1 }));
    let (ann, bob) = (watcher.sit(0), watcher.sit(1));
    let looked = ann.version();
    for seat in 0..2 {
        ok(watcher.with_key(&host.key).call("POST", &format!("/seats/{seat}/bot")));
    }
    let end = watcher.wait(|table| table["is_over"] == true);
    let (version, winner) = (end["version"].as_u64().unwrap(), &super::last(&end)["winners"][0]);
    // Two people ask for another game together.
    ok(bob.post("new", version, "bob's"));
    assert_eq!(ok(ann.post("new", version, "ann's"))["table"]["game"], 2);

    let told = ok(ann.call("GET", &format!("?after=0&looked={looked}")))["meanwhile"].to_string();
    let winner = winner.as_str().unwrap();
    for expected in
        ["A bot played", "caught the thief on", &format!("{winner} won"), "Game 2 has begun"]
    {
        assert!(told.contains(expected), "{told}");
    }
}

#[test]
fn a_request_to_undo_names_the_move_and_its_secrets_and_says_when_it_lapses() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let watcher = host.open(json!({ "players": "Ann,Bob", "rules": "modern", "seed": 41 }));
    let (ann, bob) = (watcher.sit(0), watcher.sit(1));
    ok(ann.give("ask 507"));
    let offer = ok(ann.give("undo"))["table"]["offer"].clone();
    assert_eq!(offer["move_in_words"], "Ann played ask, walked to 507 and ended the turn");
    assert!(offer["warning"].as_str().unwrap().contains("a tip"), "{offer}");

    let table = ok(bob.give("cab end"))["table"].clone();
    assert!(
        table["offer"].is_null() && table["lapsed_offer"].as_str().unwrap().starts_with("Ann's")
    );
    let table = ok(ann.give("undo"))["table"].clone();
    assert_eq!(table["offer"]["move_in_words"], "Bob played cab and ended the turn");
    assert!(
        table["lapsed_offer"].is_null() && !table["offer"]["warning"].to_string().contains("tip")
    );
}

#[test]
fn the_people_at_a_table_are_told_of_the_next_one_by_its_owner_alone() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let ([ann, _], next) = (host.rivals(), host.open(json!({ "players": "Ann,Cy" })));
    let body = json!({ "table": next.code }).to_string();
    refused(send("POST", &ann.api("/next-table"), &ann.key, &body), 403, "only whoever opened");
    ok(send("POST", &ann.api("/next-table"), &host.key, &body));
    drop(host);
    let host = sandbox.host("");
    assert_eq!(ann.at(&host.url).look()["table"]["next_table"], next.code);
}

#[test]
fn a_mangled_link_leads_to_its_table_and_a_browser_never_gets_json() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let code = host.open(json!({ "players": "Ann,Bob" })).code;
    let table = format!("./#table={code}");
    for (path, leads_to) in [
        (format!("%23table={code}"), table.clone()),
        (format!("%23table%3D{code})."), table.clone()),
        (format!("index.html%23table={code}%26key=ab12"), format!("{table}&key=ab12")),
        (format!("{code}."), table.clone()),
        (format!("{code})%E2%80%A6"), table.clone()),
        ("7KQ2-M9XW-4TBU".into(), "./#table=7KQ2M9XW4TBU".into()),
    ] {
        assert_eq!(browse(&format!("{}{path}", host.url), &[]).1, leads_to, "{path}");
    }
    for (path, says) in
        [("thief/", "end proxy_pass with a slash"), ("api/tables/x", "no such table")]
    {
        let (status, _, body) = browse(&format!("{}{path}", host.url), &[]);
        assert!(
            status == 404 && body.starts_with("<!doctype html>") && body.contains(says),
            "{body}"
        );
    }
    refused(
        send("POST", &format!("{}thief/api/tables", host.url), "", ""),
        404,
        "/thief/api/tables",
    );
    let joined = sandbox.run(&format!("join {}%23table={code} --json", host.url), "");
    assert_eq!(joined.status, 0, "{}", joined.err);
}

#[test]
fn a_proxys_password_and_a_seats_key_can_come_together() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [_, bob] = host.rivals();
    let password = ("authorization", "Basic YW5uOnNlY3JldA==");
    let seat = |headers: &[(&str, &str)]| {
        serde_json::from_str::<Value>(&browse(&bob.api("?after=0"), headers).2).unwrap()["table"]["you"].clone()
    };
    assert_eq!(
        [seat(&[password]), seat(&[password, ("stop-thief-key", &bob.key)])],
        [json!(null), json!(1)]
    );
}

#[test]
fn every_build_has_the_page_inside() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let (status, _, page) = browse(&host.url, &[]);
    let script =
        page.split('"').find(|part| part.starts_with("./assets/") && part.ends_with(".js"));
    assert_eq!(
        (status, browse(&format!("{}{}", host.url, &script.unwrap()[2..]), &[]).0),
        (200, 200)
    );
}

#[test]
fn a_request_to_undo_the_thiefs_move_names_the_player_and_not_the_space() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let watcher = host.open(json!({ "players": "Ann", "thief": "Cy", "seed": 1, "stay": 0 }));
    let (ann, cy) = (watcher.sit(0), watcher.sit(1));
    ok(cy.give("move 376"));
    assert_eq!(ok(ann.give("undo"))["table"]["offer"]["move_in_words"], "Cy moved the thief");
}
