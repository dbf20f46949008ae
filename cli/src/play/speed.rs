//! How fast the player runs, and which way.

use std::fmt;
use std::time::Duration;

const FRAME_RATES: [u32; 7] = [1, 2, 4, 8, 15, 30, 60];
const TOP_RATE: usize = FRAME_RATES.len() - 1;
const MAX_DOUBLINGS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Paused,
    Forward,
    Backward,
}

/// A level of speed. The first levels raise the frame rate, and each later one doubles the
/// generations in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(usize);

impl Speed {
    /// 15 generations a second.
    pub const START: Self = Self(4);

    pub fn faster(self) -> Self {
        Self((self.0 + 1).min(TOP_RATE + MAX_DOUBLINGS))
    }

    pub fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// The time from one frame to the next.
    pub fn interval(self) -> Duration {
        Duration::from_secs(1) / FRAME_RATES[self.0.min(TOP_RATE)]
    }

    /// The generations from one frame to the next.
    pub fn stride(self) -> u64 {
        1 << self.0.saturating_sub(TOP_RATE)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.stride() {
            1 => write!(f, "{} gen/s", FRAME_RATES[self.0]),
            stride @ ..=1024 => write!(f, "{stride} gen/frame"),
            stride => write!(f, "2^{} gen/frame", stride.ilog2()),
        }
    }
}
