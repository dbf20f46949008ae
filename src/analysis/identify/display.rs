//! An identification as a sentence.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::{Identification, PatternKind};
use crate::analysis::census::{Census, Object};

/// A longer apgcode is left out of a sentence, which it would swamp. This is four lines of a terminal.
const MAX_CODE_LEN: usize = 320;

/// A sentence for an end user, such as `A gun of period 30. Each period it makes 1 glider.`
impl fmt::Display for Identification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, |code| (code.len() <= MAX_CODE_LEN).then(|| code.into()))
    }
}

/// How an apgcode is shown in a sentence, if at all.
pub(crate) type ShowCode = fn(&str) -> Option<String>;

impl Identification {
    pub(crate) fn write(&self, f: &mut dyn fmt::Write, show: ShowCode) -> fmt::Result {
        let (period, lifespan) = (self.period().unwrap_or(0), self.lifespan().unwrap_or(0));
        let movement = match (self.displacement(), self.speed()) {
            (Some((dx, dy)), Some(speed)) => format!(", moving by ({dx}, {dy}) at {speed}"),
            _ => String::new(),
        };
        let label = match (self.name(), self.apgcode().and_then(show)) {
            (Some(name), Some(apgcode)) => format!(": {name} ({apgcode})"),
            (None, Some(apgcode)) => format!(": {apgcode}"),
            _ => String::new(),
        };
        let output = self.output().map(|it| list(it, usize::MAX, show)).unwrap_or_default();
        let (settles, dies) = match self.is_lifespan_exact() {
            true => ("settles at", "dies at"),
            false => ("has settled by", "has died by"),
        };
        match self.kind() {
            PatternKind::StillLife => write!(f, "A still life{label}."),
            PatternKind::Oscillator => write!(f, "An oscillator of period {period}{label}."),
            PatternKind::Spaceship => write!(f, "A spaceship of period {period}{movement}{label}."),
            PatternKind::Gun => {
                write!(f, "A gun of period {period}. Each period it makes {output}.")
            }
            PatternKind::Puffer => {
                write!(f, "A puffer of period {period}{movement}. Each period it makes {output}.")
            }
            PatternKind::Settles => write!(f, "It {settles} generation {lifespan}."),
            PatternKind::Dies => write!(f, "It {dies} generation {lifespan}."),
            PatternKind::Unknown => {
                write!(
                    f,
                    "Unknown within the limit, at generation {}.",
                    self.generation_reached()
                )?;
                self.trend.map_or(Ok(()), |trend| write!(f, " So far {trend}."))
            }
        }
    }
}

/// The first `max_sorts` entries of the tally as text, such as `2 x glider, 1 block, 7 more`.
pub(crate) fn list(census: &Census, max_sorts: usize, show: ShowCode) -> String {
    let entry = |&(object, count): &(&Object, u64)| match (
        object.name(),
        object.apgcode().and_then(show),
    ) {
        (Some(name), _) if count == 1 => format!("1 {name}"),
        (Some(name), _) => format!("{count} x {name}"),
        (None, Some(apgcode)) => format!("{count} x {apgcode}"),
        (None, None) => format!("{count} x {}", object.kind()),
    };
    let tally = census.tally();
    let mut entries: Vec<_> = tally.iter().take(max_sorts).map(entry).collect();
    match tally.iter().skip(max_sorts).map(|(_, count)| count).sum::<u64>() {
        0 => {}
        rest => entries.push(format!("{rest} more")),
    }
    entries.join(", ")
}
