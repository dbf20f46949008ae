//! The `life_search` handle.

use alloc::vec::Vec;
use core::{
    ffi::{c_char, c_void},
    mem::MaybeUninit,
    ops::Deref,
    ptr,
};

use super::{
    arguments::{non_null, str_from},
    create::{call_without_handle, rule_or_life},
    fault::Fault,
    handle::{Handle, call_on_handle},
    heap::{free_handle, into_handle},
    running::{ProgressFunction, life_progress},
    text::Text,
};
use crate::analysis::search::{Search, SearchTotals, SoupList};
use crate::base::error::Error;
use crate::base::fallible;
use crate::ffi::status::*;

/// A search of Catagolue's soups, and the totals of those that it has run.
///
/// The rules of life_automaton for null, ownership, threads and errors hold here too, with
/// life_search_error() for the message. What a function returns as a pointer belongs to the search,
/// until it is next run, merged into or freed. Such a function gives null for a null search, past the end
/// of a list, and within a progress function.
pub struct life_search(Handle<SearchState>);

/// A handle that life.h declares without `const`. It is still a shared reference: see [`Handle`].
///
/// cbindgen:ignore
pub type MutableSearch<'a> = Option<&'a life_search>;

/// Consecutive soups.
#[repr(C)]
pub struct life_soup_range {
    /// The number of the first.
    pub first: u64,
    pub count: u64,
}

/// How many of something a search found, and the first soups that show it.
#[repr(C)]
pub struct life_finds {
    pub count: u64,
    /// The number of `soups`.
    pub listed: usize,
    /// The soups' numbers, in rising order. See life_search_soup_id().
    pub soups: *const u64,
}

/// All the objects with one apgcode. Later releases may add fields at the end.
#[repr(C)]
pub struct life_object_total {
    /// Such as "xq4_153".
    pub apgcode: *const c_char,
    /// Such as "glider", or null if it has no common name.
    pub name: *const c_char,
    /// How many objects there were, and up to 3 soups that made one.
    pub finds: life_finds,
}

/// A soup and its lifespan. Later releases may add fields at the end.
#[repr(C)]
pub struct life_long_lived {
    pub soup: u64,
    /// The first generation from which it is only objects that never meet again.
    pub lifespan: u64,
}

pub struct SearchState {
    search: Search,
    results: SearchResults,
}

/// The totals, and the structs that C reads them through. Those point into `totals` and `_texts`.
struct SearchResults {
    totals: SearchTotals,
    ranges: Vec<life_soup_range>,
    objects: Vec<life_object_total>,
    longest_lived: Vec<life_long_lived>,
    growing: life_finds,
    unsettled: life_finds,
    _texts: Vec<Text>,
}

impl life_finds {
    fn new(count: u64, soups: &[u64]) -> Self {
        Self { count, listed: soups.len(), soups: soups.as_ptr() }
    }
}

impl SearchResults {
    fn sum_of(search: &Search, parts: &[&SearchTotals]) -> Result<Self, Error> {
        let mut totals = SearchTotals::new(search);
        parts.iter().try_for_each(|part| totals.merge(part))?;

        let mut texts = fallible::with_capacity(2 * totals.objects.len())?;
        let mut keep = |text: &str| -> Result<_, Error> {
            let text = Text::of(text)?;
            let pointer = text.as_ptr();
            texts.push(text);
            Ok(pointer)
        };
        let mut objects = fallible::with_capacity(totals.objects.len())?;
        for object in &totals.objects {
            objects.push(life_object_total {
                apgcode: keep(&object.apgcode)?,
                name: object.name.map_or(Ok(ptr::null()), &mut keep)?,
                finds: life_finds::new(object.count, &object.samples),
            });
        }
        let ranges = totals
            .ranges
            .iter()
            .map(|it| life_soup_range { first: it.start, count: it.end - it.start });
        let longest = totals
            .longest_lived
            .iter()
            .map(|it| life_long_lived { soup: it.soup, lifespan: it.lifespan });
        let finds = |list: &SoupList| life_finds::new(list.count, &list.soups);
        Ok(Self {
            ranges: fallible::collect(ranges)?,
            objects,
            longest_lived: fallible::collect(longest)?,
            growing: finds(&totals.growing),
            unsettled: finds(&totals.unsettled),
            _texts: texts,
            totals,
        })
    }
}

impl Deref for life_search {
    type Target = Handle<SearchState>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// A pointer to a part of the results, or null.
fn point_to<T>(
    search: Option<&life_search>,
    pick: impl FnOnce(&SearchResults) -> Option<&T>,
) -> *const T {
    let Some(Ok(state)) = search.map(|search| search.shared_content()) else { return ptr::null() };
    pick(&state.results).map_or(ptr::null(), ptr::from_ref)
}

/// Makes a search that has run no soups. Soup n is made from the SHA-256 of `seed` followed by n in
/// decimal.
///
/// `symmetry` is one of Catagolue's, such as "D4_+2", or null for "C1". `rule` names no grid, and
/// null stands for Conway's Life. You own the handle: free it with life_search_free().
/// Any thread may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_search_new(
    seed: *const c_char,
    symmetry: *const c_char,
    rule: *const c_char,
    search: Option<&mut MaybeUninit<*mut life_search>>,
) -> life_status {
    call_without_handle(search, || {
        // SAFETY: each is null or a C string.
        let (seed, rule) = unsafe { (str_from(seed, "seed")?, rule_or_life(rule)?) };
        let mut search = Search::new(fallible::concat(&[seed])?);
        search.rule = rule.parse()?;
        if !symmetry.is_null() {
            // SAFETY: it is a C string.
            search.symmetry = unsafe { str_from(symmetry, "symmetry") }?.parse()?;
        }
        let results = SearchResults::sum_of(&search, &[])?;
        Ok(into_handle(life_search(Handle::new(SearchState { search, results })))?)
    })
}

