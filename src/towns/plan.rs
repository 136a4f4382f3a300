//! A town's plan: which building has which plot. Streets run wherever two owners meet.

use std::ops::Range;

use super::grid::{CORNERS, Grid, Point, Rectangle, SIDES, between, point, rectangle};
use super::size::Size;
use crate::dice::Dice;

/// What a piece of ground is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lot {
    #[default]
    Outside,
    /// Counted from 0.
    Building(u8),
    /// The one large square round a station in the middle of town.
    Plaza,
    Street,
}

/// A place on a plan is a plot where both its coordinates are odd, and else a line between plots.
/// Each place is one cell across, except on an avenue's line, which has three.
pub struct StreetPlan {
    plots: Grid<Lot>,
    /// The line of the avenue in each direction, if there is one.
    avenues: [Option<i32>; 2],
    pub buildings: u8,
}

impl StreetPlan {
    /// `style` decides the kind of street plan, and `dice` all the rest.
    pub fn new(size: Size, style: &mut Dice, dice: &mut Dice) -> Self {
        let mut plan = match size {
            Size::Small => Self::small(style, dice),
            Size::Classic => Self::classic(style, dice),
        };
        let cuts = if size == Size::Small { between(dice, 3, 9) } else { between(dice, 6, 16) };
        for _ in 0..cuts {
            let before = plan.plots.clone();
            plan.cut(size, dice);
            if !plan.is_sound(size) {
                plan.plots = before;
            }
        }
        plan.number_in_reading_order();
        plan
    }

    fn of(size: Point, avenues: [Option<i32>; 2], blocks: &[Rectangle]) -> Self {
        let mut plots = Grid::new(size);
        for (building, block) in (0..).zip(blocks) {
            plots.fill(block, Lot::Building(building));
        }
        Self { plots, avenues, buildings: blocks.len() as u8 }
    }

    /// Two buildings side by side, or one beside two.
    fn small(style: &mut Dice, dice: &mut Dice) -> Self {
        let has_three = style.percent(45);
        let width = between(style, 9, 10);
        let height = if has_three { 8 } else { between(style, 6, 9).min(8) };
        let x = between(dice, 4, width - 4);
        let (one, other) = if dice.percent(50) { (x..width, 0..x) } else { (0..x, x..width) };
        // One building may stand back from the street at either end.
        let ends = if height == 8 { [(0, 0), (2, 0), (0, 2)][style.below(3)] } else { (0, 0) };
        let mut blocks = vec![rectangle(one, ends.0..height - ends.1)];
        if has_three {
            blocks.extend([rectangle(other.clone(), 0..4), rectangle(other, 4..8)]);
        } else {
            blocks.push(rectangle(other, 0..height));
        }
        Self::of(point(width, height), [None; 2], &blocks)
    }

    /// Four buildings round a plaza like a windmill's sails, or on the two sides of a main street.
    fn classic(style: &mut Dice, dice: &mut Dice) -> Self {
        let is_windmill = style.percent(20);
        let is_cross = style.percent(40);
        let [is_wide, is_tall] = [70, 40].map(|chance| !is_windmill && style.percent(chance));
        let has_plaza = is_cross && style.percent(65);
        let width = 17 - i32::from(is_wide);
        let height = between(dice, 16, 17) - i32::from(is_tall);
        let (mut blocks, mut plaza, mut avenues);
        if is_windmill {
            let left = between(dice, 7, 8);
            let top = between(dice, height - 10, 8);
            let (right, bottom) = (left + 2, top + 2);
            blocks = vec![
                rectangle(0..right, 0..top),
                rectangle(right..width, 0..bottom),
                rectangle(left..width, bottom..height),
                rectangle(0..left, top..height),
            ];
            plaza = Some(rectangle(left..right, top..bottom));
            avenues = [None; 2];
        } else {
            let x = between(dice, width - 10, 10);
            let y = between(dice, height - 9, 9);
            let other = if is_cross { y } else { y + [-3, -2, 2, 3][dice.below(4)] };
            blocks = [(0..x, y), (x..width, other)]
                .into_iter()
                .flat_map(|(side, y)| [rectangle(side.clone(), 0..y), rectangle(side, y..height)])
                .collect();
            plaza = has_plaza.then(|| rectangle(x - 1..x + 1, y - 1..y + 1));
            avenues = [is_wide.then_some(x), is_tall.then_some(y)];
        }
        let mut size = point(width, height);
        if dice.percent(50) {
            blocks = blocks.into_iter().map(Rectangle::flipped).collect();
            size = size.flipped();
            plaza = plaza.map(Rectangle::flipped);
            avenues.reverse();
        }
        let mut plan = Self::of(size, avenues, &blocks);
        if let Some(plaza) = plaza {
            plan.plots.fill(&plaza, Lot::Plaza);
        }
        plan
    }

