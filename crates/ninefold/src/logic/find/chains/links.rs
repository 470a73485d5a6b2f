use std::cell::OnceCell;

/// An undirected edge list between node IDs. All of its links are strong, or all are weak.
pub struct LinkList {
    pub pairs: Vec<[u32; 2]>,
    /// The neighbours and per-node offsets in compressed sparse row (CSR) form. Built lazily,
    /// because most graphs never need them.
    adjacency: OnceCell<(Vec<u32>, Vec<u32>)>,
}

impl LinkList {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { pairs: Vec::with_capacity(capacity), adjacency: OnceCell::new() }
    }

    /// Adds `pair` if `is_linked`. Branchless, because `is_linked` is unpredictable.
    #[inline]
    pub fn add_if(&mut self, pair: [u32; 2], is_linked: bool) {
        self.pairs.push(pair);
        self.pairs.truncate(self.pairs.len() - usize::from(!is_linked));
    }

    /// Returns the neighbours of node `id` in insertion order.
    #[inline]
    pub fn get_neighbours(&self, id: u32) -> &[u32] {
        let (neighbours, offsets) = self.adjacency.get_or_init(|| self.build_adjacency());
        match offsets.get(id as usize..id as usize + 2) {
            Some(&[start, end]) => &neighbours[start as usize..end as usize],
            _ => &[],
        }
    }

    fn build_adjacency(&self) -> (Vec<u32>, Vec<u32>) {
        let endpoints = self.pairs.as_flattened();
        let node_count =
            endpoints.iter().fold(0, |node_count, &id| node_count.max(id as usize + 1));
        let (mut neighbours, mut offsets) = (vec![0; endpoints.len()], vec![0; node_count + 2]);
        endpoints.iter().for_each(|&id| offsets[id as usize + 2] += 1);
        (2..node_count + 2).for_each(|id| offsets[id] += offsets[id - 1]);
        for &[first, second] in &self.pairs {
            for (node_id, neighbour_id) in [(first, second), (second, first)] {
                let cursor = &mut offsets[node_id as usize + 1];
                neighbours[*cursor as usize] = neighbour_id;
                *cursor += 1;
            }
        }
        (neighbours, offsets)
    }
}