/// Sets how many threads run the soups, or 0 for one a core. It is 1 at first, and never changes
/// the totals.
#[unsafe(no_mangle)]
pub extern "C" fn life_search_set_threads(
    search: MutableSearch<'_>,
    threads: usize,
) -> life_status {
    call_on_handle(search, |search| {
        #[cfg(not(feature = "rayon"))]
        if threads != 1 {
            return Err(Fault::NoThreads);
        }
        search.content()?.search.threads = threads;
        Ok(())
    })
}

/// Runs `count` soups from number `first`, and adds them to the totals. A soup that is in them
/// already gives LIFE_ERROR_ARGUMENT.
///
/// `progress` may be null, and its `done` counts soups. If it stops the call, the status is
/// LIFE_ERROR_CANCELLED, and the first `done` soups are added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_search_run(
    search: MutableSearch<'_>,
    first: u64,
    count: u64,
    progress: life_progress,
    context: *mut c_void,
) -> life_status {
    call_on_handle(search, |search| {
        let SearchState { search, results } = &mut *search.content()?;
        let soups = first..first.checked_add(count).ok_or(Fault::Invalid("count"))?;
        // Refuse soups that are already counted before spending time on them.
        results.totals.ranges_with(core::slice::from_ref(&soups))?;
        let progress = ProgressFunction { function: progress, context };
        let found = search.run_with(soups, |done| progress.report(done))?;
        *results = SearchResults::sum_of(search, &[&results.totals, &found])?;
        if found.soups() < count { Err(Error::Cancelled.into()) } else { Ok(()) }
    })
}

/// Adds the totals of `other`, with exactly the result of one search of both. Another seed, symmetry
/// or rule, or a soup that is in both, gives LIFE_ERROR_ARGUMENT.
#[unsafe(no_mangle)]
pub extern "C" fn life_search_merge(
    search: MutableSearch<'_>,
    other: Option<&life_search>,
) -> life_status {
    call_on_handle(search, |search| {
        let sum = {
            let (ours, theirs) =
                (search.shared_content()?, non_null(other, "other")?.shared_content()?);
            SearchResults::sum_of(&ours.search, &[&ours.results.totals, &theirs.results.totals])?
        };
        search.content()?.results = sum;
        Ok(())
    })
}

/// Gives how many soups the totals cover.
#[unsafe(no_mangle)]
pub extern "C" fn life_search_soups(
    search: Option<&life_search>,
    soups: Option<&mut MaybeUninit<u64>>,
) -> life_status {
    call_on_handle(search, |search| {
        non_null(soups, "soups")?.write(search.shared_content()?.results.totals.soups());
        Ok(())
    })
}

/// A range of the soups that the totals cover, counted from 0 in rising order. No two touch.
#[unsafe(no_mangle)]
pub extern "C" fn life_search_range(
    search: Option<&life_search>,
    index: usize,
) -> *const life_soup_range {
    point_to(search, |results| results.ranges.get(index))
}

/// One kind of object that the soups made, counted from 0, commonest first.
#[unsafe(no_mangle)]
pub extern "C" fn life_search_object(
    search: Option<&life_search>,
    index: usize,
) -> *const life_object_total {
    point_to(search, |results| results.objects.get(index))
}

/// One of the 10 soups that took longest to settle, counted from 0, longest first.
#[unsafe(no_mangle)]
pub extern "C" fn life_search_longest_lived(
    search: Option<&life_search>,
    index: usize,
) -> *const life_long_lived {
    point_to(search, |results| results.longest_lived.get(index))
}

/// The soups that were shown to grow for ever. Up to 100 are listed.
#[unsafe(no_mangle)]
pub extern "C" fn life_search_growing(search: Option<&life_search>) -> *const life_finds {
    point_to(search, |results| Some(&results.growing))
}

/// The soups that reached a limit with no verdict. Up to 100 are listed.
#[unsafe(no_mangle)]
pub extern "C" fn life_search_unsettled(search: Option<&life_search>) -> *const life_finds {
    point_to(search, |results| Some(&results.unsettled))
}

/// Gives the id of a soup, such as "soup:C1:shared0". Free it with life_text_free().
#[unsafe(no_mangle)]
pub extern "C" fn life_search_soup_id(
    search: Option<&life_search>,
    soup: u64,
    id: Option<&mut MaybeUninit<*mut c_char>>,
) -> life_status {
    call_on_handle(search, |search| {
        let id = non_null(id, "id")?;
        id.write(Text::of(search.shared_content()?.results.totals.soup_id(soup))?.into_raw());
        Ok(())
    })
}

/// Why the last failed call on this search failed, as for life_automaton_error().
#[unsafe(no_mangle)]
pub extern "C" fn life_search_error(search: Option<&life_search>) -> *const c_char {
    search.map_or(c"".as_ptr(), |search| search.last_fault().message())
}

/// Frees a search and its totals. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn life_search_free(search: *mut life_search) {
    // SAFETY: the handle is null or live, and the caller gives it up.
    unsafe { free_handle(search) }
}
