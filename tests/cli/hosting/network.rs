//! A move counts once: through repeats, races and a network that cannot be trusted.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use serde_json::json;

use super::{events, ok, refused};
use crate::sandbox::Sandbox;

#[test]
fn a_repeat_is_a_success_and_a_stale_move_is_refused() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, bob] = host.rivals();
    let version = ann.version();
    let first = ok(ann.post("end", version, "a"));
    assert_eq!(ok(ann.post("end", version, "a")), first);
    refused(bob.post("end", version, "b"), 409, "moved on");
    refused(bob.post("end", version + 9, "b"), 409, "moved on");
    assert_eq!(ok(bob.post("mark 148", version, "c"))["version"], version + 1);
    assert_eq!(ok(bob.post("end", version + 1, "a"))["version"], version + 2, "another seat's id");
}

#[test]
fn of_two_devices_in_a_race_one_wins() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let statuses = |each: &(dyn Fn(usize) -> u16 + Sync)| {
        let mut all = std::thread::scope(|scope| {
            Vec::from_iter((0..4).map(|n| scope.spawn(move || each(n))))
                .into_iter()
                .map(|it| it.join().unwrap())
                .collect::<Vec<_>>()
        });
        all.sort_unstable();
        all
    };
    for _ in 0..5 {
        let ([ann, _], table) = (host.rivals(), host.open(json!({ "players": "Ann,Bob" })));
        let version = ann.version();
        assert_eq!(statuses(&|n| ann.post("end", version, &n.to_string()).0), [200, 409, 409, 409]);
        assert_eq!(ann.version(), version + 1);
        assert_eq!(statuses(&|_| table.call("POST", "/seats/0").0), [200, 409, 409, 409]);
    }
}

#[test]
fn a_request_for_news_waits_for_the_next_move() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, bob] = host.rivals();
    let version = ann.version();
    let (sender, answers) = std::sync::mpsc::channel();
    for _ in 0..9 {
        let (bob, sender) = (bob.clone(), sender.clone());
        std::thread::spawn(move || sender.send(bob.call("GET", &format!("?after={version}"))));
    }
    // A seat may have eight requests waiting, so the ninth's refusal shows that the others are.
    refused(answers.recv().unwrap(), 429, "waiting");
    ok(ann.give("mark 148"));
    ok(ann.give("end"));
    for _ in 0..8 {
        let news = ok(answers.recv().unwrap());
        assert_eq!(news["version"], version + 1);
        assert_eq!(news["events"][0]["event"], "end");
    }
}

/// One request, changed so that its connection ends with the answer.
pub fn read_request(stream: &TcpStream) -> Option<Vec<u8>> {
    let (mut reader, mut head, mut length) = (BufReader::new(stream), String::new(), 0);
    loop {
        let mut line = String::new();
        reader.read_line(&mut line).ok().filter(|&count| count > 0)?;
        if line == "\r\n" {
            break;
        }
        length = line
            .to_lowercase()
            .strip_prefix("content-length:")
            .map_or(length, |it| it.trim().parse().unwrap());
        head += &line;
    }
    let mut body = vec![0; length];
    reader.read_exact(&mut body).ok()?;
    Some([head.as_bytes(), b"connection: close\r\n\r\n", &body].concat())
}

/// In turn it loses a POST's answer, loses one, repeats one, and lets a copy arrive late. Every third
/// GET loses its answer. Gives its address, and a count of the POSTs.
fn unreliable_proxy(host: String) -> (String, Arc<AtomicUsize>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, posts) =
        (format!("http://{}/", listener.local_addr().unwrap()), Arc::new(AtomicUsize::new(0)));
    let (counter, gets) = (posts.clone(), Arc::new(AtomicUsize::new(0)));
    let relay = move |mut client: TcpStream| {
        let request = read_request(&client)?;
        let forward = || {
            let (mut server, mut answer) = (TcpStream::connect(&host).ok()?, Vec::new());
            server
                .write_all(&request)
                .and_then(|()| server.read_to_end(&mut answer))
                .ok()
                .map(|_| answer)
        };
        let answer = match request.starts_with(b"POST").then(|| counter.fetch_add(1, SeqCst) % 4) {
            None => forward().filter(|_| gets.fetch_add(1, SeqCst) % 3 != 0),
            Some(0) => forward().and(None),
            Some(1) => None,
            Some(2) => forward().and_then(|_| forward()),
            _ => {
                drop(client);
                std::thread::sleep(Duration::from_millis(300));
                return forward().map(drop);
            }
        };
        client.write_all(&answer?).ok()
    };
    std::thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let relay = relay.clone();
            std::thread::spawn(move || relay(client));
        }
    });
    (url, posts)
}

#[test]
fn each_move_counts_once_through_a_proxy_that_drops_delays_and_repeats() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table = host.open(json!({ "mode": "scanner", "thief": "easy", "seed": 7 }));
    let (proxy, posts) = unreliable_proxy(host.address().into());
    let run = sandbox.run(
        &format!("join {} --as detectives --json", table.at(&proxy).link()),
        "clue\n".repeat(6),
    );
    assert_eq!(run.status, 0, "{run:?}");
    let heard = Vec::from_iter(run.objects().into_iter().filter(|it| it["event"] == "clue"));
    assert!(heard.len() == 6 && posts.load(SeqCst) > 20, "{run:?}");
    assert_eq!(Vec::from_iter(&heard), events(&table.look(), "clue"));
}

#[test]
fn join_waits_while_a_proxy_answers_in_the_hosts_place() {
    const PAGES: [(u16, &str); 6] = [
        (404, "<h1>This tunnel is offline</h1>"),
        (404, r#"{"message":"Not Found"}"#),
        (401, r#"{"message":"Unauthorized"}"#),
        (403, "Forbidden"),
        (302, ""),
        (200, "<h1>Sign in to the hotel's Wi-Fi</h1>"),
    ];
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, bob] = host.rivals();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxied = bob.at(&format!("http://{}/", listener.local_addr().unwrap()));
    let address = host.address().to_owned();
    std::thread::spawn(move || {
        let mut pages = PAGES.iter();
        for mut client in listener.incoming().flatten() {
            let Some(request) = read_request(&client) else { continue };
            let is_poll = String::from_utf8_lossy(&request).contains("seen=");
            if is_poll && let Some((status, body)) = pages.next() {
                let _ = write!(client, "HTTP/1.1 {status} X\r\nconnection: close\r\n\r\n{body}");
                continue;
            }
            let mut server = TcpStream::connect(&address).unwrap();
            server.write_all(&request).unwrap();
            std::thread::spawn(move || std::io::copy(&mut server, &mut client));
        }
    });
    let mut script = sandbox.converse(&format!("join {}&key={}", proxied.link(), bob.key));
    assert_eq!(script.until("turn")["player"], "Ann");
    ok(ann.give("end"));
    assert_eq!(script.until("turn")["player"], "Bob");
}
