//! What a pattern is made of, and what becomes of it.

mod apgcode;
mod budget;
pub(crate) mod census;
mod effective_rule;
pub(crate) mod find;
pub(crate) mod identify;
mod lookup;
mod methods;
pub(crate) mod motion;
pub(crate) mod names;
mod runner;
pub(crate) mod search;
mod sort;
mod space;
mod track;
