//! A Fling board as a picture.

use super::Scene;
use super::item::{Item, Occupant, Place, Role};
use super::mark::{Mark, Tone};
use super::marking::{MarkLook, Marking};
use crate::fling::Board;
use crate::grid::Square;
use crate::tui::art::{Ink, Shade, Sprite};

/// Four faces and seven colours make 28 different furballs before any repeats.
const FACES: [Sprite; 4] = [
    Sprite::FaceCalm,
    Sprite::FaceGrin,
    Sprite::FaceWink,
    Sprite::FaceShy,
];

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

    /// Its body and its face, in this ink or else in its own.
    pub(super) fn items(self, tint: Option<Ink>) -> [Item; 2] {
        // Striding by three keeps similar hues from following one another.
        let ink = Ink::BALLS[self.identity * 3 % Ink::BALLS.len()];
        let ink = tint.unwrap_or(if self.is_ghost { Ink::Ghost } else { ink });
        let face = match self.mood {
            Mood::Usual => FACES[self.identity % FACES.len()],
            Mood::Eager => Sprite::FaceEager,
            Mood::Dizzy => Sprite::FaceDizzy,
            Mood::Sad => Sprite::FaceSad,
            Mood::Delighted => Sprite::FaceGrin,
        };
        [(Sprite::Ball, Role::Piece), (face, Role::Detail)].map(|(sprite, role)| Item {
            scale: 1.0 - self.fallen,
            ..Item::new(self.place, sprite, role, ink)
        })
    }
}

pub struct FlingScene {
    pub size: (u8, u8),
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

    fn marking(&self) -> Marking<'_, impl Fn(Square) -> Occupant> {
        Marking::new(&self.marks, Sprite::GhostBall, |at| {
            match self.balls.iter().any(|it| it.place == at.into()) {
                true => Occupant::Ball,
                false => Occupant::Nothing,
            }
        })
    }

    /// The balls have every colour, so a mark's would be lost among them. While the coach points at
    /// a ball, the others are therefore grey. At other times only a dimmed ball changes.
    fn ball_items(&self, marking: &Marking<impl Fn(Square) -> Occupant>) -> Vec<Item> {
        let marks_on = |place: Place| self.marks.iter().filter(move |it| place == it.0.into());
        let tint = |ball: &Ball| marks_on(ball.place).find_map(|it| marking.tint(it.0));
        // A held ball and a crossed-out move are on the board while the player thinks.
        let is_pointer =
            |mark| !matches!(mark, Mark::Piece(Tone::Hand) | Mark::Arrow(..) | Mark::Dim);
        let tints_of = |ball: &Ball| marks_on(ball.place).map(|it| it.1).filter(|it| it.tints());
        let is_pointing = self.balls.iter().flat_map(tints_of).any(is_pointer);
        let ink = |ball: &Ball| {
            if !is_pointing {
                return tint(ball).filter(|&it| it == Mark::Dim).map(Mark::ink);
            }
            let is_hit =
                marks_on(ball.place).any(|it| matches!(it.1, Mark::Target(_) | Mark::Cross));
            let grey = if is_hit { Ink::Ghost } else { Ink::Dim };
            Some(tint(ball).map_or(grey, Mark::ink))
        };
        self.balls.iter().flat_map(|it| it.items(ink(it))).collect()
    }
}

impl Scene for FlingScene {
    fn size(&self) -> (u8, u8) {
        self.size
    }

    fn focus(&self) -> Square {
        self.focus
    }

    fn mark_looks(&self) -> Vec<MarkLook> {
        self.marking().looks()
    }

    fn items(&self, visible: &[Square]) -> Vec<Item> {
        let marking = self.marking();
        let mut items = Vec::new();
        for &at in visible {
            items.push(Item::chequer(at, Sprite::Table, Ink::Table));
            items
                .push(Item::new(at, Sprite::Vacant, Role::Overlay, Ink::Table).shaded(Shade::Dark));
        }
        marking.below(&mut items);
        items.extend(self.ball_items(&marking));
        marking.above(&mut items);
        items
    }
}
