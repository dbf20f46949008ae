//! The options for opening a pattern, and saving one.

use std::collections::HashMap;
use std::path::Path;

use life::{Error, Format, Grid, Open, Pattern};
use pyo3::prelude::*;

use crate::errors::{Raised, Result};

/// The rule, the edges, the rows and columns, and the options for reading by their names.
#[derive(FromPyObject)]
pub struct OpenOptions(
    Option<String>,
    Option<String>,
    Option<(usize, usize)>,
    HashMap<String, String>,
);

impl OpenOptions {
    /// Calls one of the methods of [`Open`] with these options.
    pub fn open<T>(self, call: impl FnOnce(&Open) -> std::result::Result<T, Error>) -> Result<T> {
        self.open_or(Raised::from, call)
    }

    /// Like [`open`](Self::open), for a call whose errors, unless an option is wrong, are the fault of
    /// the argument `cells`.
    pub fn open_cells<T>(
        self,
        call: impl FnOnce(&Open) -> std::result::Result<T, Error>,
    ) -> Result<T> {
        self.open_or(|error| Raised::naming("cells", error), call)
    }

    fn open_or<T>(
        self,
        raise: fn(Error) -> Raised,
        call: impl FnOnce(&Open) -> std::result::Result<T, Error>,
    ) -> Result<T> {
        let Self(rule, edges, shape, reading) = self;
        let mut open = Open::default();
        rule.map(|text| open.set_rule(&text)).transpose()?;
        // An unknown word would otherwise be taken for a bounded grid that lacks its shape.
        edges.as_deref().map(|kind| Grid::of_kind(kind, 1, 1)).transpose()?;
        (open.edges, open.size) = (edges, shape.map(|(rows, cols)| (cols, rows)));
        for (name, value) in &reading {
            open.read.set(name, value).map_err(|it| Raised::naming(&name.replace('-', "_"), it))?;
        }
        call(&open).map_err(|error| match (shape, open.grid_for(&Pattern::default())) {
            _ if error == Error::Unbounded => {
                Raised::value("edges other than plane need a shape".into())
            }
            (Some((0, _) | (_, 0)), Err(refusal)) if refusal == error => Raised::value(
                "shape must have sides of at least 1, or one of None for a tube or a strip".into(),
            ),
            (Some(_), Err(refusal)) if refusal == error => Raised::naming("shape", error),
            _ => raise(error),
        })
    }
}

/// A format to write, by its name.
pub fn parse_format(name: &str) -> Result<Format> {
    match name.parse()? {
        Format::Png => Err(png_is_a_picture()),
        format => Ok(format),
    }
}

fn png_is_a_picture() -> Raised {
    Raised::value("for a PNG, use picture() or animate()".into())
}

/// Saves in `format`, or else as the extension says, and returns the warnings. A name without an
/// extension, such as `/dev/stdout`, gets RLE.
pub fn save(pattern: &Pattern, path: &Path, format: Option<Format>) -> Result<Vec<String>> {
    let has_extension = |it: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it));
    let unzipped = if has_extension("gz") { path.with_extension("") } else { path.into() };
    let format = match format.or_else(|| Format::from_path(path)) {
        Some(format) => format,
        None if unzipped.extension().is_none() => Format::Rle,
        None if has_extension("png") => return Err(png_is_a_picture()),
        // The library's refusal lists the extensions that it knows.
        None => return Ok(pattern.save(path).map(|()| Vec::new())?),
    };
    pattern.save_as(path, format)?;
    Ok(save_warnings(pattern, format))
}

pub fn save_warnings(pattern: &Pattern, format: Format) -> Vec<String> {
    pattern.save_warnings(format).iter().map(ToString::to_string).collect()
}
