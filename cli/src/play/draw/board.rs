//! The cells, as half blocks or braille.

use std::collections::HashMap;

use life::explore::selected_parts;
use ratatui::Frame;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};

use crate::play::engine::DotKind;
use crate::play::ui::{Tool, Ui};
use crate::play::view::{self, Point};

/// A braille character's dots, in the order of their bits.
const BRAILLE: [(i128, i128); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];

/// A stamp of more live cells is shown as its box.
const MAX_PREVIEW_CELLS: u128 = 1 << 16;

/// Only the terminal's own colours, which its theme makes legible.
pub fn colour_of(kind: DotKind) -> Color {
    match kind {
        DotKind::Dead => Color::Reset,
        DotKind::Shaded => Color::DarkGray,
        DotKind::Alive => Color::Green,
        DotKind::StillLife => Color::Blue,
        DotKind::Oscillator => Color::Yellow,
        DotKind::Spaceship => Color::Magenta,
        DotKind::Chosen | DotKind::CursorOnDead => Color::Red,
        DotKind::Preview => Color::Cyan,
        DotKind::CursorOnAlive => Color::LightYellow,
    }
}

pub fn board(frame: &mut Frame<'_>, area: Rect, ui: &Ui, colour: bool) {
    let (view, overlay) = (&ui.view, overlay(ui, colour));
    let parts =
        |rect: Option<_>| rect.map_or_else(Vec::new, |it| selected_parts(ui.frame.grid, it));
    let shaded = parts(shaded(ui));
    let lifted = parts(match &ui.tool {
        Some(Tool::Stamp(held)) => held.stamp.source(),
        _ => None,
    });
    // Half blocks can shade half a character, but only in colour.
    let shades_dots = colour && !view.is_braille();
    let shaded_chars: Vec<_> =
        shaded.iter().filter(|_| !shades_dots).map(|&cells| view.chars_of(cells)).collect();
    for at in Rect::from((Position::ORIGIN, area.as_size())).positions() {
        let kind_of = |dot| {
            let Some(cell @ (x, y)) = view.cell_at(at, dot) else { return DotKind::Dead };
            let is_in = |parts: &[life::Rect]| parts.iter().any(|rect| rect.contains(x, y));
            let under = if is_in(&lifted) { DotKind::Dead } else { ui.frame.dot_kind(cell) };
            match overlay.get(&cell).copied().unwrap_or(under) {
                DotKind::Dead if shades_dots && is_in(&shaded) => DotKind::Shaded,
                kind => kind,
            }
        };
        let character = &mut frame.buffer_mut()[(area.x + at.x, area.y + at.y)];
        let strongest = if view.is_braille() {
            braille(character, BRAILLE.map(kind_of))
        } else {
            half_blocks(character, kind_of((0, 0)), kind_of((0, 1)), colour)
        };
        match strongest {
            DotKind::Chosen if !colour => character.modifier = Modifier::REVERSED,
            DotKind::Alive if !colour && ui.panels.objects => character.modifier = Modifier::DIM,
            _ => {}
        }
        if shaded_chars.iter().any(|&[left, top, right, bottom]| {
            (left..=right).contains(&at.x.into()) && (top..=bottom).contains(&at.y.into())
        }) {
            let shade = Style::new().bg(colour_of(DotKind::Shaded));
            character.set_style(if colour { shade } else { shade.reversed() });
        }
    }
    edges(frame.buffer_mut(), area, ui);

    // Where one coloured dot would not be seen, the terminal's own cursor stands in.
    if let Some(cursor) =
        ui.cursor.filter(|_| ui.dialog.is_none() && (!colour || view.is_braille()))
    {
        let [x, y, ..] = view.chars_of(view::single_cell(cursor));
        place(area, x, y).into_iter().for_each(|at| frame.set_cursor_position(at));
    }
}

/// The selection, or the box of a stamp that is too large to show.
fn shaded(ui: &Ui) -> Option<life::Rect> {
    match &ui.tool {
        Some(Tool::Stamp(held)) if held.stamp.pattern().population() > MAX_PREVIEW_CELLS => {
            held.stamp.rect_at(ui.cursor?)
        }
        _ => ui.selection(),
    }
}

