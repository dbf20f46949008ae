//! The footer, with its messages, questions and prompts.

use life::Format;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph};

use super::GAP;
use super::hints::hints;
use crate::output::printable;
use crate::play::ui::{Completion, Dialog, Message, Prompt, Purpose, Question, Ui, Wait};

pub fn footer(frame: &mut Frame<'_>, area: Rect, ui: &Ui) {
    let bold = Style::new().bold();
    let work = ui.progress.as_deref().or(ui.wait.as_ref().and_then(Wait::errand));
    let (text, style) = match (&ui.dialog, work, &ui.message) {
        (Some(Dialog::Prompt(asked)), ..) => return prompt(frame, asked, ui.message.as_ref()),
        (Some(Dialog::New(_)), ..) => return,
        // The key that answers would put the note away unseen.
        (Some(Dialog::Confirm(asked @ Question::SwitchRule(_))), _, Some(Message::Note(note))) => {
            (format!("{note}. {}", question(asked)), bold.yellow())
        }
        (Some(Dialog::Confirm(asked)), ..) => (question(asked), bold.yellow()),
        (_, Some(work), _) => (format!("{work}… Esc cancels"), bold),
        (.., Some(Message::Failure(text))) => (text.clone(), bold.red()),
        (.., Some(Message::Note(text))) => (text.clone(), Style::new()),
        _ => return hints(frame, area, ui),
    };
    let lines = wrap(&printable(text), frame.area().width.into());
    let area = bottom(frame, lines.len());
    frame.render_widget(Paragraph::new(lines).style(style), area);
}

fn question(question: &Question) -> String {
    match question {
        Question::Quit => "Quit? Your unsaved drawing will be lost. (y/n)".into(),
        // A file is read by its content but written by its extension, so its format may change.
        Question::Overwrite(path) => {
            let format = Format::from_path(path).map(|format| format!(" in the {format} format"));
            format!("Overwrite {}{}? (y/n)", path.display(), format.unwrap_or_default())
        }
        Question::SwitchRule(rule) => format!("This pattern is for {rule}. Switch the rule? (y/n)"),
    }
}

/// The prompt, and above it the names that Tab found or what is wrong with the answer.
fn prompt(frame: &mut Frame<'_>, prompt: &Prompt, message: Option<&Message>) {
    let Prompt { purpose, offer, text, completion } = prompt;
    let label = match purpose {
        Purpose::Save => format!("Save as [{offer}]"),
        Purpose::Open => "Open a file, apgcode or name".into(),
        Purpose::Stamp => "Stamp a file, apgcode or name".into(),
        Purpose::GoTo => "Go to generation".into(),
        Purpose::Rule => format!("Rule [{offer}]"),
    };
    let width = frame.area().width.into();
    let above = match (completion, message) {
        (Some(completion), _) => vec![names(completion, width)],
        (_, Some(Message::Failure(cause))) => {
            wrap(&printable(cause), width).into_iter().map(Stylize::red).collect()
        }
        _ => Vec::new(),
    };
    let area = bottom(frame, above.len() + 1);
    frame.render_widget(Paragraph::new(above), area);
    let area = bottom(frame, 1);
    text_field(frame, area, printable(format!("{label}: {text}")).bold());
}

/// The end of the text, with the cursor after it.
pub fn text_field(frame: &mut Frame<'_>, area: Rect, text: Span<'_>) {
    let width = text.width().min(area.width.saturating_sub(1).into()) as u16;
    frame.render_widget(Line::from(text).right_aligned(), Rect { width, ..area });
    frame.set_cursor_position((area.x + width, area.y));
}

/// As many of the names as fit, with the chosen one among them, and how many more there are.
fn names(Completion { names, chosen, .. }: &Completion, width: usize) -> Line<'static> {
    const ROOM_FOR_COUNT: usize = 10;
    let (mut line, mut shown) = (Line::default(), 0);
    for (index, name) in names.iter().enumerate() {
        let name = Span::raw(printable(name)).cyan();
        if shown > 0 && line.width() + name.width() + ROOM_FOR_COUNT > width {
            if Some(index) > *chosen {
                break;
            }
            (line, shown) = (Line::default(), 0);
        }
        line.extend([if Some(index) == *chosen { name.reversed() } else { name }, GAP.into()]);
        shown += 1;
    }
    if shown < names.len() {
        line.push_span(format!("+{} more", names.len() - shown).dim());
    }
    line
}

/// Clears the screen's last rows. The status line stays, unless the window has no other.
fn bottom(frame: &mut Frame<'_>, height: usize) -> Rect {
    let screen = frame.area();
    let most = screen.height.saturating_sub(1).max(1).min(screen.height);
    let height = height.min(most.into()) as u16;
    let area = Rect { y: screen.height - height, height, ..screen };
    frame.render_widget(Clear, area);
    area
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
