//! Which cells lie where on the screen.
//!
//! A character holds square dots: 1 × 2 half blocks or, zoomed out, 2 × 4 braille dots. Dots and
//! characters are counted from cell (0, 0), in 128 bits so that no view can overflow.

use life::{Grid, Rect, Window};
use ratatui::layout::{Position, Size};

pub type Point = (i64, i64);

/// A cell is 2^-zoom half blocks wide, which from 1 on means braille.
const CLOSEST_ZOOM: i32 = -2;
const FARTHEST_ZOOM: i32 = 64;
/// The closest zoom that fitting chooses: one cell in two characters.
const CLOSEST_FIT: i32 = -1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub centre: Point,
    zoom: i32,
    /// In characters.
    pub size: Size,
}

impl View {
    /// The first view of a grid: all of it if that fits, or else of `subject`.
    pub fn first(size: Size, grid: Grid, subject: Option<Rect>) -> Self {
        let middle = |len: Option<usize>| len.map_or(0, |len| (len / 2) as i64);
        let mut view = Self { centre: (middle(grid.cols()), middle(grid.rows())), zoom: 0, size };
        if let Some(board) = grid.rect_to_draw() {
            view.fit(board);
            if view.zoom <= 0 {
                return view;
            }
            view.zoom = 0;
            view.centre_on(board);
        }
        if let Some(subject) = subject {
            view.fit_from(0, subject);
        }
        view
    }

    pub fn is_braille(&self) -> bool {
        self.zoom > 0
    }

    pub fn dots_per_char(&self) -> (i128, i128) {
        if self.is_braille() { (2, 4) } else { (1, 2) }
    }

    /// A dot is 2^this cells wide.
    pub fn shrink(&self) -> u32 {
        (self.zoom - 1).max(0).unsigned_abs()
    }

    /// A cell is 2^this dots wide.
    fn magnify(&self) -> u32 {
        self.zoom.min(0).unsigned_abs()
    }

    fn dot_of(&self, cell: i128) -> i128 {
        cell << self.magnify() >> self.shrink()
    }

    fn cell_of(&self, dot: i128) -> i128 {
        dot << self.shrink() >> self.magnify()
    }

    /// The top-left dot.
    fn corner(&self) -> (i128, i128) {
        let (across, down) = self.dots_per_char();
        let first = |centre: i64, dots: i128, chars: u16| {
            (self.dot_of(centre.into()).div_euclid(dots) - i128::from(chars / 2)) * dots
        };
        (
            first(self.centre.0, across, self.size.width),
            first(self.centre.1, down, self.size.height),
        )
    }

    /// The first cell of a dot of a character, if it has 64-bit coordinates.
    pub fn cell_at(&self, at: Position, dot: (i128, i128)) -> Option<Point> {
        let (x, y) = self.wide_cell_at(at, dot);
        x.try_into().ok().zip(y.try_into().ok())
    }

    fn wide_cell_at(&self, at: Position, dot: (i128, i128)) -> (i128, i128) {
        let ((left, top), (across, down)) = (self.corner(), self.dots_per_char());
        let x = left + i128::from(at.x) * across + dot.0;
        let y = top + i128::from(at.y) * down + dot.1;
        (self.cell_of(x), self.cell_of(y))
    }

    /// The first cell of the dot that shows `cell`.
    pub fn snap(&self, (x, y): Point) -> Point {
        let shrink = self.shrink();
        (x >> shrink << shrink, y >> shrink << shrink)
    }

    /// All the cells of the dot that shows `cell`.
    pub fn dot(&self, cell: Point) -> Rect {
        Rect { cols: 1 << self.shrink(), rows: 1 << self.shrink(), ..single_cell(self.snap(cell)) }
    }

    /// The characters that show `cells`, on the screen or off it: left, top, right and bottom.
    pub fn chars_of(&self, cells: Rect) -> [i128; 4] {
        let ((left, top), (across, down)) = (self.corner(), self.dots_per_char());
        let span = |first: i64, len: u64, corner: i128, dots: i128| {
            let last = i128::from(first) + i128::from(len) - 1;
            let last_dot = self.dot_of(last) + (1 << self.magnify()) - 1;
            [self.dot_of(first.into()), last_dot].map(|dot| (dot - corner).div_euclid(dots))
        };
        let [left, right] = span(cells.x, cells.cols, left, across);
        let [top, bottom] = span(cells.y, cells.rows, top, down);
        [left, top, right, bottom]
    }

    /// By how many characters `cells` stick out to the right and below; negative on the other sides.
    fn overhang(&self, cells: Rect) -> (i128, i128) {
        let [left, top, right, bottom] = self.chars_of(cells);
        let beyond = |first: i128, last: i128, chars: u16| match first {
            ..0 => first,
            _ => (last + 1 - i128::from(chars)).max(0),
        };
        (beyond(left, right, self.size.width), beyond(top, bottom, self.size.height))
    }

