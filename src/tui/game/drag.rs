//! The left mouse button on the board: presses, drops and swipes.

use ratatui::layout::Position;

use super::{BoardView, Playable};
use crate::grid::{Orientation, Square};
use crate::tui::event::{MouseButton, MouseEvent, MouseEventKind};
use crate::tui::game::hand::{Gesture, Hand};

/// The left button, while it is down.
#[derive(Clone, Copy)]
pub struct Drag {
    /// The cell and the square where it went down.
    cell: Position,
    from: Square,
    /// The last square that it was dragged over.
    last: Square,
}

impl Drag {
    /// Brings the `slot` up to date with the event, and returns the gesture that it makes, if any.
    pub fn follow<G: Playable>(
        slot: &mut Option<Self>,
        mouse: MouseEvent,
        view: &BoardView<G>,
        hand: &G::Hand,
    ) -> Option<Gesture> {
        let cell = mouse.at;
        let square = view.square_at(cell);
        let is_released = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                *slot = square.map(|from| Self {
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
        let mut drag = slot.take()?;
        drag.last = square.unwrap_or(drag.last);
        *slot = Some(drag).filter(|_| !is_released);
        if G::Hand::SWIPES && hand.is_busy() {
            return Some(swipe(drag.cell, cell, is_released, view.orientation()));
        }
        (is_released && drag.last != drag.from).then_some(Gesture::Drop(drag.last))
    }
}

/// The swipe as it would be on a board that is not turned.
fn swipe(from: Position, to: Position, is_released: bool, orientation: Orientation) -> Gesture {
    // A cell is twice as tall as it is wide.
    let seen = [
        i32::from(to.x) - i32::from(from.x),
        2 * (i32::from(to.y) - i32::from(from.y)),
    ];
    let [right, down] = orientation.inverse().offset(seen);
    Gesture::Swipe {
        right,
        down: down / 2,
        is_released,
    }
}
