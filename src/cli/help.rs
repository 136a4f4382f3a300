//! The program's two helps: `-h` for a newcomer, and `--help` with every mode and flag.

use clap::Command;

pub const SHORT: &str = "\
An unofficial replacement for the Electronic Crime Scanner of Stop Thief (1979)

Usage: stop-thief [MODE] [OPTIONS]

  stop-thief        The scanner: type clue at its prompt
  stop-thief solo   New here? Short lessons, and then cases to solve alone
  stop-thief play   The whole game with no box, against a bot or friends
  stop-thief host   The same, with a phone for each player

The scanner's options:
  --seed N          The same seed gives the same thief
  --reveal          Show his space with every clue
  --keypad          A large display, and one key to a command
  --resume          Go on with the last game
  --mute            Play no sounds

In a script:  echo 'clue 5' | stop-thief --seed 7 --json

stop-thief --help lists every mode and option.
stop-thief MODE --help explains one mode.
";

/// The headings of `--help`, with their modes. Any mode not named here goes under the last.
const GROUPS: [(&str, &str); 4] = [
    ("Playing", "solo play host join puzzle parlor"),
    ("Saved games", "games playback review"),
    ("Boards and clues", "track board simulate sounds"),
    ("More", ""),
];

/// The layout of `--help`. clap cannot put modes in groups itself.
pub fn template(program: &Command) -> String {
    let group_of = |mode: &Command| {
        let has = |(_, names): &(&str, &str)| names.split(' ').any(|name| name == mode.get_name());
        GROUPS.iter().position(has).unwrap_or(GROUPS.len() - 1)
    };
    let mut text = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (index, (heading, _)) in GROUPS.iter().enumerate() {
        text += &format!("\n{heading}:\n");
        for mode in program.get_subcommands().filter(|mode| group_of(mode) == index) {
            text += &format!("  {:12} {}\n", mode.get_name(), mode.get_about().unwrap_or_default());
        }
    }
    text + "\n{all-args}{after-help}"
}
