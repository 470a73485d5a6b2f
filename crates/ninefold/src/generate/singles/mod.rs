//! SIMD detection of singles in puzzles whose solutions are known, for 32 puzzles of up to 16 rows
//! at once.
//!
//! Given a blank's solution digit, a few mask operations decide whether it is a single. Each lane
//! tests a different cell. Lanes cannot index a table, so the code iterates over all houses and
//! masks each to the lanes whose cell it contains.

mod lane_givens;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask16x32, u16x32};
use smallvec::SmallVec;

use self::lane_givens::{LANE_COUNT, LaneCell, LaneGivens};
use super::removal_state::RemovalState;
use super::symmetry::Orbit;
use crate::grid::{Grid, Shape};
use crate::search::InstructionSet;

pub struct SinglesDetector {
    shape: Shape,
    /// For each cell, the indices of its row, column and box, packed in four bits each.
    addresses: Vec<u16>,
    /// The cell indices of each orbit, padded to `stride` with [`NO_CELL`].
    orbits: Vec<u16>,
    stride: usize,
}

const NO_CELL: u16 = u16::MAX;

impl SinglesDetector {
    pub fn new(shape: Shape, orbits: &[Orbit]) -> Self {
        let pack_house_indices = |cell| {
            shape
                .get_houses(cell)
                .iter()
                .rfold(0, |address: u16, house| address << 4 | house.get_index() as u16)
        };
        let stride = orbits.iter().map(Orbit::len).max().unwrap_or(1);
        let pad_orbit = |orbit: &Orbit| {
            let cells: Vec<u16> =
                orbit.iter().map(|&cell| shape.get_cell_index(cell) as u16).collect();
            cells.into_iter().chain([NO_CELL; 8]).take(stride)
        };
        Self {
            shape,
            addresses: shape.iter_cells().map(pack_house_indices).collect(),
            orbits: orbits.iter().flat_map(pad_orbit).collect(),
            stride,
        }
    }

    /// Visits each puzzle's orbits in order, and removes those whose cells are singles, as long as
    /// `min_given_count` givens remain.
    pub fn remove_implied_givens(&self, states: &mut [RemovalState], min_given_count: usize) {
        for states in states.chunks_mut(LANE_COUNT) {
            dispatch!(InstructionSet::default().detect_level(), simd => self.remove_implied_givens_simd(simd, states, min_given_count as u16));
        }
    }

    /// Sets `is_easy` of each of `states` to whether singles solve it.
    pub fn mark_easy_puzzles(&self, states: &mut [RemovalState]) {
        for states in states.chunks_mut(LANE_COUNT) {
            dispatch!(InstructionSet::default().detect_level(), simd => self.mark_easy_puzzles_simd(simd, states));
        }
    }

    #[inline(always)]
    fn remove_implied_givens_simd<S: Simd>(
        &self,
        simd: S,
        states: &mut [RemovalState],
        min_given_count: u16,
    ) {
        let given_digits =
            self.transpose_to_lanes(states.iter().map(|state| &state.generated.puzzle));
        let mut givens = LaneGivens::new(simd, self.shape, &self.addresses, &given_digits);
        let step_count = states.iter().map(|state| state.order.len()).max().unwrap_or(0);
        let mut steps = vec![[[0; LANE_COUNT]; 2]; step_count * self.stride];
        for (lane, state) in states.iter().enumerate() {
            let solution = state.generated.solution.as_values();
            for (&orbit, steps) in state.order.iter().zip(steps.chunks_exact_mut(self.stride)) {
                for (&cell, [addresses, digits]) in
                    self.orbits[usize::from(orbit) * self.stride..].iter().zip(steps)
                {
                    if let Some(&address) = self.addresses.get(usize::from(cell)) {
                        (addresses[lane % LANE_COUNT], digits[lane % LANE_COUNT]) =
                            (address, to_digit_mask(solution[usize::from(cell)]));
                    }
                }
            }
        }

        let mut keep_masks = Vec::with_capacity(step_count);
        for orbit in steps.chunks_exact(self.stride) {
            let mut is_redundant = mask16x32::splat(simd, true);
            for &[addresses, digits] in orbit {
                let lane_cell = LaneCell::new(addresses.simd_into(simd), digits.simd_into(simd));
                givens.toggle_given(lane_cell);
                is_redundant &= givens.is_single(lane_cell) | lane_cell.digit.simd_eq(0);
            }
            is_redundant &= givens.count_givens().simd_ge(min_given_count);
            for &[addresses, digits] in orbit {
                let digits = is_redundant.select(givens.zero, digits.simd_into(simd));
                givens.toggle_given(LaneCell::new(addresses.simd_into(simd), digits));
            }
            keep_masks.push(!is_redundant.to_bitmask());
        }
        for (lane, state) in states.iter_mut().enumerate() {
            self.retain_orbits(state, keep_masks.iter().map(|mask| mask >> lane & 1 == 1));
        }
    }

