use std::collections::HashSet;

use life::BitLayout::{self, Pages, RowsHighFirst, RowsLowFirst};
use life::{Backend, Bitmap, Edges, Error, Rule, Summary};
use proptest::prelude::*;

use crate::fenced::{ENDS, Fenced};
use crate::{config, edges, expected, rules, soup};

const LAYOUTS: [BitLayout; 3] = [RowsHighFirst, RowsLowFirst, Pages];

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub cols: usize,
    pub rows: usize,
    pub layout: BitLayout,
    pub padding: usize,
}

impl Shape {
    fn stride(self) -> usize {
        self.padding + if self.layout == Pages { self.cols } else { self.cols.div_ceil(8) }
    }

    /// The cells as bits, with noise in all the padding and none after the last row.
    pub fn draw(self, cells: &[u8]) -> Vec<u8> {
        let count = if self.layout == Pages { self.rows.div_ceil(8) } else { self.rows };
        let len = count * self.stride() - self.padding;
        let mut bits: Vec<u8> = (0..len).map(|i| (i * 157 + 91) as u8).collect();
        for (i, &cell) in cells.iter().enumerate() {
            let (x, y) = (i % self.cols, i / self.cols);
            let (byte, bit) = match self.layout {
                Pages => (y / 8 * self.stride() + x, y % 8),
                RowsLowFirst => (y * self.stride() + x / 8, x % 8),
                _ => (y * self.stride() + x / 8, 7 - x % 8),
            };
            bits[byte] = bits[byte] & !(1 << bit) | u8::from(cell != 0) << bit;
        }
        bits
    }

    fn bitmap<'a>(self, bits: &'a mut [u8], scratch: &'a mut [u8]) -> Bitmap<'a> {
        Bitmap::new(bits, self.cols, self.rows, self.stride(), self.layout, scratch).unwrap()
    }

    fn summary(self, cells: &[u8], rule: Rule) -> Summary {
        let mut scratch = vec![0; Bitmap::scratch_size(self.cols, self.layout)];
        self.bitmap(&mut self.draw(cells), &mut scratch).step_rule_with_summary(rule)
    }
}

fn check(shape: Shape, rule: Rule, edges: Edges, seed: u64) {
    let cells = soup(shape.cols * shape.rows, seed);
    let next = expected(&cells, shape.cols, rule, edges, 1);
    let (before, after) = (shape.draw(&cells), shape.draw(&next));
    let noise = soup(Bitmap::scratch_size(shape.cols, shape.layout), seed);
    let mut summaries = HashSet::new();
    for end in ENDS {
        let (mut bits, mut scratch) = (Fenced::new(&before, end), Fenced::new(&noise, end));
        for (backend, summarises) in Backend::available().flat_map(|it| [(it, false), (it, true)]) {
            bits.copy_from_slice(&before);
            let mut bitmap = shape.bitmap(&mut bits, &mut scratch).with_edges(edges);
            bitmap.set_backend(backend);
            match (rule == Rule::LIFE, summarises) {
                (true, false) => bitmap.step(),
                (false, false) => bitmap.step_rule(rule),
                (true, true) => _ = summaries.insert(bitmap.step_with_summary()),
                (false, true) => _ = summaries.insert(bitmap.step_rule_with_summary(rule)),
            }
            assert!(*bits == *after, "{backend} {shape:?} {rule} {edges}");
        }
    }
    let [summary] = Vec::from_iter(summaries)[..] else { panic!("back ends differ: {shape:?}") };
    assert_eq!(summary.population, next.iter().filter(|&&cell| cell != 0).count() as u64);
    assert_eq!(summary.changed, before != after);
}

/// Every way that a row can end within two of the widest vectors, by every way that a page can.
#[test]
fn every_small_size() {
    for layout in LAYOUTS {
        let widths = if layout == Pages { 1..=140 } else { 1..=1100 };
        for cols in widths.filter(|cols| cols % 512 < 150 || cols % 512 > 490 || cols % 7 == 0) {
            let heights = if layout == Pages { 1..=17 } else { 1 + cols % 3..=1 + cols % 3 };
            for rows in heights.filter(|rows| layout != Pages || (rows + cols) % 3 == 0) {
                check(
                    Shape { cols, rows, layout, padding: 0 },
                    Rule::LIFE,
                    Edges::Torus,
                    cols as u64,
                );
            }
        }
    }
}

