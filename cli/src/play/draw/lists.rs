//! The objects panel, the list of keys and the list of stamps.

use life::Pattern;
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{
    Block, BorderType, Borders, Clear, List, ListState, Padding, Paragraph, Wrap,
};

use super::board::colour_of;
use crate::play::engine::Row;
use crate::play::ui::{HELP, Ui};

const HELP_COLUMN: u16 = 37;

pub fn objects(frame: &mut Frame<'_>, area: Rect, ui: &Ui) {
    let block = Block::new().borders(Borders::LEFT).border_style(Style::new().dim());
    let block = block.padding(Padding::left(1));
    let Some(tally) = &ui.frame.tally else {
        return frame
            .render_widget(Paragraph::new("counting…").block(block.title(" Objects")), area);
    };
    let block = block.title(format!(" Objects at {}", tally.generation).bold().not_dim());
    let rows = match &tally.rows {
        Ok(rows) if !rows.is_empty() => rows,
        other => {
            let text = other.as_ref().err().map_or("none", String::as_str);
            let text = Paragraph::new(text).wrap(Wrap { trim: true });
            return frame.render_widget(text.block(block), area);
        }
    };
    let digits = rows.iter().map(|row| row.count.to_string().len()).max().unwrap_or(0);
    let line = |Row { label, count, ink }: &Row| {
        Line::from(vec!["■".fg(colour_of(*ink)), format!(" {count:>digits$} {label}").into()])
    };
    let chosen = rows.iter().position(|row| Some(&row.label) == ui.chosen.as_ref());
    let block = block.title_bottom(" Tab highlights, i closes".dim());
    list(frame, area, List::new(rows.iter().map(line)).block(block), chosen);
}

pub fn stamps(frame: &mut Frame<'_>, index: usize) {
    let names = List::new(Pattern::builtin_names());
    let area = popup(frame, " Stamp ", " ↑ ↓ Enter, / types ", 21, names.len());
    list(frame, area, names, Some(index));
}

fn list(frame: &mut Frame<'_>, area: Rect, list: List<'_>, chosen: Option<usize>) {
    let list = list.highlight_style(Style::new().reversed());
    frame.render_stateful_widget(list, area, &mut ListState::default().with_selected(chosen));
}

pub fn help(frame: &mut Frame<'_>, scroll: usize) {
    let count = if frame.area().width >= 2 * HELP_COLUMN + 4 { 2 } else { 1 };
    let columns: Vec<_> = HELP.chunks(HELP.len() / count).map(help_column).collect();
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let fits = height + 2 <= frame.area().height.into();
    let hint = if fits { " Esc closes " } else { " ↑ ↓ scroll, Esc closes " };
    let area = popup(frame, " Keys ", hint, HELP_COLUMN * count as u16, height);
    let scroll = scroll.min(height.saturating_sub(area.height.into())) as u16;
    for (x, lines) in (area.x..).step_by(HELP_COLUMN.into()).zip(columns) {
        let column = Rect { x, width: HELP_COLUMN, ..area }.intersection(area);
        frame.render_widget(Paragraph::new(lines).scroll((scroll, 0)), column);
    }
}

fn help_column(sections: &[(&'static str, &[(&str, &'static str)])]) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for &(title, keys) in sections {
        lines.push(title.bold().into());
        let line = |&(key, meaning): &(&str, &'static str)| {
            Line::from(vec![format!("{key:11}").cyan(), meaning.into()])
        };
        lines.extend(keys.iter().map(line));
        lines.push(Line::default());
    }
    lines.pop();
    lines
}

/// Clears a box in the middle of the screen and returns its inside. A tiny one has no border.
fn popup(frame: &mut Frame<'_>, title: &str, hint: &str, width: u16, height: usize) -> Rect {
    let [width, height] = [width + 4, height as u16 + 2].map(Constraint::Length);
    let area = frame.area().centered(width, height);
    frame.render_widget(Clear, area);
    if area.height < 3 || area.width < 12 {
        return area;
    }
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let block = block.title(title.bold()).title_bottom(Line::from(hint).right_aligned());
    frame.render_widget(&block, area);
    block.inner(area)
}
