//! Routes arrows between candidates. Each arrow greedily takes the curvature of lowest cost in a
//! cost map of the board, and then becomes an obstacle for the later arrows.

use itertools::iproduct;
use rustc_hash::FxHashMap;

use super::board_layout::{BADGE_RADIUS, BoardLayout};
use super::scene::{Colour, Pen, Point, Primitive, Scene};

const ARROW_COLOUR: Colour = 0x8a4fe0;
/// The length of an arrowhead.
const HEAD_LENGTH: f32 = 8.0;
/// The side length of a tile of the cost map.
const TILE_SIZE: f32 = 4.0;
/// The signed distances of an arrow's midpoint from the straight line, in order of preference.
const BEND_OFFSETS: [f32; 13] =
    [0.0, 7.0, -7.0, 13.0, -13.0, 19.0, -19.0, 27.0, -27.0, 36.0, -36.0, 48.0, -48.0];

/// A quadratic Bézier curve.
#[derive(Clone, Copy)]
struct Curve([Point; 3]);

impl Curve {
    fn from_bend(from: Point, to: Point, bend: f32) -> Self {
        Self([
            from,
            (from + to) * 0.5 + (to - from).to_perpendicular().normalize() * (2.0 * bend),
            to,
        ])
    }

    /// The blossom (polar form): the point at `s` if `s == t`, and otherwise the control point of
    /// the segment from `s` to `t`.
    fn evaluate_blossom(self, s: f32, t: f32) -> Point {
        let [a, b, c] = self.0;
        a * ((1.0 - s) * (1.0 - t)) + b * (s + t - 2.0 * s * t) + c * (s * t)
    }

    fn get_point(self, t: f32) -> Point {
        self.evaluate_blossom(t, t)
    }

    /// Parameters from 0 to 1, no more than about `spacing` apart along the curve.
    fn iter_parameters(self, spacing: f32) -> impl DoubleEndedIterator<Item = f32> {
        let [a, b, c] = self.0;
        let count = (((b - a).get_length() + (c - b).get_length()) / spacing) as usize + 1;
        (0..=count).map(move |index| index as f32 / count as f32)
    }

    /// The segment that starts `start_gap` from the first point and ends `end_gap` from the last.
    fn trim_ends(self, start_gap: f32, end_gap: f32) -> Self {
        let [first, _, last] = self.0;
        let s = self
            .iter_parameters(0.5)
            .find(|&t| (self.get_point(t) - first).get_length() >= start_gap)
            .unwrap_or(0.0);
        let t = self
            .iter_parameters(0.5)
            .rfind(|&t| (self.get_point(t) - last).get_length() >= end_gap)
            .unwrap_or(1.0);
        Self([self.get_point(s), self.evaluate_blossom(s, t), self.get_point(t)])
    }
}

/// A cost map of the board's contents, including the arrows routed so far.
pub struct ArrowRouter {
    layout: BoardLayout,
    costs: FxHashMap<(i32, i32), u32>,
}

fn get_tile(position: Point) -> (i32, i32) {
    ((position.x / TILE_SIZE).round() as i32, (position.y / TILE_SIZE).round() as i32)
}

impl ArrowRouter {
    pub fn new(layout: BoardLayout) -> Self {
        Self { layout, costs: FxHashMap::default() }
    }

    /// Raises the cost of each tile within `radius` of `centre` to at least `cost`.
    pub fn add_obstacle(&mut self, centre: Point, radius: f32, cost: u32) {
        let extent = Point::new(radius, radius);
        let (from, to) = (get_tile(centre - extent), get_tile(centre + extent));
        for (x, y) in iproduct!(from.0..=to.0, from.1..=to.1) {
            if (Point::new(x as f32, y as f32) * TILE_SIZE - centre).get_length() <= radius {
                let tile_cost = self.costs.entry((x, y)).or_default();
                *tile_cost = cost.max(*tile_cost);
            }
        }
    }

