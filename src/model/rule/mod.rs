//! Two-state rules on 3×3 cells, and their spellings.
//!
//! A neighbourhood is a number of nine bits, read row by row from the north-west:
//!
//! ```text
//! 256 128  64
//!  32  16   8
//!   4   2   1
//! ```

#[cfg(feature = "alloc")]
mod background;
mod hensel;
pub(crate) mod names;
mod notation;
mod read;
mod refusal;
mod write;

use core::{fmt, str::FromStr};

use crate::base::error::{Error, Excerpt};
use crate::model::grid::Grid;
use notation::Notation;
#[cfg(feature = "alloc")]
use {crate::base::geometry::Point, notation::Reach};

const CENTRE: u16 = 1 << 4;

/// What becomes of a cell, for each of the 512 states of the 3×3 cells around it.
///
/// | Family | Such as | A cell goes by |
/// | --- | --- | --- |
/// | Birth/survival | `B36/S23`, `HighLife` | how many of its eight neighbours are alive |
/// | Isotropic | `B3/S2-i34q`, `tlife` | their arrangement, however it is turned |
/// | Hexagonal | `B2/S34H` | six of them: all but the north-east and the south-west |
/// | Von Neumann | `B13/S012V` | the four that share a side with it |
/// | Wolfram | `W110` | the three above it |
/// | Any table | `MAP` and base64 | all nine cells |
///
/// A rule is its table: two spellings of one table are equal, and print in the first of these forms
/// that can express it.
///
/// ```
/// use life::Rule;
///
/// let rule: Rule = "HighLife".parse()?;
/// assert_eq!(rule, "23/36".parse()?);
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert!(rule.is_born(6) && !rule.survives(6));
/// assert_eq!("tlife".parse::<Rule>()?.to_string(), "B3/S2-i34q");
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule(Form);

