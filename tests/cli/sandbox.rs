//! Runs the program in a directory of its own, which is also its home.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_stop-thief");

pub struct Sandbox(TempDir);

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// One run, in a sandbox that is then thrown away.
pub fn run(args: &str, input: impl AsRef<[u8]>) -> Run {
    Sandbox::new().run(args, input)
}

fn piped(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn command(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.env("HOME", self.0.path()).env("XDG_STATE_HOME", self.path("state"));
        command.env("TERM", "xterm").env("STOP_THIEF_PLAYER", "true").env("LC_ALL", "C.UTF-8");
        command.env("NO_PROXY", "*");
        ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"]
            .iter()
            .for_each(|name| _ = command.env_remove(name));
        command
    }

    pub fn spawn(&self, args: &str) -> Child {
        piped(&mut self.command(PROGRAM, args))
    }

    pub fn run(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(PROGRAM, args), input.as_ref())
    }

    /// Starts a run with `--json`, to talk to line by line.
    pub fn converse(&self, args: &str) -> Conversation {
        Conversation::with(self.spawn(&format!("{args} --json")))
    }
}

impl Run {
    pub fn of(mut command: Command, input: &[u8]) -> Self {
        let mut child = piped(&mut command);
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        let status = output.status.code().unwrap();
        assert!(status <= 2, "{command:?} crashed: {err}");
        Self { status, out, err }
    }

    /// The output of a run that must have succeeded without a word of complaint.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (0, ""));
        self.out
    }

    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    pub fn last(&self) -> Value {
        self.objects().pop().expect(&self.err)
    }

    /// Each object's event, with blanks between them.
    pub fn events(&self) -> String {
        let objects = self.objects();
        objects.iter().map(|object| object["event"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn fails(&self, status: i32, cause: &str) {
        assert!(self.status == status && self.err.contains(cause), "wanted {cause:?}: {self:?}");
    }
}

pub struct Conversation {
    pub child: Child,
    replies: BufReader<ChildStdout>,
}

impl Conversation {
    pub fn with(mut child: Child) -> Self {
        Self { replies: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// The next object with this event.
    pub fn until(&mut self, event: &str) -> Value {
        std::iter::repeat_with(|| self.reply()).find(|object| object["event"] == event).unwrap()
    }

    pub fn say(&mut self, line: &str) -> &mut Self {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
        self
    }

    pub fn reply(&mut self) -> Value {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }
}

/// Ends the program as `kill -9` does.
impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
