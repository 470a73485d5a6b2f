//! Tests of the worksheet through its actions and events.

mod common;

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;

use common::{create_seeded_config, parse_grid};
use ninefold::check;
use ninefold::logic::Candidate;
use ninefold::logic::{Level, Technique};
use ninefold::method::Method;
use ninefold::worksheet::{
    Action, ActionError, Assist, CandidateMode, CellColours, CellContent, Effect, Event,
    MethodTrace, RestoreError, Worksheet,
};
use ninefold::{Cell, Digit, DigitSet, Pencil, Position, Solver, Stop};
use proptest::prelude::*;
use proptest::sample::select;

const EASY_9X9: &str =
    "..3.....24..62....78..4....54.3..7..3.7...8.6..9..6.23....9..71....61..46.....9..";
const EASY_4X4: &str = "1.....2..3.....4";

/// The state that an observer can reconstruct from events.
#[derive(Clone, Debug, Default, PartialEq)]
struct View {
    cells: BTreeMap<Cell, CellContent>,
    cell_colours: BTreeMap<Cell, CellColours>,
    conflicts: Vec<Cell>,
    candidate_mode: CandidateMode,
    is_solved: bool,
    history_lengths: (usize, usize),
}

impl View {
    fn from_worksheet(worksheet: &mut Worksheet) -> Self {
        let mut view = Self::default();
        view.apply_events(&worksheet.observe());
        view
    }

    fn apply_events(&mut self, events: &Receiver<Event>) {
        for event in events.try_iter() {
            match event {
                Event::Placed { cell, digit, is_given } => {
                    let content = if is_given {
                        CellContent::Given(digit)
                    } else {
                        CellContent::Placed(digit)
                    };
                    self.cells.insert(cell, content);
                }
                Event::Candidates { cell, digits } => {
                    self.cells.insert(cell, CellContent::Candidates(digits));
                }
                Event::Coloured { cell, colours } if colours == CellColours::default() => {
                    self.cell_colours.remove(&cell);
                }
                Event::Coloured { cell, colours } => _ = self.cell_colours.insert(cell, colours),
                Event::Conflicts { cells } => self.conflicts = cells,
                Event::CandidateMode { candidate_mode } => self.candidate_mode = candidate_mode,
                Event::Solved { is_solved } => self.is_solved = is_solved,
                Event::History { undos, redos } => self.history_lengths = (undos, redos),
                _ => panic!("the view does not handle {event:?}"),
            }
        }
    }
}

#[derive(Clone, Debug)]
enum Operation {
    Act(Action),
    Assist(Assist),
}

/// Cells and digits range up to 5, so that some operations are out of range for a 4x4.
fn arbitrary_operation() -> impl Strategy<Value = Operation> {
    let arbitrary_cell =
        (0..5usize, 0..5usize).prop_map(|(row, column)| Cell::new(row, column).unwrap());
    let arbitrary_cells = || prop::collection::vec(arbitrary_cell.clone(), 1..3);
    let arbitrary_digit = || (1..=5u8).prop_map(to_digit);
    let candidate_modes =
        vec![CandidateMode::Automatic, CandidateMode::AutoErase, CandidateMode::Manual];
    let parameterless_actions =
        vec![Action::Undo, Action::Undo, Action::Redo, Action::ClearColours, Action::Restart];
    let action = prop_oneof![
        (arbitrary_cells(), arbitrary_digit())
            .prop_map(|(cells, digit)| Action::Place { cells, digit }),
        (arbitrary_cells(), arbitrary_digit())
            .prop_map(|(cells, digit)| Action::ToggleCandidate { cells, digit }),
        arbitrary_cells().prop_map(|cells| Action::Clear { cells }),
        arbitrary_cells().prop_map(|cells| Action::Erase { cells }),
        (arbitrary_cells(), prop::option::of(arbitrary_digit()), 0..2u8)
            .prop_map(|(cells, digit, colour)| Action::ToggleColour { cells, digit, colour }),
        select(candidate_modes)
            .prop_map(|candidate_mode| Action::SetCandidateMode { candidate_mode }),
        select(parameterless_actions),
    ];
    let mut assists =
        ["fill", "prune", "singles", "hidden-singles", "pairs", "hint", "mend", "pointing"]
            .map(|name| name.parse().unwrap())
            .to_vec();
    assists.extend([Assist::Method(Method::ALL[1]), Assist::Method(Method::Fast)]);
    prop_oneof![5 => action.prop_map(Operation::Act), 1 => select(assists).prop_map(Operation::Assist)]
}