    /// Clears the orbits whose entry of `keep_flags` is false, and drops them from `state.order`.
    /// No branch depends on the flags.
    #[inline(always)]
    fn retain_orbits(&self, state: &mut RemovalState, keep_flags: impl Iterator<Item = bool>) {
        let mut buffer = SmallVec::<u8, 81>::from(state.generated.puzzle.as_values());
        let (values, order, mut kept_count) = (&mut buffer[..], &mut state.order[..], 0);
        for (step_index, is_kept) in (0..order.len()).zip(keep_flags) {
            for &cell in &self.orbits[usize::from(order[step_index]) * self.stride..][..self.stride]
            {
                if let Some(value) = values.get_mut(usize::from(cell)) {
                    *value *= u8::from(is_kept);
                }
            }
            order[kept_count] = order[step_index];
            kept_count += usize::from(is_kept);
        }
        state.generated.puzzle = Grid::from_values_unchecked(self.shape, values);
        state.order.truncate(kept_count);
    }

    #[inline(always)]
    fn mark_easy_puzzles_simd<S: Simd>(&self, simd: S, states: &mut [RemovalState]) {
        let given_digits =
            self.transpose_to_lanes(states.iter().map(|state| &state.generated.puzzle));
        let mut givens = LaneGivens::new(simd, self.shape, &self.addresses, &given_digits);
        let mut blank_digits =
            self.transpose_to_lanes(states.iter().map(|state| &state.generated.solution));
        for (blank_digits, given_digits) in blank_digits.iter_mut().zip(given_digits) {
            *blank_digits = (u16x32::simd_from(simd, *blank_digits)
                ^ u16x32::simd_from(simd, given_digits))
            .into();
        }
        let mut previous_count = givens.zero;
        while givens.count_givens().simd_ne(previous_count).any_true() {
            previous_count = givens.count_givens();
            for (&address, blank_digits) in self.addresses.iter().zip(&mut blank_digits) {
                let (address, digits) =
                    (u16x32::splat(simd, address), u16x32::simd_from(simd, *blank_digits));
                let placed =
                    givens.is_single(LaneCell::new(address, digits)).select(digits, givens.zero);
                givens.toggle_given(LaneCell::new(address, placed));
                *blank_digits = (digits ^ placed).into();
            }
        }
        for (state, &count) in states.iter_mut().zip(previous_count.as_slice()) {
            state.is_easy = Some(usize::from(count) == self.shape.cell_count());
        }
    }

    /// For each cell, its digit in each of `grids` as a one-bit mask, or 0 for a blank.
    #[inline(always)]
    fn transpose_to_lanes<'a>(
        &self,
        grids: impl Iterator<Item = &'a Grid>,
    ) -> Vec<[u16; LANE_COUNT]> {
        let mut cells = vec![[0; LANE_COUNT]; self.shape.cell_count()];
        for (lane, grid) in (0..LANE_COUNT).zip(grids) {
            cells
                .iter_mut()
                .zip(grid.as_values())
                .for_each(|(digits, &value)| digits[lane] = to_digit_mask(value));
        }
        cells
    }
}

#[inline(always)]
fn to_digit_mask(value: u8) -> u16 {
    (1u32 << (value % 32) >> 1) as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::symmetry::OrbitOrder;
    use crate::generate::{Generator, Request, Symmetry};
    use crate::logic::{Level, Logic};

    #[test]
    fn easy_flag_matches_logic_engine() {
        for shape in ["2x3", "3x2", "3x3", "2x5", "4x3"].map(|shape| shape.parse().unwrap()) {
            let mut generator = Generator::new(Request { shape, ..Request::default() }, 0).unwrap();
            let puzzles = generator.puzzles(0..70).flatten();
            let mut states: Vec<RemovalState> =
                puzzles.map(|generated| RemovalState::new(generated, OrbitOrder::new())).collect();
            SinglesDetector::new(shape, &Symmetry::None.list_orbits(shape))
                .mark_easy_puzzles(&mut states);
            for RemovalState { generated, is_easy, .. } in states {
                let level =
                    Logic::new().find_level_up_to(&generated.puzzle.into(), Level::Easy).unwrap();
                assert_eq!(is_easy, Some(level.is_some()));
            }
        }
    }
}
