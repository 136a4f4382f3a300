//! The one loop behind every prompt, at a terminal or from a script.

use std::cell::RefCell;
use std::ops::{ControlFlow, RangeInclusive};

use anyhow::{Result, anyhow, bail};
use serde_json::json;
use stop_thief::text::{first_word, nearest, quoted};

use super::script::{self, Script};
use super::{Console, Failure};

/// A command, as `help` and completion know it.
#[derive(Clone, Copy)]
pub struct Command {
    /// Its name, and then its arguments. Those in brackets are optional.
    pub usage: &'static str,
    pub short: &'static str,
    /// One line for the list, and then perhaps more for `help COMMAND`.
    pub help: &'static str,
}

impl Command {
    pub const fn new(usage: &'static str, short: &'static str, help: &'static str) -> Self {
        Self { usage, short, help }
    }

    pub fn name(&self) -> &'static str {
        first_word(self.usage).0
    }

    fn summary(&self) -> &'static str {
        self.help.lines().next().unwrap_or_default()
    }
}

pub const SAVE: Command = Command::new(
    "save FILE",
    "",
    "save the game there, from now on\n\
     Continue it later with --save FILE. Another game's file is never overwritten.",
);
pub const SOUND: Command = Command::new("sound [on|off]", "", "turn the sound on or off");
const HELP: Command = Command::new("help [COMMAND]", "", "this list, or more about one command");
const QUIT: Command = Command::new("quit", "q", "leave (or press Ctrl-D)");

/// What a prompt does.
pub trait Mode {
    /// Its commands, apart from `help` and `quit`.
    fn commands(&self) -> Vec<Command>;

    /// What `help` says under the commands.
    fn guide(&self) -> String;

    /// Greets a person, or tells a script what it needs before its first line.
    fn start(&mut self, console: &mut Console) -> Result<()>;

    /// Runs one of [`Self::commands`], by its full name.
    fn run(&mut self, console: &mut Console, command: &str, args: &str) -> Result<()>;

    /// Runs a line that starts with no command, if it means something here.
    fn run_other(&mut self, _console: &mut Console, _line: &str) -> Option<Result<()>> {
        None
    }

    /// Follows every command that succeeded.
    fn conclude(&mut self, _console: &mut Console) {}

    /// Takes leave of a person.
    fn finish(&mut self, _console: &mut Console) {}

    fn prompt(&self) -> String {
        "> ".into()
    }

    /// Whole lines for completion to offer, beyond the commands' names.
    fn choices(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Runs a mode until `quit` or the end of the input.
pub fn run(mode: &mut dyn Mode, console: &mut Console) -> Result<()> {
    let commands: Vec<_> = mode.commands().into_iter().chain([HELP, QUIT]).collect();
    if !console.live {
        console.serve_script();
        mode.start(console)?;
        return each_line(console, |console, line| obey(mode, console, &commands, line));
    }

    console.editor.hints = console.has_colour();
    mode.start(console)?;
    let mode = RefCell::new(mode);
    each_typed_line(
        console,
        |console| console.editor.read(&mode.borrow().prompt(), &commands, mode.borrow().choices()),
        |console, line| obey(*mode.borrow_mut(), console, &commands, line),
    )?;
    mode.borrow_mut().finish(console);
    Ok(())
}

/// Hands each line that a person types to `obey`, and reports those that fail.
pub fn each_typed_line(
    console: &mut Console,
    read: impl Fn(&mut Console) -> Result<Option<String>>,
    mut obey: impl FnMut(&mut Console, &str) -> Result<ControlFlow<()>>,
) -> Result<()> {
    while !console.is_broken() {
        console.report_silence();
        console.flush();
        console.forget_news();
        let result = read(console).and_then(|line| match line {
            None => Ok(ControlFlow::Break(())),
            Some(line) if line.len() > script::LONGEST_LINE => Err(script::too_long()),
            Some(line) => match line[..script::comment_start(line.as_bytes())].trim() {
                "" => Ok(ControlFlow::Continue(())),
                line => obey(console, line),
            },
        });
        match result {
            Ok(ControlFlow::Break(())) => break,
            Ok(ControlFlow::Continue(())) => {}
            Err(error) if error.is::<Failure>() => return Err(error),
            Err(error) => console.error(None, &error),
        }
    }
    console.report_silence();
    Ok(())
}

/// Hands each line of standard input to `obey`, and reports those that fail.
pub fn each_line(
    console: &mut Console,
    mut obey: impl FnMut(&mut Console, &str) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut script = Script::stdin();
    while !console.is_broken() {
        let result = match script.next(console) {
            Ok(None) => break,
            Ok(Some("")) => continue,
            Ok(Some(line)) => obey(console, line),
            Err(error) => Err(error),
        };
        match result {
            Ok(ControlFlow::Break(())) => break,
            Ok(ControlFlow::Continue(())) => {}
            Err(error) => {
                console.error(Some(script.number()), &error);
                if error.is::<Failure>() {
                    break;
                }
            }
        }
    }
    Ok(())
}

fn find<'a>(commands: &'a [Command], word: &str) -> Option<&'a Command> {
    let word = if word.eq_ignore_ascii_case("exit") { "quit" } else { word };
    commands.iter().find(|command| {
        word.eq_ignore_ascii_case(command.name()) || word.eq_ignore_ascii_case(command.short)
    })
}

