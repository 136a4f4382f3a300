//! Who sits at the table.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use crate::error::{Error, Result, refuse};
use crate::text::{listed, narrowed, printable, quoted};

const MAX_NAME_CHARS: usize = 20;

/// A place at the table. It counts from 0, and displays from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Seat(pub usize);

impl Seat {
    /// The next of `count` seats.
    pub(crate) fn next(self, count: usize) -> Self {
        Self((self.0 + 1) % count)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

impl Level {
    pub(super) fn name(self) -> &'static str {
        self.into()
    }

    fn resembles(self, name: &str) -> bool {
        strsim::osa_distance(name, self.name()) <= self.name().len() / 3
    }
}

/// What a screen calls the player whom JSON and commands call `name`. A person's name stays as it
/// is, while the bot `medium` becomes "Medium bot", and `hard2` becomes "Hard bot 2".
pub(crate) fn name_on_screen(name: &str, is_bot: bool) -> String {
    let level = name.trim_end_matches(|c: char| c.is_ascii_digit());
    if !is_bot || !Level::VARIANTS.iter().any(|bot| bot.name() == level) {
        return name.into();
    }
    let (initial, rest) = level.split_at(1);
    let title = format!("{}{rest} bot {}", initial.to_uppercase(), &name[level.len()..]);
    title.trim_end().into()
}

/// People and bots, in the order of their seats. It parses from `Ann,hard`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Players {
    seats: Vec<(String, Option<Level>)>,
    /// Whether the last seat is that of a thief who chooses.
    has_thief: bool,
}

impl Players {
    /// How many players there are, including any thief.
    pub fn count(&self) -> usize {
        self.seats.len()
    }

    /// The same players, with a thief in one more seat.
    pub(crate) fn with_thief(&self, thief: &Self) -> Self {
        Self { seats: [&self.seats[..], &thief.seats[..1]].concat(), has_thief: true }
    }

    /// The same players, with the first `by` of them moved to the end.
    #[cfg(feature = "cli")]
    pub(crate) fn rotated(&self, by: usize) -> Self {
        let mut players = self.clone();
        players.seats.rotate_left(by);
        players
    }

    /// Treats a seat as a bot's, and keeps its name.
    pub(crate) fn count_as_bot(&mut self, seat: Seat) {
        self.seats[seat.0].1 = Some(Level::Medium);
    }

    /// The seat of a thief who chooses.
    pub fn thief(&self) -> Option<Seat> {
        self.has_thief.then(|| Seat(self.count() - 1))
    }

    pub(crate) fn count_without_thief(&self) -> usize {
        self.count() - usize::from(self.has_thief)
    }

    /// Every seat, in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.count()).map(Seat)
    }

    /// A seat's bot, or `None` for a person.
    pub(crate) fn level(&self, seat: Seat) -> Option<Level> {
        self.seats[seat.0].1
    }

    /// Whether a bot sits in this seat.
    pub fn is_bot(&self, seat: Seat) -> bool {
        self.seats.get(seat.0).is_some_and(|(_, level)| level.is_some())
    }

    /// How many of the players are people.
    pub fn people(&self) -> usize {
        self.seats.iter().filter(|(_, level)| level.is_none()).count()
    }

    /// A person's name or a bot's level. Bots of one level are told apart by their seats.
    pub fn name(&self, seat: Seat) -> String {
        let Some((name, level)) = self.seats.get(seat.0) else { return seat.to_string() };
        let alike =
            self.seats[..self.count_without_thief()].iter().filter(|(other, _)| other == name);
        let twins = level.is_some() && alike.count() > 1 && self.thief() != Some(seat);
        if twins { format!("{name}{seat}") } else { name.clone() }
    }

    /// What a screen calls a seat: a person's name, or such as "Medium bot".
    pub fn name_on_screen(&self, seat: Seat) -> String {
        name_on_screen(&self.name(seat), self.is_bot(seat))
    }

    /// The same for the middle of a sentence, where the player called "You" is "you".
    pub(crate) fn name_in_sentence(&self, seat: Seat) -> String {
        match self.name_on_screen(seat) {
            name if name == "You" => "you".into(),
            name => name,
        }
    }

    /// The seat with this name or number.
    pub(crate) fn find(&self, typed: &str) -> Result<Seat> {
        let folded = |name: &str| narrowed(name).to_lowercase();
        let seats = || self.seats().take(self.count_without_thief());
        let called = |name: fn(&Self, Seat) -> String| {
            seats().find(|&seat| folded(&name(self, seat)) == folded(typed))
        };
        let named = called(Self::name).or_else(|| called(Self::name_on_screen));
        if let Some(seat) = named.or_else(|| seats().find(|seat| seat.to_string() == typed)) {
            return Ok(seat);
        }
        let names = listed(seats().map(|seat| self.name(seat)), "or");
        refuse!(Syntax, "{} is not at the table: name {names}", quoted(typed))
    }

    /// A warning for each person whose name may be a typo of a bot's.
    pub(crate) fn typo_warnings(&self) -> impl Iterator<Item = String> {
        let people = self.seats.iter().filter(|(_, level)| level.is_none());
        let lower_case = people.filter(|(name, _)| name.starts_with(char::is_lowercase));
        lower_case.filter_map(|(name, _)| {
            let bot = Level::VARIANTS.iter().find(|level| level.resembles(name))?.name();
            Some(format!("{} is taken for a person: the bot is called {bot}", quoted(name)))
        })
    }

    /// Refuses a number of players that is not `allowed`. Any thief is not counted.
    pub(crate) fn require(&self, game: &str, allowed: RangeInclusive<usize>) -> Result<()> {
        let count = self.count_without_thief();
        let (least, most) = allowed.clone().into_inner();
        if !allowed.contains(&count) {
            let range =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            let amount = if count < least { "few" } else { "many" };
            refuse!(Settings, "too {amount} players: {game} is for {range}, not {count}");
        }
        Ok(())
    }
}

impl FromStr for Players {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut players: Vec<(String, Option<Level>)> = Vec::new();
        for name in text.split(',').map(str::trim) {
            let lower = name.to_lowercase();
            let shown = quoted(name);
            if name.is_empty() {
                refuse!(Settings, "a player's name is empty");
            } else if name.parse::<u64>().is_ok() {
                refuse!(Settings, "{shown} is a number, which would stand for a seat: list names");
            } else if name.chars().count() > MAX_NAME_CHARS || printable(name) != name {
                refuse!(
                    Settings,
                    "{shown} is not a name: a name has at most {MAX_NAME_CHARS} printable characters"
                );
            }
            // Ward and Hardy are names, but a near miss made only of a bot's letters is a typo.
            let is_meant = |level: &Level| {
                level.name() == lower
                    || level.resembles(name) && name.chars().all(|c| level.name().contains(c))
            };
            match Level::VARIANTS.iter().copied().find(is_meant) {
                Some(level) if level.name() == lower => players.push((lower, Some(level))),
                Some(level) => refuse!(
                    Settings,
                    "{shown} looks like a typo of the bot {}: mend it, or give a person a capital letter",
                    level.name()
                ),
                None if players.iter().any(|(other, _)| other.to_lowercase() == lower) => {
                    refuse!(Settings, "the name {shown} is repeated: each person needs their own")
                }
                None => players.push((name.to_owned(), None)),
            }
        }
        Ok(Self { seats: players, has_thief: false })
    }
}

impl fmt::Display for Players {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.seats.iter().map(|(name, _)| name).format(",").fmt(f)
    }
}
