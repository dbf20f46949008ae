//! How a pattern ends, in a few words.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

use crate::analysis::census::Census;
use crate::analysis::identify::{Identification, PatternKind, list};
use crate::analysis::motion::lcm;
use crate::automaton::{Cycle, identify_within};
use crate::base::error::Error;
use crate::pattern::Pattern;

/// The generations that the first round follows. Each round has four times those of the last, so
/// that starting again adds only a third to the work.
const FIRST_LIMIT: u64 = 64;
/// The most kinds of object that an [`Outcome`] lists, and that [`describe`] does.
const MAX_KINDS_IN_OUTCOME: usize = 6;
const MAX_KINDS_IN_DESCRIPTION: usize = 16;
/// An apgcode of more characters is shortened. Those of the common objects have up to about 30.
const MAX_CODE_LEN: usize = 32;
const SHORTENED: fn(&str) -> Option<String> = |code| Some(shorten_code(code));

/// An identification in a sentence, and in a second the objects that the pattern leaves or is made of.
/// Long apgcodes are [shortened](shorten_code).
pub fn describe(found: &Identification) -> String {
    let mut text = String::new();
    _ = found.write(&mut text, SHORTENED);
    let objects = |census| list(census, MAX_KINDS_IN_DESCRIPTION, SHORTENED);
    match (found.kind(), found.census()) {
        (PatternKind::Settles, Some(census)) => format!("{text} It leaves {}.", objects(census)),
        (_, Some(census)) if census.objects().len() > 1 => {
            format!("{text} It is made of {}.", objects(census))
        }
        _ => text,
    }
}

/// An apgcode as a status line has room for: a long one loses its middle to `…`.
pub fn shorten_code(code: &str) -> String {
    match code.get(..16).zip(code.get(code.len().saturating_sub(6)..)) {
        Some((head, tail)) if code.len() > MAX_CODE_LEN => format!("{head}…{tail}"),
        _ => code.into(),
    }
}

/// The whole apgcodes that are shortened in `text`, which is about `found`, so that they can be copied.
/// They are in the order of the text.
pub fn shortened_codes<'a>(found: &'a Identification, text: &str) -> Vec<&'a str> {
    let tallies = found.census().into_iter().chain(found.output()).flat_map(Census::tally);
    let codes = found.apgcode().into_iter().chain(tallies.filter_map(|(it, _)| it.apgcode()));
    let mut codes: Vec<_> = codes.filter(|code| code.len() > MAX_CODE_LEN).collect();
    codes.dedup();
    codes.retain(|code| text.contains(&shorten_code(code)));
    codes
}

/// A cycle in the words of an [`Outcome`], such as `dead from generation 130` or
/// `period 4 from generation 0, moving by (1, 1)`. `is_empty` says that no cell is left alive.
pub fn describe_cycle(cycle: Cycle, is_empty: bool) -> String {
    let headline = match cycle.period() {
        1 if is_empty => "dead".into(),
        period => name_period(period, cycle.displacement()),
    };
    with_start_and_motion(headline, Some(("from", cycle.start())), cycle.displacement())
}

fn name_period(period: u64, displacement: (i64, i64)) -> String {
    if (period, displacement) == (1, (0, 0)) { "still".into() } else { format!("period {period}") }
}

fn with_start_and_motion(
    mut text: String,
    start: Option<(&str, u64)>,
    (dx, dy): (i64, i64),
) -> String {
    if let Some((preposition, start)) = start {
        text += &format!(" {preposition} generation {start}");
    }
    if (dx, dy) != (0, 0) {
        text += &format!(", moving by ({dx}, {dy})");
    }
    text
}

/// When a pattern has settled, and what is left. It is displayed as in
/// `period 2 from generation 17: 4 x blinker, 1 block`, or with `by generation` if it had settled
/// before it was looked at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome(Identification);

impl Outcome {
    /// [Identifies](Pattern::identify_with) a pattern with ever larger limits, until its end is known.
    /// It is `None` for one that grows too large to follow.
    ///
    /// This may never end, so `progress` should stop it or slow it down. It is told which generation
    /// the search has reached. That number falls when a new round starts again from the pattern.
    ///
    /// # Errors
    /// Those of [`Pattern::identify_with`].
    pub fn find(
        pattern: &Pattern,
        memory_limit: usize,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Option<Self>, Error> {
        let (start, mut limit) = (pattern.generation(), FIRST_LIMIT);
        loop {
            let reached = &mut |done| progress(start.saturating_add(done));
            let found = identify_within(pattern, limit.into(), memory_limit, reached)?;
            if found.kind() != PatternKind::Unknown {
                return Ok(Some(Self(found)));
            }
            if found.generation_reached() - start < limit || limit == u64::MAX {
                return Ok(None);
            }
            progress(found.generation_reached()).continue_value().ok_or(Error::Cancelled)?;
            limit = limit.saturating_mul(4);
        }
    }

    /// All that was found.
    pub fn identification(&self) -> &Identification {
        &self.0
    }

    /// The generation from which it holds. For a gun or a puffer it may have held earlier.
    pub fn generation(&self) -> u64 {
        self.0.lifespan().unwrap_or(self.0.generation_reached())
    }

    /// `dead`, `still`, `period 3`, `gun of period 30`, `puffer of period 128`, or `settled` where
    /// spaceships fly among other things.
    pub fn headline(&self) -> String {
        match (self.0.kind(), self.period()) {
            (PatternKind::Dies, _) => "dead".into(),
            (kind @ (PatternKind::Gun | PatternKind::Puffer), Some(period)) => {
                format!("{kind} of period {period}")
            }
            (_, Some(period)) => name_period(period, self.displacement()),
            (_, None) => "settled".into(),
        }
    }

    /// The commonest objects that are left, or that a gun or a puffer makes in each period.
    fn remains(&self) -> String {
        self.0
            .census()
            .or(self.0.output())
            .map(|it| list(it, MAX_KINDS_IN_OUTCOME, SHORTENED))
            .unwrap_or_default()
    }

    fn displacement(&self) -> (i64, i64) {
        self.0.displacement().unwrap_or_default()
    }

    fn period(&self) -> Option<u64> {
        self.0.period().or_else(|| period_in_place(self.0.census()?))
    }
}

/// The period of objects that all stay where they are.
fn period_in_place(census: &Census) -> Option<u64> {
    let mut period = 1;
    for object in census.objects() {
        period = lcm(period, object.period().filter(|_| object.displacement() == (0, 0))?);
    }
    (period < u64::MAX && !census.objects().is_empty()).then_some(period)
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let preposition = if self.0.is_lifespan_exact() { "from" } else { "by" };
        let start = self.0.lifespan().map(|lifespan| (preposition, lifespan));
        f.write_str(&with_start_and_motion(self.headline(), start, self.displacement()))?;
        match (self.remains(), self.0.output()) {
            (remains, _) if remains.is_empty() => Ok(()),
            (remains, Some(_)) => write!(f, ", making {remains}"),
            (remains, None) => write!(f, ": {remains}"),
        }
    }
}
