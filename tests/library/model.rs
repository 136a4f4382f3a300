//! Generated boards, and the rules written a second time, plainly, to check the engine against.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use stop_thief::board::{Board, Kind};
use stop_thief::thief::{Clue, Grab, HouseRules, Sound};

use crate::space;

/// A ring of streets with short cuts, and up to four buildings that each join it twice.
pub fn boards() -> impl Strategy<Value = Board> {
    use Kind::*;
    let corner = (select(&[Street, Subway, Crime][..]), any::<bool>());
    let cuts = || prop::collection::vec(any::<[Index; 2]>(), 0..3);
    let rooms = prop::collection::vec(select(&[Crime, Floor, Floor, Door, Window][..]), 0..4);
    let building = (rooms, any::<[Index; 3]>(), cuts());
    let parts =
        (prop::collection::vec(corner, 2..5), cuts(), prop::collection::vec(building, 1..=4));
    parts.prop_map(|(corners, cuts, buildings)| {
        let ring: Vec<usize> = (0..2 * corners.len()).map(|at| 500 + at % 3 * 100 + at).collect();
        let plain: Vec<usize> = ring.iter().copied().step_by(2).collect();
        let mut kinds = BTreeMap::new();
        let mut links = Vec::new();
        let mut text = String::new();
        for (pair, (kind, optional)) in ring.chunks(2).zip(corners) {
            kinds.extend([(pair[0], Street), (pair[1], kind)]);
            if kind == Subway && optional {
                text += &format!("optional-ride {}\n", pair[1]);
            }
        }
        links.extend((0..ring.len()).map(|at| (ring[at], ring[(at + 1) % ring.len()])));
        links.extend(cuts.iter().map(|[one, other]| (*one.get(&plain), *other.get(&plain))));
        for (area, (rooms, [front, side, back], cuts)) in (1..).zip(buildings) {
            let row = [vec![Door, Crime], rooms, vec![Window]].concat();
            let numbers: Vec<usize> = (0..row.len()).map(|at| area * 100 + at).collect();
            kinds.extend(numbers.iter().copied().zip(row));
            links.extend(numbers.windows(2).map(|pair| (pair[0], pair[1])));
            links.extend([front, side].map(|street| (numbers[0], *street.get(&ring))));
            links.push((numbers[numbers.len() - 1], *back.get(&ring)));
            links
                .extend(cuts.iter().map(|[one, other]| (*one.get(&numbers), *other.get(&numbers))));
        }
        for (number, kind) in kinds {
            text += &format!("{number} {kind}");
            for (one, other) in links.iter().flat_map(|&(one, other)| [(one, other), (other, one)])
            {
                if one == number && other != number {
                    text += &format!(" {other}");
                }
            }
            text += "\n";
        }
        text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
    })
}

pub fn house_rules() -> impl Strategy<Value = HouseRules> {
    (0..60_u8, 0..=100_u8, prop::option::of(0..3_u32), select(Grab::ALL)).prop_map(
        |(stay, escape, most, grab)| {
            let rules = HouseRules::default().with_grab(grab).with_max_escapes(most);
            rules.with_stay(stay).unwrap().with_escape(escape).unwrap()
        },
    )
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Thief {
    pub at: u16,
    pub sound: Sound,
    from: Option<u16>,
    robbed: BTreeSet<u16>,
}

fn of_kind(board: &Board, kind: Kind) -> Vec<u16> {
    let found = board.locations().filter(|location| location.kind() == kind);
    found.map(|location| location.space().number()).collect()
}

impl Thief {
    pub fn openings(board: &Board) -> Vec<Self> {
        let start = |at| Self { at, sound: Sound::Crime, from: None, robbed: [at].into() };
        of_kind(board, Kind::Crime).into_iter().map(start).collect()
    }

    pub fn clue(&self) -> Clue {
        Clue::new(space(self.at).area(), self.sound)
    }

    /// His equally likely next moves.
    pub fn choices(&self, board: &Board, grab: Grab) -> Vec<Self> {
        Self::grabbing(self.steps(board, false), grab)
    }

    /// His moves before the grab rule. With `is_free`, he may walk to any neighbour.
    pub fn steps(&self, board: &Board, is_free: bool) -> Vec<Self> {
        let here = board.get(space(self.at)).unwrap();
        let near: Vec<u16> = here.neighbours().iter().map(|space| space.number()).collect();
        let mut walks: Vec<u16> =
            near.iter().copied().filter(|&to| is_free || Some(to) != self.from).collect();
        if here.kind().is_doorway() && !is_free {
            let on_street = near.iter().any(|&other| other >= 500);
            // A town's numbers do not tell the sides of an inner doorway, but its drawing does.
            let drawn = here.sides().filter(|_| board.name().contains("(town "));
            let side = |other: u16| match &drawn {
                _ if on_street => other >= 500,
                Some([one, _]) => one.contains(&space(other)),
                None => other > self.at,
            };
            walks.retain(|&to| side(to) != side(self.from.unwrap()));
        }
        let mut rides = Vec::new();
        if here.kind() == Kind::Subway && self.sound != Sound::Subway {
            rides = of_kind(board, Kind::Subway);
            if !here.is_ride_optional() {
                walks.clear();
            }
        }
        let walks = walks.into_iter().map(|to| self.arrive(board, to, false));
        walks.chain(rides.into_iter().map(|to| self.arrive(board, to, true))).collect()
    }

    pub fn grabbing(mut choices: Vec<Self>, grab: Grab) -> Vec<Self> {
        let forced = |next: &Self| {
            next.sound == Sound::Crime
                && (grab == Grab::All || grab == Grab::Indoor && next.at < 500)
        };
        if choices.iter().any(forced) {
            choices.retain(forced);
        }
        choices
    }

    pub fn arrive(&self, board: &Board, at: u16, rode: bool) -> Self {
        let mut robbed = self.robbed.clone();
        if self.at < 500 && at >= 500 {
            robbed.retain(|other| other / 100 != self.at / 100);
        }
        let sound = match board.get(space(at)).unwrap().kind() {
            Kind::Subway if rode => Sound::Subway,
            Kind::Crime if robbed.insert(at) => Sound::Crime,
            Kind::Door => Sound::Door,
            Kind::Window => Sound::Window,
            _ if at < 500 => Sound::Floor,
            _ => Sound::Street,
        };
        Self { at, sound, from: Some(self.at), robbed }
    }
}
