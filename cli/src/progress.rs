//! The progress bar, for work that may be long.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life::{Automaton, Identification};

use crate::errors::with_hint;
use crate::interrupt::{self, was_interrupted};
use crate::output::note;

/// Work that ends sooner shows no bar.
const FIRST_DRAWING: Duration = Duration::from_millis(300);
const BETWEEN_DRAWINGS: Duration = Duration::from_millis(100);

/// A bar on standard error, if that is a terminal. It is cleared when dropped.
pub struct Reporter {
    total: u64,
    unit: &'static str,
    started: Instant,
    /// When to draw the bar next, if it is shown at all.
    due: Option<Duration>,
    /// How many characters the bar covers on the screen.
    width: usize,
}

impl Reporter {
    /// From now on Ctrl-C only asks the work to stop, so that what is done can be written.
    pub fn start(total: u64, unit: &'static str) -> anyhow::Result<Self> {
        interrupt::catch()?;
        let due = io::stderr().is_terminal().then_some(FIRST_DRAWING);
        Ok(Self { total, unit, started: Instant::now(), due, width: 0 })
    }

    /// Shows no bar, for work that prints to the same terminal.
    pub fn hide(&mut self) {
        self.due = None;
    }

    /// Shows how much is done, and breaks after Ctrl-C.
    pub fn report(&mut self, done: u64) -> ControlFlow<()> {
        if self.due.is_some_and(|due| due <= self.started.elapsed()) {
            self.draw(done);
        }
        if was_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn draw(&mut self, done: u64) {
        let elapsed = self.started.elapsed();
        self.due = Some(elapsed + BETWEEN_DRAWINGS);
        // The last column stays empty, since some terminals would start a new line after it.
        let columns = crossterm::terminal::size().map_or(0, |(columns, _)| columns);
        self.width = if columns > 0 { usize::from(columns) - 1 } else { 79 };

        let figures = format!(" {done}/{} {} {}s", self.total, self.unit, elapsed.as_secs());
        let length = self.width.saturating_sub(figures.len());
        let filled = (done as f64 / self.total as f64).min(1.0) * length as f64;
        let (filled, width) = ("█".repeat(filled as usize), self.width);
        let line = format!("{filled:░<length$}{figures}");
        _ = io::stderr().write_all(format!("\r{line:.width$}").as_bytes());
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        if self.width > 0 {
            _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.width));
        }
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

/// Identifies a pattern, with a progress bar.
pub fn identify(automaton: &Automaton, limit: u64) -> anyhow::Result<Identification> {
    let mut progress = Reporter::start(limit, "generations")?;
    automaton.identify_with(limit, |done| progress.report(done)).map_err(with_hint)
}

pub fn note_interruption(automaton: &Automaton) {
    note(format_args!("interrupted at generation {}", automaton.generation()));
}
