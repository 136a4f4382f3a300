//! The ten thieves on the posters, each with his trick and the text that describes it.

use std::fmt;
use std::str::FromStr;

use super::Grab;
use super::clue::Sound;
use super::moves::{Choice, Mover, State};
use super::tricks::{self, Trick};
use crate::board::{Board, Space};
use crate::dice::{Dice, Stream};
use crate::error::{Error, ErrorKind};
use crate::text::{listed, nearest, quoted};

struct Profile {
    key: &'static str,
    name: &'static str,
    reward: u64,
    is_woman: bool,
    trick: Trick,
    sentence: &'static str,
    brief: &'static str,
    /// The same without the display's codes.
    in_words: &'static str,
    advice: &'static str,
    /// Describes one use of the trick, with `{space}`, `{via}` and `{sound}` to fill in.
    deed: &'static str,
    /// Ends the sentence "He would have had to ...", about a move that does not fit its clue.
    /// It has `{from}` and `{to}` to fill in.
    misfit: &'static str,
    /// Other words for the sounds that his trick makes unreliable.
    doubtful: &'static [(Sound, &'static str)],
}

/// The `misfit` of a thief who needs no words of his own.
pub(crate) const PLAIN_MISFIT: &str =
    "go from {from} to {to} with a sound that does not fit that move";

