//! Taking over the terminal, listening to it, and giving it back whatever happens.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::mem::{self, ManuallyDrop};
use std::sync::mpsc::SyncSender;
use std::{env, panic, process};

use anyhow::bail;
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal, layout::Size};

use super::event::Event;
use super::threads;

const NO_TERMINAL: &str = "the player needs a terminal: use `life run` in scripts and pipes";

/// The window's size. Without a terminal, the error says what to use instead.
pub fn size() -> anyhow::Result<Size> {
    if !io::stdout().is_terminal() || env::var_os("TERM").is_some_and(|name| name == "dumb") {
        bail!(NO_TERMINAL);
    }
    let (cols, rows) = terminal::size()?;
    Ok(Size::new(cols, rows))
}

/// The terminal in full-screen mode, until this is dropped, a thread panics or the process aborts.
pub struct Screen {
    /// Its own `drop` panics if the terminal has gone.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    /// False while the terminal is the shell's.
    is_ours: bool,
}

impl Screen {
    /// From now on, keys and signals arrive in `events`.
    pub fn open(events: &SyncSender<Event>) -> anyhow::Result<Self> {
        #[cfg(unix)]
        {
            forward_signals(events).map_err(|error| error.context("cannot listen for signals"))?;
            let mut escapes = Vec::new();
            leave_screen(&mut escapes);
            crate::abort::restore_terminal_with(escapes)?;
        }
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let terminal = ManuallyDrop::new(Terminal::new(backend)?);
        if let Err(error) = terminal::enable_raw_mode() {
            bail!("{NO_TERMINAL} ({error})");
        }
        let screen = Self { terminal, is_ours: true };

        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // Held to the end, so that no other thread draws over the report.
            let _stdout = io::stdout().lock();
            restore();
            report(info);
            process::exit(101);
        }));
        enter()?;

        let events = events.clone();
        threads::spawn(Box::new(move || {
            while events.send(event::read().map_or_else(Event::Failed, Event::Terminal)).is_ok() {}
        }))?;
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        if self.is_ours { self.terminal.draw(draw).map(drop) } else { Ok(()) }
    }

    /// Offers `text` to the system's clipboard, by OSC 52. A terminal that refuses does not say so.
    pub fn copy(&self, text: &[u8]) {
        if self.is_ours {
            _ = execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text));
        }
    }

    fn leave(&mut self) {
        if mem::take(&mut self.is_ours) {
            restore();
        }
    }
}

#[cfg(unix)]
impl Screen {
    /// Sends SIGTSTP to the whole job, as Ctrl-Z does outside raw mode.
    pub fn suspend_job(&mut self) -> io::Result<()> {
        use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};

        // A session's first job was not started by a shell with job control, so nothing would
        // continue it.
        if getsid(None)? != getpgrp() && !crate::interrupt::is_ignored(libc::SIGTSTP) {
            // The shell may take over as soon as another of the job's processes stops.
            self.leave();
            kill_current_process_group(Signal::TSTP)?;
        }
        Ok(())
    }

    /// Gives the terminal back and stops the process.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.leave();
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)
    }

    /// Takes the terminal again, so that the next draw is a whole one, and returns its size.
    pub fn resume(&mut self) -> io::Result<Size> {
        // After SIGSTOP, which gives no warning, crossterm believes that raw mode still holds.
        self.leave();
        terminal::enable_raw_mode()?;
        self.is_ours = true;
        enter()?;
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())?;
        Ok(size)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.leave();
    }
}

fn enter() -> io::Result<()> {
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    // An old Windows console cannot do this.
    _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

fn restore() {
    leave_screen(&mut io::stdout());
    _ = terminal::disable_raw_mode();
}

/// Undoes [`enter`].
fn leave_screen(out: &mut impl Write) {
    _ = execute!(out, DisableBracketedPaste);
    // These fail only if there is no terminal left to restore.
    _ = execute!(out, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
}

#[cfg(unix)]
fn forward_signals(events: &SyncSender<Event>) -> anyhow::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    // SIGCONT continues the process even if it is ignored, and then the screen must be drawn again.
    let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP].into_iter();
    let wanted = wanted.filter(|&signal| !crate::interrupt::is_ignored(signal)).chain([SIGCONT]);
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    let event = |signal| match signal {
        SIGTSTP => Event::Suspend,
        SIGCONT => Event::Resume,
        _ => Event::Signal(signal),
    };
    let (on_signal, on_hang_up) = (events.clone(), events.clone());
    threads::spawn(Box::new(move || {
        _ = signals.forever().try_for_each(|signal| on_signal.send(event(signal)).ok());
    }))?;

    // A terminal can close without a SIGHUP reaching us, and crossterm would read it for ever.
    threads::spawn(Box::new(move || {
        let stdout = io::stdout();
        let mut terminal = [PollFd::new(&stdout, PollFlags::empty())];
        let polled = rustix::io::retry_on_intr(|| poll(&mut terminal, None));
        if polled.is_ok() && terminal[0].revents().contains(PollFlags::HUP) {
            _ = on_hang_up.send(Event::Signal(SIGHUP));
        }
    }))
}
