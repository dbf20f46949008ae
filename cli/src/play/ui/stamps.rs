//! Holding a pattern at the cursor as a stamp, turning it and placing it.

use anyhow::ensure;
use life::explore::Stamp;
use life::{Orientation, Pattern};

use super::completion::expand_home;
use super::{Dialog, HeldStamp, Message, PendingRequest, Question, Tool, Ui};
use crate::play::engine::{Command, Edit, Request, check_stamp};
use crate::play::paths::locate;
use crate::play::view::Point;

/// A paste is parsed on the thread that answers keys.
const MAX_PASTED_BYTES: usize = 1 << 20;

impl Ui {
    /// Holds the pattern in a file, or else the pattern that a name or a code stands for.
    pub(super) fn fetch_stamp(&mut self, name: &str) {
        let path = expand_home(name);
        if locate(&path).is_none() && matches!(Pattern::lookup(name), Ok(Some(_))) {
            self.hold_stamp_from_text(name, name, "stamp");
        } else {
            self.read(path.into(), true);
        }
    }

    /// Holds the pattern that `text` gives as a name, a code or the content of a file. `verb` is for
    /// the message if that fails.
    pub(super) fn hold_stamp_from_text(&mut self, text: &str, name: &str, verb: &str) {
        let read = || {
            let limit = MAX_PASTED_BYTES;
            ensure!(text.len() <= limit, "over {limit} bytes: put it in a file and stamp that");
            Ok(check_stamp(Stamp::from_text(text)?)?)
        };
        match read() {
            Ok(stamp) => {
                self.hold_stamp(stamp, name.into());
            }
            Err(error) => self.fail(format!("cannot {verb}: {error}")),
        }
    }

    pub(super) fn paste_clipboard(&mut self) {
        match self.clipboard.clone() {
            Some(stamp) => self.hold_stamp(stamp, "copy".into()),
            None => {
                self.tell("nothing was copied here: your terminal's own Paste reads the clipboard")
            }
        }
    }

    pub(super) fn hold_stamp(&mut self, stamp: Stamp, name: String) {
        self.place_lifted();
        let warnings = stamp.warnings().collect::<Vec<_>>().join("; ");
        self.message = (!warnings.is_empty()).then_some(Message::Note(warnings));
        if let Some(rule) = stamp.other_rule(self.frame.rule) {
            self.dialog = Some(Dialog::Confirm(Question::SwitchRule(rule)));
        }
        self.tool = Some(Tool::Stamp(HeldStamp { stamp, name }.into()));
        self.show_cursor();
    }

    /// Holds a selection where it lies.
    pub(super) fn hold_lifted(&mut self, stamp: Stamp, turn: Orientation) {
        self.view.reveal(*self.cursor.insert(stamp.middle()));
        self.tool = Some(Tool::Stamp(HeldStamp { stamp, name: String::new() }.into()));
        self.turn_stamp(turn);
    }

    /// Puts a lifted selection down where it is shown. Call this before anything else uses the board.
    pub(super) fn place_lifted(&mut self) {
        let is_lifted =
            |tool: &mut Tool| matches!(tool, Tool::Stamp(it) if it.stamp.source().is_some());
        if let (Some(Tool::Stamp(held)), Some(at)) = (self.tool.take_if(is_lifted), self.cursor) {
            self.commands.push(Command::Edit(Edit::Stamp(held.stamp.into(), at)));
        }
    }

    pub(super) fn turn_stamp(&mut self, turn: Orientation) {
        if let Some(Tool::Stamp(held)) = &mut self.tool
            && let Err(error) = held.stamp.turn(turn)
        {
            self.fail(error);
        }
    }

    pub(super) fn place_stamp(&mut self, to: Point) {
        let Some(Tool::Stamp(held)) = &self.tool else { return };
        let stamp = Box::new(held.stamp.clone());
        match stamp.source() {
            Some(_) => self.ask(Request::Relocate(stamp, to), PendingRequest::Relocating),
            None => self.edit(Edit::Stamp(stamp, to)),
        }
    }
}
