//! Each of a host's limits, bad requests, and the page's files.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::{HOST, Host, ok, play_one, refused, send};
use crate::sandbox::Sandbox;

fn begin(host: &Host, request: &str) -> TcpStream {
    let mut stream = TcpStream::connect(host.address()).unwrap();
    let _ = stream.write_all(request.as_bytes());
    stream
}

/// All that comes until the host hangs up.
fn rest(mut stream: TcpStream) -> Vec<u8> {
    let mut bytes = Vec::new();
    stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
    let end = stream.read_to_end(&mut bytes);
    assert!(
        !end.is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock),
        "it never hung up"
    );
    bytes
}

fn raw(host: &Host, line: &str, headers: &str) -> String {
    let request = format!("{line} HTTP/1.1\r\nhost: x\r\nconnection: close\r\n{headers}\r\n");
    String::from_utf8_lossy(&rest(begin(host, &request))).into()
}

#[test]
fn bad_requests_say_what_is_wrong() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let ([ann, _], tables) = (host.rivals(), format!("{}api/tables", host.url));
    refused(send("POST", &tables, "", "{}"), 401, "host's key");
    refused(send("POST", &tables, &ann.key, "{}"), 401, "host's key");
    refused(send("POST", &tables, &host.key, "[1"), 400, "JSON");
    for (flags, cause) in [
        (json!({ "player": "Ann" }), "not a setting"),
        (json!({ "mode": "puzzle" }), "full game"),
        (json!({ "players": ["Ann"] }), "a word or a number"),
        (json!({ "stay": 500 }), "stay"),
        (json!({ "board": "1\n2\n" }), "line"),
    ] {
        refused(host.try_open(flags), 400, cause);
    }
    refused(ann.call("GET", "?after=x"), 400, "whole number");
    refused(ann.call("GET", "?after=999"), 400, "no such version");
    refused(send("POST", &ann.api("/commands"), &ann.key, r#"{"command":"end"}"#), 400, "version");
    refused(ann.give("end\nend"), 400, "one command");
    refused(ann.give(" "), 400, "empty");
}

#[test]
fn no_request_reads_or_writes_a_file_of_its_choosing() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("page")).unwrap();
    sandbox.write("page/index.html", "<p>Hello</p>");
    sandbox.write("secret.txt", include_str!("../../../boards/harbor.txt"));
    let host = sandbox.host("--page page");
    let [ann, _] = host.rivals();
    refused(host.try_open(json!({ "board": "secret.txt" })), 400, "reads no file");
    refused(host.try_open(json!({ "save": "out.save" })), 400, "not a setting");
    refused(ann.give("save out.save"), 400, "writes no file");
    assert!(!sandbox.path("out.save").exists());
    for path in
        ["/../secret.txt", "/%2e%2e/secret.txt", "/..\\secret.txt", "/api/tables/..%2fhost.key"]
    {
        assert!(raw(&host, &format!("GET {path}"), "").starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn the_page_is_compressed_and_has_a_policy() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("page")).unwrap();
    sandbox.run(&format!("{HOST} --page page"), "").fails(1, "it has no index.html");
    let page = "<p>Hello</p>".repeat(500);
    sandbox.write("page/index.html", &page);
    let host = sandbox.host("--page page");
    let plain = raw(&host, "GET /", "");
    assert!(
        plain.contains("content-security-policy: default-src 'none'") && plain.ends_with(&page)
    );
    let bytes = rest(begin(&host, "GET / HTTP/1.0\r\naccept-encoding: gzip\r\n\r\n"));
    let (start, mut text) =
        (bytes.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4, String::new());
    flate2::read::GzDecoder::new(&bytes[start..]).read_to_string(&mut text).unwrap();
    assert!(text == page && bytes.len() < 1000);
}

/// The headers and the body of the answer to a device that takes gzip.
fn download(host: &Host, path: &str) -> (String, Vec<u8>) {
    let mut head =
        rest(begin(host, &format!("GET {path} HTTP/1.0\r\naccept-encoding: gzip\r\n\r\n")));
    let body = head.split_off(head.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4);
    (String::from_utf8(head).unwrap(), body)
}

