//! Hensel's notation: the 51 arrangements of eight neighbours that differ by more than a turn or a
//! reflection. A class is named by its count and a letter, as in `2i`.

use super::{CENTRE, count};

/// A set of classes: bit i stands for `CLASSES[i]`.
pub(super) type Classes = u64;

/// Each class's letter and one of its neighbourhoods, in the order of the canonical form. The counts
/// 0 and 8 have one class each, and no letter.
#[rustfmt::skip]
const CLASSES: [(u8, u16); 51] = [
    (0, 0b000_000_000),
    (b'c', 0b001_000_000), (b'e', 0b010_000_000),
    (b'a', 0b011_000_000), (b'c', 0b001_000_001), (b'e', 0b010_001_000), (b'i', 0b010_000_010),
    (b'k', 0b010_000_001), (b'n', 0b001_000_100),
    (b'a', 0b011_001_000), (b'c', 0b001_000_101), (b'e', 0b010_001_010), (b'i', 0b001_001_001),
    (b'j', 0b010_001_001), (b'k', 0b010_001_100), (b'n', 0b011_000_001), (b'q', 0b011_000_100),
    (b'r', 0b011_000_010), (b'y', 0b010_000_101),
    (b'a', 0b011_001_001), (b'c', 0b101_000_101), (b'e', 0b010_101_010), (b'i', 0b011_000_011),
    (b'j', 0b010_001_110), (b'k', 0b010_001_101), (b'n', 0b001_001_101), (b'q', 0b011_001_100),
    (b'r', 0b011_001_010), (b't', 0b010_000_111), (b'w', 0b001_001_110), (b'y', 0b011_000_101),
    (b'z', 0b011_000_110),
    (b'a', 0b001_001_111), (b'c', 0b011_101_010), (b'e', 0b111_000_101), (b'i', 0b011_001_011),
    (b'j', 0b011_001_101), (b'k', 0b011_100_101), (b'n', 0b010_001_111), (b'q', 0b011_001_110),
    (b'r', 0b011_000_111), (b'y', 0b011_100_011),
    (b'a', 0b011_001_111), (b'c', 0b011_101_011), (b'e', 0b111_001_101), (b'i', 0b111_000_111),
    (b'k', 0b011_101_101), (b'n', 0b011_101_110),
    (b'c', 0b011_101_111), (b'e', 0b111_001_111),
    (0, 0b111_101_111),
];

/// The class of each neighbourhood, by its number without the centre's bit.
static CLASS_OF: [u8; 256] = {
    let mut classes = [0; 256];
    let mut class = 0;
    while class < CLASSES.len() {
        let (mut cells, mut image) = (CLASSES[class].1, 0);
        // These two reflections in turn pass through all eight orientations.
        while image < 8 {
            classes[without_centre(cells)] = class as u8;
            cells = if image % 2 == 0 { upside_down(cells) } else { transposed(cells) };
            image += 1;
        }
        class += 1;
    }
    classes
};

const fn without_centre(cells: u16) -> usize {
    (cells >> 1 & 0xf0 | cells & 0x0f) as usize
}

const fn upside_down(cells: u16) -> u16 {
    cells >> 6 | cells & 0b000_111_000 | (cells & 0b000_000_111) << 6
}

pub(super) const fn transposed(cells: u16) -> u16 {
    let (diagonal, beside, corner) = (0b100_010_001, 0b000_100_010, 0b000_000_100);
    let swapped = (cells & beside) << 2 | cells >> 2 & beside;
    cells & diagonal | swapped | (cells & corner) << 4 | cells >> 4 & corner
}

/// The class of a neighbourhood, whatever its centre, as a set of one.
pub(super) fn class_of(cells: u16) -> Classes {
    1 << CLASS_OF[without_centre(cells)]
}

/// The letter and the class of each arrangement of this many neighbours.
pub(super) fn with_count(neighbours: u8) -> impl Iterator<Item = (u8, Classes)> + Clone {
    let classes = CLASSES.iter().filter(move |&&(_, cells)| count(cells) == neighbours);
    classes.map(|&(letter, cells)| (letter, class_of(cells)))
}

/// The classes that give birth and those that survive, if nothing else matters to `outcome`.
pub(super) fn classes_in(outcome: impl Fn(u16) -> bool) -> Option<[Classes; 2]> {
    let mut sides = [0; 2];
    for cells in (0..512).filter(|&cells| outcome(cells)) {
        sides[usize::from(cells & CENTRE != 0)] |= class_of(cells);
    }
    (0..512).all(|cells| outcome(cells) == lives(sides, cells)).then_some(sides)
}

/// The outcome under the classes that give birth and those that survive.
pub(super) fn lives(sides: [Classes; 2], cells: u16) -> bool {
    sides[usize::from(cells & CENTRE != 0)] & class_of(cells) != 0
}
