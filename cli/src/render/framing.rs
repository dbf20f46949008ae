//! Choosing the cells to show, by running a copy of the pattern.

use std::ops::ControlFlow;

use anyhow::Context;
use life::{Automaton, ObjectKind, Rect};

use super::film::Film;
use crate::errors::with_hint;
use crate::interrupt::was_interrupted;

/// How many frames of an animation get a census, besides the last.
const CENSUSES: u64 = 16;

/// All that the pattern covers in any frame or trail.
pub fn everything(automaton: &mut Automaton, film: Film) -> anyhow::Result<Option<Rect>> {
    let mut covered = None;
    film.play(automaton, "measured", &mut |automaton, _| {
        covered = union(covered, automaton.bounding_box());
        Ok(())
    })?;
    Ok(covered)
}

/// What the pattern covers without its spaceships, or with them if it has nothing else.
pub fn ash(automaton: &mut Automaton, film: Film) -> anyhow::Result<Option<Rect>> {
    let step = film.step.saturating_mul(film.frames().div_ceil(CENSUSES));
    let (mut ash, mut covered) = (None, None);
    Film { step, memory: 0, ..film }.play(automaton, "measured", &mut |automaton, _| {
        // After Ctrl-C a still picture is drawn all the same.
        let stops = || film.frames() > 1 && was_interrupted();
        let census = automaton.census_with(|| {
            if stops() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let census = census.map_err(with_hint).context("--ash needs a census")?;
        let staying = census.objects().iter().filter(|it| it.kind() != ObjectKind::Spaceship);
        ash = union(ash, staying.map(|it| it.bounding_box()).reduce(Rect::union));
        covered = union(covered, automaton.bounding_box());
        Ok(())
    })?;
    Ok(ash.or(covered))
}

fn union(a: Option<Rect>, b: Option<Rect>) -> Option<Rect> {
    a.into_iter().chain(b).reduce(Rect::union)
}
