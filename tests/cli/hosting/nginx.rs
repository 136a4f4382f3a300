//! A host behind nginx, over https and in a subfolder, with the settings that the manual gives.

use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use serde_json::json;

use super::ok;
use crate::sandbox::{Conversation, PROGRAM, Sandbox};

#[test]
#[ignore = "it needs nginx and openssl, which .ci/run installs"]
fn a_table_is_joined_through_nginx() {
    let sandbox = Sandbox::new();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let public = format!("https://127.0.0.1:{port}/thief/");
    let inner = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut process = sandbox
        .converse(&format!("host --listen {inner} --public-url {}", public.trim_end_matches('/')));
    let first = process.reply();
    assert_eq!(first["url"], public);
    let host = super::Host {
        process,
        url: format!("http://{inner}/"),
        key: first["key"].as_str().unwrap().into(),
    };

    let request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    assert!(sandbox.command("openssl", request).output().unwrap().status.success());
    let manual = include_str!("../../../docs/hosting.md").split("```nginx").nth(1).unwrap();
    let location =
        manual.split("```").next().unwrap().replace("127.0.0.1:1979", &inner.to_string());
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|it| format!("{it}_temp_path temp;"))
        .concat();
    let server = format!(
        "listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; {location}"
    );
    let config = format!(
        "daemon off; master_process off; pid pid; events {{}} http {{ access_log access.log; {temporary} server {{ {server} }} }}"
    );
    sandbox.write("nginx.conf", config);
    let mut nginx = sandbox.command("nginx", "-e error.log -c nginx.conf -p");
    let mut nginx =
        Conversation::with(nginx.arg(sandbox.path("")).stdout(Stdio::piped()).spawn().unwrap());
    while TcpStream::connect(("127.0.0.1", port)).is_err() {
        assert!(nginx.child.try_wait().unwrap().is_none(), "{}", sandbox.text("error.log"));
    }

    let [ann, bob] = host.rivals();
    ok(bob.call("DELETE", "/seats/1"));
    let join = format!("join {} --as Bob --ask --json", bob.at(&public).link());
    sandbox.run(&join, "").fails(1, "certificate");
    let mut guest = sandbox.command(PROGRAM, &join);
    guest.env("SSL_CERT_FILE", "cert.pem").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut guest = Conversation::with(guest.spawn().unwrap());
    // Bob's seat has been held, so Ann must let the new device in.
    ann.answer_request(true);
    guest.until("turn");
    ok(ann.give("end"));
    assert_eq!(guest.until("turn")["player"], "Bob");
    assert_eq!(guest.say("end").until("turn")["legal"], json!([]));
    let link = guest.say("link").until("link")["link"].take();
    let log = sandbox.text("access.log");
    assert!(
        log.contains("/thief/api/tables/")
            && !log.contains(link.as_str().unwrap().rsplit('=').next().unwrap())
    );
}