    pub fn shows(&self, cell: Point) -> bool {
        self.overhang(single_cell(cell)) == (0, 0)
    }

    /// The cells on the screen, for [`life::Automaton::read_window`].
    pub fn window(&self) -> Window {
        let zoom = self.shrink();
        let first = self.wide_cell_at(Position::ORIGIN, (0, 0));
        let last = self.wide_cell_at(Position::new(self.size.width, self.size.height), (-1, -1));
        let pixels =
            |first, last| ((clamp_to_i64(last) >> zoom).abs_diff(clamp_to_i64(first) >> zoom)) + 1;
        let (cols, rows) = (pixels(first.0, last.0) as usize, pixels(first.1, last.1) as usize);
        Window { x: clamp_to_i64(first.0), y: clamp_to_i64(first.1), cols, rows, zoom }
    }

    /// Moves by at least so many characters.
    pub fn pan(&mut self, (right, down): (i128, i128)) {
        let moved = |centre: i64, dots: i128| {
            let cells = -self.cell_of(-i128::from(clamp_to_i64(dots)).abs());
            clamp_to_i64(i128::from(centre) + cells * dots.signum())
        };
        let dots = self.dots_per_char();
        self.centre = (moved(self.centre.0, right * dots.0), moved(self.centre.1, down * dots.1));
    }

    /// Pans just far enough to show `cell`.
    pub fn reveal(&mut self, cell: Point) {
        self.pan(self.overhang(single_cell(cell)));
    }

    /// Zooms out by `steps`, or in if negative, and keeps `anchor` in its place on the screen.
    pub fn zoom_out(&mut self, steps: i32, anchor: Point) {
        let before = self.chars_of(single_cell(anchor));
        self.zoom = (self.zoom + steps).clamp(CLOSEST_ZOOM, FARTHEST_ZOOM);
        self.centre = anchor;
        let after = self.chars_of(single_cell(anchor));
        self.pan((after[0] - before[0], after[1] - before[1]));
    }

    pub fn fit(&mut self, cells: Rect) {
        self.fit_from(CLOSEST_FIT, cells);
    }

    fn fit_from(&mut self, closest: i32, cells: Rect) {
        for zoom in closest..=FARTHEST_ZOOM {
            self.zoom = zoom;
            self.centre_on(cells);
            let [left, top, right, bottom] = self.chars_of(cells);
            // Cells on both sides of an axis are in two characters at every zoom. If the screen is only
            // one across, zooming out stops once they are smaller than a dot.
            let fits_in_a_dot =
                self.is_braille() && cells.cols.max(cells.rows) >> self.shrink() == 0;
            if self.overhang(cells) == (0, 0) || (fits_in_a_dot && (left, top) != (right, bottom)) {
                return;
            }
        }
    }

    fn centre_on(&mut self, cells: Rect) {
        self.centre = (cells.x, cells.y);
        let [left, top, right, bottom] = self.chars_of(cells);
        let offset = |first, last, chars: u16| (first + last + 2 - i128::from(chars)) >> 1;
        self.pan((offset(left, right, self.size.width), offset(top, bottom, self.size.height)));
    }

    /// Half blocks to cells, such as `2:1` or `1:64`.
    pub fn scale(&self) -> String {
        match self.zoom {
            ..=0 => format!("{}:1", 1 << self.magnify()),
            zoom @ ..=10 => format!("1:{}", 1 << zoom),
            zoom => format!("1:2^{zoom}"),
        }
    }
}

/// The cell of `grid` that is nearest to this one.
pub fn clamp_to_grid(grid: Grid, (x, y): Point) -> Point {
    let extent = grid.extent();
    let (right, bottom) = extent.bottom_right().unwrap_or((i64::MAX, i64::MAX));
    (x.clamp(extent.x, right), y.clamp(extent.y, bottom))
}

/// What the first view should show of a random fill. A large one would look like a solid block if the
/// view were zoomed out to fit it, so this is only the cell in its middle.
pub fn soup_subject(grid: Grid, bounds: Option<Rect>) -> Option<Rect> {
    bounds.filter(|_| grid.rect().is_none()).map(middle).map(single_cell)
}

pub fn middle(Rect { x, y, cols, rows }: Rect) -> Point {
    (x.saturating_add_unsigned(cols / 2), y.saturating_add_unsigned(rows / 2))
}

pub fn single_cell((x, y): Point) -> Rect {
    Rect { x, y, cols: 1, rows: 1 }
}

fn clamp_to_i64(coordinate: i128) -> i64 {
    coordinate.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}
