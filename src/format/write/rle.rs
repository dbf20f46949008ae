//! Run-length encoding.

use alloc::format;

use crate::base::error::Error;
use crate::base::geometry::Rect;
use crate::format::output::{Output, drawn_box, rule_with_grid};
use crate::format::text::notes::GOLLY_STATES;
use crate::pattern::Pattern;

const LINE_WIDTH: usize = 70;

pub fn write(pattern: &Pattern, out: &mut Output) -> Result<(), Error> {
    let Rect { x: left, y: top, cols, rows } = drawn_box(pattern);
    // Golly reads this line only ahead of the other comments.
    out.put(format!("#CXRLE Pos={left},{top}"))?;
    if pattern.generation > 0 {
        out.put(format!(" Gen={}", pattern.generation))?;
    }
    out.put("\n")?;
    out.notes(pattern, ["#N ", "#O ", "#C "])?;
    if pattern.differs_from_golly() {
        out.put(format!("#C {GOLLY_STATES}\n"))?;
    }
    out.put(format!("x = {cols}, y = {rows}, rule = {}\n", rule_with_grid(pattern)))?;

    let mut line = BodyLine { out, bytes: [0; _], len: 0 };
    let (mut x, mut y) = (left, top);
    pattern.golly_cells()?.try_for_each_run(|run| {
        if run.y != y {
            line.token(run.y.abs_diff(y), b'$')?;
            (x, y) = (left, run.y);
        }
        if run.x != x {
            line.token(run.x.wrapping_sub(x) as u64, b'b')?;
        }
        x = run.x.wrapping_add_unsigned(run.len);
        line.token(run.len, b'o')
    })?;
    line.token(1, b'!')?;
    line.end()
}

/// The line of the body that is being filled.
struct BodyLine<'a> {
    out: &'a mut Output,
    bytes: [u8; LINE_WIDTH],
    len: usize,
}

impl BodyLine<'_> {
    #[inline(always)]
    fn token(&mut self, count: u64, tag: u8) -> Result<(), Error> {
        if count > 9 || self.len > LINE_WIDTH - 2 {
            return self.any_token(count, tag);
        }
        // The tag overwrites a count of 1: in a soup, a branch on that would be a coin toss.
        self.bytes[self.len] = b'0' + count as u8;
        self.len += usize::from(count > 1);
        self.bytes[self.len] = tag;
        self.len += 1;
        Ok(())
    }

    fn any_token(&mut self, count: u64, tag: u8) -> Result<(), Error> {
        let mut digits = itoa::Buffer::new();
        let digits = if count > 1 { digits.format(count).as_bytes() } else { &[] };
        if self.len + digits.len() >= LINE_WIDTH {
            self.end()?;
        }
        for &byte in digits.iter().chain(&[tag]) {
            self.bytes[self.len] = byte;
            self.len += 1;
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        self.out.put(&self.bytes[..core::mem::take(&mut self.len)])?;
        self.out.put("\n")
    }
}
