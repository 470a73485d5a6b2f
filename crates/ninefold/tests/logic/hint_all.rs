//! `hint_all` has a step whenever `hint` has one.

use ninefold::generate::{Generator, Request};
use ninefold::logic::{self, Level, Logic, Status, Technique, TechniqueSet};
use ninefold::{Pencil, Position};
use proptest::prelude::*;

use crate::common;
use crate::soundness::{assert_sound, generate_shapes};

#[test]
fn hidden_singles_are_listed_when_all_are_also_naked() {
    let position: Position =
        "....7......3....4....3.5126.7......5.31.8...4.4...98..6.58..9.1314..2........14.2"
            .parse()
            .unwrap();
    let hidden_singles = TechniqueSet::from_member(Technique::HiddenSingle);
    let mut logic = Logic::new();
    let next_step = logic.hint(&position).steps.remove(0);
    assert_eq!(logic.all_steps(&position, hidden_singles), Ok(vec![]));
    for techniques in [None, Some(hidden_singles)] {
        let hint = logic.hint_all(&position, techniques);
        assert_eq!((hint.status, &hint.steps[0]), (Status::Open, &next_step));
    }
}

fn generate_technique_sets() -> impl Strategy<Value = TechniqueSet> {
    // Nested chains are too slow to list.
    let techniques = Vec::from_iter(Technique::NestedForcingChain.get_easier_techniques());
    prop_oneof![
        prop::sample::select(&Level::ALL[..4]).prop_map(Level::techniques),
        prop::sample::subsequence(techniques.clone(), 1..4).prop_map(TechniqueSet::from_iter),
        prop::sample::subsequence(techniques, 4..40).prop_map(TechniqueSet::from_iter),
        Just(TechniqueSet::from_member(Technique::HiddenSingle)),
    ]
}

proptest! {
    #![proptest_config(common::create_seeded_config(150))]

    #[test]
    fn hint_all_has_step_whenever_hint_has_one(
        shape in generate_shapes(),
        seed: u64,
        techniques in generate_technique_sets(),
        placed_count in 0..40usize,
    ) {
        let request = Request { shape, ..Request::default() };
        let generated = Generator::new(request, seed).unwrap().puzzle(0).unwrap();
        let givens = generated.puzzle;
        let mut digits = givens.clone();
        for cell in givens.iter_blanks().take(placed_count) {
            digits.set(cell, generated.solution.get(cell)).unwrap();
        }
        let create_position =
            |pencil| Position::new(givens.clone(), Some(digits.clone()), pencil).unwrap();
        let positions = [
            givens.clone().into(),
            create_position(None),
            create_position(Some(Pencil::allowed_by(&digits))),
            create_position(Some(Pencil::allowed_by(&givens))),
            logic::to_unpruned(&create_position(None)),
        ];
        let mut logic = Logic::new().with_techniques(techniques);
        for position in positions {
            let has_step = !logic.hint(&position).steps.is_empty();
            for selected_techniques in [None, Some(techniques)] {
                let steps = logic.hint_all(&position, selected_techniques).steps;
                prop_assert!(!has_step || !steps.is_empty(), "{position:?}");
                prop_assert!(steps.iter().all(|step| techniques.contains(step.technique)));
                assert_sound(&steps, &generated.solution, &position);
            }
        }
    }
}
