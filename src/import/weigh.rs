//! Choosing among the readings of rows that declare no format. Every such choice is made here, and
//! each ends in one of two ways: the file has evidence that settles it, or it is refused with the
//! option for each reading.
//!
//! | Question | Evidence |
//! | --- | --- |
//! | A list, or a table two cells wide? | [`Question::layout`]: other numbers than 0 and 1, repeated rows, a size, round brackets |
//! | Or with a state behind each pair? | [`Question::are_cells_with_states`]: many numbers, no cell twice |
//! | Is a list's first pair a cell? | [`Question::list_start`], [`is_first_pair_heading`]: its form, and where the other cells lie |
//! | Are the lines at the top of a table rows? | [`Fit`]: a size that the rows bear out, a rectangle |
//! | Are a picture's cells two characters wide? | [`Question::widen`]: a size, the shapes |
//! | Which mark is alive? | [`Question::legend`]: the marks' usual meaning, and their counts |

use alloc::{format, vec::Vec};

use super::columns::{Column, Role};
use super::fields::{self, Cut, Rows, Separator};
use super::heading::Heading;
use super::line::{self, Kind, classify};
use super::list::{CellList, PairReader};
use super::mark::{Mark, whole_number};
use super::options::ReadOptions;
use super::survey::Survey;
use super::table::{self, Legend};
use super::wide::{self, Pairing};
use crate::base::error::FileErrorKind::Syntax;
use crate::base::error::{Error, FileError, Warning, WarningKind};
use crate::base::geometry::Run;
use crate::format::Format;
use crate::format::text::parser::{Parser, quote};
use crate::pattern::text::{self, trim};

/// How many rows tell whether a text is a list.
const SAMPLE_ROWS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Table,
    List,
}

/// The question of how to read some rows, and what is known beside them.
pub struct Question<'a, 'b> {
    pub parser: &'b mut Parser<'a>,
    pub options: &'b ReadOptions,
    /// The layout that the file declares.
    pub declared: Option<Layout>,
    /// The layout that its brackets or a key suggest, should the rows themselves fit both.
    pub suggested: Option<Layout>,
    /// A line of words right above the rows.
    pub title: Option<&'a str>,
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
    /// Nothing but 1 on spaces, so that any other digit above is part of a number.
    OnSpaces,
    /// A square below its side.
    SquareStated,
    SizeStated,
}

impl Fit {
    fn of(heading: &Heading, survey: &Survey) -> Self {
        let ([widths, heights], numbers) = (survey.sizes(), heading.numbers());
        let is_rectangle = survey.is_solid() && survey.filled_rows > 1;
        let largest_digit = if survey.marks().any(Mark::is_live_symbol) { 0.0 } else { 1.0 };
        let has_stray_digits =
            survey.marks().any(|it| matches!(it, Mark::Number(n) if n > largest_digit));
        let is_size = |(cols, rows)| widths.contains(&cols) && heights.contains(&rows);
        let is_side = |side: &u64| *side > 1 && (widths.contains(side) || heights.contains(side));
        let is_stated = heading.sizes(true).any(is_size);
        match () {
            _ if has_stray_digits && !is_rectangle => Self::StrayDigits,
            _ if is_stated && numbers.len() > 1 => Self::SizeStated,
            _ if is_stated => Self::SquareStated,
            _ if survey.is_on_spaces() && survey.is_all_ones() => Self::OnSpaces,
            _ if is_rectangle && numbers.is_empty() => Self::Rectangle,
            _ if is_rectangle && numbers.iter().any(is_side) => Self::OneSideStated,
            _ if has_stray_digits => Self::StrayDigits,
            _ => Self::Ragged,
        }
    }
}

impl<'a, 'b> Question<'a, 'b> {
    pub fn new(parser: &'b mut Parser<'a>, options: &'b ReadOptions) -> Self {
        Self { parser, options, declared: None, suggested: None, title: None }
    }

