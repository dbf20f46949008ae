//! Gosper's recursion.
//!
//! The *future* of a branch at level k is its middle half, 2^(k−2) generations on: that far,
//! nothing outside can reach it. It is worked out once and remembered.
//!
//! ```text
//! future(branch):
//!     if its children are leaves, run the vector code
//!     nine = the futures of the 3 × 3 overlapping half-size squares
//!     four = the futures of the 2 × 2 overlapping squares that those make
//!     join four
//! ```
//!
//! A shorter step takes the middles of the nine as they are, and lets time pass only in the four.
//!
//! Under B0 two rules may take turns. Every future then starts from an even generation, and as its
//! length is even, so do those that it is made of. Only a step of one generation may start from an
//! odd one, and it is remembered apart.

use alloc::vec::Vec;

use super::leaf::{self, Middle};
use super::store::{EMPTY, IS_LEAF, Id, Memo, NodeStore, Quad, QuadTree, StepKind, quad_at};
use super::table::NoRoom;
use crate::base::progress::KeepGoing;
use crate::kernel::circuit::Program;
use crate::kernel::simd::Backend;
use crate::model::rule::Rule;

/// The number of futures computed between two calls of `keep_going`: about a millisecond's worth.
const FUTURES_PER_POLL: u64 = 4096;

/// Why a step did not finish.
#[derive(Clone, Copy)]
pub(super) enum Interruption {
    NoRoom(NoRoom),
    Cancelled,
}

impl From<NoRoom> for Interruption {
    fn from(no_room: NoRoom) -> Self {
        Self::NoRoom(no_room)
    }
}

/// The state of one attempt at a step.
pub(super) struct Stepper<'a> {
    store: &'a mut NodeStore,
    program: Program,
    /// If two rules alternate, the one for the step's second generation, its fourth, and so on.
    alternate: Option<Program>,
    /// Whether two rules alternate and the step starts from an odd generation.
    is_from_odd: bool,
    backend: Backend,
    keep_going: KeepGoing<'a>,
    /// The number of futures computed so far.
    pub finished: u64,
    /// After a stop, the branches whose futures hold the work done so far. If they survive a
    /// collection, a second try picks up where this one ended.
    pub unfinished: Vec<Id>,
}

impl<'a> Stepper<'a> {
    pub fn new(
        store: &'a mut NodeStore,
        rule: &Rule,
        generation: u64,
        backend: Backend,
        keep_going: KeepGoing<'a>,
    ) -> Self {
        let (rules, is_from_odd) = (rule.against_background(), !rule.is_in_phase(generation, 0));
        let program = Program::compile(&rules[usize::from(is_from_odd)]);
        let alternate =
            rule.alternates().then(|| Program::compile(&rules[usize::from(!is_from_odd)]));
        Self {
            store,
            program,
            alternate,
            is_from_odd,
            backend,
            keep_going,
            finished: 0,
            unfinished: Vec::new(),
        }
    }

    /// The tree 2^`exponent` generations later.
    pub fn step(&mut self, tree: QuadTree, exponent: u32) -> Result<QuadTree, Interruption> {
        debug_assert!(exponent == 0 || !self.is_from_odd);
        self.store.latest_step = StepKind::new(exponent, self.is_from_odd);
        // A future covers only the middle half. With the pattern in the middle quarter, it cannot
        // grow beyond that within the step, even at one cell a generation.
        let tree = self.store.expand_to(tree, (tree.level + 2).max(exponent + 3))?;
        let future = self.short_future(tree.id, tree.level, exponent);
        let shrunk =
            future.and_then(|id| Ok(self.store.shrink(QuadTree { id, level: tree.level - 1 })?));
        shrunk.inspect_err(|_| self.unfinished.push(tree.id))
    }

    #[inline(always)]
    fn future(&mut self, id: Id, level: u32) -> Result<Id, Interruption> {
        match self.store.branches.entries[id as usize].1.get() {
            Some(known) => Ok(known),
            None if id == EMPTY => Ok(EMPTY),
            None => self.compute_future(id, level),
        }
    }

    fn compute_future(&mut self, id: Id, level: u32) -> Result<Id, Interruption> {
        let children = self.store.children(id);
        let future = if level == leaf::LEVEL + 1 {
            self.step_leaves(children, 1 << (level - 2))?
        } else {
            let mut inputs = [EMPTY; 13];
            self.two_half_steps(children, level, &mut inputs)
                .inspect_err(|_| self.unfinished.extend(inputs))?
        };
        self.store.branches.entries[id as usize].1 = Memo::new(future);
        self.count_and_poll(future)
    }

