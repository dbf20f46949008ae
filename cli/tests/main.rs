//! The `life` command, as a user types it. The tests share one binary, which is linked only once.

#[path = "compat/main.rs"]
mod compat;
mod find;
mod huge;
mod identify;
#[cfg(target_os = "linux")]
mod play;
mod render;
mod run;
mod saving;
mod search;
#[cfg(target_os = "linux")]
mod signals;
mod support;
