//! A board that stays in the short layout between advances.

use alloc::vec::Vec;
use core::mem::take;

use super::{BandMasks, ShortLayout};
use crate::base::error::Error;
use crate::base::fallible::{copy, filled};
use crate::engine::board::Board;
use crate::engine::board::changes::CountInVectors;
use crate::engine::board::layout::low_bits;
use crate::engine::board::squares::MAX_SIDE;
use crate::kernel::circuit::Program;
use crate::kernel::simd::Lanes;
use crate::model::grid::Edges;

/// For work that looks at a board every few generations, and so would spend most of its time in
/// moving the cells between the layouts.
#[derive(Clone)]
pub(crate) struct ShortBoard {
    layout: ShortLayout,
    /// Just one. It is large, and a `Box` could not be allocated fallibly.
    masks: Vec<BandMasks>,
    edges: Edges,
    /// `len` vectors of cells, a spare one for the step, and `len` that are a mask of the real cells.
    /// A column that two bands share is in the mask only once.
    vectors: Vec<Lanes>,
    len: usize,
}

impl ShortBoard {
    /// A copy of the board, if `generations` would repay making it.
    pub fn of(board: &Board, generations: u64) -> Result<Option<Self>, Error> {
        let program = Program::compile(&board.rule);
        let layout = ShortLayout::if_faster(&board.layout, board.backend, &program, generations);
        let Some(layout) = layout.filter(|_| board.surface_stepper.is_none()) else {
            return Ok(None);
        };
        let len = (layout.width * layout.lanes).div_ceil(Lanes::COUNT);
        let mut vectors = filled(Lanes::ZERO, 2 * len + 1)?;
        // A column that two bands hold belongs to the first.
        let (real, unclaimed) = (&mut vectors[len + 1..], &mut [low_bits(layout.rows); MAX_SIDE]);
        layout.each_column(real, unclaimed, |column, lane, shift| *lane |= take(column) << shift);
        let (masks, edges) = (filled(BandMasks::new(&layout, board.edges), 1)?, board.edges);

        let (mut short, mut squares) =
            (Self { layout, masks, edges, vectors, len }, layout.empty_squares());
        squares.copy_from_board(board);
        layout.load(&mut squares, short.cells_mut());
        Ok(Some(short))
    }

    /// Gives its cells back to the board that it is a copy of.
    pub fn move_to_board(mut self, board: &mut Board) {
        let mut squares = self.layout.empty_squares();
        self.layout.store(&mut self.vectors, &mut squares);
        squares.copy_to_board(board);
    }

    /// `cells` are as many as it has.
    pub fn copy_from_bytes(&mut self, cells: &[u8]) {
        let (layout, mut squares) = (self.layout, self.layout.empty_squares());
        squares.copy_from_bytes(layout.backend, cells);
        self.cells_mut().fill(Lanes::ZERO);
        layout.load(&mut squares, self.cells_mut());
    }

    /// Undoes [`ShortBoard::copy_from_bytes`].
    pub fn move_to_bytes(mut self, cells: &mut [u8]) {
        let mut squares = self.layout.empty_squares();
        self.layout.store(&mut self.vectors, &mut squares);
        squares.copy_to_bytes(self.layout.backend, cells);
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { masks: copy(&self.masks)?, vectors: copy(&self.vectors)?, ..*self })
    }

    pub fn memory(&self) -> usize {
        size_of::<BandMasks>() + size_of_val(&self.vectors[..])
    }

    pub fn advance(&mut self, generations: u64) {
        self.layout.step(&self.masks[0], self.edges, &mut self.vectors, generations, &mut []);
    }

    fn cells_and_real(&self) -> (&[Lanes], &[Lanes]) {
        (&self.vectors[..self.len], &self.vectors[self.len + 1..])
    }

    fn cells_mut(&mut self) -> &mut [Lanes] {
        &mut self.vectors[..self.len]
    }
}

/// These take a clone of the same board, at any generation.
impl ShortBoard {
    /// Advances, and gives `before` the last generation but one.
    pub fn advance_keeping(&mut self, generations: u64, before: &mut Self) {
        let Self { layout, masks, edges, vectors, .. } = self;
        layout.step(&masks[0], *edges, vectors, generations, before.cells_mut());
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.cells_mut().copy_from_slice(other.cells_and_real().0);
    }

    pub fn has_cells_of(&self, other: &Self) -> bool {
        let (cells, real) = self.cells_and_real();
        cells.iter().zip(&other.vectors).zip(real).all(|((ours, theirs), real)| {
            (0..Lanes::COUNT).fold(0, |all, i| all | (ours.0[i] ^ theirs.0[i]) & real.0[i]) == 0
        })
    }

    /// See [`Board::count_changes`].
    pub fn count_changes(&self, before: &Self) -> [u64; 3] {
        let (now, real) = self.cells_and_real();
        self.layout.backend.run(CountInVectors { now, before: &before.vectors, real })
    }
}
