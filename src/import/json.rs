//! JSON with a matrix or a list of coordinates, alone or somewhere inside an object.
//!
//! Values stay slices of the text, so no tree is built and each fault has its line and column.

use alloc::{string::String, vec::Vec};
use core::fmt;

use serde_core::de::{self, Deserializer as _, IgnoredAny, MapAccess, SeqAccess};
use serde_json::{Deserializer, value::RawValue};

use super::{
    Reader,
    coordinates::{is_state, is_x, says_dead},
    detect::is_json,
    quote,
    table::Separator,
};
use crate::base::error::Error;
use crate::base::error::FileErrorKind::{Limit, Syntax};
use crate::base::fallible::push;
use crate::format::Format;
use crate::format::same_name;
use crate::pattern::cells::Cells;
use crate::pattern::limits;
use crate::pattern::text::{self, trim, trim_start, unquoted};

/// How many objects deep the cells are looked for.
const MAX_DEPTH: usize = 4;

const RULE_KEYS: [&str; 3] = ["rule", "rules", "rulestring"];

/// Words in a key that tell what its pairs of 0 and 1 are.
const LIST_WORDS: [&str; 6] = ["coord", "live", "point", "pair", "position", "xy"];
const MATRIX_WORDS: [&str; 4] = ["matrix", "grid", "board", "rows"];

/// What an object says about its cells.
#[derive(Default)]
struct Found<'a> {
    /// The array of cells, with its key.
    cells: Option<(&'a str, &'a str)>,
    /// The key of a second array that could have been the cells.
    rival: Option<&'a str>,
    /// A rule in some program's own notation.
    odd_rule: Option<&'a str>,
    /// The width and the height, each after the depth of its key. The outermost counts.
    sides: [Option<(usize, u64)>; 2],
}

impl Found<'_> {
    fn note_side(&mut self, side: usize, depth: usize, value: &str) {
        if let Ok(len) = value.parse()
            && self.sides[side].is_none_or(|(outer, _)| depth < outer)
        {
            self.sides[side] = Some((depth, len));
        }
    }
}

/// How likely an array is to be the cells. Of two that are equal, the first is taken.
#[derive(PartialEq, PartialOrd)]
struct Rank {
    /// Whether it holds more than plain numbers, or nothing.
    has_parts: bool,
    is_named: bool,
}

impl Rank {
    fn of(key: &str, array: &str) -> Self {
        let is_named = ["data", "pattern"].iter().any(|name| same_name(name, key))
            || [&["cells"][..], &LIST_WORDS, &MATRIX_WORDS].iter().any(|it| mentions(key, it));
        Self {
            has_parts: trim_start(&array[1..]).starts_with(['[', '{', '"', ']']),
            is_named: is_named && !mentions(key, &["dead"]),
        }
    }
}

