//! Golly's spelling of a grid, which follows a rule and a colon.

use core::{fmt, num::IntErrorKind, str::FromStr};

use super::surface::{EdgePair, Seams, Surface};
use super::{Edges, Grid, SIDE_TOO_LONG};
use crate::base::error::{Error, Excerpt};

const EXPECTED: &str = "expected T (torus), P (dead edges), K (Klein bottle), C (cross-surface) or \
                        S (sphere) and a size, as in :T80,60";

/// A width or a height, as in `80*+1`.
#[derive(Clone, Copy, Default)]
struct Dimension {
    /// 0 is infinite.
    len: usize,
    /// Whether it has a `*`: the two edges of this length are joined in reverse.
    twisted: bool,
    /// The signed number at the end, reduced modulo `len` unless that is 0.
    shift: i64,
}

impl Dimension {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let (text, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        // As in Golly, a number that is left out is 0.
        let shift = shift.trim();
        let shift: i64 = if shift.len() < 2 { 0 } else { shift.parse().or(Err(EXPECTED))? };
        let text = text.trim();
        let len = match text.strip_suffix('*').unwrap_or(text).parse::<usize>() {
            Ok(len) => len,
            Err(error) => match error.kind() {
                IntErrorKind::Empty => 0,
                IntErrorKind::PosOverflow => return Err(SIDE_TOO_LONG),
                _ => return Err(EXPECTED),
            },
        };
        let shift = shift.checked_rem(len.try_into().unwrap_or(0)).unwrap_or(shift);
        Ok(Self { len, twisted: text.ends_with('*'), shift })
    }
}

impl Grid {
    /// Parses what follows the colon, or says what is wrong with it.
    pub(crate) fn from_suffix(suffix: &str) -> Result<Self, &'static str> {
        let mut characters = suffix.trim().chars();
        let letter = characters.next().map_or('T', |letter| letter.to_ascii_uppercase());
        let size = characters.as_str();
        let (width, height) = size.split_once(',').map_or((size, None), |(w, h)| (w, Some(h)));
        let width = Dimension::parse(width)?;
        let height = match height {
            Some(_) if letter == 'S' => return Err("a sphere has one size, as in :S80"),
            Some(text) => Dimension::parse(text)?,
            None => Dimension { len: width.len, ..Dimension::default() },
        };
        let (cols, rows) = (width.len, height.len);
        let is_shifted = width.shift != 0 || height.shift != 0;

        let seams = match letter {
            'T' | 'P' | 'C' | 'S' if width.twisted || height.twisted => {
                return Err("only a Klein bottle has a *, as in :K80*,60");
            }
            'P' | 'C' | 'S' if is_shifted => {
                return Err("only a torus or a Klein bottle can be shifted");
            }
            'T' if !is_shifted => return plain(cols, rows, Edges::Torus),
            'P' => return plain(cols, rows, Edges::Dead),
            'T' if height.shift == 0 => Seams::Shifted(EdgePair::TopAndBottom, width.shift),
            'T' if width.shift == 0 => Seams::Shifted(EdgePair::LeftAndRight, height.shift),
            'T' => return Err("a torus can be shifted along only one side"),
            'K' => {
                let (twisted, straight) = match width.twisted {
                    true => (EdgePair::TopAndBottom, height),
                    false => (EdgePair::LeftAndRight, width),
                };
                if straight.twisted || straight.shift != 0 {
                    return Err("a Klein bottle has a * on one side, and a shift only on that one");
                }
                Seams::Klein { twisted, shifted: is_shifted }
            }
            'C' => Seams::Cross,
            'S' => Seams::Sphere,
            _ => return Err(EXPECTED),
        };
        if cols == 0 || rows == 0 {
            return Err("only :P and an unshifted :T can have an infinite side, written 0");
        }
        Self::joined(cols, rows, seams).or(Err(SIDE_TOO_LONG))
    }

    /// The grid as Golly spells it after a rule, such as `:T80,60` or `:K80*,60`. For the plane that
    /// is nothing.
    pub fn suffix(self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let Surface { cols, rows, edges, seams } = match self {
                Self::Plane => return Ok(()),
                Self::Bounded { cols, rows, edges } => {
                    Surface { cols, rows, edges, seams: Seams::Plain }
                }
                Self::Surface(surface) => surface,
            };
            let klein_mark = |shifted| if shifted { "*+1" } else { "*" };
            match seams {
                Seams::Plain if edges.wraps() => write!(f, ":T{cols},{rows}"),
                Seams::Plain => write!(f, ":P{cols},{rows}"),
                Seams::Shifted(EdgePair::TopAndBottom, by) => write!(f, ":T{cols}{by:+},{rows}"),
                Seams::Shifted(EdgePair::LeftAndRight, by) => write!(f, ":T{cols},{rows}{by:+}"),
                Seams::Klein { twisted: EdgePair::TopAndBottom, shifted } => {
                    write!(f, ":K{cols}{},{rows}", klein_mark(shifted))
                }
                Seams::Klein { twisted: EdgePair::LeftAndRight, shifted } => {
                    write!(f, ":K{cols},{rows}{}", klein_mark(shifted))
                }
                Seams::Cross => write!(f, ":C{cols},{rows}"),
                Seams::Sphere => write!(f, ":S{cols}"),
            }
        })
    }
}

/// The grid with neither a twist nor a shift. A side of 0 is infinite.
fn plain(cols: usize, rows: usize, edges: Edges) -> Result<Grid, &'static str> {
    match (cols, rows) {
        (0, 0) => Ok(Grid::Plane),
        (_, 0) => Grid::unbounded_vertically(cols, edges).or(Err(SIDE_TOO_LONG)),
        (0, _) => Grid::unbounded_horizontally(rows, edges).or(Err(SIDE_TOO_LONG)),
        _ => Ok(Grid::Bounded { cols, rows, edges }),
    }
}

/// Reads Golly's spelling, with or without its colon.
///
/// | Text | Grid |
/// | --- | --- |
/// | `T80,60` | A torus |
/// | `T80+5,60`, `T80,60-5` | A torus whose top and bottom, or left and right, are shifted |
/// | `P80,60` | Dead edges |
/// | `T80,0`, `P0,60` | A tube and a strip: a side of 0 is infinite |
/// | `K80*,60`, `K80,60*+1` | A Klein bottle. The side with the `*` is twisted, and may be shifted. |
/// | `C80,60` | A cross-surface |
/// | `S80` | A sphere |
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let suffix = text.trim_start().strip_prefix(':').unwrap_or(text);
        Self::from_suffix(suffix)
            .map_err(|reason| Error::Grid(Excerpt::new(text.as_bytes()).because(reason)))
    }
}
