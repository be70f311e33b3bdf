//! Where a screen can send the player, as data.

use std::path::PathBuf;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::editing::{EditorFile, SketchRequest};
use super::shared::form_request::FormRequest;
use super::shared::level_cursor::LevelCursor;
use super::shared::puzzle_job::PuzzleJob;
use crate::collection::{Collection, GameKind};
use crate::fling::Board;
use crate::play::Coach;
use crate::play::achievement::Day;
use crate::play::mode::TimedMode;
use crate::puzzle::Puzzle;
use crate::sokoban::Level;
use crate::sokoban::optimize::Metric;
use crate::store::{Bookmark, FileSolution};
use crate::tui::game::Playable;
use crate::tui::keymap::{Action, Command, Keymap};

pub enum Route {
    /// Several, of which the last ends on top.
    Stack(Vec<Route>),
    Menu(Menu),
    Help {
        guide: &'static str,
        commands: Vec<Command>,
        keymap: Keymap,
    },
    Settings,
    Statistics,
    Form(FormRequest),

    /// The library, with the levels that are installed under these data folders.
    Library(Vec<PathBuf>),
    /// Asks for a path.
    Open,
    File(PathBuf, Option<&'static Encoding>),
    /// Levels, or the path of a file.
    Pasted(String),
    Continue(Box<Bookmark>),
    /// A collection that has just been read, and on top the level with this index.
    Collection(Box<Collection>, Option<usize>),
    /// The cursor's collection, at the player's place in it.
    Levels(LevelCursor),
    /// The same as a plain list, at the cursor's level.
    LevelList {
        cursor: LevelCursor,
        /// The text to begin a search with.
        search: Option<String>,
    },
    Notes(LevelCursor),
    /// Replays the collection's solutions, and then makes the offer.
    Import(Arc<Collection>),
    ImportOffer {
        title: String,
        /// For each level that would gain a record, all of its solutions.
        solutions: Vec<Vec<FileSolution>>,
    },
    Calendar(GameKind, Day),
    /// Today's calendar, with its puzzle on top until that is solved.
    Daily(GameKind),
    Endless(GameKind),

    Level(LevelCursor),
    /// A level that is still being generated.
    Puzzle(PuzzleJob),
    /// The end of the cursor's stage.
    Milestone(LevelCursor),
    /// The run that was left unfinished, or else a new one from this seed.
    Timed(TimedMode, u64),
    /// The level's saved solutions. With a metric, the best of them is shortened first.
    Solutions(LevelCursor, Option<Metric>),
    Fling(Box<GameRoute<Board>>),
    Sokoban(Box<GameRoute<Level>>),

    /// The editor's list of a file's levels, and on top the level with this index, or the only one.
    Editor(Box<EditorFile>, Option<usize>),
    /// The same list alone, for a file that is yet to be read.
    EditorListOf(PathBuf),
    /// The same list alone.
    EditorList(Box<Collection>),
    /// The list of the cursor's file.
    Arrange(LevelCursor),
    /// Edits the cursor's level. Unless that is in a file, saving asks where to.
    Edit(LevelCursor),
    Sketch(Box<SketchRequest>),
    Phone,
}

impl Route {
    /// Where an action leads, on a screen that has a level chosen.
    pub fn about_level(action: Action, cursor: &LevelCursor) -> Option<Self> {
        let cursor = cursor.clone();
        Some(match action {
            Action::Confirm => Self::Level(cursor),
            Action::Replay | Action::ShortenMoves | Action::ShortenPushes => {
                Self::Solutions(cursor, action.metric())
            }
            Action::Notes => Self::Notes(cursor),
            Action::Edit => Self::Edit(cursor),
            Action::Details => Self::Arrange(cursor),
            Action::Import => Self::Import(cursor.collection),
            Action::Open => Self::Open,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Menu {
    Home,
    Game(GameKind),
    Daily,
    Timed,
}

pub type NamedSolution<G> = (&'static str, Vec<<G as Puzzle>::Move>);

/// The routes that carry a level or moves of one game.
pub enum GameRoute<G: Playable> {
    /// Plays the level from a point on a solution.
    TakeOver {
        cursor: LevelCursor,
        level: G,
        solution: Vec<G::Move>,
        moves: usize,
    },
    /// Opened from the level's own screen, with its latest wins ahead of the saved ones.
    Replay {
        cursor: LevelCursor,
        level: G,
        latest: Vec<NamedSolution<G>>,
    },
    Review {
        title: String,
        coach: Coach<G>,
        moves: Vec<G::Move>,
        /// The other lines that were tried on the way.
        lines: Vec<Vec<G::Move>>,
    },
    /// Tries a level that is being edited.
    Trial(G),
    /// Shows a solution a move at a time.
    Answer(G, Vec<G::Move>),
}

/// A game that has screens of its own.
pub trait Routed: Playable {
    fn route(route: GameRoute<Self>) -> Route;
}

impl Routed for Board {
    fn route(route: GameRoute<Self>) -> Route {
        Route::Fling(Box::new(route))
    }
}

impl Routed for Level {
    fn route(route: GameRoute<Self>) -> Route {
        Route::Sokoban(Box::new(route))
    }
}
