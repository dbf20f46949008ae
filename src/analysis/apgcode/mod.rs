//! The apgcode: a name for an object that is the same in every phase and orientation.
//!
//! It is the notation of Catagolue: <https://conwaylife.com/wiki/Apgcode>. After the prefix come
//! strips of five rows, a digit of base 32 for each column with its low bit on top. `w` is two blank
//! columns, `x` three, `y` and a digit n of base 36 is 4 + n, and `z` starts the next strip.

mod read;
mod write;

pub(super) use write::of;

const STRIP_ROWS: i64 = 5;
