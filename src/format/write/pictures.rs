//! The formats that draw one character a cell: plaintext and Life 1.05.

use alloc::{format, string::String, vec::Vec};

use crate::base::error::Error;
use crate::base::fallible::push;
use crate::base::geometry::Run;
use crate::format::output::{Output, drawn_box};
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::{Pattern, limits};

/// The widest block that Life 1.05 allows.
const BLOCK_WIDTH: u64 = 80;

/// After more dead rows than this, a new block is shorter than drawing them.
const MAX_GAP: u64 = 8;

/// Up to this width people look at the picture, so every row is drawn in full.
const MAX_FULL_ROW: u64 = 256;

pub fn plaintext(pattern: &Pattern, out: &mut Output) -> Result<(), Error> {
    out.notes(pattern, ["!Name: ", "!Author: ", "! "])?;
    out.state(pattern, ["!Rule: ", "!Generation: "])?;
    let frame = drawn_box(pattern);
    let mut rows = RowWriter::new(out, "O", frame.x, frame.y);
    // A reader centres the picture, so it must show its full size. One row can give the width.
    rows.pad_to = frame.cols.max(1);
    if frame.cols <= MAX_FULL_ROW {
        rows.min_width = rows.pad_to;
    }
    pattern.cells.try_for_each_run(|run| rows.draw(run))?;
    rows.end_rows(frame.rows.max(1) - rows.y.abs_diff(frame.y))
}

pub fn life105(pattern: &Pattern, out: &mut Output) -> Result<(), Error> {
    out.put("#Life 1.05\n")?;
    out.notes(pattern, ["#D Name: ", "#D Author: ", "#D "])?;
    let (rule, grid) = (pattern.rule, pattern.grid.suffix());
    if rule == Rule::LIFE && pattern.grid == Grid::Plane {
        out.put("#N\n")?;
    } else if !rule.is_totalistic() {
        out.put(format!("#R {rule}{grid}\n"))?;
    } else {
        let counts = |has: fn(Rule, u8) -> bool| -> String {
            (0..=8).filter(|&n| has(rule, n)).map(|n| char::from(b'0' + n)).collect()
        };
        out.put(format!("#R {}/{}{grid}\n", counts(Rule::survives), counts(Rule::is_born)))?;
    }
    out.generation(pattern, "#G ")?;
    let Some(bounds) = pattern.cells.bounding_box() else { return out.put("#P 0 0\n.\n") };

    // Cut the pattern into columns as wide as a block, and each column at its long gaps.
    let indent = |x: i64| x.abs_diff(bounds.x) % BLOCK_WIDTH;
    let block_left = |run: &Run| run.x - indent(run.x) as i64;
    let mut pieces = Vec::new();
    pattern.cells.try_for_each_run(|mut run| {
        while run.len > 0 {
            if pieces.len() == limits::MAX_UNORDERED_RUNS {
                return Err(out.too_large());
            }
            let len = run.len.min(BLOCK_WIDTH - indent(run.x));
            push(&mut pieces, Run { len, ..run })?;
            (run.x, run.len) = (run.x.wrapping_add_unsigned(len), run.len - len);
        }
        Ok(())
    })?;
    pieces.sort_unstable_by_key(|run| (block_left(run), run.y, run.x));
    for block in
        pieces.chunk_by(|a, b| block_left(a) == block_left(b) && a.y.abs_diff(b.y) <= MAX_GAP)
    {
        let (left, top) = (block_left(&block[0]), block[0].y);
        out.put("#P ")?;
        out.signed(left, " ")?;
        out.signed(top, "\n")?;
        let mut rows = RowWriter::new(out, "*", left, top);
        block.iter().try_for_each(|&run| rows.draw(run))?;
        rows.end_rows(1)?;
    }
    Ok(())
}

/// Draws runs in row-major order. Rows stop at their last live cell, unless they are padded.
struct RowWriter<'a> {
    out: &'a mut Output,
    alive: &'static str,
    left: i64,
    y: i64,
    /// The cells in this row so far.
    width: u64,
    /// The least width of this row.
    pad_to: u64,
    /// The least width of the rows after it.
    min_width: u64,
}

impl<'a> RowWriter<'a> {
    fn new(out: &'a mut Output, alive: &'static str, left: i64, top: i64) -> Self {
        Self { out, alive, left, y: top, width: 0, pad_to: 1, min_width: 1 }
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
        (self.width, self.pad_to) = (0, self.min_width);
        self.out.put("\n")?;
        self.out.repeat(&(".".repeat(self.min_width as usize) + "\n"), count - 1)
    }
}
