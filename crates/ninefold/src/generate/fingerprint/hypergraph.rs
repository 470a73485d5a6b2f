//! A position as a coloured 3-uniform hypergraph.
//!
//! The vertices are digits, lines (rows and columns), chutes (bands and stacks) and the two axes.
//! One edge joins each line to its chute and axis, and the others join a row, a column and a digit.
//!
//! Invariant: two positions of one shape are equivalent exactly when their hypergraphs are
//! isomorphic. The axes share a colour if boxes are square, which admits transposition. A digit or
//! line that no cell uses has no vertex, so a sparse grid has a small hypergraph.

use crate::generate::rng::mix_bits;
use crate::grid::{DigitSet, Pencil, Position, Shape};

/// The index of a vertex. A hypergraph has at most 228.
pub type Vertex = u8;

/// The initial colour of a vertex: its kind, and a value that every isomorphism preserves.
pub type InitialColour = (VertexKind, u64);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum VertexKind {
    Line,
    Digit,
    Chute,
    Axis,
}

#[derive(Clone, Copy)]
enum EdgeKind {
    /// A line, its chute and its axis.
    Containment,
    Given,
    Placed,
    /// In a blank, a candidate that the digits allow and the pencil marks exclude.
    Eliminated,
    /// In a blank, a candidate that both allow. It replaces `Eliminated` where it needs fewer
    /// edges.
    Remaining,
}

pub struct Edge {
    kind: EdgeKind,
    /// The order of the first two has no meaning.
    pub vertices: [Vertex; 3],
}

impl Edge {
    /// Packs the kind and the `colours` of the vertices into one integer, injectively.
    #[inline]
    pub fn encode_colours(&self, colours: &[u8]) -> u32 {
        let get_colour = |index: usize| colours[usize::from(self.vertices[index])];
        let (first, second) = (get_colour(0), get_colour(1));
        u32::from_le_bytes([first.min(second), first.max(second), get_colour(2), self.kind as u8])
    }
}

#[derive(Default)]
pub struct Hypergraph {
    pub initial_colours: Vec<InitialColour>,
    /// The number of edges at each vertex, not counting `Containment`.
    pub degrees: Vec<usize>,
    pub edges: Vec<Edge>,
}

impl Hypergraph {
    pub fn new(position: &Position) -> Self {
        let (shape, cells) = (position.get_shape(), encode_cells(position));
        let mut graph = Self::default();
        let [rows, columns] =
            [false, true].map(|is_column_axis| graph.add_axis(shape, &cells, is_column_axis));
        let mut digits = [None; Shape::MAX_SIZE];
        for (cell, &(kind, cell_digits)) in shape.iter_cells().zip(&cells) {
            for digit in cell_digits {
                let digit = *digits[digit.to_index()]
                    .get_or_insert_with(|| graph.add_vertex(VertexKind::Digit, 0));
                graph.add_cell_edge(kind, [rows[cell.row()], columns[cell.column()], digit]);
            }
        }
        graph
    }

    fn add_vertex(&mut self, kind: VertexKind, invariant: u64) -> Vertex {
        self.initial_colours.push((kind, invariant));
        self.degrees.push(0);
        (self.degrees.len() - 1) as Vertex
    }

    fn add_cell_edge(&mut self, kind: EdgeKind, vertices: [Vertex; 3]) {
        vertices.iter().for_each(|&vertex| self.degrees[usize::from(vertex)] += 1);
        self.edges.push(Edge { kind, vertices });
    }

    /// Adds an axis with its nonempty chutes and lines. Returns the vertex of each such line, by
    /// index.
    fn add_axis(
        &mut self,
        shape: Shape,
        cells: &[(EdgeKind, DigitSet)],
        is_column_axis: bool,
    ) -> [Vertex; Shape::MAX_SIZE] {
        let (size, height, width) =
            (shape.get_size(), shape.get_box_height(), shape.get_box_width());
        let (lines_per_chute, segment_length) =
            if is_column_axis { (width, height) } else { (height, width) };
        // The digits in each segment (the intersection of a line and a box), line by line.
        let mut segments = vec![DigitSet::EMPTY; size * lines_per_chute];
        for (cell, &(_, digits)) in shape.iter_cells().zip(cells) {
            let (row, column) = (cell.row(), cell.column());
            let (line, offset) = if is_column_axis { (column, row) } else { (row, column) };
            segments[line * lines_per_chute + offset / segment_length] |= digits;
        }

        let axis = self.add_vertex(VertexKind::Axis, lines_per_chute as u64);
        let (mut chutes, mut lines) = ([None; Shape::MAX_SIZE], [0; Shape::MAX_SIZE]);
        for (index, line_segments) in segments.chunks_exact(lines_per_chute).enumerate() {
            if line_segments.iter().all(DigitSet::is_empty) {
                continue;
            }
            let chute = *chutes[index / lines_per_chute]
                .get_or_insert_with(|| self.add_vertex(VertexKind::Chute, 0));
            lines[index] =
                self.add_vertex(VertexKind::Line, hash_overlaps(line_segments, &segments));
            self.edges
                .push(Edge { kind: EdgeKind::Containment, vertices: [lines[index], chute, axis] });
        }
        lines
    }
}

/// The kind and the digits of each cell's edges, in reading order.
fn encode_cells(position: &Position) -> Vec<(EdgeKind, DigitSet)> {
    let candidates =
        position.get_candidates().map(|marks| (marks, Pencil::allowed_by(position.digits())));
    let encode_cell = |cell| match (position.digits().get(cell), &candidates) {
        (Some(digit), _) => {
            let is_given = position.givens().get(cell).is_some();
            (
                if is_given { EdgeKind::Given } else { EdgeKind::Placed },
                DigitSet::from_member(digit),
            )
        }
        (None, None) => (EdgeKind::Eliminated, DigitSet::EMPTY),
        (None, Some((marks, allowed))) => {
            let remaining = allowed.get(cell) & marks.get(cell);
            let eliminated = allowed.get(cell) - remaining;
            if (1..eliminated.len()).contains(&remaining.len()) {
                (EdgeKind::Remaining, remaining)
            } else {
                (EdgeKind::Eliminated, eliminated)
            }
        }
    };
    position.get_shape().iter_cells().map(encode_cell).collect()
}

/// A vertex invariant of a line: a hash of how many digits its segments share with `all_segments`.
///
/// Colour refinement alone splits nothing in a full grid, which is regular. This invariant
/// separates the lines of a typical one, and so avoids a search over all pairs of a row and a
/// column.
fn hash_overlaps(line_segments: &[DigitSet], all_segments: &[DigitSet]) -> u64 {
    let hash_segment = |&segment: &DigitSet| {
        mix_bits(all_segments.iter().map(|&other| ((segment & other).len() as u64).pow(4)).sum())
    };
    line_segments.iter().map(hash_segment).fold(0, u64::wrapping_add)
}
