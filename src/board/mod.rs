//! The board: numbered spaces, their kinds and their links.
//!
//! ```
//! use stop_thief::board::{Board, Kind};
//!
//! let board = Board::original();
//! let window = board.get(board.find("1-48")?).unwrap();
//! assert_eq!(window.kind(), Kind::Window);
//! assert_eq!(board.area_name(window.area()), "Furs");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod columns;
mod draft;
mod drawn;
mod fault;
mod location;
mod space;
mod squares;
mod words;
mod write;

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

pub use fault::{BoardError, Fault};
pub use location::{Kind, Location};
pub use space::{Area, Space};
pub use squares::Square;
pub(crate) use squares::{Ground, MAX_SIDE_CELLS, Squares};

use crate::encoding::decode;
use crate::error::{Result, refuse};
use crate::text::{cleaned, listed};
use columns::Header;
use draft::Draft;
use fault::Faults;
use location::Locations;

pub(crate) const AREA_NAMES: [&str; Area::COUNT] =
    ["Furs", "Jewelry", "Antiques", "Bank", "5th Street", "6th Street", "7th Street", "8th Street"];

/// A board that has passed every check. Clones are cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(Arc<Contents>);

#[derive(Debug, PartialEq, Eq)]
struct Contents {
    name: String,
    area_names: [String; Area::COUNT],
    locations: Locations,
    /// In order, since a `HashMap`'s order must never reach a draw or the output.
    spaces: Vec<Space>,
    stations: Vec<Space>,
    crime_spaces: Vec<Space>,
    outdoor_loot: u64,
    squares: Option<Squares>,
    skipped: Skipped,
}

/// Remarks on the lines of a file that were taken for titles. Comparing boards ignores them.
#[derive(Debug, Eq)]
struct Skipped(Vec<String>);

impl PartialEq for Skipped {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Board {
    /// The size of the largest board file, in bytes.
    pub const MAX_FILE_SIZE: usize = 1 << 20;

    /// The board of the 1979 game.
    pub fn original() -> Self {
        static ORIGINAL: LazyLock<Board> = LazyLock::new(|| {
            include_str!("../../boards/1979.txt").parse().expect("the built-in board is tested")
        });
        ORIGINAL.clone()
    }

    /// Loads a board file in UTF-8, UTF-16 or Windows-1252.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BoardError> {
        Self::check_size(bytes.len())?;
        Self::read(&decode(bytes))
    }

    fn check_size(size: usize) -> Result<(), BoardError> {
        let too_large = "the file is too large: the limit for a board is 1 MiB";
        if size > Self::MAX_FILE_SIZE { Err(BoardError::new(None, too_large)) } else { Ok(()) }
    }

    fn read(text: &str) -> Result<Self, BoardError> {
        let binary = "the file is binary, not text: save a spreadsheet as CSV";
        let text = cleaned(text).ok_or_else(|| BoardError::new(None, binary))?;
        if text.trim().is_empty() {
            return Err(BoardError::new(None, "the file is empty"));
        }

        let lines = words::unfenced(&text);
        let as_it_stands = || Self::from_lines(&lines, Vec::new());
        let Some(header) = Header::find(&lines) else { return as_it_stands() };
        let by_header = |hash_starts_row| {
            let rewritten = header.clone().rewrite(&lines, hash_starts_row);
            let (plain, skipped) =
                rewritten.map_err(|why| BoardError::new(Some(header.at + 1), why))?;
            Self::from_lines(&plain, skipped)
        };
        // A file that is valid without its header loads even if that header is wrong.
        if header.is_comment {
            as_it_stands().or_else(|error| by_header(false).map_err(|_| error))
        } else {
            by_header(false).or_else(|error| by_header(true).or(as_it_stands()).map_err(|_| error))
        }
    }