/// Narrow rows go through a buffer of 4,096 bytes: these end just before, at and after a chunk.
#[test]
fn narrow_rows_across_chunks() {
    for cols in [3usize, 8, 61, 128, 250, 503] {
        let chunk = 4096 / cols.div_ceil(8);
        for (rows, layout) in [chunk - 1, chunk, chunk + 1, 2 * chunk + 1]
            .into_iter()
            .zip([RowsHighFirst, RowsLowFirst].into_iter().cycle())
        {
            check(Shape { cols, rows, layout, padding: 0 }, Rule::LIFE, Edges::Torus, 1);
            check(Shape { cols, rows, layout, padding: 2 }, Rule::LIFE, Edges::Dead, 2);
        }
    }
}

/// Wide rows go in blocks of up to 1,024 bytes by 32 rows, and fewer rows the wider they are.
#[test]
fn wide_rows_across_blocks() {
    let tall = [31, 32, 33, 65].map(|rows| (517, rows));
    let long = [8192, 8193, 8300, 8192 + 509, 2 * 8192 + 3].map(|cols| (cols, 8));
    for (i, (cols, rows)) in tall.into_iter().chain(long).enumerate() {
        let layout = LAYOUTS[i % 2];
        check(Shape { cols, rows, layout, padding: 0 }, Rule::LIFE, Edges::Torus, 1);
        check(Shape { cols, rows, layout, padding: 2 }, Rule::LIFE, Edges::Dead, 2);
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn any_stride_rule_and_edges(
        cols in prop_oneof![1..40usize, 1..300usize, 500..1700usize], rows in 1..20usize,
        layout in prop::sample::select(&LAYOUTS[..]), padding in prop_oneof![Just(0), 0..70usize],
        rule in rules(), edges in edges(), seed: u64,
    ) {
        check(Shape { cols, rows, layout, padding }, rule, edges, seed);
    }
}

#[test]
fn the_summary_follows_the_cells_alone() {
    let keep: Rule = "B/S012345678".parse().unwrap();
    for layout in LAYOUTS {
        let shape = Shape { cols: 77, rows: 21, layout, padding: 0 };
        let mut cells = soup(77 * 21, 3);
        let summary = shape.summary(&cells, keep);
        assert!(!summary.changed);
        assert_eq!(summary, Shape { padding: 5, ..shape }.summary(&cells, keep));

        // One cell more or fewer anywhere, and a lone cell anywhere, each have a hash of their own.
        let mut hashes = HashSet::from([summary.hash]);
        for i in 0..cells.len() {
            let mut lone = vec![0; cells.len()];
            lone[i] = 1;
            assert!(hashes.insert(shape.summary(&lone, keep).hash));
            assert!(shape.summary(&lone, Rule::LIFE).changed);
            cells[i] = u8::from(cells[i] == 0);
            assert!(hashes.insert(shape.summary(&cells, keep).hash));
            cells[i] = u8::from(cells[i] == 0);
        }
    }
}

#[test]
fn cells_are_where_the_layout_says() {
    for (layout, stride, byte, bit) in
        [(RowsHighFirst, 3, 28, 0x20), (RowsLowFirst, 3, 28, 4), (Pages, 20, 30, 2)]
    {
        let (mut bits, mut scratch) = ([0; 40], [0; 40]);
        let mut bitmap = Bitmap::new(&mut bits, 20, 12, stride, layout, &mut scratch).unwrap();
        bitmap.set(10, 9, true).unwrap();
        assert!(bitmap.get(10, 9) && !bitmap.get(9, 10) && !bitmap.get(20, 0));
        assert_eq!(bitmap.set(0, 12, true), Err(Error::OutOfBounds { x: 0, y: 12 }));
        assert_eq!(bitmap.bits()[byte], bit);
    }
}

#[test]
fn too_few_bytes_are_named() {
    let error = |len, stride, scratch| {
        let (mut bits, mut scratch) = (vec![0; len], vec![0; scratch]);
        Bitmap::new(&mut bits, 17, 4, stride, RowsHighFirst, &mut scratch)
            .err()
            .map(|it| it.to_string())
    };
    assert_eq!(error(15, 4, 6), None);
    assert_eq!(error(15, 2, 6).unwrap(), "the stride has 2 bytes, and needs at least 3");
    assert_eq!(error(14, 4, 6).unwrap(), "the bitmap has 14 bytes, and needs at least 15");
    assert_eq!(error(15, 4, 5).unwrap(), "the scratch has 5 bytes, and needs at least 6");
    assert!(error(15, usize::MAX / 3 + 1, 6).unwrap().starts_with("the bitmap"));
    let mut empty = Bitmap::new(&mut [], 0, 9, 0, Pages, &mut []).unwrap();
    assert_eq!(empty.step_with_summary(), Summary::default());
}
