//! A [`Board`] as an engine. A saved state is a copy of it.

use alloc::boxed::Box;
use core::fmt;
use core::ops::ControlFlow;

use super::repetition::{BoardCycleDetector, Repetition};
use super::{Baseline, CheckpointPolicy, Comparison, Engine, LiveCells, SavedState};
use crate::analysis::census::{self, Census};
use crate::base::error::Error;
use crate::base::geometry::{Point, Rect, Window};
use crate::base::progress::{KeepGoing, Progress};
use crate::engine::board::Board;
use crate::model::grid::Grid;
use crate::model::rule::Rule;
use crate::pattern::Pattern;
use crate::pattern::transform::Placement;

/// A board with its generation, which a [`Board`] does not count itself.
pub(in crate::automaton) struct BoardEngine {
    board: Board,
    generation: u64,
    /// The cycle that an advance has found, if any. An edit clears it.
    repetition: Option<Repetition>,
}

impl BoardEngine {
    pub fn new(board: Board, generation: u64) -> Self {
        Self { board, generation, repetition: None }
    }

    fn copy(&self) -> Result<Self, Error> {
        Ok(Self { board: self.board.try_clone()?, ..*self })
    }

    fn board_to_edit(&mut self) -> &mut Board {
        self.repetition = None;
        &mut self.board
    }

    /// Steps, and tells `progress` each generation reached.
    fn step(&mut self, generations: u64, progress: Progress<'_>) -> ControlFlow<()> {
        let (from, mut flow) = (self.generation, ControlFlow::Continue(()));
        self.generation += self.board.advance_with(generations, |done| {
            flow = progress(from + done);
            flow
        });
        flow
    }

    /// Steps until the board is seen to repeat, jumps over whole periods, and steps the rest.
    fn run_to(&mut self, target: u64, progress: Progress<'_>) -> ControlFlow<()> {
        if self.repetition.is_none()
            && let Some(mut detector) =
                BoardCycleDetector::start(&self.board, target - self.generation)
        {
            while self.repetition.is_none() && target - self.generation > detector.interval {
                self.step(detector.interval, progress)?;
                self.repetition = detector.check(&self.board);
            }
        }
        let skippable = self.skippable_generations(target - self.generation);
        if let Some(repetition) = self.repetition
            && skippable > 0
            && repetition.jump(&mut self.board, skippable / repetition.period).is_ok()
        {
            self.generation += skippable;
            progress(self.generation)?;
        }
        self.step(target - self.generation, progress)
    }

    /// The board's own coordinates for a cell.
    fn locate(&self, (x, y): Point) -> Result<(usize, usize), Error> {
        match (usize::try_from(x), usize::try_from(y)) {
            (Ok(col), Ok(row)) if col < self.board.cols() && row < self.board.rows() => {
                Ok((col, row))
            }
            _ => Err(Error::OutOfBounds { x, y }),
        }
    }
}

impl Engine for BoardEngine {
    fn grid(&self) -> Grid {
        self.board.grid()
    }

    fn rule(&self) -> Rule {
        self.board.rule()
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn population(&self) -> u128 {
        self.board.population().into()
    }

    fn bounding_box(&self) -> Option<Rect> {
        self.board.bounding_box()
    }

    fn get(&self, cell: Point) -> bool {
        self.locate(cell).is_ok_and(|(x, y)| self.board.get(x, y))
    }

    fn live_cells(&self) -> Box<dyn LiveCells + '_> {
        Box::new(self.board.live_cells().map(|(x, y)| (x as i64, y as i64)))
    }

    fn read_window(&self, window: Window, pixels: &mut [u8]) -> Result<(), Error> {
        self.board.read_window(window, pixels)
    }

    fn to_pattern(&self) -> Result<Pattern, Error> {
        let mut pattern = Pattern::from_board(&self.board)?;
        pattern.set_generation(self.generation);
        Ok(pattern)
    }

    fn try_clone(&self) -> Result<Box<dyn Engine>, Error> {
        Ok(Box::new(self.copy()?))
    }

    fn census(&self, memory_limit: usize, keep_going: KeepGoing<'_>) -> Result<Census, Error> {
        census::of_board(&self.board, memory_limit, keep_going)
    }

    fn set_cells(&mut self, cells: &[Point], alive: bool) -> Result<(), Error> {
        for &cell in cells {
            self.locate(cell)?;
        }
        let board = self.board_to_edit();
        cells.iter().try_for_each(|&(x, y)| board.set(x as usize, y as usize, alive))
    }

    fn clear(&mut self) {
        self.board_to_edit().clear();
    }

    fn randomize(&mut self, density: f64, seed: u64) -> Result<(), Error> {
        self.board_to_edit().randomize(density, seed)
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        self.board_to_edit().set_rule(rule);
        Ok(())
    }

    fn paste(&mut self, placement: &Placement<'_>) -> Result<(), Error> {
        placement.paste_on_board(self.board_to_edit())
    }

    fn as_board(&self) -> Option<&Board> {
        Some(&self.board)
    }

    fn advance(&mut self, generations: u64, progress: Progress<'_>) -> Result<(), Error> {
        let from = self.generation;
        _ = self.run_to(from + generations, &mut |now| progress(now - from));
        Ok(())
    }

    fn skippable_generations(&self, generations: u64) -> u64 {
        self.repetition.map_or(0, |repetition| generations - generations % repetition.period)
    }

    fn multiple_of_period(&self) -> Option<u64> {
        self.repetition?.round_trip(&self.board)
    }

    fn may_overflow(&self, _generations: u64) -> bool {
        false
    }

    fn save(&mut self) -> Result<SavedState, Error> {
        self.copy().map(SavedState::new)
    }

    fn restore(&mut self, state: &SavedState) -> Result<(), Error> {
        let saved: &Self = state.get();
        self.board.restore(&saved.board);
        (self.generation, self.repetition) = (saved.generation, saved.repetition);
        Ok(())
    }

    fn checkpoint_policy(&self) -> CheckpointPolicy {
        // A copy into fresh memory costs about as much as ten steps.
        CheckpointPolicy { spacing: 256, splits_advances: true, max_bytes: usize::MAX }
    }

    fn state_bytes(&mut self, _count: usize, _enough: usize) -> usize {
        size_of::<Self>() + self.board.memory()
    }

    fn baseline(&mut self) -> Result<Baseline, Error> {
        Ok(Baseline { state: self.save()?, generation: self.generation, bounds: None, shape: None })
    }

    fn compare(&mut self, baseline: &mut Baseline) -> Result<Comparison, Error> {
        Ok(Comparison::of(self.board == baseline.state.get::<Self>().board))
    }

    #[cfg(feature = "rayon")]
    fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.board.set_threads(threads)
    }

    fn threads(&self) -> usize {
        self.board.threads()
    }
}

impl fmt::Display for BoardEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}
