//! What a pattern is, and what becomes of it.
//!
//! On an infinite grid, `unbounded` runs the pattern until its `populations` suggest that it has
//! become regular. The census then splits it into objects, `cores` finds the guns and puffers among
//! the rest, and a `forecast` predicts every cell from then on. Only a forecast that is proved
//! becomes an answer.
//!
//! A bounded grid always ends in a cycle, which the automaton layer finds with help from `board`.
//! On any grid, `activity` measures what repeats, `trend` describes what stays unknown, and a `limit`
//! says when to give up.
//!
//! docs/census.md says what the result promises.

mod activity;
mod board;
mod cores;
mod display;
mod forecast;
mod limit;
mod populations;
mod trend;
mod unbounded;

use alloc::string::{String, ToString};
use core::fmt;

use activity::Activity;
pub(crate) use board::{add_activity, affordable_generations};
#[cfg(feature = "std")]
pub(crate) use display::list;
pub(crate) use limit::Limit;
pub(crate) use trend::Trend;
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
    activity: Option<Activity>,
    lifespan: Option<u64>,
    is_lifespan_exact: bool,
    census: Option<Census>,
    output: Option<Census>,
    trend: Option<Trend>,
    generation_reached: u64,
}

impl Identification {
    /// A limit of generations that covers the known methuselahs, and allows a few seconds of work.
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

    /// The name that goes with the code, where [`Object::name`] would give one.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// How many cells of a still life, an oscillator or a spaceship are born or die in a generation,
    /// on average.
    ///
    /// This and the other figures of a period are missing if the period is too long to run through
    /// within the limit, as the common period of many oscillators may be.
    pub fn heat(&self) -> Option<f64> {
        Some(self.activity?.changes as f64 / self.period()? as f64)
    }

    /// How many cells of an oscillator change at some time. It is 0 for a still life.
    pub fn rotor(&self) -> Option<u64> {
        self.activity_in_place().map(|it| it.rotor)
    }

    /// How many cells of a still life or an oscillator are always alive.
    pub fn stator(&self) -> Option<u64> {
        self.activity_in_place().map(|it| it.stator)
    }

    /// The [rotor](Self::rotor)'s share of the rotor and the [stator](Self::stator) together.
    pub fn volatility(&self) -> Option<f64> {
        self.activity_in_place().map(|it| it.rotor as f64 / (it.rotor + it.stator) as f64)
    }

    fn activity_in_place(&self) -> Option<Activity> {
        self.activity.filter(|_| self.kind != PatternKind::Spaceship)
    }

    /// The least population of a still life, an oscillator or a spaceship in any of its phases.
    pub fn min_population(&self) -> Option<u64> {
        self.activity.map(|it| it.min_population)
    }

    /// The greatest population of a still life, an oscillator or a spaceship in any of its phases.
    pub fn max_population(&self) -> Option<u64> {
        self.activity.map(|it| it.max_population)
    }

    /// The first generation from which there are only still lifes, oscillators and spaceships that
    /// never meet again. It is a generation's number, and is less than an automaton's own if the
    /// history shows that it settled earlier.
    ///
    /// Guns, puffers and unknown patterns have none.
    pub fn lifespan(&self) -> Option<u64> {
        self.lifespan
    }

    /// Whether there is a [lifespan](Self::lifespan), and it is the very generation of settling.
    ///
    /// If a pattern is past generation 0 and has settled already, it may have done so at any time.
    /// Unless a history shows when, the lifespan is only a generation by which it had settled.
    pub fn is_lifespan_exact(&self) -> bool {
        self.is_lifespan_exact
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
    /// limit, unless following it took more work than the limit allows.
    pub fn generation_reached(&self) -> u64 {
        self.generation_reached
    }

    /// The power of the time that an unknown pattern's population seemed to follow: 0 if it stayed
    /// level, 1 as for a gun, or 2 as for a breeder. That is an observation, and no proof.
    pub fn growth(&self) -> Option<u32> {
        self.trend?.power
    }

    /// What was seen of an unknown pattern, such as
    /// `its population grows as about t², from 4060 to 96331`.
    pub fn observation(&self) -> Option<String> {
        self.trend.map(|trend| trend.to_string())
    }

    /// Whether it had settled before it was looked at, at a time that an earlier state may show.
    pub(crate) fn may_have_settled_earlier(&self) -> bool {
        self.lifespan.is_some() && !self.is_lifespan_exact
    }

    /// Takes the lifespan from the identification of an earlier state of the same pattern.
    pub(crate) fn backdate(&mut self, earlier: Self) {
        if earlier.lifespan.is_some() && earlier.lifespan <= self.lifespan {
            (self.lifespan, self.is_lifespan_exact) = (earlier.lifespan, earlier.is_lifespan_exact);
            self.census = earlier.census;
        }
    }

    pub(super) fn into_census(self) -> Option<Census> {
        self.census
    }

    pub(crate) fn unknown(generation_reached: u64, trend: Trend) -> Self {
        Self { generation_reached, trend: Some(trend), ..Self::default() }
    }

    /// A pattern that has become the objects of `census`, and was followed from generation `start`.
    fn settled(start: u64, lifespan: u64, census: Census, generation_reached: u64) -> Self {
        Self {
            kind: if census.objects().is_empty() {
                PatternKind::Dies
            } else {
                PatternKind::Settles
            },
            lifespan: Some(lifespan),
            is_lifespan_exact: lifespan > start || start == 0,
            census: Some(census),
            generation_reached,
            ..Self::default()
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
        let settled = Self::settled(start, cycle_start, census, cycle_start + period);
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
        Ok(Some(Self::settled(start, start, census, reached).repeating(motion, apgcode, rule)))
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
