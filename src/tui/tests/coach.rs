//! The coach at the board.
