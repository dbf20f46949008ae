//! The objects panel, and the boxes that lie over the board.

use life::Pattern;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{
    Block, BorderType, Borders, Clear, List, ListState, Padding, Paragraph, Wrap,
};

use super::board::colour_of;
use super::text::{text_field, wrap};
use crate::output::printable;
use crate::play::engine::ObjectListRow;
use crate::play::ui::help::{self, COLUMN_WIDTH, Section};
use crate::play::ui::{FIELDS, Form, Message, Readings, Ui};

const FORM_WIDTH: u16 = 44;
const READINGS_WIDTH: u16 = 64;
const LABEL_WIDTH: u16 = 9;

pub fn objects(frame: &mut Frame<'_>, area: Rect, ui: &Ui) {
    let block = Block::new().borders(Borders::LEFT).border_style(Style::new().dim());
    let block = block.padding(Padding::left(1));
    let Some(object_list) = &ui.frame.object_list else {
        return frame
            .render_widget(Paragraph::new("counting…").block(block.title(" Objects")), area);
    };
    let block = block.title(format!(" Objects at {}", object_list.generation).bold().not_dim());
    let rows = match &object_list.rows {
        Ok(rows) if !rows.is_empty() => rows,
        other => {
            let text = other.as_ref().err().map_or("none", String::as_str);
            let text = Paragraph::new(text).wrap(Wrap { trim: true });
            return frame.render_widget(text.block(block), area);
        }
    };
    let digits = rows.iter().map(|row| row.count.to_string().len()).max().unwrap_or(0);
    let line = |ObjectListRow { label, count, kind }: &ObjectListRow| {
        Line::from(vec!["■".fg(colour_of(*kind)), format!(" {count:>digits$} {label}").into()])
    };
    let chosen = rows.iter().position(|row| Some(&row.label) == ui.chosen.as_ref());
    let block = block.title_bottom(" Tab highlights, i closes".dim());
    list(frame, area, List::new(rows.iter().map(line)).block(block), chosen);
}

pub fn stamps(frame: &mut Frame<'_>, index: usize) {
    let names = List::new(Pattern::builtin_names());
    let area = popup(frame, " Stamp ", " / types a name or file ", 22, names.len());
    list(frame, area, names, Some(index));
}

/// Why the file is ambiguous, and under that its readings.
pub fn readings(frame: &mut Frame<'_>, readings: &Readings) {
    let width = READINGS_WIDTH.min(frame.area().width.saturating_sub(4));
    let problem = wrap(&printable(&readings.problem), width.into());
    let items = readings.alternatives.iter().map(|it| wrap(&printable(it.reading()), width.into()));
    let items: Vec<_> = items.collect();
    let (above, below) = (problem.len() + 1, items.iter().map(Vec::len).sum::<usize>());
    let hint = " ↑ ↓ choose, Enter reads, Esc closes ";
    let area = popup(frame, " How should this be read? ", hint, width, above + below);
    let rows = [Constraint::Fill(1), Constraint::Length(below as u16)];
    let [top, bottom] = area.layout(&Layout::vertical(rows));
    frame.render_widget(Paragraph::new(problem).dim(), top);
    list(frame, bottom, List::new(items), Some(readings.index));
}

/// The fields, and under them what is wrong or else a hint.
pub fn form(frame: &mut Frame<'_>, form: &Form, message: Option<&Message>) {
    let (note, style) = match message {
        Some(Message::Failure(cause)) => (printable(cause), Style::new().red()),
        _ => (FIELDS[form.focus].1.into(), Style::new().dim()),
    };
    let note = wrap(&note, FORM_WIDTH.min(frame.area().width.saturating_sub(4)).into());
    let hint = " ↑ ↓ move, Enter starts, Esc closes ";
    let area = popup(frame, " New ", hint, FORM_WIDTH, FIELDS.len() + 1 + note.len());
    let mut rows = area.rows();
    let hidden = (form.focus + 1).saturating_sub(area.height.into());
    for (index, row) in (hidden..FIELDS.len()).zip(&mut rows) {
        let [label, field] =
            row.layout(&Layout::horizontal([Constraint::Length(LABEL_WIDTH), Constraint::Fill(1)]));
        frame.render_widget(FIELDS[index].0.cyan(), label);
        let text = &form.fields[index];
        match index == form.focus {
            true if form.is_selected => text_field(frame, field, "", text, Style::new().reversed()),
            true => text_field(frame, field, "", text, Style::new()),
            false => frame.render_widget(printable(text.text()), field),
        }
    }
    for (line, row) in note.into_iter().zip(rows.skip(1)) {
        frame.render_widget(line.style(style), row);
    }
}

fn list(frame: &mut Frame<'_>, area: Rect, list: List<'_>, chosen: Option<usize>) {
    let list = list.highlight_style(Style::new().reversed());
    frame.render_stateful_widget(list, area, &mut ListState::default().with_selected(chosen));
}

pub fn help(frame: &mut Frame<'_>, scroll: usize) {
    let columns: Vec<_> = help::columns(frame.area().width).map(help_column).collect();
    let height = help::height(frame.area().width);
    let fits = height + 2 <= frame.area().height.into();
    let hint = if fits { " Esc closes " } else { " ↑ ↓ scroll, Esc closes " };
    let area = popup(frame, " Keys ", hint, COLUMN_WIDTH * columns.len() as u16, height);
    let scroll = scroll.min(height.saturating_sub(area.height.into())) as u16;
    for (x, lines) in (area.x..).step_by(COLUMN_WIDTH.into()).zip(columns) {
        let column = Rect { x, width: COLUMN_WIDTH, ..area }.intersection(area);
        frame.render_widget(Paragraph::new(lines).scroll((scroll, 0)), column);
    }
}

fn help_column(sections: &[Section]) -> Vec<Line<'static>> {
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
