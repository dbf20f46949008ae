//! Looking up 32-bit colours, a vector of indices at a time.
//!
//! A byte shuffle finds one byte of the colour for each index. So four tables hold the four bytes, and
//! the four results are interleaved into pixels. With vectors of 16 bytes, that is no faster than a
//! plain loop.

use super::{Backend, Cpu, Kernel, Vector};

/// An index is taken modulo this.
const COLOURS: usize = 32;

pub(crate) struct ColourTable {
    colours: [u32; COLOURS],
    /// Table i has byte i of each colour, counting from the least significant.
    bytes: [[u8; 64]; 4],
}

impl ColourTable {
    pub fn new(colours: [u32; COLOURS]) -> Self {
        let table =
            |byte: usize| core::array::from_fn(|i| colours[i % COLOURS].to_le_bytes()[byte]);
        Self { colours, bytes: [0, 1, 2, 3].map(table) }
    }

    #[inline(always)]
    pub fn get(&self, index: u8) -> u32 {
        self.colours[usize::from(index) % COLOURS]
    }

    /// Gives each pixel the colour at its index. There must be as many of each.
    pub fn look_up(&self, indices: &[u8], pixels: &mut [u32], backend: Backend) {
        let done = backend.run(LookUp { table: self, indices, pixels: Pixels::Words(pixels) });
        pixels[done..].iter_mut().zip(&indices[done..]).for_each(|(to, &i)| *to = self.get(i));
    }

    /// The same for the least significant byte of each colour.
    pub fn look_up_bytes(&self, indices: &[u8], pixels: &mut [u8], backend: Backend) {
        let done = backend.run(LookUp { table: self, indices, pixels: Pixels::Bytes(pixels) });
        pixels[done..]
            .iter_mut()
            .zip(&indices[done..])
            .for_each(|(to, &i)| *to = self.get(i) as u8);
    }
}

enum Pixels<'a> {
    Bytes(&'a mut [u8]),
    Words(&'a mut [u32]),
}

/// Looks up whole vectors of indices, and tells how many indices that was.
struct LookUp<'a> {
    table: &'a ColourTable,
    indices: &'a [u8],
    pixels: Pixels<'a>,
}

impl Kernel for LookUp<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) -> usize {
        // Only x86-64 has wider vectors, so what follows may take the first byte for the lowest.
        if V::BYTES < 32 {
            return 0;
        }
        let (Self { table, indices, mut pixels }, mut done) = (self, 0);
        // In a copy, which no store can change, the tables stay in registers.
        let tables = table.bytes;
        for chunk in indices.chunks_exact(V::BYTES) {
            // SAFETY: the chunk is one vector long.
            let index = unsafe { cpu.read(chunk.as_ptr()) }.and(cpu.splat_byte(COLOURS as u8 - 1));
            let first = index.look_up(&tables[0]);
            match &mut pixels {
                // SAFETY: the slice is one vector long.
                Pixels::Bytes(to) => unsafe {
                    cpu.write(to[done..][..V::BYTES].as_mut_ptr(), first)
                },
                Pixels::Words(to) => {
                    let bytes = [
                        first,
                        index.look_up(&tables[1]),
                        index.look_up(&tables[2]),
                        index.look_up(&tables[3]),
                    ];
                    let to = to[done..][..V::BYTES].as_mut_ptr().cast::<u8>();
                    for (i, vector) in V::interleave_four(bytes).into_iter().enumerate() {
                        // SAFETY: the slice has four bytes for each of a vector's.
                        unsafe { cpu.write(to.wrapping_add(i * V::BYTES), vector) };
                    }
                }
            }
            done += V::BYTES;
        }
        done
    }
}
