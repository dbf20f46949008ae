//! Turning the player's state into a screen. Nothing here changes that state.

mod board;
mod footer;
mod graph;
mod hints;
mod lists;
mod status;
mod text;

use ratatui::Frame;
use ratatui::style::Color;

use super::ui::{Areas, Dialog, Ui};

pub fn screen(frame: &mut Frame<'_>, ui: &Ui, colour: bool) {
    let areas = Areas::new(frame.area().as_size(), ui.panels);
    board::board(frame, areas.board, ui, colour);
    graph::graph(frame, areas.graph, ui);
    lists::objects(frame, areas.objects, ui);
    status::status(frame, areas.status, ui);
    footer::footer(frame, areas.footer, ui);
    match &ui.dialog {
        Some(Dialog::Help { scroll }) => lists::help(frame, *scroll),
        Some(Dialog::Stamps { index }) => lists::stamps(frame, *index),
        Some(Dialog::New(form)) => lists::form(frame, form, ui.message.as_ref()),
        Some(Dialog::Readings(readings)) => lists::readings(frame, readings),
        _ => {}
    }
    if !colour {
        for character in &mut frame.buffer_mut().content {
            character.set_fg(Color::Reset).set_bg(Color::Reset);
        }
    }
}
