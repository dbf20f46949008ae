//! A rule as a logic circuit, on cells of one bit. Every engine runs it.
//!
//! An engine writes its loop once, as a [`Step`] that works with any [`Circuit`]. A [`Program`] is
//! a rule compiled, and the only place that chooses among the circuits.

mod cells;
mod conway;
mod table;
mod totalistic;

#[cfg(feature = "alloc")]
pub(crate) use cells::Sweep;
pub(crate) use cells::{Line, Neighbourhood};
use conway::Conway;
use table::Table;
use totalistic::Outcomes;

use crate::kernel::simd::{Backend, Cpu, Kernel, Vector};
use crate::model::rule::{Form, Rule};

pub(crate) trait Circuit<V> {
    /// The next state of each middle cell.
    fn next(&self, around: &Neighbourhood<V>) -> V;

    /// [`Circuit::next`] for two neighbourhoods, of which the second is one line further on.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn next_two(&self, first: &Neighbourhood<V>, second: &Neighbourhood<V>) -> [V; 2] {
        [self.next(first), self.next(second)]
    }
}

/// A [`Kernel`] that needs a circuit.
pub(crate) trait Step {
    type Output;
    /// See [`Kernel::BYTEWISE`].
    const BYTEWISE: bool = false;

    /// Must be `#[inline(always)]`, or the instruction set does not reach it.
    fn run<V: Vector>(self, cpu: Cpu<V>, circuit: &impl Circuit<V>) -> Self::Output;
}

/// A rule, ready to run on any back end.
#[derive(Clone, Copy)]
pub(crate) struct Program(Kind);

#[derive(Clone, Copy)]
enum Kind {
    Conway,
    Totalistic(Outcomes),
    Table([u8; 64]),
}

impl Program {
    pub fn compile(rule: &Rule) -> Self {
        Self(match *rule.form() {
            _ if *rule == Rule::LIFE => Kind::Conway,
            Form::Totalistic { birth, survival } => Kind::Totalistic(Outcomes::of(birth, survival)),
            Form::Table(table) => Kind::Table(table),
        })
    }

    #[inline]
    pub fn run<S: Step>(&self, backend: Backend, step: S) -> S::Output {
        match &self.0 {
            Kind::Conway => Self::run_life(backend, step),
            Kind::Totalistic(outcomes) => backend.run(UnderTotalistic(step, outcomes)),
            Kind::Table(table) => backend.run(UnderTable(step, table)),
        }
    }

    /// Apart from the other rules, so that a program that wants only Life links only Life.
    #[inline(always)]
    pub fn run_life<S: Step>(backend: Backend, step: S) -> S::Output {
        backend.run(UnderConway::<_, false>(step))
    }

    /// [`run_life`](Self::run_life) on the best back end.
    #[inline(always)]
    pub fn run_life_on_best<S: Step>(step: S) -> S::Output {
        Backend::run_best(UnderConway::<_, true>(step))
    }
}

/// `ON_BEST` only makes another type, which this crate never compiles for itself. So the crate that
/// calls [`step`](crate::step) compiles all of it, and links nothing that lies beside our own kernels.
struct UnderConway<S, const ON_BEST: bool>(S);

impl<S: Step, const ON_BEST: bool> Kernel for UnderConway<S, ON_BEST> {
    type Output = S::Output;
    const BYTEWISE: bool = S::BYTEWISE;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) -> S::Output {
        self.0.run(cpu, &Conway)
    }
}

struct UnderTotalistic<'a, S>(S, &'a Outcomes);

impl<S: Step> Kernel for UnderTotalistic<'_, S> {
    type Output = S::Output;
    const BYTEWISE: bool = S::BYTEWISE;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) -> S::Output {
        self.0.run(cpu, &self.1.circuit(cpu))
    }
}

struct UnderTable<'a, S>(S, &'a [u8; 64]);

impl<S: Step> Kernel for UnderTable<'_, S> {
    type Output = S::Output;
    const BYTEWISE: bool = S::BYTEWISE;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: Cpu<V>) -> S::Output {
        self.0.run(cpu, &Table { outcomes: self.1, cpu })
    }
}
