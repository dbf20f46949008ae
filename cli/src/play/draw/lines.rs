//! The status line, and the footer with its hints, messages and prompts.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph};

use crate::output::printable;
use crate::play::speed::Motion;
use crate::play::ui::{Dialog, Intent, Message, Purpose, Tool, Transfer, Ui};

const GAP: &str = "  ";

pub fn status(frame: &mut Frame<'_>, area: Rect, ui: &Ui) {
    frame.render_widget(Line::from(status_text(ui, area.width.into())).reversed(), area);
}

/// As much as fits: first the announcement is shortened, then the least useful parts go.
fn status_text(ui: &Ui, width: usize) -> String {
    let motion = match ui.motion {
        Motion::Paused => "paused",
        Motion::Forward => "",
        Motion::Backward => "backwards",
    };
    let forms = ui.frame.fate.map(|fate| [fate.to_string(), fate.terse(), fate.headline()]);
    let [fate, terse, headline] = forms.unwrap_or_default();
    let mut parts = [
        format!("gen {}", ui.frame.generation),
        format!("pop {}", ui.frame.population),
        ui.frame.rule.to_string(),
        ui.frame.grid.to_string(),
        ui.speed.to_string(),
        motion.to_owned(),
        fate,
    ];
    let [_, population, rule, grid, speed, motion, fate] = std::array::from_fn(|index| index);
    let mut cuts = [(fate, terse.as_str()), (fate, headline.as_str())]
        .into_iter()
        .chain([rule, grid, speed, population, fate, motion].map(|part| (part, "")));
    loop {
        let shown: Vec<_> = parts.iter().map(String::as_str).filter(|p| !p.is_empty()).collect();
        let text = shown.join(GAP);
        match cuts.next() {
            Some((part, shorter)) if text.len() > width => parts[part] = shorter.to_owned(),
            // Half a number would be a wrong one.
            None if text.len() > width => {
                let digits = ui.frame.generation.to_string();
                return if digits.len() <= width { digits } else { "gen …".into() };
            }
            _ => return text,
        }
    }
}

pub fn footer(frame: &mut Frame<'_>, area: Rect, ui: &Ui) {
    let asking = Style::new().bold();
    let (text, style) = match (&ui.dialog, &ui.transfer, &ui.message) {
        (Some(Dialog::Prompt { purpose, text }), ..) => {
            let label = match purpose {
                Purpose::Save => format!("Save as [{}]", ui.default_file().display()),
                Purpose::Load => "Load file, apgcode or name".into(),
                Purpose::Stamp => "Stamp an apgcode, soup or name".into(),
            };
            return prompt(frame, &format!("{label}: {text}"));
        }
        (Some(Dialog::Confirm(intent)), ..) => (question(intent), asking.yellow()),
        (_, Some(Transfer::Saving), _) => ("saving…".into(), asking),
        (_, Some(Transfer::Loading), _) => ("loading…".into(), asking),
        _ if ui.is_busy => ("working… Esc cancels".into(), asking),
        (.., Some(Message::Failure(text))) => (text.clone(), asking.red()),
        (.., Some(Message::Note(text))) => (text.clone(), Style::new()),
        _ => return hints(frame, area, ui),
    };
    let lines = wrap(&printable(text), frame.area().width.into());
    // The status line stays, unless the window has no other.
    let height = lines.len().min(frame.area().height.saturating_sub(1).max(1).into());
    let area = bottom(frame, height as u16);
    frame.render_widget(Paragraph::new(lines).style(style), area);
}

fn question(intent: &Intent) -> String {
    let verb = match intent {
        Intent::Save(path) => return format!("Overwrite {}? (y/n)", path.display()),
        Intent::Quit => "Quit",
        Intent::Clear => "Clear",
        Intent::Refill => "Refill",
        Intent::Load(_) => "Load",
    };
    format!("{verb}? Your unsaved drawing will be lost. (y/n)")
}

/// The end of the text, with the cursor after it.
fn prompt(frame: &mut Frame<'_>, text: &str) {
    let area = bottom(frame, 1);
    let line = Line::from(printable(text)).bold();
    let width = line.width().min(area.width.saturating_sub(1).into()) as u16;
    frame.render_widget(line.right_aligned(), Rect { width, ..area });
    frame.set_cursor_position((width, area.y));
}

/// Clears the screen's last rows.
fn bottom(frame: &mut Frame<'_>, height: u16) -> Rect {
    let screen = frame.area();
    let height = height.min(screen.height);
    let area = Rect { y: screen.height - height, height, ..screen };
    frame.render_widget(Clear, area);
    area
}

/// Breaks between words, and within one that is wider than a line.
fn wrap(text: &str, width: usize) -> Vec<Line<'static>> {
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

fn hints(frame: &mut Frame<'_>, area: Rect, ui: &Ui) {
    let pause = if ui.motion == Motion::Paused { "play" } else { "pause" };
    let keys = match &ui.tool {
        Some(Tool::Stamp(stamp)) => {
            vec![
                ("Enter", "place"),
                ("r", "rotate"),
                ("m", "mirror"),
                ("Esc", "done"),
                ("", stamp.name),
            ]
        }
        Some(Tool::Pen { alive }) => {
            vec![("arrows", if *alive { "draw" } else { "erase" }), ("Esc", "done")]
        }
        None => {
            vec![
                ("?", "lists the keys"),
                ("space", pause),
                ("n", "step"),
                ("+ -", "speed"),
                ("q", "quit"),
            ]
        }
    };
    let aside = match (&ui.message, ui.cursor) {
        (Some(Message::Greeting(text)), _) => printable(text),
        (_, Some((x, y))) => format!("({x}, {y}){GAP}zoom {}", ui.view.scale()),
        _ => format!("zoom {}", ui.view.scale()),
    };
    let aside = Line::from(aside).dim().right_aligned();
    // A warning matters more than all hints but the first.
    let is_greeting = matches!(ui.message, Some(Message::Greeting(_)));
    let room = usize::from(area.width).saturating_sub(if is_greeting { aside.width() } else { 0 });

    let mut line = Line::default();
    for (key, meaning) in keys {
        let meaning = format!(" {meaning}{GAP}");
        if line.width() > 0 && line.width() + key.len() + meaning.len() > room {
            break;
        }
        line.extend([key.bold().cyan(), meaning.into()]);
    }
    let used = area.width.min(line.width() as u16);
    let rest = Rect { x: used, width: area.width - used, ..area };
    frame.render_widget(line, area);
    if aside.width() <= rest.width.into() {
        frame.render_widget(aside, rest);
    } else if is_greeting && rest.width > 30 {
        frame.render_widget(aside.left_aligned(), rest);
    }
}
