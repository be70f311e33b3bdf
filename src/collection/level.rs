//! A level of either game, and what both games offer to code that reads, writes or saves them.

use std::fmt;
use std::num::ParseIntError;
use std::path::Path;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::loose_moves;
use crate::fling::{self, Board, Flung};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::sokoban::reverse::{self, BackMove, Reverse};
use crate::sokoban::{self, Step, lurd};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    Fling,
    Sokoban,
}

impl fmt::Display for GameKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Fling => "Fling",
            Self::Sokoban => "Sokoban",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyLevel {
    Fling(Board),
    Sokoban(sokoban::Level),
}

/// Runs the same code on whichever level an [`AnyLevel`] holds.
macro_rules! with_level {
    ($any:expr, |$level:ident| $body:expr) => {
        match $any {
            $crate::collection::AnyLevel::Fling($level) => $body,
            $crate::collection::AnyLevel::Sokoban($level) => $body,
        }
    };
}
pub(crate) use with_level;

impl AnyLevel {
    pub fn game(&self) -> GameKind {
        match self {
            Self::Fling(_) => GameKind::Fling,
            Self::Sokoban(_) => GameKind::Sokoban,
        }
    }

    pub fn id(&self) -> LevelId {
        with_level!(self, |level| level.id())
    }

    pub fn is_won_by(&self, moves: &str) -> bool {
        with_level!(self, |level| level.read_win(moves).is_some())
    }

    pub fn width(&self) -> u8 {
        with_level!(self, |level| level.width())
    }

    pub fn height(&self) -> u8 {
        with_level!(self, |level| level.height())
    }

    /// How many balls or boxes are in play.
    pub fn pieces(&self) -> usize {
        match self {
            Self::Fling(board) => board.ball_count(),
            Self::Sokoban(level) => level.box_count(),
        }
    }
}

impl From<Board> for AnyLevel {
    fn from(board: Board) -> Self {
        Self::Fling(board)
    }
}

impl From<sokoban::Level> for AnyLevel {
    fn from(level: sokoban::Level) -> Self {
        Self::Sokoban(level)
    }
}

/// The board as a level file holds it.
impl fmt::Display for AnyLevel {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        with_level!(self, |level| level.fmt(out))
    }
}

/// A board's identity, whatever file holds it. Saved progress is filed under it, so it must never
/// change: `docs/progress.md` specifies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct LevelId(u128);

impl LevelId {
    /// The identity of unsaved changes to a board, which are kept apart for each file that has it.
    pub fn of_draft(file: Option<&Path>, board: &str) -> Self {
        let file = file.map(Path::to_string_lossy).unwrap_or_default();
        Self::of(format!("{file}\n{board}").bytes())
    }

    /// 128-bit FNV-1a.
    fn of(bytes: impl Iterator<Item = u8>) -> Self {
        const OFFSET_BASIS: u128 = 0x6c62272e07bb014262b821756295c58d;
        const PRIME: u128 = 0x0000000001000000000000000000013b;
        let mix = |hash: u128, byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME);
        Self(bytes.fold(OFFSET_BASIS, mix))
    }
}

impl fmt::Display for LevelId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:032x}", self.0)
    }
}

