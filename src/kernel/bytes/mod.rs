//! One generation over the caller's bytes: in place, without allocating, and without a path that
//! can panic.
//!
//! | Rows | Loop |
//! | --- | --- |
//! | Any that are at least a vector wide | [`wide`]: start here |
//! | Narrower than a vector | [`narrow`] |
//! | Up to 160 cells, without padding, on a CPU with 16 vector registers | [`layers`] |
//! | Up to 4,096 cells, on such a CPU, under a rule that only counts | [`sums`] |
//!
//! On a microcontroller the larger pieces are not inlined and all rules share them, which saves
//! code and stack.

mod layers;
#[cfg(feature = "boards")]
mod many;
mod narrow;
mod panel;
mod sums;
mod unpack;
mod wide;

#[cfg(feature = "boards")]
pub(crate) use many::ManyArrays;
use panel::{Panel, in_panels};

use crate::base::error::{Error, check_length};
use crate::kernel::circuit::{Circuit, CompiledRule, OnlyLife, Program, Step};
use crate::kernel::simd::{Backend, Cpu, Vector};
use crate::kernel::strided::StridedBytes;
use crate::model::grid::Edges;
use crate::model::rule::Rule;

/// Advances a torus of `cols` × `rows` bytes by one generation of Life, in place.
///
/// Cell (x, y) is `cells[y * cols + x]`. 0 is dead and any other value alive; afterwards every
/// byte is 0 or 255. If `cells` has another length it is left alone.
///
/// ```
/// let mut cells = [0; 5 * 5];
/// cells[11..14].fill(1); // a blinker, lying down
/// life::step(&mut cells, 5, 5)?;
/// assert_eq!([cells[7], cells[12], cells[17]], [255; 3]); // and standing up
/// # Ok::<(), life::Error>(())
/// ```
///
/// # Errors
/// [`Error::Length`] unless there are `cols` × `rows` bytes.
pub fn step(cells: &mut [u8], cols: usize, rows: usize) -> Result<(), Error> {
    Backend::best().step(cells, cols, rows)
}

/// Like [`step`], for rows that start `stride` bytes apart, under any rule and edges.
///
/// The bytes between and after the rows are neither read nor written, and the last row needs no
/// padding.
///
/// ```
/// use life::{Edges, Rule};
///
/// let mut array = [1, 1, 7, 1, 0, 7]; // 2 × 2, with a byte of padding
/// life::step_strided(&mut array, 2, 2, 3, Rule::LIFE, Edges::Dead)?;
/// assert_eq!(array, [255, 255, 7, 255, 255, 7]);
/// # Ok::<(), life::Error>(())
/// ```
///
/// # Errors
/// [`Error::Stride`] if the rows overlap or run past the end.
pub fn step_strided(
    cells: &mut [u8],
    cols: usize,
    rows: usize,
    stride: usize,
    rule: Rule,
    edges: Edges,
) -> Result<(), Error> {
    Backend::best().step_strided(cells, cols, rows, stride, rule, edges)
}

impl Backend {
    /// [`step`] on this back end.
    pub fn step(self, cells: &mut [u8], cols: usize, rows: usize) -> Result<(), Error> {
        check_length(cells.len(), cols, rows)?;
        if let Some(array) = StridedBytes::new(cells, cols, rows, cols, Edges::Torus) {
            in_panels(&array, |cells| Rule::LIFE.outcome(cells), |panel| OnlyLife.run(self, panel));
        }
        Ok(())
    }

    /// [`step_strided`] on this back end.
    pub fn step_strided(
        self,
        cells: &mut [u8],
        cols: usize,
        rows: usize,
        stride: usize,
        rule: Rule,
        edges: Edges,
    ) -> Result<(), Error> {
        let len = cells.len();
        match StridedBytes::new(cells, cols, rows, stride, edges) {
            Some(array) => self.step_array(&array, &rule),
            None if cols == 0 || rows == 0 => {}
            None => return Err(Error::Stride { len, cols, rows, stride }),
        }
        Ok(())
    }

    pub(crate) fn step_array(self, array: &StridedBytes<'_>, rule: &Rule) {
        let program = Program::compile(rule);
        in_panels(array, |cells| rule.outcome(cells), |panel| program.run(self, panel));
    }
}

impl Step for &Panel<'_> {
    type Output = ();
    const BYTEWISE: bool = true;

    #[inline(always)]
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) {
        #[cfg(small_code)]
        let circuit = &(circuit as &dyn super::circuit::DynCircuit<V>);
        // With 32 registers the one loop of `wide` is quick, and the others need large buffers.
        if const { V::REGISTERS < 32 && V::BYTES >= 16 && !cfg!(small_stack) } {
            return self.step_with_few_registers(cpu, circuit);
        }
        let array = self.array();
        // SAFETY: each loop is given the rows that it asks for.
        unsafe {
            if array.width() < V::BYTES {
                narrow::step(cpu, array, circuit)
            } else {
                wide::step(cpu, self, circuit)
            }
        }
    }
}

/// Only `wide` knows of dividers, so a panel that has them must be too wide for the other loops.
#[cfg(not(small_stack))]
const _: () = assert!(sums::MAX_WIDTH < panel::SPACING - 1);

impl Panel<'_> {
    /// Each loop is a function of its own, so that only its own buffers are on the stack.
    #[inline(always)]
    fn step_with_few_registers<V: Vector, C: Circuit<V>>(&self, cpu: Cpu<V>, circuit: &C) {
        let array = self.array();
        // SAFETY: each loop is given the rows that it asks for.
        unsafe {
            if array.width() < V::BYTES {
                cpu.call_out_of_line(
                    #[inline(always)]
                    move || narrow::step(cpu, array, circuit),
                )
            } else if layers::suits(array) {
                cpu.call_out_of_line(
                    #[inline(always)]
                    move || layers::step(cpu, array, circuit),
                )
            } else if const { C::ONLY_COUNTS } && array.width() <= sums::MAX_WIDTH {
                cpu.call_out_of_line(
                    #[inline(always)]
                    move || sums::step(cpu, array, circuit),
                )
            } else {
                cpu.call_out_of_line(
                    #[inline(always)]
                    move || wide::step(cpu, self, circuit),
                )
            }
        }
    }
}
