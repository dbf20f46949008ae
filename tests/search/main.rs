//! Soups, searches and their totals.
#![cfg(feature = "alloc")]

mod soups;
mod totals;
