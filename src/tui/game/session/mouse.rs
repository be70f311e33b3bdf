//! The mouse on the board: the left button steers, the right one cancels, and the wheel undoes and
//! redoes.

use ratatui::layout::Position;

use super::Session;
use crate::grid::Square;
use crate::tui::context::Context;
use crate::tui::event::{MouseButton, MouseEvent, MouseEventKind};
use crate::tui::game::{Gesture, Playable};
use crate::tui::keymap::Action;

/// The left button, while it is down.
#[derive(Clone, Copy)]
pub struct Drag {
    /// The cell and the square where it went down.
    cell: Position,
    from: Square,
    /// The last square that it was dragged over.
    last: Square,
}

impl<G: Playable> Session<G> {
    pub fn mouse(&mut self, mouse: MouseEvent, context: &Context) {
        let gesture = match mouse.kind {
            MouseEventKind::ScrollUp => return self.act(Action::Undo, context),
            MouseEventKind::ScrollDown => return self.act(Action::Redo, context),
            MouseEventKind::Down(MouseButton::Right) => return self.act(Action::Back, context),
            kind => self.gesture(kind, Position::new(mouse.column, mouse.row)),
        };
        if let Some(gesture) = gesture {
            self.interrupt();
            if !self.history().is_won() {
                self.steer(gesture, context);
            }
        }
    }

    fn gesture(&mut self, kind: MouseEventKind, cell: Position) -> Option<Gesture> {
        let square = self.view.square_at(cell);
        let is_released = match kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.drag = square.map(|from| Drag {
                    cell,
                    from,
                    last: from,
                });
                return square.map(Gesture::Press);
            }
            MouseEventKind::Drag(MouseButton::Left) => false,
            MouseEventKind::Up(MouseButton::Left) => true,
            _ => return None,
        };
        let mut drag = self.drag.take()?;
        drag.last = square.unwrap_or(drag.last);
        self.drag = Some(drag).filter(|_| !is_released);
        if G::SWIPES && G::is_busy(&self.hand) {
            return Some(self.swipe(drag.cell, cell, is_released));
        }
        (is_released && drag.last != drag.from).then_some(Gesture::Drop(drag.last))
    }

    /// The swipe as it would be on a board that is not turned.
    fn swipe(&self, from: Position, to: Position, is_released: bool) -> Gesture {
        let to_board = self.view.orientation().inverse();
        // A cell is twice as tall as it is wide.
        let seen = [
            i32::from(to.x) - i32::from(from.x),
            2 * (i32::from(to.y) - i32::from(from.y)),
        ];
        let [right, down] = to_board.offset(seen);
        let down = down / 2;
        Gesture::Swipe {
            right,
            down,
            is_released,
        }
    }
}
