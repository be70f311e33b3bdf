//! A game in progress as it is saved. Each line leaves out the opening that it shares with the line
//! before it, so the file grows with the tree and not with the sum of its lines.

mod version_1;

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::collection::Notation;
use crate::play::{AttemptState, LineTree, MAX_MOVES, PlayLine, Timeline};
use crate::sokoban::lurd;
use crate::text;

/// More than the game ever writes: a full tree, and the longest paste as the present line and as
/// another window's. Shared openings could make a small file expand to far more.
const MOST_MOVES_READ: usize = 2 * (MAX_MOVES + lurd::MAX_MOVES);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum SavedGame {
    Lines(SavedLines),
    Version1(version_1::SavedEvents),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedLines {
    lines: Vec<SavedLine>,
    attempts: Vec<SavedAttempt>,
    attempt: usize,
    done: usize,
    retraced: bool,
    last_win: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedLine {
    number: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// How many moves it begins with that are the previous line's.
    shared: usize,
    /// The rest, each after `|` if it begins an undo step and otherwise after `,`: `|r|u,l,l`.
    moves: String,
    own: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    winnable: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost: Option<usize>,
    visited: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedAttempt {
    line: Option<usize>,
    restarted_at: usize,
    #[serde(default, skip_serializing_if = "Not::not")]
    assisted: bool,
}

/// Each move of a text such as `|r|u,l,l`, and whether it continues an undo step.
fn steps(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let signs = text.matches(['|', ',']);
    text.split(['|', ','])
        .skip(1)
        .zip(signs.map(|sign| sign == ","))
}

impl SavedLine {
    fn new<P: Notation>(line: &PlayLine<P::Move>, previous: Option<&PlayLine<P::Move>>) -> Self {
        let step =
            |line: &PlayLine<P::Move>, at: usize| Some((*line.moves.get(at)?, line.continues[at]));
        let is_shared = |&at: &usize| previous.and_then(|it| step(it, at)) == step(line, at);
        let shared = (0..line.moves.len()).take_while(is_shared).count();
        let mut moves = String::new();
        for (&action, &continues) in line.moves.iter().zip(&line.continues).skip(shared) {
            moves.push(if continues { ',' } else { '|' });
            P::write_move(action, &mut moves);
        }
        Self {
            number: line.number,
            name: line.name.clone(),
            shared,
            moves,
            own: line.own,
            winnable: line.winnable,
            lost: line.lost,
            visited: line.visited,
        }
    }

    fn read<P: Notation>(&self, previous: Option<&PlayLine<P::Move>>) -> Option<PlayLine<P::Move>> {
        let (moves, continues) =
            previous.map_or((&[][..], &[][..]), |it| (&it.moves, &it.continues));
        let mut line = PlayLine {
            number: self.number,
            name: self.name.as_deref().map(text::clean),
            moves: moves.get(..self.shared)?.to_vec(),
            continues: continues.get(..self.shared)?.to_vec(),
            own: self.own,
            winnable: self.winnable,
            lost: self.lost,
            visited: self.visited,
        };
        for (word, continues) in steps(&self.moves) {
            line.moves.push(P::read_move(word)?);
            line.continues.push(continues);
        }
        (line.own <= line.moves.len()).then_some(line)
    }
}

impl SavedLines {
    fn read<P: Notation>(&self, level: &P) -> Option<Timeline<P::Move>> {
        let (mut lines, mut room) = (Vec::new(), MOST_MOVES_READ);
        for line in &self.lines {
            let line = line.read::<P>(lines.last())?;
            room = room.checked_sub(line.moves.len())?;
            lines.push(line);
        }
        let attempt = |it: &SavedAttempt| AttemptState {
            line: it.line,
            restarted_at: it.restarted_at,
            assisted: it.assisted,
        };
        Some(Timeline {
            tree: LineTree::checked(level, lines)?,
            attempts: self.attempts.iter().map(attempt).collect(),
            attempt: self.attempt,
            done: self.done,
            retraced: self.retraced,
            last_win: self.last_win,
        })
    }
}

impl SavedGame {
    pub fn new<P: Notation>(timeline: &Timeline<P::Move>) -> Self {
        let lines = timeline.tree.lines();
        let line =
            |at: usize| SavedLine::new::<P>(&lines[at], at.checked_sub(1).map(|at| &*lines[at]));
        let attempt = |it: &AttemptState| SavedAttempt {
            line: it.line,
            restarted_at: it.restarted_at,
            assisted: it.assisted,
        };
        Self::Lines(SavedLines {
            lines: (0..lines.len()).map(line).collect(),
            attempts: timeline.attempts.iter().map(attempt).collect(),
            attempt: timeline.attempt,
            done: timeline.done,
            retraced: timeline.retraced,
            last_win: timeline.last_win,
        })
    }

    /// `None` if it is not a game of this level.
    pub fn read<P: Notation>(&self, level: &P) -> Option<Timeline<P::Move>> {
        let timeline = match self {
            Self::Lines(saved) => saved.read(level),
            Self::Version1(saved) => saved.read(level),
        };
        timeline.filter(Timeline::is_consistent)
    }

    /// As [`Timeline::is_under_way`], without the level.
    pub fn is_under_way(&self) -> bool {
        match self {
            Self::Lines(saved) => saved.lines.iter().any(|it| it.visited > saved.last_win),
            Self::Version1(saved) => saved.has_moves(),
        }
    }
}
