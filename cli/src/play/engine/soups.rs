//! Starting anew, with a soup or an empty grid.

use anyhow::{Context, ensure};
use life::explore::Setup;
use life::{Automaton, Error, Rect};

use super::Engine;
use super::playback::report;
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
        ensure!(!self.inbox.has_cancel(), Error::Cancelled);
        setup.seed = self.soups.seed.wrapping_add(1);
        let progress =
            report(&mut self.inbox, &self.reply, |percent| format!("filling, {percent}%"));
        let result = self.explorer.start_with(&setup, progress);
        self.explorer.pause();
        result.map_err(with_hint).context("cannot start")?;
        self.edited();
        self.soups.area = None;
        if setup.density > 0.0 {
            (self.soups.seed, self.soups.density) = (setup.seed, None);
            self.tell(format!("seed {}", setup.seed));
        }
        Ok(())
    }
}
