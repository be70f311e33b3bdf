//! Selecting a rectangle of the board, and then moving, turning, copying or erasing it. All of
//! that is one undo step.
//!
//! Its points are those of the sheet as it was at the start, however that grows meanwhile.

use super::document::Revision;
use super::pieces::{
    PieceBounds, Pieces, SketchPoint, around, difference, encloses, mirrored, point, square, sum,
    turned,
};
use super::sketch::{NoRoom, Sketch};
use crate::grid::Square;
use crate::tui::event::{MouseButton, MouseEventKind};
use crate::tui::keymap::{Action, Command, Keymap};

/// What has become of a selection.
#[derive(PartialEq, Eq)]
pub enum SelectionOutcome {
    Continues,
    Ended,
}

#[derive(Clone)]
struct Arrangement<P> {
    /// Everything that is not held.
    board: Pieces<P>,
    /// What has been lifted from the area. It covers whatever it is put on.
    held: Option<Vec<(SketchPoint, P)>>,
    /// Two opposite corners of the area.
    anchor: SketchPoint,
    cursor: SketchPoint,
}

impl<P: Copy> Arrangement<P> {
    fn area(&self) -> PieceBounds {
        around([self.anchor, self.cursor].into_iter())
    }

    fn lift(&mut self) {
        if self.held.is_none() {
            let area = self.area();
            let held = self.board.placed.extract_if(.., |it| encloses(&area, it.0));
            self.held = Some(held.collect());
        }
    }

    fn carry(&mut self, moved: impl Fn(SketchPoint) -> SketchPoint) {
        self.lift();
        self.held
            .iter_mut()
            .flatten()
            .for_each(|it| it.0 = moved(it.0));
        (self.anchor, self.cursor) = (moved(self.anchor), moved(self.cursor));
    }

    /// The board with what is held put down.
    fn whole(&self) -> Pieces<P> {
        let (mut whole, area) = (self.board.clone(), self.area());
        if let Some(held) = &self.held {
            whole.placed.retain(|it| !encloses(&area, it.0));
            whole.placed.extend(held);
        }
        whole
    }
}

pub struct AreaSelection<S: Sketch> {
    pub before: Revision<S>,
    now: Arrangement<S::Piece>,
    /// From its points to the squares of the sheet as it is now.
    shift: SketchPoint,
    /// Where the mouse holds the area, from the cursor.
    grip: Option<SketchPoint>,
}

impl<S: Sketch> AreaSelection<S> {
    pub fn begin(state: &Revision<S>) -> Self {
        let cursor = point(state.cursor);
        Self {
            before: state.clone(),
            now: Arrangement {
                board: state.sketch.pieces(),
                held: None,
                anchor: cursor,
                cursor,
            },
            shift: SketchPoint::default(),
            grip: None,
        }
    }

    pub fn commands(&self) -> Vec<Command> {
        let (arrows, enter) = match self.now.held {
            None => ("stretch", "pick up"),
            Some(_) => ("move", "put down"),
        };
        vec![
            Command::main(Action::GO, arrows),
            Command::main([Action::Confirm], enter),
            Command::main([Action::Back], "cancel"),
            Command::main([Action::Rotate], "turn"),
            Command::main([Action::Mirror], "mirror"),
            Command::extra([Action::Select, Action::SelectArea], enter),
            Command::extra(Action::DASH, "move it at once"),
            Command::extra([Action::Duplicate], "leave a copy here"),
            Command::extra([Action::Delete], "erase it"),
            Command::extra([Action::Undo], "cancel"),
        ]
    }

    pub fn advice(&self, keymap: &Keymap) -> String {
        let [rows, columns] = self.now.area().map(|it| it.len());
        let enter = keymap.label(Action::Confirm);
        match self.now.held {
            None => {
                format!("Selected {columns} × {rows}. Stretch it, and press {enter} to pick it up.")
            }
            Some(_) => format!("Move it, and press {enter} to put it down over whatever is there."),
        }
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let ([rows, columns], shift) = (self.now.area(), self.shift);
        let points = rows.flat_map(move |row| columns.clone().map(move |column| [row, column]));
        points.filter_map(move |point| square(sum(point, shift)))
    }

    /// Carries out one of [`Self::commands`], and draws the result in `state`.
    pub fn act(
        &mut self,
        action: Action,
        state: &mut Revision<S>,
    ) -> Result<SelectionOutcome, NoRoom> {
        let (mut next, area) = (self.now.clone(), self.now.area());
        match action {
            Action::Go(direction) | Action::Dash(direction) => {
                let (down, right) = direction.offset();
                let step = |point| sum(point, [down.into(), right.into()]);
                match next.held.is_none() && matches!(action, Action::Go(_)) {
                    true => next.cursor = step(next.cursor),
                    false => next.carry(step),
                }
                // An edge stops it as it stops the cursor, without a word.
                _ = self.show(next, state);
                return Ok(SelectionOutcome::Continues);
            }
            Action::Rotate => next.carry(|point| turned(point, &area)),
            Action::Mirror => next.carry(|point| mirrored(point, &area)),
            Action::Duplicate => {
                next.lift();
                next.board = next.whole();
            }
            Action::Delete => {
                next.lift();
                next.held = None;
                return self.show(next, state).map(|()| SelectionOutcome::Ended);
            }
            Action::Back | Action::Undo => {
                state.clone_from(&self.before);
                return Ok(SelectionOutcome::Ended);
            }
            _ if next.held.is_some() => return Ok(SelectionOutcome::Ended),
            _ => next.lift(),
        }
        self.show(next, state).map(|()| SelectionOutcome::Continues)
    }

    /// A drag selects, or moves the area if it starts there. A click elsewhere puts that down.
    pub fn mouse(
        &mut self,
        kind: MouseEventKind,
        at: Square,
        state: &mut Revision<S>,
    ) -> SelectionOutcome {
        let (mut next, at) = (self.now.clone(), difference(point(at), self.shift));
        let is_chosen = next.held.is_some() || next.anchor != next.cursor;
        match (kind, self.grip) {
            (MouseEventKind::Down(MouseButton::Left), _) => {
                self.grip = None;
                if is_chosen && encloses(&next.area(), at) {
                    self.grip = Some(difference(at, next.cursor));
                    next.lift();
                } else if next.held.is_some() {
                    return SelectionOutcome::Ended;
                } else {
                    (next.anchor, next.cursor) = (at, at);
                }
            }
            (MouseEventKind::Drag(MouseButton::Left), Some(grip)) => {
                let step = difference(at, sum(next.cursor, grip));
                next.carry(|point| sum(point, step));
            }
            (MouseEventKind::Drag(MouseButton::Left), None) if next.held.is_none() => {
                next.cursor = at
            }
            _ => {}
        }
        _ = self.show(next, state);
        SelectionOutcome::Continues
    }

    fn show(&mut self, next: Arrangement<S::Piece>, state: &mut Revision<S>) -> Result<(), NoRoom> {
        (state.sketch, self.shift) = S::of_pieces(&next.whole(), &next.area())?;
        state.cursor = square(sum(next.cursor, self.shift)).expect("the sheet holds the area");
        self.now = next;
        Ok(())
    }
}
