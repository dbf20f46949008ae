//! Filling a large soup in bands of rows, so that it can show progress and be stopped.

use alloc::boxed::Box;
use core::ops::ControlFlow;

use super::{Explorer, Setup};
use crate::automaton::{Automaton, Settings};
use crate::base::error::Error;
use crate::base::geometry::{Orientation, Rect};
use crate::engine::board::{Board, RandomWords};
use crate::open::fit_across;
use crate::pattern::Pattern;

/// The cells in a band, which takes some milliseconds.
const BAND_CELLS: u64 = 1 << 22;

/// A soup of which only the first rows are filled. It ends with the cells of [`Setup::build`].
pub(super) struct Filling {
    setup: Setup,
    canvas: Canvas,
    area: Rect,
    rows_done: u64,
    random: RandomWords,
}

/// A bounded grid is filled in place. On any other, each band is pasted.
enum Canvas {
    Board(Board),
    Unbounded(Box<Automaton>),
}

impl Explorer {
    /// Like [`start`](Self::start). During a large fill, `progress` is told how many per cent are done.
    /// If it stops the work, nothing has changed, but asking again before a [`pause`](Self::pause) or any
    /// change goes on from there.
    ///
    /// # Errors
    /// [`Error::Cancelled`], and those of [`start`](Self::start).
    pub fn start_with(
        &mut self,
        setup: &Setup,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut filling = match self.stopped_fill.take().filter(|it| it.setup == *setup) {
            Some(filling) => filling,
            None => match Filling::begin(setup, &self.settings)? {
                Some(filling) => filling,
                None => return self.start(setup),
            },
        };
        while filling.rows_done < filling.area.rows {
            filling.fill_band()?;
            if progress(100 * filling.rows_done / filling.area.rows).is_break() {
                self.stopped_fill = Some(filling);
                return Err(Error::Cancelled);
            }
        }
        let mut automaton = match filling.canvas {
            Canvas::Board(board) => board.into(),
            Canvas::Unbounded(automaton) => *automaton,
        };
        self.settings.apply_to(&mut automaton)?;
        automaton.set_name(Setup::SOUP_NAME);
        self.start_built(setup, automaton)
    }
}

impl Filling {
    /// `None` if building it at once takes no time: it is empty or small, or too large and so refused.
    fn begin(setup: &Setup, settings: &Settings) -> Result<Option<Self>, Error> {
        let area = setup.grid.rect().unwrap_or_else(|| fit_across(setup.grid, setup.area));
        let cells = area.cols.saturating_mul(area.rows);
        let fits = match setup.grid.rect() {
            Some(_) => settings.admit(setup.grid).is_ok(),
            None => cells <= Pattern::MAX_RANDOM_AREA,
        };
        if setup.density == 0.0 || cells <= BAND_CELLS || !fits {
            return Ok(None);
        }
        let random = RandomWords::new(setup.density, setup.seed)?;
        let canvas = if setup.grid.rect().is_some() {
            let mut board = Board::on(setup.grid)?;
            board.set_rule(setup.rule);
            Canvas::Board(board)
        } else {
            // The history is off, so that the bands cannot be undone.
            let settings = Settings { history_budget: 0, ..*settings };
            Canvas::Unbounded(Setup { density: 0.0, ..*setup }.build(&settings)?.into())
        };
        Ok(Some(Self { setup: *setup, canvas, area, rows_done: 0, random }))
    }

    fn fill_band(&mut self) -> Result<(), Error> {
        let (Rect { x, y, cols, rows }, top) = (self.area, self.rows_done);
        let rows = (BAND_CELLS / cols).clamp(1, rows - top);
        self.rows_done += rows;
        match &mut self.canvas {
            Canvas::Board(board) => {
                board.fill_rows(top as usize..self.rows_done as usize, &mut self.random);
                Ok(())
            }
            Canvas::Unbounded(automaton) => {
                let mut band = Board::new(cols as usize, rows as usize)?;
                band.fill_rows(0..rows as usize, &mut self.random);
                let band = Pattern::from_board(&band)?;
                let Some(live) = band.bounding_box() else { return Ok(()) };
                automaton.paste(&band, x + live.x, y + top as i64 + live.y, Orientation::Identity)
            }
        }
    }
}
