//! The terminal UI's event loop and layout.

use std::io;

use itertools::Itertools;
use ninefold::draw::Marks;
use ninefold::worksheet::{Assist, CandidateMode, CellContent, TraceEntry, step_summary};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, KeyCode, KeyModifiers};
use ratatui::prelude::{Constraint, Frame, Layout, Line, Rect, Style, Stylize};
use ratatui::widgets::{Block, Clear, List, ListState, Paragraph, Wrap};

use super::board::{Board, format_digit};
use super::controller::{Controller, Mode};

/// Runs until the player quits, then restores the terminal.
pub fn run_terminal_ui(controller: &mut Controller) -> io::Result<()> {
    let result = ratatui::try_init().and_then(|terminal| run_event_loop(terminal, controller));
    result.and(ratatui::try_restore())
}

fn run_event_loop(mut terminal: DefaultTerminal, controller: &mut Controller) -> io::Result<()> {
    loop {
        terminal.draw(|frame| draw_screen(frame, controller))?;
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        match (key.code, key.modifiers) {
            (KeyCode::Char('q'), _) | (KeyCode::Char('c'), KeyModifiers::CONTROL) => return Ok(()),
            _ => controller.handle_key(key),
        }
    }
}

fn draw_screen(frame: &mut Frame, controller: &Controller) {
    // On a wide screen the text is beside the grid, so that the grid gets the full height.
    let is_wide = frame.area().width >= 110;
    let layout = if is_wide {
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(34)]).spacing(2)
    } else {
        // The margin of 8 columns allows for word wrapping.
        let line_count =
            controller.message.len() / usize::from(frame.area().width.saturating_sub(8).max(1));
        let height = (3 + line_count).clamp(5, 5.max(usize::from(frame.area().height / 2)));
        Layout::vertical([Constraint::Fill(1), Constraint::Length(height as u16)])
    };
    let [grid_area, text_area] = layout.areas(frame.area());
    let (lines, cursor_extent) = build_board(controller).render_lines(grid_area.as_size());
    let scroll = (
        cursor_extent.height.saturating_sub(grid_area.height),
        cursor_extent.width.saturating_sub(grid_area.width),
    );
    frame.render_widget(Paragraph::new(lines).scroll(scroll), grid_area);

    let mut text =
        vec![Line::from(format_status(controller)), controller.message.as_str().bold().into()];
    if is_wide {
        text.insert(1, Line::default());
        text.push(Line::default());
        text.extend(get_key_help(controller).iter().map(|help| Line::from(help.dim())));
    } else {
        text.push(get_key_help(controller).join("  ").dim().into());
    }
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), text_area);
    if let Mode::Menu(items, selected_index) = &controller.mode {
        draw_menu(frame, grid_area, items, *selected_index);
    }
}

fn draw_menu(
    frame: &mut Frame,
    parent_area: Rect,
    items: &[(String, Assist)],
    selected_index: usize,
) {
    let area =
        parent_area.centered(Constraint::Length(42), Constraint::Max(items.len() as u16 + 2));
    let list = List::new(items.iter().map(|(title, _)| title.as_str()))
        .block(Block::bordered())
        .highlight_symbol("> ")
        .highlight_style(Style::new().reversed());
    frame.render_widget(Clear, area);
    frame.render_stateful_widget(
        list,
        area,
        &mut ListState::default().with_selected(Some(selected_index)),
    );
}

fn build_board(controller: &Controller) -> Board {
    let mut board = Board {
        position: controller.worksheet.get_position(),
        cursor: Some(controller.cursor),
        conflicts: controller.conflicts.iter().copied().collect(),
        shaded_cells: Default::default(),
        marks: Marks::default(),
    };
    let shape = controller.worksheet.get_shape();
    match &controller.mode {
        Mode::Hint(step, detail_level @ 1..) => {
            board.shaded_cells = step_summary::describe_location(step, shape).0;
            if *detail_level > 1 {
                (board.position, board.cursor) = (controller.worksheet.get_hint_position(), None);
                board.marks = Marks::from(&**step);
            }
        }
        Mode::Tracing(_, before, entry) => {
            (board.position, board.cursor) = (before.clone(), None);
            board.marks = entry.as_ref().map(TraceEntry::to_marks).unwrap_or_default();
            board.shaded_cells = board.marks.get_marked_cells(shape);
        }
        _ => {}
    }
    board
}

