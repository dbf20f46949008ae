//! Cells within one 8×8 tile, as bits.
//!
//! Cell (x, y) of a tile is bit 10(y + 1) + x + 1. That leaves a rim one cell wide, which takes
//! the nearest cells of the eight tiles around when it is time to step.

use core::iter;

use crate::circuit::{Circuit, Line, Neighbourhood, Program, Step};
use crate::geometry::Point;
use crate::simd::{Backend, Cpu, Lanes, Vector};

pub(super) type Bits = u128;

pub(super) const SIDE: i64 = 8;
const STRIDE: u32 = 10;
const TOP_RIM: Bits = (1 << STRIDE) - 1;
const LEFT_RIM: Bits = ((1 << (STRIDE * STRIDE)) - 1) / TOP_RIM;

/// Some cells of one tile.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub tile: Point,
    pub bits: Bits,
}

impl Patch {
    pub fn of_cell((x, y): Point) -> Self {
        let bit = (y.rem_euclid(SIDE) + 1) * i64::from(STRIDE) + x.rem_euclid(SIDE) + 1;
        Self { tile: (x.div_euclid(SIDE), y.div_euclid(SIDE)), bits: 1 << bit }
    }

    /// The cells, counted from the top left of tile `base`.
    pub fn cells(self, base: Point) -> impl Iterator<Item = Point> {
        let (left, top) = ((self.tile.0 - base.0) * SIDE, (self.tile.1 - base.1) * SIDE);
        singles(self.bits)
            .map(Bits::trailing_zeros)
            .map(move |bit| (left + i64::from(bit % STRIDE) - 1, top + i64::from(bit / STRIDE) - 1))
    }

    /// The parts whose cells touch, if only at a corner.
    pub fn islands(mut self) -> impl Iterator<Item = Self> {
        iter::from_fn(move || {
            let mut island = singles(self.bits).next()?;
            while widen(island) & self.bits != island {
                island = widen(island) & self.bits;
            }
            self.bits ^= island;
            Some(Self { bits: island, ..self })
        })
    }
}

/// The size of a tile: 8×8, or less at the right and bottom of a board.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub cols: u32,
    pub rows: u32,
}

impl Size {
    /// Every cell of the tile, without the rim.
    pub fn inside(self) -> Bits {
        let columns = (LEFT_RIM << (self.cols + 1)) - (LEFT_RIM << 1);
        columns & ((1 << (STRIDE * (self.rows + 1))) - (1 << STRIDE))
    }

    /// How cells of the tile that lies (`dx`, `dy`) tiles away show in this one and its rim.
    pub fn view(self, bits: Bits, of: Self, (dx, dy): Point) -> Bits {
        let bits = match dx {
            -1 => bits >> of.cols & LEFT_RIM,
            1 => (bits & LEFT_RIM << 1) << self.cols,
            _ => bits,
        };
        match dy {
            -1 => bits >> (STRIDE * of.rows) & TOP_RIM,
            1 => (bits & TOP_RIM << STRIDE) << (STRIDE * self.rows),
            _ => bits,
        }
    }

    /// Whether any of these cells shows in the rim of the tile that lies (`dx`, `dy`) tiles away.
    pub fn borders(self, bits: Bits, (dx, dy): Point) -> bool {
        self.view(bits, self, (-dx, -dy)) != 0
    }
}

/// Each cell on its own.
pub(super) fn singles(mut bits: Bits) -> impl Iterator<Item = Bits> {
    iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The cells, none of which may be in the rim, and all their neighbours.
pub(super) fn widen(bits: Bits) -> Bits {
    let row = bits << 1 | bits | bits >> 1;
    row << STRIDE | row | row >> STRIDE
}

/// The nine cells around `cell`, in the form that a rule takes.
pub(super) fn neighbourhood(bits: Bits, cell: Bits) -> u16 {
    let corner = bits >> (cell.trailing_zeros() - STRIDE - 1);
    (0..9).fold(0, |cells, i| cells << 1 | (corner >> (i / 3 * STRIDE + i % 3)) as u16 & 1)
}

/// The next generation, which is meaningless in the rim.
#[inline]
pub(super) fn step(bits: Bits, program: &Program, backend: Backend) -> Bits {
    program.run(backend, StepPatch(bits))
}

struct StepPatch(Bits);

impl Step for StepPatch {
    type Output = Bits;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>, circuit: &impl Circuit<V>) -> Bits {
        // Rows 0 to 5 give rows 1 to 4, and rows 4 to 9 give the others. Either fits in a lane.
        const HALF: u32 = 4 * STRIDE;
        const MIDDLE_ROWS: u64 = ((1 << HALF) - 1) << STRIDE;
        let mut next = 0;
        for shift in [0, HALF] {
            let cells = cpu.splat((self.0 >> shift) as u64);
            let own = Line::new(cells.shift_left(1), cells, cells.shift_right(1));
            let north = own.rearrange(
                &own,
                #[inline(always)]
                |row, _| row.shift_left(STRIDE),
            );
            let south = own.rearrange(
                &own,
                #[inline(always)]
                |row, _| row.shift_right(STRIDE),
            );
            let mut lanes = Lanes::ZERO;
            cpu.store(&mut lanes, 0, circuit.next(&Neighbourhood::of_rows(&north, &own, &south)));
            next |= Bits::from(lanes.0[0] & MIDDLE_ROWS) << shift;
        }
        next
    }
}
