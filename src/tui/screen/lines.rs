//! The lines of play on a level.
