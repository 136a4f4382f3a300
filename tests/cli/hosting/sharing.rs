//! `host --share` and staying awake, against stand-ins for the programs that the host starts.

use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, test_kill_process};
use serde_json::json;

use super::{HOST, ok, send};
use crate::pty::Terminal;
use crate::sandbox::{Conversation, PROGRAM, Sandbox};

const PUBLIC: &str = "https://calm-river-green-hat.trycloudflare.com/";

/// The lines have the form that `quick_tunnel.go` in cloudflared's repository gives them.
const START: &str = r#"echo "$@" > arguments; echo $$ > pid
log() { echo "2027-01-31T19:00:00Z INF $1" >&2; }
log "Thank you for trying Cloudflare Tunnel. See https://www.cloudflare.com/website-terms/ and https://developers.cloudflare.com/"
log "Requesting new quick Tunnel on trycloudflare.com..."
"#;
const OPEN: &str = r#"log "+------------------------------------------------------+"
log "|  Your quick Tunnel has been created! Visit it at:    |"
log "|  https://calm-river-green-hat.trycloudflare.com      |"
log "+------------------------------------------------------+"
"#;
const FAIL: &str = r#"printf 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host\033[2J\n' >&2; exit 1"#;
/// It writes more than a pipe holds, which would stop it if nobody read on.
const GO_ON: &str = r#"i=0; while [ $i -lt 3000 ]; do log "Registered tunnel connection connIndex=0"; i=$((i+1)); done
echo > running; exec /bin/sleep 600"#;

/// A host whose `PATH` has only these programs.
fn host_with(sandbox: &Sandbox, programs: &[(&str, &str)], flags: &str) -> std::process::Command {
    std::fs::create_dir_all(sandbox.path("bin")).unwrap();
    for (name, script) in programs {
        let path = format!("bin/{name}");
        sandbox.write(&path, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(sandbox.path(&path), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut command = sandbox.command(PROGRAM, &format!("{HOST} {flags}"));
    command.env("PATH", sandbox.path("bin"));
    command
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn tunnel_process(sandbox: &Sandbox) -> Pid {
    eventually("the tunnel", || sandbox.path("running").exists());
    Pid::from_raw(sandbox.text("pid").trim().parse().unwrap()).unwrap()
}

/// A process whose parent has died may stay a zombie in a container.
fn has_ended(process: Pid) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/stat", process.as_raw_nonzero()));
    test_kill_process(process).is_err() || status.is_ok_and(|status| status.contains(") Z "))
}

#[test]
fn the_tunnels_address_is_used_for_links_until_it_stops() {
    let sandbox = Sandbox::new();
    let script = [START, OPEN, GO_ON].concat();
    let mut command =
        host_with(&sandbox, &[("cloudflared", &script)], "--share --players Ann,Bob --json");
    let mut host =
        Conversation::with(command.stdout(std::process::Stdio::piped()).spawn().unwrap());
    let (first, opened) = (host.reply(), host.reply());
    let (listen, code) = (first["listen"].as_str().unwrap(), opened["table"].as_str().unwrap());
    assert_eq!(
        json!([first["url"], opened["link"]]),
        json!([PUBLIC, format!("{PUBLIC}#table={code}")])
    );
    assert_eq!(
        sandbox.text("arguments"),
        format!("tunnel --no-autoupdate --url http://{listen}\n")
    );
    let invitation = || {
        let url = format!("http://{listen}/api/tables/{code}/page");
        ok(send("POST", &url, "", r#"{"what":"invitation"}"#))["link"].clone()
    };
    assert_eq!(invitation(), opened["link"]);

    rustix::process::kill_process(tunnel_process(&sandbox), Signal::TERM).unwrap();
    assert_eq!(host.until("host")["url"], format!("http://{listen}/"));
    assert_eq!(invitation(), format!("http://{listen}/#table={code}"));
}

#[test]
fn the_tunnel_ends_with_the_host_however_that_ends() {
    use rexpect::process::Signal::{SIGINT, SIGKILL, SIGTERM};
    for signal in [SIGINT, SIGTERM, SIGKILL] {
        let sandbox = Sandbox::new();
        let script = [START, OPEN, GO_ON].concat();
        let command = host_with(&sandbox, &[("cloudflared", &script)], "--share --players Ann,Bob");
        let mut terminal = Terminal::sized(command, 100, 40);
        let screen = terminal.shows("loses nothing").screen();
        for expected in [PUBLIC, "█▀▀▀▀▀█", "on the internet", "half a minute"] {
            assert!(screen.replace('\n', " ").contains(expected), "{screen}");
        }
        let tunnel = tunnel_process(&sandbox);
        terminal.kill(signal);
        eventually("the tunnel's end", || has_ended(tunnel));
    }
}

#[test]
fn without_a_tunnel_the_game_goes_on_at_home() {
    let failing = [START, FAIL].concat();
    for (programs, advice) in
        [(&[][..], "not on the PATH"), (&[("cloudflared", &*failing)][..], "no such host")]
    {
        let sandbox = Sandbox::new();
        let mut terminal = Terminal::sized(host_with(&sandbox, programs, "--share"), 200, 50);
        let screen = terminal.shows("loses nothing").screen().replace('\n', " ");
        assert!(screen.contains(advice) && screen.contains("goes on at home"), "{screen}");
        assert!(
            screen.contains("http://127.0.0.1:") && !screen.contains("now on the internet"),
            "{screen}"
        );
        assert!(!terminal.has_ever_shown("\x1b[2J"));
    }
}

#[test]
fn the_computer_stays_awake_only_while_people_play() {
    let sandbox = Sandbox::new();
    let script = "echo > awake; /bin/cat; echo > released";
    let programs = [("systemd-inhibit", script), ("caffeinate", script)];
    let mut command = host_with(&sandbox, &programs, "--watch-time 1500 --json");
    let process = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let host = super::Host::of(Conversation::with(process));
    let table = host.open(json!({ "players": "Ann,Bob" }));
    table.look();
    assert!(!sandbox.path("awake").exists());
    table.sit(0);
    eventually("the wake lock", || sandbox.path("awake").exists());
    eventually("its release", || sandbox.path("released").exists());
}

#[test]
fn a_host_that_nobody_reaches_suggests_the_firewall_and_the_wi_fi() {
    let sandbox = Sandbox::new();
    sandbox.terminal(&format!("{HOST} --watch-time 100")).shows("Wi-Fi").shows("firewall");
}
