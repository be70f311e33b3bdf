//! A game on the screen: the player's hand, the board in motion, and the coach at its side.
//! Playing, replaying and Arcade all build on this.

mod board_view;
mod box_hand;
mod coach_view;
mod controls;
mod drag;
mod fling;
mod ghost_play;
mod hand;
mod jump;
mod lines;
mod loss_view;
pub mod marks;
mod optimizer;
mod orient;
mod playable;
mod reverse;
mod session;
mod sokoban;
pub mod view_keys;
mod view_labels;

pub use board_view::BoardView;
pub use hand::Hand;
pub use jump::JumpPrompt;
pub use loss_view::LossView;
pub use optimizer::Optimizer;
pub use playable::Playable;
pub use session::Session;
