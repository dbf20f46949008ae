//! Panning, zooming and fitting.

use life::{Grid, Rect};
use ratatui::layout::Position;

use super::*;
use crate::play::view::{View, single_cell};

fn view(width: u16, height: u16) -> View {
    View::first(Size::new(width, height), Grid::Plane, None)
}

#[test]
fn fitting_shows_all_and_not_much_more() {
    for (x, y) in [(0, 0), (-77, 13), (i64::MAX - (1 << 41), -i64::MAX)] {
        for (cols, rows) in [(1, 1), (80, 44), (81, 3), (5, 999), (1 << 40, 12345)] {
            let (mut view, cells) = (view(80, 22), Rect { x, y, cols, rows });
            view.fit(cells);
            assert!(view.shows((x, y)), "{cells:?}");
            assert!(view.shows((x + cols as i64 - 1, y + rows as i64 - 1)), "{cells:?}");
            let [left, top, right, bottom] = view.chars_of(cells);
            assert!(cols == 1 || right - left >= 35 || bottom - top >= 9, "{cells:?}");
        }
    }
}

#[test]
fn the_window_covers_the_screen_at_every_zoom_and_place() {
    for centre in [(0, 0), (-3, 5), (i64::MAX, i64::MIN)] {
        for steps in -3..70 {
            let mut view = view(9, 4);
            view.zoom_out(steps, centre);
            view.centre = centre;
            let (window, (across, down)) = (view.window(), view.dots_per_char());
            assert!(window.cols <= 19 && window.rows <= 17);
            for (at, dot) in [((0, 0), (0, 0)), ((8, 3), (across - 1, down - 1))] {
                let Some((x, y)) = view.cell_at(Position::from(at), dot) else { continue };
                let pixel = |cell: i64, first: i64| (cell >> window.zoom) - (first >> window.zoom);
                assert!((0..window.cols as i64).contains(&pixel(x, window.x)));
                assert!((0..window.rows as i64).contains(&pixel(y, window.y)));
                let [left, top, right, bottom] = view.chars_of(single_cell((x, y)));
                assert!(
                    (left..=right).contains(&at.0.into()) && (top..=bottom).contains(&at.1.into())
                );
            }
        }
    }
}

#[test]
fn zooming_keeps_its_anchor_in_place() {
    let (mut view, anchor) = (view(80, 22), (-31, 17));
    let before = view.chars_of(single_cell(anchor));
    for _ in 0..20 {
        view.zoom_out(1, anchor);
        assert_eq!(view.chars_of(single_cell(anchor)), before);
    }
}

#[test]
fn panning_there_and_back_and_fitting_find_the_pattern() {
    let mut player = Player::new("pulsar --paused");
    let first = player.lines()[1..23].to_vec();
    assert_ne!(player.keys("hhj").lines()[1..23], first);
    assert_eq!(player.keys("llk").lines()[1..23], first);
    assert_eq!(player.keys(&"l".repeat(99)).cells(DotKind::Alive), []);
    assert_eq!(player.keys("f").cells(DotKind::Alive).len(), 48);
}

#[test]
fn a_huge_torus_is_shown_and_edited_by_its_live_cells() {
    let mut player = Player::new("glider --size 5000000000x5000000000 --paused");
    let first = player.shows("pop 5 ").lines()[1..23].to_vec();
    assert!(first.iter().any(|line| line.contains(['▀', '▄', '█'])), "{first:?}");
    player.keys(&"x".repeat(70)).keys("fnnnn").shows("gen 4  pop 5 ").shows("██████");
    player.keys("aX").shows("cut 5 cells").shows("pop 0 ");
    player.keys("f").shows("pop 0 ").keys("R").shows("cannot start");
    player.keys("u").shows("pop 5 ");
}
