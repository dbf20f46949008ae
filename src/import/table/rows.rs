//! Which lines of a text are a table's rows. The doubt is over those that start with `#`, which is
//! both a common mark and the start of a comment, and over a size that looks like a row.

use super::mark::Mark;
use super::survey::{MAX_MARKS, Misfit, Survey};
use crate::import::ReadOptions;
use crate::import::{detect::is_comment, heading::Heading};
use crate::pattern::text::{self, is_blank, trim};

/// The lines from a table's first row on, and what they hold.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub text: &'a str,
    pub survey: Survey,
    /// Whether lines that are [drawn](is_drawn) with `#` are rows.
    has_hash_rows: bool,
}

impl<'a> Rows<'a> {
    /// The table in `text`, and the size above it.
    pub fn find(
        text: &'a str,
        options: &ReadOptions,
    ) -> Result<(Option<Heading<'a>>, Self), Misfit<'a>> {
        let whole = Self::of(text, options);
        if let Some((heading, rows)) = Self::symbols_under_size(text, options, whole.as_ref().ok())
        {
            return Ok((Some(heading), rows));
        }
        let is_whole =
            whole.as_ref().is_ok_and(|rows| rows.survey.is_rectangular && rows.survey.rows > 1);
        if !options.size_line.unwrap_or(!is_whole) {
            return whole.map(|rows| (None, rows));
        }
        let is_plausible =
            |heading: &Heading| options.size_line == Some(true) || heading.is_plausible();
        // Ragged rows such as 111 and 1 would pass for the size of one more.
        let is_picture = whole.as_ref().is_ok_and(|rows| {
            rows.survey.separator == super::Separator::Nothing && rows.survey.rows > 2
        });
        let fewest_rows = if is_picture && options.size_line.is_none() { 2 } else { 1 };
        let (mut first, mut misfit) = (None::<(Heading, Self)>, None);
        for heading in Heading::candidates(text).filter(is_plausible) {
            match Self::of(heading.rest, options) {
                Ok(rows) if rows.survey.rows < fewest_rows => {}
                Ok(rows) if rows.has_height_in(&heading) && heading.numbers().len() > 1 => {
                    return Ok((Some(heading), rows));
                }
                Ok(rows) => {
                    let is_better = |(_, earlier): &(_, Self)| {
                        rows.survey.is_rectangular && !earlier.survey.is_rectangular
                    };
                    if first.as_ref().is_none_or(is_better) {
                        first = Some((heading, rows));
                    }
                }
                Err(later) => misfit = Some(later),
            }
        }
        match (whole, first) {
            (Ok(whole), Some((heading, rows))) => {
                // Numbers such as 10 are rows too, but here they would spoil a rectangle.
                let spoils = rows.survey.is_rectangular && !whole.survey.is_rectangular;
                let width = rows.iter().map(|row| trim(row).len() as u64).find(|&len| len > 0);
                let is_a_side = rows.has_height_in(&heading) || width == Some(heading.numbers()[0]);
                // A wrong size in the table's own marks is likelier rows, unless more of them follow.
                let numbers = heading.numbers().len() as u64;
                let stands_out =
                    numbers < rows.survey.rows || !whole.survey.marks().all(|mark| rows.has(mark));
                let is_size = spoils && (is_a_side || (numbers > 1 && stands_out));
                let is_size = is_size || options.size_line == Some(true);
                Ok(if is_size { (Some(heading), rows) } else { (None, whole) })
            }
            (Ok(whole), None) => Ok((None, whole)),
            (Err(_), Some((heading, rows))) => Ok((Some(heading), rows)),
            (Err(first), None) => Err(misfit.unwrap_or(first)),
        }
    }

    /// Numbers above a table that is drawn with a symbol are its size. The `whole` text may pass for
    /// a table too, with a digit for a second mark, or with the rows of `#` for comments.
    fn symbols_under_size(
        text: &'a str,
        options: &ReadOptions,
        whole: Option<&Self>,
    ) -> Option<(Heading<'a>, Self)> {
        let whole = whole.filter(|_| options.size_line != Some(false))?;
        let has_hashes = !whole.has_hash_rows && text.contains('#');
        if !has_hashes && !whole.live_marks().any(Mark::is_symbol) {
            return None;
        }
        Heading::candidates(text).filter(Heading::is_plausible).find_map(|heading| {
            let rows = Self::of(heading.rest, options).ok()?;
            let has_symbols =
                rows.live_marks().count() > 0 && rows.live_marks().all(Mark::is_symbol);
            let is_size =
                has_hashes || !whole.survey.is_rectangular || rows.has_height_in(&heading);
            (has_symbols && is_size).then_some((heading, rows))
        })
    }

    /// The marks that could be alive.
    fn live_marks(&self) -> impl Iterator<Item = Mark> + '_ {
        self.survey.marks().filter(|mark| mark.dead_rank().is_none())
    }

