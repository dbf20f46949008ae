//! Choosing among the readings of rows that declare no format. Every such choice is made here, and
//! each ends in one of two ways: the file has evidence that settles it, or it is refused with the
//! option for each reading.
//!
//! | Question | Evidence |
//! | --- | --- |
//! | A list, or a table two cells wide? | [`layout`]: other numbers than 0 and 1, repeated rows, a size, round brackets |
//! | Is a list's first pair a cell? | [`list_start`], [`check_first_pair`]: its form, and where the other cells lie |
//! | Are the lines at the top of a table rows? | [`Fit`]: a size that the rows bear out, a rectangle |
//! | Which mark is alive? | [`legend`]: the marks' usual meaning, and their counts |

use alloc::{format, vec::Vec};

use super::ReadOptions;
use super::columns::Role;
use super::fields::{self, Rows, Separator};
use super::heading::Heading;
use super::line::{self, Kind, classify};
use super::list::{List, PairReader};
use super::mark::Mark;
use super::survey::Survey;
use super::table::{self, Legend};
use crate::base::error::FileErrorKind::Syntax;
use crate::base::error::{Error, Warning, WarningKind};
use crate::base::geometry::{Point, Run};
use crate::format::Format;
use crate::format::text::parser::{Parser, quote};
use crate::pattern::text;

/// How many rows tell whether a text is a list.
const SAMPLE_ROWS: usize = 64;

/// One way to cut a text into a heading and the rows below it.
#[derive(Clone, Copy)]
pub struct Cut<'a, 'b> {
    pub heading: Heading<'a>,
    pub rows: Rows<'a, 'b>,
    /// The first row, trimmed.
    pub first_row: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Table,
    List,
}

/// What the text around the rows says of them.
#[derive(Clone, Copy, Default)]
pub struct Clues<'a> {
    /// The layout that the file declares.
    pub declared: Option<Layout>,
    /// The layout that its brackets or a key suggest, should the rows themselves fit both.
    pub suggested: Option<Layout>,
    /// A line of words right above the rows.
    pub title: Option<&'a str>,
}

/// Reads the rows in the way that the evidence favours. `cuts` is not empty, and each starts lower
/// than the one before. `read_above` is told where the chosen rows start, before they are read.
pub fn read<'a>(
    parser: &mut Parser<'a>,
    options: &ReadOptions,
    cuts: &[Cut<'a, '_>],
    clues: Clues<'a>,
    read_above: &mut dyn FnMut(&mut Parser<'a>, &'a str) -> Result<(), Error>,
) -> Result<(), Error> {
    let as_list = list_start(cuts, options);
    if layout(parser, options, &as_list, clues)? == Layout::Table {
        let (cut, survey) = best_table(parser, options, cuts, clues)?;
        read_above(parser, cut.first_row)?;
        let legend = legend(parser, options, &survey, cut.first_row)?;
        return table::read(parser, cut.rows, &cut.heading, &survey, legend);
    }
    let Cut { mut heading, mut rows, first_row } = as_list;
    read_above(parser, first_row)?;
    let is_bare = heading.numbers().is_empty();
    if is_bare
        && options.size_line == Some(true)
        && let Ok(Some((cols, height))) = PairReader::new().pair(first_row)
    {
        heading = Heading::of_size(first_row, (cols.unsigned_abs(), height.unsigned_abs()));
        rows.next();
    }
    let mut list = List::new(options);
    list.add_pairs(parser, rows, &heading)?;
    if is_bare && options.size_line.is_none() {
        check_first_pair(parser, first_row, list.cells())?;
    }
    list.finish(parser, &heading)
}

/// Where the cells start if they are a list. Numbers above it that are no pair are its heading. So
/// is a pair that a blank line sets apart from an unbroken list.
fn list_start<'a, 'b>(cuts: &[Cut<'a, 'b>], options: &ReadOptions) -> Cut<'a, 'b> {
    let mut reader = PairReader::new();
    let is_blank = |row: &str| text::trim(row).is_empty();
    let mut is_heading = |cut: &Cut| {
        let is_set_apart = cut.rows.take(2).last().is_some_and(is_blank)
            && cut.rows.skip(1).skip_while(|row| is_blank(row)).take(2).all(|row| !is_blank(row));
        !matches!(reader.pair(cut.first_row), Ok(Some(_)))
            || (is_set_apart && options.size_line.is_none())
    };
    let last_line = cuts.windows(2).rposition(|pair| {
        (pair[1].heading.is_plausible() || pair[1].heading.numbers().len() < 2)
            && is_heading(&pair[0])
    });
    cuts[last_line.map_or(0, |index| index + 1)]
}

