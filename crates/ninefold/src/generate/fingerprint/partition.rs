//! Ordered partitions of the vertices, and colour refinement (1-dimensional Weisfeiler-Leman).
//!
//! Invariant: every operation commutes with isomorphisms, and splits a class only within its own
//! range of colours. A hash collision can therefore weaken a refinement, but never make it wrong.

use super::hypergraph::{Hypergraph, Vertex};
use crate::generate::rng::mix_bits;

#[derive(Clone)]
pub struct Partition {
    /// For each vertex, the number of vertices in the classes before its own.
    pub colours: Vec<u8>,
    pub class_count: usize,
}

impl Partition {
    /// Partitions the vertices of `graph` by their initial colours.
    pub fn new(graph: &Hypergraph) -> Self {
        let mut partition = Self { colours: vec![0; graph.initial_colours.len()], class_count: 1 };
        partition.split_classes(&graph.initial_colours);
        partition
    }

    /// Runs one round of refinement: splits each class by the colours of its vertices' edges.
    /// Returns a hash of the multiset of coloured edges before the split.
    pub fn refine_once(&mut self, graph: &Hypergraph) -> u64 {
        let (mut vertex_hashes, mut graph_hash) = (vec![0u64; self.colours.len()], 0u64);
        for edge in &graph.edges {
            let edge_hash = mix_bits(edge.encode_colours(&self.colours).into());
            graph_hash = graph_hash.wrapping_add(edge_hash);
            for &vertex in &edge.vertices {
                let vertex_hash = &mut vertex_hashes[usize::from(vertex)];
                *vertex_hash = vertex_hash.wrapping_add(edge_hash);
            }
        }
        self.split_classes(&vertex_hashes);
        graph_hash
    }

    /// Splits each class by the `keys` of its vertices, in ascending order of key.
    fn split_classes(&mut self, keys: &[impl Ord + Copy]) {
        let mut entries: Vec<_> =
            (0..keys.len()).map(|vertex| ((self.colours[vertex], keys[vertex]), vertex)).collect();
        entries.sort_unstable_by_key(|&(key, _)| key);
        let mut colour = 0;
        self.class_count = 0;
        for class in entries.chunk_by(|(left, _), (right, _)| left == right) {
            class.iter().for_each(|&(_, vertex)| self.colours[vertex] = colour);
            colour += class.len() as u8;
            self.class_count += 1;
        }
    }

    /// The vertices of the class to branch on, or `None` if the partition is discrete.
    ///
    /// An odd `depth` selects the largest class, and an even one the largest of the highest degree.
    /// Either rule alone has inputs on which refinement ties exponentially many inequivalent nodes:
    /// two full columns for the first, and several full rows of a group's table for the second.
    pub fn select_target_class(&self, graph: &Hypergraph, depth: usize) -> Option<Vec<Vertex>> {
        let mut priorities = vec![(0, 0); self.colours.len()];
        for (&colour, &degree) in self.colours.iter().zip(&graph.degrees) {
            let (max_degree, size) = &mut priorities[usize::from(colour)];
            (*max_degree, *size) = (degree.max(*max_degree), *size + 1);
        }
        let splittable_classes = (0..).zip(priorities).filter(|&(_, (_, size))| size > 1);
        let (target, _) = splittable_classes.max_by_key(|&(_, (degree, size))| {
            (if depth.is_multiple_of(2) { degree } else { 0 }, size)
        })?;
        let members = (0..).zip(&self.colours).filter(|&(_, &colour)| colour == target);
        Some(members.map(|(vertex, _)| vertex).collect())
    }

    /// Returns a copy in which `vertex` forms a class of its own, before the rest of its former
    /// class.
    pub fn individualize_vertex(&self, vertex: Vertex) -> Self {
        let target = self.colours[usize::from(vertex)];
        let mut colours: Vec<u8> =
            self.colours.iter().map(|&colour| colour + u8::from(colour == target)).collect();
        colours[usize::from(vertex)] = target;
        Self { colours, class_count: self.class_count + 1 }
    }
}
