//! What the first trip of a solution achieves, read off the position and the rest of the solution.

use rustc_hash::FxHashMap;

use crate::explanation::{Need, Purpose, Wait};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::sokoban::{Level, Position, path};

/// One box's run of pushes.
struct BoxRun {
    /// Where the box stands before the solution's first push.
    piece: Square,
    /// Each square that the box is pushed onto.
    route: Vec<Square>,
    /// Where the player stands for each push.
    stands: Vec<Square>,
}

impl BoxRun {
    fn end(&self) -> Square {
        self.route[self.route.len() - 1]
    }

    fn needs(&self, square: Square) -> bool {
        self.route.contains(&square) || self.stands.contains(&square)
    }
}

/// `solution` wins from `position`, with at least one push.
pub fn purpose(level: &Level, position: &Position, solution: &[Direction]) -> Purpose {
    let (runs, after) = runs(level, position, solution);
    let (first, later) = runs.split_first().expect("a push");
    let Some(resumed) = later.iter().position(|run| run.piece == first.piece) else {
        let before = later_goal(level, &after, first.end());
        return Purpose::Goal { before };
    };
    let meanwhile = &later[..resumed];

    let (could_reach, can_reach) = (path::reach(level, position), path::reach(level, &after));
    let is_new = |&at: &Square| can_reach[at] && !could_reach[at] && at != first.piece;
    let floor = Vec::from_iter(level.cells().squares().filter(is_new));
    let starts_on_new_floor = |run: &BoxRun| is_new(&run.stands[0]);
    if starts_on_new_floor(&later[0]) {
        return Purpose::Open { floor };
    }
    if let Some(run) = meanwhile.iter().find(|run| run.needs(first.piece)) {
        let last_run = later.iter().rfind(|it| it.piece == run.piece);
        let goal = last_run.unwrap_or(run).end();
        let need = match run.route.contains(&first.piece) {
            true if goal == first.piece => Need::Goal,
            true => Need::Passage,
            false => Need::Standing,
        };
        let (other, goal) = (run.piece, Some(goal).filter(|&at| !position.has_box(at)));
        return Purpose::Clear { other, need, goal };
    }
    if meanwhile.iter().any(starts_on_new_floor) {
        return Purpose::Open { floor };
    }
    let wait = match meanwhile.iter().find(|run| first.needs(run.end())) {
        Some(run) => Wait::Before(run.piece),
        None => Wait::While(later[0].piece),
    };
    Purpose::Park(Some(wait))
}

/// The solution's runs, and the position after the first.
fn runs(level: &Level, position: &Position, solution: &[Direction]) -> (Vec<BoxRun>, Position) {
    let (mut at, mut after_first) = (position.clone(), position.clone());
    let mut runs: Vec<BoxRun> = Vec::new();
    // Where each box that has moved began, by where it is now.
    let mut began = FxHashMap::default();
    for &direction in solution {
        let stand = at.player();
        if !level
            .apply(&mut at, direction)
            .is_ok_and(|step| step.pushed)
        {
            continue;
        }
        let (from, to) = (at.player(), at.player().step(direction));
        let piece = began.remove(&from).unwrap_or(from);
        began.insert(to, piece);
        match runs.last_mut() {
            Some(run) if run.piece == piece => {
                run.route.push(to);
                run.stands.push(stand);
            }
            _ => runs.push(BoxRun {
                piece,
                route: vec![to],
                stands: vec![stand],
            }),
        }
        if runs.len() == 1 {
            after_first.clone_from(&at);
        }
    }
    (runs, after_first)
}

/// An empty goal that every push onto this one needs, for the box or for the player.
fn later_goal(level: &Level, position: &Position, goal: Square) -> Option<Square> {
    let lines = Direction::ALL.map(|side| [goal.step(side), goal.step(side).step(side)]);
    let ways_in = Vec::from_iter(
        lines
            .into_iter()
            .filter(|line| line.iter().all(|&at| level.is_inside(at))),
    );
    let is_needed = |at: &Square| {
        level.is_goal(*at) && !position.has_box(*at) && ways_in.iter().all(|line| line.contains(at))
    };
    ways_in.iter().flatten().copied().find(is_needed)
}
