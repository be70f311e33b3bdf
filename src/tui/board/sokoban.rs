//! A Sokoban board as a picture.

use super::canvas::{Canvas, Place};
use super::{Mark, Scene, paint_floor};
use crate::grid::{Direction, Grid, Square};
use crate::sokoban::{Cell, Level, Position, Step};
use crate::tui::theme::{Ink, Shade};

pub struct SokobanScene<'a> {
    cells: Grid<Cell>,
    /// Says which squares have a floor. Without it, all do.
    level: Option<&'a Level>,
    pub dead_squares: Option<&'a Grid<bool>>,
    pub facing: Direction,
    /// The step that the player is taking, and how far along it is, from 0 to 1.
    pub stride: Option<(Step, f32)>,
    /// Whether what moves is only a picture of what could happen.
    pub has_ghosts: bool,
    pub focus: Square,
    pub marks: Vec<(Square, Mark)>,
}

impl<'a> SokobanScene<'a> {
    /// Any cells at all, whether or not they make a level.
    pub fn sketch(cells: Grid<Cell>) -> Self {
        Self {
            cells,
            level: None,
            dead_squares: None,
            facing: Direction::Down,
            stride: None,
            has_ghosts: false,
            focus: Square::default(),
            marks: Vec::new(),
        }
    }

    pub fn new(level: &'a Level, position: &Position) -> Self {
        let cells = Grid::from_fn(level.width(), level.height(), |at| level.cell(position, at));
        Self {
            level: Some(level),
            focus: position.player(),
            ..Self::sketch(cells)
        }
    }

    fn is_wall(&self, square: Square) -> bool {
        self.cells.get(square) == Some(&Cell::Wall)
    }

    fn paint_ground(&self, canvas: &mut Canvas, at: Square) {
        let under_wall = self.is_wall(at.step(Direction::Up));
        if self.is_wall(at) {
            canvas.stamp_solid(at, "wall", Ink::Wall);
            if !under_wall {
                canvas.stamp(at, "wall_top", Ink::Wall);
            }
            if !self.is_wall(at.step(Direction::Down)) {
                canvas.stamp(at, "wall_foot", Ink::Wall);
            }
        } else if self.level.is_none_or(|level| level.is_inside(at)) {
            let is_dead = self.dead_squares.is_some_and(|dead| dead[at]);
            paint_floor(canvas, at, if is_dead { Ink::Dead } else { Ink::Floor });
            if is_dead {
                canvas.stamp_faint(at, "dead", Ink::Dead);
            } else if under_wall {
                canvas.stamp(at, "shadow", Ink::Floor);
            }
        }
    }

    /// How far the step under way has carried what stands on this square.
    fn carried(&self, at: Square) -> Option<Place> {
        let (step, part) = self.stride?;
        let has_player = |at| self.cells.get(at).is_some_and(|cell| cell.has_player());
        let is_pushed = step.pushed && has_player(at.step(step.direction.opposite()));
        (has_player(at) || is_pushed).then(|| Place::from(at).shifted(step.direction, part))
    }

    /// Draws what stands on a square. A marked box takes the mark's colour.
    fn paint_piece(&self, canvas: &mut Canvas, at: Square, mark: Option<Mark>) {
        const PLAYER: [&str; 4] = ["player_up", "player_left", "player_right", "player_down"];
        let carried = self.carried(at).filter(|_| canvas.has_pixels());
        let place = carried.unwrap_or(at.into());
        let tint = mark.map(Mark::ink);
        match self.cells[at] {
            Cell::Box if mark == Some(Mark::Dim) => canvas.stamp_dim(at, "box", Ink::Box),
            Cell::BoxOnGoal if mark == Some(Mark::Dim) => {
                canvas.stamp_dim(at, "box_on_goal", Ink::Placed)
            }
            Cell::Box | Cell::BoxOnGoal if self.has_ghosts => {
                canvas.stamp_piece(place, "ghost", tint.unwrap_or(Ink::Cursor))
            }
            Cell::Floor | Cell::Wall | Cell::Goal => {}
            Cell::Box => canvas.stamp_piece(place, "box", tint.unwrap_or(Ink::Box)),
            Cell::BoxOnGoal => {
                canvas.stamp_piece(place, "box_on_goal", tint.unwrap_or(Ink::Placed))
            }
            cell @ (Cell::Player | Cell::PlayerOnGoal) => {
                canvas.stamp_piece(place, PLAYER[self.facing as usize], Ink::Player);
                if cell.has_goal() && carried.is_none() {
                    canvas.stamp_detail(at, "goal_under", Ink::Goal);
                }
            }
        }
    }
}

impl Scene for SokobanScene<'_> {
    fn size(&self) -> (u8, u8) {
        (self.cells.width(), self.cells.height())
    }

    fn focus(&self) -> Square {
        self.focus
    }

    fn paint(&self, canvas: &mut Canvas, visible: &[Square]) {
        let mut tints = self.cells.map(|_| None);
        let mut crossed = self.cells.map(|_| false);
        let marks = self.marks.iter().filter(|it| self.cells.contains(it.0));
        for &at in visible {
            self.paint_ground(canvas, at);
        }
        for &(at, mark) in marks.clone() {
            if !self.is_wall(at) {
                mark.paint_below(canvas, at);
            }
            crossed[at] |= matches!(mark, Mark::Path(_) | Mark::WrongPath(_));
            if matches!(mark, Mark::Chosen | Mark::Hint | Mark::Blame | Mark::Dim) {
                tints[at] = Some(mark);
            }
        }
        for &at in visible {
            let cell = self.cells[at];
            if cell == Cell::Goal || cell.has_goal() && self.carried(at).is_some() {
                let sprite = if crossed[at] { "goal_under" } else { "goal" };
                canvas.stamp(at, sprite, Ink::Goal);
            }
        }
        for &at in visible {
            self.paint_piece(canvas, at, tints[at]);
        }
        for &(at, mark) in marks {
            let cell = self.cells[at];
            let is_taken = cell.has_player() || cell.has_box();
            let is_shown = match mark {
                // A path may cross the player's square, and must not hide who stands there.
                Mark::Path(_) | Mark::WrongPath(_) | Mark::Reachable | Mark::Ghost => !is_taken,
                // A ring would swell a small box, whose tint is mark enough.
                Mark::Chosen | Mark::Hint | Mark::Blame if cell.has_box() => {
                    canvas.is_roomy() || !canvas.has_pixels()
                }
                _ => true,
            };
            if is_shown {
                mark.paint_above(canvas, at);
            } else if mark == Mark::Ghost {
                canvas.ring(at, mark.ink(), Shade::Dark);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;
    use ratatui::layout::Rect;

    use super::*;
    use crate::tui::board::Viewport;
    use crate::tui::theme::Theme;

    #[test]
    fn the_seven_kinds_of_square_differ_in_every_look_and_size() {
        let kinds = " #.$*@+".chars().filter_map(Cell::from_symbol);
        for theme in Theme::all() {
            for width in 2..=16u16 {
                let area = Rect::new(0, 0, width, width.div_ceil(2));
                let mut seen = Vec::new();
                for cell in kinds.clone() {
                    let mut buffer = Buffer::empty(area);
                    let scene = SokobanScene::sketch(Grid::from_fn(1, 1, |_| cell));
                    Viewport::default().draw(&scene, area, &mut buffer, &theme);
                    theme.finish(&mut buffer);
                    assert!(!seen.contains(&buffer), "{cell:?} at {width}");
                    seen.push(buffer);
                }
            }
        }
    }
}
