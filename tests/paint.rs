//! The painter, against a plain one that finds the cell of each pixel and remembers every generation.
#![cfg(feature = "alloc")]

use std::collections::HashSet;

use life::{
    Automaton, Backend, Board, Error, Grid, Image, Painter, Palette, Rect, Rule, View, Window,
};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{RngCore, SeedableRng};

const UNTOUCHED: u32 = 0xdead_beef;

/// Every colour differs from every other, in each byte.
fn palette() -> Palette {
    let colour = |index: usize| u32::from_le_bytes([0, 50, 100, 150].map(|it| it + index as u8));
    Palette {
        dead: colour(0),
        ages: std::array::from_fn(|i| colour(1 + i)),
        trail: std::array::from_fn(|i| colour(16 + i)),
        densities: std::array::from_fn(|i| colour(32 + i)),
    }
}

fn soup(grid: &str, side: u64, density: f64) -> Automaton {
    let grid: Grid = if grid.is_empty() { Grid::Plane } else { grid.parse().unwrap() };
    let mut automaton = Automaton::new(grid, Rule::LIFE).unwrap();
    let square = Rect { x: -70, y: -70, cols: side + 70, rows: side + 70 };
    automaton.paste_random(square.intersection(grid.extent()).unwrap(), density, 7).unwrap();
    automaton
}

fn paint(painter: &mut Painter, automaton: &Automaton, view: View) -> Vec<u32> {
    let (width, height) = (view.size().0 as usize, view.size().1 as usize);
    let mut pixels = vec![UNTOUCHED; width * height];
    painter.paint(automaton, view, Image::new(&mut pixels, width, height)).unwrap();
    pixels
}

fn plain_colour(automaton: &Automaton, view: View, (x, y): (usize, usize)) -> u32 {
    let (window, size, palette) = (view.window, view.cell_size as usize, palette());
    let in_gap = view.has_gaps && size >= 5 && (x % size == size - 1 || y % size == size - 1);
    if in_gap || x / size >= window.cols || y / size >= window.rows {
        return palette.dead;
    }
    let side = 1 << window.zoom;
    let cells = |first: i64, pixel: usize| {
        let start = (first.div_euclid(side) + (pixel / size) as i64) * side;
        start..start + side
    };
    let is_alive = |&(x, y): &(i64, i64)| match automaton.grid().resolve(x, y) {
        Some((x, y)) if view.wraps => automaton.get(x, y),
        _ => automaton.get(x, y),
    };
    let square = cells(window.x, x).flat_map(|x| cells(window.y, y).map(move |y| (x, y)));
    match square.filter(is_alive).count() {
        0 => palette.dead,
        _ if side == 1 => palette.ages[14],
        count => {
            let shade = (count as f64 / (side * side) as f64).sqrt() * 15.0;
            palette.densities[(shade as usize).min(14)]
        }
    }
}

#[test]
fn every_pixel_has_the_colour_of_its_cells() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut below = |end: usize| random.next_u64() as usize % end;
    let mut tree = soup("", 100, 0.4);
    tree.advance(1024).unwrap();
    // Boards, tiles and a tree. Where they wrap, their sides are whole pixels at each zoom below.
    let automata = [
        soup("T128,384", 400, 0.5),
        soup("P333,70", 400, 0.9),
        soup("T1048576,1048576", 90, 0.3),
        soup("T128,0", 200, 0.1),
        soup("", 150, 1.0),
        tree,
    ];
    for case in 0..240 {
        let (automaton, zoom) = (&automata[case % 6], [0, 0, 0, 1, 2, 3, 4, 5, 6, 7][below(10)]);
        let [x, y] = [(); 2].map(|()| below(300) as i64 - 200);
        let (cols, rows) = (below(300 >> zoom) + zoom as usize / 2, below(3 + (160 >> zoom)));
        let cell_size = if zoom > 2 { 1 } else { [1, 1, 2, 3, 5, 8, 9][below(7)] };
        let mut view = View::new(Window { x, y, cols, rows, zoom }, cell_size);
        (view.has_gaps, view.wraps) = (below(2) == 0, below(2) == 0);
        let (width, height) = (below(cols * cell_size as usize + 9), below(rows + 9));
        let pitch = width + below(3);
        let expected: Vec<_> = (0..height * pitch)
            .map(|at| (at % pitch, at / pitch))
            .map(|at| if at.0 < width { plain_colour(automaton, view, at) } else { UNTOUCHED })
            .collect();

        for backend in Backend::available() {
            let mut painter = Painter::new(palette()).with_backend(backend);
            let (mut words, mut bytes) =
                (vec![UNTOUCHED; expected.len()], vec![UNTOUCHED as u8; expected.len()]);
            painter
                .paint(automaton, view, Image { pixels: &mut words, width, height, pitch })
                .unwrap();
            let image = Image { pixels: &mut bytes, width, height, pitch };
            painter.paint_bytes(automaton, view, image).unwrap();
            assert!(words == expected, "case {case} on {backend}: {view:?}");
            assert!(bytes.into_iter().eq(expected.iter().map(|&it| it as u8)), "case {case}");
        }
    }
}

