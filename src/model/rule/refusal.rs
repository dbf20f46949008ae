//! Why a text is no rule that we run. It is apart from the reading, so firmware does not link it.

use super::read::{self, Flaw};

pub(super) fn reason(text: &str, flaw: Flaw) -> &'static str {
    if is_generations(text) {
        return "Generations rules have more than two states, and are not supported";
    }
    if is_larger_than_life(text) {
        return "Larger than Life rules reach beyond 3x3 cells, and are not supported";
    }
    if let Some(family) = lifeviewer_family(text.trim()) {
        return family;
    }
    match flaw {
        Flaw::Syntax | Flaw::Letter | Flaw::Map if is_name(text) => {
            "no rule has that name here, and rule tables are not supported; expected a rule such \
             as B3/S23"
        }
        Flaw::Syntax => "expected a rule such as B3/S23, B3/S2-i34q, B2/S34H, W110 or MAP...",
        Flaw::Count => "a cell has 8 neighbours, 6 in a rule that ends in H and 4 in one with V",
        Flaw::Letter => {
            "a count has a letter that is not its own: 1 and 7 have ce, 2 and 6 aceikn, 3 and 5 \
             aceijknqry, and 4 aceijknqrtwyz"
        }
        Flaw::Repeated => "a count that has letters may stand only once on its side",
        Flaw::LettersWithSuffix => {
            "a hexagonal or von Neumann rule, which ends in H or V, cannot have letters after its counts"
        }
        Flaw::Wolfram => "a Wolfram rule is W and an even number from 0 to 254",
        Flaw::Map => "MAP must be followed by 86, 22 or 6 characters of base64",
    }
}

/// The refusal for `B2o/S2m34H`, `B4/S345L`, `M0,8,4,…` or `B3/S23|B2/S`.
fn lifeviewer_family(text: &str) -> Option<&'static str> {
    let before_suffix = |suffixes: &[&str]| {
        suffixes
            .iter()
            .find_map(|suffix| text.strip_suffix(suffix))
            .filter(|rule| rule.contains('/'))
    };
    if text.starts_with("MAP") {
        None
    } else if before_suffix(&["H", "h"]).is_some_and(|rule| rule.contains(['o', 'm', 'p'])) {
        Some("isotropic hexagonal rules, with the letters o, m and p, are not supported")
    } else if before_suffix(&["L", "LE", "LV", "LI", "LO"]).is_some() {
        Some("triangular rules are not supported")
    } else if after_number(text, ['M', 'm']).is_some_and(|rest| rest.starts_with([',', ';'])) {
        Some("Margolus rules are not supported")
    } else {
        text.contains('|').then_some("alternating rules are not supported")
    }
}

/// `345/2/4`, `B2/S/C3`, `MAP…/3` or `g3b2s`: a two-state rule and a number of states.
fn is_generations(text: &str) -> bool {
    let is_rule = |text: &str| read::rule(text.as_bytes()).is_ok();
    let state_letters = ['C', 'c', 'G', 'g'];
    let states_last = text.rsplit_once('/').is_some_and(|(rule, states)| {
        let states =
            states.trim_start_matches(state_letters).trim_end_matches(['H', 'h', 'V', 'v']);
        states.parse::<u32>().is_ok() && is_rule(rule)
    });
    states_last || after_number(text, state_letters).is_some_and(is_rule)
}

/// `R5,C0,M1,S34..58,B34..45,NM`, Catagolue's `r5b34t45s34t58`, or five numbers as Evans has them.
fn is_larger_than_life(text: &str) -> bool {
    let mut numbers = text.split(',').map(|number| number.trim().parse::<u32>());
    after_number(text, ['R', 'r']).is_some_and(|rest| rest.starts_with([',', 'b', 'B']))
        || (numbers.clone().count() == 5 && numbers.all(|number| number.is_ok()))
}

/// What follows one of these letters and a number.
fn after_number<const N: usize>(text: &str, letters: [char; N]) -> Option<&str> {
    let text = text.strip_prefix(letters)?;
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < text.len()).then_some(rest)
}

/// Whether it reads as a word rather than as a faulty spelling.
fn is_name(text: &str) -> bool {
    let is_spelling = text.contains('/') || text.starts_with("MAP");
    let starts_with_word = text.bytes().take(2).filter(u8::is_ascii_alphabetic).count() == 2;
    !is_spelling
        && (starts_with_word
            || text.starts_with(|c: char| c.is_alphabetic() && !"BbSs".contains(c)))
}