    /// Reads the rows in the way that the evidence favours. There is at least one cut, and each has
    /// a longer heading than the one before.
    pub fn read(mut self, cuts: &[Cut<'a, '_>]) -> Result<(), Error> {
        if let Some(&cut) = cuts.iter().find(|cut| self.are_cells_with_states(cut.rows)) {
            self.read_notes_between(cuts[0], cut)?;
            let mut columns = [Role::X, Role::Y, Role::Alive].map(|role| Column { name: "", role });
            if self.options.row_first == Some(true) {
                columns.swap(0, 1);
            }
            let mut list = CellList::new(self.parser, self.options, cut.heading);
            list.add_named(cut.rows, &columns)?;
            return list.finish();
        }
        let cut = self.list_start(cuts);
        if self.layout(cut)? == Layout::Table {
            let (cut, survey) = self.best_table(cuts)?;
            self.read_notes_between(cuts[0], cut)?;
            let legend = self.legend(&survey, cut.first_row())?;
            let survey = self.widen(cut, &survey, legend)?.unwrap_or(survey);
            return table::read(self.parser, cut.rows, &cut.heading, &survey, legend);
        }
        self.read_notes_between(cuts[0], cut)?;
        let mut list = CellList::new(self.parser, self.options, cut.heading);
        list.add_pairs(cut.rows)?;
        if self.options.format.is_none() && ends_with_sentinel(&list.runs) {
            list.runs.pop();
            let line = cut.rows.filled().find(|row| row.contains("-1")).unwrap_or(cut.first_row());
            list.parser.skipped(line, "-1, -1, which marks the end of the list");
        }
        if let Ok(Some((a, b))) = PairReader::new().pair(cut.first_row())
            && is_first_pair_heading(&list, cut, self.options.size_line)?
        {
            list.runs.remove(0);
            list.heading = Heading::of_size(cut.first_row(), (a.unsigned_abs(), b.unsigned_abs()));
        }
        list.finish()
    }

    fn read_notes_between(&mut self, top: Cut<'a, '_>, chosen: Cut) -> Result<(), Error> {
        let above = top.rows.filled().take_while(|row| row.as_ptr() < chosen.first_row().as_ptr());
        above.filter(|row| line::is_note(row)).try_for_each(|note| self.parser.note(note))
    }

    /// Whether each row is `x y 1` or `x y 0`, and not one of a table three cells wide.
    fn are_cells_with_states(&self, rows: Rows) -> bool {
        let (mut cells, mut are_all_alive) = (Vec::new(), true);
        for row in rows.filled().filter(|row| !line::is_note(row)).take(SAMPLE_ROWS) {
            let mut fields = fields::loosely(row);
            let [x, y] = [fields.next(), fields.next()].map(|it| it.and_then(whole_number));
            match (x, y, fields.next().and_then(Mark::of_field), fields.next()) {
                (Some(x), Some(y), Some(Mark::Number(state @ (0.0 | 1.0))), None)
                    if !cells.contains(&[x, y]) =>
                {
                    cells.push([x, y]);
                    are_all_alive &= state == 1.0;
                }
                _ if matches!(classify(row), Kind::Prose | Kind::Rule) => break,
                _ => return false,
            }
        }
        // The first row is no evidence, since it may be a table's size.
        let values = cells.get(1..).unwrap_or_default().as_flattened();
        let kinds = (0..values.len()).filter(|&at| !values[..at].contains(&values[at])).count();
        let has_names = self.title.is_some_and(|it| it.contains(fields::DELIMITERS));
        match self.options.format {
            Some(format) if format != Format::Json => {
                format == Format::Life106 && !cells.is_empty()
            }
            _ if has_names || self.declared.is_some() || self.options.alive.is_some() => false,
            _ if are_all_alive => kinds > 2 || (kinds == 2 && !values.contains(&1)),
            _ => kinds > 3 || (kinds == 3 && cells.len() > 7),
        }
    }

