//! All that decides a game before its first move.

use crate::board::Board;
use crate::chase::{Difficulty, Opponent, Penalty, Team};
use crate::parlor::tiles::Shape;
use crate::parlor::{cartagena, connect4, sos};
use crate::solo::Assignment;
use crate::table::{Players, Seat};
use crate::thief::{Edition, Grab, HouseRules};

/// In a lesson or a case, the thief never stays put or escapes.
pub(super) fn solo_rules() -> HouseRules {
    let modern = HouseRules::default().with_edition(Edition::Modern);
    modern.with_stay(0).expect("0 is a percentage")
}

/// What is played, with the settings that only this mode has.
///
/// Get a parlor game from [`Self::named`], and change its settings with [`Setup::choose`].
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// The scanner.
    Scanner,
    /// Following the thief of another scanner.
    Track,
    /// Puzzles of this many clues.
    Puzzle(usize),
    /// The full game: as a team, or with `None` against each other.
    Play(Option<Team>),
    /// A lesson or a case, for one person.
    Solo(Box<Assignment>),
    /// Connect 4.
    Connect4(connect4::Connect4Rules),
    /// SOS.
    Sos(sos::SosRules),
    /// Cartagena.
    Cartagena(cartagena::Forward),
    /// A tile puzzle.
    Tiles(Shape),
}

impl Mode {
    /// The mode with this [name](Self::name), and its usual settings.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "scanner" => Self::Scanner,
            "track" => Self::Track,
            "puzzle" => Self::Puzzle(7),
            "play" => Self::Play(None),
            "solo" => Self::Solo(Box::default()),
            "connect4" => Self::Connect4(Default::default()),
            "sos" => Self::Sos(Default::default()),
            "cartagena" => Self::Cartagena(cartagena::Forward::Vacant),
            "tiles" => Self::Tiles("6x10".parse().ok()?),
            _ => return None,
        })
    }

    /// Its name in a save, such as `play`.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// Whether it uses the board and the house rules.
    pub fn has_thief(&self) -> bool {
        matches!(self, Self::Scanner | Self::Track | Self::Puzzle(_)) || self.has_pawns()
    }

    /// Whether detectives walk the board.
    pub(crate) fn has_pawns(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Solo(_))
    }

    /// Whether it has players who take turns.
    pub fn has_seats(&self) -> bool {
        !matches!(self, Self::Scanner | Self::Track | Self::Puzzle(_))
    }
}

/// What a game begins with. A mode ignores the fields that it has no use for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// What is played.
    pub mode: Mode,
    /// The same seed gives the same thieves, dice and decks.
    pub seed: u64,
    /// Who sits at the table.
    pub players: Players,
    /// The one person or bot who chooses the thief's moves, in the scanner or in a team's game.
    /// [`Self::choose`] also sets the crime limit that goes with one.
    pub thief: Option<Players>,
    /// Where the thief hides.
    pub board: Board,
    /// How the thief behaves.
    pub rules: HouseRules,
}

impl Setup {
    /// The defaults: the 1979 board, its usual house rules, and one person against a medium bot.
    pub fn new(mode: Mode, seed: u64) -> Self {
        let players =
            if matches!(mode, Mode::Tiles(_) | Mode::Solo(_)) { "You" } else { "You,medium" };
        // Another scanner may follow the rulebook, whose thief can walk past the newsstand.
        let grab = if mode == Mode::Track { Grab::Indoor } else { Grab::All };
        let rules = if let Mode::Solo(_) = mode { solo_rules() } else { HouseRules::default() };
        Self {
            mode,
            seed,
            players: players.parse().expect("these names are valid"),
            thief: None,
            board: Board::original(),
            rules: rules.with_grab(grab),
        }
    }

    /// Every seat: the players, and last any thief who chooses. The scanner has one seat for all
    /// the detectives.
    pub fn seats(&self) -> Players {
        let table = || "the detectives".parse().expect("this name is valid");
        match (&self.mode, &self.thief) {
            (Mode::Play(_), Some(thief)) => self.players.with_thief(thief),
            (Mode::Scanner, Some(thief)) => Players::with_thief(&table(), thief),
            _ => self.players.clone(),
        }
    }

    /// The seat of a thief who chooses.
    pub fn thief_seat(&self) -> Option<Seat> {
        self.thief.as_ref().and_then(|_| self.seats().thief())
    }

    /// Whether a person plays the thief.
    pub fn is_thief_a_person(&self) -> bool {
        self.thief_seat().is_some_and(|seat| !self.seats().is_bot(seat))
    }

    /// Lists a seat as a bot's, under the name that it has.
    pub(crate) fn count_as_bot(&mut self, seat: Seat) {
        let is_thief = self.thief_seat() == Some(seat);
        match &mut self.thief {
            Some(thief) if is_thief => thief.count_as_bot(Seat(0)),
            _ => self.players.count_as_bot(seat),
        }
    }

    /// The crime limit that this setup's team gets at a level.
    pub(crate) fn terms(&self, difficulty: Difficulty) -> Team {
        let opponent = match self.thief {
            Some(_) => Opponent::ChoosingThief(self.players.count()),
            None => Opponent::RandomThief(self.rules.wanted()),
        };
        Team::under(self.rules.edition(), difficulty, opponent)
    }

    /// The crime limit against a thief who chooses. The scanner assumes two detectives.
    pub(crate) fn heist_terms(&self) -> Team {
        let usual =
            Team::under(self.rules.edition(), Difficulty::Normal, Opponent::ChoosingThief(2));
        self.team().unwrap_or(usual)
    }

    /// What a wrong arrest costs.
    pub(crate) fn penalty(&self) -> Penalty {
        if let Mode::Solo(_) = self.mode {
            return Penalty::Stars;
        }
        self.rules.edition().penalty(self.team().is_some() || self.thief.is_some())
    }

    pub(crate) fn team(&self) -> Option<Team> {
        if let Mode::Play(team) = self.mode { team } else { None }
    }
}