/// What lies over the cells, by each dot's first cell.
fn overlay(ui: &Ui, colour: bool) -> HashMap<Point, DotKind> {
    let mut overlay = HashMap::new();
    let mut paint = |cell, kind| overlay.insert(ui.view.snap(cell), kind);
    if let Some(stroke) = &ui.stroke {
        let kind = if stroke.alive { DotKind::Preview } else { DotKind::Dead };
        let on_grid =
            stroke.cells.iter().filter(|&&cell| view::clamp_to_grid(ui.frame.grid, cell) == cell);
        on_grid.for_each(|&cell| _ = paint(cell, kind));
    }
    match (&ui.tool, ui.cursor) {
        (Some(Tool::Stamp(held)), Some(at)) if shaded(ui).is_none() => {
            for (x, y) in held.stamp.cells_at(at) {
                // What crosses a dead edge is shown there, so that the user sees why it does not fit.
                paint(ui.frame.grid.resolve(x, y).unwrap_or((x, y)), DotKind::Preview);
            }
        }
        (_, Some(at)) if colour => {
            let is_dead = ui.frame.dot_kind(at) == DotKind::Dead;
            paint(at, if is_dead { DotKind::CursorOnDead } else { DotKind::CursorOnAlive });
        }
        _ => {}
    }
    overlay
}

/// Returns the kind that gives the colour, as [`braille`] does.
fn half_blocks(character: &mut Cell, upper: DotKind, lower: DotKind, colour: bool) -> DotKind {
    match (upper, lower) {
        (DotKind::Dead, DotKind::Dead) => character,
        (DotKind::Dead, _) => character.set_char('▄').set_fg(colour_of(lower)),
        _ if lower != DotKind::Dead && (upper == lower || !colour) => {
            character.set_char('█').set_fg(colour_of(upper))
        }
        _ => character.set_char('▀').set_fg(colour_of(upper)).set_bg(colour_of(lower)),
    };
    upper.max(lower)
}

fn braille(character: &mut Cell, dots: [DotKind; 8]) -> DotKind {
    let bits = dots.iter().rfold(0, |bits, &kind| bits << 1 | u32::from(kind != DotKind::Dead));
    let strongest = dots.into_iter().fold(DotKind::Dead, DotKind::max);
    if let Some(symbol) = char::from_u32(0x2800 | bits).filter(|_| bits != 0) {
        character.set_char(symbol).set_fg(colour_of(strongest));
    }
    strongest
}

/// A line just outside each edge that the grid has.
fn edges(buffer: &mut Buffer, area: Rect, ui: &Ui) {
    let grid = ui.frame.grid;
    let [left, top, right, bottom] = ui.view.chars_of(grid.extent());
    // The lines across an infinite side lie beyond any screen.
    let margin = |len: Option<usize>| if len.is_some() { 1 } else { 1 << 64 };
    let (across, down) = (margin(grid.cols()), margin(grid.rows()));
    let (left, top, right, bottom) = (left - across, top - down, right + across, bottom + down);
    let mut put = |x, y, symbol| {
        if let Some(at) = place(area, x, y) {
            buffer[at].reset();
            buffer[at].set_char(symbol).set_style(Style::new().dim());
        }
    };
    for x in left.max(0)..right.min(area.width.into()) {
        [top, bottom].into_iter().for_each(|y| put(x, y, '─'));
    }
    for y in top.max(0)..bottom.min(area.height.into()) {
        [left, right].into_iter().for_each(|x| put(x, y, '│'));
    }
    for (x, y, corner) in
        [(left, top, '╭'), (right, top, '╮'), (left, bottom, '╰'), (right, bottom, '╯')]
    {
        put(x, y, corner);
    }
}

/// Where on the screen a character of the view is, if anywhere.
fn place(area: Rect, x: i128, y: i128) -> Option<Position> {
    let within = |at: i128, len: u16| u16::try_from(at).ok().filter(|&at| at < len);
    Some(Position::new(area.x + within(x, area.width)?, area.y + within(y, area.height)?))
}
