//! The player's place in each collection.