    /// Where the cells start if they are a list. Numbers above it that are no pair are its heading.
    /// So is a pair that a blank line sets apart from an unbroken list.
    fn list_start<'c>(&self, cuts: &[Cut<'a, 'c>]) -> Cut<'a, 'c> {
        let starts_below_heading = |&index: &usize| {
            let (above, heading) = (cuts[index - 1], cuts[index].heading);
            let is_set_apart = above.rows.take(2).last().is_some_and(|it| trim(it).is_empty())
                && cuts[index].rows.take(2).all(|row| !trim(row).is_empty())
                && self.options.size_line.is_none();
            let is_pair = PairReader::new().pair(above.first_row()).is_ok();
            (heading.is_plausible() || heading.numbers().len() == 1) && (!is_pair || is_set_apart)
        };
        cuts[(1..cuts.len()).rfind(starts_below_heading).unwrap_or(0)]
    }

    fn layout(&self, cut: Cut) -> Result<Layout, Error> {
        match (self.options.format, self.declared) {
            (Some(Format::Life106), _) => return Ok(Layout::List),
            (Some(Format::Matrix | Format::Csv | Format::Plaintext), _) => {
                return Ok(Layout::Table);
            }
            (_, Some(declared)) => return Ok(declared),
            _ => {}
        }
        let (mut reader, mut pairs, mut others) = (PairReader::new(), Vec::new(), 0);
        let sample = cut.rows.filled().filter(|row| !line::is_note(row)).take(SAMPLE_ROWS);
        for row in sample.clone() {
            match reader.pair(row) {
                Ok(pair) => pairs.extend(pair.map(<[i64; 2]>::from)),
                Err(_) if cut.rows.are_lines() && classify(row) == Kind::Prose => break,
                // A list with a fault in it is still a list, which makes for the better message.
                Err([x, y, ""]) if text::is_integer(x) && (pairs.len() > 1 || !y.is_empty()) => {}
                Err(_) => others += 1,
            }
        }
        let [first, below @ ..] = &pairs[..] else { return Ok(Layout::Table) };
        // The first pair of a table two cells wide may be its size.
        let is_height =
            |&side: &i64| (side.unsigned_abs() as usize).min(SAMPLE_ROWS - 1) == below.len();
        let has_size = first.contains(&2) && first.iter().any(is_height) && !below.is_empty();
        let rows = if has_size { below } else { &pairs };
        let live = rows.as_flattened().iter().find(|&&value| value != 0).copied().unwrap_or(1);
        let has_two_marks = rows.as_flattened().iter().all(|&value| value == 0 || value == live);
        let are_cells = has_two_marks && (live == 1 || live == 255);
        // The rows of a picture of 1 on blanks look like pairs too: `11 1` and `1,,1`.
        let is_ones = |row: &&str| row.trim_matches(['1', ' ']).is_empty() || fields::are_ones(row);
        let ones = sample.clone().filter(is_ones).count();
        // A list has no reason to repeat a cell.
        let has_repeats = (1..rows.len()).any(|index| rows[..index].contains(&rows[index]));
        let fits_heading = cut.heading.numbers().is_empty()
            || cut.heading.sizes(true).any(|it| it == (2, rows.len() as u64));
        match self.suggested {
            _ if pairs.len() <= others || (are_cells && others > 0) => Ok(Layout::Table),
            _ if ones > 1 && 2 * ones > sample.count() => Ok(Layout::Table),
            _ if has_two_marks && has_repeats => Ok(Layout::Table),
            Some(suggested) if are_cells => Ok(suggested),
            _ if are_cells && fits_heading => {
                let cause = "these pairs may be the rows of a table two cells wide, or coordinates";
                let readings = [
                    ("rows", "matrix"),
                    ("coordinates", "coordinates"),
                    ("a picture on spaces", "plaintext"),
                ];
                let readings = &readings[..2 + usize::from(ones == pairs.len())];
                Err(ambiguous(self.parser, cut.first_row(), cause, "input-format", readings))
            }
            _ => self.check_title().map(|()| Layout::List),
        }
    }

    /// Refuses two columns of numbers whose names are not those of coordinates: `turn,alive`.
    fn check_title(&self) -> Result<(), Error> {
        let title = self.title.unwrap_or_default();
        let mut names = fields::loosely(title);
        let (Some(first), Some(second), None) = (names.next(), names.next(), names.next()) else {
            return Ok(());
        };
        // Two words may well be a title, such as `Live cells` or `Generation 6`.
        let is_series = matches!(Role::of(first), Role::Generation | Role::Step)
            || Role::of(second).is_state()
            || text::same_name(second, "population");
        let is_title =
            title.ends_with(':') || text::is_integer(second) || (title.contains(' ') && !is_series);
        // `px,py` and `x1,y1` are coordinates.
        let x_to_y = |byte| if matches!(byte, b'x' | b'X') { byte + 1 } else { byte };
        if is_title || first.bytes().map(x_to_y).eq(second.bytes()) {
            return Ok(());
        }
        let cause = format!("the columns {} are not named x and y", quote(title));
        Err(ambiguous(self.parser, title, &cause, "input-format", &[("x and y", "coordinates")]))
    }

    /// The cut whose table fits best. Of two that fit equally, the one with more rows wins.
    fn best_table<'c>(&self, cuts: &[Cut<'a, 'c>]) -> Result<(Cut<'a, 'c>, Survey<'a>), Error> {
        let ReadOptions { format, alive, size_line, .. } = self.options;
        let is_vouched_for = format.is_some() || alive.is_some() || self.declared.is_some();
        let (top, last_start) = (cuts[0].first_row(), cuts[cuts.len() - 1].first_row());
        let (mut best, mut refusal) = (None::<(Fit, Cut, Survey)>, None);
        for &cut @ Cut { heading, rows } in cuts {
            let has_heading = !heading.numbers().is_empty();
            let is_allowed =
                size_line.map_or(!has_heading || heading.is_plausible(), |it| it == has_heading);
            if !is_allowed && cuts.len() > 1 {
                continue;
            }
            let Ok(mut survey) =
                Survey::of(rows, &heading, self.options).map_err(|it| refusal = Some(it))
            else {
                continue;
            };
            let is_board =
                is_vouched_for || heading.numbers().len() > 1 || !survey.is_just_a_word();
            let (fit, best_fit) = (Fit::of(&heading, &survey), best.as_ref().map(|it| it.0));
            // A row or two of digits that end above other numbers are part of the heading.
            // A block above one last number is not: `11`, `11`, `100`.
            let is_block =
                survey.is_all_ones() && survey.filled_rows == 2 && rows.filled().nth(3).is_none();
            let ends_early =
                !is_block && survey.end.is_some_and(|end| end.as_ptr() <= last_start.as_ptr());
            if !is_board || (ends_early && survey.filled_rows <= 2 && fit != Fit::SizeStated) {
                continue;
            }
            // `11` above a rectangle of 0 and 1 that is neither 11 cells wide nor 11 high.
            let rival =
                best.as_ref().filter(|it| it.0 == Fit::Ragged && !it.2.is_solid()).map(|it| &it.2);
            let is_tie = rival.is_some() && fit == Fit::Ragged && size_line.is_none();
            let is_rectangle = survey.is_solid() && survey.filled_rows > 2 && survey.width() > 1;
            // Or `100` above rows that have no zeros.
            let zeros_are_on_top = rival.is_some_and(Survey::has_dead_mark)
                && survey.is_all_ones()
                && top.ends_with('0');
            if is_tie && (is_rectangle || zeros_are_on_top) {
                let cause =
                    format!("{} may be a short row, or a number above the rows", quote(top));
                let readings = [("a row", "no"), ("a number", "yes")];
                return Err(ambiguous(self.parser, top, &cause, "size-line", &readings));
            } else if Some(fit) > best_fit {
                survey.has_doubtful_spaces &= fit < Fit::SquareStated;
                best = Some((fit, cut, survey));
            }
        }
        best.map(|(_, cut, survey)| (cut, survey)).ok_or_else(|| match refusal {
            Some(bad_cell) => table::refusal(self.parser, &bad_cell),
            None => self.parser.expected(top, "a pattern"),
        })
    }

    fn legend(&mut self, survey: &Survey, at: &str) -> Result<Legend, Error> {
        if survey.has_doubtful_spaces {
            let cause = "the spaces between these cells may be dead cells, or only separate them";
            let readings = [("dead cells", "plaintext"), ("separators", "matrix")];
            return Err(ambiguous(self.parser, at, cause, "input-format", &readings));
        }
        let is_on_spaces = survey.is_on_spaces();
        if let Some(name) = &self.options.alive {
            let live = Mark::of_field(name).or_else(|| Mark::of_field(wide::narrowed(name)));
            let Some(live) = live.filter(|&mark| mark != Mark::Blank) else {
                let cause = "is no mark: this file is a table, so name a character or a number";
                return Err(self.parser.broken(at, format_args!("{} {cause}", quote(name))));
            };
            let dead = survey.marks().find(|&mark| mark != live && !is_on_spaces);
            return Ok(Legend { live: Some(live), dead });
        }
        let deadest = survey.marks().min_by_key(|mark| mark.dead_rank().unwrap_or(usize::MAX));
        let is_tiny_picture = survey.separator == Separator::Nothing && survey.is_tiny();
        let has_blanks = survey.hole.is_some() || survey.is_staggered;
        let dead = match *survey.counts() {
            // Zeros that are drawn on spaces stand for the letter O.
            [(Mark::Number(_), _)] if is_on_spaces => None,
            _ if survey.has_dead_mark() => deadest,
            // A table that holds only `F` is all dead, since `F` means dead in any other table.
            [(only, _)] if !has_blanks && only.as_state() == Some(false) => Some(only),
            [_, _] if survey.is_all_plaintext_live() && (is_on_spaces || is_tiny_picture) => None,
            [first, second] if first.1 <= second.1 => Some(self.dead_one_of(first, second, at)?),
            [first, second] => Some(self.dead_one_of(second, first, at)?),
            _ => None,
        };
        Ok(Legend { live: None, dead })
    }

    /// The survey of a picture with two characters to a cell, if that is what it has.
    fn widen(
        &mut self,
        cut: Cut<'a, '_>,
        survey: &Survey<'a>,
        legend: Legend,
    ) -> Result<Option<Survey<'a>>, Error> {
        let (ReadOptions { format, alive, .. }, at) = (self.options, cut.first_row());
        let mut live_marks = survey.marks().filter(|&mark| legend.is_alive(mark));
        let (Separator::Nothing, Some(mark @ Mark::Symbol(live)), None) =
            (survey.separator, live_marks.next(), live_marks.next())
        else {
            return Ok(None);
        };
        let is_named_wide = alive.as_deref().map(|name| wide::narrowed(name) != name);
        let is_plaintext = *format == Some(Format::Plaintext)
            || (mark.is_plaintext_live()
                && legend.dead.map_or(!survey.is_on_spaces(), |it| it == Mark::Symbol('.')));
        let wide = |margin| {
            Survey::with(Separator::Pairs(margin), cut.rows, &cut.heading, survey.counts().len())
                .ok()
        };
        let rows = survey.split(cut.rows).0.filter(|row| !line::is_note(trim(row)));
        let pairing =
            (!is_plaintext || is_named_wide == Some(true)).then(|| Pairing::of(rows, live));
        let Some(Pairing { margin, is_doubled, is_sure }) = pairing.flatten() else {
            return Ok(if is_named_wide == Some(true) { wide(0) } else { None });
        };
        let [widths, heights] = survey.sizes();
        let is_stated =
            |width| cut.heading.sizes(true).any(|it| it.0 == width && heights.contains(&it.1));
        let (narrow_name, wide_name) = (format!("{live}"), format!("{live}{live}"));
        let (option, [as_narrow, as_wide], answer) = if is_doubled {
            ("alive", [&*narrow_name, &*wide_name], is_named_wide)
        } else {
            ("input-format", ["plaintext", "matrix"], format.map(|_| true))
        };
        let readings = [("one character a cell", as_narrow), ("two", as_wide)];
        let is_wide = match answer {
            Some(answer) => answer,
            None if is_stated(*widths.end()) => false,
            None if is_stated(widths.end().div_ceil(2)) => true,
            None if is_sure => {
                let warning =
                    Warning::new(WarningKind::Assumed, "took two characters for each cell");
                self.parser.warn(at, warning.or("for one", option, as_narrow));
                true
            }
            None => {
                let cause = "the cells of this picture may be one character wide, or two";
                return Err(ambiguous(self.parser, at, cause, option, &readings));
            }
        };
        Ok(if is_wide { wide(margin) } else { None })
    }

    /// The dead one of two marks, with their counts, of which neither is always dead.
    fn dead_one_of(
        &mut self,
        rare: (Mark, u64),
        common: (Mark, u64),
        at: &str,
    ) -> Result<Mark, Error> {
        let (is_lopsided, rare, common) = (common.1 > 2 * rare.1, rare.0, common.0);
        let are_numbers = matches!((rare, common), (Mark::Number(_), Mark::Number(_)));
        let is_custom = |dead: Mark, live: Mark| {
            live.is_usually_alive() && !dead.is_usually_alive() && !are_numbers
        };
        if rare.is_dead_beside(common) || (is_custom(rare, common) && !is_lopsided) {
            Ok(rare)
        } else if common.is_dead_beside(rare) || is_custom(common, rare) {
            Ok(common)
        } else if is_lopsided {
            let cause = format!("took '{rare}', the much rarer mark, for alive");
            self.parser
                .warn(at, Warning::new(WarningKind::Assumed, cause).or("if not", "alive", common));
            Ok(common)
        } else {
            let [rare, common] = [rare, common].map(|mark| format!("{mark}"));
            let cause = format!("either '{rare}' or '{common}' may be the live mark");
            let [first, second] = [&rare, &common].map(|mark| format!("'{mark}' as alive"));
            let readings = [(&*first, &*rare), (&*second, &*common)];
            Err(ambiguous(self.parser, at, &cause, "alive", &readings))
        }
    }
}

