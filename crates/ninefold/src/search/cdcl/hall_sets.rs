//! Hall set propagation: subsets, fish and locked candidates of every size, by all-different
//! filtering.
//!
//! Resolution needs exponential time to prove that `k + 1` digits do not fit in `k` cells (the
//! pigeonhole principle), so bipartite matching does it. With one coordinate of the candidates
//! fixed, a solution is a perfect matching between two others: a house's cells and its digits, or a
//! digit's rows and its columns or boxes. A candidate in no perfect matching is eliminated.

use super::constraints::{ExactlyOneConstraints, has_at_most_one_bit};
use super::literal::Literal;
use super::trail::{Conflict, Reason, Trail};
use crate::grid::{HouseKind, SetBitIndices, Shape};
use crate::matching::Matching;

const ROW: usize = 0;
const COLUMN: usize = 1;
const BOX: usize = 2;
const DIGIT: usize = 3;

/// The coordinate that is fixed in a graph, the coordinate that numbers its right vertices, and the
/// kind of the constraints that are its left vertices (cell, row or column).
const PROJECTIONS: [[usize; 3]; 6] = [
    [BOX, DIGIT, 0],
    [ROW, DIGIT, 0],
    [COLUMN, DIGIT, 0],
    [DIGIT, BOX, 1],
    [DIGIT, BOX, 2],
    [DIGIT, COLUMN, 1],
];

/// Filters one bipartite graph per projection and value of its fixed coordinate.
pub struct HallPropagator {
    /// The coordinates of each candidate.
    coordinates: Vec<[u8; 4]>,
    /// For each projection and graph, the constraints that are its left vertices.
    graphs: [Vec<Vec<u32>>; 6],
    /// For each projection, the mask of the graphs that have changed since they were filtered.
    dirty_graphs: [u64; 6],
    /// The length of the trail prefix that `dirty_graphs` accounts for.
    queue_head: usize,
    /// Incremented for each graph that is filtered.
    pub filtered_count: u64,
}

impl HallPropagator {
    pub fn new(shape: Shape, constraints: &ExactlyOneConstraints) -> Self {
        let coordinates: Vec<_> = (constraints.candidates.iter())
            .map(|&(cell, digit)| {
                let box_index = shape.get_house(HouseKind::Box, cell).get_index();
                [cell.row(), cell.column(), box_index, digit.to_index()].map(|value| value as u8)
            })
            .collect();
        let graphs = PROJECTIONS.map(|[fixed, _, kind]| {
            let mut graphs = vec![Vec::new(); shape.get_size()];
            for constraint in kind * constraints.cell_count..(kind + 1) * constraints.cell_count {
                let variable = constraints.get_member(constraint, 0).get_variable();
                graphs[usize::from(coordinates[variable][fixed])].push(constraint as u32);
            }
            graphs
        });
        let dirty_graphs = [shape.get_digits().to_bits(); 6];
        Self { coordinates, graphs, dirty_graphs, queue_head: 0, filtered_count: 0 }
    }

    /// Rewinds `queue_head` after the trail is truncated to `length`.
    pub fn backtrack_to(&mut self, length: usize) {
        self.queue_head = self.queue_head.min(length);
    }

    /// Filters the changed graphs until one yields eliminations, and returns whether one did.
    ///
    /// Unit propagation must be complete. The eliminations and the conflict have no antecedents,
    /// so they must not be analysed.
    pub fn propagate(&mut self, trail: &mut Trail<'_>) -> Result<bool, Conflict> {
        for literal in &trail.literals[self.queue_head..] {
            let coordinates = self.coordinates[literal.get_variable()];
            for (dirty_graphs, [fixed, ..]) in self.dirty_graphs.iter_mut().zip(PROJECTIONS) {
                *dirty_graphs |= 1 << coordinates[fixed];
            }
        }
        self.queue_head = trail.literals.len();
        for projection in 0..PROJECTIONS.len() {
            for graph in SetBitIndices(self.dirty_graphs[projection]) {
                self.dirty_graphs[projection] &= !(1 << graph);
                self.filter_graph(projection, graph, trail)?;
                if trail.literals.len() > self.queue_head {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Eliminates the candidates of one graph that are in no perfect matching.
    fn filter_graph(
        &mut self,
        projection: usize,
        graph: usize,
        trail: &mut Trail<'_>,
    ) -> Result<(), Conflict> {
        self.filtered_count += 1;
        let [_, matched, _] = PROJECTIONS[projection];
        let get_edge = |member: Literal| 1 << self.coordinates[member.get_variable()][matched];
        // After unit propagation, a constraint with one member is satisfied and has no other edge.
        let (mut constraints, mut row_count) = ([0; 64], 0);
        for &constraint in &self.graphs[projection][graph] {
            constraints[row_count] = constraint as usize;
            row_count += usize::from(!has_at_most_one_bit(trail.domains[constraint as usize]));
        }
        let mut edges = [0; 64];
        for (edges, &constraint) in edges.iter_mut().zip(&constraints[..row_count]) {
            *edges =
                trail.iter_domain(constraint).fold(0, |edges, member| edges | get_edge(member));
        }
        let mut supported = edges;
        Matching::find_maximum(&edges[..row_count])
            .map_err(|_| Conflict(Reason::NoAntecedent))?
            .filter_unsupported_edges(&mut supported);
        for row in (0..row_count).filter(|&row| supported[row] != edges[row]) {
            for member in trail.constraints.iter_placements(trail.get_domain(constraints[row])) {
                if supported[row] & get_edge(member) == 0 {
                    trail.assign(!member, Reason::NoAntecedent);
                }
            }
        }
        Ok(())
    }
}
