//! A frame of 1920 × 1080 pixels of 32 bits, beside filling as many bytes.

use std::cell::RefCell;
use std::hint::black_box;

use criterion::{BatchSize, Criterion};
use life::{Automaton, Image, Painter, Palette, View};

use crate::soup;

const WIDTH: usize = 1920;
const HEIGHT: usize = 1080;

pub fn frames(criterion: &mut Criterion) {
    let mut pixels = vec![0u32; WIDTH * HEIGHT];
    criterion.bench_function("paint/memset", |bencher| {
        bencher.iter(|| black_box(&mut pixels[..]).fill(0));
    });
    for (cell_size, zoom) in [(1, 0), (2, 0), (3, 0), (8, 0), (1, 1), (1, 2)] {
        criterion.bench_function(&format!("paint/size {cell_size}, zoom {zoom}"), |bencher| {
            let mut view = View::filling((0, 0), (WIDTH, HEIGHT), cell_size);
            (view.window.zoom, view.has_gaps) = (zoom, true);
            let board = soup(view.window.cols << zoom, view.window.rows << zoom);
            let mut painter = Painter::new(Palette::new(0, 0xffffff).with_newborn(0xff0000));
            (painter.age, painter.trail) = (30, 8);
            let automaton = RefCell::new(Automaton::from(board));
            let mut paint = |()| {
                let image = Image::new(&mut pixels, WIDTH, HEIGHT);
                painter.paint(&automaton.borrow(), view, image).unwrap();
                pixels[0]
            };
            assert_eq!(paint(()) != 0, zoom > 0 || automaton.borrow().get(0, 0));
            let step = || automaton.borrow_mut().step().unwrap();
            bencher.iter_batched(step, paint, BatchSize::PerIteration);
        });
    }
}
