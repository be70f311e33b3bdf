//! A clue that the player has been given, and whether they have met it.
//!
//! What every win from a position must do is still to be done from any later position, until it is
//! met. So a clue holds on every line that starts with the moves that it was given after.

use super::game::Shift;
use super::{Game, History};
use crate::clue::{Clue, Fact};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClueStatus {
    Open,
    /// The latest push met it.
    JustMet,
    /// It was met before that, or the level is won.
    Past,
}

pub struct GivenClue<G: Game> {
    pub clue: Clue,
    /// The moves up to the last push before it was given.
    after: Vec<G::Played>,
    /// It did not count as help, so an unaided attempt may see it too.
    is_free: bool,
}

impl<G: Game> GivenClue<G> {
    pub fn new(clue: Clue, history: &History<G>) -> Self {
        let played = history.played();
        let last_push = played.iter().rposition(|&it| G::is_push(it));
        Self {
            clue,
            after: played[..last_push.map_or(0, |index| index + 1)].to_vec(),
            is_free: !history.is_assisted(),
        }
    }

    /// `None` if it was not given on this line, or was help that this attempt has not had.
    pub fn status(&self, history: &History<G>) -> Option<ClueStatus> {
        let since = history.played().strip_prefix(&self.after[..])?;
        if !self.is_free && !history.is_assisted() {
            return None;
        }
        let (level, mut position) = (history.level(), history.position().clone());
        let (mut status, mut met_status) = (ClueStatus::Open, ClueStatus::JustMet);
        for &played in since.iter().rev() {
            if G::is_push(played) {
                if is_met(level, &self.clue.fact, &position, played) {
                    status = met_status;
                }
                met_status = ClueStatus::Past;
            }
            level.undo(&mut position, played);
        }
        Some(if history.is_won() {
            ClueStatus::Past
        } else {
            status
        })
    }

    /// Whether it is open, and these moves win from here without meeting it.
    pub fn is_bypassed_by(&self, history: &History<G>, solution: &[G::Move]) -> bool {
        let (level, mut position) = (history.level(), history.position().clone());
        let mut meets = |&action| {
            let played = level.apply(&mut position, action);
            played.is_ok_and(|it| G::is_push(it) && is_met(level, &self.clue.fact, &position, it))
        };
        self.status(history) == Some(ClueStatus::Open) && !solution.iter().any(&mut meets)
    }
}

/// Whether this push, which led to the position, does what the fact says.
fn is_met<G: Game>(level: &G, fact: &Fact, after: &G::Position, push: G::Played) -> bool {
    let shifts = G::shifts(after, push);
    let Shift { from, to } = shifts[0];
    match *fact {
        Fact::BoxOn { square, .. } | Fact::BallOn { square, .. } => {
            shifts.iter().any(|shift| shift.to == Some(square))
        }
        Fact::Push {
            from: square,
            direction,
        } => from == square && to == Some(square.step(direction)),
        Fact::LeavesGoal(goal) => from == goal,
        Fact::LastGoal { goal, .. } => to == Some(goal) && level.is_won(after),
        Fact::BoxesOn { ref squares, .. } | Fact::BallsOn(ref squares) => {
            G::pieces(after).filter(|it| squares.contains(it)).count() == squares.len()
        }
        Fact::FirstUse { ball, square } => [ball, square]
            .iter()
            .all(|&at| shifts.iter().any(|shift| shift.from == at)),
        Fact::Fling { from: ball, into } => from == ball && shifts[1].from == into,
    }
}
