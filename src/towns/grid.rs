//! Points, rectangles and grids, for drawing a town.

use std::ops::{Add, Mul, Range, Sub};

use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

pub const fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

pub const RIGHT: Point = point(1, 0);
pub const DOWN: Point = point(0, 1);
pub const SIDES: [Point; 4] = [RIGHT, DOWN, point(-1, 0), point(0, -1)];
pub const CORNERS: [Point; 4] = [point(-1, -1), point(1, 1), point(1, -1), point(-1, 1)];

impl Point {
    /// Mirrored in the diagonal, which turns a step to the right into a step down.
    pub fn flipped(self) -> Self {
        point(self.y, self.x)
    }

    /// The eight points at this distance, across and diagonally.
    pub fn around(self, distance: i32) -> impl Iterator<Item = Self> {
        SIDES.into_iter().chain(CORNERS).map(move |step| self + step * distance)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        point(self.x * times, self.y * times)
    }
}

#[derive(Clone, Debug)]
pub struct Rectangle {
    pub x: Range<i32>,
    pub y: Range<i32>,
}

pub fn rectangle(x: Range<i32>, y: Range<i32>) -> Rectangle {
    Rectangle { x, y }
}

impl Rectangle {
    /// The smallest rectangle that holds all the points.
    pub fn around(points: &[Point]) -> Self {
        let span = |of: fn(&Point) -> i32| {
            points.iter().map(of).min().unwrap_or(0)
                ..points.iter().map(of).max().map_or(0, |last| last + 1)
        };
        rectangle(span(|at| at.x), span(|at| at.y))
    }

    pub fn size(&self) -> Point {
        point(self.x.end - self.x.start, self.y.end - self.y.start)
    }

    pub fn flipped(self) -> Self {
        rectangle(self.y, self.x)
    }

    /// In reading order.
    pub fn points(&self) -> Vec<Point> {
        self.y.clone().flat_map(|y| self.x.clone().map(move |x| point(x, y))).collect()
    }
}

/// A value for each point. Points beyond the edges have the default value.
#[derive(Clone)]
pub struct Grid<T> {
    pub size: Point,
    values: Vec<T>,
}

impl<T: Copy + Default + PartialEq> Grid<T> {
    pub fn new(size: Point) -> Self {
        Self { size, values: vec![T::default(); (size.x * size.y) as usize] }
    }

    fn index(&self, Point { x, y }: Point) -> Option<usize> {
        let is_inside = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&y);
        is_inside.then(|| (y * self.size.x + x) as usize)
    }

    pub fn get(&self, at: Point) -> T {
        self.index(at).map(|index| self.values[index]).unwrap_or_default()
    }

    pub fn set(&mut self, at: Point, value: T) {
        if let Some(index) = self.index(at) {
            self.values[index] = value;
        }
    }

    pub fn fill(&mut self, area: &Rectangle, value: T) {
        for at in area.points() {
            self.set(at, value);
        }
    }

    pub fn points(&self) -> Vec<Point> {
        rectangle(0..self.size.x, 0..self.size.y).points()
    }

    pub fn find(&self, value: T) -> Vec<Point> {
        self.points().into_iter().filter(|&at| self.get(at) == value).collect()
    }
}

/// A number from `least` to `most`.
pub fn between(dice: &mut Dice, least: i32, most: i32) -> i32 {
    least + dice.below((most - least + 1).max(1) as usize) as i32
}
