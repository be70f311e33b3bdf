//! What a player has earned.
