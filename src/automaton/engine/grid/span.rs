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

    /// How `other`, which moves by `speed` in each period, comes within `gap` of this span.
    pub fn approach_of(self, other: Self, speed: i128, gap: i128, axis: Axis) -> Approach {
        let window = self.len + other.len + 2 * gap - 1;
        let place = other.first + other.len + gap - 1 - self.first;
        let place = if speed < 0 { window - 1 - place } else { place };
        let lap = if let Axis::Wrapped(len) = axis { Some(len.into()) } else { None };
        let place = lap.map_or(place, |lap| place.rem_euclid(lap));
        Approach { place, window, speed: speed.abs(), lap }
    }
}

/// The motion of one span past another. They are close while `place` is in `0..window`.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    place: i128,
    window: i128,
    /// How much `place` grows in a period.
    speed: i128,
    /// The length of an axis that wraps, modulo which `place` is counted.
    lap: Option<i128>,
}

impl Approach {
    /// For how many periods at least the spans are not close.
    pub fn periods_until_close(self) -> i128 {
        match self.lap {
            _ if (0..self.window).contains(&self.place) => 0,
            Some(lap) => self.periods_until(lap),
            None if self.place < 0 => self.periods_until(0),
            None => NEVER,
        }
    }

    /// For how many periods at least they are not close along this axis and `other` at once. It
    /// tells something only if both go round and round, which may take any number of laps to meet.
    pub fn periods_until_close_with(self, other: Self) -> i128 {
        let passing = |it: Self| it.lap.filter(|&lap| it.speed > 0 && it.window < lap);
        let (Some(lap), Some(other_lap)) = (passing(self), passing(other)) else { return 0 };
        // This axis is close for a while once in each lap. The other's place at the end of that
        // while goes up in equal steps, and tells whether it was close meanwhile. It is scaled by
        // this axis's speed, so that all the numbers are whole.
        let (circle, step) = (self.speed * other_lap, other.speed * lap);
        let slack = other.speed * (self.window - 1) + self.speed * (other.window - 1);
        let first_lap = i128::from(self.place >= self.window);
        let to_end = first_lap * lap + self.window - 1 - self.place;
        let at_end = self.speed * other.place + other.speed * to_end;
        let laps = steps_until_at_most(slack, at_end % circle, step % circle, circle);
        self.periods_until(laps.saturating_add(first_lap).saturating_mul(lap))
    }

    fn periods_until(self, place: i128) -> i128 {
        match self.speed {
            _ if place <= self.place => 0,
            0 => NEVER,
            speed => (place - self.place - 1) / speed + 1,
        }
    }
}

/// The least k for which (`start` + k × `step`) mod `circle` is at most `limit`. Where that is
/// beyond all need or there is none, the result is some lower bound.
///
/// The value can only be that small just after it has wrapped. Those values form a sequence of the
/// same kind, modulo `step`, so the numbers shrink as in Euclid's algorithm.
fn steps_until_at_most(limit: i128, start: i128, step: i128, circle: i128) -> i128 {
    if start <= limit {
        return 0;
    }
    if step == 0 {
        return NEVER;
    }
    // They descend by `circle`. Subtracting each from `limit` makes them ascend.
    let after_first_wrap = (limit - start + circle) % step;
    let wraps = steps_until_at_most(limit, after_first_wrap, circle % step, step).saturating_add(1);
    (wraps.saturating_mul(circle) - start - 1) / step + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leap_over_laps_ends_in_the_lap_where_both_axes_are_close() {
        let approaches = |lap: i128| {
            (1..4).flat_map(move |speed| {
                (0..lap).map(move |place| Approach { place, window: 4, speed, lap: Some(lap) })
            })
        };
        for (across, down) in [(13, 17), (12, 18), (20, 20)] {
            let apart = approaches(across).filter(|x| x.place >= x.window);
            for (x, y) in apart.flat_map(|x| approaches(down).map(move |y| (x, y))) {
                // In sixths of a period, every window opens and closes at a whole time.
                let is_close = |it: Approach, lap: i128, sixths: i128| {
                    (6 * it.place + it.speed * sixths) % (6 * lap) <= 6 * (it.window - 1)
                };
                let meeting = (0..6 * across * down)
                    .find(|&time| is_close(x, across, time) && is_close(y, down, time));
                let leap = x.periods_until_close_with(y);
                match meeting.map(|sixths| (sixths + 5) / 6) {
                    Some(meeting) => assert!((meeting - x.window..=meeting).contains(&leap)),
                    None => assert!(leap > u64::MAX.into()),
                }
            }
        }
    }
}
