//! A private field can take an auto trait away from a public type. Then this file does not compile.

use std::panic::{RefUnwindSafe, UnwindSafe};

use life::*;

const fn can_be_shared<T: Send + Sync + Unpin>() {}
const fn is_plain<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}

const _: () = {
    is_plain::<Automaton>();
    is_plain::<Backend>();
    is_plain::<BitLayout>();
    is_plain::<Cell>();
    is_plain::<Census>();
    is_plain::<Colour>();
    is_plain::<Cycle>();
    is_plain::<Edges>();
    is_plain::<EditKind>();
    is_plain::<EditRecord>();
    is_plain::<Error>();
    is_plain::<ErrorKind>();
    is_plain::<Excerpt>();
    is_plain::<FileError>();
    is_plain::<FileErrorKind>();
    is_plain::<FindOptions>();
    is_plain::<Format>();
    is_plain::<Grid>();
    is_plain::<Identification>();
    is_plain::<LongLived>();
    is_plain::<Object>();
    is_plain::<ObjectKind>();
    is_plain::<ObjectTotal>();
    is_plain::<Occurrence>();
    is_plain::<Orientation>();
    is_plain::<Origin>();
    is_plain::<Pattern>();
    is_plain::<PatternKind>();
    is_plain::<Plane>();
    is_plain::<ReadOptions>();
    is_plain::<Rect>();
    is_plain::<Rule>();
    is_plain::<Search>();
    is_plain::<SearchTotals>();
    is_plain::<Settings>();
    is_plain::<Snapshot>();
    is_plain::<SoupList>();
    is_plain::<Summary>();
    is_plain::<Surface>();
    is_plain::<Symmetry>();
    is_plain::<Window>();

    // These may hold a thread pool or a mutable reference, neither of which is unwind safe.
    can_be_shared::<Batch>();
    can_be_shared::<Bitmap<'_>>();
    can_be_shared::<Board>();
};

#[cfg(feature = "std")]
const _: () = {
    can_be_shared::<explore::Explorer>();
    is_plain::<explore::Graph>();
    is_plain::<explore::Outcome>();
    is_plain::<explore::Setup>();
    is_plain::<explore::Stamp>();
};

/// The iterators have no names, but their auto traits show through `impl Iterator`. That of
/// `Pattern::live_cells` was released without `Send` and `Sync`.
#[expect(dead_code, reason = "it only has to compile")]
fn iterators(automaton: &Automaton, board: &Board, plane: &Plane, pattern: &Pattern) {
    fn can_be_shared(_: impl Send + Sync + Unpin) {}
    can_be_shared(automaton.live_cells());
    can_be_shared(board.live_cells());
    can_be_shared(plane.live_cells());
    can_be_shared(pattern.comments());
    can_be_shared(pattern.warnings());
    can_be_shared(Pattern::builtin_names());
    can_be_shared(Backend::available());
}
