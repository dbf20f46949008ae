//! The `life_identification` handle.

use alloc::vec::Vec;
use core::{ffi::c_char, ptr};

use super::{
    arguments::SharedOutput,
    census::life_census,
    fault::Fault,
    heap::{free_handle, into_handle},
    life_automaton,
    running::call_with_progress,
    text::Text,
};
use crate::analysis::identify::{Identification, PatternKind};
use crate::base::fallible;
use crate::ffi::status::*;

/// What a whole pattern is: one of the LIFE_PATTERN_ values. Later releases may add more.
pub type life_pattern_kind = i32;
/// None of the others was proved within the limit.
pub const LIFE_PATTERN_UNKNOWN: life_pattern_kind = 0;
/// It never changes.
pub const LIFE_PATTERN_STILL_LIFE: life_pattern_kind = 1;
/// It repeats in place.
pub const LIFE_PATTERN_OSCILLATOR: life_pattern_kind = 2;
/// It repeats somewhere else.
pub const LIFE_PATTERN_SPACESHIP: life_pattern_kind = 3;
/// It is or becomes something that repeats in place and sends out spaceships for ever.
pub const LIFE_PATTERN_GUN: life_pattern_kind = 4;
/// It is or becomes something that moves and leaves objects behind for ever.
pub const LIFE_PATTERN_PUFFER: life_pattern_kind = 5;
/// It becomes still lifes, oscillators and spaceships that never meet again.
pub const LIFE_PATTERN_SETTLES: life_pattern_kind = 6;
/// No cell is left.
pub const LIFE_PATTERN_DIES: life_pattern_kind = 7;

/// A limit of generations for life_automaton_identify() that covers the known methuselahs.
pub const LIFE_IDENTIFY_DEFAULT_LIMIT: u64 = 100_000;
const _: () = assert!(LIFE_IDENTIFY_DEFAULT_LIMIT == Identification::DEFAULT_LIMIT);

/// What a pattern is. It owns all that it points to, and never changes, so threads may share it.
/// Later releases may add fields at the end.
#[repr(C)]
pub struct life_identification {
    pub kind: life_pattern_kind,
    /// Of a still life, an oscillator, a spaceship, a gun or a puffer. Otherwise 0.
    pub period: u64,
    /// How far right it moves in a period.
    pub dx: i64,
    /// How far down.
    pub dy: i64,
    /// If there is a `census`, the first generation from which there are only still lifes,
    /// oscillators and spaceships that never meet again. Otherwise 0.
    pub lifespan: u64,
    /// The generation up to which the pattern was followed.
    pub generation_reached: u64,
    /// Such as "xq4_153", or null if it has none.
    pub apgcode: *const c_char,
    /// Such as "glider", or null if it has no common name.
    pub name: *const c_char,
    /// Such as "c/4 diagonal", or null if it is neither a spaceship nor a puffer.
    pub speed: *const c_char,
    /// The objects at generation `lifespan`. Null for a gun, a puffer and an unknown pattern.
    pub census: *const life_census,
    /// The objects that a gun or a puffer adds in each period. Otherwise null.
    pub output: *const life_census,
}

/// An identification and the memory that it points to. C gets a pointer to the first field, which
/// `repr(C)` makes a pointer to the whole.
#[repr(C)]
struct OwnedIdentification {
    public: life_identification,
    texts: [Option<Text>; 3],
    censuses: Vec<life_census>,
}

impl OwnedIdentification {
    fn new(found: &Identification) -> Result<Self, Fault> {
        let text = |text: Option<&str>| text.map(Text::of).transpose();
        let texts = [text(found.apgcode())?, text(found.name())?, text(found.speed().as_deref())?];
        let [apgcode, name, speed] =
            texts.each_ref().map(|text| text.as_ref().map_or(ptr::null(), Text::as_ptr));

        // A pattern has at most one of the two.
        let mut censuses = Vec::new();
        if let Some(census) = found.census().or(found.output()) {
            fallible::push(&mut censuses, life_census::new(census)?)?;
        }
        let pointer = |census: Option<_>| census.map_or(ptr::null(), |_| censuses.as_ptr());
        let (dx, dy) = found.displacement().unwrap_or_default();
        let public = life_identification {
            kind: match found.kind() {
                PatternKind::Unknown => LIFE_PATTERN_UNKNOWN,
                PatternKind::StillLife => LIFE_PATTERN_STILL_LIFE,
                PatternKind::Oscillator => LIFE_PATTERN_OSCILLATOR,
                PatternKind::Spaceship => LIFE_PATTERN_SPACESHIP,
                PatternKind::Gun => LIFE_PATTERN_GUN,
                PatternKind::Puffer => LIFE_PATTERN_PUFFER,
                PatternKind::Settles => LIFE_PATTERN_SETTLES,
                PatternKind::Dies => LIFE_PATTERN_DIES,
            },
            period: found.period().unwrap_or(0),
            dx,
            dy,
            lifespan: found.lifespan().unwrap_or(0),
            generation_reached: found.generation_reached(),
            apgcode,
            name,
            speed,
            census: pointer(found.census()),
            output: pointer(found.output()),
        };
        Ok(Self { public, texts, censuses })
    }
}

/// Finds out what the pattern is, by following a copy for at most `limit` generations. What cannot
/// be proved by then is LIFE_PATTERN_UNKNOWN. The automaton and its history stay as they are.
///
/// You own the result: free it with life_identification_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_identify(
    automaton: Option<&life_automaton>,
    limit: u64,
    identification: *mut *mut life_identification,
) -> life_status {
    // SAFETY: the output is null or writable.
    let identification = unsafe { SharedOutput::new(identification) };
    call_with_progress(automaton, |automaton, progress| {
        let identification = identification.non_null("identification")?;
        let owned = OwnedIdentification::new(&automaton.identify_with(limit, progress)?)?;
        identification.write(into_handle(owned)?.cast());
        Ok(())
    })
}

/// Frees an identification with its texts and censuses, which no thread may be using. Null is
/// allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_identification_free(identification: *mut life_identification) {
    // SAFETY: it is null or the first field of a live `OwnedIdentification`, and the caller gives it up.
    unsafe { free_handle(identification.cast::<OwnedIdentification>()) }
}
