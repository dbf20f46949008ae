//! Text that must fit in a given width.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::output::printable;
use crate::play::ui::TextField;

/// Between the parts of a line.
pub const GAP: &str = "  ";

/// A field after its label, scrolled so that its cursor shows.
pub fn text_field(frame: &mut Frame<'_>, area: Rect, label: &str, field: &TextField, style: Style) {
    let (before, after) = field.halves();
    let before = Span::styled(printable(format!("{label}{before}")), style);
    let width = before.width().min(area.width.saturating_sub(1).into()) as u16;
    frame.render_widget(Line::from(before).right_aligned(), Rect { width, ..area });
    let rest = Rect { x: area.x + width, width: area.width - width, ..area };
    frame.render_widget(Span::styled(printable(after), style), rest);
    frame.set_cursor_position(rest.as_position());
}

/// Breaks between words, and within one that is wider than a line.
pub fn wrap(text: &str, width: usize) -> Vec<Line<'static>> {
    let width_of = |text: &str| Span::raw(text).width();
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split_inclusive(' ') {
        let needed = width_of(word.trim_end());
        if width_of(&line) + needed > width && needed <= width {
            lines.push(std::mem::take(&mut line).into());
        }
        for c in word.chars() {
            if c != ' ' && width_of(&line) + width_of(c.encode_utf8(&mut [0; 4])) > width {
                lines.push(std::mem::take(&mut line).into());
            }
            line.push(c);
        }
    }
    lines.push(line.into());
    lines
}