/// Folded, narrow and interleaved boards, one with a word of padding, and one of two slabs.
#[test]
fn every_layout_of_a_board_is_shaded_on_every_back_end() {
    for (cols, rows) in [(9, 300), (75, 25), (300, 130), (400, 70), (2050, 2100)] {
        let mut board = Board::new(cols, rows).unwrap();
        board.randomize(0.4, 3).unwrap();
        // This leaves garbage beyond the edges.
        board.advance(2);
        for zoom in 1..8 {
            let x = cols as i64 - 500;
            let (cols, rows) = ((520 >> zoom) + 1, (rows >> zoom) + 2);
            let view = View::new(Window { x, y: 3, cols, rows, zoom }, 1);
            let plain = Automaton::from(board.clone());
            let expected: Vec<_> = (0..cols * rows)
                .map(|at| plain_colour(&plain, view, (at % cols, at / cols)))
                .collect();
            for backend in Backend::available() {
                board.set_backend(backend);
                let pixels = paint(&mut Painter::new(palette()), &board.clone().into(), view);
                assert!(pixels == expected, "{board:?} {view:?} {backend}");
            }
        }
    }
}

#[test]
fn a_small_torus_repeats_all_over() {
    let automaton = soup("T7,5", 9, 0.5);
    let mut view = View::filling((i64::MIN + 3, -13), (100, 41), 1);
    view.wraps = true;
    let expected = (0..100 * 41).map(|at| plain_colour(&automaton, view, (at % 100, at / 100)));
    assert!(paint(&mut Painter::new(palette()), &automaton, view).into_iter().eq(expected));
}

#[test]
fn a_view_wraps_round_shifted_and_twisted_edges() {
    let mut random = Pcg64Mcg::seed_from_u64(2);
    let mut below = |end: usize| random.next_u64() as usize % end;
    // Each has the greatest zoom at which its sides and its shift are whole pixels.
    let grids = [
        ("T136+40,72", 3),
        ("T72,136-8", 3),
        ("T7+3,5", 0),
        ("T1048576+96,1048576", 3),
        ("K136*,72", 3),
        ("K72,136*", 3),
        ("K70*+1,9", 0),
        ("K9,70*+1", 0),
        ("K1048576,1048576*", 3),
        ("C136,72", 3),
        ("C1,3", 0),
        ("S136", 3),
        ("S67", 0),
    ];
    for (grid, max_zoom) in grids {
        let automaton = soup(grid, 140, 0.4);
        for case in 0..8 {
            let zoom = below(max_zoom + 1) as u32;
            let far = [0, 0, 0, i64::MIN + 300, 1 << 62][below(5)];
            let [x, y] = [(); 2].map(|()| far + below(400) as i64 - 300);
            let [cols, rows] = [(); 2].map(|()| 1 + below(320 >> zoom));
            let mut view = View::new(Window { x, y, cols, rows, zoom }, 1);
            view.wraps = case > 0;
            let expected =
                (0..cols * rows).map(|at| plain_colour(&automaton, view, (at % cols, at / cols)));
            let pixels = paint(&mut Painter::new(palette()), &automaton, view);
            assert!(pixels.into_iter().eq(expected), "{grid}: {view:?}");
        }
    }
}

#[test]
fn a_twisted_grid_within_one_pixel_fills_the_view() {
    for (grid, zoom) in [("K100,70*", 7), ("T100+30,70", 63), ("S100", 99)] {
        let mut view = View::new(Window { x: i64::MAX, y: i64::MIN, cols: 9, rows: 9, zoom }, 1);
        view.wraps = true;
        let pixels = paint(&mut Painter::new(palette()), &soup(grid, 100, 0.5), view);
        assert!(pixels[0] != palette().dead && pixels == [pixels[0]; 81], "{grid}");
    }
}

/// Each row of the view lies far along the grid from the last, so it needs more blocks than are kept.
#[test]
fn a_narrow_view_follows_a_long_shift() {
    let automaton = soup("T40000+101,1", 40000, 0.5);
    let mut view = View::filling((-1, -5), (2, 900), 1);
    view.wraps = true;
    let expected = (0..2 * 900).map(|at| plain_colour(&automaton, view, (at % 2, at / 2)));
    assert!(paint(&mut Painter::new(palette()), &automaton, view).into_iter().eq(expected));
}

#[test]
fn a_lone_cell_shows_at_any_zoom() {
    let automaton = Automaton::from_pattern(&"o!".parse().unwrap()).unwrap();
    for zoom in [3, 6, 20, 63, 99] {
        let view = View::new(Window { x: -1, y: 0, cols: 2, rows: 1, zoom }, 1);
        let pixels = paint(&mut Painter::new(palette()), &automaton, view);
        assert_eq!(pixels, [palette().dead, palette().densities[usize::from(zoom == 3)]]);
    }
}

