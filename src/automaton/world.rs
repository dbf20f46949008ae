//! A board or a plane behind one face, and copies of its state.

use core::ops::ControlFlow;

use crate::board::Board;
use crate::error::Error;
use crate::geometry::Rect;
use crate::plane::{Plane, Snapshot};

/// Told each generation reached. `Break` asks for [`Error::Cancelled`].
pub(super) type Progress<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

pub(super) enum World {
    Board(Bounded),
    Plane(Plane),
}

/// The cells, rule and generation that a [`World`] once had.
pub(super) enum State {
    Board(Bounded),
    Plane(Snapshot),
}

pub(super) struct Bounded {
    pub board: Board,
    pub generation: u64,
}

impl Bounded {
    pub fn new(board: Board, generation: u64) -> Self {
        Self { board, generation }
    }

    fn restore(&mut self, saved: &Self) {
        self.board.restore(&saved.board);
        self.generation = saved.generation;
    }
}

impl World {
    pub fn generation(&self) -> u64 {
        match self {
            Self::Board(Bounded { generation, .. }) => *generation,
            Self::Plane(plane) => plane.generation(),
        }
    }

    pub fn bounding_box(&self) -> Option<Rect> {
        match self {
            Self::Board(Bounded { board, .. }) => board.bounding_box(),
            Self::Plane(plane) => plane.bounding_box(),
        }
    }

    pub fn save(&mut self) -> Result<State, Error> {
        Ok(match self {
            Self::Board(bounded) => {
                State::Board(Bounded { board: bounded.board.try_clone()?, ..*bounded })
            }
            Self::Plane(plane) => State::Plane(plane.snapshot()),
        })
    }

    pub fn restore(&mut self, state: &State) -> Result<(), Error> {
        match (self, state) {
            (Self::Board(bounded), State::Board(saved)) => bounded.restore(saved),
            (Self::Plane(plane), State::Plane(snapshot)) => plane.restore(snapshot)?,
            _ => unreachable!("a world never changes its kind"),
        }
        Ok(())
    }

    /// Advances to `target`, which is not in the past. An error keeps the generation reached.
    pub fn advance_to(&mut self, target: u64, progress: Progress<'_>) -> Result<(), Error> {
        let from = self.generation();
        let mut flow = ControlFlow::Continue(());
        let report = |done| {
            flow = progress(from + done);
            flow
        };
        match self {
            Self::Board(Bounded { board, generation, .. }) => {
                *generation += board.advance_with(target - from, report);
            }
            Self::Plane(plane) => _ = plane.advance_with(target - from, report)?,
        }
        // Even a stop at the very end is reported, for callers that would go on to the next leg.
        proceed(flow)
    }
}

/// Turns a progress function's answer into a result.
pub(super) fn proceed(flow: ControlFlow<()>) -> Result<(), Error> {
    flow.continue_value().ok_or(Error::Cancelled)
}