proptest! {
    #![proptest_config(create_seeded_config(200))]

    #[test]
    fn effect_json_matches_serde(
        entries in prop::array::uniform2(prop::collection::vec((0..64_usize, 0..64_usize, 1..=64_u8), 0..4)),
    ) {
        let to_candidate = |(row, column, value)| Candidate {
            cell: Cell::new(row, column).unwrap(),
            digit: to_digit(value),
        };
        let [place, remove] = entries.map(|entries| entries.into_iter().map(to_candidate).collect());
        let effect = Effect { place, remove };
        prop_assert_eq!(effect.to_json(), serde_json::to_string(&effect).unwrap());
    }

    #[test]
    fn events_keep_view_consistent_and_undo_restores_initial_state(
        puzzle in select(vec![EASY_9X9, EASY_4X4]),
        operations in prop::collection::vec(arbitrary_operation(), 0..40),
    ) {
        let mut worksheet = create_worksheet(puzzle);
        let (events, mut view) = (worksheet.observe(), View::default());
        view.apply_events(&events);
        let initial_view = view.clone();
        for operation in &operations {
            let before = view.clone();
            let result = match operation {
                Operation::Act(action) => worksheet.act(action),
                Operation::Assist(assist) => worksheet.assist(*assist, &Stop::default()),
            };
            view.apply_events(&events);
            if result != Ok(true) {
                prop_assert_eq!(&view, &before);
            } else if !matches!(operation, Operation::Act(Action::Undo | Action::Redo)) {
                prop_assert_eq!(view.history_lengths, (before.history_lengths.0 + 1, 0));
            }
            let position = worksheet.get_position();
            prop_assert!(view.cells.iter().all(|(&cell, &content)| content == CellContent::from_position(&position, cell)));
            prop_assert_eq!(view.conflicts.is_empty(), check::find_conflicts(position.digits()).is_empty());
            prop_assert_eq!(&view, &View::from_worksheet(&mut worksheet));
        }

        let (final_view, mut worksheet) = (view, Worksheet::restore(&worksheet.save()).unwrap());
        let (undos, redos) = final_view.history_lengths;
        while worksheet.act(&Action::Undo).unwrap() {}
        prop_assert_eq!(View::from_worksheet(&mut worksheet), View { history_lengths: (0, undos + redos), ..initial_view });
        (0..undos).for_each(|_| assert_eq!(worksheet.act(&Action::Redo), Ok(true)));
        prop_assert_eq!(View::from_worksheet(&mut worksheet), final_view);
    }
}

#[test]
fn revert_mistakes_preserves_correct_moves() {
    for candidate_mode in
        [CandidateMode::Automatic, CandidateMode::AutoErase, CandidateMode::Manual]
    {
        let mut worksheet =
            Worksheet::with_candidate_mode(&parse_grid(EASY_9X9).into(), candidate_mode);
        worksheet.act(&Action::FillCandidates).unwrap();
        place_digit(&mut worksheet, "r1c2", 6).unwrap();
        let correct_position = worksheet.get_position();
        place_digit(&mut worksheet, "r1c1", 4).unwrap();
        toggle_candidate(&mut worksheet, "r9c9", 8);
        assert_eq!(worksheet.assist(Assist::RevertMistakes, &Stop::default()), Ok(true));
        assert_eq!(
            worksheet.get_position().digits(),
            correct_position.digits(),
            "{candidate_mode:?}"
        );
        assert!(
            worksheet.get_position().to_pencil().get(parse_cells("r9c9")[0]).contains(to_digit(8))
        );
        assert_eq!(worksheet.assist(Assist::RevertMistakes, &Stop::default()), Ok(false));
    }
}