/// Do not reorder these: that would change the posters that a seed gives.
#[rustfmt::skip]
const GANG: &[Profile] = &[
    Profile {
        key: "tansy", name: "Tiptoe Tansy", reward: 800, is_woman: true, trick: tricks::turn_back,
        sentence: "She may retrace her steps, but not in a doorway.",
        brief: "may turn back",
        in_words: "may turn straight back",
        advice: "Keep the space that she came from among the suspects. A door or a window still takes her through to its other side.",
        deed: "she turned back to {space}",
        misfit: PLAIN_MISFIT,
        doubtful: &[],
    },
    Profile {
        key: "lou", name: "Latchkey Lou", reward: 800, is_woman: false, trick: tricks::pick_locks,
        sentence: "He picks window locks, so windows sound like doors.",
        brief: "dr may be a window",
        in_words: "opens windows with a door's sound",
        advice: "You never hear GL. At each dr, count the windows as well as the doors.",
        deed: "{space} is a window, heard as a door",
        misfit: PLAIN_MISFIT,
        doubtful: &[(Sound::Door, "A door or a window opens")],
    },
    Profile {
        key: "finch", name: "Mumbles Finch", reward: 800, is_woman: false, trick: tricks::shuffle,
        sentence: "He may shuffle his feet, and only seem to move.",
        brief: "a repeated FL or St may be no move",
        in_words: "may repeat a floor or street sound in place",
        advice: "When FL or St comes again in the same area, he may be where he was. He does it one time in three, and never twice running.",
        deed: "he only shuffled his feet on {space}",
        misfit: PLAIN_MISFIT,
        doubtful: &[(Sound::Street, "Feet scrape")],
    },
    Profile {
        key: "vera", name: "Velvet Vera", reward: 900, is_woman: true, trick: tricks::oil_hinges,
        sentence: "She oils hinges, so doors sound like floor.",
        brief: "FL may be a door",
        in_words: "may pass a door with a floor's sound",
        advice: "You never hear dr. At each FL, count the doors as well as the floor. She still goes through a door to its other side.",
        deed: "{space} is a door, heard as floor",
        misfit: PLAIN_MISFIT,
        doubtful: &[(Sound::Floor, "A soft step, on floor or through a door")],
    },
    Profile {
        key: "dunn", name: "Drainpipe Dunn", reward: 900, is_woman: false, trick: tricks::climb,
        sentence: "He may climb from an outside window to another in that building.",
        brief: "may climb from window to window",
        in_words: "may climb from window to window",
        advice: "GL twice running may be a climb to any window of that building that faces a street. From there he goes in or out, but does not climb again.",
        deed: "he climbed to the window {space}",
        misfit: PLAIN_MISFIT,
        doubtful: &[],
    },
    Profile {
        key: "abe", name: "Alibi Abe", reward: 900, is_woman: false, trick: tricks::lie,
        sentence: "Once in each visit to a building, he may fake a sound.",
        brief: "may fake one FL, dr or GL a visit",
        in_words: "may fake one sound in each building visit",
        advice: "One FL, dr or GL may be either of the other two. Alarms and areas are always true. A route that needs a second lie before he reaches the street is wrong.",
        deed: "he faked the sound of {space}, a {sound} space",
        misfit: "fake the sound of {to}, though he has only one lie a visit",
        doubtful: &[
            (Sound::Floor, "It sounds like a floorboard"),
            (Sound::Door, "It sounds like a door"),
            (Sound::Window, "It sounds like glass"),
        ],
    },
    Profile {
        key: "crowbar", name: "Countess Crowbar", reward: 1000, is_woman: true, trick: tricks::either_side,
        sentence: "She may leave a doorway on either side.",
        brief: "leaves a doorway on either side",
        in_words: "leaves a doorway on either side",
        advice: "After dr or GL, keep every neighbour of that doorway, even the one that she came from.",
        deed: "she left a doorway on the side that she came from, to {space}",
        misfit: PLAIN_MISFIT,
        doubtful: &[],
    },
    Profile {
        key: "moss", name: "Midnight Moss", reward: 1000, is_woman: false, trick: tricks::creep,
        sentence: "Every other move of his is silent, but for alarms.",
        brief: "3-- is a silent move in area 3",
        in_words: "may move without a sound",
        advice: "A clue such as 3-- is a move to any kind of space in that area, but never a crime. It is not a stay, which is ---.",
        deed: "he crept to {space}",
        misfit: "go from {from} to {to} with a sound or a silence that is out of turn",
        doubtful: &[],
    },
    Profile {
        key: "quill", name: "Tumbler Quill", reward: 1000, is_woman: false, trick: tricks::tumble,
        sentence: "He may take two steps, and you hear only the second.",
        brief: "may take two steps to a clue",
        in_words: "may move two spaces for one clue",
        advice: "Look one move ahead and two, since each is as likely. He never skips a crime or a ride: you hear those.",
        deed: "he slipped through {via} to {space}",
        misfit: PLAIN_MISFIT,
        doubtful: &[],
    },
    Profile {
        key: "nash", name: "Nobody Nash", reward: 1000, is_woman: false, trick: tricks::run_ahead,
        sentence: "He is always one move ahead of his last clue.",
        brief: "is one move past his last clue",
        in_words: "is one move past his last clue",
        advice: "Follow the clues as usual, and then go one move further. That is where to arrest him, and what a tip shows.",
        deed: "he robbed {via} and went on to {space}, and so was one move past every clue",
        misfit: "leave {from} with a clue that does not fit it",
        doubtful: &[
            (Sound::Crime, "He has left an alarm ringing"),
            (Sound::Floor, "He has crossed a floorboard"),
            (Sound::Door, "He has passed a door"),
            (Sound::Window, "He has left broken glass"),
            (Sound::Street, "He has passed by"),
            (Sound::Subway, "He has left a train"),
        ],
    },
];

/// One thief of the gang. It displays and parses as his short name, such as `lou`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Crook(u8);

impl Crook {
    pub(crate) const COUNT: usize = GANG.len();

    /// Every one of them.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The poster that a seed turns up after `earlier` others. A used-up pile is shuffled again.
    pub(crate) fn of_pile(seed: u64, earlier: u64) -> Self {
        let mut pile = Vec::from_iter(Self::all());
        let count = Self::COUNT as u64;
        Dice::new(seed, Stream::Posters, earlier / count).shuffle(&mut pile);
        pile[(earlier % count) as usize]
    }

