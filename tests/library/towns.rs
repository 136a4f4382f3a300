//! New towns: how they play, and that a seed keeps its own.

use std::collections::BTreeSet;

use stop_thief::thief::{Crook, HouseRules};
use stop_thief::towns::{Size, Town};
use stop_thief::tracker::Chain;

const SIZES: [Size; 2] = [Size::Classic, Size::Small];

/// 64-bit FNV-1a, which unlike the standard hasher never changes.
fn checksum(text: &str) -> u64 {
    let mix = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// People have printed these towns. If this fails, mend the generator, and never the numbers.
#[test]
fn a_seed_keeps_its_town() {
    let sums = SIZES.map(|size| {
        let files: String =
            (0..60).chain([u64::MAX]).map(|seed| Town::new(seed, size).file()).collect();
        checksum(&files)
    });
    assert_eq!(sums, [5231048029333690987, 3532344620077925358]);
}

#[test]
fn every_thief_can_be_tracked_and_can_reach_every_space() {
    for town in SIZES.into_iter().flat_map(|size| (0..4).map(move |seed| Town::new(seed, size))) {
        let board = town.board();
        assert_eq!(board, town.file().parse().unwrap());
        for crook in Crook::all().map(Some).chain([None]) {
            let chain = Chain::new(&board, HouseRules::default().for_crook(crook)).unwrap();
            assert!(crook.is_some() || chain.unreachable().is_empty(), "{town}");
        }
    }
}

#[test]
fn towns_differ_in_their_streets() {
    for size in SIZES {
        let streets = |seed| {
            let file = Town::new(seed, size).file();
            let rows = file.lines().filter(|line| line.starts_with("row"));
            let cells = rows.flat_map(str::split_whitespace);
            let is_street = |cell: &str| cell == ":" || cell.parse().is_ok_and(|n: u16| n >= 500);
            cells.map(is_street).collect::<Vec<_>>()
        };
        assert_eq!((0..24).map(streets).collect::<BTreeSet<_>>().len(), 24);
    }
}

#[test]
fn a_town_is_named_as_people_type_it() {
    let small = Town::new(7, Size::Small);
    for text in ["7-small", " 7-SMALL ", "７－small", &small.to_string()] {
        assert_eq!(text.parse::<Town>().unwrap(), small);
    }
    assert_eq!("7-classic".parse::<Town>().unwrap().to_string(), "7");
    for text in ["", "-7", "7-huge", "paris", "18446744073709551616"] {
        assert!(text.parse::<Town>().unwrap_err().to_string().contains("a whole number"));
    }
}
