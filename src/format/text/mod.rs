//! The text formats that have a specification. Each codec reads its own format and no other.

pub mod encoding;
pub mod life105;
pub mod life106;
pub mod macrocell;
pub mod notes;
pub mod parser;
pub mod rle;
