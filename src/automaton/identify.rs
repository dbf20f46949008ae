//! What an automaton's pattern is, and what becomes of it.
