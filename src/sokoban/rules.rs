//! The plain rules. Every move that a player makes, and every solution found, goes through them.

use super::{Cell, Level};
use crate::grid::{Direction, Grid, Orientation, Square};
use crate::puzzle::Puzzle;

/// Where the player and the boxes stand, and how many pushes led there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) player: Square,
    boxes: Grid<bool>,
    boxes_off_goal: usize,
    pub(super) pushes: usize,
}

impl Position {
    pub fn player(&self) -> Square {
        self.player
    }

    pub fn has_box(&self, square: Square) -> bool {
        self.boxes.get(square) == Some(&true)
    }

    /// The boxes in play, in reading order.
    pub fn boxes(&self) -> impl Iterator<Item = Square> {
        self.boxes.iter().filter_map(|(at, &has)| has.then_some(at))
    }

    pub fn boxes_off_goal(&self) -> usize {
        self.boxes_off_goal
    }

    pub fn pushes(&self) -> usize {
        self.pushes
    }

    /// The same position on the level as it is turned.
    pub fn oriented(&self, orientation: Orientation) -> Self {
        let size = (self.boxes.width(), self.boxes.height());
        Self {
            player: orientation.square(self.player, size),
            boxes: orientation.grid(&self.boxes),
            ..*self
        }
    }

    pub(super) fn shift_box(&mut self, level: &Level, from: Square, to: Square) {
        self.boxes[from] = false;
        self.boxes[to] = true;
        self.boxes_off_goal += usize::from(level.is_goal(from));
        self.boxes_off_goal -= usize::from(level.is_goal(to));
    }
}

/// One footstep that was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub direction: Direction,
    pub pushed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Blocked {
    #[error("a wall is in the way")]
    Wall,
    #[error("the box is against a wall")]
    BoxAgainstWall,
    #[error("the box is against another box")]
    BoxAgainstBox,
}

impl Level {
    /// What a square of the board shows in this position.
    pub fn cell(&self, position: &Position, square: Square) -> Cell {
        if !self.is_inside(square) {
            return self.cells()[square];
        }
        let piece = if position.has_box(square) {
            Cell::Box
        } else if position.player() == square {
            Cell::Player
        } else {
            Cell::Floor
        };
        piece.with_goal(self.is_goal(square))
    }
}

impl Puzzle for Level {
    type Position = Position;
    type Move = Direction;
    type Played = Step;
    type Refusal = Blocked;

    fn start(&self) -> Position {
        let boxes = Grid::from_fn(self.width(), self.height(), |at| {
            self.is_inside(at) && self.cells()[at].has_box()
        });
        let off_goal = boxes.iter().filter(|&(at, &has)| has && !self.is_goal(at));
        Position {
            player: self.player_start(),
            boxes_off_goal: off_goal.count(),
            boxes,
            pushes: 0,
        }
    }

    fn apply(&self, position: &mut Position, direction: Direction) -> Result<Step, Blocked> {
        let ahead = position.player.step(direction);
        if !self.is_inside(ahead) {
            return Err(Blocked::Wall);
        }
        let pushed = position.has_box(ahead);
        if pushed {
            let beyond = ahead.step(direction);
            if !self.is_inside(beyond) {
                return Err(Blocked::BoxAgainstWall);
            }
            if position.has_box(beyond) {
                return Err(Blocked::BoxAgainstBox);
            }
            position.shift_box(self, ahead, beyond);
            position.pushes += 1;
        }
        position.player = ahead;
        Ok(Step { direction, pushed })
    }

    fn undo(&self, position: &mut Position, step: Step) {
        let player = position.player;
        if step.pushed {
            position.shift_box(self, player.step(step.direction), player);
            position.pushes -= 1;
        }
        position.player = player.step(step.direction.opposite());
    }

    /// Some levels start with every box on a goal. Their puzzle is to get back there, so a win
    /// needs at least one push.
    fn is_won(&self, position: &Position) -> bool {
        position.boxes_off_goal == 0 && position.pushes > 0
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::{Down, Left, Right, Up};
    use super::*;

    #[test]
    fn a_refused_move_says_why_and_changes_nothing() {
        let level = Level::drawn("#######|#@$$..#|#$ .  #|#######");
        let mut position = level.start();
        for (direction, why) in [
            (Up, Blocked::Wall),
            (Down, Blocked::BoxAgainstWall),
            (Right, Blocked::BoxAgainstBox),
        ] {
            assert_eq!(level.apply(&mut position, direction), Err(why));
            assert_eq!(position, level.start());
        }
    }

    #[test]
    fn standing_on_the_last_goal_is_no_win() {
        let level = Level::drawn("######|#.@$ #|######");
        let mut position = level.start();
        level.apply(&mut position, Left).unwrap();
        assert!(!level.is_won(&position));
    }

    #[test]
    fn undo_moves_a_box_only_if_the_step_pushed_it() {
        let level = Level::drawn("######|#@$ .#|######");
        let mut position = level.start();
        let steps = level.replay(&mut position, &[Right, Left]).unwrap();
        level.undo(&mut position, steps[1]);
        assert!(position.has_box(Square::new(1, 3)));
        level.undo(&mut position, steps[0]);
        assert_eq!(position, level.start());
    }

    #[test]
    fn a_level_that_starts_solved_needs_a_push() {
        let level = Level::drawn("#######|#     #|# @*  #|#######");
        let mut position = level.start();
        assert!(!level.is_won(&position));
        let there_and_back = [Right, Up, Right, Right, Down, Left];
        level.replay(&mut position, &there_and_back).unwrap();
        assert!(level.is_won(&position));
    }
}
