//! The status line.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::text::GAP;
use crate::play::speed::Motion;
use crate::play::ui::Ui;

pub fn status(frame: &mut Frame<'_>, area: Rect, ui: &Ui) {
    frame.render_widget(Line::from(status_text(ui, area.width.into())).reversed(), area);
}

/// As much as fits: the least useful parts go first.
fn status_text(ui: &Ui, width: usize) -> String {
    let motion = match ui.motion {
        Motion::Paused => "paused",
        Motion::Forward => "",
        Motion::Backward => "backwards",
    };
    let mut parts = [
        format!("gen {}", ui.frame.generation),
        format!("pop {}", ui.frame.population),
        ui.frame.rule.to_string(),
        ui.frame.grid.to_string(),
        ui.speed.to_string(),
        motion.to_owned(),
        ui.frame.outcome.as_ref().map(|outcome| outcome.headline()).unwrap_or_default(),
    ];
    let [_, population, rule, grid, speed, motion, outcome] = std::array::from_fn(|index| index);
    let mut cuts = [rule, grid, speed, population, outcome, motion].into_iter();
    loop {
        let shown: Vec<_> = parts.iter().map(String::as_str).filter(|p| !p.is_empty()).collect();
        let text = shown.join(GAP);
        match cuts.next() {
            Some(part) if text.len() > width => parts[part].clear(),
            // A number that is cut off would read as a different number.
            None if text.len() > width => {
                let digits = ui.frame.generation.to_string();
                return if digits.len() <= width { digits } else { "gen …".into() };
            }
            _ => return text,
        }
    }
}
