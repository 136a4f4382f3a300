//! The program's two helps: `-h` with what most people want, and `--help` with every mode and flag.

use clap::{Arg, Command};
use itertools::Itertools;

pub const SHORT: &str = "\
An unofficial replacement for the Electronic Crime Scanner of Stop Thief (1979)

Usage: stop-thief [MODE] [OPTIONS]

  stop-thief        The scanner: type clue at its prompt
  stop-thief solo   New here? Short lessons, and then cases to solve alone
  stop-thief play   The whole game with no box, against a bot or friends
  stop-thief host   The same, with a phone for each player

The scanner's options:
  --seed N          Any number. The same number always gives the same thief
  --reveal          Show the thief's space with every clue
  --keypad          Use a large display, with one key for each command
  --resume          Go on with the last game
  --mute            Play no sounds

In a script:  echo 'clue 5' | stop-thief --seed 7 --json

stop-thief --help lists every mode and option.
stop-thief MODE --help explains one mode.
";

/// The headings of `--help`, with their modes. Any mode not named here goes under the last.
const GROUPS: [(&str, &str); 5] = [
    ("Playing", "solo play host join puzzle"),
    ("Saved games", "games playback review"),
    ("Boards and clues", "track board simulate sounds"),
    ("Other games", "parlor"),
    ("For your shell", ""),
];

/// The layout of `--help`. clap cannot put modes in groups itself.
pub fn template(program: &Command) -> String {
    let group_of = |mode: &Command| {
        let has = |(_, names): &(&str, &str)| names.split(' ').any(|name| name == mode.get_name());
        GROUPS.iter().position(has).unwrap_or(GROUPS.len() - 1)
    };
    let mut text = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (index, (heading, names)) in GROUPS.iter().enumerate() {
        text += &format!("\n{heading}:\n");
        let modes = program.get_subcommands().filter(|mode| group_of(mode) == index);
        let place = |mode: &&Command| names.split(' ').position(|name| name == mode.get_name());
        for mode in modes.sorted_by_key(place) {
            text += &format!("  {:12} {}\n", mode.get_name(), mode.get_about().unwrap_or_default());
        }
    }
    text + "\n{all-args}{after-help}"
}

/// The flags that `-h` shows for each mode. A mode that is not named here has few, and shows all.
const COMMON_FLAGS: [(&str, &str); 8] = [
    ("play", "players rules coop thief wanted assist resume plain mute"),
    ("solo", "list date export import plain mute"),
    ("host", "share players rules coop thief wanted"),
    ("join", "as plain mute"),
    ("puzzle", "clues seed wanted resume"),
    ("track", "wanted resume json"),
    ("simulate", "cases length board town wanted json"),
    ("playback", "reveal assist plain mute"),
];

/// Leaves only the common flags and the first examples in the help of `mode`.
pub fn shortened(mut mode: Command) -> Command {
    const MAX_EXAMPLE_LINES: usize = 4;
    let name = mode.get_name().to_owned();
    let Some((_, common)) = COMMON_FLAGS.iter().find(|(other, _)| *other == name) else {
        return mode;
    };
    // A mode's flags are added only when it is built.
    mode.build();
    let shorten = |flag: Arg| match flag.get_long() {
        Some(long) if common.split(' ').any(|it| it == long) => flag.help_heading(None),
        Some(_) => flag.hide(true),
        None => flag,
    };
    let examples = mode.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples = examples.lines().take(MAX_EXAMPLE_LINES).join("\n");
    let more = format!("stop-thief {name} --help lists every option.");
    mode.bin_name(format!("stop-thief {name}"))
        .mut_args(shorten)
        .after_help(format!("{examples}\n\n{more}"))
}
