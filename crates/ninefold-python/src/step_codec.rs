//! A compact in-memory encoding of steps, for the paths that a batch retains.
//!
//! A [`Step`] takes about 400 bytes in several allocations, and its encoding about 20. Fields are
//! written in order without tags; lengths and indices are LEB128 varints. The bytes never leave the
//! process, so the layout need not be stable, and `decode` panics on bytes that `encode` did not
//! write.
//!
//! A serde format does not fit: the `Serialize` of `Step` is the JSON schema, which formats each
//! sentence and omits empty fields.

use ninefold::grid::{Cell, Digit, DigitSet, House, HouseKind};
use ninefold::logic::{
    Branch, Candidate, CandidateRole, CellRole, HouseRole, Implication, Link, Node, Pattern,
    Reason, Role, Step, Technique,
};

pub struct EncodedSteps(Box<[u8]>);

impl EncodedSteps {
    pub fn new(steps: &[Step]) -> Self {
        let mut output = Vec::new();
        encode_slice(steps, &mut output);
        // Copied, because shrinking in place would fragment the heap.
        Self(output.as_slice().into())
    }

    pub fn decode_steps(&self) -> Vec<Step> {
        Vec::decode(&mut &*self.0)
    }
}

trait Codec {
    fn encode(&self, output: &mut Vec<u8>);

    /// Advances `input` past the decoded value.
    fn decode(input: &mut &[u8]) -> Self;
}

impl Codec for u64 {
    fn encode(&self, output: &mut Vec<u8>) {
        let mut value = *self;
        while value >= 0x80 {
            output.push(value as u8 | 0x80);
            value >>= 7;
        }
        output.push(value as u8);
    }

    fn decode(input: &mut &[u8]) -> Self {
        let byte = *input.split_off_first().expect("`input` holds a complete varint");
        if byte < 0x80 { byte.into() } else { Self::from(byte & 0x7F) | Self::decode(input) << 7 }
    }
}

fn encode_slice<T: Codec>(items: &[T], output: &mut Vec<u8>) {
    items.len().encode(output);
    items.iter().for_each(|item| item.encode(output));
}

impl<T: Codec> Codec for Vec<T> {
    fn encode(&self, output: &mut Vec<u8>) {
        encode_slice(self, output);
    }

    fn decode(input: &mut &[u8]) -> Self {
        (0..usize::decode(input)).map(|_| T::decode(input)).collect()
    }
}

impl<T: Codec> Codec for Option<T> {
    fn encode(&self, output: &mut Vec<u8>) {
        encode_slice(self.as_slice(), output);
    }

    fn decode(input: &mut &[u8]) -> Self {
        bool::decode(input).then(|| T::decode(input))
    }
}

impl Codec for Cell {
    fn encode(&self, output: &mut Vec<u8>) {
        self.row().encode(output);
        self.column().encode(output);
    }

    fn decode(input: &mut &[u8]) -> Self {
        Self::new(usize::decode(input), usize::decode(input)).expect("a valid cell was encoded")
    }
}

impl Codec for House {
    fn encode(&self, output: &mut Vec<u8>) {
        (self.get_kind() as usize).encode(output);
        self.get_index().encode(output);
    }

    fn decode(input: &mut &[u8]) -> Self {
        let kind = HouseKind::ALL[usize::decode(input)];
        Self::new(kind, usize::decode(input)).expect("a valid house was encoded")
    }
}

impl Codec for Reason {
    fn encode(&self, output: &mut Vec<u8>) {
        match self {
            Self::Assumption => output.push(0),
            Self::Cell => output.push(1),
            Self::House(house) => {
                output.push(2);
                house.encode(output);
            }
            Self::Step(step) => {
                output.push(3);
                step.encode(output);
            }
        }
    }

    fn decode(input: &mut &[u8]) -> Self {
        match u64::decode(input) {
            0 => Self::Assumption,
            1 => Self::Cell,
            2 => Self::House(House::decode(input)),
            _ => Self::Step(Box::new(Step::decode(input))),
        }
    }
}

/// Implements [`Codec`] for each type from its conversions to and from `u64`.
macro_rules! impl_integer_codec {
    ($($Type:ty: $to_integer:expr, $from_integer:expr;)*) => {$(
        impl Codec for $Type {
            fn encode(&self, output: &mut Vec<u8>) {
                let to_integer: fn(Self) -> u64 = $to_integer;
                to_integer(*self).encode(output);
            }

            fn decode(input: &mut &[u8]) -> Self {
                let from_integer: fn(u64) -> Self = $from_integer;
                from_integer(u64::decode(input))
            }
        }
    )*};
}

/// Indexed by discriminant.
const ROLES: [Role; 6] = [Role::Base, Role::Cover, Role::Bridge, Role::Extra, Role::On, Role::Off];

impl_integer_codec! {
    bool: u64::from, |value| value != 0;
    usize: |index| index as u64, |value| value as usize;
    Digit: |digit| digit.get().into(), |value| Digit::new(value as u8).expect("a valid digit was encoded");
    DigitSet: DigitSet::to_bits, DigitSet::from_bits;
    Role: |role| role as u64, |value| ROLES[value as usize];
    Technique: |technique| technique as u64, |value| Technique::ALL[value as usize];
}

/// Implements [`Codec`] for each struct. Omitting a field is a compile error.
macro_rules! impl_struct_codec {
    ($($Type:ident { $($field:ident),* })*) => {$(
        impl Codec for $Type {
            fn encode(&self, output: &mut Vec<u8>) {
                $(self.$field.encode(output);)*
            }

            fn decode(input: &mut &[u8]) -> Self {
                Self { $($field: Codec::decode(input)),* }
            }
        }
    )*};
}

impl_struct_codec! {
    Step { technique, pattern, place, remove }
    Pattern { digits, houses, cells, candidates, nodes, links, branches }
    Candidate { cell, digit }
    HouseRole { house, role }
    CellRole { cell, role }
    CandidateRole { cell, digit, role }
    Node { cells, digit }
    Link { from, to, strong, house }
    Branch { implications }
    Implication { cell, digit, on, parents, reason }
}