fn unknown(commands: &[Command], word: &str) -> anyhow::Error {
    match nearest(word, commands.iter().map(Command::name)) {
        Some(meant) => anyhow!("unknown command {}: did you mean {meant}?", quoted(word)),
        None => anyhow!("unknown command {}: help lists the commands", quoted(word)),
    }
}

fn obey(
    mode: &mut dyn Mode,
    console: &mut Console,
    commands: &[Command],
    line: &str,
) -> Result<ControlFlow<()>> {
    let (word, args) = first_word(line);
    let Some(command) = find(commands, word) else {
        mode.run_other(console, line).unwrap_or_else(|| Err(unknown(commands, word)))?;
        mode.conclude(console);
        return Ok(ControlFlow::Continue(()));
    };
    let (name, expected) = first_word(command.usage);
    if expected.is_empty() && !args.is_empty() {
        bail!("{name} takes nothing after it, but got {}", quoted(args));
    }
    if args.is_empty() && !expected.is_empty() && !expected.starts_with('[') {
        bail!("{name} needs more: {}", command.usage);
    }
    match name {
        "help" => help(mode, console, commands, args)?,
        "sound" => sound(console, args)?,
        "quit" => console.emit(&json!({"event": "quit"})),
        _ => mode.run(console, name, args)?,
    }
    mode.conclude(console);
    Ok(if name == "quit" { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
}

fn help(mode: &dyn Mode, console: &mut Console, commands: &[Command], topic: &str) -> Result<()> {
    let title = |command: &Command| match command.short {
        "" => command.usage.to_owned(),
        short => format!("{}, {short}", command.usage),
    };
    let text = if topic.is_empty() {
        let width = commands.iter().map(|command| title(command).len()).max().unwrap_or(0);
        let row = |command| format!("  {:width$}  {}\n", title(command), Command::summary(command));
        commands.iter().map(row).collect::<String>() + &mode.guide()
    } else {
        let command = find(commands, topic).ok_or_else(|| unknown(commands, topic))?;
        format!("{}: {}", title(command), command.help)
    };
    console.reply(json!({"event": "help", "text": text}), &text);
    Ok(())
}

fn sound(console: &mut Console, setting: &str) -> Result<()> {
    match setting.to_lowercase().as_str() {
        "" => {}
        "on" => console.speaker.switch(true),
        "off" => console.speaker.switch(false),
        _ => bail!("sound takes on or off, not {}", quoted(setting)),
    }
    let on = console.speaker.is_on();
    let text = match (on, console.live) {
        (true, true) => "Sound is on.",
        (true, false) => "Sound is on, but only plays at a terminal.",
        (false, _) => "Sound is off.",
    };
    console.reply(json!({"event": "sound", "on": on}), text);
    Ok(())
}

/// A command's optional number, or `default` without one.
pub fn number(
    command: &str,
    args: &str,
    range: RangeInclusive<usize>,
    default: usize,
) -> Result<usize> {
    if args.is_empty() {
        return Ok(default);
    }
    let grouped = |number: usize| indicatif::HumanCount(number as u64).to_string();
    let number = args.replace(',', "").parse().ok().filter(|&number| {
        range.contains(&number) && (!args.contains(',') || grouped(number) == args)
    });
    number.ok_or_else(|| {
        let (least, most) = (range.start(), grouped(*range.end()));
        anyhow!("{command} takes a number from {least} to {most}, not {}", quoted(args))
    })
}
