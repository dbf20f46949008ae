//! One random torus, held both as bytes and as bits, for `run.js` to time.

use std::cell::RefCell;

use life::{Backend, Board};

thread_local! {
    static BYTES: RefCell<Vec<u8>> = RefCell::default();
    static BOARD: RefCell<Board> = RefCell::default();
}

/// Whether the library chose a vector back end.
#[unsafe(no_mangle)]
pub extern "C" fn is_vectorised() -> bool {
    Backend::best().name() != "portable"
}

/// Starts both from the same soup.
#[unsafe(no_mangle)]
pub extern "C" fn fill(cols: usize, rows: usize) {
    let mut board = Board::new(cols, rows).unwrap();
    board.randomize(0.5, 1).unwrap();
    BYTES.set(board.to_bytes().unwrap());
    BOARD.set(board);
}

/// Advances the bytes with `life::step`.
#[unsafe(no_mangle)]
pub extern "C" fn advance_bytes(generations: u32) {
    let (cols, rows) = BOARD.with_borrow(|board| (board.cols(), board.rows()));
    BYTES.with_borrow_mut(|bytes| {
        (0..generations).for_each(|_| life::step(bytes, cols, rows).unwrap());
    });
}

/// Advances the bits with `Board::advance`.
#[unsafe(no_mangle)]
pub extern "C" fn advance_bits(generations: u32) {
    BOARD.with_borrow_mut(|board| board.advance(generations.into()));
}

/// Overwrites the bytes with the cells of the bits.
#[unsafe(no_mangle)]
pub extern "C" fn unpack_bits() {
    BYTES.set(BOARD.with_borrow(Board::to_bytes).unwrap());
}

/// Where the bytes lie.
#[unsafe(no_mangle)]
pub extern "C" fn bytes_start() -> *const u8 {
    BYTES.with_borrow(|bytes| bytes.as_ptr())
}
