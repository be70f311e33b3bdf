//! A Fling board as a picture.

use super::Scene;
use super::item::{Item, Place, Role, Size};
use super::mark::{Mark, Marking, Occupant};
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

    /// Its body and its face, among these marks.
    pub(super) fn items(self, marks: &[(Square, Mark)]) -> [Item; 2] {
        // Striding by three keeps similar hues from following one another.
        let ink = Ink::BALLS[self.identity * 3 % Ink::BALLS.len()];
        let ink = if self.is_ghost { Ink::Ghost } else { ink };
        let face = match self.mood {
            Mood::Usual => FACES[self.identity % FACES.len()],
            Mood::Eager => Sprite::FaceEager,
            Mood::Dizzy => Sprite::FaceDizzy,
            Mood::Sad => Sprite::FaceSad,
            Mood::Delighted => Sprite::FaceGrin,
        };
        let own = marks
            .iter()
            .filter(|it| self.place == it.0.into())
            .map(|it| it.1);
        let is_dim = own.clone().any(|it| it == Mark::Dim);
        let size = match self.fallen > 0.0 {
            true => Size::Part(1.0 - self.fallen),
            false if { own }.any(Mark::is_frame) => Size::Framed,
            false => Size::Full,
        };
        [(Sprite::Ball, Role::Piece), (face, Role::Detail)].map(|(sprite, role)| Item {
            size,
            ..Item::new(
                self.place,
                sprite,
                if is_dim { Role::Dim } else { role },
                ink,
            )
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
}

impl Scene for FlingScene {
    fn size(&self) -> (u8, u8) {
        self.size
    }

    fn focus(&self) -> Square {
        self.focus
    }

    fn items(&self, visible: &[Square]) -> Vec<Item> {
        let occupant = |at: Square| match self.balls.iter().any(|it| it.place == at.into()) {
            true => Occupant::Figure,
            false => Occupant::Nothing,
        };
        let marking = Marking {
            marks: &self.marks,
            occupant,
        };
        let mut items = Vec::new();
        for &at in visible {
            items.push(Item::chequer(at, Sprite::Table, Ink::Table));
            items
                .push(Item::new(at, Sprite::Vacant, Role::Overlay, Ink::Table).shaded(Shade::Dark));
        }
        marking.below(&mut items);
        items.extend(self.balls.iter().flat_map(|it| it.items(&self.marks)));
        marking.above(&mut items);
        items
    }
}
