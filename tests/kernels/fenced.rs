//! Bytes beside pages that may not be touched, so that a stray read faults as a stray write does.

use std::ops::{Deref, DerefMut};

/// Which end of the bytes meets an unreadable page.
#[derive(Clone, Copy, Debug)]
pub enum End {
    First,
    Last,
}

pub const ENDS: [End; 2] = [End::First, End::Last];

pub struct Fenced {
    pages: Pages,
    start: usize,
    len: usize,
}

impl Fenced {
    pub fn new(bytes: &[u8], end: End) -> Self {
        let pages = Pages::new(bytes.len());
        let start = match end {
            End::First => 0,
            End::Last => pages.len() - bytes.len(),
        };
        let mut fenced = Self { pages, start, len: bytes.len() };
        fenced.copy_from_slice(bytes);
        fenced
    }
}

impl Deref for Fenced {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.pages[self.start..][..self.len]
    }
}

impl DerefMut for Fenced {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.pages[self.start..][..self.len]
    }
}

#[cfg(unix)]
pub use mapped::Pages;

#[cfg(unix)]
mod mapped {
    use std::ops::{Deref, DerefMut, Range};

    use rustix::mm::{MapFlags, MprotectFlags, ProtFlags, mmap_anonymous, mprotect, munmap};
    use rustix::param::page_size;

    /// Whole pages between two unreadable ones.
    pub struct Pages {
        first: *mut u8,
        len: usize,
    }

    impl Pages {
        pub fn new(len: usize) -> Self {
            // qemu refuses to protect no pages.
            let (page, len) = (page_size(), len.max(1).next_multiple_of(page_size()));
            // SAFETY: the mapping is new, and the part made usable lies within it.
            unsafe {
                let all = mmap_anonymous(
                    std::ptr::null_mut(),
                    len + 2 * page,
                    ProtFlags::empty(),
                    MapFlags::PRIVATE,
                );
                let first = all.unwrap().byte_add(page);
                mprotect(first, len, MprotectFlags::READ | MprotectFlags::WRITE).unwrap();
                Self { first: first.cast(), len }
            }
        }

        /// Makes some of the pages unreadable too.
        pub fn forbid(&mut self, bytes: Range<usize>) {
            // SAFETY: they are our own pages.
            unsafe {
                mprotect(
                    self[bytes.clone()].as_mut_ptr().cast(),
                    bytes.len(),
                    MprotectFlags::empty(),
                )
                .unwrap()
            }
        }
    }

    impl Deref for Pages {
        type Target = [u8];

        fn deref(&self) -> &[u8] {
            // SAFETY: the bytes are mapped for as long as `self` lives.
            unsafe { std::slice::from_raw_parts(self.first, self.len) }
        }
    }

    impl DerefMut for Pages {
        fn deref_mut(&mut self) -> &mut [u8] {
            // SAFETY: as above, and nothing else has them.
            unsafe { std::slice::from_raw_parts_mut(self.first, self.len) }
        }
    }

    impl Drop for Pages {
        fn drop(&mut self) {
            // SAFETY: it is the mapping that `new` made.
            unsafe {
                munmap(self.first.sub(page_size()).cast(), self.len + 2 * page_size()).unwrap()
            }
        }
    }
}

/// Without pages to protect, only the cells are checked.
#[cfg(not(unix))]
struct Pages(Vec<u8>);

#[cfg(not(unix))]
impl Pages {
    fn new(len: usize) -> Self {
        Self(vec![0; len])
    }
}

#[cfg(not(unix))]
impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

#[cfg(not(unix))]
impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
