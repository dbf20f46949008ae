//! From a text to the reader for it. A text that declares its format goes to that format's codec.
//! The rows of any other go to be [weighed](super::weigh).

use alloc::vec::Vec;

use super::columns::{self, Role};
use super::fields::{self, Cut, Rows, Separator, Splitter};
use super::heading::Heading;
#[cfg(feature = "json")]
use super::json;
use super::line::{self, Kind, resembles_apgcode};
use super::list::CellList;
use super::options::ReadOptions;
use super::outline::{self, ClassifiedLine, TextOutline};
use super::weigh::{Layout, Question};
use super::{brackets, foreign};
use crate::base::error::Error;
use crate::base::fallible::push;
use crate::format::Format;
use crate::format::text::parser::Parser;
use crate::format::text::{life105, life106, macrocell, rle};
use crate::pattern::Pattern;
use crate::pattern::text::{self, after, trim};

struct Dispatcher<'a, 'b> {
    parser: Parser<'a>,
    outline: TextOutline<'a>,
    options: &'b ReadOptions,
}

pub fn read(text: &str, options: &ReadOptions) -> Result<Pattern, Error> {
    let mut parser = Parser::new(text);
    let mut dispatcher = Dispatcher { outline: TextOutline::of(&mut parser)?, parser, options };
    let is_asked = |format| options.format.is_none_or(|asked| asked == format);
    match dispatcher.outline.header() {
        Some((format, header)) if format != Format::Matrix && is_asked(format) => {
            dispatcher.read_declared(format, header)
        }
        _ => dispatcher.read_undeclared(),
    }?;
    dispatcher.parser.finish()
}

impl<'a> Dispatcher<'a, '_> {
    fn read_declared(&mut self, format: Format, header: &'a str) -> Result<(), Error> {
        let (parser, content) = (&mut self.parser, self.outline.text_from(header));
        self.outline.read_above(parser, header, true)?;
        if format == Format::Rle {
            return rle::read(parser, content);
        }
        // A paste may have joined the next lines to this one, where they would be lost.
        let mut words = text::words(header).skip_while(|word| !word.contains(['.', ']'])).skip(1);
        if let Some(joined) = words.find(|it| {
            it.contains(['#', '*', '$']) || (format != Format::Macrocell && text::is_integer(it))
        }) {
            return parser.end_of_line(text::split_at_part(header, joined).1);
        }
        let (below, is_row_first) =
            (text::split_line(content).1, self.options.row_first == Some(true));
        match format {
            Format::Macrocell => macrocell::read(parser, content),
            Format::Life105 => life105::read(parser, below),
            _ => life106::read(parser, below, is_row_first),
        }
    }

    fn read_undeclared(&mut self) -> Result<(), Error> {
        let (cuts, asked) = (self.outline.cuts(self.options.alive.is_some()), self.options.format);
        let end = &self.parser.text[self.parser.text.len()..];
        let [top, first_row] =
            [cuts.first(), cuts.last()].map(|cut| cut.map_or(end, |it| it.first_row()));
        let above = self.outline.above(first_row);
        let names = above.iter().find(|it| it.kind == Kind::ColumnNames).map(|it| it.text);
        let names = names.or_else(|| commented_names(self.outline.above(top).last()?.text));
        if let Some(names) = names.filter(|_| matches!(asked, None | Some(Format::Life106))) {
            return self.read_named_list(names);
        } else if cuts.is_empty() {
            return Err(self.outline.no_pattern(&self.parser));
        }
        let cells = self.outline.text_from(first_row);
        let is_block = |it: &ClassifiedLine| {
            after(it.text, "#P").is_some_and(|rest| rest.is_empty() || text::is_pair(rest))
        };
        // A list of strings is read as Python and C write it, which JSON would refuse.
        let is_json = line::starts_json(cells)
            && !brackets::nested(cells)
                .is_some_and(|it| brackets::starts_with_string(it) && it.contains([']', '}']));
        let format = match asked {
            None | Some(Format::Matrix | Format::Life106) if is_json => Format::Json,
            None if line::classify(first_row) == Kind::Rle => Format::Rle,
            None if above.iter().any(is_block) => Format::Life105,
            #[cfg(feature = "json")]
            None if json::is_array_of_arrays(cells) => Format::Json,
            None if resembles_apgcode(trim(cells)) => return self.read_apgcode(trim(cells)),
            None | Some(Format::Plaintext | Format::Matrix | Format::Csv | Format::Life106) => {
                return self.read_rows(&cuts);
            }
            Some(asked) => asked,
        };
        let parser = &mut self.parser;
        self.outline.read_above(parser, first_row, false)?;
        match format {
            #[cfg(feature = "json")]
            Format::Json => json::read(parser, cells, self.options),
            #[cfg(not(feature = "json"))]
            Format::Json => Err(foreign::unsupported("this is JSON, and the json feature is off")),
            Format::Rle => rle::read(parser, cells),
            Format::Macrocell => macrocell::read(parser, cells),
            Format::Life105 => {
                text::filled_lines(cells)
                    .try_for_each(|line| foreign::refuse_line(parser, line))?;
                life105::read(parser, self.outline.text_from_line_of(first_row))
            }
            _ => Err(parser.broken(parser.text, format_args!("this is no {format} file"))),
        }
    }

    fn read_apgcode(&mut self, code: &str) -> Result<(), Error> {
        self.outline.read_above(&mut self.parser, code, false)?;
        let object =
            Pattern::from_apgcode(code).map_err(|error| self.parser.locate(code, error))?;
        if self.parser.pattern.name.is_empty() {
            self.parser.pattern.name = object.name;
        }
        self.parser.pattern.cells = object.cells;
        Ok(())
    }

    fn read_named_list(&mut self, names: &'a str) -> Result<(), Error> {
        self.outline.read_above(&mut self.parser, names, false)?;
        let numbers = self.outline.above(names).iter().filter(|line| line.kind == Kind::Numbers);
        let heading =
            numbers.fold(Heading::default(), |it, line| it.with_line(line.text).unwrap_or(it));
        let below = text::split_line(self.outline.text_from(names)).1;
        // pandas and R print the names behind an empty corner, above the numbers of the rows.
        let is_printed = self.outline.text_from_line_of(names).starts_with(' ')
            && !text::words(names).any(|it| Role::of(it) == Role::Index)
            && Separator::of(names) == Separator::WhiteSpace;
        let (header, start) =
            (ClassifiedLine { text: names, kind: Kind::ColumnNames }, text::trim_start(below));
        let mut items = if is_printed { without_row_numbers(&header, start)? } else { None };
        if items.is_none() {
            items = brackets::split(&self.parser, start)?.map(|it| (it.rows, it.rest));
        }
        let rows = items.as_ref().map_or(Rows::Lines(below), |it| Rows::Items(&it.0));
        let mut list = CellList::new(&mut self.parser, self.options, heading);
        list.add_named(rows, &columns::named_in(names).unwrap_or_default())?;
        list.finish()?;
        items.map_or(Ok(()), |(_, rest)| outline::read_below(&mut self.parser, rest))
    }

    fn read_rows(&mut self, cuts: &[Cut<'a, 'a>]) -> Result<(), Error> {
        let (top, outline) = (cuts[0], &self.outline);
        let above = outline.above(top.first_row()).last();
        let names = above.filter(|it| matches!(it.kind, Kind::Prose | Kind::ColumnNumbers));
        let numbered = match names {
            Some(names) => without_row_numbers(names, outline.text_from(top.first_row()))?,
            None => None,
        };
        // A row of digits in quotes looks like a heading too.
        let quoted =
            cuts.iter().find(|it| brackets::are_strings(outline.text_from(it.first_row())));
        let last = *quoted.unwrap_or(&cuts[cuts.len() - 1]);
        let bracketed = match numbered {
            Some(_) => None,
            None => brackets::split(&self.parser, outline.text_from(last.first_row()))?,
        };
        let start = if bracketed.is_some() { last } else { top };
        outline.read_above(&mut self.parser, start.first_row(), false)?;
        let mut question = Question::new(&mut self.parser, self.options);
        question.title = names.filter(|it| it.kind == Kind::Prose).map(|it| it.text);
        question.declared =
            self.outline.header().filter(|it| it.0 == Format::Matrix).map(|_| Layout::Table);
        question.suggested = bracketed.as_ref().filter(|it| it.are_tuples).map(|_| Layout::List);
        let items = bracketed.map(|it| (it.rows, it.rest)).or(numbered);
        let Some((rows, rest)) = items else { return question.read(cuts) };
        if rows.is_empty() {
            return Err(self.parser.expected(start.first_row(), "a pattern"));
        }
        question.read(&[Cut { rows: Rows::Items(&rows), ..start }])?;
        outline::read_below(&mut self.parser, rest)
    }
}

