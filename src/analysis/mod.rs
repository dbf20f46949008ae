//! What a pattern is made of, and what becomes of it.
//!
//! | Module | Answers |
//! | --- | --- |
//! | `census` | Which objects are there now? |
//! | `identify` | What is the whole pattern, and when does it settle? |
//! | `find` | Where does a small pattern occur? |
//! | `search` | What do many random soups leave behind? |
//!
//! The other modules are shared by those four. A `runner` steps a list of cells in a `space` under
//! an `effective_rule`, and charges a `budget`. `track` proves that objects never meet, and
//! `apgcode` and `names` say what they are called.
//!
//! The analyses have many limits and intervals, and the comment on each says what chose it. A *round
//! figure* was picked by judgement, with no measurement behind it. The limits that users can notice
//! are listed in docs/census.md and docs/search.md, and must change together with them.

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
