//! The inside of a building: its rooms, corridors, doorways and loot.
//!
//! Spaces, and the walls between rooms, lie on the cells whose coordinates are both even.

use super::drawing::{Drawing, Face};
use super::grid::{DOWN, Grid, Point, RIGHT, Rectangle, SIDES, between, point, rectangle};
use super::plan::Lot;
use super::size::Size;
use crate::board::Kind;
use crate::dice::Dice;

const MAX_ATTEMPTS: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Wall,
    Floor,
    Space(Kind),
}

struct Building<'a> {
    lots: &'a Grid<Lot>,
    own: Lot,
    parts: Grid<Part>,
    /// The spaces of each room.
    rooms: Vec<Vec<Point>>,
    /// Doors, windows and open arches.
    gaps: Vec<Point>,
}

/// Draws the building numbered `index`, with `label_cells` of wall in a row to write its name on.
/// Returns `None` if no attempt gives a playable building.
pub fn draw(
    drawing: &mut Drawing,
    lots: &Grid<Lot>,
    index: u8,
    label_cells: usize,
    size: Size,
    dice: &mut Dice,
) -> Option<()> {
    let own = Lot::Building(index);
    let cells = lots.find(own);
    let spots = Vec::from_iter(cells.iter().copied().filter(|at| at.x % 2 == 0 && at.y % 2 == 0));
    let (inside, outline): (Vec<Point>, Vec<Point>) =
        spots.iter().partition(|at| at.around(2).all(|near| lots.get(near) == own));
    let attempt = |_| {
        let parts = Grid::new(lots.size);
        let mut building = Building { lots, own, parts, rooms: Vec::new(), gaps: Vec::new() };
        building.lay_out(&inside, dice);
        building.join_rooms(&inside, dice)?;
        building.open_to_street(&outline, dice)?;
        building.stock(size, dice);
        let is_good = building.has_no_dead_end()
            && !building.has_lump(&cells)
            && building.has_wall_for(label_cells, &cells);
        is_good.then_some(building.parts)
    };
    let parts = (0..MAX_ATTEMPTS).find_map(attempt)?;
    for at in cells {
        match parts.get(at) {
            Part::Wall => {}
            Part::Floor => drawing.add_cell(Face::Plain('o'), at),
            Part::Space(kind) => drawing.add_cell(Face::Space(kind, index + 1), at),
        }
    }
    Some(())
}

/// Divides a block by walls, recursively, until each part has at most `max_spaces` or is too thin.
fn split(block: Rectangle, max_spaces: i32, dice: &mut Dice, parts: &mut Vec<Rectangle>) {
    let size = block.size();
    if size.x.max(size.y) < 3
        || size.x * size.y <= max_spaces
        || size.x.min(size.y) == 1 && size.x.max(size.y) <= 5
    {
        return parts.push(block);
    }
    let is_across = size.y < 3 || size.x >= 3 && size.x + between(dice, -2, 2) > size.y;
    let turned = |block: Rectangle| if is_across { block } else { block.flipped() };
    let Rectangle { x, y } = turned(block);
    let least = if x.len() >= 5 && dice.percent(70) { 2 } else { 1 };
    let wall = between(dice, x.start + least, x.end - 1 - least);
    split(turned(rectangle(x.start..wall, y.clone())), max_spaces, dice, parts);
    split(turned(rectangle(wall + 1..x.end, y)), max_spaces, dice, parts);
}

