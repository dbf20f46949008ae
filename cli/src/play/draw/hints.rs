//! What the footer shows when there is nothing to ask or to report.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::text::{GAP, wrap};
use crate::output::printable;
use crate::play::speed::Motion;
use crate::play::ui::{Message, Tool, Ui};

/// The keys that matter now, and an aside to their right.
pub fn hints(frame: &mut Frame<'_>, area: Rect, ui: &Ui) {
    let (aside, is_urgent) = aside(ui);
    let width = |text: &str| Span::raw(text).width();
    // An urgent aside takes its room from all hints but the first.
    let room = usize::from(area.width).saturating_sub(if is_urgent { width(&aside) } else { 0 });

    let mut line = Line::default();
    for (key, meaning) in useful_keys(ui) {
        let meaning = format!(" {meaning}{GAP}");
        if line.width() > 0 && line.width() + key.len() + meaning.len() > room {
            break;
        }
        line.extend([key.bold().cyan(), meaning.into()]);
    }
    let used = area.width.min(line.width() as u16);
    let rest = Rect { x: used, width: area.width - used, ..area };
    frame.render_widget(line, area);
    if width(&aside) <= rest.width.into() {
        frame.render_widget(Line::from(aside).dim().right_aligned(), rest);
    } else if is_urgent && rest.width > 20 {
        let start = wrap(&aside, usize::from(rest.width) - 2).swap_remove(0).to_string();
        frame.render_widget(format!("{} …", start.trim_end()).dim(), rest);
    }
}

fn useful_keys(ui: &Ui) -> Vec<(&'static str, &'static str)> {
    let done = ("Esc", "done");
    match &ui.tool {
        Some(Tool::Stamp(held)) => {
            let escape = if held.stamp.source().is_some() { ("Esc", "put back") } else { done };
            vec![("Enter", "place"), ("r", "turn"), ("m", "mirror"), escape]
        }
        Some(Tool::Select { .. }) => vec![
            ("y", "copy"),
            ("X", "cut"),
            ("m", "move"),
            ("r", "turn"),
            ("Del", "erase"),
            ("w", "identify"),
            done,
        ],
        Some(Tool::Pen { alive }) => vec![("arrows", if *alive { "draw" } else { "erase" }), done],
        None => vec![
            ("?", "lists the keys"),
            ("space", if ui.motion == Motion::Paused { "run" } else { "pause" }),
            ("n", "step"),
            ("+ -", "speed"),
            ("q", "quit"),
        ],
    }
}

/// The text beside the hints, and whether it matters more than they do.
fn aside(ui: &Ui) -> (String, bool) {
    let outcome = ui.frame.outcome.as_ref().filter(|_| ui.tool.is_none());
    let cursor = ui.cursor.map(|(x, y)| format!("({x}, {y}){GAP}")).unwrap_or_default();
    let place = format!("{cursor}zoom {}", ui.view.scale());
    match (&ui.message, outcome, &ui.tool, ui.selection()) {
        (Some(Message::Greeting { text, has_warning }), ..)
            if *has_warning || outcome.is_none() =>
        {
            (printable(text), true)
        }
        (_, Some(outcome), ..) => (outcome.to_string(), true),
        (.., Some(cells)) => (format!("{}x{}", cells.cols, cells.rows), false),
        (_, _, Some(Tool::Stamp(held)), _) => {
            (printable(format!("{}{GAP}{place}", held.name)), false)
        }
        _ => (place, false),
    }
}
