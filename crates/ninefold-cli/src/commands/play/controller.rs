//! The terminal UI's state and key handling.

use ninefold::logic::{Logic, Step, Technique};
use ninefold::method::Method;
use ninefold::worksheet::{
    Action, ActionError, Assist, CandidateMode, Event, MethodTrace, TraceEntry, Worksheet,
    step_summary,
};
use ninefold::{Cell, Digit, Position, Stop};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// A worksheet, with the cursor, the UI mode and the state mirrored from its events.
pub struct Controller {
    pub worksheet: Worksheet,
    events: std::sync::mpsc::Receiver<Event>,
    stop: Stop,
    pub cursor: Cell,
    /// Whether a digit key toggles a candidate instead of placing the digit.
    pub is_entering_candidates: bool,
    pub mode: Mode,
    pub message: String,
    pub candidate_mode: CandidateMode,
    pub conflicts: Vec<Cell>,
    pub undo_count: usize,
    pub redo_count: usize,
}

pub enum Mode {
    Playing,
    /// A step and its detail level: 0 for the technique, 1 for the location, 2 for the whole step.
    Hint(Box<Step>, u8),
    /// The menu items and the selected index.
    Menu(Vec<(String, Assist)>, usize),
    /// A method's trace, the position before its latest move, and that move.
    Tracing(Box<MethodTrace>, Position, Option<TraceEntry>),
}

impl Controller {
    pub fn new(mut worksheet: Worksheet, stop: Stop) -> Self {
        let mut controller = Self {
            events: worksheet.observe(),
            cursor: worksheet.get_shape().get_cell(0),
            worksheet,
            stop,
            is_entering_candidates: false,
            mode: Mode::Playing,
            message: String::new(),
            candidate_mode: CandidateMode::default(),
            conflicts: Vec::new(),
            undo_count: 0,
            redo_count: 0,
        };
        controller.process_events();
        controller
    }

