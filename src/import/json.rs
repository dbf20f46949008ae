//! JSON with a matrix or a list of coordinates, alone or somewhere inside an object.
//!
//! Values stay slices of the text, so no tree is built and each fault has its line and column.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::fmt;

use serde_core::de::{self, Deserializer as _, IgnoredAny, MapAccess, SeqAccess};
use serde_json::{Deserializer, value::RawValue};

use super::columns::{Column, Role};
use super::fields::{Cut, Rows, bare};
use super::heading::Heading;
use super::list::{self, CellList};
use super::options::ReadOptions;
use super::weigh::{Layout, Question};
use super::{brackets, mark::whole_number};
use crate::base::error::{Error, Warning, WarningKind};
use crate::base::fallible::{extend_text, push};
use crate::format::text::notes::label;
use crate::format::text::parser::{Parser, quote};
use crate::pattern::limits::MAX_UNORDERED_RUNS;
use crate::pattern::text::{self, same_name, trim, trim_start, unquoted};

/// How many objects deep the cells are looked for.
const MAX_DEPTH: usize = 4;

/// How many of the keys that were skipped a warning names, beside any that may hold a rule.
const MAX_NAMED_KEYS: usize = 8;

/// Words in a key that tell what its pairs of 0 and 1 are.
const LIST_WORDS: [&str; 6] = ["coord", "live", "point", "pair", "position", "xy"];
const MATRIX_WORDS: [&str; 4] = ["matrix", "grid", "board", "rows"];

const BIRTH_KEYS: [&str; 4] = ["b", "birth", "births", "born"];
const SURVIVAL_KEYS: [&str; 5] = ["s", "survival", "survivals", "survive", "survives"];

/// What an object says about its cells.
#[derive(Default)]
struct Found<'a> {
    /// The array of cells, with its key.
    cells: Option<(&'a str, &'a str)>,
    /// The counts of neighbours for birth and for survival.
    counts: [Option<&'a str>; 2],
    /// The width and the height, each after the depth of its key. The outermost counts.
    sides: [Option<(usize, u64)>; 2],
    /// A size whose order is not known, such as `[20, 30]`.
    size: Option<Heading<'a>>,
    /// A rule in some program's own notation.
    unknown_rule: Option<&'a str>,
    skipped_keys: Vec<&'a str>,
}

/// Whether a text is JSON rather than the rows that NumPy or Python print in almost the same way.
pub fn is_array_of_arrays(text: &str) -> bool {
    trim_start(text).strip_prefix('[').is_some_and(|rest| trim_start(rest).starts_with(['[', ']']))
        && serde_json::from_str::<IgnoredAny>(trim(text)).is_ok()
}

pub fn read<'a>(
    parser: &mut Parser<'a>,
    content: &'a str,
    options: &ReadOptions,
) -> Result<(), Error> {
    let root = trim(content);
    serde_json::from_str::<IgnoredAny>(root).map_err(|error| broken_json(parser, root, &error))?;
    let mut found = Found::default();
    found.search(parser, "", root, 0)?;
    if let Some((first, second)) = found.cells.and_then(|(_, array)| first_patterns(array)) {
        found.cells = None;
        found.search(parser, "", first, 0)?;
        second.inspect(|second| parser.skipped(second, "the patterns after the first"));
    }
    let Some((key, array)) = found.cells else {
        return Err(
            parser.broken(root, "this JSON holds neither a matrix nor a list of coordinates")
        );
    };
    found.settle_rule(parser)?;
    if let Some(first) = found.skipped_keys.first() {
        let keys: Vec<_> = found.skipped_keys.iter().map(|key| quote(key)).collect();
        parser.skipped(first, keys.join(", "));
    }
    let heading = match found.sides {
        [Some((_, cols)), Some((_, rows))] => Heading::of_size(root, (cols, rows)),
        _ => found.size.unwrap_or_default(),
    };

    let mut items = Vec::new();
    for_each_child(array, &mut |_, item| match items.len() {
        MAX_UNORDERED_RUNS => Err(parser.over_limit(item, MAX_UNORDERED_RUNS, "items in an array")),
        _ => push(&mut items, item),
    })?;
    let mut declared = None;
    match items.first().map(|item| item.as_bytes()[0]) {
        None | Some(b'{') => return read_objects(CellList::new(parser, options, heading), &items),
        Some(b'[') if is_nested(items[0]) => {
            let cause = "this array has more than two dimensions: save one board";
            return Err(parser.broken(array, cause));
        }
        Some(b'[') => items.iter_mut().for_each(|item| *item = brackets::inside(item)),
        Some(b'"') => items.iter_mut().for_each(|item| *item = unquoted(item)),
        Some(_) => {
            (items, declared) =
                (cut_into_rows(parser, array, &items, &heading)?, Some(Layout::Table))
        }
    }
    let is_matrix = mentions(key, &MATRIX_WORDS) || is_our_layout(root);
    let suggested = if mentions(key, &LIST_WORDS) {
        Some(Layout::List)
    } else {
        is_matrix.then_some(Layout::Table)
    };
    let question = Question { declared, suggested, ..Question::new(parser, options) };
    question.read(&[Cut { heading, rows: Rows::Items(&items) }])
}