fn create_worksheet(puzzle: &str) -> Worksheet {
    Worksheet::new(&parse_grid(puzzle).into())
}

fn to_digit(value: u8) -> Digit {
    Digit::new(value).unwrap()
}

fn parse_cells(name: &str) -> Vec<Cell> {
    vec![name.parse().unwrap()]
}

fn place_digit(worksheet: &mut Worksheet, cell: &str, value: u8) -> Result<bool, ActionError> {
    worksheet.act(&Action::Place { cells: parse_cells(cell), digit: to_digit(value) })
}

fn toggle_candidate(worksheet: &mut Worksheet, cell: &str, value: u8) {
    assert_eq!(
        worksheet
            .act(&Action::ToggleCandidate { cells: parse_cells(cell), digit: to_digit(value) }),
        Ok(true)
    );
}

fn get_candidates(worksheet: &Worksheet, cell: &str) -> Vec<u8> {
    worksheet.get_position().to_pencil().get(cell.parse().unwrap()).iter().map(Digit::get).collect()
}

fn run_assist(worksheet: &mut Worksheet, name: &str) -> Result<bool, ActionError> {
    worksheet.assist(name.parse().unwrap(), &Stop::default())
}

#[test]
fn clear_restores_derived_candidates_but_not_eliminated_ones() {
    let mut worksheet = create_worksheet(EASY_4X4);
    toggle_candidate(&mut worksheet, "r2c2", 4);
    place_digit(&mut worksheet, "r1c2", 4).unwrap();
    assert_eq!(get_candidates(&worksheet, "r2c1"), [3]);
    worksheet.act(&Action::Clear { cells: parse_cells("r1c2") }).unwrap();
    assert_eq!(get_candidates(&worksheet, "r2c1"), [3, 4]);
    assert!(get_candidates(&worksheet, "r2c2").is_empty());
}

#[test]
fn givens_cannot_change() {
    let mut worksheet = create_worksheet(EASY_4X4);
    assert_eq!(
        place_digit(&mut worksheet, "r1c1", 2),
        Err(ActionError::GivenCell("r1c1".parse().unwrap()))
    );
    assert!(matches!(place_digit(&mut worksheet, "r1c2", 5), Err(ActionError::Grid(_))));
}

#[test]
fn manual_mode_erases_peer_candidates_only_on_prune() {
    for (candidate_mode, expected) in
        [(CandidateMode::AutoErase, vec![]), (CandidateMode::Manual, vec![4])]
    {
        let mut worksheet = create_worksheet(EASY_4X4);
        worksheet.act(&Action::SetCandidateMode { candidate_mode }).unwrap();
        toggle_candidate(&mut worksheet, "r2c1", 4);
        place_digit(&mut worksheet, "r1c2", 4).unwrap();
        assert_eq!(get_candidates(&worksheet, "r2c1"), expected);
        run_assist(&mut worksheet, "prune").unwrap();
        assert!(get_candidates(&worksheet, "r2c1").is_empty());
    }
}

#[test]
fn hints_solve_puzzle_in_every_candidate_mode() {
    let solution = Solver::new().solve(&parse_grid(EASY_9X9)).into_unique().unwrap();
    for candidate_mode in
        [CandidateMode::Automatic, CandidateMode::AutoErase, CandidateMode::Manual]
    {
        let mut worksheet = create_worksheet(EASY_9X9);
        worksheet.act(&Action::SetCandidateMode { candidate_mode }).unwrap();
        while run_assist(&mut worksheet, "hint").unwrap() {}
        assert_eq!(worksheet.get_position().digits(), &solution);
        assert!(View::from_worksheet(&mut worksheet).is_solved);
    }
}

