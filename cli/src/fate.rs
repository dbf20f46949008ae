//! Finding out what becomes of a pattern, and putting a cycle into words.

use std::fmt;

use life::{Automaton, Cycle, Identification};

use crate::errors::with_hint;
use crate::progress::Reporter;

/// Identifies a pattern, with a progress bar.
pub fn identify(automaton: &Automaton, limit: u64) -> anyhow::Result<Identification> {
    let mut progress = Reporter::start(limit, "generations")?;
    automaton.identify_with(limit, |done| progress.report(done)).map_err(with_hint)
}

/// That a pattern is dead, still or cycling, and since when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub cycle: Cycle,
    pub is_empty: bool,
    /// Whether the cycle may have begun before the search did.
    pub may_be_older: bool,
}

impl Fate {
    /// `dead`, `still` or `period 3`.
    pub fn headline(&self) -> String {
        match (self.cycle.period(), self.cycle.displacement()) {
            (1, (0, 0)) if self.is_empty => "dead".into(),
            (1, (0, 0)) => "still".into(),
            (period, _) => format!("period {period}"),
        }
    }

    /// All that `Display` says, but for the word "generation".
    pub fn terse(&self) -> String {
        self.describe("")
    }

    fn describe(&self, unit: &str) -> String {
        let since = if self.may_be_older { "by" } else { "from" };
        let text = format!("{} {since} {unit}{}", self.headline(), self.cycle.start());
        match self.cycle.displacement() {
            (0, 0) => text,
            (dx, dy) => format!("{text}, moving by ({dx}, {dy})"),
        }
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe("generation "))
    }
}
