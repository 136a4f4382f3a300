//! The commands of a prompt, as `help` and completion know them.

use itertools::Itertools;

use crate::error::{Error, ErrorKind, Result, refuse};
use crate::text::{nearest, quoted};
use crate::thief::Ruse;

/// The page has no prompt, so its build leaves out the command `help`, which it would have to download.
pub(crate) const HAS_HELP: bool = !cfg!(stop_thief_page);

/// How one command is typed.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    /// Its name, and then its arguments. Those in brackets are optional.
    pub form: &'static str,
    pub short: &'static str,
    /// One line for the list, and then perhaps more for `help COMMAND`.
    pub help: &'static str,
}

pub(crate) const fn usage(form: &'static str, short: &'static str, help: &'static str) -> Usage {
    Usage { form, short, help: if HAS_HELP { help } else { "" } }
}

impl Usage {
    pub fn name(&self) -> &'static str {
        &self.form[..self.form.bytes().position(|byte| byte == b' ').unwrap_or(self.form.len())]
    }

    pub(super) fn title(&self) -> String {
        [self.form, self.short].into_iter().filter(|part| !part.is_empty()).join(", ")
    }

    /// Refuses arguments where there should be none, and the reverse.
    pub(crate) fn check(&self, args: &str) -> Result<()> {
        let name = self.name();
        let expected = self.form[name.len()..].trim_ascii_start();
        if expected.is_empty() && !args.is_empty() {
            refuse!(Syntax, "{name} takes nothing after it, but got {}", quoted(args));
        } else if args.is_empty() && !expected.is_empty() && !expected.starts_with('[') {
            refuse!(Syntax, "{name} needs more: {}", self.form);
        }
        Ok(())
    }
}

pub(crate) const REPLAY: Usage = usage(
    "replay [K]",
    "",
    "hear a clue again: 0 is the latest, 1 the one before\n\
     It goes back as far as 9. Typing the digit alone does the same. Turns in which the thief did not move are skipped.",
);
pub(crate) const MOVE: Usage = usage(
    "move SPACE",
    "",
    "move the thief there, or just type the choice's letter\n\
     A trick may need more words, as in move 228 as door, or move 217 via 707. See help heist.",
);
pub(crate) const USE: Usage = usage(
    "use CARD",
    "",
    "play a movement card, or one of the thief's\nSee help cards, and help ruses for the thief's.",
);
pub(crate) const HISTORY: Usage = usage("history", "h", "list this thief's clues and arrests");
pub(crate) const WHERE: Usage = usage(
    "where [N]",
    "w",
    "list where the thief may be now, or after N more clues\n\
     The chances are exact. They use only the clues and arrests that the whole table heard.",
);
pub(crate) const WHY: Usage = usage(
    "why SPACE",
    "",
    "explain why the thief can or cannot be on that space\n\
     It draws his likeliest route there, or gives the shortest reason against it. While he is at \
     large it gives the chances away, as where does. Once the case is over, it is free. \
     why 148 at 3 asks about the third clue of the last closed case, and why 148 case 1 about another.",
);
pub(crate) const REVIEW: Usage = usage(
    "review",
    "",
    "go over the last thief's case, clue by clue\n\
     It shows where he was, where he could have been, and whether each arrest was a good guess. \
     At the end of a full game, it adds what each person could have done better.",
);
pub(crate) const MAP: Usage = usage(
    "map [AREA|all]",
    "m",
    "draw the board, with the chance of each space\n\
     On a short terminal it shows the part that matters. AREA is a digit or a name.",
);
pub(crate) const NEAR: Usage = usage(
    "near [SPACE...]",
    "",
    "list the spaces one move from these, or from your marks\n\
     It lists the neighbours, a doorway's two sides and a station's rides.",
);
pub(crate) const MARK: Usage = usage(
    "mark [SPACE...]",
    "",
    "mark where the thief may be, as in: mark 123 144\n\
     They belong to the latest clue, and fade when he moves. mark 123 at 4 puts one at the clue \
     that history numbers 4, and step goes on from there. With no space, it shows them.",
);
pub(crate) const STEP: Usage = usage(
    "step [SPACE...]",
    "",
    "move your marks to the spaces that fit the next clue\n\
     With no space, step shows the spaces that are one move from your marks. Name the ones that fit the next clue. \
     After an escape, mark the space that he ran from at its clue, and step once for each later one. \
     step back puts your marks back by one clue.",
);
pub(crate) const UNMARK: Usage =
    usage("unmark [SPACE...]", "", "remove those marks, or all of them");
pub(crate) const SAVE: Usage = usage(
    "save [FILE]",
    "",
    "save the game in FILE, now and after every command\n\
     Continue it later with --save FILE. Another game's file is never overwritten.\n\
     Without a name, it makes sure that the game is saved, and says where.",
);
pub(crate) const RULES: Usage = usage("rules", "", "show the seed, the board and the house rules");
pub(crate) const SOUND: Usage = usage("sound [on|off]", "", "turn the sound on or off");
pub(crate) const EVERYWHERE: [Usage; 2] = [
    usage("help [COMMAND]", "", "show this list, or more about one command"),
    usage("quit", "q", "leave (or press Ctrl-D)"),
];

pub(crate) const CLUE_GUIDE: &str =
    "A clue is an area and a sound. 1 to 4 are buildings, and 5 to 8 are streets:
  Cr a crime   FL floor   dr a door   GL a window   St street   Sb subway ride
The thief moves one space for each clue, and never turns back. --- is no move.";

pub(crate) const OBSERVATIONS: &str = "Type what you hear, one observation or several to a line:
  1Cr  1 door  1glass   a clue: its area, then Cr, FL, dr, GL, St or Sb
  dr   door             a clue whose area nobody saw
  ?                     he moved, but nobody caught the clue
  stay  ---             he did not move
  at 148   not 148      a tip or an escape there; a wrong arrest there";

pub(crate) fn find<'a>(usages: &'a [Usage], word: &str) -> Option<&'a Usage> {
    let word = if word.eq_ignore_ascii_case("exit") { "quit" } else { word };
    let named = |usage: &&Usage| {
        word.eq_ignore_ascii_case(usage.name()) || word.eq_ignore_ascii_case(usage.short)
    };
    if word.is_empty() { None } else { usages.iter().find(named) }
}

pub(crate) fn unknown(usages: &[Usage], word: &str) -> Error {
    let is = |words: &[&str]| words.iter().any(|other| other.eq_ignore_ascii_case(word));
    let has = |name| find(usages, name).is_some();
    let advice = match nearest(word, usages.iter().map(Usage::name)) {
        _ if has("retry") && is(&["new", "again", "restart"]) => "retry opens another try".into(),
        _ if has("retry") && is(&["ask", "tip"]) => "a detective alone gets no tips".into(),
        _ if has("ask") && is(&["roll", "card"]) => {
            "these rules have movement cards, as in: run 148".into()
        }
        _ if has("ask") && is(&["tip"]) => "the card ask gets you one".into(),
        _ if has("card") && is(&["tip", "play"]) => {
            "card 1 plays your first card, and hand lists them. Some give a tip".into()
        }
        _ if has("use") && word.parse().is_ok_and(|ruse: Ruse| ruse != Ruse::Slip) => {
            format!("the thief types use {}, and then the move", word.to_lowercase())
        }
        Some(meant) => format!("did you mean {meant}?"),
        None => "help lists the commands".into(),
    };
    Error::new(ErrorKind::Syntax, format!("unknown command {}: {advice}", quoted(word)))
}
