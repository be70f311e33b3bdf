//! Gathers the reasons for a loss, and decides which are worth telling.

use std::time::Duration;

use super::plans::Fingerprint;
use super::played_line::PlayedLine;
use super::{Coach, Game, LinePoint, Loss};
use crate::explanation::{Cause, Explanation};
use crate::needed::{GivenUp, Needed, Obstacle, Upset};
use crate::search::Budget;

/// Even when the time has run out, a loss gets this long for its cause, and for what it gave up.
const LEAST_TIME_TO_EXPLAIN: Duration = Duration::from_millis(50);
const LEAST_TIME_TO_COMPARE: Duration = Duration::from_millis(200);
/// In a larger corner than this, a player cannot see that a ball must be left.
const LARGEST_PLAIN_CORNER: usize = 4;

/// The line is dead after this many `pushes`, and solvable at `keep`.
pub fn loss<G: Game>(
    coach: &Coach<G>,
    line: &PlayedLine<G>,
    keep: Option<LinePoint>,
    pushes: usize,
    budget: &Budget,
) -> Loss<G::Move> {
    let (lost, budget) = (
        line.after_push(pushes),
        budget.at_least(LEAST_TIME_TO_EXPLAIN),
    );
    let losing_push = pushes.checked_sub(1).map(|first| line.trip(first, pushes));
    let moved = losing_push
        .as_ref()
        .and_then(|trip| trip.route.last().copied());
    let mut position = line.position_at(lost);
    let (explanation, attempt) = G::explain(coach.inspector(), &position, moved, &budget);
    let mut loss = Loss {
        keep,
        lost,
        losing_push,
        explanation,
        attempt,
        dead_end: None,
        given_up: Box::new(GivenUp::from(None)),
        upset: None,
    };
    if let Some(keep) = keep.filter(|_| loss.is_exact() && coach.warning(&position).is_none()) {
        compare(
            &mut loss,
            coach,
            line,
            keep,
            &budget.at_least(LEAST_TIME_TO_COMPARE),
        );
    }
    _ = line.level.replay(&mut position, &loss.attempt.moves);
    loss.dead_end = coach.warning(&position);
    loss
}

/// Where the cause is hard to see, adds how the losing push differs from a win.
fn compare<G: Game>(
    loss: &mut Loss<G::Move>,
    coach: &Coach<G>,
    line: &PlayedLine<G>,
    keep: LinePoint,
    budget: &Budget,
) {
    let (before, losing) = (line.position_at(keep), line.played_at(keep));
    let Some(win) = coach.proof(&before, Fingerprint::of::<G>(&before)) else {
        return;
    };
    let Explanation {
        cause,
        pieces,
        area,
        ..
    } = &loss.explanation;
    if matches!(
        cause,
        Cause::Search | Cause::Corner | Cause::UnclearedCorner | Cause::UnmovedBall
    ) {
        *loss.given_up = line.level.given_up(&before, &win.moves, losing, budget);
    }
    // Balls that are plainly stranded are a better reason than anything that is not about them.
    if *cause == Cause::UnmovedBall || *cause == Cause::Corner && area.len() <= LARGEST_PLAIN_CORNER
    {
        let stranded = |it: &Needed<_>| it.left_over.and(it.parted_balls());
        let told = &mut loss.given_up.told;
        told.take_if(|it| stranded(it).is_none_or(|[ball, _]| !pieces.contains(&ball)));
    }
    let told = loss.given_up.told.as_ref();
    if let Some(moves) = told.and_then(|it| it.attempt.clone()) {
        loss.attempt.moves = moves;
    }
    let obstacle = told.and_then(|it| it.obstacle.as_ref());
    let is_drawn = matches!(obstacle, Some(Obstacle::Sticks | Obstacle::CutOff { .. }));
    if matches!(
        cause,
        Cause::Search | Cause::Obstruction | Cause::SealedArea | Cause::CrowdedGoals
    ) && !is_drawn
    {
        // A star on a box cannot stand for its square, and must not hide that the box is to blame.
        let has_box = |square| G::pieces(&line.position_at(loss.lost)).any(|at| at == square);
        let can_show = |upset: &Upset| match *upset {
            Upset::BlocksPlayer(square) | Upset::GoesElsewhere(square) => !has_box(square),
            Upset::BlocksBox(other) | Upset::TooEarly(other) => {
                pieces.len() == 2 || !pieces.contains(&other)
            }
        };
        loss.upset = line
            .level
            .upset(&before, &win.moves, losing)
            .filter(can_show);
    }
}
