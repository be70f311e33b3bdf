//! A game in progress as it is written. Each line leaves out the opening that it shares with the
//! line before it, so the file grows with the tree and not with the sum of its lines.

use serde::{Deserialize, Serialize};

use crate::play::{Attempt, LineTree, MAX_MOVES, PlayLine, Timeline};
use crate::sokoban::lurd;
use crate::text;

/// More than the game writes: a full tree, and the longest paste as the present line and as
/// another window's. Shared openings could make a small file expand to far more.
const MOST_MOVES_READ: usize = 4 * MAX_MOVES + 2 * lurd::MAX_MOVES;

#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct GameText {
    lines: Vec<LineText>,
    attempts: Vec<Attempt>,
    attempt: usize,
    done: usize,
    retraced: bool,
    last_win: usize,
}

#[derive(PartialEq, Eq, Serialize, Deserialize)]
struct LineText {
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

/// Each move of a text such as `|r|u,l,l`, and whether it continues an undo step.
pub fn steps(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let signs = text.matches(['|', ',']);
    text.split(['|', ','])
        .skip(1)
        .zip(signs.map(|sign| sign == ","))
}

impl LineText {
    fn new<Move: Copy + Eq>(
        line: &PlayLine<Move>,
        previous: Option<&PlayLine<Move>>,
        write_move: fn(Move, &mut String),
    ) -> Self {
        let step =
            |line: &PlayLine<Move>, at: usize| Some((*line.moves.get(at)?, line.continues[at]));
        let is_shared = |&at: &usize| previous.and_then(|it| step(it, at)) == step(line, at);
        let shared = (0..line.moves.len()).take_while(is_shared).count();
        let mut moves = String::new();
        for (&action, &continues) in line.moves.iter().zip(&line.continues).skip(shared) {
            moves.push(if continues { ',' } else { '|' });
            write_move(action, &mut moves);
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

    fn read<'a, Move: Copy>(
        &'a self,
        previous: Option<&PlayLine<Move>>,
        read_move: fn(&'a str) -> Option<Move>,
    ) -> Option<PlayLine<Move>> {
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
            line.moves.push(read_move(word)?);
            line.continues.push(continues);
        }
        (!line.moves.is_empty() && line.own <= line.moves.len()).then_some(line)
    }
}

impl GameText {
    pub fn new<Move: Copy + Ord>(
        timeline: &Timeline<Move>,
        write_move: fn(Move, &mut String),
    ) -> Self {
        let lines = timeline.tree.lines();
        let previous = |at: usize| at.checked_sub(1).map(|at| &*lines[at]);
        let line = |at: usize| LineText::new(&lines[at], previous(at), write_move);
        Self {
            lines: (0..lines.len()).map(line).collect(),
            attempts: timeline.attempts.clone(),
            attempt: timeline.attempt,
            done: timeline.done,
            retraced: timeline.retraced,
            last_win: timeline.last_win,
        }
    }

    fn lines<'a, Move: Copy>(
        &'a self,
        read_move: fn(&'a str) -> Option<Move>,
    ) -> Option<Vec<PlayLine<Move>>> {
        let (mut lines, mut room) = (Vec::new(), MOST_MOVES_READ);
        for line in &self.lines {
            let line = line.read(lines.last(), read_move)?;
            room = room.checked_sub(line.moves.len())?;
            lines.push(line);
        }
        Some(lines)
    }

    /// Whether it reads, if every word in it is a move.
    pub fn is_well_formed(&self) -> bool {
        self.lines(|_| Some(())).is_some()
    }

    /// If the player's place is on no line, the game is at the start. The moves may be illegal.
    pub fn read<'a, Move: Copy + Ord>(
        &'a self,
        read_move: fn(&'a str) -> Option<Move>,
    ) -> Option<Timeline<Move>> {
        let timeline = Timeline {
            tree: LineTree::from_iter(self.lines(read_move)?),
            attempts: self.attempts.clone(),
            attempt: self.attempt,
            done: self.done,
            retraced: self.retraced,
            last_win: self.last_win,
        };
        Some(match timeline.is_consistent() {
            true => timeline,
            false => Timeline::before(timeline.tree),
        })
    }

    /// As [`Timeline::is_under_way`].
    pub fn is_under_way(&self) -> bool {
        self.lines.iter().any(|it| it.visited > self.last_win)
    }
}
