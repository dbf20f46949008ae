//! One generation over the caller's bytes.

use crate::Error;

pub(crate) fn check_length(len: usize, cols: usize, rows: usize) -> Result<(), Error> {
    if cols.checked_mul(rows) == Some(len) {
        Ok(())
    } else {
        Err(Error::Length { len, cols, rows })
    }
}
