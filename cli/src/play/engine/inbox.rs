//! The engine's commands, which it can check for in the middle of its work.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use super::protocol::Command;

pub struct Inbox {
    receiver: Receiver<Command>,
    waiting: VecDeque<Command>,
}

impl Inbox {
    pub fn new(receiver: Receiver<Command>) -> Self {
        Self { receiver, waiting: VecDeque::new() }
    }

    /// Blocks until there is a command, or until `deadline`.
    pub fn wait(&mut self, deadline: Option<Instant>) {
        if self.waiting.is_empty() {
            self.waiting.extend(match deadline {
                Some(deadline) => {
                    let left = deadline.saturating_duration_since(Instant::now());
                    self.receiver.recv_timeout(left).ok()
                }
                None => self.receiver.recv().ok(),
            });
        }
    }

    pub fn take(&mut self) -> Option<Command> {
        self.collect().pop_front()
    }

    /// Whether the user is waiting for something. What a helper thread has found can wait a frame.
    pub fn has_commands(&mut self) -> bool {
        self.collect().iter().any(|command| !matches!(command, Command::Refresh))
    }

    pub fn has_cancel(&mut self) -> bool {
        self.collect().iter().any(|command| matches!(command, Command::Cancel))
    }

    fn collect(&mut self) -> &mut VecDeque<Command> {
        self.waiting.extend(self.receiver.try_iter());
        &mut self.waiting
    }
}
