//! From a text to the reader for it. A text that declares its format goes to that format's codec.
//! The rows of any other go to be [weighed](super::weigh).

use alloc::vec::Vec;

use super::columns::{self, Role};
use super::fields::{self, Rows, Separator, Splitter};
use super::heading::Heading;
#[cfg(feature = "json")]
use super::json;
use super::line::{self, Kind, resembles_apgcode};
use super::list::List;
use super::outline::{self, Line, Outline, Start};
use super::weigh::{self, Clues, Cut, Layout};
use super::{ReadOptions, brackets, foreign};
use crate::base::error::Error;
use crate::base::fallible::push;
use crate::format::Format;
use crate::format::text::parser::Parser;
use crate::format::text::{life105, life106, macrocell, rle};
use crate::pattern::Pattern;
use crate::pattern::text::{self, after, trim};

pub fn read(text: &str, options: &ReadOptions) -> Result<Pattern, Error> {
    let mut parser = Parser::new(text);
    let outline = Outline::of(&mut parser)?;
    let is_asked = |format| options.format.is_none_or(|asked| asked == format);
    match outline.header().filter(|&(format, _)| format != Format::Matrix && is_asked(format)) {
        Some((format, header)) => read_declared(&mut parser, &outline, format, header, options),
        None => read_undeclared(&mut parser, &outline, options),
    }?;
    parser.finish()
}

fn read_declared<'a>(
    parser: &mut Parser<'a>,
    outline: &Outline<'a>,
    format: Format,
    header: &'a str,
    options: &ReadOptions,
) -> Result<(), Error> {
    outline.read_above(parser, header, true)?;
    if format == Format::Rle {
        return rle::read(parser, outline.from(header));
    }
    // A paste may have joined the next lines to this one, where they would be lost.
    let rest = line::life_version(header)
        .map_or(header, |version| trim(&text::split_at_part(header, version).1[version.len()..]));
    let starts_with_number = text::words(rest).next().is_some_and(text::is_integer);
    if let Some(start) = rest.find(['#', '*', '$']).or(starts_with_number.then_some(0)) {
        return parser.end_of_line(&rest[start..]);
    }
    let below = text::split_line(outline.from(header)).1;
    match format {
        Format::Macrocell => macrocell::read(parser, outline.from(header)),
        Format::Life105 => life105::read(parser, below),
        _ => life106::read(parser, below, options.row_first == Some(true)),
    }
}

fn read_undeclared<'a>(
    parser: &mut Parser<'a>,
    outline: &Outline<'a>,
    options: &ReadOptions,
) -> Result<(), Error> {
    let starts = outline.starts();
    let last_line = outline.lines.last().map_or(parser.text, |it| &it.text[it.text.len()..]);
    let last_start = starts.last().map_or(last_line, |it| it.line.text);
    let above = outline.above(last_start);
    if matches!(options.format, None | Some(Format::Life106))
        && let Some(names) = column_names(above, starts.first())
    {
        return read_named_list(parser, outline, names, options);
    }
    let Some(&Start { line: last, .. }) = starts.last() else {
        return Err(outline.no_pattern(parser));
    };
    let cells = outline.from_start_of(last.text);
    let is_block = |line: &Line| {
        after(line.text, "#P").is_some_and(|rest| rest.is_empty() || text::is_pair(rest))
    };
    let codec = match options.format {
        None | Some(Format::Json | Format::Matrix | Format::Life106)
            if line::starts_json(cells) =>
        {
            Format::Json
        }
        Some(asked) => asked,
        None if last.kind == Kind::Rle => Format::Rle,
        None if above.iter().any(is_block) => Format::Life105,
        #[cfg(feature = "json")]
        None if json::is_array_of_arrays(cells) => Format::Json,
        None => Format::Matrix,
    };
    if matches!(codec, Format::Plaintext | Format::Matrix | Format::Csv | Format::Life106)
        && !resembles_apgcode(trim(cells))
    {
        return read_rows(parser, outline, &starts, options);
    }
    outline.read_above(parser, last.text, codec == Format::Rle && outline.header().is_some())?;
    match codec {
        #[cfg(feature = "json")]
        Format::Json => json::read(parser, cells, options),
        #[cfg(not(feature = "json"))]
        Format::Json => {
            Err(foreign::unsupported("this is JSON, and the library's json feature is off"))
        }
        Format::Rle => rle::read(parser, cells),
        Format::Macrocell => macrocell::read(parser, cells),
        Format::Life105 => {
            text::filled_lines(cells).try_for_each(|line| foreign::refuse_line(parser, line))?;
            life105::read(parser, cells)
        }
        Format::Matrix => read_apgcode(parser, trim(cells)),
        _ => Err(parser.broken(parser.text, format_args!("this is no {codec} file"))),
    }
}

fn read_apgcode(parser: &mut Parser, code: &str) -> Result<(), Error> {
    let object = Pattern::from_apgcode(code).map_err(|error| parser.locate(code, error))?;
    if parser.pattern.name.is_empty() {
        parser.pattern.name = object.name;
    }
    parser.pattern.cells = object.cells;
    Ok(())
}

