//! Finding out what becomes of a pattern, and putting a cycle into words.

use std::fmt;
use std::ops::ControlFlow;

use life::{Automaton, Cycle, Identification, Pattern, PatternKind, Rule};

use crate::errors::with_hint;
use crate::progress::Reporter;

/// Identifies a pattern, with a progress bar.
pub fn identify(automaton: &Automaton, limit: u64) -> anyhow::Result<Identification> {
    let mut progress = Reporter::start(limit, "generations")?;
    automaton.identify_with(limit, |done| progress.report(done)).map_err(with_hint)
}

/// A warning if `text` is an apgcode whose prefix is untrue under `rule`. That is no error, since a
/// code does not state the rule that it is meant for.
pub fn doubt_about(text: &str, rule: Rule) -> Option<String> {
    /// Longer periods are checked only as far as this, and larger patterns not at all.
    const MAX_GENERATIONS: u64 = 4096;
    const MAX_MEMORY: usize = 16 << 20;
    let mut pattern = Pattern::from_apgcode(text).ok().filter(|it| it.population() > 0)?;
    pattern.set_rule(rule);
    let (kind, number) = text.split_once('_')?.0.split_at(2);
    let period = if kind == "xs" { 1 } else { number.parse().ok()? };
    let limit = period.clamp(64, MAX_GENERATIONS);
    let found = pattern.identify_with(limit, MAX_MEMORY, |_| ControlFlow::Continue(())).ok()?;
    let truth = match found.kind() {
        PatternKind::StillLife | PatternKind::Oscillator | PatternKind::Spaceship => {
            let is_spaceship = found.kind() == PatternKind::Spaceship;
            if found.period() == Some(period) && is_spaceship == (kind == "xq") {
                return None;
            }
            format!("its cells are {}", found.apgcode()?)
        }
        PatternKind::Unknown if found.generation_reached() < period => return None,
        _ => "its cells do not repeat like that".into(),
    };
    Some(format!("warning: {text} is not what it says under {rule}: {truth}"))
}

/// That a pattern is dead, still or cycling, and since when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub cycle: Cycle,
    pub is_empty: bool,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.cycle.period(), self.cycle.displacement()) {
            (1, (0, 0)) => f.write_str(if self.is_empty { "dead" } else { "still" }),
            (period, _) => write!(f, "period {period}"),
        }?;
        write!(f, " from generation {}", self.cycle.start())?;
        match self.cycle.displacement() {
            (0, 0) => Ok(()),
            (dx, dy) => write!(f, ", moving by ({dx}, {dy})"),
        }
    }
}
