//! Forecasts the share of players who will give up on a level.
//!
//! The best sign of that is how much luck an aimless player would need: one who pushes at random,
//! leans towards the goals, and avoids only the plainest blunders. `docs/levels.md` has the method
//! and its accuracy. A forecast is an estimate, and nothing in this file is a proof.

use rustc_hash::FxHashMap;

use super::Level;
use super::bitboard::{
    Assignment, Bits, Distances, Floor, LevelAnalysis, Mode, Pricing, State, with_floor,
};
use super::deadlock::jammed;
use super::meter::Meter;
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::{Budget, GaveUp};

/// The aimless player is followed through this many positions, those nearest to a solution. In a
/// level that has more, straying beyond them counts as a loss.
const MOST_POSITIONS: usize = 20_000;
/// How many pushes the player makes before giving up, unless the solution takes over half of them.
const PATIENCE: usize = 200;
/// How much likelier a push is if it brings the boxes nearer to goals of their own.
const LEANING: f64 = 3.0;

/// A least-squares fit to the log-odds of failure on 374 levels, from the records of Sokoban Online
/// that Chu, Zheng and Fan published (CogSci 2025, MIT licence). Each weight multiplies ln(1 + count).
const INTERCEPT: f64 = -1.37;
const LUCK_WEIGHT: f64 = 0.48;
const OPEN_BLOCK_WEIGHT: f64 = -0.28;
const BOX_ON_GOAL_WEIGHT: f64 = 0.14;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Forecast {
    /// From 0 to 1.
    pub failure_rate: f64,
    /// The aimless player wins as often as this many tossed coins all come up heads.
    pub luck: f64,
    /// Blocks of 2 × 2 floor squares. Room to move forgives mistakes.
    pub open_blocks: u32,
    /// Boxes that start on goals, and so look finished.
    pub boxes_on_goals: u32,
}

impl Forecast {
    /// `solution` must win the level. Which one it is matters only past [`MOST_POSITIONS`].
    pub fn of(level: &Level, solution: &[Direction], budget: &Budget) -> Result<Self, GaveUp> {
        with_floor!(level, &level.start(), |floor| {
            let solution = states_along(level, &floor, solution);
            Self::of_floor(floor, solution, &mut Meter::new(budget))
        })
    }

    fn of_floor<const N: usize>(
        floor: Floor<N>,
        solution: Vec<State<N>>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let pairs = floor.squares & floor.facing(floor.squares, Direction::Right);
        let open_blocks = (pairs & floor.facing(pairs, Direction::Down)).count();
        let boxes_on_goals = (floor.starts & floor.goals).count();
        let patience = PATIENCE.max(2 * solution.len());
        let chain = MarkovChain::new(&LevelAnalysis::new(floor), solution, meter)?;
        let luck = chain.chance_of_win(patience).recip().log2();
        let log_odds = INTERCEPT
            + LUCK_WEIGHT * luck.ln_1p()
            + OPEN_BLOCK_WEIGHT * f64::from(open_blocks).ln_1p()
            + BOX_ON_GOAL_WEIGHT * f64::from(boxes_on_goals).ln_1p();
        let rounded = |value: f64| (value * 1e3).round() / 1e3;
        Ok(Self {
            failure_rate: rounded(1.0 / (1.0 + (-log_odds).exp())),
            luck: rounded(luck),
            open_blocks,
            boxes_on_goals,
        })
    }
}

/// The start, and the state after each push.
fn states_along<const N: usize>(
    level: &Level,
    floor: &Floor<N>,
    moves: &[Direction],
) -> Vec<State<N>> {
    let mut position = level.start();
    let mut states = vec![floor.state_of(&position)];
    for &direction in moves {
        let step = level.apply(&mut position, direction).expect("a legal move");
        states.extend(step.pushed.then(|| floor.state_of(&position)));
    }
    states
}

/// The aimless player's positions, of which the first is the start.
struct MarkovChain(Vec<ChainState>);

enum ChainState {
    Won,
    /// The positions that one push leads to, each with its chance. What is left of 1 is a loss.
    Pushes(Vec<(usize, f64)>),
}

