//! The moments that mattered in a game: the pushes that were wasted, and the moves that lost.

use super::played_line::PlayedLine;
use super::waste::{Waste, WasteSearch};
use super::{Coach, Game, Hint, HintSearch, Loss, Trip};
use crate::search::Budget;

/// No one line may take more than one part in this many of the time left.
const PARTS: u32 = 6;

pub struct Review<G: Game> {
    pub pushes: usize,
    pub is_won: bool,
    /// The fewest pushes known to win the level, and whether that is proved the fewest.
    pub best: Option<(usize, bool)>,
    /// In the order of their pushes.
    pub moments: Vec<ReviewMoment<G>>,
}

pub struct ReviewMoment<G: Game> {
    /// The moves from the start up to just before the push.
    pub before: Vec<G::Move>,
    /// The push's number, counted from 1.
    pub push: usize,
    /// What the player did, and what would have been better.
    pub played: Trip,
    pub better: Option<(Trip, Vec<G::Move>)>,
    pub mistake: Misplay<G::Move>,
}

impl<G: Game> ReviewMoment<G> {
    fn position(&self, level: &G) -> G::Position {
        PlayedLine::new(level, &self.before).end().clone()
    }
}

pub enum Misplay<Move> {
    /// Unless it is `proved`, this compares the best ways known before and after.
    Wasted { pushes: usize, proved: bool },
    /// `moves` lead from the start to the loss.
    Lost {
        loss: Box<Loss<Move>>,
        moves: Vec<Move>,
    },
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
    let whole = PlayedLine::new(coach.level(), moves);
    let (mut moments, mut sound) = (Vec::new(), moves.to_vec());
    coach.learn(moves);
    // Moves that stop short of a win are judged as if the best known play followed their sound part.
    let (mut judged_pushes, is_won) = (whole.pushes(), coach.level().is_won(whole.end()));
    if !is_won {
        let mut hint = HintSearch::new(coach, moves).run(&budget.part_of_time_left(2));
        if let Some(keep) = hint.rewind() {
            moments.extend(losing_move(coach, moves, hint, budget));
            (judged_pushes, sound) = (keep.pushes, moves[..keep.moves].to_vec());
            hint = HintSearch::new(coach, &sound).run(&budget.part_of_time_left(PARTS));
        }
        match hint {
            Hint::Solvable(advice) => sound.extend(advice.solution),
            Hint::Won => {}
            _ => {
                return Review {
                    pushes: whole.pushes(),
                    is_won,
                    best: None,
                    moments,
                };
            }
        }
    }

    let steps = (lines.len() + 1) as f32;
    for (done, line) in lines.iter().enumerate() {
        if budget.check().is_ok() && !moves.starts_with(line) {
            let hint = HintSearch::new(coach, line).run(&budget.part_of_time_left(PARTS));
            let found = losing_move(coach, line, hint, budget);
            let is_same = |one: &ReviewMoment<G>, other: &ReviewMoment<G>| {
                one.played == other.played
                    && one.position(coach.level()) == other.position(coach.level())
            };
            moments
                .extend(found.filter(|found| !moments.iter().any(|known| is_same(known, found))));
        }
        progress((done + 1) as f32 / steps / 2.0);
    }

    let line = PlayedLine::new(coach.level(), &sound);
    let mut waste = WasteSearch::new(coach, &line);
    let lines_part = (steps - 1.0) / steps / 2.0;
    waste.run(budget, &|part| {
        progress(lines_part + part * (1.0 - lines_part))
    });
    for Waste {
        first,
        last,
        pushes,
        proved,
    } in waste
        .found()
        .into_iter()
        .filter(|it| it.first < judged_pushes)
    {
        let (position, before) = (line.position(first), line.before_next_push(first).moves);
        let better = waste.solution(&position).map(|better| {
            let trip = coach.level().trip(&position, &better);
            let moves = better[..trip.length].to_vec();
            (trip, moves)
        });
        moments.push(ReviewMoment {
            before: sound[..before].to_vec(),
            push: first + 1,
            played: line.trip(first, last),
            better,
            mistake: Misplay::Wasted { pushes, proved },
        });
    }
    moments.sort_by_key(|moment| moment.push);
    Review {
        pushes: whole.pushes(),
        is_won,
        best: Some(waste.best_from_start()),
        moments,
    }
}

/// The moment that lost a line, if the hint for its end knows it for certain.
fn losing_move<G: Game>(
    coach: &Coach<G>,
    line: &[G::Move],
    hint: Hint<G>,
    budget: &Budget,
) -> Option<ReviewMoment<G>> {
    let Hint::Dead(loss) = hint else { return None };
    let before = line[..loss.keep.filter(|_| loss.is_exact())?.moves].to_vec();
    let better = match HintSearch::new(coach, &before).run(&budget.part_of_time_left(PARTS)) {
        Hint::Solvable(advice) => Some((advice.trip.clone(), advice.next().to_vec())),
        _ => None,
    };
    Some(ReviewMoment {
        before,
        push: loss.lost.pushes,
        played: loss.losing_push.clone()?,
        better,
        mistake: Misplay::Lost {
            moves: line[..loss.lost.moves].to_vec(),
            loss: Box::new(loss),
        },
    })
}