/// The names of a list's columns in a comment such as `# row col`, where NumPy writes them.
fn commented_names(line: &str) -> Option<&str> {
    let names = trim(line.strip_prefix("# ")?);
    columns::named_in(names)?.iter().all(|it| it.role != Role::Unknown).then_some(names)
}

/// The rows of `text` and what follows them, if each starts with its number, as pandas and R write
/// them. The line of `names` above then has an empty corner, or lacks one.
fn without_row_numbers<'a>(
    &ClassifiedLine { text: names, kind }: &ClassifiedLine,
    mut text: &'a str,
) -> Result<Option<(Vec<&'a str>, &'a str)>, Error> {
    let first_row = text::split_line(text).0;
    let is_from_r = first_row.starts_with(line::R_FIRST_ROW);
    let has_corner = is_from_r
        || names.starts_with(fields::DELIMITERS)
        || fields::loosely(names).next().is_some_and(|name| Role::of(name) == Role::Index);
    if !has_corner && fields::loosely(first_row).count() != fields::loosely(names).count() + 1 {
        return Ok(None);
    }
    let separator = if is_from_r { Separator::WhiteSpace } else { Separator::of(first_row) };
    let (mut splitter, mut rows, mut expected) = (Splitter::new(separator), Vec::new(), None);
    let is_words = |line| matches!(line::classify(trim(line)), Kind::Prose | Kind::Rule);
    while !trim(text::split_line(text).0).is_empty() {
        let ((line, below), mut number) = (text::split_line(text), None);
        splitter.for_each(line, |field| _ = number.get_or_insert(field));
        let number = number.unwrap_or(line);
        match (fields::bare(number).trim_matches(['[', ',', ']']).parse::<u64>(), expected) {
            (Ok(found @ (0 | 1)), None) => expected = Some(found + 1),
            (Ok(found), Some(next)) if found == next => expected = Some(found + 1),
            _ if !rows.is_empty() && (is_from_r || is_words(line)) => break,
            _ => return Ok(None),
        }
        let mut cells = text::split_at_part(line, number).1[number.len()..].chars();
        cells.next();
        push(&mut rows, cells.as_str())?;
        text = below;
    }
    // Below what may be a title, two rows that start with 0 and 1 are just rows.
    let is_sure = rows.len() > 2 || kind != Kind::Prose;
    Ok((is_sure && !rows.is_empty()).then_some((rows, text)))
}
