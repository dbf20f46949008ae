//! Where the cells of a result go.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use life::{Format, Pattern, SaveWarning, WarningKind};

use crate::errors::{Usage, is_out_of_space};
use crate::input::Input;
use crate::output::note;

/// The extensions of the formats that can be written.
pub const EXTENSIONS: &str =
    ".rle, .cells, .lif, .life, .mc, .txt, .csv, .json, .pbm, .pgm or .npy";

/// The name, without an extension, of a rescued pattern that was not meant for any file.
pub const RESCUE_STEM: &str = "life-unsaved";

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to a file, in the format of its extension: .rle, .cells, .lif, .life, .mc, .txt, .csv, .json, .pbm, .pgm, .npy, and .gz
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,

    /// rle, plaintext, life105, life106, macrocell, matrix, csv, json, pbm, pgm or npy [default: OUT's extension, else rle]
    #[arg(long, value_name = "F")]
    pub format: Option<Format>,

    /// Save onto the input file even if that loses something that it holds
    #[arg(long)]
    force: bool,

    /// Refuse any format but RLE and macrocell, which alone store cells under a B0 rule as Golly does
    #[arg(long)]
    to_golly: bool,
}

/// A file or standard output, and a format.
pub struct Destination<'a> {
    pub path: Option<&'a Path>,
    format: Format,
}

impl OutputArgs {
    /// Finds the mistakes that would otherwise show only after a long run.
    pub fn check(&self, input: &Input) -> anyhow::Result<Destination<'_>> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        let is_png =
            |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        if self.format.map_or(path.is_some_and(is_png), |format| format == Format::Png) {
            bail!(Usage(
                "draw a PNG with `life render`, or name another format with --format".into()
            ));
        }
        let format = match (self.format, path) {
            (Some(format), _) => format,
            (None, None) => Format::default(),
            (None, Some(path)) => Format::from_path(path).ok_or_else(|| {
                let name = path.display();
                Usage(format!("{name}: name the format with --format, or with {EXTENSIONS}"))
            })?,
        };
        if self.to_golly && !matches!(format, Format::Rle | Format::Macrocell) {
            bail!(Usage(format!("--to-golly needs RLE or macrocell, not {format}")));
        }
        // Some formats are only read.
        Pattern::default().write(io::sink(), format).map_err(|error| Usage(error.to_string()))?;
        if let Some(path) = path {
            life::save::check(path)?;
            if !self.force && is_input(input, path) {
                refuse_loss(input, path, format)?;
            }
        }
        Ok(Destination { path, format })
    }
}

/// Whether `path` is the file that `input` reads, by whatever name or through standard input.
fn is_input(input: &Input, path: &Path) -> bool {
    match input.pattern.as_deref() {
        Some(source) if source != "-" => is_same_file(source, path),
        None if input.random.is_some() => false,
        _ => is_same_file(Path::new("/dev/stdin"), path),
    }
}

/// Whether both paths lead to one ordinary file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        path.metadata().ok().map(|found| (found.dev(), found.ino()))
    };
    #[cfg(not(unix))]
    let identity = |path: &Path| path.canonicalize().ok();
    a.is_file() && identity(a) == identity(b)
}

/// Refuses to replace the input with a file that cannot hold all that it does. What only the run or
/// the options add, such as the generation of a table, was never in the file and so is no loss.
fn refuse_loss(input: &Input, path: &Path, format: Format) -> anyhow::Result<()> {
    let original = Input { pattern: Some(path.into()), ..input.clone() }.read()?;
    let lost = lost_by_saving(&original, format).join(", ");
    anyhow::ensure!(
        lost.is_empty(),
        "{}: saving onto the input as {format} would lose its {lost}: name another file, or add --force",
        path.display()
    );
    Ok(())
}

impl Destination<'_> {
    /// Writes the pattern, and says what the format drops. If it cannot be written as asked, it is
    /// saved elsewhere, and the error says where.
    pub fn write(&self, pattern: &Pattern) -> anyhow::Result<()> {
        let Self { path, format } = *self;
        let written = match path {
            Some(path) => pattern.save_or_rescue(path, format).map_err(anyhow::Error::from),
            None => pattern.write(io::stdout().lock(), format).context("standard output"),
        };
        match written {
            // The library cannot move what it has written to a stream, so this starts again.
            Err(error) if is_out_of_space(&error) && path.is_none_or(life::save::is_stream) => {
                let Ok(rescued) = pattern.rescue(RESCUE_STEM) else { return Err(error) };
                Err(anyhow!("{error:#}, so the result was saved as {}", rescued.display()))
            }
            written => written.map(|()| save_notes(pattern, format).for_each(note)),
        }
    }
}

/// What to tell the user who has saved `pattern` in `format`.
pub fn save_notes(pattern: &Pattern, format: Format) -> impl Iterator<Item = String> {
    pattern.save_warnings(format).into_iter().map(|warning| match warning {
        SaveWarning::Dropped { .. } => warning.to_string(),
        _ => format!("warning: {warning}"),
    })
}

/// What a file holds that a save of it in `format` would not. `original` is as it was just read.
pub fn lost_by_saving(original: &Pattern, format: Format) -> Vec<&'static str> {
    let mut lost = original.dropped_by(format);
    if original.warning_details().iter().any(|warning| warning.kind() == WarningKind::Skipped) {
        lost.push("skipped text");
    }
    lost
}
