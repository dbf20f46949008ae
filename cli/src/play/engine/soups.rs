//! Starting anew, with a soup or an empty grid.

use std::time::Instant;

use anyhow::Context;
use life::explore::Setup;
use life::{Automaton, Rect};

use super::protocol::Reply;
use super::{Engine, RESPONSE_TIME, errand};
use crate::errors::with_hint;
use crate::input::Input;

/// What the command line chose. The explorer knows only of the soups that it started itself.
pub struct Soups {
    /// That of the last soup. They follow on from `--seed`.
    seed: u64,
    density: Option<f64>,
    area: Option<Rect>,
}

impl Soups {
    pub fn new(first: &Automaton, input: &Input) -> Self {
        let is_endless_soup = input.random.is_some() && first.grid().rect().is_none();
        let area = || match input.size {
            Some((cols, rows)) => {
                Some(Setup::parse("", &format!("{cols}x{rows}"), "plane", "").ok()?.area)
            }
            None => first.bounding_box(),
        };
        Self {
            seed: input.seed.unwrap_or(0),
            density: input.random.filter(|&density| density > 0.0),
            area: is_endless_soup.then(area).flatten(),
        }
    }
}

impl Engine {
    /// The choices that Random repeats.
    pub(super) fn setup(&self) -> Setup {
        let mut setup = self.explorer.setup();
        setup.density = self.soups.density.unwrap_or(setup.density);
        setup.area = self.soups.area.unwrap_or(setup.area);
        setup
    }

    pub(super) fn start(&mut self, mut setup: Setup) -> anyhow::Result<()> {
        setup.seed = self.soups.seed.wrapping_add(1);
        let (settings, started) = (self.settings, Instant::now());
        let build = move |_: &_| setup.build(&settings).map_err(with_hint);
        let mut is_told = false;
        let waiting = || {
            if !is_told && started.elapsed() > RESPONSE_TIME {
                is_told = true;
                (self.reply)(Reply::Busy("filling".into()));
            }
        };
        errand::run_with(&mut self.inbox, build, waiting)
            .and_then(|built| self.explorer.start_built(&setup, built).map_err(with_hint))
            .context("cannot start")?;
        self.edited();
        self.soups.area = None;
        if setup.density > 0.0 {
            (self.soups.seed, self.soups.density) = (setup.seed, None);
            self.tell(format!("seed {}", setup.seed));
        }
        Ok(())
    }
}
