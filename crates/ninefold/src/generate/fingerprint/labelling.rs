//! Canonical labelling by individualisation and refinement, with automorphism pruning (McKay's
//! method).
//!
//! A node of the search tree is a refined partition, and its children individualise each vertex of
//! one class. A leaf is a discrete partition, which labels the vertices. The canonical leaf has the
//! least sequence of node invariants, and then the least certificate: its sorted, relabelled edges.
//!
//! Invariant: a subtree is skipped only if its invariants exceed those of the best leaf, or if it
//! is the image under an automorphism of a subtree that has been searched. So the result is exact.

use std::cmp::Ordering;

use itertools::Itertools;

use super::FingerprintError;
use super::hypergraph::{Hypergraph, Vertex};
use super::partition::Partition;

/// The cost of sorting one vertex in a round of refinement, in edge visits.
const VERTEX_COST: usize = 8;

/// The class count of a refined partition, and the hash of its coloured edges.
type NodeInvariant = (usize, u64);

struct Leaf {
    path: Vec<Vertex>,
    invariants: Vec<NodeInvariant>,
    labels: Vec<u8>,
    certificate: Vec<u32>,
}

struct LabellingSearch<'a> {
    graph: &'a Hypergraph,
    remaining_budget: usize,
    /// The vertices individualised between the root and the current node.
    path: Vec<Vertex>,
    /// The invariants of the nodes from the root to the current node.
    invariants: Vec<NodeInvariant>,
    best_leaf: Option<Leaf>,
    /// The automorphisms found so far, each as the image of every vertex.
    automorphisms: Vec<Vec<Vertex>>,
}

/// Returns a list that is equal for two hypergraphs exactly when they are isomorphic.
///
/// Fails after `work_budget` edge visits. The work depends somewhat on the order of the vertices,
/// so of two isomorphic hypergraphs that need nearly all of the budget, only one may fail.
pub fn find_canonical_certificate(
    graph: &Hypergraph,
    work_budget: usize,
) -> Result<Vec<u32>, FingerprintError> {
    let mut search = LabellingSearch {
        graph,
        remaining_budget: work_budget,
        path: Vec::new(),
        invariants: Vec::new(),
        best_leaf: None,
        automorphisms: Vec::new(),
    };
    search.visit_node(Partition::new(graph))?;
    Ok(search.best_leaf.expect("the first leaf is never pruned").certificate)
}

impl LabellingSearch<'_> {
    /// Searches the subtree of `partition`. Returns the depth to backjump to, or else its own
    /// depth.
    fn visit_node(&mut self, mut partition: Partition) -> Result<usize, FingerprintError> {
        let (depth, invariant) = (self.path.len(), self.refine_partition(&mut partition)?);
        self.invariants.truncate(depth);
        self.invariants.push(invariant);
        let best_invariants = self.best_leaf.as_ref().map(|best| &best.invariants);
        if best_invariants.is_some_and(|best| *best < self.invariants) {
            return Ok(depth);
        }
        let Some(mut class) = partition.select_target_class(self.graph, depth) else {
            return Ok(self.visit_leaf(partition.colours));
        };
        // Without a bound from the best leaf, each improving child would restart the search below
        // it, which is exponential in the depth.
        if !best_invariants.is_some_and(|best| best.starts_with(&self.invariants)) {
            class = self.select_least_children(&partition, class)?;
        }
        let mut covered_vertices = Vec::new();
        for vertex in class {
            if covered_vertices.contains(&vertex) {
                continue;
            }
            self.path.push(vertex);
            let backjump_depth = self.visit_node(partition.individualize_vertex(vertex))?;
            self.path.pop();
            if backjump_depth < depth {
                return Ok(backjump_depth);
            }
            covered_vertices.push(vertex);
            self.extend_to_orbits(&mut covered_vertices)?;
        }
        Ok(depth)
    }

    /// The vertices of `class` whose children of `partition` have the least invariant.
    fn select_least_children(
        &mut self,
        partition: &Partition,
        class: Vec<Vertex>,
    ) -> Result<Vec<Vertex>, FingerprintError> {
        let evaluate_child = |vertex| {
            Ok((self.refine_partition(&mut partition.individualize_vertex(vertex))?, vertex))
        };
        let children: Vec<_> = class.into_iter().map(evaluate_child).collect::<Result<_, _>>()?;
        let least_children = children.into_iter().min_set_by_key(|&(invariant, _)| invariant);
        Ok(least_children.into_iter().map(|(_, vertex)| vertex).collect())
    }

    /// Refines `partition` until it is equitable.
    fn refine_partition(
        &mut self,
        partition: &mut Partition,
    ) -> Result<NodeInvariant, FingerprintError> {
        loop {
            self.consume_budget(self.graph.edges.len() + VERTEX_COST * partition.colours.len())?;
            let class_count = partition.class_count;
            let graph_hash = partition.refine_once(self.graph);
            if partition.class_count == class_count {
                return Ok((class_count, graph_hash));
            }
        }
    }

    /// Compares the leaf that has `labels` with the best one. If they tie, records the automorphism
    /// between them and returns the depth of their common ancestor. Otherwise returns its own
    /// depth.
    fn visit_leaf(&mut self, labels: Vec<u8>) -> usize {
        let mut certificate: Vec<u32> =
            self.graph.edges.iter().map(|edge| edge.encode_colours(&labels)).collect();
        certificate.sort_unstable();
        if let Some(best) = &self.best_leaf {
            match (&self.invariants, &certificate).cmp(&(&best.invariants, &best.certificate)) {
                Ordering::Less => {}
                Ordering::Greater => return self.path.len(),
                Ordering::Equal => {
                    let mut vertex_by_label = vec![0; labels.len()];
                    (0..)
                        .zip(labels)
                        .for_each(|(vertex, label)| vertex_by_label[usize::from(label)] = vertex);
                    let images =
                        best.labels.iter().map(|&label| vertex_by_label[usize::from(label)]);
                    self.automorphisms.push(images.collect());
                    return self
                        .path
                        .iter()
                        .zip(&best.path)
                        .take_while(|(left, right)| left == right)
                        .count();
                }
            }
        }
        let (path, invariants) = (self.path.clone(), self.invariants.clone());
        self.best_leaf = Some(Leaf { path, invariants, labels, certificate });
        self.path.len()
    }

    /// Closes `vertices` under the known automorphisms that fix each vertex of `self.path`.
    fn extend_to_orbits(&mut self, vertices: &mut Vec<Vertex>) -> Result<(), FingerprintError> {
        let fixes_path = |images: &&Vec<Vertex>| {
            self.path.iter().all(|&vertex| images[usize::from(vertex)] == vertex)
        };
        let generators: Vec<_> = self.automorphisms.iter().filter(fixes_path).collect();
        let mut index = 0;
        while let Some(&vertex) = vertices.get(index) {
            for images in &generators {
                let image = images[usize::from(vertex)];
                if !vertices.contains(&image) {
                    vertices.push(image);
                }
            }
            index += 1;
        }
        self.consume_budget(self.automorphisms.len() * (self.path.len() + vertices.len()))
    }

    fn consume_budget(&mut self, cost: usize) -> Result<(), FingerprintError> {
        self.remaining_budget = self.remaining_budget.checked_sub(cost).ok_or(FingerprintError)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exhausted_budget_returns_error() {
        let graph = Hypergraph::new(&"1234341221434321".parse().unwrap());
        assert_eq!(find_canonical_certificate(&graph, 1000), Err(FingerprintError));
        assert!(find_canonical_certificate(&graph, 100_000).is_ok());
    }
}
