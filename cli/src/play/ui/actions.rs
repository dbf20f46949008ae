//! What each key does when no dialog takes it.

use life::Orientation;
use ratatui::layout::Size;

use super::keys::Action;
use super::{Dialog, PendingRequest, PromptKind, Tool, Ui};
use crate::play::engine::{Command, Edit, Request, Travel};
use crate::play::speed::{Motion, Speed};
use crate::play::view::{self, View};

impl Ui {
    pub(super) fn act(&mut self, action: Action) {
        if !action.keeps_lifted_cells_in_hand() {
            self.place_lifted();
        }
        let anchor = self.cursor.filter(|&cell| self.view.shows(cell)).unwrap_or(self.view.centre);
        let has_stamp = matches!(self.tool, Some(Tool::Stamp(_)));
        match action {
            Action::Pause if self.motion == Motion::Paused => {
                self.set_pace(Motion::Forward, self.speed)
            }
            Action::Pause => self.pause(),
            Action::Backward if self.motion == Motion::Backward => self.pause(),
            Action::Backward => self.set_pace(Motion::Backward, self.speed),
            Action::Faster => self.set_pace(self.motion, self.speed.faster()),
            Action::Slower => self.set_pace(self.motion, self.speed.slower()),
            Action::Step => self.travel(Travel::Step),
            Action::Undo => {
                // While there is a selection the key for redo turns it, so the selection ends here.
                self.tool.take_if(|tool| matches!(tool, Tool::Select { .. }));
                self.travel(Travel::Undo);
            }
            Action::RedoOrTurn if has_stamp => self.turn_stamp(Orientation::Rotate90),
            Action::RedoOrTurn if self.selection().is_some() => self.lift(Orientation::Rotate90),
            Action::RedoOrTurn => self.travel(Travel::Redo),
            Action::Rewind => self.travel(Travel::Rewind),
            Action::GoTo => self.prompt(PromptKind::GoTo),

            Action::Pan((right, down)) => {
                let leap = |way: i64, chars: u16| i128::from(way) * i128::from((chars / 8).max(1));
                let Size { width, height } = self.view.size;
                self.view.pan((leap(right, width), leap(down, height)));
                self.view.centre = view::clamp_to_grid(self.frame.grid, self.view.centre);
            }
            Action::ZoomIn => self.view.zoom_out(-1, anchor),
            Action::ZoomOut => self.view.zoom_out(1, anchor),
            Action::Fit => match self.frame.bounds.or(self.frame.grid.rect_to_draw()) {
                Some(cells) => self.view.fit(cells),
                None => self.view = View::first(self.view.size, self.frame.grid, None),
            },
            Action::Objects => {
                (self.panels.objects, self.chosen) = (!self.panels.objects, None);
                self.lay_out();
            }
            Action::NextObject(_) if !self.panels.objects => self.act(Action::Objects),
            Action::NextObject(step) => self.choose_object(step),
            Action::Graph => {
                self.panels.graph = !self.panels.graph;
                self.lay_out();
            }
            Action::Identify => {
                let rect = self.selection().unwrap_or(self.frame.grid.extent());
                self.commands.push(Command::Identify(rect));
            }

            Action::Cursor(direction) => self.move_cursor(direction),
            Action::Toggle => self.apply_tool(),
            Action::Pen { alive } => self.switch_pen(alive),
            Action::Stamp => self.dialog = Some(Dialog::Stamps { index: 0 }),

            Action::Select if self.selection().is_some() => self.tool = None,
            Action::Select => self.select_from_cursor(),
            Action::Copy { cuts } => self.copy(cuts),
            Action::Erase => self.erase(),
            Action::MoveOrMirror if has_stamp => self.turn_stamp(Orientation::MirrorX),
            Action::MoveOrMirror => self.lift(Orientation::Identity),
            Action::Paste => self.paste_clipboard(),

            Action::Rule => self.prompt(PromptKind::Rule),
            Action::Random => self.commands.push(Command::Random),
            Action::Clear => {
                // Otherwise the cells that the user draws next would die at once.
                self.pause();
                self.edit(Edit::Clear);
            }
            Action::Open => self.prompt(PromptKind::Open),
            Action::Help => self.dialog = Some(Dialog::Help { scroll: 0 }),
            Action::Escape if self.tool.is_some() => self.tool = None,
            Action::Escape => (self.cursor, self.chosen) = (None, None),

            // These need the state after all earlier keys, which the last frame may not show yet.
            Action::SelectAll => {
                self.pause();
                self.ask(Request::Status, PendingRequest::Status(action));
            }
            Action::New | Action::Save | Action::Quit => {
                self.ask(Request::Status, PendingRequest::Status(action));
            }
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        self.place_lifted();
        self.commands.push(Command::Edit(edit));
    }

    pub(super) fn travel(&mut self, travel: Travel) {
        self.pause();
        self.commands.push(Command::Travel(travel));
    }

    pub(super) fn pause(&mut self) {
        self.set_pace(Motion::Paused, self.speed);
    }

    fn set_pace(&mut self, motion: Motion, speed: Speed) {
        (self.motion, self.speed) = (motion, speed);
        self.commands.push(Command::Pace(motion, speed));
    }

    /// Goes through the panel's rows, and then to none.
    fn choose_object(&mut self, step: isize) {
        let Some(Ok(rows)) = self.frame.object_list.as_ref().map(|object_list| &object_list.rows)
        else {
            return;
        };
        let at = rows.iter().position(|row| Some(&row.label) == self.chosen.as_ref());
        let next = (at.unwrap_or(rows.len()) as isize + step).rem_euclid(rows.len() as isize + 1);
        self.chosen = rows.get(next as usize).map(|row| row.label.clone());
    }
}
