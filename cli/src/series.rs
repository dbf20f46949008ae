//! `life run --every`: a line or a board for each Kth generation, as the run goes.

use std::io::{self, BufWriter, IsTerminal, Write};

use life::{Automaton, Cycle, Format, Rect, SetOperation};
use serde::Serialize;

use crate::errors::{is_closed_pipe, with_hint};
use crate::output::{Summary, print_json};
use crate::progress::{self, Reporter};

/// How a generation is printed.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Csv,
    Json,
    /// A heading, and the cells in this format, or else as a bare picture.
    Board(Option<Format>),
}

/// The cells that the latest generation changed.
#[derive(Clone, Copy, Default, Serialize)]
struct Changes {
    births: u128,
    deaths: u128,
}

#[derive(Serialize)]
struct JsonLine<J> {
    #[serde(flatten)]
    report: J,
    #[serde(flatten)]
    changes: Option<Changes>,
}

pub struct Series {
    first: u64,
    every: u64,
    /// The generation of the latest line.
    reported: Option<u64>,
    style: Style,
    counts_changes: bool,
    /// The generation before the present one, if changes are counted and there was one.
    before: Option<Automaton>,
    /// Whether the run is for a file too, and so goes on when nobody reads the lines any more.
    also_saves: bool,
    has_reader: bool,
}

impl Series {
    /// Prints the header of the CSV.
    pub fn start(
        first: u64,
        every: u64,
        style: Style,
        counts_changes: bool,
        also_saves: bool,
    ) -> anyhow::Result<Self> {
        let (reported, before, has_reader) = (None, None, true);
        let mut series =
            Self { first, every, reported, style, counts_changes, before, also_saves, has_reader };
        if style == Style::Csv {
            let changes = if counts_changes { ",births,deaths" } else { "" };
            let header = writeln!(io::stdout(), "generation,population,x,y,cols,rows{changes}");
            series.check_reader(header.map_err(Into::into))?;
        }
        Ok(series)
    }

    /// Advances, with a line for the first generation and for each Kth after it. The last is left
    /// for [`finish`](Self::finish), so that it can be saved first.
    pub fn advance(&mut self, automaton: &mut Automaton, generations: u64) -> anyhow::Result<()> {
        let mut progress = start_progress(generations)?;
        let is_done = self.advance_to(automaton, generations, &mut progress)?;
        drop(progress);
        if !is_done {
            progress::note_interruption(automaton);
        }
        Ok(())
    }

    /// The same up to the first repeat, with the outcome of [`Automaton::run_until_stable`].
    ///
    /// The search for a repeat cannot stop at each Kth generation. So a copy searches ahead, twice as
    /// far each time, and then `automaton` follows it and prints the lines.
    pub fn run_until_stable(
        &mut self,
        automaton: &mut Automaton,
        limit: u64,
    ) -> anyhow::Result<Option<Cycle>> {
        let (start, mut progress) = (automaton.try_clone()?, start_progress(limit)?);
        let mut next_line = 0u64;
        loop {
            // A line is printed once its generation is known not to be the last.
            let reach =
                if self.has_reader { limit.min(next_line.saturating_add(1)) } else { limit };
            let (mut copy, cleared) = (start.try_clone()?, automaton.generation() - self.first);
            let found =
                copy.run_until_stable_with(reach, |done| progress.report(done.max(cleared)));
            if !self.advance_to(automaton, copy.generation() - self.first, &mut progress)? {
                return Err(life::Error::Cancelled.into());
            }
            if reach == limit || found != Ok(None) {
                return found.map_err(with_hint);
            }
            next_line = next_line.saturating_mul(2).max(self.every);
        }
    }

    /// Prints the last line. As JSON it may have more to say than an earlier one of its generation.
    pub fn finish(self, automaton: &Automaton, json: &impl Serialize) -> anyhow::Result<()> {
        let is_new = self.style == Style::Json || self.reported != Some(automaton.generation());
        if self.has_reader && is_new { self.print(automaton, || json) } else { Ok(()) }
    }

