//! From a rule to its canonical form.

use super::Rule;
use super::hensel::{self, Classes};
use super::notation::{Notation, Reach};

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

type ByteWriter<'a> = &'a mut dyn FnMut(u8);

/// What stands before the conditions for birth, and before those for survival.
const SIDES: [&[u8]; 2] = [b"B", b"/S"];

impl Rule {
    /// Gives the canonical form byte by byte, which spares firmware the formatting machinery.
    pub(crate) fn spell(&self, put: ByteWriter<'_>) {
        match Notation::of(self) {
            Notation::Counts(sides, reach) => {
                for (name, counts) in SIDES.into_iter().zip(sides) {
                    put_all(name, put);
                    (0..=8).filter(|n| counts >> n & 1 == 1).for_each(|n| put(b'0' + n));
                }
                match reach {
                    Reach::Moore => {}
                    Reach::Hexagonal => put(b'H'),
                    Reach::VonNeumann => put(b'V'),
                }
            }
            Notation::Hensel(sides) => {
                for (name, classes) in SIDES.into_iter().zip(sides) {
                    put_all(name, put);
                    (0..=8).for_each(|count| put_term(count, classes, put));
                }
            }
            Notation::Wolfram(number) => {
                put(b'W');
                let places = [100, 10, 1].into_iter().filter(|&place| place <= number.max(1));
                places.for_each(|place| put(b'0' + number.checked_div(place).unwrap_or(0) % 10));
            }
            Notation::Map(reach) => {
                put_all(b"MAP", put);
                let outcomes = 1 << reach.bits().len();
                let bit = |index| index < outcomes && self.outcome(reach.cells_at(index));
                for first in (0..reach.map_len()).map(|character| 6 * character) {
                    let sextet = (first..first + 6).fold(0, |s, i| s << 1 | usize::from(bit(i)));
                    put(BASE64[sextet % 64]);
                }
            }
        }
    }
}

fn put_all(text: &[u8], put: ByteWriter<'_>) {
    text.iter().copied().for_each(put);
}

/// A count with the letters that it has, or with a minus and those that it lacks if that is shorter.
fn put_term(count: u8, chosen: Classes, put: ByteWriter<'_>) {
    let letters = |on: bool| {
        let classes = hensel::with_count(count).filter(move |(_, it)| (chosen & it != 0) == on);
        classes.map(|(letter, _)| letter)
    };
    let (on, off) = (letters(true).count(), letters(false).count());
    if on == 0 {
        return;
    }
    put(b'0' + count);
    if off > 0 {
        let negated = on > off + 1;
        if negated {
            put(b'-');
        }
        letters(!negated).for_each(put);
    }
}
