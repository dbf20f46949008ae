//! The rows of a table or a list, and how each is cut into fields.

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use super::heading::Heading;
use super::wide;
use crate::pattern::text::{self, is_blank, trim, unquoted};

/// A semicolon goes first, since a comma beside it is a decimal one.
pub const DELIMITERS: [char; 4] = [';', '\t', ',', '|'];

#[derive(Clone, Copy)]
pub enum Rows<'a, 'b> {
    /// The lines of a text, which may hold comments and go on with something else.
    Lines(&'a str),
    /// Rows that brackets or JSON have set apart. Each of them is a row.
    Items(&'b [&'a str]),
}

impl<'a> Iterator for Rows<'a, '_> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        match self {
            Self::Lines("") => None,
            Self::Lines(text) => {
                let line;
                (line, *text) = text::split_line(text);
                Some(line)
            }
            Self::Items(items) => items.split_off_first().copied(),
        }
    }
}

impl<'a> Rows<'a, '_> {
    pub fn are_lines(self) -> bool {
        matches!(self, Self::Lines(_))
    }

    /// The next row, with the lines below it if a quoted field goes on there.
    pub fn next_record(&mut self) -> Option<&'a str> {
        /// A quotation mark that is not closed within so many lines is taken for a stray one.
        const MAX_LINES: usize = 16;
        let (all, first) = (*self, self.next()?);
        let is_open = |line: &str| line.contains('"') && text::count_byte(line, b'"') % 2 == 1;
        if let Self::Lines(text) = all
            && is_open(first)
            && !first.starts_with(['#', '!'])
        {
            let mut below = *self;
            if let Some(last) = below.by_ref().take(MAX_LINES).find(|line| is_open(line)) {
                *self = below;
                return Some(text::spanning(text, first, last));
            }
        }
        Some(first)
    }

    /// The rows that are not blank, trimmed.
    pub fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.map(trim).filter(|row| !row.is_empty())
    }
}

/// One way to cut a text into a heading and the rows below it.
#[derive(Clone, Copy)]
pub struct Cut<'a, 'b> {
    pub heading: Heading<'a>,
    pub rows: Rows<'a, 'b>,
}

impl<'a> Cut<'a, '_> {
    pub fn first_row(mut self) -> &'a str {
        self.rows.next().map_or(self.heading.at, trim)
    }
}

/// What stands between the fields of a row.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Separator {
    /// Each character is a field.
    #[default]
    Nothing,
    WhiteSpace,
    Delimiter(char),
    /// Each field has its own brackets: `[ ][X][ ]`.
    Boxes,
    /// Each field is two characters wide, behind a margin of so many: `##..[]`.
    Pairs(usize),
}

impl Separator {
    /// The separator of a line of numbers or names.
    pub fn of(line: &str) -> Self {
        DELIMITERS
            .into_iter()
            .find(|&it| line.contains(it))
            .map_or(Self::WhiteSpace, Self::Delimiter)
    }
}

pub struct Splitter {
    pub separator: Separator,
    /// A CSV parser for each delimiter. One takes a while to build, so it is kept from row to row.
    csv: [Option<csv_core::Reader>; DELIMITERS.len()],
}

impl Splitter {
    pub fn new(separator: Separator) -> Self {
        Self { separator, csv: Default::default() }
    }

    /// Visits each field of a row as it stands there, with any spaces and quotation marks.
    pub fn for_each<'a>(&mut self, row: &'a str, mut visit: impl FnMut(&'a str)) {
        let delimiter = match self.separator {
            // U+FE0F only asks that the character before it be drawn as an emoji.
            Separator::Nothing => return row.matches(|c| c != '\u{fe0f}').for_each(visit),
            Separator::WhiteSpace => return text::words(row).for_each(visit),
            Separator::Pairs(margin) => {
                return wide::cells(row, margin).map(wide::narrowed).for_each(visit);
            }
            Separator::Boxes => {
                let boxes = trim(row).split_terminator(']');
                return boxes.map(|it| trim(it).trim_start_matches('[')).for_each(visit);
            }
            Separator::Delimiter(delimiter) => delimiter,
        };
        let index = DELIMITERS.iter().position(|&it| it == delimiter).unwrap_or(0);
        // Rows come one at a time, and one in brackets may span lines: no byte of UTF-8 ends one.
        let csv = self.csv[index].get_or_insert_with(|| {
            ReaderBuilder::new()
                .delimiter(delimiter as u8)
                .terminator(Terminator::Any(0xff))
                .build()
        });
        csv.reset();
        // Only the parser's places in the row are used, and not its copy of each field.
        let (mut start, mut end, mut copy) = (0, 0, [0; 64]);
        while end < row.len() {
            let (result, bytes_read, _) = csv.read_field(&row.as_bytes()[end..], &mut copy);
            end += bytes_read;
            if let ReadFieldResult::Field { .. } = result {
                visit(&row[start..end - 1]);
                start = end;
            }
        }
        visit(&row[start..]);
    }
}

/// Whether a row starts with two cells that are [boxes](Separator::Boxes).
pub fn has_boxes(row: &str) -> bool {
    fn behind_box(text: &str) -> Option<&str> {
        let mut inside = text::trim_start(text).strip_prefix('[')?.chars();
        inside.next().filter(|&it| it != '[' && it != ']')?;
        inside.as_str().strip_prefix(']')
    }
    behind_box(text::split_line(row).0).and_then(behind_box).is_some()
}

/// Whether a row has delimiters, and 1 in each field that is not empty.
pub fn are_ones(row: &str) -> bool {
    row.contains(DELIMITERS) && row.contains('1') && loosely(row).all(|field| field == "1")
}

/// A field's value.
pub fn bare(field: &str) -> &str {
    trim(unquoted(trim(field)))
}

/// The fields that are not empty, whatever separates them. This only serves to tell what a line is.
pub fn loosely(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| DELIMITERS.contains(&c) || is_blank(c))
        .map(bare)
        .filter(|field| !field.is_empty())
}
