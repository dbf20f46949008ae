//! Turning the player's state into a screen. Nothing here changes that state.

mod board;
mod lines;
mod lists;

use ratatui::Frame;
use ratatui::style::Color;

use super::ui::{Areas, Dialog, Ui};

pub fn screen(frame: &mut Frame<'_>, ui: &Ui, colour: bool) {
    let areas = Areas::new(frame.area().as_size(), ui.has_panel);
    board::board(frame, areas.board, ui, colour);
    lists::objects(frame, areas.panel, ui);
    lines::status(frame, areas.status, ui);
    lines::footer(frame, areas.footer, ui);
    match ui.dialog {
        Some(Dialog::Help { scroll }) => lists::help(frame, scroll),
        Some(Dialog::Stamps { index }) => lists::stamps(frame, index),
        _ => {}
    }
    if !colour {
        for character in &mut frame.buffer_mut().content {
            character.set_fg(Color::Reset).set_bg(Color::Reset);
        }
    }
}
