//! Where the user's drawing lies in the history, and how much of it is saved.

struct Entry {
    generation: u64,
    /// As opposed to a clear or a refill.
    is_drawing: bool,
}

/// One entry for each edit that is an undo step, oldest first.
#[derive(Default)]
pub struct Edits {
    entries: Vec<Entry>,
    /// How many lead to the present state. A redo brings back the others.
    done: usize,
    /// How many led to the state last saved.
    saved: usize,
}

impl Edits {
    pub fn record(&mut self, generation: u64, is_drawing: bool) {
        self.forget_undone();
        self.entries.push(Entry { generation, is_drawing });
        self.done += 1;
    }

    pub fn forget_undone(&mut self) {
        self.entries.truncate(self.done);
        self.saved = self.saved.min(self.done);
    }

    pub fn undo(&mut self) {
        self.done = self.done.saturating_sub(1);
    }

    pub fn redo(&mut self) {
        self.done = self.entries.len().min(self.done + 1);
    }

    pub fn rewind_to(&mut self, generation: u64) {
        self.done = self.entries[..self.done].partition_point(|it| it.generation <= generation);
    }

    pub fn save(&mut self) {
        self.saved = self.done;
    }

    pub fn has_undone_drawing(&self) -> bool {
        self.entries[self.done..].iter().any(|entry| entry.is_drawing)
    }

    /// The latest generation, up to the present, that ends with unsaved drawing on the board.
    pub fn last_unsaved(&self) -> Option<u64> {
        let unsaved = self.entries.get(self.saved..self.done)?;
        let generations = unsaved.chunk_by(|a, b| a.generation == b.generation);
        let last = generations.filter_map(<[_]>::last).rfind(|entry| entry.is_drawing)?;
        Some(last.generation)
    }
}
