//! Carrying out the user's edits.

use life::Error;

use super::Engine;
use super::protocol::Edit;

impl Engine {
    pub(super) fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        let explorer = &mut self.explorer;
        match edit {
            Edit::Toggle((x, y)) => explorer.set_cells([(x, y)], !explorer.automaton().get(x, y)),
            Edit::Set { cells, alive } => explorer.set_cells(cells, alive),
            Edit::Stamp(stamp, at) => explorer.stamp(&stamp, at).map(drop),
            Edit::Erase(rect) => explorer.erase(rect),
            Edit::Rule(rule) => explorer.set_rule(rule),
            Edit::Clear => explorer.clear(),
        }?;
        self.edited();
        Ok(())
    }
}