/// Whether a text that starts with a bracket is JSON, and not rows that NumPy or Python printed.
pub fn is_valid(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

pub fn has_escapes(text: &str) -> bool {
    text.contains('\\') && is_json(text)
}

/// The same JSON with only the escapes that it needs, so that a string can be read where it lies.
/// Python writes `█` as `\u2588`, and PHP the `/` of a rule as `\/`.
pub fn unescape(mut text: &str) -> Result<String, Error> {
    let mut plain = String::new();
    plain.try_reserve_exact(text.len())?;
    while let Some(at) = text.find('\\') {
        plain.push_str(&text[..at]);
        let escape = &text[at..];
        let len = match escaped_char(escape) {
            Some((c, len)) if c >= ' ' && c != '"' && c != '\\' => {
                plain.push(c);
                len
            }
            _ => {
                let len = escape.ceil_char_boundary(2);
                plain.push_str(&escape[..len]);
                len
            }
        };
        text = &escape[len..];
    }
    plain.push_str(text);
    Ok(plain)
}

/// The character of the `\/`, the `\u` or the pair of them that `text` starts with, and its length.
fn escaped_char(text: &str) -> Option<(char, usize)> {
    const UNIT_LEN: usize = r"\u0000".len();
    if text.starts_with(r"\/") {
        return Some(('/', 2));
    }
    let unit = |index: usize| {
        let digits = text.get(index * UNIT_LEN..(index + 1) * UNIT_LEN)?.strip_prefix(r"\u")?;
        u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
    };
    let c = char::decode_utf16((0..2).map_while(unit)).next()?.ok()?;
    Some((c, c.len_utf16() * UNIT_LEN))
}

impl<'a> Reader<'a> {
    pub(super) fn json(&mut self, content: &'a str) -> Result<Cells, Error> {
        let root = trim(content);
        serde_json::from_str::<IgnoredAny>(root).map_err(|error| self.broken_json(root, &error))?;
        let mut found = Found::default();
        self.search("", root, 0, &mut found)?;
        if let Some((first, second)) = found.cells.and_then(|(_, array)| first_patterns(array)) {
            found.cells = None;
            self.search("", first, 0, &mut found)?;
            if let Some(second) = second {
                self.warn(second, "skipped the patterns after the first");
            }
        }
        let Some((key, array)) = found.cells else {
            let cause = "this JSON holds neither a matrix nor a list of coordinates";
            return Err(self.error(Syntax, root, cause));
        };
        if let Some(rival) = found.rival {
            self.warn(
                rival,
                format_args!("read the cells under {}, and skipped {}", quote(key), quote(rival)),
            );
        }
        if let Some(rule) = found.odd_rule {
            let advice = self.options.advice("rule", "RULE");
            self.warn(
                rule,
                format_args!("skipped the rule {}; if it is not Life, {advice}", quote(rule)),
            );
        }
        let mut items = Vec::new();
        for_each_child(array, |_, item| {
            if items.len() == limits::MAX_UNORDERED_RUNS {
                let limit = limits::MAX_UNORDERED_RUNS;
                return Err(self.error(
                    Limit,
                    item,
                    format_args!("a JSON list is limited to {limit} items"),
                ));
            }
            push(&mut items, item)
        })?;
        let [cols, rows] = found.sides.map(|side| side.map(|(_, len)| len));
        let size = cols.zip(rows);
        match items.first().map(|item| item.as_bytes()[0]) {
            Some(b'"') => {
                items.iter_mut().for_each(|row| *row = unquoted(row));
                if items[0].contains(',') && self.is_json_list(key, &items, size) {
                    return self.json_list(&items, size);
                }
                self.json_matrix(&items, None, size)
            }
            Some(b'[') if trim_start(&items[0][1..]).starts_with(['[', '{']) => Err(self.error(
                Syntax,
                array,
                "this array has more than two dimensions: save one board",
            )),
            Some(b'[') if !self.is_json_list(key, &items, size) => {
                self.json_matrix(&items, Some(Separator::Delimiter(',')), size)
            }
            None | Some(b'[' | b'{') => self.json_list(&items, size),
            Some(_) => self.flat_matrix(array, &items, size),
        }
    }

    /// Looks through a value for the cells, and for what it says about them.
    fn search(
        &mut self,
        key: &'a str,
        value: &'a str,
        depth: usize,
        found: &mut Found<'a>,
    ) -> Result<(), Error> {
        let is = |names: &[&str]| names.iter().any(|name| same_name(name, key));
        match value.as_bytes()[0] {
            _ if value == "null" || value == "\"\"" => {}
            b'"' if is(&RULE_KEYS) => self.set_rule(unquoted(value))?,
            _ if is(&RULE_KEYS) => found.odd_rule = Some(value),
            b'{' if depth < MAX_DEPTH => {
                for_each_child(value, |key, value| self.search(key, value, depth + 1, found))?
            }
            b'[' => {
                let rank = Rank::of(key, value);
                let is_nested = trim_start(&value[1..]).starts_with(['[', '{']);
                match found.cells {
                    _ if !is_nested && mentions(key, &["size"]) => {}
                    _ if !is_nested && !rank.is_named && depth > 0 => {}
                    None => found.cells = Some((key, value)),
                    Some((earlier, array)) if rank > Rank::of(earlier, array) => {
                        (found.cells, found.rival) = (Some((key, value)), Some(earlier));
                    }
                    Some(_) => found.rival = found.rival.or(Some(key)),
                }
            }
            b'"' if is(&["name", "title"]) && self.pattern.name().is_none() => {
                self.pattern.name = short_string(value)
                    .map_or(Ok(Default::default()), |it| super::notes::label(&it))?
            }
            _ if is(&["generation", "gen"]) => self.pattern.generation = value.parse().unwrap_or(0),
            _ if is(&["width", "cols", "columns", "w"]) => found.note_side(0, depth, value),
            _ if is(&["height", "rows", "h"]) => found.note_side(1, depth, value),
            _ => {}
        }
        Ok(())
    }

    /// Whether arrays are coordinates. Pairs of 0 and 1 may be the rows of a narrow matrix too.
    fn is_json_list(&mut self, key: &str, items: &[&'a str], size: Option<(u64, u64)>) -> bool {
        match self.options.format {
            Some(Format::Life106) => return true,
            Some(Format::Matrix) => return false,
            _ => {}
        }
        let (mut is_binary, mut has_fault) = (true, false);
        for item in items {
            match self.json_pair(item) {
                Ok(pair) => is_binary &= matches!(pair, (0 | 1, 0 | 1)),
                // A list with a fault in it is still a list, which makes for the better message.
                Err(_) if !has_fault && text::count_byte(item, b',') == 1 => has_fault = true,
                Err(_) => return !is_binary,
            }
        }
        // There are only four such pairs, and a list has no reason to repeat one.
        if !is_binary || has_fault || items.len() > 4 || mentions(key, &MATRIX_WORDS) {
            return !is_binary;
        }
        if mentions(key, &LIST_WORDS) || size.is_some_and(|size| size != (2, items.len() as u64)) {
            return true;
        }
        let advice = self.options.advice("input-format", "coordinates");
        self.warn(
            items[0],
            format_args!("read as a matrix two cells wide; for coordinates, {advice}"),
        );
        false
    }

    fn json_matrix(
        &mut self,
        rows: &[&'a str],
        separator: Option<Separator>,
        size: Option<(u64, u64)>,
    ) -> Result<Cells, Error> {
        let cells = self.table_of(rows, separator)?;
        if let Some(((cols, rows), drawn)) = size.zip(self.pattern.extent)
            && (cols, rows) != (drawn.cols, drawn.rows)
        {
            let message = format_args!("the size is {cols}x{rows}, but the rows make");
            self.warn(
                self.text,
                format_args!("{message} {}x{}, which was taken", drawn.cols, drawn.rows),
            );
        }
        Ok(cells)
    }

    fn json_list(
        &mut self,
        mut items: &[&'a str],
        mut size: Option<(u64, u64)>,
    ) -> Result<Cells, Error> {
        if let ([first, rest @ ..], Some(true)) = (items, self.options.size_line) {
            let (cols, rows) = self.json_pair(first)?;
            (size, items) = (Some((cols.unsigned_abs(), rows.unsigned_abs())), rest);
        }
        let mut runs = Vec::new();
        for item in items {
            let cell = if item.starts_with('{') {
                self.named_pair(item)?
            } else {
                Some(self.json_pair(item)?)
            };
            cell.map_or(Ok(()), |cell| self.add_cell(&mut runs, cell, item))?;
        }
        match items.first() {
            Some(first) if first.starts_with('{') => self.warn_of_unknown_key(first)?,
            Some(first) if size.is_none() => self.warn_of_size(first, &runs),
            _ => {}
        }
        self.place_list_in(runs, size)
    }

    fn json_pair(&self, item: &str) -> Result<(i64, i64), Error> {
        self.pair(item.strip_suffix(']').unwrap_or(item))
    }

    /// A key that means nothing here may yet say that a cell is dead.
    fn warn_of_unknown_key(&mut self, object: &'a str) -> Result<(), Error> {
        let mut unknown = None;
        for_each_child(object, |key, _| {
            unknown = unknown.or(Some(key).filter(|key| is_x(key).is_none() && !is_state(key)));
            Ok(())
        })?;
        if let Some(key) = unknown {
            self.warn(key, format_args!("skipped the key {} of each cell", quote(key)));
        }
        Ok(())
    }

    /// The cell in `{"x": 1, "y": 2}`, unless the object says that it is dead.
    fn named_pair(&self, object: &'a str) -> Result<Option<(i64, i64)>, Error> {
        let (mut x, mut y, mut is_alive) = (None, None, true);
        for_each_child(object, |key, value| {
            match is_x(key) {
                Some(true) => x = Some(self.coordinate(unquoted(value))?),
                Some(false) => y = Some(self.coordinate(unquoted(value))?),
                None if is_state(key) => is_alive = !says_dead(unquoted(value)),
                None => {}
            }
            Ok(())
        })?;
        let cell = x.zip(y).ok_or_else(|| self.expected(object, "an object with x and y"))?;
        Ok(is_alive.then_some(cell))
    }

    /// One long array, which the object's width cuts into rows.
    fn flat_matrix(
        &mut self,
        array: &'a str,
        items: &[&'a str],
        size: Option<(u64, u64)>,
    ) -> Result<Cells, Error> {
        let fits = |&(cols, rows): &(u64, u64)| cols.checked_mul(rows) == Some(items.len() as u64);
        let Some((cols, _)) = size.filter(fits) else {
            let cause = format_args!(
                "an array of {} cells needs a width and a height that make as many",
                items.len()
            );
            return Err(self.error(Syntax, array, cause));
        };
        let mut rows = Vec::new();
        for row in items.chunks(cols as usize) {
            let (from_first, last) = (text::split_at_part(array, row[0]).1, row[row.len() - 1]);
            push(
                &mut rows,
                &from_first[..text::split_at_part(from_first, last).0.len() + last.len()],
            )?;
        }
        self.table_of(&rows, Some(Separator::Delimiter(',')))
    }

    fn broken_json(&self, root: &str, error: &serde_json::Error) -> Error {
        let line = root.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(root);
        let at = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        let message = alloc::format!("{error}");
        let cause = message.split(" at line ").next().unwrap_or_default();
        self.error(Syntax, at, format_args!("broken JSON: {cause}"))
    }
}

/// The first two items of an array, if they are whole patterns: objects with an array and no `x`.
fn first_patterns(array: &str) -> Option<(&str, Option<&str>)> {
    let mut items = [None; 2];
    // An error only ends the walk.
    _ = for_each_child(array, |_, item| {
        *items.iter_mut().find(|it| it.is_none()).ok_or(Error::Cancelled)? = Some(item);
        Ok(())
    });
    let first = items[0].filter(|it| it.starts_with('{') && it.contains('['))?;
    let is_no_cell = |key, _| if is_x(key) == Some(true) { Err(Error::Cancelled) } else { Ok(()) };
    for_each_child(first, is_no_cell).ok().map(|()| (first, items[1]))
}

fn mentions(key: &str, words: &[&str]) -> bool {
    let has = |word: &&str| {
        key.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
    };
    words.iter().any(has)
}

/// A string's text, unless it is so long that unescaping it could exhaust the memory.
fn short_string(value: &str) -> Option<String> {
    serde_json::from_str(Some(value).filter(|value| value.len() <= 4096)?).ok()
}

/// Visits the key and value of each member of a valid object, or each item of an array.
fn for_each_child<'a>(
    parent: &'a str,
    visit: impl FnMut(&'a str, &'a str) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut children = Children { visit, outcome: Ok(()) };
    // The text is valid, so this fails only because `visit` has stopped it short.
    _ = Deserializer::from_str(parent).deserialize_any(&mut children);
    children.outcome
}

struct Children<F> {
    visit: F,
    outcome: Result<(), Error>,
}

impl<'a, F: FnMut(&'a str, &'a str) -> Result<(), Error>> de::Visitor<'a> for &mut Children<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while self.outcome.is_ok()
            && let Some(item) = items.next_element::<&RawValue>()?
        {
            self.outcome = (self.visit)("", item.get());
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
        while self.outcome.is_ok()
            && let Some((key, value)) = members.next_entry::<&RawValue, &RawValue>()?
        {
            self.outcome = (self.visit)(unquoted(key.get()), value.get());
        }
        Ok(())
    }
}
