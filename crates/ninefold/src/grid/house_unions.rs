use super::{DigitSet, Shape};

/// Calls `visit` with each cell index and the union of `get_set` over the cell's row, column and
/// box. Returns the sum of the bit masks of all house unions.
#[inline(always)]
pub(crate) fn visit_house_unions(
    shape: Shape,
    get_set: impl Fn(usize) -> DigitSet,
    visit: impl FnMut(usize, DigitSet),
) -> u128 {
    // A constant shape lets the compiler unroll the loops.
    if shape == Shape::CLASSIC {
        visit_house_unions_sized::<9>(Shape::CLASSIC, get_set, visit)
    } else {
        visit_house_unions_sized::<{ Shape::MAX_SIZE }>(shape, get_set, visit)
    }
}

#[inline(always)]
fn visit_house_unions_sized<const SIZE: usize>(
    shape: Shape,
    get_set: impl Fn(usize) -> DigitSet,
    mut visit: impl FnMut(usize, DigitSet),
) -> u128 {
    let (size, height, width) = (shape.get_size(), shape.get_box_height(), shape.get_box_width());
    let [mut rows, mut columns, mut boxes] = [[DigitSet::EMPTY; SIZE]; 3];
    let bands = (0..width).map(|band| band * height..(band + 1) * height);
    let stacks = (0..height).map(|stack| (stack, stack * width..(stack + 1) * width));
    for band in bands.clone() {
        for row in band.clone() {
            for (stack, column_range) in stacks.clone() {
                let mut segment = DigitSet::EMPTY;
                for column in column_range {
                    let set = get_set(row * size + column);
                    columns[column] |= set;
                    segment |= set;
                }
                rows[row] |= segment;
                boxes[band.start + stack] |= segment;
            }
        }
    }
    for band in bands {
        for row in band.clone() {
            for (stack, column_range) in stacks.clone() {
                let row_and_box = rows[row] | boxes[band.start + stack];
                column_range
                    .for_each(|column| visit(row * size + column, row_and_box | columns[column]));
            }
        }
    }
    let houses = rows[..size].iter().chain(&columns[..size]).chain(&boxes[..size]);
    houses.map(|digits| u128::from(digits.to_bits())).sum()
}
