use super::*;
use crate::table::harness::{Inspect, play_random_games};

const RING: &str = "########/########/########/###..###/###..###/########/########/########";

fn table(shape: &str) -> GameTable<Tiles> {
    GameTable::new(shape.parse().unwrap(), "You".parse().unwrap(), 1)
}

fn run(table: &mut GameTable<Tiles>, text: &str) -> Result<(), String> {
    table.play(&[table.game().read(text).unwrap()]).map(drop).map_err(|refusal| refusal.to_string())
}

#[test]
fn there_are_63_orientations_and_turning_and_flipping_do_what_they_say() {
    assert_eq!(Tile::all().map(|tile| tile.poses().count()).sum::<usize>(), 63);
    for pose in Pose::all() {
        let (row, column) = pose.apply((1, 2));
        assert_eq!(
            (pose.turned().apply((1, 2)), pose.flipped().apply((1, 2))),
            ((column, -row), (row, -column))
        );
    }
}

#[test]
fn solution_counts_match_the_references() {
    for (shape, solutions, unique) in [
        ("6x10", 9356, 2339),
        ("10x6", 9356, 2339),
        ("5x12", 4040, 1010),
        ("4x15", 1472, 368),
        ("3x20", 8, 2),
        (RING, 520, 65),
        ("2x30", 0, 0),
    ] {
        assert_eq!(
            count(&shape.parse().unwrap(), &Interrupt::new()),
            Ok(Count { solutions, unique }),
            "{shape}"
        );
    }
}

#[test]
fn pictures_can_be_drawn_in_several_ways() {
    let ring: Shape = RING.parse().unwrap();
    let spaced = RING.replace('#', "x ").replace('.', "  ").replace('/', "\n");
    let inverted = RING.replace('.', "@").replace('#', ".");
    for text in [spaced, inverted, ring.to_string()] {
        assert_eq!(text.parse(), Ok(ring.clone()), "{text}");
    }
    for wrong in ["8x8", "###", "", "0x0", "4294967295x4294967295"] {
        assert!(wrong.parse::<Shape>().unwrap_err().to_string().contains("cover 60"));
    }
}

#[test]
fn a_tile_that_does_not_fit_is_told_why() {
    let mut table = table(RING);
    assert_eq!(
        run(&mut table, "place I 1 5").unwrap_err(),
        "I does not fit: one of its squares would be at row 1, column 9, off the board"
    );
    assert!(run(&mut table, "place I 4 1").unwrap_err().contains("row 4, column 4"));
    run(&mut table, "turn I").unwrap();
    run(&mut table, "place I 1 1").unwrap();
    assert_eq!(
        run(&mut table, "place X 1 2").unwrap_err(),
        "X does not fit: it would overlap I at row 2, column 1"
    );
    assert!(run(&mut table, "flip I").unwrap_err().contains("remove it first"));
    run(&mut table, "remove I").unwrap();
    run(&mut table, "place X 1 2").unwrap();
    // The empty corner of its box lies in the hole.
    run(&mut table, "place V 4 3").unwrap();
}

#[test]
fn hints_lead_to_a_solution_or_say_that_there_is_none() {
    let mut table = table("6x10");
    run(&mut table, "place X 1 2").unwrap();
    assert_eq!(Tiles::hint(&table, &Interrupt::new()), Ok(None));
    table.take_back(1);
    for _ in 0..12 {
        let hint = Tiles::hint(&table, &Interrupt::new()).unwrap().unwrap();
        run(&mut table, &hint).unwrap();
    }
    assert_eq!(table.game().status(), Status::Over(vec![Seat(0)]));
}

#[test]
fn a_count_stops_when_told() {
    let interrupt = Interrupt::new();
    interrupt.stop();
    assert!(count(&"6x10".parse().unwrap(), &interrupt).is_err());
}

impl Inspect for Tiles {
    fn check(&self) {
        let covered = self.layout.iter().fold(0, |all, cover| all | cover).count_ones() as usize;
        assert_eq!(covered, 5 * (Tile::COUNT - self.unplaced().count()));
    }

    fn dump(&self) -> String {
        format!("{:?}", (self.layout, self.poses))
    }

    /// Blind moves alone would never fill the board.
    fn random_move(&self, dice: &mut Dice) -> TileMove {
        if dice.percent(85) {
            Self::choose(self, Level::Hard, dice)[0]
        } else {
            *dice.pick(&self.legal()).unwrap()
        }
    }
}

#[test]
fn random_games_keep_every_invariant() {
    play_random_games(&table("6x10"), 0..2);
}