    /// Goes on to `end` generations after the first, and says whether no signal cut that short.
    fn advance_to(
        &mut self,
        automaton: &mut Automaton,
        end: u64,
        progress: &mut Reporter,
    ) -> anyhow::Result<bool> {
        let mut done = automaton.generation() - self.first;
        while done < end && progress.report(done).is_continue() {
            if self.has_reader && done.is_multiple_of(self.every) {
                self.check_reader(self.print(automaton, || Summary::of(automaton)))?;
                self.reported = Some(automaton.generation());
            }
            let to_next_line =
                if self.has_reader { self.every - done % self.every } else { u64::MAX };
            // The last generation of a stretch goes by itself, even after a signal, so that any
            // line that follows has its changes.
            let needs_before = self.counts_changes && self.has_reader;
            let stretch = to_next_line.min(end - done) - u64::from(needs_before);
            let report = |more| progress.report(done + more);
            done += automaton.advance_with(stretch, report).map_err(with_hint)?;
            if needs_before {
                self.before = None;
                self.before = Some(automaton.try_clone()?);
                automaton.advance(1).map_err(with_hint)?;
                done += 1;
            }
        }
        Ok(done >= end)
    }

    fn print<J: Serialize>(
        &self,
        automaton: &Automaton,
        json: impl FnOnce() -> J,
    ) -> anyhow::Result<()> {
        let changes = self.counts_changes.then(|| self.changes(automaton)).transpose()?;
        #[cfg(unix)]
        wait_for_reader()?;
        match self.style {
            Style::Csv => Ok(print_row(automaton, changes)?),
            Style::Json => print_json(&JsonLine { report: json(), changes }),
            Style::Board(format) => print_board(automaton, changes, format),
        }
    }

    fn changes(&self, now: &Automaton) -> anyhow::Result<Changes> {
        let Some(before) = &self.before else { return Ok(Changes::default()) };
        let births = now.combine(before, SetOperation::Difference).map_err(with_hint)?.population();
        Ok(Changes { births, deaths: before.population() - (now.population() - births) })
    }

    fn check_reader(&mut self, printed: anyhow::Result<()>) -> anyhow::Result<()> {
        match printed {
            Err(error) if self.also_saves && is_closed_pipe(&error) => self.has_reader = false,
            printed => printed?,
        }
        Ok(())
    }
}

fn print_row(automaton: &Automaton, changes: Option<Changes>) -> io::Result<()> {
    let bounds = match automaton.bounding_box() {
        Some(Rect { x, y, cols, rows }) => format!("{x},{y},{cols},{rows}"),
        None => ",,,".into(),
    };
    let changes = changes.map(|it| format!(",{},{}", it.births, it.deaths)).unwrap_or_default();
    let (generation, population) = (automaton.generation(), automaton.population());
    writeln!(io::stdout(), "{generation},{population},{bounds}{changes}")
}

fn print_board(
    automaton: &Automaton,
    changes: Option<Changes>,
    format: Option<Format>,
) -> anyhow::Result<()> {
    let mut out = BufWriter::new(PatientStdout);
    write!(out, "Generation {}", automaton.generation())?;
    // Where the grid has no end, the picture shows only the box around the cells.
    if let (None, Some(Rect { x, y, .. })) = (automaton.grid().rect(), automaton.bounding_box()) {
        write!(out, " at {x},{y}")?;
    }
    if let Some(Changes { births, deaths }) = changes {
        write!(out, ": population {}, births {births}, deaths {deaths}", automaton.population())?;
    }
    writeln!(out)?;
    match format {
        Some(format) => automaton.to_pattern()?.write(&mut out, format)?,
        None => write!(out, "{automaton}")?,
    }
    writeln!(out)?;
    Ok(out.flush()?)
}

/// Standard output for a text that may be more than a pipe holds. See [`wait_for_reader`].
struct PatientStdout;

impl Write for PatientStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        /// A pipe that can take more can take this much, on every Unix.
        const MAX_WRITE: usize = 512;
        #[cfg(unix)]
        wait_for_reader()?;
        io::stdout().write(&bytes[..bytes.len().min(MAX_WRITE)])
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// On a terminal, the lines themselves show the progress.
fn start_progress(generations: u64) -> anyhow::Result<Reporter> {
    let mut progress = Reporter::start(generations, "generations")?;
    if io::stdout().is_terminal() {
        progress.hide();
    }
    Ok(progress)
}

/// Waits until standard output can take more, or fails as a broken pipe if a signal comes first.
/// A plain write to a full pipe would go on waiting after the signal, and the run would not be saved.
#[cfg(unix)]
fn wait_for_reader() -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 200_000_000 };
    let stdout = io::stdout();
    let mut pipe = [PollFd::new(&stdout, PollFlags::OUT)];
    while matches!(poll(&mut pipe, Some(&PATIENCE)), Ok(0) | Err(rustix::io::Errno::INTR)) {
        if crate::interrupt::was_interrupted() {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
    }
    Ok(())
}
