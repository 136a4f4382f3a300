//! A host under load, on loopback. The devices run beside it, in this process.

use std::io::{BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{sleep, sleep_until};

use crate::measure::Unit::{Milliseconds, Seconds};
use crate::measure::{Bench, PROGRAM, Target, quantile, timed};

const TABLES: u32 = 1000;
const PACE: Duration = Duration::from_secs(5);

struct Host {
    child: Child,
    address: SocketAddr,
    key: String,
}

impl Host {
    fn start(bench: &Bench) -> Self {
        let mut command =
            bench.command(PROGRAM, "host --listen 127.0.0.1:0 --tables tables --json", "");
        let (mut child, mut line) =
            (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let first: Value = serde_json::from_str(&line).unwrap();
        let address = first["url"].as_str().unwrap()["http://".len()..]
            .trim_end_matches('/')
            .parse()
            .unwrap();
        Self { child, address, key: first["key"].as_str().unwrap().into() }
    }

    fn mebibytes(&self, field: &str) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix(field))?;
        Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
    }

    fn owner(&self) -> Device {
        Device {
            address: self.address,
            path: "/api/tables".into(),
            key: self.key.clone(),
            connection: None,
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

struct Device {
    address: SocketAddr,
    path: String,
    key: String,
    connection: Option<SendRequest<Full<Bytes>>>,
}

#[derive(Deserialize)]
struct Answer {
    version: u64,
    table: Table,
}

#[derive(Deserialize)]
struct Table {
    to_act: Option<usize>,
}

impl Device {
    async fn send(&mut self, path: &str, body: Option<Value>) -> Bytes {
        if !matches!(&self.connection, Some(it) if !it.is_closed()) {
            let stream = tokio::net::TcpStream::connect(self.address).await.unwrap();
            stream.set_nodelay(true).unwrap();
            let (sender, connection) = handshake(TokioIo::new(stream)).await.unwrap();
            tokio::spawn(connection);
            self.connection = Some(sender);
        }
        let request = hyper::Request::builder().method(if body.is_some() { "POST" } else { "GET" });
        let request = request
            .uri(format!("{}{path}", self.path))
            .header("authorization", format!("Bearer {}", self.key));
        let request = request.body(body.map_or(String::new(), |it| it.to_string()).into()).unwrap();
        let connection = self.connection.as_mut().unwrap();
        connection.ready().await.unwrap();
        connection.send_request(request).await.unwrap().collect().await.unwrap().to_bytes()
    }

    async fn ask(&mut self, path: &str, body: Option<Value>) -> Answer {
        let bytes = self.send(path, body).await;
        serde_json::from_slice(&bytes).unwrap_or_else(|_| panic!("{bytes:?}"))
    }

    async fn word(&mut self, path: &str, body: Value, field: &str) -> String {
        let answer: Value = serde_json::from_slice(&self.send(path, Some(body)).await).unwrap();
        answer[field].as_str().unwrap_or_else(|| panic!("{answer}")).into()
    }

    fn copy(&self) -> Self {
        Self { path: self.path.clone(), key: self.key.clone(), connection: None, ..*self }
    }

    async fn open(&mut self, flags: Value) -> Self {
        let code = self.word("", flags, "table").await;
        Self { path: format!("/api/tables/{code}"), ..self.copy() }
    }

    async fn four_people(&mut self) -> Vec<Self> {
        let (mut table, mut seats) =
            (self.open(json!({ "players": "Ann,Bob,Cy,Di" })).await, Vec::new());
        for seat in 0..4 {
            seats.push(Self {
                key: table.word(&format!("/seats/{seat}"), json!({}), "key").await,
                ..table.copy()
            });
        }
        seats
    }
}

/// Plays so many moves while four devices wait. Gives the milliseconds until the last of them had each.
async fn play(seats: &[Device], first: Instant, pace: Duration, moves: u64) -> Vec<f64> {
    let mut mover = seats[0].copy();
    let Answer { version: start, mut table } = mover.ask("", None).await;
    let wait = |mut device: Device| async move {
        let mut arrivals = Vec::new();
        while (arrivals.len() as u64) < moves {
            let version = device
                .ask(&format!("?after={}", start + arrivals.len() as u64), None)
                .await
                .version;
            arrivals.resize((version - start) as usize, Instant::now());
        }
        arrivals
    };
    let (waiters, mut sent) =
        (Vec::from_iter(seats.iter().map(|it| tokio::spawn(wait(it.copy())))), Vec::new());
    for number in 0..moves {
        sleep_until((first + pace * number as u32).into()).await;
        mover.key.clone_from(&seats[table.to_act.unwrap()].key);
        // A walk to the first suggestion and the end of the turn are one move, unless it offers an arrest.
        let body = |command| json!({ "command": command, "version": start + number, "id": format!("{start} {number}") });
        sent.push(Instant::now());
        let walked =
            serde_json::from_slice::<Answer>(&mover.send("/commands", Some(body("go a"))).await);
        table = match walked {
            Ok(answer) => answer.table,
            Err(_) => mover.ask("/commands", Some(body("end"))).await.table,
        };
    }
    let mut delays = vec![0.0_f64; sent.len()];
    for waiter in waiters {
        for ((delay, sent), arrival) in delays.iter_mut().zip(&sent).zip(waiter.await.unwrap()) {
            *delay = delay.max((arrival - *sent).as_secs_f64() * 1e3);
        }
    }
    delays
}

async fn load(bench: &mut Bench, tables: &[Arc<Vec<Device>>], most: f64) {
    const MOVES: u64 = 8;
    let start = Instant::now() + PACE;
    let table = |(index, seats): (u32, &Arc<Vec<Device>>)| {
        let (seats, first) = (seats.clone(), start + PACE * index / TABLES);
        tokio::spawn(async move { play(&seats, first, PACE, MOVES).await })
    };
    let mut delays = Vec::new();
    for task in Vec::from_iter((0..).zip(tables).map(table)) {
        delays.extend(task.await.unwrap_or_default());
    }
    bench.report(
        "  moves that were lost",
        (u64::from(TABLES) * MOVES) as f64 - delays.len() as f64,
        Target::AtMost(0.0),
    );
    bench.report("  ms until all have a move: half", quantile(&mut delays, 0.5), Target::None);
    bench.report("  99%", quantile(&mut delays, 0.99), Target::Baselines(Milliseconds, most));
    bench.report("  the slowest", quantile(&mut delays, 1.0), Target::None);
}

async fn one_table(bench: &mut Bench, host: &Host) {
    let (mut owner, mut file) = (host.owner(), std::fs::File::create(bench.path("bare")).unwrap());
    let (mut moves, mut bare) = (Vec::new(), Vec::new());
    for _ in 0..10 {
        let pace = Duration::from_millis(10);
        moves.extend(play(&owner.four_people().await, Instant::now() + pace, pace, 20).await);
        for _ in 0..20 {
            sleep(pace).await;
            let started = Instant::now();
            owner.send("", None).await;
            file.write_all(&[b'x'; 100]).and_then(|()| file.sync_data()).unwrap();
            bare.push(started.elapsed().as_secs_f64() * 1e3);
        }
    }
    let [moved, floor] = [&mut moves, &mut bare].map(|it| quantile(it, 0.5));
    bench.report("one table: ms until all four have a move", moved, Target::None);
    bench.report("  the slowest", quantile(&mut moves, 1.0), Target::None);
    bench.report(
        &format!("  times a bare request, write and sync ({floor:.2} ms)"),
        moved / floor,
        Target::AtMost(3.0),
    );
}

/// Has games of hard bots played without end, or reviews one.
async fn keep_busy(mut owner: Device, reviews: bool, rounds: Arc<Mutex<u32>>) {
    loop {
        let mut table = owner.open(json!({ "players": "hard,hard" })).await;
        let mut answer = table.ask("", None).await;
        while answer.table.to_act.is_some() {
            answer = table.ask(&format!("?after={}", answer.version), None).await;
        }
        if reviews {
            table.send("/commands", Some(json!({ "command": "review" }))).await;
        }
        *rounds.lock().unwrap() += 1;
        owner.connection = None;
    }
}

async fn many_tables(bench: &mut Bench, host: &Host) {
    let (mut owner, mut tables) = (host.owner(), Vec::new());
    for _ in 0..TABLES {
        tables.push(Arc::new(owner.four_people().await));
    }
    println!("  1,000 tables of four, with a move every 5 s at each");
    load(bench, &tables, 100.0).await;
    bench.report("  the host's MiB", host.mebibytes("VmHWM:"), Target::AtMost(400.0));
    println!("  the same, while ten tables of hard bots play and one is reviewed");
    let rounds = Arc::new(Mutex::new(0));
    let busy = Vec::from_iter(
        (0..11).map(|at| tokio::spawn(keep_busy(host.owner(), at == 0, rounds.clone()))),
    );
    load(bench, &tables, 250.0).await;
    assert!(busy.iter().all(|task| !task.is_finished()), "the bots had stopped");
    busy.iter().for_each(|task| task.abort());
    bench.report(
        "  games that the bots finished",
        f64::from(*rounds.lock().unwrap()),
        Target::None,
    );
    bench.report("  the host's MiB", host.mebibytes("VmHWM:"), Target::AtMost(400.0));
}

pub fn host(bench: &mut Bench) {
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Nofile);
        let _ = setrlimit(Nofile, Rlimit { current: limit.maximum, ..limit });
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let host = Host::start(bench);
    runtime.block_on(one_table(bench, &host));
    runtime.block_on(many_tables(bench, &host));
    drop(host);

    let files = || bench.path("tables").read_dir().unwrap().flatten().map(|file| file.path());
    let stored =
        Vec::from_iter(files().filter(|path| path.extension().is_some_and(|it| it == "table")));
    for number in stored.len()..10_000 {
        std::fs::copy(
            &stored[number % stored.len()],
            bench.path(&format!("tables/{number:012}.table")),
        )
        .unwrap();
    }
    let restart =
        |_| timed(|| _ = runtime.block_on(Host::start(bench).owner().ask("/000000009999", None)));
    let seconds = (0..5).map(restart).collect();
    bench.spread(
        "a restart with 10,000 tables, until one is served, s",
        seconds,
        Target::Baselines(Seconds, 1000.0),
    );
}
