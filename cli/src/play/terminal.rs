//! Taking over the terminal, listening to it, and giving it back whatever happens.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::SyncSender;
use std::{env, panic, process, thread};

use anyhow::bail;
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal, layout::Size};

use super::Event;

const NO_TERMINAL: &str = "the player needs a terminal: use `life run` in scripts and pipes";

/// The window's size, or the advice for those who have none.
pub fn size() -> anyhow::Result<Size> {
    if !io::stdout().is_terminal() || env::var_os("TERM").is_some_and(|name| name == "dumb") {
        bail!(NO_TERMINAL);
    }
    let (cols, rows) = terminal::size()?;
    Ok(Size::new(cols, rows))
}

/// The terminal in full-screen mode, until this is dropped or any thread panics.
pub struct Screen {
    /// Its own `drop` panics if the terminal has gone.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl Screen {
    /// From now on, keys and signals arrive in `events`.
    pub fn open(events: &SyncSender<Event>) -> anyhow::Result<Self> {
        #[cfg(unix)]
        forward_signals(events)?;
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let terminal = ManuallyDrop::new(Terminal::new(backend)?);
        if let Err(error) = terminal::enable_raw_mode() {
            bail!("{NO_TERMINAL} ({error})");
        }
        let screen = Self { terminal };

        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // Held to the end, so that no other thread draws over the report.
            let _stdout = io::stdout().lock();
            restore();
            report(info);
            process::exit(101);
        }));
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;

        let events = events.clone();
        thread::Builder::new().spawn(move || {
            while events.send(event::read().map_or_else(Event::Failed, Event::Terminal)).is_ok() {}
        })?;
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.terminal.draw(draw).map(drop)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // These fail only if there is no terminal left to restore.
    _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    _ = terminal::disable_raw_mode();
}

#[cfg(unix)]
fn forward_signals(events: &SyncSender<Event>) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let (on_signal, on_hang_up) = (events.clone(), events.clone());
    thread::Builder::new().spawn(move || {
        signals.forever().try_for_each(|signal| on_signal.send(Event::Signal(signal)).ok())
    })?;

    // A terminal can close without a SIGHUP reaching us, and crossterm would read it for ever.
    thread::Builder::new().spawn(move || {
        let stdout = io::stdout();
        let mut terminal = [PollFd::new(&stdout, PollFlags::empty())];
        let polled = rustix::io::retry_on_intr(|| poll(&mut terminal, None));
        if polled.is_ok() && terminal[0].revents().contains(PollFlags::HUP) {
            _ = on_hang_up.send(Event::Signal(SIGHUP));
        }
    })?;
    Ok(())
}