impl Building<'_> {
    fn room_at(&self, at: Point) -> Option<usize> {
        self.rooms.iter().position(|room| room.contains(&at))
    }

    fn lay_out(&mut self, inside: &[Point], dice: &mut Dice) {
        let spots = Vec::from_iter(inside.iter().map(|at| point(at.x / 2, at.y / 2)));
        let max_spaces = between(dice, 4, 9).min(inside.len() as i32 / 2);
        let mut blocks = Vec::new();
        split(Rectangle::around(&spots), max_spaces, dice, &mut blocks);
        for block in blocks {
            let cells = block.points().into_iter().map(|at| at * 2);
            let room = Vec::from_iter(cells.filter(|at| inside.contains(at)));
            let size = Rectangle::around(&room).size();
            let is_corridor = size.x.min(size.y) == 1 && room.len() > 1 && dice.percent(75);
            for &at in &room {
                self.parts.set(at, Part::Space(Kind::Floor));
                for near in at.around(1) {
                    if !is_corridor || room.contains(&(near * 2 - at)) {
                        self.parts.set(near, Part::Floor);
                    }
                }
            }
            if !room.is_empty() {
                self.rooms.push(room);
            }
        }
    }

    /// Makes a gap in a wall, with floor on each side that leads to a room.
    fn open(&mut self, at: Point, kind: Kind) {
        self.gaps.push(at);
        self.parts.set(at, Part::Space(kind));
        for step in SIDES {
            if self.room_at(at + step * 2).is_some() {
                self.parts.set(at + step, Part::Floor);
            }
        }
    }

    fn is_beside_gap(&self, at: Point) -> bool {
        SIDES.iter().any(|&step| self.gaps.contains(&(at + step * 2)))
    }

    /// Joins all the rooms, and some of them by a second way round.
    fn join_rooms(&mut self, inside: &[Point], dice: &mut Dice) -> Option<()> {
        let mut walls =
            Vec::from_iter(inside.iter().copied().filter(|&at| self.room_at(at).is_none()));
        dice.shuffle(&mut walls);
        // Rooms that are connected have the same group.
        let mut groups = Vec::from_iter(0..self.rooms.len());
        let mut joined = Vec::new();
        for at in walls {
            let sides = |step: Point| [2, -2].map(|way| self.room_at(at + step * way));
            let ([Some(one), Some(other)], [None, None]) =
                (sides(RIGHT).max(sides(DOWN)), sides(RIGHT).min(sides(DOWN)))
            else {
                continue;
            };
            let (kept, merged) = (groups[one], groups[other]);
            if self.is_beside_gap(at)
                || joined.contains(&(one, other))
                || kept == merged && !dice.percent(25)
            {
                continue;
            }
            let kind =
                [Kind::Door, Kind::Floor, Kind::Window][dice.weighted([15, 3, 2].into_iter())];
            self.open(at, kind);
            joined.push((one, other));
            groups.iter_mut().filter(|group| **group == merged).for_each(|group| *group = kept);
        }
        groups.iter().all(|&group| group == groups[0]).then_some(())
    }

    /// Adds outer doors and windows in turn, well apart. Dead ends get them first.
    fn open_to_street(&mut self, outline: &[Point], dice: &mut Dice) -> Option<()> {
        let behind = |at: Point| {
            let faces_street =
                |&step: &Point| matches!(self.lots.get(at + step), Lot::Street | Lot::Plaza);
            let mut spots = SIDES.into_iter().filter(faces_street).map(|step| at - step * 2);
            Some((at, spots.find(|&spot| self.room_at(spot).is_some())?))
        };
        let mut sites = Vec::from_iter(outline.iter().copied().filter_map(behind));
        dice.shuffle(&mut sites);
        let wanted = outline.len() / 4 + dice.below(2);
        let mut count = 0;
        for is_urgent in [true, false] {
            for &(at, spot) in &sites {
                let is_near = |gap: &Point| {
                    outline.contains(gap) && (gap.x - at.x).abs() + (gap.y - at.y).abs() <= 4
                };
                if count < wanted
                    && !self.gaps.iter().any(is_near)
                    && !self.is_beside_gap(at)
                    && (!is_urgent || self.ways_from(spot) < 2)
                {
                    self.open(at, if count % 2 == 0 { Kind::Door } else { Kind::Window });
                    count += 1;
                }
            }
        }
        (count + 1 >= wanted).then_some(())
    }

    /// Adds crime spaces, one to each room before any gets a second. More crimes raise the rewards,
    /// and so shorten a game.
    fn stock(&mut self, size: Size, dice: &mut Dice) {
        let spaces: usize = self.rooms.iter().map(Vec::len).sum();
        let count = if size == Size::Small { spaces.div_ceil(3) } else { spaces / 5 }.clamp(2, 5);
        dice.shuffle(&mut self.rooms);
        for room in self.rooms.iter().cycle().take(count) {
            if let Some(&at) = dice.pick(room) {
                self.parts.set(at, Part::Space(Kind::Crime));
            }
        }
    }

    fn ways_from(&self, at: Point) -> usize {
        let leads_on = |&near: &Point| {
            self.parts.get(near) == Part::Floor
                && matches!(self.parts.get(near * 2 - at), Part::Space(_))
        };
        at.around(1).filter(leads_on).count()
    }

    fn has_no_dead_end(&self) -> bool {
        self.rooms.iter().flatten().all(|&at| self.ways_from(at) >= 2)
    }

    fn is_wall(&self, at: Point) -> bool {
        self.lots.get(at) == self.own && self.parts.get(at) == Part::Wall
    }

    /// Whether there is an ugly mass of solid wall.
    fn has_lump(&self, cells: &[Point]) -> bool {
        let lump = rectangle(0..4, 0..4).points();
        cells.iter().any(|&corner| lump.iter().all(|&step| self.is_wall(corner + step)))
    }

    /// Whether a stretch of wall, among the spaces, is long enough to write on.
    fn has_wall_for(&self, length: usize, cells: &[Point]) -> bool {
        let is_space = |&at: &Point| matches!(self.parts.get(at), Part::Space(_));
        let spaces = Vec::from_iter(cells.iter().copied().filter(is_space));
        let bounds = Rectangle::around(&spaces);
        let is_wall = |at: Point| self.is_wall(at) && bounds.x.contains(&at.x);
        let fits = |start: Point| (0..length as i32).all(|count| is_wall(start + RIGHT * count));
        bounds.points().into_iter().any(fits)
    }
}
