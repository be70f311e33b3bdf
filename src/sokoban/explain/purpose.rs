//! What the first trip of a solution achieves, read off the position and the rest of the solution.

use crate::explanation::{Purpose, PurposeKind};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::sokoban::{Level, Position, path};

/// One box's run of pushes.
struct BoxRun {
    from: Square,
    to: Square,
    /// Every square that the box or the player behind it stands on.
    needs: Vec<Square>,
    /// Where the player stands for its first push.
    approach: Square,
}

/// `solution` wins from `position`, with at least one push.
pub fn purpose(level: &Level, position: &Position, solution: &[Direction]) -> Purpose {
    let (runs, after) = runs(level, position, solution);
    let (first, later) = runs.split_first().expect("a push");
    let purpose = |kind, squares| Purpose { kind, squares };
    let Some(resumed) = later.iter().position(|run| run.from == first.to) else {
        return purpose(
            PurposeKind::Goal,
            Vec::from_iter(later_goal(level, &after, first.to)),
        );
    };

    let (could_reach, can_reach) = (path::reach(level, position), path::reach(level, &after));
    let is_new = |&at: &Square| can_reach[at] && !could_reach[at] && at != first.from;
    let opened = Vec::from_iter(level.cells().squares().filter(is_new));
    if opened.contains(&later[0].approach) {
        return purpose(PurposeKind::Open, opened);
    }
    if let Some(index) = later[..resumed]
        .iter()
        .position(|run| run.needs.contains(&first.from))
    {
        let earlier = later[..index].iter().rev();
        let now = earlier.fold(
            later[index].from,
            |at, run| if run.to == at { run.from } else { at },
        );
        return purpose(PurposeKind::Clear, vec![now]);
    }
    match later[..resumed]
        .iter()
        .any(|run| opened.contains(&run.approach))
    {
        true => purpose(PurposeKind::Open, opened),
        false => purpose(PurposeKind::Park, Vec::new()),
    }
}

/// The solution's runs, and the position after the first.
fn runs(level: &Level, position: &Position, solution: &[Direction]) -> (Vec<BoxRun>, Position) {
    let (mut at, mut after_first) = (position.clone(), position.clone());
    let mut runs: Vec<BoxRun> = Vec::new();
    for &direction in solution {
        let approach = at.player();
        if !level
            .apply(&mut at, direction)
            .is_ok_and(|step| step.pushed)
        {
            continue;
        }
        let (from, to) = (at.player(), at.player().step(direction));
        match runs.last_mut() {
            Some(run) if run.to == from => {
                run.to = to;
                run.needs.extend([approach, to]);
            }
            _ => runs.push(BoxRun {
                from,
                to,
                needs: vec![approach, to],
                approach,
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
