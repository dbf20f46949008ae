//! What the other threads tell the one that draws.

use std::io;

use super::engine::Reply;

pub enum Event {
    Terminal(crossterm::event::Event),
    Engine(Reply),
    /// A signal that ends the player.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has such signals"))]
    Signal(i32),
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Resume,
    Failed(io::Error),
}
