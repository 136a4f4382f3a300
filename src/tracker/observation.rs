//! What a table can learn about the thief, and how people type it.

use std::fmt;

use crate::board::{Area, Board, Space};
use crate::text::{listed, nearest, quoted};
use crate::thief::{Clue, Entry, Outcome, Scanner, Sound};

/// Something learned about the thief.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[non_exhaustive]
pub enum Observation {
    /// A clue.
    Clue(Clue),
    /// A clue whose area nobody saw, or a stay.
    Sound(Sound),
    /// He moved, but nobody caught the clue.
    Moved,
    /// A tip or an escape showed him there.
    At(Space),
    /// An arrest there was wrong.
    NotAt(Space),
}

crate::text::serialize_as_text!(Observation);

/// Why some text is not an observation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ObservationError(String);

impl Observation {
    /// What the table has learned of a scanner's latest thief from his clues and arrests.
    pub fn all_from(scanner: &Scanner) -> impl Iterator<Item = Self> {
        scanner.history().map(Self::from)
    }

    /// Reads observations as people type them: `1Cr, 1 door dr ? stay at 148 not 1-48`.
    pub fn parse_all(
        text: &str,
        board: &Board,
    ) -> impl Iterator<Item = Result<Self, ObservationError>> {
        let words =
            text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let mut words = words.peekable();
        std::iter::from_fn(move || {
            let word = words.next()?.to_lowercase();
            Some(match word.as_str() {
                "?" | "???" => Ok(Self::Moved),
                "at" | "not" => {
                    // The space's digits may stand apart.
                    let mut typed = words.next().unwrap_or_default().to_owned();
                    let numeric = |word: &&str| {
                        word.chars().all(|c| c.is_ascii_digit() || c == '-') && *word != "---"
                    };
                    while typed.matches(|c: char| c.is_ascii_digit()).count() < 3
                        && let Some(more) = words.next_if(numeric)
                    {
                        typed += more;
                    }
                    match board.find(&typed) {
                        Ok(space) if word == "at" => Ok(Self::At(space)),
                        Ok(space) => Ok(Self::NotAt(space)),
                        Err(_) if typed.is_empty() => Err(ObservationError(format!(
                            "{word} needs a space, as in: {word} 148"
                        ))),
                        Err(error) => Err(ObservationError(error.to_string())),
                    }
                }
                _ if word.parse::<u8>().is_ok() => {
                    let sound = words
                        .next_if(|next| next.starts_with(char::is_alphabetic) || *next == "--");
                    Self::parse_clue(&(word + &sound.unwrap_or_default().to_lowercase()))
                }
                _ => Self::parse_clue(&word),
            })
        })
    }

    fn parse_clue(word: &str) -> Result<Self, ObservationError> {
        let refuse = |why: String| Err(ObservationError(format!("{} {why}", quoted(word))));
        let name = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &word[..word.len() - name.len()];
        if name.is_empty() {
            return refuse(
                "has no sound: type a clue such as 1dr, or a space after at or not".into(),
            );
        }
        let spelled = |fits: &dyn Fn(&str) -> bool| -> Vec<Sound> {
            let has_spelling = |sound: &Sound| {
                sound.spellings().iter().any(|spelling| fits(&spelling.to_lowercase()))
            };
            // Dashes are a stay, unless they are exactly two and follow an area.
            let is_meant = |sound: &Sound| {
                *sound != Sound::Silent
                    || !name.starts_with('-')
                    || name == "--" && !digits.is_empty()
            };
            Sound::ALL.iter().copied().filter(has_spelling).filter(is_meant).collect()
        };
        let mut sounds = spelled(&|spelling| spelling == name);
        if sounds.is_empty() {
            sounds = spelled(&|spelling| spelling.starts_with(name));
        }
        match (&sounds[..], digits.parse().ok().and_then(Area::new)) {
            ([], _) => match nearest(name, Sound::ALL.iter().map(|sound| sound.name())) {
                Some(meant) => refuse(format!("is an unknown clue: did you mean {digits}{meant}?")),
                None => refuse(
                    "is an unknown clue: the sounds are Cr, FL, dr, GL, St, Sb and stay".into(),
                ),
            },
            ([_, _, ..], _) => {
                refuse(format!("is ambiguous: it could be {}", listed(sounds, "or")))
            }
            (_, None) if !digits.is_empty() => refuse("names no area: the areas are 1 to 8".into()),
            ([Sound::Subway], None) => refuse(
                "needs its area: a ride is typed with the street where he came up, as in 6Sb"
                    .into(),
            ),
            (&[sound], None) | (&[sound @ Sound::Stay], _) => Ok(Self::Sound(sound)),
            (&[sound], Some(area)) => Ok(Self::Clue(Clue::new(area, sound))),
        }
    }

    /// What was heard, if anything.
    pub(crate) fn sound(self) -> Option<Sound> {
        match self {
            Self::Clue(clue) => Some(clue.sound()),
            Self::Sound(sound) => Some(sound),
            _ => None,
        }
    }

    /// Whether this says that he moved.
    pub(crate) fn is_move(self) -> bool {
        self == Self::Moved || self.sound().is_some_and(|sound| sound != Sound::Stay)
    }

    /// Whether a move with this clue fits.
    pub(crate) fn allows_move(self, clue: Clue) -> bool {
        match self {
            Self::Clue(heard) => heard.covers(clue),
            Self::Sound(sound) => Clue::new(clue.area(), sound).covers(clue),
            _ => true,
        }
    }

    /// Whether standing on this space fits.
    pub(super) fn allows_standing(self, space: Space) -> bool {
        match self {
            Self::At(there) => there == space,
            Self::NotAt(there) => there != space,
            _ => true,
        }
    }
}

impl From<Clue> for Observation {
    fn from(clue: Clue) -> Self {
        if clue.sound() == Sound::Stay { Self::Sound(Sound::Stay) } else { Self::Clue(clue) }
    }
}

/// What the whole table learns from an entry, which is never a clue's secret space.
impl From<Entry> for Observation {
    fn from(entry: Entry) -> Self {
        match entry {
            Entry::Clue(report) => report.clue.into(),
            Entry::Arrest(space, Outcome::Wrong) => Self::NotAt(space),
            Entry::Arrest(space, _) => Self::At(space),
        }
    }
}

impl fmt::Display for Observation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clue(clue) => clue.fmt(f),
            Self::Sound(Sound::Silent) => f.write_str(Sound::Silent.name()),
            Self::Sound(sound) => f.write_str(sound.code()),
            Self::Moved => f.write_str("?"),
            Self::At(space) => write!(f, "at {space}"),
            Self::NotAt(space) => write!(f, "not {space}"),
        }
    }
}
