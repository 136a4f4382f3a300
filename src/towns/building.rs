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

/// Draws a building whose name needs so many cells of wall. It fails if no attempt is fit to play in.
pub fn draw(
    drawing: &mut Drawing,
    lots: &Grid<Lot>,
    index: u8,
    name: usize,
    size: Size,
    dice: &mut Dice,
) -> Option<()> {
    let own = Lot::Building(index);
    let cells = lots.find(own);
    let spots = Vec::from_iter(cells.iter().copied().filter(|at| at.x % 2 == 0 && at.y % 2 == 0));
    let (inside, outline): (Vec<Point>, Vec<Point>) =
        spots.iter().partition(|at| at.around(2).all(|near| lots.get(near) == own));
    let attempt = |_| {
        let mut building = Building {
            lots,
            own,
            parts: Grid::new(lots.size),
            rooms: Vec::new(),
            gaps: Vec::new(),
        };
        building.lay_out(&inside, dice);
        building.join_rooms(&inside, dice)?;
        building.open_to_street(&outline, dice)?;
        building.stock(size, dice);
        (building.has_no_dead_end()
            && !building.has_lump(&cells)
            && building.has_wall_for(name, &cells))
        .then_some(building.parts)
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

/// Divides a block of spots by walls, again and again, until each part has at most so many.
fn split(block: Rectangle, most: i32, dice: &mut Dice, parts: &mut Vec<Rectangle>) {
    let size = block.size();
    if size.x.max(size.y) < 3
        || size.x * size.y <= most
        || size.x.min(size.y) == 1 && size.x.max(size.y) <= 5
    {
        return parts.push(block);
    }
    let is_across = size.y < 3 || size.x >= 3 && size.x + between(dice, -2, 2) > size.y;
    let turned = |block: Rectangle| if is_across { block } else { block.flipped() };
    let Rectangle { x, y } = turned(block);
    let least = if x.len() >= 5 && dice.percent(70) { 2 } else { 1 };
    let wall = between(dice, x.start + least, x.end - 1 - least);
    split(turned(rectangle(x.start..wall, y.clone())), most, dice, parts);
    split(turned(rectangle(wall + 1..x.end, y)), most, dice, parts);
}

impl Building<'_> {
    fn room_at(&self, at: Point) -> Option<usize> {
        self.rooms.iter().position(|room| room.contains(&at))
    }

    fn lay_out(&mut self, inside: &[Point], dice: &mut Dice) {
        let spots = Vec::from_iter(inside.iter().map(|at| point(at.x / 2, at.y / 2)));
        let (mut blocks, most) = (Vec::new(), between(dice, 4, 9).min(inside.len() as i32 / 2));
        split(Rectangle::around(&spots), most, dice, &mut blocks);
        for block in blocks {
            let room = Vec::from_iter(
                block.points().into_iter().map(|at| at * 2).filter(|at| inside.contains(at)),
            );
            let size = Rectangle::around(&room).size();
            let is_corridor = size.x.min(size.y) == 1 && room.len() > 1 && dice.percent(75);
            for &at in &room {
                self.parts.set(at, Part::Space(Kind::Floor));
                let is_floor = |&near: &Point| !is_corridor || room.contains(&(near * 2 + at * -1));
                at.around(1).filter(is_floor).for_each(|near| self.parts.set(near, Part::Floor));
            }
            self.rooms.extend((!room.is_empty()).then_some(room));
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
        let (mut groups, mut joined) = (Vec::from_iter(0..self.rooms.len()), Vec::new());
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

    /// Doors and windows in turn, well apart, and first where a room has no other way on.
    fn open_to_street(&mut self, outline: &[Point], dice: &mut Dice) -> Option<()> {
        let behind = |at: Point| {
            let faces_street =
                |&step: &Point| matches!(self.lots.get(at + step), Lot::Street | Lot::Plaza);
            let spot = SIDES
                .into_iter()
                .filter(faces_street)
                .map(|step| at + step * -2)
                .find(|&it| self.room_at(it).is_some());
            Some((at, spot?))
        };
        let mut sites = Vec::from_iter(outline.iter().copied().filter_map(behind));
        dice.shuffle(&mut sites);
        let (wanted, mut count) = (outline.len() / 4 + dice.below(2), 0);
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

    /// One piece of loot to a room before any gets a second. More of it raises the rewards, and so shortens a game.
    fn stock(&mut self, size: Size, dice: &mut Dice) {
        let spaces: usize = self.rooms.iter().map(Vec::len).sum();
        let count = if size == Size::Small { spaces.div_ceil(3) } else { spaces / 5 }.clamp(2, 5);
        dice.shuffle(&mut self.rooms);
        for room in self.rooms.iter().cycle().take(count) {
            dice.pick(room)
                .into_iter()
                .for_each(|&at| self.parts.set(at, Part::Space(Kind::Crime)));
        }
    }

    fn ways_from(&self, at: Point) -> usize {
        let leads_on = |&near: &Point| {
            self.parts.get(near) == Part::Floor
                && matches!(self.parts.get(near * 2 + at * -1), Part::Space(_))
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
        let spaces = Vec::from_iter(
            cells.iter().copied().filter(|&at| matches!(self.parts.get(at), Part::Space(_))),
        );
        let bounds = Rectangle::around(&spaces);
        let is_wall = |at: Point| self.is_wall(at) && bounds.x.contains(&at.x);
        bounds
            .points()
            .into_iter()
            .any(|start| (0..length as i32).all(|count| is_wall(start + RIGHT * count)))
    }
}
