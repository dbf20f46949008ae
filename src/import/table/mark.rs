//! What one cell of a table looks like, and how a row is cut into cells.

use core::fmt;

use crate::pattern::text::{self, is_blank, trim};

/// Words that stand for 0 and 1.
const WORDS: [[&str; 2]; 5] =
    [["false", "true"], ["dead", "alive"], ["dead", "live"], ["off", "on"], ["no", "yes"]];

/// The marks that are dead beside any other. Of two of these, the earlier is.
const DEAD: &str = "._-0";

/// The marks that usually stand for a live cell, the surest first.
const LIVE: &str = "*O@X■█●⬛x#1o+";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// White space, or an empty field.
    Blank,
    Symbol(char),
    /// `1`, `1.0`, `1e0` and `true` are one mark.
    Number(f64),
}

impl Mark {
    #[inline]
    pub fn of_char(c: char) -> Option<Self> {
        match c {
            '0'..='9' => Some(Self::Number((c as u8 - b'0').into())),
            _ if is_blank(c) => Some(Self::Blank),
            '!' | char::REPLACEMENT_CHARACTER => None,
            _ if c.is_control() => None,
            _ => Some(Self::Symbol(c)),
        }
    }

    pub fn of_field(field: &str) -> Option<Self> {
        let field = text::unquoted(trim(field));
        let mut chars = field.chars();
        match (chars.next(), chars.next()) {
            (None, _) => Some(Self::Blank),
            (Some(c), None) => Self::of_char(c),
            _ if field == "null" => Some(Self::Blank),
            _ => number(field).or_else(|| word(field)).map(Self::Number),
        }
    }

    pub fn as_char(self) -> Option<char> {
        match self {
            Self::Blank => None,
            Self::Symbol(c) => Some(c),
            Self::Number(n) => char::from_digit(n as u32, 10).filter(|_| f64::from(n as u32) == n),
        }
    }

    /// Its place among the marks that are dead beside any other.
    pub fn dead_rank(self) -> Option<usize> {
        DEAD.find(self.as_char()?)
    }

    /// Its place among the marks that are usually alive.
    pub fn live_rank(self) -> Option<usize> {
        LIVE.find(self.as_char()?)
    }

    pub fn is_symbol(self) -> bool {
        matches!(self, Self::Symbol(_))
    }

    /// Whether it is one of the three live marks of plaintext, which one picture may mix.
    pub fn is_plaintext_live(self) -> bool {
        matches!(self, Self::Symbol('O' | 'o' | '*'))
    }
}

fn word(field: &str) -> Option<f64> {
    let value_in = |pair: &[&str; 2]| pair.iter().position(|word| word.eq_ignore_ascii_case(field));
    WORDS.iter().find_map(value_in).map(|value| value as f64)
}

/// A finite number, with a decimal point or comma. Digits behind a 0 are cells, not a number.
fn number(field: &str) -> Option<f64> {
    if let [b'0', b'0'..=b'9', ..] = field.as_bytes() {
        return None;
    }
    let mut buffer = [0; 64];
    let copy = buffer.get_mut(..field.len())?;
    copy.iter_mut().zip(field.bytes()).for_each(|(to, c)| *to = if c == b',' { b'.' } else { c });
    str::from_utf8(copy).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => f.write_str("' '"),
            Self::Symbol(c) => write!(f, "{c:?}"),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}

/// What stands between the cells of a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    /// Each character is a cell.
    Nothing,
    WhiteSpace,
    Delimiter(char),
}

impl Separator {
    /// Visits each cell's mark and its text. Fails with the first text that is no mark, or that
    /// `visit` refuses.
    #[inline]
    pub fn for_each_cell<'a>(
        self,
        row: &'a str,
        mut visit: impl FnMut(Mark, &'a str) -> bool,
    ) -> Result<(), &'a str> {
        let mut cell = |mark: Option<Mark>, at| match mark {
            Some(mark) if visit(mark, at) => Ok(()),
            _ => Err(at),
        };
        match self {
            // U+FE0F only asks that the character before it be drawn as an emoji.
            Self::Nothing => row
                .char_indices()
                .filter(|&(_, c)| c != '\u{fe0f}')
                .try_for_each(|(at, c)| cell(Mark::of_char(c), &row[at..at + c.len_utf8()])),
            Self::WhiteSpace => {
                text::words(row).try_for_each(|word| cell(Mark::of_field(word), word))
            }
            Self::Delimiter(delimiter) => {
                row.split(delimiter).try_for_each(|field| cell(Mark::of_field(field), trim(field)))
            }
        }
    }
}
