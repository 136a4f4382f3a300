//! The one table of settings, which flags, saves and links all go through.

use std::fmt::Display;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use serde_json::Value;
use strum::VariantNames;

use super::{Mode, Setup};
use crate::chase::Difficulty;
use crate::error::{Result, refuse};
use crate::table::Players;
use crate::text::{narrowed, quoted};
use crate::thief::Grab;

/// Only a save has this setting. A new game derives it from `coop`.
const CRIME_LIMIT: &str = "crime-limit";

/// How `--help` shows a house rule.
pub(crate) struct Flag {
    pub value_name: &'static str,
    pub help: &'static str,
    /// The allowed values, if they are a fixed list of words.
    pub words: &'static [&'static str],
}

pub(crate) struct Setting {
    /// The setting's name in a save, in a link and as a flag.
    pub key: &'static str,
    /// Whether a mode has this setting.
    is_for: fn(&Mode) -> bool,
    /// Returns the value, or `None` to leave the setting out of a save.
    get: fn(&Setup) -> Option<Value>,
    /// Parses and stores a value. Its error says which values are allowed.
    pub set: fn(&mut Setup, &str) -> Result<()>,
    pub flag: Option<Flag>,
}

fn word(value: impl Display) -> Option<Value> {
    Some(value.to_string().into())
}

/// Parses `text`, and passes the value to `store`, which returns `None` if it is not allowed.
fn read<T: FromStr>(text: &str, expected: &str, store: impl FnOnce(T) -> Option<()>) -> Result<()> {
    match narrowed(text).to_lowercase().parse().ok().and_then(store) {
        Some(()) => Ok(()),
        None => refuse!(Settings, "{expected}, not {}", quoted(text)),
    }
}

/// Stores the value if there is one, and returns `None` otherwise.
fn put<T>(place: &mut T, value: Option<T>) -> Option<()> {
    value.map(|value| *place = value)
}

/// A setting that is a field of one mode.
macro_rules! of_mode {
    ($key:literal, $mode:pat => $field:expr, $written:expr, $expected:literal) => {
        Setting {
            key: $key,
            is_for: |mode| if let $mode = mode { Some(&$field).is_some() } else { false },
            get: |setup| if let $mode = &setup.mode { $written($field.clone()) } else { None },
            set: |setup, text| match &mut setup.mode {
                $mode => read(text, concat!($key, " is ", $expected), |value| {
                    put(&mut $field, Some(value))
                }),
                _ => Ok(()),
            },
            flag: None,
        }
    };
}

/// A setting of a lesson or a case that is kept as it was written.
macro_rules! of_case {
    ($key:expr, |$from:ident| $get:expr, |$into:ident, $text:ident| $set:expr) => {
        Setting {
            key: $key,
            is_for: |mode| matches!(mode, Mode::Solo(_)),
            get: |setup| if let Mode::Solo($from) = &setup.mode { word($get?) } else { None },
            set: |setup, $text| {
                if let Mode::Solo($into) = &mut setup.mode {
                    $set;
                }
                Ok(())
            },
            flag: None,
        }
    };
}

fn plain(value: impl Into<Value>) -> Option<Value> {
    Some(value.into())
}

const SEED: Setting = Setting {
    key: "seed",
    is_for: |mode| matches!(mode, Mode::Scanner | Mode::Puzzle(_)),
    get: |setup| word(setup.seed),
    set: |setup, text| {
        read(text, "the seed is a whole number below 2 to the 64th", |seed| {
            put(&mut setup.seed, Some(seed))
        })
    },
    flag: None,
};

