//! The loops that hand lines to a mode, from a terminal or from a script.

use std::ops::ControlFlow;

use anyhow::Result;

use super::console::Console;
use super::exit::ExitError;
use super::script::{self, Script};

/// Hands each line that a person types to `execute`, and reports those that fail.
pub fn each_typed_line(
    console: &mut Console,
    read: impl Fn(&mut Console) -> Result<Option<String>>,
    mut execute: impl FnMut(&mut Console, &str) -> Result<ControlFlow<()>>,
) -> Result<()> {
    while !console.is_broken() {
        console.report_silence();
        console.flush();
        console.mark_as_read();
        let result = read(console).and_then(|line| match line {
            None => Ok(ControlFlow::Break(())),
            Some(line) if line.len() > script::MAX_LINE_BYTES => Err(script::too_long()),
            Some(line) => match script::without_comment(&line) {
                "" => Ok(ControlFlow::Continue(())),
                line => execute(console, line),
            },
        });
        match result {
            Ok(ControlFlow::Break(())) => break,
            Ok(ControlFlow::Continue(())) => {}
            Err(error) if error.is::<ExitError>() => return Err(error),
            Err(error) => console.error(None, &error),
        }
    }
    console.report_silence();
    Ok(())
}

/// Hands each line of standard input to `execute`, and reports those that fail.
/// Returns false if one of them stopped the script.
pub fn each_line(
    console: &mut Console,
    mut execute: impl FnMut(&mut Console, &str) -> Result<ControlFlow<()>>,
) -> bool {
    let mut script = Script::stdin();
    while !console.is_broken() {
        let result = match script.next(&mut || console.flush()) {
            Ok(None) => break,
            Ok(Some("")) => continue,
            Ok(Some(line)) => execute(console, line),
            Err(error) => Err(error),
        };
        match result {
            Ok(ControlFlow::Break(())) => break,
            Ok(ControlFlow::Continue(())) => {}
            Err(error) => {
                console.error(Some(script.number()), &error);
                if error.is::<ExitError>() {
                    return false;
                }
            }
        }
    }
    true
}
