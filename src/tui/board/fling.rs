//! A Fling board as a picture.

use super::canvas::{Canvas, Place};
use super::{Mark, Scene, paint_floor};
use crate::fling::Board;
use crate::grid::Square;
use crate::tui::theme::Ink;

/// Four faces and seven colours make 28 different furballs before any repeats.
const FACES: [&str; 4] = ["face_calm", "face_grin", "face_wink", "face_shy"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Usual,
    Eager,
    Dizzy,
    Sad,
    Delighted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    pub place: Place,
    /// Chooses the colour and the usual face.
    pub identity: usize,
    pub mood: Mood,
    /// How far it has fallen off the board, from 0 to 1. It shrinks as it goes.
    pub fallen: f32,
    /// It is only a picture of what could happen, and has no colour.
    pub is_ghost: bool,
}

impl Ball {
    pub(super) fn at_rest(square: Square, identity: usize) -> Self {
        Self {
            place: square.into(),
            identity,
            mood: Mood::Usual,
            fallen: 0.0,
            is_ghost: false,
        }
    }

    pub(super) fn paint(self, canvas: &mut Canvas) {
        // Striding by three keeps similar hues from following one another.
        let ink = Ink::BALLS[self.identity * 3 % Ink::BALLS.len()];
        let ink = if self.is_ghost { Ink::Cursor } else { ink };
        let face = match self.mood {
            Mood::Usual => FACES[self.identity % FACES.len()],
            Mood::Eager => "face_eager",
            Mood::Dizzy => "face_dizzy",
            Mood::Sad => "face_sad",
            Mood::Delighted => "face_grin",
        };
        canvas.scaled(1.0 - self.fallen, |canvas| {
            canvas.stamp_piece(self.place, "ball", ink);
            canvas.stamp_detail(self.place, face, ink);
        });
    }
}

pub struct FlingScene {
    size: (u8, u8),
    pub balls: Vec<Ball>,
    pub focus: Square,
    pub marks: Vec<(Square, Mark)>,
}

impl FlingScene {
    /// The balls at rest, with identities in reading order.
    pub fn new(board: Board) -> Self {
        let balls = board.balls().zip(0..);
        Self {
            size: (board.width(), board.height()),
            balls: balls.map(|(at, id)| Ball::at_rest(at, id)).collect(),
            focus: Square::default(),
            marks: Vec::new(),
        }
    }
}

impl Scene for FlingScene {
    fn size(&self) -> (u8, u8) {
        self.size
    }

    fn focus(&self) -> Square {
        self.focus
    }

    fn paint(&self, canvas: &mut Canvas, visible: &[Square]) {
        for &at in visible {
            paint_floor(canvas, at, Ink::Floor);
            if !canvas.has_chequers() {
                canvas.stamp_faint(at, "vacant", Ink::Cursor);
            }
        }
        for &(at, mark) in &self.marks {
            mark.paint_below(canvas, at);
        }
        for ball in &self.balls {
            ball.paint(canvas);
        }
        for &(at, mark) in &self.marks {
            mark.paint_above(canvas, at);
        }
    }
}
