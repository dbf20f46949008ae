//! How an object repeats, and how fast that makes it.

use alloc::{format, string::String};
use core::ops::Rem;

use crate::base::fallible::counted::CountedVec;
use crate::base::geometry::Point;

/// After `period` generations the cells are the same, but moved by `displacement`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Motion {
    pub period: u64,
    pub displacement: Point,
}

/// Cells that belong together, sorted by rows. They have a motion unless they are unsettled.
pub(super) struct Part {
    pub cells: CountedVec<Point>,
    pub motion: Option<Motion>,
}

impl Part {
    pub fn is_spaceship(&self) -> bool {
        self.motion.is_some_and(Motion::moves)
    }
}

impl Motion {
    pub const STILL: Self = Self { period: 1, displacement: (0, 0) };

    pub fn moves(self) -> bool {
        self.displacement != (0, 0)
    }

    /// The speed in lowest terms, such as `c/4 diagonal`, or `None` if it stays in place.
    pub fn speed(self) -> Option<String> {
        let (dx, dy) = (self.displacement.0.unsigned_abs(), self.displacement.1.unsigned_abs());
        let divisor = gcd(gcd(dx, dy), self.period);
        let (distance, direction) = match (dx.max(dy) / divisor, dx.min(dy) / divisor) {
            (0, _) => return None,
            (1, 0) => (String::new(), "orthogonal"),
            (1, 1) => (String::new(), "diagonal"),
            (far, 0) => (format!("{far}"), "orthogonal"),
            (far, near) if far == near => (format!("{far}"), "diagonal"),
            (far, near) => (format!("({far},{near})"), "oblique"),
        };
        Some(match self.period / divisor {
            1 => format!("{distance}c {direction}"),
            time => format!("{distance}c/{time} {direction}"),
        })
    }

    /// Its velocity, as seen from `other`.
    pub fn relative_to(self, other: Self) -> Velocity {
        let (ours, theirs) = (i128::from(self.period), i128::from(other.period));
        let difference = |a: i64, b: i64| i128::from(a) * theirs - i128::from(b) * ours;
        Velocity {
            x: difference(self.displacement.0, other.displacement.0),
            y: difference(self.displacement.1, other.displacement.1),
            generations: ours * theirs,
        }
    }

    pub fn has_velocity_of(self, other: Self) -> bool {
        self.relative_to(other).is_zero()
    }
}

/// A move of (`x`, `y`) cells in `generations`. The fraction is not reduced.
#[derive(Clone, Copy)]
pub(super) struct Velocity {
    pub x: i128,
    pub y: i128,
    pub generations: i128,
}

impl Velocity {
    pub fn is_zero(self) -> bool {
        (self.x, self.y) == (0, 0)
    }

    /// How far it goes in `time`, measured as the dot product with the direction (`x`, `y`) and
    /// rounded down.
    pub fn progress(self, (x, y): (i128, i128), time: u64) -> i128 {
        match (x * self.x + y * self.y) * i128::from(time) {
            0 => 0,
            product => product.div_euclid(self.generations),
        }
    }
}

/// The greatest common divisor of two numbers that are not negative.
pub(crate) fn gcd<T: Copy + Eq + From<u8> + Rem<Output = T>>(a: T, b: T) -> T {
    if b == 0.into() { a } else { gcd(b, a % b) }
}

/// The least common multiple, or `u64::MAX` if that is too large.
pub(crate) fn lcm(a: u64, b: u64) -> u64 {
    if a == u64::MAX { a } else { (a / gcd(a, b)).saturating_mul(b) }
}