/// Each rule has one form, so that equal rules compare equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// Bit n of each mask stands for n neighbours.
    Totalistic { birth: u16, survival: u16 },
    /// Any other. Neighbourhood n has bit n % 8 of byte n / 8.
    Table([u8; 64]),
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self(Form::Totalistic { birth: 1 << 3, survival: 1 << 2 | 1 << 3 });

    /// The rule in which bit n of each mask stands for n neighbours, or `None` if a bit above 8
    /// is set.
    pub const fn from_masks(birth: u16, survival: u16) -> Option<Self> {
        if (birth | survival) >> 9 == 0 {
            Some(Self(Form::Totalistic { birth, survival }))
        } else {
            None
        }
    }

    /// The rule that has these [outcomes](Self::outcome).
    ///
    /// ```
    /// use life::Rule;
    ///
    /// // Each cell copies the one to its west, so everything drifts east.
    /// let drift = Rule::from_outcomes(&std::array::from_fn(|cells| cells & 0b000_100_000 != 0));
    /// assert_eq!(drift.to_string(), "MAPAP8A/w");
    /// ```
    pub fn from_outcomes(outcomes: &[bool; 512]) -> Self {
        Self::from_fn(&|cells| outcomes[usize::from(cells % 512)])
    }

    pub(crate) fn from_fn(outcome: &dyn Fn(u16) -> bool) -> Self {
        let mut table = [0; 64];
        // For a dead and a live centre, the counts that were seen to give a dead and a live cell.
        let mut counts = [[0; 2]; 2];
        for cells in 0..512 {
            let alive = outcome(cells);
            table[usize::from(cells / 8)] |= u8::from(alive) << (cells % 8);
            counts[usize::from(cells & CENTRE != 0)][usize::from(alive)] |= 1 << count(cells);
        }
        let [[barren, birth], [fatal, survival]] = counts;
        let is_totalistic = barren & birth == 0 && fatal & survival == 0;
        Self(if is_totalistic { Form::Totalistic { birth, survival } } else { Form::Table(table) })
    }

    /// Whether the middle one of nine cells is alive next.
    ///
    /// The low nine bits of `cells` are read row by row from the north-west, which is the highest.
    /// So a literal draws them:
    ///
    /// ```
    /// assert!(life::Rule::LIFE.outcome(0b111_000_000));
    /// assert!(!life::Rule::LIFE.outcome(0b100_010_000));
    /// ```
    #[inline]
    pub const fn outcome(&self, cells: u16) -> bool {
        let cells = cells % 512;
        match &self.0 {
            Form::Totalistic { birth, .. } if cells & CENTRE == 0 => {
                *birth >> count(cells) & 1 == 1
            }
            Form::Totalistic { survival, .. } => *survival >> count(cells) & 1 == 1,
            Form::Table(table) => table[cells as usize / 8] >> (cells % 8) & 1 == 1,
        }
    }

    /// Whether a dead cell with this many live neighbours comes alive, however they are arranged.
    pub const fn is_born(self, neighbours: u8) -> bool {
        match self.0 {
            Form::Totalistic { birth, .. } => neighbours <= 8 && birth >> neighbours & 1 == 1,
            Form::Table(_) => self.lives_in_every_arrangement(0, neighbours),
        }
    }

    /// Whether a live cell with this many live neighbours stays alive, however they are arranged.
    pub const fn survives(self, neighbours: u8) -> bool {
        match self.0 {
            Form::Totalistic { survival, .. } => neighbours <= 8 && survival >> neighbours & 1 == 1,
            Form::Table(_) => self.lives_in_every_arrangement(CENTRE, neighbours),
        }
    }

    const fn lives_in_every_arrangement(&self, centre: u16, neighbours: u8) -> bool {
        if neighbours == 0 {
            return self.outcome(centre);
        }
        let mut cells = 0;
        while cells < 512 {
            if cells & CENTRE == centre && count(cells) == neighbours && !self.outcome(cells) {
                return false;
            }
            cells += 1;
        }
        neighbours <= 8
    }

    /// Whether only the number of a cell's eight neighbours matters, so that
    /// [`is_born`](Self::is_born) and [`survives`](Self::survives) tell the whole rule.
    pub const fn is_totalistic(self) -> bool {
        matches!(self.0, Form::Totalistic { .. })
    }

    /// Whether the cells are meant as hexagons: the rule is one of the `H` rules, or a `MAP` rule
    /// that likewise ignores just the north-east and the south-west.
    pub fn is_hexagonal(self) -> bool {
        Notation::of(&self).is_hexagonal()
    }

    /// Whether a pattern that is turned this way evolves as it did before, turned.
    #[cfg(feature = "alloc")]
    pub fn is_symmetric_under(self, orientation: crate::base::geometry::Orientation) -> bool {
        let origin = orientation.apply((0, 0));
        self.is_unchanged_by(false, |cell| {
            let (x, y) = orientation.apply(cell);
            (x - origin.0, y - origin.1)
        })
    }

    /// The same for any `turn` about (0, 0) that keeps the neighbours of a square, or of a hexagon.
    #[cfg(feature = "alloc")]
    pub(crate) fn is_unchanged_by(
        &self,
        is_hexagonal: bool,
        turn: impl Fn(Point) -> Point,
    ) -> bool {
        let reach = if is_hexagonal { Reach::Hexagonal } else { Reach::Moore };
        let turned = |cells: u16| {
            let live = (0..9).filter(|bit| cells >> bit & 1 == 1);
            let places = live.map(|bit| turn((1 - bit % 3, 1 - bit / 3)));
            places.map(|(x, y)| 1 << (4 - x - 3 * y)).sum()
        };
        let mut neighbourhoods = (0..512).filter(|cells| cells & !reach.cells() == 0);
        self.is_totalistic()
            || neighbourhoods.all(|it| self.outcome(it) == self.outcome(turned(it)))
    }

    #[inline]
    pub(crate) const fn form(&self) -> &Form {
        &self.0
    }

    /// Parses a rule that may end in a [grid](Grid#impl-FromStr-for-Grid), as in `B3/S23:T80,60`
    /// (a torus) or `Life:P75,25` (dead edges).
    ///
    /// # Errors
    /// [`Error::Rule`] and [`Error::Grid`].
    pub fn parse_with_grid(text: &str) -> Result<(Self, Option<Grid>), Error> {
        let excerpt = |reason| Excerpt::new(text.trim().as_bytes()).because(reason);
        let (rule, suffix) = text.split_once(':').map_or((text, None), |(r, s)| (r, Some(s)));
        let rule = Self::explained(rule).map_err(|reason| Error::Rule(excerpt(reason)))?;
        let grid = suffix.map(Grid::from_suffix).transpose();
        Ok((rule, grid.map_err(|reason| Error::Grid(excerpt(reason)))?))
    }

    /// Works on bytes and never panics, since firmware reaches it through the C interface.
    #[cfg(feature = "capi")]
    #[inline]
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        read::rule(text).ok()
    }

    fn explained(text: &str) -> Result<Self, &'static str> {
        read::rule(text.as_bytes()).map_err(|flaw| refusal::reason(text.trim(), flaw))
    }

    /// How many states a file has under this spelling of a rule, with or without a grid. `History`
    /// and `Super` add states that mark cells, of which the odd ones are alive.
    #[cfg(feature = "alloc")]
    pub(crate) fn states_in(text: &str) -> u8 {
        read::states_in(text.split(':').next().unwrap_or_default().as_bytes())
    }
}

/// The live neighbours in a neighbourhood.
#[inline]
const fn count(cells: u16) -> u8 {
    (cells & !CENTRE).count_ones() as u8
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = Error;

    /// Accepts each spelling that Golly has for a two-state rule, such as `B3/S23`, `b3s23`, `23/3`,
    /// `B2-a/S12`, `B2/S34H`, `W110` and `MAP…`, and names such as `Life` or `Day & Night`. A final
    /// `History` or `Super` is passed over.
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::explained(text)
            .map_err(|reason| Error::Rule(Excerpt::new(text.as_bytes()).because(reason)))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut result = Ok(());
        self.spell(&mut |byte| {
            result = result.and_then(|()| fmt::Write::write_char(f, byte.into()))
        });
        result
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
