//! `life play`.
//!
//! ```text
//! terminal --keys--> ui --commands--> engine --copies--> outcome, census, files
//!     ^              | ^---frames-------'
//!     '---- draw <---'
//! ```
//!
//! The engine owns a [`life::explore::Explorer`] on a thread of its own, so no amount of work delays
//! a key. Every thread blocks on a channel when it has nothing to do.

mod draw;
mod engine;
mod event;
mod paths;
mod speed;
mod terminal;
#[cfg(test)]
mod tests;
mod threads;
mod ui;
mod view;

use std::hash::{BuildHasher, RandomState};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{env, iter, mem};

use life::explore::Setup;
use life::{Automaton, Edges, Grid, Pattern};
use ratatui::layout::Size;

use crate::edges::EdgeKind;
use crate::input::{Input, is_piped};
use crate::interrupt;
use crate::output::note;
use engine::{Command, Engine, Reply};
use event::Event;
use paths::OpenedFile;
use terminal::Screen;
use ui::{Areas, Panels, Ui};

/// With this many events waiting, the engine waits for the terminal to catch up.
const BACKLOG: usize = 64;

/// Watch a pattern in the terminal, steer it and draw on it
#[derive(clap::Args)]
#[command(
    mut_arg("seed", |seed| seed.help("The seed for the random fill [default: a fresh one]")),
    after_help = "\
Examples:
  life play                          A random torus that fills the window
  life play gosper-gun               A built-in pattern, on the unbounded plane
  life play --random 0 --paused      An empty board to draw on
  life play --rule HighLife --size 2000x2000

In the player, ? lists the keys and q quits."
)]
pub struct Args {
    /// Start paused
    #[arg(long)]
    paused: bool,

    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let size = terminal::size()?;
    let mut input = args.input.clone();
    if input.pattern.is_none() && input.random.is_none() && !is_piped()? {
        input.random = Some(Setup::DEFAULT_DENSITY);
    }
    let (automaton, mut ui) = start(&mut input, size, args.paused)?;

    let (events, inbox) = mpsc::sync_channel(BACKLOG);
    let replies = events.clone();
    let (engine, commands) =
        Engine::new(automaton, input, move |reply| _ = replies.send(Event::Engine(reply)));
    let mut screen = Screen::open(&events)?;
    threads::spawn(Box::new(|| engine.run()))?;
    let ending = play(&mut screen, &mut ui, &inbox, &commands);
    let rescued = if ui.has_quit { None } else { rescue(&mut ui, &inbox, &commands) };
    drop(screen);
    rescued.into_iter().for_each(note);
    if let Some(signal) = ending? {
        interrupt::die_of(signal);
    }
    Ok(())
}

/// The automaton that `input` describes, and the first screen. If `input` has no seed, it gets one.
fn start(input: &mut Input, size: Size, paused: bool) -> anyhow::Result<(Automaton, Ui)> {
    // The seed is kept short enough to type again.
    let seed = *input.seed.get_or_insert_with(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let mut pattern = input.read()?;
    let path = input.pattern.clone().filter(|path| input.random.is_none() && path.is_file());
    let file = path.map(|path| OpenedFile::new(path, &pattern));
    if input.random.is_some() && pattern.grid() == Grid::Plane {
        let board = Areas::new(size, Panels::default()).board;
        let (cols, rows) = (usize::from(board.width.max(1)), 2 * usize::from(board.height.max(1)));
        let side = cols.min(rows);
        let (cols, rows) =
            if input.edges == Some(EdgeKind::Sphere) { (side, side) } else { (cols, rows) };
        let rule = pattern.rule();
        pattern = Pattern::default();
        pattern.set_rule(rule);
        pattern.set_grid(Grid::Bounded { cols, rows, edges: Edges::Torus })?;
    }
    let mut notes = Vec::new();
    let automaton = input.build(pattern, &mut |warning| notes.push(warning))?;
    let (is_soup, bounds) = (input.random.is_some(), automaton.bounding_box());
    let subject = if is_soup { view::soup_subject(automaton.grid(), bounds) } else { bounds };
    let mut ui = Ui::new(engine::FrameContent::of(&automaton), subject, size, paused);
    ui.set_file(file);
    ui.greet(notes, is_soup.then_some(seed));
    Ok((automaton, ui))
}

/// Runs until the user quits, or until the signal that it returns.
fn play(
    screen: &mut Screen,
    ui: &mut Ui,
    inbox: &Receiver<Event>,
    engine: &Sender<Command>,
) -> anyhow::Result<Option<i32>> {
    let colour = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    while !ui.has_quit {
        ui.take_commands().into_iter().for_each(|command| _ = engine.send(command));
        ui.text_to_copy.take().into_iter().for_each(|text| screen.copy(&text));
        screen.draw(|frame| draw::screen(frame, ui, colour))?;
        for event in iter::once(inbox.recv()?).chain(inbox.try_iter().take(BACKLOG)) {
            match event {
                Event::Terminal(event) => ui.handle(event),
                Event::Engine(reply) => ui.receive(reply),
                Event::Signal(signal) => return Ok(Some(signal)),
                #[cfg(unix)]
                Event::Suspend => screen.suspend()?,
                #[cfg(unix)]
                Event::Resume => {
                    let Size { width, height } = screen.resume()?;
                    ui.handle(crossterm::event::Event::Resize(width, height));
                }
                Event::Failed(error) => return Err(error.into()),
            }
        }
        if mem::take(&mut ui.wants_suspend) {
            #[cfg(unix)]
            screen.suspend_job()?;
        }
    }
    Ok(None)
}

/// Keeps any unsaved drawing when a signal or a failure ends the player, and returns what to say of it.
fn rescue(ui: &mut Ui, inbox: &Receiver<Event>, engine: &Sender<Command>) -> Option<String> {
    ui.rescue();
    ui.take_commands().into_iter().try_for_each(|command| engine.send(command).ok())?;
    loop {
        if let Event::Engine(Reply::Rescued(note)) = inbox.recv().ok()? {
            return note;
        }
    }
}
