//! Birth/survival rules and their spellings.

use core::{fmt, str::FromStr};

use crate::error::{Error, Excerpt};
use crate::grid::Grid;

/// Which neighbour counts give birth to a dead cell, and which let a live one survive.
///
/// ```
/// use life::Rule;
///
/// let rule: Rule = "HighLife".parse()?;
/// assert_eq!(rule, "23/36".parse()?);
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert!(rule.is_born(6) && !rule.survives(6));
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

/// Names in lower case and without punctuation, as [`Rule::named`] compares them.
const NAMES: [(&str, &str); 20] = [
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("conwayslife", "B3/S23"),
    ("highlife", "B36/S23"),
    ("seeds", "B2/S"),
    ("daynight", "B3678/S34678"),
    ("dayandnight", "B3678/S34678"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("replicator", "B1357/S1357"),
    ("2x2", "B36/S125"),
    ("34life", "B34/S34"),
    ("anneal", "B4678/S35678"),
    ("coral", "B3/S45678"),
    ("diamoeba", "B35678/S5678"),
    ("drylife", "B37/S23"),
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("morley", "B368/S245"),
    ("move", "B368/S245"),
    ("pedestrianlife", "B38/S23"),
];

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// The rule in which bit n of each mask stands for n neighbours, or `None` if a bit above 8
    /// is set.
    pub const fn from_masks(birth: u16, survival: u16) -> Option<Self> {
        if (birth | survival) >> 9 == 0 { Some(Self { birth, survival }) } else { None }
    }

    /// Whether a dead cell with this many live neighbours comes alive.
    pub const fn is_born(self, neighbours: u8) -> bool {
        neighbours <= 8 && self.birth >> neighbours & 1 == 1
    }

    /// Whether a live cell with this many live neighbours stays alive.
    pub const fn survives(self, neighbours: u8) -> bool {
        neighbours <= 8 && self.survival >> neighbours & 1 == 1
    }

    /// Whether the centre is alive next. The nine cells are read row by row from the north-west,
    /// which is bit 8.
    #[inline]
    pub(crate) const fn outcome(&self, cells: u16) -> bool {
        const CENTRE: u16 = 1 << 4;
        let neighbours = (cells & !CENTRE).count_ones() as u8;
        if cells & CENTRE == 0 { self.is_born(neighbours) } else { self.survives(neighbours) }
    }

    /// Parses a rule that may end in a grid, as in `B3/S23:T80,60` (a torus) or `Life:P75,25`
    /// (dead edges).
    pub fn parse_with_grid(text: &str) -> Result<(Self, Option<Grid>), Error> {
        let excerpt = || Excerpt::new(text.trim().as_bytes());
        let (rule, suffix) = text.split_once(':').map_or((text, None), |(r, s)| (r, Some(s)));
        let rule = Self::parse(rule.as_bytes()).ok_or_else(|| Error::Rule(excerpt()))?;
        let grid = suffix.map(|s| Grid::from_suffix(s).ok_or_else(|| Error::Grid(excerpt())));
        Ok((rule, grid.transpose()?))
    }

    /// Works on bytes and never panics, since firmware reaches it through the C interface.
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        Self::spelled(text).or_else(|| Self::named(text.trim_ascii()))
    }

    fn named(text: &[u8]) -> Option<Self> {
        let letters = text.iter().filter(|c| !b" \t&'-_".contains(c)).map(u8::to_ascii_lowercase);
        let (_, spelling) = NAMES.iter().find(|(name, _)| letters.clone().eq(name.bytes()))?;
        Self::spelled(spelling.as_bytes())
    }

    /// `B3/S23` with the sides in either order and the slash optional, or `23/3`.
    fn spelled(text: &[u8]) -> Option<Self> {
        let mut text = text.trim_ascii();
        let (first_letter, first) = take_side(&mut text);
        let slash = text.strip_prefix(b"/").inspect(|rest| text = rest).is_some();
        let (second_letter, second) = take_side(&mut text);
        let (birth, survival) = match (first_letter, second_letter) {
            (Some(b'b'), Some(b's')) => (first, second),
            (Some(b's'), Some(b'b')) => (second, first),
            (Some(b'b'), None) if second == 0 => (first, 0),
            (None, None) if slash => (second, first),
            _ => return None,
        };
        text.is_empty().then_some(Self { birth, survival })
    }
}

/// Takes an optional `B` or `S` and the counts after it off the front of `text`.
fn take_side(text: &mut &[u8]) -> (Option<u8>, u16) {
    let (mut letter, mut counts) = (None, 0);
    *text = text.trim_ascii_start();
    if let [first @ (b'B' | b'b' | b'S' | b's'), rest @ ..] = text {
        (letter, *text) = (Some(first.to_ascii_lowercase()), rest);
    }
    while let [digit @ b'0'..=b'8', rest @ ..] = text {
        (counts, *text) = (counts | 1 << (digit - b'0'), rest);
    }
    *text = text.trim_ascii_start();
    (letter, counts)
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = Error;

    /// Accepts `B3/S23`, `b3s23`, `S23/B3`, `23/3` and names such as `Life` or `Day & Night`.
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text.as_bytes()).ok_or_else(|| Error::Rule(Excerpt::new(text.as_bytes())))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (side, counts) in [("B", self.birth), ("/S", self.survival)] {
            f.write_str(side)?;
            (0..=8).filter(|n| counts >> n & 1 == 1).try_for_each(|n| write!(f, "{n}"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
