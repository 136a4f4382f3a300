//! What is generated from the flags: completion scripts and the man page.

use std::io;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

const NAME: &str = "stop-thief";

pub fn completions(mut program: Command, shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, NAME, &mut script);
    // clap_complete's bash script spells a name with a hyphen in two ways.
    String::from_utf8_lossy(&script).replace("stop__subcmd__thief", "stop__thief")
}

/// One page, with a section for each mode. clap_mangen would write a page for each.
pub fn man_page(program: Command) -> io::Result<String> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    let man = Man::new(program.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut page =
        String::from_utf8_lossy(&page).into_owned() + &examples(&program, ".SH EXAMPLES");
    program.get_subcommands().try_for_each(|mode| add_mode(mode, NAME, &mut page))?;
    Ok(page)
}

fn add_mode(mode: &Command, parent: &str, page: &mut String) -> io::Result<()> {
    let name = format!("{parent} {}", mode.get_name());
    let man = Man::new(mode.clone());
    let mut section = Vec::new();
    man.render_description_section(&mut section)?;
    man.render_synopsis_section(&mut section)?;
    man.render_options_section(&mut section)?;
    *page += &format!(".SH \"{}\"\n", name.to_uppercase());
    for line in String::from_utf8_lossy(&section).lines() {
        page.extend([if line.starts_with(".SH") { ".PP" } else { line }, "\n"]);
    }
    *page += &examples(mode, ".PP");
    mode.get_subcommands().try_for_each(|inner| add_mode(inner, &name, page))
}

/// The examples of `--help`, in lines that are not refilled.
fn examples(command: &Command, heading: &str) -> String {
    let Some(text) = command.get_after_help() else { return String::new() };
    let text = text.to_string().replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
    format!("{heading}\n.nf\n{}\n.fi\n", text.trim_start_matches("Examples:\n"))
}