    /// Takes a bite from a building's corner or side, for the open country or for a neighbour.
    fn cut(&mut self, size: Size, dice: &mut Dice) {
        let own = Lot::Building(dice.below(self.buildings.into()) as u8);
        let block = Rectangle::around(&self.plots.find(own));
        let is_corner = dice.percent(75);
        let toward = if is_corner { CORNERS } else { SIDES }[dice.below(4)];
        let most = if size == Size::Small { 3 } else { 4 };
        let mut part = |span: &Range<i32>, toward: i32| {
            let length = between(dice, 2, if is_corner { most } else { 2 });
            let start = match toward {
                ..0 => span.start,
                0 => between(dice, span.start + 3, span.end - 3 - length),
                1.. => span.end - length,
            };
            start..start + length
        };
        let bite = rectangle(part(&block.x, toward.x), part(&block.y, toward.y)).points();
        let beyond = |step: Point| {
            let mut edge = bite.iter().map(|&at| at + step).filter(|at| !bite.contains(at));
            let first = self.plots.get(edge.next()?);
            edge.all(|at| self.plots.get(at) == first).then_some(first)
        };
        let heirs: Vec<Lot> =
            [point(toward.x, 0), point(0, toward.y)].into_iter().filter_map(beyond).collect();
        if let Some(&heir) = dice.pick(&heirs).filter(|&&heir| heir != Lot::Plaza)
            && bite.iter().all(|&at| self.plots.get(at) == own)
        {
            for at in bite {
                self.plots.set(at, heir);
            }
        }
    }

    /// Whether every building has room inside all its walls, and is small enough to number.
    pub fn is_sound(&self, size: Size) -> bool {
        (0..self.buildings).map(Lot::Building).all(|own| {
            let plots = self.plots.find(own);
            let is_inside =
                |at: Point| at.around(1).chain([at]).all(|near| self.plots.get(near) == own);
            let cells = self.cells_between(Rectangle::around(&plots)).size();
            let rooms = plots.iter().filter(|&&at| is_inside(at)).count();
            plots.iter().all(|&at| is_inside(at) || at.around(1).any(is_inside))
                && rooms >= if size == Size::Small { 4 } else { 18 }
                && cells.x.max(cells.y) < 20
        })
    }

    /// Whether the plan is just two plain blocks, or a rectangle of blocks, as many would be.
    pub fn is_dull(&self) -> bool {
        let is_block = |building| {
            let plots = self.plots.find(Lot::Building(building));
            plots.len() == Rectangle::around(&plots).points().len()
        };
        (0..self.buildings).all(is_block)
            && (self.buildings == 2 || self.plots.find(Lot::Outside).is_empty())
    }

    fn number_in_reading_order(&mut self) {
        let half = self.plots.size.y / 2;
        let middle = |building| {
            let Rectangle { x, y } = Rectangle::around(&self.plots.find(Lot::Building(building)));
            (y.start + y.end > 2 * (half + 1), x.start + x.end)
        };
        let rank = |building| {
            let is_before = |&other: &u8| (middle(other), other) < (middle(building), building);
            (0..self.buildings).filter(is_before).count()
        };
        let order = Vec::from_iter((0..self.buildings).map(rank));
        for at in self.plots.points() {
            if let Lot::Building(building) = self.plots.get(at) {
                self.plots.set(at, Lot::Building(order[usize::from(building)] as u8));
            }
        }
    }

    /// All the places, including the lines round the town.
    pub fn places(&self) -> Rectangle {
        rectangle(0..2 * self.plots.size.x + 1, 0..2 * self.plots.size.y + 1)
    }

    pub fn lot(&self, place: Point) -> Lot {
        let plots = |at: i32| (at - 1).div_euclid(2)..at.div_euclid(2) + 1;
        let touching = rectangle(plots(place.x), plots(place.y)).points();
        let lots = Vec::from_iter(touching.into_iter().map(|at| self.plots.get(at)));
        match lots[0] {
            _ if lots.contains(&Lot::Plaza) => Lot::Plaza,
            first if lots.iter().all(|&lot| lot == first) => first,
            _ => Lot::Street,
        }
    }

    /// The cells of some places. One cell round the town is left for stations and the agency.
    pub fn cells(&self, places: Rectangle) -> Rectangle {
        let span = |Range { start, end }, avenue: Option<i32>| {
            let first = |place: i32| {
                1 + place + if avenue.is_some_and(|line| 2 * line < place) { 2 } else { 0 }
            };
            first(start)..first(end)
        };
        rectangle(span(places.x, self.avenues[0]), span(places.y, self.avenues[1]))
    }

    pub fn cells_at(&self, place: Point) -> Rectangle {
        self.cells(Rectangle::around(&[place]))
    }

    fn cells_between(&self, Rectangle { x, y }: Rectangle) -> Rectangle {
        self.cells(rectangle(2 * x.start + 1..2 * x.end, 2 * y.start + 1..2 * y.end))
    }

    /// What each cell is for.
    pub fn lots(&self) -> Grid<Lot> {
        let mut lots = Grid::new(self.cells(self.places()).size() + point(2, 2));
        for place in self.places().points() {
            lots.fill(&self.cells_at(place), self.lot(place));
        }
        lots
    }
}
