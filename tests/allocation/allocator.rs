//! A global allocator that counts one thread's requests, and refuses some.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// Which requests to refuse. Those of at least `min_size` bytes are numbered from 0, and those
/// from `first` to `last` fail.
#[derive(Clone, Copy)]
pub struct Refusal {
    pub min_size: usize,
    pub first: usize,
    pub last: usize,
}

impl Refusal {
    pub const NONE: Self = Self { min_size: usize::MAX, first: 0, last: 0 };
}

/// What some work asked of the allocator.
#[derive(Clone, Copy)]
pub struct Usage {
    pub requests: usize,
    pub large_requests: usize,
    pub refused: usize,
    /// The most bytes held at once, beyond those held at the start.
    pub peak: isize,
    held: isize,
}

impl Usage {
    const NONE: Self = Self { requests: 0, large_requests: 0, refused: 0, peak: 0, held: 0 };
}

thread_local! {
    static REFUSAL: Cell<Refusal> = const { Cell::new(Refusal::NONE) };
    static USAGE: Cell<Usage> = const { Cell::new(Usage::NONE) };
}

pub fn watch<T>(refusal: Refusal, work: impl FnOnce() -> T) -> (T, Usage) {
    USAGE.set(Usage::NONE);
    REFUSAL.set(refusal);
    let result = work();
    REFUSAL.set(Refusal::NONE);
    (result, USAGE.get())
}

fn is_granted(size: usize) -> bool {
    let (refusal, mut usage) = (REFUSAL.get(), USAGE.get());
    let is_large = size >= refusal.min_size && !std::thread::panicking();
    let is_refused = is_large && (refusal.first..=refusal.last).contains(&usage.large_requests);
    usage.requests += 1;
    usage.large_requests += usize::from(is_large);
    if is_refused {
        usage.refused += 1;
    } else {
        usage.held += size as isize;
        usage.peak = usage.peak.max(usage.held);
    }
    USAGE.set(usage);
    !is_refused
}

fn note_freed(size: usize) {
    USAGE.set(Usage { held: USAGE.get().held - size as isize, ..USAGE.get() });
}

struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

// SAFETY: each call goes to `System` unchanged, or fails with a null pointer.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !is_granted(layout.size()) {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note_freed(layout.size());
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(block, layout) }
    }

    /// Growth counts as a copy, with both blocks held at once. Shrinking never fails.
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if size <= layout.size() {
            note_freed(layout.size() - size);
        } else if is_granted(size) {
            note_freed(layout.size());
        } else {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's promises are the same.
        unsafe { System.realloc(block, layout, size) }
    }
}
