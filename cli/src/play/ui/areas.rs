//! The parts of the screen.

use ratatui::layout::{Rect, Size};

const OBJECTS_WIDTH: u16 = 28;
const GRAPH_HEIGHT: u16 = 6;

/// Which of the optional parts are on show.
#[derive(Clone, Copy, Default)]
pub struct Panels {
    pub objects: bool,
    pub graph: bool,
}

/// A small window gives up the footer first.
pub struct Areas {
    pub status: Rect,
    pub board: Rect,
    pub graph: Rect,
    pub objects: Rect,
    pub footer: Rect,
}

impl Areas {
    pub fn new(Size { width, height }: Size, panels: Panels) -> Self {
        let (status, footer) = (height.min(1), u16::from(height >= 5));
        let rows = height - status - footer;
        let objects = if panels.objects { OBJECTS_WIDTH.min(width / 2) } else { 0 };
        let graph = if panels.graph { GRAPH_HEIGHT.min(rows / 2) } else { 0 };
        Self {
            status: Rect::new(0, 0, width, status),
            board: Rect::new(0, status, width - objects, rows - graph),
            graph: Rect::new(0, status + rows - graph, width - objects, graph),
            objects: Rect::new(width - objects, status, objects, rows),
            footer: Rect::new(0, status + rows, width, footer),
        }
    }
}
