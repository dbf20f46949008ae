//! The keys, and the list of them.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Right and down.
pub type Direction = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Pause,
    Step,
    Undo,
    Redo,
    Backward,
    Faster,
    Slower,
    Pan(Direction),
    ZoomIn,
    ZoomOut,
    Fit,
    Move(Direction),
    Toggle,
    Pen { alive: bool },
    Stamp,
    Clear,
    Refill,
    Objects,
    NextObject(isize),
    Save,
    Load,
    Help,
    Escape,
    Quit,
}

/// What `?` shows: sections of keys and what they do.
pub const HELP: [(&str, &[(&str, &str)]); 4] = [
    (
        "Play",
        &[
            ("space", "pause, resume"),
            ("n", "step one generation"),
            ("u  r", "undo, redo"),
            ("b", "play backwards"),
            ("+  -", "speed: faster, slower"),
            ("q  Ctrl-C", "quit"),
        ],
    ),
    (
        "Look",
        &[
            ("h j k l", "pan (or Shift-arrows)"),
            ("z  x", "zoom in, out (or wheel)"),
            ("f", "fit to the pattern"),
            ("i", "objects panel"),
            ("Tab", "highlight objects"),
        ],
    ),
    (
        "Draw",
        &[
            ("arrows", "move the cursor"),
            ("Enter  t", "toggle a cell (or click)"),
            ("d", "draw (or drag)"),
            ("e", "erase (or right-drag)"),
            ("p", "stamp a built-in pattern"),
            ("Esc", "put the tool away"),
        ],
    ),
    (
        "Board",
        &[
            ("c", "clear"),
            ("R", "refill at random"),
            ("s", "save"),
            ("o", "load a file or a built-in"),
            ("?", "these keys"),
        ],
    ),
];

pub fn action(key: KeyEvent) -> Option<Action> {
    if let Some(direction) = arrow(key.code) {
        let pans = key.modifiers.intersects(KeyModifiers::SHIFT | KeyModifiers::CONTROL);
        return Some(if pans { Action::Pan(direction) } else { Action::Move(direction) });
    }
    Some(match key.code {
        _ if key.modifiers.contains(KeyModifiers::CONTROL) => return None,
        KeyCode::Char(' ') => Action::Pause,
        KeyCode::Char('n') => Action::Step,
        KeyCode::Char('u') => Action::Undo,
        KeyCode::Char('r') => Action::Redo,
        KeyCode::Char('b') => Action::Backward,
        KeyCode::Char('+' | '=') => Action::Faster,
        KeyCode::Char('-' | '_') => Action::Slower,
        KeyCode::Char('h') => Action::Pan((-1, 0)),
        KeyCode::Char('j') => Action::Pan((0, 1)),
        KeyCode::Char('k') => Action::Pan((0, -1)),
        KeyCode::Char('l') => Action::Pan((1, 0)),
        KeyCode::Char('z') => Action::ZoomIn,
        KeyCode::Char('x') => Action::ZoomOut,
        KeyCode::Char('f') => Action::Fit,
        KeyCode::Enter | KeyCode::Char('t') => Action::Toggle,
        KeyCode::Char('d') => Action::Pen { alive: true },
        KeyCode::Char('e') => Action::Pen { alive: false },
        KeyCode::Char('p') => Action::Stamp,
        KeyCode::Char('c') => Action::Clear,
        KeyCode::Char('R') => Action::Refill,
        KeyCode::Char('i') => Action::Objects,
        KeyCode::Tab => Action::NextObject(1),
        KeyCode::BackTab => Action::NextObject(-1),
        KeyCode::Char('s') => Action::Save,
        KeyCode::Char('o') => Action::Load,
        KeyCode::Char('?') | KeyCode::F(1) => Action::Help,
        KeyCode::Esc => Action::Escape,
        KeyCode::Char('q') => Action::Quit,
        _ => return None,
    })
}

fn arrow(code: KeyCode) -> Option<Direction> {
    match code {
        KeyCode::Left => Some((-1, 0)),
        KeyCode::Right => Some((1, 0)),
        KeyCode::Up => Some((0, -1)),
        KeyCode::Down => Some((0, 1)),
        _ => None,
    }
}

/// The key that followed Esc, if this may be the two together: a terminal sends the same for Alt and
/// a one-character key as for Esc and then that key.
pub fn after_escape(key: KeyEvent) -> Option<KeyEvent> {
    use KeyCode::{Backspace, Char, Enter, Tab};
    let is_alt_gr = cfg!(windows) && key.modifiers.contains(KeyModifiers::CONTROL);
    let has_alt = key.modifiers.contains(KeyModifiers::ALT) && !is_alt_gr;
    (has_alt && matches!(key.code, Char(_) | Enter | Tab | Backspace))
        .then(|| KeyEvent::new(key.code, key.modifiers - KeyModifiers::ALT))
}

pub fn is_control(key: KeyEvent, letter: char) -> bool {
    key.code == KeyCode::Char(letter) && key.modifiers.contains(KeyModifiers::CONTROL)
}