fn layout(
    parser: &Parser,
    options: &ReadOptions,
    cut: &Cut,
    clues: Clues,
) -> Result<Layout, Error> {
    match (options.format, clues.declared) {
        (Some(Format::Life106), _) => return Ok(Layout::List),
        (Some(Format::Matrix | Format::Csv | Format::Plaintext), _) => return Ok(Layout::Table),
        (_, Some(declared)) => return Ok(declared),
        _ => {}
    }
    let (mut reader, mut pairs, mut others) = (PairReader::new(), Vec::new(), 0);
    for row in cut.rows.filled().filter(|row| !line::is_note(row)).take(SAMPLE_ROWS) {
        match reader.pair(row) {
            Ok(pair) => pairs.extend(pair),
            Err(_) if cut.rows.are_lines() && classify(row) == Kind::Prose => break,
            // A list with a fault in it is still a list, which makes for the better message.
            Err([first, second, ""])
                if text::is_integer(first) && (pairs.len() > 1 || !second.is_empty()) => {}
            Err(_) => others += 1,
        }
    }
    if pairs.len() <= others {
        return Ok(Layout::Table);
    }
    let is_size = |(a, b): Point, rows: usize| {
        rows >= SAMPLE_ROWS - 1 && a.min(b) == 2 || [(a, b), (b, a)].contains(&(2, rows as i64))
    };
    let has_size = pairs.len() > 1 && is_size(pairs[0], pairs.len() - 1);
    let rows = &pairs[usize::from(has_size)..];
    let values = || rows.iter().flat_map(|&(a, b)| [a, b]);
    let (least, most) = (values().min(), values().max());
    let has_two_marks = values().all(|value| Some(value) == least || Some(value) == most);
    let has_repeats = rows.iter().enumerate().any(|(index, row)| rows[..index].contains(row));
    let are_cells = values().all(|value| value == 0 || value == 1);
    let fits_heading = cut.heading.numbers().is_empty()
        || cut.heading.sizes(true).any(|it| it == (2, rows.len() as u64));
    match clues.suggested {
        // A list has no reason to repeat a cell.
        _ if has_two_marks
            && has_repeats
            && (are_cells || clues.suggested != Some(Layout::List)) =>
        {
            Ok(Layout::Table)
        }
        _ if are_cells && others > 0 => Ok(Layout::Table),
        Some(suggested) if are_cells => Ok(suggested),
        _ if are_cells && fits_heading => {
            let cause =
                "these pairs of 0 and 1 may be the rows of a table two cells wide, or coordinates";
            let error =
                parser.error(Syntax, cut.first_row, cause).or("for rows", "input-format", "matrix");
            Err(error.or("for coordinates", "input-format", "coordinates").into())
        }
        _ => check_title(parser, clues.title).map(|()| Layout::List),
    }
}

/// Refuses two columns of numbers whose names are not those of coordinates, such as `turn,alive`.
fn check_title(parser: &Parser, title: Option<&str>) -> Result<(), Error> {
    let Some(title) = title.filter(|title| fields::loosely(title).count() == 2) else {
        return Ok(());
    };
    let is_quantity = |name| Role::of(name) != Role::Unknown || text::same_name(name, "population");
    if text::words(title).count() > 1
        && !title.contains('\t')
        && !fields::loosely(title).any(is_quantity)
    {
        return Ok(());
    }
    let cause = format_args!(
        "the columns {} are not named x and y, so they may be no pattern",
        quote(title)
    );
    Err(parser
        .error(Syntax, title, cause)
        .or("if they are x and y", "input-format", "coordinates")
        .into())
}

/// Refuses a list whose first pair may be a size that holds the other cells, or the `0,1` that
/// pandas writes above them. A pair that lies among the cells is one of them.
fn check_first_pair(parser: &Parser, line: &str, cells: &[Run]) -> Result<(), Error> {
    let [first, others @ ..] = cells else { return Ok(()) };
    let holds_others = |slack: u64| {
        [(first.x, first.y), (first.y, first.x)].into_iter().any(|(cols, rows)| {
            let holds = |side: i64, at: i64| side > 0 && at.unsigned_abs() < side as u64 + slack;
            others.iter().all(|it| holds(cols, it.x) && holds(rows, it.y))
        })
    };
    let is_alone =
        || others.iter().all(|it| it.x.abs_diff(first.x).max(it.y.abs_diff(first.y)) > 2);
    let heading = match line {
        _ if others.len() < 2 => return Ok(()),
        "0,1" | "0;1" | "0\t1" if is_alone() => "the numbers of the columns",
        _ if holds_others(0) || (holds_others(1) && is_alone()) => "the board's size",
        _ => return Ok(()),
    };
    let error =
        parser.error(Syntax, line, format_args!("{} may be a live cell or {heading}", quote(line)));
    Err(error
        .or("for a cell", "size-line", "no")
        .or(&format!("for {heading}"), "size-line", "yes")
        .into())
}

