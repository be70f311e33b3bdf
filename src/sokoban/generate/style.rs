//! The look of a level: its size, its plan, its symmetry and how its goals lie.
//!
//! A style is chosen first and the search keeps to it. Left free, the search would turn every room
//! into the same kind of cramped cave, since those rate best.

use super::room::Room;
use crate::grid::Square;
use crate::recipe::Dice;
use crate::sokoban::bitboard::{Bits, Spot};

/// Two words hold ten rows of eleven squares.
pub type DraftRoom = Room<2>;
pub type Squares = Bits<2>;
const STRIDE: u8 = 12;

/// How many rectangles are tried before a room is left as it is.
const ROOM_TRIES: usize = 40;

/// Fewer boxes than this seldom get in each other's way enough for a high score.
const LOOSE_BOXES: u32 = 4;

/// The side of the classic small map, walls included.
pub const CLASSIC_SIDE: u8 = 8;

/// The least and most floor for each number of boxes, from one. With more, the positions are too
/// many to map, and the boxes too free to get in each other's way.
const FLOOR: [(u32, u32); 7] = [
    (14, 34),
    (16, 48),
    (19, 52),
    (21, 46),
    (22, 38),
    (23, 34),
    (24, 32),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FloorPlan {
    /// A block of 8 × 8, hollowed out.
    Classic,
    /// One open rectangle with pillars.
    Hall,
    /// Rectangles that overlap.
    Cave,
    /// Rectangles apart, joined by corridors.
    Chambers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Symmetry {
    None,
    Mirror,
    HalfTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goals {
    Together,
    InLine,
    /// No two side by side.
    Apart,
    /// Anywhere, but as symmetric as the walls.
    Matching,
}

/// Where the boxes start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stock {
    /// Among the goals, and up to a third of them on one: the puzzle is to shuffle them.
    Mingled,
    /// Well away from the goals: the puzzle is to get them there, and in the right order.
    Afar,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    plan: FloorPlan,
    symmetry: Symmetry,
    goals: Goals,
    stock: Stock,
    boxes: u32,
    /// The most floor in each direction.
    rows: u8,
    columns: u8,
}

impl Style {
    pub fn new(classic: bool, boxes: u32, dice: &mut Dice) -> Self {
        use {FloorPlan::*, Goals::*};
        let plan = match classic {
            true => Classic,
            false => dice.choose([Hall, Cave, Cave, Chambers, Chambers, Chambers]),
        };
        let symmetry = match plan {
            Hall => dice.choose([Symmetry::Mirror, Symmetry::HalfTurn]),
            _ => dice.choose([
                Symmetry::None,
                Symmetry::None,
                Symmetry::None,
                Symmetry::None,
                Symmetry::Mirror,
                Symmetry::HalfTurn,
            ]),
        };
        let goals = match symmetry {
            Symmetry::None => dice.choose([Together, Together, InLine, Apart]),
            _ => dice.choose([Matching, Matching, Matching, InLine]),
        };
        let stock = match (plan, goals) {
            (Cave | Chambers, Together | InLine) => {
                dice.choose([Stock::Afar, Stock::Afar, Stock::Mingled])
            }
            (Classic, Together) => dice.choose([Stock::Afar, Stock::Mingled]),
            _ => Stock::Mingled,
        };
        let (rows, columns) = match plan {
            Classic => (CLASSIC_SIDE - 2, CLASSIC_SIDE - 2),
            Hall => dice.choose([(5, 5), (5, 7), (4, 9), (6, 7), (7, 7), (5, 9)]),
            Cave => dice.choose([(5, 8), (7, 7), (8, 5), (6, 9), (4, 11), (8, 8)]),
            Chambers => dice.choose([(5, 11), (6, 9), (7, 9), (7, 11), (9, 7), (8, 10)]),
        };
        Self {
            plan,
            symmetry,
            goals,
            stock,
            boxes,
            rows,
            columns,
        }
    }

    /// The same plan and size, with the rest left to the search.
    pub fn loosened(self) -> Self {
        Self {
            symmetry: Symmetry::None,
            goals: Goals::Matching,
            stock: Stock::Mingled,
            boxes: self.boxes.max(LOOSE_BOXES),
            ..self
        }
    }

    /// A fresh room, if this throw of the dice gives one in the style.
    pub fn draft(&self, dice: &mut Dice) -> Option<DraftRoom> {
        let mut draft = DraftRoom::empty(STRIDE);
        let (least, most) = FLOOR[self.boxes as usize - 1];
        let wanted = least + dice.below((most - least) as usize) as u32;
        if self.plan == FloorPlan::Hall {
            draft.floor = self.frame();
            for _ in 0..2 + dice.below(8) {
                draft.floor -= self.balanced(Bits::only(any(draft.floor, dice)?));
            }
        }
        let mut last_door = None;
        for _ in 0..ROOM_TRIES {
            if self.plan == FloorPlan::Hall || draft.floor.count() >= wanted {
                break;
            }
            let chamber = self.chamber(dice);
            if self.plan == FloorPlan::Chambers {
                if chamber.meets(draft.floor | draft.neighbours(draft.floor)) {
                    continue;
                }
                let door = draft.square(any(chamber, dice)?);
                if let Some(other) = last_door.replace(door) {
                    let bend = Square::new(door.row, other.column);
                    draft.floor |= rectangle(door, bend) | rectangle(other, bend);
                }
            } else if !draft.floor.is_empty()
                && (chamber & draft.floor).count() != 1 + dice.below(2) as u32
            {
                continue;
            }
            draft.floor = self.balanced(draft.floor | chamber);
        }
        draft.goals = self.place_goals(&draft, dice)?;
        self.admit(draft)
    }

    /// The room with one small change, if it is still in the style.
    pub fn vary(&self, mut draft: DraftRoom, dice: &mut Dice) -> Option<DraftRoom> {
        let edge = (draft.neighbours(draft.floor) & self.frame()) - draft.floor;
        let spare = draft.floor - draft.goals;
        let mut some = |squares| Some(self.balanced(Bits::only(any(squares, dice)?)));
        let (dug, filled) = (some(edge), some(spare));
        match dice.below(10) {
            0..3 => draft.floor |= dug?,
            3..5 => draft.floor -= filled?,
            5..7 => draft.floor = (draft.floor | dug?) - filled?,
            7 => draft.goals = self.place_goals(&draft, dice)?,
            _ => {
                let near = draft.neighbours(draft.goals | draft.neighbours(draft.goals));
                let (old, new) = (any(draft.goals, dice)?, any(near & spare, dice)?);
                draft.goals = (draft.goals - self.goal_set(old)) | self.goal_set(new);
            }
        }
        self.admit(draft)
    }

    /// Tells whether a placing of the boxes will do as a start.
    pub fn start_test(&self, draft: &DraftRoom) -> impl Fn(Squares) -> bool {
        let widen = |squares| squares | draft.neighbours(squares) & draft.floor;
        let (near, most) = match self.stock {
            Stock::Mingled => (draft.goals, draft.goals.count() / 3),
            Stock::Afar => (widen(widen(draft.goals)), 0),
        };
        move |boxes| (boxes & near).count() <= most
    }

    /// The squares together with their images.
    pub fn balanced(&self, squares: Squares) -> Squares {
        let room = DraftRoom::empty(STRIDE);
        let image = |spot| {
            let Square { row, column } = room.square(spot);
            match self.symmetry {
                Symmetry::None => Square::new(row, column),
                Symmetry::Mirror => Square::new(row, self.columns + 1 - column),
                Symmetry::HalfTurn => Square::new(self.rows + 1 - row, self.columns + 1 - column),
            }
        };
        squares | room.spots(squares.into_iter().map(image))
    }

    fn admit(&self, draft: DraftRoom) -> Option<DraftRoom> {
        let DraftRoom { floor, goals, .. } = draft;
        let (least, most) = FLOOR[self.boxes as usize - 1];
        let is_whole = |squares: Squares| {
            squares
                .first()
                .is_some_and(|first| draft.region(first, squares) == squares)
        };
        let first = draft.square(goals.first()?);
        let share = |line: fn(Square) -> u8| {
            goals
                .into_iter()
                .all(|goal| line(draft.square(goal)) == line(first))
        };
        let goals_fit = match self.goals {
            Goals::Together => is_whole(goals),
            Goals::InLine => share(|at| at.row) || share(|at| at.column),
            Goals::Apart => !draft.neighbours(goals).meets(goals),
            Goals::Matching => true,
        };
        // An odd number of goals cannot always be symmetric, so those may have one more.
        let extra = u32::from(self.goals == Goals::Matching) * (self.boxes % 2);
        let fits = (self.boxes..=self.boxes + extra).contains(&goals.count())
            && (least..=most).contains(&floor.count())
            && goals.is_within(floor);
        (fits && goals_fit && is_whole(floor)).then_some(draft)
    }

    fn place_goals(&self, draft: &DraftRoom, dice: &mut Dice) -> Option<Squares> {
        let first = any(draft.floor, dice)?;
        let mut goals = self.goal_set(first);
        let at = draft.square(first);
        let line = match dice.below(2) {
            0 => rectangle(Square::new(at.row, 1), Square::new(at.row, self.columns)),
            _ => rectangle(Square::new(1, at.column), Square::new(self.rows, at.column)),
        };
        while goals.count() < self.boxes {
            let beside = draft.neighbours(goals);
            let allowed = match self.goals {
                Goals::Together => beside,
                Goals::InLine => beside & line,
                Goals::Apart => draft.floor - beside,
                Goals::Matching => draft.floor,
            };
            goals |= self.goal_set(any((allowed & draft.floor) - goals, dice)?);
        }
        Some(goals)
    }

    /// The goals that come and go with this one.
    fn goal_set(&self, goal: Spot) -> Squares {
        match self.goals {
            Goals::Matching => self.balanced(Bits::only(goal)),
            _ => Bits::only(goal),
        }
    }

    fn frame(&self) -> Squares {
        rectangle(Square::new(1, 1), Square::new(self.rows, self.columns))
    }

    fn chamber(&self, dice: &mut Dice) -> Squares {
        let (height, width) = dice.choose([(2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (3, 4), (4, 3)]);
        let mut start = |room: u8, length: u8| 1 + dice.below((room - length + 1).into()) as u8;
        let (top, left) = (start(self.rows, height), start(self.columns, width));
        rectangle(
            Square::new(top, left),
            Square::new(top + height - 1, left + width - 1),
        )
    }
}

/// The rectangle with these opposite corners.
fn rectangle(one: Square, other: Square) -> Squares {
    let span = |a: u8, b: u8| a.min(b)..=a.max(b);
    let row = |row| span(one.column, other.column).map(move |column| Square::new(row, column));
    DraftRoom::empty(STRIDE).spots(span(one.row, other.row).flat_map(row))
}

pub fn any(squares: Squares, dice: &mut Dice) -> Option<Spot> {
    squares
        .into_iter()
        .nth(dice.below(squares.count() as usize))
}
