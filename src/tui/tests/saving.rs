//! Saving to files from inside the game.