/// How well a table accounts for a text, the worst first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    /// Its marks include digits that are likelier those of a size, as in `33` above `##`.
    StrayDigits,
    Ragged,
    /// A rectangle below a number that is one of its sides.
    OneSideStated,
    /// A rectangle with no numbers above it.
    Rectangle,
    /// The live cells of plaintext alone, below a line of `#`.
    RuledOff,
    SizeStated,
}

impl Fit {
    fn of(cut: &Cut, survey: &Survey) -> Self {
        let [widths, heights] = survey.sizes();
        let is_rectangle = survey.is_rectangular && survey.hole.is_none();
        let is_side = |number| widths.contains(number) || heights.contains(number);
        let has_symbol =
            survey.marks().any(|it| matches!(it, Mark::Symbol(_)) && it.dead_rank().is_none());
        let is_stray = |mark| matches!(mark, Mark::Number(digit) if digit > 1.0 || (digit > 0.0 && has_symbol));
        let has_stray_digits = survey.marks().any(is_stray);
        let is_size = |(cols, rows)| widths.contains(&cols) && heights.contains(&rows);
        if cut.heading.sizes(true).any(is_size)
            && (cut.heading.numbers().len() > 1 || is_rectangle || !has_stray_digits)
        {
            Self::SizeStated
        } else if is_rectangle && cut.heading.numbers().is_empty() && survey.filled_rows > 1 {
            Self::Rectangle
        } else if is_rectangle
            && survey.filled_rows > 1
            && cut.heading.numbers().iter().any(is_side)
        {
            Self::OneSideStated
        } else if has_stray_digits {
            Self::StrayDigits
        } else {
            Self::Ragged
        }
    }
}

/// The cut whose table fits best. Of two that fit equally, the one that skips less wins.
fn best_table<'a, 'b>(
    parser: &Parser,
    options: &ReadOptions,
    cuts: &[Cut<'a, 'b>],
    clues: Clues,
) -> Result<(Cut<'a, 'b>, Survey<'a>), Error> {
    let is_vouched_for =
        options.format.is_some() || options.alive.is_some() || clues.declared.is_some();
    let last_start = cuts[cuts.len() - 1].first_row;
    let (mut best, mut refusal) = (None::<(Fit, Cut, Survey)>, None);
    for (index, cut) in cuts.iter().enumerate() {
        let numbers = cut.heading.numbers();
        let is_allowed = match options.size_line {
            Some(has_size) => has_size != numbers.is_empty() || cuts.len() == 1,
            None => numbers.is_empty() || cut.heading.is_plausible() || cuts.len() == 1,
        };
        // A decoration, as opposed to a line of numbers, that this cut skips and the one before does not.
        let skipped = index
            .checked_sub(1)
            .map(|it| cuts[it])
            .filter(|it| it.heading.numbers() == numbers)
            .map(|it| it.first_row);
        let may_improve =
            |(_, _, survey): &(_, _, Survey)| survey.marks().any(Mark::is_plaintext_live);
        if !is_allowed || (skipped.is_some() && !best.as_ref().is_none_or(may_improve)) {
            continue;
        }
        let survey = match Survey::of(cut.rows, &cut.heading, options) {
            Ok(survey) => survey,
            Err(bad_cell) => {
                if skipped.is_none() {
                    refusal = Some(table::refusal(parser, &bad_cell));
                }
                continue;
            }
        };
        let mut fit = Fit::of(cut, &survey);
        let ends_early = survey.end.is_some_and(|end| end.as_ptr() <= last_start.as_ptr());
        if ends_early
            || skipped.is_some_and(|line| may_be_row(line, &survey))
            || !(is_vouched_for || numbers.len() > 1 || is_more_than_a_word(&survey))
        {
            continue;
        }
        if skipped.is_some_and(|line| line.starts_with('#'))
            && survey.is_all_plaintext_live()
            && options.alive.is_none()
            && fit < Fit::RuledOff
        {
            fit = Fit::RuledOff;
        }
        match &best {
            Some((Fit::Ragged, earlier, _))
                if fit == Fit::Ragged
                    && skipped.is_none()
                    && options.size_line.is_none()
                    && survey.is_rectangular
                    && survey.filled_rows > 2 =>
            {
                let cause = format_args!(
                    "{} may be a short row, or a number above the rows",
                    quote(earlier.first_row)
                );
                let error = parser.error(Syntax, earlier.first_row, cause).or(
                    "for a row",
                    "size-line",
                    "no",
                );
                return Err(error.or("for a number", "size-line", "yes").into());
            }
            Some((best_fit, ..)) if *best_fit >= fit => {}
            _ => best = Some((fit, *cut, survey)),
        }
    }
    let no_pattern = || refusal.unwrap_or_else(|| parser.expected(cuts[0].first_row, "a pattern"));
    best.map(|(_, cut, survey)| (cut, survey)).ok_or_else(no_pattern)
}

