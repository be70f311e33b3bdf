//! Opening files from inside the game.
