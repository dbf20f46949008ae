//! The form for a new pattern.

use std::mem;

use crossterm::event::{KeyCode, KeyEvent};
use life::Error;
use life::explore::Setup;

use super::{TextField, keys};

/// Each field's name and hint, in the order of [`Setup::parse`].
pub const FIELDS: [(&str, &str); 4] = [
    ("Rule", "such as Life, HighLife or B36/S23"),
    ("Size", "such as 75x25; on the plane, what to fill"),
    ("Edges", "← → choose: torus, dead, plane and others"),
    ("Density", "such as 35%, or 0 for an empty board"),
];
const EDGES_FIELD: usize = 2;
const EDGES: [&str; 8] = ["torus", "dead", "plane", "klein", "cross", "sphere", "tube", "strip"];

pub struct Form {
    pub fields: [TextField; 4],
    pub focus: usize,
    /// Whether typing replaces the field's text, as it does when the field has just been entered.
    pub is_selected: bool,
}

impl Form {
    pub fn new(setup: &Setup) -> Self {
        Self { fields: setup.texts().map(TextField::from), focus: 0, is_selected: true }
    }

    pub fn press(&mut self, key: KeyEvent) {
        match (keys::list_step(key), key.code) {
            (Some(step), _) => {
                self.focus = (self.focus + FIELDS.len()).wrapping_add_signed(step) % FIELDS.len();
                self.is_selected = true;
            }
            (_, KeyCode::Left) if self.focus == EDGES_FIELD => self.choose_edges(EDGES.len() - 1),
            (_, KeyCode::Right) if self.focus == EDGES_FIELD => self.choose_edges(1),
            (_, KeyCode::Char(_)) => self.field_to_extend().press(key),
            _ => {
                self.is_selected = false;
                self.fields[self.focus].press(key);
            }
        }
    }

    pub fn paste(&mut self, pasted: &str) {
        self.field_to_extend().paste(pasted);
    }

    pub fn setup(&self) -> Result<Setup, Error> {
        let [rule, size, edges, density] = self.fields.each_ref().map(TextField::text);
        Setup::parse(rule, size, edges, density)
    }

    fn field_to_extend(&mut self) -> &mut TextField {
        let field = &mut self.fields[self.focus];
        if mem::take(&mut self.is_selected) {
            *field = TextField::default();
        }
        field
    }

    fn choose_edges(&mut self, step: usize) {
        let at = EDGES.iter().position(|&edges| edges == self.fields[EDGES_FIELD].text());
        self.fields[EDGES_FIELD] =
            EDGES[at.map_or(0, |at| at + step) % EDGES.len()].to_owned().into();
        self.is_selected = true;
    }
}