/// Whether a value is an array of arrays or objects.
fn is_nested(value: &str) -> bool {
    value.strip_prefix('[').is_some_and(|rest| trim_start(rest).starts_with(['[', '{']))
}

/// Whether an array is spaced as we write a matrix: a row on each line, and no space within one.
/// Our first releases wrote nothing else that would tell two columns from coordinates.
fn is_our_layout(root: &str) -> bool {
    let rows = root.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]"));
    rows.is_some_and(|rows| rows.split("],\n [").all(|row| row.len() == "0,1".len()))
}

impl<'a> Found<'a> {
    /// Looks through a value for the cells, and for what it says about them.
    fn search(
        &mut self,
        parser: &mut Parser<'a>,
        key: &'a str,
        value: &'a str,
        depth: usize,
    ) -> Result<(), Error> {
        let is = |names: &[&str]| names.iter().any(|name| same_name(name, key));
        let (role, pattern) = (Role::of(key), &parser.pattern);
        match value.as_bytes()[0] {
            _ if value == "null" || value == "\"\"" => {}
            b'{' if depth < MAX_DEPTH => {
                let counts_before = self.counts;
                for_each_child(value, &mut |key, value| {
                    self.search(parser, key, value, depth + 1)
                })?;
                if role == Role::Rule && self.counts == counts_before {
                    self.unknown_rule = Some(value);
                }
            }
            b'"' if role == Role::Rule => parser.set_rule(unquoted(value))?,
            _ if role == Role::Rule => self.unknown_rule = Some(value),
            b'"' | b'[' | b'0'..=b'8'
                if is(&BIRTH_KEYS) && (key != "b" || !value.starts_with(char::is_numeric)) =>
            {
                self.counts[0] = Some(value)
            }
            b'"' | b'[' | b'0'..=b'8' if is(&SURVIVAL_KEYS) => self.counts[1] = Some(value),
            _ if role == Role::Generation => {
                parser.pattern.generation = list::generation(parser, bare(value))?
            }
            b'"' if is(&["name", "title"]) && pattern.name().is_none() => {
                parser.pattern.name = label(&string(value))?
            }
            b'"' if is(&["author"]) && pattern.author().is_none() => {
                parser.pattern.author = label(&string(value))?
            }
            b'"' if is(&["comment", "comments", "description"]) => add_comment(parser, value)?,
            b'[' if is(&["comments"]) => {
                for_each_child(value, &mut |_, line| add_comment(parser, line))?
            }
            _ if !is_nested(value)
                && is(&["size", "gridsize", "boardsize", "dimensions", "shape"]) =>
            {
                self.size = Heading::default().with_line(brackets::inside(value));
                self.size.is_none().then(|| self.skip(key));
            }
            b'[' => match self.cells {
                Some((earlier, array)) if rank(key, value) > rank(earlier, array) => {
                    self.skip(earlier);
                    self.cells = Some((key, value));
                }
                None if rank(key, value) > [false; 3] || depth == 0 => {
                    self.cells = Some((key, value))
                }
                _ => self.skip(key),
            },
            _ if is(&["width", "cols", "columns", "w"]) => self.set_side(0, key, value, depth),
            _ if is(&["height", "rows", "h"]) => self.set_side(1, key, value, depth),
            _ => self.skip(key),
        }
        Ok(())
    }

    fn set_side(&mut self, side: usize, key: &'a str, value: &str, depth: usize) {
        match whole_number(bare(value)).and_then(|len| len.try_into().ok()) {
            Some(len) if self.sides[side].is_none_or(|(outer, _)| depth < outer) => {
                self.sides[side] = Some((depth, len))
            }
            _ => self.skip(key),
        }
    }

    fn skip(&mut self, key: &'a str) {
        let may_matter = mentions(key, &["rule", "gen", "state", "step"]);
        let room = if may_matter { 2 * MAX_NAMED_KEYS } else { MAX_NAMED_KEYS };
        if self.skipped_keys.len() < room && !key.is_empty() {
            self.skipped_keys.push(key);
        }
    }

    /// Takes a rule such as `"birth": [3, 6], "survival": [2, 3]`, and warns of any other kind.
    fn settle_rule(&self, parser: &mut Parser<'a>) -> Result<(), Error> {
        /// No list of the counts from 0 to 8 needs more, however it is indented.
        const MAX_COUNTS_BYTES: usize = 1024;
        let counts = |value: &str| value.replace(|c| "[]\",".contains(c) || text::is_blank(c), "");
        match self.counts {
            [Some(birth), Some(survival)] if birth.len().max(survival.len()) < MAX_COUNTS_BYTES => {
                parser.set_rule_at(birth, &format!("B{}/S{}", counts(birth), counts(survival)))?;
            }
            [birth, survival] => {
                if let Some(rule) = self.unknown_rule.or(birth).or(survival) {
                    let warning = Warning::new(
                        WarningKind::Skipped,
                        format_args!("skipped the rule {}", quote(rule)),
                    );
                    parser.warn(rule, warning.or("if it is not Life", "rule", "RULE"));
                }
            }
        }
        Ok(())
    }
}

