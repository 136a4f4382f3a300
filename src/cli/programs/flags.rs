//! The flags that name programs, and say how they are treated.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result};
use clap::Args;

use super::traffic::TrafficLog;
use crate::text::narrowed;

const HEADING: &str = "Programs as players";

/// A program's name and its arguments.
#[derive(Clone, Debug)]
pub struct CommandLine {
    pub program: String,
    pub args: Vec<String>,
}

impl FromStr for CommandLine {
    type Err = Error;

    fn from_str(command: &str) -> Result<Self> {
        let words = if cfg!(windows) { split_for_windows(command) } else { shlex::split(command) };
        let words = words.context("a quote in the command is not closed")?;
        let (program, args) = words.split_first().context("the command is empty")?;
        Ok(Self { program: program.clone(), args: args.into() })
    }
}

/// Splits a command into words, and keeps every backslash, since Windows has them in its paths.
/// Gives `None` if a quote is not closed.
fn split_for_windows(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    for character in command.chars() {
        // Inside a word, a single quote is an apostrophe, as in C:\Users\O'Brien.
        let opens_quote = character == '"' || (character == '\'' && word.is_none());
        if open_quote == Some(character) {
            open_quote = None;
        } else if open_quote.is_none() && opens_quote {
            open_quote = Some(character);
            word.get_or_insert_default();
        } else if open_quote.is_none() && character.is_ascii_whitespace() {
            words.extend(word.take());
        } else {
            word.get_or_insert_default().push(character);
        }
    }
    if open_quote.is_some() {
        return None;
    }
    words.extend(word);
    Some(words)
}

fn named_command_line(text: &str) -> Result<(String, CommandLine)> {
    let (name, command) =
        text.split_once('=').context("name its seat, as in: --bot 'Py=python3 bot.py'")?;
    Ok((name.trim().into(), command.parse()?))
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = narrowed(text).parse().ok().filter(|value| (0.001..=86_400.0).contains(value));
    seconds.map(Duration::from_secs_f64).context("give seconds, from 0.001 to 86400")
}

#[derive(Args)]
pub struct ProgramFlags {
    /// Let this program play the seat NAME of --players or --thief. It may be repeated
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command_line, help_heading = HEADING)]
    pub bot: Vec<(String, CommandLine)>,
    #[command(flatten)]
    pub options: ProgramOptionFlags,
    /// In a match, save each game that a program loses in this folder
    #[arg(long, value_name = "DIR", requires_all = ["bot", "games"], help_heading = HEADING)]
    pub save_lost: Option<PathBuf>,
}

#[derive(Args)]
pub struct ProgramOptionFlags {
    /// A program's time for a move. Its first gets 10 more [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "bot", help_heading = HEADING)]
    think: Option<Duration>,
    /// Add all that programs are sent, answer and write to standard error to FILE
    #[arg(long, value_name = "FILE", requires = "bot", help_heading = HEADING)]
    log: Option<PathBuf>,
}

/// The time limit and the log, which all programs of a run share.
#[derive(Clone)]
pub struct ProgramOptions {
    pub think: Duration,
    pub traffic: TrafficLog,
}

impl ProgramOptionFlags {
    pub fn open(&self) -> Result<ProgramOptions> {
        let traffic = self.log.as_deref().map(TrafficLog::open).transpose()?.unwrap_or_default();
        Ok(ProgramOptions { think: self.think.unwrap_or(Duration::from_secs(5)), traffic })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_keeps_backslashes_and_groups_words_by_quotes() {
        let cases: [(&str, &[&str]); 7] = [
            (r"python examples\bot.py", &["python", r"examples\bot.py"]),
            (r"  \\server\bots\bot.exe   #1 ", &[r"\\server\bots\bot.exe", "#1"]),
            (r#""C:\My Bots\bot.exe" --in="C:\a b\""#, &[r"C:\My Bots\bot.exe", r"--in=C:\a b\"]),
            (r"python 'my bots\bot.py'", &["python", r"my bots\bot.py"]),
            (r"C:\Users\O'Brien\bot.exe fast", &[r"C:\Users\O'Brien\bot.exe", "fast"]),
            (r#"bot "" 'say "hi"'"#, &["bot", "", r#"say "hi""#]),
            (" ", &[]),
        ];
        for (command, words) in cases {
            assert_eq!(split_for_windows(command).unwrap(), words, "{command}");
        }
        assert_eq!(split_for_windows(r#"python "bot.py"#), None);
        assert_eq!(split_for_windows("python 'bot.py"), None);
    }

    #[test]
    fn a_backslash_escapes_only_outside_windows() {
        let command_line: CommandLine = r"python examples\bot.py".parse().unwrap();
        let expected = if cfg!(windows) { r"examples\bot.py" } else { "examplesbot.py" };
        assert_eq!(command_line.args, [expected]);
    }
}
