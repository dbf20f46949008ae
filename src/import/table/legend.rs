//! Which of a table's marks is alive.

use super::mark::{Mark, Separator};
use super::survey::Survey;

#[derive(Clone, Copy)]
pub struct Legend {
    live: Live,
    /// The mark that is written for a dead cell. With none, blanks are.
    pub dead: Option<Mark>,
    /// Whether another reading is plausible too.
    pub is_guess: bool,
}

#[derive(Clone, Copy)]
enum Live {
    Only(Mark),
    /// Every mark but the dead one and the blank.
    Others,
}

impl Legend {
    pub fn of(survey: &Survey, named: Option<Mark>) -> Self {
        let deadest = survey.marks().filter_map(|mark| Some((mark.dead_rank()?, mark)));
        let deadest = deadest.min_by_key(|&(rank, _)| rank).map(|(_, mark)| mark);
        let on_spaces =
            survey.separator == Separator::Nothing && (survey.has_holes || survey.is_staggered);
        let is_tiny = survey.separator == Separator::Nothing && survey.is_tiny();
        let (live, dead, is_guess) = match (named, survey.counts(), deadest) {
            (Some(live), ..) => {
                let other = survey.marks().find(|&mark| mark != live);
                (Live::Only(live), other.filter(|_| !on_spaces), false)
            }
            // Zeros that are drawn on spaces stand for the letter O.
            (_, &[(zero @ Mark::Number(_), _)], Some(_)) if on_spaces => {
                (Live::Only(zero), None, false)
            }
            (_, _, Some(dead)) => {
                let is_guess =
                    survey.marks().any(|mark| mark != dead && mark.dead_rank().is_some());
                (Live::Others, Some(dead), is_guess)
            }
            (_, [_, _], None) if survey.is_all_plaintext_live() && (on_spaces || is_tiny) => {
                (Live::Others, None, !on_spaces)
            }
            (_, &[first, second], None) => {
                let (live, dead) = likelier_alive(first, second);
                (Live::Only(live), Some(dead), true)
            }
            _ => (Live::Others, None, false),
        };
        Self { live, dead, is_guess }
    }

    #[inline]
    pub fn is_alive(&self, mark: Mark) -> bool {
        match self.live {
            Live::Only(live) => mark == live,
            Live::Others => mark != Mark::Blank && Some(mark) != self.dead,
        }
    }
}

/// The live mark and the dead one, of two with their counts. Live cells are the few; where the
/// counts are close, custom decides.
fn likelier_alive(first: (Mark, u64), second: (Mark, u64)) -> (Mark, Mark) {
    let is_lopsided = first.1.max(second.1) > 2 * first.1.min(second.1);
    let key = |(mark, count): (Mark, u64)| {
        (if is_lopsided { 0 } else { mark.live_rank().unwrap_or(usize::MAX) }, count)
    };
    if key(first) <= key(second) { (first.0, second.0) } else { (second.0, first.0) }
}
