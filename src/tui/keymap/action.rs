//! Everything that a key can ask for, with its name in the settings and its default keys.

use crate::grid::Direction;
use crate::sokoban::Cell;
use crate::sokoban::optimize::Metric;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Go(Direction),
    /// Flings a ball without picking it up first, or walks as far as the way is clear.
    Dash(Direction),
    Select,
    NextPiece,
    Confirm,
    Back,
    Hint,
    Solve,
    ThinkLonger,
    Undo,
    Redo,
    UndoPush,
    RedoPush,
    Restart,
    NextLevel,
    PreviousLevel,
    DeadSquares,
    Replay,
    Review,
    ShortenMoves,
    ShortenPushes,
    Pause,
    Faster,
    Slower,
    CopyLevel,
    CopyMoves,
    Save,
    Open,
    Search,
    Notes,
    PageUp,
    PageDown,
    First,
    Last,
    Settings,
    Help,
    Quit,
    Edit,
    SaveAs,
    Rename,
    Paint(Cell),
    TypeBall,
    TypeGap,
    Lines,
    Jump,
    TakeOver,
    Reverse,
    Rotate,
    Mirror,
    FitView,
    Coordinates,
    Delete,
    Filter,
    Import,
    Details,
    Duplicate,
    MoveEarlier,
    MoveLater,
    SelectArea,
    InsertRow,
    RemoveRow,
    InsertColumn,
    RemoveColumn,
    SkipAhead,
}

/// Each action with its name, which is a promise to keep, and its default keys. Two actions may
/// share a key if no screen offers both.
pub const ACTIONS: &[(Action, &str, &str)] = &[
    (Action::Go(Direction::Up), "up", "up w"),
    (Action::Go(Direction::Left), "left", "left a"),
    (Action::Go(Direction::Down), "down", "down s"),
    (Action::Go(Direction::Right), "right", "right d"),
    (Action::Dash(Direction::Up), "dash_up", "shift-up W"),
    (Action::Dash(Direction::Left), "dash_left", "shift-left A"),
    (Action::Dash(Direction::Down), "dash_down", "shift-down S"),
    (
        Action::Dash(Direction::Right),
        "dash_right",
        "shift-right D",
    ),
    (Action::Select, "select", "space"),
    (Action::NextPiece, "next_piece", "tab"),
    (Action::Confirm, "confirm", "enter"),
    (Action::Back, "back", "esc"),
    (Action::Hint, "hint", "h"),
    (Action::Solve, "solve", "H"),
    (Action::ThinkLonger, "think_longer", "t"),
    (Action::Undo, "undo", "u backspace"),
    (Action::Redo, "redo", "y ctrl-r"),
    (Action::UndoPush, "undo_push", "U"),
    (Action::RedoPush, "redo_push", "Y"),
    (Action::Restart, "restart", "r"),
    (Action::NextLevel, "next_level", "n"),
    (Action::PreviousLevel, "previous_level", "p"),
    (Action::DeadSquares, "dead_squares", "x"),
    (Action::Replay, "replay", "v"),
    (Action::Review, "review", "R"),
    (Action::ShortenMoves, "shorten_moves", "m"),
    (Action::ShortenPushes, "shorten_pushes", "M"),
    (Action::Pause, "pause", "p"),
    (Action::Faster, "faster", "+ ="),
    (Action::Slower, "slower", "-"),
    (Action::CopyLevel, "copy_level", "c"),
    (Action::CopyMoves, "copy_moves", "C"),
    (Action::Save, "save", "ctrl-s"),
    (Action::Open, "open", "o"),
    (Action::Search, "search", "/"),
    (Action::Notes, "notes", "N"),
    (Action::PageUp, "page_up", "pageup"),
    (Action::PageDown, "page_down", "pagedown"),
    (Action::First, "first", "home"),
    (Action::Last, "last", "end"),
    (Action::Settings, "settings", ","),
    (Action::Help, "help", "? f1"),
    (Action::Quit, "quit", "q"),
    (Action::Edit, "edit", "e"),
    (Action::SaveAs, "save_as", "ctrl-o"),
    (Action::Rename, "rename", "f2 ctrl-t"),
    (Action::Paint(Cell::Wall), "paint_wall", "# 1"),
    (Action::Paint(Cell::Box), "paint_box", "$ 2"),
    (Action::Paint(Cell::Goal), "paint_goal", ". 3"),
    (Action::Paint(Cell::Player), "paint_player", "@ 4"),
    (Action::Paint(Cell::Floor), "paint_floor", "- 5 delete"),
    (Action::Paint(Cell::BoxOnGoal), "paint_box_on_goal", "*"),
    (
        Action::Paint(Cell::PlayerOnGoal),
        "paint_player_on_goal",
        "+",
    ),
    (Action::TypeBall, "type_ball", "o O"),
    (Action::TypeGap, "type_gap", "x X ."),
    (Action::Lines, "lines", "b"),
    (Action::Jump, "jump", ":"),
    (Action::TakeOver, "take_over", "T"),
    (Action::Reverse, "reverse", "z"),
    (Action::Rotate, "rotate", ">"),
    (Action::Mirror, "mirror", "|"),
    (Action::FitView, "fit_view", "F"),
    (Action::Coordinates, "coordinates", "ctrl-g"),
    (Action::Delete, "delete", "delete"),
    (Action::Filter, "filter", "f"),
    (Action::Import, "import", "ctrl-l"),
    (Action::Details, "details", "ctrl-n"),
    (Action::Duplicate, "duplicate", "ctrl-d"),
    (Action::MoveEarlier, "move_earlier", "["),
    (Action::MoveLater, "move_later", "]"),
    (Action::SelectArea, "select_area", "m"),
    (Action::InsertRow, "insert_row", ")"),
    (Action::RemoveRow, "remove_row", "("),
    (Action::InsertColumn, "insert_column", "}"),
    (Action::RemoveColumn, "remove_column", "{"),
    (Action::SkipAhead, "skip_ahead", "tab"),
];

