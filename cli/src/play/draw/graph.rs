//! The population over time.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::widgets::{Block, Borders, Sparkline};

use crate::play::ui::Ui;

/// The bars run from the least population to the greatest, so that small changes show.
pub fn graph(frame: &mut Frame<'_>, area: Rect, ui: &Ui) {
    let Some(graph) = ui.frame.graph.as_ref().filter(|_| !area.is_empty()) else { return };
    let (least, greatest) = (graph.least, graph.greatest);
    let subject = if graph.is_exact { "Population" } else { "Sampled population" };
    let population = format!(" {subject} {least} to {greatest} ");
    let generations = format!("in generations {} to {} ", graph.first, graph.last);
    // A title is shown whole or not at all, since a number that is cut off would mislead.
    let titles = [format!("{population}{generations}"), population];
    let title = titles.into_iter().find(|title| title.len() <= area.width.into());
    let block = Block::new().borders(Borders::TOP).border_style(Style::new().dim());
    let block = block.title(title.unwrap_or_default().not_dim());

    // A character holds eight steps, and any live cell gets the first.
    let steps = 8 * u64::from(block.inner(area).height).max(1);
    let bar = |&population: &u128| {
        let share = population.saturating_sub(least) as f64 / (greatest - least).max(1) as f64;
        u64::from(population > 0) + (share * (steps - 1) as f64).round() as u64
    };
    let bars = Sparkline::default().data(graph.populations.iter().map(bar)).max(steps);
    frame.render_widget(&block, area);
    frame.render_widget(bars.green(), block.inner(area));
}
