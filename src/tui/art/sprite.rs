//! Everything that can be drawn on a square, with its name in the files.

use crate::grid::Direction;

macro_rules! sprites {
    ($($variant:ident $name:literal),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Sprite { $($variant),+ }

        impl Sprite {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }
    };
}

sprites! {
    Floor "floor", Table "table", Vacant "vacant", Shadow "shadow", Dead "dead",
    Wall "wall", WallTop "wall_top", WallFoot "wall_foot",
    WallLeft "wall_left", WallRight "wall_right",
    Goal "goal", GoalUnder "goal_under", Box "box", BoxOnGoal "box_on_goal",
    Ghost "ghost", GhostBall "ghost_ball",
    PlayerUp "player_up", PlayerLeft "player_left",
    PlayerRight "player_right", PlayerDown "player_down",
    Ball "ball", FaceCalm "face_calm", FaceGrin "face_grin", FaceWink "face_wink",
    FaceShy "face_shy", FaceEager "face_eager", FaceDizzy "face_dizzy", FaceSad "face_sad",
    ArrowUp "arrow_up", ArrowLeft "arrow_left", ArrowRight "arrow_right", ArrowDown "arrow_down",
    PushUp "push_up", PushLeft "push_left", PushRight "push_right", PushDown "push_down",
    Wash "wash", Shade "shade", Dot "dot", DeadEnd "dead_end",
    Cross "cross", Star "star", Spark "spark",
    Hinted "hinted", Blamed "blamed", Held "held", Target "target",
    Frame "frame", Cursor "cursor",
}

/// How a drawing that serves several sprites is laid down for one of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pose {
    Upright,
    Mirrored,
    /// Clockwise, in degrees.
    Turned(f32),
}

impl Sprite {
    pub fn player(facing: Direction) -> Self {
        [
            Self::PlayerUp,
            Self::PlayerLeft,
            Self::PlayerRight,
            Self::PlayerDown,
        ][facing as usize]
    }

    pub fn arrow(way: Direction) -> Self {
        [
            Self::ArrowUp,
            Self::ArrowLeft,
            Self::ArrowRight,
            Self::ArrowDown,
        ][way as usize]
    }

    pub fn push(way: Direction) -> Self {
        [
            Self::PushUp,
            Self::PushLeft,
            Self::PushRight,
            Self::PushDown,
        ][way as usize]
    }

    /// Whether its pixels are drawn to go on top of a piece.
    pub fn goes_on_pieces(self) -> bool {
        self == Self::Star || Direction::ALL.map(Self::push).contains(&self)
    }

    /// The name of its SVG file.
    pub(super) fn drawing(self) -> Option<(&'static str, Pose)> {
        Some(match self {
            // It stands in for chequers, and an image always has those.
            Self::Vacant => return None,
            Self::WallLeft => ("wall_side", Pose::Upright),
            Self::WallRight => ("wall_side", Pose::Mirrored),
            Self::PlayerLeft => ("player_side", Pose::Mirrored),
            Self::PlayerRight => ("player_side", Pose::Upright),
            _ => match self.name().split_once('_') {
                Some((name @ ("arrow" | "push"), way)) => match way {
                    "down" => (name, Pose::Turned(90.0)),
                    "left" => (name, Pose::Mirrored),
                    "up" => (name, Pose::Turned(270.0)),
                    _ => (name, Pose::Upright),
                },
                _ => (self.name(), Pose::Upright),
            },
        })
    }
}
