//! What the other threads tell the one that draws.

use std::io;

use super::engine::Reply;

pub enum Event {
    Terminal(crossterm::event::Event),
    Engine(Box<Reply>),
    /// A signal that ends the player.
    Signal(i32),
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Resume,
    Failed(io::Error),
}
