//! The code under which a search counts a gun or a puffer.
//!
//! An apgcode spells out an object's cells, but a gun or a puffer has no clear end: its output may
//! take long to settle. So its code says what it does. `yl288_24_24_` and a digest of the output is a
//! puffer of period 288 that moves 24 cells along each axis. apgsearch also begins such codes with
//! `yl`, but goes on in its own way.

use alloc::{format, string::String};

use hmac_sha256::Hash as Sha256;

use crate::analysis::identify::Identification;
use crate::analysis::motion::gcd;

/// The code of a gun or a puffer, which is the same in any phase and orientation.
pub(super) fn code_of(found: &Identification) -> Option<String> {
    let (output, period, (dx, dy)) = (found.output()?, found.period()?, found.displacement()?);
    let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
    // A symmetric soup makes several copies of one puffer, so only the proportions of the output
    // count. The digest is a sum, so that it does not depend on the order of the tally.
    let copies = output.tally_entries().map(|(_, count)| count).fold(0, gcd);
    let digest = output.tally_entries().fold(0u32, |sum, (object, count)| {
        let [a, b, c, d, ..] = Sha256::hash(object.apgcode().unwrap_or_default().as_bytes());
        sum.wrapping_add(u32::from_be_bytes([a, b, c, d]).wrapping_mul((count / copies) as u32))
    });
    Some(format!("yl{period}_{}_{}_{digest:08x}", dx.max(dy), dx.min(dy)))
}

/// What the code is of, if it came from [`code_of`].
pub(super) fn name_of(code: &str) -> Option<&'static str> {
    let (_period, rest) = code.strip_prefix("yl")?.split_once('_')?;
    Some(if rest.starts_with("0_0_") { "gun" } else { "puffer" })
}
