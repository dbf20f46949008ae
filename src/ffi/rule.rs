//! Making a rule from its table. It does not allocate.

use core::ffi::c_char;
use core::mem::MaybeUninit;
use core::slice;

use super::status::*;
use crate::model::rule::Rule;

/// The bytes that hold the text of any rule, with its final zero.
pub const LIFE_RULE_SIZE: usize = 96;

/// Writes the text of the rule that has these 512 outcomes, for any function that takes a rule.
///
/// A cell is alive in the next generation if `outcomes[n]` is not 0. The nine bits of n are the 3x3
/// cells around it, row by row: 256 is the north-west neighbour, 16 the cell itself, and 1 the
/// south-east. `rule` has `size` bytes, and receives a string such as "B3/S23" or "MAP...".
///
/// It never allocates and keeps no pointer. A null pointer gives LIFE_ERROR_NULL, and a `size`
/// under LIFE_RULE_SIZE gives LIFE_ERROR_SIZE. Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn life_rule_from_outcomes(
    outcomes: *const u8,
    rule: *mut c_char,
    size: usize,
) -> life_status {
    if outcomes.is_null() || rule.is_null() {
        return LIFE_ERROR_NULL;
    }
    if size < LIFE_RULE_SIZE {
        return LIFE_ERROR_SIZE;
    }
    // SAFETY: the caller vouches for 512 bytes, and `from_fn` asks for no others.
    let table = Rule::from_fn(&|cells| unsafe { outcomes.add(cells.into()).read() } != 0);
    // SAFETY: the caller vouches for the bytes, which need not be initialised.
    let text = unsafe { slice::from_raw_parts_mut(rule.cast::<MaybeUninit<u8>>(), LIFE_RULE_SIZE) };
    let mut places = text.iter_mut();
    let mut put = |byte| _ = places.next().map(|place| place.write(byte));
    table.spell(&mut put);
    put(0);
    LIFE_OK
}