    pub fn handle_key(&mut self, key: KeyEvent) {
        self.message.clear();
        let code = match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('z'), true) => KeyCode::Char('u'),
            (KeyCode::Char('y'), true) => KeyCode::Char('r'),
            (_, true) => KeyCode::Null,
            (KeyCode::Char('h'), _) => KeyCode::Left,
            (KeyCode::Char('j'), _) => KeyCode::Down,
            (KeyCode::Char('k'), _) => KeyCode::Up,
            (KeyCode::Char('l'), _) => KeyCode::Right,
            (code, _) => code,
        };
        match (std::mem::replace(&mut self.mode, Mode::Playing), code) {
            (_, KeyCode::Esc) => {}
            (Mode::Hint(step, detail_level), KeyCode::Char('?')) => {
                self.show_hint(step, 2.min(detail_level + 1))
            }
            (Mode::Hint(step, _), KeyCode::Enter) => {
                self.apply_action(&Action::Apply([&*step].into_iter().collect()));
            }
            (Mode::Menu(items, selected_index), _) => {
                self.handle_menu_key(items, selected_index, code)
            }
            (Mode::Tracing(trace, ..), KeyCode::Enter) => {
                let result =
                    trace.finish().and_then(|effect| self.worksheet.act(&Action::Apply(effect)));
                self.report_result(result);
            }
            (Mode::Tracing(trace, ..), _) => self.advance_trace(trace),
            _ => self.handle_board_key(code),
        }
        self.process_events();
    }

    fn handle_board_key(&mut self, code: KeyCode) {
        let cells = vec![self.cursor];
        let wrapped_decrement = self.worksheet.get_shape().get_size() - 1;
        match code {
            KeyCode::Up => self.move_cursor(wrapped_decrement, 0),
            KeyCode::Down => self.move_cursor(1, 0),
            KeyCode::Left => self.move_cursor(0, wrapped_decrement),
            KeyCode::Right => self.move_cursor(0, 1),
            KeyCode::Char(' ') => self.is_entering_candidates ^= true,
            KeyCode::Char('0') | KeyCode::Delete | KeyCode::Backspace => {
                self.apply_action(&Action::Erase { cells });
            }
            KeyCode::Char('u') => self.apply_action(&Action::Undo),
            KeyCode::Char('r') => self.apply_action(&Action::Redo),
            KeyCode::Char('s') => self.apply_action(&Action::Restart),
            KeyCode::Char('c') => self.apply_action(&Action::SetCandidateMode {
                candidate_mode: match self.candidate_mode {
                    CandidateMode::Automatic => CandidateMode::AutoErase,
                    CandidateMode::AutoErase => CandidateMode::Manual,
                    CandidateMode::Manual => CandidateMode::Automatic,
                },
            }),
            KeyCode::Char('?') => self.request_hint(),
            KeyCode::Char('a') => self.mode = Mode::Menu(list_assists(), 0),
            KeyCode::Char('m') => {
                let to_menu_item = |method: Method| (method.to_string(), Assist::Method(method));
                self.mode = Mode::Menu(Method::ALL.map(to_menu_item).into(), 0);
            }
            KeyCode::Char(symbol) if !symbol.is_lowercase() => {
                match symbol.to_digit(36).and_then(|value| Digit::new(value as u8)) {
                    Some(digit) if self.is_entering_candidates => {
                        self.apply_action(&Action::ToggleCandidate { cells, digit })
                    }
                    Some(digit) => self.apply_action(&Action::Place { cells, digit }),
                    None => {}
                }
            }
            _ => {}
        }
    }

    fn move_cursor(&mut self, row_offset: usize, column_offset: usize) {
        let (shape, cell) = (self.worksheet.get_shape(), self.cursor);
        let column = (cell.column() + column_offset) % shape.get_size();
        self.cursor = shape.get_cell((cell.row() + row_offset) * shape.get_size() + column);
    }

    fn apply_action(&mut self, action: &Action) {
        let result = self.worksheet.act(action);
        self.report_result(result);
    }

    fn report_result(&mut self, result: Result<bool, ActionError>) {
        match result {
            Ok(true) => {}
            Ok(false) => self.message = "That changes nothing here.".to_owned(),
            Err(error) => self.message = format!("Not done: {error}."),
        }
    }

    fn request_hint(&mut self) {
        let mut hint =
            Logic::new().with_stop(self.stop.clone()).hint(&self.worksheet.get_hint_position());
        match hint.steps.pop() {
            Some(step) => self.show_hint(step.into(), 0),
            None => self.message = format!("{hint}."),
        }
    }

    fn show_hint(&mut self, step: Box<Step>, detail_level: u8) {
        let detail = match detail_level {
            0 => step.technique.get_summary().to_owned(),
            1 => step_summary::describe_location(&step, self.worksheet.get_shape()).1,
            _ => step.to_text(),
        };
        self.message = format!("{}. {detail}", step.technique.title());
        self.mode = Mode::Hint(step, detail_level);
    }

    fn handle_menu_key(
        &mut self,
        items: Vec<(String, Assist)>,
        selected_index: usize,
        code: KeyCode,
    ) {
        let item_count = items.len();
        match (code, items[selected_index].1) {
            (KeyCode::Enter, assist) => {
                let result = self.worksheet.assist(assist, &self.stop);
                self.report_result(result);
            }
            (KeyCode::Char(' '), Assist::Method(method)) => {
                self.advance_trace(
                    MethodTrace::new(method, &self.worksheet.get_hint_position(), &self.stop)
                        .into(),
                );
            }
            (KeyCode::Up, _) => {
                self.mode = Mode::Menu(items, (selected_index + item_count - 1) % item_count)
            }
            (KeyCode::Down, _) => self.mode = Mode::Menu(items, (selected_index + 1) % item_count),
            _ => self.mode = Mode::Menu(items, selected_index),
        }
    }

    fn advance_trace(&mut self, mut trace: Box<MethodTrace>) {
        let (before, entry) = (trace.get_current_position(), trace.next());
        self.message =
            entry.as_ref().map_or_else(|| "The method has ended.".into(), TraceEntry::to_text);
        self.mode = Mode::Tracing(trace, before, entry);
    }

    fn process_events(&mut self) {
        for event in self.events.try_iter() {
            match event {
                Event::Conflicts { cells } => self.conflicts = cells,
                Event::CandidateMode { candidate_mode } => self.candidate_mode = candidate_mode,
                Event::History { undos, redos } => {
                    (self.undo_count, self.redo_count) = (undos, redos)
                }
                Event::Solved { is_solved: true } => self.message = "Solved. Well done!".to_owned(),
                _ => {}
            }
        }
    }
}

fn list_assists() -> Vec<(String, Assist)> {
    let basic_assists = [
        ("Fill in candidates", Assist::FillCandidates),
        ("Prune single candidates", Assist::Prune),
        ("Place singles", Assist::Singles),
        ("Place hidden singles", Assist::HiddenSingles),
        ("Prune pairs", Assist::Pairs),
        ("Apply the hint", Assist::Hint),
    ];
    let techniques = Technique::ALL.iter().filter(|technique| !technique.is_easy());
    let techniques = techniques.map(|&technique| (technique.title(), Assist::Technique(technique)));
    basic_assists
        .into_iter()
        .chain(techniques)
        .map(|(title, assist)| (title.to_owned(), assist))
        .collect()
}
