//! Selecting a rectangle, and copying, erasing or lifting what is in it.

use life::explore::Stamp;
use life::{Orientation, Rect};

use super::{PendingRequest, Tool, Ui};
use crate::play::engine::{Edit, Request};
use crate::play::view;

/// In base 64 this is the 100,000 bytes that the stricter terminals accept.
const MAX_SYSTEM_CLIPBOARD_BYTES: usize = 75_000;

impl Ui {
    pub fn selection(&self) -> Option<Rect> {
        match self.tool {
            Some(Tool::Select { anchor, end }) => {
                anchor.union(end).intersection(self.frame.grid.extent())
            }
            _ => None,
        }
    }

    pub(super) fn select_from_cursor(&mut self) {
        let cursor = self.show_cursor();
        self.begin_selection(self.view.dot(cursor));
    }

    pub(super) fn begin_selection(&mut self, cells: Rect) {
        // What is selected would otherwise move away.
        self.pause();
        self.tool = Some(Tool::Select { anchor: cells, end: cells });
    }

    pub(super) fn select_all(&mut self) {
        match self.frame.bounds {
            Some(bounds) => self.select(bounds),
            None => self.tell("there are no live cells to select"),
        }
    }

    /// Selects nothing if `rect` reaches over an edge.
    pub(super) fn select(&mut self, rect: Rect) {
        let is_whole = rect.intersection(self.frame.grid.extent()) == Some(rect);
        self.cursor = rect.bottom_right().filter(|_| is_whole);
        let anchor = view::single_cell((rect.x, rect.y));
        self.tool = self.cursor.map(|end| Tool::Select { anchor, end: view::single_cell(end) });
    }

    pub(super) fn copy(&mut self, cuts: bool) {
        if let Some(rect) = self.require_selection() {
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
            self.ask(Request::Lift(rect), PendingRequest::Lifting(rect, turn));
        }
    }

    fn require_selection(&mut self) -> Option<Rect> {
        if self.selection().is_none() {
            self.tell("nothing is selected: v selects, and a selects all");
        }
        self.selection()
    }
}
