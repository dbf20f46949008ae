//! Selecting a rectangle, and copying, erasing or lifting what is in it.

use life::explore::{Stamp, shortened_codes};
use life::{Orientation, Rect};

use super::{PendingRequest, Tool, Ui};
use crate::play::engine::{Edit, Request};
use crate::play::view::{self, Point};

/// In base 64 this is the 100,000 bytes that the stricter terminals accept.
const MAX_SYSTEM_CLIPBOARD_BYTES: usize = 75_000;

impl Ui {
    pub fn selection(&self) -> Option<Rect> {
        match self.tool {
            Some(Tool::Select { anchor, end }) => Some(anchor.union(end)),
            _ => None,
        }
    }

    pub(super) fn select_from_cursor(&mut self) {
        let cursor = self.show_cursor();
        self.begin_selection(self.dot_on_grid(cursor));
    }

    /// The cells of the grid in the dot that shows `cell`, which is on the grid.
    pub(super) fn dot_on_grid(&self, cell: Point) -> Rect {
        self.view
            .dot(cell)
            .intersection(self.frame.grid.extent())
            .unwrap_or(view::single_cell(cell))
    }

    pub(super) fn begin_selection(&mut self, cells: Rect) {
        // What is selected would otherwise move away.
        self.pause();
        self.place_lifted();
        self.tool = Some(Tool::Select { anchor: cells, end: cells });
    }

    pub(super) fn select_all(&mut self) {
        match self.frame.bounds {
            Some(bounds) => self.select(bounds),
            None => self.tell("there are no live cells to select"),
        }
    }

    /// The cursor goes to a corner that is on the grid, since `rect` may reach over an edge.
    pub(super) fn select(&mut self, rect: Rect) {
        let Some((right, bottom)) = rect.bottom_right() else { return self.tool = None };
        let nearest = view::clamp_to_grid(self.frame.grid, (right, bottom));
        let (far_x, x) = if nearest.0 == right { (rect.x, right) } else { (right, rect.x) };
        let (far_y, y) = if nearest.1 == bottom { (rect.y, bottom) } else { (bottom, rect.y) };
        self.cursor = Some(view::clamp_to_grid(self.frame.grid, (x, y)));
        let (anchor, end) = (view::single_cell((far_x, far_y)), view::single_cell((x, y)));
        self.tool = Some(Tool::Select { anchor, end });
    }

    /// Copies the selection, or else the apgcodes that are shortened on the screen.
    pub(super) fn copy(&mut self, cuts: bool) {
        let mut codes = self.identified_codes.join("\n");
        if let Some(outcome) =
            self.frame.outcome.as_ref().filter(|_| codes.is_empty() && self.tool.is_none())
        {
            codes = shortened_codes(outcome.identification(), &outcome.to_string()).join("\n");
        }
        if !cuts && !codes.is_empty() {
            self.text_to_copy = Some(codes.into_bytes());
            self.tell("copied the whole code to the clipboard, if the terminal allows");
        } else if let Some(rect) = self.require_selection() {
            self.ask(Request::Copy { rect, cuts }, PendingRequest::Copying { cuts });
        }
    }

    pub(super) fn note_copied(&mut self, stamp: Stamp, rle: Vec<u8>, cuts: bool) {
        let (verb, count) = (if cuts { "cut" } else { "copied" }, stamp.pattern().population());
        let cells = if count == 1 { "cell" } else { "cells" };
        self.text_to_copy = Some(rle).filter(|rle| rle.len() <= MAX_SYSTEM_CLIPBOARD_BYTES);
        let system = match self.text_to_copy {
            Some(_) => "and to the clipboard if the terminal allows",
            None => "but that is too much for the clipboard",
        };
        self.tell(format!("{verb} {count} {cells} for P to paste, {system}"));
        self.clipboard = Some(stamp);
        self.tool.take_if(|_| cuts);
    }

    pub(super) fn erase(&mut self) {
        if let Some(rect) = self.require_selection() {
            self.edit(Edit::Erase(rect));
            self.tool = None;
        }
    }

    /// Holds the selection as a stamp. The board changes only when that is placed.
    pub(super) fn lift(&mut self, turn: Orientation) {
        if let Some(rect) = self.require_selection() {
            self.pause();
            self.ask(Request::Lift(rect), PendingRequest::Lifting(turn));
        }
    }

    fn require_selection(&mut self) -> Option<Rect> {
        if self.selection().is_none() {
            self.tell("nothing is selected: v selects, and a selects all");
        }
        self.selection()
    }
}