/// What the vi preset changes. `h` walks there, so the hint moves to `i`.
pub const VI: &[(Action, &str)] = &[
    (Action::Go(Direction::Up), "k up"),
    (Action::Go(Direction::Left), "h left"),
    (Action::Go(Direction::Down), "j down"),
    (Action::Go(Direction::Right), "l right"),
    (Action::Dash(Direction::Up), "K shift-up"),
    (Action::Dash(Direction::Left), "H shift-left"),
    (Action::Dash(Direction::Down), "J shift-down"),
    (Action::Dash(Direction::Right), "L shift-right"),
    (Action::Hint, "i"),
    (Action::Solve, "I"),
    (Action::PageUp, "ctrl-b pageup"),
    (Action::PageDown, "ctrl-f pagedown"),
    (Action::First, "g home"),
    (Action::Last, "G end"),
];

impl Action {
    pub const GO: [Self; 4] = [
        Self::Go(Direction::Left),
        Self::Go(Direction::Down),
        Self::Go(Direction::Up),
        Self::Go(Direction::Right),
    ];
    pub const DASH: [Self; 4] = [
        Self::Dash(Direction::Left),
        Self::Dash(Direction::Down),
        Self::Dash(Direction::Up),
        Self::Dash(Direction::Right),
    ];
    pub const UP_DOWN: [Self; 2] = [Self::Go(Direction::Up), Self::Go(Direction::Down)];
    pub const LEFT_RIGHT: [Self; 2] = [Self::Go(Direction::Left), Self::Go(Direction::Right)];

    /// What it asks for a solution to be shortened by, if it does.
    pub fn metric(self) -> Option<Metric> {
        match self {
            Self::ShortenMoves => Some(Metric::Moves),
            Self::ShortenPushes => Some(Metric::Pushes),
            _ => None,
        }
    }
}

/// Something that a screen offers just now. Keys are matched against these, and the footer and
/// the help are written from them, so the three cannot disagree.
#[derive(Clone, Debug)]
pub struct Command {
    pub actions: Vec<Action>,
    pub label: &'static str,
    pub in_footer: bool,
}

impl Command {
    /// Named in the footer, as far as there is room, and in the help.
    pub fn main(actions: impl Into<Vec<Action>>, label: &'static str) -> Self {
        Self {
            actions: actions.into(),
            label,
            in_footer: true,
        }
    }

    /// Named only in the help.
    pub fn extra(actions: impl Into<Vec<Action>>, label: &'static str) -> Self {
        Self {
            in_footer: false,
            ..Self::main(actions, label)
        }
    }

    /// Whether every player needs it, so that it is on the help's first page.
    pub fn is_basic(&self) -> bool {
        use Action::{Dash, Go, NextLevel, Redo, Solve};
        self.in_footer
            || matches!(
                self.actions[..],
                [Go(_) | Dash(_) | Redo | NextLevel | Solve, ..]
            )
    }
}