/// The line that names a list's columns, or the comment right above the list in which NumPy does.
fn column_names<'a>(above: &[Line<'a>], start: Option<&Start>) -> Option<&'a str> {
    let commented = || {
        let names = trim(
            above
                .iter()
                .rfind(|it| start.is_none_or(|start| it.text.as_ptr() < start.line.text.as_ptr()))?
                .text
                .strip_prefix("# ")?,
        );
        columns::named_in(names)?.iter().all(|it| it.role != Role::Unknown).then_some(names)
    };
    above
        .iter()
        .find(|line| line.kind == Kind::ColumnNames)
        .map(|line| line.text)
        .or_else(commented)
}

fn read_named_list<'a>(
    parser: &mut Parser<'a>,
    outline: &Outline<'a>,
    names: &'a str,
    options: &ReadOptions,
) -> Result<(), Error> {
    outline.read_above(parser, names, false)?;
    let numbers = outline.above(names).iter().filter(|line| line.kind == Kind::Numbers);
    let heading = numbers
        .fold(Heading::default(), |heading, line| heading.with_line(line.text).unwrap_or(heading));
    let below = text::split_line(outline.from(names)).1;
    let bracketed = brackets::split(parser, text::trim_start(below))?;
    let mut list = List::new(options);
    let rows = bracketed.as_ref().map_or(Rows::Lines(below), |it| Rows::Items(&it.rows));
    list.add_named(parser, rows, &columns::named_in(names).unwrap_or_default())?;
    bracketed.filter(|it| !it.rest.is_empty()).inspect(|it| outline::skip_rest(parser, it.rest));
    list.finish(parser, &heading)
}

fn read_rows<'a>(
    parser: &mut Parser<'a>,
    outline: &Outline<'a>,
    starts: &[Start<'a>],
    options: &ReadOptions,
) -> Result<(), Error> {
    let (first, last) = (starts[0].line.text, starts[starts.len() - 1]);
    let line_above = outline
        .above(first)
        .last()
        .filter(|it| matches!(it.kind, Kind::Prose | Kind::ColumnNumbers));
    let mut clues = Clues {
        declared: outline
            .header()
            .filter(|&(format, _)| format == Format::Matrix)
            .map(|_| Layout::Table),
        suggested: None,
        title: line_above.filter(|it| it.kind == Kind::Prose).map(|it| it.text),
    };
    let (items, rest, start) =
        if let Some(bracketed) = brackets::split(parser, outline.from(last.line.text))? {
            clues.suggested = bracketed.are_tuples.then_some(Layout::List);
            (bracketed.rows, bracketed.rest, last)
        } else if let Some(names) = line_above
            && let Some((rows, rest)) = without_row_numbers(names.text, outline.from(first))?
        {
            clues.title = None;
            (rows, rest, starts[0])
        } else {
            let cut = |start: &Start<'a>| {
                let first_row = start.line.text;
                Cut {
                    heading: start.heading,
                    rows: Rows::Lines(outline.from_start_of(first_row)),
                    first_row,
                }
            };
            let cuts: Vec<_> = starts.iter().map(cut).collect();
            return weigh::read(parser, options, &cuts, clues, &mut |parser, row| {
                outline.read_above(parser, row, false)
            });
        };
    outline.read_above(parser, start.line.text, false)?;
    let first_row = items.first().map_or(start.line.text, |row| trim(row));
    let cut = Cut { heading: start.heading, rows: Rows::Items(&items), first_row };
    weigh::read(parser, options, &[cut], clues, &mut |_, _| Ok(()))?;
    if !trim(rest).is_empty() {
        outline::skip_rest(parser, text::trim_start(rest));
    }
    Ok(())
}

/// The rows of `text` and what follows them, if each starts with its number, as pandas and R write
/// them. The line of `names` above then has an empty corner, or lacks one.
fn without_row_numbers<'a>(
    names: &str,
    mut text: &'a str,
) -> Result<Option<(Vec<&'a str>, &'a str)>, Error> {
    let first_row = text::split_line(text).0;
    let has_corner =
        fields::loosely(names).next().is_some_and(|name| Role::of(name) == Role::Index);
    if !has_corner && fields::loosely(first_row).count() != fields::loosely(names).count() + 1 {
        return Ok(None);
    }
    let (mut splitter, mut rows, mut expected) =
        (Splitter::new(Separator::of(first_row)), Vec::new(), None);
    while !trim(text::split_line(text).0).is_empty() {
        let ((line, below), mut number) = (text::split_line(text), None);
        splitter.for_each(line, |field| _ = number.get_or_insert(field));
        let number = number.unwrap_or(line);
        match (fields::bare(number).parse::<u64>(), expected) {
            (Ok(found @ (0 | 1)), None) => expected = Some(found + 1),
            (Ok(found), Some(next)) if found == next => expected = Some(found + 1),
            _ if line::classify(trim(line)) == Kind::Prose && !rows.is_empty() => break,
            _ => return Ok(None),
        }
        let mut cells = text::split_at_part(line, number).1[number.len()..].chars();
        cells.next();
        push(&mut rows, cells.as_str())?;
        text = below;
    }
    // With no names in order above them, two rows that start with 0 and 1 are just rows.
    let is_sure = rows.len() > 2 || line::classify(names) == Kind::ColumnNumbers;
    Ok((is_sure && !rows.is_empty()).then_some((rows, text)))
}
