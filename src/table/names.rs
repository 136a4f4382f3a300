//! Whether the names in a new game can be told apart by eye.

use itertools::Itertools;
use strum::VariantArray;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use super::seat::name_on_screen;
use super::{Level, Players};
use crate::error::{Result, refuse};
use crate::text::quoted;

/// This character draws nothing, but Unicode counts it as a symbol.
const BRAILLE_BLANK: char = '\u{2800}';

/// A skeleton leaves out the characters that Unicode calls default ignorable.
fn is_invisible(c: char) -> bool {
    skeleton(c.encode_utf8(&mut [0; 4])).next().is_none()
}

/// A name with plain letters for full-width and styled ones, single spaces, and nothing invisible.
fn normalized(name: &str) -> String {
    let visible: String = name.nfkd().filter(|&c| !is_invisible(c)).collect();
    let words = visible.split(|c: char| c.is_whitespace() || c == BRAILLE_BLANK);
    words.filter(|word| !word.is_empty()).join(" ")
}

fn look_the_same(one: &str, other: &str) -> bool {
    let plain_one = normalized(one);
    let plain_other = normalized(other);
    // Skeletons take "rn" for "m" and "I" for "l", but Arnie and Amie are two names.
    if plain_one.is_ascii() && plain_other.is_ascii() {
        return plain_one.eq_ignore_ascii_case(&plain_other);
    }
    // A letter may have a double in one case only: Cyrillic В looks like B, but в is not like b.
    let have_one_skeleton = |one: &str, other: &str| skeleton(one).eq(skeleton(other));
    have_one_skeleton(&plain_one, &plain_other)
        || have_one_skeleton(&plain_one.to_lowercase(), &plain_other.to_lowercase())
        || have_one_skeleton(&plain_one.to_uppercase(), &plain_other.to_uppercase())
        // Normalizing can undo a likeness: it turns Greek ϲ, which looks like c, into ς.
        || have_one_skeleton(one, other)
}

/// Refuses a person's name that cannot be seen, or that looks like a seat's number or a bot.
fn check_name(name: &str) -> Result<()> {
    let plain = normalized(name);
    if plain.chars().all(|c| c == ' ' || is_combining_mark(c)) {
        refuse!(Settings, "a player's name is invisible: give each person a name that can be read");
    }
    if plain.parse::<u64>().is_ok() {
        refuse!(Settings, "{} is a number, which would stand for a seat: list names", quoted(name));
    }
    let shown = quoted(name);
    for bot in Level::VARIANTS.iter().map(|level| level.name()) {
        let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        if look_the_same(name, bot) || look_the_same(unnumbered, &name_on_screen(bot, true)) {
            refuse!(Settings, "the name {shown} looks like the bot {bot}: choose another name");
        }
    }
    Ok(())
}

impl Players {
    /// Refuses a name that is invisible, or that looks like another player's or a bot's.
    ///
    /// Call this before starting a new game. Parsing does not, because a stored game may have such
    /// names and must still open.
    pub fn check_names(&self) -> Result<()> {
        for seat in self.seats().filter(|&seat| !self.is_bot(seat)) {
            let name = self.name(seat);
            check_name(&name)?;
            for other in self.seats() {
                let is_new_pair = other.0 < seat.0 || self.is_bot(other);
                if !is_new_pair || !look_the_same(&name, &self.name(other)) {
                    continue;
                }
                let advice = if self.thief() == Some(seat) {
                    "one name cannot be both the thief and a detective"
                } else {
                    "each person needs their own"
                };
                refuse!(
                    Settings,
                    "the name {} is repeated, because it looks the same as {}: {advice}",
                    quoted(&name),
                    quoted(&self.name(other))
                );
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(names: &str) -> String {
        let players: Players = names.parse().expect("a stored game with these names opens");
        players.check_names().expect_err(names).to_string()
    }

    #[test]
    fn names_that_look_the_same_are_repeated() {
        for names in [
            "Mary Jo,Mary\u{a0}Jo",
            "Mary Jo,Mary  Jo",
            "Mary Jo,mary\u{3000}jo",
            "Mary Jo,Mary \u{200b} Jo",
            "Ann,A\u{200d}nn",
            "Ann,Ann\u{ad}",
            "Ann,Ann\u{fe0f}",
            "Ann,\u{3164}Ann\u{2800}",
            "Zo\u{eb},ZOE\u{308}",
            "Strauß,STRAUSS",
            "Ann,Ａｎｎ",
            "Ann,𝐀𝐧𝐧",
            "Ann,\u{410}nn",
            "bob,\u{412}\u{43e}b",
            "Ian,\u{399}an",
            "Nick,Ni\u{3f2}k",
            "hard2,hard,hard",
        ] {
            assert!(refusal(names).contains("is repeated"), "{names}");
        }
    }

    #[test]
    fn a_name_must_be_visible_and_unlike_a_bot_or_a_number() {
        for name in ["\u{200b}", "\u{3164}", "\u{2800}", "\u{200d} \u{feff}", "\u{301}"] {
            assert!(refusal(name).contains("invisible"), "{name:?}");
        }
        for name in ["h\u{430}rd", "Ｅａｓｙ", "medium\u{200b}"] {
            assert!(refusal(name).contains("looks like the bot"), "{name:?}");
        }
        assert!(refusal("Ann,１").contains("is a number"));
    }

    #[test]
    fn names_that_look_different_are_accepted() {
        for names in [
            "Amie,Arnie,Kai,Kal",
            "José,Jose,Zoë,Zoe",
            "Mary Jo,MaryJo",
            "Анна,Anna,Άννα",
            "李明,李朋,민수,민서",
            "राम,रमा,علي,عمر",
            "🦊,🐺,❤\u{fe0f}",
            "Hardy,Ward,hard,hard",
        ] {
            assert_eq!(names.parse::<Players>().unwrap().check_names(), Ok(()), "{names}");
        }
    }
}