fn unzipped_json((head, body): (String, Vec<u8>)) -> serde_json::Value {
    assert!(head.contains("content-encoding: gzip"), "{head}");
    serde_json::from_reader(flate2::read::GzDecoder::new(&body[..])).unwrap()
}

#[test]
fn a_page_without_an_engine_gets_the_gang_and_the_sounds() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let about = unzipped_json(download(&host, "/api/about"));
    assert!(about["gang"][0]["portrait"].as_str().unwrap().contains("<svg"));
    assert_eq!(about["sounds"][0]["name"], "crime");
    let (_, bytes) = download(&host, "/api/sounds/crime");
    let samples = bytes.chunks(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]]));
    assert!(samples.eq(stop_thief::render::Effect::Crime.samples()));
    refused(send("GET", &format!("{}api/sounds/bell", host.url), "", ""), 404, "no sound");
}

#[test]
fn the_board_is_gzipped_and_a_lobby_can_do_without_it() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, _] = host.rivals();
    let layout = |query: &str| {
        let path = format!("/api/tables/{}?after=0&start=1&form=page{query}", ann.code);
        unzipped_json(download(&host, &path))["page"]["started"]["layout"].take()
    };
    assert!(layout("")["svg"].is_string());
    assert!(layout("&skip_layout=1").is_null());
}

#[test]
fn large_bodies_headers_and_commands_are_refused() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, _] = host.rivals();
    refused(ann.give(&"x".repeat(5000)), 413, "4 KiB");
    refused(host.try_open(json!({ "board": "x".repeat(3 << 20) })), 413, "2048 KiB");
    let chunked =
        format!("transfer-encoding: chunked\r\n\r\n2000\r\n{}\r\n0\r\n", "x".repeat(0x2000));
    assert!(
        raw(&host, &format!("POST /api/tables/{}/commands", ann.code), &chunked)
            .starts_with("HTTP/1.1 413")
    );
    let answer = raw(&host, "GET /", &format!("x: {}\r\n", "x".repeat(40_000)));
    assert!(answer.starts_with("HTTP/1.1 431"), "{answer}");
    refused(
        host.open(json!({ "mode": "scanner", "thief": "easy" })).sit(0).give("clue 101"),
        413,
        "100 clues",
    );
}

#[test]
fn slow_headers_and_bodies_are_cut_off_and_hold_nobody_up() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("--read-timeout 2000");
    let [idle, head] = ["", "GET / HTTP/1.1\r\nhost"].map(|start| begin(&host, start));
    let body = begin(&host, "POST /api/tables HTTP/1.1\r\nhost: x\r\ncontent-length: 9\r\n\r\n{");
    ok(host.rivals()[0].give("end"));
    assert!(rest(body).starts_with(b"HTTP/1.1 408"));
    assert!([idle, head].map(rest).iter().all(|bytes| !bytes.starts_with(b"HTTP/1.1 200")));
    assert!(raw(&host, "GET /", "").starts_with("HTTP/1.1 200"), "the host has ended");
}

#[cfg(unix)]
#[test]
fn connections_beyond_the_limit_are_turned_away() {
    let sandbox = Sandbox::new();
    let host = sandbox.limited_host("-n 64");
    let held = Vec::from_iter((0..40).map(|_| begin(&host, "")));
    assert!(String::from_utf8(rest(begin(&host, ""))).unwrap().contains("too many connections"));
    drop(held);
    assert!((0..10_000).any(|_| raw(&host, "GET /", "").contains("200 OK")));
}

#[test]
fn tables_have_a_limit() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("tables")).unwrap();
    (1..20_000).for_each(|number| sandbox.write(&format!("tables/{number:012}.table"), ""));
    let host = sandbox.host("");
    let last = host.open(json!({}));
    refused(host.try_open(json!({})), 429, "20,000 tables");
    ok(last.with_key(&host.key).call("DELETE", ""));
    host.open(json!({}));
}

