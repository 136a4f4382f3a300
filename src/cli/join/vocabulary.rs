//! The commands that only a hosted table has, for help and completion.

use crate::engine::Usage;

const fn usage(form: &'static str, help: &'static str) -> Usage {
    Usage { form, short: "", help }
}

pub const TABLE_COMMANDS: [Usage; 13] = [
    usage("who", "list who is here or away, and their wins"),
    usage("undo", "ask the others to take back a person's last move"),
    usage("agree", "agree to the undo that somebody asks for"),
    usage("refuse", "refuse that undo, or withdraw your own request"),
    usage("show", "draw the position again"),
    usage("link", "show a private link that moves your seat to another device"),
    usage("admit [N]", "let in the new device that asks for a seat with the number N"),
    usage("deny [N]", "turn that device away"),
    usage("free [NAME]", "give up your seat; the host's link can free any"),
    usage("bot NAME", "with the host's link: a bot plays until they return"),
    usage("close", "with the host's link: delete the table"),
    usage("playback", "watch the last game that is over, with the thief in sight"),
    usage("save FILE", "save that game in a file"),
];