    /// The recursive case. It records the nine and the four in `inputs`, so that the caller can keep
    /// their futures if the step is interrupted.
    #[inline(always)]
    fn two_half_steps(
        &mut self,
        children: Quad,
        level: u32,
        inputs: &mut [Id; 13],
    ) -> Result<Id, Interruption> {
        let grid = self.store.grandchildren(children);
        let between = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)];
        let [n, w, c, e, s] = self.join_all(between.map(|(x, y)| quad_at(&grid, x, y)))?;
        let [nw, ne, sw, se] = children;
        inputs[..9].copy_from_slice(&[nw, n, ne, w, c, e, sw, s, se]);

        let mut nine = [[EMPTY; 3]; 3];
        for (future, &input) in nine.as_flattened_mut().iter_mut().zip(&*inputs) {
            *future = self.future(input, level - 1)?;
        }
        let mut four = self.join_all(overlapping(&nine))?;
        inputs[9..].copy_from_slice(&four);
        for id in &mut four {
            *id = self.future(*id, level - 1)?;
        }
        Ok(self.store.join_inlined(four)?)
    }

    /// The middle of a branch after 2^`exponent` generations, for `exponent <= level - 2`.
    fn short_future(&mut self, id: Id, level: u32, exponent: u32) -> Result<Id, Interruption> {
        if exponent == level - 2 || id == EMPTY {
            return self.future(id, level);
        }
        let key = [id, self.store.latest_step.0];
        let number = self.store.short_steps.intern(
            &key,
            self.store.short_steps.hash(&key),
            &mut self.store.spare,
        )? as usize;
        if let Some(known) = self.store.short_steps.entries[number].1.get() {
            return Ok(known);
        }
        let children = self.store.children(id);
        let future = if level == leaf::LEVEL + 1 {
            self.step_leaves(children, 1 << exponent)?
        } else {
            let grid = self.store.grandchildren(children);
            let mut nine = [[EMPTY; 3]; 3];
            for (i, middle) in nine.as_flattened_mut().iter_mut().enumerate() {
                *middle = self.middle(quad_at(&grid, i % 3, i / 3), level - 1)?;
            }
            let inputs = self.join_all(overlapping(&nine))?;
            let mut four = inputs;
            for id in &mut four {
                *id = (self.short_future(*id, level - 1, exponent))
                    .inspect_err(|_| self.unfinished.extend(inputs))?;
            }
            self.store.join_inlined(four).inspect_err(|_| self.unfinished.extend(inputs))?
        };
        self.store.short_steps.entries[number].1 = Memo::new(future);
        self.count_and_poll(future)
    }

    /// The middle, as it is now, of the square at `level` that has these children.
    fn middle(&mut self, children: Quad, level: u32) -> Result<Id, NoRoom> {
        if children == [EMPTY; 4] {
            Ok(EMPTY)
        } else if level == leaf::LEVEL + 1 {
            self.step_leaves(children, 0)
        } else {
            self.store.join_inlined(quad_at(&self.store.grandchildren(children), 1, 1))
        }
    }

    fn step_leaves(&mut self, children: Quad, generations: u32) -> Result<Id, NoRoom> {
        debug_assert!(children.iter().all(|&id| id == EMPTY || id & IS_LEAF != 0));
        let leaves = self.store.leaves(children);
        let middle = match &self.alternate {
            None => self.program.run(self.backend, Middle { leaves, generations }),
            Some(second) => {
                Middle { leaves, generations }.in_turns([&self.program, second], self.backend)
            }
        };
        self.store.add_leaf_inlined(&middle)
    }

    /// Joins several branches at once, so that their cache misses overlap.
    #[inline(always)]
    fn join_all<const N: usize>(&mut self, quads: [Quad; N]) -> Result<[Id; N], NoRoom> {
        let mut hashes = [0; N];
        for (hash, quad) in hashes.iter_mut().zip(&quads) {
            *hash = self.store.branches.hash(quad);
            self.store.branches.prefetch_slot(*hash);
        }
        let mut ids = [EMPTY; N];
        for (i, id) in ids.iter_mut().enumerate() {
            *id = self.store.join_hashed(&quads[i], hashes[i])?;
        }
        Ok(ids)
    }

    /// Counts a future as computed, and now and then asks the caller whether to go on.
    #[inline(always)]
    fn count_and_poll(&mut self, future: Id) -> Result<Id, Interruption> {
        self.finished += 1;
        if self.finished.is_multiple_of(FUTURES_PER_POLL) && (self.keep_going)().is_break() {
            return Err(Interruption::Cancelled);
        }
        Ok(future)
    }
}

/// The four overlapping 2 × 2 squares within 3 × 3 nodes.
#[inline(always)]
fn overlapping(nine: &[[Id; 3]; 3]) -> [Quad; 4] {
    [quad_at(nine, 0, 0), quad_at(nine, 1, 0), quad_at(nine, 0, 1), quad_at(nine, 1, 1)]
}
