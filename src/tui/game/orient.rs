//! Turning what is drawn. The history never turns: a copy of each moment does, on its way to the
//! screen, and keys and clicks are turned back on their way in.

use crate::collection::{LevelId, Notation};
use crate::fling::{Board, Fling, Flung, Shape};
use crate::grid::Orientation;
use crate::sokoban::reverse::{BackMove, Reverse};
use crate::sokoban::{Level, Position, Step};

pub trait Orient: Notation {
    fn oriented(&self, orientation: Orientation) -> Self;

    fn oriented_position(position: &Self::Position, orientation: Orientation) -> Self::Position;

    fn oriented_move(played: Self::Played, orientation: Orientation) -> Self::Played;

    /// The level whose saved orientation this one has.
    fn view_id(&self) -> LevelId {
        self.id()
    }
}

impl Orient for Level {
    fn oriented(&self, orientation: Orientation) -> Self {
        Self::new(orientation.grid(self.cells())).expect("a level is valid any way round")
    }

    fn oriented_position(position: &Position, orientation: Orientation) -> Position {
        position.oriented(orientation)
    }

    fn oriented_move(step: Step, orientation: Orientation) -> Step {
        let direction = orientation.direction(step.direction);
        Step { direction, ..step }
    }
}

impl Orient for Reverse {
    fn oriented(&self, orientation: Orientation) -> Self {
        Self::new(&self.forward().oriented(orientation))
    }

    fn oriented_position(position: &Position, orientation: Orientation) -> Position {
        position.oriented(orientation)
    }

    fn oriented_move(played: BackMove, orientation: Orientation) -> BackMove {
        match played {
            BackMove::Walk(way) => BackMove::Walk(orientation.direction(way)),
            BackMove::Pull(way) => BackMove::Pull(orientation.direction(way)),
            BackMove::Jump { down, right } => {
                let [right, down] = orientation
                    .offset([right, down].map(i32::from))
                    .map(|it| it as i8);
                BackMove::Jump { down, right }
            }
        }
    }

    fn view_id(&self) -> LevelId {
        self.forward().id()
    }
}

impl Orient for Board {
    fn oriented(&self, orientation: Orientation) -> Self {
        let shape = match (self.shape(), orientation.is_sideways()) {
            (Shape::Wide, false) | (Shape::Tall, true) => Shape::Wide,
            (Shape::Tall, false) | (Shape::Wide, true) => Shape::Tall,
        };
        let size = (self.width(), self.height());
        Self::new(shape, self.balls().map(|at| orientation.square(at, size)))
    }

    fn oriented_position(position: &Self, orientation: Orientation) -> Self {
        position.oriented(orientation)
    }

    fn oriented_move(Flung { fling, before }: Flung, orientation: Orientation) -> Flung {
        let fling = Fling {
            ball: orientation.square(fling.ball, (before.width(), before.height())),
            direction: orientation.direction(fling.direction),
        };
        let before = before.oriented(orientation);
        Flung { fling, before }
    }
}