    /// An arrow between the nearest members of two groups of candidates.
    pub fn route_arrow(&mut self, from: &[Point], to: &[Point], is_strong: bool) -> Option<Arrow> {
        let endpoint_pairs = iproduct!(from, to).map(|(&a, &b)| (a, b, (b - a).get_length()));
        let (from, to, length) =
            endpoint_pairs.filter(|pair| pair.2 > 0.0).min_by(|a, b| a.2.total_cmp(&b.2))?;
        // Between adjacent candidates, only an arc is long enough for a shaft and a head.
        let min_bend = if length < 2.0 * BADGE_RADIUS + 2.0 * HEAD_LENGTH { 19.0 } else { 0.0 };
        let bends = BEND_OFFSETS.into_iter().filter(|bend| bend.abs() >= min_bend);
        let curves = bends.map(|bend| (Curve::from_bend(from, to, bend), bend.abs() as u32));
        let (curve, _) = curves.min_by_key(|&(curve, bend)| self.get_curve_cost(curve) + bend)?;
        curve
            .iter_parameters(TILE_SIZE)
            .for_each(|t| self.add_obstacle(curve.get_point(t), 5.0, 7));
        Some(Arrow::from_curve(curve, BADGE_RADIUS + 1.0, is_strong))
    }

    fn get_curve_cost(&self, curve: Curve) -> u32 {
        let [from, _, to] = curve.0;
        let is_outside_endpoints = |position: &Point| {
            (*position - from).get_length().min((*position - to).get_length()) > BADGE_RADIUS + 6.0
        };
        curve
            .iter_parameters(TILE_SIZE)
            .map(|t| curve.get_point(t))
            .filter(is_outside_endpoints)
            .map(|position| self.get_point_cost(position))
            .sum()
    }

    fn get_point_cost(&self, position: Point) -> u32 {
        let BoardLayout { shape, cell_size, .. } = self.layout;
        let is_near_box_border = |coordinate: f32, box_size: usize| {
            (coordinate + 3.0) % (box_size as f32 * cell_size) < 6.0
        };
        if position.x.min(position.y) < 1.0
            || position.x.max(position.y) > self.layout.get_side_length() - 1.0
        {
            60
        } else {
            // An arrow along a box border is indistinguishable from it.
            let is_on_border = is_near_box_border(position.x, shape.get_box_width())
                || is_near_box_border(position.y, shape.get_box_height());
            self.costs.get(&get_tile(position)).unwrap_or(&0) + if is_on_border { 6 } else { 0 }
        }
    }
}

pub struct Arrow {
    shaft: [Point; 3],
    head: [Point; 3],
    is_strong: bool,
}

impl Arrow {
    pub fn new_straight(from: Point, to: Point, is_strong: bool) -> Self {
        Self::from_curve(Curve::from_bend(from, to, 0.0), 0.0, is_strong)
    }

    /// An arrow that stops `gap` short of both ends of `curve`.
    fn from_curve(curve: Curve, gap: f32, is_strong: bool) -> Self {
        let (shaft, tip) =
            (curve.trim_ends(gap, gap + HEAD_LENGTH - 1.0).0, curve.trim_ends(gap, gap).0[2]);
        let head_vector = (shaft[2] - tip).normalize() * HEAD_LENGTH;
        let head = [
            tip,
            tip + head_vector + head_vector.to_perpendicular() * 0.45,
            tip + head_vector - head_vector.to_perpendicular() * 0.45,
        ];
        Self { shaft, head, is_strong }
    }

    pub fn draw_all(scene: &mut Scene, arrows: &[Self]) {
        for (class, width, is_strong) in [("weak", 1.5, false), ("strong", 2.0, true)] {
            let matching_arrows = arrows.iter().filter(|arrow| arrow.is_strong == is_strong);
            let pen = Pen::new(class).with_stroke(ARROW_COLOUR, width, !is_strong);
            scene.draw_all(pen, matching_arrows.map(|arrow| Primitive::Curve(arrow.shaft)));
        }
        let heads = arrows.iter().map(|arrow| Primitive::Polygon(arrow.head.to_vec()));
        scene.draw_all(Pen::new("head").with_fill(ARROW_COLOUR), heads);
    }
}
