//! The seven kinds of square that a board is written and drawn with.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Floor,
    Wall,
    Goal,
    Box,
    BoxOnGoal,
    Player,
    PlayerOnGoal,
}

impl Cell {
    /// Reads an XSB symbol, in any of its spellings.
    pub const fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            ' ' | '-' | '_' => Self::Floor,
            '#' => Self::Wall,
            '.' => Self::Goal,
            '$' | 'b' => Self::Box,
            '*' | 'B' => Self::BoxOnGoal,
            '@' | 'p' => Self::Player,
            '+' | 'P' => Self::PlayerOnGoal,
            _ => return None,
        })
    }

    /// The usual XSB symbol.
    pub const fn symbol(self) -> char {
        [' ', '#', '.', '$', '*', '@', '+'][self as usize]
    }

    /// The same piece, on a goal or off one. A wall stays a wall.
    pub const fn with_goal(self, has_goal: bool) -> Self {
        let [plain, on_goal] = match self {
            Self::Wall => [Self::Wall; 2],
            Self::Floor | Self::Goal => [Self::Floor, Self::Goal],
            Self::Box | Self::BoxOnGoal => [Self::Box, Self::BoxOnGoal],
            Self::Player | Self::PlayerOnGoal => [Self::Player, Self::PlayerOnGoal],
        };
        if has_goal { on_goal } else { plain }
    }

    pub const fn has_goal(self) -> bool {
        matches!(self, Self::Goal | Self::BoxOnGoal | Self::PlayerOnGoal)
    }

    pub const fn has_box(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnGoal)
    }

    pub const fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::PlayerOnGoal)
    }
}
