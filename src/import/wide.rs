//! Pictures whose cells are two characters wide, so that they look square in a terminal.

use core::iter;

use crate::pattern::text::trim;

/// The pairs of different characters that draw one cell.
pub const BRICKS: [&str; 3] = ["[]", "()", "<>"];

/// The cells of a row, two characters each, behind its first `margin` characters.
pub fn cells(row: &str, margin: usize) -> impl Iterator<Item = &str> {
    let len = |text: &str, count| text.chars().take(count).map(char::len_utf8).sum();
    let mut rest = &row[len(row, margin)..];
    iter::from_fn(move || {
        let cell;
        (cell, rest) = rest.split_at(len(rest, 2));
        (!cell.is_empty()).then_some(cell)
    })
}

/// The one character that stands for a cell such as `##` or `[]`. Any other cell stays as it is.
pub fn narrowed(cell: &str) -> &str {
    let (first, second) = cell.split_at(cell.ceil_char_boundary(1));
    if first == second || BRICKS.contains(&cell) { first } else { cell }
}

/// How the characters of a picture pair up, which they may also do by chance.
pub struct Pairing {
    /// The characters before the first pair of each row: none, or one blank.
    pub margin: usize,
    /// Whether each mark is written twice, as in `##`. If not, a space follows each.
    pub is_doubled: bool,
    /// Whether chance cannot explain it. Blocks and upright bars pair up, but a mark with none above
    /// or below it belongs to neither.
    pub is_sure: bool,
}

impl Pairing {
    /// `None` if the characters do not pair up, or if they make sense as they are.
    pub fn of<'a>(rows: impl Iterator<Item = &'a str> + Clone, live: char) -> Option<Self> {
        let marks = |row: &'a str| row.chars().map(move |c| c == live).chain(iter::repeat(false));
        let starts = rows.clone().filter_map(|row| row.chars().position(|c| c == live));
        let first = starts.clone().next()?;
        let all_pairs = |test: &dyn Fn(&str) -> bool| {
            rows.clone().all(|row| {
                (first % 2 == 0 || row.is_empty() || row.starts_with(' '))
                    && cells(row, first % 2).all(|cell| trim(cell).is_empty() || test(cell))
            })
        };
        let is_doubled = all_pairs(&|cell| narrowed(cell).len() < cell.len());
        if !is_doubled && !all_pairs(&|cell| cell.trim_end_matches(' ').parse() == Ok(live)) {
            return None;
        }
        // The marks with none, one and two others right above and below them.
        let (mut counts, mut is_one_column, mut has_long_run) = ([0u64; 3], true, false);
        let (above, below) = (iter::once("").chain(rows.clone()), rows.clone().skip(1).chain([""]));
        for ((row, above), below) in rows.clone().zip(above).zip(below) {
            let (mut run, neighbours) = (0, marks(above).zip(marks(below)));
            for (x, (c, (up, down))) in row.chars().zip(neighbours).enumerate() {
                run = if c == live { run + 1 } else { 0 };
                if run > 0 {
                    counts[usize::from(up) + usize::from(down)] += 1;
                    is_one_column &= x == first;
                    has_long_run |= run > 2;
                }
            }
        }
        let are_blocks = is_doubled && !has_long_run && matches!(counts, [0, _, 0] | [2, 0, 0]);
        let has_neighbours = is_doubled
            || rows
                .clone()
                .any(|row| marks(row).zip(row.chars().skip(2)).any(|it| it == (true, live)));
        let is_sure = counts[0] > 0 && has_neighbours && starts.count() > 1;
        (!is_one_column && !are_blocks).then_some(Self { margin: first % 2, is_doubled, is_sure })
    }
}
