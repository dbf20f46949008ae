//! What a pattern is, and what becomes of it.
//!
//! On an infinite grid, `unbounded` runs the pattern until its `populations` suggest that it has
//! become regular. The census then splits it into objects, `cores` finds the guns and puffers among
//! the rest, and a `forecast` predicts every cell from then on. Only a forecast that is proved
//! becomes an answer.
//!
//! docs/census.md says what the result promises.

mod cores;
mod display;
mod forecast;
mod populations;
mod unbounded;

use alloc::string::String;
use core::fmt;

#[cfg(feature = "std")]
pub(crate) use display::list;
pub(crate) use unbounded::of_unbounded;

use super::census::Census;
#[cfg(doc)]
use super::census::Object;
use super::motion::Motion;
use super::names;
use crate::base::error::Error;
use crate::base::fallible;
use crate::model::rule::Rule;

/// What a whole pattern is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PatternKind {
    /// It never changes.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats somewhere else.
    Spaceship,
    /// It is or becomes something that repeats in place and sends out spaceships for ever.
    Gun,
    /// It is or becomes something that moves and leaves objects behind for ever. A rake is one.
    Puffer,
    /// It becomes still lifes, oscillators and spaceships that never meet again.
    Settles,
    /// No cell is left.
    Dies,
    /// None of the others was proved within the limit.
    #[default]
    Unknown,
}

impl fmt::Display for PatternKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Settles => "settles",
            Self::Dies => "dies",
            Self::Unknown => "unknown",
        })
    }
}

/// What [`Pattern::identify`](crate::Pattern::identify) found out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identification {
    kind: PatternKind,
    motion: Option<Motion>,
    apgcode: Option<String>,
    name: Option<&'static str>,
    lifespan: Option<u64>,
    census: Option<Census>,
    output: Option<Census>,
    generation_reached: u64,
}

impl Identification {
    /// A limit of generations that covers the known methuselahs.
    pub const DEFAULT_LIMIT: u64 = 100_000;

    /// What the pattern is.
    pub fn kind(&self) -> PatternKind {
        self.kind
    }

    /// The period of a still life (1), an oscillator, a spaceship, a gun or a puffer.
    pub fn period(&self) -> Option<u64> {
        self.motion.map(|motion| motion.period)
    }

    /// How far right and down it moves in one [period](Self::period), if it has one.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.motion.map(|motion| motion.displacement)
    }

    /// The speed of a spaceship or a puffer, in the form of [`Object::speed`].
    pub fn speed(&self) -> Option<String> {
        self.motion?.speed()
    }

    /// The code of a whole still life, oscillator or spaceship, where [`Object::apgcode`] would
    /// give one.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// The name that goes with the code, if it is a well-known object of B3/S23.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// The first generation from which there are only still lifes, oscillators and spaceships that
    /// never meet again. It is a generation's number, so it is no less than the pattern's own.
    ///
    /// Guns, puffers and unknown patterns have none.
    pub fn lifespan(&self) -> Option<u64> {
        self.lifespan
    }

    /// The objects at the generation of the [lifespan](Self::lifespan), if there is one.
    pub fn census(&self) -> Option<&Census> {
        self.census.as_ref()
    }

    /// The objects that a gun or a puffer adds in each period.
    pub fn output(&self) -> Option<&Census> {
        self.output.as_ref()
    }

    /// The generation up to which the pattern was followed. For an unknown pattern this is the
    /// limit, unless the pattern grew too large first.
    pub fn generation_reached(&self) -> u64 {
        self.generation_reached
    }

    pub(super) fn into_census(self) -> Option<Census> {
        self.census
    }

    pub(crate) fn unknown(generation_reached: u64) -> Self {
        Self { generation_reached, ..Self::default() }
    }

    /// A pattern that has become the objects of `census`.
    fn settled(lifespan: u64, census: Census, generation_reached: u64) -> Self {
        Self {
            kind: if census.objects().is_empty() {
                PatternKind::Dies
            } else {
                PatternKind::Settles
            },
            lifespan: Some(lifespan),
            census: Some(census),
            ..Self::unknown(generation_reached)
        }
    }

    /// Adds that the pattern repeats as a whole from the start.
    fn repeating(self, motion: Motion, apgcode: Option<String>, rule: Rule) -> Self {
        let kind = match motion {
            Motion::STILL => PatternKind::StillLife,
            _ if motion.moves() => PatternKind::Spaceship,
            _ => PatternKind::Oscillator,
        };
        let name = apgcode.as_deref().and_then(|code| names::of(code, rule));
        Self { kind, motion: Some(motion), apgcode, name, ..self }
    }

    /// The result for a board that began at generation `start`, and has `census` when it enters its
    /// cycle.
    pub(crate) fn of_cycle(
        start: u64,
        (cycle_start, period): (u64, u64),
        census: Census,
        rule: Rule,
    ) -> Result<Self, Error> {
        // Under B0 an empty board may come back to life.
        let is_dead = census.objects().is_empty() && period == 1;
        // The whole board gets an object's code only if their motions agree. A glider on a Klein
        // bottle, for example, makes the board an oscillator of a much longer period.
        let motion = Motion { period, displacement: (0, 0) };
        let apgcode =
            sole_apgcode(&census)?.filter(|_| census.objects()[0].motion() == Some(motion));
        let settled = Self::settled(cycle_start, census, cycle_start + period);
        Ok(if is_dead {
            settled
        } else if cycle_start > start {
            Self { kind: PatternKind::Settles, ..settled }
        } else {
            settled.repeating(motion, apgcode, rule)
        })
    }

    /// The result for a torus that has `census` at generation `start`, if all of its objects are
    /// spaceships with the same motion.
    pub(crate) fn of_formation(
        start: u64,
        census: Census,
        rule: Rule,
    ) -> Result<Option<Self>, Error> {
        let Some(motion) = formation(&census).filter(|motion| motion.moves()) else {
            return Ok(None);
        };
        let (apgcode, reached) = (sole_apgcode(&census)?, start.saturating_add(motion.period));
        Ok(Some(Self::settled(start, census, reached).repeating(motion, apgcode, rule)))
    }
}

/// The motion of the objects, if all have the same.
fn formation(census: &Census) -> Option<Motion> {
    let motion = census.objects().first()?.motion()?;
    census.objects().iter().all(|object| object.motion() == Some(motion)).then_some(motion)
}

/// A copy of the object's code, if there is only one object.
fn sole_apgcode(census: &Census) -> Result<Option<String>, Error> {
    let [object] = census.objects() else { return Ok(None) };
    object.apgcode().map(|code| fallible::concat(&[code])).transpose()
}
