//! The game that the flags ask for.

use anyhow::{Result, bail};

use crate::cli::exit::ExitError;
use crate::cli::flags::SeedFlag;
use crate::save::{Mode, Setup, value_text};

type Flags<'a> = Box<dyn Fn(&mut Setup) -> Result<()> + 'a>;

pub struct RequestedGame<'a> {
    /// A new game: the defaults, with the flags applied.
    pub setup: Setup,
    flags: Flags<'a>,
}

impl<'a> RequestedGame<'a> {
    /// `apply` puts every flag that was given into a setup, apart from the seed.
    pub fn new(
        mode: Mode,
        seed: &'a SeedFlag,
        apply: impl Fn(&mut Setup) -> Result<()> + 'a,
    ) -> Result<Self> {
        let flags = move |setup: &mut Setup| {
            setup.seed = seed.seed.unwrap_or(setup.seed);
            apply(setup)
        };
        let mut setup = Setup::new(mode, seed.or_random());
        flags(&mut setup)?;
        Ok(Self { setup, flags: Box::new(flags) })
    }

    /// A game whose every setting is given.
    pub fn exactly(setup: Setup) -> Self {
        let wanted = setup.clone();
        let flags = move |other: &mut Setup| {
            other.clone_from(&wanted);
            Ok(())
        };
        Self { setup, flags: Box::new(flags) }
    }

    /// Refuses a save that the flags would change.
    pub fn agrees_with(&self, saved: &Setup) -> Result<()> {
        let mut asked = saved.clone();
        (self.flags)(&mut asked)?;
        let old = saved.settings();
        let new = asked.settings();
        let value = |settings: &[(&str, _)], key| {
            settings
                .iter()
                .find(|(own, _)| *own == key)
                .map_or("none".into(), |(_, v)| value_text(v))
        };
        let mut keys = old.iter().chain(&new).map(|&(key, _)| key);
        let what = match keys.find(|key| value(&old, *key) != value(&new, *key)) {
            Some(key) => match [value(&old, key), value(&new, key)] {
                [saved, asked] if saved.len() + asked.len() > 80 => format!("another {key}"),
                [saved, asked] => format!("{key} {saved}, not {asked}"),
            },
            None if asked.board != saved.board => "another board".into(),
            None => return Ok(()),
        };
        bail!(ExitError::Usage(format!(
            "the flags contradict the save: it has {what}. Leave them out to continue it"
        )))
    }
}
