//! Reverse mode: the level played from its end. The boxes start on the goals and are pulled back to
//! where they began. Until the first pull the player may jump to any free square, since a solution
//! can end anywhere.

mod deadlock;
pub mod notation;

use std::fmt;

pub use deadlock::PullInspector;

use super::{Cell, Level, Position, path};
use crate::grid::{Direction, Grid, Square};
use crate::puzzle::Puzzle;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reverse {
    forward: Level,
    board: Level,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BackMove {
    Walk(Direction),
    /// A step that takes along the box behind the player.
    Pull(Direction),
    /// Relative, so that it means the same however a file indents the board.
    Jump {
        down: i8,
        right: i8,
    },
}

impl BackMove {
    /// No board is too large for this.
    pub fn jump(from: Square, to: Square) -> Self {
        Self::Jump {
            down: to.row.wrapping_sub(from.row) as i8,
            right: to.column.wrapping_sub(from.column) as i8,
        }
    }

    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Walk(way) | Self::Pull(way) => Some(way),
            Self::Jump { .. } => None,
        }
    }

    pub fn is_pull(self) -> bool {
        matches!(self, Self::Pull(_))
    }

    /// Where it takes the player from a square, made once or, with -1, taken back.
    fn shift(self, Square { row, column }: Square, times: i8) -> Square {
        let (down, right) = match self {
            Self::Walk(way) | Self::Pull(way) => way.offset(),
            Self::Jump { down, right } => (down, right),
        };
        Square::new(
            row.wrapping_add_signed(down.wrapping_mul(times)),
            column.wrapping_add_signed(right.wrapping_mul(times)),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BackRefusal {
    #[error("a wall is in the way")]
    Wall,
    #[error("a box is in the way, and in reverse mode it cannot be pushed")]
    Box,
    #[error("there is no box behind you to pull")]
    NothingToPull,
    #[error("you must first get off the box")]
    OnBox,
    #[error("you can jump only before the first pull")]
    LateJump,
    #[error("you are there already")]
    NoJump,
}

impl Reverse {
    pub fn new(forward: &Level) -> Self {
        let start = forward.start();
        let is_free = |&at: &Square| forward.is_inside(at) && !forward.is_goal(at);
        // The player starts off the boxes, so the floor has more squares than there are goals.
        let stand = forward.cells().squares().find(is_free);
        let cells = Grid::from_fn(forward.width(), forward.height(), |at| match () {
            () if !forward.is_inside(at) => forward.cells()[at],
            () if forward.is_goal(at) => Cell::Box.with_goal(start.has_box(at)),
            () if stand == Some(at) => Cell::Player.with_goal(start.has_box(at)),
            () => Cell::Floor.with_goal(start.has_box(at)),
        });
        Self {
            forward: forward.clone(),
            board: Level::new(cells).expect("as valid as the level that it mirrors"),
        }
    }

    pub fn forward(&self) -> &Level {
        &self.forward
    }

    /// The level with its boxes and goals exchanged, which positions are drawn on.
    pub fn board(&self) -> &Level {
        &self.board
    }

    /// The level's own starting square, which the player must be able to walk to in the end.
    pub fn home(&self) -> Square {
        self.forward.player_start()
    }

    pub fn is_free(&self, position: &Position, square: Square) -> bool {
        self.board.is_inside(square) && !position.has_box(square)
    }

    /// Moves that bring the player to a square with no pull: a walk, or else a jump.
    pub fn approach(&self, position: &Position, square: Square) -> Option<Vec<BackMove>> {
        let walk =
            path::walk(&self.board, position, square).filter(|_| self.is_free(position, square));
        let may_jump = position.pushes() == 0 && self.is_free(position, square);
        walk.map(|steps| steps.into_iter().map(BackMove::Walk).collect())
            .or_else(|| may_jump.then(|| vec![BackMove::jump(position.player(), square)]))
    }

    /// The moves that make these pulls, each given as the box's square and its direction.
    pub fn pulls(
        &self,
        position: &Position,
        pulls: impl IntoIterator<Item = (Square, Direction)>,
    ) -> Option<Vec<BackMove>> {
        let (mut position, mut moves) = (position.clone(), Vec::new());
        for (from, way) in pulls {
            let done = moves.len();
            moves.extend(self.approach(&position, from.step(way))?);
            moves.push(BackMove::Pull(way));
            self.replay(&mut position, &moves[done..]).ok()?;
        }
        Some(moves)
    }
}

/// The forward moves that take these back, as far as their first pull.
pub fn forward_moves(moves: &[BackMove]) -> impl Iterator<Item = Direction> {
    let first_pull = moves.iter().position(|it| it.is_pull());
    let since = moves[first_pull.unwrap_or(moves.len())..].iter().rev();
    since.filter_map(|it| Some(it.direction()?.opposite()))
}

/// A position's `pushes` are its pulls.
impl Puzzle for Reverse {
    type Position = Position;
    type Move = BackMove;
    type Played = BackMove;
    type Refusal = BackRefusal;

    /// The player is on the level's starting square, as in `.sok` files, even if a box is too.
    fn start(&self) -> Position {
        let mut position = self.board.start();
        position.player = self.home();
        position
    }

    fn apply(&self, position: &mut Position, action: BackMove) -> Result<BackMove, BackRefusal> {
        let (from, to) = (position.player, action.shift(position.player, 1));
        let behind = action.shift(from, -1);
        match action {
            BackMove::Jump { .. } if position.pushes > 0 => return Err(BackRefusal::LateJump),
            _ if to == from => return Err(BackRefusal::NoJump),
            _ if !self.board.is_inside(to) => return Err(BackRefusal::Wall),
            _ if position.has_box(to) => return Err(BackRefusal::Box),
            BackMove::Pull(_) if position.has_box(from) => return Err(BackRefusal::OnBox),
            BackMove::Pull(_) if !position.has_box(behind) => {
                return Err(BackRefusal::NothingToPull);
            }
            BackMove::Pull(_) => {
                position.shift_box(&self.board, behind, from);
                position.pushes += 1;
            }
            BackMove::Walk(_) | BackMove::Jump { .. } => {}
        }
        position.player = to;
        Ok(action)
    }

    fn undo(&self, position: &mut Position, played: BackMove) {
        position.player = played.shift(position.player, -1);
        if played.is_pull() {
            position.shift_box(
                &self.board,
                position.player,
                played.shift(position.player, -1),
            );
            position.pushes -= 1;
        }
    }

    fn is_won(&self, position: &Position) -> bool {
        self.board.is_won(position) && path::walk(&self.board, position, self.home()).is_some()
    }
}

/// A file holds the level as it is played forwards.
impl fmt::Display for Reverse {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.forward.fmt(out)
    }
}
