//! What a losing fling gave up: something that every win from before it does, and that no play at
//! all does after it.

use std::cmp::Reverse;

use super::candidates::{
    Candidate, candidates, is_cluttered, mean_distance, obscurity, others_in_line,
};
use super::proof::{FactProver, has_all};
use crate::clue::{Clue, Example, Fact};
use crate::fling::futures::Futures;
use crate::fling::{Board, Fling, Flung};
use crate::grid::Square;
use crate::needed::{LeftOver, Needed, Obstacle};
use crate::puzzle::Puzzle;
use crate::search::Budget;

struct LosingFling {
    flung: Flung,
    after: Board,
    futures: Option<Futures>,
    /// The balls that never move after it, in any play and in some best play.
    unmoved: Board,
    spared: Board,
}

/// `solution` wins from `before`.
pub fn needed(
    before: Board,
    solution: &[Fling],
    fling: Fling,
    budget: &Budget,
) -> Option<Needed<Fling>> {
    let mut after = before;
    let flung = before.apply(&mut after, fling).ok()?;
    let (futures, nothing) = (Futures::of(after), after.with_bits(0));
    let loss = LosingFling {
        flung,
        after,
        unmoved: futures.as_ref().map_or(nothing, Futures::unmoved),
        spared: futures.as_ref().map_or(nothing, Futures::spared),
        futures,
    };
    let candidates = candidates(before, solution).into_iter();
    let mut stories = Vec::from_iter(candidates.map(|it| (it.delay, loss.told_by(it))));
    stories.sort_by_cached_key(|(delay, it)| Reverse(loss.clarity(it) - *delay as i32));
    let mut prover = FactProver::new(before, budget);
    let mut needed = stories
        .into_iter()
        .map(|(_, it)| it)
        .find(|it| loss.rules_out(it) && prover.is_in_every_win(before, &it.clue.fact))?;
    if let (Some(_), Some([ball, _]), Some(futures)) =
        (needed.left_over, needed.parted_balls(), &loss.futures)
    {
        needed.attempt = Some(futures.best_play_sparing(ball));
    }
    Some(needed)
}

impl LosingFling {
    fn moves(&self, ball: Square) -> bool {
        self.flung.before.has_ball(ball) && !self.after.has_ball(ball)
    }

    /// What there would be to say, if the candidate is needed and is ruled out.
    fn told_by(&self, Candidate { fact, arrival, .. }: Candidate) -> Needed<Fling> {
        let obstacle = fact
            .meeting()
            .zip(arrival.as_ref())
            .and_then(|((ball, _), arrival)| {
                let causes = [
                    (Some(ball), Obstacle::TooSoon),
                    (Some(arrival.ball()), Obstacle::PartnerMoved),
                    (arrival.stopper.map(|it| it.ball), Obstacle::StopperMoved),
                ];
                let mut causes = causes.into_iter();
                causes.find_map(|(ball, obstacle)| self.moves(ball?).then_some(obstacle))
            });
        let clue = Clue {
            example: fact.meeting().and(arrival).map(Example::Ball),
            ..Clue::certain(fact)
        };
        let mut needed = Needed {
            clue,
            obstacle,
            left_over: None,
            attempt: None,
        };
        needed.left_over = needed.parted_balls().and_then(|[ball, _]| match ball {
            _ if self.unmoved.has_ball(ball) => Some(LeftOver::Always),
            _ => self.spared.has_ball(ball).then_some(LeftOver::InBestPlay),
        });
        needed
    }

    fn never(&self, test: impl Fn(Board) -> bool) -> bool {
        let futures = self.futures.as_ref();
        futures.is_some_and(|it| !it.positions().any(test))
    }

    /// Whether no fling that passes the test is ever made, this one included.
    fn never_flings(&self, squares: [Square; 2], test: impl Fn(Flung) -> bool) -> bool {
        let can_make = |before: Board| {
            has_all(before, &squares) && before.flings().any(|fling| test(Flung { fling, before }))
        };
        !test(self.flung) && self.never(can_make)
    }

    fn rules_out(&self, needed: &Needed<Fling>) -> bool {
        let is_too_soon = needed.obstacle == Some(Obstacle::TooSoon);
        match needed.clue.fact {
            // A fling along the same line would seem to be the very one that was needed.
            Fact::FirstUse { ball, square } if is_too_soon => {
                let is_across = self.flung.fling.direction.offset().0 == 0;
                (ball.row == square.row) != is_across
            }
            Fact::FirstUse { ball, square } => self.never_flings([ball, square], |flung| {
                passes(flung, ball) && passes(flung, square)
            }),
            Fact::BallOn { square, .. } => !is_too_soon && self.never(|it| it.has_ball(square)),
            Fact::Fling {
                from,
                into,
                is_ready,
            } => {
                (!is_ready || goes(self.flung, into, from))
                    && self.never_flings([from, into], |flung| goes(flung, from, into))
            }
            Fact::BallsOn(ref squares) => self.never(|it| has_all(it, squares)),
            _ => false,
        }
    }

    /// The order in which to offer reasons. One convinces if the player can see it all: two balls
    /// with a clear line, what the fling did to one, and the other left with nothing.
    fn clarity(&self, needed: &Needed<Fling>) -> i32 {
        let (before, clue) = (self.flung.before, &needed.clue);
        let (Some([ball, _]), Some((waiting, square)), Some(arrival)) =
            (needed.parted_balls(), clue.fact.meeting(), clue.arrival())
        else {
            return match clue.fact {
                Fact::Fling { is_ready: true, .. } => 70,
                Fact::BallOn { .. } => 0,
                Fact::Fling { from, into, .. } if !is_cluttered(self.after, from, into) => -10,
                _ => -20,
            };
        };
        let consequence = match needed.left_over {
            Some(LeftOver::Always) => 50,
            Some(LeftOver::InBestPlay) => 35,
            None if self.moves(ball) => -20,
            None => 0,
        };
        let cause = match needed.obstacle {
            Some(Obstacle::StopperMoved) => 16,
            Some(_) => 24,
            None => 0,
        };
        50 + consequence + cause + mean_distance(before, ball)
            - 8 * others_in_line(self.after, ball) as i32
            - 4 * obscurity(before, arrival)
            - 20 * i32::from(is_cluttered(before, waiting, square))
    }
}

fn passes(flung: Flung, square: Square) -> bool {
    flung.rolls().iter().any(|roll| roll.from == square)
}

fn goes(flung: Flung, from: Square, into: Square) -> bool {
    flung.fling.ball == from && flung.rolls()[1].from == into
}
