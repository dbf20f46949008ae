//! The footer, with its messages, questions and prompts.

use life::Format;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph};

use super::hints::hints;
use super::text::{GAP, text_field, wrap};
use crate::output::printable;
use crate::play::engine::SaveSubject;
use crate::play::ui::{
    Completion, Dialog, Message, PendingRequest, Prompt, PromptKind, Question, Ui,
};

pub fn footer(frame: &mut Frame<'_>, area: Rect, ui: &Ui) {
    let bold = Style::new().bold();
    let work = ui.progress.as_deref().or(ui.pending.as_ref().and_then(PendingRequest::file_work));
    let (text, style) = match (&ui.dialog, work, &ui.message) {
        (Some(Dialog::Prompt(asked)), ..) => return prompt(frame, asked, ui.message.as_ref()),
        (Some(Dialog::New(_)), ..) => return,
        (Some(Dialog::Readings(readings)), ..) => {
            return readings.value.iter().for_each(|value| prompt(frame, value, None));
        }
        // The key that answers the question also clears the note, so both are shown together.
        (Some(Dialog::Confirm(asked)), _, Some(Message::Note(note))) => {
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
        Question::Quit => "Quit? Your unsaved drawing will be lost. (y/n, or s to save it)".into(),
        // A file is read by its content but written by its extension, so its format may change.
        Question::Overwrite { path, lost, .. } => {
            let format = Format::from_path(path).map(|format| format!(" in the {format} format"));
            let loss = (!lost.is_empty()).then(|| format!(", and lose its {}", lost.join(", ")));
            let (format, loss) = (format.unwrap_or_default(), loss.unwrap_or_default());
            format!("Overwrite {}{format}{loss}? (y/n)", path.display())
        }
        Question::SwitchRule(rule) => format!("This pattern is for {rule}. Switch the rule? (y/n)"),
    }
}

/// The prompt, and above it the names that Tab found or what is wrong with the answer.
fn prompt(frame: &mut Frame<'_>, prompt: &Prompt, message: Option<&Message>) {
    let Prompt { kind, offer, field, completion } = prompt;
    let label = match kind {
        PromptKind::Save(SaveSubject::Present) => format!("Save as [{offer}]"),
        PromptKind::Save(SaveSubject::Drawing) => format!("Save the drawing as [{offer}]"),
        PromptKind::Open => "Open a file, apgcode or name".into(),
        PromptKind::Stamp => "Stamp a file, apgcode or name".into(),
        PromptKind::Value => "Value".into(),
        PromptKind::GoTo => "Go to generation".into(),
        PromptKind::Rule => format!("Rule [{offer}]"),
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
    text_field(frame, area, &format!("{label}: "), field, Style::new().bold());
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
