//! From bytes to a pattern: everything that is inferred about a file rather than specified.
//!
//! An image shows by its first bytes. All else is text, which goes through these steps:
//!
//! 1. [`line`] classifies each of its first lines, and [`outline`] finds where the cells may start.
//! 2. [`dispatch`] gives a text that declares its format to that format's codec.
//! 3. [`weigh`] chooses among the readings of any other text, or refuses it as ambiguous.
//! 4. [`table`] or [`list`] reads the rows in the chosen way.

mod brackets;
mod builtin;
mod columns;
mod dispatch;
mod fields;
#[cfg(feature = "files")]
mod file;
mod foreign;
#[cfg(feature = "gzip")]
mod gzip;
mod heading;
mod image;
#[cfg(feature = "json")]
mod json;
pub(crate) mod line;
mod list;
mod mark;
mod methods;
mod options;
mod outline;
mod pasted;
mod survey;
mod table;
mod weigh;
mod wide;

use image::Source;
pub use options::{Origin, ReadOptions};

use crate::base::error::{Error, Warning, WarningKind};
use crate::format::text::encoding;
use crate::model::grid::Grid;
use crate::pattern::{Anchor, Pattern, text};

fn read(source: Source, options: &ReadOptions) -> Result<Pattern, Error> {
    let mut pattern = if image::is_image(source.head) {
        image::read(source, options)
    } else {
        read_text(source.head, options)
    }?;
    if let Some(origin) = options.origin {
        apply_origin(&mut pattern, origin)?;
    }
    if options.from_golly {
        pattern.convert_b0()?;
    }
    Ok(pattern)
}

fn read_text(bytes: &[u8], options: &ReadOptions) -> Result<Pattern, Error> {
    foreign::refuse_by_signature(bytes)?;
    let text = encoding::decode(bytes)?;
    // Netpbm images may be text, which an editor may have given any encoding.
    let head = text::trim_start(&text).as_bytes();
    if image::is_image(head) {
        return image::read(Source { head, tail: &mut |_| Ok(false) }, options);
    }
    foreign::refuse_binary(&text)?;
    #[cfg(feature = "json")]
    let text = json::join_lines(&text)?;
    #[cfg(feature = "json")]
    if text.contains('\\') && (line::starts_json(&text) || json::is_array_of_arrays(&text)) {
        return dispatch::read(&json::unescape(&text)?, options);
    }
    dispatch::read(&pasted::without_table_lines(&pasted::unquote(&text)?)?, options)
        .map_err(|error| foreign::markup(&text).unwrap_or(error))
}

/// Moves the cell that the caller names as the top left to (0, 0).
fn apply_origin(pattern: &mut Pattern, origin: Origin) -> Result<(), Error> {
    match origin {
        _ if pattern.grid != Grid::Plane => {
            pattern.warn(Warning::new(
                WarningKind::Assumed,
                "the file names its own grid, so no origin applies",
            ));
        }
        Origin::Middle => pattern.anchor = Anchor::Middle,
        Origin::TopLeft(x, y) => {
            let picture = pattern.extent.or(pattern.cells.bounding_box());
            let (left, top) = picture
                .filter(|_| pattern.anchor == Anchor::Picture)
                .map_or((0, 0), |it| (it.x, it.y));
            pattern.move_on_plane(
                -i128::from(left) - i128::from(x),
                -i128::from(top) - i128::from(y),
            )?;
            pattern.anchor = Anchor::TopLeft;
        }
    }
    Ok(())
}