/// In the order of a save, which is also the order in which they are set.
#[rustfmt::skip]
pub(crate) const SETTINGS: &[Setting] = &[
    SEED,
    of_mode!("clues", Mode::Puzzle(clues) => *clues, plain, "4 to 30"),
    of_case!("case", |case| Some(&case.id.name), |case, text| case.id.name = text.into()),
    of_case!("date", |case| case.id.date, |case, text| case.id.date = Some(text.parse()?)),
    of_mode!("try", Mode::Solo(case) => case.id.try_number, |it: NonZeroU32| plain(it.get()), "a whole number from 1"),
    of_case!("title", |case| Some(&case.title), |case, text| case.title = text.into()),
    of_mode!("par", Mode::Solo(case) => case.grade.par, plain, "a whole number"),
    of_mode!("depth", Mode::Solo(case) => case.grade.depth, plain, "a whole number"),
    of_mode!("routes", Mode::Solo(case) => case.grade.routes, plain, "a whole number"),
    of_mode!("limit", Mode::Solo(case) => case.turn_limit, plain, "a whole number"),
    of_case!("lesson", |case| case.lesson.as_ref(), |case, text| case.lesson = Some(text.parse()?)),
    Setting {
        key: "wanted",
        is_for: Mode::has_thief,
        get: |setup| if setup.rules.wanted().is_classic() { None } else { word(setup.rules.wanted()) },
        set: |setup, text| {
            setup.rules = setup.rules.with_wanted(narrowed(text).parse()?);
            Ok(())
        },
        flag: Some(Flag {
            value_name: "NAME",
            help: "Thieves with tricks: gang for all ten in turn, or one, such as lou. help gang \
                   at the prompt lists them [default: classic]",
            words: &[],
        }),
    },
    Setting {
        key: "thief",
        is_for: |mode| matches!(mode, Mode::Scanner | Mode::Play(_)),
        get: |setup| word(setup.thief.as_ref()?),
        set: |setup, text| {
            let thief: Players = text.parse()?;
            if thief.count() > 1 {
                refuse!(Settings, "the thief is one person or one bot, not {}", quoted(text));
            }
            if setup.mode == Mode::Play(None) {
                setup.mode = Mode::Play(Some(Difficulty::Normal.into()));
            }
            // A person who plays the thief, and names no detectives, plays against two bots.
            let has_usual_players = setup.players == Setup::new(Mode::Scanner, 0).players;
            if setup.thief.is_none() && thief.people() == 1 && has_usual_players {
                setup.players = "medium,medium".parse()?;
            }
            setup.thief = Some(thief);
            Ok(())
        },
        flag: None,
    },
    Setting {
        key: "coop",
        is_for: |mode| matches!(mode, Mode::Play(_)),
        get: |setup| plain(setup.team().and_then(|team| word(team.difficulty))),
        set: |setup, text| match text {
            "none" => Ok(()),
            _ => read(text, "a team's level is easy, normal or hard", |difficulty| {
                let team = setup.team().filter(|team| team.difficulty == difficulty);
                let team = team.unwrap_or(difficulty.into());
                put(&mut setup.mode, Some(Mode::Play(Some(team))))
            }),
        },
        flag: None,
    },
    Setting {
        key: CRIME_LIMIT,
        is_for: |mode| matches!(mode, Mode::Play(_)),
        get: |setup| plain(setup.team().map(|team| team.crime_limit)),
        set: |setup, text| match &mut setup.mode {
            Mode::Play(Some(team)) => read(text, "crime-limit is a whole number", |limit| {
                put(&mut team.crime_limit, Some(limit))
            }),
            _ => Ok(()),
        },
        flag: None,
    },
    of_mode!("columns", Mode::Connect4(rules) => rules.columns, plain, "a whole number"),
    of_mode!("rows", Mode::Connect4(rules) => rules.rows, plain, "a whole number"),
    of_mode!("align", Mode::Connect4(rules) => rules.align, plain, "a whole number"),
    of_mode!("diagonals", Mode::Connect4(rules) => rules.diagonals, plain, "true or false"),
    of_mode!("size", Mode::Sos(rules) => rules.size, plain, "a whole number"),
    of_mode!("mode", Mode::Sos(rules) => rules.scoring, word, "simple or general"),
    of_mode!("extra-turn", Mode::Sos(rules) => rules.extra_turn, plain, "true or false"),
    of_mode!("forward", Mode::Cartagena(forward) => *forward, word, "a rule of Cartagena"),
    of_mode!("shape", Mode::Tiles(shape) => *shape, word, "a board for the tiles"),
    Setting {
        key: "rules",
        is_for: |mode| matches!(mode, Mode::Scanner | Mode::Play(_)),
        get: |setup| if setup.rules.edition().is_original() { None } else { word(setup.rules.edition()) },
        set: |Setup { rules, .. }, text| {
            read(text, "the rules are 1979 or modern", |edition| put(rules, Some(rules.with_edition(edition))))
        },
        flag: None,
    },
    Setting {
        key: "stay",
        is_for: Mode::has_thief,
        get: |setup| plain(setup.rules.stay()),
        set: |Setup { rules, .. }, text| {
            read(text, "his chance of staying put is 0 to 99 percent", |stay| put(rules, rules.with_stay(stay).ok()))
        },
        flag: Some(Flag {
            value_name: "PERCENT",
            help: "The thief's chance of staying put, 0 to 99 [default: 10]",
            words: &[],
        }),
    },
    Setting {
        key: "escape",
        is_for: Mode::has_thief,
        get: |setup| plain(setup.rules.escape()),
        set: |Setup { rules, .. }, text| {
            read(text, "his chance of escaping is 0 to 100 percent", |p| put(rules, rules.with_escape(p).ok()))
        },
        flag: Some(Flag {
            value_name: "PERCENT",
            help: "His chance of escaping a correct arrest, 0 to 100 [default: 50; 0 under the modern rules]",
            words: &[],
        }),
    },
    Setting {
        key: "max-escapes",
        is_for: Mode::has_thief,
        get: |setup| plain(setup.rules.max_escapes()),
        set: |Setup { rules, .. }, text| read(text, "the most escapes by one thief is a whole number", |most: String| {
            let most = if most == "none" { None } else { Some(most.parse().ok()?) };
            put(rules, Some(rules.with_max_escapes(most)))
        }),
        flag: Some(Flag {
            value_name: "N",
            help: "After N escapes, the next correct arrest catches him [default: no limit]",
            words: &[],
        }),
    },
    Setting {
        key: "grab",
        is_for: Mode::has_thief,
        get: |setup| word(setup.rules.grab()),
        set: |Setup { rules, .. }, text| {
            read(text, "the crimes that he cannot walk past are all, indoor or never", |grab| put(rules, Some(rules.with_grab(grab))))
        },
        flag: Some(Flag {
            value_name: "WHICH",
            help: "Which crime spaces he cannot walk past [default: all; indoor for track]",
            words: Grab::VARIANTS,
        }),
    },
    Setting { is_for: Mode::has_seats, ..SEED },
    Setting {
        key: "players",
        is_for: Mode::has_seats,
        get: |setup| word(&setup.players),
        set: |setup, text| text.parse().map(|players| setup.players = players),
        flag: None,
    },
];

