//! The house rules, as flags and in words.

use crate::text::counted;
use crate::thief::{Grab, HouseRules};

/// The house rules, as the flags that give them.
pub fn flags(rules: HouseRules) -> String {
    let limit =
        rules.max_escapes().map(|most| format!(" --max-escapes {most}")).unwrap_or_default();
    let wanted = Some(rules.wanted()).filter(|wanted| !wanted.is_classic());
    let wanted = wanted.map(|wanted| format!(" --wanted {wanted}")).unwrap_or_default();
    let (stay, escape, grab) = (rules.stay(), rules.escape(), rules.grab());
    let edition = Some(rules.edition()).filter(|edition| !edition.is_original());
    let edition = edition.map(|edition| format!("--rules {edition} ")).unwrap_or_default();
    format!("{edition}--stay {stay} --escape {escape}{limit} --grab {grab}{wanted}")
}

/// Each house rule that differs from the default, in words.
pub fn unusual_rules(rules: HouseRules) -> Vec<String> {
    let usual = HouseRules::default().with_edition(rules.edition());
    let grab = match rules.grab() {
        Grab::All => None,
        Grab::Indoor => Some("may pass loot outdoors"),
        Grab::Never => Some("may pass any loot"),
    };
    let rules = [
        (rules.stay() != usual.stay()).then(|| format!("stays {}%", rules.stay())),
        (rules.escape() != usual.escape()).then(|| format!("escapes {}%", rules.escape())),
        rules.max_escapes().map(|most| format!("at most {}", counted(most, "escape"))),
        grab.map(String::from),
    ];
    rules.into_iter().flatten().collect()
}
