use std::collections::BTreeMap;

use crate::grid::{Cell, CellSet, Digit, House, Shape};
use crate::logic::{Node, Step};

/// The function of a marked house, cell or candidate. Each role has its own colour and shape.
///
/// If an item is marked with two roles, the later variant takes precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// The pattern itself, or a true node of a chain.
    Pattern,
    /// The complementary part of a pattern: cover lines, a second set or colour, a false node of a
    /// chain.
    Secondary,
    /// A distinguished part of a pattern: a fin, a pivot, an assumption.
    Emphasis,
    /// An eliminated candidate.
    Remove,
    /// A digit that is placed.
    Place,
    /// A rule violation or a mistake.
    Violation,
}

/// An inference between two nodes, drawn as an arrow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The antecedent.
    pub from: Node,
    /// The consequent.
    pub to: Node,
    /// A strong link (if not `from`, then `to`) is solid. A weak one (if `from`, not `to`) is
    /// dashed.
    pub strong: bool,
}

/// The annotations of a picture. Marks outside the grid are not drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub(super) houses: BTreeMap<House, Role>,
    pub(super) cells: BTreeMap<Cell, Role>,
    pub(super) candidates: BTreeMap<(Cell, Digit), Role>,
    pub(super) links: Vec<Link>,
    /// The 1-based position of each deduced candidate in its branch.
    pub(super) sequence_numbers: BTreeMap<(Cell, Digit), usize>,
    legend_labels: BTreeMap<Role, &'static str>,
}

impl Marks {
    /// Marks whole houses.
    pub fn mark_houses(&mut self, role: Role, houses: impl IntoIterator<Item = House>) {
        assign_role(&mut self.houses, role, houses);
    }

    /// Marks whole cells.
    pub fn cells(&mut self, role: Role, cells: impl IntoIterator<Item = Cell>) {
        assign_role(&mut self.cells, role, cells);
    }

    /// Marks candidates. They are drawn even if the picture shows no other candidates.
    pub fn mark_candidates(
        &mut self,
        role: Role,
        candidates: impl IntoIterator<Item = (Cell, Digit)>,
    ) {
        assign_role(&mut self.candidates, role, candidates);
    }

    /// Adds an arrow, unless `link` is already present.
    pub fn add_link(&mut self, link: Link) {
        if !self.links.contains(&link) {
            self.links.push(link);
        }
    }

    /// Sets the legend label of `role`. A role without a label is omitted from the legend.
    pub(super) fn set_legend_label(&mut self, role: Role, label: &'static str) {
        self.legend_labels.insert(role, label);
    }

    /// The labelled roles that at least one candidate has, with their labels.
    pub fn get_legend(&self) -> impl Iterator<Item = (Role, &'static str)> + Clone {
        let legend_labels = self.legend_labels.iter().map(|(&role, &label)| (role, label));
        legend_labels.filter(|(role, _)| self.candidates.values().any(|used| used == role))
    }

    /// The role of a candidate, if it is marked.
    pub fn get_role(&self, cell: Cell, digit: Digit) -> Option<Role> {
        self.candidates.get(&(cell, digit)).copied()
    }

    /// The cells that are marked whole, or lie in a marked house of `shape`.
    pub fn get_marked_cells(&self, shape: Shape) -> CellSet {
        let houses = shape.iter_houses().filter(|house| self.houses.contains_key(house));
        houses
            .flat_map(|house| shape.iter_house_cells(house))
            .chain(self.cells.keys().copied())
            .collect()
    }

    /// Marks that reveal no digit: the marked houses or, if there are none, the pattern's cells.
    #[must_use]
    pub fn to_location_only(&self) -> Self {
        let mut location = Self { houses: self.houses.clone(), ..Self::default() };
        if self.houses.is_empty() {
            let pattern_candidates =
                self.candidates.iter().filter(|&(_, &role)| role != Role::Remove);
            let cells =
                pattern_candidates.map(|(&(cell, _), _)| cell).chain(self.cells.keys().copied());
            location.cells(Role::Pattern, cells);
        }
        location
    }

    /// Marks what `step` removes and places.
    pub(super) fn mark_effects(&mut self, step: &Step) {
        for (role, label, candidates) in
            [(Role::Remove, "removed", &step.remove), (Role::Place, "placed", &step.place)]
        {
            self.mark_candidates(role, candidates.iter().map(|effect| (effect.cell, effect.digit)));
            self.set_legend_label(role, label);
        }
    }

    /// Removes the marks that lie outside a grid of `shape`.
    pub(super) fn clip_to(mut self, shape: Shape) -> Self {
        let contains_candidate =
            |cell, digit| shape.contains(cell) && shape.get_digits().contains(digit);
        let contains_node =
            |node: &Node| node.cells.iter().all(|&cell| contains_candidate(cell, node.digit));
        self.houses.retain(|house, _| house.get_index() < shape.get_size());
        self.cells.retain(|&cell, _| shape.contains(cell));
        self.candidates.retain(|&(cell, digit), _| contains_candidate(cell, digit));
        self.sequence_numbers.retain(|&(cell, digit), _| contains_candidate(cell, digit));
        self.links.retain(|link| contains_node(&link.from) && contains_node(&link.to));
        self
    }
}

fn assign_role<T: Ord>(
    roles: &mut BTreeMap<T, Role>,
    role: Role,
    items: impl IntoIterator<Item = T>,
) {
    for item in items {
        roles.entry(item).and_modify(|existing| *existing = role.max(*existing)).or_insert(role);
    }
}
