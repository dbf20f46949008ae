//! A rule as a logic circuit, on cells of one bit. Every engine runs it.
//!
//! An engine writes its loop once, as a [`Step`] that works with any [`Circuit`]. A [`Program`] is
//! a rule compiled, and the only place that chooses among the circuits.

mod conway;
mod neighbourhood;
mod table;
mod totalistic;

use conway::Conway;
pub(crate) use neighbourhood::{Line, Neighbourhood};
#[cfg(feature = "boards")]
pub(crate) use neighbourhood::{Sweep, unrolled};
use table::Table;
use totalistic::Outcomes;

use crate::kernel::simd::{Cpu, Executor, Kernel, Vector};
use crate::model::rule::{Form, Rule};

/// Up to this many [gates](Circuit::GATES), the loads and stores around a circuit are much of a
/// step.
#[cfg(feature = "boards")]
pub(crate) const SHORT_CIRCUIT: usize = 20;

pub(crate) trait Circuit<V> {
    /// About how many two-input gates it has. The more there are, the less a loop gains by being
    /// unrolled around it, and the longer that takes to compile.
    #[cfg_attr(not(feature = "boards"), allow(dead_code, reason = "only the engines ask"))]
    const GATES: usize;
    /// Whether it reads nothing of a neighbourhood but its centre and the sums of its lines.
    const ONLY_COUNTS: bool = false;

    /// The next state of each middle cell.
    fn next(&self, around: &Neighbourhood<V>) -> V;

    /// [`Circuit::next`] for two neighbourhoods, of which the second is one line further on.
    #[cfg(feature = "boards")]
    #[inline(always)]
    fn next_two(&self, first: &Neighbourhood<V>, second: &Neighbourhood<V>) -> [V; 2] {
        [self.next(first), self.next(second)]
    }
}

/// A circuit behind a pointer, so that a microcontroller has one copy of a loop for all rules.
#[cfg(small_code)]
pub(crate) trait DynCircuit<V> {
    fn dyn_next(&self, around: &Neighbourhood<V>) -> V;
}

#[cfg(small_code)]
impl<V, C: Circuit<V>> DynCircuit<V> for C {
    fn dyn_next(&self, around: &Neighbourhood<V>) -> V {
        self.next(around)
    }
}

#[cfg(small_code)]
impl<V> Circuit<V> for &dyn DynCircuit<V> {
    const GATES: usize = usize::MAX;

    #[inline(always)]
    fn next(&self, around: &Neighbourhood<V>) -> V {
        (**self).dyn_next(around)
    }
}

/// A [`Kernel`] that needs a circuit.
pub(crate) trait Step {
    type Output;
    /// See [`Kernel::BYTEWISE`].
    const BYTEWISE: bool = false;

    /// Must be `#[inline(always)]`, or the instruction set does not reach it.
    fn run<V: Vector, C: Circuit<V>>(self, cpu: Cpu<V>, circuit: &C) -> Self::Output;
}

/// A rule, ready to run on any back end.
#[derive(Clone, Copy)]
pub(crate) struct Program(CircuitChoice);

#[derive(Clone, Copy)]
enum CircuitChoice {
    Conway,
    Totalistic(Outcomes),
    Table([u8; 64]),
}

impl Program {
    pub fn compile(rule: &Rule) -> Self {
        Self(match *rule.form() {
            _ if *rule == Rule::LIFE => CircuitChoice::Conway,
            Form::Totalistic { birth, survival } => {
                CircuitChoice::Totalistic(Outcomes::of(birth, survival))
            }
            Form::Table(table) => CircuitChoice::Table(table),
        })
    }

    /// The [`Circuit::GATES`] of its circuit.
    #[cfg(feature = "boards")]
    pub fn gates(&self) -> usize {
        match self.0 {
            CircuitChoice::Conway => conway::GATES,
            CircuitChoice::Totalistic(_) => totalistic::GATES,
            CircuitChoice::Table(_) => table::GATES,
        }
    }

    /// The [`Circuit::ONLY_COUNTS`] of its circuit.
    #[cfg(feature = "boards")]
    pub fn only_counts(&self) -> bool {
        !matches!(self.0, CircuitChoice::Table(_))
    }

    #[inline]
    pub fn run<S: Step>(&self, backend: impl Executor, step: S) -> S::Output {
        match &self.0 {
            CircuitChoice::Conway => backend.execute(UnderConway(step)),
            CircuitChoice::Totalistic(outcomes) => backend.execute(UnderTotalistic(step, outcomes)),
            CircuitChoice::Table(table) => backend.execute(UnderTable(step, table)),
        }
    }
}

/// A [`Program`], or [`OnlyLife`] in its place.
pub(crate) trait CompiledRule {
    fn run<S: Step>(&self, backend: impl Executor, step: S) -> S::Output;
}

impl CompiledRule for Program {
    #[inline(always)]
    fn run<S: Step>(&self, backend: impl Executor, step: S) -> S::Output {
        self.run(backend, step)
    }
}

/// Life as a type, so that a program that wants only Life links no other rule's kernels.
pub(crate) struct OnlyLife;

impl CompiledRule for OnlyLife {
    #[inline(always)]
    fn run<S: Step>(&self, backend: impl Executor, step: S) -> S::Output {
        backend.execute(UnderConway(step))
    }
}

struct UnderConway<S>(S);

impl<S: Step> Kernel for UnderConway<S> {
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
        self.0.run(cpu, &Table(self.1))
    }
}
