//! The `life_census` handle.

use alloc::vec::Vec;
use core::{ffi::c_char, mem::MaybeUninit, ptr};

use super::{
    arguments::{SharedOutput, write_optional},
    cells::{life_point, life_rect},
    fault::Fault,
    heap::{free_handle, into_handle},
    life_automaton,
    running::call_with_progress,
    text::Text,
};
use crate::analysis::census::{Census, Object, ObjectKind};
use crate::base::fallible;
use crate::ffi::status::*;

/// What an object does: one of the LIFE_KIND_ values. Later releases may add more.
pub type life_kind = i32;
/// It was not seen to repeat, or is about to be disturbed.
pub const LIFE_KIND_UNSETTLED: life_kind = 0;
/// It never changes.
pub const LIFE_KIND_STILL_LIFE: life_kind = 1;
/// It repeats in place.
pub const LIFE_KIND_OSCILLATOR: life_kind = 2;
/// It repeats somewhere else.
pub const LIFE_KIND_SPACESHIP: life_kind = 3;

/// One object of a census, which owns it and all that it points to. Later releases may add fields
/// at the end.
#[repr(C)]
pub struct life_object {
    pub kind: life_kind,
    /// 0 if it is unsettled.
    pub period: u64,
    /// How far right it moves in a period.
    pub dx: i64,
    /// How far down.
    pub dy: i64,
    /// On a torus it may reach past the right or bottom edge.
    pub bounding_box: life_rect,
    /// The number of `cells`.
    pub population: usize,
    pub cells: *const life_point,
    /// Such as "xq4_153", or null if it has none.
    pub apgcode: *const c_char,
    /// Such as "glider", or null if it has no common name.
    pub name: *const c_char,
    /// Such as "c/4 diagonal", or null if it is no spaceship.
    pub speed: *const c_char,
}

/// The objects on an automaton at one time. It never changes, so threads may share it.
#[derive(Default)]
pub struct life_census {
    objects: Vec<life_object>,
    tally: Vec<(life_object, u64)>,
    is_cut_short: bool,
    /// The cells and strings that the objects above point to.
    cells: Vec<Vec<life_point>>,
    texts: Vec<Text>,
}

impl life_census {
    pub(super) fn new(census: &Census) -> Result<Self, Fault> {
        let (mut new, tally) = (Self::default(), census.tally_entries());
        new.is_cut_short = census.is_cut_short();
        new.objects.try_reserve_exact(census.objects().len())?;
        new.tally.try_reserve_exact(tally.len())?;
        for object in census.objects() {
            let object = new.describe(object)?;
            new.objects.push(object);
        }
        for (object, count) in tally {
            let object = new.describe(object)?;
            new.tally.push((object, count));
        }
        Ok(new)
    }

    fn describe(&mut self, object: &Object) -> Result<life_object, Fault> {
        let cells = fallible::collect(object.cells().iter().map(|&(x, y)| life_point { x, y }))?;
        let (dx, dy) = object.displacement();
        let described = life_object {
            kind: match object.kind() {
                ObjectKind::Unsettled => LIFE_KIND_UNSETTLED,
                ObjectKind::StillLife => LIFE_KIND_STILL_LIFE,
                ObjectKind::Oscillator => LIFE_KIND_OSCILLATOR,
                ObjectKind::Spaceship => LIFE_KIND_SPACESHIP,
            },
            period: object.period().unwrap_or(0),
            dx,
            dy,
            bounding_box: object.bounding_box().into(),
            population: cells.len(),
            cells: cells.as_ptr(),
            apgcode: self.keep(object.apgcode())?,
            name: self.keep(object.name())?,
            speed: self.keep(object.speed().as_deref())?,
        };
        fallible::push(&mut self.cells, cells)?;
        Ok(described)
    }

    /// Copies a string into the census, and returns it as a C string or null.
    fn keep(&mut self, text: Option<&str>) -> Result<*const c_char, Fault> {
        let Some(text) = text.map(Text::of).transpose()? else { return Ok(ptr::null()) };
        let pointer = text.as_ptr();
        fallible::push(&mut self.texts, text)?;
        Ok(pointer)
    }
}

/// Splits the pattern into objects, and runs each to tell what it is. Every live cell is in one.
///
/// You own the census: free it with life_census_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_automaton_census(
    automaton: Option<&life_automaton>,
    census: *mut *mut life_census,
) -> life_status {
    // SAFETY: the output is null or writable.
    let census = unsafe { SharedOutput::new(census) };
    call_with_progress(automaton, |automaton, progress| {
        let census = census.non_null("census")?;
        let found = life_census::new(&automaton.census_with(|| progress(0))?)?;
        census.write(into_handle(found)?);
        Ok(())
    })
}

/// The number of objects, or 0 for a null census. Any thread may ask.
#[unsafe(no_mangle)]
pub extern "C" fn life_census_count(census: Option<&life_census>) -> usize {
    census.map_or(0, |census| census.objects.len())
}

/// Whether a limit ended the work early. If so, what is unsettled may yet repeat, objects may be
/// parts of a larger one, or an apgcode may be missing. False for a null census. Any thread may ask.
#[unsafe(no_mangle)]
pub extern "C" fn life_census_is_cut_short(census: Option<&life_census>) -> bool {
    census.is_some_and(|census| census.is_cut_short)
}

/// An object, counted from 0. It is null past the last one, and for a null census.
///
/// The census owns it. Any thread may ask.
#[unsafe(no_mangle)]
pub extern "C" fn life_census_object(
    census: Option<&life_census>,
    index: usize,
) -> Option<&life_object> {
    census?.objects.get(index)
}

/// Groups the objects by apgcode, commonest first and unsettled last. Returns one object of a
/// group, counted from 0, and sets `count` to the group's size. It is null past the last group, and
/// for a null census.
///
/// `count` may be null. The census owns the object. Any thread may ask.
#[unsafe(no_mangle)]
pub extern "C" fn life_census_tally<'a>(
    census: Option<&'a life_census>,
    index: usize,
    count: Option<&mut MaybeUninit<u64>>,
) -> Option<&'a life_object> {
    let (object, size) = census?.tally.get(index)?;
    write_optional(count, *size);
    Some(object)
}

/// Frees a census and its objects, which no thread may be using. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_census_free(census: *mut life_census) {
    // SAFETY: the handle is null or live, and the caller gives it up.
    unsafe { free_handle(census) }
}