    /// Numbers at the top that were taken for ragged rows, though the rest is a rectangle.
    pub fn possible_size(&self, options: &ReadOptions) -> Option<Heading<'a>> {
        let is_in_doubt = options.size_line.is_none() && !self.survey.is_rectangular;
        Heading::candidates(self.text).take_while(|_| is_in_doubt).find(|heading| {
            heading.numbers().iter().all(|&number| number > 1)
                && Self::of(heading.rest, options)
                    .is_ok_and(|rest| rest.survey.is_rectangular && rest.survey.rows > 1)
        })
    }

    /// The table that starts with the first line of `text`.
    pub fn of(text: &'a str, options: &ReadOptions) -> Result<Self, Misfit<'a>> {
        let max_marks = if options.alive.is_some() { MAX_MARKS } else { 2 };
        let attempt = |has_hash_rows| {
            let rows = text::lines(text).filter(move |line| !is_note(trim(line), has_hash_rows));
            Survey::of(rows, max_marks).map(|survey| Self { text, survey, has_hash_rows })
        };
        let is_decorated = |rows: &Self| {
            rows.may_be_ruled_off() || (options.alive.is_none() && rows.is_between_hashes())
        };
        match attempt(true) {
            Ok(rows) if rows.has(Mark::Symbol('#')) && is_decorated(&rows) => {
                // A `#` that is left inside a row shows that the others are cells too.
                attempt(false).map(|bare| if bare.has(Mark::Symbol('#')) { rows } else { bare })
            }
            Err(_) if text.contains('#') => attempt(false),
            result => result,
        }
    }

    /// Whether this may be a plaintext picture of live cells alone, with a line of `#` or `-` that
    /// only decorates it. As a row, such a line would be as wide as the others.
    pub fn may_be_ruled_off(&self) -> bool {
        let is_uneven = !self.survey.is_rectangular || self.survey.is_staggered;
        is_uneven && self.survey.marks().any(Mark::is_plaintext_live)
    }

    /// Whether this is such a picture, with `#` only in whole lines above and below it.
    fn is_between_hashes(&self) -> bool {
        let is_ruled = |row: &&str| trim(row).bytes().all(|c| c == b'#');
        let mut below = self.iter().skip_while(is_ruled).skip_while(|row| !row.contains('#'));
        self.survey.marks().any(Mark::is_plaintext_live) && below.all(|row| is_ruled(&row))
    }

    /// Whether it is more than a word or a number that happens to have two letters or digits.
    pub fn is_convincing(&self) -> bool {
        let is_usual = |mark: Mark| mark.dead_rank().or(mark.live_rank()).is_some();
        let is_rle = self.has(Mark::Symbol('$')) && self.has(Mark::Symbol('o'));
        let is_word = self.survey.rows == 1 && self.survey.separator == super::Separator::Nothing;
        self.survey.rows > 0 && !is_rle && (!is_word || self.survey.marks().all(is_usual))
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.survey.marks().any(|found| found == mark)
    }

    pub fn is_note(&self, line: &str) -> bool {
        is_note(trim(line), self.has_hash_rows)
    }

    /// The rows, blank ones too.
    pub fn iter(&self) -> impl Iterator<Item = &'a str> + Clone {
        text::lines(self.text).filter(|line| !self.is_note(line))
    }

    pub fn has_height_in(&self, heading: &Heading) -> bool {
        // A blank line may be a row or not.
        let heights = self.survey.rows..=self.iter().count() as u64;
        heading.sizes().iter().any(|(_, rows)| heights.contains(rows))
    }
}

/// Whether a trimmed line is a comment.
pub fn is_note(line: &str, has_hash_rows: bool) -> bool {
    is_comment(line) && !(has_hash_rows && is_drawn(line))
}

/// Whether a trimmed line that starts with `#` looks more like cells than like words: it has one
/// other mark, or is a border around dots and one other.
pub fn is_drawn(line: &str) -> bool {
    let is_tag =
        matches!(line.as_bytes(), [b'#', tag] if b"CDNP".contains(&tag.to_ascii_uppercase()));
    let is_border = line.len() > 3 && line.ends_with('#');
    let is_gap = |c: char| is_blank(c) || ",;|".contains(c) || (is_border && c == '.');
    let mut others = line.chars().filter(|&c| c != '#' && !is_gap(c));
    let other = others.next();
    let is_word =
        line.starts_with("# ") && other.is_some_and(|c| c.is_alphabetic() && !"OoXx".contains(c));
    line.starts_with('#') && !is_tag && !is_word && others.all(|c| Some(c) == other)
}
