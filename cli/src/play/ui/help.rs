//! The list of keys that `?` shows.

/// A title, and keys with what they do.
pub type Section = (&'static str, &'static [(&'static str, &'static str)]);

pub const COLUMN_WIDTH: u16 = 37;

/// In two columns they just fit in 80 × 24.
static SECTIONS: [Section; 6] = [
    (
        "Play",
        &[
            ("space", "run, pause"),
            ("n", "step one generation"),
            ("u  r", "undo, redo"),
            ("b", "run backwards"),
            ("+  -", "speed: faster, slower"),
            ("g", "go to a generation"),
            ("Home  0", "rewind the last run"),
        ],
    ),
    (
        "Look",
        &[
            ("h j k l", "pan (or Shift-arrows)"),
            ("z  x", "zoom in, out (or wheel)"),
            ("f", "fit to the pattern"),
            ("i  Tab", "objects: list, pick out"),
            ("w", "identify: what is it?"),
            ("G", "graph of the population"),
        ],
    ),
    (
        "Files",
        &[
            ("s", "save"),
            ("o", "open a file or a name"),
            ("?", "these keys"),
            ("q  Ctrl-C", "quit"),
        ],
    ),
    (
        "Draw",
        &[
            ("arrows", "move the cursor"),
            ("Enter  t", "toggle a cell (or click)"),
            ("d", "draw (or drag)"),
            ("e", "erase (or right-drag)"),
            ("p", "stamp a pattern or a file"),
            ("Esc", "put the tool away"),
        ],
    ),
    (
        "Select",
        &[
            ("v", "select, by arrows or drag"),
            ("a", "select all"),
            ("y  X", "copy, cut"),
            ("P", "paste"),
            ("Delete", "erase the selection"),
            ("m", "move it, then mirror it"),
            ("r", "turn it"),
        ],
    ),
    (
        "Board",
        &[
            ("N", "new: rule, size, edges"),
            ("L", "change the rule"),
            ("R", "fill at random"),
            ("c", "clear"),
        ],
    ),
];

/// The sections of each column, on a screen of this width.
pub fn columns(width: u16) -> impl Iterator<Item = &'static [Section]> {
    let count = if width >= 2 * COLUMN_WIDTH + 4 { 2 } else { 1 };
    SECTIONS.chunks(SECTIONS.len() / count)
}

/// The lines of the longest column, with one between sections.
pub fn height(width: u16) -> usize {
    let lines = |column: &[Section]| column.iter().map(|(_, keys)| keys.len() + 2).sum::<usize>();
    columns(width).map(lines).max().unwrap_or(1) - 1
}
