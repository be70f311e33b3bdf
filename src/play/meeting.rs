//! Where a forward line and a reverse one meet: the boxes stand alike, and the one's player can walk
//! to the other's. The forward moves, that walk and the pulls taken back are then a solution.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::plans::Fingerprint;
use super::{Game, History, LineTree, PlayLine};
use crate::collection::Notation;
use crate::grid::{Direction, Square};
use crate::sokoban::reverse::{self, BackMove, Reverse};
use crate::sokoban::{Level, Position, Step, path};

/// Many lines may pass one position. So many of the shortest are looked at for an unaided one.
const MOST_CANDIDATES: usize = 32;

#[derive(Clone, Debug)]
pub struct Meeting {
    pub solution: Vec<Step>,
    pub is_assisted: bool,
    /// The forward line, unless they meet at the start, and how many of the solution's moves are its.
    line: Option<usize>,
    forward_moves: usize,
}

/// Every position after a push along the lines of one side of a level, by where its boxes stand.
pub struct PositionIndex<G: Game> {
    level: G,
    tree: LineTree<G::Move>,
    points: FxHashMap<Fingerprint, Vec<Point<G::Move>>>,
}

struct Point<Move> {
    line: Arc<PlayLine<Move>>,
    moves: usize,
    pushes: usize,
    player: Square,
}

/// The way along a line to a meeting.
struct Approach<'a, Move> {
    line: usize,
    moves: &'a [Move],
    is_own: bool,
}

impl<G: Game<Position = Position>> PositionIndex<G> {
    pub fn of(history: &History<G>) -> Self {
        let (level, tree) = (history.level().clone(), history.timeline().tree.clone());
        let mut points: FxHashMap<_, Vec<_>> = FxHashMap::default();
        // The fingerprint after each number of moves on the way to the position.
        let mut fingerprints = vec![Fingerprint::of::<G>(&level.start())];
        tree.walk(&level, |line, position, played| {
            let (moves, last) = (played.len(), played[played.len() - 1]);
            fingerprints.truncate(moves);
            let mut fingerprint = fingerprints[moves - 1];
            if G::is_push(last) {
                fingerprint.toggle::<G>(position, last);
                points.entry(fingerprint).or_default().push(Point {
                    line: Arc::clone(line),
                    moves,
                    pushes: position.pushes(),
                    player: position.player(),
                });
            }
            fingerprints.push(fingerprint);
        });
        Self {
            level,
            tree,
            points,
        }
    }

    /// The best way to a position like this one: an unaided one if there is any, and the shortest.
    fn approach(&self, floor: &Level, position: &Position) -> Option<Approach<'_, G::Move>> {
        let points = self.points.get(&Fingerprint::of::<G>(position))?;
        let reach = path::reach(floor, position);
        let mut points = Vec::from_iter(points.iter().filter(|point| reach[point.player]));
        points.sort_by_key(|point| (point.pushes, point.moves));
        let approaches = points
            .into_iter()
            .take(MOST_CANDIDATES)
            .filter_map(|point| {
                let moves = &point.line.moves[..point.moves];
                let line = self
                    .tree
                    .through(moves)
                    .iter()
                    .max_by_key(|line| line.own)?;
                let (line, is_own) = (line.number, line.own >= moves.len());
                Some(Approach {
                    line,
                    moves,
                    is_own,
                })
            });
        approaches.min_by_key(|it| !it.is_own)
    }
}

impl PositionIndex<Level> {
    /// How the backward position meets these forward lines, or the level's start.
    pub fn meeting(&self, backward: &History<Reverse>) -> Option<Meeting> {
        let (position, pulls) = (backward.position(), backward.played());
        let approach = match backward.is_won() {
            true => None,
            false => Some(
                self.approach(&self.level, position)
                    .filter(|_| position.pushes() > 0)?,
            ),
        };
        let moves = approach.as_ref().map_or(&[][..], |it| it.moves);
        Some(Meeting {
            solution: join(backward.level(), moves, pulls)?,
            is_assisted: backward.is_assisted() || approach.as_ref().is_some_and(|it| !it.is_own),
            line: approach.map(|it| it.line),
            forward_moves: moves.len(),
        })
    }
}

impl PositionIndex<Reverse> {
    /// How the forward position meets these reverse lines.
    pub fn meeting(&self, forward: &History<Level>) -> Option<Meeting> {
        let approach = self.approach(forward.level(), forward.position());
        let approach = approach.filter(|_| !forward.is_won())?;
        Some(Meeting {
            solution: join(&self.level, &forward.moves(), approach.moves)?,
            is_assisted: forward.is_assisted() || !approach.is_own,
            line: forward.line().map(|line| line.number),
            forward_moves: forward.played().len(),
        })
    }
}

/// The solution is replayed, so two positions that only share a fingerprint do no harm.
fn join(reverse: &Reverse, forward: &[Direction], backward: &[BackMove]) -> Option<Vec<Step>> {
    let backward = &backward[..=backward.iter().rposition(|it| it.is_pull())?];
    let level = reverse.forward();
    let [here, there] = [
        History::after(level, forward).position().clone(),
        History::after(reverse, backward).position().clone(),
    ];
    let mut moves = [forward, &path::walk(level, &here, there.player())?].concat();
    moves.extend(reverse::forward_moves(backward));
    level.winning_part(&moves)
}

impl Meeting {
    /// Plays the solution in the forward history that it was found for, with all that follows the
    /// meeting as one undo step. Returns how many moves came before that.
    pub fn play(&self, history: &mut History<Level>) -> usize {
        match self.line {
            Some(line) => history.switch_to(line, self.forward_moves),
            None => _ = history.rewind(0),
        }
        if self.is_assisted {
            history.match_help(true);
        }
        let rest = self.solution.iter().skip(self.forward_moves);
        _ = history.play_all(&Vec::from_iter(rest.map(|step| step.direction)));
        self.forward_moves
    }
}