/// Whether the last pair is the `-1 -1` with which many programs end their input. A real cell there
/// would have a neighbour, or others with a negative coordinate.
fn ends_with_sentinel(cells: &[Run]) -> bool {
    matches!(cells, [others @ .., Run { x: -1, y: -1, .. }]
        if others.len() > 1 && others.iter().all(|it| it.x.min(it.y) >= 0 && (it.x, it.y) != (0, 0)))
}

/// Whether a list's first pair is a size that holds the other cells, or the `0,1` that pandas writes
/// above them. A pair that lies among the cells is one of them. One that is spelled unlike them is not.
fn is_first_pair_heading(
    list: &CellList,
    cut: Cut,
    size_line: Option<bool>,
) -> Result<bool, Error> {
    let ([first, others @ ..], line) = (&list.runs[..], cut.first_row()) else { return Ok(false) };
    let is_unlike =
        cut.rows.filled().skip(1).take(2).all(|row| Separator::of(row) != Separator::of(line));
    let is_size_missing = match *cut.heading.numbers() {
        [] => true,
        // One number that does not count the pairs may be a square's side, or count generations.
        [number] => number != list.runs.len() as u64,
        _ => false,
    };
    if !is_size_missing || size_line.is_some() {
        return Ok(is_size_missing && size_line == Some(true));
    }
    // The slack allows for coordinates that count from 1.
    let holds_others = |slack: u64| {
        let holds = |side: i64, at: i64| side > 0 && at.unsigned_abs() < side as u64 + slack;
        let holds_all = |cols, rows| others.iter().all(|it| holds(cols, it.x) && holds(rows, it.y));
        holds_all(first.x, first.y) || holds_all(first.y, first.x)
    };
    let is_near = |it: &Run| it.x.abs_diff(first.x).max(it.y.abs_diff(first.y)) <= 2;
    let is_alone = || !others.iter().any(is_near);
    let heading = match line {
        _ if others.len() < 2 => return Ok(false),
        "0,1" | "0;1" | "0\t1" if is_alone() => "the numbers of the columns",
        _ if holds_others(0) || (holds_others(1) && is_alone()) => "the board's size",
        _ => return Ok(false),
    };
    if is_unlike {
        return Ok(true);
    }
    let cause = format!("{} may be a live cell or {heading}", quote(line));
    Err(ambiguous(list.parser, line, &cause, "size-line", &[("a cell", "no"), (heading, "yes")]))
}

/// A refusal that offers each reading, with the value of `option` that selects it.
fn ambiguous(
    parser: &Parser,
    at: &str,
    cause: &str,
    option: &'static str,
    readings: &[(&str, &str)],
) -> Error {
    let offer =
        |error: FileError, &(reading, value)| error.or(&format!("for {reading}"), option, value);
    readings.iter().fold(parser.error(Syntax, at, cause), offer).into()
}
