//! Starting anew, with a soup or an empty grid.

use std::time::Instant;

use anyhow::Context;
use life::explore::Setup;
use life::{Automaton, Rect};

use super::protocol::Reply;
use super::{Engine, RESPONSE_TIME, task};
use crate::errors::with_hint;
use crate::input::Input;

/// The command line's choices for random soups. The explorer does not know them, as it did not fill
/// the first soup.
pub struct SoupOptions {
    /// The seed of the last soup. Each new one adds 1.
    seed: u64,
    density: Option<f64>,
    area: Option<Rect>,
}

impl SoupOptions {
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
    /// The choices for the next random soup.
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
        let mut waiting = || {
            if !is_told && started.elapsed() > RESPONSE_TIME {
                is_told = true;
                (self.reply)(Reply::Busy("filling".into()));
            }
        };
        task::run(&mut self.inbox, &mut waiting, build)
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
