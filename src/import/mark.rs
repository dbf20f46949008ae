//! What one cell of a table looks like, and which looks stand for alive and dead.

use core::fmt;

use super::fields::bare;
use crate::pattern::text::is_blank;

/// Words that stand for 0 and 1.
const WORDS: [[&str; 2]; 6] = [
    ["false", "true"],
    ["dead", "alive"],
    ["dead", "live"],
    ["off", "on"],
    ["no", "yes"],
    ["inactive", "active"],
];

/// Letters that stand for 0 and 1 beside each other, in either case: initials, and RLE's tags.
const LETTERS: [[char; 2]; 5] = [['f', 't'], ['n', 'y'], ['d', 'a'], ['d', 'l'], ['b', 'o']];

/// The marks that are dead beside any other. Of two of these, the earlier is.
const DEAD: &str = ".·_-0□";

/// The marks that usually stand for a live cell.
const LIVE: &str = "*O@X■█●⬛x#1+";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mark {
    /// White space, or an empty field.
    #[default]
    Blank,
    Symbol(char),
    /// `1`, `1.0`, `1e0` and `true` are one mark.
    Number(f64),
}

impl Mark {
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
        let field = if field.len() == 1 { field } else { bare(field) };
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

    pub fn is_usually_alive(self) -> bool {
        self.as_char().is_some_and(|c| LIVE.contains(c))
    }

    /// Whether it is a character that can be alive, other than a digit.
    pub fn is_live_symbol(self) -> bool {
        matches!(self, Self::Symbol(_)) && self.dead_rank().is_none()
    }

    /// Whether it is one of the three live marks of plaintext, which one picture may mix.
    pub fn is_plaintext_live(self) -> bool {
        matches!(self, Self::Symbol('O' | 'o' | '*'))
    }

    /// Whether the two can only mean dead and alive, in that order: `F` and `T`, or -1 and 1.
    pub fn is_dead_beside(self, live: Self) -> bool {
        match (self, live) {
            (Self::Symbol(dead), Self::Symbol(live)) => {
                LETTERS.contains(&[dead, live].map(|c| c.to_ascii_lowercase()))
            }
            (Self::Number(dead), Self::Number(live)) => dead < 0.0 && live > 0.0,
            _ => false,
        }
    }

    /// Whether a column of states says with this that a cell is alive, if the mark is known.
    pub fn as_state(self) -> Option<bool> {
        let is_letter = |side: usize| {
            LETTERS
                .iter()
                .any(|pair| Some(pair[side]) == self.as_char().map(|c| c.to_ascii_lowercase()))
        };
        if self == Self::Blank || self.dead_rank().is_some() || is_letter(0) {
            return Some(false);
        }
        (self.is_usually_alive() || is_letter(1) || self == Self::Number(255.0)).then_some(true)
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

/// An integer, even if a spreadsheet or NumPy wrote it as `2.0`, `2,0` or `2e+00`.
pub fn whole_number(field: &str) -> Option<i64> {
    /// Beyond this, a float may have been rounded.
    const MAX_EXACT: f64 = (1u64 << 53) as f64;
    let is_whole = |&number: &f64| number.abs() < MAX_EXACT && number as i64 as f64 == number;
    field.parse().ok().or_else(|| Some(number(field).filter(is_whole)? as i64))
}

/// As the option `alive` takes it.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => f.write_str(" "),
            Self::Symbol(c) => write!(f, "{c}"),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}