/// A setting's value as a save writes it.
pub(crate) fn value_text(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

impl Setup {
    fn table(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        let mode = self.mode.clone();
        SETTINGS.iter().filter(move |setting| (setting.is_for)(&mode))
    }

    /// The settings that can be chosen for this mode, named like their flags, with their values.
    /// The value is `None` for a setting that is not set, such as `max-escapes` without a limit.
    pub fn choices(&self) -> impl Iterator<Item = (&'static str, Option<String>)> {
        let text = |setting: &Setting| (setting.get)(self).filter(|value| !value.is_null());
        let chosen = self.table().filter(|setting| setting.key != CRIME_LIMIT);
        chosen.map(move |setting| (setting.key, text(setting).as_ref().map(value_text)))
    }

    /// Sets each of the [choices](Self::choices) for whose name `given` returns a text.
    pub fn choose<'a>(&mut self, given: impl Fn(&str) -> Option<&'a str>) -> Result<()> {
        self.fill(|key| if key == CRIME_LIMIT { None } else { given(key) })
    }

    /// Like [`Self::choose`], but also accepts the crime limit, for reading a save.
    pub(super) fn fill<'a>(
        &mut self,
        mut given: impl FnMut(&str) -> Option<&'a str>,
    ) -> Result<()> {
        let terms = |setup: &Self| setup.team().map(|team| setup.terms(team.difficulty));
        let before = terms(self);
        let mut has_limit = false;
        for setting in self.table() {
            let Some(text) = given(setting.key) else { continue };
            has_limit |= setting.key == CRIME_LIMIT;
            (setting.set)(self, text)?;
        }
        // The crime limit follows from several settings, but a save keeps the one that it began with.
        if !has_limit
            && let Some(team) = terms(self)
            && Some(team) != before
        {
            self.mode = Mode::Play(Some(team));
        }
        Ok(())
    }

    /// Everything but the board, in the order of a save.
    pub(crate) fn settings(&self) -> Vec<(&'static str, Value)> {
        let own = self.table().filter_map(|setting| Some((setting.key, (setting.get)(self)?)));
        [("game", self.mode.name().into())].into_iter().chain(own).collect()
    }

    pub(crate) fn summary(&self) -> Summary {
        let mut settings = self.settings();
        // A lesson's lines have its answers.
        settings.retain(|&(key, _)| key != "lesson");
        if self.mode.has_thief() {
            settings.push(("board", self.board.name().into()));
        }
        Summary(settings)
    }

    pub(crate) fn without_seed(&self) -> Summary {
        let mut summary = self.summary();
        for (key, value) in &mut summary.0 {
            if *key == SEED.key {
                *value = Value::Null;
            }
        }
        summary
    }
}

/// The settings that a mode uses, and then the board's name if it has one.
#[derive(Clone, Debug)]
pub struct Summary(pub(crate) Vec<(&'static str, Value)>);

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key.replace('-', "_"), value)))
    }
}

/// A setup serializes as the settings that its mode uses, with the board's name.
impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.summary().serialize(serializer)
    }
}
