//! The progress bar, for work that may be long.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use life::Automaton;

use crate::errors::with_hint;
use crate::interrupt::{self, was_interrupted};
use crate::output::note;

/// Work that ends sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);

/// A bar on standard error, if that is a terminal. It is cleared when dropped.
pub struct Reporter {
    bar: Option<ProgressBar>,
    total: u64,
    unit: &'static str,
    started: Instant,
}

impl Reporter {
    /// From now on Ctrl-C only asks the work to stop, so that what is done can be written.
    pub fn start(total: u64, unit: &'static str) -> anyhow::Result<Self> {
        interrupt::catch()?;
        Ok(Self { bar: None, total, unit, started: Instant::now() })
    }

    /// Shows no bar, for work that prints to the same terminal.
    pub fn hide(&mut self) {
        self.bar = Some(ProgressBar::hidden());
    }

    /// Shows how much is done, and breaks after Ctrl-C.
    pub fn report(&mut self, done: u64) -> ControlFlow<()> {
        if let Some(bar) = &self.bar {
            bar.set_position(done);
        } else if self.started.elapsed() > BAR_DELAY {
            let style =
                ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg} {elapsed}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(self.total).with_elapsed(BAR_DELAY);
            self.bar = Some(bar.with_style(style).with_message(self.unit));
        }
        if was_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// Advances with a bar, and says so if Ctrl-C cut it short.
pub fn advance(automaton: &mut Automaton, generations: u64) -> anyhow::Result<()> {
    let mut progress = Reporter::start(generations, "generations")?;
    let done =
        automaton.advance_with(generations, |done| progress.report(done)).map_err(with_hint)?;
    drop(progress);
    if done < generations {
        note_interruption(automaton);
    }
    Ok(())
}

pub fn note_interruption(automaton: &Automaton) {
    note(format_args!("interrupted at generation {}", automaton.generation()));
}
