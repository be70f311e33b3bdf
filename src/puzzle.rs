//! The little that both games have in common.

use std::error::Error;
use std::fmt::Debug;

/// One level of a game, with its rules. Cloning is cheap.
pub trait Puzzle: Clone + Send + Sync + 'static {
    /// Everything that a move changes.
    type Position: Clone + Debug + Eq + Send + Sync;
    /// What a player asks for.
    type Move: Copy + Debug + Ord + Send + Sync;
    /// A move that was made, with enough to take it back.
    type Played: Copy + Debug + Eq + Send + Sync;
    /// Why a move is not allowed, in a player's words.
    type Refusal: Error + Send + Sync;

    fn start(&self) -> Self::Position;

    /// Makes the move, or leaves the position as it was.
    fn apply(
        &self,
        position: &mut Self::Position,
        action: Self::Move,
    ) -> Result<Self::Played, Self::Refusal>;

    /// Takes back the last move that `apply` made.
    fn undo(&self, position: &mut Self::Position, played: Self::Played);

    fn is_won(&self, position: &Self::Position) -> bool;

    /// Makes the moves in turn, stopping before the first that is refused.
    fn replay(
        &self,
        position: &mut Self::Position,
        moves: &[Self::Move],
    ) -> Result<Vec<Self::Played>, IllegalMove<Self::Refusal>> {
        let numbered = moves.iter().zip(1..);
        numbered
            .map(|(&action, number)| {
                self.apply(position, action)
                    .map_err(|refusal| IllegalMove { number, refusal })
            })
            .collect()
    }
}

/// The first refused move of a list.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} is illegal: {refusal}")]
pub struct IllegalMove<Refusal> {
    /// Counted from 1.
    pub number: usize,
    pub refusal: Refusal,
}
