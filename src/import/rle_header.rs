//! The line `x = 3, y = 3, rule = B3/S23` above the cells of RLE.

use super::Reader;
use super::detect::is_rle_header;
use crate::base::error::Error;
use crate::pattern::text::{self, is_blank, split_line, split_while, trim, trim_start};

impl<'a> Reader<'a> {
    /// The stated size, and the body. The header may be missing, folded over several lines, or on
    /// one line with the cells.
    pub(super) fn header(&mut self, content: &'a str) -> Result<((u64, u64), &'a str), Error> {
        let (mut size, mut rest) = ([0; 2], trim_start(content));
        while is_rle_header(rest) || rest.starts_with('#') {
            let (line, mut below) = split_line(rest);
            if line.starts_with('#') {
                self.note(trim(line))?;
            } else {
                let fields = before_cells(line);
                self.header_fields(fields, &mut size)?;
                below = &rest[fields.len()..];
            }
            rest = trim_start(below);
        }
        Ok((size.into(), rest))
    }

    fn header_fields(&mut self, mut fields: &'a str, size: &mut [u64; 2]) -> Result<(), Error> {
        while !fields.is_empty() {
            let (key, rest) = split_while(fields, char::is_alphabetic);
            let rest = trim_start(rest).strip_prefix('=').filter(|_| !key.is_empty());
            let rest = rest.ok_or_else(|| self.expected(fields, "x, y or rule in the header"))?;
            let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(key));
            let (value, rest) = match trim_start(rest) {
                rest if is(&["x", "y"]) => split_while(rest, |c| !is_gap(c) && !"yYrR".contains(c)),
                // A rule has commas and spaces of its own.
                rest => rest.split_at(next_key(rest).unwrap_or(rest.len())),
            };
            let value = value.trim_end_matches(is_gap);
            if is(&["x", "y"]) {
                size[usize::from(is(&["y"]))] = self.number(value, "a size")?;
            } else if is(&["rule", "rules", "r"]) {
                self.set_rule(value)?;
            } else if is(&["gen", "generation"]) {
                self.pattern.generation = self.number(value, "a generation")?;
            } else {
                self.unknown_key = self.unknown_key.or(Some(key));
            }
            fields = rest.trim_start_matches(is_gap);
        }
        Ok(())
    }
}

fn is_gap(c: char) -> bool {
    c == ',' || c == ';' || is_blank(c)
}

/// Where the next `key =` starts. The `==` that ends a MAP rule has no word of its own before it.
fn next_key(fields: &str) -> Option<usize> {
    fields.match_indices('=').find_map(|(at, _)| {
        let with_key = fields[..at].trim_end_matches(is_blank);
        let before_key = with_key.trim_end_matches(char::is_alphabetic);
        (before_key.len() < with_key.len() && before_key.ends_with(is_gap))
            .then_some(before_key.len())
    })
}

/// A header's line up to the cells that a paste has joined to it, if there are any.
fn before_cells(line: &str) -> &str {
    let Some(end_of_row) = line.find(['$', '!']) else { return line };
    let is_rle = |c: char| c.is_ascii_digit() || "bo.ABCDE".contains(c) || is_blank(c);
    let fields = line[..end_of_row].trim_end_matches(is_rle);
    // That has also cut off the end of the last value, or all of it.
    let rest = &line[fields.len()..];
    let value = if fields.ends_with('=') { trim_start(rest) } else { rest };
    text::split_at_part(line, split_while(value, |c| !is_blank(c)).1).0
}
