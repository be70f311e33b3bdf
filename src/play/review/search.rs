//! Reviewing a game: how it ends, which moves lost, and then what was wasted before that.

use std::sync::Arc;

use super::moment::{BetterMove, Misplay, ReviewMoment, Shortest};
use super::waste::WasteSearch;
use crate::explanation::Explanation;
use crate::play::played_line::PlayedLine;
use crate::play::{Coach, Game, Hint, HintSearch, LinePoint, Loss};
use crate::search::{Budget, GaveUp};

/// No one line may take more than one part in this many of the time left.
const PARTS: u32 = 6;

pub struct Review<G: Game> {
    pub pushes: usize,
    pub ending: Ending,
    /// From the start of the level.
    pub shortest: Option<Shortest>,
    /// In the order of their pushes.
    pub moments: Vec<ReviewMoment<G>>,
}

/// How the game stands after its last move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    Winnable,
    /// One of the moments is the loss.
    Lost,
    /// The level could never be won.
    Unsolvable(Explanation),
    Undecided(GaveUp),
}

/// Reviews legal moves from the start, and other `lines` that were tried on the way. It tells
/// `progress` what part of the work is done. If the budget ends, it gives what it has.
pub fn review<G: Game>(
    coach: &Coach<G>,
    moves: &[G::Move],
    lines: &[Vec<G::Move>],
    budget: &Budget,
    progress: &dyn Fn(f32),
) -> Review<G> {
    let pushes = PlayedLine::new(coach.level(), moves).pushes();
    coach.learn(moves);
    let hint = HintSearch::new(coach, moves).run(&budget.part_of_time_left(2));
    let whole = LinePoint {
        moves: moves.len(),
        pushes,
    };
    let (ending, sound) = match &hint {
        Hint::Won => (Ending::Won, Some(whole)),
        Hint::Solvable(_) => (Ending::Winnable, Some(whole)),
        Hint::Dead(loss) if loss.lost.pushes == 0 => {
            (Ending::Unsolvable(loss.explanation.clone()), None)
        }
        Hint::Dead(loss) => (Ending::Lost, loss.keep),
        Hint::Unknown(doubt) => (Ending::Undecided(doubt.why), doubt.keep),
    };
    let mut moments = match hint {
        Hint::Dead(loss) => Vec::from_iter(losing_moment(coach, moves, loss, budget)),
        _ => Vec::new(),
    };

    let lines_part = lines.len() as f32 / (lines.len() + 1) as f32 / 2.0;
    for (done, line) in lines.iter().enumerate() {
        if budget.check().is_ok()
            && !moves.starts_with(line)
            && let Hint::Dead(loss) =
                HintSearch::new(coach, line).run(&budget.part_of_time_left(PARTS))
            && loss.is_exact()
            && let Some(found) = losing_moment(coach, line, loss, budget)
            && !moments.iter().any(|it| is_same(coach.level(), it, &found))
        {
            moments.push(found);
        }
        progress(lines_part * (done + 1) as f32 / lines.len() as f32);
    }

    let mut shortest = None;
    if let Some(sound) = sound
        && let Some(win) = completed(coach, &moves[..sound.moves], budget)
    {
        let mut search = WasteSearch::new(coach, &win, sound.pushes);
        search.run(budget, &|part| {
            progress(lines_part + part * (1.0 - lines_part))
        });
        moments.extend(search.moments(budget));
        shortest = Some(search.shortest());
    }
    moments.sort_by_key(|moment| moment.push);
    Review {
        pushes,
        ending,
        shortest,
        moments,
    }
}

/// Moves that stop short of a win are judged as if the best known play followed them.
fn completed<G: Game>(
    coach: &Coach<G>,
    moves: &[G::Move],
    budget: &Budget,
) -> Option<Vec<G::Move>> {
    match HintSearch::new(coach, moves).run(&budget.part_of_time_left(PARTS)) {
        Hint::Won => Some(moves.to_vec()),
        Hint::Solvable(advice) => Some([moves, &advice.solution].concat()),
        Hint::Dead(_) | Hint::Unknown(_) => None,
    }
}

/// The push by which a line was lost, unless the level was lost from its start.
fn losing_moment<G: Game>(
    coach: &Coach<G>,
    line: &[G::Move],
    loss: Loss<G::Move>,
    budget: &Budget,
) -> Option<ReviewMoment<G>> {
    let (level, played) = (coach.level(), loss.losing_push.clone()?);
    let before = &line[..loss.lost.moves - 1];
    let hint = (loss.is_exact())
        .then(|| HintSearch::new(coach, before).run(&budget.part_of_time_left(PARTS)));
    let better = match hint {
        Some(Hint::Solvable(advice)) => {
            let (pushes, proved) = (advice.pushes, advice.optimal);
            let from = PlayedLine::new(level, before);
            let win = Shortest { pushes, proved };
            Some(BetterMove::new(level, from.end(), &advice.solution, win))
        }
        _ => None,
    };
    Some(ReviewMoment {
        line: Arc::from(&line[..loss.lost.moves]),
        moves_before: before.len(),
        push: loss.lost.pushes,
        played,
        mistake: Misplay::Lost(Box::new(loss)),
        better,
    })
}

/// Whether two moments are the same push from the same position.
fn is_same<G: Game>(level: &G, one: &ReviewMoment<G>, other: &ReviewMoment<G>) -> bool {
    let pieces = |moment: &ReviewMoment<G>| {
        Vec::from_iter(G::pieces(PlayedLine::new(level, moment.before()).end()))
    };
    one.played == other.played && pieces(one) == pieces(other)
}
