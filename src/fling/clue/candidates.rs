//! The facts of a known win, and how each looks on the board.

use super::proof::{has_all, passes};
use crate::clue::{BallRoute, Company, Fact, Stopper, WaitingBall};
use crate::fling::{Board, Fling, Flung, Roll};
use crate::grid::Square;
use crate::puzzle::Puzzle;

pub struct PlannedFact {
    pub fact: Fact,
    /// The number of flings that come before it.
    pub delay: usize,
    /// How the win brings a ball to the fact's square, if it is about one.
    pub arrival: Option<BallRoute>,
}

/// A ball on the board, as the win is played.
struct FollowedBall {
    arrival: BallRoute,
    /// The number of flings before its latest roll.
    delay: usize,
    /// Whether any fling has gone through it.
    is_touched: bool,
}

impl FollowedBall {
    fn square(&self) -> Square {
        self.arrival.stops[self.arrival.rolls()]
    }

    fn candidate(&self, fact: Fact) -> PlannedFact {
        PlannedFact {
            fact,
            delay: self.delay,
            arrival: Some(self.arrival.clone()),
        }
    }
}

pub fn candidates(board: Board, solution: &[Fling]) -> Vec<PlannedFact> {
    let played = board.replay(&mut { board }, solution).unwrap_or_default();
    let mut balls = Vec::from_iter(board.balls().map(|ball| FollowedBall {
        arrival: BallRoute {
            stops: vec![ball],
            stopper: None,
        },
        delay: 0,
        is_touched: false,
    }));
    let mut candidates = Vec::new();
    for (index, flung) in played.iter().enumerate() {
        let rolls = flung.rolls();
        let line = Vec::from_iter(rolls.iter().map(|roll| roll.from));
        for pair in line.windows(2) {
            let [one, other] = [pair[0], pair[1]].map(|square| &balls[place(&balls, square)]);
            candidates.extend(meetings(board, one, other));
            candidates.extend(meetings(board, other, one));
        }
        let plain = |fact, delay| PlannedFact {
            fact,
            delay,
            arrival: None,
        };
        let groups = line.windows(2).chain(line.windows(3));
        for group in groups.filter(|group| !has_all(board, group)) {
            candidates.push(plain(Fact::BallsOn(group.to_vec()), index - 1));
        }
        // Either ball can make the last fling, so no win depends on which.
        if index + 1 == played.len() {
            break;
        }
        let (from, into) = (line[0], line[1]);
        candidates.push(plain(Fact::Fling { from, into }, index));

        advance(&mut balls, &rolls, index);
        let has_arrived = |it: &&FollowedBall| it.delay == index && !board.has_ball(it.square());
        for ball in balls.iter().filter(has_arrived) {
            let (square, waiting) = (ball.square(), None);
            candidates.push(ball.candidate(Fact::BallOn { square, waiting }));
        }
    }
    candidates
}

fn place(balls: &[FollowedBall], square: Square) -> usize {
    let place = balls.iter().position(|ball| ball.square() == square);
    place.expect("a ball on the square")
}

/// What a fling through both shows, if it is the first to touch the one that was waiting.
fn meetings(board: Board, waiting: &FollowedBall, partner: &FollowedBall) -> Vec<PlannedFact> {
    if waiting.is_touched {
        return Vec::new();
    }
    let (ball, square) = (waiting.square(), partner.square());
    let waiting = Some(WaitingBall {
        square: ball,
        company: company(board, ball),
    });
    let arrives = (!board.has_ball(square)).then_some(Fact::BallOn { square, waiting });
    let facts = arrives.into_iter().chain([Fact::FirstUse { ball, square }]);
    facts.map(|fact| partner.candidate(fact)).collect()
}

fn advance(balls: &mut Vec<FollowedBall>, rolls: &[Roll], delay: usize) {
    let places = Vec::from_iter(rolls.iter().map(|roll| place(balls, roll.from)));
    for (roll, pair) in rolls.iter().zip(places.windows(2)) {
        let hit = &balls[pair[1]];
        let stopper = Stopper {
            ball: hit.arrival.ball(),
            square: hit.square(),
        };
        let ball = &mut balls[pair[0]];
        ball.is_touched = true;
        if let Some(stop) = roll.to.filter(|&to| to != roll.from) {
            ball.arrival.stops.push(stop);
            (ball.arrival.stopper, ball.delay) = (Some(stopper), delay);
        }
    }
    balls.remove(places[rolls.len() - 1]);
}

fn company(before: Board, ball: Square) -> Company {
    match others_in_line(before, ball) {
        0 => Company::Isolated,
        _ if before
            .flings()
            .any(|fling| passes(Flung { fling, before }, ball)) =>
        {
            Company::Usable
        }
        _ => Company::Idle,
    }
}

pub fn others_in_line(board: Board, ball: Square) -> usize {
    let in_line = |other: &Square| (other.row == ball.row) != (other.column == ball.column);
    board.balls().filter(in_line).count()
}

/// Whether a ball stands between two squares in line, which makes a fling there hard to picture.
pub fn is_cluttered(board: Board, from: Square, into: Square) -> bool {
    let detour = |ball: Square| ball.manhattan_distance(from) + ball.manhattan_distance(into);
    let mut others = board.balls().filter(|ball| ![from, into].contains(ball));
    others.any(|ball| detour(ball) == from.manhattan_distance(into))
}

/// How hard it is to see, on today's board, that the ball can get there. At 0 it is there.
pub fn obscurity(board: Board, arrival: &BallRoute) -> i32 {
    let is_blocked =
        |leg: &&[Square]| board.has_ball(leg[1]) || is_cluttered(board, leg[0], leg[1]);
    let blocked = arrival.stops.windows(2).filter(is_blocked).count();
    let stopper = arrival.stopper.filter(|it| it.square != it.ball);
    let stopper = stopper.map_or(0, |it| 1 + 4 * i32::from(board.has_ball(it.square)));
    (2 * arrival.rolls() + 2 * blocked) as i32 + stopper + 5 * i32::from(arrival.repeats_a_line())
}

pub fn mean_distance(board: Board, ball: Square) -> i32 {
    let distances = board.balls().map(|other| other.manhattan_distance(ball));
    i32::from(distances.sum::<u16>()) / (board.ball_count() as i32 - 1)
}