#[test]
fn assists_preserve_solution_candidates() {
    let solution = Solver::new().solve(&parse_grid(EASY_9X9)).into_unique().unwrap();
    let basic_assists = ["prune", "singles", "hidden-singles", "pairs"];
    for name in
        basic_assists.into_iter().chain(Level::Hard.techniques().iter().map(Technique::as_str))
    {
        let mut worksheet = create_worksheet(EASY_9X9);
        let has_changed = run_assist(&mut worksheet, name).unwrap();
        assert!(has_changed || !basic_assists.contains(&name), "{name}");
        let pencil = worksheet.get_position().to_pencil();
        assert!(
            solution.iter_filled().all(|(cell, digit)| pencil.get(cell).contains(digit)),
            "{name}"
        );
    }
}

#[test]
fn hint_assist_fails_on_mistake() {
    let mut worksheet = create_worksheet(EASY_4X4);
    place_digit(&mut worksheet, "r1c2", 4).unwrap();
    let error = run_assist(&mut worksheet, "hint").unwrap_err();
    assert_eq!(error.to_string(), "the 4 placed in r1c2 is wrong");
    assert_eq!(run_assist(&mut worksheet, "fast"), Err(ActionError::NoSolution));
}

#[test]
fn method_assist_matches_method_trace() {
    for (method, expected_solved) in Method::ALL.into_iter().zip([true, false, true, true, true]) {
        let mut worksheet = create_worksheet(
            "2..9..4.1..7....53..8..6.793.1.9........2........1.3.664.1..8..85....1..1.2..3..4",
        );
        let mut trace = MethodTrace::new(method, &worksheet.get_hint_position(), &Stop::default());
        let last_entry = trace.by_ref().last().unwrap();
        assert_eq!(last_entry.to_text() == "Solved.", expected_solved, "{method:?}");
        run_assist(&mut worksheet, method.as_str()).unwrap();
        assert_eq!(worksheet.get_position(), trace.get_current_position());
        assert_eq!(View::from_worksheet(&mut worksheet).history_lengths, (1, 0));
    }
}

#[test]
fn restart_preserves_eliminations_only_if_they_are_clues() {
    let mut pencil = Pencil::allowed_by(&parse_grid(EASY_4X4));
    pencil.set("r1c2".parse().unwrap(), DigitSet::from_member(to_digit(2))).unwrap();
    let in_progress = Position::new(parse_grid(EASY_4X4), None, Some(pencil.clone())).unwrap();
    for (position, expected) in [(in_progress, vec![2, 4]), (pencil.into(), vec![2])] {
        let mut worksheet = Worksheet::new(&position);
        assert_eq!(worksheet.get_position(), position);
        place_digit(&mut worksheet, "r1c2", 2).unwrap();
        worksheet.act(&Action::Restart).unwrap();
        run_assist(&mut worksheet, "fill").unwrap();
        assert_eq!(get_candidates(&worksheet, "r1c2"), expected);
    }
}

/// Never change this text: players have saved games in this format.
const VERSION_1: &str = r#"{"version":1,"shape":"2x2","givens":[1,0,0,0,0,0,2,0,0,3,0,0,0,0,0,4],
"bare":{"keeping":"automatic","notes":[]},
"page":{"keeping":"automatic","notes":[["r1c2",{"digit":2}],["r2c1",{"written":[1],"struck":[4],"paint":{"cell":1,"candidates":[[3,2]]}}]]},
"undos":[{"keeping":"automatic","notes":[["r2c1",{}]]},{"keeping":"automatic","notes":[["r1c2",{}]]}],
"redos":[{"keeping":"manual","notes":[]}]}"#;

