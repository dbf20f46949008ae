//! Colours, as people name them.

use core::{fmt, str::FromStr};

use crate::base::error::Error;

/// Red, green and blue.
///
/// ```
/// assert_eq!("#f80".parse(), Ok(life::Colour([255, 136, 0])));
/// assert_eq!("Navy".parse::<life::Colour>()?.to_string(), "#000080");
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

/// The basic colours of CSS.
const NAMES: [(&str, u32); 20] = [
    ("black", 0x000000),
    ("white", 0xffffff),
    ("grey", 0x808080),
    ("gray", 0x808080),
    ("silver", 0xc0c0c0),
    ("red", 0xff0000),
    ("maroon", 0x800000),
    ("orange", 0xffa500),
    ("yellow", 0xffff00),
    ("olive", 0x808000),
    ("lime", 0x00ff00),
    ("green", 0x008000),
    ("cyan", 0x00ffff),
    ("aqua", 0x00ffff),
    ("teal", 0x008080),
    ("blue", 0x0000ff),
    ("navy", 0x000080),
    ("magenta", 0xff00ff),
    ("fuchsia", 0xff00ff),
    ("purple", 0x800080),
];

/// From 0xRRGGBB. The top byte is ignored.
impl From<u32> for Colour {
    fn from(rgb: u32) -> Self {
        Self([16, 8, 0].map(|at| (rgb >> at) as u8))
    }
}

/// To 0xRRGGBB.
impl From<Colour> for u32 {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        Self::from_be_bytes([0, red, green, blue])
    }
}

impl FromStr for Colour {
    type Err = Error;

    /// Accepts `#rrggbb`, `rrggbb`, `#rgb`, and the names of the basic colours of CSS.
    fn from_str(text: &str) -> Result<Self, Error> {
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let digits = text.strip_prefix('#').unwrap_or(text);
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
        let rgb = match (named, number, digits.len()) {
            (Some(&(_, rgb)), ..) | (_, Some(rgb), 6) => Self::from(rgb).0,
            (_, Some(rgb), 3) if digits != text => [8, 4, 0].map(|at| (rgb >> at & 15) as u8 * 17),
            _ => return Err(Error::Argument("a colour is #rrggbb, #rgb, or a name such as red")),
        };
        Ok(Self(rgb))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
