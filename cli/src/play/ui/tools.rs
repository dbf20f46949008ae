//! Drawing on the board: the cursor, the pen, stamps and the mouse.

use std::collections::BTreeSet;

use anyhow::{Context, ensure};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use life::{Orientation, Pattern};
use ratatui::layout::Position;

use super::keys::Direction;
use super::{Areas, Drawing, Ui};
use crate::input::KNOWN_NAMES;
use crate::play::engine::{Command, EditRequest};
use crate::play::view::{self, Point};

/// A line of more cells than this, drawn from far out, is dotted.
const MAX_LINE_CELLS: u64 = 4096;

/// A paste is parsed, and its cells are previewed, on the thread that answers keys.
const MAX_PASTED_BYTES: usize = 1 << 20;
const MAX_PASTED_CELLS: u128 = 1 << 16;
const ADVICE: &str = "put it in a file and load that";

/// What the cursor carries.
pub enum Tool {
    Pen { alive: bool },
    Stamp(Stamp),
}

pub struct Stamp {
    pub name: &'static str,
    /// From the cursor.
    offsets: Vec<Point>,
}

impl Stamp {
    pub fn builtin(index: usize) -> Option<Self> {
        let name = Pattern::builtin_names().nth(index)?;
        // Patterns are centred on (0, 0).
        Some(Self { name, offsets: Pattern::builtin(name)?.live_cells().collect() })
    }

    /// The pattern in `text`, centred, and the warnings from reading it.
    pub fn pasted(text: &str) -> anyhow::Result<(Self, String)> {
        ensure!(text.len() <= MAX_PASTED_BYTES, "over {MAX_PASTED_BYTES} bytes: {ADVICE}");
        let pattern = match Pattern::lookup(text.trim())? {
            Some(pattern) => pattern,
            None => text.parse()?,
        };
        let warnings: Vec<_> = pattern.warnings().collect();
        Ok((Self::centred("pasted pattern", &pattern)?, warnings.join("; ")))
    }

    /// The pattern that a name, an apgcode or a soup's id stands for.
    pub fn named(text: &str) -> anyhow::Result<Self> {
        Self::centred("pattern", &Pattern::lookup(text)?.context(KNOWN_NAMES)?)
    }

    fn centred(name: &'static str, pattern: &Pattern) -> anyhow::Result<Self> {
        let is_small = pattern.population() <= MAX_PASTED_CELLS;
        ensure!(is_small, "over {MAX_PASTED_CELLS} live cells: {ADVICE}");
        let bounds = pattern.bounding_box().context("the pattern has no live cells")?;
        let middle = |first: i64, len: u64| first.saturating_add_unsigned(len / 2);
        let (mx, my) = (middle(bounds.x, bounds.cols), middle(bounds.y, bounds.rows));
        let mut offsets = Vec::new();
        offsets.try_reserve_exact(pattern.population() as usize).map_err(life::Error::from)?;
        offsets.extend(pattern.live_cells().map(|(x, y)| (x - mx, y - my)));
        Ok(Self { name, offsets })
    }

    /// Turns it about the cell under the cursor.
    fn turn(&mut self, orientation: Orientation) {
        let pivot = orientation.apply((0, 0));
        for offset in &mut self.offsets {
            let (x, y) = orientation.apply(*offset);
            *offset = (x - pivot.0, y - pivot.1);
        }
    }

    pub fn cells(&self, (x, y): Point) -> impl Iterator<Item = Point> {
        self.offsets.iter().map(move |&(dx, dy)| (x.saturating_add(dx), y.saturating_add(dy)))
    }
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
        *self.cursor.insert(view::onto(self.frame.grid, cell))
    }

    pub(super) fn move_cursor(&mut self, (right, down): Direction) {
        let from = self.show_cursor();
        let dot = 1 << self.view.shrink().min(62);
        let to = (from.0.saturating_add(right * dot), from.1.saturating_add(down * dot));
        let to = view::onto(self.frame.grid, to);
        self.cursor = Some(to);
        self.view.reveal(to);
        if let Some(Tool::Pen { alive }) = self.tool {
            self.edit(EditRequest::Set { cells: line(from, to).collect(), alive });
        }
    }

    pub(super) fn switch_pen(&mut self, alive: bool) {
        if !matches!(self.tool.take(), Some(Tool::Pen { alive: held }) if held == alive) {
            self.tool = Some(Tool::Pen { alive });
            let cells = vec![self.show_cursor()];
            self.edit(EditRequest::Set { cells, alive });
        }
    }

    /// Places the stamp, or else toggles the cell at the cursor.
    pub(super) fn apply_tool(&mut self) {
        let at = self.show_cursor();
        let Some(Tool::Stamp(stamp)) = &self.tool else {
            return self.edit(EditRequest::Toggle(at));
        };
        // This fails only at the very end of the plane.
        if let Ok(pattern) = Pattern::from_cells(stamp.cells(at))
            && let Some(bounds) = pattern.bounding_box()
        {
            self.edit(EditRequest::Stamp { pattern: pattern.into(), corner: (bounds.x, bounds.y) });
        }
    }

    /// Returns whether the key was one that turns a stamp.
    pub(super) fn turn_stamp(&mut self, key: KeyEvent) -> bool {
        let Some(Tool::Stamp(stamp)) = &mut self.tool else { return false };
        match key.code {
            KeyCode::Char('r') => stamp.turn(Orientation::Rotate90),
            KeyCode::Char('m') => stamp.turn(Orientation::MirrorX),
            _ => return false,
        }
        true
    }

    pub(super) fn point(&mut self, mouse: MouseEvent) {
        if let MouseEventKind::Up(_) | MouseEventKind::Down(_) | MouseEventKind::Moved = mouse.kind
        {
            self.end_stroke();
        }
        let Some(cell) = self.cell_under(mouse) else { return };
        let nearest = view::onto(self.frame.grid, cell);
        let has_stamp = matches!(self.tool, Some(Tool::Stamp(_)));
        match mouse.kind {
            MouseEventKind::ScrollUp => self.view.zoom_out(-1, nearest),
            MouseEventKind::ScrollDown => self.view.zoom_out(1, nearest),
            MouseEventKind::Moved if has_stamp => self.cursor = Some(nearest),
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

    /// The mouse knows only characters, so a modifier picks the lower half.
    fn cell_under(&self, mouse: MouseEvent) -> Option<Point> {
        let board = Areas::new(self.size, self.has_panel).board;
        let is_lower = mouse.modifiers.intersects(KeyModifiers::ALT | KeyModifiers::CONTROL);
        let dot = (0, if is_lower { self.view.dots_per_char().1 / 2 } else { 0 });
        let at = Some(Position::new(mouse.column, mouse.row)).filter(|&at| board.contains(at))?;
        self.view.cell_at(Position::new(at.x - board.x, at.y - board.y), dot)
    }

    pub(super) fn end_stroke(&mut self) {
        let Some(Stroke { cells, alive, .. }) = self.stroke.take() else { return };
        let is_click = alive && cells.len() == 1;
        let grid = self.frame.grid;
        let cells: Vec<_> =
            cells.into_iter().filter(|&cell| view::onto(grid, cell) == cell).collect();
        match cells[..] {
            [] => {}
            [cell] if is_click => self.edit(EditRequest::Toggle(cell)),
            _ => self.edit(EditRequest::Set { cells, alive }),
        }
    }

    fn edit(&mut self, edit: EditRequest) {
        self.drawing = Drawing::Unsaved;
        self.commands.push(Command::Edit(edit));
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
