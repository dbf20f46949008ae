//! Which key means what.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Right and down.
pub type Direction = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Pause,
    Step,
    Undo,
    /// Turns a stamp or a selection, if there is one.
    RedoOrTurn,
    Backward,
    Faster,
    Slower,
    GoTo,
    Rewind,
    Pan(Direction),
    ZoomIn,
    ZoomOut,
    Fit,
    Objects,
    NextObject(isize),
    Graph,
    Identify,
    Cursor(Direction),
    Toggle,
    Pen {
        alive: bool,
    },
    Stamp,
    Select,
    SelectAll,
    Copy {
        cuts: bool,
    },
    Erase,
    /// Mirrors a stamp, if there is one.
    MoveOrMirror,
    Paste,
    New,
    Rule,
    Random,
    Clear,
    Save,
    Open,
    Help,
    Escape,
    Quit,
}

impl Action {
    /// Whether it only looks, or works on what is in hand. Anything else needs the cells on the board.
    pub fn keeps_lifted_cells_in_hand(self) -> bool {
        use Action::*;
        matches!(self, Pan(_) | ZoomIn | ZoomOut | Fit | Faster | Slower | Help)
            || matches!(self, Objects | NextObject(_) | Graph)
            || matches!(self, Cursor(_) | Toggle | RedoOrTurn | MoveOrMirror | Escape)
    }
}

pub fn action(key: KeyEvent) -> Option<Action> {
    if let Some(direction) = arrow(key.code) {
        let pans = key.modifiers.intersects(KeyModifiers::SHIFT | KeyModifiers::CONTROL);
        return Some(if pans { Action::Pan(direction) } else { Action::Cursor(direction) });
    }
    Some(match key.code {
        _ if is_control(key, 'c') => Action::Quit,
        _ if is_control(key, 'h') => Action::Erase,
        _ if key.modifiers.contains(KeyModifiers::CONTROL) => return None,
        KeyCode::Char(' ') => Action::Pause,
        KeyCode::Char('n') => Action::Step,
        KeyCode::Char('u') => Action::Undo,
        KeyCode::Char('r') => Action::RedoOrTurn,
        KeyCode::Char('b') => Action::Backward,
        KeyCode::Char('+' | '=') => Action::Faster,
        KeyCode::Char('-' | '_') => Action::Slower,
        KeyCode::Char('g') => Action::GoTo,
        KeyCode::Home | KeyCode::Char('0') => Action::Rewind,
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
        KeyCode::Char('v') => Action::Select,
        KeyCode::Char('a') => Action::SelectAll,
        KeyCode::Char('y') => Action::Copy { cuts: false },
        KeyCode::Char('X') => Action::Copy { cuts: true },
        KeyCode::Delete | KeyCode::Backspace => Action::Erase,
        KeyCode::Char('m') => Action::MoveOrMirror,
        KeyCode::Char('P') => Action::Paste,
        KeyCode::Char('N') => Action::New,
        KeyCode::Char('L') => Action::Rule,
        KeyCode::Char('c') => Action::Clear,
        KeyCode::Char('R') => Action::Random,
        KeyCode::Char('i') => Action::Objects,
        KeyCode::Tab => Action::NextObject(1),
        KeyCode::BackTab => Action::NextObject(-1),
        KeyCode::Char('G') => Action::Graph,
        KeyCode::Char('w') => Action::Identify,
        KeyCode::Char('s') => Action::Save,
        KeyCode::Char('o') => Action::Open,
        KeyCode::Char('?') | KeyCode::F(1) => Action::Help,
        KeyCode::Esc => Action::Escape,
        KeyCode::Char('q') => Action::Quit,
        _ => return None,
    })
}

/// Where the key moves in a list: down by one, or up.
pub fn list_step(key: KeyEvent) -> Option<isize> {
    match key.code {
        KeyCode::Up | KeyCode::BackTab => Some(-1),
        KeyCode::Down | KeyCode::Tab => Some(1),
        _ => None,
    }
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
