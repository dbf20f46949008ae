//! Streams, gzipped or not.

use std::io::{self, BufRead, Read};
use std::{format, vec::Vec};

use flate2::bufread::GzDecoder;

use super::Source;
use crate::base::error::{Error, FileError, FileErrorKind};
use crate::import::ReadOptions;
use crate::pattern::{Pattern, limits};

pub const MAGIC: &[u8] = b"\x1f\x8b";

pub fn read(zipped: impl BufRead, options: &ReadOptions) -> Result<Pattern, Error> {
    read_stream(Members(Some(GzDecoder::new(zipped))), options, |error| match error.kind() {
        io::ErrorKind::OutOfMemory => Error::OutOfMemory,
        _ if error.raw_os_error().is_some() => FileError::new(FileErrorKind::Io, error).into(),
        _ => FileError::new(FileErrorKind::Syntax, format!("broken gzip data: {error}")).into(),
    })
}

/// Holds as much as a text may have, and one byte more to show that it has more. Only an image's
/// rows go on from there.
pub fn read_stream(
    mut stream: impl Read,
    options: &ReadOptions,
    convert: fn(io::Error) -> Error,
) -> Result<Pattern, Error> {
    let mut head = Vec::new();
    let limit = limits::MAX_FILE_BYTES as u64 + 1;
    stream.by_ref().take(limit).read_to_end(&mut head).map_err(convert)?;
    // A terminal would wait for a second end of its input.
    let has_tail = head.len() as u64 == limit;
    let mut tail = |buffer: &mut [u8]| match has_tail.then(|| stream.read_exact(buffer)) {
        Some(Ok(())) => Ok(true),
        Some(Err(error)) if error.kind() != io::ErrorKind::UnexpectedEof => Err(convert(error)),
        _ => Ok(false),
    };
    super::read(Source { head: &head, tail: &mut tail }, options)
}

/// All members of a gzip file. Tapes and block devices pad it with zeros, which gzip skips too.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let len = member.read(buffer)?;
            if len > 0 || buffer.is_empty() {
                return Ok(len);
            }
            let has_more = skip_zeros(member.get_mut())?;
            self.0 = self.0.take().filter(|_| has_more).map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
    }
}

/// Whether anything follows the zeros. It stops short in a stream that has no end of them.
fn skip_zeros(stream: &mut impl BufRead) -> io::Result<bool> {
    let mut skipped = 0;
    loop {
        let bytes = stream.fill_buf()?;
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 || skipped > limits::MAX_FILE_BYTES {
            return Ok(!bytes.is_empty());
        }
        stream.consume(zeros);
        skipped += zeros;
    }
}
