//! Handing out soups to threads one at a time, so that those taken are always a contiguous range.

use core::ops::Range;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// The most soups in a round. It leaves room for each thread to count past the end without
/// overflow.
const MAX_SOUPS: u32 = 1 << 30;

/// The soups of one round. A worker that takes a soup must finish it, or the whole round is
/// abandoned.
pub(super) struct SoupQueue {
    first: u64,
    len: u32,
    taken: AtomicU32,
    /// How many workers have joined and not yet agreed to close.
    unfinished: AtomicU32,
    is_closed: AtomicBool,
}

impl SoupQueue {
    pub fn new(soups: Range<u64>) -> Self {
        let len = (soups.end - soups.start).min(MAX_SOUPS.into()) as u32;
        Self {
            first: soups.start,
            len,
            taken: 0.into(),
            unfinished: 0.into(),
            is_closed: false.into(),
        }
    }

    pub fn join(&self) {
        fetch_add(&self.unfinished, 1);
    }

    /// Says that a worker has done its share. The queue closes when the last one that joined says
    /// so.
    pub fn agree_to_close(&self) {
        if fetch_add(&self.unfinished, -1) == 1 {
            self.is_closed.store(true, Relaxed);
        }
    }

    pub fn take(&self) -> Option<u64> {
        if self.is_closed.load(Relaxed) {
            return None;
        }
        let index = fetch_add(&self.taken, 1);
        (index < self.len).then(|| self.first + u64::from(index))
    }

    pub fn first_untaken(self) -> u64 {
        self.first + u64::from(self.taken.into_inner().min(self.len))
    }
}

#[cfg(feature = "rayon")]
fn fetch_add(counter: &AtomicU32, change: i32) -> u32 {
    counter.fetch_add(change.cast_unsigned(), Relaxed)
}

/// Without `rayon` there is only one thread, and the smallest targets have no atomic addition.
#[cfg(not(feature = "rayon"))]
fn fetch_add(counter: &AtomicU32, change: i32) -> u32 {
    let before = counter.load(Relaxed);
    counter.store(before.wrapping_add_signed(change), Relaxed);
    before
}
