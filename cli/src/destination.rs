//! Where the cells of a result go.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use life::{Error, FileErrorKind, Format, Pattern};

use crate::errors::Usage;
use crate::output::note;

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to a file, in the format of its extension: .rle, .cells, .lif, .life, .mc, .txt, .csv, .json, .pbm, .pgm, .npy, and .gz
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,

    /// rle, plaintext, life105, life106, macrocell, matrix, csv, json, pbm, pgm or npy [default: OUT's extension, else rle]
    #[arg(long, value_name = "F")]
    pub format: Option<Format>,

    /// Under a B0 rule on a bounded grid, write the cells as Golly does: as those that differ from the background
    #[arg(long)]
    pub to_golly: bool,
}

/// A file or standard output, and a format.
pub struct Destination<'a> {
    pub path: Option<&'a Path>,
    format: Format,
    to_golly: bool,
}

impl OutputArgs {
    /// Finds the mistakes that would otherwise show only after a long run.
    pub fn check(&self) -> anyhow::Result<Destination<'_>> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        let is_png =
            |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        if self.format.map_or(path.is_some_and(is_png), |format| format == Format::Png) {
            bail!(Usage(
                "draw a PNG with `life render`, or name another format with --format".into()
            ));
        }
        let Some(path) = path else {
            return Ok(Destination {
                path,
                format: self.format.unwrap_or_default(),
                to_golly: self.to_golly,
            });
        };
        let Some(format) = self.format.or(Format::from_path(path)) else {
            bail!(Usage(format!(
                "{}: name the format with --format, or with .rle, .cells, .lif, .life, .mc, .txt, \
                 .csv, .json, .pbm, .pgm or .npy",
                path.display()
            )));
        };
        life::save::check(path)?;
        Ok(Destination { path: Some(path), format, to_golly: self.to_golly })
    }
}

impl Destination<'_> {
    /// Writes the pattern, and says what the format loses. If the format cannot hold it, the
    /// pattern is saved beside the file in one that can, and that is still an error.
    pub fn write(&self, mut pattern: Pattern) -> anyhow::Result<()> {
        let Self { path, format, to_golly } = *self;
        if to_golly {
            pattern.convert_b0()?;
        }
        let pattern = &pattern;
        match path {
            Some(path) => pattern
                .save_as(path, format)
                .map_err(|error| rescue(pattern, path, format, error))?,
            None => pattern.write(io::stdout().lock(), format).context("standard output")?,
        }
        losses(pattern, format).for_each(note);
        Ok(())
    }
}

/// What to tell the user who has saved `pattern` in `format`.
pub fn losses(pattern: &Pattern, format: Format) -> impl Iterator<Item = String> {
    let dropped = pattern.dropped_by(format).join(", ");
    let dropped =
        (!dropped.is_empty()).then(|| format!("dropped, as {format} cannot hold it: {dropped}"));
    dropped
        .into_iter()
        .chain(pattern.warnings_for(format).into_iter().map(|it| format!("warning: {it}")))
}

fn rescue(pattern: &Pattern, path: &Path, format: Format, error: Error) -> anyhow::Error {
    let cause = match &error {
        Error::File(error) if error.kind() == FileErrorKind::Limit => {
            format!("the pattern is too large to write as {format}")
        }
        Error::MemoryLimit { .. } | Error::OutOfMemory => {
            format!("there is too little memory to write the pattern as {format}")
        }
        _ => return error.into(),
    };
    // A pipe or a device is in no folder that the user would look in.
    let is_special = path.parent() == Some(Path::new("/dev"))
        || path.starts_with("/dev/fd")
        || path.metadata().is_ok_and(|found| !found.is_file());
    if is_special {
        return error.into();
    }
    match pattern.save_beside(path) {
        Ok(beside) => anyhow!(
            "{}: {cause}, so generation {} was saved as {}",
            path.display(),
            pattern.generation(),
            beside.display()
        ),
        Err(second) if second == error => error.into(),
        Err(second) => anyhow!("{error}; nor could it be saved beside that: {second}"),
    }
}
