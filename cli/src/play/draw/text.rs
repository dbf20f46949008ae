//! Text that must fit in a given width.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

/// Between the parts of a line.
pub const GAP: &str = "  ";

/// The end of the text, with the cursor after it.
pub fn text_field(frame: &mut Frame<'_>, area: Rect, text: Span<'_>) {
    let width = text.width().min(area.width.saturating_sub(1).into()) as u16;
    frame.render_widget(Line::from(text).right_aligned(), Rect { width, ..area });
    frame.set_cursor_position((area.x + width, area.y));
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
