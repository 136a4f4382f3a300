//! Hosts on loopback, and the devices that talk to them.

mod damage;
mod evening;
mod games;
mod guarded_seats;
mod join;
mod limits;
mod network;
#[cfg(unix)]
mod nginx;
#[cfg(unix)]
mod programs;
mod seats;
#[cfg(unix)]
mod sharing;
mod storage;
#[cfg(unix)]
mod terminals;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};

use crate::common::sealed;
use crate::sandbox::{Conversation, Sandbox};

pub const HOST: &str = "host --listen 127.0.0.1:0 --tables tables";

/// It is killed as by `kill -9` when it is dropped.
pub struct Host {
    pub process: Conversation,
    pub url: String,
    pub key: String,
}

/// Somebody at a table: a seat, the host's owner, or with an empty key a watcher.
#[derive(Clone)]
pub struct Device {
    pub url: String,
    pub code: String,
    pub key: String,
}

pub fn try_send(
    method: &str,
    url: &str,
    key: &str,
    body: &str,
) -> Result<(u16, String), ureq::Error> {
    let agent: ureq::Agent =
        ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
    let mut request = ureq::http::Request::builder().method(method).uri(url);
    if !key.is_empty() {
        request = request.header("authorization", format!("Bearer {key}"));
    }
    let mut response = agent.run(request.body(body).unwrap())?;
    Ok((response.status().as_u16(), response.body_mut().read_to_string()?))
}

pub fn send(method: &str, url: &str, key: &str, body: &str) -> (u16, Value) {
    let (status, text) = try_send(method, url, key, body).unwrap();
    let value = serde_json::from_str(&text).unwrap_or(Value::String(text));
    assert!(
        status == 200 || value["event"] == "error" && value["message"].is_string(),
        "{status} {value}"
    );
    (status, value)
}

#[track_caller]
pub fn ok((status, value): (u16, Value)) -> Value {
    assert_eq!(status, 200, "{value}");
    value
}

#[track_caller]
pub fn refused((status, value): (u16, Value), expected: u16, cause: &str) {
    assert!(
        status == expected && value.to_string().contains(cause),
        "wanted {cause:?}: {status} {value}"
    );
}

pub fn last(answer: &Value) -> &Value {
    answer["events"].as_array().unwrap().last().unwrap()
}

pub fn events<'a>(answer: &'a Value, name: &str) -> Vec<&'a Value> {
    answer["events"].as_array().unwrap().iter().filter(|it| it["event"] == name).collect()
}

impl Sandbox {
    pub fn host(&self, args: &str) -> Host {
        Host::of(self.converse(&format!("{HOST} {args}")))
    }

    /// Edits the lines of facts in a table's file, and gives them right checksums.
    pub fn rewrite_table(&self, code: &str, edit: impl FnOnce(&mut Vec<String>)) {
        let file = format!("tables/{code}.table");
        let text = self.text(&file);
        let facts = text.lines().skip(1).map(|line| line.rsplit_once(" #").unwrap().0.to_owned());
        let mut lines = Vec::from_iter(facts);
        edit(&mut lines);
        self.write(&file, format!("stop-thief table 1\n{}", sealed("", &lines.join("\n"))));
    }

    /// A host under a limit of the shell's, such as `-f 8`.
    #[cfg(unix)]
    pub fn limited_host(&self, limit: &str) -> Host {
        let mut shell = self.command("sh", "-c");
        shell.arg(format!("ulimit {limit}; exec '{}' {HOST} --json", crate::sandbox::PROGRAM));
        Host::of(Conversation::with(shell.stdout(std::process::Stdio::piped()).spawn().unwrap()))
    }
}

