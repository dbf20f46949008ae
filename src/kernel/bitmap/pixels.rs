//! Where the pixels lie in a byte.

use crate::kernel::simd::{Cpu, Vector};

/// How a framebuffer keeps eight pixels in a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BitLayout {
    /// Rows, with the leftmost pixel in the high bit, as in PBM files and on e-paper.
    RowsHighFirst,
    /// Rows, with the leftmost pixel in the low bit, as in XBM files.
    RowsLowFirst,
    /// Pages, in which a byte is eight rows of one column with the top in the low bit, as on the
    /// SSD1306.
    Pages,
}

impl BitLayout {
    /// The bytes in a row or a page, and how many of those there are.
    #[inline]
    pub(crate) const fn extent(self, cols: usize, rows: usize) -> (usize, usize) {
        match self {
            Self::RowsHighFirst | Self::RowsLowFirst => (cols.div_ceil(8), rows),
            Self::Pages => (cols, rows.div_ceil(8)),
        }
    }

    /// A pixel's row or page, its byte in that, and its bit in that.
    #[inline]
    pub(super) const fn locate(self, x: usize, y: usize) -> (usize, usize, u8) {
        match self {
            Self::RowsHighFirst => (y, x / 8, 0x80 >> (x % 8)),
            Self::RowsLowFirst => (y, x / 8, 1 << (x % 8)),
            Self::Pages => (y / 8, x, 1 << (y % 8)),
        }
    }
}

/// A layout, and how its last byte is filled.
#[derive(Clone, Copy)]
pub(super) struct PixelLayout {
    pub layout: BitLayout,
    /// The bits of padding in the last byte of each row, or in each byte of the last page.
    padding: u8,
}

impl PixelLayout {
    #[inline]
    pub fn new(layout: BitLayout, cols: usize, rows: usize) -> Self {
        let packed = if layout == BitLayout::Pages { rows } else { cols };
        Self { layout, padding: (packed.wrapping_neg() % 8) as u8 }
    }

    /// Calls `work` with the layout as a constant, so that each layout gets loops of its own.
    #[inline(always)]
    pub fn with_constant_layout(self, work: impl FnOnce(Self)) {
        use BitLayout::{Pages, RowsHighFirst, RowsLowFirst};
        match self.layout {
            RowsHighFirst => work(Self { layout: RowsHighFirst, ..self }),
            RowsLowFirst => work(Self { layout: RowsLowFirst, ..self }),
            Pages => work(Self { layout: Pages, ..self }),
        }
    }

    /// For a byte that is full.
    #[inline(always)]
    pub fn unpadded(self) -> Self {
        Self { padding: 0, ..self }
    }

    /// With only the padding at the end of a row.
    #[inline(always)]
    pub fn across(self) -> Self {
        if self.is_paged() { self.unpadded() } else { self }
    }

    /// With only the padding at the bottom of the last page.
    #[inline(always)]
    pub fn down(self) -> Self {
        if self.is_paged() { self } else { self.unpadded() }
    }

    #[inline(always)]
    pub fn is_paged(self) -> bool {
        self.layout == BitLayout::Pages
    }

    /// The bits of a last byte that are pixels.
    #[inline(always)]
    pub fn real_bits(self) -> u8 {
        match self.layout {
            BitLayout::RowsHighFirst => 0xff << (self.padding % 8),
            BitLayout::RowsLowFirst | BitLayout::Pages => 0xff >> (self.padding % 8),
        }
    }

    /// Moves each bit to a later pixel. Bits cross from byte to byte, so callers mask the result.
    #[inline(always)]
    fn later<V: Vector>(self, bytes: V, by: u8) -> V {
        match self.layout {
            BitLayout::RowsHighFirst => bytes.shift_right(u32::from(by) % 16),
            BitLayout::RowsLowFirst | BitLayout::Pages => bytes.shift_left(u32::from(by) % 16),
        }
    }

    /// Moves each bit to an earlier pixel, as [`PixelLayout::later`] does.
    #[inline(always)]
    fn earlier<V: Vector>(self, bytes: V, by: u8) -> V {
        match self.layout {
            BitLayout::RowsHighFirst => bytes.shift_left(u32::from(by) % 16),
            BitLayout::RowsLowFirst | BitLayout::Pages => bytes.shift_right(u32::from(by) % 16),
        }
    }

    /// The bit of a byte's nth pixel, in every byte.
    #[inline(always)]
    fn nth<V: Vector>(self, cpu: Cpu<V>, n: u8) -> V {
        cpu.splat_byte(self.layout.locate(n.into(), n.into()).2)
    }

    /// A last byte with its last pixel moved to where a full byte has it.
    #[inline(always)]
    pub fn without_padding<V: Vector>(self, last: V) -> V {
        self.later(last, self.padding)
    }

    /// Each pixel's predecessor. The first of a byte takes the last of that byte of `before`.
    #[inline(always)]
    pub fn previous<V: Vector>(self, cpu: Cpu<V>, own: V, before: V) -> V {
        self.nth(cpu, 0).select(self.earlier(before, 7), self.later(own, 1))
    }

    /// Each pixel's successor. The last of a byte takes the first of that byte of `after`.
    #[inline(always)]
    pub fn next<V: Vector>(self, cpu: Cpu<V>, own: V, after: V) -> V {
        let last = 7 - self.padding % 8;
        self.nth(cpu, last).select(self.later(after, last), self.earlier(own, 1))
    }

    /// How far to rotate a byte left so that each bit moves later by the padding.
    #[inline(always)]
    fn padding_as_rotation(self) -> u32 {
        let is_high_first = self.layout == BitLayout::RowsHighFirst;
        u32::from(if is_high_first { self.padding.wrapping_neg() } else { self.padding }) % 8
    }

    /// A full byte that ends with the same pixel as the `last` byte of a row.
    #[inline(always)]
    pub fn byte_before_row(self, last: u8) -> u8 {
        last.rotate_left(self.padding_as_rotation())
    }

    /// A last byte with the first pixels of `first` in place of its padding.
    #[inline(always)]
    pub fn padded_with(self, last: u8, first: u8) -> u8 {
        last & self.real_bits() | first.rotate_right(self.padding_as_rotation()) & !self.real_bits()
    }

    /// The cells above a byte's, its own and those below, from the bytes above and below it.
    #[inline(always)]
    pub fn column<V: Vector>(self, cpu: Cpu<V>, [above, own, below]: [V; 3]) -> [V; 3] {
        if self.is_paged() {
            [self.previous(cpu, own, above), own, self.next(cpu, own, below)]
        } else {
            [above, own, below]
        }
    }
}