/// Whether skipping a line such as `####` or `#O#` above this table may lose one of its rows.
fn may_be_row(line: &str, survey: &Survey) -> bool {
    let is_drawn_with_it =
        line.chars().next().and_then(Mark::of_char).is_some_and(|mark| survey.has(mark));
    let has_cells = line.chars().filter_map(Mark::of_char).any(|mark| survey.has(mark));
    is_drawn_with_it || (has_cells && line.chars().count() as u64 == survey.width())
}

/// Whether a table is more than a word or a number that happens to have two letters or digits.
fn is_more_than_a_word(survey: &Survey) -> bool {
    let is_usual = |mark: Mark| {
        mark.dead_rank().is_some() || mark.is_usually_alive() || mark.is_plaintext_live()
    };
    survey.filled_rows > 1 || survey.separator != Separator::Nothing || survey.marks().all(is_usual)
}

fn legend(
    parser: &mut Parser,
    options: &ReadOptions,
    survey: &Survey,
    at: &str,
) -> Result<Legend, Error> {
    if survey.has_doubtful_spaces {
        let error = parser.error(
            Syntax,
            at,
            "the spaces between these cells may be dead cells, or only separate them",
        );
        return Err(error
            .or("for dead cells", "input-format", "plaintext")
            .or("for separators", "input-format", "matrix")
            .into());
    }
    if let Some(name) = &options.alive {
        let Some(live) = Mark::of_field(name).filter(|&mark| mark != Mark::Blank) else {
            let cause = "is no mark: this file is a table, so name a character or a number";
            return Err(parser.broken(at, format_args!("{} {cause}", quote(name))));
        };
        let dead = survey.marks().find(|&mark| mark != live && !survey.is_on_spaces());
        return Ok(Legend { live: Some(live), dead });
    }
    let all_but = |dead| Ok(Legend { live: None, dead });
    let deadest = survey
        .marks()
        .filter(|mark| mark.dead_rank().is_some())
        .min_by_key(|mark| mark.dead_rank());
    let is_tiny_picture = survey.separator == Separator::Nothing && survey.is_tiny();
    let (rare, common) = match *survey.counts() {
        // Zeros that are drawn on spaces stand for the letter O.
        [(Mark::Number(_), _)] if survey.is_on_spaces() => return all_but(None),
        // A full table of `F` is dead, as it is beside `T`.
        [(only, _)]
            if survey.hole.is_none() && !survey.is_staggered && only.as_state() == Some(false) =>
        {
            return all_but(Some(only));
        }
        _ if deadest.is_some() => return all_but(deadest),
        [_, _] if survey.is_all_plaintext_live() && (survey.is_on_spaces() || is_tiny_picture) => {
            return all_but(None);
        }
        [first, second] if first.1 <= second.1 => (first, second),
        [first, second] => (second, first),
        _ => return all_but(None),
    };
    let is_known = |live: Mark, dead: Mark| dead.is_dead_beside(live);
    let is_usual = |live: Mark, dead: Mark| {
        live.is_usually_alive()
            && !dead.is_usually_alive()
            && !matches!((live, dead), (Mark::Number(_), Mark::Number(_)))
    };
    let by = |evidence: &dyn Fn(Mark, Mark) -> bool| {
        [(rare.0, common.0), (common.0, rare.0)]
            .into_iter()
            .find(|&(live, dead)| evidence(live, dead))
    };
    let by_count = (common.1 > 2 * rare.1).then_some((rare.0, common.0));
    let Some((live, dead)) = by(&is_known).or(by_count).or_else(|| by(&is_usual)) else {
        let mut error = parser.error(
            Syntax,
            at,
            format_args!("either '{}' or '{}' may be the live mark", rare.0, common.0),
        );
        for mark in [rare.0, common.0] {
            error = error.or(&format!("for '{mark}'"), "alive", mark);
        }
        return Err(error.into());
    };
    if !is_known(live, dead) && !is_usual(live, dead) {
        let warning = Warning::new(
            WarningKind::Assumed,
            format_args!("took '{live}', the much rarer mark, for alive"),
        );
        parser.warn(at, warning.or("if not", "alive", dead));
    }
    Ok(Legend { live: Some(live), dead: Some(dead) })
}
