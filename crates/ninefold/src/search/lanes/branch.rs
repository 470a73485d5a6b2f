//! The children of a search node.

/// The unexplored children of a node. The fields are 32 bits wide, because the compiler widens
/// narrower loads, which then stall after a store.
#[derive(Clone, Copy, Default)]
pub struct Branch {
    cell: u32,
    /// The candidates of `cell` that have not been tried.
    remaining_digits: u32,
}

impl Branch {
    /// Branches on the `digits` of `cell`.
    ///
    /// At a fixed point whose unsolved cells are all bivalue, each missing digit has two cells in
    /// each house. So taking the other candidate everywhere maps the solutions of one child to
    /// those of the other. If `is_symmetric` says so, this keeps one child and doubles
    /// `multiplicity`, the number of solutions that each solution below the node stands for.
    #[inline(always)]
    pub fn new(cell: usize, digits: u16, is_symmetric: bool, multiplicity: &mut u32) -> Self {
        *multiplicity <<= u32::from(is_symmetric);
        let remaining_digits = if is_symmetric { digits.isolate_lowest_one() } else { digits };
        Self { cell: cell as u32, remaining_digits: remaining_digits.into() }
    }

    /// Removes the smallest remaining digit, and returns its mask.
    #[inline(always)]
    pub fn take_digit(&mut self) -> u16 {
        let digit = self.remaining_digits.isolate_lowest_one();
        self.remaining_digits ^= digit;
        digit as u16
    }

    #[inline(always)]
    pub fn get_cell(self) -> usize {
        usize::from(self.cell as u8)
    }

    #[inline(always)]
    pub fn get_remaining_digits(self) -> u16 {
        self.remaining_digits as u16
    }
}