#[test]
fn version_1_game_restores() {
    let mut worksheet = Worksheet::restore(VERSION_1).unwrap();
    let view = View::from_worksheet(&mut worksheet);
    assert_eq!(view.history_lengths, (2, 1));
    assert_eq!(view.cells[&parse_cells("r1c2")[0]], CellContent::Placed(to_digit(2)));
    assert_eq!(view.cell_colours[&parse_cells("r2c1")[0]].candidates, [(to_digit(3), 2)]);
    assert_eq!(get_candidates(&worksheet, "r2c1"), [1, 3]);
    while worksheet.act(&Action::Undo).unwrap() {}
    assert_eq!(worksheet.get_position(), create_worksheet(EASY_4X4).get_position());
}

/// Uses every stored field and every candidate mode of version 1. Never change this text.
const VERSION_1_ALL_FIELDS: &str = r#"{"version":1,"shape":"2x2","givens":[1,0,0,0,0,0,2,0,0,3,0,0,0,0,0,4],
"bare":{"keeping":"automatic","notes":[["r1c3",{"struck":[3]}]]},
"page":{"keeping":"tidied","notes":[["r1c2",{"digit":2}],["r2c1",{"written":[1],"struck":[4],"paint":{"cell":1,"candidates":[[1,2]]}}]]},
"undos":[{"keeping":"automatic","notes":[["r1c2",{}]]}],
"redos":[{"keeping":"manual","notes":[["r2c2",{"written":[3,4]}]]}]}"#;

#[test]
fn version_1_restores_and_saves_every_field() {
    let mut worksheet = Worksheet::restore(VERSION_1_ALL_FIELDS).unwrap();
    assert_eq!(worksheet.save(), VERSION_1_ALL_FIELDS.replace('\n', ""));

    let view = View::from_worksheet(&mut worksheet);
    assert_eq!((view.candidate_mode, view.history_lengths), (CandidateMode::AutoErase, (1, 1)));
    assert_eq!(view.cells[&parse_cells("r1c1")[0]], CellContent::Given(to_digit(1)));
    assert_eq!(view.cells[&parse_cells("r1c2")[0]], CellContent::Placed(to_digit(2)));
    let expected_colours = CellColours { cell: Some(1), candidates: vec![(to_digit(1), 2)] };
    assert_eq!(view.cell_colours[&parse_cells("r2c1")[0]], expected_colours);
    assert_eq!(get_candidates(&worksheet, "r2c1"), [1]);

    worksheet.act(&Action::Redo).unwrap();
    assert_eq!(View::from_worksheet(&mut worksheet).candidate_mode, CandidateMode::Manual);
    assert_eq!(get_candidates(&worksheet, "r2c2"), [3, 4]);

    // The automatic mode shows the effect of the eliminated candidates.
    while worksheet.act(&Action::Undo).unwrap() {}
    assert_eq!(View::from_worksheet(&mut worksheet).candidate_mode, CandidateMode::Automatic);
    assert_eq!(get_candidates(&worksheet, "r2c1"), [1, 3]);
    assert_eq!(get_candidates(&worksheet, "r1c3"), [3, 4]);
    worksheet.act(&Action::Restart).unwrap();
    assert_eq!(get_candidates(&worksheet, "r1c3"), [4]);
}

#[test]
fn restore_rejects_corrupt_game_and_unsupported_version() {
    let restore_modified = |from, to| Worksheet::restore(&VERSION_1.replace(from, to)).unwrap_err();
    assert_eq!(
        restore_modified(r#""version":1"#, r#""version":2"#),
        RestoreError::UnsupportedVersion(2)
    );
    for (from, to) in
        [("r2c1", "r5c1"), ("[4]", "[9]"), ("2x2", "3x3"), ("r1c2", "r2c1"), ("]}", "")]
    {
        assert!(matches!(restore_modified(from, to), RestoreError::Corrupt(_)), "{to}");
    }
}