    fn from_lines(lines: &[Cow<'_, str>], skipped: Vec<String>) -> Result<Self, BoardError> {
        let mut faults = Faults::default();
        let lines: Vec<_> = lines.iter().map(|line| words::unwrapped(line)).collect();
        let mut draft = Draft::read(lines.iter().map(AsRef::as_ref), &mut faults);
        drawn::link(&mut draft, &mut faults)?;
        let locations = check::locations(&draft, &mut faults);
        let squares = Squares::read(&draft.rows, &locations, &mut faults);
        if let Some(line) = draft::possible_title(lines.iter().map(AsRef::as_ref)) {
            faults.advise(line, "If this line is a title, put # in front of it");
        }
        faults.finish(&draft.rows)?;

        let mut spaces = Vec::from_iter(draft.entries.iter().map(|entry| entry.space));
        spaces.sort();
        let of_kind = |kind| {
            let is_of_kind = |space: &Space| locations[&space.number()].kind == kind;
            spaces.iter().copied().filter(is_of_kind).collect()
        };
        let outdoors = locations.values().filter(|location| !location.space.is_indoors());
        Ok(Self(Arc::new(Contents {
            stations: of_kind(Kind::Subway),
            crime_spaces: of_kind(Kind::Crime),
            spaces,
            outdoor_loot: outdoors.fold(0, |loot, location| loot | location.loot),
            name: draft.name.or(draft.name_or_header).unwrap_or_else(|| "Unnamed board".to_owned()),
            area_names: std::array::from_fn(|area| {
                draft.area_names[area].take().unwrap_or_else(|| AREA_NAMES[area].to_owned())
            }),
            locations,
            squares,
            skipped: Skipped([draft.skipped, skipped].concat()),
        })))
    }

    /// The board's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The name of a building or street.
    pub fn area_name(&self, area: Area) -> &str {
        &self.0.area_names[area.index()]
    }

    /// The location of a space, if the board has it.
    pub fn get(&self, space: Space) -> Option<&Location> {
        self.0.locations.get(&space.number())
    }

    /// Every location, in order of number.
    pub fn locations(&self) -> impl Iterator<Item = &Location> {
        self.0.spaces.iter().map(|&space| self.at(space))
    }

    /// Every link once, in order, with its lower end first.
    pub fn links(&self) -> impl Iterator<Item = (Space, Space)> {
        let links =
            self.locations().flat_map(|from| from.neighbours.iter().map(|&to| (from.space, to)));
        links.filter(|(from, to)| from < to)
    }

    /// The space of this board that somebody typed.
    pub fn find(&self, typed: &str) -> Result<Space> {
        if let Some(ending) = space::digits(typed, 2) {
            let spaces = self.0.spaces.iter().filter(|space| space.number() % 100 == ending);
            let meant = listed(spaces, "or");
            if !meant.is_empty() {
                refuse!(Syntax, "a space starts with its area's digit: did you mean {meant}?");
            }
        }
        let space = typed.parse()?;
        if self.get(space).is_none() {
            refuse!(Syntax, "there is no space {space} on this board");
        }
        Ok(space)
    }

    /// A remark on each line of its file that was taken for a title.
    pub(crate) fn skipped_lines(&self) -> &[String] {
        &self.0.skipped.0
    }

    /// The printed squares, if the file draws them.
    pub(crate) fn squares(&self) -> Option<&Squares> {
        self.0.squares.as_ref()
    }

    /// The location of a space that came from this board.
    pub(crate) fn at(&self, space: Space) -> &Location {
        &self.0.locations[&space.number()]
    }

    pub(crate) fn stations(&self) -> &[Space] {
        &self.0.stations
    }

    pub(crate) fn crime_spaces(&self) -> &[Space] {
        &self.0.crime_spaces
    }

    /// The bits of the crime spaces that are never restocked for the same thief.
    pub(crate) fn outdoor_loot(&self) -> u64 {
        self.0.outdoor_loot
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::check_size(text.len())?;
        Self::read(text)
    }
}
