//! Reading and writing patterns by path or through a stream.

use std::{
    boxed::Box,
    format, fs,
    io::{BufReader, Read, Write},
    path::{Path, PathBuf},
    vec::Vec,
};

use flate2::{Compression, write::GzEncoder};

use crate::base::error::{Error, FileError, FileErrorKind};
use crate::base::save::{self, WriteContent, is_gz};
use crate::format::{self, Format};
use crate::import::ReadOptions;
use crate::import::gzip;
use crate::pattern::Pattern;

pub(super) fn load(path: &Path, options: &ReadOptions) -> Result<Pattern, Error> {
    let file = fs::File::open(path).map_err(FileError::io);
    let pattern = file.and_then(|mut file| read(&mut file, options));
    pattern.map_err(|error| FileError::with_path(error, path))
}

pub(super) fn read(reader: &mut dyn Read, options: &ReadOptions) -> Result<Pattern, Error> {
    let (mut reader, mut magic) = (BufReader::new(reader), Vec::new());
    let len = gzip::MAGIC.len();
    reader.by_ref().take(len as u64).read_to_end(&mut magic).map_err(FileError::io)?;
    if magic.len() < len {
        return Pattern::from_bytes_with(&magic, options);
    }
    let whole = magic.as_slice().chain(reader);
    if magic == gzip::MAGIC {
        gzip::read(whole, options)
    } else {
        gzip::read_stream(whole, options, FileError::io)
    }
}

pub(super) fn write(
    pattern: &Pattern,
    writer: &mut dyn Write,
    format: Format,
) -> Result<(), Error> {
    let mut sink = |bytes: &[u8]| writer.write_all(bytes).map_err(FileError::io);
    let rest = format::write::write(pattern, format, Some(&mut sink))?;
    sink(&rest)?;
    writer.flush().map_err(FileError::io)
}

/// Writes the content of the file at `path`, which is gzipped if its name says so.
pub(super) fn write_for(
    pattern: &Pattern,
    path: &Path,
    out: &mut dyn Write,
    format: Format,
) -> Result<(), Error> {
    if !is_gz(path) {
        return write(pattern, out, format);
    }
    let mut encoder = GzEncoder::new(out, Compression::default());
    write(pattern, &mut encoder, format)?;
    encoder.finish().map(drop).map_err(FileError::io)
}

/// The format of the path's extension, or an error that lists the extensions.
pub(super) fn format_to_save(path: &Path) -> Result<Format, Error> {
    Format::from_path(path).ok_or_else(|| {
        let cause = "the extension names no format: use .rle, .cells, .lif, .life, .mc, .txt, .csv, \
                     .json, .pbm, .pgm or .npy";
        FileError::with_path(FileError::new(FileErrorKind::Unsupported, cause).into(), path)
    })
}

pub(super) fn save(pattern: &Pattern, path: &Path, format: Format) -> Result<(), Error> {
    save::replace(path, content(pattern, path, format))
}

pub(super) fn save_or_rescue(pattern: &Pattern, path: &Path, format: Format) -> Result<(), Error> {
    let Err(error) = save::replace_or_rescue(path, content(pattern, path, format)) else {
        return Ok(());
    };
    let cause = match &error {
        Error::File(error) if error.kind() == FileErrorKind::Limit => {
            "the pattern is too large to write"
        }
        Error::File(error) if error.kind() == FileErrorKind::Unsupported => match format {
            Format::Png | Format::Ppm => "a pattern cannot be written",
            _ => "without their generation the cells would mean their opposite if written",
        },
        // The grid is beyond the limits for converting B0 to Golly's states.
        Error::Argument(_) => "the grid is too large to write",
        Error::MemoryLimit { .. } | Error::OutOfMemory => {
            "there is too little memory to write the pattern"
        }
        _ => return Err(error),
    };
    if save::is_stream(path) {
        return Err(error);
    }
    let outcome = match save_in_roomiest_format(pattern, path, Some(path)) {
        Ok(beside) => {
            format!("so generation {} was saved as {}", pattern.generation(), beside.display())
        }
        Err(second) if second == error => return Err(error),
        Err(second) => format!("nor could it be saved in another format: {second}"),
    };
    let message = format_args!("{cause} as {format}, {outcome}");
    Err(FileError::with_path(FileError::new(FileErrorKind::Limit, message).into(), path))
}

/// Saves as macrocell or PBM, under `name` with that format's extension, and returns where. If the
/// file stands in for an `original`, it goes beside that if it can.
pub(super) fn save_in_roomiest_format(
    pattern: &Pattern,
    name: &Path,
    original: Option<&Path>,
) -> Result<PathBuf, Error> {
    let mut outcome = Err(Error::OutOfMemory);
    for format in format::write::roomiest_formats(pattern).into_iter().flatten() {
        let extension = if format == Format::Pbm { "pbm" } else { "mc" };
        let name = save::derived_name(name, "", Some(extension));
        outcome = save::create(&name, original, content(pattern, &name, format));
        match &outcome {
            // The other format would not change the system's answer.
            Err(Error::File(error)) if error.kind() == FileErrorKind::Io => break,
            Err(_) => {}
            Ok(_) => break,
        }
    }
    outcome
}

fn content<'a>(pattern: &'a Pattern, path: &'a Path, format: Format) -> WriteContent<'a> {
    Box::new(move |out| write_for(pattern, path, out, format))
}
