//! The columns or rows that a moving group of cells takes, and when it comes close to something.

use crate::model::grid::topology::Axis;

/// More periods than any advance has.
const NEVER: i128 = i128::MAX;

/// Consecutive columns or rows. On an axis that wraps they may run past its end.
#[derive(Clone, Copy)]
pub(super) struct Span {
    first: i128,
    len: i128,
}

impl Span {
    /// The shortest span that has all of `lines`, which ascend. On an axis that wraps, it is the
    /// one that leaves out the widest gap between them.
    pub fn around(lines: &mut dyn Iterator<Item = i128>, axis: Axis) -> Option<Self> {
        let first = lines.next()?;
        let (mut last, mut widest, mut after_widest) = (first, 0, first);
        for line in lines {
            if line - last > widest {
                (widest, after_widest) = (line - last, line);
            }
            last = line;
        }
        Some(match axis {
            Axis::Wrapped(len) if widest > first + i128::from(len) - last => {
                Self { first: after_widest, len: i128::from(len) - widest + 1 }
            }
            _ => Self { first, len: last - first + 1 },
        })
    }

    pub fn moved(self, by: i128) -> Self {
        Self { first: self.first + by, ..self }
    }

    /// The shortest move that makes this span the other, if they are equally long.
    pub fn shift_to(self, other: Self, axis: Axis) -> Option<i128> {
        let shift = other.first - self.first;
        (self.len == other.len).then_some(match axis {
            Axis::Wrapped(len) => {
                let half = i128::from(len / 2);
                (shift + half).rem_euclid(len.into()) - half
            }
            Axis::Unbounded | Axis::Walled(_) => shift,
        })
    }

    /// For how many periods a span that moves by `speed` in each stays `gap` clear of both ends of
    /// an axis of `len` cells. That is 0 unless it was clear a period ago as well.
    pub fn periods_within(self, len: i64, speed: i128, gap: i128) -> i128 {
        let to_start = self.first - gap;
        let to_end = i128::from(len) - gap - (self.first + self.len);
        let (behind, ahead) = if speed < 0 { (to_end, to_start) } else { (to_start, to_end) };
        match speed.abs() {
            speed if behind < speed || ahead < 0 => 0,
            0 => NEVER,
            speed => ahead / speed + 1,
        }
    }

    /// For how many periods at least `other`, which moves by `speed` in each, stays `gap` clear of
    /// this span.
    pub fn periods_until_close(self, other: Self, speed: i128, gap: i128, axis: Axis) -> i128 {
        // The other is close in `window` places. It is now at `place`, counted from the first of
        // those that it would meet.
        let window = self.len + other.len + 2 * gap - 1;
        let place = other.first + other.len + gap - 1 - self.first;
        let place = if speed < 0 { window - 1 - place } else { place };
        let distance = match axis {
            Axis::Wrapped(len) => match place.rem_euclid(len.into()) {
                place if place < window => 0,
                place => i128::from(len) - place,
            },
            _ if place >= window => return NEVER,
            _ => (-place).max(0),
        };
        match speed.abs() {
            _ if distance == 0 => 0,
            0 => NEVER,
            speed => (distance - 1) / speed + 1,
        }
    }
}