    fn profile(self) -> &'static Profile {
        &GANG[self.index()]
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// His short name.
    pub fn key(self) -> &'static str {
        self.profile().key
    }

    /// The name on his poster.
    pub fn name(self) -> &'static str {
        self.profile().name
    }

    /// The name on a poster of the campaign, where `None` stands for the thief without a trick.
    pub(crate) fn name_or_classic(wanted: Option<Self>) -> &'static str {
        wanted.map_or("The classic thief", Self::name)
    }

    /// His trick, in a sentence.
    pub fn trick(self) -> &'static str {
        self.profile().sentence
    }

    /// His trick, in a few words.
    pub fn brief(self) -> &'static str {
        self.profile().brief
    }

    /// The trick in a few words, for a screen that does not show the display's codes.
    pub(crate) fn in_words(self) -> &'static str {
        self.profile().in_words
    }

    /// How to reason about his trick.
    pub fn advice(self) -> &'static str {
        self.profile().advice
    }

    pub(crate) fn reward(self) -> u64 {
        self.profile().reward
    }

    pub(crate) fn is_woman(self) -> bool {
        self.profile().is_woman
    }

    /// Describes one use of his trick. `sound` is how the move really sounded.
    pub(crate) fn tell_deed(self, space: Space, via: Option<Space>, sound: Sound) -> String {
        let deed = self.profile().deed.replace("{space}", &space.to_string());
        deed.replace("{via}", &via.unwrap_or(space).to_string()).replace("{sound}", sound.name())
    }

    pub(crate) fn misfit(self) -> &'static str {
        self.profile().misfit
    }

    /// His own words for a sound, where the usual ones would claim more than was heard.
    pub(crate) fn words_for(self, sound: Sound) -> Option<&'static str> {
        self.profile().doubtful.iter().find(|(own, _)| *own == sound).map(|&(_, words)| words)
    }
}

impl fmt::Display for Crook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

impl fmt::Debug for Crook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

/// Replaces `choices` with what a thief can do next, or with no `state` how he can begin.
/// A valid board always leaves a choice. All code that draws or tabulates his moves calls this.
pub(crate) fn list_choices(
    board: &Board,
    grab: Grab,
    crook: Option<Crook>,
    state: Option<State>,
    choices: &mut Vec<Choice>,
) {
    choices.clear();
    let mover = Mover { board, grab };
    match crook {
        Some(crook) => (crook.profile().trick)(mover, state, choices),
        None => mover.usual(state, choices),
    }
}

/// Which thieves appear. It displays and parses as `classic`, `gang` or a short name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[non_exhaustive]
pub enum Wanted {
    /// Thieves without a trick.
    #[default]
    Classic,
    /// Each new thief is the next poster of the seed's pile.
    Gang,
    /// Every thief is this one.
    One(Crook),
}

crate::text::serialize_as_text!(Crook, Wanted);

impl Wanted {
    /// Whose trick a seed's thief has. `earlier` is the number of thieves before him.
    pub fn crook(self, seed: u64, earlier: u64) -> Option<Crook> {
        match self {
            Self::Classic => None,
            Self::Gang => Some(Crook::of_pile(seed, earlier)),
            Self::One(crook) => Some(crook),
        }
    }

    pub(crate) fn is_classic(&self) -> bool {
        *self == Self::Classic
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::Classic, Self::Gang].into_iter().chain(Crook::all().map(Self::One))
    }

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Gang => "gang",
            Self::One(crook) => crook.key(),
        }
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

impl FromStr for Wanted {
    type Err = Error;

    /// Either word of a poster's name will do, or both.
    fn from_str(text: &str) -> Result<Self, Error> {
        let typed = text.trim().to_lowercase();
        let is_named = |wanted: &Self| match wanted {
            Self::One(crook) => {
                let name = crook.name().to_lowercase();
                name == typed || name.split(' ').any(|word| word == typed)
            }
            _ => wanted.key() == typed,
        };
        Self::all().find(is_named).ok_or_else(|| {
            let meant = nearest(&typed, Self::all().map(Self::key));
            let guess = meant.map(|meant| format!(" Did you mean {meant}?")).unwrap_or_default();
            let names = listed(Self::all(), "or");
            let message = format!("no thief is called {}.{guess} Name {names}", quoted(text));
            Error::new(ErrorKind::Settings, message)
        })
    }
}
