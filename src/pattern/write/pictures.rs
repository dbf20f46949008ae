//! The formats that draw one character a cell: plaintext and Life 1.05.

use alloc::{format, string::String, vec::Vec};

use super::{Output, drawn_box};
use crate::error::Error;
use crate::geometry::Run;
use crate::pattern::{Pattern, limits};
use crate::rule::Rule;

const BLOCK_WIDTH: u64 = 80;

/// After more dead rows than this, a new block is shorter than drawing them.
const LONGEST_GAP: u64 = 8;

/// Up to this width people look at the picture, so every row is drawn in full.
const WIDEST_FULL_ROW: u64 = 256;

pub fn plaintext(pattern: &Pattern, out: &mut Output) -> Result<(), Error> {
    out.notes(pattern, ["!Name: ", "!Author: ", "! "])?;
    let frame = drawn_box(pattern);
    let mut picture = Picture::new(out, "O", frame.x, frame.y);
    // A reader centres the picture, so it must show its full size. One row can give the width.
    picture.pad_to = frame.cols.max(1);
    if frame.cols <= WIDEST_FULL_ROW {
        picture.least_width = picture.pad_to;
    }
    pattern.cells.try_for_each_run(|run| picture.draw(run))?;
    picture.end_rows(frame.rows.max(1) - picture.y.abs_diff(frame.y))
}

pub fn life105(pattern: &Pattern, out: &mut Output) -> Result<(), Error> {
    out.put("#Life 1.05\n")?;
    out.notes(pattern, ["#D Name: ", "#D Author: ", "#D "])?;
    let rule = pattern.rule;
    if rule == Rule::LIFE {
        out.put("#N\n")?;
    } else {
        let counts = |has: fn(Rule, u8) -> bool| -> String {
            (0..=8).filter(|&n| has(rule, n)).map(|n| char::from(b'0' + n)).collect()
        };
        out.put(format!("#R {}/{}\n", counts(Rule::survives), counts(Rule::is_born)))?;
    }
    let Some(bounds) = pattern.cells.bounding_box() else { return out.put("#P 0 0\n.\n") };

    // Cut the pattern into upright strips as wide as a block, and each strip at its long gaps.
    let indent = |x: i64| x.abs_diff(bounds.x) % BLOCK_WIDTH;
    let strip = |run: &Run| run.x - indent(run.x) as i64;
    let mut pieces = Vec::new();
    pattern.cells.try_for_each_run(|mut run| {
        while run.len > 0 {
            if pieces.len() == limits::UNORDERED_RUNS {
                return Err(out.too_large());
            }
            let len = run.len.min(BLOCK_WIDTH - indent(run.x));
            pieces.try_reserve(1)?;
            pieces.push(Run { len, ..run });
            (run.x, run.len) = (run.x.wrapping_add_unsigned(len), run.len - len);
        }
        Ok(())
    })?;
    pieces.sort_unstable_by_key(|run| (strip(run), run.y, run.x));
    for block in pieces.chunk_by(|a, b| strip(a) == strip(b) && a.y.abs_diff(b.y) <= LONGEST_GAP) {
        let (left, top) = (strip(&block[0]), block[0].y);
        out.put("#P ")?;
        out.signed(left, " ")?;
        out.signed(top, "\n")?;
        let mut picture = Picture::new(out, "*", left, top);
        block.iter().try_for_each(|&run| picture.draw(run))?;
        picture.end_rows(1)?;
    }
    Ok(())
}

/// Draws runs in row-major order. Rows stop at their last live cell, unless they are padded.
struct Picture<'a> {
    out: &'a mut Output,
    alive: &'static str,
    left: i64,
    y: i64,
    /// The cells in this row so far.
    width: u64,
    /// The least width of this row.
    pad_to: u64,
    /// The least width of the rows after it.
    least_width: u64,
}

impl<'a> Picture<'a> {
    fn new(out: &'a mut Output, alive: &'static str, left: i64, top: i64) -> Self {
        Self { out, alive, left, y: top, width: 0, pad_to: 1, least_width: 1 }
    }

    fn draw(&mut self, run: Run) -> Result<(), Error> {
        if run.y != self.y {
            self.end_rows(run.y.abs_diff(self.y))?;
            self.y = run.y;
        }
        let column = run.x.abs_diff(self.left);
        self.out.repeat(".", column - self.width)?;
        self.width = column + run.len;
        self.out.repeat(self.alive, run.len)
    }

    /// Ends this row, and `count` − 1 dead ones below it.
    fn end_rows(&mut self, count: u64) -> Result<(), Error> {
        self.out.repeat(".", self.pad_to.saturating_sub(self.width))?;
        (self.width, self.pad_to) = (0, self.least_width);
        self.out.put("\n")?;
        self.out.repeat(&(".".repeat(self.least_width as usize) + "\n"), count - 1)
    }
}
