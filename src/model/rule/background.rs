//! Rules with B0 on a grid without end, as Golly runs them.
//!
//! Under B0 empty space comes alive, so the live cells cannot be listed. Those that *differ from
//! the background* can, and they follow rules without B0:
//!
//! | A cell amid nine live ones | The background is alive | The differences follow |
//! | --- | --- | --- |
//! | lives | always, in generation 0 too | one rule |
//! | dies | in odd generations | two rules in turn |

use super::Rule;

/// The neighbourhood in which all nine cells are alive.
const FULL: u16 = 0b111_111_111;

impl Rule {
    /// Whether empty space is dead and alive in turn, as it is with B0 and without S8. On a grid
    /// without end, the same cells then mean one thing in an even generation and another in an odd one.
    #[inline]
    pub const fn alternates(&self) -> bool {
        self.outcome(0) && !self.outcome(FULL)
    }

    /// Whether the same cells are the same state in both of these generations.
    #[inline]
    pub(crate) const fn is_in_phase(&self, a: u64, b: u64) -> bool {
        a % 2 == b % 2 || !self.alternates()
    }

    /// Whether the background is alive in a generation.
    pub(crate) const fn background(&self, generation: u64) -> bool {
        self.outcome(0) && (self.outcome(FULL) || generation % 2 == 1)
    }

    /// The rules that step the cells which differ from the background: from an even generation, and
    /// from an odd one. Neither has B0. For a rule without it, both are the rule itself.
    pub(crate) fn against_background(&self) -> [Self; 2] {
        if !self.outcome(0) {
            return [*self; 2];
        }
        [0, 1].map(|generation| {
            let before = if self.background(generation) { FULL } else { 0 };
            let after = self.background(generation + 1);
            Self::from_fn(&|differences| self.outcome(differences ^ before) != after)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Rule;

    #[test]
    fn the_rules_are_those_that_golly_runs() {
        for (rule, even, odd) in [
            ("B03/S23", "B1245678/S0145678", "B56/S58"),
            ("B0123478/S01234678", "Life", "Life"),
            ("HighLife", "HighLife", "HighLife"),
        ] {
            let [rule, even, odd] = [rule, even, odd].map(|text| text.parse::<Rule>().unwrap());
            assert_eq!(rule.against_background(), [even, odd]);
            assert_eq!(rule.alternates(), even != odd);
        }
    }
}
