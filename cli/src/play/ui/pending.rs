//! The request that the screen has sent to the engine, while it waits for the answer.

use life::Orientation;

use super::form::Form;
use super::keys::Action;
use crate::play::engine::SaveSubject;

/// What an answer is wanted for.
pub enum PendingRequest {
    Status(Action),
    /// A new pattern, from this form. If the engine refuses it, the form is shown again.
    Starting(Form),
    Opening,
    Saving(SaveSubject),
    /// A stamp, from the file of this name.
    Reading(String),
    Copying {
        cuts: bool,
    },
    Lifting(Orientation),
    Relocating,
}

impl PendingRequest {
    /// What is being done to a file, if anything. That may take long, and can be cancelled.
    pub fn file_work(&self) -> Option<&'static str> {
        match self {
            Self::Opening => Some("opening"),
            Self::Saving(_) => Some("saving"),
            Self::Reading(_) => Some("reading"),
            _ => None,
        }
    }
}