/// How likely an array is to be the cells: whether it holds more than plain numbers, whether its key
/// says so, and whether it holds more than strings. Of two that are equal, the first is taken.
fn rank(key: &str, array: &str) -> [bool; 3] {
    let is_named = ["data", "pattern"].iter().any(|name| same_name(name, key))
        || [&["cells"][..], &LIST_WORDS, &MATRIX_WORDS].iter().any(|it| mentions(key, it));
    let is_plain = !trim_start(&array[1..]).starts_with(['[', '{', '"', ']']);
    let is_named = is_named && !mentions(key, &["dead"]);
    [!is_plain, is_named, !is_named && is_nested(array)]
}

/// Reads cells such as `{"x": 1, "y": 2}`.
fn read_objects<'a>(mut list: CellList<'a, '_>, objects: &[&'a str]) -> Result<(), Error> {
    let mut record = Vec::new();
    for object in objects {
        record.clear();
        for_each_child(object, &mut |name, value| {
            push(&mut record, (Column { name, role: Role::of(name) }, bare(value)))
        })?;
        list.add_record(&record, object)?;
    }
    list.finish()
}

/// The rows of one long `array` of cells, which the stated width cuts.
fn cut_into_rows<'a>(
    parser: &Parser,
    array: &'a str,
    cells: &[&'a str],
    heading: &Heading,
) -> Result<Vec<&'a str>, Error> {
    let fits = |&(cols, rows): &(u64, u64)| cols.checked_mul(rows) == Some(cells.len() as u64);
    let Some((cols, _)) = heading.sizes(false).find(fits) else {
        let cause = format_args!(
            "an array of {} cells needs a width and a height that make as many",
            cells.len()
        );
        return Err(parser.broken(array, cause));
    };
    let mut rows = Vec::new();
    for row in cells.chunks(cols as usize) {
        push(&mut rows, text::spanning(array, row[0], row[row.len() - 1]))?;
    }
    Ok(rows)
}

fn add_comment(parser: &mut Parser, value: &str) -> Result<(), Error> {
    string(value).split('\n').try_for_each(|line| parser.comment_at(value, line))
}

/// A string's text. One so long that unescaping it could exhaust the memory keeps its escapes.
fn string(value: &str) -> Cow<'_, str> {
    let unescaped = Some(value)
        .filter(|it| it.len() <= 4096)
        .and_then(|it| serde_json::from_str::<String>(it).ok());
    unescaped.map_or(unquoted(value).into(), Cow::Owned)
}

fn broken_json(parser: &Parser, root: &str, error: &serde_json::Error) -> Error {
    let line = root.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(root);
    let at = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let message = format!("{error}");
    parser.broken(
        at,
        format_args!("broken JSON: {}", message.split(" at line ").next().unwrap_or_default()),
    )
}

/// The first two items of an array, if they are whole patterns: objects with an array and no `x`.
fn first_patterns(array: &str) -> Option<(&str, Option<&str>)> {
    let mut items = [None; 2];
    // An error only ends the walk.
    _ = for_each_child(array, &mut |_, item| {
        *items.iter_mut().find(|it| it.is_none()).ok_or(Error::Cancelled)? = Some(item);
        Ok(())
    });
    let first = items[0].filter(|it| it.starts_with('{') && it.contains('['))?;
    let mut is_no_cell =
        |key, _| if Role::of(key) == Role::X { Err(Error::Cancelled) } else { Ok(()) };
    for_each_child(first, &mut is_no_cell).ok().map(|()| (first, items[1]))
}

fn mentions(key: &str, words: &[&str]) -> bool {
    words.iter().any(|word| {
        key.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
    })
}

type Visit<'a, 'f> = &'f mut dyn FnMut(&'a str, &'a str) -> Result<(), Error>;

/// Visits the key and value of each member of a valid object, or each item of an array.
fn for_each_child<'a>(parent: &'a str, visit: Visit<'a, '_>) -> Result<(), Error> {
    let mut children = Children { visit, outcome: Ok(()) };
    // The text is valid, so this fails only because `visit` has stopped it short.
    _ = Deserializer::from_str(parent).deserialize_any(&mut children);
    children.outcome
}

struct Children<'a, 'f> {
    visit: Visit<'a, 'f>,
    outcome: Result<(), Error>,
}

impl<'a> de::Visitor<'a> for &mut Children<'a, '_> {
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

/// JSON Lines as one array, with each object still on its line. Any other text stays as it is.
pub fn join_lines(text: &str) -> Result<Cow<'_, str>, Error> {
    let is_object = |line: &str| line.starts_with("{\"") && line.ends_with('}');
    if text::filled_lines(text).take(2).filter(|line| is_object(line)).count() < 2 {
        return Ok(text.into());
    }
    let (mut array, mut before) = (String::new(), Some('['));
    for line in text::lines(text) {
        let comma = if trim(line).is_empty() { None } else { before.replace(',') };
        extend_text(&mut array, comma.into_iter().chain(line.chars()).chain(['\n']))?;
    }
    extend_text(&mut array, "]".chars())?;
    Ok(array.into())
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