impl From<LevelId> for String {
    fn from(id: LevelId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for LevelId {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, ParseIntError> {
        u128::from_str_radix(&text, 16).map(Self)
    }
}

/// A puzzle whose boards and moves can be written down. `Display` writes the board.
pub trait Notation: Puzzle + fmt::Display {
    const GAME: GameKind;

    fn id(&self) -> LevelId;

    /// Reads moves in the game's notation, with nothing around them.
    fn parse_moves(text: &str) -> anyhow::Result<Vec<Self::Move>>;

    /// Like `parse_moves`, but they may have a heading or wrapping, as pasted ones do.
    fn read_moves(text: &str) -> anyhow::Result<Vec<Self::Move>> {
        let unwrapped = |why| Self::parse_moves(&loose_moves::in_paste(text).ok_or(why)?);
        Self::parse_moves(text).or_else(unwrapped)
    }

    /// Like `read_moves`, for a list that is offered as this level's solution.
    fn read_solution(&self, text: &str) -> anyhow::Result<Vec<Self::Move>> {
        Self::read_moves(text)
    }

    /// Reads what `write_move` writes.
    fn read_move(text: &str) -> Option<Self::Move> {
        Self::parse_moves(text).ok()?.first().copied()
    }

    fn write_moves(played: &[Self::Played]) -> String;

    /// Appends a move that has not been played, and so is not known to push.
    fn write_move(action: Self::Move, out: &mut String);

    /// How many of the moves pushed something, as every fling does.
    fn pushes(played: &[Self::Played]) -> usize;

    /// The moves from the start up to the first win, if they are legal that far and reach one.
    fn winning_part(&self, moves: &[Self::Move]) -> Option<Vec<Self::Played>> {
        let mut position = self.start();
        let mut moves = moves.iter();
        let mut played = Vec::new();
        while !self.is_won(&position) {
            played.push(self.apply(&mut position, *moves.next()?).ok()?);
        }
        Some(played)
    }

    /// Like `winning_part`, for moves as they are written.
    fn read_win(&self, text: &str) -> Option<Vec<Self::Played>> {
        self.winning_part(&self.read_solution(text).ok()?)
    }
}

impl Notation for Board {
    const GAME: GameKind = GameKind::Fling;

    fn id(&self) -> LevelId {
        LevelId::of(self.to_string().bytes())
    }

    fn parse_moves(text: &str) -> anyhow::Result<Vec<Self::Move>> {
        Ok(fling::notation::parse(text)?)
    }

    fn write_moves(played: &[Flung]) -> String {
        let flings: Vec<_> = played.iter().map(|flung| flung.fling).collect();
        fling::notation::write(&flings)
    }

    fn write_move(fling: Self::Move, out: &mut String) {
        out.push_str(&fling.to_string());
    }

    fn pushes(played: &[Flung]) -> usize {
        played.len()
    }
}

impl Notation for sokoban::Level {
    const GAME: GameKind = GameKind::Sokoban;

    /// Only the squares within the player's reach count, so decoration makes no difference.
    fn id(&self) -> LevelId {
        let inside = self.cells().squares().filter(|&at| self.is_inside(at));
        let (top, left, bottom, right) = inside.fold((u8::MAX, u8::MAX, 0, 0), |edges, at| {
            let (top, left, _, right) = edges;
            (
                top.min(at.row),
                left.min(at.column),
                at.row,
                at.column.max(right),
            )
        });
        let symbol = |at| match self.is_inside(at) {
            true => self.cells()[at].symbol() as u8,
            false => b'#',
        };
        LevelId::of((top..=bottom).flat_map(|row| {
            let symbols = (left..=right).map(move |column| symbol(Square::new(row, column)));
            symbols.chain([b'\n'])
        }))
    }

    fn parse_moves(text: &str) -> anyhow::Result<Vec<Self::Move>> {
        Ok(lurd::parse(text)?)
    }

    /// A reverse line that wins is a solution, read from its end.
    fn read_solution(&self, text: &str) -> anyhow::Result<Vec<Direction>> {
        if !reverse::notation::is_reverse(text) {
            return Self::read_moves(text);
        }
        let (reversed, pulls) = (Reverse::new(self), Reverse::parse_moves(text)?);
        let mut end = reversed.start();
        let replayed = reversed.replay(&mut end, &pulls);
        replayed.map_err(|illegal| anyhow::anyhow!("in reverse mode, {illegal}"))?;
        let walk = sokoban::path::walk(self, &self.start(), end.player());
        let walk = walk.filter(|_| reversed.is_won(&end));
        let walk = walk.context("these pulls in reverse mode do not lead back to the start")?;
        Ok(walk
            .into_iter()
            .chain(reverse::forward_moves(&pulls))
            .collect())
    }

    /// A saved tree has a great many, so they bypass the reader of lists.
    fn read_move(text: &str) -> Option<Direction> {
        Direction::from_letter(text.parse().ok()?)
    }

    fn write_moves(played: &[Step]) -> String {
        lurd::write(played)
    }

    fn write_move(direction: Self::Move, out: &mut String) {
        out.push(direction.letter().to_ascii_lowercase());
    }

    fn pushes(played: &[Step]) -> usize {
        played.iter().filter(|step| step.pushed).count()
    }
}

impl Notation for Reverse {
    const GAME: GameKind = GameKind::Sokoban;

    /// Reverse lines are saved as the game of a level of their own.
    fn id(&self) -> LevelId {
        LevelId::of(format!("reverse {}", self.forward().id()).bytes())
    }

    fn parse_moves(text: &str) -> anyhow::Result<Vec<BackMove>> {
        anyhow::ensure!(
            reverse::notation::is_reverse(text),
            "moves in reverse mode start with a jump, such as []"
        );
        Ok(reverse::notation::parse(text)?)
    }

    fn read_move(text: &str) -> Option<BackMove> {
        reverse::notation::parse(text).ok()?.first().copied()
    }

    fn write_moves(played: &[BackMove]) -> String {
        reverse::notation::write(played)
    }

    fn write_move(action: BackMove, out: &mut String) {
        reverse::notation::write_move(action, out);
    }

    fn pushes(played: &[BackMove]) -> usize {
        played.iter().filter(|it| it.is_pull()).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identities_are_the_specified_hashes() {
        let corridor = sokoban::Level::drawn("#####|#@$.#|#####");
        assert_eq!(
            corridor.id().to_string(),
            "688981e6d8757277b806e92fa1386d5d"
        );
        assert_eq!(
            Board::drawn("O.O").id().to_string(),
            "866955408b20c4534ff770b086804135"
        );
    }

    #[test]
    fn decoration_makes_no_difference_to_identity() {
        let plain = sokoban::Level::drawn("#####|#@$.#|#####");
        assert_eq!(
            plain.id(),
            sokoban::Level::drawn("*|  ###| #@$.##|  ###").id()
        );
        assert_ne!(plain.id(), sokoban::Level::drawn("#####|#.$@#|#####").id());
    }
}
