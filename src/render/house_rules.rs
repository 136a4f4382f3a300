//! The house rules, as flags and in words.

use crate::text::counted;
use crate::thief::{Grab, HouseRules};

/// The house rules, as the flags that give them.
pub fn flags(rules: HouseRules) -> String {
    let mut flags = Vec::new();
    if !rules.edition().is_original() {
        flags.push(format!("--rules {}", rules.edition()));
    }
    flags.push(format!("--stay {} --escape {}", rules.stay(), rules.escape()));
    flags.extend(rules.max_escapes().map(|most| format!("--max-escapes {most}")));
    flags.push(format!("--grab {}", rules.grab()));
    if !rules.wanted().is_classic() {
        flags.push(format!("--wanted {}", rules.wanted()));
    }
    flags.join(" ")
}

/// Each house rule that differs from the default, in words.
pub fn unusual_rules(rules: HouseRules) -> Vec<String> {
    let usual = HouseRules::default().with_edition(rules.edition());
    let mut unusual = Vec::new();
    if rules.stay() != usual.stay() {
        unusual.push(format!("stays put {}% of the time", rules.stay()));
    }
    if rules.escape() != usual.escape() {
        unusual.push(format!("escapes {}% of arrests", rules.escape()));
    }
    unusual.extend(rules.max_escapes().map(|most| format!("at most {}", counted(most, "escape"))));
    match rules.grab() {
        Grab::All => {}
        Grab::Indoor => unusual.push("may pass loot outdoors".into()),
        Grab::Never => unusual.push("may pass any loot".into()),
    }
    unusual
}
