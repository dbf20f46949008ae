//! Checking that the cells of an apgcode behave as its prefix says.

use std::ops::ControlFlow;

use life::{Pattern, PatternKind, Rule};

/// A warning if `text` is an apgcode whose prefix is untrue under `rule`. That is no error, since a
/// code does not state the rule that it is meant for.
pub fn warning_if_untrue(text: &str, rule: Rule) -> Option<String> {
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
