//! The player without threads or a terminal: the test takes the engine's turns for it.

mod drawing;
mod files;
mod screens;
mod selections;
mod setups;
mod time;
mod view;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{iter, thread};

use clap::Parser;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use ratatui::{Terminal, backend::TestBackend};

use super::engine::{Command, DotKind, Engine, Reply};
use super::ui::Ui;
use super::view::Point;
use super::{Args, draw, start};

#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    args: Args,
}

struct Player {
    ui: Ui,
    engine: Engine,
    commands: Sender<Command>,
    replies: Receiver<Reply>,
    size: Size,
}

impl Player {
    fn new(arguments: &str) -> Self {
        Self::sized(arguments, 80, 24)
    }

    fn sized(arguments: &str, width: u16, height: u16) -> Self {
        let line = CommandLine::parse_from(iter::once("play").chain(arguments.split(' ')));
        let (Args { paused, mut input }, size) = (line.args, Size::new(width, height));
        let (automaton, ui) = start(&mut input, size, paused).unwrap();
        let (sender, replies) = mpsc::channel();
        let (engine, commands) = Engine::new(automaton, input, move |reply| _ = sender.send(reply));
        let mut player = Self { ui, engine, commands, replies, size };
        player.settle();
        player
    }

    /// Lets both sides answer each other until neither has more to say.
    fn settle(&mut self) -> &mut Self {
        let mut commands = self.ui.take_commands();
        for _ in 0..10_000 {
            commands.into_iter().for_each(|command| self.commands.send(command).unwrap());
            self.engine.execute_waiting();
            self.engine.show();
            self.replies.try_iter().for_each(|reply| self.ui.receive(reply));
            commands = self.ui.take_commands();
            if commands.is_empty() && self.engine.is_idle() {
                return self;
            }
        }
        panic!("the screen and the engine never fall silent");
    }

    /// Types all the keys before the engine hears of the first.
    fn keys(&mut self, keys: &str) -> &mut Self {
        self.type_ahead(keys);
        self.settle()
    }

    fn type_ahead(&mut self, keys: &str) {
        for key in keys.chars() {
            self.ui.handle(Event::Key(match key {
                '\n' => KeyCode::Enter.into(),
                '\t' => KeyCode::Tab.into(),
                '\x1b' => KeyCode::Esc.into(),
                '\x03' => KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL),
                '⌫' => KeyCode::Backspace.into(),
                '←' => KeyCode::Left.into(),
                '→' => KeyCode::Right.into(),
                '↑' => KeyCode::Up.into(),
                '↓' => KeyCode::Down.into(),
                _ => KeyCode::Char(key).into(),
            }));
        }
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.ui.handle(Event::Paste(text.into()));
        self.settle()
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        let modifiers = KeyModifiers::NONE;
        self.ui.handle(Event::Mouse(MouseEvent { kind, column, row, modifiers }));
        self.settle()
    }

    fn play(&mut self, frames: usize) -> &mut Self {
        for _ in 0..frames {
            self.settle().engine.play();
        }
        self.settle()
    }

    /// Waits for a census or the search for the outcome, which have threads of their own.
    #[track_caller]
    fn wait_for(&mut self, text: &str) -> &mut Self {
        for _ in 0..3000 {
            if self.play(1).text().contains(text) {
                return self;
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!("no {text:?} in\n{}", self.text());
    }

    fn buffer(&self, colour: bool) -> Buffer {
        let mut terminal =
            Terminal::new(TestBackend::new(self.size.width, self.size.height)).unwrap();
        draw::screen(&mut terminal.get_frame(), &self.ui, colour);
        std::mem::take(terminal.current_buffer_mut())
    }

    fn lines(&self) -> Vec<String> {
        let buffer = self.buffer(true);
        let line = |row: ratatui::layout::Rect| {
            row.positions().map(|at| buffer[at].symbol()).collect::<String>().trim_end().to_owned()
        };
        buffer.area.rows().map(line).collect()
    }

    fn text(&self) -> String {
        self.lines().join("\n")
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in\n{}", self.text());
        self
    }

    /// The cells near the origin whose dots are of this kind, row by row.
    fn cells(&self, kind: DotKind) -> Vec<Point> {
        let near = (-50..50).flat_map(|y| (-50..50).map(move |x| (x, y)));
        near.filter(|&cell| self.ui.frame.dot_kind(cell) == kind).collect()
    }
}
