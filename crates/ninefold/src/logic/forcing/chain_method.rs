//! The search methods for forcing chains, in the order of the rating scale.

use super::implication_graph::LinkFilter;
use super::rank::ChainKind;

/// The maximum level of [`ChainMethod::Dynamic`].
pub const MAX_DYNAMIC_LEVEL: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChainMethod {
    /// Static chains and cycles without branches.
    Linear,
    /// A dynamic chain to a conflict, restricted to one digit.
    Nishio,
    /// Static chains from every member of a constraint. The field restricts the constraint to
    /// `ChainKind::Cell` or `ChainKind::House`; `None` allows both.
    Multiple(Option<ChainKind>),
    /// Dynamic chains of the given level. From level 1 they use patterns as lemmas, and from level
    /// 2 also the chains of [`Self::get_nested_methods`].
    Dynamic(usize),
}

impl ChainMethod {
    /// The minimum value of a chain of this method, in tenths.
    pub const fn get_base_value(self) -> u8 {
        match self {
            Self::Linear => 65,
            Self::Nishio => 75,
            Self::Multiple(_) => 80,
            Self::Dynamic(level) => 85 + 5 * level as u8,
        }
    }

    pub fn get_link_filter(self) -> LinkFilter {
        if self == Self::Nishio { LinkFilter::OneDigit } else { LinkFilter::All }
    }

    /// Whether the method may split cases over the members of a constraint of `kind`.
    pub fn allows_case_split(self, kind: ChainKind) -> bool {
        match self {
            Self::Multiple(allowed_kind) => {
                allowed_kind.is_none_or(|allowed_kind| allowed_kind == kind)
            }
            _ => matches!(self, Self::Dynamic(_)),
        }
    }

    /// The methods that a dynamic chain of `level` tries, in order, when no pattern applies.
    pub fn get_nested_methods(level: usize) -> &'static [Self] {
        match level {
            0 | 1 => &[],
            2 => &[Self::Linear],
            3 => &[Self::Linear, Self::Multiple(None)],
            4 => &[Self::Dynamic(0)],
            _ => &[Self::Dynamic(0), Self::Dynamic(2)],
        }
    }
}
