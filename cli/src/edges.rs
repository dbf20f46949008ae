//! The words that `--edges` takes: those of [`life::Grid::of_kind`], with their help.

use clap::ValueEnum;

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum EdgeKind {
    /// Each edge is joined to the opposite one
    Torus,
    /// Cells that are always dead
    Dead,
    /// A Klein bottle: what leaves by the left or the right comes back upside down
    Klein,
    /// A cross-surface: what leaves by any edge comes back mirrored
    Cross,
    /// The top is joined to the left, and the bottom to the right
    Sphere,
    /// Left is joined to right, with no top or bottom; --size 0xROWS lays it on its side
    Tube,
    /// A tube with dead edges
    Strip,
    /// No edges: --random fills a rectangle of the unbounded plane
    Plane,
}
