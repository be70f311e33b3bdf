//! What a losing fling gave up: something that every win from before it does, and that the fling
//! has put beyond any play, or at least beyond a win.

use std::cmp::Reverse;

use super::candidates::{
    PlannedFact, candidates, is_cluttered, mean_distance, obscurity, others_in_line,
};
use super::proof::{FactProver, has_all, passes};
use crate::clue::{Clue, Example, Fact};
use crate::fling::futures::{Futures, Survivors, stop};
use crate::fling::{Board, Fling, Flung, bits};
use crate::grid::Square;
use crate::needed::{BallRole, GivenUp, LeftOver, Needed, Obstacle};
use crate::puzzle::Puzzle;
use crate::search::Budget;

/// Weights for the order of reasons: one that is about two balls, each other ball that seems able to
/// partner the stranded one, and each step of an arrival that is hard to see.
const PAIR: i32 = 50;
const OTHER_PARTNER: i32 = 9;
const OBSCURITY: i32 = 6;

struct LosingFling {
    flung: Flung,
    after: Board,
    futures: Option<Futures>,
    /// The balls that never move after it, and those that the best plays leave.
    unmoved: u64,
    survivors: Survivors,
}

/// `solution` wins from the board before the fling.
pub fn given_up(flung: Flung, solution: &[Fling], budget: &Budget) -> GivenUp<Fling> {
    let (before, mut after) = (flung.before, flung.before);
    _ = before.apply(&mut after, flung.fling);
    let futures = Futures::of(after);
    let loss = LosingFling {
        flung,
        after,
        unmoved: futures.as_ref().map_or(0, Futures::unmoved),
        survivors: futures.as_ref().map(Futures::survivors).unwrap_or_default(),
        futures,
    };
    let candidates = candidates(before, solution).into_iter();
    let mut reasons = Vec::from_iter(candidates.map(|it| (it.delay, loss.told_by(it))));
    reasons.sort_by_cached_key(|(delay, it)| Reverse(loss.clarity(it) - *delay as i32));
    let mut prover = FactProver::new(before, budget);
    let (mut impossible, mut told) = (None, None);
    for (_, mut needed) in reasons.into_iter().take_while(|_| budget.check().is_ok()) {
        needed.is_impossible = loss.rules_out(&needed);
        // Another ball might still do the job of one that the fling has moved, but not in a win.
        let is_spoilt = matches!(
            needed.displaced(),
            Some(BallRole::Partner | BallRole::Stopper)
        );
        let is_wanted = needed.is_impossible || is_spoilt && told.is_none();
        if is_wanted && prover.is_in_every_win(before, &needed.clue.fact) {
            told.get_or_insert_with(|| loss.with_attempt(needed.clone()));
            if needed.is_impossible {
                impossible = Some(needed);
                break;
            }
        }
    }
    GivenUp { impossible, told }
}

impl LosingFling {
    fn moves(&self, ball: Square) -> bool {
        self.flung.before.has_ball(ball) && !self.after.has_ball(ball)
    }

    fn with_attempt(&self, needed: Needed<Fling>) -> Needed<Fling> {
        let stranded = needed.left_over.and(needed.parted_balls());
        let attempt = stranded.zip(self.futures.as_ref());
        let attempt = attempt.map(|([ball, _], futures)| futures.best_play_leaving(ball));
        Needed { attempt, ..needed }
    }

    /// What there would be to say, if the candidate is needed.
    fn told_by(&self, PlannedFact { fact, arrival, .. }: PlannedFact) -> Needed<Fling> {
        let obstacle = fact
            .meeting()
            .zip(arrival.as_ref())
            .and_then(|((ball, _), arrival)| {
                let causes = [
                    (Some(ball), BallRole::Waiting),
                    (Some(arrival.ball()), BallRole::Partner),
                    (arrival.stopper.map(|it| it.ball), BallRole::Stopper),
                ];
                causes.into_iter().find_map(|(ball, role)| {
                    let is_off = stop(self.flung, ball.filter(|&it| self.moves(it))?).is_none();
                    Some(Obstacle::Displaced { role, is_off })
                })
            });
        let clue = Clue {
            example: fact.meeting().and(arrival).map(Example::Ball),
            ..Clue::certain(fact)
        };
        let mut needed = Needed {
            clue,
            is_impossible: false,
            obstacle,
            left_over: None,
            attempt: None,
        };
        let ball = needed.parted_balls().map_or(0, |[ball, _]| bits::bit(ball));
        let fates = [
            (self.unmoved, LeftOver::Unmoved),
            (self.survivors.of_all, LeftOver::InEveryBestPlay),
            (self.survivors.of_some, LeftOver::InSomeBestPlay),
        ];
        needed.left_over = fates.into_iter().find(|it| it.0 & ball != 0).map(|it| it.1);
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
        let is_too_soon = needed.displaced() == Some(BallRole::Waiting);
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
            Fact::Fling { from, into } => {
                self.never_flings([from, into], |flung| goes(flung, from, into))
            }
            Fact::BallsOn(ref squares) => self.never(|it| has_all(it, squares)),
            _ => false,
        }
    }

    /// The order in which to offer reasons. One convinces if the player can see it all: two balls
    /// with a clear line, what the fling did to one, and the other left with nothing.
    fn clarity(&self, needed: &Needed<Fling>) -> i32 {
        let (before, clue) = (self.flung.before, &needed.clue);
        let (Some([ball, other]), Some((waiting, square)), Some(arrival)) =
            (needed.parted_balls(), clue.fact.meeting(), clue.arrival())
        else {
            return match clue.fact {
                Fact::BallOn { .. } => 0,
                Fact::Fling { from, into } if !is_cluttered(self.after, from, into) => -10,
                _ => -20,
            };
        };
        let consequence = match needed.left_over {
            Some(LeftOver::Unmoved) => 70,
            Some(LeftOver::InEveryBestPlay) => 55,
            Some(LeftOver::InSomeBestPlay) => 35,
            None if self.moves(ball) => -30,
            None => 0,
        };
        let cause = match needed.obstacle {
            Some(Obstacle::Displaced { is_off: true, .. }) => 36,
            Some(_) => 28,
            None => 0,
        };
        let meeting_place = if ball == waiting { ball } else { square };
        let is_in_line =
            |at: Square| at.row == meeting_place.row || at.column == meeting_place.column;
        let seems_unharmed = self.moves(other) && stop(self.flung, other).is_some_and(is_in_line);
        let touches =
            ball.manhattan_distance(other) == 1 || waiting.manhattan_distance(square) == 1;
        let fills_square = self.after.has_ball(square) && !before.has_ball(square);
        // What makes a true reason look false, and by how much.
        let doubts = [
            (is_cluttered(before, waiting, square), 24),
            (seems_unharmed, 24),
            (touches, 50),
            (passes(self.flung, ball), 40),
            (fills_square, 40),
            (arrival.rolls() > 0 && before.has_ball(square), 40),
        ];
        let doubt: i32 = doubts.into_iter().filter(|it| it.0).map(|it| it.1).sum();
        PAIR + consequence + cause + mean_distance(before, ball)
            - OTHER_PARTNER * others_in_line(self.after, ball) as i32
            - OBSCURITY * obscurity(before, arrival)
            - doubt
    }
}

fn goes(flung: Flung, from: Square, into: Square) -> bool {
    flung.fling.ball == from && flung.rolls()[1].from == into
}
