//! The library as a WebAssembly module, for `page/life.js`.
//!
//! Numbers are passed as arguments, and all else through one buffer. The caller writes its input
//! after [`buffer_resize`]. A call that returns `true` leaves its answer in the buffer, and one
//! that returns `false` a message. Answers in text have one field a line, and their numbers are
//! decimal, since a population can outgrow every type that WebAssembly has.

mod session;

use std::{cell::RefCell, ops::ControlFlow};

use life::{Board, Pattern, Rect, Window};
use session::Session;

const SOUP_DENSITY: f64 = 0.35;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::new(Session::new());
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[link(wasm_import_module = "clock")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

type Answer<T> = Result<T, Box<dyn std::error::Error>>;

/// Runs `call` on the session and the input, and puts its answer or its error in the buffer.
fn answer<T: Into<Vec<u8>>>(call: impl FnOnce(&mut Session, &[u8]) -> Answer<T>) -> bool {
    let input = BUFFER.take();
    let result = SESSION.with_borrow_mut(|session| call(session, &input));
    let succeeded = result.is_ok();
    BUFFER.set(result.map_or_else(|error| error.to_string().into(), T::into));
    succeeded
}

/// Like [`answer`], for a call that has nothing to tell.
fn act(call: impl FnOnce(&mut Session, &[u8]) -> Answer<()>) -> bool {
    answer(|session, input| call(session, input).map(|()| ""))
}

fn zeros(len: usize) -> Result<Vec<u8>, life::Error> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len)?;
    bytes.resize(len, 0);
    Ok(bytes)
}

/// Four numbers, or nothing for no rectangle.
fn rect_text(rect: Option<Rect>) -> String {
    rect.map(|Rect { x, y, cols, rows }| format!("{x} {y} {cols} {rows}")).unwrap_or_default()
}

/// Makes room for `len` bytes of input.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_resize(len: usize) -> bool {
    answer(|_, _| Ok(zeros(len)?))
}

/// Where the buffer lies until the next call.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_start() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// The bytes in the buffer.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_len() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Answers with the full name of each built-in pattern.
#[unsafe(no_mangle)]
pub extern "C" fn builtin_names() -> bool {
    let patterns: Vec<_> = Pattern::builtin_names().filter_map(Pattern::builtin).collect();
    answer(|_, _| Ok(patterns.iter().filter_map(Pattern::name).collect::<Vec<_>>().join("\n")))
}

/// Opens the built-in pattern that the input names.
#[unsafe(no_mangle)]
pub extern "C" fn open_builtin() -> bool {
    act(|session, name| {
        let pattern = Pattern::builtin(str::from_utf8(name)?).ok_or("no such pattern")?;
        Ok(session.open(&pattern)?)
    })
}

/// Opens the pattern file that the input holds.
#[unsafe(no_mangle)]
pub extern "C" fn open_file() -> bool {
    act(|session, file| Ok(session.open(&Pattern::from_bytes(file)?)?))
}

/// Opens a torus of random cells.
#[unsafe(no_mangle)]
pub extern "C" fn open_soup(cols: usize, rows: usize, seed: u32) -> bool {
    act(|session, _| {
        let mut board = Board::new(cols, rows)?;
        board.randomize(SOUP_DENSITY, seed.into())?;
        let mut pattern = Pattern::from_board(&board)?;
        pattern.set_name("Random soup");
        Ok(session.open(&pattern)?)
    })
}

/// Answers with the pattern as a file, in the format that the input names.
#[unsafe(no_mangle)]
pub extern "C" fn save() -> bool {
    answer(|session, format| {
        let format = str::from_utf8(format)?.parse()?;
        Ok(session.present.automaton.to_pattern()?.to_bytes(format)?)
    })
}

/// Advances for at most about `time` milliseconds, and answers with the generations done. A single
/// generation is always finished.
#[unsafe(no_mangle)]
pub extern "C" fn advance(generations: u64, time: f64) -> bool {
    let deadline = milliseconds() + time;
    let in_time = |_| match generations > 1 && milliseconds() > deadline {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    answer(|session, _| {
        Ok(session.change(|life| life.advance_with(generations, in_time))?.to_string())
    })
}

/// Flips the input's first cell and makes the others like it, in one undo step. A cell is its x
/// and y as little-endian `i64`.
#[unsafe(no_mangle)]
pub extern "C" fn draw() -> bool {
    act(|session, input| {
        let (cells, _) = input.as_chunks().0.as_chunks();
        let cells = cells.iter().map(|&[x, y]| (i64::from_le_bytes(x), i64::from_le_bytes(y)));
        let Some((x, y)) = cells.clone().next() else { return Ok(()) };
        Ok(session.change(|life| life.set_cells(cells, !life.get(x, y)))?)
    })
}

/// Kills every cell.
#[unsafe(no_mangle)]
pub extern "C" fn clear() -> bool {
    act(|session, _| Ok(session.change(|life| life.clear())?))
}

/// Takes back the last advance, edit or opening.
#[unsafe(no_mangle)]
pub extern "C" fn undo() -> bool {
    act(|session, _| Ok(session.undo()?.then_some(()).ok_or("there is nothing to undo")?))
}

/// Does again what was undone.
#[unsafe(no_mangle)]
pub extern "C" fn redo() -> bool {
    act(|session, _| Ok(session.redo()?.then_some(()).ok_or("there is nothing to redo")?))
}

/// Goes back to the first generation in the history.
#[unsafe(no_mangle)]
pub extern "C" fn rewind() -> bool {
    act(|session, _| {
        let life = &mut session.present.automaton;
        Ok(life.rewind_to(life.earliest_generation())?)
    })
}

/// Answers with the document's serial number, a board's rectangle, and its `about` lines.
#[unsafe(no_mangle)]
pub extern "C" fn about() -> bool {
    answer(|Session { present, .. }, _| {
        let board = rect_text(present.automaton.grid().rect());
        Ok(format!("{}\n{board}\n{}", present.serial, present.about))
    })
}

/// Answers with the generation, the population, the rule and the grid.
#[unsafe(no_mangle)]
pub extern "C" fn status() -> bool {
    answer(|session, _| {
        let life = &session.present.automaton;
        Ok(format!(
            "{}\n{}\n{}\n{}",
            life.generation(),
            life.population(),
            life.rule(),
            life.grid()
        ))
    })
}

/// Answers with the rectangle around the live cells, if there are any.
#[unsafe(no_mangle)]
pub extern "C" fn bounding_box() -> bool {
    answer(|session, _| Ok(rect_text(session.present.automaton.bounding_box())))
}

/// Answers with a byte for each pixel of a [`Window`].
#[unsafe(no_mangle)]
pub extern "C" fn read_window(x: i64, y: i64, cols: usize, rows: usize, zoom: u32) -> bool {
    answer(|session, _| {
        let mut pixels = zeros(cols.saturating_mul(rows))?;
        session.present.automaton.read_window(Window { x, y, cols, rows, zoom }, &mut pixels)?;
        Ok(pixels)
    })
}