impl Host {
    fn of(mut process: Conversation) -> Self {
        let first = process.reply();
        assert_eq!(first["event"], "host", "{first}");
        let [url, key] = ["url", "key"].map(|name| first[name].as_str().unwrap().to_owned());
        Self { process, url, key }
    }

    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://").trim_end_matches('/')
    }

    pub fn try_open(&self, flags: Value) -> (u16, Value) {
        send("POST", &format!("{}api/tables", self.url), &self.key, &flags.to_string())
    }

    /// Gives a watcher of the new table.
    #[track_caller]
    pub fn open(&self, flags: Value) -> Device {
        let code = ok(self.try_open(flags))["table"].as_str().unwrap().into();
        Device { url: self.url.clone(), code, key: String::new() }
    }

    /// A table of Ann and Bob, who are seated. Ann is to act.
    pub fn rivals(&self) -> [Device; 2] {
        let table = self.open(json!({ "players": "Ann,Bob", "seed": 1 }));
        let seats = [table.sit(0), table.sit(1)];
        if table.look()["table"]["to_act"] == 1 {
            ok(seats[1].give("end"));
        }
        seats
    }
}

impl Device {
    pub fn with_key(&self, key: &str) -> Self {
        Self { key: key.into(), ..self.clone() }
    }

    pub fn at(&self, url: &str) -> Self {
        Self { url: url.into(), ..self.clone() }
    }

    pub fn link(&self) -> String {
        format!("{}#table={}", self.url, self.code)
    }

    pub fn api(&self, path: &str) -> String {
        format!("{}api/tables/{}{path}", self.url, self.code)
    }

    pub fn call(&self, method: &str, path: &str) -> (u16, Value) {
        send(method, &self.api(path), &self.key, "")
    }

    #[track_caller]
    pub fn sit(&self, seat: usize) -> Self {
        self.with_key(
            ok(self.with_key("").call("POST", &format!("/seats/{seat}")))["key"].as_str().unwrap(),
        )
    }

    /// Takes any person's seat with the host's key.
    #[track_caller]
    pub fn take_over(&self, seat: usize, host: &Host) -> Self {
        let answer = ok(self.with_key(&host.key).call("POST", &format!("/seats/{seat}")));
        self.with_key(answer["key"].as_str().unwrap())
    }

    /// Waits for a device to ask for a seat, and answers it.
    #[track_caller]
    pub fn answer_request(&self, admit: bool) {
        let answer = self.wait(|table| table["requests"][0].is_object());
        let path = format!("/requests/{}", answer["table"]["requests"][0]["number"]);
        ok(send("POST", &self.api(&path), &self.key, &json!({ "admit": admit }).to_string()));
    }

    /// The whole game.
    #[track_caller]
    pub fn look(&self) -> Value {
        ok(self.call("GET", "?after=0"))
    }

    pub fn version(&self) -> u64 {
        self.look()["version"].as_u64().unwrap()
    }

    pub fn post(&self, command: &str, version: u64, id: &str) -> (u16, Value) {
        let body = json!({ "command": command, "version": version, "id": id });
        send("POST", &self.api("/commands"), &self.key, &body.to_string())
    }

    pub fn give(&self, command: &str) -> (u16, Value) {
        static IDS: AtomicU64 = AtomicU64::new(0);
        // A stored table remembers the ids of the run that made it.
        let id = format!("{}-{}", std::process::id(), IDS.fetch_add(1, Relaxed));
        self.post(command, self.version(), &id)
    }

    /// Waits for news until the table is so.
    pub fn wait(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let mut answer = self.look();
        for _ in 0..2000 {
            if holds(&answer["table"]) {
                return answer;
            }
            let query =
                format!("?after={}&seen={}", answer["version"], answer["stamp"].as_str().unwrap());
            answer = ok(self.call("GET", &query));
        }
        panic!("waited in vain: {answer}");
    }
}

/// Makes one good move at a table with assistance. Gives whether the game was still on.
pub fn play_one(people: &[Device]) -> bool {
    let is_persons = |table: &Value| {
        table["to_act"].as_u64().is_none_or(|seat| table["seats"][seat as usize]["is_bot"] == false)
    };
    let table = people[0].wait(is_persons)["table"].take();
    let Some(actor) = people.iter().find(|it| it.look()["table"]["you"] == table["to_act"]) else {
        return false;
    };
    let turn = last(&actor.look()).clone();
    let commands = match turn["event"].as_str().unwrap() {
        "thief_turn" => json!([turn["legal"][0]]),
        _ => events(&ok(actor.give("hint")), "hint")[0]["commands"].clone(),
    };
    commands
        .as_array()
        .unwrap()
        .iter()
        .for_each(|command| drop(ok(actor.give(command.as_str().unwrap()))));
    true
}