#[test]
fn ages_and_trails_follow_each_cell() {
    // With these lengths, each shade lasts a whole number of generations.
    for (backend, (age, trail)) in
        Backend::available().flat_map(|it| [(it, (28, 1)), (it, (14, 16))])
    {
        let mut automaton = soup("T90,20", 90, 0.4);
        let mut painter = Painter::new(palette()).with_backend(backend);
        (painter.age, painter.trail) = (age, trail);
        let mut past: Vec<HashSet<_>> = Vec::new();
        for _ in 0..50 {
            past.insert(0, automaton.live_cells().collect());
            let colour = |cell: (i64, i64)| match past.iter().position(|it| it.contains(&cell)) {
                Some(0) => {
                    let lived = past.iter().take_while(|it| it.contains(&cell)).count() - 1;
                    palette().ages[(lived * 14 / age as usize).min(14)]
                }
                Some(ago) if ago <= trail as usize => palette().trail[ago - 1],
                _ => palette().dead,
            };
            let expected = (0..90 * 20).map(|at| colour((at % 90, at / 90)));
            let pixels = paint(&mut painter, &automaton, View::filling((0, 0), (90, 20), 1));
            assert!(pixels.into_iter().eq(expected), "generation {}", automaton.generation());
            automaton.step().unwrap();
        }
    }
}

#[test]
fn a_trail_lasts_as_long_as_was_asked() {
    for (trail, ends_by) in [(3, 4), (1000, 1001), (32_767, 32_768), (1_000_000, 1_000_032)] {
        let mut automaton = Automaton::from_pattern(&"o!".parse().unwrap()).unwrap();
        let (mut painter, view) = (Painter::new(palette()), View::filling((0, 0), (1, 1), 1));
        painter.trail = trail;
        let shows = [0, 1, trail, ends_by].map(|generation| {
            automaton.advance(generation - automaton.generation()).unwrap();
            paint(&mut painter, &automaton, view) != [palette().dead]
        });
        assert_eq!(shows, [true, true, true, false], "{trail}");
    }
}

#[test]
fn ages_move_with_the_view_and_end_with_an_undo() {
    let mut automaton = soup("T60,60", 60, 0.4);
    let [mut still, mut moving] = [(); 2].map(|()| Painter::new(palette()));
    let whole = View::filling((0, 0), (60, 60), 1);
    for painter in [&mut still, &mut moving] {
        (painter.age, painter.trail) = (14, 5);
    }
    for generation in 0..10 {
        still.watch(&automaton, whole).unwrap();
        let (corner, side) = ((-generation, generation - 10), 70 + generation as usize);
        moving.watch(&automaton, View::filling(corner, (side, side), 1)).unwrap();
        automaton.step().unwrap();
    }
    assert!(paint(&mut moving, &automaton, whole) == paint(&mut still, &automaton, whole));

    automaton.undo().unwrap();
    let plain = paint(&mut Painter::new(palette()), &automaton, whole);
    assert!(paint(&mut still, &automaton, whole) == plain);
    // Erasing leaves no trail.
    automaton.clear().unwrap();
    assert!(paint(&mut still, &automaton, whole) == [palette().dead; 3600]);
}

#[test]
fn a_refusal_leaves_the_image() {
    let (automaton, mut painter) = (soup("T9,9", 9, 0.5), Painter::new(palette()));
    let mut pixels = [UNTOUCHED; 10];
    let mut attempt = |view, width, height, pitch| {
        painter.paint(&automaton, view, Image { pixels: &mut pixels, width, height, pitch })
    };
    let view = |side, cell_size| View::filling((0, 0), (side, side), cell_size);
    assert!(matches!(attempt(view(3, 1), 3, 3, 4), Err(Error::Stride { .. })));
    assert!(matches!(attempt(view(3, 1), 3, 3, 2), Err(Error::Stride { .. })));
    assert!(matches!(attempt(view(3, 0), 3, 3, 3), Err(Error::Argument(_))));
    assert!(matches!(attempt(view(usize::MAX, 1), 3, 3, 3), Err(Error::Argument(_))));
    assert_eq!(attempt(view(3, 1), 0, usize::MAX, 0), Ok(()));
    assert_eq!(pixels, [UNTOUCHED; 10]);
}

#[test]
fn a_window_is_read_with_a_stride() {
    for automaton in [soup("T200,90", 200, 0.5), soup("T99999,99999", 99, 0.5), soup("", 99, 0.5)] {
        for zoom in [0, 1, 6] {
            let window = Window { x: -9, y: 3, cols: 130, rows: 70, zoom };
            let (mut packed, mut strided) = (vec![1; 130 * 70], vec![1; 133 * 70 - 3]);
            automaton.read_window(window, &mut packed).unwrap();
            automaton.read_window_strided(window, &mut strided, 133).unwrap();
            assert!(strided == packed.chunks(130).collect::<Vec<_>>().join(&[1; 3][..]));
            assert!(automaton.read_window_strided(window, &mut strided[1..], 133).is_err());
        }
    }
}