fn format_status(controller: &Controller) -> String {
    let Controller { cursor, undo_count, redo_count, .. } = controller;
    let content = match CellContent::from_position(&controller.worksheet.get_position(), *cursor) {
        CellContent::Given(digit) => format!("given {}", format_digit(digit)),
        CellContent::Placed(digit) => format!("placed {}", format_digit(digit)),
        CellContent::Candidates(digits) => {
            format!("({})", digits.iter().map(format_digit).join(""))
        }
    };
    let input_kind = if controller.is_entering_candidates { "candidates" } else { "digits" };
    let mode_name = match controller.candidate_mode {
        CandidateMode::Automatic => "automatic",
        CandidateMode::AutoErase => "tidied",
        CandidateMode::Manual => "manual",
    };
    format!(
        "{cursor} {content} · typing {input_kind} · {mode_name} · undo {undo_count}, redo {redo_count}"
    )
}

fn get_key_help(controller: &Controller) -> &'static [&'static str] {
    match &controller.mode {
        Mode::Playing => &[
            "Arrows: move",
            "1-9, A-Z: enter",
            "0: erase",
            "Space: digits or candidates",
            "u, r: undo, redo",
            "?: hint",
            "a: assists",
            "m: methods",
            "c: keeping",
            "s: restart",
            "q: quit",
        ],
        Mode::Hint(..) => &["?: more", "Enter: apply", "Esc: close"],
        Mode::Menu(items, _) if matches!(items[0].1, Assist::Method(_)) => {
            &["Enter: run at once", "Space: move by move", "Esc: close"]
        }
        Mode::Menu(..) => &["Arrows: choose", "Enter: apply", "Esc: close"],
        Mode::Tracing(..) => &["Space: next move", "Enter: finish and keep", "Esc: discard"],
    }
}

#[cfg(test)]
mod tests {
    use ninefold::Stop;
    use ninefold::worksheet::Worksheet;
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;

    const EASY_4X4: &str = "1.4..2..2......1";

    /// The controller after pressing `keys`, in which `\n` is Enter.
    fn press_keys(puzzle: &str, keys: &str) -> Controller {
        let mut controller =
            Controller::new(Worksheet::new(&puzzle.parse().unwrap()), Stop::default());
        let to_key_code = |key| if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
        keys.chars().for_each(|key| controller.handle_key(to_key_code(key).into()));
        controller
    }

    fn render_screen(controller: &Controller, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| draw_screen(frame, controller)).unwrap();
        terminal.backend().to_string()
    }

    fn assert_screen_contains(keys: &str, expected_fragments: &[&str]) {
        let screen = render_screen(&press_keys(EASY_4X4, keys), 80, 24);
        assert!(
            expected_fragments.iter().all(|fragment| screen.contains(fragment)),
            "{keys:?}\n{screen}"
        );
    }

    #[test]
    fn keys_edit_cells() {
        assert_screen_contains("", &["┃  1  │     ┃  4  │   ₂ ┃", "r1c1 given 1", "?: hint"]);
        assert_screen_contains("l3", &["┃  1  │  3  ┃", "r1c2 placed 3", "undo 1, redo 0"]);
        assert_screen_contains("l3u", &["r1c2 (3)", "undo 0, redo 1"]);
        assert_screen_contains("l4", &["┃  1  │ 4!  ┃ 4!  │"]);
        assert_screen_contains("l 3", &["r1c2 ()", "typing candidates"]);
        assert_screen_contains("2", &["Not done: r1c1 holds a given"]);
    }

    #[test]
    fn hint_key_increases_detail_and_enter_applies_step() {
        assert_screen_contains("?", &["Hidden single.", "?: more"]);
        assert_screen_contains("??", &["box 1"]);
        assert_screen_contains("???", &["so r2c1 is 4.", "┃ ₃ 4 │"]);
        assert_screen_contains("?\nj", &["r2c1 placed 4"]);
    }

    #[test]
    fn method_is_selected_traced_and_applied() {
        assert_screen_contains("mj", &["> ac3"]);
        assert_screen_contains("mj ", &["Space: next move"]);
        assert_screen_contains("mj \n", &["Solved. Well done!"]);
    }

    #[test]
    fn cursor_stays_visible_and_any_screen_size_renders() {
        let large_puzzle = format!("{:.>625}", "P");
        assert!(render_screen(&press_keys(&large_puzzle, "hk"), 60, 20).contains("P ┃"));
        for (puzzle, keys) in
            [(EASY_4X4, "???"), (EASY_4X4, "a"), (EASY_4X4, "mj "), (&large_puzzle, "hk")]
        {
            let controller = press_keys(puzzle, keys);
            for (width, height) in [(1, 1), (9, 3), (30, 8), (110, 2), (250, 90)] {
                assert_eq!(
                    render_screen(&controller, width, height).lines().count(),
                    usize::from(height)
                );
            }
        }
    }
}
