//! Lays out a plan's streets as squares, with the stations and the agency.

use super::drawing::{Drawing, Face};
use super::grid::{CORNERS, DOWN, Grid, Point, RIGHT, Rectangle, SIDES, point, rectangle};
use super::plan::{Lot, StreetPlan};
use crate::board::Kind;
use crate::dice::Dice;

fn is_paved(plan: &StreetPlan, place: Point) -> bool {
    matches!(plan.lot(place), Lot::Street | Lot::Plaza)
}

/// Whether a street runs straight through a place, along `step`.
fn runs_through(plan: &StreetPlan, place: Point, step: Point) -> bool {
    let is_paved_beside = |step: Point| [1, -1].map(|way| is_paved(plan, place + step * way));
    plan.lot(place) == Lot::Street
        && is_paved_beside(step) == [true; 2]
        && is_paved_beside(step.flipped()) == [false; 2]
}

/// The area digit of the street at a place. Each street goes round one building, and a stretch
/// between two buildings belongs to the next of them in clockwise order.
fn area(plan: &StreetPlan, place: Point) -> u8 {
    let outward = place * 2 - plan.places().size();
    let neighbours = place.around(1).chain(place.around(3)).enumerate();
    let buildings = neighbours.filter_map(|(index, near)| {
        let Lot::Building(building) = plan.lot(near) else { return None };
        let step = near - place;
        Some(((index < 8, outward.x * step.y - outward.y * step.x), building))
    });
    5 + buildings.max().map_or(0, |(_, building)| building)
}

/// Divides a stretch of street between two crossings into squares, every other one with a number.
fn pave(drawing: &mut Drawing, cells: Rectangle, step: Point, area: u8) {
    let turned = |cells: Rectangle| if step == RIGHT { cells } else { cells.flipped() };
    let Rectangle { x: along, y: across } = turned(cells);
    let length = along.end - along.start;
    let numbered = ((length + 2) / 4 - 1).max(0);
    let plain = length - 2 * numbered;
    let mut start = along.start;
    for index in 0..=2 * numbered {
        // The longer squares are spread evenly, so that a street looks the same from both ends.
        let share = |count: i32| (2 * plain * count + numbered + 1) / (2 * numbered + 2);
        let (face, length) = match index % 2 {
            0 => (Face::Plain(':'), share(index / 2 + 1) - share(index / 2)),
            _ => (Face::Space(Kind::Street, area), 2),
        };
        drawing.add(face, turned(rectangle(start..start + length, across.clone())));
        start += length;
    }
}

/// The places where the street turns round the corner of town, each the farthest in its direction.
fn outer_corners(plan: &StreetPlan) -> Vec<(Point, Point)> {
    let farthest = |toward: Point| {
        let is_corner = |&place: &Point| {
            let outside = [toward, point(toward.x, 0), point(0, toward.y)];
            plan.lot(place) == Lot::Street
                && outside.iter().all(|&step| plan.lot(place + step) == Lot::Outside)
        };
        let corners = plan.places().points().into_iter().filter(is_corner);
        Some((corners.max_by_key(|at| at.x * toward.x + at.y * toward.y)?, toward))
    };
    CORNERS.into_iter().filter_map(farthest).collect()
}

/// Draws the streets, with the plaza as the first square. Returns whether there is a plaza, or
/// `None` if the agency fits nowhere.
pub fn draw(
    drawing: &mut Drawing,
    plan: &StreetPlan,
    lots: &Grid<Lot>,
    dice: &mut Dice,
) -> Option<bool> {
    let places = plan.places().points();
    let plaza =
        Vec::from_iter(places.iter().copied().filter(|&place| plan.lot(place) == Lot::Plaza));
    if let Some(&first) = plaza.first() {
        let cells = plan.cells(Rectangle::around(&plaza));
        let Rectangle { x, y } = cells.clone();
        drawing.add(Face::Space(Kind::Subway, area(plan, first)), cells);
        drawing.add_cell(Face::Plain('S'), point((x.start + x.end) / 2, (y.start + y.end) / 2));
    }
    let mut stations = outer_corners(plan);
    if plan.buildings < 4 {
        stations.drain(if dice.percent(50) { 0..2 } else { 2..4 });
    }
    for &place in places.iter().filter(|&&place| plan.lot(place) == Lot::Street) {
        let cells = plan.cells_at(place);
        match [RIGHT, DOWN].into_iter().find(|&step| runs_through(plan, place, step)) {
            Some(step) if runs_through(plan, place - step, step) => {}
            Some(step) => {
                let stretch = (0..).map(|count| place + step * count);
                let stretch =
                    Vec::from_iter(stretch.take_while(|&at| runs_through(plan, at, step)));
                let area = area(plan, stretch[stretch.len() / 2]);
                pave(drawing, plan.cells(Rectangle::around(&stretch)), step, area);
            }
            None if let Some(&(_, toward)) =
                stations.iter().find(|(corner, _)| *corner == place) =>
            {
                let beyond = |span: &std::ops::Range<i32>, way| {
                    if way < 0 { span.start - 1 } else { span.end }
                };
                let entrance = point(beyond(&cells.x, toward.x), beyond(&cells.y, toward.y));
                drawing.add_cell(Face::Plain('S'), entrance);
                drawing.add(Face::Space(Kind::Subway, area(plan, place)), cells);
            }
            None => drawing.add(Face::Space(Kind::Street, area(plan, place)), cells),
        }
    }
    add_newsstand(drawing, dice);
    add_agency(drawing, lots, dice)?;
    Some(!plaza.is_empty())
}

fn add_newsstand(drawing: &mut Drawing, dice: &mut Dice) {
    let is_fit = |(face, cells): &&mut (Face, Rectangle)| {
        matches!(face, Face::Space(Kind::Street, _)) && cells.size().x == 2
    };
    let mut fit = Vec::from_iter(drawing.squares.iter_mut().filter(is_fit));
    let chosen = dice.below(fit.len() * 3 / 2 + 1);
    if let Some((Face::Space(kind, _), _)) = fit.get_mut(chosen) {
        *kind = Kind::Crime;
    }
}

/// Puts the agency above or below an unnumbered square at the edge of town, near the middle.
fn add_agency(drawing: &mut Drawing, lots: &Grid<Lot>, dice: &mut Dice) -> Option<()> {
    let way = if dice.percent(50) { 1 } else { -1 };
    let squares = drawing.squares.iter();
    let plain = squares.filter(|(face, cells)| *face == Face::Plain(':') && cells.size().x >= 2);
    let sites = plain.map(|(_, Rectangle { x, y })| {
        let y = if way < 0 { y.start - 1 } else { y.end };
        rectangle(x.start..x.start + 2, y..y + 1)
    });
    let is_open = |at: Point| lots.get(at) == Lot::Outside && drawing.is_free(at);
    let is_clear = |at: Point| {
        is_open(at) && SIDES.iter().all(|&step| step == DOWN * -way || is_open(at + step))
    };
    let sites = sites.filter(|site| site.points().into_iter().all(is_clear));
    let site = sites.min_by_key(|site| (2 * site.x.start + 2 - lots.size.x).abs())?;
    drawing.add(Face::Plain('A'), site);
    Some(())
}
