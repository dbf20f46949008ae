//! From text to a rule. Firmware reaches all of this, so it works on bytes and cannot panic.

use super::hensel::{self, Classes};
use super::notation::{Reach, by_counts, by_wolfram};
use super::{Form, Rule, names};

/// What is wrong with a spelling. [`refusal`](super::refusal) has the words.
#[derive(Clone, Copy)]
pub(super) enum Flaw {
    Syntax,
    Count,
    Letter,
    Repeated,
    LettersWithSuffix,
    Wolfram,
    Map,
}

/// A rule as its text gives it. It is far smaller than a table, which saves firmware's stack.
enum Spelled<'a> {
    /// For birth and for survival, the counts that stand alone and the classes of the others.
    Conditions([u16; 2], [Classes; 2], Reach),
    Wolfram(u8),
    Map(&'a [u8], Reach),
}

impl Spelled<'_> {
    fn outcome(&self, cells: u16) -> bool {
        match *self {
            Self::Conditions(counts, classes, reach) => {
                by_counts(counts, reach, cells) || hensel::lives(classes, cells)
            }
            Self::Wolfram(number) => by_wolfram(number, cells),
            Self::Map(base64, reach) => {
                let index = reach.index_of(cells);
                let bits = base64.get(index / 6).copied().and_then(sextet);
                bits.is_some_and(|bits| bits << (index % 6) & 0b10_0000 != 0)
            }
        }
    }
}

#[inline]
pub(super) fn rule(text: &[u8]) -> Result<Rule, Flaw> {
    if !cfg!(small_code)
        && let Some(rule) = commonest(text)
    {
        return Ok(rule);
    }
    Ok(match spelled(text.trim_ascii())? {
        Spelled::Conditions([birth, survival], [0, 0], Reach::Moore) => {
            Rule(Form::Totalistic { birth, survival })
        }
        spelled => Rule::from_fn(&|cells| spelled.outcome(cells)),
    })
}

/// `Life` and the likes of `B36/S23`. C passes its rule with each step, which on a small board takes
/// no longer than the general reading would.
#[inline]
fn commonest(text: &[u8]) -> Option<Rule> {
    if text == b"Life" {
        return Some(Rule::LIFE);
    }
    let (birth, rest) = counts(text.strip_prefix(b"B")?);
    let (survival, rest) = counts(rest.strip_prefix(b"/S")?);
    rest.is_empty().then_some(Rule(Form::Totalistic { birth, survival }))
}

/// The counts at the front of `text`, a bit each, and what follows them.
#[inline]
fn counts(mut text: &[u8]) -> (u16, &[u8]) {
    let mut counts = 0;
    while let [digit @ b'0'..=b'8', rest @ ..] = text {
        (counts, text) = (counts | 1 << (digit - b'0'), rest);
    }
    (counts, text)
}

#[inline(never)]
fn spelled(text: &[u8]) -> Result<Spelled<'_>, Flaw> {
    unmarked(text).or_else(|flaw| without_marks(text).map_or(Err(flaw), |(base, _)| unmarked(base)))
}

/// The base64 of a `MAP` may itself end in "Super", so the whole text is tried first.
#[cfg(feature = "alloc")]
pub(super) fn states_in(text: &[u8]) -> u8 {
    let text = text.trim_ascii();
    without_marks(text).filter(|_| unmarked(text).is_err()).map_or(2, |(_, states)| states)
}

/// The base of a `History` or `Super` rule, and the number of its states.
fn without_marks(text: &[u8]) -> Option<(&[u8], u8)> {
    [(&b"history"[..], 7), (b"super", 26)].into_iter().find_map(|(suffix, states)| {
        let (base, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then(|| (base.trim_ascii_end(), states))
    })
}

fn unmarked(text: &[u8]) -> Result<Spelled<'_>, Flaw> {
    let rule = match text {
        [b'M' | b'm', b'A' | b'a', b'P' | b'p', base64 @ ..] => map(base64),
        [b'W' | b'w', digits @ ..] if matches!(digits, [b'0'..=b'9', ..]) => wolfram(digits),
        _ => birth_and_survival(text),
    };
    rule.or_else(|flaw| names::spelling_of(text).map_or(Err(flaw), birth_and_survival))
}

fn map(base64: &[u8]) -> Result<Spelled<'_>, Flaw> {
    let base64 = base64.strip_suffix(b"==").unwrap_or(base64);
    let reach = Reach::ALL.into_iter().find(|reach| reach.map_len() == base64.len());
    let is_base64 = base64.iter().all(|&character| sextet(character).is_some());
    reach.filter(|_| is_base64).map(|reach| Spelled::Map(base64, reach)).ok_or(Flaw::Map)
}