impl MarkovChain {
    /// Spreads breadth first from the whole of a solution.
    fn new<const N: usize>(
        analysis: &LevelAnalysis<N>,
        solution: Vec<State<N>>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let (floor, live) = (&analysis.floor, analysis.live(Mode::Push).any());
        let distances = Distances::new(floor, &analysis.lone_box, Mode::Push, floor.goals, meter)?;
        let mut assignment = Assignment::new(distances, Pricing::Exact);
        let mut known = Vicinity::default();
        for state in solution {
            known.index_of(state);
        }
        let mut nodes = Vec::new();
        while let Some(&state) = known.states.get(nodes.len()) {
            if state.boxes == floor.goals {
                nodes.push(ChainState::Won);
                continue;
            }
            let distance = assignment.load(state.boxes, meter)?;
            let movable = Direction::ALL.map(|side| floor.movable(Mode::Push, &state, side, live));
            let (mut pushes, mut total) = (Vec::new(), 0.0);
            for from in movable.into_iter().fold(Bits::EMPTY, |all, one| all | one) {
                assignment.lift(from, meter)?;
                let sides = Direction::ALL.into_iter().zip(&movable);
                for (side, _) in sides.filter(|(_, boxes)| boxes.has(from)) {
                    let to = floor.next(from, side.opposite());
                    let boxes = state.boxes.moved(from, to);
                    if jammed(floor, boxes, live).is_within(floor.goals) {
                        let is_nearer = assignment.total_with(to) < distance;
                        let weight = if is_nearer { LEANING } else { 1.0 };
                        total += weight;
                        let next = known.index_of(floor.state(boxes, from));
                        pushes.extend(next.map(|next| (next, weight)));
                    }
                }
            }
            pushes.iter_mut().for_each(|(_, weight)| *weight /= total);
            nodes.push(ChainState::Pushes(pushes));
        }
        Ok(Self(nodes))
    }

    /// Never 0, so that it has a logarithm.
    fn chance_of_win(&self, most_pushes: usize) -> f64 {
        let (mut chances, mut won) = (vec![0.0; self.0.len()], f64::MIN_POSITIVE);
        chances[0] = 1.0;
        for _ in 0..=most_pushes {
            let mut later = vec![0.0; chances.len()];
            for (node, chance) in self.0.iter().zip(chances) {
                match node {
                    ChainState::Won => won += chance,
                    ChainState::Pushes(pushes) => {
                        for &(next, share) in pushes {
                            later[next] += chance * share;
                        }
                    }
                }
            }
            chances = later;
        }
        won.min(1.0)
    }
}

/// Numbers positions as they are met, until it is full.
#[derive(Default)]
struct Vicinity<const N: usize> {
    states: Vec<State<N>>,
    /// By fingerprint, which is sure enough for an estimate.
    indices: FxHashMap<u64, usize>,
}

impl<const N: usize> Vicinity<N> {
    fn index_of(&mut self, state: State<N>) -> Option<usize> {
        let fingerprint = state.boxes.fingerprint(state.reach.fingerprint(0));
        let index = self.indices.get(&fingerprint).copied();
        index.or_else(|| {
            let index = self.states.len();
            (index < MOST_POSITIONS).then(|| {
                self.states.push(state);
                self.indices.insert(fingerprint, index);
                index
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Aim, Outcome};
    use crate::sokoban::solver::tests::reference::small_levels;
    use crate::sokoban::{lurd, solver};

    fn forecast(picture: &str, solution: &str) -> Forecast {
        let moves = lurd::parse(solution).unwrap();
        Forecast::of(&Level::drawn(picture), &moves, &Budget::unlimited()).unwrap()
    }

    #[test]
    fn a_level_that_only_a_plain_blunder_loses_takes_no_luck() {
        let forecast = forecast("#######|#     #|#@$ . #|#######", "RR");
        let counts = (forecast.open_blocks, forecast.boxes_on_goals);
        assert_eq!((forecast.luck, counts), (0.0, (4, 0)));
    }

    /// The push to the left wins. The one to the right leaves no way to get behind the box.
    #[test]
    fn luck_is_the_chance_of_choosing_well() {
        let luck = forecast("########|#   ####|# # ####|#.$@   #|########", "L").luck;
        assert!((0.5_f64.powf(luck) - LEANING / (LEANING + 1.0)).abs() < 1e-3);
    }

    #[test]
    fn a_small_level_has_one_forecast_however_it_is_mirrored_or_solved() {
        let solved = |level: &Level, aim| {
            let budget = Budget::unlimited();
            match solver::search(level, &level.start(), aim).run(&budget) {
                Outcome::Solved(it) => Some(Forecast::of(level, &it.moves, &budget).unwrap()),
                _ => None,
            }
        };
        let mut lucky = 0;
        for level in small_levels(15, 300) {
            let mirrored = level.to_string();
            let width = usize::from(level.width());
            let reversed = |row| format!("{row:width$}").chars().rev().collect::<String>();
            let mirrored = Level::drawn(&Vec::from_iter(mirrored.lines().map(reversed)).join("|"));
            let forecast = solved(&level, Aim::Verdict);
            assert_eq!(forecast, solved(&mirrored, Aim::FewestPushes), "{level}");
            lucky += usize::from(forecast.is_some_and(|it| it.luck > 0.0));
        }
        assert!(lucky >= 10, "{lucky}");
    }
}
