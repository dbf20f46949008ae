//! What the name of a list's column, or a key in JSON, says that it holds.

use alloc::vec::Vec;

use super::brackets;
use super::fields::{self, Separator, Splitter, bare};
use crate::pattern::text::{after, same_name};

/// A line with more names than this is not taken for a header.
pub const MAX_COLUMNS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    X,
    Y,
    /// The ways to give a cell's state, the surest first.
    Alive,
    Dead,
    Value,
    Unnamed,
    Generation,
    /// A generation in a list. In JSON, such a key may be a setting instead.
    Step,
    Rule,
    /// The number of the row.
    Index,
    /// This is no state, even where it holds only 0 and 1.
    Age,
    Unknown,
}

const NAMES: [(Role, &[&str]); 10] = [
    (Role::X, &["x", "col", "column", "c", "j"]),
    (Role::Y, &["y", "row", "r", "i"]),
    (
        Role::Alive,
        &["alive", "isalive", "live", "islive", "living", "state", "status", "active", "on"],
    ),
    (Role::Dead, &["dead", "isdead"]),
    (Role::Value, &["value", "val"]),
    (Role::Generation, &["generation", "gen"]),
    (Role::Step, &["step", "tick", "turn", "frame", "iteration"]),
    (Role::Age, &["age"]),
    (Role::Rule, &["rule", "rules", "rulestring"]),
    (Role::Index, &["", "id", "index"]),
];

/// Words that add nothing to a name such as `pos_x` or `Row index`.
const FILLERS: [&str; 7] = ["cell", "position", "pos", "coordinate", "coord", "index", "idx"];

impl Role {
    pub fn of(mut name: &str) -> Self {
        // Each turn takes a filler off one end, so that `cell_pos_x` and `xCoord` come down to `x`.
        for _ in 0..3 {
            let is_named = |names: &[&str]| names.iter().any(|it| same_name(it, name));
            if let Some(&(role, _)) = NAMES.iter().find(|(_, names)| is_named(names)) {
                return role;
            }
            let without = |filler: &&str| {
                let (head, tail) = name.split_at_checked(name.len().checked_sub(filler.len())?)?;
                after(name, filler).or(tail.eq_ignore_ascii_case(filler).then_some(head))
            };
            match FILLERS.iter().find_map(without).map(|it| it.trim_matches([' ', '_', '-', '.'])) {
                None | Some("") => break,
                Some(shorter) => name = shorter,
            }
        }
        Self::Unknown
    }

    pub fn is_state(self) -> bool {
        matches!(self, Self::Alive | Self::Dead | Self::Value | Self::Unnamed)
    }
}

#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub name: &'a str,
    pub role: Role,
}

/// The columns of a line such as `x,y,alive` or `(row, col)`, if it names both coordinates.
pub fn named_in(line: &str) -> Option<Vec<Column<'_>>> {
    // Most lines are ruled out before a CSV parser is built for them.
    let mut words = fields::loosely(brackets::inside(line)).take(2 * MAX_COLUMNS);
    words.find(|word| word.starts_with(char::is_alphabetic) && Role::of(word) == Role::X)?;
    let (separator, mut columns) = (Separator::of(line), Vec::new());
    Splitter::new(separator).for_each(brackets::inside(line), |field| {
        if columns.len() <= MAX_COLUMNS {
            columns.push(Column { name: bare(field), role: Role::of(bare(field)) });
        }
    });
    let count = |role| columns.iter().filter(|it| it.role == role).count();
    // With only spaces between them, unknown words make it a sentence: `x and y`.
    let is_prose = separator == Separator::WhiteSpace && count(Role::Unknown) > count(Role::Alive);
    (count(Role::X) == 1 && count(Role::Y) == 1 && !is_prose && columns.len() <= MAX_COLUMNS)
        .then_some(columns)
}