#[test]
fn waiting_requests_have_a_limit_for_each_seat_and_for_the_watchers() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    for (is_seat, limit) in [(true, 8), (false, 64)] {
        let [ann, bob] = host.rivals();
        let (device, query) =
            (if is_seat { bob } else { bob.with_key("") }, format!("?after={}", ann.version()));
        let (sender, statuses) = std::sync::mpsc::channel();
        std::thread::scope(|scope| {
            (0..=limit)
                .for_each(|_| drop(scope.spawn(|| sender.send(device.call("GET", &query).0))));
            assert_eq!(statuses.recv(), Ok(429));
            ok(ann.give("end"));
        });
        assert_eq!(Vec::from_iter(statuses.try_iter()), vec![200; limit]);
    }
}

/// Sends a request again and again on one connection, until it gets 429. Returns how many were
/// served before that. The requests are sent in batches, which is quicker.
fn flood(host: &Host, line: &str, key: &str, body: &str) -> usize {
    const BATCH: usize = 200;
    let authorization =
        if key.is_empty() { String::new() } else { format!("authorization: Bearer {key}\r\n") };
    let length = body.len();
    let request = format!(
        "{line} HTTP/1.1\r\nhost: x\r\n{authorization}content-length: {length}\r\n\r\n{body}"
    );
    let stream = begin(host, "");
    stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
    let mut answers = BufReader::new(&stream);
    for served in 0..10_000 {
        if served % BATCH == 0 {
            (&stream).write_all(request.repeat(BATCH).as_bytes()).unwrap();
        }
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert!(answers.read_line(&mut head).unwrap() > 0, "the host hung up after {line}");
        }
        if head.starts_with("HTTP/1.1 429") {
            return served;
        }
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        answers.read_exact(&mut vec![0; length.parse().unwrap()]).unwrap();
    }
    panic!("{line} has no limit");
}

#[test]
fn every_request_has_a_limit_and_a_flood_stops_only_its_sender() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("--no-refill");
    let seat_request = r#"{"id":"0123456789abcdef"}"#;
    for (method, path, sender, body) in [
        ("POST", "/commands", "Bob", r#"{"command":"near 148"}"#),
        ("POST", "/commands", "Bob", "no JSON"),
        ("POST", "/page", "a watcher", r#"{"what":"invitation"}"#),
        ("GET", "/save?game=1", "a watcher", ""),
        ("GET", "?after=x", "a watcher", ""),
        ("GET", "/nothing", "a watcher", ""),
        ("GET", "", "a wrong key", ""),
        ("GET", "", "a malformed key", ""),
        ("POST", "/seats/0", "a watcher", ""),
        ("POST", "/seats/0/requests", "a watcher", seat_request),
        ("DELETE", "/seats/0", "Bob", ""),
        ("DELETE", "/seats/0/bot", "the owner", ""),
        ("DELETE", "", "a watcher", ""),
    ] {
        let [ann, bob] = host.rivals();
        let key = match sender {
            "Bob" => &bob.key,
            "the owner" => &host.key,
            "a wrong key" => "guess",
            "a malformed key" => "two words",
            _ => "",
        };
        let served = flood(&host, &format!("{method} /api/tables/{}{path}", ann.code), key, body);
        assert!(served > 0, "{method} {path} from {sender}: {served}");
        ok(ann.give("end"));
    }
    let [ann, _] = host.rivals();
    for line in ["GET /api/tables/000000000000", "POST /api/tables", "GET /nothing"] {
        assert!(flood(&host, line, "", "") >= 100, "{line}");
    }
    ok(ann.give("end"));
    host.open(json!({}));
}

#[test]
fn taking_and_leaving_a_seat_between_games_has_a_limit() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table = host.open(json!({ "players": "Ann,easy", "town": "7-small", "assist": true }));
    let mut ann = table.sit(0);
    while play_one(&[ann.clone()]) {}
    for _ in 0..200 {
        ok(ann.call("DELETE", "/seats/0"));
        let (status, answer) = table.call("POST", "/seats/0");
        if status != 200 {
            refused((status, answer), 429, "too many");
            ok(table.take_over(0, &host).give("new"));
            return;
        }
        ann = table.with_key(answer["key"].as_str().unwrap());
    }
    panic!("it has no limit");
}