fn sextet(character: u8) -> Option<u8> {
    match character {
        b'A'..=b'Z' => Some(character - b'A'),
        b'a'..=b'z' => Some(character - b'a' + 26),
        b'0'..=b'9' => Some(character - b'0' + 52),
        b'+' => Some(62),
        b'/' => Some(63),
        _ => None,
    }
}

fn wolfram(digits: &[u8]) -> Result<Spelled<'_>, Flaw> {
    let number = digits.iter().try_fold(0_u8, |number, digit| {
        number.checked_mul(10)?.checked_add(digit.is_ascii_digit().then(|| digit - b'0')?)
    });
    number.filter(|number| number % 2 == 0).map(Spelled::Wolfram).ok_or(Flaw::Wolfram)
}

/// `B3/S23` or `B2-a/S12`: the sides in either order, with one of `B`, `S` and `/` at least.
fn birth_and_survival(text: &[u8]) -> Result<Spelled<'_>, Flaw> {
    let mut text = Cursor(text);
    let first = Side::take(&mut text)?;
    let slash = text.take(b'/') || text.take(b'_');
    let second = Side::take(&mut text)?;
    let [birth, survival] = match (first.letter, second.letter) {
        (Some(b'b'), Some(b's') | None) | (None, Some(b's')) => [first, second],
        (Some(b's'), Some(b'b') | None) | (None, Some(b'b')) => [second, first],
        (None, None) if slash => [second, first],
        _ => return Err(Flaw::Syntax),
    };
    // A Generations rule ends with its number of states. With two, it is a rule like any other.
    if slash && text.take(b'/') {
        text.take_if(|c| c == b'c' || c == b'g');
        text.take_if(|c| c == b'2').ok_or(Flaw::Syntax)?;
    }
    let reach = match text.take_if(|c| c == b'h' || c == b'v') {
        Some(b'h') => Reach::Hexagonal,
        Some(_) => Reach::VonNeumann,
        None => Reach::Moore,
    };
    if text.peek().is_some() {
        return Err(Flaw::Syntax);
    }

    if (birth.whole | survival.whole) >> reach.count(511) > 1 {
        return Err(Flaw::Count);
    }
    if birth.lettered | survival.lettered != 0 && reach != Reach::Moore {
        return Err(Flaw::LettersWithSuffix);
    }
    Ok(Spelled::Conditions([birth.whole, survival.whole], [birth.classes, survival.classes], reach))
}

/// The conditions for birth, or for survival.
#[derive(Clone, Copy, Default)]
struct Side {
    /// `b` or `s`.
    letter: Option<u8>,
    /// The counts that stand alone, a bit each.
    whole: u16,
    /// The counts that have letters.
    lettered: u16,
    /// What those letters choose.
    classes: Classes,
}

impl Side {
    fn take(text: &mut Cursor<'_>) -> Result<Self, Flaw> {
        let letter = text.take_if(|c| c == b'b' || c == b's');
        let mut side = Self { letter, ..Self::default() };
        while let Some(digit) = text.take_if(|c| c.is_ascii_digit()) {
            let count = digit - b'0';
            let (negated, classes) = (text.take(b'-'), hensel::with_count(count));
            let mut listed = 0;
            while let Some(letter) =
                text.take_if(|c| c.is_ascii_lowercase() && !b"bshv".contains(&c))
            {
                listed |= classes.clone().find(|class| class.0 == letter).ok_or(Flaw::Letter)?.1;
            }
            // Golly gives a repeated count with letters no steady meaning.
            let clashes = if listed == 0 { side.lettered } else { side.lettered | side.whole };
            if clashes >> count & 1 == 1 {
                return Err(Flaw::Repeated);
            } else if listed == 0 {
                side.whole |= 1 << count;
            } else {
                side.lettered |= 1 << count;
                let chosen = classes.filter(|(_, class)| (listed & class == 0) == negated);
                side.classes |= chosen.fold(0, |all, (_, class)| all | class);
            }
        }
        Ok(side)
    }
}

/// Text in which neither case nor white space matters.
struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn peek(&mut self) -> Option<u8> {
        self.0 = self.0.trim_ascii_start();
        self.0.first().map(u8::to_ascii_lowercase)
    }

    fn take_if(&mut self, wanted: impl FnOnce(u8) -> bool) -> Option<u8> {
        let next = self.peek().filter(|&next| wanted(next))?;
        self.0 = self.0.get(1..)?;
        Some(next)
    }

    fn take(&mut self, wanted: u8) -> bool {
        self.take_if(|next| next == wanted).is_some()
    }
}
