//! Pointing and drawing: the cursor, the pen and the mouse.

use std::collections::BTreeSet;

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use life::explore::Stamp;
use life::{Orientation, Rect};
use ratatui::layout::Position;

use super::keys::Direction;
use super::{Areas, Ui};
use crate::play::engine::Edit;
use crate::play::view::{self, Point};

/// A longer line, which can be drawn when the view is zoomed out, gets only this many cells.
const MAX_LINE_CELLS: u64 = 4096;

/// What the cursor carries.
pub enum Tool {
    Pen {
        alive: bool,
    },
    Stamp(Box<HeldStamp>),
    /// The selection spans these two corners, each as large as what was pointed at.
    Select {
        anchor: Rect,
        end: Rect,
    },
}

/// A stamp that follows the cursor.
pub struct HeldStamp {
    pub stamp: Stamp,
    pub name: String,
}

/// The cells under the mouse since its button went down. They reach the board together, so that a
/// stroke is one undo step and does not decay while it is drawn.
pub struct Stroke {
    pub cells: BTreeSet<Point>,
    pub alive: bool,
    last: Point,
}

impl Ui {
    /// Brings the cursor onto the screen and the board.
    pub(super) fn show_cursor(&mut self) -> Point {
        let cell = self.cursor.filter(|&cell| self.view.shows(cell)).unwrap_or(self.view.centre);
        *self.cursor.insert(view::clamp_to_grid(self.frame.grid, cell))
    }

    pub(super) fn move_cursor(&mut self, (right, down): Direction) {
        let from = self.show_cursor();
        let dot = 1 << self.view.shrink().min(62);
        let to = (from.0.saturating_add(right * dot), from.1.saturating_add(down * dot));
        let to = view::clamp_to_grid(self.frame.grid, to);
        self.cursor = Some(to);
        self.view.reveal(to);
        let dot = self.dot_on_grid(to);
        match &mut self.tool {
            &mut Some(Tool::Pen { alive }) => {
                self.edit(Edit::Set { cells: line(from, to).collect(), alive });
            }
            Some(Tool::Select { end, .. }) => *end = dot,
            _ => {}
        }
    }

    pub(super) fn switch_pen(&mut self, alive: bool) {
        if !matches!(self.tool.take(), Some(Tool::Pen { alive: held }) if held == alive) {
            self.tool = Some(Tool::Pen { alive });
            let cells = vec![self.show_cursor()];
            self.edit(Edit::Set { cells, alive });
        }
    }

    /// Places the stamp, lifts the selection, or else toggles the cell at the cursor.
    pub(super) fn apply_tool(&mut self) {
        let at = self.show_cursor();
        match self.tool {
            Some(Tool::Stamp(_)) => self.place_stamp(at),
            Some(Tool::Select { .. }) => self.lift(Orientation::Identity),
            _ => self.edit(Edit::Toggle(at)),
        }
    }

    pub(super) fn handle_mouse(&mut self, mouse: MouseEvent) {
        if let MouseEventKind::Up(_) | MouseEventKind::Down(_) | MouseEventKind::Moved = mouse.kind
        {
            self.end_stroke();
        }
        let Some((cell, character)) = self.cells_under(mouse) else { return };
        let nearest = view::clamp_to_grid(self.frame.grid, cell);
        let has_stamp = matches!(self.tool, Some(Tool::Stamp(_)));
        let selects = |button| match button {
            MouseButton::Left if mouse.modifiers.contains(KeyModifiers::SHIFT) => true,
            MouseButton::Left => matches!(self.tool, Some(Tool::Select { .. })),
            _ => button == MouseButton::Middle,
        };
        match mouse.kind {
            MouseEventKind::ScrollUp => self.view.zoom_out(-1, nearest),
            MouseEventKind::ScrollDown => self.view.zoom_out(1, nearest),
            MouseEventKind::Moved if has_stamp => self.cursor = Some(nearest),
            MouseEventKind::Down(button) if selects(button) => {
                self.begin_selection(character);
                (self.cursor, self.message) = (Some(nearest), None);
            }
            MouseEventKind::Drag(button) if selects(button) && self.stroke.is_none() => {
                if let Some(Tool::Select { end, .. }) = &mut self.tool {
                    (*end, self.cursor) = (character, Some(nearest));
                }
            }
            MouseEventKind::Down(MouseButton::Left) if has_stamp && cell == nearest => {
                (self.cursor, self.message) = (Some(cell), None);
                self.apply_tool();
            }
            MouseEventKind::Down(button @ (MouseButton::Left | MouseButton::Right)) => {
                let cells = BTreeSet::from([cell]);
                self.stroke =
                    Some(Stroke { cells, alive: button == MouseButton::Left, last: cell });
                self.message = None;
            }
            MouseEventKind::Drag(_) => {
                if let Some(stroke) = &mut self.stroke {
                    stroke.cells.extend(line(stroke.last, cell));
                    stroke.last = cell;
                }
            }
            _ => {}
        }
    }

    /// The cell under the mouse, and all the cells of its character, clamped to the grid. A terminal
    /// reports only the character, so a modifier key picks its lower half.
    fn cells_under(&self, mouse: MouseEvent) -> Option<(Point, Rect)> {
        let board = Areas::new(self.size, self.panels).board;
        let at = Some(Position::new(mouse.column, mouse.row)).filter(|&at| board.contains(at))?;
        let cell = |dot| self.view.cell_at(Position::new(at.x - board.x, at.y - board.y), dot);
        let corner = |dot| Some(self.dot_on_grid(view::clamp_to_grid(self.frame.grid, cell(dot)?)));
        let (across, down) = self.view.dots_per_char();
        let is_lower = mouse.modifiers.intersects(KeyModifiers::ALT | KeyModifiers::CONTROL);
        let first = (0, if is_lower { down / 2 } else { 0 });
        Some((cell(first)?, corner(first)?.union(corner((across - 1, down - 1))?)))
    }

    pub(super) fn end_stroke(&mut self) {
        let Some(Stroke { cells, alive, .. }) = self.stroke.take() else { return };
        let is_click = alive && cells.len() == 1;
        let grid = self.frame.grid;
        let cells: Vec<_> =
            cells.into_iter().filter(|&cell| view::clamp_to_grid(grid, cell) == cell).collect();
        match cells[..] {
            [] => {}
            [cell] if is_click => self.edit(Edit::Toggle(cell)),
            _ => self.edit(Edit::Set { cells, alive }),
        }
    }
}

/// The cells after `from` on the way to `to`, and `to` itself.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let length = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
    let steps = i128::from(length.clamp(1, MAX_LINE_CELLS));
    let between = move |from: i64, to: i64, step: i128| {
        let way = (i128::from(to) - i128::from(from)) * step;
        (i128::from(from) + (way + steps / 2).div_euclid(steps)) as i64
    };
    (1..=steps).map(move |step| (between(from.0, to.0, step), between(from.1, to.1, step)))
}
