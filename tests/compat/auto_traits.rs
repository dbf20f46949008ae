//! A private field can take an auto trait from a public type. Then this file does not compile.

use std::panic::{RefUnwindSafe, UnwindSafe};

use life::*;

const fn crosses_threads<T: Send + Sync + Unpin>() {}
const fn has_all<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}

const _: () = {
    has_all::<Backend>();
    has_all::<BitLayout>();
    has_all::<Cell>();
    has_all::<Census>();
    has_all::<Cycle>();
    has_all::<Edges>();
    has_all::<Error>();
    has_all::<Excerpt>();
    has_all::<FileError>();
    has_all::<FileErrorKind>();
    has_all::<Format>();
    has_all::<Grid>();
    has_all::<Object>();
    has_all::<ObjectKind>();
    has_all::<Orientation>();
    has_all::<Pattern>();
    has_all::<Plane>();
    has_all::<Rect>();
    has_all::<Rule>();
    has_all::<Settings>();
    has_all::<Snapshot>();
    has_all::<Summary>();
    has_all::<Window>();

    // A thread pool is not unwind safe. .ci/compat checks the first two without one.
    crosses_threads::<Automaton>();
    crosses_threads::<Board>();
    crosses_threads::<Batch>();
    crosses_threads::<Bitmap<'_>>();
};

/// The iterators have no names, but their auto traits show through `impl Iterator`. `Pattern`'s was
/// released without `Send` and `Sync`.
#[expect(dead_code, reason = "it only has to compile")]
fn iterators(automaton: &Automaton, board: &Board, plane: &Plane, pattern: &Pattern) {
    fn crosses_threads(_: impl Send + Sync + Unpin) {}
    crosses_threads(automaton.live_cells());
    crosses_threads(board.live_cells());
    crosses_threads(plane.live_cells());
    crosses_threads(pattern.comments());
    crosses_threads(pattern.warnings());
    crosses_threads(Pattern::builtin_names());
    crosses_threads(Backend::available());
}
