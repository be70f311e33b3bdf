//! The library and the list of levels.
